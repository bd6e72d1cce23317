//! A pinball table at twenty times life size, which is the size that the peers are tuned for.

use std::f32::consts::{FRAC_PI_2, PI};

use carom_bench_protocol::{Action, Joint, JointKind, Kind, Motor, Part, Scene, Shape, State};
use fastrand::Rng;
use glam::{Quat, UVec3, Vec2, Vec3};

use super::builder::{Builder, SEED, lattice};
use crate::quality::{Energy, Expectations};

const HALF_WIDTH: f32 = 5.2;
const LENGTH: f32 = 22.0;
/// Of the playfield, which has the launching lane on its right.
const MIDDLE: f32 = -0.45;
const RAIL: f32 = 0.1;
const BALLS: usize = 6;
/// Steps from one launch to the next. The balls take turns.
const LAUNCH_INTERVAL: usize = 60;

pub fn table(scene: &mut Scene) -> Expectations {
    // Along a slope of 6.5°.
    scene.gravity = Vec3::NEG_Y * 22.2;
    scene.friction = 0.2;
    let region = scene.enclose(Vec3::new(2.0 * HALF_WIDTH, LENGTH, 0.0));
    furnish(scene);
    let frame = scene.add(Kind::Static, State::default(), Vec::new());
    for side in [-1.0, 1.0] {
        flipper(scene, frame, side);
    }
    launch_balls(scene);
    Expectations::new(region, Energy::Driven)
}

fn point(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 0.0)
}

/// With the four walls, a hundred pieces.
fn furnish(scene: &mut Scene) {
    const ARCH_PIECES: u32 = 24;
    let arch = |piece: u32| {
        let outward = Vec2::from_angle(PI * piece as f32 / ARCH_PIECES as f32).extend(0.0);
        point(0.0, LENGTH - HALF_WIDTH) + outward * (HALF_WIDTH + RAIL)
    };
    for piece in 0..ARCH_PIECES {
        scene.capsule(Kind::Static, [arch(piece), arch(piece + 1)], RAIL);
    }
    scene.capsule(Kind::Static, [point(4.4, 0.0), point(4.4, 15.0)], RAIL);

    let fix = |scene: &mut Scene, shape, at, restitution| {
        let part = Part { restitution, ..scene.part(shape, Vec3::ZERO) };
        scene.add(Kind::Static, State::at(at), vec![part]);
    };
    for side in [-1.0, 1.0] {
        scene.capsule(Kind::Static, [point(MIDDLE + side * 4.75, 5.2), point(MIDDLE + side * 2.2, 3.3)], RAIL);
        let slingshot = [point(side * 2.4, 4.8), point(side * 3.6, 5.7), point(side * 3.6, 7.0)];
        fix(scene, Shape::Hull(slingshot.into()), point(MIDDLE, 0.0), 0.9);
    }
    for [x, y] in [[-1.8, 18.2], [0.0, 19.6], [1.8, 18.2]] {
        fix(scene, Shape::Ball(0.5), point(x, y), 0.95);
    }
    for cell in lattice(UVec3::new(8, 8, 1)) {
        let stagger = if cell.y % 2.0 == 0.0 { -0.25 } else { 0.25 };
        fix(scene, Shape::Ball(0.08), point(MIDDLE + stagger, 8.5) + cell, 0.7);
    }
}

/// It swings 50° in about 30 ms, and the two take turns.
fn flipper(scene: &mut Scene, frame: usize, side: f32) {
    const REACH: f32 = 1.43;
    const DROOP: f32 = 25_f32.to_radians();
    const TORQUE: f32 = 2000.0;
    const PERIOD: usize = 40;
    const HELD: usize = 12;
    let [up, down] = [-30.0, 15.0].map(|speed| Motor { speed: side * speed, torque: TORQUE });
    let pivot = point(MIDDLE + side * 1.9, 3.0);
    let bat = scene.part(Shape::Capsule { radius: 0.15, length: REACH }, Vec3::Y * REACH / 2.0);
    let state = State { rotation: Quat::from_rotation_z(side * (FRAC_PI_2 + DROOP)), ..State::at(pivot) };
    let body = scene.add(Kind::Dynamic, state, vec![Part { restitution: 0.88, ..bat }]);

    let swing = -side * 2.0 * DROOP;
    let hinge = JointKind::Hinge { limits: Some([swing.min(0.0), swing.max(0.0)]), motor: Some(down) };
    let joint = scene.joints.len();
    scene.joints.push(Joint::at([frame, body], pivot, hinge));
    for step in (joint * PERIOD / 2..scene.horizon()).step_by(PERIOD) {
        scene.cue(step, Action::SetMotor(joint, up));
        scene.cue(step + HELD, Action::SetMotor(joint, down));
    }
}

/// At 3.5 to 4.5 m/s in life, from above where a ball that fell back would lie.
fn launch_balls(scene: &mut Scene) {
    let ball = Part { density: 3.0, restitution: 0.4, ..scene.part(Shape::Ball(0.27), Vec3::ZERO) };
    let first = scene.bodies.len();
    for cell in lattice(UVec3::new(BALLS as u32, 1, 1)) {
        let body = scene.place(ball, point(-0.1, 16.7) + cell * 1.1);
        scene.bodies[body].bullet = true;
    }
    let mut rng = Rng::with_seed(SEED);
    for (launch, step) in (0..scene.horizon()).step_by(LAUNCH_INTERVAL).enumerate() {
        let state = State { velocity: Vec3::Y * (70.0 + 20.0 * rng.f32()), ..State::at(point(4.85, 4.0)) };
        scene.cue(step, Action::Place(first + launch % BALLS, state));
    }
}
