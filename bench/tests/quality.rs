//! The quality measures, on arrangements whose answers are known by hand.

use std::f32::consts::{FRAC_PI_4, SQRT_2};

use carom_bench::quality::{Energy, Expectations, Quality, Region};
use carom_bench::scenes::{empty, grid_mesh};
use carom_bench_protocol::Dimensions::{self, Three, Two};
use carom_bench_protocol::{Body, Joint, JointKind, Kind, Part, Scene, Shape, State};
use glam::{Quat, Vec3};

const CUBE: Shape = Shape::Cuboid(Vec3::ONE);
const BALL: Shape = Shape::Ball(0.5);

fn scene(dimensions: Dimensions, bodies: &[(Shape, State)]) -> Scene {
    let body = |(shape, (_, state)): (usize, &(Shape, State))| Body {
        kind: Kind::Dynamic,
        state: *state,
        parts: vec![Part { shape, offset: Vec3::ZERO, density: 1.0, restitution: 0.0 }],
        arrival: 0,
        bullet: false,
    };
    Scene {
        shapes: bodies.iter().map(|(shape, _)| shape.clone()).collect(),
        bodies: bodies.iter().enumerate().map(body).collect(),
        ..empty(dimensions, 0)
    }
}

/// In a room of side 20, with the first body as the top of a stack.
fn measure(scene: &Scene, frames: &[Vec<State>]) -> Quality {
    let size = Vec3::splat(20.0);
    let mut expectations = Expectations::new(Region::Room { size }, Energy::Conserved);
    expectations.tops.push(0);
    Quality::measure(scene, &expectations, frames)
}

fn at(x: f32, y: f32, z: f32) -> State {
    State::at(Vec3::new(x, y, z))
}

fn turned(state: State, axis: Vec3) -> State {
    let rotation = Quat::from_axis_angle(axis, FRAC_PI_4);
    State { rotation, ..state }
}

#[track_caller]
fn assert_overlap(dimensions: Dimensions, a: (Shape, State), b: (Shape, State), expected: f32) {
    for pair in [[a.clone(), b.clone()], [b, a]] {
        let found = measure(&scene(dimensions, &pair), &[]).deepest_overlap.unwrap();
        assert!((found - expected).abs() < 1e-5, "{found}, not {expected}");
    }
}

#[test]
fn overlap_is_the_shortest_move_that_parts_two_shapes() {
    let origin = State::default();
    for dimensions in [Two, Three] {
        let check = |a, b, state, depth| assert_overlap(dimensions, (a, origin), (b, state), depth);
        check(BALL, BALL, at(0.48, 0.64, 0.0), 0.2);
        check(BALL, BALL, origin, 1.0);
        check(CUBE, CUBE, at(0.3, 0.9, 0.0), 0.1);
        let on_corner = turned(at(0.0, 1.1, 0.0), Vec3::Z);
        check(CUBE, CUBE, on_corner, 0.5 + SQRT_2 / 2.0 - 1.1);
        check(CUBE, BALL, at(0.1, 0.3, 0.0), 0.7);
        // Beside a corner in 2D and an edge in 3D, where the faces alone would give too much.
        check(CUBE, BALL, at(0.74, 0.82, 0.0), 0.1);
        check(CUBE, BALL, at(0.9, 0.9, 0.0), 0.0);
    }
    assert_overlap(Three, (CUBE, origin), (BALL, at(0.6, 0.7, 0.7)), 0.2);
}

#[test]
fn crossed_edges_overlap_along_neither_face() {
    let lower = turned(State::default(), Vec3::X);
    let upper = turned(at(0.0, SQRT_2 - 0.05, 0.0), Vec3::Z);
    assert_overlap(Three, (CUBE, lower), (CUBE, upper), 0.05);
}

#[test]
fn a_hull_overlaps_by_its_own_faces() {
    let wedge = Shape::Hull(vec![Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 3.0]);
    // The slope is 2.4 from the origin along (0.6, 0.8), and the ball's centre is 2.8.
    assert_overlap(Two, (wedge, State::default()), (BALL, at(2.0, 2.0, 0.0)), 0.1);
}

#[test]
fn capsules_overlap_by_their_nearest_points() {
    const CAPSULE: Shape = Shape::Capsule { radius: 0.25, length: 2.0 };
    let origin = State::default();
    for dimensions in [Two, Three] {
        assert_overlap(dimensions, (CAPSULE, origin), (CAPSULE, at(0.4, 0.7, 0.0)), 0.1);
        assert_overlap(dimensions, (CAPSULE, origin), (CAPSULE, at(0.24, 2.32, 0.0)), 0.1);
        assert_overlap(dimensions, (CUBE, origin), (CAPSULE, at(0.62, 1.66, 0.0)), 0.05);
    }
    assert_overlap(Three, (CAPSULE, origin), (CAPSULE, turned(at(0.0, 0.0, 0.3), Vec3::Z)), 0.2);

    let mut level = scene(Three, &[(CAPSULE, at(0.3, 1.2, 0.1)), (grid_mesh([4, 4], 1.0, |_, _| 0.0), origin)]);
    level.bodies[1].kind = Kind::Static;
    assert!((measure(&level, &[]).deepest_overlap.unwrap() - 0.05).abs() < 1e-5);
}

