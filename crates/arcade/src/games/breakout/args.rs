//! The command line of breakout.

use super::{SCREEN, Setup};
use crate::rules::{
    data::Data,
    registry::{Flags, Launch, Options, Start},
};
use std::path::PathBuf;

/// The flags of `carom-arcade breakout`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Levels of your own, in RON
    #[arg(long, value_name = "FILE")]
    levels: Option<PathBuf>,
    /// Let the bot play, as it does with --headless
    #[arg(long)]
    bot: bool,
}

impl Flags for Args {
    const ABOUT: &str = "A paddle, a ball and walls of bricks";

    fn start(self, options: &Options) -> Result<Start, String> {
        let levels = self.levels.as_deref().map(Data::load).transpose()?.unwrap_or_default();
        Ok(Start::Play(Launch::new(SCREEN, Setup { levels, bot: self.bot || options.headless })))
    }
}
