//! Damage to RON and JSON. Most of it leaves the syntax whole, so that it reaches what lies behind the parser.

use std::ops::Range;

use crate::{Rng, mutate_bytes, pick, repeat};

#[rustfmt::skip]
const NUMBERS: [&str; 24] = [
    "0", "1", "2", "3", "-1", "9", "40", "255", "1000", "65536", "4294967295", "18446744073709551615",
    "-0.0", "0.5", "0.001", "1e-9", "1e-40", "1e6", "-1e6", "1e12", "-1e12", "3e38", "1e999", "NaN",
];
#[rustfmt::skip]
const JUNK: [&str; 24] = [
    "(", ")", "[", "]", "{", "}", ",", ":", "\"", "'", "\\", "/*", "*/", "//", "r#\"", "-", "..", "é", "\u{a0}", "\r", "\0",
    "None", "null", "Some(",
];

/// Changes the text in a place or a few. New words and entries come from it, or from `donor`.
pub fn mutate_text(random: &mut Rng, text: &str, donor: &str) -> String {
    let mut text = text.to_owned();
    repeat(random, |random| {
        if let Some((place, new)) = change(random, &text, donor) {
            text.replace_range(place, &new);
        }
    });
    text
}

/// One of the texts, changed, and now and then saved in UTF-16 or with damage to its bytes.
pub fn mutate_file(random: &mut Rng, texts: &[impl AsRef<str>]) -> Vec<u8> {
    let (text, donor) = (pick(random, texts), pick(random, texts));
    let text = mutate_text(random, text.as_ref(), donor.as_ref());
    let mut bytes = match random.u8(..16) {
        0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into_bytes(),
    };
    if random.u8(..16) == 0 {
        mutate_bytes(random, &mut bytes);
    }
    bytes
}

fn change(random: &mut Rng, text: &str, donor: &str) -> Option<(Range<usize>, String)> {
    let source = if random.bool() { text } else { donor };
    let number = word(random, text, char::is_ascii_digit);
    Some(match random.u8(..16) {
        0..5 => (number?, pick(random, &NUMBERS).to_string()),
        5..8 => {
            let old: f64 = text[number.clone()?].parse().ok()?;
            (number?, (old * pick(random, &[-1.0, 1e-4, 0.5, 0.999, 2.0, 1e4]) + pick(random, &[0.0, 1.0])).to_string())
        }
        8 => (number?, source[word(random, source, char::is_ascii_digit)?].into()),
        9 => (
            word(random, text, char::is_ascii_alphabetic)?,
            source[word(random, source, char::is_ascii_alphabetic)?].into(),
        ),
        10 => (entry(random, text)?, String::new()),
        11 => {
            let old = entry(random, text)?;
            (old.clone(), text[old].repeat(*pick(random, &[2, 2, 3, 30])))
        }
        12..15 => {
            // An entry that begins alike is likely to be of the same kind.
            let old = entry(random, text)?;
            let start = |entry: &str| entry.trim_start().chars().take(2).collect::<String>();
            let mut entries = (0..20).filter_map(|_| Some(&source[entry(random, source)?]));
            let new = entries.find(|new| start(new) == start(&text[old.clone()]))?;
            (old.start..if random.bool() { old.end } else { old.start }, format!("{},", new.trim_end_matches(',')))
        }
        _ => {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            (start..text.floor_char_boundary(start + *pick(random, &[0, 1, 3, 1000])), pick(random, &JUNK).to_string())
        }
    })
}

/// A number or a name, which after any sign begins as `first` says.
fn word(random: &mut Rng, text: &str, first: fn(&char) -> bool) -> Option<Range<usize>> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_.+-".contains(c));
    let fitting = words.filter(|word| word.trim_start_matches('-').chars().next().as_ref().is_some_and(first));
    let word = random.choice(fitting.collect::<Vec<_>>())?;
    let start = word.as_ptr().addr() - text.as_ptr().addr();
    Some(start..start + word.len())
}

/// A field or an item of a list, with all that is nested in it and its comma.
fn entry(random: &mut Rng, text: &str) -> Option<Range<usize>> {
    let start = random.choice(text.match_indices(['(', '[', '{', ',']).collect::<Vec<_>>())?.0 + 1;
    let mut depth = 0;
    for (at, byte) in text.bytes().enumerate().skip(start) {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' if depth == 0 => return Some(start..at),
            b')' | b']' | b'}' => depth -= 1,
            b',' if depth == 0 => return Some(start..at + 1),
            _ => {}
        }
    }
    None
}
