//! Starting from a terminal.

use super::{command, start};
use crate::files::tell;
use std::{
    panic,
    path::{Path, PathBuf},
    process::ExitCode,
};

const BAD_INPUT: u8 = 2;

/// Runs the arcade as the program's arguments ask.
pub fn run() -> ExitCode {
    let matches = command().get_matches();
    let result = match matches.get_one::<PathBuf>("replay") {
        Some(path) => catching_panics(path, || start(&matches)),
        None => start(&matches),
    };
    result.unwrap_or_else(|cause| {
        tell(format_args!("error: {cause}"));
        ExitCode::from(BAD_INPUT)
    })
}

/// Turns a panic during a replay into an error. Validation catches only known bad states, so the file may be the cause.
fn catching_panics(replay: &Path, play: impl FnOnce() -> Result<ExitCode, String>) -> Result<ExitCode, String> {
    panic::catch_unwind(panic::AssertUnwindSafe(play)).unwrap_or_else(|_| {
        let causes = "this is a fault in the arcade, unless the file was altered after it was recorded";
        tell(format_args!("error: the arcade failed while playing {}: {causes}", replay.display()));
        Ok(ExitCode::FAILURE)
    })
}
