use crate::*;
use bevy::ecs::entity_disabling::Disabled;

#[test]
fn every_component_can_be_changed() {
    let mut rig = Rig::new(0.0);
    let floor = rig.floor();
    let ball = rig.ball(Vec2::Y * 5.0, Vec2::ZERO);
    rig.run(60);
    *rig.get::<Transform>(ball) = Transform::from_xyz(2.0, 3.0, 7.0).with_rotation(Quat::from_rotation_z(1.0));
    *rig.get(ball) = Collider::ball(1.0).mass(4.0);
    rig.get::<Surface>(ball).restitution = 0.5;
    rig.get::<Velocity>(ball).linear.y = -6.0;
    rig.get::<Transform>(floor).translation.y -= 1.0;
    rig.run(60);
    assert_near(rig.position(ball), vec2(2.0, 1.5));
    assert_near(rig.velocity(ball), Vec2::Y * 3.0);
    let body = rig.physics().body(ball).unwrap();
    assert_near(vec2(body.mass(), body.rotation()), vec2(4.0, 1.0));
    assert_eq!(rig.drawn(ball).z, 7.0);

    rig.get::<Body>(ball).kind = BodyKind::Static;
    rig.run(10);
    assert_near(rig.drawn(ball).truncate(), vec2(2.0, 1.5));
}

#[test]
fn a_sleeper_falls_when_its_floor_goes_by_any_means() {
    let removals: [fn(EntityWorldMut); 3] =
        [|floor| floor.despawn(), |mut floor| _ = floor.remove::<Collider>(), |mut floor| _ = floor.insert(Disabled)];
    for remove in removals {
        let mut rig = Rig::new(10.0);
        let floor = rig.floor();
        let block = rig.spawn((Body::dynamic(), Collider::cuboid(1.0, 1.0), at(0.0, 0.5)));
        rig.run(120);
        assert!(rig.physics().body(block).unwrap().is_asleep());
        remove(rig.entity(floor));
        rig.run(60);
        assert!(rig.drawn(block).y < -4.0);
        assert_eq!(rig.physics().world().bodies().count(), 1);
    }
}

#[test]
fn an_impulse_reaches_the_components() {
    let mut rig = Rig::new(0.0);
    let ball = rig.spawn((Body::dynamic(), Collider::ball(1.0).mass(2.0)));
    rig.run(60);
    let mut physics = rig.0.world_mut().resource_mut::<Physics>();
    physics.body_mut(ball).unwrap().apply_impulse(Vec2::X * 6.0).unwrap();
    rig.run(1);
    assert_near(rig.velocity(ball), Vec2::X * 3.0);
}

#[test]
fn a_bad_component_is_named_once_and_skipped_until_mended() {
    type Spoil = fn(&mut EntityWorldMut);
    let cases: [(&str, Spoil); 6] = [
        ("radius", |ball| _ = ball.insert(Collider::ball(-1.0))),
        ("restitution", |ball| _ = ball.insert(Surface::bouncy(f32::NAN))),
        ("velocity", |ball| _ = ball.insert(Velocity::linear(Vec2::NAN))),
        ("position", |ball| _ = ball.insert(at(f32::INFINITY, 0.0))),
        ("damping", |ball| _ = ball.insert(Body::dynamic().damping(-1.0, 0.0))),
        ("scale", |ball| _ = ball.insert(at(0.0, 9.0).with_scale(vec3(1.0, 2.0, 1.0)))),
    ];
    for ((field, spoil), steps_before) in cases.into_iter().flat_map(|case| [(case, 0), (case, 5)]) {
        let mut rig = Rig::new(10.0);
        rig.floor();
        let (ball, bystander) = (rig.ball(Vec2::Y * 9.0, Vec2::ZERO), rig.ball(vec2(5.0, 9.0), Vec2::ZERO));
        rig.run(steps_before);
        spoil(rig.entity(ball).insert(Name::new("culprit")));
        let rejected = rig.collect::<Rejected>(10);
        let [Rejected { entity, message, .. }] = &rejected[..] else { panic!("{field}: {rejected:?}") };
        assert!(
            *entity == ball && [field, "culprit", &ball.to_string()].iter().all(|part| message.contains(part)),
            "{message}"
        );
        assert!(rig.drawn(bystander).y < 9.0);
        assert!(steps_before == 0 || rig.drawn(ball).is_finite() && rig.velocity(ball).is_finite());

        rig.entity(ball).insert((
            Body::dynamic(),
            Collider::ball(1.0),
            Surface::default(),
            Velocity::default(),
            at(0.0, 2.0),
        ));
        assert_eq!(rig.collect::<Rejected>(60), []);
        assert!((rig.position(ball).y - 1.0).abs() < 0.01);
    }
}

#[test]
fn entities_join_a_replaced_world() {
    let mut rig = Rig::new(10.0);
    let ball = rig.ball(Vec2::ZERO, Vec2::X);
    rig.run(1);
    let mut world = bevy_carom::carom::d2::World::new(Vec2::ZERO);
    let stranger = world.spawn(bevy_carom::carom::d2::Body::dynamic()).unwrap();
    rig.0.world_mut().resource_mut::<Physics>().replace_world(world);
    let velocity = rig.velocity(ball);
    rig.run(60);
    assert_eq!((rig.physics().entity(stranger), rig.physics().world().bodies().count()), (None, 2));
    assert_near(rig.position(ball), velocity);
}

#[test]
fn random_edits_leave_the_engine_matching_the_entities() {
    let mut random = carom_fuzz::random(7);
    let mut rig = Rig::new(1.0);
    let mut entities = Vec::new();
    for _ in 0..3000 {
        entities.retain(|&entity| rig.0.world().get_entity(entity).is_ok());
        if entities.len() < 12 {
            entities.push(rig.spawn(at(9.0 * random.f32(), 9.0 * random.f32())));
        }
        // A parent is always older than its child, so there are no cycles.
        let index = random.usize(..entities.len());
        let (parent, mut entity) = (entities[random.usize(..=index)], rig.entity(entities[index]));
        match random.u8(..12) {
            0 => entity.despawn(),
            1 | 2 => _ = entity.insert(Body::dynamic()),
            3..=5 => _ = entity.insert(Collider::ball(0.1 + random.f32())),
            6 => _ = entity.remove::<Body>(),
            7 => _ = entity.remove::<Collider>(),
            8 => _ = entity.remove::<ChildOf>(),
            _ if parent != entity.id() => _ = entity.insert(ChildOf(parent)),
            _ => {}
        }
        if random.bool() {
            continue;
        }
        assert_eq!(rig.collect::<Rejected>(1), []);
        let world = rig.0.world();
        let lineage =
            |entity| std::iter::successors(Some(entity), |&below| Some(world.get::<ChildOf>(below)?.parent()));
        let owner = |entity| lineage(entity).find(|&above| world.get::<Body>(above).is_some()).unwrap_or(entity);
        let mut expected: Vec<_> = entities
            .iter()
            .filter(|&&entity| world.get::<Collider>(entity).is_some())
            .map(|&entity| owner(entity))
            .collect();
        let bodies = rig.physics().world().bodies();
        let mut found: Vec<_> =
            bodies.flat_map(|body| vec![rig.physics().entity(body.id()).unwrap(); body.colliders().count()]).collect();
        expected.sort();
        found.sort();
        assert_eq!(found, expected);
    }
}
