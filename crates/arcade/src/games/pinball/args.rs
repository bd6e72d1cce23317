//! The command line of pinball.

use super::{SCREEN, Setup};
use crate::rules::{
    data::Data,
    registry::{Flags, Launch, Options, Start},
};
use std::path::PathBuf;

/// The flags of `carom-arcade pinball`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A table of your own, in RON
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Let the bot play, as it does with --headless
    #[arg(long)]
    bot: bool,
}

impl Flags for Args {
    const ABOUT: &str = "A pinball table, at real scale";

    fn start(self, options: &Options) -> Result<Start, String> {
        let table = self.table.as_deref().map(Data::load).transpose()?.unwrap_or_default();
        Ok(Start::Play(Launch::new(SCREEN, Setup { table, bot: self.bot || options.headless })))
    }
}
