//! How much of a large step runs on one thread. That bounds what more cores can gain.

use std::time::Duration;

use anyhow::Result;
use carom::{D2, D3};
use carom_bench::scenes::{Entry, Size};
use carom_bench_protocol::{Dimensions, Scene, Stage, run as play};

use crate::engine::{Carom, Space};

/// The fewest with which a step is shared.
const THREADS: usize = 2;
/// A step with no more awake bodies than this is short, however it is shared.
const FEW_BODIES: usize = 1000;

pub fn run() -> Result<()> {
    println!("| scene | serial share |\n| --- | --: |");
    for entry in Entry::all() {
        let (scene, _) = entry.build(&Size::FULL);
        let share = match entry.dimensions {
            _ if scene.bodies.len() <= FEW_BODIES => continue,
            Dimensions::Two => serial_share::<D2>(&scene)?,
            Dimensions::Three => serial_share::<D3>(&scene)?,
        };
        println!("| {entry} | {:.0}% |", 100.0 * share);
    }
    Ok(())
}

fn serial_share<D: Space>(scene: &Scene) -> Result<f64> {
    let (mut total, mut parallel) = (Duration::ZERO, Duration::ZERO);
    play(scene, THREADS, |stage: &Stage<Carom<D>>, steps_taken| {
        let stats = stage.engine().world.stats();
        if steps_taken > 1 && stats.awake_bodies > FEW_BODIES {
            total += stats.total;
            parallel += stats.parallel;
        }
        Ok(())
    })?;
    Ok(1.0 - parallel.div_duration_f64(total))
}
