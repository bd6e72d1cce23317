//! Gears and pulleys.

use carom::Error;

use super::*;

fn wheel(world: &mut World, mount: BodyId, x: f32, mass: f32) -> (BodyId, JointId) {
    let wheel = world.add(dynamic(ball(0.3).mass(mass), xy(x, 0.0)));
    (wheel, world.join(Joint::hinge(mount, wheel, xy(x, 0.0))).unwrap())
}

fn spin(world: &World, body: BodyId) -> f32 {
    angular_in_3d(world.body(body).unwrap().angular_velocity()).z
}

#[test]
fn a_train_of_gears_keeps_its_ratio_and_its_teeth_in_mesh() {
    for mut dice in trials(4) {
        let (mut world, ratio) = (earth(), dice.one_of(&[-3.0, -0.5, 2.0, 1.0]));
        let frame = world.add(Body::fixed());
        let wheels = [0.0, 1.0, 2.0].map(|x| wheel(&mut world, frame, x, dice.magnitude(1.0, 100.0)));
        world.joint_mut(wheels[0].1).unwrap().set_motor(Some((2.0, 1e6))).unwrap();
        wheels.windows(2).for_each(|two| _ = world.join(Joint::gear(two[0].1, two[1].1, ratio)).unwrap());
        world.run(5.0);
        assert_near!(spin(&world, wheels[2].0), 2.0 * ratio * ratio, 0.005 * ratio * ratio);
        let slip =
            world.joint(wheels[2].1).unwrap().angle() - world.joint(wheels[0].1).unwrap().angle() * ratio * ratio;
        assert_near!((0.5 * slip).sin(), 0.0, 0.01);
    }
}

#[test]
fn a_rack_falls_as_slowly_as_its_pinions_inertia_says() {
    for is_reversed in [false, true] {
        let mut world = earth();
        let frame = world.add(Body::fixed());
        let (_, axle) = wheel(&mut world, frame, 0.0, 4.0);
        let rack = world.add(dynamic(cuboid(0.1, 2.0, 0.1).mass(1.0), xy(0.5, 0.0)));
        let [a, b] = if is_reversed { [rack, frame] } else { [frame, rack] };
        let guide = world.join(Joint::slider(a, b, xy(0.5, 0.0), Vector::Y)).unwrap();
        world.join(Joint::gear(axle, guide, 0.3)).unwrap();
        world.run(1.0);
        let wheel_as_mass = 4.0 * if FLAT { 0.5 } else { 0.4 };
        assert_near!(world.position(rack).y, -0.5 * G / (1.0 + wheel_as_mass), 0.01);
        assert_near!(world.joint(guide).unwrap().distance().signum(), if is_reversed { 1.0 } else { -1.0 }, 0.0);
    }
}

#[test]
fn gears_on_a_free_body_keep_its_angular_momentum() {
    let mut world = weightless();
    let carrier = world.add(dynamic(cuboid(3.0, 0.2, 0.2).mass(5.0), ORIGIN));
    let [first, second] = [-1.0, 1.0].map(|x| wheel(&mut world, carrier, x, 8.0));
    world.join(Joint::gear(first.1, second.1, -3.0)).unwrap();
    world.joint_mut(first.1).unwrap().set_motor(Some((4.0, 10.0))).unwrap();
    world.run(2.0);
    let relative = |wheel: BodyId| spin(&world, wheel) - spin(&world, carrier);
    assert_near!(relative(first.0), 4.0, 0.02);
    assert_near!(relative(second.0), -12.0, 0.06);
    let (of_wheel, of_bar) = (8.0 * 0.09 * if FLAT { 0.5 } else { 0.4 }, 5.0 * (9.0 + 0.04) / 12.0);
    let whole = of_bar + 2.0 * (8.0 + of_wheel);
    assert_near!(spin(&world, carrier), 8.0 * of_wheel / whole, 0.01 * 8.0 * of_wheel / whole);
}

