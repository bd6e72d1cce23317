//! The arcade in a player's hands: keys, the mouse, fingers and gamepads in, and words, places and sounds out.

mod bounce;
mod bowling;
mod cabinets;
mod gamepads;
mod menus;
mod phones;
mod pool;
mod rig;
mod sight;
mod sound;
mod volleyball;

use bevy::{input::touch::TouchPhase, prelude::*};
use carom_arcade::{
    games,
    rules::{registry::Launch, session::Screen},
};
use rig::{Booth, DESK, Display, FINGER, ON_ITS_SIDE, Tip, UPRIGHT};

const GAMES: [Screen; 6] = [
    games::volleyball::SCREEN,
    games::bowling::SCREEN,
    games::pinball::SCREEN,
    games::breakout::SCREEN,
    games::pool::SCREEN,
    games::bounce::SCREEN,
];

/// A game as the menu would start it.
fn play(screen: Screen, display: Display) -> Booth {
    Booth::new(Launch::with(screen, |_| {}), display)
}
