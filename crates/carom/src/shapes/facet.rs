//! One line of a chain or one triangle of a mesh, solid from both sides.

use super::polytope::UnitCores;
use super::{Convex, Form};
use crate::math::{Aabb, Array, Real, Space, Vector};

/// A facet's corners, as they are stored.
pub struct Corners<D: Space>(pub D::Linear<Vector<D, f32>>);

impl<D: Space> Corners<D> {
    #[inline]
    pub fn points(&self) -> D::Linear<Vector<D>> {
        Array::build(|corner| Vector::build(|axis| self.0[corner][axis].into()))
    }

    #[inline]
    pub fn bounds(&self) -> Aabb<D> {
        let at = |corner: usize| Aabb { low: self.0[corner], high: self.0[corner] };
        (1..D::AXES).fold(at(0), |bounds, corner| bounds.union(&at(corner)))
    }

    /// Whether it has a length or an area that rounding alone cannot explain. Any other is left out.
    #[inline]
    pub fn has_extent(&self) -> bool {
        let points = self.points();
        let longest =
            (0..D::AXES).fold(0.0, |longest, i| longest.at_least((points[i] - points[(i + 1) % D::AXES]).squared()));
        let least = if D::IS_2D { 0.0 } else { f64::from(f32::EPSILON) * longest };
        area::<D>(&points).squared() > least * least
    }
}

/// A facet, unpacked for collision detection.
pub struct Facet<D: Space> {
    corners: D::Linear<Vector<D>>,
    normals: [Vector<D>; 2],
}

impl<D: Space> Facet<D> {
    #[inline]
    pub fn new(corners: &Corners<D>) -> Self {
        let corners = corners.points();
        let normal = area::<D>(&corners).direction().unwrap_or(Vector::axis(1));
        Self { corners, normals: [normal, -normal] }
    }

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

#[inline]
fn area<D: Space>(corners: &D::Linear<Vector<D>>) -> Vector<D> {
    let side = corners[1] - corners[0];
    if D::IS_2D { -side.perpendicular() } else { side.cross3(corners[2] - corners[0]) }
}
