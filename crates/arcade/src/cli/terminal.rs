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
        Some(path) => distrusting(path, || start(&matches)),
        None => start(&matches),
    };
    result.unwrap_or_else(|cause| {
        tell(format_args!("error: {cause}"));
        ExitCode::from(BAD_INPUT)
    })
}

/// A replay's states are checked, but only for what is known to stop its game. So a panic may be the file's fault.
fn distrusting(replay: &Path, play: impl FnOnce() -> Result<ExitCode, String>) -> Result<ExitCode, String> {
    panic::catch_unwind(panic::AssertUnwindSafe(play)).unwrap_or_else(|_| {
        let causes = "this is a fault in the arcade, unless the file was altered after it was recorded";
        tell(format_args!("error: the arcade failed while playing {}: {causes}", replay.display()));
        Ok(ExitCode::FAILURE)
    })
}
