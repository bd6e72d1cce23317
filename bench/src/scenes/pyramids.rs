//! Stacks of unit boxes that should stand still.

use carom_bench_protocol::{Dimensions, Scene};
use glam::{UVec3, Vec3};

use super::builder::{Builder, WALL_THICKNESS, lattice, scaled};
use crate::quality::{Energy, Expectations, Region};

const SMALL_BASE: u32 = 10;
/// Leaves a gap between small pyramids, and room for a shelf above each.
const SMALL_PITCH: f32 = 12.0;

pub fn large(scene: &mut Scene, scale: f32) -> Expectations {
    let base = scaled(100, scale, 2);
    let side = 2.0 * base as f32;
    floor(scene, side, 0.0);
    let top = pyramid(scene, base, Vec3::ZERO);
    standing(scene, side, vec![top])
}

/// In 2D they stand on shelves, and in 3D on one floor.
pub fn many(scene: &mut Scene, scale: f32) -> Expectations {
    let counts = match scene.dimensions {
        Dimensions::Two => UVec3::splat(scaled(20, scale, 2)).with_z(1),
        Dimensions::Three => UVec3::splat(scaled(14, scale, 2)).with_y(1),
    };
    let side = (counts.x + 1) as f32 * SMALL_PITCH;
    for shelf in 0..counts.y {
        floor(scene, side, shelf as f32 * SMALL_PITCH);
    }
    let tops = lattice(counts).map(|cell| pyramid(scene, SMALL_BASE, cell * SMALL_PITCH)).collect();
    standing(scene, side, tops)
}

fn floor(scene: &mut Scene, side: f32, height: f32) {
    let size = Vec3::new(side, WALL_THICKNESS, side);
    scene.slab(size, Vec3::Y * (height - WALL_THICKNESS / 2.0));
}

/// Returns the top box.
pub fn pyramid(scene: &mut Scene, base: u32, foot: Vec3) -> usize {
    let unit_box = scene.cuboid(Vec3::ONE, Vec3::ZERO);
    for row in 0..base {
        for cell in lattice(UVec3::new(base - row, 1, 1)) {
            scene.place(unit_box, foot + cell.with_y(row as f32 + 0.5));
        }
    }
    scene.bodies.len() - 1
}

fn standing(scene: &mut Scene, side: f32, tops: Vec<usize>) -> Expectations {
    scene.sleep = false;
    Expectations { region: Region::Room { size: Vec3::splat(side) }, energy: Energy::Conserved, tops }
}
