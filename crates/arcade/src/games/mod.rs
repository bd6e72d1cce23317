//! The games. Each is a folder whose `mod.rs` has a [`GameDef`] named `GAME`.

// One line for each game, in the menu's order. `build.rs` makes `ALL` from these lines.
// The blank lines keep rustfmt from sorting them.

pub mod volleyball;

pub mod bowling;

pub mod pinball;

pub mod breakout;

pub mod pool;

pub mod bounce;

pub mod scene;

use crate::rules::{
    app,
    prelude::*,
    registry::{GameDef, Launch},
};
use std::convert::Infallible;

/// Every game, in the menu's order.
pub const ALL: &[GameDef] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

/// An app with no window and its game started, in which each update is one step.
pub fn headless(launch: Launch, seed: u64) -> App {
    let Ok(app) = headless_with(launch, seed, |_| Ok::<_, Infallible>(()));
    app
}

/// As [`headless`]. `arrange` runs before the game starts, and may add a recorder or a replay player.
pub fn headless_with<E>(
    launch: Launch,
    seed: u64,
    arrange: impl FnOnce(&mut World) -> Result<(), E>,
) -> Result<App, E> {
    app::headless(ALL, launch, seed, arrange)
}
