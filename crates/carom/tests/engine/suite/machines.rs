//! Joints in numbers, and joints that are struck.

use super::joints::with_frame;
use super::*;

/// The widest that any joint, all of them pivots, has come apart.
fn widest_pivot(world: &World) -> f32 {
    world.joints().map(|joint| joint.anchors()[0].distance(joint.anchors()[1])).fold(0.0, f32::max)
}

#[test]
fn a_cradle_on_strings_passes_the_swing_to_its_last_ball() {
    for mut dice in trials(5) {
        let ((mut world, frame), lifted) = (with_frame(earth()), dice.between(0.3, 0.6));
        let row = [0, 1, 2, 3, 4].map(|place| {
            let (top, angle) = (xy(0.1002 * place as f32, 0.0), if place == 0 { lifted } else { 0.0 });
            let at = top - xy(angle.sin(), angle.cos());
            let bob = world.add(dynamic(ball(0.05).restitution(1.0), at));
            world.join(Joint::rod(frame, bob, top, at)).unwrap();
            (bob, top.x)
        });
        let mut swings = [0f32; 5];
        for _ in 0..steps_in(1.3) {
            world.tick();
            swings
                .iter_mut()
                .zip(row)
                .for_each(|(swing, (bob, x))| *swing = swing.max((world.position(bob).x - x).abs()));
        }
        for (place, swing) in swings.into_iter().enumerate().skip(1) {
            assert_near!(swing / lifted.sin(), f32::from(place == 4), 0.03, "ball {place}");
        }
    }
}

#[test]
fn a_ball_rebounds_from_a_bat_as_its_hinge_allows() {
    for mut dice in trials(10) {
        let (speed, arm) = (dice.between(20.0, 60.0), dice.between(0.2, 0.4));
        let (mut world, frame) = with_frame(weightless());
        let bat = world.add(dynamic(cuboid(0.05, 1.0, 0.05).mass(1.0), xy(0.0, 0.5)));
        world.join(Joint::hinge(frame, bat, ORIGIN)).unwrap();
        let pitch = world.throw(ball(0.035).mass(0.15).restitution(0.8), xy(-1.0, arm), xy(speed, 0.0));
        world.run(0.1);
        let inertia = 0.25 + 1.0025 / 12.0;
        let impulse = 1.8 * speed / (1.0 / 0.15 + arm * arm / inertia);
        assert_near!(world.velocity(pitch), xy(speed - impulse / 0.15, 0.0), 0.01 * speed);
        assert_near!(world.spin(bat), -impulse * arm / inertia, 0.03 * impulse * arm / inertia);
    }
}

#[test]
fn a_door_at_its_limit_is_a_wall_from_one_side_only() {
    for side in [-1.0, 1.0] {
        let (mut world, frame) = with_frame(weightless());
        let door = world.add(dynamic(cuboid(0.05, 1.0, 0.5).mass(0.2), xy(0.0, 0.5)));
        world.join(Joint::hinge(frame, door, ORIGIN).limits(0.0, 2.0)).unwrap();
        let shot = world.throw(ball(0.05).mass(1.0).restitution(1.0), xy(side * 0.2, 0.8), xy(-side * 10.0, 0.0));
        world.run(2.0 * DT);
        let door_mass = 0.2 * (0.25 + 1.0025 / 12.0) / 0.64;
        let want = if side < 0.0 { -10.0 } else { -10.0 * (1.0 - door_mass) / (1.0 + door_mass) };
        assert_near!(world.velocity(shot), xy(want, 0.0), 0.1);
    }
}

#[test]
fn a_hundred_links_hold_fifty_times_their_mass_and_stretch_under_two_percent() {
    let (mut world, mut above) = with_frame(earth());
    for link in 0..=100 {
        let top = xy(0.0, -0.25 * link as f32);
        let shape = if link < 100 { Collider::capsule(0.03, 0.19).mass(1.0) } else { ball(0.125).mass(50.0) };
        let body = world.add(dynamic(shape, top - xy(0.0, 0.125)));
        world.join(Joint::ball(std::mem::replace(&mut above, body), body, top)).unwrap();
    }
    world.edit(above).set_velocity(xyz(0.5, 0.0, 0.2)).unwrap();
    for _ in 0..steps_in(10.0) {
        world.tick();
        assert_near!(world.position(above).length(), 25.125, 0.5, "at {} s", world.time());
    }
}

