//! What each kind of joint holds, and what it leaves free.

use super::*;

/// A world with a bare static body to join things to.
pub fn with_frame(mut world: World) -> (World, BodyId) {
    let frame = world.add(Body::fixed());
    (world, frame)
}

/// A bar of mass 1 from the origin to x = 1. Its inertia about its end is [`BAR_INERTIA`].
pub fn bar() -> Body {
    dynamic(cuboid(1.0, 0.1, 0.1).mass(1.0), xy(0.5, 0.0))
}

pub const BAR_INERTIA: f32 = 0.25 + 1.01 / 12.0;

/// When `value` passes through zero in the next `seconds`.
pub fn crossings(world: &mut World, seconds: f32, value: &dyn Fn(&World) -> f32) -> Vec<f32> {
    let mut times = Vec::new();
    for _ in 0..steps_in(seconds) {
        let before = value(world);
        world.tick();
        if before * value(world) < 0.0 {
            times.push(world.time() as f32 - DT * value(world) / (value(world) - before));
        }
    }
    times
}

#[test]
fn a_pendulum_keeps_time_and_height_on_a_rod_a_rope_or_a_pivot() {
    type Hang = fn(BodyId, BodyId, Vector) -> Joint;
    let hangs: [Hang; 4] = [
        |frame, bob, at| Joint::rod(frame, bob, ORIGIN, at),
        |frame, bob, at| Joint::rope(frame, bob, ORIGIN, at, 1.0),
        |frame, bob, _| Joint::hinge(frame, bob, ORIGIN),
        |frame, bob, _| Joint::ball(frame, bob, ORIGIN),
    ];
    for (hang, mut dice) in hangs.into_iter().zip(trials(4)) {
        let ((mut world, frame), angle) = (with_frame(earth()), dice.between(0.5, 1.0));
        let start = xy(angle.sin(), -angle.cos());
        let bob = world.add(dynamic(ball(0.02), start));
        world.join(hang(frame, bob, start)).unwrap();
        let swing = std::cell::Cell::new(0f32);
        let times = crossings(&mut world, 3.0, &|world| {
            swing.set(swing.get().max(if world.time() > 1.5 { world.position(bob).x } else { 0.0 }));
            world.position(bob).x
        });
        let period = 2.0 * PI / G.sqrt() * (1.0 + angle.powi(2) / 16.0 + 11.0 * angle.powi(4) / 3072.0);
        assert_near!(times[2] - times[0], period, 5e-3 * period);
        assert_near!(swing.get(), start.x, 0.03 * start.x);
    }
}

/// Shakes a body that is joined to a frame, both turned anyhow, and gives `check` each pose of it.
/// They start at the origin, and the joint is built along the world's axes.
fn shake(join: fn(BodyId, BodyId) -> Joint, check: &dyn Fn(Vec3, Quat)) -> (f32, f32) {
    let (mut moved, mut turned) = (0f32, 0f32);
    for mut dice in trials(4) {
        let mut world = earth();
        let frame = world.add(Body::fixed().at(vector(dice.in_cube(3.0))).rotated(rotation(dice.quat())));
        let start = rotation(dice.quat());
        let body =
            world.add(dynamic(cuboid(0.6, 0.4, 0.5).mass(1.0).at(vector(dice.in_cube(0.3))), ORIGIN).rotated(start));
        world.join(join(frame, body)).unwrap();
        for _ in 0..steps_in(1.0) {
            world.edit(body).apply_force_at(vector(dice.in_cube(30.0)), vector(dice.in_cube(0.3))).unwrap();
            world.tick();
            let pose = world.get(body).pose();
            check(vector_in_3d(pose.position), rotation_in_3d(pose.rotation) * rotation_in_3d(start).inverse());
            (moved, turned) = (moved.max(pose.position.length()), turned.max(angle_between(pose.rotation, start)));
        }
    }
    (moved, turned)
}

#[test]
fn a_hinge_only_turns_about_its_axis() {
    let (moved, turned) =
        shake(|a, b| Joint::hinge(a, b, ORIGIN), &|_, turn| assert_near!(turn * Vec3::Z, Vec3::Z, 0.01));
    assert!(moved < 3e-3 && turned > 0.5, "moved {moved}, turned {turned}");
}

