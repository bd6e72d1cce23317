//! Ten thousand balls, dull and bouncy.

use std::f32::consts::PI;

use carom_bench_protocol::{Dimensions, Kind, Part, Scene, Shape, State};
use fastrand::Rng;
use glam::{UVec3, Vec3};

use super::builder::{Builder, SEED, direction, in_cube, lattice, scaled};
use crate::quality::{Energy, Expectations};

/// Scaling widens the pit and keeps its depth, so that each ball has the same work.
pub fn pit(scene: &mut Scene, scale: f32) -> Expectations {
    const RADIUS: f32 = 0.25;
    const PITCH: f32 = 0.6;
    scene.sleep = false;
    let counts = match scene.dimensions {
        Dimensions::Two => UVec3::new(scaled(100, scale, 1), 100, 1),
        Dimensions::Three => UVec3::splat(scaled(25, scale, 2)).with_y(16),
    };
    // Twice as high as the lattice, so that no splash reaches the lid.
    let region = scene.enclose(counts.as_vec3() * PITCH * Vec3::new(1.0, 2.0, 1.0));

    let ball = scene.part(Shape::Ball(RADIUS), Vec3::ZERO);
    let mut rng = Rng::with_seed(SEED);
    for cell in lattice(counts) {
        scene.place(ball, jittered(&mut rng, cell, PITCH, RADIUS));
    }
    Expectations::new(region, Energy::Lost)
}

pub fn gas(scene: &mut Scene, scale: f32) -> Expectations {
    const RADIUS: f32 = 0.2;
    const SPEED: f32 = 5.0;
    scene.gravity = Vec3::ZERO;
    scene.friction = 0.0;
    scene.tuning.bounce_at_any_speed = true;

    let dimensions = scene.dimensions;
    let room_per_ball = match dimensions {
        Dimensions::Two => PI * RADIUS.powi(2) / 0.15,
        Dimensions::Three => 4.0 / 3.0 * PI * RADIUS.powi(3) / 0.05,
    };
    let balls = (10_000.0 * scale).round();
    let root = 1.0 / dimensions.count() as f32;
    let side = (balls * room_per_ball).powf(root);
    let region = scene.enclose(Vec3::splat(side));

    let cells_across = balls.powf(root).ceil();
    let counts = dimensions.flatten(Vec3::splat(cells_across)).max(Vec3::ONE);
    let cells: Vec<_> = lattice(counts.as_uvec3()).collect();
    let ball = Part { restitution: 1.0, ..scene.part(Shape::Ball(RADIUS), Vec3::ZERO) };
    let mut rng = Rng::with_seed(SEED);
    for index in 0..balls as usize {
        // The spare cells are spread evenly.
        let cell = cells[index * cells.len() / balls as usize];
        let state = State {
            position: jittered(&mut rng, cell, side / cells_across, RADIUS),
            velocity: direction(&mut rng, dimensions) * SPEED,
            ..State::default()
        };
        scene.add(Kind::Dynamic, state, vec![ball]);
    }
    Expectations::new(region, Energy::Conserved)
}

/// A place for a ball that is wholly inside its cell, so that nothing starts in contact.
fn jittered(rng: &mut Rng, cell: Vec3, pitch: f32, radius: f32) -> Vec3 {
    const SHARE_OF_PLAY: f32 = 0.8;
    let play = pitch / 2.0 - radius;
    (cell + Vec3::Y / 2.0) * pitch + in_cube(rng) * play * SHARE_OF_PLAY
}
