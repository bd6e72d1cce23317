//! The examples of joints.

use super::*;
use bevy_carom::{Body, Collider, Joint, Velocity};

in_both_dimensions! {
    chain: chain_2d, chain_3d;
    distance: distance_joint_2d, distance_joint_3d;
    fixed: fixed_joint_2d, fixed_joint_3d;
    motors: joint_motors_2d, joint_motors_3d;
    prismatic: prismatic_joint_2d, prismatic_joint_3d;
    revolute: revolute_joint_2d, revolute_joint_3d;
}

fn point<D: Dimension>(x: f32, y: f32) -> D::Vector {
    D::from_vec3(vec3(x, y, 0.0))
}

/// A kinematic body at the origin, which turns about z.
fn spindle<D: Dimension>(rig: &mut Rig, spin: f32) -> Entity {
    let spindle = rig.spawn(Body::<D>::kinematic());
    let turn = move |mut physics: ResMut<bevy_carom::Physics<D>>, time: Res<Time>| -> Result {
        let Some(mut body) = physics.body_mut(spindle) else { return Ok(()) };
        let rotation = D::from_quat(Quat::from_rotation_z(spin * time.elapsed_secs()));
        Ok(body.move_to(carom::Pose::new(default(), rotation))?)
    };
    rig.0.add_systems(FixedUpdate, turn);
    spindle
}

fn chain<D: Dimension>() {
    const PITCH: f32 = 0.1;
    let mut rig = Rig::new(10.0);
    let mut links = vec![rig.spawn(Body::<D>::kinematic())];
    for link in 1..=100 {
        let bead = rig.spawn((Body::<D>::dynamic(), Collider::<D>::ball(0.04), at(0.0, -PITCH * link as f32)));
        rig.spawn(Joint::<D>::ball(links[link - 1], bead, point::<D>(0.0, PITCH / 2.0)));
        links.push(bead);
    }
    for step in 0..180 {
        rig.get::<Velocity<D>>(links[0]).linear = point::<D>(3.0 * (step as f32 / 20.0).sin(), 0.0);
        rig.run(1);
    }
    let length: f32 = links.windows(2).map(|pair| rig.place::<D>(pair[0]).distance(rig.place::<D>(pair[1]))).sum();
    assert_within(length, 100.0 * PITCH, 0.2);
    assert!(rig.place::<D>(links[100]).x > 0.1);
}

fn distance<D: Dimension>() {
    let mut rig = Rig::new(10.0);
    let (hook, centre) = (rig.spawn(Body::<D>::fixed()), D::Vector::default());
    let [rigid, soft] = [rig.cube::<D>(3.0, 0.0), rig.cube::<D>(0.0, -6.0)];
    rig.spawn(Joint::<D>::rod(hook, rigid, centre, centre));
    rig.spawn(Joint::<D>::spring(hook, soft, centre, centre, 6.0, 20.0, 9.0));
    rig.run(240);
    assert_within(rig.place::<D>(rigid).length(), 3.0, 0.01);
    assert_within(rig.place::<D>(soft).y, -6.5, 0.01);
}

fn fixed<D: Dimension>() {
    let mut rig = Rig::new(10.0);
    let (spindle, block) = (spindle::<D>(&mut rig, 1.0), rig.cube::<D>(2.0, 0.0));
    rig.spawn(Joint::<D>::weld(spindle, block, default()));
    rig.run(60);
    assert_within(rig.place::<D>(block).truncate().distance(Vec2::from_angle(1.0) * 2.0), 0.0, 0.01);
}

fn prismatic<D: Dimension>() {
    let mut rig = Rig::new(10.0);
    let (spindle, block) = (spindle::<D>(&mut rig, 1.0), rig.cube::<D>(2.0, 0.0));
    rig.spawn(Joint::<D>::slider(spindle, block, default(), point::<D>(1.0, 0.0)).limits(-1.0, 1.0));
    // It slides in while it is above the spindle, and out while it is below.
    for (steps, radius) in [(90, 1.0), (210, 3.0)] {
        rig.run(steps);
        assert_within(rig.place::<D>(block).length(), radius, 0.01);
    }
}

fn revolute<D: Dimension>() {
    let mut rig = Rig::new(10.0);
    let (spindle, block) = (spindle::<D>(&mut rig, 1.0), rig.cube::<D>(0.0, -2.0));
    let hinge = rig.spawn(Joint::<D>::hinge(spindle, block, point::<D>(0.0, 2.0)).limits(-0.5, 0.5));
    rig.run(100);
    assert_within(rig.of::<D>().joint(hinge).unwrap().angle(), -0.5, 0.01);
}

fn motors<D: Dimension>() {
    let mut rig = Rig::new(10.0);
    let frame = rig.spawn(Body::<D>::fixed());
    let [wheel, arm, piston] = [-3.0, 0.0, 3.0].map(|x| rig.cube::<D>(x, 0.0));
    let servo = Drive::FREE.sprung(100.0, 20.0).target(0.8);
    let spinning = rig.spawn(Joint::<D>::hinge(frame, wheel, default()).motor(2.0, 1e3));
    let turning = rig.spawn(Joint::<D>::hinge(frame, arm, default()).drive(Freedom::TurnZ, servo));
    rig.spawn(Joint::<D>::slider(frame, piston, default(), point::<D>(1.0, 0.0)).drive(Freedom::X, servo));
    rig.run(120);
    assert_within(rig.of::<D>().joint(spinning).unwrap().angle(), 4.0, 0.05);
    assert_within(rig.of::<D>().joint(turning).unwrap().angle(), 0.8, 0.01);
    assert_within(rig.place::<D>(piston).x, 3.8, 0.01);
    rig.get::<Joint<D>>(turning)[Freedom::TurnZ] = Some(servo.target(-0.4));
    rig.run(120);
    assert_within(rig.of::<D>().joint(turning).unwrap().angle(), -0.4, 0.01);
}

/// A rule of the game's own, as a force: this one keeps a body 3 from the origin, within its weight over its stiffness.
#[test]
fn custom_constraint() {
    let mut rig = Rig::new(10.0);
    let bob = rig.cube::<carom::D3>(0.0, -5.0);
    let hold = move |mut physics: ResMut<d3::Physics>, bodies: Query<(&Transform, &d3::Velocity)>| {
        let (place, velocity) = bodies.get(bob).unwrap();
        let (outward, length) = place.translation.normalize_and_length();
        physics.apply_force(bob, -outward * (500.0 * (length - 3.0) + 30.0 * velocity.linear.dot(outward)));
    };
    rig.0.add_systems(FixedUpdate, hold);
    rig.run(120);
    assert_within(rig.place::<carom::D3>(bob).y, -3.02, 0.005);
}
