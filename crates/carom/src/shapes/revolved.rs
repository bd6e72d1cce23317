//! Cylinders and cones: a straight side between two circles, turned about the y axis.
//!
//! Distances come from the round side itself. Contact points come from an inscribed prism or pyramid, which
//! is spun until one of its edges lies where the round side is nearest.

use super::polytope::UnitCores;
use super::{Convex, Form, Geometry, Polytope};
use crate::math::{Dim, Real, Space, Vector};
use crate::tuning::{GUARD, NEARLY_FLAT};

/// A circle about the y axis.
#[derive(Clone, Copy)]
pub struct Ring {
    pub radius: f64,
    pub height: f64,
}

impl Ring {
    #[inline]
    pub fn point<D: Space>(self, outward: Vector<D>) -> Vector<D> {
        outward * self.radius + Vector::axis(1) * self.height
    }
}

/// The unit vector from the axis toward `direction`, or zero along the axis.
#[inline]
fn outward<D: Space>(direction: Vector<D>) -> Vector<D> {
    direction.across(Vector::axis(1)).direction().unwrap_or(Vector::zero())
}

impl<D: Dim> Geometry<D> {
    pub fn cylinder(radius: f64, length: f64) -> Self {
        let half = Vector::of([radius, 0.5 * length, radius]);
        if D::IS_2D {
            return Self::cuboid(half * 2.0);
        }
        // Within the depth of its rounded rims, its contacts come from its true, round sides.
        let rim = GUARD * radius.at_most(0.5 * length);
        Self::new(Form::Cylinder, rim, half - Vector::splat(rim), &UnitCores::get().prism)
    }

    /// In 3D. Its core is the cone shrunk toward the centre of the largest ball inside it.
    pub fn cone(radius: f64, length: f64) -> Self {
        let rim = GUARD * radius * length / (radius + (radius * radius + length * length).sqrt());
        let base = Ring { radius: (1.0 - GUARD) * radius, height: rim - 0.5 * length };
        let core = Polytope::pyramid(base, base.height + (1.0 - GUARD) * length);
        Self::new(Form::Cone, rim, Vector::splat(1.0), &core.into())
    }
}

impl<D: Space> Convex<'_, D> {
    #[inline(always)]
    pub fn is_revolved(&self) -> bool {
        !D::IS_2D && matches!(self.form, Form::Cylinder | Form::Cone)
    }

    /// The bottom and top of its core.
    #[inline]
    pub fn rings(&self) -> [Ring; 2] {
        [0u16, 1].map(|index| self.vertex(index)).map(|vertex| Ring { radius: vertex[0], height: vertex[1] })
    }

    /// The same for the shape that the user gave, with sharp rims.
    pub fn outer_rings(&self) -> [Ring; 2] {
        let [bottom, top] = self.rings();
        let radius = if self.form == Form::Cone { bottom.radius / (1.0 - GUARD) } else { bottom.radius + self.radius };
        let half = self.radius - bottom.height;
        [Ring { radius, height: -half }, Ring { radius: if top.radius > 0.0 { radius } else { 0.0 }, height: half }]
    }

    /// The point of the core furthest along `direction`.
    #[inline]
    pub(super) fn rim_toward(&self, direction: Vector<D>) -> Vector<D> {
        let outward = outward(direction);
        let [bottom, top] = self.rings().map(|ring| ring.point(outward));
        if (top - bottom).dot(direction) >= 0.0 { top } else { bottom }
    }

    /// Moves a point of a round side around the axis, until it is furthest along `direction`. A point of
    /// any other shape, or of a cap that faces that way, stays.
    #[inline]
    pub fn slide(&self, point: Vector<D>, direction: Vector<D>) -> Vector<D> {
        if !self.is_revolved() || direction[1].abs() > NEARLY_FLAT {
            return point;
        }
        let [bottom, top] = self.rings();
        let taper = (top.radius - bottom.radius) / (top.height - bottom.height);
        Ring { radius: bottom.radius + taper * (point[1] - bottom.height), height: point[1] }.point(outward(direction))
    }

    /// The point of the core's surface nearest to `point`, the normal there, and the distance along it.
    pub fn nearest_on_revolved(&self, point: Vector<D>) -> (Vector<D>, Vector<D>, f64) {
        let (up, out) = (Vector::axis(1), point.across(Vector::axis(1)).direction().unwrap_or(Vector::axis(0)));
        let [bottom, top] = self.rings().map(|ring| ring.point(out));
        let side = (out * (top - bottom)[1] - up * (top - bottom).dot(out)).direction().unwrap_or(out);
        // The outline in the plane of the axis and the point.
        let lines = [(bottom, top, side), (bottom, up * bottom[1], -up), (top, up * top[1], up)];
        let is_inside = lines.iter().all(|&(start, _, normal)| normal.dot(point - start) <= 0.0);
        let found = lines.map(|(start, end, normal)| {
            let along = (point - start).dot(end - start) * (end - start).squared().inverse_or_zero();
            let nearest = start + (end - start) * along.at_least(0.0).at_most(1.0);
            (nearest, normal, (point - nearest).length())
        });
        let (nearest, normal, distance) = found.into_iter().fold(found[0], |a, b| if b.2 < a.2 { b } else { a });
        match (point - nearest).direction() {
            Some(away) if !is_inside => (nearest, away, distance),
            _ => (nearest, normal, -distance),
        }
    }
}
