use crate::*;
use bevy::ecs::entity_disabling::Disabled;

/// A fixed point at the origin and a block of weight 10 two below it.
fn hanging() -> (Rig, Entity, Entity) {
    let mut rig = Rig::new(10.0);
    let (hook, load) = (rig.spawn(Body::fixed()), rig.block(0.0, -2.0));
    (rig, hook, load)
}

#[test]
fn every_kind_bears_its_load_until_it_is_despawned() {
    let (up, zero) = (Vec2::Y * 2.0, Vec2::ZERO);
    for kind in 0..9 {
        let (mut rig, a, b) = hanging();
        let joint = rig.spawn(match kind {
            0 => Joint::hinge(a, b, up),
            1 => Joint::ball(a, b, up),
            2 => Joint::slider(a, b, zero, Vec2::X),
            3 => Joint::weld(a, b, zero),
            4 => Joint::wheel(a, b, zero, Vec2::X),
            5 => Joint::rod(a, b, zero, zero),
            6 => Joint::rope(a, b, zero, zero, 2.0),
            7 => Joint::spring(a, b, zero, zero, 1.9, 100.0, 20.0),
            _ => Joint::drag(b, zero),
        });
        assert_eq!(rig.collect::<Rejected>(120), []);
        assert_within(rig.position(b).y, -2.0, 0.02);
        assert_within(rig.physics().joint(joint).unwrap().force().y, 10.0, 0.1);
        rig.entity(joint).despawn();
        assert_eq!(rig.collect::<JointEnded>(60), []);
        assert!(rig.position(b).y < -6.0);
    }
}

#[test]
fn a_3d_door_follows_its_frames_its_motor_and_its_limits() {
    let mut rig = Rig::new(10.0);
    let post = rig.spawn((d3::Body::fixed(), Transform::from_rotation(Quat::from_rotation_x(-90f32.to_radians()))));
    let place = at(1.0, 0.0).with_scale(vec3(2.0, 3.0, 0.1));
    let door = rig.spawn((d3::Body::dynamic(), d3::Collider::cuboid(1.0, 1.0, 1.0), place));
    rig.entity(door).insert(d3::Joint::hinge(post, door, Vec3::NEG_X * 0.5).motor(1.0, 1e3));
    rig.run(60);
    assert_within(rig.deep().joint(door).unwrap().angle(), 1.0, 0.02);
    let mut joint = rig.get::<d3::Joint>(door);
    (joint.motor, joint.limits) = (Some((-2.0, 50.0)), Some((-0.5, 2.0)));
    rig.run(90);
    assert!(rig.drawn(door).abs_diff_eq(Quat::from_rotation_y(-0.5) * Vec3::X, 0.02), "{}", rig.drawn(door));
}

#[test]
fn a_winch_and_a_drag_follow_their_edits() {
    let (mut rig, hook, load) = hanging();
    let joint = rig.spawn(Joint::rope(hook, load, Vec2::ZERO, Vec2::ZERO, 2.0));
    rig.run(90);
    rig.get::<Joint>(joint).length = Some(3.0);
    rig.run(90);
    assert_within(rig.position(load).y, -3.0, 0.01);
    rig.entity(joint).insert(Joint::drag(load, Vec2::ZERO));
    rig.get::<Joint>(joint).target = Some(vec2(4.0, 1.0));
    rig.run(90);
    assert!(rig.position(load).abs_diff_eq(vec2(4.0, 1.0), 0.02));
    let [[_, target, ..]] = rig.physics().joint_lines(1.0).collect::<Vec<_>>()[..] else {
        panic!("expected one joint")
    };
    assert_eq!(target, vec2(4.0, 1.0));
}

#[test]
fn a_break_is_reported_once_and_removes_the_component() {
    let (mut rig, hook, load) = hanging();
    let joint = rig.spawn(Joint::weld(hook, load, Vec2::ZERO).breaks_at(5.0, f32::INFINITY));
    rig.entity(joint).observe(|ended: On<JointEnded>, mut commands: Commands| {
        commands.entity(ended.bodies[1]).insert(Name::new("fallen"));
    });
    let [ended] = rig.collect::<JointEnded>(60)[..] else { panic!("expected one break") };
    assert_eq!((ended.entity, ended.bodies, ended.cause), (joint, [hook, load], JointEnd::Broke));
    assert!(!rig.entity(joint).contains::<Joint>() && rig.entity(load).contains::<Name>());
    assert!(rig.position(load).y < -6.0);
}

#[test]
fn a_joint_goes_and_comes_back_with_its_body() {
    let (mut rig, hook, load) = hanging();
    let joint = rig.spawn(Joint::weld(hook, load, Vec2::ZERO));
    rig.run(2);
    let causes = |rig: &mut Rig| -> Vec<_> { rig.collect::<JointEnded>(2).iter().map(|ended| ended.cause).collect() };
    rig.entity(load).insert(Disabled);
    assert_eq!(causes(&mut rig), [JointEnd::BodyRemoved]);
    rig.entity(load).remove::<Disabled>();
    rig.run(2);
    assert!(rig.physics().joint(joint).is_some());
    rig.0.world_mut().resource_mut::<Physics>().replace_world(bevy_carom::carom::World::new(Vec2::ZERO));
    rig.run(2);
    assert!(rig.physics().joint(joint).is_some());
    rig.entity(hook).despawn();
    assert_eq!(causes(&mut rig), [JointEnd::BodyRemoved]);
    assert!(rig.physics().joint(joint).is_none() && rig.collect::<Rejected>(2).is_empty());
}

#[test]
fn a_bad_joint_is_named_and_skipped_and_a_bad_edit_keeps_the_old_one() {
    let (mut rig, hook, load) = hanging();
    let (nobody, good) = (rig.spawn(()), Joint::hinge(hook, load, Vec2::ZERO));
    for (bad, cause) in [
        (Joint::weld(load, load, Vec2::ZERO), "another body"),
        (Joint::weld(nobody, load, Vec2::ZERO), "not a body"),
        (Joint::weld(hook, load, Vec2::ZERO).motor(1.0, 1.0), "motor"),
        (good.clone().limits(1.0, -1.0), "limits"),
    ] {
        let joint = rig.spawn(bad.clone());
        rig.expect_rejection(joint, cause);
        assert_eq!(rig.physics().world().joints().count(), 0);
        rig.entity(joint).insert(good.clone());
        rig.run(1);
        let id = rig.physics().joint(joint).unwrap().id();
        rig.entity(joint).insert(bad);
        rig.expect_rejection(joint, cause);
        assert_eq!(rig.physics().joint(joint).unwrap().id(), id);
        rig.entity(joint).despawn();
    }
}
