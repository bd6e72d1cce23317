//! Shapes as a user gives them, and their checks.

use std::sync::Arc;

use super::height_field::HeightField;
use super::mesh::Facets;
use super::{Form, Geometry, Mesh, MeshCache, Polytope, mesh_input};
use crate::base::{Error, Result};
use crate::math::check::{LARGEST, SMALLEST};
use crate::math::{Dim, Floats, Vector, check};

/// The solid that a collider fills, in its own frame.
///
/// The last four have no inside to give a mass, so only static and kinematic bodies can have them.
/// Clones of a chain, mesh or height field share their arrays, and a world builds one tree for them all.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Shape<D: Dim> {
    /// A disk or a sphere.
    Ball {
        /// Its radius.
        radius: f32,
    },
    /// A rectangle or a box.
    Cuboid {
        /// Its full widths.
        size: D::Vector,
    },
    /// All points within a radius of a stretch of the y axis.
    Capsule {
        /// Its radius.
        radius: f32,
        /// The distance between the centres of its caps.
        length: f32,
    },
    /// A cylinder along y, whose rims are rounded by 5% of its half-thickness. In 2D, a rectangle.
    Cylinder {
        /// Its radius.
        radius: f32,
        /// Its full length.
        length: f32,
    },
    /// A cone along y with its tip up and its origin halfway, rounded by 5% of the radius of the largest ball
    /// that fits inside. In 2D, a triangle.
    Cone {
        /// The radius of its base.
        radius: f32,
        /// From base to tip.
        length: f32,
    },
    /// The smallest convex polygon or polyhedron around some points.
    Hull {
        /// In any order: at most 65,536, of which at most 256 are corners of the hull.
        #[cfg_attr(feature = "serde", serde(with = "crate::base::shared_list"))]
        points: Arc<[D::Vector]>,
    },
    /// All points within a radius of a hull.
    RoundedHull {
        /// As for a hull.
        #[cfg_attr(feature = "serde", serde(with = "crate::base::shared_list"))]
        points: Arc<[D::Vector]>,
        /// How far it reaches beyond the hull.
        radius: f32,
    },
    /// Everything below y = 0, out to 10⁶ units.
    HalfSpace,
    /// 2D: segments from each point to the next, solid from both sides.
    Chain {
        /// At least two different points.
        #[cfg_attr(feature = "serde", serde(with = "crate::base::shared_list"))]
        points: Arc<[D::Vector]>,
        /// Whether the last point leads back to the first.
        closed: bool,
    },
    /// 3D: triangles, solid from both sides. Winding and shared vertices do not matter, and
    /// triangles with no area are left out.
    Mesh {
        /// The corners.
        #[cfg_attr(feature = "serde", serde(with = "crate::base::shared_list"))]
        vertices: Arc<[D::Vector]>,
        /// Indices into `vertices`: at most 8,388,608 triangles.
        #[cfg_attr(feature = "serde", serde(with = "crate::base::shared_list"))]
        triangles: Arc<[[u32; 3]]>,
    },
    /// Heights on a square grid that runs from the origin along +x, and in 3D along +z.
    HeightField {
        /// Row after row. In 2D there is one row.
        #[cfg_attr(feature = "serde", serde(with = "crate::base::shared_list"))]
        heights: Arc<[f32]>,
        /// How many heights a row has.
        columns: usize,
        /// The distance between neighbours.
        spacing: f32,
    },
}

impl<D: Dim> Shape<D> {
    pub(crate) fn check(&self, cache: &mut MeshCache<D>) -> Result<Geometry<D>> {
        Ok(match self {
            Self::Ball { radius } => Geometry::ball(check::size("radius", *radius)?),
            Self::Cuboid { size } => Geometry::cuboid(Vector::import(check::each("size", *size, check::size)?)),
            Self::Capsule { radius, length } => {
                Geometry::capsule(check::size("radius", *radius)?, check::not_negative("length", *length)?)
            }
            Self::Cylinder { radius, length } | Self::Cone { radius, length } => {
                // In 2D it is a polygon, whose width must be a size too.
                let radius = check::within("radius", *radius, SMALLEST, 0.5 * LARGEST)?;
                let length = check::size("length", *length)?;
                match self {
                    Self::Cylinder { .. } => Geometry::cylinder(radius, length),
                    _ if D::IS_2D => {
                        let corners = [[-radius, -0.5 * length], [radius, -0.5 * length], [0.0, 0.5 * length]];
                        hull::<D>(&corners.map(|corner| Vector::<D>::of(corner).export()), 0.0)?
                    }
                    _ => Geometry::cone(radius, length),
                }
            }
            Self::Hull { points } => hull(points, 0.0)?,
            // A radius of -0 is saved as 0, and must hash the same.
            Self::RoundedHull { points, radius } => hull(points, check::not_negative("radius", *radius)?.abs())?,
            Self::HalfSpace => Geometry::half_space(),
            Self::Chain { points, closed } if D::IS_2D => {
                let source = [points.as_ptr().addr(), usize::from(*closed), 0];
                Geometry::mesh(cache.get_or_build(source, || mesh_input::chain(points, *closed))?)
            }
            Self::Mesh { vertices, triangles } if !D::IS_2D => {
                let source = [vertices.as_ptr().addr(), triangles.as_ptr().addr(), 0];
                Geometry::mesh(cache.get_or_build(source, || mesh_input::triangles(vertices, triangles))?)
            }
            Self::Chain { .. } => return Err(Error::invalid("shape", "must not be a chain in 3D: use a mesh")),
            Self::Mesh { .. } => return Err(Error::invalid("shape", "must not be a mesh in 2D: use a chain")),
            Self::HeightField { heights, columns, spacing } => {
                let source = [heights.as_ptr().addr(), *columns, spacing.to_bits() as usize];
                Geometry::mesh(cache.get_or_build(source, || mesh_input::height_field(heights, *columns, *spacing))?)
            }
        })
    }

