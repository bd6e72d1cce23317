//! Hulls of awkward sets of points.

use super::*;

/// Checks that the hull of `points` is convex, closed, made of them and around them all.
/// Returns its volume, and how many corners and faces it has.
#[track_caller]
fn examine(points: &[Vector], tolerance: f32) -> (f32, usize, usize) {
    let mut world = weightless();
    let body = world.add(dynamic(Collider::hull(points.iter().copied()), ORIGIN));
    let hull = world.get(body).colliders().next().unwrap();
    let Shape::Hull { points: kept } = hull.shape() else { panic!("{:?} is no hull", hull.shape()) };
    assert!(kept.iter().all(|corner| points.iter().any(|point| point.distance(*corner) <= tolerance)));

    let faces: Vec<Vec<_>> =
        hull.faces().iter().map(|face| face.iter().map(|&corner| vector_in_3d(corner).as_dvec3()).collect()).collect();
    let edges_of = |face: &[glam::DVec3]| {
        (0..face.len()).map(|index| (face[index], face[(index + 1) % face.len()])).collect::<Vec<_>>()
    };
    let edges: Vec<_> = faces.iter().flat_map(|face| edges_of(face)).collect();
    let planes: Vec<_> = if FLAT {
        edges.iter().map(|&(from, to)| (from, (to - from).cross(glam::DVec3::Z))).collect()
    } else {
        assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))), "the hull has a hole");
        assert_eq!(kept.len() + faces.len(), edges.len() / 2 + 2, "Euler's formula");
        faces
            .iter()
            .map(|face| (face[0], edges_of(face).iter().map(|&(from, to)| (from - face[0]).cross(to - face[0])).sum()))
            .collect()
    };
    for (on, outward) in planes {
        let outside = points.iter().map(|&point| (vector_in_3d(point).as_dvec3() - on).dot(outward.normalize()));
        assert_near!(outside.fold(f64::MIN, f64::max) as f32, 0.0, tolerance);
    }
    (world.get(body).mass(), kept.len(), faces.len())
}

const CUBE: (usize, usize) = if FLAT { (4, 1) } else { (8, 6) };

#[test]
fn repeated_inner_coplanar_and_collinear_points_are_dropped() {
    for mut dice in trials(10) {
        let mut points: Vec<_> = grid(5).chain(grid(5)).map(|cell| cell / 4.0).collect();
        dice.shuffle(&mut points);
        let (volume, corners, faces) = examine(&points, 1e-6);
        assert_near!(volume, 1.0, 1e-6);
        assert_eq!((corners, faces), CUBE);
    }
}

#[test]
fn a_turned_grid_is_a_cube_despite_rounding() {
    for mut dice in trials(30) {
        let pose = Pose::new(vector(dice.in_cube(3.0)), rotation(dice.quat()));
        let mut points: Vec<_> = grid(5).map(|cell| pose.transform_point(cell / 4.0)).collect();
        dice.shuffle(&mut points);
        let (volume, corners, faces) = examine(&points, 1e-4);
        assert_near!(volume, 1.0, 1e-4);
        assert_eq!((corners, faces), CUBE);
    }
}

#[test]
fn a_noisy_cube_is_sound_and_rests_flat() {
    for mut dice in trials(60) {
        let noise = dice.magnitude(1e-8, 3e-3);
        println!("noise of {noise}");
        let points: Vec<_> =
            grid(4).chain(grid(4)).map(|cell| cell / 3.0 - 0.5 + vector(dice.in_cube(noise))).collect();
        assert_near!(examine(&points, 2e-3).0, 1.0, 1e-5 + 7.0 * noise);

        let mut world = earth();
        world.fix(floor().friction(0.5));
        let body = world.add(dynamic(Collider::hull(points), xy(0.0, 0.6)));
        world.run(4.0);
        assert_near!(world.position(body).y, 0.5, 3e-3 + 3.0 * noise);
        // A cube that lands on one edge first is thrown aside at up to 3/8 of its speed, and slides v² / 2 μ g.
        let is_uneven = noise > 1e-4;
        assert_near!(world.position(body).with_y(0.0), ORIGIN, if is_uneven { 0.028 } else { 3e-3 });
        assert!(world.is_asleep(), "it is still turning at {}", world.get(body).angular_velocity());
    }
}

#[test]
fn random_clouds_of_any_size_and_proportions_are_wrapped() {
    for mut dice in trials(100) {
        let (scale, tilt) = (dice.magnitude(1e-4, 1e4), Pose::new(ORIGIN, rotation(dice.quat())));
        let stretch = xyz(1.0, dice.magnitude(0.01, 1.0), dice.magnitude(0.01, 1.0)) * scale;
        let count = 8 + dice.below(300);
        let points: Vec<_> = (0..count).map(|_| tilt.transform_point(vector(dice.in_cube(1.0)) * stretch)).collect();
        assert!(examine(&points, 1e-3 * scale).0 > 0.0);
    }
}

fn on_a_circle(count: usize) -> impl Iterator<Item = Vector> {
    let rim = (0..count).map(move |index| 2.0 * PI * index as f32 / count as f32);
    rim.flat_map(|angle| [-0.5, 0.5].map(|z| xyz(angle.cos(), angle.sin(), z)))
}

#[test]
fn a_many_sided_prism_keeps_every_corner_and_whole_faces() {
    let (volume, corners, faces) = examine(&on_a_circle(100).collect::<Vec<_>>(), 1e-5);
    assert_near!(volume, 50.0 * (PI / 50.0).sin(), 1e-4);
    assert_eq!((corners, faces), if FLAT { (100, 1) } else { (200, 102) });
}

#[test]
fn points_that_enclose_nothing_or_too_much_are_refused() {
    let mut world = weightless();
    let slanted = Pose::new(xy(0.3, 0.1), rotation(Quat::from_xyzw(0.1, 0.5, 0.3, 0.8).normalize()));
    let refused: [Vec<Vector>; 8] = [
        vec![],
        vec![Vector::ONE; 9],
        Vector::AXES.to_vec(),
        (0..9).map(|step| Vector::splat(step as f32)).collect(),
        grid(4).map(|cell| slanted.transform_point(cell.with_y(0.0))).collect(),
        corners(Vector::ONE).chain([Vector::NAN]).collect(),
        on_a_circle(300).collect(),
        grid(if FLAT { 257 } else { 41 }).collect(),
    ];
    for (index, points) in refused.into_iter().enumerate() {
        println!("set {index}");
        world.refuses("points", &|world| world.spawn(dynamic(Collider::hull(points.clone()), ORIGIN)).err());
    }
}

#[test]
fn a_tall_cone_that_rocks_on_its_corners_settles() {
    for degrees in [7f32, 8.0, 8.5, 9.0] {
        let (mut world, lean) = (earth(), degrees.to_radians());
        world.fix(floor().friction(0.35).restitution(0.3));
        let corner = |place: u8| (f32::from(place) * FRAC_PI_2 / 2.0).sin_cos();
        let rim = (0..8).map(corner).map(|(sine, cosine)| xyz(cosine, 0.0, sine) * 0.026);
        let cone = Collider::hull(rim.chain([xy(0.0, 0.4)])).friction(0.35);
        let cone = world.add(dynamic(cone, xy(0.0, 0.026 * lean.sin())).rotated(turn(lean)));
        world.run(8.0);
        assert!(world.is_asleep(), "from {degrees}°");
        assert_near!(world.position(cone).y, 0.0, 1e-3, "from {degrees}°");
    }
}
