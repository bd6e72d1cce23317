use crate::*;

#[test]
fn a_sensor_reports_a_bullet_and_is_no_contact() {
    let mut rig = Rig::new(0.0);
    let gate = rig.spawn((Collider::cuboid(1.0, 9.0).sensor(true), at(3.0, 0.0)));
    let ball = rig.ball(Vec2::ZERO, Vec2::X * 600.0);
    rig.entity(ball).observe(|overlap: On<Overlap>, mut commands: Commands| {
        commands.entity(overlap.other).insert(Name::new("passed"));
    });
    let [enter, exit] = rig.collect::<Overlap>(1)[..] else { panic!("expected an entry and an exit") };
    assert_eq!((enter.entity, enter.sensor, enter.other, enter.entered, exit.entered), (gate, gate, ball, true, false));
    assert_near(vec2(enter.time, exit.time) * 600.0, vec2(2.0, 4.0));
    assert!(rig.collect::<Contact>(1).is_empty() && rig.entity(gate).contains::<Name>());
}

#[test]
fn a_press_reports_what_it_crushes() {
    let mut rig = Rig::new(10.0);
    rig.floor();
    let victim = rig.block(0.0, 0.5);
    let press = rig.spawn((Body::kinematic(), Collider::cuboid(3.0, 1.0), Velocity::linear(Vec2::NEG_Y), at(0.0, 2.0)));
    let crush = rig.collect::<Crush>(60)[0];
    assert_eq!((crush.entity, crush.other, crush.crushed), (press, victim, victim));
}

#[test]
fn a_one_way_side_turns_with_its_entity() {
    for (from, velocity_after) in [(-3.0, -4.0), (3.0, -4.0)] {
        let mut rig = Rig::new(0.0);
        let body = rig.spawn(Body::fixed());
        let facing_left = Transform::from_rotation(Quat::from_rotation_z(90f32.to_radians()));
        rig.spawn((ChildOf(body), Collider::cuboid(9.0, 0.2).one_way(Vec2::Y), facing_left));
        let ball = rig.ball(Vec2::X * from, Vec2::NEG_X * 4.0 * from.signum());
        rig.run(90);
        assert_near(rig.velocity(ball), Vec2::X * velocity_after);
    }
}

#[test]
fn a_belt_carries_a_block_and_can_be_reversed() {
    let mut rig = Rig::new(10.0);
    let (belt, block) = (rig.floor(), rig.block(0.0, 0.5));
    for speed in [2.0, -1.0] {
        rig.get::<Collider>(belt).surface_velocity = Vec2::X * speed;
        rig.run(90);
        assert_near(rig.velocity(block), Vec2::X * speed);
    }
}

#[test]
fn rules_and_material_pairs_decide_a_bounce() {
    let rebound = |surface: Surface| {
        let mut rig = Rig::new(0.0);
        rig.0.world_mut().resource_mut::<Physics>().set_material_pair(0, 7, None, Some(0.25)).unwrap();
        let floor = rig.floor();
        rig.entity(floor).insert(surface);
        let ball = rig.ball(Vec2::Y, Vec2::NEG_Y * 4.0);
        rig.run(30);
        rig.velocity(ball).y
    };
    let dull = Surface::bouncy(0.5);
    assert_within(rebound(dull.clone()), 4.0, 1e-3);
    assert_within(rebound(dull.clone().restitution_rule(Combine::Average)), 3.0, 1e-3);
    assert_within(rebound(dull.material(7)), 1.0, 1e-3);
}
