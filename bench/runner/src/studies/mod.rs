//! Carom against itself: how its costs grow with the size of the world.

mod crowd;
mod extremes;
mod level_rollback;
mod mesh_size;
mod prediction;
mod serial_share;
mod soak;

use std::time::{Duration, Instant};

use anyhow::Result;
use carom::{Body, Collider, Shape, World};
use carom_bench::scenes::lattice;
use glam::{UVec3, Vec3};

use crate::engine::Space;

#[derive(clap::ValueEnum, Clone, Copy)]
#[value(rename_all = "snake_case")]
pub enum Study {
    /// A hundred awake bodies, alone and among a million static or sleeping ones
    Crowd,
    /// A ball on a mesh of ten thousand triangles and of a million
    MeshSize,
    /// Saving, restoring, hashing and editing a level of ten thousand triangles and of a million
    LevelRollback,
    /// Two seconds of a prediction, among up to 100,000 other bodies
    Prediction,
    /// The share of each large scene's step that runs on one thread
    SerialShare,
    /// A million steps with bodies and joints added and removed throughout
    Soak,
    /// A thousand bodies on one spot, and ratios of a million in size, mass and speed
    Extremes,
}

impl Study {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Crowd => crowd::run(),
            Self::MeshSize => mesh_size::run(),
            Self::LevelRollback => level_rollback::run(),
            Self::Prediction => prediction::run(),
            Self::SerialShare => serial_share::run(),
            Self::Soak => soak::run(),
            Self::Extremes => extremes::run(),
        }
    }
}

fn timed(work: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed())
}

/// This many points, a metre apart, on every side of a clearing that reaches this far from the origin.
fn around<D: Space>(count: usize, clearing: f32) -> impl Iterator<Item = D::Vector> {
    let axes = D::DIMENSIONS as f32;
    let side = (count as f32 + (2.0 * clearing + 1.0).powf(axes)).powf(1.0 / axes).ceil();
    let counts = UVec3::splat(side as u32).with_z(if D::DIMENSIONS == 3 { side as u32 } else { 1 });
    let cells = lattice(counts).map(move |cell| cell - Vec3::Y * side / 2.0);
    cells.filter(move |cell| cell.abs().max_element() > clearing).take(count).map(D::vector_from)
}

/// A closed room of this side around the origin, under gravity, on one thread.
fn room<D: Space>(side: f32) -> Result<World<D>> {
    let mut world = World::new(D::vector_from(Vec3::NEG_Y * 10.0));
    world.set_threads(1)?;
    let size = D::vector_from(Vec3::splat(3.0 * side));
    for outward in Vec3::AXES[..D::DIMENSIONS].iter().flat_map(|&axis| [axis, -axis]) {
        let wall = Collider::new(Shape::Cuboid { size });
        world.spawn(Body::fixed().at(D::vector_from(outward * 2.0 * side)).with(wall))?;
    }
    Ok(world)
}
