use crate::*;

#[test]
fn an_impact_is_one_message_and_reaches_each_bodys_observer() {
    #[derive(Resource, Default)]
    struct Observed(Vec<Impact>);

    let mut rig = Rig::new(0.0);
    let wall = rig.spawn(Body::fixed());
    let face = rig.spawn((ChildOf(wall), Collider::cuboid(2.0, 9.0), at(3.0, 0.0)));
    let ball = rig.ball(Vec2::ZERO, Vec2::X * 4.0);
    rig.0.init_resource::<Observed>();
    for body in [wall, ball] {
        rig.entity(body).observe(|impact: On<Impact>, mut seen: ResMut<Observed>| seen.0.push(*impact));
    }
    let [message] = rig.collect::<Impact>(60)[..] else { panic!("expected one impact") };
    let impact = message.seen_by(ball).unwrap();
    assert_eq!([impact.other, impact.collider, impact.other_collider], [wall, ball, face]);
    assert_near(impact.point, vec2(2.0, 0.0));
    assert_near(impact.normal * impact.speed, Vec2::X * 4.0);
    assert_near(vec2(impact.time * HZ as f32, 0.0), vec2(0.5, 0.0));
    assert_eq!(message.seen_by(face), None);
    let observed = &rig.0.world().resource::<Observed>().0;
    assert!(observed.len() == 2 && observed.contains(&impact) && observed.contains(&message.seen_by(wall).unwrap()));
}

#[test]
fn a_despawn_ends_the_contact_that_a_landing_began() {
    let mut rig = Rig::new(10.0);
    let floor = rig.floor();
    let block = rig.spawn((Body::dynamic(), Collider::cuboid(1.0, 1.0), at(0.0, 0.6)));
    let seen = |rig: &mut Rig| -> Vec<_> {
        let contacts = rig.collect::<Contact>(90).into_iter();
        contacts.map(|contact| contact.seen_by(block).map(|contact| (contact.kind, contact.other))).collect()
    };
    assert_eq!(seen(&mut rig), [Some((ContactKind::Begin, floor))]);
    rig.entity(floor).despawn();
    // This takes the floor's place in the engine's tables.
    rig.spawn((Collider::ball(1.0), at(50.0, 0.0)));
    assert_eq!(seen(&mut rig), [Some((ContactKind::End, floor))]);
}

#[derive(Component)]
struct Special;

/// Throws a ball at a special wall that it meets after 0.375 s, and runs for a second.
fn throw<M>(hook: impl IntoSystem<Meeting<'static>, (), M>) -> (Rig, Entity, Entity) {
    let mut rig = Rig::new(0.0);
    rig.0.add_meeting_hook(hook);
    let ball = rig.ball(Vec2::ZERO, Vec2::X * 4.0);
    let wall = rig.spawn((Special, Collider::cuboid(0.2, 9.0), at(2.1, 0.0)));
    rig.run(60);
    (rig, ball, wall)
}

#[test]
fn a_hook_cancels_softens_or_redirects_an_impact() {
    let (rig, ball, _) = throw(|mut meeting: Meeting| meeting.cancel());
    assert_near(rig.position(ball), vec2(4.0, 0.0));
    let (rig, ball, _) = throw(|mut meeting: Meeting| meeting.set_restitution(0.5));
    assert_near(rig.velocity(ball), vec2(-2.0, 0.0));
    let (rig, ball, _) = throw(|meeting: Meeting, special: Query<&Special>| -> Result {
        let mut meeting = meeting.seen_by(|body| !special.contains(body)).unwrap();
        assert_near(meeting.normal(), Vec2::X);
        assert!(meeting.set_velocity_after(Entity::PLACEHOLDER, Vec2::ZERO).is_err());
        meeting.set_velocity_after(meeting.bodies()[0], vec2(-1.0, 8.0))
    });
    assert_near(rig.position(ball), vec2(1.5 - 0.625, 5.0));
}

#[test]
fn a_hook_despawns_a_brick_and_its_commands_are_applied() {
    let (rig, ball, wall) = throw(|meeting: Meeting, special: Query<&Special>, mut commands: Commands| -> Result {
        let mut meeting = meeting.seen_by(|body| special.contains(body)).unwrap();
        commands.entity(meeting.bodies()[1]).insert(Name::new("breaker"));
        meeting.despawn_after(meeting.bodies()[0])
    });
    assert_near(rig.velocity(ball), vec2(-4.0, 0.0));
    assert!(rig.0.world().get_entity(wall).is_err() && rig.0.world().get::<Name>(ball).is_some());
    assert_eq!(rig.physics().world().bodies().count(), 1);
}

#[test]
fn scatter_follows_the_seed() {
    let angle = |seed| {
        let mut rig = Rig::new(0.0);
        rig.0.world_mut().resource_mut::<Physics>().set_seed(seed);
        let floor = rig.floor();
        rig.entity(floor).insert(Surface::default().scatter(0.3));
        let ball = rig.ball(Vec2::Y, Vec2::NEG_Y);
        rig.run(60);
        Vec2::Y.angle_to(rig.velocity(ball))
    };
    assert!(angle(1) == angle(1) && angle(1) != angle(2));
    assert!((0..20).all(|seed| angle(seed).abs() <= 0.3));
}
