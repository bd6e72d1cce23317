//! Tells the player of trouble with the saved file.

use super::{Memory, room::Room};
use crate::kit::draw::{
    Frame,
    theme::{self, CORAL, INK},
};
use bevy::prelude::*;

/// Seconds for which a notice stays.
const STAY: f32 = 15.0;
/// After this many, which is long enough to see it, any click, touch or key takes it away.
const LEAST_STAY: f32 = 2.0;
/// The most seconds that one frame counts for, so that a slow start does not use up the notice's time.
const LONGEST_FRAME: f32 = 0.25;

/// The seconds that it has left.
#[derive(Component)]
struct Notice(f32);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(Frame::Panels));
}

fn show(
    mut commands: Commands,
    mut memory: ResMut<Memory>,
    (time, room): (Res<Time<Real>>, Res<Room>),
    (keys, mouse, touches): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>, Res<Touches>),
    mut shown: Query<(Entity, &mut Notice)>,
) {
    let words = memory.take_notice();
    let is_pressed = keys.get_just_pressed().len() + mouse.get_just_pressed().len() > 0 || touches.any_just_pressed();
    for (entity, mut notice) in &mut shown {
        notice.0 -= time.delta_secs().min(LONGEST_FRAME);
        if notice.0 < if is_pressed { STAY - LEAST_STAY } else { 0.0 } || words.is_some() {
            commands.entity(entity).despawn();
        }
    }
    let Some(words) = words else { return };
    warn!("{words}");
    let card = theme::padded(Node { max_width: percent(100), ..default() }, 18.0, 10.0, 14.0);
    let words = theme::text(format!("{words} Press anything to close this."), room.pick(18.0, 14.0), INK);
    let text = (words, TextLayout::linebreak(LineBreak::WordOrCharacter));
    let card = (card, BackgroundColor(CORAL), children![text]);
    // Scores are at the top.
    commands.spawn((Notice(STAY), theme::overlay(JustifyContent::End), GlobalZIndex(3), children![card]));
}
