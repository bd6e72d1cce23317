//! What pinball and Breakout share: their data files, and the machine around the game.

pub(crate) mod data;
pub(crate) mod decor;
pub(crate) mod lettering;
pub(crate) mod panel;

pub use data::{Content, Data};

use crate::{replay::Jumped, session::Screen, shell::Frame};
use bevy::prelude::*;

/// Gives a game's view its [`Panel`](panel::Panel) and its [`Decor`](decor::Decor).
pub(crate) fn house(app: &mut App, screen: Screen) {
    let forget = |mut commands: Commands| commands.insert_resource(decor::Decor::default());
    app.add_systems(OnEnter(screen), (panel::spawn, forget)).add_systems(
        Update,
        (
            forget.in_set(Frame::Shell).run_if(on_message::<Jumped>),
            decor::paint.in_set(Frame::Effects),
            panel::update.in_set(Frame::Panels),
        )
            .run_if(in_state(screen)),
    );
}

/// The unit vector at an angle in radians. Unlike `Vec2::from_angle`, it is the same on every platform.
pub(crate) fn heading(angle: f32) -> Vec2 {
    vec2(libm::cosf(angle), libm::sinf(angle))
}
