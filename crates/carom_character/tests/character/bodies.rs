//! Platforms, crates, balls and sensors.

use carom::d2::Vec2;
use carom::{Body, BodyId, Collider, ContactKind};
use carom_character::Character;

use crate::stage::*;

everywhere! {
    rides_platforms jumps_with_its_platform rides_a_tilting_platform rides_a_belt is_scraped_off_by_a_wall
    is_lifted_by_a_one_way_platform is_shoved_and_then_squeezed pushes_with_limited_force weighs_on_what_it_stands_on
    balls_bounce_off_it heads_a_ball does_not_crush_a_ball sensors_see_it steps_do_not_fling
    dribbles_a_ball meets_another_character
}

fn platform<D: Plane>(stage: &mut Stage<D>, x: f32, y: f32) -> BodyId {
    stage.add(Body::kinematic().velocity(xy::<D>(x, y)).with(block([-2.0, 2.0], [-0.5, 0.0])))
}

fn rides_platforms<D: Plane>(mut stage: Stage<D>) {
    let platform = platform(&mut stage, 0.0, 0.0);
    for (x, y) in [(3.0, 0.0), (0.0, 8.0), (-2.0, -30.0), (0.0, 0.0)] {
        stage.world.body_mut(platform).unwrap().set_velocity(xy::<D>(x, y)).unwrap();
        for _ in 0..30 {
            stage.run_grounded(0.0, 1);
            near((stage.feet() - stage.position(platform)).distance(Vec2::Y * SKIN), 0.0, 1e-3);
        }
    }
}

fn jumps_with_its_platform<D: Plane>(mut stage: Stage<D>) {
    let platform = platform(&mut stage, 6.0, 3.0);
    stage.run_grounded(0.0, 5);
    stage.jump(4.0);
    stage.run(0.0, 24);
    near(stage.feet().y - stage.position(platform).y, 0.84, 0.02);
    stage.run(0.0, 40);
    near((stage.feet() - stage.position(platform)).distance(Vec2::Y * SKIN), 0.0, 1e-3);
}

fn rides_a_tilting_platform<D: Plane>(mut stage: Stage<D>) {
    stage.add(Body::kinematic().angular_velocity(D::spin(0.3)).with(block([-5.0, 5.0], [-0.5, 0.0])));
    stage.place(3.0, 0.0);
    stage.run_grounded(0.0, 60);
    near(stage.feet().x, 3.0 * 0.3f32.cos(), 0.03);
    assert!(stage.feet().y > 0.85);
}

fn rides_a_belt<D: Plane>(mut stage: Stage<D>) {
    stage.fix(block([-9.0, 9.0], [-1.0, 0.0]).surface_velocity(xy::<D>(2.0, 0.0)));
    stage.run_grounded(1.0, 60);
    near(stage.feet().x, 3.0, 1e-3);
}

fn is_scraped_off_by_a_wall<D: Plane>(mut stage: Stage<D>) {
    platform(&mut stage, 2.0, 0.0);
    stage.fix(block([1.0, 2.0], [0.2, 3.0]));
    stage.run_grounded(0.0, 60);
    near(stage.feet().x, 0.7 - SKIN, 1e-3);
    stage.run(0.0, 90);
    assert!(stage.feet().y < -1.0);
}

fn is_lifted_by_a_one_way_platform<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    let shelf = block([-2.0, 2.0], [-0.1, 0.0]).one_way(xy::<D>(0.0, 1.0));
    let lift = stage.add(Body::kinematic().at(xy::<D>(0.0, -0.52)).velocity(xy::<D>(0.0, 3.0)).with(shelf));
    stage.run_grounded(0.0, 60);
    near(stage.feet().y, stage.position(lift).y + SKIN, 1e-3);
}

fn is_shoved_and_then_squeezed<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    stage.fix(block([2.0, 2.05], [0.0, 3.0]));
    stage.add(Body::kinematic().velocity(xy::<D>(2.0, 0.0)).with(block([-3.0, -1.0], [0.0, 3.0])));
    stage.run_grounded(0.0, 60);
    near(stage.feet().x, 1.3, 2.0 * DT);
    assert!(!stage.hero.is_squeezed());
    stage.run(0.0, 18);
    assert!(stage.hero.is_squeezed());
    near(stage.feet().x, 1.7, 2.0 * SKIN);
}

