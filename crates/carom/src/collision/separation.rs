//! The direction in which two convex shapes are furthest apart, or overlap least.

use super::{closest, edges};
use crate::math::{Frame, Real, Space, Vector};
use crate::shapes::{Convex, Form};

/// Distances below this fraction of the pair's size give no trustworthy direction, and a later axis
/// must be better than an earlier one by as much, so that rounding does not choose between them.
pub const TIE: f64 = 1e-6;

/// Overlap up to this fraction of the pair's size is shallow.
const SHALLOW: f64 = 0.1;

/// The pair of edges that last separated two polyhedra. Trying it first usually saves the search.
pub type EdgeHint = [u16; 2];

#[derive(Clone, Copy)]
pub enum Feature<D: Space> {
    FaceOfA(usize),
    FaceOfB(usize),
    /// The nearest point of `a`'s core, where no face gives the normal.
    Point(Vector<D>),
}

/// All in the frame of `a`.
#[derive(Clone, Copy)]
pub struct Separation<D: Space> {
    /// From `a` to `b`.
    pub normal: Vector<D>,
    /// Between the cores, along the normal: never more than their distance, and negative in overlap.
    pub distance: f64,
    pub feature: Feature<D>,
}

/// Two shapes, with what the search needs to know about them.
pub struct Facing<'a, D: Space> {
    pub a: &'a Convex<'a, D>,
    pub b: &'a Convex<'a, D>,
    pub b_in_a: Frame<D>,
    /// The length that tolerances are fractions of.
    pub size: f64,
}

impl<D: Space> Separation<D> {
    #[inline]
    pub fn between_points(on_a: Vector<D>, apart: Vector<D>, otherwise: Vector<D>) -> Self {
        let distance = apart.length();
        let normal = if distance > 0.0 { apart * (1.0 / distance) } else { otherwise };
        Self { normal, distance, feature: Feature::Point(on_a) }
    }

    /// Turns a separation of `a` from `b`, in the frame of `b`, around.
    #[inline]
    fn seen_from_a(self, b_in_a: &Frame<D>) -> Self {
        let feature = match self.feature {
            Feature::FaceOfA(face) => Feature::FaceOfB(face),
            Feature::FaceOfB(face) => Feature::FaceOfA(face),
            Feature::Point(on_b) => Feature::Point(b_in_a.point_out(on_b + self.normal * self.distance)),
        };
        Self { normal: -b_in_a.direction_out(self.normal), feature, ..self }
    }
}

impl<D: Space> Facing<'_, D> {
    #[inline]
    pub fn radii(&self) -> f64 {
        self.a.radius + self.b.radius
    }

    /// May settle for any direction in which the surfaces are more than `horizon` apart.
    #[inline]
    pub fn separation(&self, horizon: f64, hint: &mut EdgeHint) -> Separation<D> {
        let (a, b, b_in_a) = (self.a, self.b, &self.b_in_a);
        let (tie, horizon) = (TIE * self.size, horizon + self.radii());
        if b.form == Form::Point {
            return from_point(a, b, b_in_a.origin, tie, horizon);
        }
        if a.form == Form::Point {
            return from_point(b, a, b_in_a.point_in(Vector::zero()), tie, horizon).seen_from_a(b_in_a);
        }
        if a.form == Form::Segment && b.form == Form::Segment {
            let [ends_a, ends_b] = self.segments();
            let [on_a, on_b] = closest::between_segments(ends_a, ends_b);
            if (on_b - on_a).squared() > tie * tie {
                return Separation::between_points(on_a, on_b - on_a, Vector::axis(0));
            }
        } else if self.radii() > 0.0
            && let Some([on_a, apart]) = closest::between_cores(a, b, b_in_a, tie)
        {
            return Separation::between_points(on_a, apart, Vector::axis(0));
        }
        self.by_axes(tie, horizon, hint)
    }

    /// In deep overlap, an axis that is best among its neighbours may not be the best of all.
    #[inline]
    pub fn is_deep(&self, distance: f64) -> bool {
        distance < -SHALLOW * self.size
    }

    pub fn segments(&self) -> [[Vector<D>; 2]; 2] {
        [[0u16, 1].map(|end| self.a.vertex(end)), [0u16, 1].map(|end| self.b_in_a.point_out(self.b.vertex(end)))]
    }

    /// The separating axis test: faces of each, then in 3D pairs of edges.
    fn by_axes(&self, tie: f64, horizon: f64, hint: &mut EdgeHint) -> Separation<D> {
        let (a, b, b_in_a) = (self.a, self.b, &self.b_in_a);
        let mut best = best_face(a, b, b_in_a);
        if best.distance > horizon {
            return best;
        }
        let a_in_b = b_in_a.frame_in(&Frame::unturned(Vector::zero()));
        let from_b = best_face(b, a, &a_in_b);
        let b_is_better = from_b.distance > best.distance + tie;
        // If the deepest vertex is over the best face, no pair of edges can do better.
        let settled =
            || if b_is_better { is_witnessed(b, a, &a_in_b, &from_b) } else { is_witnessed(a, b, b_in_a, &best) };
        let search_edges = !D::FLAT
            && from_b.distance <= horizon
            && (self.is_deep(best.distance.at_least(from_b.distance)) || !settled());
        if b_is_better {
            best = from_b.seen_from_a(b_in_a);
        }
        if search_edges && let Some(crossing) = edges::best(self, best.distance + tie, horizon, hint) {
            return crossing;
        }
        if best.distance == f64::NEG_INFINITY {
            // Two segments on one line in space: any direction across them will do.
            return Separation::between_points(Vector::zero(), Vector::zero(), Vector::axis(0));
        }
        best
    }
}

