//! Forces, fluids, contacts, nets, vehicles and driven joints, as components.

use super::*;
use bevy::{diagnostic::DiagnosticsStore, ecs::system::RunSystemOnce};

impl Rig {
    fn physics_mut(&mut self) -> Mut<'_, Physics> {
        self.0.world_mut().resource_mut()
    }

    fn wheel_on(&mut self, frame: Entity, x: f32) -> (Entity, Entity) {
        let wheel = self.spawn((Body::dynamic(), Collider::ball(0.3), at(x, 0.0)));
        (wheel, self.spawn(Joint::hinge(frame, wheel, Vec2::ZERO)))
    }
}

#[test]
fn a_push_in_the_frame_of_the_spawn_acts() {
    let mut rig = Rig::new(0.0);
    let block = rig.block(0.0, 0.0);
    rig.physics_mut().apply_impulse(block, Vec2::X * 2.0);
    rig.physics_mut().apply_force(block, Vec2::Y * 60.0);
    rig.run(3);
    assert_near(rig.velocity(block), vec2(2.0, 1.0));
    let nobody = rig.spawn(());
    rig.physics_mut().apply_torque(nobody, 1.0);
    rig.expect_rejection(nobody, "no body");
}

#[test]
fn a_constant_force_turns_with_its_body_if_it_is_local_and_a_speed_limit_holds() {
    let mut rig = Rig::new(0.0);
    let [rocket, capped] = [rig.block(0.0, 0.0), rig.block(0.0, -9.0)];
    rig.get::<Transform>(rocket).rotate_z(std::f32::consts::FRAC_PI_2);
    rig.entity(rocket).insert(ConstantForce::new(Vec2::X).acceleration(Vec2::X * 2.0).local(true));
    rig.entity(capped).insert(ConstantForce::new(Vec2::X * 9.0));
    rig.get::<Body>(capped).max_speed = Some(2.0);
    rig.run(60);
    assert_near(rig.velocity(rocket), Vec2::Y * 3.0);
    assert_near(rig.velocity(capped), Vec2::X * 2.0);
}

#[test]
fn a_block_floats_in_a_fluid_and_rises_in_a_field() {
    let mut rig = Rig::new(10.0);
    rig.spawn((Collider::cuboid(10.0, 10.0).fluid(Fluid::new(4.0).drag(8.0)), at(0.0, -5.0)));
    rig.spawn((Collider::cuboid(4.0, 1000.0).force_field(Vec2::Y * 11.0), at(20.0, 0.0)));
    let raft = rig.spawn((Body::dynamic(), Collider::cuboid(4.0, 1.0)));
    let leaf = rig.block(20.0, 0.0);
    rig.run(600);
    assert_within(rig.position(raft).y, 0.25, 5e-3);
    assert_within(rig.velocity(leaf).y, 10.0, 0.01);
}

#[test]
fn a_compound_touches_once_and_its_contacts_bear_its_weight() {
    let mut rig = Rig::new(10.0);
    let floor = rig.floor();
    let zone = rig.spawn(Collider::cuboid(20.0, 1.0).sensor(true));
    let feet = [-1.0, 1.0].map(|x| (Pose::new(Vec2::X * x, 0.0), Shape::Ball { radius: 0.5 }));
    let stool =
        rig.spawn((Body::dynamic(), Collider::compound_at(feet).mass(3.0), at(0.0, 1.5), CollidingEntities::default()));
    let (mut contacts, mut overlaps) = (Vec::new(), Vec::new());
    for step in 0..120 {
        if step == 100 {
            assert_near(rig.physics().contacts(stool).map(|touch| touch.force).sum(), Vec2::Y * 30.0);
            assert!(rig.physics().contacts(stool).all(|touch| touch.other == floor && touch.normal.y < -0.99));
            assert_eq!(**rig.get::<CollidingEntities>(stool), [floor, zone]);
            rig.get::<Transform>(stool).translation.y = 50.0;
        }
        contacts.extend(rig.collect::<Contact>(1).iter().map(|contact| contact.kind));
        overlaps.extend(rig.0.world_mut().resource_mut::<Messages<Overlap>>().drain().map(|overlap| overlap.entered));
    }
    assert_eq!((contacts, overlaps), (vec![ContactKind::Begin, ContactKind::End], vec![true, false]));
    assert!(rig.get::<CollidingEntities>(stool).is_empty());
}

#[test]
fn an_edit_of_a_joint_keeps_its_frames() {
    let mut rig = Rig::new(0.0);
    let frame = rig.spawn((Body::fixed(), Transform::from_rotation(Quat::from_rotation_z(0.4))));
    let (_, hinge) = rig.wheel_on(frame, 1.0);
    rig.get::<Joint>(hinge).motor = Some((1.0, 100.0));
    rig.run(30);
    rig.get::<Joint>(hinge).strength.0 = 1e6;
    rig.get::<Joint>(hinge).limits = Some((0.0, 0.7));
    rig.run(1);
    assert_within(rig.physics().joint(hinge).unwrap().angle(), 31.0 / 60.0, 1e-3);
    rig.run(60);
    assert_within(rig.physics().joint(hinge).unwrap().angle(), 0.7, 2e-3);
}

