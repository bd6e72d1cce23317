//! A mesh has one tree, which colliders share and which finds its facets wherever it stands.

use std::sync::Arc;

use super::levels::{sheet, surface};
use super::*;

/// Hills of `side` cells each way, half a unit wide, as a height field.
pub fn hills(side: usize) -> Shape {
    let columns = side + 1;
    let height = |index: usize| 0.3 * ((index % columns) as f32 * 0.7).sin() + 0.2 * ((index / columns) as f32).sin();
    Shape::HeightField { heights: (0..columns.pow(AXES as u32 - 1)).map(height).collect(), columns, spacing: 0.5 }
}

/// The chain or mesh with the facets of a height field.
pub fn unpacked(field: &Shape) -> Shape {
    let mut world = weightless();
    let body = world.fix(Collider::new(field.clone()));
    world.collider(world.collider_of(body)).unwrap().shape()
}

fn points_of(shape: &Shape) -> &Arc<[Vector]> {
    match shape {
        Shape::Chain { points, .. } | Shape::Mesh { vertices: points, .. } => points,
        _ => panic!("{shape:?} has no facets"),
    }
}

#[test]
fn colliders_clones_and_snapshots_hold_one_mesh_between_them() {
    let (mut world, shape) = (weightless(), unpacked(&hills(8)));
    let twice = Body::fixed().with(Collider::new(shape.clone())).with(Collider::new(shape.clone()).at(Vector::Y));
    let mut bodies = vec![world.add(twice)];
    bodies.extend((2..9).map(|floor| world.add(kinematic(Collider::new(shape.clone()), Vector::Y * floor as f32))));
    let (mut clone, snapshot) = (world.clone(), world.snapshot());
    clone.fix(Collider::new(shape.clone()));
    assert_eq!(Arc::strong_count(points_of(&shape)), 2);

    drop((clone, snapshot));
    bodies.into_iter().for_each(|body| world.remove(body).unwrap());
    assert_eq!(Arc::strong_count(points_of(&shape)), 1);
}

#[test]
fn shapes_that_share_only_some_arrays_or_fields_stay_apart() {
    let Shape::HeightField { heights, columns, .. } = hills(4) else { unreachable!() };
    let mut shapes =
        [0.5, 0.75].map(|spacing| Shape::HeightField { heights: heights.clone(), columns, spacing }).to_vec();
    let points = points_of(&unpacked(&shapes[0])).clone();
    shapes.extend([0, 1].map(|which| match FLAT {
        true => Shape::Chain { points: points.clone(), closed: which == 1 },
        false => Shape::Mesh { vertices: points.clone(), triangles: [[which, 5, 6]].into() },
    }));
    let mut world = weightless();
    for shape in shapes {
        let body = world.fix(Collider::new(shape.clone()));
        assert_eq!(world.collider(world.collider_of(body)).unwrap().shape(), unpacked(&shape));
    }
}

#[test]
fn bytes_hold_a_level_once_and_a_height_field_as_its_heights() {
    let side = if FLAT { 4000 } else { 64 };
    let size = |shape: &dyn Fn() -> Shape, copies: usize| {
        let (mut world, cells) = (weightless(), usize::pow(side, AXES as u32 - 1));
        for _ in 0..copies {
            let count = if FLAT || matches!(shape(), Shape::HeightField { .. }) { cells } else { 2 * cells };
            world.fix(Collider::new(shape()).facet_materials([FacetMaterial::new()], vec![0; count]));
        }
        let bytes = world.snapshot().to_bytes();
        assert!(Snapshot::from_bytes(&bytes).unwrap().to_bytes() == bytes);
        bytes.len()
    };
    for shape in [&(|| hills(side)) as &dyn Fn() -> Shape, &|| unpacked(&hills(side))] {
        assert!(size(shape, 11) - size(shape, 1) < 10 * 1000);
    }
    assert!(size(&|| hills(side), 1) < 6 * (side + 1).pow(AXES as u32 - 1));
}

#[test]
fn the_hash_tells_levels_of_one_size_apart() {
    let hash = |dent: f32| {
        let mut world = weightless();
        world.fix(surface([xy(-9.0, 9.0), xy(-1.0, dent), xy(1.0, -dent), xy(9.0, 9.0)]));
        world.state_hash()
    };
    assert_ne!(hash(0.5), hash(-0.5));
}

