//! The JSON inside a replay.

use serde::de::DeserializeOwned;

/// A value can be two bytes in the text and hundreds in memory. The fullest game has under a quarter of these.
const MOST_VALUES: usize = 500_000;

pub(super) fn parse<T: DeserializeOwned>(text: &[u8]) -> Result<T, String> {
    let (mut values, mut in_string, mut bytes) = (0, false, text.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => in_string = !in_string,
            b',' | b'[' | b'{' if !in_string => values += 1,
            _ => {}
        }
        if values > MOST_VALUES {
            return Err(format!("more than the limit of {MOST_VALUES} values"));
        }
    }
    serde_json::from_slice(text).map_err(|cause| cause.to_string())
}
