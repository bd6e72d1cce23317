//! A prediction is what then happens.

use super::determinism::jumble;
use super::*;

/// So much level geometry, far away, that a prediction copies only what it needs.
pub fn add_scenery(world: &mut World) {
    let pegs = (0..6000).map(|index| ball(0.1).at(xy(index as f32, 500.0)));
    world.add(pegs.fold(Body::fixed(), Body::with));
}

/// Pegs, walls of facets and a sensor, in air, with a real ball among them.
fn course(dice: &mut Dice) -> (World, BodyId) {
    let mut world = earth();
    world.set_air_density(Preset::AIR_DENSITY).unwrap();
    world.fix(levels::shell(6.0).friction(0.4));
    world.fix(ball(1.0).sensor(true));
    for _ in 0..20 {
        let at = direction(dice) * dice.between(0.8, 2.5);
        world.add(fixed(any_shape(dice, 0.5).scatter(0.05), at));
    }
    let preset = [Preset::Superball, Preset::Tennis, Preset::Pinball][dice.below(3)];
    if dice.below(2) == 0 {
        add_scenery(&mut world);
    }
    let ball = world.add(Body::preset(preset).velocity(direction(dice) * 12.0).angular_velocity(about_z(40.0)));
    (world, ball)
}

/// Steps the world as far as the prediction goes, and asserts that the body does just what it says.
#[track_caller]
pub fn assert_comes_true(world: &mut World, body: BodyId, prediction: &Prediction, tolerance: f32) {
    let start = world.time() as f32;
    let log = world.record(prediction.end().time);
    assert_near!(prediction.end().pose.position, world.position(body), tolerance);
    let impacts: Vec<_> = log.impacts.iter().filter(|impact| [impact.a, impact.b].contains(&body)).collect();
    assert_eq!(prediction.impacts().len(), impacts.len());
    for (foreseen, real) in prediction.impacts().iter().zip(impacts) {
        assert_eq!((foreseen.a, foreseen.b, foreseen.collider_a), (real.a, real.b, real.collider_a));
        assert_near!(foreseen.point, real.point, tolerance);
        assert_near!(foreseen.time, real.time - start, 1e-5);
    }
    let events = log.contacts.iter().filter(|event| [event.a, event.b].contains(&body));
    let gist = |event: &ContactEvent| (event.kind, event.collider_a, event.collider_b);
    assert_eq!(prediction.contact_events().iter().map(gist).collect::<Vec<_>>(), events.map(gist).collect::<Vec<_>>());
}

#[test]
fn a_whole_world_prediction_is_the_later_run_to_the_bit() {
    let mut world = jumble(if FLAT { 8 } else { 4 });
    world.run(0.5);
    let (body, before) = (world.awake_bodies().nth(5).unwrap().id(), world.state_hash());
    let prediction = world.predict(body, Trial::new(2.0).whole_world(true).velocity(xy(3.0, 8.0))).unwrap();
    assert_eq!(world.state_hash(), before);
    world.edit(body).set_velocity(xy(3.0, 8.0)).unwrap();
    assert_comes_true(&mut world, body, &prediction, 0.0);
    assert_eq!(prediction.world().unwrap().state_hash(), world.state_hash());
}

#[test]
fn one_body_among_static_colliders_comes_true_from_any_moment() {
    let mut bounces = 0;
    for mut dice in trials(12) {
        let (mut world, ball) = course(&mut dice);
        for _ in 0..3 {
            let prediction = world.predict(ball, 3.0).unwrap();
            bounces = bounces.max(prediction.impacts().len());
            assert!(prediction.world().is_none());
            assert_comes_true(&mut world, ball, &prediction, 1e-4);
        }
    }
    assert!(bounces >= 10, "only {bounces} bounces");
}

