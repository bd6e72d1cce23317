use crate::*;
use bevy::ecs::system::SystemState;

fn ask<T>(rig: &mut Rig, question: impl FnOnce(Predictor) -> T) -> T {
    let mut state = SystemState::<Predictor>::new(rig.0.world_mut());
    question(state.get(rig.0.world()).unwrap())
}

#[test]
fn a_trial_names_what_the_real_throw_then_meets() {
    let mut rig = Rig::new(10.0);
    let floor = rig.floor();
    let wall = rig.spawn((Collider::cuboid(1.0, 20.0), at(6.0, 0.0)));
    let gate = rig.spawn((Collider::cuboid(0.2, 20.0).sensor(true), at(2.0, 0.0)));
    let ball = rig.ball(Vec2::Y * 3.0, Vec2::ZERO);
    rig.run(1);
    let (hash, throw) = (rig.physics().world().state_hash(), vec2(4.0, 0.0));
    let path = ask(&mut rig, |predictor| predictor.predict(ball, Trial::new(1.5).velocity(throw))).unwrap();
    assert_eq!(rig.physics().world().state_hash(), hash);
    let met: Vec<_> = path.impacts().iter().map(|impact| (impact.entity, impact.other)).collect();
    assert_eq!(met, [(ball, floor), (ball, wall)]);
    assert_near(path.impacts()[1].normal, Vec2::X);
    assert_within(path.impacts()[1].time, 1.25, 1e-4);
    assert_eq!(path.contacts().len(), 4);
    let passed: Vec<_> =
        path.overlaps().iter().map(|overlap| (overlap.entity, overlap.sensor, overlap.entered)).collect();
    assert_eq!(passed, [(ball, gate, true), (ball, gate, false)]);

    rig.get::<Velocity>(ball).linear = throw;
    rig.run(90);
    assert!(rig.position(ball).distance(path.points().last().unwrap()) < 1e-4);
}

#[test]
fn a_prediction_of_the_whole_world_is_the_later_run() {
    let mut rig = Rig::new(10.0);
    rig.floor();
    (0..3).for_each(|level| _ = rig.block(4.0, 0.5 + level as f32));
    let ball = rig.ball(Vec2::Y * 2.0, Vec2::X * 9.0);
    rig.run(5);
    let path = ask(&mut rig, |predictor| predictor.predict(ball, Trial::new(1.0).whole_world(true))).unwrap();
    rig.run(60);
    assert_eq!(path.world().unwrap().state_hash(), rig.physics().world().state_hash());
}

#[test]
fn a_closure_stands_in_for_hooks_and_a_new_body_is_an_error() {
    let mut rig = Rig::new(0.0);
    let floor = rig.floor();
    let ball = rig.ball(Vec2::Y, Vec2::NEG_Y * 6.0);
    let error = ask(&mut rig, |predictor| predictor.predict(ball, 1.0)).unwrap_err();
    assert!(error.to_string().contains(&format!("{ball} has no body")), "{error}");
    rig.run(1);
    let fall_through = |meeting: Meeting| meeting.seen_by(|body| body == floor).unwrap().cancel();
    let path = ask(&mut rig, |predictor| predictor.predict_with(ball, 1.0, fall_through)).unwrap();
    assert!(path.impacts().is_empty());
    assert_near(path.end().pose.position, Vec2::Y * -5.1);
}
