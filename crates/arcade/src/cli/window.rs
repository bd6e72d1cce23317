//! The flags that need the window and its controls.

use super::Common;
use crate::{
    files::tell,
    games,
    kit::{bindings::Bindings, shell},
    rules::{prelude::World, registry::Launch},
};
use std::{path::Path, process::ExitCode};

/// Time for a game to get going before its picture is taken.
const DEFAULT_FRAMES: u32 = 60;

/// Reads a bindings file over the defaults, and prints its warnings.
pub fn load_bindings(path: &Path) -> Result<Bindings, String> {
    let (bindings, warnings) = Bindings::load(path)?.over_defaults(games::ALL);
    for warning in warnings {
        tell(format_args!("warning: {}: {warning}", path.display()));
    }
    Ok(bindings)
}

/// The bindings from `--bindings` or from the user's own file, if there is either.
pub fn bindings(common: &Common) -> Result<Option<Bindings>, String> {
    // A headless run does not depend on the user's own file.
    let found = || Bindings::user_path().filter(|path| !common.headless && path.exists());
    common.bindings.clone().or_else(found).as_deref().map(load_bindings).transpose()
}

pub fn open(
    common: &Common,
    launch: Launch,
    bindings: Option<Bindings>,
    arrange: impl FnOnce(&mut World) -> Result<(), String>,
) -> Result<ExitCode, String> {
    let frames = common.frames.unwrap_or(DEFAULT_FRAMES);
    let shot = common.screenshot.clone().map(|path| shell::Shot::new(path, frames)).transpose()?;
    let seed = common.seed.or(shot.is_some().then_some(0));
    let bindings = bindings.unwrap_or_else(|| Bindings::defaults(games::ALL));
    shell::run(games::ALL, launch, bindings, seed, shot, arrange)
}