#[test]
fn a_trial_is_what_those_edits_would_do() {
    for mut dice in trials(6) {
        let (mut world, ball) = course(&mut dice);
        world.run(dice.between(0.0, 15.0));
        let (velocity, spin, is_moved) = (direction(&mut dice) * 9.0, about_z(-30.0), dice.below(2) == 0);
        let mut trial = Trial::new(3.0).velocity(velocity).angular_velocity(spin);
        if is_moved {
            trial = trial.position(ORIGIN);
        }
        let prediction = world.predict(ball, trial).unwrap();
        if is_moved {
            world.edit(ball).set_position(ORIGIN).unwrap();
        }
        world.edit(ball).set_velocity(velocity).unwrap();
        world.edit(ball).set_angular_velocity(spin).unwrap();
        assert_comes_true(&mut world, ball, &prediction, 1e-4);
    }
}

#[test]
fn it_ends_just_after_the_last_bounce_asked_for() {
    let mut world = weightless();
    world.enclose(1.0, 0.5, 0.0, 1.0);
    let ball = world.throw(ball(0.1), ORIGIN, xy(400.0, 0.0));
    let prediction = world.predict(ball, Trial::new(1.0).bounces(3)).unwrap();
    let corners: Vec<f32> = prediction.points().map(|point| (point.x * 1e3).round()).collect();
    assert_eq!(corners, [0.0, 400.0, -400.0, 400.0]);
    assert_near!(prediction.end().time, 2.0 / 400.0, 1e-6);
    assert_near!(prediction.end().velocity, xy(-400.0, 0.0), 1e-3);
}

#[test]
fn it_ends_when_the_body_sleeps() {
    let mut world = earth();
    world.fix(floor().friction(0.5));
    let body = world.throw(cube(0.2).friction(0.5), xy(0.0, 0.1), xy(2.0, 0.0));
    assert!(world.predict(body, 100.0).unwrap().end().time < 1.5);
    world.run(2.0);
    assert_eq!(world.predict(body, 100.0).unwrap().samples().len(), 1);
}

#[test]
fn it_keeps_its_joints() {
    let mut world = earth();
    let post = world.fix(ball(0.95));
    let bob = world.add(dynamic(ball(0.1), xy(1.0, 0.0)));
    world.join(Joint::hinge(post, bob, ORIGIN)).unwrap();
    add_scenery(&mut world);
    world.run(0.3);
    let prediction = world.predict(bob, 2.0).unwrap();
    assert_comes_true(&mut world, bob, &prediction, 1e-4);
}

#[test]
fn a_hook_sees_real_handles_and_may_remove_either_body() {
    let mut world = weightless();
    let bricks = [-3.0, -2.0, 2.0, 3.0].map(|x| world.add(fixed(cube(0.5), xy(x, 0.0))));
    let body = world.throw(ball(0.1).restitution(1.0), ORIGIN, xy(200.0, 0.0));
    add_scenery(&mut world);
    let hook = |meeting: &mut Meeting| {
        let brick = meeting.bodies()[0];
        meeting.remove_after(if brick == bricks[0] { body } else { brick }).unwrap();
    };
    let prediction = world.predict_with(body, 1.0, hook).unwrap();
    assert_eq!(
        prediction.impacts().iter().map(|impact| impact.a).collect::<Vec<_>>(),
        [2, 1, 3, 0].map(|index| bricks[index])
    );
    assert_near!(prediction.end().pose.position, xy(-2.65, 0.0), 1e-4);
    assert_eq!(world.bodies().count(), 6);
}

#[test]
fn bad_trials_are_refused() {
    let mut world = earth();
    let (ground, body) = (world.fix(floor()), world.add(dynamic(ball(0.1), xy(0.0, 1.0))));
    world.refuses("body", &|world| world.predict(ground, 1.0).err());
    let trials = [
        ("seconds", Trial::new(-1.0)),
        ("seconds", Trial::new(1e9)),
        ("dt", Trial::new(1.0).dt(0.0)),
        ("velocity", Trial::new(1.0).velocity(xy(f32::NAN, 0.0))),
    ];
    for (field, trial) in trials {
        world.refuses(field, &|world| world.predict(body, trial).err());
    }
    world.remove(body).unwrap();
    assert_stale(world.predict(body, 1.0).err(), "body");
}
