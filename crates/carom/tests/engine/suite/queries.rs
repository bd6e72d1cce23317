//! Every query, against brute force and against plain cases.

use super::brute_force::{Solid, precise};
use super::*;

const CLOSE: f32 = 2e-4;

fn any_pose(dice: &mut Dice, reach: f32) -> Pose {
    Pose::new(vector(dice.in_cube(reach)), rotation(dice.quat()))
}

/// Any shape that is a hull of a few points with a radius, as brute force needs.
fn any_convex(dice: &mut Dice, reach: f32) -> Shape {
    match any_shape(dice, reach).shape() {
        Shape::Cylinder { .. } | Shape::Cone { .. } | Shape::RoundedHull { .. } => {
            let points = Vector::AXES
                .into_iter()
                .chain([-Vector::ONE])
                .map(|point| (point + vector(dice.in_cube(0.2))) * reach / 2.0);
            Shape::RoundedHull { points: points.collect(), radius: dice.between(0.01, 0.2) }
        }
        shape => shape.clone(),
    }
}

/// A world of every kind of body and shape that has been stepped and then edited, and its pieces.
fn clutter(dice: &mut Dice) -> (World, Vec<(ColliderId, Solid)>) {
    let (mut world, mut shapes) = (earth(), Vec::new());
    let points: Vec<_> = (0..6).map(|_| vector(dice.in_cube(2.0))).collect();
    let crumpled =
        if FLAT { levels::chain(points, false) } else { levels::mesh(&points, &[[0, 1, 2], [1, 2, 3], [3, 4, 5]]) };
    for (level, at) in [
        (crumpled, any_pose(dice, 2.0)),
        (Collider::half_space(), Pose::new(xy(0.0, -4.0), turn(dice.between(-0.3, 0.3)))),
    ] {
        let body = world.add(Body::fixed().at(at.position).rotated(at.rotation));
        shapes.push((world.attach(body, level.clone()).unwrap(), level.shape().clone()));
    }
    for round in 0..10 {
        let (pose, kind) =
            (any_pose(dice, 3.5), dice.one_of(&[BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Static]));
        let body =
            world.add(Body::new(kind).at(pose.position).rotated(pose.rotation).velocity(vector(dice.in_cube(5.0))));
        for _ in 0..1 + dice.below(2) {
            let (shape, local) = (any_convex(dice, 1.2), any_pose(dice, 0.5));
            let collider = Collider::new(shape.clone()).at(local.position).rotated(local.rotation);
            shapes.push((world.attach(body, collider).unwrap(), shape));
        }
        if round < 8 {
            world.tick();
        }
        if round == 7 {
            world.edit(body).set_pose(any_pose(dice, 3.5)).unwrap();
        }
    }
    world.detach(shapes.remove(4).0).unwrap();
    let pieces = |(id, shape): &(ColliderId, Shape)| {
        Solid::pieces(shape, world.collider(*id).unwrap().pose())
            .into_iter()
            .map(|piece| (*id, piece))
            .collect::<Vec<_>>()
    };
    let pieces = shapes.iter().flat_map(pieces).collect();
    (world, pieces)
}

/// Asserts that a piece of the collider that was hit is `gap` from `probe` along the hit's normal,
/// and that the hit's point is on its surface, facing that way.
#[track_caller]
fn assert_faces(hit: &Hit, pieces: &[(ColliderId, Solid)], probe: &Solid, gap: f32) {
    let (normal, point) = (precise(hit.normal), Solid::point(hit.point));
    let error = |piece: &Solid| {
        let errors =
            [piece.gap_along(probe, normal) - f64::from(gap), piece.gap(&point).0, piece.gap_along(&point, normal)];
        errors.into_iter().fold(0.0, |most: f64, error| most.max(error.abs())) as f32
    };
    let least =
        pieces.iter().filter(|(id, _)| *id == hit.collider).map(|(_, piece)| error(piece)).fold(f32::MAX, f32::min);
    assert_near!(hit.normal.length(), 1.0, 1e-5);
    assert_near!(least, 0.0, 10.0 * CLOSE, "{hit:?}");
}

/// Casts `mover` by brute force, unless it starts in overlap. Says whether it hit.
#[track_caller]
fn check_cast(hit: Option<Hit>, pieces: &[(ColliderId, Solid)], mover: &Solid, translation: Vector) -> bool {
    let heading = precise(translation).normalize();
    let casts = pieces.iter().filter_map(|(_, piece)| piece.cast(mover, heading, translation.length().into()));
    match (hit, casts.reduce(f64::min)) {
        (_, Some(0.0)) | (None, None) => false,
        (Some(hit), Some(distance)) => {
            assert_near!(hit.distance, distance as f32, 5.0 * CLOSE, "{hit:?}");
            assert_faces(&hit, pieces, &mover.moved(heading * distance), 0.0);
            true
        }
        (hit, want) => panic!("got {hit:?}, but brute force has {want:?}"),
    }
}

