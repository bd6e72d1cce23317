//! Writes `games::ALL` from the `pub mod` lines of `src/games/mod.rs`, so that a game is listed once.
//! A macro could do the same, but rustfmt does not visit modules that a macro declares.

use std::{env, fs, io, path::Path};

const LIST: &str = "src/games/mod.rs";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={LIST}");
    let source = fs::read_to_string(LIST)?;
    let names = source.lines().filter_map(|line| line.strip_prefix("pub mod ")?.split_once(';'));
    let games: String = names.map(|(name, _)| format!("{name}::GAME, ")).collect();
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("games.rs"), format!("&[{games}]"))
}
