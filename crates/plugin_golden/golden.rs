//! The plugin's own arithmetic must reach the same bits on every platform. `scripts/platforms` runs this on the others.
//!
//! Nothing in it moves, since the engine's step has golden hashes of its own. It has no test harness and no clock, so
//! that it runs on bare WebAssembly.

use bevy::prelude::*;
use bevy_carom::{carom::Pose, d3::*};
use fastrand::Rng;
use std::{process::ExitCode, time::Duration};

/// It changes with the arithmetic that places bodies, colliders and joints. If you meant that, paste what this prints.
const GOLDEN: u32 = 0x99d5c5c6;
const RIGS: u8 = 100;
/// Far enough apart that no two rigs touch.
const SPACING: f32 = 200.0;

fn vector(random: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| (0.5 + random.f32()) * if random.bool() { 1.0 } else { -1.0 }))
}

/// Normalised by hand, since `Quat::normalize` differs between platforms.
fn rotation(random: &mut Rng) -> Quat {
    let parts = [(); 4].map(|()| random.f32() - 0.5);
    let length = parts.iter().map(|part| part * part).sum::<f32>().sqrt();
    Quat::from_array(parts.map(|part| part / length))
}

/// Mirrored at random, and half the time stretched.
fn transform(random: &mut Rng) -> Transform {
    let scale = if random.bool() { vector(random) } else { vector(random).signum() };
    Transform { translation: vector(random), rotation: rotation(random), scale }
}

/// A compound body under two parents, hinged to a post. Returns the entities of the body and the joint.
fn spawn_rig(world: &mut World, random: &mut Rng, x: f32) -> [Entity; 2] {
    let outer = world.spawn(transform(random).with_translation(Vec3::X * x)).id();
    let inner = world.spawn((transform(random), ChildOf(outer))).id();
    let post = world.spawn((Body::fixed(), transform(random), ChildOf(inner))).id();
    let body = world.spawn((Body::dynamic(), transform(random), ChildOf(inner))).id();
    let part = Collider::cuboid(1.0, 2.0, 3.0).at(vector(random)).rotated(rotation(random)).one_way(vector(random));
    world.spawn((part, transform(random), ChildOf(body)));
    [body, world.spawn(Joint::hinge(body, post, vector(random)).axis(vector(random))).id()]
}

fn main() -> ExitCode {
    let (mut app, mut random, mut time) = (App::new(), Rng::with_seed(0), Time::<()>::default());
    time.advance_by(Duration::from_millis(10));
    app.add_plugins(CaromPlugin::new(Vec3::ZERO)).insert_resource(time);
    let world = app.world_mut();
    let rigs: Vec<_> = (0..RIGS).map(|index| spawn_rig(world, &mut random, SPACING * f32::from(index))).collect();
    world.run_schedule(FixedPostUpdate);

    let mut hasher = crc32fast::Hasher::new();
    let mut add = |numbers: &[f32]| numbers.iter().for_each(|number| hasher.update(&number.to_le_bytes()));
    let physics = world.resource::<Physics>();
    for [entity, joint] in rigs {
        let (body, shown) = (physics.body(entity).unwrap(), world.get::<Transform>(entity).unwrap());
        let part = body.colliders().next().unwrap();
        for pose in [body.pose(), part.local_pose(), Pose::new(shown.translation, shown.rotation)] {
            add(&pose.position.to_array());
            add(&pose.rotation.to_array());
        }
        add(&part.one_way().unwrap().to_array());
        add(&physics.joint(joint).unwrap().anchors()[1].to_array());
    }
    let found = hasher.finalize();
    if found != GOLDEN {
        println!("the plugin's golden hash differs. This was reached: {found:#010x}");
        return ExitCode::FAILURE;
    }
    println!("the plugin's golden hash holds");
    ExitCode::SUCCESS
}
