//! The component that gives a body its shape. It may be changed at any time.

use super::Surface;
use crate::base::reflection::{Opaque, named_by_dimension};
use crate::base::{Dimension, builders::builders};
use bevy::prelude::*;
use carom::{D2, D3, Fluid, FrictionMap, Layers, Pose, Shape};
use carom_concave::Detail;

/// How heavy a collider is.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Clone, Debug, no_auto_register)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
/// on all axes, and a 3D cylinder or cone on x and z.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, type_path = false)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(bound = ""))]
#[require(Transform)]
#[non_exhaustive]
pub struct Collider<D: Dimension> {
    /// Its shape before scaling, or the pieces of a concave one.
    #[reflect(remote = Opaque<Vec<Shape<D>>>)]
    pub shapes: Vec<Shape<D>>,
    /// Where the shape is in the entity's frame.
    #[reflect(remote = Opaque<Pose<D>>)]
    pub offset: Pose<D>,
    /// A density of 1 unless set.
    pub weight: Weight,
    /// What it collides with.
    #[reflect(remote = Opaque<Layers>)]
    pub layers: Layers,
    /// Whether it pushes nothing and reports each [`Overlap`](crate::Overlap).
    pub sensor: bool,
    /// The only side from which it is solid, in the entity's frame.
    pub one_way: Option<D::Vector>,
    /// How its surface moves, like a conveyor belt, along the shape's own axes.
    pub surface_velocity: D::Vector,
    /// Friction that varies from place to place, along the shape's own axes and scaled with it. If there
    /// is one, the friction of the [`Surface`] is not used.
    #[reflect(remote = Opaque<Option<FrictionMap<D>>>)]
    pub friction_map: Option<FrictionMap<D>>,
    /// Where each of its shapes is, within the offset. With none, they share one frame.
    #[reflect(remote = Opaque<Vec<Pose<D>>>)]
    pub placements: Vec<Pose<D>>,
    /// Makes it a volume of fluid, which pushes nothing away. Its flow is along the shape's own axes.
    #[reflect(remote = Opaque<Option<Fluid<D>>>)]
    pub fluid: Option<Fluid<D>>,
    /// Makes it a field that gives this acceleration to the bodies inside, along the shape's own axes.
    pub force_field: Option<D::Vector>,
    /// What the facets of a chain, mesh or height field can be made of, in place of its [`Surface`]. `None` is a hole.
    /// A surface's curves do not apply here.
    pub palette: Vec<Option<Surface>>,
    /// A place in the palette for each line, triangle or cell.
    pub facets: Vec<u8>,
}

/// Constructors that take their shape from the engine's of the same name.
macro_rules! shapes {
    ($dimension:ty: $($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*);)*) => {$(
        $(#[$doc])*
        pub fn $name($($argument: $type),*) -> Self {
            Self::new(carom::Collider::<$dimension>::$name($($argument),*).shape().clone())
        }
    )*};
}

impl<D: Dimension> Collider<D> {
    /// A collider of any shape.
    pub fn new(shape: Shape<D>) -> Self {
        Self::compound([shape])
    }

    /// Several shapes in one frame, as one collider.
    pub fn compound(shapes: impl IntoIterator<Item = Shape<D>>) -> Self {
        Self {
            shapes: shapes.into_iter().collect(),
            offset: default(),
            weight: Weight::Density(1.0),
            layers: default(),
            sensor: false,
            one_way: None,
            surface_velocity: default(),
            friction_map: None,
            placements: Vec::new(),
            fluid: None,
            force_field: None,
            palette: Vec::new(),
            facets: Vec::new(),
        }
    }

    /// Several shapes, each with a place of its own, as one collider.
    pub fn compound_at(parts: impl IntoIterator<Item = (Pose<D>, Shape<D>)>) -> Self {
        let (placements, shapes): (_, Vec<_>) = parts.into_iter().unzip();
        Self { placements, ..Self::compound(shapes) }
    }

