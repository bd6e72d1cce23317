//! What a hook sees of two colliders that are about to touch.

use crate::{base::Dimension, events::ColliderEntities, physics::Links};
use bevy::prelude::*;

/// Two colliders about to bounce, or to rest on each other: the first parameter of a hook.
///
/// Pairs come in either order; [`Meeting::seen_by`] puts a body first. Positions and velocities are
/// those of this instant, while components still hold those of the step's start.
pub struct Meeting<'a, D: Dimension> {
    inner: &'a mut carom::Meeting<D>,
    sides: [ColliderEntities; 2],
    flipped: bool,
    to_despawn: &'a mut Vec<Entity>,
}

impl<D: Dimension> SystemInput for Meeting<'_, D> {
    type Param<'i> = Meeting<'i, D>;
    type Inner<'i> = Meeting<'i, D>;

    fn wrap(this: Self::Inner<'_>) -> Self::Param<'_> {
        this
    }
}

impl<'a, D: Dimension> Meeting<'a, D> {
    /// None if either side has no entity.
    pub(crate) fn new(
        inner: &'a mut carom::Meeting<D>,
        links: &Links<D>,
        to_despawn: &'a mut Vec<Entity>,
    ) -> Option<Self> {
        Some(Self { sides: links.entities_of_pair(inner.colliders())?, inner, flipped: false, to_despawn })
    }

    fn ordered<T>(&self, [a, b]: [T; 2]) -> [T; 2] {
        if self.flipped { [b, a] } else { [a, b] }
    }

    /// The same meeting with its first body one that `wanted` accepts, if either is.
    pub fn seen_by(mut self, wanted: impl Fn(Entity) -> bool) -> Option<Self> {
        self.flipped ^= self.bodies().into_iter().position(wanted)? == 1;
        Some(self)
    }

    /// The two bodies.
    pub fn bodies(&self) -> [Entity; 2] {
        self.ordered(self.sides).map(|entities| entities.body)
    }

    /// The two colliders.
    pub fn colliders(&self) -> [Entity; 2] {
        self.ordered(self.sides).map(|entities| entities.collider)
    }

    /// Where the bodies are.
    pub fn positions(&self) -> [D::Vector; 2] {
        self.ordered(self.inner.positions())
    }

    /// The bodies' velocities on arrival.
    pub fn velocities(&self) -> [D::Vector; 2] {
        self.ordered(self.inner.velocities())
    }

    /// True for an impact, false for the start of a resting contact.
    pub fn is_impact(&self) -> bool {
        self.inner.is_impact()
    }

    /// Seconds after the step began.
    pub fn time(&self) -> f32 {
        self.inner.time()
    }

    /// Where they meet, in world space.
    pub fn point(&self) -> D::Vector {
        self.inner.point()
    }

    /// The unit normal, from the first body towards the second.
    pub fn normal(&self) -> D::Vector {
        if self.flipped { -self.inner.normal() } else { self.inner.normal() }
    }

    /// Their closing speed along the normal.
    pub fn speed(&self) -> f32 {
        self.inner.speed()
    }

    /// The friction that will be used.
    pub fn friction(&self) -> f32 {
        self.inner.friction()
    }

    /// The restitution that will be used.
    pub fn restitution(&self) -> f32 {
        self.inner.restitution()
    }

    /// Lets the two pass through each other until they have come apart.
    pub fn cancel(&mut self) {
        self.inner.cancel();
    }

    /// Changes the friction for this meeting.
    pub fn set_friction(&mut self, friction: f32) -> Result {
        Ok(self.inner.set_friction(friction)?)
    }

    /// Changes the restitution for this meeting.
    pub fn set_restitution(&mut self, restitution: f32) -> Result {
        Ok(self.inner.set_restitution(restitution)?)
    }

    /// Has a dynamic body leave this impact at `velocity`, from this instant.
    pub fn set_velocity_after(&mut self, body: Entity, velocity: D::Vector) -> Result {
        Ok(self.inner.set_velocity_after(self.id(body)?, velocity)?)
    }

    /// Lets this impact happen, and takes `body` out of the world from this instant, as for a brick.
    /// Its entity is despawned once the step has been reported.
    pub fn despawn_after(&mut self, body: Entity) -> Result {
        self.inner.remove_after(self.id(body)?)?;
        self.to_despawn.push(body);
        Ok(())
    }

    fn id(&self, body: Entity) -> Result<carom::BodyId> {
        let side = self.sides.iter().position(|entities| entities.body == body);
        let side = side.ok_or_else(|| format!("entity {body} is not a body of this meeting"))?;
        Ok(self.inner.bodies()[side])
    }
}
