use crate::*;
use bevy_carom::carom;

#[test]
fn a_ball_bundle_flies_bounces_and_rolls_as_the_engines_preset() {
    let (from, linear, angular) = (Vec3::Y, vec3(6.0, -1.0, 0.0), vec3(0.0, 20.0, 15.0));
    for &preset in Preset::ALL {
        let mut rig = Rig::new(10.0);
        let mut physics = rig.0.world_mut().resource_mut::<d3::Physics>();
        physics.set_air_density(Preset::AIR_DENSITY).unwrap();
        physics.set_wind(Vec3::Z).unwrap();
        let mut world = physics.world().clone();
        rig.spawn(d3::Collider::half_space());
        let ball = rig.spawn((d3::BallBundle::new(preset), at(from.x, from.y), d3::Velocity { linear, angular }));
        rig.run(180);

        world.spawn(carom::Body::fixed().with(carom::Collider::half_space())).unwrap();
        let twin =
            world.spawn(carom::Body::preset(preset).at(from).velocity(linear).angular_velocity(angular)).unwrap();
        (0..180).for_each(|_| world.step(1.0 / 60.0).unwrap());
        let (ours, twin) = (rig.deep().body(ball).unwrap(), world.body(twin).unwrap());
        assert_eq!((ours.pose(), ours.angular_velocity()), (twin.pose(), twin.angular_velocity()), "{preset:?}");
    }
}

#[test]
fn aerodynamics_can_be_added_spoilt_and_removed() {
    let mut rig = Rig::new(0.0);
    rig.0.world_mut().resource_mut::<Physics>().set_air_density(1.0).unwrap();
    let ball = rig.spawn((Body::dynamic(), Collider::ball(0.5).mass(1.0), Velocity::linear(Vec2::X * 4.0)));
    let after = |seconds: f32| Vec2::X / (0.25 + 0.5 * 0.4 * std::f32::consts::PI * 0.25 * seconds);
    rig.run(10);
    rig.entity(ball).insert(Aerodynamics::new().drag(0.4));
    rig.run(55);
    rig.entity(ball).insert(Aerodynamics::new().drag(-1.0));
    rig.expect_rejection(ball, "drag");
    assert_near(rig.velocity(ball), after(1.0));
    rig.entity(ball).remove::<Aerodynamics>();
    rig.run(60);
    assert_near(rig.velocity(ball), after(1.0));
}

#[test]
fn a_restitution_curve_takes_the_place_of_the_number() {
    let mut rig = Rig::new(0.0);
    rig.floor();
    let balls = [(0.0, 2.0), (5.0, 6.0)].map(|(x, speed)| rig.ball(vec2(x, 1.0), Vec2::NEG_Y * speed));
    for ball in balls {
        rig.get::<Surface>(ball).restitution_curve = Some(Coefficient::new([(0.0, 1.0), (10.0, 0.0)]));
    }
    rig.run(30);
    assert_near(rig.velocity(balls[0]), Vec2::Y * 2.0 * 0.8);
    assert_near(rig.velocity(balls[1]), Vec2::Y * 6.0 * 0.4);
}

#[test]
fn a_friction_map_is_scaled_and_mirrored_with_its_collider() {
    for scale in [10.0f32, -10.0] {
        let mut rig = Rig::new(10.0);
        let rough_at_one_end = FrictionMap::new(vec2(1.0, 0.0), vec2(1.1, 0.0), [2, 1], [0.0, 0.5]);
        let floor = Collider::cuboid(10.0, 2.0).friction_map(rough_at_one_end);
        rig.spawn((floor, at(0.0, -1.0).with_scale(vec3(scale, 1.0, 1.0))));
        let blocks = [-2.0, 0.5, 2.0].map(|x| rig.block(x * scale, 0.5));
        blocks.iter().for_each(|&block| rig.get::<Velocity>(block).linear.x = 1.0);
        rig.run(30);
        for (block, speed) in blocks.into_iter().zip([1.0, 1.0, 0.0]) {
            assert_near(rig.velocity(block), Vec2::X * speed);
        }
    }
}
