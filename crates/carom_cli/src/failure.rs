//! The ways a command ends early, with their messages and exit statuses.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use crate::number::counted;

/// The status of a bad scene or flag, which is also `clap`'s.
const BAD_INPUT: u8 = 2;
const FAILED: u8 = 1;
const SET_ASIDE: u8 = 3;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Scene(#[from] carom_scene::Error),
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Engine(#[from] carom::Error),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
    #[error("cannot write {}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{} set aside, so the results are not those of the whole scene", counted(*.0, "body was", "bodies were"))]
    SetAside(u64),
}

impl Failure {
    /// Whether the reader closed the pipe, as `head` does.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Tells the user, and returns the exit status.
    pub fn report(self) -> u8 {
        let status = match &self {
            _ if self.is_closed_pipe() => return 0,
            Self::Scene(_) | Self::Usage(_) => BAD_INPUT,
            Self::SetAside(_) => SET_ASIDE,
            _ => FAILED,
        };
        tell("error", self);
        status
    }
}

/// Unlike `eprintln!`, survives a standard error that is closed or full.
pub fn tell(level: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{level}: {message}");
}
