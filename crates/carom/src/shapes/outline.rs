//! Wire frames, for drawing.

use std::f64::consts::{PI, TAU};

use super::facet::Corners;
use super::{Convex, Form, Geometry};
use crate::math::{Dim, Space, Vector};

/// Lines in a full circle: enough to look round at the size of a window.
const CIRCLE_LINES: f64 = 48.0;

type Pen<'a, D> = &'a mut dyn FnMut(Vector<D>, Vector<D>);

/// Draws from `centre + start` toward `centre + quarter` and on, through `angle`.
fn arc<D: Space>(centre: Vector<D>, start: Vector<D>, quarter: Vector<D>, angle: f64, pen: Pen<'_, D>) {
    let lines = (angle / TAU * CIRCLE_LINES).ceil().max(1.0) as u32;
    let point = |index: u32| {
        let (sine, cosine) = libm::sincos(angle * f64::from(index) / f64::from(lines));
        centre + start * cosine + quarter * sine
    };
    (0..lines).for_each(|index| pen(point(index), point(index + 1)));
}

/// Half the side of the patch that stands for a half-space, and the lines across that half.
const PATCH: (f64, i32) = (100.0, 20);

impl<D: Dim> Geometry<D> {
    pub fn outline(&self, is_hole: &dyn Fn(u32) -> bool, pen: Pen<'_, D>) {
        if self.mesh.is_some() {
            let sides = if D::IS_2D { 1 } else { 3 };
            return self
                .polygons(is_hole)
                .iter()
                .for_each(|facet| (0..sides).for_each(|i| pen(facet[i], facet[(i + 1) % D::AXES])));
        }
        if !self.is_half_space() {
            return self.convex().outline(pen);
        }
        let (along, (half, lines)) = (Vector::axis(0), PATCH);
        if D::IS_2D {
            return pen(along * -half, along * half);
        }
        for (along, across) in [(along, Vector::axis(2)), (Vector::axis(2), along)] {
            let offsets = (-lines..=lines).map(|line| across * (half * f64::from(line) / f64::from(lines)));
            offsets.for_each(|offset| pen(offset - along * half, offset + along * half));
        }
    }

    /// The flat faces of a polyhedron or mesh, the links of a chain, or the one polygon of a 2D hull.
    pub fn polygons(&self, is_hole: &dyn Fn(u32) -> bool) -> Vec<Vec<Vector<D>>> {
        if let Some(mesh) = &self.mesh {
            let facets = (0..mesh.facet_count()).filter(|&facet| !is_hole(facet)).map(|facet| mesh.corners(facet));
            return facets.filter(Corners::has_extent).map(|corners| corners.points().as_ref().to_vec()).collect();
        }
        let mut shape = self.convex();
        if self.is_half_space() {
            shape.scale = shape.scale * (PATCH.0 / shape.reach(Vector::axis(0)));
        }
        shape.polygons()
    }
}

impl<D: Space> Convex<'_, D> {
    fn outline(&self, pen: Pen<'_, D>) {
        match self.form {
            Form::Point | Form::Segment => self.outline_capsule(pen),
            Form::Cylinder | Form::Cone => self.outline_revolved(pen),
            Form::Cuboid | Form::Hull => self.outline_polytope(pen),
        }
    }

    fn outline_polytope(&self, pen: Pen<'_, D>) {
        let round = |vertex: Vector<D>, from: Vector<D>, to: Vector<D>, pen: Pen<'_, D>| {
            if let Some(quarter) = to.across(from).direction().filter(|_| self.radius > 0.0) {
                arc(vertex, from * self.radius, quarter * self.radius, libm::atan2(quarter.dot(to), from.dot(to)), pen);
            }
        };
        let mut line = |ends: [u16; 2], faces: [usize; 2]| {
            let ([start, end], [own, next]) = (ends.map(|end| self.vertex(end)), faces.map(|face| self.normals[face]));
            pen(start + own * self.radius, end + own * self.radius);
            round(end, own, next, pen);
            if !D::IS_2D && self.radius > 0.0 {
                pen(start + next * self.radius, end + next * self.radius);
                round(start, own, next, pen);
            }
        };
        for face in (0..self.normals.len()).filter(|_| D::IS_2D) {
            let corners = self.core.corners(face);
            line([corners[0], corners[1]], [face, self.next_side(face).unwrap_or(face)]);
        }
        self.core.edges.iter().for_each(|edge| line(edge.ends, edge.faces.map(usize::from)));
    }

    fn next_side(&self, side: usize) -> Option<usize> {
        (0..self.normals.len()).find(|&next| self.core.corners(next)[0] == self.core.corners(side)[1])
    }

    fn outline_revolved(&self, pen: Pen<'_, D>) {
        let ([x, up, z], [bottom, top]) = ([0, 1, 2].map(Vector::axis), self.outer_rings());
        for ring in [top, bottom].into_iter().filter(|ring| ring.radius > 0.0) {
            arc(up * ring.height, x * ring.radius, z * ring.radius, TAU, pen);
        }
        [x, z, -x, -z].into_iter().for_each(|side| pen(bottom.point(side), top.point(side)));
    }

    fn outline_capsule(&self, pen: Pen<'_, D>) {
        let (top, spoke) = (self.scale, |axis| Vector::axis(axis) * self.radius);
        for across in (0..D::AXES).step_by(2).map(spoke) {
            for sign in [1.0, -1.0] {
                arc(top * sign, across, spoke(1) * sign, PI, pen);
                if self.form == Form::Segment {
                    pen(across * sign - top, across * sign + top);
                }
            }
        }
        if !D::IS_2D {
            self.vertices().for_each(|centre| arc(centre, spoke(0), spoke(2), TAU, pen));
        }
    }

    fn polygons(&self) -> Vec<Vec<Vector<D>>> {
        let faces = 0..self.normals.len();
        match self.form {
            Form::Point | Form::Segment => Vec::new(),
            Form::Cylinder | Form::Cone => {
                let (rings, middle) = (self.outer_rings(), 0.5 * (self.rings()[0].height + self.rings()[1].height));
                let grown = |corner: Vector<D>| {
                    let outward = corner.across(Vector::axis(1)).direction().unwrap_or(Vector::zero());
                    rings[usize::from(corner[1] > middle)].point(outward)
                };
                faces.map(|face| self.face(face).map(grown).collect()).collect()
            }
            _ if D::IS_2D => {
                let sides = std::iter::successors(Some(0), |&side| self.next_side(side));
                vec![sides.take(faces.len()).map(|side| self.point_on(side)).collect()]
            }
            _ => faces.map(|face| self.face(face).collect()).collect(),
        }
    }
}
