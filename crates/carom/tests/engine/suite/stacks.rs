//! Stacks and piles stand, settle and sleep.

use super::*;

/// Unit cubes on a floor, with the top one over the origin. Returns that one.
pub fn build_pyramid(world: &mut World, base: usize, restitution: f32) -> BodyId {
    world.fix(floor().friction(0.6));
    let places = (0..base).flat_map(|row| (0..base - row).map(move |place| (row, place)));
    let centre = |(row, place)| xy(place as f32 - (base - 1 - row) as f32 / 2.0, row as f32 + 0.5);
    let brick = cube(1.0).friction(0.6).restitution(restitution);
    let bricks: Vec<_> = places.map(|place| world.add(dynamic(brick.clone(), centre(place)))).collect();
    bricks[bricks.len() - 1]
}

#[test]
fn pyramids_stand_and_sleep_dull_or_bouncy() {
    for (base, restitution, seconds) in [(20, 0.0, 20.0), (10, 0.5, 8.0)] {
        let mut world = earth();
        let top = build_pyramid(&mut world, base, restitution);
        world.run(seconds);
        assert_near!(world.position(top), xy(0.0, base as f32 - 0.5), 0.05);
        assert!(world.is_asleep(), "the pyramid of base {base} is awake");
    }
}

#[test]
fn large_pyramids_come_to_rest_and_do_not_creep() {
    for base in [30, 38] {
        let mut world = earth();
        let top = build_pyramid(&mut world, base, 0.0);
        world.run(4.0);
        assert!(world.is_asleep(), "the pyramid of base {base} is awake");
        assert_near!(world.position(top).x, 0.0, 0.05);
    }
}

#[test]
fn a_tower_stands_without_the_help_of_sleep() {
    let mut world = earth();
    world.set_sleep(false);
    world.fix(floor().friction(0.6));
    let tower: Vec<_> =
        (0..10).map(|level| world.add(dynamic(cube(1.0).friction(0.6), xy(0.0, level as f32 + 0.5)))).collect();
    world.run(20.0);
    assert_near!(world.position(tower[9]), xy(0.0, 9.5), 0.05);
    assert_near!(world.velocity(tower[9]), ORIGIN, 0.01);
    assert_eq!(world.awake_bodies().count(), 10);
}

#[test]
fn a_box_bears_a_hundred_times_its_mass() {
    for (side, tolerance) in [(1.0, 0.05), (0.04, 0.004)] {
        let mut world = earth();
        world.fix(floor().friction(0.6));
        world.add(dynamic(cube(side).mass(1.0).friction(0.6), xy(0.0, 0.5 * side)));
        let heavy = world.add(dynamic(cube(side).mass(100.0).friction(0.6), xy(0.0, 1.5 * side)));
        world.run(10.0);
        assert_near!(world.position(heavy), xy(0.0, 1.5 * side), tolerance);
    }
}

#[test]
fn a_pile_of_bouncy_balls_settles() {
    for mut dice in trials(1) {
        let mut world = earth();
        world.enclose(2.0, 0.2, 0.4, 0.8);
        let (side, pitch, radius) = if FLAT { (18, 0.1, 0.04) } else { (7, 0.26, 0.11) };
        let mut place = |cell: Vector| cell * pitch - 0.85 + vector(dice.in_cube(0.008));
        let pile: Vec<_> = grid(side)
            .map(|cell| world.add(dynamic(ball(radius).friction(0.4).restitution(0.8), place(cell))))
            .collect();
        world.run(15.0);
        for at in pile.iter().map(|&body| world.position(body)) {
            assert!(at.abs().max_element() < 1.0 - 0.9 * radius, "a ball at {at} is in a wall");
        }
        let mean_speed = pile.iter().map(|&body| world.velocity(body).length()).sum::<f32>() / pile.len() as f32;
        assert_near!(mean_speed, 0.0, 0.02);
    }
}

#[test]
fn balls_spawned_on_one_spot_part_gently() {
    let mut world = earth();
    world.enclose(4.0, 0.4, 0.0, 0.0);
    let crowd = [(); 30].map(|()| world.add(dynamic(ball(0.1).restitution(0.9), xy(0.0, 1.0))));
    world.run(0.1);
    assert!(crowd.iter().all(|&body| world.velocity(body).length() < 3.0), "they burst apart");
    world.run(4.9);
    assert!(crowd.iter().all(|&body| world.position(body).abs().max_element() < 2.0));
}

#[test]
fn a_body_spawned_half_in_the_floor_rises_without_a_jump() {
    for shape in [ball(0.5), cube(1.0), Collider::capsule(0.25, 0.5)] {
        let mut world = earth();
        world.fix(floor());
        let body = world.add(dynamic(shape.restitution(0.9), xy(0.0, 0.1)));
        for _ in 0..steps_in(3.0) {
            world.tick();
            assert!(world.position(body).y < 0.51, "it jumped to {}", world.position(body));
        }
        assert_near!(world.position(body).y, 0.5, 5e-3);
    }
}

#[test]
fn a_hit_wakes_the_island_that_it_touches_and_no_other() {
    let mut world = earth();
    let top = build_pyramid(&mut world, 4, 0.0);
    let bystander = world.add(dynamic(cube(1.0), xy(10.0, 0.5)));
    world.run(2.0);
    assert!(world.is_asleep());
    world.throw(ball(0.2), xy(-2.5, 0.5), xy(20.0, 0.0));
    world.run(0.1);
    assert!(!world.get(top).is_asleep() && world.get(bystander).is_asleep());
}

#[test]
fn a_sleeping_world_stays_exactly_as_it_is_until_sleep_is_forbidden() {
    let mut world = earth();
    let top = build_pyramid(&mut world, 3, 0.0);
    world.run(2.0);
    let pose = world.get(top).pose();
    assert!(world.record(2.0).contacts.is_empty());
    assert_eq!(world.get(top).pose(), pose);
    world.set_sleep(false);
    assert!(world.record(2.0).contacts.is_empty(), "waking is no event");
    assert_eq!(world.awake_bodies().count(), 6);
    assert_near!(world.position(top), pose.position, 1e-3);
}

#[test]
fn one_platform_carries_more_islands_than_the_solver_takes_at_once() {
    let mut world = earth();
    let platform = world.add(kinematic(cuboid(3000.0, 1.0, 2.0).friction(0.6), xy(0.0, -0.5)));
    let start = |place: usize| xy(2.0 * place as f32 - 1200.0, 0.5);
    let crates: Vec<_> = (0..1200).map(|place| world.add(dynamic(cube(1.0).friction(0.6), start(place)))).collect();
    world.edit(platform).set_velocity(xy(0.5, 0.2)).unwrap();
    world.run(0.5);
    crates.into_iter().for_each(|body| assert_near!(world.velocity(body), xy(0.5, 0.2), 1e-3));
}
