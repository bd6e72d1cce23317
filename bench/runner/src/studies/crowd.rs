//! Times a gas of a hundred balls, alone and with a million bodies around its box.

use std::time::Duration;

use anyhow::{Result, ensure};
use carom::{Body, BodyKind, Collider, D2, D3, World};
use carom_bench::scenes::{Entry, Size};
use carom_bench_protocol::{DT, Engine};

use super::{around, timed};
use crate::engine::{Carom, Space};

const CROWD: usize = 1_000_000;
const AWAKE: usize = 100;
/// Of the crowd's balls, which are a metre apart and so do not touch.
const RADIUS: f32 = 0.2;
/// The crowd keeps this far from the origin along some axis, which clears the gas's box.
const CLEARING: f32 = 12.0;
/// The crowd falls asleep in a few long steps, since each step costs seconds until it does.
const SETTLING_STEPS: [f32; 3] = [0.3, 0.3, 0.3];
const STEPS: u32 = 600;
/// The two worlds take turns, and the fastest turn of each counts.
const TURNS: usize = 10;

pub fn run() -> Result<()> {
    println!("| | the million are | mean step alone | among them | ratio |\n| --- | --- | --: | --: | --: |");
    compare::<D2>()?;
    compare::<D3>()
}

fn compare<D: Space>() -> Result<()> {
    for (kind, label) in [(BodyKind::Static, "static"), (BodyKind::Dynamic, "asleep")] {
        let mut worlds = [world::<D>(kind, 0)?, world::<D>(kind, CROWD)?];
        let mut best = [Duration::MAX; 2];
        for _ in 0..TURNS {
            for (world, best) in worlds.iter_mut().zip(&mut best) {
                *best = timed(|| (0..STEPS).try_for_each(|_| Ok(world.step(DT)?)))?.min(*best);
            }
        }
        let [alone, among] = best.map(|time| time / STEPS);
        let ratio = among.div_duration_f64(alone);
        println!("| {}D | {label} | {alone:.1?} | {among:.1?} | **{ratio:.2}** |", D::DIMENSIONS);
    }
    Ok(())
}

fn world<D: Space>(kind: BodyKind, crowd: usize) -> Result<World<D>> {
    let gas = Entry::named(&format!("gas_{}d", D::DIMENSIONS)).map_err(anyhow::Error::msg)?;
    let (scene, _) = gas.build(&Size { scale: AWAKE as f32 / 10_000.0, ..Size::FULL });
    let mut carom = Carom::<D>::new(&scene, 1)?;
    for body in &scene.bodies {
        carom.add_body(&scene, body)?;
    }
    let mut world = carom.world;
    for position in around::<D>(crowd, CLEARING) {
        world.spawn(Body::new(kind).at(position).with(Collider::ball(RADIUS)))?;
    }
    for dt in SETTLING_STEPS.into_iter().chain([DT]) {
        world.step(dt)?;
    }
    let awake = world.awake_bodies().count();
    ensure!(awake == AWAKE, "{awake} bodies are awake, not {AWAKE}");
    Ok(world)
}
