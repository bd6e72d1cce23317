//! Wire frames, for drawing.

use std::f64::consts::{PI, TAU};

use super::{Convex, Form};
use crate::math::{Space, Vector};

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

impl<D: Space> Convex<'_, D> {
    pub fn outline(&self, pen: Pen<'_, D>) {
        match self.form {
            Form::Point | Form::Segment => self.outline_capsule(pen),
            _ if D::FLAT => {
                for face in 0..self.normals.len() {
                    let corners = self.core.corners(face);
                    pen(self.vertex(corners[0]), self.vertex(corners[1]));
                }
            }
            _ => self.core.edges.iter().for_each(|edge| pen(self.vertex(edge.ends[0]), self.vertex(edge.ends[1]))),
        }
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
        if !D::FLAT {
            self.vertices().for_each(|centre| arc(centre, spoke(0), spoke(2), TAU, pen));
        }
    }

    /// The flat faces of a polyhedron, or the one polygon of a 2D polytope.
    pub fn polygons(&self) -> Vec<Vec<Vector<D>>> {
        let faces = 0..self.normals.len();
        match self.form {
            Form::Point | Form::Segment => Vec::new(),
            _ if D::FLAT => {
                let next = |&face: &usize| {
                    faces.clone().find(|&next| self.core.corners(next)[0] == self.core.corners(face)[1])
                };
                vec![std::iter::successors(Some(0), next).take(faces.len()).map(|face| self.point_on(face)).collect()]
            }
            _ => faces.map(|face| self.face(face).collect()).collect(),
        }
    }
}