    /// Makes a chain, mesh or height field of several surfaces. See [`palette`](Self::palette).
    pub fn facet_surfaces(
        self,
        palette: impl IntoIterator<Item = impl Into<Option<Surface>>>,
        facets: impl IntoIterator<Item = u8>,
    ) -> Self {
        Self { palette: palette.into_iter().map(Into::into).collect(), facets: facets.into_iter().collect(), ..self }
    }

    shapes! { D:
        /// A disc or a sphere.
        ball(radius: f32);
        /// A capsule along y, with `length` between the centres of its caps.
        capsule(radius: f32, length: f32);
        /// The convex hull of points given in any order.
        hull(points: impl IntoIterator<Item = D::Vector>);
        /// A cylinder along y of this full length. In 2D, a rectangle.
        cylinder(radius: f32, length: f32);
        /// A cone along y, tip up, with its origin halfway. In 2D, a triangle.
        cone(radius: f32, length: f32);
        /// All points within `radius` of the convex hull of `points`.
        rounded_hull(points: impl IntoIterator<Item = D::Vector>, radius: f32);
        /// Everything below its own y = 0. Not for a dynamic body.
        half_space();
    }

    builders! {
        /// Moves the shape within the entity's frame.
        at(position: D::Vector) => offset.position = position;
        /// Turns the shape within the entity's frame.
        rotated(rotation: D::Rotation) => offset.rotation = rotation;
        /// Sets its mass per unit of area or volume.
        density(density: f32) => weight = Weight::Density(density);
        /// Sets its whole mass.
        mass(mass: f32) => weight = Weight::Mass(mass);
        /// Sets what it collides with.
        layers(layers: Layers) => layers = layers;
        /// Makes it a sensor, which pushes nothing and reports each [`Overlap`](crate::Overlap).
        sensor(sensor: bool) => sensor = sensor;
        /// Makes it solid only from the side that `direction` points to: up, for a shelf.
        one_way(direction: D::Vector) => one_way = Some(direction);
        /// Moves its surface like a conveyor belt. Scale does not change the speed.
        surface_velocity(velocity: D::Vector) => surface_velocity = velocity;
        /// Has its friction vary from place to place, as on an oiled lane.
        friction_map(map: FrictionMap<D>) => friction_map = Some(map);
        /// Makes it a volume of fluid.
        fluid(fluid: Fluid<D>) => fluid = Some(fluid);
        /// Makes it a field, such as a fan or local gravity.
        force_field(acceleration: D::Vector) => force_field = Some(acceleration);
    }
}

impl Collider<D2> {
    shapes! { D2:
        /// A rectangle of these full widths.
        cuboid(width: f32, height: f32);
        /// A line between two points, solid from both sides. Not for a dynamic body.
        segment(a: Vec2, b: Vec2);
        /// Segments from each point to the next, and back to the first if `closed`. Not for a dynamic body.
        chain(points: impl IntoIterator<Item = Vec2>, closed: bool);
        /// Ground of these heights, `spacing` apart from the origin along +x. Not for a dynamic body.
        height_field(heights: impl IntoIterator<Item = f32>, spacing: f32);
    }

    /// Any outline less its holes, split exactly into hulls.
    pub fn concave(outline: &[Vec2], holes: &[Vec<Vec2>]) -> Result<Self, carom_concave::Error> {
        carom_concave::polygon(outline, holes).map(Self::compound)
    }
}

impl Collider<D3> {
    shapes! { D3:
        /// A box of these full widths.
        cuboid(width: f32, height: f32, depth: f32);
        /// Triangles, solid from both sides. Not for a dynamic body.
        mesh(vertices: impl IntoIterator<Item = Vec3>, triangles: impl IntoIterator<Item = [u32; 3]>);
        /// Rows of `columns` heights, `spacing` apart from the origin along +x and +z. Not for a dynamic body.
        height_field(heights: impl IntoIterator<Item = f32>, columns: usize, spacing: f32);
    }

    /// A closed mesh, approximated by hulls. This is slow: build it once and clone it.
    pub fn concave(vertices: &[Vec3], triangles: &[[u32; 3]], detail: Detail) -> Result<Self, carom_concave::Error> {
        carom_concave::mesh(vertices, triangles, detail).map(Self::compound)
    }
}

named_by_dimension!(Collider);
