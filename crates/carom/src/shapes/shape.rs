//! Shapes as a user gives them, and their checks.

use std::sync::Arc;

use super::{Form, Geometry, Mesh, Polytope};
use crate::base::{Error, Result};
use crate::math::check::{LARGEST, SMALLEST};
use crate::math::{Array, Dim, Floats, Vector, check};

/// The most facets in one chain or mesh. It takes about a gigabyte.
const MOST_FACETS: usize = 1 << 23;

/// The solid that a collider fills, in its own frame.
///
/// The last four have no inside to give a mass, so only static and kinematic bodies can have them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
    /// The smallest convex polygon or polyhedron around some points.
    Hull {
        /// In any order: at most 65,536, of which at most 256 are corners of the hull.
        points: Arc<[D::Vector]>,
    },
    /// All points within a radius of a hull.
    RoundedHull {
        /// As for a hull.
        points: Arc<[D::Vector]>,
        /// How far it reaches beyond the hull.
        radius: f32,
    },
    /// Everything below y = 0, out to 10⁶ units.
    HalfSpace,
    /// 2D: segments from each point to the next, solid from both sides.
    Chain {
        /// At least two different points.
        points: Arc<[D::Vector]>,
        /// Whether the last point leads back to the first.
        closed: bool,
    },
    /// 3D: triangles, solid from both sides. Winding and shared vertices do not matter, and
    /// triangles with no area are left out.
    Mesh {
        /// The corners.
        vertices: Arc<[D::Vector]>,
        /// Indices into `vertices`: at most 8,388,608 triangles.
        triangles: Arc<[[u32; 3]]>,
    },
    /// Heights on a square grid that runs from the origin along +x, and in 3D along +z.
    HeightField {
        /// Row after row. In 2D there is one row.
        heights: Arc<[f32]>,
        /// How many heights a row has.
        columns: usize,
        /// The distance between neighbours.
        spacing: f32,
    },
}

impl<D: Dim> Shape<D> {
    pub(crate) fn check(&self) -> Result<Geometry<D>> {
        Ok(match self {
            Self::Ball { radius } => Geometry::ball(check::size("radius", *radius)?),
            Self::Cuboid { size } => Geometry::cuboid(Vector::import(check::each("size", *size, check::size)?)),
            Self::Capsule { radius, length } => {
                Geometry::capsule(check::size("radius", *radius)?, check::not_negative("length", *length)?)
            }
            Self::Cylinder { radius, length } => {
                // In 2D it is a box, whose width must be a size too.
                let radius = check::within("radius", *radius, SMALLEST, 0.5 * LARGEST)?;
                Geometry::cylinder(radius, check::size("length", *length)?)
            }
            Self::Hull { points } => hull(points, 0.0)?,
            // A radius of -0 is saved as 0, and must hash the same.
            Self::RoundedHull { points, radius } => hull(points, check::not_negative("radius", *radius)?.abs())?,
            Self::HalfSpace => Geometry::half_space(),
            Self::Chain { points, closed } if D::IS_2D => chain("points", points, *closed)?,
            Self::Mesh { vertices, triangles } if !D::IS_2D => {
                if let Some(index) = triangles.as_flattened().iter().find(|&&index| index as usize >= vertices.len()) {
                    return Err(Error::invalid(
                        "triangles",
                        format!("must have indices below the {} vertices, not {index}", vertices.len()),
                    ));
                }
                mesh(["vertices", "triangles"], vertices, triangles.len(), |facet| triangles[facet])?
            }
            Self::Chain { .. } => return Err(Error::invalid("shape", "must not be a chain in 3D: use a mesh")),
            Self::Mesh { .. } => return Err(Error::invalid("shape", "must not be a mesh in 2D: use a chain")),
            Self::HeightField { heights, columns, spacing } => height_field(heights, *columns, *spacing)?,
        })
    }

