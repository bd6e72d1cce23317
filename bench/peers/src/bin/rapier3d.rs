//! Runs a job on Rapier in 3D.

#[path = "../rapier.rs"]
mod rapier;

use carom_bench_protocol::State;
use glam::{Quat, Vec3};
use rapier3d::prelude as api;

fn main() -> anyhow::Result<()> {
    rapier::serve()
}

fn vector(v: Vec3) -> api::Vector {
    api::Vector::new(v.x, v.y, v.z)
}

fn cuboid(half: Vec3) -> api::SharedShape {
    api::SharedShape::cuboid(half.x, half.y, half.z)
}

fn turned(body: api::RigidBodyBuilder, state: &State) -> api::RigidBodyBuilder {
    body.rotation(vector(state.rotation.to_scaled_axis())).angvel(vector(state.angular_velocity))
}

fn read_state(body: &api::RigidBody) -> State {
    State {
        position: body.translation().to_array().into(),
        rotation: Quat::from_array(body.rotation().to_array()),
        velocity: body.linvel().to_array().into(),
        angular_velocity: body.angvel().to_array().into(),
    }
}
