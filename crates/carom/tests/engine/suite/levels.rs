//! Chains, meshes, height fields and half-spaces.

use super::*;

pub fn chain(points: impl IntoIterator<Item = Vector>, closed: bool) -> Collider {
    Collider::new(Shape::Chain { points: points.into_iter().collect(), closed }).friction(0.0)
}

pub fn mesh(vertices: &[Vector], triangles: &[[u32; 3]]) -> Collider {
    Collider::new(Shape::Mesh { vertices: vertices.into(), triangles: triangles.into() }).friction(0.0)
}

pub fn height_field(heights: &[f32], columns: usize, spacing: f32) -> Collider {
    Collider::new(Shape::HeightField { heights: heights.into(), columns, spacing }).friction(0.0)
}

/// A line in the xy plane, drawn out in 3D from z = -1 to 3 in 16 rows.
pub fn ribbon(profile: &[Vector]) -> (Vec<Vector>, Vec<[u32; 3]>) {
    let vertices = profile.iter().flat_map(|point| (0..17).map(|row| xyz(point.x, point.y, row as f32 / 4.0 - 1.0)));
    let cells = (0..17 * (profile.len() as u32 - 1)).filter(|corner| corner % 17 != 16);
    (vertices.collect(), cells.flat_map(|at| [[at, at + 1, at + 17], [at + 1, at + 18, at + 17]]).collect())
}

/// A chain in 2D, and its [`ribbon`] in 3D.
pub fn surface(profile: impl IntoIterator<Item = Vector>) -> Collider {
    let profile: Vec<_> = profile.into_iter().collect();
    let (vertices, triangles) = ribbon(&profile);
    if FLAT { chain(profile, false) } else { mesh(&vertices, &triangles) }
}

/// Level, at y = 0, with a seam every quarter.
pub fn sheet(from: i32, to: i32) -> Collider {
    surface((4 * from..=4 * to).map(|quarter| xy(quarter as f32 / 4.0, 0.0)))
}

/// The surface of a cube about the origin.
pub fn shell(side: f32) -> Collider {
    let points: Vec<_> = corners(Vector::splat(side)).collect();
    let quads = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
    let triangles: Vec<_> = quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    if FLAT { chain(quads[0].map(|corner| points[corner as usize]), true) } else { mesh(&points, &triangles) }
}

#[test]
fn a_sheet_returns_shots_from_both_sides_on_time() {
    for mut dice in trials(5) {
        let (mut world, speed) = (weightless(), dice.between(100.0, 300.0));
        world.fix(sheet(-1, 7).restitution(1.0));
        let starts = [xy(1.0, 1.0), xyz(2.1, -1.0, 0.1)];
        let shots = starts.map(|start| world.throw(ball(0.02), start, xy(0.0, -start.y * speed)));
        world.run(0.05);
        for (shot, start) in shots.into_iter().zip(starts) {
            assert_near!(world.position(shot), start.with_y(start.y * (0.05 * speed - 0.96)), 2e-3);
        }
    }
}

#[test]
fn a_ridge_and_the_end_of_a_sheet_are_real_corners() {
    let ridge = surface([xy(-1.0, -3.0), ORIGIN, xy(0.2, -3.0)]);
    for level in [ridge, sheet(-1, 0)] {
        let mut world = weightless();
        world.fix(level.restitution(1.0));
        let body = world.throw(ball(0.1), xy(0.05, 1.0), xy(0.0, -5.0));
        world.run(0.3);
        assert_near!(world.velocity(body), xy(0.75f32.sqrt(), 0.5) * 5.0, 0.01);
    }
}

#[test]
fn a_half_space_has_no_edge_and_no_far_side() {
    let (mut world, up) = (weightless(), xy(-0.6, 0.8));
    world.fix(Collider::half_space().rotated(turn(0.75f32.atan())).restitution(1.0));
    let far = world.throw(ball(0.1), xy(0.8, 0.6) * 1e5 + up, up * -300.0);
    let buried = world.add(dynamic(ball(0.5), up * -3.0));
    world.set_gravity(up * -G).unwrap();
    world.tick();
    assert_near!(world.velocity(far).normalize(), up, 1e-4);
    world.run(8.0);
    assert!(world.position(buried).dot(up) > 0.49, "still buried at {}", world.position(buried));
}

