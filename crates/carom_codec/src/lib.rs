//! The binary encoding of a saved character and of the plugin's snapshots. It serves only Carom's own
//! crates, and its API may change in any release. Its bytes may not.
//!
//! | Value | Bytes |
//! | --- | --- |
//! | a number | little-endian, so the same on every platform |
//! | `bool` | 0 or 1 |
//! | `usize` | a `u32` |
//! | `Option` | a `bool`, then the value if there is one |
//! | an array | its items |
//! | `Vec` | its length, then its items |
//! | `Arc<[T]>` | the first time, 0 and then a `Vec`; later, which shared value it was, counted from 1 |
//! | a file | a mark, its values, and the CRC-32 of both |
//!
//! bincode cannot read these bytes: its lengths and variant numbers are wider, and it has no shared values.

mod reader;
mod values;
mod writer;

pub use reader::Reader;
pub use writer::Writer;

/// A value that the format `F` stores.
///
/// `F` is only a marker. Each crate declares its own, which lets it implement this trait for other crates' types.
pub trait Stored<F>: Sized {
    /// Appends the value.
    fn write(&self, out: &mut Writer<F>);

    /// Reads a value, or gives `None` if the bytes are not one.
    fn read(input: &mut Reader<F>) -> Option<Self>;
}