    /// One that gives the same geometry to the bit.
    pub(crate) fn source_of(geometry: &Geometry<D>) -> Self {
        if let Some(mesh) = &geometry.mesh {
            return Self::of_mesh(mesh);
        }
        let (mut shape, source) = (Self::of(geometry), &geometry.convex().core.source);
        if let Self::Hull { points } | Self::RoundedHull { points, .. } = &mut shape
            && !source.is_empty()
        {
            *points = source.iter().map(|point| Floats::from_floats(|axis| point[axis])).collect();
        }
        shape
    }

    /// The one that it was built from, as edits have left it.
    pub(crate) fn of_mesh(mesh: &Mesh<D>) -> Self {
        match &mesh.facets {
            Facets::List(list) => match list.triangles.clone() {
                Some(triangles) => Self::Mesh { vertices: list.vertices.clone(), triangles },
                None => {
                    Self::Chain { points: list.vertices.clone(), closed: list.count as usize == list.vertices.len() }
                }
            },
            Facets::Field(field) => Self::HeightField {
                heights: field.heights.clone(),
                columns: field.columns as usize,
                spacing: field.spacing,
            },
        }
    }

    /// The chain or mesh that has the same facets.
    fn of_field(field: &HeightField<D>) -> Self {
        let vertex = |index: u32| field.vertex([index % field.columns, index / field.columns]);
        let vertices = (0..field.heights.len() as u32).map(vertex).map(|at| Floats::from_floats(|axis| at[axis]));
        if D::IS_2D {
            return Self::Chain { points: vertices.collect(), closed: false };
        }
        let triangle = |facet: u32| field.places(facet).map(|[column, row]| row * field.columns + column);
        Self::Mesh { vertices: vertices.collect(), triangles: (0..field.facet_count()).map(triangle).collect() }
    }

    /// As a user reads it back.
    pub(crate) fn of(geometry: &Geometry<D>) -> Self {
        if let Some(mesh) = &geometry.mesh {
            return if let Facets::Field(field) = &mesh.facets { Self::of_field(field) } else { Self::of_mesh(mesh) };
        }
        let shape = geometry.convex();
        let (radius, points) = (shape.radius as f32, || shape.vertices().map(Vector::export).collect());
        match shape.form {
            Form::Point => Self::Ball { radius },
            Form::Segment => Self::Capsule { radius, length: 2.0 * shape.scale[1] as f32 },
            Form::Cuboid => Self::Cuboid { size: (shape.scale * 2.0).export() },
            Form::Cylinder | Form::Cone => {
                let [bottom, top] = shape.outer_rings();
                let (radius, length) = (bottom.radius as f32, 2.0 * top.height as f32);
                if shape.form == Form::Cone { Self::Cone { radius, length } } else { Self::Cylinder { radius, length } }
            }
            Form::Hull if geometry.is_half_space() => Self::HalfSpace,
            Form::Hull if radius > 0.0 => Self::RoundedHull { points: points(), radius },
            Form::Hull => Self::Hull { points: points() },
        }
    }
}

fn hull<D: Dim>(points: &[D::Vector], radius: f64) -> Result<Geometry<D>> {
    let points: Vec<_> = points.iter().map(|&point| check::vector("points", point)).collect::<Result<_>>()?;
    let hull = Geometry::hull(Polytope::hull(&points).map_err(|reason| Error::invalid("points", reason))?, radius);
    if 2.0 * hull.half_thickness() < SMALLEST.into() {
        return Err(Error::invalid("points", format!("must make a hull at least {SMALLEST:?} thick")));
    }
    Ok(hull)
}
