//! A scene as plain data. A 2D scene lies in the plane z = 0 and turns about z.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Joint, Motor, Tuning};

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

    /// A solid ball's rotational inertia over its mass and the square of its radius.
    pub fn ball_inertia(self) -> f32 {
        match self {
            Self::Two => 0.5,
            Self::Three => 0.4,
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

/// Everything an engine is told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// 2D or 3D.
    pub dimensions: Dimensions,
    /// In m/s².
    pub gravity: Vec3,
    /// Of every shape, so that the engines' mixing rules all agree.
    pub friction: f32,
    /// A ball that rolls on level ground slows by this share of gravity.
    pub rolling_resistance: f32,
    /// Whether bodies may sleep.
    pub sleep: bool,
    /// Whether shapes meet at all.
    pub collisions: bool,
    /// How many steps to take, the untimed first one included.
    pub steps: usize,
    /// States are recorded this many steps apart, and at the end.
    pub sample_interval: usize,
    /// Each step becomes a restore, this many steps and a snapshot. All bodies arrive at the start.
    pub rollback: Option<usize>,
    /// How the peers are set up.
    pub tuning: Tuning,
    /// Each listed once, so that an engine that can share geometry does.
    pub shapes: Vec<Shape>,
    /// In the order of their arrival.
    pub bodies: Vec<Body>,
    /// In the order of their bodies' arrival.
    pub joints: Vec<Joint>,
    /// What the game does before each step. It may end early.
    pub script: Vec<Vec<Action>>,
}

impl Scene {
    /// Every body's state before the first step.
    pub fn start(&self) -> Vec<State> {
        self.bodies.iter().map(|body| body.state).collect()
    }

    /// Whether states are recorded once this many steps have been taken.
    pub fn is_sampled(&self, steps_taken: usize) -> bool {
        steps_taken.is_multiple_of(self.sample_interval) || steps_taken == self.steps
    }

    /// [`Self::rolling_resistance`] as Box2D and Box3D count it: a torque over the load and the
    /// radius, which has to slow the ball's spin as well as its mass.
    pub fn rolling_torque(&self) -> f32 {
        self.rolling_resistance * (1.0 + self.dimensions.ball_inertia())
    }
}

/// The geometry of a collider.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// A disc or sphere of this radius.
    Ball(f32),
    /// Along y.
    Capsule {
        /// Of its caps.
        radius: f32,
        /// Between the centres of its caps.
        length: f32,
    },
    /// A rectangle or box of this full size.
    Cuboid(Vec3),
    /// The convex hull of these points.
    Hull(Vec<Vec3>),
    /// 2D ground through these points, from left to right. It takes no offset.
    Chain(Vec<Vec3>),
    /// 3D ground: vertices, and triangles that run counter-clockwise seen from above. It takes no offset.
    Mesh(Vec<Vec3>, Vec<[u32; 3]>),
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
    /// It is added before the step of this index.
    pub arrival: usize,
    /// Whether the peers sweep it against moving bodies too. Carom sweeps every body.
    pub bullet: bool,
}

/// One collider of a body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// An index into [`Scene::shapes`].
    pub shape: usize,
    /// From the body's origin, in the body's frame.
    pub offset: Vec3,
    /// Mass for each unit of area or volume.
    pub density: f32,
    /// A pair uses the larger.
    pub restitution: f32,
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

/// An edit between steps, to the body or joint of this index.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Steers a kinematic body.
    SetVelocity(usize, Vec3),
    /// Teleports a body.
    Place(usize, State),
    /// Changes a hinge's motor.
    SetMotor(usize, Motor),
}
