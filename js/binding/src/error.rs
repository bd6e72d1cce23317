//! Why a call was refused, in JavaScript's names.

use wasm_bindgen::{JsError, JsValue};

pub struct Refusal(pub String);

pub type Result<T> = std::result::Result<T, Refusal>;

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(camel_case(&error.to_string()))
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        JsError::new(&refusal.0).into()
    }
}

pub fn refuse<T>(reason: &str) -> Result<T> {
    Err(Refusal(reason.to_owned()))
}

/// The engine's messages name fields as Rust does: `air_density` for `airDensity`.
fn camel_case(message: &str) -> String {
    let mut words = message.split('_');
    let mut result = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        result.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        result.push_str(letters.as_str());
    }
    result
}
