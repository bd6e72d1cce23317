//! Times whole frames of a Bevy app that has no renderer.

mod contenders;
mod scenes;

use bevy::prelude::*;
use clap::{Parser, ValueEnum};
use contenders::Contender;
use scenes::Scene;
use std::time::Instant;

/// Steps before any is timed: enough for the stacks to settle and for resting cubes to fall asleep.
const WARM_UP: usize = 90;
/// The contenders take turns, so that a slow spell of the machine falls on all of them.
const TURNS: usize = 10;
const FRAMES_A_TURN: usize = 20;

/// Times the Bevy plugin beside the bare engine and beside Avian.
#[derive(Parser)]
struct Options {
    /// By default, all of them.
    #[arg(long, value_delimiter = ',')]
    scenes: Vec<Scene>,
    /// By default, all of them. Each is compared with the first.
    #[arg(long, value_delimiter = ',')]
    contenders: Vec<Contender>,
}

fn or_all<T: ValueEnum>(chosen: &[T]) -> &[T] {
    if chosen.is_empty() { T::value_variants() } else { chosen }
}

fn main() -> Result {
    let options = Options::parse();
    let contenders = or_all(&options.contenders);
    println!("| Scene | Contender | Median frame, µs | Quartiles, µs | More than the first |");
    println!("| --- | --- | --- | --- | --- |");
    for &scene in or_all(&options.scenes) {
        let times = time_frames(scene, contenders)?;
        let quartile = |times: &[f64], which: usize| times[times.len() * which / 4];
        for (contender, own) in contenders.iter().zip(&times) {
            let ([low, median, high], first) = ([1, 2, 3].map(|which| quartile(own, which)), quartile(&times[0], 2));
            let (more, share) = (median - first, 100.0 * (median / first - 1.0));
            println!("| {scene:?} | {contender:?} | {median:.0} | {low:.0} to {high:.0} | {more:.0} µs, {share:.1}% |");
        }
    }
    Ok(())
}

/// Each contender's frame times in microseconds, sorted.
fn time_frames(scene: Scene, contenders: &[Contender]) -> Result<Vec<Vec<f64>>> {
    let mut apps = contenders.iter().map(|contender| contender.app(scene)).collect::<Result<Vec<_>>>()?;
    apps.iter_mut().for_each(|app| (0..WARM_UP).for_each(|_| app.update()));
    let mut times = vec![Vec::new(); apps.len()];
    for _ in 0..TURNS {
        for ((app, times), contender) in apps.iter_mut().zip(&mut times).zip(contenders) {
            let expected = if scene.can_sleep() { 0 } else { scene.cubes().count() };
            let awake = contender.awake_bodies(app.world_mut());
            if awake != expected {
                return Err(format!("{contender:?} has {awake} bodies awake in {scene:?}, not {expected}").into());
            }
            times.extend((0..FRAMES_A_TURN).map(|_| {
                let start = Instant::now();
                app.update();
                start.elapsed().as_secs_f64() * 1e6
            }));
        }
    }
    times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
    Ok(times)
}
