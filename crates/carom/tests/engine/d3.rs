//! The suite in 3D.

use std::convert::{
    identity as vector, identity as vector_in_3d, identity as angular, identity as angular_in_3d, identity as rotation,
    identity as rotation_in_3d, identity as inertia, identity as inertia_in_3d,
};

use carom::d3::*;

#[path = "suite/mod.rs"]
mod suite;

const AXES: usize = 3;
type Vector = Vec3;
type Angular = Vec3;
type Rotation = Quat;
type Inertia = Mat3;
