//! Moves each character before the step.

use super::{clock::step_seconds, rejections::Rejections, worlds::Worlds};
use crate::{
    base::Dimension,
    components::{Body, Character, Velocity},
    physics::Physics,
};
use bevy::prelude::*;
use carom_character::Touch;

pub(crate) fn drive<D: Dimension>(
    mut worlds: Worlds<D>,
    mut characters: Query<(Entity, &mut Character<D>)>,
    time: Res<Time>,
    mut rejections: Rejections,
) {
    for (_, mut physics) in worlds.iter_mut() {
        drive_in(&mut physics, &mut characters, step_seconds(time.delta()), &mut rejections);
    }
}

fn drive_in<D: Dimension>(
    Physics { world, links }: &mut Physics<D>,
    characters: &mut Query<(Entity, &mut Character<D>)>,
    dt: f32,
    rejections: &mut Rejections,
) {
    let mut characters: Vec<_> = characters
        .iter_mut()
        .filter_map(|(entity, character)| Some((links.body(entity)?.id, entity, character)))
        .collect();
    // Sorted, because a query's order depends on what else the game puts on the entities.
    characters.sort_unstable_by_key(|(body, ..)| body.index());
    for (body, entity, character) in characters {
        let Character { velocity, mover, ground, touched, is_refused } = character.into_inner();
        links.mark_dirty(body);
        let outcome = mover.drive(world, body, *velocity, dt);
        let was_refused = std::mem::replace(is_refused, outcome.is_err());
        if outcome.is_ok() {
            *velocity = mover.velocity();
            let in_entities = |&Touch { collider, point, normal, .. }| links.hit(collider, point, normal, 0.0);
            *ground = mover.ground().and_then(in_entities);
            touched.clear();
            touched.extend(mover.touched().iter().filter_map(in_entities));
        } else if !was_refused {
            // Stop it, since a kinematic body would keep its velocity and pass through walls.
            if outcome != Err(carom_character::Error::NotKinematic) {
                world.body_mut(body).and_then(|mut body| body.set_velocity(default())).ok();
            }
            rejections.check(entity, "character", outcome);
        }
    }
}

/// Stops a kinematic body that is no longer driven.
pub(crate) fn halt<D: Dimension>(removal: On<Remove, Character<D>>, mut bodies: Query<(&Body<D>, &mut Velocity<D>)>) {
    if let Ok((body, mut velocity)) = bodies.get_mut(removal.entity)
        && body.kind == carom::BodyKind::Kinematic
    {
        velocity.linear = default();
    }
}
