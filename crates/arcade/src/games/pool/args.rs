//! The command line of pool.

use super::{Rules, SCREEN, Seat, Setup};
use crate::rules::registry::{Flags, Launch, Options, Start};

/// The flags of `carom-arcade pool`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Two, of whom the first breaks [default: 2,2 with --headless, otherwise person,2]
    #[arg(long, visible_alias = "bots", value_name = "WHO,WHO", value_delimiter = ',')]
    players: Option<Vec<Seat>>,
    /// The rule set
    #[arg(long, value_enum, default_value_t)]
    rules: Rules,
}

impl Flags for Args {
    const ABOUT: &str = "Eight-ball, against a person or a bot";
    const IN_BROWSER: Option<&[&str]> = Some(&["players", "bots", "rules"]);

    fn start(self, options: &Options) -> Result<Start, String> {
        let seats = match self.players.as_deref() {
            Some(&[first, second]) => [first, second],
            Some(_) => return Err("--players takes two, as in person,3".into()),
            None if options.headless => [Seat::Regular; 2],
            None => Setup::default().seats,
        };
        Ok(Start::Play(Launch::new(SCREEN, Setup { seats, rules: self.rules })))
    }
}
