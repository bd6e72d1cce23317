//! What the rules of all games share. Nothing here names a game or needs a renderer.
//!
//! A game's rules run in Bevy's fixed schedules and read one input resource per step, so a seed and the inputs
//! decide a game.

pub mod app;
pub mod data;
pub(crate) mod numbers;
pub mod online;
pub mod registry;
pub mod replay;
pub mod session;

/// The parts of Bevy's prelude that exist without a renderer. Rules import this, so that a use of the renderer fails
/// to compile in every build.
pub mod prelude {
    pub use bevy::{
        app::prelude::*, ecs::prelude::*, math::prelude::*, state::prelude::*, time::prelude::*, transform::prelude::*,
        utils::prelude::*,
    };
}
