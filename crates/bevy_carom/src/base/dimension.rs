//! Conversions between the engine's two dimensions and Bevy's three.

use super::{reflection::Reflected, rotation::rotate, stored::Format};
use bevy::prelude::*;
use carom::{D2, D3, Dim};
use carom_codec::Stored;

/// [`D2`] or [`D3`], with their conversions to and from the parts of a [`Transform`].
pub trait Dimension:
    Dim<
        Vector: Stored<Format> + Reflected,
        Angular: Stored<Format> + Reflected,
        Rotation: Stored<Format> + Reflected,
        Inertia: Stored<Format> + Reflected,
    >
{
    /// The engine's form of a rotation. 2D keeps the turn about z.
    fn from_quat(rotation: Quat) -> Self::Rotation;

    /// Bevy's form of a rotation.
    fn to_quat(rotation: Self::Rotation) -> Quat;

    /// The engine's form of a vector. 2D drops z.
    fn from_vec3(vector: Vec3) -> Self::Vector;

    /// Bevy's form of a vector. In 2D, z is zero.
    fn to_vec3(vector: Self::Vector) -> Vec3;

    /// A spin or a torque, turned by a body's rotation.
    fn turn_angular(rotation: Quat, angular: Self::Angular) -> Self::Angular;
}

// Trigonometry comes from libm so that a Transform gives the same body on every platform.
impl Dimension for D2 {
    fn from_quat(rotation: Quat) -> f32 {
        2.0 * libm::atan2f(rotation.z, rotation.w)
    }

    fn to_quat(angle: f32) -> Quat {
        let (sin, cos) = libm::sincosf(0.5 * angle);
        Quat::from_xyzw(0.0, 0.0, sin, cos)
    }

    fn from_vec3(vector: Vec3) -> Vec2 {
        vector.truncate()
    }

    fn to_vec3(vector: Vec2) -> Vec3 {
        vector.extend(0.0)
    }

    fn turn_angular(_: Quat, angular: f32) -> f32 {
        angular
    }
}

impl Dimension for D3 {
    fn from_quat(rotation: Quat) -> Quat {
        rotation
    }

    fn to_quat(rotation: Quat) -> Quat {
        rotation
    }

    fn from_vec3(vector: Vec3) -> Vec3 {
        vector
    }

    fn to_vec3(vector: Vec3) -> Vec3 {
        vector
    }

    fn turn_angular(rotation: Quat, angular: Vec3) -> Vec3 {
        rotate(rotation, angular)
    }
}
