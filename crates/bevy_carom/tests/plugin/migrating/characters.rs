//! The examples of characters, and of what they walk on and through.

use super::*;
use carom::D2;

in_both_dimensions! {
    dynamic: dynamic_character_2d, dynamic_character_3d;
    kinematic: kinematic_character_2d, kinematic_character_3d;
    slide: move_and_slide_2d, move_and_slide_3d;
}

/// A capsule 2 high, with its feet at this place.
fn figure<D: Dimension>(x: f32, y: f32) -> impl Bundle {
    (bevy_carom::Collider::<D>::capsule(0.5, 1.0), at(x, y + 1.0))
}

/// Walks along x under a gravity of 10.
fn walk<D: Dimension>(rig: &mut Rig, hero: Entity, speed: f32, steps: u32) {
    for _ in 0..steps {
        let mut hero = rig.get::<bevy_carom::Character<D>>(hero);
        hero.velocity = D::from_vec3(vec3(speed, D::to_vec3(hero.velocity).y - 10.0 / HZ as f32, 0.0));
        rig.run(1);
    }
}

fn dynamic<D: Dimension>() {
    let mut rig = Rig::new(10.0);
    rig.ground::<D>();
    let smooth = Surface::default().friction(0.0);
    let hero = rig.spawn((bevy_carom::Body::<D>::dynamic().locks(Locks::ROTATION), smooth, figure::<D>(0.0, 0.0)));
    let is_grounded = |rig: &Rig| rig.of::<D>().contacts(hero).any(|touch| D::to_vec3(touch.normal).y < -0.7);
    rig.run(5);
    assert!(is_grounded(&rig));
    rig.get::<bevy_carom::Velocity<D>>(hero).linear = D::from_vec3(vec3(2.0, 5.0, 0.0));
    rig.run(30);
    assert!(!is_grounded(&rig));
    rig.run(60);
    assert!(is_grounded(&rig));
    assert_near(rig.place::<D>(hero).truncate(), vec2(3.0, 1.0));
}

fn kinematic<D: Dimension>() {
    let mut rig = Rig::new(10.0);
    rig.ground::<D>();
    rig.spawn((cuboid::<D>(vec3(20.0, 0.6, 20.0)), at(12.0, 0.0)));
    let hero = rig.spawn((bevy_carom::Character::<D>::default(), figure::<D>(0.0, 0.0)));
    let pushed = rig.cube::<D>(5.0, 0.8);
    rig.get::<bevy_carom::Collider<D>>(pushed).weight = Weight::Mass(0.2);
    walk::<D>(&mut rig, hero, 2.0, 180);
    assert!(rig.get::<bevy_carom::Character<D>>(hero).is_grounded());
    assert_within(rig.place::<D>(hero).y, 1.3, 0.03);
    assert!(rig.place::<D>(pushed).x > 6.0);
}

fn slide<D: Dimension>() {
    let mut rig = Rig::new(0.0);
    let wall = rig.spawn((cuboid::<D>(vec3(1.0, 50.0, 50.0)), at(2.0, 0.0)));
    let hero = rig.spawn((bevy_carom::Character::<D>::default(), figure::<D>(0.0, -1.0)));
    for _ in 0..60 {
        rig.get::<bevy_carom::Character<D>>(hero).velocity = D::from_vec3(vec3(3.0, 2.0, 0.0));
        rig.run(1);
    }
    assert_within(rig.place::<D>(hero).truncate().distance(vec2(1.0, 2.0)), 0.0, 0.05);
    assert_eq!(rig.get::<bevy_carom::Character<D>>(hero).touched()[0].entity, wall);
}

#[test]
fn one_way_platform_2d() {
    let mut rig = Rig::new(10.0);
    rig.floor();
    rig.spawn((Collider::cuboid(20.0, 0.2).one_way(Vec2::Y), at(0.0, 2.9)));
    let hero = rig.spawn((Character::default(), figure::<D2>(0.0, 0.0)));
    let thrown = rig.block(5.0, 0.5);
    rig.get::<Character>(hero).velocity.y = 9.0;
    rig.get::<Velocity>(thrown).linear.y = 9.0;
    walk::<D2>(&mut rig, hero, 0.0, 120);
    assert_within(rig.position(hero).y, 4.0, 0.03);
    assert_within(rig.position(thrown).y, 3.5, 0.01);
    rig.get::<Character>(hero).drop_through();
    walk::<D2>(&mut rig, hero, 0.0, 90);
    assert_within(rig.position(hero).y, 1.0, 0.03);
}

#[test]
fn sensor() {
    let mut rig = Rig::new(0.0);
    let plate = rig.spawn((Collider::cuboid(2.0, 2.0).sensor(true), CollidingEntities::default()));
    let ball = rig.ball(Vec2::NEG_X * 3.0, Vec2::X * 3.0);
    for (entered, inside) in [(true, vec![ball]), (false, vec![])] {
        let overlaps = rig.collect::<Overlap>(60);
        assert_eq!(
            overlaps.iter().map(|overlap| (overlap.other, overlap.entered)).collect::<Vec<_>>(),
            [(ball, entered)]
        );
        assert_eq!(**rig.get::<CollidingEntities>(plate), inside);
    }
}

#[test]
fn conveyor_belt() {
    let mut rig = Rig::new(10.0);
    rig.spawn((d3::Collider::cuboid(20.0, 1.0, 2.0).surface_velocity(Vec3::X * 2.0), at(0.0, -0.5)));
    let parcel = rig.cube::<carom::D3>(0.0, 0.5);
    rig.run(90);
    assert_within(rig.get::<d3::Velocity>(parcel).linear.x, 2.0, 0.01);
}
