//! The binary encoding that Carom's snapshots and saved characters share. It serves only Carom's own
//! crates, and its API may change in any release. Its bytes may not.
//!
//! | Value | Bytes |
//! | --- | --- |
//! | a number | little-endian, so the same on every platform |
//! | `bool` | 0 or 1 |
//! | `usize` | a [`Format::Length`] |
//! | `Option` | a `bool`, then the value if there is one |
//! | an array or a pair | its items |
//! | `Arc<T>` | its value |
//! | `Vec` | its length, then its items |
//! | `Arc<[T]>` | a `Vec`, which is [shared](Writer::shared) if [`Format::SHARES_LISTS`] |
//! | a file | a mark, its values, and the CRC-32 of both |
//!
//! This is not a serde format, because none reads the released bytes. bincode 1 comes nearest, but it has
//! 4-byte variant numbers, only 8-byte lengths, and no shared values.

mod macros;
mod reader;
mod values;
mod writer;

pub use reader::Reader;
pub use writer::Writer;

/// A value, or what is wrong with its bytes.
pub type Read<T> = Result<T, String>;

/// The error of a file that has too few bytes.
pub const CUT: &str = "it ends too soon";

/// Fails with "`what` is not valid" unless the condition holds.
pub fn require(holds: bool, what: &str) -> Read<()> {
    if holds { Ok(()) } else { Err(invalid(what)) }
}

/// The error of a value that is out of its range.
pub fn invalid(what: &str) -> String {
    format!("{what} is not valid")
}

/// One kind of file, with the choices in which the released kinds differ.
///
/// Each crate declares its own, which also lets it implement [`Stored`] for other crates' types.
pub trait Format: Sized {
    /// How a `usize`, and so a list's length, is stored: `u32` or `u64`.
    type Length: Stored<Self> + TryFrom<usize> + TryInto<usize>;
    /// Whether the clones of an `Arc<[T]>` are stored once.
    const SHARES_LISTS: bool = false;
    /// Whether every NaN is written with the same bits. Platforms differ in the ones that they compute.
    const CANONICAL_NAN: bool = false;
}

/// A value that the format `F` stores.
pub trait Stored<F: Format>: Sized {
    /// Appends the value.
    fn write(&self, out: &mut Writer<F>);

    /// Reads a value.
    fn read(input: &mut Reader<F>) -> Read<Self>;
}
