//! What a hook sees, and may change, when two colliders are about to meet.

use super::State;
use crate::base::{BodyId, ColliderId, Error, Result};
use crate::contacts::Pair;
use crate::math::{Dim, Vector, check};

pub type Hook<'a, D> = &'a mut dyn FnMut(&mut Meeting<D>);

/// Two colliders about to meet, as given to the hook of [`World::step_with`](crate::World::step_with).
///
/// The hook is called before each impact, and once before a contact is first solved as resting.
/// A slow contact with no restitution is of the second kind, and may be given a step early.
/// Each array holds the first body's entry, then the second's.
#[derive(Debug)]
pub struct Meeting<D: Dim> {
    bodies: [BodyId; 2],
    colliders: [ColliderId; 2],
    facet: Option<u32>,
    user_data: [u64; 2],
    collider_user_data: [u64; 2],
    positions: [D::Vector; 2],
    velocities: [D::Vector; 2],
    first_is_dynamic: bool,
    approach: Approach<D>,
    pub(crate) friction: f32,
    pub(crate) restitution: f32,
    pub(crate) cancelled: bool,
    pub(crate) velocities_after: [Option<Vector<D>>; 2],
    pub(crate) removals: [bool; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Approach<D: Dim> {
    pub is_impact: bool,
    pub time: f64,
    pub point: Vector<D>,
    pub normal: Vector<D>,
    pub speed: f64,
}

impl<D: Dim> Meeting<D> {
    pub(crate) fn new(state: &State<D>, pair: &Pair, approach: Approach<D>) -> Self {
        let bodies = pair.bodies.map(|body| &state.bodies[body]);
        Self {
            bodies: pair.bodies.map(|body| state.body_id(body)),
            colliders: pair.colliders.map(|collider| state.collider_id(collider)),
            facet: pair.reported_facet(),
            user_data: bodies.map(|body| body.user_data),
            collider_user_data: pair.colliders.map(|collider| state.colliders[collider].user_data),
            positions: bodies.map(|body| body.origin(body.path.placement_at(approach.time)).position.export()),
            velocities: bodies.map(|body| body.path.velocity_at(approach.time).linear.export()),
            first_is_dynamic: !pair.anchored,
            approach,
            friction: pair.material.friction,
            restitution: pair.material.restitution,
            cancelled: false,
            velocities_after: [None; 2],
            removals: [false; 2],
        }
    }

    /// The two bodies.
    pub fn bodies(&self) -> [BodyId; 2] {
        self.bodies
    }

    /// The two colliders.
    pub fn colliders(&self) -> [ColliderId; 2] {
        self.colliders
    }

    /// Which line or triangle is met, if the first collider is a chain, mesh or height field.
    pub fn facet(&self) -> Option<u32> {
        self.facet
    }

    /// The bodies' user data.
    pub fn user_data(&self) -> [u64; 2] {
        self.user_data
    }

    /// The colliders' user data.
    pub fn collider_user_data(&self) -> [u64; 2] {
        self.collider_user_data
    }

    /// Where the bodies' origins are at this instant.
    pub fn positions(&self) -> [D::Vector; 2] {
        self.positions
    }

    /// The bodies' velocities just before they meet.
    pub fn velocities(&self) -> [D::Vector; 2] {
        self.velocities
    }

    /// Whether this is an impact, rather than the start of a resting contact.
    pub fn is_impact(&self) -> bool {
        self.approach.is_impact
    }

    /// Seconds since the step began.
    pub fn time(&self) -> f32 {
        self.approach.time as f32
    }

    /// Where they meet, in world coordinates.
    pub fn point(&self) -> D::Vector {
        self.approach.point.export()
    }

    /// The unit normal, from the first body to the second.
    pub fn normal(&self) -> D::Vector {
        self.approach.normal.export()
    }

    /// How fast they are closing along the normal.
    pub fn speed(&self) -> f32 {
        self.approach.speed as f32
    }

    /// The friction that will be used.
    pub fn friction(&self) -> f32 {
        self.friction
    }

    /// The restitution that will be used.
    pub fn restitution(&self) -> f32 {
        self.restitution
    }

    /// Lets the two pass through each other until they have come apart.
    pub fn cancel(&mut self) {
        self.cancelled = true;
    }

    /// Uses another friction, for this impact or for as long as this contact lasts.
    pub fn set_friction(&mut self, friction: f32) -> Result<()> {
        check::not_negative("friction", friction)?;
        self.friction = friction;
        Ok(())
    }

    /// Uses another restitution, for this impact or for as long as this contact lasts.
    pub fn set_restitution(&mut self, restitution: f32) -> Result<()> {
        check::not_negative("restitution", restitution)?;
        self.restitution = restitution;
        Ok(())
    }

    /// Has one of the two, which must be dynamic, leave this impact at `velocity`.
    pub fn set_velocity_after(&mut self, body: BodyId, velocity: D::Vector) -> Result<()> {
        let side = self.side_in_impact(body)?;
        if side == 0 && !self.first_is_dynamic {
            return Err(Error::invalid("body", "must be dynamic to be given a velocity by an impact"));
        }
        self.velocities_after[side] = Some(check::vector("velocity", velocity)?);
        Ok(())
    }

    /// Removes one of the two just after this impact: nothing else hits it, even in this step.
    pub fn remove_after(&mut self, body: BodyId) -> Result<()> {
        self.removals[self.side_in_impact(body)?] = true;
        Ok(())
    }

    fn side_in_impact(&self, body: BodyId) -> Result<usize> {
        if !self.is_impact() {
            return Err(Error::invalid("meeting", "must be an impact, not a resting contact"));
        }
        let side = self.bodies.iter().position(|&other| other == body);
        side.ok_or_else(|| Error::invalid("body", "must be one of the two that meet"))
    }
}
