//! A scene as plain data. A 2D scene lies in the plane z = 0 and turns about z.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

/// Whether a scene is flat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dimensions {
    /// In the plane z = 0.
    Two,
    /// In space.
    Three,
}

impl Dimensions {
    /// 2 or 3.
    pub fn count(self) -> usize {
        match self {
            Self::Two => 2,
            Self::Three => 3,
        }
    }

    /// The part of `vector` that exists in these dimensions.
    pub fn flatten(self, vector: Vec3) -> Vec3 {
        match self {
            Self::Two => vector.with_z(0.0),
            Self::Three => vector,
        }
    }
}

/// Everything an engine is told. Every shape has density 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// 2D or 3D.
    pub dimensions: Dimensions,
    /// In m/s².
    pub gravity: Vec3,
    /// Of every shape, so that the engines' mixing rules all agree.
    pub friction: f32,
    /// Of every shape.
    pub restitution: f32,
    /// Whether bodies may sleep.
    pub sleep: bool,
    /// How many steps to take, the untimed first one included.
    pub steps: usize,
    /// Each listed once, so that an engine that can share geometry does.
    pub shapes: Vec<Shape>,
    /// In the order in which they are created.
    pub bodies: Vec<Body>,
    /// Kinematic bodies whose velocity changes.
    pub drives: Vec<Drive>,
}

/// A convex shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// A disc or sphere of this radius.
    Ball(f32),
    /// A rectangle or box of this full size.
    Cuboid(Vec3),
    /// The convex hull of these points.
    Hull(Vec<Vec3>),
}

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Gravity and contacts.
    Dynamic,
    /// Its velocity alone.
    Kinematic,
    /// Nothing.
    Static,
}

/// A rigid body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// What moves it.
    pub kind: Kind,
    /// Where it starts.
    pub state: State,
    /// Its colliders.
    pub parts: Vec<Part>,
}

/// One collider of a body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// An index into [`Scene::shapes`].
    pub shape: usize,
    /// From the body's origin, in the body's frame.
    pub offset: Vec3,
}

/// A body's pose and motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// Of the body's origin.
    pub position: Vec3,
    /// About the body's origin.
    pub rotation: Quat,
    /// Of the centre of mass.
    pub velocity: Vec3,
    /// In the world's frame, in radians a second.
    pub angular_velocity: Vec3,
}

impl State {
    /// At rest and unturned.
    pub fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    /// From a 2D engine's values.
    pub fn planar(position: [f32; 2], angle: f32, velocity: [f32; 2], spin: f32) -> Self {
        Self {
            position: Vec3::new(position[0], position[1], 0.0),
            rotation: Quat::from_rotation_z(angle),
            velocity: Vec3::new(velocity[0], velocity[1], 0.0),
            angular_velocity: Vec3::Z * spin,
        }
    }

    /// The rotation of a 2D body, in radians.
    pub fn angle(&self) -> f32 {
        2.0 * self.rotation.z.atan2(self.rotation.w)
    }
}

/// The velocity of a kinematic body in each step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drive {
    /// An index into [`Scene::bodies`].
    pub body: usize,
    /// One for each step.
    pub velocities: Vec<Vec3>,
}
