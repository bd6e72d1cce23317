//! The state that every game has: which game is running, its seed, its step count and its result.

use super::prelude::*;
use bevy::app::FixedMainScheduleOrder;
use bevy_carom::{d2, d3};
use serde::{Deserialize, Serialize};

/// Steps per second, in every game.
pub const HZ: u32 = 60;

/// The game that is running, or the main menu. Entering the same screen again restarts its game.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Screen(&'static str);

impl Screen {
    /// No game.
    pub const MENU: Self = Self("");

    /// A game's screen. `name` is the game's subcommand, and is stored in its replays.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    /// The name given to [`new`](Self::new).
    pub const fn name(self) -> &'static str {
        self.0
    }
}

/// One run of a game, from its start or restart.
#[derive(Resource, Serialize, Deserialize, Clone, Debug, Default)]
pub struct Session {
    /// Decides everything random in the rules.
    pub seed: u64,
    /// Steps so far.
    pub steps: u64,
    /// A score for each player, in games that have a score.
    pub score: Option<Vec<u32>>,
    /// How it ended, in words, once it has.
    pub outcome: Option<String>,
    /// The number of the last `Piece`.
    pub(crate) pieces: u64,
}

/// The parts of a step, which each game's rules join.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// Bots add their part to the step's input. After this, the input is all that a replay needs.
    Decide,
    /// The input moves things.
    Act,
    /// After the physics: the rules take note of what happened.
    Judge,
}

/// Whether the last tick had no step to run: a replay is over, or the other player is late.
#[derive(Resource, Default)]
pub(crate) struct Stalled(pub bool);

/// Whether the engine has set a body aside in this game.
#[derive(Resource, Default)]
pub(crate) struct SetAside(pub bool);

/// Runs one fixed step of the rules and the physics.
pub(crate) fn step(world: &mut World) {
    for label in FixedMainScheduleOrder::default().labels {
        world.try_run_schedule(label).ok();
    }
}

/// The result of a run without a window.
#[derive(Serialize, Debug, PartialEq)]
pub struct Report {
    /// A score for each player, in games that have a score.
    pub score: Option<Vec<u32>>,
    /// The steps that were run.
    pub steps: u64,
    /// The engine's hash of its whole state.
    pub hash: String,
}

impl Report {
    pub(crate) fn new(session: &Session, hash: u64) -> Self {
        Self { score: session.score.clone(), steps: session.steps, hash: format!("{hash:016x}") }
    }

    /// Of a game as it stands.
    pub fn of(world: &World) -> Self {
        Self::new(world.resource(), hash(world))
    }
}

/// The engine's hash of the world in use.
pub(crate) fn hash(world: &World) -> u64 {
    let (flat, deep) = (world.resource::<d2::Physics>(), world.resource::<d3::Physics>());
    match deep.world().bodies().next() {
        Some(_) => deep.world().state_hash(),
        None => flat.world().state_hash(),
    }
}
