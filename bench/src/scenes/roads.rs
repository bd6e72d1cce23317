//! Mechanisms under load: cars on hills, and a bridge of planks.

use std::f32::consts::TAU;

use carom_bench_protocol::{Dimensions, Joint, JointKind, Kind, Motor, Part, Scene, Shape, State};
use glam::{Quat, UVec3, Vec3};

use super::builder::{Builder, grid_mesh, lattice, scaled};
use crate::quality::{Energy, Expectations, Region};

/// Cars with driven wheels, which all cross the same hills along x.
pub fn traffic(scene: &mut Scene, scale: f32) -> Expectations {
    const PITCH: f32 = 8.0;
    /// Further than a car gets, at each end.
    const RUN: f32 = 60.0;
    const HILL: f32 = 0.4;
    const WAVE: f32 = 16.0;
    let height = |x: f32, z: f32| HILL * (1.0 + (x / WAVE * TAU).sin() * (z / WAVE * TAU / 3.0).cos());
    let counts = match scene.dimensions {
        Dimensions::Two => UVec3::new(scaled(100, scale, 1), 1, 1),
        Dimensions::Three => UVec3::new(scaled(10, scale, 2), 1, scaled(10, scale, 2)),
    };
    let size = (counts.as_vec3() * PITCH + 2.0 * RUN).with_y(f32::INFINITY);
    let ground = match scene.dimensions {
        Dimensions::Two => {
            let points = lattice(UVec3::new(size.x as u32 + 1, 1, 1));
            Shape::Chain(points.map(|at| at.with_y(height(at.x, 0.0))).collect())
        }
        Dimensions::Three => grid_mesh([size.x as u32, size.z as u32], 1.0, height),
    };
    let ground = scene.part(ground, Vec3::ZERO);
    scene.add(Kind::Static, State::default(), vec![ground]);
    for cell in lattice(counts) {
        car(scene, cell * PITCH + Vec3::Y * 2.0 * HILL);
    }
    Expectations::new(Region::Room { size }, Energy::Driven)
}

/// It stands on `foot`, and drives at 4.8 m/s.
fn car(scene: &mut Scene, foot: Vec3) {
    const WHEEL: f32 = 0.4;
    const MOTOR: Motor = Motor { speed: -12.0, torque: 3.0 };
    let body = scene.cuboid(Vec3::new(3.6, 0.5, 1.6), Vec3::ZERO);
    let chassis = scene.place(body, foot + Vec3::Y * 0.8);
    let tyre = scene.part(Shape::Ball(WHEEL), Vec3::ZERO);
    let axles = UVec3::new(2, 1, scene.dimensions.count() as u32 - 1);
    for cell in lattice(axles) {
        let hub = foot + cell * Vec3::new(2.6, 0.0, 2.0) + Vec3::Y * WHEEL;
        let wheel = scene.place(tyre, hub);
        scene.joints.push(Joint::at([chassis, wheel], hub, JointKind::Hinge { limits: None, motor: Some(MOTOR) }));
    }
}

/// Hinged planks that hang in an arc between two posts. Crates of five times their weight in all fall on them.
pub fn bridge(scene: &mut Scene, scale: f32) -> Expectations {
    const PLANK: Vec3 = Vec3::new(1.0, 0.25, 6.0);
    /// The angle of the arc, in radians.
    const ARC: f32 = 0.8;
    const CRATE: f32 = 0.6;
    const LAYERS: u32 = 4;
    scene.sleep = false;
    let planks = scaled(100, scale, 1).max(8);
    let (turn, span) = (ARC / planks as f32, planks as f32 * PLANK.x);
    let radius = 0.5 * PLANK.x / (0.5 * turn).sin();
    let pin = |index: u32| {
        let angle = index as f32 * turn - 0.5 * ARC;
        Vec3::new(radius * angle.sin(), 0.25 * span + radius * (1.0 - angle.cos()), 0.0)
    };
    let region = scene.enclose(Vec3::new(1.5 * span, span + 10.0, 1.5 * span));
    let posts = scene.add(Kind::Static, State::default(), Vec::new());
    let (plank, mut last) = (scene.cuboid(PLANK, Vec3::ZERO), posts);
    let hinge = JointKind::Hinge { limits: None, motor: None };
    for index in 0..planks {
        let rotation = Quat::from_rotation_z((index as f32 + 0.5) * turn - 0.5 * ARC);
        let state = State { rotation, ..State::at(pin(index).midpoint(pin(index + 1))) };
        let next = scene.add(Kind::Dynamic, state, vec![plank]);
        scene.joints.push(Joint::at([last, next], pin(index), hinge));
        last = next;
    }
    scene.joints.push(Joint::at([posts, last], pin(planks), hinge));

    let counts = UVec3::new(planks / 2, LAYERS, if scene.dimensions == Dimensions::Two { 1 } else { 3 });
    let volume = |size: Vec3| size.to_array()[..scene.dimensions.count()].iter().product::<f32>();
    let density = 5.0 * planks as f32 * volume(PLANK) / (counts.element_product() as f32 * volume(Vec3::splat(CRATE)));
    let load = Part { density, ..scene.cuboid(Vec3::splat(CRATE), Vec3::ZERO) };
    for cell in lattice(counts) {
        let deck = pin((0.5 * planks as f32 + cell.x).round() as u32).y;
        scene.place(load, cell + Vec3::Y * (deck + 1.0));
    }
    Expectations::new(region, Energy::Lost)
}
