//! What it costs each engine to load a level of a million triangles.

use std::time::Duration;

use anyhow::Result;
use carom_bench::scenes::{Builder, empty, grid_mesh};
use carom_bench_protocol::{Dimensions, Kind, Scene, Shape, State};
use glam::Vec3;

use crate::harness::engines::{Contender, Runners};
use crate::harness::page::{figure, head, row};

/// Along each side, at two triangles a square: 1,002,528 triangles.
const SQUARES: u32 = 708;
/// The engines take turns, so that a slow spell of the machine falls on all. The fastest run counts.
const REPEATS: usize = 5;
const ENGINES: [Contender; 3] = [Contender::Carom, Contender::Box, Contender::Rapier];

/// Hills with a ball on them. A file from a modelling program need not list its triangles in any order.
fn hills(is_shuffled: bool) -> Scene {
    let mut scene = empty(Dimensions::Three, 1);
    let mut ground = grid_mesh([SQUARES; 2], 0.5, |x, z| 3.0 * (0.05 * x).sin() * (0.07 * z).sin());
    if is_shuffled && let Shape::Mesh(_, triangles) = &mut ground {
        fastrand::Rng::with_seed(1).shuffle(triangles);
    }
    let [ground, ball] = [ground, Shape::Ball(0.5)].map(|shape| scene.part(shape, Vec3::ZERO));
    scene.add(Kind::Static, State::default(), vec![ground]);
    scene.place(ball, Vec3::Y * 0.5);
    scene
}

pub fn report(runners: &Runners) -> Result<String> {
    runners.build(&ENGINES, [Dimensions::Three].into_iter())?;
    let names = ENGINES.map(|engine| engine.name(Dimensions::Three));
    let mut table = head(&["triangles", ""], &[&names[0], &names[1], &names[2], "best peer over Carom"]);
    for (order, is_shuffled) in [("in rows", false), ("shuffled", true)] {
        let (scene, mut best) = (hills(is_shuffled), [(Duration::MAX, None); 3]);
        for _ in 0..REPEATS {
            for (engine, best) in ENGINES.into_iter().zip(&mut best) {
                let timing = runners.run(engine, &scene, 1)?.timing;
                *best = (timing.loading, timing.peak_memory).min(*best);
            }
        }
        let times = best.map(|(time, _)| time.as_secs_f64() * 1e3);
        let memories = best.map(|(_, bytes)| bytes.map_or(f64::NAN, |bytes| bytes as f64 / 1e6));
        for (what, figures) in [("loading, ms", times), ("peak memory, MB", memories)] {
            let ratio = format!("{:.2}×", figures[1].min(figures[2]) / figures[0]);
            table += &row([order.to_owned(), what.to_owned()].into_iter().chain(figures.map(figure)).chain([ratio]));
        }
    }
    Ok(table)
}