#[test]
fn a_gear_follows_a_sprung_hinge_to_its_target_until_it_is_disabled() {
    let mut rig = Rig::new(0.0);
    let (gear, frame) = (rig.spawn(()), rig.spawn(Body::fixed()));
    let [(_, first), (_, second)] = [0.0, 1.0].map(|x| rig.wheel_on(frame, x));
    rig.entity(gear).insert(Joint::gear(first, second, -2.0));
    rig.get::<Joint>(first)[Freedom::TurnZ] = Some(Drive::FREE.sprung(10.0, 1.5).target(0.5));
    rig.run(180);
    assert_within(rig.physics().joint(second).unwrap().angle(), -1.0, 5e-3);
    rig.get::<Joint>(gear).enabled = false;
    rig.get::<Joint>(first).pose = Some(-0.3);
    rig.run(180);
    assert_within(rig.physics().joint(first).unwrap().angle(), -0.3, 5e-3);
    assert_within(rig.physics().joint(second).unwrap().angle(), -1.0, 5e-3);
}

#[test]
fn a_net_of_entities_holds_a_ball_and_a_ray_lists_all_that_it_meets() {
    let mut rig = Rig::new(10.0);
    let rope = Net::rope(Vec2::NEG_X * 2.0, Vec2::X * 2.0, 0.25).tied(Tied::Rim);
    let net = spawn_net(&mut rig.0.world_mut().commands(), rope).unwrap();
    let (floor, ball) = (
        rig.spawn((Collider::cuboid(9.0, 1.0), at(0.0, -5.0))),
        rig.spawn((Body::dynamic(), Collider::ball(0.3), at(0.0, 2.0))),
    );
    rig.run(120);
    assert_eq!((net.knots.len(), net.cords.len()), (17, 16));
    assert!(rig.position(ball).y > 0.0);
    let from = rig.position(ball) + Vec2::Y;
    let cast = move |query: SpatialQuery| query.cast_ray_all(from, Vec2::NEG_Y * 9.0, Filter::new()).unwrap();
    let hits = rig.0.world_mut().run_system_once(cast).unwrap();
    assert_eq!([hits[0].entity, hits[hits.len() - 1].entity], [ball, floor]);
}

#[test]
fn facets_have_their_own_surfaces_and_holes() {
    let mut rig = Rig::new(10.0);
    let ground = Collider::height_field([0.0; 4], 4.0).facet_surfaces([Some(Surface::bouncy(1.0)), None], [0, 1, 0]);
    rig.spawn(ground);
    let [bouncing, falling] = [2.0, 6.0].map(|x| rig.spawn((Body::dynamic(), Collider::ball(0.1), at(x, 1.0))));
    rig.run(40);
    assert!(rig.velocity(bouncing).y > 0.0 && rig.position(falling).y < -1.0);
}

/// A car on a floor, in a wind, with a push that waits.
fn garage(rig: &mut Rig) -> [Entity; 2] {
    let wheels = [-1.0, 1.0].map(|x| Wheel::new(Vec2::X * x, 0.3).driven(true));
    let mut car = Vehicle::new(wheels).engine(300.0);
    car.throttle = 1.0;
    let floor = rig.floor();
    let car =
        rig.spawn((car, Collider::cuboid(3.0, 0.3).mass(500.0), at(0.0, 0.5), ConstantForce::new(Vec2::NEG_X * 50.0)));
    rig.run(30);
    rig.physics_mut().apply_impulse(car, Vec2::X * 100.0);
    [floor, car]
}

#[test]
fn version_3_opens_with_a_vehicle_that_drives_on() {
    let (mut built, mut read) = (Rig::new(10.0), Rig::new(0.0));
    let (entities, path) =
        (garage(&mut built), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version_3.snapshot"));
    let key = |entity| entities.iter().position(|&known| known == entity).map(|place| place as u64);
    let fresh = Snapshot::save(built.0.world_mut()).to_bytes(key).unwrap();
    if std::env::var_os("CAROM_WRITE_FIXTURES").is_some() && !std::fs::exists(path).unwrap() {
        std::fs::write(path, &fresh).unwrap();
    }
    built.run(60);
    assert!(built.velocity(entities[1]).x > 1.5);
    for (bytes, tolerance) in [(fresh, 0.0), (std::fs::read(path).unwrap(), 0.01)] {
        let stand_ins = [read.spawn(()), read.spawn(())];
        Snapshot::from_bytes(&bytes, |key| stand_ins.get(key as usize).copied()).unwrap().restore(read.0.world_mut());
        read.run(60);
        assert_within(read.position(stand_ins[1]).x, built.position(entities[1]).x, tolerance);
    }
}

#[test]
fn one_body_can_do_without_interpolation_and_the_step_is_measured() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, CaromPlugin::new(Vec2::ZERO), PhysicsDiagnosticsPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(HZ))
        .insert_resource(TimeUpdateStrategy::ManualDuration(std::time::Duration::from_millis(25)));
    let mut rig = Rig(app);
    let [smooth, stepwise] = [0.0, 5.0].map(|y| rig.ball(Vec2::Y * y, Vec2::X));
    rig.entity(stepwise).insert(NoInterpolation);
    rig.run(4);
    assert_within(rig.drawn(stepwise).x, rig.position(stepwise).x, 1e-6);
    assert_within(rig.drawn(smooth).x, rig.position(smooth).x - 0.5 / 60.0, 1e-4);
    let awake = rig.0.world().resource::<DiagnosticsStore>().get(&PhysicsDiagnosticsPlugin::path("awake_bodies"));
    assert_eq!(awake.unwrap().value(), Some(2.0));
}