#[test]
fn a_ball_joint_turns_every_way() {
    let tilt = std::cell::Cell::new(0f32);
    let (moved, turned) = shake(|a, b| Joint::ball(a, b, ORIGIN), &|_, turn| {
        tilt.set(tilt.get().max((turn * Vec3::Z).distance(Vec3::Z)))
    });
    assert!(
        moved < 3e-3 && turned > 0.5 && (FLAT || tilt.get() > 0.5),
        "moved {moved}, turned {turned}, tilted {tilt:?}"
    );
}

#[test]
fn a_slider_only_slides() {
    let along = Vec3::new(0.8, 0.6, 0.0);
    let (moved, turned) = shake(|a, b| Joint::slider(a, b, ORIGIN, xy(4.0, 3.0)), &|at, _| {
        assert_near!(at.reject_from(along), Vec3::ZERO, 5e-3)
    });
    assert!(moved > 1.0 && turned < 0.01, "moved {moved}, turned {turned}");
}

#[test]
fn a_wheel_slides_and_turns_about_its_axle() {
    let (moved, turned) = shake(|a, b| Joint::wheel(a, b, ORIGIN, Vector::Y).limits(-1.0, 1.0), &|at, turn| {
        assert_near!(at.with_y(0.0), Vec3::ZERO, 5e-3);
        assert_near!(turn * Vec3::Z, Vec3::Z, 0.02);
    });
    assert!(moved > 0.9 && turned > 0.5, "moved {moved}, turned {turned}");
}

#[test]
fn a_weld_holds_everything() {
    let (moved, turned) = shake(|a, b| Joint::weld(a, b, xy(0.2, 0.1)), &|_, _| {});
    assert!(moved < 3e-3 && turned < 0.01, "moved {moved}, turned {turned}");
}

#[test]
fn a_hinge_turns_about_the_axis_that_it_is_given() {
    if !FLAT {
        let join = |a, b| about(Joint::hinge(a, b, ORIGIN), Vec3::new(3.0, 0.0, 4.0));
        let axis = Vec3::new(0.6, 0.0, 0.8);
        assert!(shake(join, &|_, turn| assert_near!(turn * axis, axis, 0.01)).1 > 0.5);
    }
}

#[test]
fn a_rope_is_slack_until_it_is_taut_and_a_rod_also_pushes() {
    let (mut world, frame) = with_frame(earth());
    let [on_rope, on_rod] = [0.0, 5.0].map(|x| world.add(dynamic(ball(0.1), xy(x, 1.0))));
    let rope = world.join(Joint::rope(frame, on_rope, ORIGIN, xy(0.0, 1.0), 2.0)).unwrap();
    world.join(Joint::rod(frame, on_rod, xy(5.0, 0.0), xy(5.0, 1.0))).unwrap();
    world.run(0.7);
    assert_near!(world.position(on_rope), xy(0.0, 1.0 - 0.245 * G), 1e-3);
    world.run(1.3);
    assert_near!(world.position(on_rope), xy(0.0, -2.0), 3e-3);
    assert_near!(world.position(on_rod), xy(5.0, 1.0), 3e-3);

    world.joint_mut(rope).unwrap().set_length(3.0).unwrap();
    world.run(2.0);
    assert_near!(world.joint(rope).unwrap().distance(), 3.0, 3e-3);
}

#[test]
fn a_spring_has_the_period_sag_and_decay_of_its_constants() {
    let hang = |damping| {
        let (mut world, frame) = with_frame(earth());
        let bob = world.add(dynamic(ball(0.1).mass(2.0), xy(0.0, -1.0)));
        world.join(Joint::spring(frame, bob, ORIGIN, xy(0.0, -1.0), 1.0, 50.0, damping)).unwrap();
        (world, bob)
    };
    let sag = 2.0 * G / 50.0;
    for damping in [0.0, 4.0, 12.0] {
        let ((mut world, bob), decay) = (hang(damping), damping / 4.0);
        let rate = (25.0f32 - decay * decay).sqrt();
        for _ in 0..steps_in(2.0) {
            world.tick();
            let time = world.time() as f32;
            let swing = (-decay * time).exp() * ((rate * time).cos() + decay / rate * (rate * time).sin());
            assert_near!(
                world.position(bob).y,
                -1.0 - sag + sag * swing,
                0.05 * sag,
                "at {time} s, damped by {damping}"
            );
        }
    }
}

