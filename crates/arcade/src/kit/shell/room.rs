//! The room that the window has for the interface.
//!
//! A unit of the interface is never less than a pixel, so words stay readable and targets stay large enough for a
//! finger. A small window gets a tighter layout instead.

use super::{WINDOW, hints, timeline};
use crate::{kit::draw::theme::MARGIN, rules::replay::Player};
use bevy::prelude::*;

/// The interface grows with the window in steps of this, since each size of type needs its own atlas.
const SCALE_STEP: f32 = 0.125;
/// The upright window beyond which it grows.
const UPRIGHT_WINDOW: Vec2 = Vec2::new(440.0, 880.0);
/// The least room that holds the full layouts.
const LEAST_WIDE: Vec2 = Vec2::new(960.0, 600.0);

/// The kinds of window that have layouts of their own.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    #[default]
    Wide,
    /// A phone on its side, or a small window.
    Low,
    Upright,
}

/// Sizes are in units of the interface.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Room {
    pub size: Vec2,
    pub form: Form,
    /// What the hints and a replay's timeline may take at the bottom.
    pub foot: f32,
}

impl Room {
    pub fn is_small(&self) -> bool {
        self.form != Form::Wide
    }

    /// The first in a wide window, and the second in any other.
    pub fn pick<T>(&self, wide: T, small: T) -> T {
        if self.is_small() { small } else { wide }
    }
}

/// Marks a tree of nodes that is despawned when the [`Room`] changes. Its owner spawns it whenever it is [`missing`].
#[derive(Component)]
pub struct Fitted;

/// A run condition: no node has a `T`.
pub fn missing<T: Component>(nodes: Query<(), With<T>>) -> bool {
    nodes.is_empty()
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Room>().add_systems(PreUpdate, follow_window);
}

fn follow_window(
    mut commands: Commands,
    window: Single<&Window>,
    replay: Option<Res<Player>>,
    fitted: Query<Entity, With<Fitted>>,
    (mut room, mut scale): (ResMut<Room>, ResMut<UiScale>),
) {
    let is_upright = window.width() < window.height();
    let fit = (window.size() / if is_upright { UPRIGHT_WINDOW } else { WINDOW }).min_element();
    let stepped = ((fit / SCALE_STEP).round() * SCALE_STEP).max(1.0);
    if scale.0 != stepped {
        scale.0 = stepped;
    }
    // A minimised window may have no size.
    let size = window.size().max(Vec2::ONE) / stepped;
    let form = match (is_upright, size.cmpge(LEAST_WIDE).all()) {
        (true, _) => Form::Upright,
        (_, true) => Form::Wide,
        _ => Form::Low,
    };
    let foot = MARGIN + replay.map_or(0.0, |_| timeline::ROOM) + hints::height(form) + 0.5 * MARGIN;
    if room.set_if_neq(Room { size, form, foot }) {
        fitted.iter().for_each(|root| commands.entity(root).despawn());
    }
}
