//! The suite in 3D.

use std::convert::{
    identity as vector, identity as vector_in_3d, identity as angular, identity as angular_in_3d, identity as rotation,
    identity as rotation_in_3d, identity as inertia, identity as inertia_in_3d,
};

use carom::d3::*;

#[path = "suite/mod.rs"]
mod suite;

const AXES: usize = 3;
type Space = D3;
type Vector = Vec3;
type Angular = Vec3;
type Rotation = Quat;
type Inertia = Mat3;

#[test]
fn the_constructors_of_this_dimension_make_their_shapes() {
    assert_eq!(Collider::cuboid(1.0, 2.0, 3.0).shape(), &Shape::Cuboid { size: Vec3::new(1.0, 2.0, 3.0) });
    let mesh = Shape::Mesh { vertices: Vec3::AXES.into(), triangles: [[0, 1, 2]].into() };
    assert_eq!(Collider::mesh(Vec3::AXES, [[0, 1, 2]]).shape(), &mesh);
    let field = Shape::HeightField { heights: [1.0; 6].into(), columns: 3, spacing: 0.5 };
    assert_eq!(Collider::height_field([1.0; 6], 3, 0.5).shape(), &field);
}
