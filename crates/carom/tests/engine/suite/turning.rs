//! Bodies that turn while a joint or a contact holds them, and things carried by what turns.

use super::joints::with_frame;
use super::*;

#[test]
fn a_hinged_bar_keeps_its_spin() {
    for rate in [3.0, 30.0, 100.0] {
        let (mut world, frame) = with_frame(weightless());
        let bar = world.add(
            dynamic(cuboid(1.0, 0.1, 0.1), xy(0.5, 0.0)).velocity(xy(0.0, rate / 2.0)).angular_velocity(about_z(rate)),
        );
        world.join(Joint::hinge(frame, bar, ORIGIN)).unwrap();
        world.run(10.0);
        assert_near!(world.spin(bar), rate, 0.01 * rate);
    }
}

#[test]
fn a_gyroscope_precesses_at_its_true_rate() {
    for rate in [40.0, 150.0].into_iter().filter(|_| !FLAT) {
        let ((mut world, frame), radius, arm) = (with_frame(earth()), 0.5, 0.25);
        let precession = G * arm / (radius * radius / 2.0 * rate);
        let disc = dynamic(Collider::cylinder(radius, 0.01), xy(arm, 0.0)).rotated(turn(FRAC_PI_2));
        let disc = world.add(
            disc.velocity(xyz(0.0, 0.0, -precession * arm)).angular_velocity(angular(Vec3::new(rate, precession, 0.0))),
        );
        world.join(Joint::ball(frame, disc, ORIGIN)).unwrap();
        world.run(2.0);
        let (sine, cosine) = (2.0 * precession).sin_cos();
        assert_near!(world.position(disc), xyz(cosine, 0.0, -sine) * arm, 0.02 * arm, "at {rate} rad/s");
    }
}

#[test]
fn a_tumbling_plank_keeps_its_angular_momentum_and_its_energy() {
    for mut dice in trials(6) {
        let (mut world, rate) = (weightless(), dice.magnitude(3.0, 300.0));
        let plank = world.add(dynamic(cuboid(0.1, 0.4, 1.0), ORIGIN).angular_velocity(angular(dice.in_cube(rate))));
        let (momentum, energy) = (spin_momentum(&world.get(plank)), world.kinetic_energy());
        world.run(10.0);
        assert_near!(spin_momentum(&world.get(plank)), momentum, 2e-3 * momentum.length());
        assert_near!(world.kinetic_energy(), energy, 1e-4 * energy);
    }
}

#[test]
fn a_crate_keeps_its_place_on_a_turntable() {
    for rate in [0.1, 1.2].into_iter().filter(|_| !FLAT) {
        let (mut world, spin, place) = (earth(), angular(Vec3::Y * rate), xy(2.0, 0.25));
        let table = world.add(kinematic(cuboid(10.0, 0.5, 10.0).friction(0.8), xy(0.0, -0.25)).angular_velocity(spin));
        let load = world
            .add(dynamic(cube(0.5).friction(0.8), place).velocity(xyz(0.0, 0.0, -2.0 * rate)).angular_velocity(spin));
        world.run(30.0);
        assert_near!(world.position(load), Pose::new(ORIGIN, world.get(table).rotation()).transform_point(place), 0.01);
    }
}

#[test]
fn a_box_keeps_its_place_on_the_wall_of_a_spinning_drum() {
    let (mut world, spin, place) = (earth(), about_z(5.0), xy(0.0, -0.95));
    let wall = cuboid(2.4, 0.2, 2.4).friction(0.8).at(xy(0.0, -1.1));
    let drum = world.add(Body::kinematic().angular_velocity(spin).with(wall));
    let load =
        world.add(dynamic(cuboid(0.3, 0.1, 0.3).friction(0.8), place).velocity(xy(4.75, 0.0)).angular_velocity(spin));
    world.run(10.0);
    assert_near!(world.position(load), Pose::new(ORIGIN, world.get(drum).rotation()).transform_point(place), 2e-3);
}

