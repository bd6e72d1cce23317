//! Stands in for `window.rs` in a build without the feature `window`.

use super::Common;
use crate::rules::{prelude::World, registry::Launch};
use std::{path::Path, process::ExitCode};

const NO_WINDOW: &str = "this arcade was built without the feature `window`";

pub fn load_bindings(_: &Path) -> Result<(), String> {
    Err(format!("{NO_WINDOW}, so it reads no bindings"))
}

pub fn bindings(common: &Common) -> Result<Option<()>, String> {
    common.bindings.as_deref().map(load_bindings).transpose()
}

pub fn open(
    _: &Common,
    _: Launch,
    _: Option<()>,
    _: impl FnOnce(&mut World) -> Result<(), String>,
) -> Result<ExitCode, String> {
    Err(format!("{NO_WINDOW}, so it needs --headless"))
}
