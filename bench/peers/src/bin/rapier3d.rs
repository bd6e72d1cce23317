//! Runs a job on Rapier in 3D.

#[path = "../rapier.rs"]
mod rapier;

use anyhow::Result;
use carom_bench_protocol::State;
use glam::{Quat, Vec3};
use rapier3d::prelude as api;

/// The axis of a joint's frame about which a hinge turns.
const HINGE_AXIS: Vec3 = Vec3::X;

fn main() -> Result<()> {
    rapier::serve()
}

fn vector(v: Vec3) -> api::Vector {
    api::Vector::new(v.x, v.y, v.z)
}

fn cuboid(half: Vec3) -> api::SharedShape {
    api::SharedShape::cuboid(half.x, half.y, half.z)
}

fn ground(vertices: Vec<api::Vector>, triangles: &[[u32; 3]]) -> Result<api::SharedShape> {
    Ok(api::SharedShape::trimesh_with_flags(vertices, triangles.to_vec(), api::TriMeshFlags::FIX_INTERNAL_EDGES)?)
}

fn pose(position: Vec3, rotation: Quat) -> api::Pose {
    api::Pose::from_parts(vector(position), api::Rotation::from_array(rotation.to_array()))
}

fn spin(angular_velocity: Vec3) -> api::Vector {
    vector(angular_velocity)
}

fn ball_joint(cone_and_twist: Option<[f32; 2]>) -> Result<api::GenericJoint> {
    let mut joint = api::GenericJointBuilder::new(api::JointAxesMask::LOCKED_SPHERICAL_AXES);
    if let Some([cone, twist]) = cone_and_twist {
        joint = joint
            .coupled_axes(api::JointAxesMask::ANG_Y | api::JointAxesMask::ANG_Z)
            .limits(api::JointAxis::AngY, [0.0, cone])
            .limits(api::JointAxis::AngX, [-twist, twist]);
    }
    Ok(joint.build())
}

fn read_state(body: &api::RigidBody) -> State {
    State {
        position: body.translation().to_array().into(),
        rotation: Quat::from_array(body.rotation().to_array()),
        velocity: body.linvel().to_array().into(),
        angular_velocity: body.angvel().to_array().into(),
    }
}
