//! Recording games and watching them again.
//!
//! A game [declares](Declare) its setup, input and state. From that come a [`GameSnapshot`], which is the
//! whole game between two steps, and a [`Replay`], which is the inputs with a snapshot every so often.

mod destination;
mod file;
mod json;
mod manifest;
mod player;
mod recorder;
mod snapshot;

pub use file::Replay;
pub use manifest::{Declare, Manifest};
pub use player::{Jumped, Player};
pub use recorder::{Recorder, SaveOnExit};
pub use snapshot::{GameSnapshot, Piece};

use crate::rules::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((snapshot::plugin, player::plugin, recorder::plugin));
}

/// A run condition: the game is being played, not watched.
pub fn live(player: Option<Res<Player>>) -> bool {
    player.is_none()
}

/// For a game's [check](Manifest::check): whether these counters are far from overflowing.
pub(crate) fn counters_in_range(counts: impl IntoIterator<Item = u32>) -> bool {
    counts.into_iter().all(|count| count < u32::MAX / 2)
}

/// Stores a random number generator in a game's state, with `#[serde(with = "crate::rules::replay::random")]`.
pub(crate) mod random {
    use fastrand::Rng;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(random: &Rng, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(random.get_seed())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rng, D::Error> {
        u64::deserialize(deserializer).map(Rng::with_seed)
    }
}
