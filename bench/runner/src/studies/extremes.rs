//! Scenes that no game means to make, whose steps must end all the same.

use std::time::Duration;

use anyhow::{Result, ensure};
use carom::{Body, Collider, D2, D3, Shape};
use carom_bench_protocol::DT;
use glam::Vec3;

use super::{room, timed};
use crate::engine::Space;

const STEPS: usize = 10;
const MILLION: f32 = 1e6;
const ROOM: f32 = 20.0;

pub fn run() -> Result<()> {
    println!("| scene | slowest step in 2D | in 3D |\n| --- | --: | --: |");
    for ((name, flat), (_, solid)) in scenes::<D2>().into_iter().zip(scenes::<D3>()) {
        println!("| {name} | {:.1?} | {:.1?} |", slowest(flat)?, slowest(solid)?);
    }
    Ok(())
}

fn scenes<D: Space>() -> [(&'static str, Vec<Body<D>>); 5] {
    let cube = |side: f32| Collider::new(Shape::Cuboid { size: D::vector_from(Vec3::splat(side)) });
    let above_floor =
        |height: f32, collider| Body::dynamic().at(D::vector_from(Vec3::Y * (height - 0.5 * ROOM))).with(collider);
    let stack = (0..10).map(|level| above_floor(0.5 + level as f32, cube(1.0)));
    let bullet = above_floor(12.0, Collider::ball(0.1).restitution(0.9));
    let bullet = bullet.velocity(D::vector_from(Vec3::new(0.01, -1.0, 0.02) * MILLION));
    [
        ("1,000 bouncy balls on one spot", vec![above_floor(5.0, Collider::ball(0.5).restitution(0.8)); 1000]),
        ("1,000 boxes on one spot", vec![above_floor(5.0, cube(1.0)); 1000]),
        (
            "a box on one a millionth of its size",
            vec![above_floor(5.0 / MILLION, cube(10.0 / MILLION)), above_floor(5.001, cube(10.0))],
        ),
        (
            "a box on one a millionth of its mass",
            vec![above_floor(0.5, cube(1.0).mass(1.0)), above_floor(1.51, cube(1.0).mass(MILLION))],
        ),
        ("a ball at 10⁶ m/s into a stack, in a closed room", stack.chain([bullet]).collect()),
    ]
}

fn slowest<D: Space>(bodies: Vec<Body<D>>) -> Result<Duration> {
    let mut world = room::<D>(ROOM)?;
    for body in bodies {
        world.spawn(body)?;
    }
    let slowest =
        (0..STEPS).try_fold(Duration::ZERO, |most, _| anyhow::Ok(most.max(timed(|| Ok(world.step(DT)?))?)))?;
    let is_finite = |body: carom::BodyRef<'_, D>| (0..D::DIMENSIONS).all(|axis| body.position()[axis].is_finite());
    ensure!(world.bodies().all(is_finite), "a position is not finite");
    Ok(slowest)
}
