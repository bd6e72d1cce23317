//! The suite in 2D. What is said of z, or of turning about x and y, is dropped.

use carom::d2::*;
use glam::{Mat3, Quat, Vec3};

#[path = "suite/mod.rs"]
mod suite;

const AXES: usize = 2;
type Vector = Vec2;
type Angular = f32;
type Rotation = f32;
type Inertia = f32;

fn vector(from: Vec3) -> Vector {
    from.truncate()
}

fn vector_in_3d(vector: Vector) -> Vec3 {
    vector.extend(0.0)
}

fn angular(from: Vec3) -> Angular {
    from.z
}

fn angular_in_3d(angular: Angular) -> Vec3 {
    Vec3::Z * angular
}

fn rotation(from: Quat) -> Rotation {
    2.0 * from.z.atan2(from.w)
}

fn rotation_in_3d(rotation: Rotation) -> Quat {
    Quat::from_rotation_z(rotation)
}

fn inertia(from: Mat3) -> Inertia {
    from.z_axis.z
}

fn inertia_in_3d(inertia: Inertia) -> Mat3 {
    Mat3::from_diagonal(Vec3::Z * inertia)
}