/// The larger heap is too large for the rigid step.
#[test]
fn boxes_stay_in_a_turning_drum() {
    for (count, rate) in [(20, 5.0), (20, 12.0), (if FLAT { 150 } else { 200 }, 5.0)] {
        let (mut world, mut drum) = (earth(), Body::kinematic().angular_velocity(about_z(rate)));
        for outward in Vector::AXES.into_iter().flat_map(|axis| [-axis, axis]) {
            let size = Vector::splat(2.4) - outward.abs() * 2.2;
            drum = drum.with(Collider::new(Shape::Cuboid { size }).friction(0.8).at(outward * 1.1));
        }
        let drum = world.add(drum);
        let places = grid(13).take(count).map(|cell| cell * 0.14 - 0.84);
        let boxes: Vec<_> = places.map(|at| world.add(dynamic(cuboid(0.12, 0.1, 0.11).friction(0.8), at))).collect();
        world.run(5.0);
        let back = rotation_in_3d(world.get(drum).rotation()).inverse();
        for body in boxes {
            let reach = (back * vector_in_3d(world.position(body))).abs().max_element();
            assert!(reach < 0.965, "one of {count} is {} deep at {rate} rad/s", reach - 0.95);
        }
    }
}

/// Spins tops of several builds on a frictionless floor for two seconds. Gives, as shares of each one's energy, the
/// most that it gained and what it had lost by the end. A top is only its tip, so nothing else of it can land.
fn spin_tops(scene: impl Fn() -> World) -> Vec<[f32; 2]> {
    let (arm, tip) = (0.075, 0.0375);
    let mut changes = Vec::new();
    for moments in [Vec3::new(4.7, 0.94, 4.7), Vec3::new(4.7, 8.0, 4.7), Vec3::new(4.7, 2.0, 3.5)] {
        let properties = MassProperties::new(1.0, ORIGIN, inertia(Mat3::from_diagonal(moments * 1e-3)));
        for (hertz, spin, tilt) in [(60, 5.0, 0.8), (60, 10.0, 0.2), (240, 30.0, 0.8), (240, 45.0, 0.2)] {
            let mut world = scene();
            let top = dynamic(ball(tip).at(xy(0.0, -arm)).friction(0.0), xy(0.0, arm * f32::cos(tilt) + tip));
            let spin = angular(Quat::from_rotation_z(tilt) * Vec3::Y * spin);
            let top = world.add(top.mass_properties(properties).rotated(turn(tilt)).angular_velocity(spin));
            let energy = |world: &World| world.get(top).kinetic_energy() + G * world.position(top).y;
            let (first, mut least, mut gain) = (energy(&world), f32::INFINITY, 0.0f32);
            for _ in 0..2 * hertz {
                world.step(1.0 / hertz as f32).unwrap();
                least = least.min(energy(&world));
                gain = gain.max(energy(&world) - least);
            }
            changes.push([gain / first, 1.0 - energy(&world) / first]);
        }
    }
    changes
}

fn rink() -> World {
    let mut world = earth();
    world.fix(floor().friction(0.0));
    world
}

#[test]
fn a_top_keeps_its_energy() {
    if FLAT {
        return;
    }
    let changes = spin_tops(rink);
    assert!(changes.iter().all(|&[gain, loss]| gain < 1e-3 && loss < 0.02), "{changes:?}");
}

/// So large a world leaves a top to the soft solver, which holds its inertia still through each step.
#[test]
fn a_top_in_a_crowd_gains_no_energy() {
    if FLAT {
        return;
    }
    let changes = spin_tops(|| {
        let mut world = rink();
        for place in 0..400 {
            let start = xyz(3.0 + 0.2 * (place / 20) as f32, 0.05, 0.2 * (place % 20) as f32);
            world.throw(cube(0.1).friction(0.0), start, xy(0.1, 0.0));
        }
        world
    });
    assert!(changes.iter().all(|&[gain, _]| gain < 5e-3), "{changes:?}");
}