#[test]
fn a_height_field_runs_along_x_with_rows_along_z() {
    let rows = if FLAT { 1 } else { 4 };
    let heights: Vec<_> = (0..6 * rows).map(|cell| 0.1 * (cell % 6) as f32 + 0.2 * (cell / 6) as f32).collect();
    let mut world = weightless();
    world.add(fixed(height_field(&heights, 6, 0.5).restitution(1.0), xy(10.0, 0.0)));
    world.throw(ball(0.1), xyz(11.3, 3.0, 0.8), xy(0.0, -20.0));
    let hit = world.record(0.2).impacts[0];
    let normal = xyz(-0.2, 1.0, -0.4).normalize();
    assert_near!(hit.normal, normal, 1e-5);
    assert_near!((hit.point - xy(10.0, 0.0)).dot(normal), 0.0, 1e-4);
}

#[test]
fn a_smooth_ball_swings_in_a_bowl_without_gaining_and_hardly_losing_energy() {
    let mut world = earth();
    world.fix(surface(
        (-100..=100).map(|step| step as f32 * PI / 200.0).map(|angle| xy(angle.sin(), -angle.cos()) * 2.0),
    ));
    let body = world.add(dynamic(ball(0.2).mass(1.0), xyz(1.8 * 0.8, -1.8 * 0.6, 1.1)));
    let mut furthest = 0f32;
    for _ in 0..steps_in(2.0) {
        world.tick();
        assert!(world.kinetic_energy() / G + world.position(body).y < -1.08 + 2e-3);
        assert_near!(vector_in_3d(world.velocity(body)).z, 0.0, 1e-3);
        furthest = furthest.min(world.position(body).x);
    }
    assert_near!(furthest, -1.44, 0.1);
}

#[test]
fn a_rising_sheet_lifts_its_load() {
    let mut world = earth();
    let lift = world.add(kinematic(sheet(-1, 1).friction(0.5), ORIGIN));
    let load = world.add(dynamic(cube(0.4).friction(0.5), xy(0.1, 0.2)));
    world.run(1.0);
    world.edit(lift).set_velocity(xy(0.0, 3.0)).unwrap();
    world.run(1.0);
    assert_near!(world.position(load), xy(0.1, 3.2), 5e-3);
}

#[test]
fn sliding_over_many_triangles_is_one_contact_with_the_collider() {
    let mut world = earth();
    let ground = world.fix(sheet(-1, 7));
    world.throw(cube(0.4), xy(0.0, 0.2), xy(2.0, 0.0));
    let log = world.record(2.0);
    assert_eq!(log.contacts.iter().map(|event| event.kind).collect::<Vec<_>>(), [ContactKind::Begin]);
    world.remove(ground).unwrap();
    assert_eq!(world.record(0.1).times(ContactKind::End).len(), 1);
}

#[test]
fn a_cylinder_stands_and_in_3d_rolls_as_a_disk() {
    let mut world = earth();
    world.fix(floor().friction(0.8));
    let standing = world.add(dynamic(Collider::cylinder(0.4, 1.0), xy(-3.0, 0.6)));
    world.run(2.0);
    assert_near!(world.position(standing), xy(-3.0, 0.5), 3e-3);
    assert!(world.is_asleep());
    if !FLAT {
        world.set_gravity(xy(1.5, -G)).unwrap();
        let wheel = Collider::cylinder(0.4, 0.5).rotated(rotation(Quat::from_rotation_x(FRAC_PI_2)));
        let wheel = world.add(dynamic(wheel, xy(0.0, 0.4)));
        for _ in 0..steps_in(3.0) {
            world.tick();
            assert_near!(world.position(wheel).y, 0.4, 3e-3);
        }
        assert_near!(world.position(wheel), xy(4.5, 0.4), 0.05);
    }
}

