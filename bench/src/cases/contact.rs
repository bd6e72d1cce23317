//! Friction and rolling.

use carom_bench_protocol::{Dimensions, Kind, Scene, Shape, State};
use glam::{UVec3, Vec3};

use super::{Case, GRAVITY, POOL_BALL, ball, ground, moving, sky};
use crate::scenes::builder::{Builder, grid_mesh, lattice};

const GOLF_BALL: f32 = 0.02135;

/// The share of its speed that a ball without spin keeps once it rolls.
fn rolling_share(dimensions: Dimensions) -> f64 {
    1.0 / (1.0 + f64::from(dimensions.ball_inertia()))
}

/// There is friction enough for the ball to leave the floor rolling.
pub fn spin_from_a_bounce(dimensions: Dimensions) -> Case {
    const VELOCITY: [f32; 2] = [3.0, -4.0];
    const GAP: f32 = 0.88;
    let mut scene = Scene { gravity: Vec3::ZERO, ..ground(dimensions, 0.5, 0.5) };
    ball(&mut scene, 0.12, 0.7, moving([0.0, 0.12 + GAP], VELOCITY));
    let share = move |time: f64| if time as f32 * -VELOCITY[1] > GAP { rolling_share(dimensions) } else { 1.0 };
    let speed = move |time| f64::from(VELOCITY[0]) * share(time);
    Case::new("spin from a bounce", scene, ("x speed", "m/s", 0.01), |ball| ball.velocity.x, speed).judged_at_the_end()
}

pub fn skid(dimensions: Dimensions) -> Case {
    const SPEED: f64 = 6.5;
    const FRICTION: f64 = 0.2;
    let mut scene = ground(dimensions, 2.0, FRICTION as f32);
    ball(&mut scene, POOL_BALL, 0.0, moving([0.0, POOL_BALL], [SPEED as f32, 0.0]));
    let (rolling, braking) = (SPEED * rolling_share(dimensions), FRICTION * GRAVITY);
    let distance = move |time: f64| {
        let skidding = time.min((SPEED - rolling) / braking);
        SPEED * skidding - braking * skidding * skidding / 2.0 + rolling * (time - skidding)
    };
    Case::new("skid to roll", scene, ("distance", "m", 0.03), |ball| ball.position.x, distance).plotting_error()
}

pub fn slope(dimensions: Dimensions) -> Case {
    const FRICTION: f64 = 0.4;
    const GRADIENT: f64 = 0.6;
    let pressing = GRAVITY / GRADIENT.hypot(1.0);
    let gravity = Vec3::new(GRADIENT as f32, -1.0, 0.0) * pressing as f32;
    let mut scene = Scene { gravity, ..ground(dimensions, 2.0, FRICTION as f32) };
    let block = scene.cuboid(Vec3::new(1.0, 0.3, 1.0), Vec3::ZERO);
    scene.place(block, Vec3::Y * 0.15);
    let distance = move |time: f64| pressing * (GRADIENT - FRICTION) * time * time / 2.0;
    Case::new("box on a slope", scene, ("distance", "m", 0.03), |block| block.position.x, distance).plotting_error()
}

pub fn putt(dimensions: Dimensions) -> Case {
    const SPEED: f64 = 1.8;
    const RESISTANCE: f64 = 0.065;
    let mut scene = Scene { rolling_resistance: RESISTANCE as f32, ..sky(dimensions, 4.0, 0.5) };
    // Thin, since Box3D scales the resistance by a thick floor's size in place of the ball's.
    scene.slab(Vec3::new(8.0, 0.1, 1.0), Vec3::NEG_Y * 0.05);
    let speed = SPEED as f32;
    ball(&mut scene, GOLF_BALL, 0.0, State::planar([0.0, GOLF_BALL], 0.0, [speed, 0.0], -speed / GOLF_BALL));
    let distance = |time: f64| {
        let rolling = time.min(SPEED / (RESISTANCE * GRAVITY));
        SPEED * rolling - RESISTANCE * GRAVITY * rolling * rolling / 2.0
    };
    Case::new("putt", scene, ("distance", "m", 0.025), |ball| ball.position.x, distance).plotting_error()
}

/// A box slides over a flat chain or mesh, without friction.
pub fn seams(dimensions: Dimensions) -> Case {
    const PITCH: f32 = 0.25;
    const CELLS: u32 = 32;
    const SPEED: f64 = 2.7;
    let mut scene = sky(dimensions, 2.0, 0.0);
    let sheet = match dimensions {
        Dimensions::Two => Shape::Chain(lattice(UVec3::new(CELLS + 1, 1, 1)).map(|cell| cell * PITCH).collect()),
        Dimensions::Three => grid_mesh([CELLS, CELLS / 2], PITCH, |_, _| 0.0),
    };
    let sheet = scene.part(sheet, Vec3::ZERO);
    scene.add(Kind::Static, State::at(Vec3::new(3.0, 0.0, 1.0)), vec![sheet]);
    let block = scene.cuboid(Vec3::new(0.4, 0.2, 0.4), Vec3::ZERO);
    scene.add(Kind::Dynamic, moving([0.0, 0.1], [SPEED as f32, 0.0]), vec![block]);
    Case::new("seams", scene, ("distance", "m", 0.01), |block| block.position.x, |time| SPEED * time).plotting_error()
}