#[test]
fn a_gear_goes_with_either_of_its_joints_and_refuses_what_it_cannot_turn() {
    let mut world = weightless();
    let (frame, loose) = (world.add(Body::fixed()), world.add(dynamic(ball(0.1), xy(0.0, 5.0))));
    let [first, second, third] =
        [(frame, 0.0), (frame, 1.0), (loose, 2.0)].map(|(on, x)| wheel(&mut world, on, x, 1.0).1);
    let weld = world.join(Joint::weld(frame, loose, ORIGIN)).unwrap();
    for (other, ratio, named) in
        [(weld, 1.0, "second"), (first, 1.0, "second"), (third, 1.0, "second"), (second, 0.0, "ratio")]
    {
        let result = world.join(Joint::gear(first, other, ratio));
        assert!(matches!(result, Err(Error::Invalid { field, .. }) if field == named), "{result:?}");
    }
    let gear = world.join(Joint::gear(first, second, 2.0)).unwrap();
    world.unjoin(second).unwrap();
    world.tick();
    let ends: Vec<_> = world.joint_events().iter().map(|event| (event.joint, event.cause)).collect();
    assert_eq!(ends, [(gear, JointEnd::JointRemoved)]);
}

fn hang_on_pulley(world: &mut World, masses: [f32; 2], ratio: f32) -> [BodyId; 2] {
    let weights = [0, 1].map(|side| world.add(dynamic(ball(0.1).mass(masses[side]), xy(2.0 * side as f32 + 4.0, 0.0))));
    let (anchors, over) = ([xy(4.0, 0.1), xy(6.0, 0.1)], [xy(4.0, 20.0), xy(6.0, 20.0)]);
    world.join(Joint::pulley(weights[0], weights[1], anchors, over, ratio)).unwrap();
    weights
}

#[test]
fn weights_on_a_pulley_move_as_in_atwoods_machine() {
    for mut dice in trials(6) {
        let (mut world, heavy, ratio) = (earth(), dice.magnitude(0.1, 1000.0), dice.one_of(&[1.0, 2.0, 0.5]));
        let [a, b] = hang_on_pulley(&mut world, [1.0, heavy], ratio);
        world.run(1.0);
        let fall = 0.5 * G * (heavy - ratio) / (heavy + ratio * ratio);
        assert_near!(world.position(b).y, -fall, 0.01);
        assert_near!(world.position(a).y, ratio * fall, 0.01);
    }
}

#[test]
fn swinging_weights_on_a_pulley_gain_no_energy() {
    let mut world = earth();
    let [a, b] = hang_on_pulley(&mut world, [1.0, 1.1], 1.0);
    world.edit(a).set_velocity(xyz(-5.0, 0.0, 2.0)).unwrap();
    let energy = |world: &World| world.kinetic_energy() + G * (world.position(a).y + 1.1 * world.position(b).y);
    let start = energy(&world);
    world.run(4.0);
    assert_near!(energy(&world), 0.995 * start, 0.01 * start);
}

#[test]
fn gears_and_pulleys_are_stored_and_predicted() {
    let mut world = earth();
    let frame = world.add(Body::fixed());
    let [first, second] = [0.0, 1.0].map(|x| wheel(&mut world, frame, x, 2.0));
    world.join(Joint::gear(first.1, second.1, -2.0)).unwrap();
    world.edit(first.0).set_angular_velocity(about_z(5.0)).unwrap();
    let [weight, _] = hang_on_pulley(&mut world, [1.0, 2.0], 1.0);
    world.run(0.2);
    let mut others = determinism::run_otherwise(&world).to_vec();
    others.push(weightless());
    others[2].restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    let predictions = [second.0, weight].map(|body| (body, world.predict(body, Trial::new(0.5)).unwrap()));
    determinism::assert_in_step(&mut world, &mut others, 0.5);
    for (body, prediction) in predictions {
        let end = prediction.samples().last().unwrap();
        assert_eq!(
            (end.velocity, end.angular_velocity),
            (world.body(body).unwrap().velocity(), world.body(body).unwrap().angular_velocity())
        );
    }
}
