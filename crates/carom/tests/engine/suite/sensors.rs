//! Sensors see the path that was really flown, at its true times, and push nothing.

use super::*;

/// A sensor that fills x from 2 to 2.01.
fn goal() -> Body {
    fixed(cuboid(0.01, 2.0, 2.0).sensor(true), xy(2.005, 0.0))
}

/// Asserts that the log has just these entries and exits, in turn.
#[track_caller]
fn assert_visits(log: &Log, times: &[f32], tolerance: f32) {
    let kinds = [ContactKind::SensorEnter, ContactKind::SensorExit];
    let seen: Vec<_> =
        log.contacts.iter().filter(|event| kinds.contains(&event.kind)).map(|event| (event.kind, event.time)).collect();
    assert_eq!(seen.len(), times.len(), "saw {seen:?}, expected {times:?}");
    for (index, ((kind, time), &want)) in seen.into_iter().zip(times).enumerate() {
        assert_eq!(kind, kinds[index % 2]);
        assert_near!(time, want, tolerance, "event {index}");
    }
}

#[test]
fn a_shot_through_a_thin_goal_is_timed_and_undisturbed() {
    for mut dice in trials(20) {
        let (mut world, speed) = (weightless(), dice.magnitude(2.0, 2000.0));
        let shot = world.throw(dice.one_of(&[&ball(0.02), &cube(0.04)]).clone(), ORIGIN, xy(speed, 0.0));
        let goal = world.add(goal());
        let log = world.record(1.2);
        assert_visits(&log, &[1.98 / speed, 2.03 / speed], 1e-4);
        assert!(log.impacts.is_empty() && log.contacts.iter().all(|event| (event.a, event.b) == (goal, shot)));
        assert_eq!(world.velocity(shot), xy(speed, 0.0));
    }
}

#[test]
fn a_shot_that_is_returned_in_mid_step_scores_nothing() {
    for mut dice in trials(10) {
        let mut world = weightless();
        world.add(goal());
        world.add(fixed(cuboid(0.02, 2.0, 2.0), xy(1.91, 0.0)));
        world.throw(ball(0.02).restitution(1.0), ORIGIN, xy(dice.between(60.0, 200.0), 0.0));
        assert_visits(&world.record(0.1), &[], 0.0);
    }
}

#[test]
fn a_ball_that_crosses_and_bounces_back_in_one_step_is_seen_twice() {
    let mut world = weightless();
    world.add(goal());
    world.add(fixed(cuboid(0.1, 2.0, 2.0), xy(2.27, 0.0)));
    world.throw(ball(0.02).restitution(1.0), ORIGIN, xy(200.0, 0.0));
    assert_visits(&world.record(DT), &[1.98, 2.03, 2.37, 2.42].map(|path| path / 200.0), 1e-5);
}

#[test]
fn the_top_of_an_arc_is_seen_within_one_long_step() {
    let mut world = earth();
    world.add(fixed(cuboid(9.0, 1.0, 9.0).sensor(true), xy(0.0, G / 2.0 + 0.5)));
    world.throw(ball(0.1), ORIGIN, xy(1.0, G));
    world.step(2.0).unwrap();
    let log = Log { contacts: world.contact_events().to_vec(), ..Log::default() };
    assert_visits(&log, &[-1.0, 1.0].map(|side| 1.0 + side * (0.2 / G).sqrt()), 1e-4);
}

#[test]
fn a_moving_sensor_sees_a_sleeper_without_waking_it() {
    for kind in [BodyKind::Kinematic, BodyKind::Dynamic] {
        let mut world = weightless();
        let coin = world.add(dynamic(ball(0.1), xy(3.0, 0.0)));
        world.run(1.0);
        world.add(Body::new(kind).with(cube(0.2).sensor(true)).velocity(xy(100.0, 0.0)));
        assert_visits(&world.record(0.1), &[1.028, 1.032], 1e-4);
        assert!(world.get(coin).is_asleep());
    }
}

