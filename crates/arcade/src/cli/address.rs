//! A web page's address as a command line: `?pool&seed=3` is `pool --seed 3`.

use super::command;
use crate::{games, rules::registry::Options};
use clap::ArgMatches;

/// Reads the part of an address from its `?` on. An error names the first part that is wrong, in a player's words.
pub fn parse(query: &str) -> Result<ArgMatches, String> {
    // Other flags need files, sockets or a terminal. They are ignored, as is anything else that a link carries.
    let games = || games::ALL.iter().filter_map(|game| Some((game.screen.name(), game.command.in_browser?)));
    let is_allowed = |flag: &str| flag == "seed" || games().any(|(_, flags)| flags.contains(&flag));
    let query = query.trim_start_matches('?').replace("%2C", ",");
    let names = query.split('&').filter(|word| games().any(|(name, _)| name == *word));
    let flags = query.split('&').filter(|word| word.split_once('=').is_some_and(|(flag, _)| is_allowed(flag)));

    let mut words = Vec::new();
    let mut matches = checked(&words).expect("no words open the menu");
    for word in names.chain(flags) {
        words.push(if word.contains('=') { format!("--{word}") } else { word.into() });
        matches = checked(&words).ok_or(format!("The address asks for “{word:.60}”, which the arcade cannot play."))?;
    }
    Ok(matches)
}

/// `None` if the command line, or the game that it names, refuses these words.
fn checked(words: &[String]) -> Option<ArgMatches> {
    let matches = command().no_binary_name(true).try_get_matches_from(words).ok()?;
    let options = Options { headless: false, seed: 0, max_steps: u64::MAX };
    let mut named = games::ALL.iter().filter_map(|game| Some((game, matches.subcommand_matches(game.screen.name())?)));
    named.all(|(game, flags)| (game.command.start)(flags, &options).is_ok()).then_some(matches)
}
