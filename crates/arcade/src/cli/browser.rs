//! Starting from a web page.

use super::{Cli, start};
use clap::CommandFactory;
use std::process::ExitCode;

/// Runs the arcade as the page's address asks: `?pool&seed=3` is `pool --seed 3`. The page shows any error.
pub fn run() -> ExitCode {
    /// The others need files, sockets or a terminal. They are passed over, like whatever else a link has gathered.
    const FLAGS: [&str; 6] = ["seed", "bots", "players", "rules", "oil", "balls"];

    let query = web_sys::window().and_then(|window| window.location().search().ok()).unwrap_or_default();
    let command = Cli::command();
    let words = query.trim_start_matches('?').split('&').filter_map(|word| match word.split_once('=') {
        Some((flag, _)) => FLAGS.contains(&flag).then(|| format!("--{}", word.replace("%2C", ","))),
        None => (word != "scene" && command.find_subcommand(word).is_some()).then(|| word.into()),
    });
    let matches = Cli::command().no_binary_name(true).try_get_matches_from(words);
    let first_line = |error: clap::Error| error.to_string().lines().take(1).collect::<String>().replace("error: ", "");
    let result = matches.map_err(first_line).and_then(|matches| start(&matches));
    result.unwrap_or_else(|cause| web_sys::wasm_bindgen::throw_str(&cause))
}