#[test]
fn a_turning_sensor_sweeps_its_arc() {
    let mut world = weightless();
    world.add(kinematic(ball(0.05).at(xy(1.0, 0.0)).sensor(true), ORIGIN).angular_velocity(about_z(150.0)));
    world.add(dynamic(ball(0.05), xy(0.0, 1.0)));
    let half = 2.0 * 0.05f32.asin();
    assert_visits(&world.record(DT), &[(FRAC_PI_2 - half) / 150.0, (FRAC_PI_2 + half) / 150.0], 1e-5);
}

#[test]
fn a_static_sensor_sees_a_kinematic_body() {
    let mut world = weightless();
    world.add(goal());
    world.add(kinematic(ball(0.02), ORIGIN).velocity(xy(10.0, 0.0)));
    assert_visits(&world.record(0.5), &[0.198, 0.203], 1e-4);
}

#[test]
fn a_visitor_that_sleeps_inside_stays_until_something_is_taken_away() {
    type Edit = fn(&mut World, [BodyId; 2]) -> carom::Result<()>;
    let endings: [Edit; 6] = [
        |world, [_, visitor]| world.remove(visitor),
        |world, [zone, _]| world.remove(zone),
        |world, [zone, _]| world.detach(world.collider_of(zone)),
        |world, [zone, _]| world.edit(zone).set_position(xy(50.0, 0.0)),
        |world, [_, visitor]| world.edit(visitor).set_position(xy(9.0, 0.5)),
        |world, [zone, _]| world.replace(world.collider_of(zone), cube(4.0).sensor(true).layers(Layers::NONE)),
    ];
    for (index, ending) in endings.into_iter().enumerate() {
        println!("ending {index}");
        let mut world = earth();
        world.fix(floor());
        let bodies = [world.fix(cube(4.0).sensor(true)), world.add(dynamic(ball(0.5), xy(0.0, 0.5)))];
        assert!(world.collider(world.collider_of(bodies[0])).unwrap().is_sensor());
        assert_visits(&world.record(2.0), &[0.0], 1e-6);
        assert!(world.is_asleep());
        ending(&mut world, bodies).unwrap();
        let log = world.record(1.0);
        assert_eq!((log.times(ContactKind::SensorEnter), log.times(ContactKind::SensorExit).len()), (vec![], 1));
    }
}

#[test]
fn a_sensor_put_over_a_sleeper_sees_it() {
    let (mut world, _) = bad_input::quiet_world();
    world.fix(cube(4.0).sensor(true));
    assert_visits(&world.record(0.5), &[1.0], 1e-6);
}

#[test]
fn a_sensor_on_a_body_adds_no_mass_and_holds_nothing_up() {
    let mut world = earth();
    world.fix(floor());
    let body = world.add(dynamic(cube(1.0), xy(0.0, 3.0)).with(ball(1.5).at(xy(0.5, 0.0)).sensor(true)));
    assert_eq!((world.get(body).mass(), world.get(body).centre_of_mass()), (1.0, xy(0.0, 3.0)));
    assert_visits(&world.record(3.0), &[(3.0 / G).sqrt()], 1e-4);
    assert_near!(world.position(body).y, 0.5, 5e-3);
}

#[test]
fn in_a_gas_the_events_always_say_who_is_inside() {
    for mut dice in trials(3) {
        let (mut world, mut inside) = (weightless(), std::collections::BTreeSet::new());
        world.enclose(4.0, 0.4, 0.0, 1.0);
        world.fix(ball(1.0).sensor(true));
        grid(4).for_each(|cell| _ = world.throw(ball(0.1).restitution(1.0), cell - 1.5, vector(dice.in_cube(40.0))));
        for _ in 0..steps_in(2.0) {
            world.tick();
            for event in world.contact_events() {
                match event.kind {
                    ContactKind::SensorEnter => assert!(inside.insert(event.b)),
                    ContactKind::SensorExit => assert!(inside.remove(&event.b)),
                    _ => {}
                }
            }
            for body in world.awake_bodies().filter(|body| (body.position().length() - 1.1).abs() > 2e-3) {
                assert_eq!(inside.contains(&body.id()), body.position().length() < 1.1, "at {}", body.position());
            }
        }
    }
}
