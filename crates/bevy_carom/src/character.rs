//! The character mover as a component.

use crate::{Body, Dimension, Hit, Physics, Velocity, builders::forwarded, events::Complaints, hook::step_seconds};
use bevy::prelude::*;
use carom_character::Touch;

/// Moves a kinematic body as a player on foot expects: it slides along walls, climbs steps and
/// slopes, rides platforms and pushes crates.
///
/// Give the entity a convex [`Collider`](crate::Collider), and set `velocity` in [`FixedUpdate`].
/// The settings' defaults come from the collider's height.
#[derive(Component, Clone, Debug, Default)]
#[require(Body<D> = Body::<D>::kinematic())]
pub struct Character<D: Dimension> {
    /// How it wishes to move, relative to the ground. Gravity is yours to add, and any upward part is
    /// a jump. Each step takes away what floors, walls and ceilings stopped.
    pub velocity: D::Vector,
    pub(crate) mover: carom_character::Character<D>,
    pub(crate) ground: Option<Hit<D>>,
    pub(crate) touched: Vec<Hit<D>>,
    /// So that a lasting fault is logged once.
    pub(crate) is_refused: bool,
}

impl<D: Dimension> Character<D> {
    forwarded! { mover:
        /// Sets which way is up: +y by default. This does not turn the body.
        up: D::Vector,
        /// Sets the steepest floor, in radians: 50° by default, and 85° at most.
        max_slope: f32,
        /// Sets the highest ledge that it walks onto: a quarter of its height by default.
        step_height: f32,
        /// Sets how far it follows the ground down: a quarter of its height by default.
        snap_distance: f32,
        /// Sets what it weighs on dynamic bodies: its bounding box at a density of 1 by default.
        mass: f32,
        /// Sets the most force with which it pushes: by default its mass times five heights a second squared.
        push_force: f32,
    }

    /// Changes which way is up, as on a small planet.
    pub fn set_up(&mut self, up: D::Vector) {
        self.mover.set_up(up);
    }

    /// Whether it stands on something, even on a body that has no entity.
    pub fn is_grounded(&self) -> bool {
        self.mover.ground().is_some()
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<&Hit<D>> {
        self.ground.as_ref()
    }

    /// What it ran into or landed on in the last step.
    pub fn touched(&self) -> &[Hit<D>] {
        &self.touched
    }

    /// Whether it is in an overlap that it cannot leave, as under a press.
    pub fn is_squeezed(&self) -> bool {
        self.mover.is_squeezed()
    }

    /// Falls through the one-way collider on which it stands. On other ground this does nothing.
    pub fn drop_through(&mut self) {
        self.mover.drop_through();
    }

    pub(crate) fn entities_mut(&mut self) -> impl Iterator<Item = &mut Entity> {
        self.ground.iter_mut().chain(&mut self.touched).flat_map(|hit| [&mut hit.entity, &mut hit.collider])
    }
}

pub(crate) fn drive<D: Dimension>(
    mut physics: ResMut<Physics<D>>,
    mut characters: Query<(Entity, &mut Character<D>)>,
    time: Res<Time>,
    mut complaints: Complaints,
) {
    let Physics { world, links } = &mut *physics;
    let mut characters: Vec<_> = characters
        .iter_mut()
        .filter_map(|(entity, character)| Some((links.body(entity)?.id, entity, character)))
        .collect();
    // A query's order depends on what else the game puts on the entities.
    characters.sort_unstable_by_key(|(body, ..)| body.index());
    for (body, entity, character) in characters {
        let Character { velocity, mover, ground, touched, is_refused } = character.into_inner();
        links.touch(body);
        let outcome = mover.drive(world, body, *velocity, step_seconds(time.delta()));
        let was_refused = std::mem::replace(is_refused, outcome.is_err());
        if outcome.is_ok() {
            *velocity = mover.velocity();
            let in_entities = |&Touch { collider, point, normal, .. }| links.hit(collider, point, normal, 0.0);
            *ground = mover.ground().and_then(in_entities);
            touched.clear();
            touched.extend(mover.touched().iter().filter_map(in_entities));
        } else if !was_refused {
            // At its last velocity it would sail on through walls.
            if outcome != Err(carom_character::Error::NotKinematic) {
                world.body_mut(body).and_then(|mut body| body.set_velocity(default())).ok();
            }
            complaints.check(entity, "character", outcome);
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
