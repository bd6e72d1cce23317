//! A collider's geometry, and the view of it that collision detection takes.

use std::sync::Arc;

use super::Mesh;
use super::polytope::{Polytope, UnitCores};
use crate::math::{Dim, Frame, Real, Space, Vector};

/// The kind of core, for the cases that have closed forms.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Form {
    Point,
    Segment,
    Cuboid,
    /// Round to `reach` and `support_point`. Its vertices are those of an inscribed prism.
    Cylinder,
    /// The same, with a pyramid.
    Cone,
    Hull,
}

#[derive(Clone)]
pub struct Geometry<D: Dim> {
    pub form: Form,
    pub radius: f64,
    /// Stretches a unit core. It is one for a hull, so that normals never change.
    pub scale: Vector<D>,
    core: Arc<Polytope<D>>,
    /// If it is a chain, mesh or height field. Each facet then has a convex view of its own.
    pub mesh: Option<Arc<Mesh<D>>>,
}

impl<D: Dim> Geometry<D> {
    pub(super) fn new(form: Form, radius: f64, scale: Vector<D>, core: &Arc<Polytope<D>>) -> Self {
        Self { form, radius, scale, core: core.clone(), mesh: None }
    }

    pub fn ball(radius: f64) -> Self {
        Self::new(Form::Point, radius, Vector::zero(), &UnitCores::get().point)
    }

    pub fn capsule(radius: f64, length: f64) -> Self {
        if length == 0.0 {
            return Self::ball(radius);
        }
        Self::new(Form::Segment, radius, Vector::axis(1) * (0.5 * length), &UnitCores::get().segment)
    }

    pub fn cuboid(size: Vector<D>) -> Self {
        Self::new(Form::Cuboid, 0.0, size * 0.5, &UnitCores::get().cuboid)
    }

    pub fn hull(core: Polytope<D>, radius: f64) -> Self {
        Self::new(Form::Hull, radius, Vector::splat(1.0), &Arc::new(core))
    }

    pub fn half_space() -> Self {
        Self::new(Form::Hull, 0.0, Vector::splat(1.0), &UnitCores::get().half_space)
    }

    pub fn mesh(mesh: Arc<Mesh<D>>) -> Self {
        Self { form: Form::Hull, mesh: Some(mesh), ..Self::ball(0.0) }
    }

    pub fn is_half_space(&self) -> bool {
        Arc::ptr_eq(&self.core, &UnitCores::get().half_space)
    }

    /// Takes the other's copy of its hull, if they are the same, and says whether it did.
    pub fn share_hull(&mut self, other: &Self) -> bool {
        let is_same = [&*self, other].iter().all(|shape| shape.form == Form::Hull && shape.has_mass())
            && self.core.is_same_hull(&other.core);
        if is_same {
            self.core = other.core.clone();
        }
        is_same
    }

    pub fn has_mass(&self) -> bool {
        self.mesh.is_none() && !self.is_half_space()
    }

    /// Half of its least width. Level geometry has none to speak of, and gives a length to go by.
    pub fn half_thickness(&self) -> f64 {
        let shape = self.convex();
        let widths = shape.normals.iter().map(|&normal| shape.reach(normal) + shape.reach(-normal));
        match &self.mesh {
            Some(mesh) => 0.5 * mesh.grain,
            None if self.is_half_space() => 1.0,
            None => self.radius + 0.5 * widths.reduce(Real::at_most).unwrap_or(0.0),
        }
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
    pub(super) vertices: &'a [Vector<D>],
    pub normals: &'a [Vector<D>],
    /// Says how the vertices and normals are connected.
    pub core: &'a Polytope<D>,
}

impl<'a, D: Space> Convex<'a, D> {
    pub(super) fn of_hull(core: &'a Polytope<D>) -> Self {
        let (vertices, normals) = (&core.vertices, &core.normals);
        Self { form: Form::Hull, radius: 0.0, scale: Vector::splat(1.0), vertices, normals, core }
    }

    /// The origin alone.
    #[inline]
    pub fn point() -> Self {
        let core = &*UnitCores::get().point;
        Self { form: Form::Point, radius: 0.0, scale: Vector::zero(), vertices: &core.vertices, normals: &[], core }
    }

    /// Whether it has faces, and they do not just stand for a round side.
    #[inline(always)]
    pub fn has_true_faces(&self) -> bool {
        !self.normals.is_empty() && !self.is_revolved()
    }

    /// Whether it is a facet of a chain or mesh, with a front and a back and nothing between.
    #[inline(always)]
    pub fn is_facet(&self) -> bool {
        self.form == Form::Hull && self.normals.len() == 2
    }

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
        self.core.vertex_compass.furthest(self.vertices, direction.times(self.scale)).0
    }

    /// The point of the core furthest along `direction`.
    #[inline(always)]
    pub fn support_point(&self, direction: Vector<D>) -> Vector<D> {
        if self.is_revolved() { self.rim_toward(direction) } else { self.vertex(self.support(direction)) }
    }

    /// How far the core reaches along `direction`.
    #[inline(always)]
    pub fn reach(&self, direction: Vector<D>) -> f64 {
        if self.is_revolved() {
            return self.support_point(direction).dot(direction);
        }
        if self.form != Form::Hull {
            return direction.abs().dot(self.scale);
        }
        self.core.vertex_compass.furthest(self.vertices, direction).1
    }

    /// The face whose normal is nearest to `direction`, if there are faces.
    #[inline(always)]
    pub fn facing(&self, direction: Vector<D>) -> Option<usize> {
        if self.form == Form::Cuboid {
            let axis = direction.abs().top_axis();
            return Some(2 * axis + usize::from(direction[axis] > 0.0));
        }
        (!self.normals.is_empty()).then(|| self.core.normal_compass.furthest(self.normals, direction).0)
    }

    /// The planes that stand on the rim of a face: a point on each, and a direction out through it.
    #[inline(always)]
    pub fn fence(&self, face: usize) -> impl Iterator<Item = (Vector<D>, Vector<D>)> {
        let corners = self.core.corners(face);
        let mut previous = self.vertex(corners[corners.len() - 1]);
        corners.iter().map(move |&corner| {
            let point = self.vertex(corner);
            let side = point - std::mem::replace(&mut previous, point);
            (point, if D::IS_2D { side } else { side.cross3(self.normals[face]) })
        })
    }

    /// Whether `point` is straight above or below a face.
    #[inline(always)]
    pub fn is_over(&self, face: usize, point: Vector<D>) -> bool {
        self.fence(face).all(|(post, outward)| (point - post).dot(outward) <= 0.0)
    }

    /// The lowest and highest coordinates of the whole shape, placed at `frame`.
    #[inline(always)]
    pub fn bounds(&self, frame: &Frame<D>) -> (Vector<D>, Vector<D>) {
        let radius = Vector::splat(self.radius);
        if self.is_revolved() {
            let reach = |sign: f64| Vector::build(|axis| self.reach(frame.direction_in(Vector::axis(axis) * sign)));
            return (frame.origin - reach(-1.0) - radius, frame.origin + reach(1.0) + radius);
        }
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
}
