//! A ten-pin lane at life size, with a throw every five seconds.

use std::f32::consts::TAU;

use carom_bench_protocol::{Action, Kind, Part, Scene, Shape, State};
use fastrand::Rng;
use glam::{UVec3, Vec2, Vec3};

use super::builder::{Builder, SEED, lattice};
use crate::quality::{Energy, Expectations};

/// Between the kickbacks, and from behind the foul line to the back of the pit.
const ALLEY: Vec3 = Vec3::new(1.527, 1.5, 20.6);
/// Its height is the depth of the gutters.
const LANE: Vec3 = Vec3::new(1.054, 0.09, 19.66);
const FOUL_LINE: f32 = 9.8;
const HEAD_PIN: f32 = FOUL_LINE - 18.288;
const PIN_PITCH: f32 = 0.3048;
const BALL_RADIUS: f32 = 0.1085;
const THROW_INTERVAL: usize = 300;

pub fn lane(scene: &mut Scene) -> Expectations {
    scene.friction = 0.1;
    let region = scene.enclose(ALLEY);
    scene.slab(LANE, Vec3::new(0.0, LANE.y / 2.0, (ALLEY.z - LANE.z) / 2.0));

    let pin = pin(scene);
    let first_pin = scene.bodies.len();
    for row in 0..4 {
        let middle = Vec3::new(0.0, LANE.y, HEAD_PIN - row as f32 * PIN_PITCH * 3_f32.sqrt() / 2.0);
        for cell in lattice(UVec3::new(row + 1, 1, 1)) {
            scene.add(Kind::Dynamic, State::at(middle + cell * PIN_PITCH), pin.to_vec());
        }
    }
    let start = Vec3::new(0.0, LANE.y + BALL_RADIUS, FOUL_LINE);
    // 7 kg.
    let ball = Part { density: 1310.0, ..scene.part(Shape::Ball(BALL_RADIUS), Vec3::ZERO) };
    let ball = scene.place(ball, start);
    scene.bodies[ball].bullet = true;

    let mut rng = Rng::with_seed(SEED);
    for step in (0..scene.horizon()).step_by(THROW_INTERVAL) {
        for pin in first_pin..ball {
            scene.cue(step, Action::Place(pin, scene.bodies[pin].state));
        }
        // It skids, then rolls into the pocket or near it.
        let position = start.with_x(0.12 * rng.f32());
        let (velocity, angular_velocity) = (Vec3::NEG_Z * 8.0, Vec3::NEG_X * 30.0);
        scene.cue(step, Action::Place(ball, State { velocity, angular_velocity, ..State::at(position) }));
    }
    Expectations::new(region, Energy::Driven)
}

/// A belly of eight sides, and a capsule for the neck and head: 0.381 m tall and about 1.6 kg.
fn pin(scene: &mut Scene) -> [Part; 2] {
    const SIDES: u32 = 8;
    /// Heights and radii.
    const PROFILE: [(f32, f32); 4] = [(0.0, 0.026), (0.06, 0.051), (0.125, 0.061), (0.22, 0.031)];
    let rings = PROFILE.into_iter().flat_map(|(y, radius)| {
        (0..SIDES).map(move |side| {
            let edge = Vec2::from_angle(TAU * side as f32 / SIDES as f32) * radius;
            Vec3::new(edge.x, y, edge.y)
        })
    });
    let belly = scene.part(Shape::Hull(rings.collect()), Vec3::ZERO);
    let head = scene.part(Shape::Capsule { radius: 0.028, length: 0.11 }, Vec3::Y * 0.298);
    [belly, head].map(|part| Part { density: 860.0, restitution: 0.67, ..part })
}
