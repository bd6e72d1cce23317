//! The JSON inside a replay.

use serde::de::DeserializeOwned;

/// Limits memory use: a value can be two bytes of text and hundreds once parsed. The largest game needs under a quarter
/// of this.
const MAX_VALUES: usize = 500_000;

pub(super) fn parse<T: DeserializeOwned>(text: &[u8]) -> Result<T, String> {
    let (mut values, mut in_string, mut bytes) = (0, false, text.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => in_string = !in_string,
            b',' | b'[' | b'{' if !in_string => values += 1,
            _ => {}
        }
        if values > MAX_VALUES {
            return Err(format!("more than the limit of {MAX_VALUES} values"));
        }
    }
    serde_json::from_slice(text).map_err(|cause| cause.to_string())
}
