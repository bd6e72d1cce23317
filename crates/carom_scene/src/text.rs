//! From the bytes that editors save to the text that the parsers accept.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::limits::{MAX_FILE_BYTES, MAX_NESTING};
use crate::{Error, Format};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Some DOS-descended tools end a file with this.
const END_OF_FILE_MARK: char = '\u{1a}';

pub fn read(path: &Path) -> Result<String, Error> {
    let unreadable = |error| Error::new(format!("cannot be read: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_err(unreadable)?.len())?;
    // A pipe has no size to ask for.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(bytes.len() as u64)?;
    Ok(decode(&bytes))
}

fn check_size(bytes: u64) -> Result<(), Error> {
    if bytes > MAX_FILE_BYTES as u64 {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(Error::new(format!("larger than the limit of {limit} MiB")));
    }
    Ok(())
}

/// A scene starts with a byte-order mark or an ASCII character, so its first bytes give the
/// encoding away. Bytes of any other encoding become U+FFFD: harmless in a comment, and refused
/// anywhere else.
fn decode(bytes: &[u8]) -> String {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [1..=255, 0, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=255, ..] => utf32(bytes, u32::from_be_bytes),
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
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
pub fn normalise(text: &str, needed: &str, format: Format) -> Result<String, Error> {
    check_size(text.len() as u64)?;
    let text = text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches([END_OF_FILE_MARK, '\0']);
    if text.trim().is_empty() {
        return Err(Error::new(format!("empty; a {} needs at least {needed}", format.noun())));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Overwrites comments, trailing commas and exotic spaces with plain spaces, so that a strict JSON
/// parser accepts the text and still reports the right lines.
pub fn to_strict_json(text: &str) -> String {
    let mut strict = String::with_capacity(text.len());
    let mut rest = text;
    let mut last_token = ' ';
    let mut comma_after_value = None;
    while let Some(c) = rest.chars().next() {
        let comment = comment_length(rest);
        if comment.is_some() || c.is_whitespace() {
            let (gap, tail) = rest.split_at(comment.unwrap_or(c.len_utf8()));
            strict.extend(gap.chars().map(|c| if c == '\n' { c } else { ' ' }));
            rest = tail;
            continue;
        }
        if let (Some(comma), ']' | '}') = (comma_after_value, c) {
            strict.replace_range(comma..=comma, " ");
        }
        comma_after_value = (c == ',' && !matches!(last_token, '[' | '{' | ',' | ':')).then_some(strict.len());
        let (token, tail) = rest.split_at(token_length(rest, c));
        strict.push_str(token);
        (rest, last_token) = (tail, c);
    }
    strict
}

/// Finds the first bracket that nests too deep. The parsers stop safely by themselves, each at its
/// own depth and in its own words; this gives both one limit and one message.
pub fn check_nesting(text: &str) -> Result<(), Error> {
    let (mut rest, mut depth) = (skip_comments(text), 0_usize);
    while let Some(c) = rest.chars().next() {
        match c {
            '(' | '[' | '{' if depth == MAX_NESTING => {
                let lines = text[..text.len() - rest.len()].split('\n');
                let column = lines.clone().next_back().unwrap_or("").chars().count() + 1;
                let cause = format!("nested deeper than the limit of {MAX_NESTING} brackets");
                return Err(Error::new(cause).at(lines.count(), column));
            }
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        rest = skip_comments(&rest[token_length(rest, c)..]);
    }
    Ok(())
}

/// The text from its first character that is neither space nor comment.
pub fn skip_comments(text: &str) -> &str {
    let mut rest = text.trim_start_matches(BYTE_ORDER_MARK).trim_start();
    while let Some(length) = comment_length(rest) {
        rest = rest[length..].trim_start();
    }
    rest
}

fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        Some(text.find(['\n', '\r']).unwrap_or(text.len()))
    } else {
        let inside = text.strip_prefix("/*")?.find("*/")?;
        Some(inside + "/**/".len())
    }
}

fn token_length(text: &str, first: char) -> usize {
    match first {
        '"' => string_length(text),
        // An unclosed comment: the parser stops here, so there is no need to look further.
        '/' => text.len(),
        _ => first.len_utf8(),
    }
}

fn string_length(text: &str) -> usize {
    let mut escaped = false;
    for (index, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'"' && !escaped {
            return index + 1;
        }
        escaped = byte == b'\\' && !escaped;
    }
    text.len()
}
