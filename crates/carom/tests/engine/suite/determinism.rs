//! The same calls give the same bits, however they are run.

use super::*;

/// Enough bodies to keep several threads and every SIMD lane busy.
const CROWD: usize = if FLAT { 34 } else { 10 };

/// A grid of mixed bodies, some bouncy, thrown about in a room. It is built with exact arithmetic
/// alone, so that it is the same on every platform.
pub fn jumble(side: usize) -> World {
    let (mut world, pitch) = (earth(), 0.6);
    world.enclose(side as f32 * pitch + 1.0, 1.0, 0.4, 0.0);
    let wedge = corners(Vector::splat(0.4)).filter(|corner| corner.x < 0.0 || corner.y < 0.0);
    let shapes = [ball(0.2), cuboid(0.35, 0.3, 0.25), Collider::capsule(0.1, 0.25), Collider::hull(wedge)];
    for (index, cell) in grid(side).enumerate() {
        let shape = shapes[index % shapes.len()].clone().friction(0.4).restitution(0.7 * f32::from(index % 5 == 0));
        let velocity = [37, 59, 83].map(|stride| (index * stride % 97) as f32 / 16.0 - 3.0);
        world.throw(shape, (cell - (side - 1) as f32 / 2.0) * pitch, vector(velocity.into()));
    }
    world
}

/// Steps two worlds side by side, and asserts that nothing tells them apart.
#[track_caller]
pub fn assert_in_step(world: &mut World, others: &mut [World], seconds: f32) {
    for step in 0..steps_in(seconds) {
        world.tick();
        for (index, other) in others.iter_mut().enumerate() {
            other.tick();
            assert_eq!(other.state_hash(), world.state_hash(), "world {index} differs in step {step}");
            assert!(other.impacts() == world.impacts() && other.contact_events() == world.contact_events());
        }
    }
    for other in others {
        assert!(other.bodies().map(|body| body.pose()).eq(world.bodies().map(|body| body.pose())));
    }
}

/// Copies of a world that use other numbers of threads, with and without SIMD.
pub fn run_otherwise(world: &World) -> [World; 2] {
    [(2, true), (3, false)].map(|(threads, simd)| {
        let mut world = world.clone();
        world.set_threads(threads).unwrap();
        world.set_simd(simd);
        world
    })
}

#[test]
fn threads_and_simd_change_nothing() {
    let mut world = jumble(CROWD);
    let mut others = run_otherwise(&world);
    assert_in_step(&mut world, &mut others, 2.0);
}

/// Each number of threads puts other contacts of such an island side by side in its lanes.
#[test]
fn threads_change_nothing_in_a_large_heap_of_mixed_contacts() {
    let (mut world, side) = (earth(), if FLAT { 48 } else { 12 });
    world.enclose(side as f32 + 0.1, 1.0, 0.4, 0.0);
    for (index, cell) in grid(side).enumerate() {
        let shape = if index % 4 == 0 { ball(0.5) } else { cube(0.98) };
        let shape = shape.rolling_resistance(0.05 * f32::from(index % 7 == 0));
        let body = dynamic(shape, cell - (side - 1) as f32 / 2.0);
        world.add(body.angular_velocity(angular(Vec3::new(1.0, -2.0, 1.5) * (index % 3) as f32)));
    }
    let mut others = run_otherwise(&world);
    assert_in_step(&mut world, &mut others, 0.6);
    assert!(world.stats().solver_contacts > 3500, "{:?}", world.stats());
}

#[test]
fn a_clone_made_at_any_time_carries_on_alike() {
    let mut world = jumble(if FLAT { 8 } else { 4 });
    for _ in 0..10 {
        let clone = world.clone();
        assert_in_step(&mut world, &mut [clone], 0.7);
    }
}

#[test]
fn the_hash_sees_the_smallest_change_but_not_user_data() {
    let mut world = jumble(3);
    world.run(0.5);
    let body = world.awake_bodies().next().unwrap().id();
    let hash_after = |edit: &dyn Fn(&mut World)| {
        let mut world = world.clone();
        edit(&mut world);
        world.state_hash()
    };
    assert_eq!(hash_after(&|world| world.edit(body).set_user_data(5)), world.state_hash());
    let mut hashes = vec![
        hash_after(&|_| {}),
        hash_after(&|world| world.edit(body).apply_impulse(xy(1e-9, 0.0)).unwrap()),
        hash_after(&|world| world.edit(body).apply_torque(about_z(1e-9)).unwrap()),
        hash_after(&|world| world.edit(body).set_linear_damping(1e-9).unwrap()),
        hash_after(&|world| world.set_gravity(xy(1e-9, -G)).unwrap()),
        hash_after(&|world| world.set_seed(1)),
        hash_after(&|world| world.remove(body).unwrap()),
        hash_after(&|world| _ = world.fix(cuboid(1.0, 2.0, 3.0))),
        hash_after(&|world| _ = world.fix(cuboid(2.0, 1.0, 3.0))),
        hash_after(&|world| world.step(1e-9).unwrap()),
    ];
    hashes.sort_unstable();
    assert!(hashes.windows(2).all(|pair| pair[0] != pair[1]), "two different worlds share a hash");
}

#[test]
fn a_world_can_move_between_threads() {
    let mut world = jumble(3);
    let mut moved = world.clone();
    let moved = std::thread::spawn(move || {
        moved.run(0.5);
        moved
    });
    world.run(0.5);
    assert_eq!(moved.join().unwrap().state_hash(), world.state_hash());
}
