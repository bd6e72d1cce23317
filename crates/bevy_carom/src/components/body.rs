//! The components that describe a body. Any of them may be changed at any time.

use crate::base::reflection::{Opaque, named_by_dimension};
use crate::base::{Dimension, builders::builders};
use bevy::prelude::*;
use carom::{BodyKind, Locks, MassProperties};

/// A rigid body, made of the [`Collider`](crate::Collider)s on this entity and on its descendants.
///
/// The plugin moves its [`Transform`]. Editing the transform teleports the body; to push things
/// with a kinematic body, set its [`Velocity`].
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, type_path = false)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(bound = ""))]
#[require(Transform, Velocity<D>)]
#[non_exhaustive]
pub struct Body<D: Dimension> {
    /// What moves it.
    #[reflect(remote = Opaque<BodyKind>)]
    pub kind: BodyKind,
    /// The rate at which its velocity decays, per second.
    pub linear_damping: f32,
    /// The rate at which its spin decays, per second.
    pub angular_damping: f32,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// World axes along or about which it cannot move.
    #[reflect(remote = Opaque<Locks>)]
    pub locks: Locks,
    /// Replaces the mass, centre and inertia that its colliders would give it.
    #[reflect(remote = Opaque<Option<MassProperties<D>>>)]
    pub mass_properties: Option<MassProperties<D>>,
    /// Whether it may fall asleep.
    pub can_sleep: bool,
    /// The most that its speed may be.
    pub max_speed: Option<f32>,
    /// The most that its spin may be, in radians a second.
    pub max_angular_speed: Option<f32>,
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
            can_sleep: true,
            max_speed: None,
            max_angular_speed: None,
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
        /// Sets whether it may fall asleep. By default it may.
        can_sleep(can_sleep: bool) => can_sleep = can_sleep;
        /// Limits its speed.
        max_speed(speed: f32) => max_speed = Some(speed);
        /// Limits its spin, in radians a second.
        max_angular_speed(speed: f32) => max_angular_speed = Some(speed);
    }
}

/// A body's velocity in world space. It is updated after each step; change it to throw the body.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, type_path = false)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(bound = ""))]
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

/// Pushes the [`Body`] on the same entity in every step, and keeps it awake.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, type_path = false)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(bound = ""))]
#[non_exhaustive]
pub struct ConstantForce<D: Dimension> {
    /// At the centre of mass.
    pub force: D::Vector,
    /// About the centre of mass.
    pub torque: D::Angular,
    /// A further force of this times its mass.
    pub acceleration: D::Vector,
    /// Whether they turn with the body, as a rocket's thrust does. Otherwise they are along the world's axes.
    pub is_local: bool,
}

impl<D: Dimension> ConstantForce<D> {
    /// This force alone, along the world's axes.
    pub fn new(force: D::Vector) -> Self {
        Self { force, ..default() }
    }

    builders! {
        /// Adds a torque.
        torque(torque: D::Angular) => torque = torque;
        /// Adds a force in proportion to the body's mass.
        acceleration(acceleration: D::Vector) => acceleration = acceleration;
        /// Sets whether it turns with the body.
        local(is_local: bool) => is_local = is_local;
    }
}

/// Shows the [`Body`] on the same entity where the last step left it, and not along its path.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, no_auto_register)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NoInterpolation;

/// The other bodies that this body or collider touches, or overlaps as or with a sensor. Insert an empty one, and each
/// step fills it.
#[derive(Component, Clone, Debug, Default, PartialEq, Deref, Reflect)]
#[reflect(Component, Clone, Debug, Default, no_auto_register)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CollidingEntities {
    #[reflect(skip_serializing, default)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) others: Vec<Entity>,
}

named_by_dimension!(Body);

named_by_dimension!(Velocity);

named_by_dimension!(ConstantForce);