    /// One that gives the same geometry to the bit.
    pub(crate) fn source_of(geometry: &Geometry<D>) -> Self {
        let (mut shape, source) = (Self::of(geometry), &geometry.convex().core.source);
        if let Self::Hull { points } | Self::RoundedHull { points, .. } = &mut shape
            && !source.is_empty()
        {
            *points = source.iter().map(|point| Floats::from_floats(|axis| point[axis])).collect();
        }
        shape
    }

    pub(crate) fn of(geometry: &Geometry<D>) -> Self {
        if let Some(mesh) = &geometry.mesh {
            let vertices: Arc<[_]> = (0..mesh.vertices.len() as u32).map(|index| mesh.vertex(index).export()).collect();
            if D::IS_2D {
                return Self::Chain { points: vertices, closed: mesh.facets.iter().any(|facet| facet[1] == 0) };
            }
            return Self::Mesh {
                vertices,
                triangles: mesh.facets.iter().map(|facet| [0, 1, 2].map(|corner| facet[corner])).collect(),
            };
        }
        let shape = geometry.convex();
        let (radius, points) = (shape.radius as f32, || shape.vertices().map(Vector::export).collect());
        let full = |axis: usize| (shape.scale[axis] + shape.radius) as f32;
        match shape.form {
            Form::Point => Self::Ball { radius },
            Form::Segment => Self::Capsule { radius, length: 2.0 * shape.scale[1] as f32 },
            Form::Cuboid => Self::Cuboid { size: (shape.scale * 2.0).export() },
            Form::Cylinder => Self::Cylinder { radius: full(0), length: 2.0 * full(1) },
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

fn mesh<D: Dim>(
    fields: [&'static str; 2],
    vertices: &[D::Vector],
    count: usize,
    facet: impl Fn(usize) -> [u32; 3],
) -> Result<Geometry<D>> {
    if count > MOST_FACETS {
        return Err(Error::invalid(fields[1], format!("must make at most {MOST_FACETS} facets, not {count}")));
    }
    let checked = vertices
        .iter()
        .map(|&vertex| check::each(fields[0], vertex, check::finite).map(|vertex| Vector::build(|axis| vertex[axis])));
    let facets = (0..count).map(facet).map(|facet| Array::build(|corner| facet[corner]));
    let wanted = if D::IS_2D { "must include two that differ" } else { "must include one with an area" };
    Mesh::new(checked.collect::<Result<_>>()?, facets.collect())
        .map(Geometry::mesh)
        .ok_or_else(|| Error::invalid(fields[1], wanted))
}

fn chain<D: Dim>(field: &'static str, points: &[D::Vector], closed: bool) -> Result<Geometry<D>> {
    let count = points.len().saturating_sub(usize::from(!closed || points.len() < 3));
    mesh([field; 2], points, count, |link| [link as u32, ((link + 1) % points.len()) as u32, 0])
}

fn height_field<D: Dim>(heights: &[f32], columns: usize, spacing: f32) -> Result<Geometry<D>> {
    check::size("spacing", spacing)?;
    let rows = heights.len().checked_div(columns).unwrap_or(0);
    if columns < 2 || rows * columns != heights.len() || if D::IS_2D { rows != 1 } else { rows < 2 } {
        let wanted = if D::IS_2D { "one row" } else { "two or more whole rows" };
        return Err(Error::invalid(
            "heights",
            format!("must make {wanted} of at least two columns, not {} in rows of {columns}", heights.len()),
        ));
    }
    let point = |(index, &height): (usize, &f32)| {
        let coordinates = [(index % columns) as f32 * spacing, height, (index / columns) as f32 * spacing];
        Floats::from_floats(|axis| coordinates[axis])
    };
    let points: Vec<D::Vector> = heights.iter().enumerate().map(point).collect();
    if D::IS_2D {
        return chain("heights", &points, false);
    }
    mesh(["heights"; 2], &points, 2 * (rows - 1) * (columns - 1), |facet| {
        let (cell, width) = (facet / 2, columns - 1);
        let corner = cell / width * columns + cell % width;
        let corners = if facet % 2 == 0 {
            [corner, corner + columns, corner + 1]
        } else {
            [corner + 1, corner + columns, corner + columns + 1]
        };
        corners.map(|corner| corner as u32)
    })
}