#[test]
fn rays_agree_with_brute_force() {
    let mut hits = 0;
    for mut dice in trials(20) {
        let (world, pieces) = clutter(&mut dice);
        for _ in 0..20 {
            let origin = vector(dice.in_cube(4.0));
            let inward = vector(dice.in_cube(3.0)) - origin;
            let translation = dice.one_of(&[inward, inward, Vector::X * 5.0, Vector::NEG_Y * 5.0]);
            let hit = world.cast_ray(origin, translation, Filter::new()).unwrap();
            hits += usize::from(check_cast(hit, &pieces, &Solid::point(origin), translation));
        }
    }
    assert!(hits > 40, "only {hits} hits");
}

#[test]
fn shape_casts_agree_with_brute_force() {
    let mut hits = 0;
    for mut dice in trials(10) {
        let (world, pieces) = clutter(&mut dice);
        for _ in 0..25 {
            let (shape, pose) = (any_convex(&mut dice, 0.6), any_pose(&mut dice, 4.0));
            let translation = vector(dice.in_cube(3.0)) - pose.position;
            let hit = world.cast_shape(&Probe::new(&shape).unwrap(), pose, translation, Filter::new()).unwrap();
            hits += usize::from(check_cast(hit, &pieces, &Solid::pieces(&shape, pose)[0], translation));
        }
    }
    assert!(hits > 20, "only {hits} hits");
}

#[test]
fn overlaps_agree_with_brute_force() {
    let mut found = 0;
    // Rare ones: a capsule's core just crosses a link (2D), a box is almost level over a half-space (2D), a
    // rounded shape is almost parallel to a triangle (3D), and a box is just into one by its rim (3D).
    let kept = [(182156497, 0), (3143, 7), (3058, 5), (634, 5)].map(|(seed, trial)| Dice::of_trial(seed, trial));
    for mut dice in kept.into_iter().chain(trials(10)) {
        let (world, pieces) = clutter(&mut dice);
        for _ in 0..10 {
            let (shape, pose, margin) =
                (any_convex(&mut dice, 2.0), any_pose(&mut dice, 3.0), dice.one_of(&[0.0, 1.0]));
            let probe = Solid::pieces(&shape, pose).remove(0);
            let mut want: Vec<_> = pieces
                .iter()
                .map(|(id, piece)| (*id, piece.gap(&probe).0 as f32))
                .filter(|(_, gap)| *gap <= margin)
                .collect();
            let mut hits = world.overlaps(&Probe::new(&shape).unwrap(), pose, margin, Filter::new()).unwrap();
            assert!(hits.is_sorted_by_key(|hit| hit.collider.index()));
            want.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            hits.sort_by(|a, b| a.collider.cmp(&b.collider).then(a.distance.total_cmp(&b.distance)));
            assert_eq!(hits.len(), want.len(), "got {hits:?}, but brute force has {want:?}");
            for (hit, (collider, gap)) in hits.iter().zip(want) {
                assert_eq!((hit.collider, hit.body), (collider, world.collider(collider).unwrap().body()));
                assert_near!(hit.distance, gap, CLOSE, "{shape:?} and {:?}", world.collider(collider).unwrap().shape());
                if gap > 0.0 {
                    assert_faces(hit, &pieces, &probe, gap);
                }
            }
            found += hits.len();
        }
    }
    assert!(found > 50, "only {found} overlaps");
}

#[test]
fn closest_points_agree_with_brute_force() {
    for mut dice in trials(10) {
        let (world, pieces) = clutter(&mut dice);
        for _ in 0..30 {
            let (at, range) = (vector(dice.in_cube(4.5)), dice.one_of(&[0.5, 100.0]));
            let gap = pieces.iter().map(|(_, piece)| piece.gap(&Solid::point(at)).0 as f32).fold(f32::MAX, f32::min);
            let hit = world.closest_point(at, range, Filter::new()).unwrap();
            assert_eq!(hit.is_some(), gap <= range, "the nearest is {gap} away");
            if let Some(hit) = hit {
                assert_near!(hit.distance, gap, CLOSE);
                assert_near!(hit.point + hit.normal * gap, at, CLOSE);
                assert_faces(&hit, &pieces, &Solid::point(at), gap);
            }
        }
    }
}

#[test]
fn a_cylinder_is_round_to_queries() {
    let mut world = weightless();
    world.fix(Collider::cylinder(1.0, 2.0));
    for mut dice in trials(20) {
        let outward = vector(dice.in_cube(1.0).with_y(0.0)).normalize();
        let level = xy(0.0, dice.between(-0.9, 0.9));
        let side = world.cast_ray(outward * 3.0 + level, outward * -5.0, Filter::new()).unwrap().unwrap();
        assert_near!(side.point, outward + level, CLOSE);
        assert_near!(side.normal, outward, 0.01);
        let top = world.closest_point(outward * level.y + xy(0.0, 3.0), 9.0, Filter::new()).unwrap().unwrap();
        assert_near!(top.distance, 2.0, CLOSE);
    }
}

