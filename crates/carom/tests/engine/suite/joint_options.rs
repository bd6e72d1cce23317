//! Limits, motors, springs, reactions and breaking.

use super::joints::{BAR_INERTIA, bar, crossings, with_frame};
use super::*;

/// A bar joined to a frame.
fn rig(world: World, join: impl Fn(BodyId, BodyId) -> Joint) -> (World, BodyId, JointId) {
    let (mut world, frame) = with_frame(world);
    let body = world.add(bar());
    let joint = world.join(join(frame, body)).unwrap();
    (world, body, joint)
}

#[test]
fn a_motor_turns_a_hinge_steadily_to_its_limit_and_holds_it_there() {
    for mut dice in trials(5) {
        let (rate, limit) = (dice.between(1.0, 2.0), dice.between(1.2, 1.5));
        let (mut world, arm, hinge) =
            rig(earth(), |a, b| Joint::hinge(a, b, ORIGIN).limits(-0.5, limit).motor(rate, 100.0));
        world.run(0.5);
        assert_near!(world.spin(arm), rate, 0.01 * rate);
        world.run(1.5);
        assert_near!(world.position(arm), xy(limit.cos(), limit.sin()) / 2.0, 0.01);
        assert_near!(world.velocity(arm), ORIGIN, 0.01);

        world.joint_mut(hinge).unwrap().set_motor(None).unwrap();
        world.run(3.0);
        assert_near!(world.joint(hinge).unwrap().angle(), -0.5, 0.01);
        world.joint_mut(hinge).unwrap().set_limits(None).unwrap();
        world.run(0.3);
        assert!(world.joint(hinge).unwrap().angle() < -1.0);
    }
}

#[test]
fn a_weak_motor_gives_just_its_torque_or_force() {
    let turners = [Joint::hinge, Joint::ball, |a, b, at| Joint::wheel(a, b, at, Vector::Y).limits(0.0, 0.0)];
    for join in turners {
        let (mut world, arm, _) = rig(weightless(), |a, b| join(a, b, ORIGIN).motor(-100.0, 0.5));
        world.run(1.0);
        assert_near!(world.spin(arm), -0.5 / BAR_INERTIA, 0.015);
    }
    let (mut world, ram, slider) = rig(earth(), |a, b| Joint::slider(a, b, ORIGIN, Vector::Y).motor(3.0, G + 2.0));
    world.run(1.0);
    assert_near!(world.velocity(ram), xy(0.0, 2.0), 0.02);
    assert_near!(world.joint(slider).unwrap().distance(), 1.0, 0.02);
    world.run(1.0);
    assert_near!(world.velocity(ram), xy(0.0, 3.0), 1e-3);
}

#[test]
fn a_slow_motor_does_not_fall_asleep_and_a_stopped_one_is_a_brake() {
    let (mut world, _, hinge) = rig(earth(), |a, b| Joint::hinge(a, b, ORIGIN).motor(0.0, 50.0));
    world.run(2.0);
    assert!(world.is_asleep());
    world.joint_mut(hinge).unwrap().set_motor(Some((5e-4, 50.0))).unwrap();
    let start = world.joint(hinge).unwrap().angle();
    assert_near!(start, 0.0, 0.01);
    world.run(20.0);
    assert_near!(world.joint(hinge).unwrap().angle() - start, 0.01, 2e-3);
}

#[test]
fn limits_stop_a_slam() {
    for speed in [-200.0, -10.0, 10.0, 200.0] {
        let (mut world, door, hinge) = rig(weightless(), |a, b| Joint::hinge(a, b, xy(0.5, 0.0)).limits(-1.0, 2.5));
        world.edit(door).set_angular_velocity(about_z(speed)).unwrap();
        let (mut other, drawer, slider) =
            rig(weightless(), |a, b| Joint::slider(a, b, xy(0.5, 0.0), Vector::X).limits(-1.0, 2.5));
        other.edit(drawer).set_velocity(xy(speed, 0.0)).unwrap();
        for _ in 0..steps_in(0.5) {
            world.tick();
            other.tick();
            for found in [world.joint(hinge).unwrap().angle(), other.joint(slider).unwrap().distance()] {
                assert!((-1.02..2.52).contains(&found), "{found} at a speed of {speed}");
            }
        }
        for found in [world.joint(hinge).unwrap().angle(), other.joint(slider).unwrap().distance()] {
            assert_near!(found, if speed > 0.0 { 2.5 } else { -1.0 }, 0.02, "at a speed of {speed}");
        }
    }
}

