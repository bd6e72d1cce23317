//! Chains and triangle meshes: level geometry made of facets, each solid from both sides.

use super::polytope::UnitCores;
use super::{Convex, Form};
use crate::math::{Array, Real, Space, Vector};

/// Segments in 2D, triangles in 3D.
pub struct Mesh<D: Space> {
    pub vertices: Vec<Vector<D, f32>>,
    pub facets: Vec<D::Linear<u32>>,
    /// The mean length of a facet's first side.
    pub grain: f64,
}

/// One facet, unpacked.
pub struct Facet<D: Space> {
    corners: D::Linear<Vector<D>>,
    normals: [Vector<D>; 2],
}

impl<D: Space> Mesh<D> {
    /// The indices must be in range. `None` if no facet has any extent.
    pub fn new(vertices: Vec<Vector<D, f32>>, facets: Vec<D::Linear<u32>>) -> Option<Self> {
        let mut mesh = Self { vertices, facets: Vec::new(), grain: 0.0 };
        for facet in facets {
            let corners = mesh.corners(&facet);
            let longest = (0..D::AXES)
                .fold(0.0, |longest, i| longest.at_least((corners[i] - corners[(i + 1) % D::AXES]).squared()));
            if area::<D>(&corners).length() > if D::IS_2D { 0.0 } else { f64::from(f32::EPSILON) * longest } {
                mesh.grain += (corners[1] - corners[0]).length();
                mesh.facets.push(facet);
            }
        }
        mesh.grain /= mesh.facets.len() as f64;
        (!mesh.facets.is_empty()).then_some(mesh)
    }

    #[inline]
    pub fn vertex(&self, index: u32) -> Vector<D> {
        Vector::build(|axis| self.vertices[index as usize][axis].into())
    }

    #[inline]
    pub fn corners(&self, facet: &D::Linear<u32>) -> D::Linear<Vector<D>> {
        Array::build(|corner| self.vertex(facet[corner]))
    }

    #[inline]
    pub fn facet(&self, index: u32) -> Facet<D> {
        let corners = self.corners(&self.facets[index as usize]);
        let normal = area::<D>(&corners).direction().unwrap_or(Vector::axis(1));
        Facet { corners, normals: [normal, -normal] }
    }
}

#[inline]
fn area<D: Space>(corners: &D::Linear<Vector<D>>) -> Vector<D> {
    let side = corners[1] - corners[0];
    if D::IS_2D { -side.perpendicular() } else { side.cross3(corners[2] - corners[0]) }
}

impl<D: Space> Facet<D> {
    #[inline]
    pub fn convex(&self) -> Convex<'_, D> {
        Convex {
            form: Form::Hull,
            radius: 0.0,
            scale: Vector::splat(1.0),
            vertices: self.corners.as_ref(),
            normals: &self.normals,
            core: &UnitCores::get().facet,
        }
    }
}
