//! The command line of Bounce.

use super::{MAX_BALLS, SCREEN, Tuning};
use crate::rules::registry::{Flags, Launch, Options, Start};

/// The flags of `carom-arcade bounce`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// How many balls to start with
    #[arg(long, value_name = "N", default_value_t = Tuning::default().balls,
          value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_BALLS)))]
    balls: u32,
}

impl Flags for Args {
    const ABOUT: &str = "A box of balls, with walls to tune";
    const IN_BROWSER: Option<&[&str]> = Some(&["balls"]);

    fn start(self, _: &Options) -> Result<Start, String> {
        Ok(Start::Play(Launch::new(SCREEN, Tuning { balls: self.balls, ..Tuning::default() })))
    }
}
