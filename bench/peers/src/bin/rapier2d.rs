//! Runs a job on Rapier in 2D.

#[path = "../rapier.rs"]
mod rapier;

use carom_bench_protocol::State;
use glam::Vec3;
use rapier2d::prelude as api;

fn main() -> anyhow::Result<()> {
    rapier::serve()
}

fn vector(v: Vec3) -> api::Vector {
    api::Vector::new(v.x, v.y)
}

fn cuboid(half: Vec3) -> api::SharedShape {
    api::SharedShape::cuboid(half.x, half.y)
}

fn turned(body: api::RigidBodyBuilder, state: &State) -> api::RigidBodyBuilder {
    body.rotation(state.angle()).angvel(state.angular_velocity.z)
}

fn read_state(body: &api::RigidBody) -> State {
    State::planar(body.translation().to_array(), body.rotation().angle(), body.linvel().to_array(), body.angvel())
}
