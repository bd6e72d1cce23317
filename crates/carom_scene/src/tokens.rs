//! Cuts RON or JSON into brackets, words and gaps, many times faster than it can be parsed.

use crate::syntax::Syntax;

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    /// Spaces or a comment.
    Gap,
    Open,
    Close,
    Comma,
    Colon,
    /// A name, a number, a string with its quotes, or anything else.
    Word,
}

/// The kind and the length of the token at `start`, which is inside `text`.
#[inline]
pub fn token_at(text: &str, start: usize, syntax: Syntax) -> (Token, usize) {
    let (rest, is_ron) = (&text.as_bytes()[start..], syntax == Syntax::Ron);
    match rest {
        [b'(' | b'[' | b'{', ..] => (Token::Open, 1),
        [b')' | b']' | b'}', ..] => (Token::Close, 1),
        [b',', ..] => (Token::Comma, 1),
        [b':', ..] => (Token::Colon, 1),
        [b' ' | b'\t'..=b'\r', ..] => (Token::Gap, run(rest, |byte| matches!(byte, b' ' | b'\t'..=b'\r'))),
        [b'/', b'/', ..] => (Token::Gap, run(rest, |byte| !matches!(byte, b'\n' | b'\r'))),
        // The parser stops at a comment that is never closed.
        [b'/', b'*', ..] => comment_length(rest, is_ron).map_or((Token::Word, rest.len()), |it| (Token::Gap, it)),
        [b'"' | b'\'', ..] => (Token::Word, string_length(rest)),
        [b'r', b'"' | b'#', ..] if is_ron => (Token::Word, raw_string_length(&text[start..])),
        [0x80..=0xff, ..] => {
            let letter = text[start..].chars().next().unwrap_or_default();
            (if letter.is_whitespace() { Token::Gap } else { Token::Word }, letter.len_utf8())
        }
        _ => (
            Token::Word,
            run(rest, |byte| matches!(byte, b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' | b'.' | b'+' | b'-')),
        ),
    }
}

/// The text from its first character that is neither space nor comment.
pub fn skip_gaps(mut text: &str) -> &str {
    while !text.is_empty()
        && let (Token::Gap, length) = token_at(text, 0, Syntax::Json)
    {
        text = &text[length..];
    }
    text
}

/// Overwrites comments, trailing commas and exotic spaces with plain spaces, so that a strict JSON
/// parser accepts the text and still reports the right lines.
pub fn to_strict_json(text: &str) -> String {
    let mut strict = text.as_bytes().to_vec();
    let (mut start, mut last, mut comma_after_value) = (0, Token::Open, None);
    while start < text.len() {
        let (token, length) = token_at(text, start, Syntax::Json);
        if token == Token::Gap {
            strict[start..start + length].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        } else {
            if let (Some(comma), Token::Close) = (comma_after_value, token) {
                strict[comma] = b' ';
            }
            comma_after_value = (token == Token::Comma && matches!(last, Token::Word | Token::Close)).then_some(start);
            last = token;
        }
        start += length;
    }
    String::from_utf8(strict).expect("only whole characters were overwritten")
}

/// The length of the first byte and all that belong with it.
#[inline]
fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    let mut length = 1;
    while length < bytes.len() && belongs(bytes[length]) {
        length += 1;
    }
    length
}

fn comment_length(bytes: &[u8], nests: bool) -> Option<usize> {
    let (mut length, mut depth) = ("/*".len(), 1);
    while depth > 0 {
        match bytes[length..] {
            [] => return None,
            [b'*', b'/', ..] => (length, depth) = (length + 2, depth - 1),
            [b'/', b'*', ..] if nests => (length, depth) = (length + 2, depth + 1),
            _ => length += 1,
        }
    }
    Some(length)
}

fn string_length(bytes: &[u8]) -> usize {
    let mut length = 1;
    while length < bytes.len() && bytes[length] != bytes[0] {
        length += if bytes[length] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(length + 1)
}

/// Of `r#"..."#`, or of the `r#` before a raw name.
fn raw_string_length(text: &str) -> usize {
    let (opening, rest) = text.split_at(run(text.as_bytes(), |byte| byte == b'#'));
    let Some(inside) = rest.strip_prefix('"') else { return opening.len() };
    let closing = opening.replace('r', "\"");
    inside.find(&closing).map_or(text.len(), |end| opening.len() + 1 + end + closing.len())
}
