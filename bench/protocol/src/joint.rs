//! Joints, as plain data.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::Scene;

/// Ties two bodies, which then do not collide. Points and directions are in the world's frame, as
/// the bodies start, and angles count from there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joint {
    /// Indices into [`Scene::bodies`].
    pub bodies: [usize; 2],
    /// Where it holds each of them: the same point, except on a rod.
    pub anchors: [Vec3; 2],
    /// Of a hinge, or of a ball joint's cone and twist. In 2D it is +z.
    pub axis: Vec3,
    /// What it allows.
    pub kind: JointKind,
}

/// What a joint allows. Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum JointKind {
    /// Turning about the axis.
    Hinge {
        /// The lowest and highest angle.
        limits: Option<[f32; 2]>,
        /// What drives it.
        motor: Option<Motor>,
    },
    /// Turning any way. 3D only.
    Ball {
        /// How far the axis may swing, and how far the body may twist about it either way.
        cone_and_twist: Option<[f32; 2]>,
    },
    /// Any motion that keeps the anchors as far apart as they start.
    Rod,
}

/// Drives a hinge. At speed zero it is friction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motor {
    /// In radians a second.
    pub speed: f32,
    /// The most that it gives.
    pub torque: f32,
}

impl Joint {
    /// Holds both bodies at one point, with +z as its axis.
    pub fn at(bodies: [usize; 2], anchor: Vec3, kind: JointKind) -> Self {
        Self { bodies, anchors: [anchor; 2], axis: Vec3::Z, kind }
    }

    /// The distance between the anchors.
    pub fn length(&self) -> f32 {
        self.anchors[0].distance(self.anchors[1])
    }

    /// For each body, in its own frame: the anchor, and a rotation that takes `onto_axis` to the axis.
    pub fn frames(&self, scene: &Scene, onto_axis: Vec3) -> [(Vec3, Quat); 2] {
        let rotation = Quat::from_rotation_arc(onto_axis, self.axis);
        [0, 1].map(|side| {
            let body = scene.bodies[self.bodies[side]].state;
            let into_body = body.rotation.inverse();
            (into_body * (self.anchors[side] - body.position), into_body * rotation)
        })
    }
}
