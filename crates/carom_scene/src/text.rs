//! From the bytes that editors save to the text that the parsers accept.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Error;

pub const BYTE_ORDER_MARK: char = '\u{feff}';
/// Some tools that descend from DOS end a file with this.
const END_OF_FILE_MARK: char = '\u{1a}';

pub fn read(path: &Path, most_bytes: usize) -> io::Result<String> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    check_size(size, most_bytes)?;
    // A pipe reports a size of 0, so the limit is checked again after reading.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take((most_bytes as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, most_bytes)?;
    decode(&bytes)
}

pub fn check_size(bytes: u64, most: usize) -> io::Result<()> {
    if bytes <= most as u64 {
        return Ok(());
    }
    let (shift, unit) = match most.trailing_zeros() {
        20.. => (20, "MiB"),
        10.. => (10, "KiB"),
        _ => (0, "bytes"),
    };
    Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("larger than the limit of {} {unit}", most >> shift)))
}

/// Decodes UTF-8, or the UTF-16 that a byte-order mark announces. An undecodable byte becomes U+FFFD,
/// which is harmless in a comment and refused in a name.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // No valid file starts with NULs, but UTF-32 and unmarked UTF-16 decode to text that does.
    if text.chars().take(2).any(|c| c == '\0') {
        let cause = "it is not text in UTF-8, or in UTF-16 with a byte-order mark; save the file as UTF-8";
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    Ok(text.into_owned())
}

/// Refuses a name in which [`decode`] replaced a byte.
pub fn check_decoded(field: &str, name: &str) -> Result<(), Error> {
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Error::of_field(field, "has a letter in an unknown encoding; save the file as UTF-8"));
    }
    Ok(())
}

/// Drops the marks at either end and makes every line end in `\n`.
pub fn normalise(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches([END_OF_FILE_MARK, '\0']);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}