#[test]
fn a_cone_bounds_the_swing_of_a_ball_joint() {
    if !FLAT {
        for mut dice in trials(5) {
            let (mut world, limb, _) =
                rig(earth(), |a, b| within_cone(about(Joint::ball(a, b, ORIGIN), Vec3::X), 0.6).limits(-0.2, 0.2));
            world.edit(limb).apply_impulse_at(vector(dice.in_cube(2.0)), xy(1.0, 0.01)).unwrap();
            for _ in 0..steps_in(3.0) {
                world.tick();
                assert!(world.position(limb).normalize().x > 0.62f32.cos(), "at {}", world.position(limb));
            }
            assert_near!(world.position(limb).normalize().x.acos(), 0.6, 0.02);
        }
    }
}

#[test]
fn sprung_joints_swing_about_their_start() {
    let (mut world, arm, hinge) = rig(weightless(), |a, b| Joint::hinge(a, b, ORIGIN).sprung(9.0 * BAR_INERTIA, 0.0));
    world.edit(arm).apply_impulse(xy(0.0, 0.5)).unwrap();
    let times = crossings(&mut world, 2.5, &|world| world.joint(hinge).unwrap().angle());
    assert_near!(times[1] - times[0], PI / 3.0, 0.01);

    for join in [Joint::slider, Joint::wheel] {
        let (mut world, _, strut) = rig(earth(), |a, b| join(a, b, xy(0.5, 0.0), Vector::Y).sprung(100.0, 20.0));
        world.run(3.0);
        assert_near!(world.joint(strut).unwrap().distance(), -G / 100.0, 2e-3);
        world.joint_mut(strut).unwrap().set_spring(Some((25.0, 10.0))).unwrap();
        world.run(4.0);
        assert_near!(world.joint(strut).unwrap().distance(), -G / 25.0, 4e-3);
    }
}

#[test]
fn a_joint_reports_the_force_and_torque_that_it_bears_awake_or_asleep() {
    let (mut world, _, weld) = rig(earth(), |a, b| Joint::weld(a, b, ORIGIN));
    for seconds in [0.4, 2.0] {
        world.run(seconds);
        assert_near!(world.joint(weld).unwrap().force(), xy(0.0, G), 0.01 * G);
        assert_near!(world.joint(weld).unwrap().torque(), about_z(G / 2.0), 0.01 * G);
    }
    let (mut world, bob, rod) = rig(weightless(), |a, b| Joint::rod(a, b, xy(-1.5, 0.0), xy(0.5, 0.0)));
    world.edit(bob).set_velocity(xy(0.0, 4.0)).unwrap();
    world.run(0.5);
    assert_near!(world.joint(rod).unwrap().force().length(), 8.0, 0.16);
}

#[test]
fn a_joint_breaks_only_past_its_strength_and_says_so_once() {
    const NEVER: f32 = f32::INFINITY;
    for (force, torque, breaks) in [(1.5 * G, 0.75 * G, false), (0.7 * G, NEVER, true), (NEVER, 0.35 * G, true)] {
        let (mut world, body, weld) =
            rig(earth(), |a, b| Joint::weld(a, b, ORIGIN).breaks_at(force, torque).user_data(8));
        let mut ended = Vec::new();
        for _ in 0..steps_in(1.0) {
            world.tick();
            ended.extend(world.joint_events().iter().map(|event| (event.joint, event.cause, event.b, event.user_data)));
        }
        assert_eq!(ended, if breaks { vec![(weld, JointEnd::Broke, body, 8)] } else { vec![] });
        assert_eq!((world.joint(weld).is_err(), world.position(body).y < -3.0), (breaks, breaks));
    }
}

#[test]
fn a_bullet_breaks_a_joint_that_a_weight_does_not() {
    let (mut world, _, weld) = rig(earth(), |a, b| Joint::weld(a, b, ORIGIN).breaks_at(100.0, f32::INFINITY));
    world.run(1.0);
    assert!(world.joint(weld).is_ok());
    world.throw(ball(0.02).mass(0.1).restitution(0.5), xy(0.5, 1.0), xy(0.0, -200.0));
    world.run(0.1);
    assert_stale(world.joint(weld).err(), "joint");
}

#[test]
fn joined_bodies_collide_only_if_asked_and_again_once_parted() {
    for collide in [false, true] {
        let mut world = earth();
        let ground = world.fix(floor());
        let body = world.add(dynamic(cube(1.0), xy(0.0, 0.5)));
        world.run(1.0);
        let slider = Joint::slider(ground, body, xy(0.0, 0.5), Vector::Y).limits(-0.2, 1.0).collide(collide);
        let slider = world.join(slider).unwrap();
        world.run(2.0);
        assert_near!(world.position(body).y, if collide { 0.5 } else { 0.3 }, 5e-3);
        world.unjoin(slider).unwrap();
        world.run(3.0);
        assert_near!(world.position(body).y, 0.5, 5e-3);
    }
}

