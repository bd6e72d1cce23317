//! Starting from a web page.

use super::{command, start};
use crate::games;
use std::process::ExitCode;

/// Runs the arcade as the page's address asks: `?pool&seed=3` is `pool --seed 3`. The page shows any error.
pub fn run() -> ExitCode {
    // Other flags need files, sockets or a terminal. They are ignored, as is anything else that a link carries.
    let games = || games::ALL.iter().filter_map(|game| Some((game.screen.name(), game.command.in_browser?)));
    let is_allowed = |flag: &str| flag == "seed" || games().any(|(_, flags)| flags.contains(&flag));

    let query = web_sys::window().and_then(|window| window.location().search().ok()).unwrap_or_default();
    let words = query.trim_start_matches('?').split('&').filter_map(|word| match word.split_once('=') {
        Some((flag, _)) => is_allowed(flag).then(|| format!("--{}", word.replace("%2C", ","))),
        None => games().any(|(name, _)| name == word).then(|| word.into()),
    });
    let matches = command().no_binary_name(true).try_get_matches_from(words);
    let first_line = |error: clap::Error| error.to_string().lines().take(1).collect::<String>().replace("error: ", "");
    let result = matches.map_err(first_line).and_then(|matches| start(&matches));
    result.unwrap_or_else(|cause| web_sys::wasm_bindgen::throw_str(&cause))
}
