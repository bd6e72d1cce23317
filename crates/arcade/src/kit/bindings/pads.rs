//! Which gamepad has which id.

use bevy::prelude::*;

/// The gamepad of each id. One that is unplugged leaves a gap, so that the others stay with their players.
#[derive(Resource, Default)]
pub struct Pads(Vec<Entity>);

impl Pads {
    /// A system. A gamepad that comes back has its old id if that is still free, and any other the lowest free one.
    pub fn assign_ids(mut pads: ResMut<Self>, new: Query<Entity, Added<Gamepad>>, connected: Query<(), With<Gamepad>>) {
        for pad in &new {
            if pads.0.contains(&pad) {
                continue;
            }
            match pads.0.iter_mut().find(|old| !connected.contains(**old)) {
                Some(gap) => *gap = pad,
                None => pads.0.push(pad),
            }
        }
    }

    /// For [`Devices::pads`](super::Devices::pads).
    pub fn by_id<'a>(&self, gamepads: &'a Query<&Gamepad>) -> Vec<Option<&'a Gamepad>> {
        self.0.iter().map(|&pad| gamepads.get(pad).ok()).collect()
    }
}
