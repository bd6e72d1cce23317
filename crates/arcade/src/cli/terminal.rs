//! Starting from a terminal.

use super::{Cli, about, start};
use clap::CommandFactory;
use std::{
    panic,
    path::{Path, PathBuf},
    process::ExitCode,
};

const BAD_INPUT: u8 = 2;

/// Runs the arcade as the program's arguments ask.
pub fn run() -> ExitCode {
    let matches = Cli::command().get_matches();
    let result = match matches.get_one::<PathBuf>("replay") {
        Some(path) => distrusting(path, || start(&matches)),
        None => start(&matches),
    };
    result.unwrap_or_else(|cause| {
        eprintln!("error: {cause}");
        ExitCode::from(BAD_INPUT)
    })
}

/// A replay with a true checksum may yet hold a state that no game reaches, such as a fifth bowler's turn.
/// The rules and views take their own state on trust, so their panic is reported as the file's fault.
fn distrusting(replay: &Path, play: impl FnOnce() -> Result<ExitCode, String>) -> Result<ExitCode, String> {
    panic::set_hook(Box::new(|_| {}));
    panic::catch_unwind(panic::AssertUnwindSafe(play)).unwrap_or_else(|payload| {
        let words = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        Err(about(replay)(format!("it holds a game that cannot be played: {}", words.unwrap_or_default())))
    })
}