#[test]
fn queries_on_a_turned_level_agree_with_its_facets_one_by_one() {
    for mut dice in trials(6) {
        let (field, pose) = (hills(if FLAT { 70 } else { 9 }), rotation(dice.quat()));
        let (shape, at) = (dice.one_of(&[&field, &unpacked(&field)]).clone(), vector(dice.in_cube(5.0)));
        let place = |shape: Shape| Body::fixed().at(at).rotated(pose).with(Collider::new(shape).at(Vector::X));
        let (mut whole, mut apart) = (weightless(), weightless());
        let level = whole.add(place(shape));
        let level = whole.collider(whole.collider_of(level)).unwrap();
        let faces = level.faces();
        for face in &faces {
            let points = face.as_slice().into();
            apart.add(place(match FLAT {
                true => Shape::Chain { points, closed: false },
                false => Shape::Mesh { vertices: points, triangles: [[0, 1, 2]].into() },
            }));
        }
        let probe = Probe::new(&Shape::Cuboid { size: xyz(0.3, 0.6, 0.2) }).unwrap();
        for _ in 0..40 {
            let face = &faces[dice.below(faces.len())];
            let target = level.pose().transform_point(face.iter().sum::<Vector>() / AXES as f32);
            let from = Pose::new(target + direction(&mut dice) * dice.between(0.1, 3.0), rotation(dice.quat()));
            let toward = (target - from.position) * 2.0;
            let ask = |world: &World| {
                let firsts = [
                    world.cast_ray(from.position, toward, Filter::new()),
                    world.cast_shape(&probe, from, toward, Filter::new()),
                    world.closest_point(from.position, f32::INFINITY, Filter::new()),
                ];
                (firsts.map(Result::unwrap), world.overlaps(&probe, from, 0.7, Filter::new()).unwrap())
            };
            let ((firsts, near), (wanted, wanted_near)) = (ask(&whole), ask(&apart));
            assert_eq!(firsts[0].unwrap().facet, Some(wanted[0].unwrap().collider.index() as u32));
            for (hit, wanted) in firsts.into_iter().zip(wanted) {
                assert_near!(hit.map_or(-1.0, |hit| hit.distance), wanted.map_or(-1.0, |hit| hit.distance), 1e-4);
            }
            let facets = wanted_near.iter().map(|hit| Some(hit.collider.index() as u32));
            assert!(near.iter().map(|hit| hit.facet).eq(facets));
        }
    }
}

#[test]
fn a_sheet_that_sweeps_or_swings_fast_hits_a_sleeper_on_time() {
    for (velocity, spin, time) in
        [(xy(0.0, 200.0), 0.0, 0.95 / 200.0), (ORIGIN, 40.0, (1f32.atan2(3.0) - (0.05 / 10f32.sqrt()).asin()) / 40.0)]
    {
        let mut world = weightless();
        let bat = world.add(kinematic(sheet(0, 4), ORIGIN));
        world.add(dynamic(ball(0.05).restitution(1.0), xy(3.0, 1.0)));
        world.run(1.0);
        assert!(world.is_asleep());
        world.edit(bat).set_velocity(velocity).unwrap();
        world.edit(bat).set_angular_velocity(about_z(spin)).unwrap();
        world.tick();
        assert_near!(world.impacts()[0].time, time, 1e-4);
    }
}

#[test]
fn a_slowly_turning_drum_keeps_its_load_in_and_runs_the_same_however_it_is_run() {
    let mut world = earth();
    world.add(kinematic(levels::shell(8.0).friction(0.6), ORIGIN).angular_velocity(about_z(0.8)));
    let mut dice = trials(1).next().unwrap();
    let load: Vec<_> = grid(if FLAT { 9 } else { 5 })
        .map(|cell| world.add(dynamic(any_shape(&mut dice, 0.3).friction(0.5), cell * 0.65 - 2.6)))
        .collect();
    world.run(1.0);
    let mut others = determinism::run_otherwise(&world).to_vec();
    others.push(weightless());
    others[2].restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    determinism::assert_in_step(&mut world, &mut others, 2.0);
    let inward = Quat::from_rotation_z(-0.8 * 3.0);
    assert!(load.iter().all(|&body| (inward * vector_in_3d(world.position(body))).abs().max_element() < 4.0));
}

#[test]
fn a_body_has_pairs_only_with_the_facets_that_it_is_near() {
    let mut world = earth();
    world.fix(sheet(-1, 100));
    world.throw(ball(0.1), xy(0.0, 0.1), xy(5.0, 0.0));
    for _ in 0..steps_in(10.0) {
        world.tick();
        assert!(world.stats().pairs <= 16, "{:?}", world.stats());
    }
}

#[test]
fn a_joint_to_a_level_holds_its_pairs_back_until_it_is_cut() {
    let mut world = earth();
    let (ground, body) = (world.fix(sheet(-1, 1)), world.add(dynamic(cube(0.4), xy(0.0, 0.2))));
    let weld = world.join(Joint::weld(ground, body, ORIGIN)).unwrap();
    world.run(0.1);
    assert_eq!(world.stats().pairs, 0);
    world.unjoin(weld).unwrap();
    world.run(1.0);
    assert_near!(world.position(body), xy(0.0, 0.2), 2e-3);
}

#[test]
fn a_prediction_over_hills_and_a_moving_sheet_comes_true() {
    let mut world = earth();
    prediction::add_scenery(&mut world);
    world.fix(Collider::new(hills(20)).at(xyz(-5.0, 0.0, -5.0)).restitution(0.7));
    world.add(kinematic(sheet(0, 1).restitution(0.7), xy(-1.0, 1.0)).velocity(xy(0.5, 0.2)));
    let body = world.throw(ball(0.1), xyz(-0.6, 2.0, 0.1), xy(2.0, 0.0));
    let prediction = world.predict(body, 2.0).unwrap();
    assert!(prediction.impacts().len() > 2 && prediction.impacts().iter().all(|impact| impact.facet.is_some()));
    prediction::assert_comes_true(&mut world, body, &prediction, 0.0);
}
