//! Bodies that are put on one spot have a bounded number of pairs, and part in the end.

use super::*;

const SIDE: f32 = 0.2;
/// All pairs would be half of the number of bodies for each.
const MOST_PAIRS_EACH: usize = 64;

fn shapes() -> [Collider; 2] {
    [ball(SIDE / 2.0), cube(SIDE)]
}

fn on_one_spot(mut world: World, collider: &Collider, count: usize) -> (World, Vec<BodyId>) {
    let bodies = (0..count).map(|_| world.add(dynamic(collider.clone(), xy(0.0, SIDE)))).collect();
    (world, bodies)
}

#[test]
fn bodies_on_one_spot_have_few_pairs_and_stay_above_the_floor() {
    for collider in shapes() {
        let (mut world, bodies) = on_one_spot(earth(), &collider, 600);
        world.fix(floor());
        for _ in 0..30 {
            world.tick();
            assert!(world.stats().pairs <= MOST_PAIRS_EACH * bodies.len(), "{} pairs", world.stats().pairs);
        }
        assert!(bodies.iter().all(|&body| world.position(body).y > 0.0));
    }
}

#[test]
fn bodies_on_one_spot_part_gently() {
    for collider in shapes() {
        let (mut world, bodies) = on_one_spot(earth(), &collider.friction(0.5), 150);
        world.fix(slab(400.0).friction(0.5));
        for _ in 0..steps_in(12.0) {
            world.tick();
            // No faster than a fall from the top of all of them in a square heap.
            let most = (2.0 * G * SIDE * (bodies.len() as f32).sqrt()).sqrt();
            assert!(bodies.iter().all(|&body| world.velocity(body).length() < most && world.position(body).y > 0.0));
        }
        for (place, &a) in bodies.iter().enumerate() {
            let apart = |&b: &BodyId| world.position(a).distance(world.position(b));
            let nearest = bodies[..place].iter().map(apart).fold(f32::INFINITY, f32::min);
            assert!(nearest > 0.9 * SIDE, "two are {nearest} apart");
        }
    }
}

#[test]
fn a_crowd_is_the_same_on_any_threads_and_from_a_snapshot() {
    let (mut world, _) = on_one_spot(weightless(), &ball(SIDE / 2.0), 300);
    world.run(0.2);
    let mut other = weightless();
    other.set_threads(3).unwrap();
    other.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    for _ in 0..60 {
        world.tick();
        other.tick();
        assert_eq!(world.state_hash(), other.state_hash());
    }
}

#[test]
fn a_tray_keeps_a_pair_with_each_of_its_balls() {
    const BALLS: usize = 1000;
    let mut world = weightless();
    world.add(dynamic(cuboid(BALLS as f32, 1.0, 1.0), xy(BALLS as f32 / 2.0, -0.5)));
    (0..BALLS).for_each(|index| _ = world.add(dynamic(ball(0.1), xy(index as f32 + 0.5, 0.1))));
    world.tick();
    assert_eq!(world.stats().pairs, BALLS);
}