#[test]
fn removing_a_body_ends_its_joints_with_events_and_frees_the_others() {
    let (mut world, arm, weld) = rig(earth(), |a, b| Joint::weld(a, b, ORIGIN));
    let lamp = world.add(dynamic(ball(0.1).mass(0.1), xy(1.0, -1.0)));
    let rope = world.join(Joint::rope(arm, lamp, xy(1.0, 0.0), xy(1.0, -1.0), 1.0).user_data(3)).unwrap();
    let found = world.joint(rope).unwrap();
    assert_eq!((found.id(), found.kind(), found.bodies(), found.user_data()), (rope, JointKind::Rope, [arm, lamp], 3));
    world.run(3.0);
    assert!(world.is_asleep() && world.joints().count() == 2);

    world.remove(arm).unwrap();
    assert_eq!(world.joints().count(), 0);
    world.tick();
    for joint in [weld, rope] {
        assert_eq!(
            world
                .joint_events()
                .iter()
                .filter(|event| (event.joint, event.cause) == (joint, JointEnd::BodyRemoved))
                .count(),
            1
        );
        for error in [world.joint(joint).err(), world.joint_mut(joint).err(), world.unjoin(joint).err()] {
            assert_stale(error, "joint");
        }
    }
    world.run(0.5 - DT);
    assert!(world.joint_events().is_empty());
    assert_near!(world.velocity(lamp).y, -G / 2.0, 0.01);
}

#[test]
fn bad_joints_are_refused() {
    use bad_input::{Fault, each_fault, spoilt};
    let (mut world, b) = bad_input::quiet_world();
    let [a, gone] = [(); 2].map(|()| world.add(Body::fixed()));
    world.remove(gone).unwrap();
    type Join = fn(BodyId, BodyId, f32) -> Joint;
    let faults: [Fault<Join>; 14] = [
        ("anchor", &[], |a, b, bad| Joint::hinge(a, b, spoilt(bad))),
        ("anchor_b", &[], |a, b, bad| Joint::rod(a, b, ORIGIN, spoilt(bad))),
        ("direction", &[0.0], |a, b, bad| Joint::slider(a, b, ORIGIN, Vector::splat(bad))),
        ("length", &[-1.0], |a, b, bad| Joint::rope(a, b, ORIGIN, Vector::X, bad)),
        ("stiffness", &[-1.0], |a, b, bad| Joint::spring(a, b, ORIGIN, Vector::X, 1.0, bad, 1.0)),
        ("damping", &[-1.0], |a, b, bad| Joint::hinge(a, b, ORIGIN).sprung(1.0, bad)),
        ("speed", &[], |a, b, bad| Joint::hinge(a, b, ORIGIN).motor(bad, 1.0)),
        ("max_force", &[-1.0], |a, b, bad| Joint::hinge(a, b, ORIGIN).motor(1.0, -bad.abs())),
        ("limits", &[1.0], |a, b, bad| Joint::slider(a, b, ORIGIN, Vector::X).limits(bad.abs(), 0.5)),
        ("axis", &[0.0], |a, b, bad| Joint::hinge(a, b, ORIGIN).axis(Vector::splat(bad))),
        ("cone", &[0.0, 4.0], |a, b, bad| Joint::ball(a, b, ORIGIN).cone(bad)),
        ("anchor_b", &[0.0], |a, b, bad| Joint::rod(a, b, ORIGIN, Vector::splat(bad))),
        ("limits", &[0.0], |a, b, bad| Joint::weld(a, b, ORIGIN).limits(bad, 1.0)),
        ("break_force", &[-1.0], |a, b, bad| Joint::weld(a, b, ORIGIN).breaks_at(-bad.abs(), 1.0)),
    ];
    for (field, bad, join) in each_fault(&faults) {
        world.refuses(field, &|world| world.join(join(a, b, bad)).err());
    }
    world.refuses("b", &|world| world.join(Joint::weld(b, b, ORIGIN)).err());
    let before = world.state_hash();
    assert_stale(world.join(Joint::weld(gone, b, ORIGIN)).err(), "a");
    assert_stale(world.join(Joint::weld(b, gone, ORIGIN)).err(), "b");
    assert_eq!((world.state_hash(), world.joints().count()), (before, 0));

    let hinge = world.join(Joint::hinge(a, b, ORIGIN).collide(true)).unwrap();
    world.run(2.0);
    world.refuses("limits", &|world| world.joint_mut(hinge).unwrap().set_limits(Some((1.0, -1.0))).err());
    world.refuses("speed", &|world| world.joint_mut(hinge).unwrap().set_motor(Some((f32::NAN, 1.0))).err());
    world.refuses("stiffness", &|world| world.joint_mut(hinge).unwrap().set_spring(Some((-1.0, 1.0))).err());
    world.refuses("length", &|world| world.joint_mut(hinge).unwrap().set_length(1.0).err());
    world.refuses("target", &|world| world.joint_mut(hinge).unwrap().set_target(ORIGIN).err());
}
