//! Tests that need the crate's own test build, in which every parallel write is checked.

use crate::api::{Body, Collider, World};
use crate::base::NONE;
use crate::base::claims::SHARED_RUNS;
use crate::dynamics::{BodyKind, BodySim, ColliderSim};
use crate::materials::Material;
use crate::math::{Aabb, D2, D3, Dim, Floats, Placement, Vector};
use crate::shapes::{MeshCache, Shape};
use crate::world::State;

#[test]
fn folders_depend_one_way() {
    carom_layers::assert_layers(
        concat!(env!("CARGO_MANIFEST_DIR"), "/src"),
        &[
            &["tests"],
            &["api", "prediction", "snapshot"],
            &["step"],
            &["impacts", "solver"],
            &["world"],
            &["islands", "contacts"],
            &["dynamics", "joints", "materials"],
            &["broad_phase", "collision"],
            &["shapes"],
            &["math", "base"],
            &["tuning"],
        ],
    );
}

#[test]
fn the_facets_near_a_place_are_those_that_are_there_at_the_time() {
    let (mut state, origin) = (State::<D2>::new(Vector::zero()), Placement::unturned(Vector::zero()));
    let shapes =
        [Shape::HeightField { heights: [0.0; 9].into(), columns: 9, spacing: 1.0 }, Shape::Ball { radius: 3.0 }];
    let collider_sims =
        shapes.map(|shape| ColliderSim::new(shape.check(&mut MeshCache::default()).unwrap(), origin, Material::PLAIN));
    let body = state.add_body(BodySim::new(BodyKind::Kinematic, origin), collider_sims);
    state.bodies[body].path.velocity.linear = Vector::of([-4.0, 0.0]);
    let bounds = Aabb::around(Vector::of([1.5, -0.1]), Vector::of([2.5, 0.1]));
    let near = |time: f64, left_out: u32| {
        let mut found = Vec::new();
        state.view().each_near(
            &bounds,
            time,
            |collider| collider != left_out,
            |collider, facet| found.push([collider, facet]),
        );
        found.sort_unstable();
        found
    };
    assert_eq!(near(0.0, NONE), [[0, 1], [0, 2], [1, NONE]]);
    assert_eq!(near(1.0, 1), [[0, 5], [0, 6]]);
}

/// A brick wall and a net beside it. Each is one island, with too many constraints for one thread.
fn large_islands<D: Dim>() -> World<D> {
    const SIDE: usize = 48;
    let at = |x: f32, y: f32| D::Vector::from_floats(|axis| [x, y, 0.0][axis]);
    let cube = |side: f32| Collider::new(Shape::Cuboid { size: Floats::from_floats(|_| side) });
    let mut world = World::new(at(0.0, -10.0));
    world.spawn(Body::fixed().at(at(0.0, -100.0)).with(cube(200.0))).unwrap();
    let mut knots = Vec::new();
    for (row, column) in (0..SIDE * SIDE).map(|index| (index / SIDE, index % SIDE)) {
        let (x, y) = (column as f32, row as f32);
        world.spawn(Body::dynamic().at(at(1.1 * x + 0.55 * (y % 2.0), y + 0.5)).with(cube(1.0))).unwrap();
        let knot = if row == 0 { Body::fixed() } else { Body::dynamic() };
        let (place, index) = (at(-2.0 - x, 60.0 - y), knots.len());
        knots.push(world.spawn(knot.at(place).with(Collider::ball(0.2))).unwrap());
        for back in [(row > 0).then_some(SIDE), (column > 0).then_some(1)].into_iter().flatten() {
            world.join(crate::api::Joint::ball(knots[index - back], knots[index], place)).unwrap();
        }
    }
    world
}

fn threads_share_a_large_island<D: Dim>() {
    let [mut alone, mut shared] = [1, 3].map(|threads| {
        let mut world = large_islands::<D>();
        world.set_threads(threads).unwrap();
        world
    });
    for _ in 0..5 {
        alone.step(1.0 / 60.0).unwrap();
        let before = SHARED_RUNS.get();
        shared.step(1.0 / 60.0).unwrap();
        // The other stages share about ten runs in a step. Each colour of each pass of the solver is one more.
        assert!(SHARED_RUNS.get() - before > 60, "only {} runs were shared", SHARED_RUNS.get() - before);
        assert_eq!(shared.state_hash(), alone.state_hash());
    }
}

#[test]
fn threads_share_a_large_island_and_write_disjoint_items() {
    threads_share_a_large_island::<D2>();
    threads_share_a_large_island::<D3>();
}