#[test]
fn no_ray_slips_between_the_pieces_of_a_sheet() {
    let mut world = weightless();
    world.fix(levels::sheet(-1, 3));
    for (cell, mut dice) in grid(8).zip(trials(200)) {
        let (target, slant) =
            (xyz(cell.x, 0.0, cell.y) / 8.0, vector(dice.in_cube(1.0)).with_y(dice.one_of(&[-1.0, 1.0])));
        let hit = world.cast_ray(target + slant, slant * -2.0, Filter::new()).unwrap().expect("a hit");
        assert_near!(hit.point, target, CLOSE);
        assert_near!(hit.normal, xy(0.0, slant.y), 1e-3);
    }
}

#[test]
fn a_cast_that_starts_in_touch_may_slide_or_leave_but_not_sink() {
    let mut world = weightless();
    world.fix(floor());
    let inside = world.cast_ray(xy(0.0, -0.1), Vector::X, Filter::new()).unwrap();
    assert_eq!(inside.map(|hit| hit.distance), Some(0.0));
    for shape in [ball(0.5), cube(1.0)] {
        let probe = Probe::new(shape.shape()).unwrap();
        for height in [0.5, 0.49] {
            let cast = |translation| {
                world.cast_shape(&probe, Pose::new(xy(0.0, height), turn(0.0)), translation, Filter::new()).unwrap()
            };
            assert_eq!(
                [Vector::X, Vector::Y, xy(1.0, -0.1)].map(|by| cast(by).map(|hit| hit.distance)),
                [None, None, Some(0.0)]
            );
        }
    }
}

#[test]
fn every_query_obeys_every_filter() {
    let mut world = weightless();
    let row = [
        ball(0.4).sensor(true),
        ball(0.4).layers(Layers::new(0b01, !0)),
        ball(0.4).layers(Layers::new(0b10, !0)),
        ball(0.4),
    ];
    let row: Vec<_> = row.into_iter().zip(1..).map(|(shape, x)| world.add(fixed(shape, xy(x as f32, 0.0)))).collect();
    let only_the_last = |body: BodyId, _: ColliderId| body == row[3];
    let filters = [
        (Filter::new().sensors(true), 0),
        (Filter::new(), 1),
        (Filter::new().layers(Layers::new(1, 0b10)), 2),
        (Filter::new().without(row[1]), 2),
        (Filter::new().only(&only_the_last), 3),
    ];
    let probe = Probe::new(&Shape::Ball { radius: 0.1 }).unwrap();
    for (filter, nearest) in filters {
        let hits = [
            world.cast_ray(ORIGIN, xy(9.0, 0.0), filter).unwrap(),
            world.cast_shape(&probe, Pose::default(), xy(9.0, 0.0), filter).unwrap(),
            world.overlaps(&probe, Pose::default(), 9.0, filter).unwrap().first().copied(),
            world.closest_point(ORIGIN, 9.0, filter).unwrap(),
        ];
        assert_eq!(hits.map(|hit| hit.map(|hit| hit.body)), [Some(row[nearest]); 4]);
    }
}

#[test]
fn bad_queries_are_refused() {
    use bad_input::{WILD, spoilt};
    let ((world, _), all) = (bad_input::quiet_world(), Filter::new());
    let probe = Probe::new(&Shape::Ball { radius: 0.1 }).unwrap();
    assert_invalid(Probe::new(&Shape::Ball { radius: 0.0 }).err(), "radius");
    assert_invalid(Probe::new(levels::sheet(0, 1).shape()).err(), "shape");
    assert_invalid(world.cast_ray(Vector::ONE, ORIGIN, all).err(), "translation");
    for bad in WILD {
        assert_invalid(world.cast_ray(spoilt(bad), Vector::X, all).err(), "origin");
        assert_invalid(world.cast_ray(ORIGIN, spoilt(bad), all).err(), "translation");
        assert_invalid(world.cast_shape(&probe, Pose::new(spoilt(bad), turn(0.0)), Vector::X, all).err(), "position");
        assert_invalid(world.cast_shape(&probe, Pose::default(), spoilt(bad), all).err(), "translation");
        assert_invalid(world.overlaps(&probe, Pose::default(), -bad.abs(), all).err(), "margin");
        assert_invalid(world.closest_point(spoilt(bad), 1.0, all).err(), "point");
        assert_invalid(world.closest_point(ORIGIN, -bad.abs(), all).err(), "max_distance");
    }
}
