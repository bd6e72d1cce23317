//! The command line of the scene viewer.

use super::{SCREEN, Source};
use crate::rules::registry::{Flags, Launch, Options, Start};
use std::path::PathBuf;

/// The flags of `carom-arcade scene`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A scene in RON or JSON, 2D or 3D
    file: Option<PathBuf>,
}

impl Flags for Args {
    const ABOUT: &str = "Show a scene file, and reload it when it changes";
    const IN_BROWSER: Option<&[&str]> = None;

    fn start(self, _: &Options) -> Result<Start, String> {
        let file = self.file.ok_or("`scene` needs a file, or --replay")?;
        let source = Source::load(file).map_err(|error| error.to_string())?;
        let steps = source.steps();
        let mut launch = Launch::new(SCREEN, source);
        launch.max_steps = steps;
        Ok(Start::Play(launch))
    }
}