fn pushes_with_limited_force<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    stage.hero = Character::new().push_force(100.0);
    let pushed = |mass: f32, friction: f32| {
        let mut stage = stage.clone();
        let chest = cuboid::<D>(1.0, 1.0, 1.0).mass(mass).friction(friction);
        let chest = stage.add(Body::dynamic().at(xy::<D>(0.81, 0.5)).with(chest));
        stage.run_grounded(2.0, 60);
        near(stage.position(chest).x - stage.feet().x, 0.83, 0.03);
        stage.position(chest).x - 0.81
    };
    near(pushed(1.0, 0.5), 1.95, 0.1);
    near(pushed(100.0, 0.0), 0.5, 0.03);
    near(pushed(30.0, 0.5), 0.0, 5e-3);
}

fn weighs_on_what_it_stands_on<D: Plane>(mut stage: Stage<D>) {
    stage.hero = Character::new().mass(2.0);
    let raft = stage.add(Body::dynamic().gravity_scale(0.0).with(block([-2.0, 2.0], [-0.5, 0.0]).mass(20.0)));
    stage.run_grounded(0.0, 60);
    near(stage.world.body(raft).unwrap().velocity()[1], -1.0, 0.02);
    near(stage.feet().y, stage.position(raft).y + SKIN, 2e-3);
}

fn ball<D: Plane>(stage: &mut Stage<D>, at: (f32, f32), speed: f32) -> BodyId {
    let ball = Collider::ball(0.15).restitution(1.0).friction(0.0);
    stage.add(Body::dynamic().gravity_scale(0.0).at(xy::<D>(at.0, at.1)).velocity(xy::<D>(speed, 0.0)).with(ball))
}

fn balls_bounce_off_it<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    let ball = ball(&mut stage, (3.0, 1.0), -5.0);
    stage.run_grounded(2.0, 60);
    near(stage.world.body(ball).unwrap().velocity()[0], 9.0, 1e-2);
    near(stage.feet().x, 2.0, 1e-3);
}

fn heads_a_ball<D: Plane>(mut stage: Stage<D>) {
    let ball = ball(&mut stage, (0.0, 2.5), 0.0);
    (0..30).for_each(|_| stage.jump(3.0));
    near(stage.world.body(ball).unwrap().velocity()[1], 6.0, 1e-2);
    near(stage.feet().y, 1.5, 1e-3);
}

fn does_not_crush_a_ball<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    stage.fix(block([2.0, 3.0], [0.0, 3.0]));
    let ball = stage.add(Body::dynamic().gravity_scale(0.0).at(xy::<D>(1.0, 1.0)).with(Collider::ball(0.15)));
    stage.run_grounded(2.0, 90);
    near(stage.position(ball).x, 1.85, 0.01);
    near(stage.feet().x, 1.4, 0.015);
}

fn sensors_see_it<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    stage.fix(block([2.0, 50.0], [0.0, 0.4]));
    let gate = stage.fix(block([1.0, 3.0], [0.0, 3.0]).sensor(true));
    let mut seen = Vec::new();
    for _ in 0..60 {
        stage.run_grounded(5.0, 1);
        let events = stage.world.contact_events().iter();
        seen.extend(events.filter(|event| (event.a, event.b) == (gate, stage.body)).map(|event| event.kind));
    }
    assert_eq!(seen, [ContactKind::SensorEnter, ContactKind::SensorExit]);
}

fn steps_do_not_fling<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    stage.fix(block([1.0, 50.0], [0.0, 0.4]));
    for _ in 0..60 {
        stage.run_grounded(2.0, 1);
        assert!(stage.world.body(stage.body).unwrap().velocity()[1] < 4.0);
    }
    near(stage.feet().y, 0.4 + SKIN, 1e-3);
}

fn dribbles_a_ball<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    for radius in [0.11, 0.25] {
        let mut stage = stage.clone();
        let ball = stage.add(Body::dynamic().at(xy::<D>(1.0, radius)).with(Collider::ball(radius).restitution(0.5)));
        for _ in 0..120 {
            stage.run_grounded(3.0, 1);
            assert!(stage.position(ball).y > 0.9 * radius, "pressed in to {}", stage.position(ball));
            assert!(stage.world.body(ball).unwrap().velocity()[0] < 12.0);
        }
        near(stage.feet().x, 6.0, 0.1);
        assert!(stage.position(ball).x > stage.feet().x);
    }
}

fn meets_another_character<D: Plane>(mut stage: Stage<D>) {
    stage.floor();
    let body = stage.add(Body::kinematic().at(xy::<D>(3.0, 0.0)).with(Stage::figure(stage.build, 1.0)));
    let mut rival = Character::new();
    for _ in 0..90 {
        rival.drive(&mut stage.world, body, xy::<D>(-4.0, -1.0), DT).unwrap();
        stage.run_grounded(4.0, 1);
    }
    let gap = stage.position(body).x - stage.feet().x - 0.6;
    near(gap, SKIN, SKIN);
    near(stage.feet().x, 1.2, 0.1);
}
