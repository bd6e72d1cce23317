//! The components that describe a collider. Either may be changed at any time.

use crate::Dimension;
use bevy::prelude::*;
use carom::{Combine, D2, D3, Layers, Pose, Shape};
use carom_concave::Detail;
use std::sync::Arc;

/// How heavy a collider is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Weight {
    /// Mass per unit of area (2D) or volume (3D).
    Density(f32),
    /// Its whole mass, whatever its size.
    Mass(f32),
}

/// A solid shape. It belongs to the [`Body`](crate::Body) on this entity or on its nearest ancestor
/// that has one; with neither, it is fixed in place.
///
/// The scale of its [`Transform`] applies. A ball, capsule or rounded hull must be scaled equally
/// on all axes, and a 3D cylinder on x and z.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Collider<D: Dimension> {
    /// Its shape before scaling, or the pieces of a concave one.
    pub shapes: Vec<Shape<D>>,
    /// Where the shape is in the entity's frame.
    pub offset: Pose<D>,
    /// A density of 1 unless set.
    pub weight: Weight,
    /// What it collides with.
    pub layers: Layers,
    /// Whether it pushes nothing and reports each [`Overlap`](crate::Overlap).
    pub sensor: bool,
    /// The only side from which it is solid, in the entity's frame.
    pub one_way: Option<D::Vector>,
    /// How its surface moves, like a conveyor belt, along the shape's own axes.
    pub surface_velocity: D::Vector,
}

impl<D: Dimension> Collider<D> {
    /// A collider of any shape.
    pub fn new(shape: Shape<D>) -> Self {
        Self::compound([shape])
    }

    /// Several shapes in one frame, as one collider. Each reports its own contacts and overlaps.
    pub fn compound(shapes: impl IntoIterator<Item = Shape<D>>) -> Self {
        Self {
            shapes: shapes.into_iter().collect(),
            offset: default(),
            weight: Weight::Density(1.0),
            layers: default(),
            sensor: false,
            one_way: None,
            surface_velocity: default(),
        }
    }

    /// A disc or a sphere.
    pub fn ball(radius: f32) -> Self {
        Self::new(Shape::Ball { radius })
    }

    /// A capsule along y, with `length` between the centres of its caps.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self::new(Shape::Capsule { radius, length })
    }

    /// The convex hull of points given in any order.
    pub fn hull(points: impl IntoIterator<Item = D::Vector>) -> Self {
        Self::new(Shape::Hull { points: points.into_iter().collect() })
    }

    /// A cylinder along y of this full length. In 2D, a rectangle.
    pub fn cylinder(radius: f32, length: f32) -> Self {
        Self::new(Shape::Cylinder { radius, length })
    }

    /// All points within `radius` of the convex hull of `points`.
    pub fn rounded_hull(points: impl IntoIterator<Item = D::Vector>, radius: f32) -> Self {
        Self::new(Shape::RoundedHull { points: points.into_iter().collect(), radius })
    }

    /// Everything below its own y = 0. Not for a dynamic body.
    pub fn half_space() -> Self {
        Self::new(Shape::HalfSpace)
    }

    /// Moves the shape within the entity's frame.
    pub fn at(mut self, position: D::Vector) -> Self {
        self.offset.position = position;
        self
    }

    /// Turns the shape within the entity's frame.
    pub fn rotated(mut self, rotation: D::Rotation) -> Self {
        self.offset.rotation = rotation;
        self
    }

    /// Sets its mass per unit of area or volume.
    pub fn density(mut self, density: f32) -> Self {
        self.weight = Weight::Density(density);
        self
    }

    /// Sets its whole mass.
    pub fn mass(mut self, mass: f32) -> Self {
        self.weight = Weight::Mass(mass);
        self
    }

    /// Sets what it collides with.
    pub fn layers(mut self, layers: Layers) -> Self {
        self.layers = layers;
        self
    }

    /// Makes it a sensor, which pushes nothing and reports each [`Overlap`](crate::Overlap).
    pub fn sensor(self, sensor: bool) -> Self {
        Self { sensor, ..self }
    }

    /// Makes it solid only from the side that `direction` points to: up, for a shelf.
    pub fn one_way(self, direction: D::Vector) -> Self {
        Self { one_way: Some(direction), ..self }
    }

    /// Moves its surface like a conveyor belt. Scale does not change the speed.
    pub fn surface_velocity(self, surface_velocity: D::Vector) -> Self {
        Self { surface_velocity, ..self }
    }
}

