//! Editing heights, materials and holes in place.

use super::facet_materials::{ray_down, strip};
use super::large_levels::{hills, unpacked};
use super::*;

const SOLID_OR_HOLE: [FacetMaterial; 2] = [FacetMaterial::new(), FacetMaterial::HOLE];

/// Nine flat cells, with a box asleep on the second and on the eighth.
fn yard() -> (World, ColliderId, [BodyId; 2]) {
    let mut world = earth();
    let ground = world.fix(strip(&SOLID_OR_HOLE, &[0; 9]));
    let boxes = [1.5, 7.5].map(|x| world.add(dynamic(cube(0.4).friction(0.5), xy(x, 0.2))));
    world.run(1.0);
    assert!(world.is_asleep());
    (world.clone(), world.collider_of(ground), boxes)
}

/// Changes that put all the corners of the yard's second cell at one height.
fn second_cell_at(height: f32) -> Vec<(usize, f32)> {
    [1, 2, 11, 12][..2 * (AXES - 1)].iter().map(|&index| (index, height)).collect()
}

#[test]
fn digging_wakes_only_what_stands_there() {
    let (mut world, ground, [near, far]) = yard();
    world.set_heights(ground, second_cell_at(0.0)).unwrap();
    assert!(world.is_asleep());
    world.set_heights(ground, second_cell_at(-2.0)).unwrap();
    for _ in 0..steps_in(2.0) {
        world.tick();
        assert!(world.get(far).is_asleep());
    }
    assert_near!(world.position(near), xy(1.5, -1.8), 5e-3);
}

#[test]
fn ground_that_rises_slowly_lifts_its_load() {
    let (mut world, ground, [near, far]) = yard();
    for step in 1..=200 {
        world.set_heights(ground, second_cell_at(0.005 * step as f32)).unwrap();
        world.tick();
    }
    world.run(1.0);
    assert_near!(world.position(near).y, 1.2, 2e-3);
    assert!(world.get(far).is_asleep());
}

#[test]
fn ground_that_rises_to_a_sleeper_which_it_had_no_pair_with_meets_it() {
    for kind in [BodyKind::Static, BodyKind::Kinematic] {
        let mut world = weightless();
        let ground = world.add(Body::new(kind).with(strip(&SOLID_OR_HOLE, &[0; 9])));
        let body = world.add(dynamic(ball(0.2), xy(1.5, 3.0)));
        world.run(1.0);
        world.set_heights(world.collider_of(ground), second_cell_at(2.9)).unwrap();
        world.run(2.0);
        assert_near!(world.position(body), xy(1.5, 3.1), 5e-3);
    }
}

#[test]
fn a_hole_opens_under_a_sleeper_and_closes_under_a_falling_body() {
    let (mut world, ground, [near, far]) = yard();
    world.set_facet_materials(ground, [(1, 1)]).unwrap();
    assert_eq!(world.record(1.0).times(ContactKind::End), [1.0]);
    assert!(world.position(near).y < -4.0 && world.get(far).is_asleep());

    let second = world.add(dynamic(ball(0.2), xy(1.5, 0.21)));
    world.tick();
    world.set_facet_materials(ground, [(1, 0)]).unwrap();
    world.run(1.0);
    assert_near!(world.position(second), xy(1.5, 0.2), 2e-3);
}

#[test]
fn a_box_on_a_slope_slides_when_its_cell_turns_to_ice() {
    let mut world = with_gravity(xy(1.0, -G));
    let ground = world.fix(strip(&[0.5, 0.0].map(|friction| FacetMaterial::new().friction(friction)), &[0; 3]));
    let body = world.add(dynamic(cube(0.2).friction(0.5), xy(1.2, 0.1)));
    world.run(1.0);
    assert!(world.is_asleep());
    world.set_facet_materials(world.collider_of(ground), [(1, 1)]).unwrap();
    world.run(0.5);
    assert_near!(world.velocity(body), xy(0.5, 0.0), 0.01);
}

#[test]
fn snapshots_other_colliders_and_the_user_s_shape_keep_the_old_heights() {
    let (mut world, shape) = (weightless(), hills(4));
    let [edited, other] = [0.0, 9.0].map(|x| world.add(fixed(Collider::new(shape.clone()), xy(x, 0.0))));
    let [edited, other] = [edited, other].map(|body| world.collider_of(body));
    let (snapshot, hash) = (world.snapshot(), world.state_hash());
    world.set_heights(edited, [(0, 7.0)]).unwrap();
    let later = world.fix(Collider::new(shape.clone()).at(xy(20.0, 0.0)));
    let first = |world: &World, collider| world.collider(collider).unwrap().heights().unwrap()[0];
    assert_eq!([edited, other, world.collider_of(later)].map(|collider| first(&world, collider)), [7.0, 0.0, 0.0]);
    assert_eq!(ray_down(&world, ORIGIN).unwrap().point.y, 7.0);
    assert_eq!(shape, hills(4));
    world.restore(&snapshot);
    assert_eq!((first(&world, edited), world.state_hash()), (0.0, hash));
}