/// Eleven limbs, 1.7 tall, about `at`.
fn add_ragdoll(world: &mut World, at: Vector, tilt: Rotation) {
    let pose = Pose::new(at, tilt);
    let limb = |world: &mut World, x: f32, y: f32, radius: f32, length: f32| {
        world.add(
            dynamic(Collider::capsule(radius, length).density(1000.0), pose.transform_point(xy(x, y))).rotated(tilt),
        )
    };
    let axes = rotation_in_3d(tilt);
    let socket = |a, b, x, y| {
        let joint = Joint::ball(a, b, pose.transform_point(xy(x, y))).limits(-0.6, 0.6);
        within_cone(about(joint, axes * Vec3::Y), 0.9)
    };
    let elbow =
        |a, b, x, y| about(Joint::hinge(a, b, pose.transform_point(xy(x, y))), axes * Vec3::Z).limits(-0.1, 2.0);
    let [hips, chest, head] = [(0.05, 0.13, 0.08), (0.36, 0.14, 0.14), (0.72, 0.1, 0.04)]
        .map(|(y, radius, length)| limb(world, 0.0, y, radius, length));
    let mut joints = vec![socket(hips, chest, 0.0, 0.18), socket(chest, head, 0.0, 0.6)];
    for side in [-1.0, 1.0] {
        for (trunk, x, top, radius, length) in
            [(hips, 0.09 * side, -0.05, 0.07, 0.4), (chest, 0.22 * side, 0.52, 0.05, 0.3)]
        {
            let [upper, lower] = [0.5, 1.5].map(|down| limb(world, x, top - down * length, radius, length - radius));
            joints.extend([socket(trunk, upper, x, top), elbow(upper, lower, x, top - length)]);
        }
    }
    // A motor at speed zero is friction, without which a hanging limb swings for ever. A 2D limb is
    // a metre deep, and ten times as heavy.
    let friction = if FLAT { 5.0 } else { 0.5 };
    joints.into_iter().for_each(|joint| _ = world.join(joint.motor(0.0, friction)).unwrap());
}

#[test]
fn a_pile_of_a_hundred_ragdolls_comes_to_rest_in_one_piece_and_sleeps() {
    for mut dice in trials(1) {
        let mut world = earth();
        world.fix(slab(200.0).friction(0.6));
        let across = if FLAT { 20 } else { 5 };
        for doll in 0..100 {
            let cell = Vec3::new((doll % across) as f32, (doll / 20) as f32, (doll % 20 / across) as f32);
            let at = cell * Vec3::new(0.9, 2.0, 0.7) + Vec3::Y + dice.in_cube(0.03);
            add_ragdoll(&mut world, vector(at), turn(dice.between(-0.1, 0.1)));
        }
        while !world.is_asleep() {
            world.run(0.5);
            assert!(world.time() < 30.0, "{} bodies are still awake", world.awake_bodies().count());
        }
        assert_near!(widest_pivot(&world), 0.0, 0.02);
        assert!(world.bodies().all(|body| body.position().y >= 0.0));
    }
}

#[test]
fn a_ragdoll_hurled_at_a_wall_stays_in_one_piece_and_in_the_room() {
    for mut dice in trials(5) {
        let mut world = earth();
        world.enclose(4.0, 0.02, 0.5, 0.3);
        add_ragdoll(&mut world, ORIGIN, rotation(dice.quat()));
        let (limbs, velocity): (Vec<_>, _) =
            (world.awake_bodies().map(|limb| limb.id()).collect(), direction(&mut dice) * 60.0);
        limbs.iter().for_each(|&limb| world.edit(limb).set_velocity(velocity).unwrap());
        world.run(3.0);
        assert!(limbs.iter().all(|&limb| world.position(limb).abs().max_element() < 2.0));
        assert_near!(widest_pivot(&world), 0.0, 0.02);
    }
}

