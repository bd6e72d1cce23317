//! Starting from a web page.

use super::{address, start};
use std::process::ExitCode;

/// Runs the arcade as the page's address asks. The page shows any error.
pub fn run() -> ExitCode {
    let query = web_sys::window().and_then(|window| window.location().search().ok()).unwrap_or_default();
    let result = address::parse(&query).and_then(|matches| start(&matches));
    result.unwrap_or_else(|cause| web_sys::wasm_bindgen::throw_str(&cause))
}