#[test]
fn joined_bodies_have_a_gap_and_no_overlap() {
    let start = [at(0.0, 1.0, 0.0), at(0.5, 1.0, 0.0)];
    let mut pair = scene(Two, &start.map(|state| (BALL, state)));
    pair.joints.push(Joint::at([0, 1], Vec3::new(0.25, 1.0, 0.0), JointKind::Hinge { limits: None, motor: None }));
    let quality = measure(&pair, &[vec![start[0]], vec![start[0], at(0.5, 1.125, 0.0)], start.into()]);
    assert_eq!((quality.joint_gap, quality.deepest_overlap), (Some(0.125), Some(0.0)));
}

#[test]
fn only_pairs_with_a_dynamic_body_count() {
    let mut walls = scene(Three, &[(CUBE, at(0.0, 1.0, 0.0)), (CUBE, at(0.5, 1.0, 0.0))]);
    walls.bodies[0].kind = Kind::Static;
    assert_eq!(measure(&walls, &[]).deepest_overlap, Some(0.5));
    walls.bodies[1].kind = Kind::Kinematic;
    assert_eq!(measure(&walls, &[]).deepest_overlap, Some(0.0));
}

#[test]
fn overlap_and_escapes_are_remembered_but_drift_is_final() {
    let start = [0.0, 2.0, 4.0, 6.0].map(|x| at(x, 1.0, 0.0));
    let scene = scene(Three, &start.map(|state| (BALL, state)));
    let during = vec![at(1.25, 1.0, 0.0), start[1], at(4.0, -1.0, 0.0), start[3]];
    let end = vec![at(0.0, 1.5, 0.0), start[1], start[2], at(f32::NAN, 1.0, 0.0)];
    let quality = measure(&scene, &[during, end]);
    assert_eq!((quality.deepest_overlap, quality.final_overlap), (Some(0.25), Some(0.0)));
    assert_eq!((quality.drift, quality.escaped), (Some(0.5), 2));
}

#[test]
fn height_turned_into_speed_or_spin_is_energy_kept() {
    let plank = Shape::Cuboid(Vec3::new(3.0, 1.0, 1.0));
    let on_end = Quat::from_rotation_y(2.0 * FRAC_PI_4);
    for (dimensions, shape, rotation, inertia_per_mass) in [
        (Two, BALL, Quat::IDENTITY, 0.125_f32),
        (Three, BALL, Quat::IDENTITY, 0.1),
        (Two, plank.clone(), Quat::IDENTITY, 10.0 / 12.0),
        (Three, plank, on_end, 2.0 / 12.0),
    ] {
        // Of 50 J/kg, 10 stay as height, 8 become speed and 32 spin.
        let end = State {
            position: Vec3::Y,
            rotation,
            velocity: Vec3::X * 4.0,
            angular_velocity: Vec3::Z * (64.0 / inertia_per_mass).sqrt(),
        };
        let scene = scene(dimensions, &[(shape, at(0.0, 5.0, 0.0))]);
        let kept = measure(&scene, &[vec![end]]).energy_kept.unwrap();
        assert!((kept - 1.0).abs() < 0.003, "{kept}");
        let stopped = measure(&scene, &[vec![at(0.0, 1.0, 0.0)]]);
        assert!((stopped.energy_error - 0.8).abs() < 1e-5, "{stopped}");
    }
}

#[test]
fn a_verdict_names_what_is_worse_past_the_margins() {
    let quality = |deepest_overlap, final_overlap, drift, energy_error, escaped| Quality {
        deepest_overlap: Some(deepest_overlap),
        final_overlap: Some(final_overlap),
        drift: Some(drift),
        joint_gap: Some(drift),
        energy_kept: Some(1.0 - energy_error),
        energy_error,
        escaped,
    };
    let peer = quality(0.1, 0.0, 0.5, 0.2, 1);
    assert!(quality(0.109, 0.0009, 0.1, 0.0, 1).shortfalls(&peer).is_empty());
    assert_eq!(
        quality(0.111, 0.0011, 0.56, f32::NAN, 2).shortfalls(&peer),
        ["overlap", "final overlap", "drift", "joint gap", "energy", "escapes"]
    );
}