#[test]
fn a_car_drives_at_the_speed_of_its_wheels() {
    let mut world = earth();
    world.fix(slab(100.0).friction(1.0));
    let chassis = world.add(dynamic(cuboid(2.0, 0.3, 1.0).mass(100.0), xy(0.0, 0.6)));
    for hub in corners(xyz(2.0, 0.6, 1.4)).filter(|corner| corner.y > 0.0) {
        let wheel = world.add(dynamic(ball(0.3).mass(10.0).friction(1.0), hub));
        world.join(Joint::wheel(chassis, wheel, hub, Vector::Y).sprung(8000.0, 600.0).motor(-20.0, 60.0)).unwrap();
    }
    world.run(5.0);
    assert_near!(world.velocity(chassis), xy(6.0, 0.0), 0.06);
    assert_near!(world.position(chassis).y, 0.6 - 100.0 * G / (8000.0 * world.joints().count() as f32), 5e-3);
}

#[test]
fn threads_and_simd_change_nothing_for_joints_meshes_and_sensors() {
    let mut world = earth();
    world.fix(levels::shell(40.0).friction(0.5).at(xy(0.0, 20.0)));
    world.fix(cube(3.0).sensor(true));
    for place in 0..100 {
        let at = if FLAT {
            xy((place % 25) as f32 - 12.0, 1.0 + (place / 25 * 2) as f32)
        } else {
            xyz((place % 10) as f32, 1.0, (place / 10) as f32)
        };
        add_ragdoll(&mut world, at, turn(0.002 * place as f32));
    }
    let mut others = determinism::run_otherwise(&world);
    determinism::assert_in_step(&mut world, &mut others, 0.7);
}

#[test]
fn random_joints_and_edits_leave_everything_finite_and_accounted_for() {
    // Joints that contradict a lock once threw bodies in these: in 2D by the soft solver, in 3D by the settle.
    let kept = [(616, 1), (633, 5)].map(|(seed, trial)| (Dice::of_trial(seed, trial), false));
    // A kinematic body has no limit to its force. A slider that it spins flings its load off ever faster.
    for (mut dice, is_driven) in kept.into_iter().chain(trials(6).zip([true, false].into_iter().cycle())) {
        let (mut world, mut live, mut joints) = (earth(), Vec::new(), std::collections::BTreeSet::new());
        world.enclose(4.0, 0.5, 0.5, 0.0);
        for _ in 0..300 {
            editing::meddle(&mut world, &mut live, &mut dice);
            for &body in live.iter().filter(|_| !is_driven) {
                if world.get(body).kind() == BodyKind::Kinematic {
                    world.edit(body).set_kind(BodyKind::Static).unwrap();
                }
            }
            let [a, b] = [(); 2].map(|()| dice.one_of(&live));
            if a != b && dice.below(4) == 0 {
                let [from, to] = [a, b].map(|body| world.position(body));
                let joint = match dice.below(5) {
                    0 => Joint::hinge(a, b, to).limits(-1.0, 1.0),
                    1 => Joint::weld(a, b, from),
                    2 => Joint::slider(a, b, to, direction(&mut dice)).motor(1.0, 10.0),
                    3 => Joint::rope(a, b, from, to, 1.0),
                    _ => Joint::spring(a, b, from, to, 1.0, 100.0, 1.0),
                };
                joints
                    .insert(world.join(joint.breaks_at(dice.one_of(&[200.0, f32::INFINITY]), f32::INFINITY)).unwrap());
            }
            world.step(DT).unwrap();
            assert!(world.joint_events().iter().all(|event| joints.remove(&event.joint)));
            assert_eq!(world.joints().map(|joint| joint.id()).collect::<std::collections::BTreeSet<_>>(), joints);
            assert!(world.bodies().all(|body| body.position().is_finite() && body.velocity().is_finite()));
            if !world.bodies_set_aside().is_empty() || world.bodies().any(|body| body.position().length() > 1e4) {
                assert!(is_driven, "a body ran away at {} s", world.time());
                break;
            }
        }
    }
}

