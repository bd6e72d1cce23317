//! A steady step allocates nothing, on any thread, and nor does rolling back.
//!
//! The count is the whole process's, so this is a binary of its own. It has no test harness, whose
//! thread allocates while a test starts.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

#[path = "golden/showcase.rs"]
mod showcase;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering};

use carom::{Body, Collider, D2, D3, Dim, Shape, World};

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every request goes unchanged to the system's allocator. The provided `realloc` and
// `alloc_zeroed` call `alloc`, so they are counted too.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        // SAFETY: the caller's promises about `layout` are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`, in `alloc`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn vector<D: Dim>(component: impl Fn(usize) -> f32) -> D::Vector {
    let mut vector = D::Vector::default();
    (0..D::DIMENSIONS).for_each(|axis| vector[axis] = component(axis));
    vector
}

/// Enough bodies for a second thread to start, on a grid in a room. They are a pile of boxes
/// standing on its floor, or a gas of elastic balls.
fn scene<D: Dim>(is_gas: bool) -> World<D> {
    let counts = if D::DIMENSIONS == 2 { [400, 5, 1] } else { [20, 5, 20] };
    let room = vector::<D>(|axis| counts[axis] as f32);
    let mut world = World::new(vector::<D>(|axis| if axis == 1 && !is_gas { -9.81 } else { 0.0 }));
    world.set_sleep(false);
    for (across, side) in (0..D::DIMENSIONS).flat_map(|axis| [(axis, -0.5), (axis, 1.5)]) {
        let at = vector::<D>(|axis| room[axis] * if axis == across { side } else { 0.5 });
        world.spawn(Body::fixed().at(at).with(Collider::new(Shape::Cuboid { size: room }).friction(0.0))).unwrap();
    }
    for index in 0..counts.iter().product::<usize>() {
        let cell = [index % counts[0], index / counts[0] % counts[1], index / counts[0] / counts[1]];
        let body = if is_gas {
            let velocity = vector::<D>(|axis| (index * [37, 59, 83][axis] % 97) as f32 / 12.0 - 4.0);
            let body = Body::dynamic().at(vector::<D>(|axis| cell[axis] as f32 + 0.5)).velocity(velocity);
            body.with(Collider::ball(0.2).friction(0.0).restitution(1.0))
        } else {
            let at = vector::<D>(|axis| (cell[axis] as f32 + 0.5) * if axis == 1 { 0.9 } else { 1.0 });
            Body::dynamic().at(at).with(Collider::new(Shape::Cuboid { size: vector::<D>(|_| 0.9) }))
        };
        world.spawn(body).unwrap();
    }
    world
}

/// The allocations of a second's steps, after a warm-up in which buffers reach their sizes.
fn steady_allocations<D: Dim>(is_gas: bool, threads: usize) -> usize {
    let mut world = scene::<D>(is_gas);
    world.set_threads(threads).unwrap();
    let start = ALLOCATIONS.load(Ordering::Relaxed);
    (0..if is_gas { 240 } else { 60 }).for_each(|_| world.step(1.0 / 60.0).unwrap());
    let warm = ALLOCATIONS.load(Ordering::Relaxed);
    assert!(warm > start, "the counter is not counting");
    for _ in 0..60 {
        world.step(1.0 / 60.0).unwrap();
        let stats = world.stats();
        assert!(if is_gas { stats.impacts > 0 } else { stats.solver_contacts >= 2_000 }, "an idle step: {stats:?}");
    }
    ALLOCATIONS.load(Ordering::Relaxed) - warm
}

/// The allocations of going back, stepping on and saving, once that has been done before.
fn rollback_allocations<D: Dim>() -> usize {
    let mut world = showcase::everything::<D>();
    (0..30).for_each(|_| world.step(1.0 / 60.0).unwrap());
    let (earlier, mut later) = (world.snapshot(), world.snapshot());
    let mut round = || {
        let start = ALLOCATIONS.load(Ordering::Relaxed);
        world.restore(&earlier);
        (0..8).for_each(|_| world.step(1.0 / 60.0).unwrap());
        world.save_into(&mut later);
        ALLOCATIONS.load(Ordering::Relaxed) - start
    };
    round();
    round()
}

fn main() {
    assert_eq!([rollback_allocations::<D2>(), rollback_allocations::<D3>()], [0, 0]);
    let counts = [("pile", 1), ("pile", 2), ("gas", 1), ("gas", 2)].map(|(scene, threads)| {
        let is_gas = scene == "gas";
        (scene, threads, [steady_allocations::<D2>(is_gas, threads), steady_allocations::<D3>(is_gas, threads)])
    });
    assert!(counts.iter().all(|(.., counts)| *counts == [0, 0]), "scene, threads, [in 2D, in 3D]: {counts:?}");
}
