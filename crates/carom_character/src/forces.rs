//! How moving bodies carry a character, and how it presses and pushes them.

use carom::{BodyId, BodyKind, Dim, World};

use crate::error::Result;
use crate::space::{Vec3, narrow, widen};
use crate::touch::Touch;

/// Terms of the Taylor series of a rotation. Four give a relative error of 10⁻⁵ at 0.1 radians a step.
const TURN_TERMS: u8 = 4;
/// The load on a body is capped at this many times its own weight. A larger one would press it into the ground.
const MOST_LOAD: f32 = 20.0;

/// The mean velocity of the ground over the next step, along the arc if it turns.
pub fn ground_velocity<D: Dim>(world: &World<D>, ground: &Touch<D>, at: Vec3, dt: f32) -> Result<Vec3> {
    let body = world.body(ground.body)?;
    let belt = widen::<D>(world.collider(ground.collider)?.surface_velocity());
    let (centre, linear) = (widen::<D>(body.centre_of_mass()), widen::<D>(body.velocity()));
    let swing = |arm: Vec3| widen::<D>(body.velocity_at(narrow::<D>(centre + arm))) - linear;
    let mut velocity = linear + belt.reject_from_normalized(widen::<D>(ground.normal));
    let mut term = at - centre;
    for order in 1..=TURN_TERMS {
        let rate = swing(term) / f32::from(order);
        velocity += rate;
        term = rate * dt;
    }
    Ok(velocity)
}

/// Presses a dynamic body with the weight of `mass`.
pub fn weigh<D: Dim>(world: &mut World<D>, ground: &Touch<D>, mass: f32) -> Result<()> {
    let weight = world.gravity() * mass.min(MOST_LOAD * world.body(ground.body)?.mass());
    Ok(world.body_mut(ground.body)?.apply_force_at(weight, ground.point)?)
}

pub struct Push {
    pub body: BodyId,
    pub point: Vec3,
    /// A unit vector.
    pub direction: Vec3,
}

impl Push {
    /// Pushes for a step, to bring the point up to `velocity`. Returns the force used, at most `limit`.
    pub fn apply<D: Dim>(&self, world: &mut World<D>, velocity: Vec3, limit: f32, dt: f32) -> Result<f32> {
        let point = narrow::<D>(self.point);
        let lag = |world: &World<D>| -> Result<f32> {
            Ok((velocity - widen::<D>(world.body(self.body)?.velocity_at(point))).dot(self.direction))
        };
        let (body, before) = (world.body(self.body)?, lag(world)?);
        if body.kind() != BodyKind::Dynamic || before <= 0.0 || limit <= 0.0 {
            return Ok(0.0);
        }
        // Measure the point's inverse mass, locks included, by applying a test impulse and then undoing it.
        let (trial, linear, angular) = (body.mass() * before, body.velocity(), body.angular_velocity());
        world.body_mut(self.body)?.apply_impulse_at(narrow::<D>(self.direction * trial), point)?;
        let gained = before - lag(world)?;
        let mut body = world.body_mut(self.body)?;
        body.set_velocity(linear)?;
        body.set_angular_velocity(angular)?;

        let force = if gained > 0.0 { (trial * before / gained / dt).min(limit) } else { 0.0 };
        body.apply_force_at(narrow::<D>(self.direction * force), point)?;
        Ok(force)
    }
}