#[test]
fn a_drag_brings_its_point_to_the_target_and_wakes_the_body() {
    let (mut world, body) = bad_input::quiet_world();
    let grip = xy(0.4, 0.9);
    let drag = world.join(Joint::drag(body, grip)).unwrap();
    world.run(2.0);
    world.joint_mut(drag).unwrap().set_target(xyz(3.0, 4.0, 1.0)).unwrap();
    world.run(3.0);
    assert_eq!(world.joint(drag).unwrap().anchors()[0], xyz(3.0, 4.0, 1.0));
    assert_near!(world.get(body).pose().transform_point(xy(0.4, 0.4)), xyz(3.0, 4.0, 1.0), 0.1);

    world.joint_mut(drag).unwrap().set_target(xy(0.0, -50.0)).unwrap();
    world.run(2.0);
    assert!(world.position(body).y > 0.3, "dragged into the floor, to {}", world.position(body));
}

#[test]
fn joined_bodies_in_free_space_keep_their_momentum() {
    let joins: [fn(BodyId, BodyId) -> Joint; 4] = [
        |a, b| Joint::hinge(a, b, ORIGIN),
        |a, b| Joint::weld(a, b, ORIGIN),
        |a, b| Joint::slider(a, b, ORIGIN, Vector::X).limits(-0.2, 0.2),
        |a, b| Joint::rod(a, b, xy(-0.3, 0.1), xy(0.4, 0.0)),
    ];
    for (join, mut dice) in joins.into_iter().zip(trials(4)) {
        let mut world = weightless();
        let [a, b] = [-0.5, 0.5]
            .map(|x| world.throw(cuboid(0.8, 0.3, 0.4).mass(2.0 + x), xy(x, 0.0), vector(dice.in_cube(2.0))));
        world.join(join(a, b)).unwrap();
        let (momentum, energy) = (world.momentum(), world.kinetic_energy());
        world.run(5.0);
        assert_near!(world.momentum(), momentum, 1e-3);
        assert!(world.kinetic_energy() <= 1.001 * energy);
    }
}

#[test]
fn a_joint_follows_a_kinematic_body_and_a_change_of_mass() {
    let mut world = earth();
    let hook = world.add(Body::kinematic());
    let body = world.add(bar());
    world.join(Joint::weld(hook, body, ORIGIN)).unwrap();
    world.run(1.0);
    assert!(world.get(body).is_asleep());
    world.attach(body, ball(0.2).mass(1.0).at(xy(-1.0, 0.3))).unwrap();
    world.edit(hook).set_velocity(xy(1.0, 0.0)).unwrap();
    world.edit(hook).set_angular_velocity(about_z(FRAC_PI_2)).unwrap();
    world.run(1.0);
    assert_near!(world.position(body), xy(1.0, 0.5), 5e-3);
}

#[test]
fn a_joint_that_is_torn_apart_by_a_teleport_closes_without_exploding() {
    let joins: [fn(BodyId, BodyId, Vector) -> Joint; 3] =
        [|a, b, at| Joint::hinge(a, b, at).limits(-1.0, 1.0), Joint::ball, Joint::weld];
    for (join, mut dice) in joins.into_iter().cycle().zip(trials(60)) {
        let mut world = weightless();
        let kinds = [dice.one_of(&[BodyKind::Static, BodyKind::Dynamic]), BodyKind::Dynamic];
        let [a, b] = kinds.map(|kind| {
            let reach = dice.magnitude(0.1, 1.0);
            world.add(Body::new(kind).at(vector(dice.in_cube(1.0))).with(any_shape(&mut dice, reach).mass(1.0)))
        });
        let joint = world.join(join(a, b, world.position(b))).unwrap();
        world.edit(b).set_pose(Pose::new(vector(dice.in_cube(2.0)), rotation(dice.quat()))).unwrap();
        for _ in 0..steps_in(3.0) {
            world.tick();
            // No faster than closing the whole gap in one step.
            assert!(world.velocity(b).length() < 4.0 / DT, "it flies at {}", world.velocity(b));
        }
        let [on_a, on_b] = world.joint(joint).unwrap().anchors();
        assert_near!(on_b, on_a, 0.01);
        let [axle_a, axle_b] = [a, b].map(|body| rotation_in_3d(world.get(body).rotation()) * Vec3::Z);
        if world.joint(joint).unwrap().kind() != carom::JointKind::Ball {
            assert_near!(axle_b, axle_a, 0.02);
        }
    }
}
