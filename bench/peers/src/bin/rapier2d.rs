//! Runs a job on Rapier in 2D.

#[path = "../rapier.rs"]
mod rapier;

use anyhow::{Result, bail};
use carom_bench_protocol::State;
use glam::{Quat, Vec3};
use rapier2d::parry::shape::{Polyline, PolylineFlags};
use rapier2d::prelude as api;

/// The axis of a joint's frame about which a hinge turns.
const HINGE_AXIS: Vec3 = Vec3::Z;

fn main() -> Result<()> {
    rapier::serve()
}

fn vector(v: Vec3) -> api::Vector {
    api::Vector::new(v.x, v.y)
}

fn cuboid(half: Vec3) -> api::SharedShape {
    api::SharedShape::cuboid(half.x, half.y)
}

/// One-sided, which smooths its corners. The open side is to the right of each segment.
fn ground(mut points: Vec<api::Vector>, _triangles: &[[u32; 3]]) -> Result<api::SharedShape> {
    points.reverse();
    Ok(api::SharedShape::new(Polyline::with_flags(points, None, PolylineFlags::ORIENTED)))
}

fn pose(position: Vec3, rotation: Quat) -> api::Pose {
    api::Pose::new(vector(position), State { rotation, ..State::default() }.angle())
}

fn spin(angular_velocity: Vec3) -> f32 {
    angular_velocity.z
}

fn ball_joint(_cone_and_twist: Option<[f32; 2]>) -> Result<api::GenericJoint> {
    bail!("a ball joint needs three dimensions")
}

fn read_state(body: &api::RigidBody) -> State {
    State::planar(body.translation().to_array(), body.rotation().angle(), body.linvel().to_array(), body.angvel())
}
