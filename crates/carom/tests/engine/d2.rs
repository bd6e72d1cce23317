//! The suite in 2D. What is said of z, or of turning about x and y, is dropped.

use carom::d2::*;
use glam::{Mat3, Quat, Vec3};

#[path = "suite/mod.rs"]
mod suite;

const AXES: usize = 2;
type Space = D2;
type Vector = Vec2;
type Angular = f32;
type Rotation = f32;
type Inertia = f32;

fn vector(from: Vec3) -> Vector {
    from.truncate()
}

fn vector_in_3d(vector: Vector) -> Vec3 {
    vector.extend(0.0)
}

fn angular(from: Vec3) -> Angular {
    from.z
}

fn angular_in_3d(angular: Angular) -> Vec3 {
    Vec3::Z * angular
}

fn rotation(from: Quat) -> Rotation {
    2.0 * from.z.atan2(from.w)
}

fn rotation_in_3d(rotation: Rotation) -> Quat {
    Quat::from_rotation_z(rotation)
}

fn inertia(from: Mat3) -> Inertia {
    from.z_axis.z
}

fn inertia_in_3d(inertia: Inertia) -> Mat3 {
    Mat3::from_diagonal(Vec3::Z * inertia)
}

#[test]
fn the_constructors_of_this_dimension_make_their_shapes() {
    let points = [Vec2::ZERO, Vec2::X];
    assert_eq!(Collider::cuboid(1.0, 2.0).shape(), &Shape::Cuboid { size: Vec2::new(1.0, 2.0) });
    assert_eq!(Collider::chain(points, true).shape(), &Shape::Chain { points: points.into(), closed: true });
    assert_eq!(Collider::segment(Vec2::ZERO, Vec2::X), Collider::chain(points, false));
    let field = Shape::HeightField { heights: [1.0, 2.0, 3.0].into(), columns: 3, spacing: 0.5 };
    assert_eq!(Collider::height_field([1.0, 2.0, 3.0], 0.5).shape(), &field);
}
