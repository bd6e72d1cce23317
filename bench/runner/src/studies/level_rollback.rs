//! Times saving, restoring, hashing and editing a world on a level of a million triangles, against
//! one of ten thousand.

use std::hint::black_box;
use std::time::Duration;

use anyhow::Result;
use carom::d3::{Body, Collider, ColliderId, Snapshot, Vec3, World};
use carom_bench::scenes::{grid_mesh, lattice};
use carom_bench_protocol::DT;
use glam::UVec3;

use super::timed;
use crate::engine::collider;

/// Along each side, at two triangles a square: 10,368 and 1,002,528 triangles.
const SQUARES: [u32; 2] = [72, 708];
const SIDE: f32 = 0.5;
/// The levels take turns, and the fastest turn counts.
const TURNS: usize = 200;
const CALLS_PER_TURN: u32 = 20;

struct Level {
    world: World,
    ground: ColliderId,
    snapshot: Snapshot,
    /// The height in the middle of a height field.
    middle: usize,
    edits: u32,
}

type Job = fn(&mut Level) -> Result<()>;

impl Level {
    /// Flat ground with a hundred balls on it.
    fn new(squares: u32, is_field: bool) -> Result<Self> {
        let columns = squares as usize + 1;
        let ground = if is_field {
            let corner = Vec3::new(-0.5, 0.0, -0.5) * SIDE * squares as f32;
            Collider::height_field(vec![0.0; columns * columns], columns, SIDE).at(corner)
        } else {
            collider(&grid_mesh([squares; 2], SIDE, |_, _| 0.0))
        };
        let mut world = World::new(Vec3::NEG_Y * 10.0);
        world.set_threads(1)?;
        let holder = world.spawn(Body::fixed())?;
        let ground = world.attach(holder, ground)?;
        for cell in lattice(UVec3::new(10, 1, 10)) {
            world.spawn(Body::dynamic().at(cell.with_y(0.2)).with(Collider::ball(0.2)))?;
        }
        (0..10).try_for_each(|_| world.step(DT))?;
        Ok(Self { snapshot: world.snapshot(), world, ground, middle: columns * columns / 2, edits: 0 })
    }

    fn save(&mut self) -> Result<()> {
        self.world.save_into(&mut self.snapshot);
        Ok(())
    }

    fn restore(&mut self) -> Result<()> {
        self.world.restore(&self.snapshot);
        Ok(())
    }

    fn hash(&mut self) -> Result<()> {
        black_box(self.world.state_hash());
        Ok(())
    }

    fn edit(&mut self) -> Result<()> {
        self.edits += 1;
        Ok(self.world.set_heights(self.ground, [(self.middle, -0.01 * (self.edits % 2) as f32)])?)
    }

    fn save_and_edit(&mut self) -> Result<()> {
        self.save().and_then(|()| self.edit())
    }
}

pub fn run() -> Result<()> {
    let jobs: [(&str, Job); 5] = [
        ("`save_into`", Level::save),
        ("`restore`", Level::restore),
        ("`state_hash`", Level::hash),
        ("`set_heights`, of one", Level::edit),
        ("`save_into`, then `set_heights`", Level::save_and_edit),
    ];
    println!("| level | | 10,368 triangles | 1,002,528 | ratio |\n| --- | --- | --: | --: | --: |");
    for (kind, is_field, jobs) in [("mesh", false, &jobs[..3]), ("height field", true, &jobs[..])] {
        let [small, large] = SQUARES.map(|squares| Level::new(squares, is_field));
        let mut levels = [small?, large?];
        for (name, job) in jobs {
            let mut best = [Duration::MAX; 2];
            for _ in 0..TURNS {
                for (level, best) in levels.iter_mut().zip(&mut best) {
                    *best = (timed(|| (0..CALLS_PER_TURN).try_for_each(|_| job(level)))? / CALLS_PER_TURN).min(*best);
                }
            }
            let [small, large] = best;
            println!("| {kind} | {name} | {small:.1?} | {large:.1?} | **{:.2}** |", large.div_duration_f64(small));
        }
    }
    Ok(())
}
