//! Times a prediction of one ball against stepping a world that holds only that ball and its level.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use carom::{Body, BodyId, Collider, D2, D3, World};
use carom_bench::scenes::lattice;
use carom_bench_protocol::DT;
use glam::{UVec3, Vec3};

use super::{around, timed};
use crate::engine::Space;

const OTHERS: [usize; 3] = [0, 1_000, 100_000];
const STEPS: u32 = 120;
/// The level is a closed box, centred on the origin, with a lattice of round pegs in it.
const HALF_ROOM: f32 = 3.0;
const PEGS_ACROSS: u32 = 4;
const START: Vec3 = Vec3::new(-2.4, 2.0, 0.3);
const THROW: Vec3 = Vec3::new(9.0, -2.0, 1.0);
/// The two take turns, and the fastest turn of each counts.
const TURNS: usize = 500;

pub fn run() -> Result<()> {
    println!(
        "| | other bodies | impacts | 120 steps alone | prediction | ratio |\n| --- | --: | --: | --: | --: | --: |"
    );
    compare::<D2>()?;
    compare::<D3>()
}

fn compare<D: Space>() -> Result<()> {
    let (mut alone, lone_ball) = level::<D>(0)?;
    let seconds = STEPS as f32 * DT;
    for others in OTHERS {
        let (world, ball) = level::<D>(others)?;
        let (mut stepping, mut predicting) = (Duration::MAX, Duration::MAX);
        for _ in 0..TURNS {
            throw(&mut alone, lone_ball)?;
            stepping = timed(|| (0..STEPS).try_for_each(|_| Ok(alone.step(DT)?)))?.min(stepping);
            predicting = timed(|| Ok(black_box(world.predict(ball, seconds)).map(drop)?))?.min(predicting);
        }

        let prediction = world.predict(ball, seconds)?;
        let miss = prediction.end().pose.position - alone.body(lone_ball)?.position();
        ensure!((0..D::DIMENSIONS).all(|axis| miss[axis].abs() < 1e-4), "the two paths end {miss:?} apart");
        let (impacts, ratio) = (prediction.impacts().len(), predicting.div_duration_f64(stepping));
        println!("| {}D | {others} | {impacts} | {stepping:.0?} | {predicting:.0?} | **{ratio:.2}** |", D::DIMENSIONS);
    }
    Ok(())
}

/// The other bodies are awake, and outside the box, so that the ball's path is the same.
fn level<D: Space>(others: usize) -> Result<(World<D>, BodyId)> {
    let mut world = World::new(D::vector_from(Vec3::NEG_Y * 10.0));
    world.set_threads(1)?;
    let mut fix = |at, collider| world.spawn(Body::fixed().at(D::vector_from(at)).with(collider));
    for &axis in &Vec3::AXES[..D::DIMENSIONS] {
        let size = D::vector_from(2.0 * HALF_ROOM * (Vec3::ONE - axis) + 1.0);
        for side in [-1.0, 1.0] {
            fix(side * (HALF_ROOM + 0.5) * axis, Collider::new(carom::Shape::Cuboid { size }))?;
        }
    }
    for cell in lattice(UVec3::new(PEGS_ACROSS, PEGS_ACROSS, if D::DIMENSIONS == 3 { PEGS_ACROSS } else { 1 })) {
        fix(cell - Vec3::Y * 2.0, Collider::ball(0.2))?;
    }
    let ball = Collider::ball(0.1).restitution(0.9);
    let thrown = world.spawn(Body::dynamic().at(D::vector_from(START)).with(ball.clone()))?;
    for position in around::<D>(others, HALF_ROOM + 2.0) {
        world.spawn(Body::dynamic().at(position).with(ball.clone()))?;
    }
    world.step(DT)?;
    throw(&mut world, thrown)?;
    Ok((world, thrown))
}

fn throw<D: Space>(world: &mut World<D>, ball: BodyId) -> Result<()> {
    let mut ball = world.body_mut(ball)?;
    ball.set_pose(carom::Pose::new(D::vector_from(START), Default::default()))?;
    ball.set_velocity(D::vector_from(THROW))?;
    Ok(ball.set_angular_velocity(Default::default())?)
}
