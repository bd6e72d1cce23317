//! A collider's geometry, and the view of it that collision detection takes.

use std::sync::Arc;

use super::polytope::{Polytope, UnitCores};
use crate::math::{Frame, Real, Space, Vector};

/// The kind of core, for the cases that have closed forms.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Form {
    Point,
    Segment,
    Cuboid,
    Hull,
}

#[derive(Clone)]
pub struct Geometry<D: Space> {
    pub form: Form,
    pub radius: f64,
    /// Stretches a unit core. It is one for a hull, so that normals never change.
    pub scale: Vector<D>,
    core: Arc<Polytope<D>>,
}

impl<D: Space> Geometry<D> {
    pub fn ball(radius: f64) -> Self {
        Self { form: Form::Point, radius, scale: Vector::zero(), core: UnitCores::get().point.clone() }
    }

    pub fn capsule(radius: f64, length: f64) -> Self {
        if length == 0.0 {
            return Self::ball(radius);
        }
        let scale = Vector::axis(1) * (0.5 * length);
        Self { form: Form::Segment, radius, scale, core: UnitCores::get().segment.clone() }
    }

    pub fn cuboid(size: Vector<D>) -> Self {
        Self { form: Form::Cuboid, radius: 0.0, scale: size * 0.5, core: UnitCores::get().cuboid.clone() }
    }

    pub fn hull(core: Polytope<D>) -> Self {
        Self { form: Form::Hull, radius: 0.0, scale: Vector::splat(1.0), core: Arc::new(core) }
    }

    #[inline]
    pub fn convex(&self) -> Convex<'_, D> {
        let core = &*self.core;
        Convex {
            form: self.form,
            radius: self.radius,
            scale: self.scale,
            vertices: &core.vertices,
            normals: &core.normals,
            core,
        }
    }
}

/// All points within `radius` of a point, segment or polytope.
#[derive(Clone, Copy)]
pub struct Convex<'a, D: Space> {
    pub form: Form,
    pub radius: f64,
    pub scale: Vector<D>,
    vertices: &'a [Vector<D>],
    pub normals: &'a [Vector<D>],
    /// Says how the vertices and normals are connected.
    pub core: &'a Polytope<D>,
}

impl<D: Space> Convex<'_, D> {
    #[inline(always)]
    pub fn vertex(&self, index: impl Into<usize>) -> Vector<D> {
        self.vertices[index.into()].times(self.scale)
    }

    #[inline(always)]
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vector<D>> {
        self.vertices.iter().map(|vertex| vertex.times(self.scale))
    }

    #[inline(always)]
    pub fn face(&self, face: usize) -> impl ExactSizeIterator<Item = Vector<D>> {
        self.core.corners(face).iter().map(|&corner| self.vertex(corner))
    }

    #[inline(always)]
    pub fn point_on(&self, face: usize) -> Vector<D> {
        self.vertex(self.core.corners(face)[0])
    }

    /// The vertex furthest along `direction`.
    #[inline(always)]
    pub fn support(&self, direction: Vector<D>) -> usize {
        if self.form == Form::Cuboid {
            return (0..D::AXES).map(|axis| usize::from(direction[axis] > 0.0) << axis).sum();
        }
        furthest(self.vertices, direction.times(self.scale))
    }

    /// How far the core reaches along `direction`.
    #[inline(always)]
    pub fn reach(&self, direction: Vector<D>) -> f64 {
        if self.form != Form::Hull {
            return direction.abs().dot(self.scale);
        }
        self.vertices.iter().fold(f64::NEG_INFINITY, |reach, vertex| reach.at_least(vertex.dot(direction)))
    }

    /// The face whose normal is nearest to `direction`, if there are faces.
    #[inline(always)]
    pub fn facing(&self, direction: Vector<D>) -> Option<usize> {
        (!self.normals.is_empty()).then(|| furthest(self.normals, direction))
    }

    /// The planes that stand on the rim of a face: a point on each, and a direction out through it.
    #[inline(always)]
    pub fn fence(&self, face: usize) -> impl Iterator<Item = (Vector<D>, Vector<D>)> {
        let corners = self.core.corners(face);
        let mut previous = self.vertex(corners[corners.len() - 1]);
        corners.iter().map(move |&corner| {
            let point = self.vertex(corner);
            let side = point - std::mem::replace(&mut previous, point);
            (point, if D::FLAT { side } else { side.cross3(self.normals[face]) })
        })
    }

    /// Whether `point` is straight above or below a face.
    #[inline(always)]
    pub fn is_over(&self, face: usize, point: Vector<D>) -> bool {
        self.fence(face).all(|(post, outward)| (point - post).dot(outward) <= 0.0)
    }

    /// The lowest and highest coordinates of the whole shape, placed at `frame`.
    #[inline]
    pub fn bounds(&self, frame: &Frame<D>) -> (Vector<D>, Vector<D>) {
        let radius = Vector::splat(self.radius);
        if self.form != Form::Hull {
            let half = (0..D::AXES).fold(radius, |half, axis| half + frame.axes[axis].abs() * self.scale[axis]);
            return (frame.origin - half, frame.origin + half);
        }
        let nothing = (Vector::splat(f64::INFINITY), Vector::splat(f64::NEG_INFINITY));
        let (low, high) = self.vertices.iter().fold(nothing, |(low, high), &vertex| {
            let point = frame.direction_out(vertex);
            (low.lowest(point), high.highest(point))
        });
        (frame.origin + low - radius, frame.origin + high + radius)
    }

    /// Half of the shape's least width.
    pub fn half_thickness(&self) -> f64 {
        let widths = self.normals.iter().map(|&normal| self.reach(normal) + self.reach(-normal));
        self.radius + 0.5 * widths.reduce(Real::at_most).unwrap_or(0.0)
    }
}

#[inline(always)]
fn furthest<D: Space>(points: &[Vector<D>], direction: Vector<D>) -> usize {
    let mut best = (0, f64::NEG_INFINITY);
    for (index, point) in points.iter().enumerate() {
        let along = point.dot(direction);
        best = (if along > best.1 { index } else { best.0 }, along.at_least(best.1));
    }
    best.0
}
