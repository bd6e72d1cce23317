//! Joints with frames of their own, targets, and any freedom locked or driven.

use carom::Error;

use super::*;

pub fn freedoms() -> impl Iterator<Item = Freedom> {
    Freedom::ALL.into_iter().filter(|freedom| !FLAT || matches!(freedom, Freedom::X | Freedom::Y | Freedom::TurnZ))
}

/// A block that a generic joint holds at its centre.
fn held_block(world: &mut World, dice: &mut Dice) -> (BodyId, JointId) {
    let base = world.add(Body::fixed().rotated(rotation(dice.quat())));
    let block = world.add(dynamic(cuboid(0.5, 0.4, 0.3).mass(2.0), ORIGIN).rotated(rotation(dice.quat())));
    (block, world.join(Joint::generic(base, block, ORIGIN, direction(dice))).unwrap())
}

#[test]
fn any_mix_of_freedoms_is_locked_limited_sprung_or_driven() {
    for mut dice in trials(30) {
        let mut world = weightless();
        let (block, joint) = held_block(&mut world, &mut dice);
        let mut wanted = Vec::new();
        for freedom in freedoms() {
            let goal = dice.between(-0.6, 0.6);
            let (drive, travel) = match dice.below(4) {
                0 => (None, 0.0),
                1 => (Some(Drive::FREE.sprung(200.0, 30.0).target(goal)), goal),
                2 => (Some(Drive::FREE.limits(-1.0, goal.abs()).motor(1.0, 50.0)), goal.abs()),
                _ => (Some(Drive::FREE.limits(-goal.abs(), 1.0).sprung(200.0, 30.0).target(-0.7)), -goal.abs()),
            };
            world.joint_mut(joint).unwrap().set_drive(freedom, drive).unwrap();
            assert_eq!(world.joint(joint).unwrap().drive(freedom), drive);
            wanted.push((freedom, travel));
        }
        world.edit(block).set_velocity(vector(dice.in_cube(1.0))).unwrap();
        world.run(3.0);
        for (freedom, travel) in wanted {
            assert_near!(world.joint(joint).unwrap().travel(freedom), travel, 0.02, "{freedom:?}");
        }
    }
}

#[test]
fn a_motor_on_each_freedom_runs_at_its_speed() {
    for (freedom, mut dice) in freedoms().zip(trials(6)) {
        let mut world = weightless();
        let (_, joint) = held_block(&mut world, &mut dice);
        let motor = Some(Motor { speed: 0.8, max_force: 1e4 });
        world.joint_mut(joint).unwrap().set_drive(freedom, Drive { motor, ..Drive::FREE }).unwrap();
        world.run(1.0);
        for other in freedoms() {
            let travel = if other == freedom { 0.8 } else { 0.0 };
            assert_near!(world.joint(joint).unwrap().travel(other), travel, 0.01, "{other:?} with {freedom:?} driven");
        }
    }
}

#[test]
fn frames_in_each_bodys_own_space_are_brought_together() {
    let mut world = weightless();
    let base = world.add(Body::fixed().at(xy(1.0, 0.0)).rotated(turn(0.3)));
    let block = world.add(dynamic(cuboid(1.0, 0.5, 0.5), xy(2.0, 0.5)));
    let frames = [Pose::new(xy(0.5, 0.0), turn(0.2)), Pose::new(xy(-0.5, 0.0), turn(-0.1))];
    let joint = world.join(Joint::weld(base, block, ORIGIN).frames(frames[0], frames[1])).unwrap();
    assert_near!(world.joint(joint).unwrap().angle(), -0.6, 1e-5);
    assert_near!(world.joint(joint).unwrap().frames()[1].position, frames[1].position, 1e-6);
    world.run(4.0);
    let anchor = xy(1.0 + 0.5 * 0.3f32.cos(), 0.5 * 0.3f32.sin());
    assert_near!(world.position(block), anchor + xy(0.6f32.cos(), 0.6f32.sin()) * 0.5, 2e-3);
}

/// A chain of limbs from a fixed shoulder, held by springs alone.
fn active_limbs(world: &mut World, count: usize) -> Vec<(BodyId, JointId)> {
    let (mut parent, muscle) = (world.add(Body::fixed()), Drive::FREE.sprung(4000.0, 200.0));
    let limb = |index: usize| {
        let limb = world.add(dynamic(cuboid(0.3, 0.08, 0.08).mass(1.5), xy(0.3 * index as f32 + 0.15, 0.0)));
        let socket = about(Joint::ball(parent, limb, xy(0.3 * index as f32, 0.0)), Vec3::X);
        let turns = freedoms().filter(|freedom| matches!(freedom, Freedom::TurnX | Freedom::TurnY | Freedom::TurnZ));
        parent = limb;
        (limb, world.join(turns.fold(socket, |socket, freedom| socket.drive(freedom, muscle))).unwrap())
    };
    (0..count).map(limb).collect()
}

