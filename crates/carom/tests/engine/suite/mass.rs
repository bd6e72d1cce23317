//! Mass, centre and inertia, against closed forms.

use super::*;

#[track_caller]
fn assert_mass(body: Body, mass: f32, centre: Vector, tensor: Mat3) {
    let mut world = weightless();
    let body = world.add(body);
    let found = world.get(body).mass_properties();
    assert_near!(found.mass(), mass, 1e-5 * mass);
    assert_near!(found.centre(), centre, 1e-5);
    let (got, want) = (inertia_in_3d(found.inertia()), inertia_in_3d(inertia(tensor)));
    (0..3).for_each(|axis| assert_near!(got.col(axis), want.col(axis), 1e-5 * want.z_axis.z));
}

fn alone(collider: Collider) -> Body {
    dynamic(collider, xy(3.0, -7.0)).rotated(turn(1.0))
}

fn diagonal(x: f32, y: f32, z: f32) -> Mat3 {
    Mat3::from_diagonal(Vec3::new(x, y, z))
}

fn box_tensor(mass: f32, size: Vector) -> Mat3 {
    let squares = vector_in_3d(size * size);
    Mat3::from_diagonal((squares.element_sum() - squares) * mass / 12.0)
}

/// What a point mass adds, by the parallel axis theorem.
fn point_tensor(mass: f32, at: Vector) -> Mat3 {
    let at = vector_in_3d(at);
    (Mat3::IDENTITY * at.length_squared() - Mat3::from_cols(at * at.x, at * at.y, at * at.z)) * mass
}

#[test]
fn of_a_ball() {
    let mass = 3.0 * if FLAT { PI * 0.49 } else { 4.0 / 3.0 * PI * 0.343 };
    assert_mass(alone(ball(0.7).density(3.0)), mass, ORIGIN, Mat3::IDENTITY * BALL_INERTIA * mass * 0.49);
    assert_mass(alone(Collider::capsule(0.7, 0.0).mass(2.0)), 2.0, ORIGIN, Mat3::IDENTITY * BALL_INERTIA * 0.98);
}

#[test]
fn of_a_cuboid_and_of_the_hull_of_its_corners() {
    let size = xyz(2.0, 0.5, 1.5);
    let mass = size.element_product();
    assert_mass(alone(Collider::new(Shape::Cuboid { size })), mass, ORIGIN, box_tensor(mass, size));
    let shift = xyz(4.0, -2.0, 1.0);
    assert_mass(alone(Collider::hull(corners(size).map(|corner| corner + shift))), mass, shift, box_tensor(mass, size));
}

#[test]
fn of_a_capsule() {
    let (radius, length) = (0.3f32, 1.4f32);
    // The barrel's mass and inertia, the caps' mass, and how far a cap's centroid is from its flat side.
    let (barrel, across, caps, centroid) = if FLAT {
        (2.0 * radius * length, radius.powi(2) / 3.0, PI * radius.powi(2), 4.0 * radius / (3.0 * PI))
    } else {
        (PI * radius.powi(2) * length, radius.powi(2) / 4.0, 4.0 / 3.0 * PI * radius.powi(3), 3.0 * radius / 8.0)
    };
    let of_ball = caps * BALL_INERTIA * radius.powi(2);
    let end_over_end = barrel * (across + length.powi(2) / 12.0) + of_ball + caps * length * (length / 4.0 + centroid);
    let tensor = diagonal(end_over_end, barrel * radius.powi(2) / 2.0 + of_ball, end_over_end);
    assert_mass(alone(Collider::capsule(radius, length)), barrel + caps, ORIGIN, tensor);
}

#[test]
fn of_any_triangle_or_tetrahedron() {
    for mut dice in trials(10) {
        let points: Vec<_> =
            Vector::AXES.into_iter().chain([ORIGIN]).map(|point| point + vector(dice.in_cube(0.15))).collect();
        let edge = |axis: usize| if axis < AXES { vector_in_3d(points[axis] - points[AXES]) } else { Vec3::Z };
        let mass = Mat3::from_cols(edge(0), edge(1), edge(2)).determinant().abs() / if FLAT { 2.0 } else { 6.0 };
        let centre = points.iter().sum::<Vector>() / points.len() as f32;
        // A simplex has the inertia of this mass at each corner.
        let share = mass / ((AXES + 1) * (AXES + 2)) as f32;
        let tensor = points.iter().map(|&point| point_tensor(share, point - centre)).sum();
        assert_mass(alone(Collider::hull(points)), mass, centre, tensor);
    }
}

#[test]
fn of_a_compound_of_turned_and_shifted_parts() {
    for mut dice in trials(10) {
        let (size, tilt) = (xyz(2.0, 0.5, 1.0), rotation(dice.quat()));
        let [first, second] = [(); 2].map(|()| vector(dice.in_cube(2.0)));
        let body = alone(Collider::new(Shape::Cuboid { size }).mass(3.0).at(first).rotated(tilt));
        let (centre, axes) = (first * 0.75 + second * 0.25, Mat3::from_quat(rotation_in_3d(tilt)));
        let tensor = axes * box_tensor(3.0, size) * axes.transpose()
            + point_tensor(3.0, first - centre)
            + Mat3::IDENTITY * BALL_INERTIA * 0.25
            + point_tensor(1.0, second - centre);
        assert_mass(body.with(ball(0.5).mass(1.0).at(second)), 4.0, centre, tensor);
    }
}

#[test]
fn given_outright_it_overrides_the_colliders_until_taken_back() {
    let given = MassProperties::new(5.0, xy(0.0, -0.25), inertia(diagonal(1.0, 1.5, 2.0)));
    let mut world = weightless();
    let body = world.add(dynamic(cube(1.0), ORIGIN).mass_properties(given));
    world.attach(body, cube(1.0)).unwrap();
    assert_eq!(world.get(body).mass_properties(), given);
    world.edit(body).apply_impulse_at(xy(10.0, 0.0), ORIGIN).unwrap();
    assert_near!(world.velocity(body), xy(2.0, 0.0), 1e-6);
    assert_near!(world.spin(body), -1.25, 1e-6);
    assert_near!(world.kinetic_energy(), 10.0 + 1.5625, 1e-5);
    world.edit(body).set_mass_properties(None).unwrap();
    assert_eq!((world.get(body).mass(), world.get(body).centre_of_mass(), world.position(body)), (2.0, ORIGIN, ORIGIN));
}

#[test]
fn a_ball_weighted_at_the_bottom_rights_itself() {
    let mut world = earth();
    world.fix(floor().friction(0.8));
    let weighted = MassProperties::new(1.0, xy(0.0, -0.3), inertia(Mat3::IDENTITY * 0.05));
    let body = dynamic(ball(0.5).friction(0.8), xy(0.0, 0.5)).rotated(turn(1.0)).angular_damping(6.0);
    let body = world.add(body.mass_properties(weighted));
    world.run(10.0);
    assert_near!(world.get(body).centre_of_mass(), xy(0.5, 0.2), 0.01);
}

#[test]
fn a_bare_body_weighs_one_and_a_body_that_is_not_dynamic_nothing() {
    let mut world = weightless();
    let bare = world.add(Body::dynamic());
    world.edit(bare).apply_impulse_at(xy(2.0, 0.0), xy(0.0, 1.0)).unwrap();
    world.run(1.0);
    assert_near!(world.position(bare), xy(2.0, 0.0), 1e-6);
    assert_eq!(world.spin(bare), 0.0);
    for body in [world.fix(cube(1.0)), world.add(kinematic(cube(1.0), ORIGIN))] {
        assert_eq!(world.get(body).mass(), 0.0);
    }
}
