//! The components that describe a body. Any of them may be changed at any time.

use crate::Dimension;
use bevy::prelude::*;
use carom::{BodyKind, D2, D3, Layers, Locks, MassProperties, Pose, Shape};

/// A rigid body, made of the [`Collider`]s on this entity and on its descendants.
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

    /// A body that never moves. A [`Collider`] that belongs to no body is one already.
    pub fn fixed() -> Self {
        Self::new(BodyKind::Static)
    }

    /// Sets the rates at which velocity and spin decay, per second.
    pub fn damping(mut self, linear: f32, angular: f32) -> Self {
        (self.linear_damping, self.angular_damping) = (linear, angular);
        self
    }

    /// Multiplies the world's gravity for this body.
    pub fn gravity_scale(mut self, scale: f32) -> Self {
        self.gravity_scale = scale;
        self
    }

    /// Forbids movement along or about world axes.
    pub fn locks(mut self, locks: Locks) -> Self {
        self.locks = locks;
        self
    }

    /// Replaces the mass, centre and inertia that its colliders would give it.
    pub fn mass_properties(mut self, properties: MassProperties<D>) -> Self {
        self.mass_properties = Some(properties);
        self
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

/// How heavy a collider is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Weight {
    /// Mass per unit of area (2D) or volume (3D).
    Density(f32),
    /// Its whole mass, whatever its size.
    Mass(f32),
}

/// A solid shape. It belongs to the [`Body`] on this entity or on its nearest ancestor that has
/// one; with neither, it is fixed in place.
///
/// The scale of its [`Transform`] applies. A ball or capsule must be scaled equally on all axes.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Collider<D: Dimension> {
    /// Its shape before scaling.
    pub shape: Shape<D>,
    /// Where the shape is in the entity's frame.
    pub offset: Pose<D>,
    /// A density of 1 unless set.
    pub weight: Weight,
    /// What it collides with.
    pub layers: Layers,
}

impl<D: Dimension> Collider<D> {
    /// A collider of any shape.
    pub fn new(shape: Shape<D>) -> Self {
        Self { shape, offset: Pose::new(default(), default()), weight: Weight::Density(1.0), layers: Layers::default() }
    }

    /// A disc or a sphere.
    pub fn ball(radius: f32) -> Self {
        Self::new(Shape::Ball { radius })
    }

    /// A capsule along y, with `length` between the centres of its caps.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self::new(Shape::Capsule { radius, length })
    }

    /// The convex hull of points given in any order.
    pub fn hull(points: impl IntoIterator<Item = D::Vector>) -> Self {
        Self::new(Shape::Hull { points: points.into_iter().collect() })
    }

    /// Moves the shape within the entity's frame.
    pub fn at(mut self, position: D::Vector) -> Self {
        self.offset.position = position;
        self
    }

    /// Turns the shape within the entity's frame.
    pub fn rotated(mut self, rotation: D::Rotation) -> Self {
        self.offset.rotation = rotation;
        self
    }

    /// Sets its mass per unit of area or volume.
    pub fn density(mut self, density: f32) -> Self {
        self.weight = Weight::Density(density);
        self
    }

    /// Sets its whole mass.
    pub fn mass(mut self, mass: f32) -> Self {
        self.weight = Weight::Mass(mass);
        self
    }

    /// Sets what it collides with.
    pub fn layers(mut self, layers: Layers) -> Self {
        self.layers = layers;
        self
    }
}

impl Collider<D2> {
    /// A rectangle of these full widths.
    pub fn cuboid(width: f32, height: f32) -> Self {
        Self::new(Shape::Cuboid { size: Vec2::new(width, height) })
    }
}

impl Collider<D3> {
    /// A box of these full widths.
    pub fn cuboid(width: f32, height: f32, depth: f32) -> Self {
        Self::new(Shape::Cuboid { size: Vec3::new(width, height, depth) })
    }
}

/// The material of the [`Collider`] on the same entity. Without one, a collider has the default:
/// friction 0.5 and no bounce.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Coulomb friction. A pair uses the geometric mean.
    pub friction: f32,
    /// The share of closing speed that a bounce gives back, which may be above 1. A pair uses the
    /// larger.
    pub restitution: f32,
    /// A bounce leaves turned by a seeded random angle of up to this many radians. A pair uses the
    /// larger.
    pub scatter: f32,
}

impl Default for Surface {
    fn default() -> Self {
        Self { friction: 0.5, restitution: 0.0, scatter: 0.0 }
    }
}

impl Surface {
    /// The default surface with this restitution.
    pub fn bouncy(restitution: f32) -> Self {
        Self { restitution, ..default() }
    }

    /// Sets the friction.
    pub fn friction(mut self, friction: f32) -> Self {
        self.friction = friction;
        self
    }

    /// Sets the largest angle by which a bounce is skewed, in radians.
    pub fn scatter(mut self, radians: f32) -> Self {
        self.scatter = radians;
        self
    }
}
