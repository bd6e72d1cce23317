//! Drawing in 2D: the canvas, the palette and particle effects.

pub mod canvas;
pub mod effects;
pub mod theme;

use bevy::prelude::*;

/// The parts of a frame, in [`Update`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// Menus and the keys that all games share.
    Shell,
    /// The game reacts to what its rules did, and paints its world.
    Game,
    /// Sparks and confetti are painted over that.
    Effects,
    /// Panels are painted over everything, and the interface is brought up to date.
    Panels,
}