#[test]
fn an_edited_field_is_the_one_that_is_built_so() {
    let (side, mut dice) = (if FLAT { 50 } else { 11 }, Dice::seeded(1));
    let (Shape::HeightField { heights, columns, spacing }, cells) = (hills(side), side.pow(AXES as u32 - 1)) else {
        unreachable!()
    };
    let build = |heights: &[f32], indices: &[u8]| {
        let (mut world, field) = (weightless(), Shape::HeightField { heights: heights.into(), columns, spacing });
        let body = world.fix(Collider::new(field).facet_materials(SOLID_OR_HOLE, indices.iter().copied()));
        (world.collider_of(body), world)
    };
    let (mut heights, mut indices) = (heights.to_vec(), vec![0; cells]);
    let (ground, mut edited) = build(&heights, &indices);
    for _ in 0..60 {
        let (before, place, cell) = (edited.state_hash(), dice.below(heights.len()), dice.below(cells));
        (heights[place], indices[cell]) = (dice.between(-3.0, 3.0), 1 - indices[cell]);
        edited.set_heights(ground, [(place, 9.0), (place, heights[place])]).unwrap();
        edited.set_facet_materials(ground, [(cell, indices[cell])]).unwrap();
        let (_, built) = build(&heights, &indices);
        assert!(edited.state_hash() == built.state_hash() && edited.state_hash() != before);
        let (from, toward) = (vector(dice.in_cube(3.0)) + 3.0, direction(&mut dice) * 20.0);
        assert_eq!(edited.cast_ray(from, toward, Filter::new()), built.cast_ray(from, toward, Filter::new()));
    }
}

#[test]
fn a_height_field_bears_bodies_as_its_mesh_does() {
    let [field, mesh] = [hills(20), unpacked(&hills(20))].map(|shape| {
        let (mut world, mut dice) = (earth(), Dice::seeded(2));
        world.fix(Collider::new(shape));
        (3..8).for_each(|x| _ = world.add(dynamic(any_shape(&mut dice, 0.3), xyz(x as f32, 1.0, 5.0))));
        world.run(2.0);
        world.bodies().map(|body| body.pose()).collect::<Vec<_>>()
    });
    assert_eq!(field, mesh);
}

#[test]
fn random_edits_come_out_the_same_after_a_rollback_through_bytes() {
    for mut dice in trials(4) {
        let (mut world, cells) = (earth(), 12usize.pow(AXES as u32 - 1));
        let field = Collider::new(hills(12)).facet_materials(SOLID_OR_HOLE, vec![0; cells]).at(xyz(-3.0, 0.0, -3.0));
        let kind = dice.one_of(&[BodyKind::Static, BodyKind::Kinematic]);
        let ground = world.add(Body::new(kind).rotated(turn(0.1)).with(field));
        _ = world.edit(ground).set_angular_velocity(about_z(-0.1));
        let ground = world.collider_of(ground);
        grid(3).for_each(|cell| _ = world.add(dynamic(any_shape(&mut dice, 0.3), cell + xyz(-1.0, 1.0, -1.0))));
        for _ in 0..20 {
            let (height, hole) =
                ((dice.below(cells), dice.between(-1.0, 1.0)), (dice.below(cells), dice.below(2) as u8));
            let mut copies = [weightless(), weightless()];
            copies[0].restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
            for world in [&mut world, &mut copies[0]] {
                world.set_heights(ground, [height]).unwrap();
                world.set_facet_materials(ground, [hole]).unwrap();
            }
            copies[1].restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
            determinism::assert_in_step(&mut world, &mut copies, 0.1);
        }
    }
}

#[test]
fn bad_edits_are_refused_whole() {
    let (mut world, ground, [near, _]) = yard();
    for bad in bad_input::WILD {
        world.refuses("heights", &|world| world.set_heights(ground, [(1, -1.0), (2, bad)]).err());
    }
    for place in [10 * (AXES - 1), usize::MAX] {
        world.refuses("heights", &|world| world.set_heights(ground, [(1, -1.0), (place, 0.0)]).err());
    }
    for bad in [(9, 0), (usize::MAX, 0), (0, 2)] {
        world.refuses("facet_materials", &|world| world.set_facet_materials(ground, [(1, 1), bad]).err());
    }
    let sheet = world.add(fixed(levels::sheet(0, 1), xy(0.0, -9.0)));
    for other in [near, sheet].map(|body| world.collider_of(body)) {
        world.refuses("collider", &|world| world.set_heights(other, [(0, 0.0)]).err());
        world.refuses("collider", &|world| world.set_facet_materials(other, [(0, 0)]).err());
    }
    world.detach(ground).unwrap();
    assert_stale(world.set_heights(ground, []).err(), "collider");
    assert_stale(world.set_facet_materials(ground, []).err(), "collider");
}