#[test]
fn an_active_ragdoll_holds_its_pose_under_gravity_and_recovers_from_a_shove() {
    for mut dice in trials(5) {
        let mut world = earth();
        let limbs = active_limbs(&mut world, 3);
        let poses = [(); 3].map(|()| {
            rotation(Quat::from_scaled_axis(dice.in_cube(0.7) * Vec3::new(f32::from(!FLAT), f32::from(!FLAT), 1.0)))
        });
        limbs.iter().zip(poses).for_each(|(&(_, joint), pose)| world.joint_mut(joint).unwrap().set_pose(pose).unwrap());
        for shove in [ORIGIN, direction(&mut dice) * 20.0] {
            world.edit(limbs[2].0).set_velocity(shove).unwrap();
            world.run(2.0);
            let mut wanted = Quat::IDENTITY;
            for (&(limb, _), pose) in limbs.iter().zip(poses) {
                wanted *= rotation_in_3d(pose);
                // The weight bends the three springs by at most (20 + 9 + 2 N m) / 4000 in all.
                let got = rotation_in_3d(world.body(limb).unwrap().rotation());
                assert_near!((got.inverse() * wanted).xyz().length() * 2.0, 0.0, 0.012);
            }
        }
    }
}

#[test]
fn a_spring_sags_from_its_target_by_its_load_over_its_stiffness() {
    let mut world = earth();
    let (base, block) = (world.add(Body::fixed()), world.add(dynamic(ball(0.2).mass(3.0), ORIGIN)));
    let joint = world.join(Joint::slider(base, block, ORIGIN, Vector::Y).sprung(300.0, 60.0).target(0.5)).unwrap();
    world.run(3.0);
    assert_near!(world.joint(joint).unwrap().distance(), 0.5 - 3.0 * G / 300.0, 2e-3);
}

#[test]
fn a_spinning_wheel_steers_about_its_suspension() {
    let mut world = weightless();
    let (base, wheel) = (world.add(Body::fixed()), world.add(dynamic(ball(0.3).mass(10.0), ORIGIN)));
    let joint = world.join(Joint::wheel(base, wheel, ORIGIN, Vector::Y).sprung(1e3, 1e2).motor(20.0, 100.0)).unwrap();
    let steered =
        world.joint_mut(joint).unwrap().set_drive(Freedom::STEERING, Drive::FREE.sprung(2e3, 1e2).target(0.5));
    if FLAT {
        return assert!(matches!(steered, Err(Error::Invalid { field: "freedom", .. })));
    }
    world.run(1.0);
    let spin = angular_in_3d(world.body(wheel).unwrap().angular_velocity());
    assert!(spin.abs_diff_eq(Quat::from_rotation_y(0.5) * Vec3::Z * 20.0, 0.2), "{spin}");
}

#[test]
fn a_disabled_joint_holds_nothing_and_keeps_its_frames() {
    let mut world = earth();
    let ground = world.fix(slab(20.0));
    let block = world.add(dynamic(cuboid(1.0, 1.0, 1.0), xy(0.0, 1.0)));
    let joint = world.join(Joint::weld(ground, block, xy(0.0, 1.0))).unwrap();
    world.run(1.0);
    world.joint_mut(joint).unwrap().set_enabled(false);
    world.run(1.5);
    assert_near!(world.position(block).y, 0.5, 2e-3);
    assert!(world.is_asleep() && !world.joint(joint).unwrap().is_enabled());
    world.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    world.joint_mut(joint).unwrap().set_enabled(true);
    world.run(3.0);
    assert_near!(world.position(block).y, 1.0, 2e-3);
}

#[test]
fn a_bad_drive_is_refused_and_changes_nothing() {
    let mut world = weightless();
    let (block, generic) = held_block(&mut world, &mut trials(1).next().unwrap());
    let base = world.add(Body::fixed());
    let hinge = world.join(Joint::hinge(base, block, ORIGIN)).unwrap();
    let before = world.state_hash();
    for (joint, freedom, drive, named) in [
        (generic, Freedom::X, Some(Drive::FREE.limits(1.0, 0.0)), "limits"),
        (generic, Freedom::X, Some(Drive::FREE.motor(1.0, -1.0)), "max_force"),
        (generic, Freedom::Y, Some(Drive::FREE.target(f32::NAN)), "target"),
        (hinge, Freedom::X, Some(Drive::FREE), "freedom"),
        (hinge, Freedom::TurnZ, None, "freedom"),
    ] {
        let result = world.joint_mut(joint).unwrap().set_drive(freedom, drive);
        assert!(matches!(result, Err(Error::Invalid { field, .. }) if field == named), "{result:?}");
    }
    assert_eq!(world.state_hash(), before);
}
