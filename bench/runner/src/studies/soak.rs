//! A million steps in which bodies and joints come and go.

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use carom::{Body, BodyId, Collider, D2, D3, Joint, Shape, World};
use carom_bench_protocol::{DT, resident_bytes};
use glam::Vec3;

use super::{room, timed};
use crate::engine::Space;

const STEPS: u32 = 1_000_000;
const PARTS: u32 = 10;
const BODIES: usize = 8;
/// Steps from one new body to the next.
const INTERVAL: u32 = 5;
const ROOM: f32 = 6.0;

pub fn run() -> Result<()> {
    println!("| | bodies made | joints made | mean step, first tenth | last tenth | memory gained after the first |");
    println!("| --- | --: | --: | --: | --: | --: |");
    soak::<D2>()?;
    soak::<D3>()
}

fn soak<D: Space>() -> Result<()> {
    let mut churn = Churn::<D> { world: room(ROOM)?, bodies: VecDeque::new(), made: [0; 2] };
    let mut parts = Vec::new();
    for _ in 0..PARTS {
        let time = timed(|| (0..STEPS / PARTS / INTERVAL).try_for_each(|_| churn.turn()))?;
        parts.push((time / (STEPS / PARTS), resident_bytes().unwrap_or(0)));
    }
    let ([bodies, joints], (first, before), (last, after)) = (churn.made, parts[0], parts[parts.len() - 1]);
    let gained = after.saturating_sub(before) / 1000;
    println!("| {}D | {bodies} | {joints} | {first:.1?} | {last:.1?} | {gained} kB |", D::DIMENSIONS);
    Ok(())
}

struct Churn<D: Space> {
    world: World<D>,
    bodies: VecDeque<BodyId>,
    /// Bodies and joints.
    made: [usize; 2],
}

impl<D: Space> Churn<D> {
    /// Replaces the oldest body, ties every other new one to the last, and now and then cuts a joint.
    fn turn(&mut self) -> Result<()> {
        let (world, count) = (&mut self.world, self.made[0]);
        if let Some(oldest) = self.bodies.front().copied().filter(|_| self.bodies.len() == BODIES) {
            world.remove(oldest)?;
            self.bodies.pop_front();
        }
        let scattered = Vec3::from_array([37, 59, 83].map(|stride| (count * stride % 97) as f32 / 48.5 - 1.0));
        let (at, size) = (D::vector_from(scattered * 0.4 * ROOM), D::vector_from(Vec3::splat(0.5)));
        let shapes = [Collider::ball(0.25), Collider::new(Shape::Cuboid { size }), Collider::capsule(0.15, 0.4)];
        let shape = shapes[count % shapes.len()].clone().restitution(0.2 * (count % 5) as f32);
        let body = world.spawn(Body::dynamic().at(at).velocity(at * 2.0).with(shape))?;
        if let Some(&last) = self.bodies.back().filter(|_| count.is_multiple_of(2)) {
            world.join(Joint::rod(last, body, world.body(last)?.position(), at))?;
            self.made[1] += 1;
        }
        let cut = world.joints().next().map(|joint| joint.id()).filter(|_| count.is_multiple_of(7));
        cut.map(|joint| world.unjoin(joint)).transpose()?;
        self.bodies.push_back(body);
        self.made[0] += 1;
        (0..INTERVAL).try_for_each(|_| world.step(DT))?;
        ensure!(world.bodies_set_aside().is_empty(), "a body ran away at step {}", world.steps());
        Ok(())
    }
}
