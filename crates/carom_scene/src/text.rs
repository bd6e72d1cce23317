//! From the bytes that editors save to the text that the parsers accept.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub const BYTE_ORDER_MARK: char = '\u{feff}';
/// Some DOS-descended tools end a file with this.
const END_OF_FILE_MARK: char = '\u{1a}';

pub fn read(path: &Path, most_bytes: usize) -> io::Result<String> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    check_size(size, most_bytes)?;
    // A pipe has no size to ask for.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take((most_bytes as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, most_bytes)?;
    Ok(decode(bytes))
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

/// A file starts with a byte-order mark or an ASCII character, so its first bytes give the
/// encoding away. Bytes of any other encoding become U+FFFD: harmless in a comment, and refused
/// anywhere else.
fn decode(bytes: Vec<u8>) -> String {
    match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [1..=255, 0, 0, 0, ..] => utf32(&bytes, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=255, ..] => utf32(&bytes, u32::from_be_bytes),
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit))
        .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    units.map(|c| char::from_u32(c).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Drops the marks at either end and makes every line end in `\n`.
pub fn normalise(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches([END_OF_FILE_MARK, '\0']);
    if !text.contains('\r') {
        return text.into();
    }
    let mut lines = text.split('\r');
    let mut normal = String::with_capacity(text.len());
    normal.extend(lines.next());
    for line in lines {
        if !line.starts_with('\n') {
            normal.push('\n');
        }
        normal.push_str(line);
    }
    normal.into()
}