#[test]
fn a_strong_motor_holds_a_light_flipper_at_its_limit() {
    let mut world = earth();
    let table = world.add(Body::fixed());
    let flipper = world.add(dynamic(cuboid(0.08, 0.015, 0.02).mass(0.03), xy(0.04, 0.0)));
    let hinge = world.join(Joint::hinge(table, flipper, ORIGIN).limits(0.0, 0.9).motor(35.0, 20.0)).unwrap();
    for (speed, limit) in [(35.0, 0.9), (-20.0, 0.0)] {
        world.joint_mut(hinge).unwrap().set_motor(Some((speed, 20.0))).unwrap();
        world.run(4.0);
        assert_near!(world.joint(hinge).unwrap().angle(), limit, 1e-3);
    }
}

#[test]
fn a_motor_that_has_reached_its_limit_leaves_no_spin() {
    // In the first, the rigid step's own error lets the flipper sag in every other step.
    for mut dice in std::iter::once(Dice::of_trial(1033, 18)).chain(trials(30)) {
        let (size, speed) = (dice.magnitude(0.05, 2.0), dice.one_of(&[-1.0, 1.0]) * dice.magnitude(3.0, 40.0));
        // From ten times the torque of its weight.
        let torque = 50.0 * size * dice.magnitude(1.0, 1000.0);
        let mut world = earth();
        let table = world.add(Body::fixed());
        let flipper = world.add(dynamic(cuboid(size, 0.2 * size, 0.2 * size).mass(1.0), xy(0.5 * size, 0.0)));
        let reach = dice.between(0.2, 1.0);
        let hinge =
            world.join(Joint::hinge(table, flipper, ORIGIN).limits(-reach, reach).motor(speed, torque)).unwrap();
        world.run(1.0);
        // A joint at rest may give by this much before it takes the rigid step.
        assert_near!(world.joint(hinge).unwrap().angle(), reach.copysign(speed), 2e-3);
        for _ in 0..4 {
            world.tick();
            let spin = angular_in_3d(world.get(flipper).angular_velocity()).z;
            assert_near!(spin, 0.0, 1e-4, "{size} m, at {speed} rad/s and {torque} N m");
        }
    }
}

#[test]
fn a_motor_does_not_slow_down_before_its_limit() {
    let mut world = weightless();
    let table = world.add(Body::fixed());
    let flipper = world.add(dynamic(cuboid(0.08, 0.015, 0.02).mass(0.2), xy(0.04, 0.0)));
    world.join(Joint::hinge(table, flipper, ORIGIN).limits(0.0, 0.87).motor(60.0, 1.2)).unwrap();
    world.tick();
    let inertia = 0.2 * ((0.08 * 0.08 + 0.015 * 0.015) / 12.0 + 0.04 * 0.04);
    assert_near!(angular_in_3d(world.get(flipper).angular_velocity()).z, 1.2 / inertia * DT, 1.0);
}

#[test]
fn a_flipper_throws_a_resting_ball_as_it_would_in_far_shorter_steps() {
    let throw = |along: f32, hz: f32| {
        let mut world = with_gravity(xy(0.0, -1.1));
        let table = world.add(Body::fixed());
        let flipper = world.add(dynamic(cuboid(0.09, 0.016, 0.04).mass(0.03).friction(0.2), xy(0.045, 0.0)));
        let hinge = world.join(Joint::hinge(table, flipper, ORIGIN).limits(0.0, 0.87).motor(-10.0, 1.2)).unwrap();
        let shot = world.add(dynamic(ball(0.0135).mass(0.08).restitution(0.5), xy(along, 0.0215)));
        (0..30).for_each(|_| world.tick());
        world.joint_mut(hinge).unwrap().set_motor(Some((45.0, 1.2))).unwrap();
        (0..(0.05 * hz) as usize).for_each(|_| world.step(1.0 / hz).unwrap());
        world.velocity(shot)
    };
    for along in [0.02, 0.03, 0.04, 0.05] {
        let exact = throw(along, 6000.0);
        assert_near!(throw(along, 60.0), exact, 0.1 * exact.length(), "from {along}");
    }
}
