//! The components that describe a body. Any of them may be changed at any time.

use crate::base::{Dimension, builders::builders};
use bevy::prelude::*;
use carom::{BodyKind, Locks, MassProperties};

/// A rigid body, made of the [`Collider`](crate::Collider)s on this entity and on its descendants.
///
/// The plugin moves its [`Transform`]. Editing the transform teleports the body; to push things
/// with a kinematic body, set its [`Velocity`].
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Velocity<D>)]
#[non_exhaustive]
pub struct Body<D: Dimension> {
    /// What moves it.
    pub kind: BodyKind,
    /// The rate at which its velocity decays, per second.
    pub linear_damping: f32,
    /// The rate at which its spin decays, per second.
    pub angular_damping: f32,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// World axes along or about which it cannot move.
    pub locks: Locks,
    /// Replaces the mass, centre and inertia that its colliders would give it.
    pub mass_properties: Option<MassProperties<D>>,
}

impl<D: Dimension> Body<D> {
    fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            locks: Locks::default(),
            mass_properties: None,
        }
    }

    /// A body moved by gravity, forces and collisions.
    pub fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// A body that keeps the [`Velocity`] it is given, whatever it meets.
    pub fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// A body that never moves. A collider that belongs to no body is one already.
    pub fn fixed() -> Self {
        Self::new(BodyKind::Static)
    }

    /// Sets the rates at which velocity and spin decay, per second.
    pub fn damping(mut self, linear: f32, angular: f32) -> Self {
        self.linear_damping = linear;
        self.angular_damping = angular;
        self
    }

    builders! {
        /// Multiplies the world's gravity for this body.
        gravity_scale(scale: f32) => gravity_scale = scale;
        /// Forbids movement along or about world axes.
        locks(locks: Locks) => locks = locks;
        /// Replaces the mass, centre and inertia that its colliders would give it.
        mass_properties(properties: MassProperties<D>) => mass_properties = Some(properties);
    }
}

/// A body's velocity in world space. It is updated after each step; change it to throw the body.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity<D: Dimension> {
    /// Of the centre of mass, in units per second.
    pub linear: D::Vector,
    /// In radians per second.
    pub angular: D::Angular,
}

impl<D: Dimension> Velocity<D> {
    /// Moving without spin.
    pub fn linear(linear: D::Vector) -> Self {
        Self { linear, ..default() }
    }
}