impl Collider<D2> {
    /// A rectangle of these full widths.
    pub fn cuboid(width: f32, height: f32) -> Self {
        Self::new(Shape::Cuboid { size: Vec2::new(width, height) })
    }

    /// A line between two points, solid from both sides. Not for a dynamic body.
    pub fn segment(a: Vec2, b: Vec2) -> Self {
        Self::chain([a, b], false)
    }

    /// Segments from each point to the next, and back to the first if `closed`. Not for a dynamic body.
    pub fn chain(points: impl IntoIterator<Item = Vec2>, closed: bool) -> Self {
        Self::new(Shape::Chain { points: points.into_iter().collect(), closed })
    }

    /// Ground of these heights, `spacing` apart from the origin along +x. Not for a dynamic body.
    pub fn height_field(heights: impl IntoIterator<Item = f32>, spacing: f32) -> Self {
        let heights: Arc<[f32]> = heights.into_iter().collect();
        Self::new(Shape::HeightField { columns: heights.len(), heights, spacing })
    }

    /// Any outline less its holes, split exactly into hulls.
    pub fn concave(outline: &[Vec2], holes: &[Vec<Vec2>]) -> Result<Self, carom_concave::Error> {
        carom_concave::polygon(outline, holes).map(Self::compound)
    }
}

impl Collider<D3> {
    /// A box of these full widths.
    pub fn cuboid(width: f32, height: f32, depth: f32) -> Self {
        Self::new(Shape::Cuboid { size: Vec3::new(width, height, depth) })
    }

    /// Triangles, solid from both sides. Not for a dynamic body.
    pub fn mesh(vertices: impl IntoIterator<Item = Vec3>, triangles: impl IntoIterator<Item = [u32; 3]>) -> Self {
        Self::new(Shape::Mesh { vertices: vertices.into_iter().collect(), triangles: triangles.into_iter().collect() })
    }

    /// Rows of `columns` heights, `spacing` apart from the origin along +x and +z. Not for a dynamic body.
    pub fn height_field(heights: impl IntoIterator<Item = f32>, columns: usize, spacing: f32) -> Self {
        Self::new(Shape::HeightField { heights: heights.into_iter().collect(), columns, spacing })
    }

    /// A closed mesh, approximated by hulls. This is slow: build it once and clone it.
    pub fn concave(vertices: &[Vec3], triangles: &[[u32; 3]], detail: Detail) -> Result<Self, carom_concave::Error> {
        carom_concave::mesh(vertices, triangles, detail).map(Self::compound)
    }
}

/// The material of the [`Collider`] on the same entity. Without one, a collider has the default:
/// friction 0.5 and no bounce.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Coulomb friction. A pair uses the geometric mean.
    pub friction: f32,
    /// The share of closing speed that a bounce gives back, which may be above 1. A pair uses the
    /// larger.
    pub restitution: f32,
    /// A bounce leaves turned by a seeded random angle of up to this many radians. A pair uses the
    /// larger.
    pub scatter: f32,
    /// Another way for a pair to combine its frictions.
    pub friction_rule: Option<Combine>,
    /// Another way for a pair to combine its restitutions.
    pub restitution_rule: Option<Combine>,
    /// A number for [`Physics::set_material_pair`](crate::Physics::set_material_pair).
    pub material: u32,
}

impl Default for Surface {
    fn default() -> Self {
        Self { friction: 0.5, restitution: 0.0, scatter: 0.0, friction_rule: None, restitution_rule: None, material: 0 }
    }
}

impl Surface {
    /// The default surface with this restitution.
    pub fn bouncy(restitution: f32) -> Self {
        Self { restitution, ..default() }
    }

    /// Sets the friction.
    pub fn friction(mut self, friction: f32) -> Self {
        self.friction = friction;
        self
    }

    /// Sets the largest angle by which a bounce is skewed, in radians.
    pub fn scatter(mut self, radians: f32) -> Self {
        self.scatter = radians;
        self
    }

    /// Sets how its friction combines with another's.
    pub fn friction_rule(self, rule: Combine) -> Self {
        Self { friction_rule: Some(rule), ..self }
    }

    /// Sets how its restitution combines with another's.
    pub fn restitution_rule(self, rule: Combine) -> Self {
        Self { restitution_rule: Some(rule), ..self }
    }

    /// Sets its number for [`Physics::set_material_pair`](crate::Physics::set_material_pair).
    pub fn material(self, material: u32) -> Self {
        Self { material, ..self }
    }
}
