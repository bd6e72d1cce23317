use crate::*;

/// Walks `hero` along x under a gravity of 10.
pub fn walk(rig: &mut Rig, hero: Entity, speed: f32, steps: u32) {
    for _ in 0..steps {
        let velocity = &mut rig.get::<Character>(hero).into_inner().velocity;
        *velocity = vec2(speed, velocity.y - 10.0 / HZ as f32);
        rig.run(1);
    }
}

/// A character 2 high, standing on a floor.
fn stage() -> (Rig, Entity, Entity) {
    let mut rig = Rig::new(10.0);
    let floor = rig.floor();
    let hero = rig.spawn((Character::default(), Collider::capsule(0.5, 1.0), at(0.0, 1.2)));
    walk(&mut rig, hero, 0.0, 30);
    (rig, hero, floor)
}

#[test]
fn a_character_climbs_a_step_and_stops_at_a_wall() {
    let (mut rig, hero, floor) = stage();
    assert_eq!(rig.get::<Character>(hero).ground().unwrap().entity, floor);
    let step = rig.spawn((Collider::cuboid(4.0, 0.3), at(4.0, 0.15)));
    let wall = rig.spawn((Collider::cuboid(2.0, 9.0), at(6.0, 0.0)));
    walk(&mut rig, hero, 3.0, 120);
    assert!(rig.drawn(hero).abs_diff_eq(vec3(4.5, 1.3, 0.0), 0.05), "{}", rig.drawn(hero));
    let character = rig.get::<Character>(hero);
    assert_eq!(character.ground().unwrap().entity, step);
    assert!(character.touched().iter().any(|hit| hit.entity == wall));
    assert_near(character.velocity, Vec2::ZERO);
}

#[test]
fn a_character_rides_a_one_way_platform_and_drops_through_it() {
    let (mut rig, hero, floor) = stage();
    let shelf = Collider::cuboid(4.0, 0.2).one_way(Vec2::Y);
    let ferry = rig.spawn((Body::kinematic(), shelf, at(0.0, 3.0)));
    rig.get::<Character>(hero).velocity.y = 9.0;
    walk(&mut rig, hero, 0.0, 120);
    rig.get::<Velocity>(ferry).linear.x = 2.0;
    walk(&mut rig, hero, 0.0, 60);
    assert_within(rig.position(hero).x, 2.0, 1e-3);
    rig.get::<Character>(hero).drop_through();
    walk(&mut rig, hero, 0.0, 90);
    assert_eq!(rig.get::<Character>(hero).ground().unwrap().entity, floor);
}

#[test]
fn a_character_pushes_a_crate_in_3d() {
    let mut rig = Rig::new(10.0);
    rig.spawn(d3::Collider::half_space());
    let hero = rig.spawn((d3::Character::default(), d3::Collider::capsule(0.5, 1.0), at(0.0, 1.05)));
    let load = rig.spawn((d3::Body::dynamic(), d3::Collider::cuboid(1.0, 1.5, 1.0).mass(0.5), at(1.5, 0.75)));
    for _ in 0..120 {
        rig.get::<d3::Character>(hero).velocity = vec3(2.0, -1.0, 0.0);
        rig.run(1);
    }
    assert!(rig.drawn(hero).x > 3.0 && rig.drawn(load).x > 4.0, "{} {}", rig.drawn(hero), rig.drawn(load));
}

#[test]
fn a_bad_or_removed_character_stands_still() {
    let (mut rig, hero, _) = stage();
    walk(&mut rig, hero, 3.0, 5);
    let before = rig.position(hero);
    rig.get::<Character>(hero).velocity.x = f32::NAN;
    rig.expect_rejection(hero, "velocity");
    assert_near(rig.position(hero), before);
    walk(&mut rig, hero, 3.0, 20);
    rig.entity(hero).remove::<Character>();
    rig.run(20);
    assert_near(rig.position(hero), before + Vec2::X);
}