#[test]
fn cylinders_and_rounded_hulls_have_their_closed_form_masses() {
    let mut world = weightless();
    let cylinder = world.add(dynamic(Collider::cylinder(0.5, 2.0), ORIGIN));
    let found = world.get(cylinder).mass_properties();
    let (mass, across) = if FLAT { (2.0, 5.0 / 12.0) } else { (PI / 2.0, 4.75 / 12.0) };
    // The rims are slightly rounded.
    assert_near!(found.mass(), mass, 2e-3 * mass);
    assert_near!(inertia_in_3d(found.inertia()).z_axis.z, mass * across, 5e-3 * mass * across);

    let rounded = world.add(dynamic(Collider::rounded_hull(corners(Vector::ONE), 0.25), ORIGIN));
    // Steiner's formula: the cube, its faces, its edges and its corners.
    let mass = if FLAT { 2.0 + PI / 16.0 } else { 2.5 + 3.0 * PI / 16.0 + PI / 48.0 };
    assert_near!(world.get(rounded).mass(), mass, 0.01 * mass);
    assert_near!(world.get(rounded).centre_of_mass(), ORIGIN, 1e-6);
}

#[test]
fn level_shapes_are_refused_on_dynamic_bodies_however_they_would_get_there() {
    let (mut world, body) = bad_input::quiet_world();
    for level in [Collider::half_space(), sheet(0, 1), height_field(&[0.0; 4], if FLAT { 4 } else { 2 }, 1.0)] {
        bad_input::assert_collider_refused("shape", &level);
        let holder = world.add(fixed(level, xy(0.0, -9.0)));
        world.refuses("shape", &|world| world.edit(holder).set_kind(BodyKind::Dynamic).err());
    }
    assert!(world.get(body).is_asleep());
}

#[test]
fn bad_level_shapes_are_refused() {
    let triangle = [ORIGIN, Vector::X, Vector::Y];
    let (columns, cells) = (if FLAT { 4 } else { 2 }, [0.0; 4]);
    let mut faults = vec![
        ("heights", height_field(&[0.0, f32::NAN, 0.0, 0.0], columns, 1.0)),
        ("spacing", height_field(&cells, columns, 0.0)),
        ("spacing", height_field(&cells, columns, f32::INFINITY)),
        ("radius", Collider::cylinder(0.0, 1.0)),
        ("length", Collider::cylinder(1.0, 0.0)),
        ("radius", Collider::rounded_hull(corners(Vector::ONE), -1.0)),
        ("points", Collider::rounded_hull([], 1.0)),
    ];
    faults.extend(if FLAT {
        [
            ("points", chain([], false)),
            ("points", chain([Vector::X; 3], true)),
            ("points", chain([ORIGIN, Vector::NAN], false)),
            ("shape", mesh(&triangle, &[[0, 1, 2]])),
        ]
    } else {
        [
            ("triangles", mesh(&triangle, &[])),
            ("triangles", mesh(&triangle, &[[0, 1, 3]])),
            ("vertices", mesh(&[ORIGIN, Vector::X, Vector::NAN], &[[0, 1, 2]])),
            ("shape", chain(triangle, false)),
        ]
    });
    let (mut world, _) = bad_input::quiet_world();
    for (field, level) in faults {
        println!("{level:?}");
        world.refuses(field, &|world| world.spawn(fixed(level.clone(), ORIGIN)).err());
    }
    for (heights, columns) in [(&cells[..], 0), (&cells, 1), (&cells, 3), (&cells, usize::MAX), (&[], 2)] {
        let refused = world.spawn(fixed(height_field(heights, columns, 1.0), ORIGIN));
        assert!(
            matches!(refused, Err(carom::Error::Invalid { field: "heights" | "columns", .. })),
            "{columns}: {refused:?}"
        );
    }
}