/// The face of `a` that `b` is furthest outside of.
#[inline]
fn best_face<D: Space>(a: &Convex<'_, D>, b: &Convex<'_, D>, b_in_a: &Frame<D>) -> Separation<D> {
    let mut best = (0, f64::NEG_INFINITY);
    let mut offer = |face: usize, distance: f64| {
        best = (if distance > best.1 { face } else { best.0 }, distance.at_least(best.1));
    };
    if a.form == Form::Cuboid {
        let (low, high) = Convex::bounds(b, b_in_a);
        for axis in 0..D::AXES {
            offer(2 * axis, -high[axis] + b.radius - a.scale[axis]);
            offer(2 * axis + 1, low[axis] + b.radius - a.scale[axis]);
        }
    } else {
        for (face, &normal) in a.normals.iter().enumerate() {
            offer(face, normal.dot(b_in_a.origin - a.point_on(face)) - b.reach(b_in_a.direction_in(-normal)));
        }
    }
    let normal = a.normals.get(best.0).copied().unwrap_or(Vector::zero());
    Separation { normal, distance: best.1, feature: Feature::FaceOfA(best.0) }
}

#[inline]
fn is_witnessed<D: Space>(a: &Convex<'_, D>, b: &Convex<'_, D>, b_in_a: &Frame<D>, best: &Separation<D>) -> bool {
    let Feature::FaceOfA(face) = best.feature else { return false };
    let deepest = || b_in_a.point_out(b.vertex(b.support(b_in_a.direction_in(-best.normal))));
    !a.normals.is_empty() && a.is_over(face, deepest())
}

/// Separates `ball`, whose centre is at `point`, from `shape`.
#[inline]
fn from_point<D: Space>(
    shape: &Convex<'_, D>,
    ball: &Convex<'_, D>,
    point: Vector<D>,
    tie: f64,
    horizon: f64,
) -> Separation<D> {
    match shape.form {
        Form::Point => Separation::between_points(Vector::zero(), point, Vector::axis(1)),
        Form::Segment => {
            let nearest = point.highest(-shape.scale).lowest(shape.scale);
            Separation::between_points(nearest, point - nearest, Vector::axis(0))
        }
        Form::Cuboid => {
            let outside = point.abs() - shape.scale;
            if outside.components().iter().filter(|&&distance| distance > 0.0).count() > 1 {
                let nearest = point.highest(-shape.scale).lowest(shape.scale);
                return Separation::between_points(nearest, point - nearest, Vector::axis(1));
            }
            let axis = outside.top_axis();
            let face = 2 * axis + usize::from(point[axis] >= 0.0);
            Separation { normal: shape.normals[face], distance: outside[axis], feature: Feature::FaceOfA(face) }
        }
        Form::Cylinder => {
            let (up, across) = (Vector::axis(1), point.across(Vector::axis(1)));
            let (beside, above) = (across.length() - shape.scale[0], point[1].abs() - shape.scale[1]);
            let nearest =
                across.capped(shape.scale[0]) + up * point[1].at_most(shape.scale[1]).at_least(-shape.scale[1]);
            let normal = if beside > above {
                across.direction().unwrap_or(Vector::axis(0))
            } else {
                up * 1f64.copysign(point[1])
            };
            match beside.at_least(above) {
                distance if distance > 0.0 => Separation::between_points(nearest, point - nearest, normal),
                distance => Separation { normal, distance, feature: Feature::Point(point - normal * distance) },
            }
        }
        Form::Hull => {
            let frame = Frame::unturned(point);
            let best = best_face(shape, ball, &frame);
            if best.distance > horizon || best.distance < -tie || is_witnessed(shape, ball, &frame, &best) {
                return best;
            }
            closest::between_cores(shape, ball, &frame, tie)
                .map_or(best, |[nearest, apart]| Separation::between_points(nearest, apart, best.normal))
        }
    }
}
