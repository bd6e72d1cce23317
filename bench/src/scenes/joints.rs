//! A hanging net of joints, and ragdolls that rain on the ground.

use std::f32::consts::{PI, TAU};

use carom_bench_protocol::{Action, Dimensions, Joint, JointKind, Kind, Part, Scene, Shape, State};
use fastrand::Rng;
use glam::{Quat, UVec3, Vec3};

use super::builder::{Builder, SEED, direction, grid_mesh, lattice, scaled};
use super::ragdoll;
use crate::quality::{Energy, Expectations, Region};

/// From one ragdoll of a group to the next above it, so that they start apart at any angle.
const DOLL_PITCH: f32 = 2.2;

pub fn grid(scene: &mut Scene, scale: f32) -> Expectations {
    const HELD_IN_2D: f32 = 7.0;
    scene.sleep = false;
    scene.collisions = false;
    let side = scaled(100, scale, 2) as usize;
    // High enough that the corners stay above y = 0, from where energy is counted.
    let top = 2.0 * side as f32;
    let kind = match scene.dimensions {
        Dimensions::Two => JointKind::Hinge { limits: None, motor: None },
        Dimensions::Three => JointKind::Ball { cone_and_twist: None },
    };
    let ball = scene.part(Shape::Ball(0.4), Vec3::ZERO);
    for column in 0..side {
        let x = column as f32 - (side / 2) as f32;
        let is_held = scene.dimensions == Dimensions::Three || x.abs() < HELD_IN_2D / 2.0;
        for row in 0..side {
            let position = Vec3::new(x, top - row as f32, 0.0);
            let moves = if is_held && row == 0 { Kind::Static } else { Kind::Dynamic };
            let body = scene.add(moves, State::at(position), vec![ball]);
            if row > 0 {
                scene.joints.push(Joint::at([body - 1, body], position + Vec3::Y / 2.0, kind));
            }
            if column > 0 && [body - side, body].iter().any(|&end| scene.bodies[end].kind == Kind::Dynamic) {
                scene.joints.push(Joint::at([body - side, body], position - Vec3::X / 2.0, kind));
            }
        }
    }
    Expectations::new(Region::Room { size: Vec3::splat(2.0 * top) }, Energy::Lost)
}

/// Where ragdolls fall, and when.
struct Shower {
    /// The foot of each group, in the order of their falling.
    spots: Vec<Vec3>,
    /// Ragdolls in a group.
    dolls: u32,
    /// Of the lowest of a group.
    height: f32,
    waves: usize,
    /// Steps from one wave to the next.
    interval: usize,
    region: Region,
}

/// Once the last wave has fallen the first is lifted and dropped again, so the rain never stops.
pub fn rain(scene: &mut Scene, scale: f32) -> Expectations {
    let shower = match scene.dimensions {
        Dimensions::Two => tiled_floors(scene, scale),
        Dimensions::Three => bumpy_meshes(scene, scale),
    };
    let mut rng = Rng::with_seed(SEED);
    for (index, spot) in shower.spots.iter().enumerate() {
        let arrival = index * shower.waves / shower.spots.len() * shower.interval;
        let first = scene.bodies.len();
        for doll in 0..shower.dolls {
            let axis = match scene.dimensions {
                Dimensions::Two => Vec3::Z,
                Dimensions::Three => direction(&mut rng, scene.dimensions),
            };
            let centre = *spot + Vec3::Y * (shower.height + DOLL_PITCH * doll as f32);
            ragdoll::add(scene, centre, Quat::from_axis_angle(axis, rng.f32() * TAU));
        }
        for body in first..scene.bodies.len() {
            scene.bodies[body].arrival = arrival;
            for step in (arrival..scene.steps).step_by(shower.waves * shower.interval).skip(1) {
                scene.cue(step, Action::Place(body, scene.bodies[body].state));
            }
        }
    }
    Expectations::new(shower.region, Energy::Driven)
}

fn tiled_floors(scene: &mut Scene, scale: f32) -> Shower {
    const FLOORS: u32 = 5;
    const STOREY: f32 = 25.0;
    const TILE: f32 = 0.5;
    const TILES_FOR_A_GROUP: u32 = 12;
    let columns = scaled(40, scale, 1);
    let across = (columns + 2) * TILES_FOR_A_GROUP;
    let tile = scene.cuboid(Vec3::splat(TILE), Vec3::ZERO);
    let pitch = Vec3::new(TILE, STOREY, 0.0);
    let tiles = lattice(UVec3::new(across, FLOORS, 1)).map(|cell| cell * pitch - Vec3::Y * TILE / 2.0);
    scene.add(Kind::Static, State::default(), tiles.map(|offset| Part { offset, ..tile }).collect());

    let pitch = pitch.with_x(TILES_FOR_A_GROUP as f32 * TILE);
    let mut spots: Vec<_> = lattice(UVec3::new(columns, FLOORS, 1)).map(|cell| cell * pitch).collect();
    spots.sort_by(|a, b| a.x.total_cmp(&b.x));
    let region = Region::Room { size: Vec3::new(across as f32 * TILE, f32::INFINITY, 0.0) };
    Shower { spots, dolls: 5, height: 10.0, waves: 40, interval: 8, region }
}

fn bumpy_meshes(scene: &mut Scene, scale: f32) -> Shower {
    const SQUARES: u32 = 12;
    const SIDE: f32 = SQUARES as f32;
    const BUMP: f32 = 0.5;
    // Level at the edges, so that the meshes meet.
    let ripple = |along: f32| (along / SIDE * 2.0 * PI).sin().powi(2);
    let mesh = scene.part(grid_mesh([SQUARES; 2], 1.0, |x, z| BUMP * ripple(x) * ripple(z)), Vec3::ZERO);
    let counts = UVec3::new(scaled(9, scale, 2), 1, scaled(10, scale, 2));
    let spots: Vec<_> = lattice(counts).map(|cell| cell * SIDE).collect();
    for &spot in &spots {
        scene.add(Kind::Static, State::at(spot), vec![mesh]);
    }
    let region = Region::Room { size: (counts.as_vec3() * SIDE).with_y(f32::INFINITY) };
    Shower { spots, dolls: 3, height: 5.0, waves: 10, interval: 20, region }
}
