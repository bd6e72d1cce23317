//! The direction in which two convex shapes are furthest apart, or overlap least.

use super::{closest, edges};
use crate::math::{Array, Frame, Real, Space, Vector};
use crate::shapes::{Convex, Form};
use crate::tuning::{NOISE, SHALLOW};

/// With no more faces times vertices than this, testing all is quicker than ruling some out.
const FEW_TESTS: usize = 36;

/// With more edges than this between them, two hulls that are apart are quicker measured by GJK.
const FEW_EDGES: usize = 24;

/// What last separated two polytopes: an edge of each, or one of the marks below and a face. Trying
/// it first usually saves the search.
pub type Hint = [u16; 2];
const FACE_OF_A: u16 = u16::MAX;
const FACE_OF_B: u16 = u16::MAX - 1;
/// They were apart, in about the direction of this face of `a`.
const BEYOND_A: u16 = u16::MAX - 2;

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
pub struct RelativePose<'a, D: Space> {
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

impl<D: Space> RelativePose<'_, D> {
    #[inline]
    pub fn radii(&self) -> f64 {
        self.a.radius + self.b.radius
    }

    /// May settle for any direction in which the surfaces are more than `horizon` apart.
    #[inline]
    pub fn separation(&self, horizon: f64, hint: &mut Hint) -> Separation<D> {
        let (a, b, b_in_a) = (self.a, self.b, &self.b_in_a);
        // A later axis must be better by more than rounding, so that rounding does not choose between them.
        let (tie, horizon) = (NOISE * self.size, horizon + self.radii());
        if b.form == Form::Point {
            return from_point(a, b_in_a.origin, tie, horizon);
        }
        if a.form == Form::Point {
            return from_point(b, b_in_a.point_in(Vector::zero()), tie, horizon).seen_from_a(b_in_a);
        }
        if a.form == Form::Segment && b.form == Form::Segment {
            let [ends_a, ends_b] = self.segments();
            let [on_a, on_b] = closest::between_segments(ends_a, ends_b);
            if (on_b - on_a).squared() > tie * tie {
                return Separation::between_points(on_a, on_b - on_a, Vector::axis(0));
            }
        } else if self.radii() > 0.0 {
            let mut start = b_in_a.origin;
            // A capsule or a wheel on a floor is over its face, and needs no search.
            if b.form != Form::Hull && (a.form == Form::Cuboid || a.is_facet()) {
                let best = best_face(a, b, b_in_a);
                // Once the cores cross, the surfaces overlap by the radii as well.
                let is_trusted = best.distance >= 0.0 || !self.is_deep(best.distance - self.radii());
                if best.distance > horizon || is_trusted && is_witnessed(a, b, b_in_a, &best) {
                    return best;
                }
                start = best.normal;
            }
            if let Some(apart) = self.by_distance([tie, horizon], start) {
                return apart;
            }
        } else if (a.form == Form::Hull || b.form == Form::Hull) && !a.is_facet() {
            return self.by_hint(tie, horizon, hint);
        }
        self.by_axes(tie, horizon, hint)
    }

    #[inline]
    fn by_distance(&self, range: [f64; 2], start: Vector<D>) -> Option<Separation<D>> {
        let [on_a, apart] = closest::between_cores(self.a, self.b, &self.b_in_a, range, start)?;
        Some(Separation::between_points(on_a, apart, Vector::axis(0)))
    }

    /// For two polytopes with sharp corners.
    fn by_hint(&self, tie: f64, horizon: f64, hint: &mut Hint) -> Separation<D> {
        let (a, b, b_in_a, face) = (self.a, self.b, &self.b_in_a, usize::from(hint[1]));
        let holds = |a, (found, deepest): (Separation<D>, Vector<D>)| {
            let is_best =
                found.distance > horizon || !self.is_deep(found.distance) && Convex::is_over(a, face, deepest);
            (found, is_best)
        };
        let last = match hint[0] {
            FACE_OF_A | BEYOND_A if face < a.normals.len() => Some(holds(a, across_face(a, b, b_in_a, face))),
            FACE_OF_B if face < b.normals.len() => {
                let (found, is_best) = holds(b, across_face(b, a, &b_in_a.inverse(), face));
                Some((found.seen_from_a(b_in_a), is_best))
            }
            _ if D::IS_2D => None,
            _ => edges::hinted(self, horizon, *hint),
        };
        // In overlap, the best axis among its neighbours may still lose to the floor that `b` lies on.
        let is_beaten = |found: &Separation<D>| {
            let floor = || a.facing(found.normal).map(|face| across_face(a, b, b_in_a, face).0.distance);
            found.distance < 0.0
                && !matches!(found.feature, Feature::FaceOfA(_))
                && floor() > Some(found.distance - tie)
        };
        if let Some((found, true)) = last
            && !is_beaten(&found)
        {
            return found;
        }
        let may_be_apart = hint[0] == BEYOND_A || last.is_none_or(|(found, _)| found.distance > tie);
        if !D::IS_2D
            && may_be_apart
            && a.core.edges.len() + b.core.edges.len() > FEW_EDGES
            && let Some(apart) = self.by_distance([tie, horizon], last.map_or(b_in_a.origin, |(found, _)| found.normal))
        {
            *hint = [BEYOND_A, a.facing(apart.normal).unwrap_or(0) as u16];
            return apart;
        }
        let found = self.by_axes(tie, horizon, hint);
        match found.feature {
            Feature::FaceOfA(face) => *hint = [FACE_OF_A, face as u16],
            Feature::FaceOfB(face) => *hint = [FACE_OF_B, face as u16],
            Feature::Point(_) => {}
        }
        found
    }

    /// In deep overlap, an axis that is best among its neighbours may not be the best of all.
    #[inline]
    pub fn is_deep(&self, distance: f64) -> bool {
        distance < -SHALLOW * self.size
    }

    /// For shapes that are apart: the point of `a`'s surface nearest to `b`, if `separation` is their true distance.
    ///
    /// A search would be less exact on a face as wide as a half-space's. So would a manifold, whose points are
    /// measured from a face that may lean from the normal.
    pub fn witness(&self, separation: &Separation<D>) -> Option<Vector<D>> {
        let (a, b, b_in_a, normal) = (self.a, self.b, &self.b_in_a, separation.normal);
        // The faces of a cylinder or a cone only stand in for its round side.
        let is_over = |shape: &Convex<'_, D>, face, point| !shape.is_revolved() && shape.is_over(face, point);
        let on_core = match separation.feature {
            // Sharp shapes may have been measured along an axis only.
            Feature::Point(on_a) => (self.radii() > 0.0).then_some(on_a),
            Feature::FaceOfA(face) => Some(deepest(b, b_in_a, normal))
                .filter(|&on_b| is_over(a, face, on_b))
                .map(|on_b| on_b - normal * separation.distance),
            Feature::FaceOfB(face) => {
                Some(a.support_point(normal)).filter(|&on_a| is_over(b, face, b_in_a.point_in(on_a)))
            }
        };
        on_core.map(|on_core| on_core + normal * a.radius)
    }

    /// How far apart the cores are along `normal`.
    #[inline]
    pub fn distance_along(&self, normal: Vector<D>) -> f64 {
        normal.dot(self.b_in_a.origin) - (self.a.reach(normal) + self.b.reach(self.b_in_a.direction_in(-normal)))
    }

    pub fn segments(&self) -> [[Vector<D>; 2]; 2] {
        [[0u16, 1].map(|end| self.a.vertex(end)), [0u16, 1].map(|end| self.b_in_a.point_out(self.b.vertex(end)))]
    }

    /// The separating axis test: faces of each, then in 3D pairs of edges.
    fn by_axes(&self, tie: f64, horizon: f64, hint: &mut Hint) -> Separation<D> {
        let (a, b, b_in_a) = (self.a, self.b, &self.b_in_a);
        let mut best = best_face(a, b, b_in_a);
        if best.distance > horizon {
            return best;
        }
        // Outside a face, with its nearest vertex straight over it, `b` can be no further by any axis.
        let has_hull = a.form == Form::Hull || b.form == Form::Hull;
        if has_hull && best.distance > 0.0 && is_witnessed(a, b, b_in_a, &best) {
            return best;
        }
        let a_in_b = b_in_a.inverse();
        let from_b = best_face(b, a, &a_in_b);
        let b_is_better = from_b.distance > best.distance + tie;
        // If the deepest vertex is over the best face, no pair of edges can do better.
        let settled =
            || if b_is_better { is_witnessed(b, a, &a_in_b, &from_b) } else { is_witnessed(a, b, b_in_a, &best) };
        let search_edges = !D::IS_2D
            && from_b.distance <= horizon
            && (self.is_deep(best.distance.at_least(from_b.distance) - self.radii()) || !settled());
        if b_is_better {
            best = from_b.seen_from_a(b_in_a);
        }
        if search_edges && let Some(crossing) = edges::best(self, best.normal, best.distance + tie, horizon, hint) {
            if !(a.is_revolved() || b.is_revolved()) {
                return crossing;
            }
            // A prism's edge lies inside the round rim. By its own distance it would beat the floor that the rim is
            // in, with any far edge of that floor.
            let distance = self.distance_along(crossing.normal);
            if distance > best.distance + tie {
                return Separation { distance, ..crossing };
            }
        }
        if best.distance == f64::NEG_INFINITY {
            // Two segments on one line in space: any direction across them will do.
            return Separation::between_points(Vector::zero(), Vector::zero(), Vector::axis(0));
        }
        best
    }
}

/// The point of `b`'s core that is furthest against `normal`, in the frame of `a`.
#[inline(always)]
pub fn deepest<D: Space>(b: &Convex<'_, D>, b_in_a: &Frame<D>, normal: Vector<D>) -> Vector<D> {
    b_in_a.point_out(b.support_point(b_in_a.direction_in(-normal)))
}

/// How far `b` is outside one face of `a`, and its deepest vertex.
#[inline]
fn across_face<D: Space>(
    a: &Convex<'_, D>,
    b: &Convex<'_, D>,
    b_in_a: &Frame<D>,
    face: usize,
) -> (Separation<D>, Vector<D>) {
    let normal = a.normals[face];
    let deepest = deepest(b, b_in_a, normal);
    (Separation { normal, distance: normal.dot(deepest - a.point_on(face)), feature: Feature::FaceOfA(face) }, deepest)
}

/// The face of `a` that `b` is furthest outside of.
#[inline]
pub fn best_face<D: Space>(a: &Convex<'_, D>, b: &Convex<'_, D>, b_in_a: &Frame<D>) -> Separation<D> {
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
    } else if b.form != Form::Hull || a.normals.len() * b.vertices().len() <= FEW_TESTS {
        for (face, &normal) in a.normals.iter().enumerate() {
            offer(face, normal.dot(b_in_a.origin - a.point_on(face)) - b.reach(b_in_a.direction_in(-normal)));
        }
    } else {
        // No face is further from `b` than from any one point of it, so a vertex that was deepest
        // for a good face rules out most others.
        let deepest = |normal: Vector<D>| deepest(b, b_in_a, normal);
        let height = |face: usize, point: Vector<D>| a.normals[face].dot(point - a.point_on(face));
        let first = a.facing(b_in_a.origin).unwrap_or(0);
        let mut witnesses = [deepest(a.normals[first]); 2];
        best = (first, height(first, witnesses[0]));
        for face in 0..a.normals.len() {
            if height(face, witnesses[0]) > best.1 && height(face, witnesses[1]) > best.1 {
                witnesses[1] = deepest(a.normals[face]);
                let distance = height(face, witnesses[1]);
                if distance > best.1 {
                    best = (face, distance);
                    witnesses.swap(0, 1);
                }
            }
        }
    }
    let normal = a.normals.get(best.0).copied().unwrap_or(Vector::zero());
    Separation { normal, distance: best.1, feature: Feature::FaceOfA(best.0) }
}

#[inline]
fn is_witnessed<D: Space>(a: &Convex<'_, D>, b: &Convex<'_, D>, b_in_a: &Frame<D>, best: &Separation<D>) -> bool {
    let Feature::FaceOfA(face) = best.feature else { return false };
    !a.normals.is_empty() && a.is_over(face, deepest(b, b_in_a, best.normal))
}

/// Separates a point from the core of `shape`.
#[inline]
pub fn from_point<D: Space>(shape: &Convex<'_, D>, point: Vector<D>, tie: f64, horizon: f64) -> Separation<D> {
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
        Form::Cylinder | Form::Cone => {
            let (nearest, normal, distance) = shape.nearest_on_revolved(point);
            Separation { normal, distance, feature: Feature::Point(nearest) }
        }
        Form::Hull if shape.is_facet() => from_facet(shape, point, tie, horizon),
        Form::Hull => {
            let (ball, frame) = (&Convex::point(), Frame::unturned(point));
            let best = best_face(shape, ball, &frame);
            if best.distance > horizon || best.distance < -tie || is_witnessed(shape, ball, &frame, &best) {
                return best;
            }
            closest::between_cores(shape, ball, &frame, [tie, horizon], best.normal)
                .map_or(best, |[nearest, apart]| Separation::between_points(nearest, apart, best.normal))
        }
    }
}

/// Separates a point from a line of a chain or a triangle of a mesh.
#[inline]
fn from_facet<D: Space>(facet: &Convex<'_, D>, point: Vector<D>, tie: f64, horizon: f64) -> Separation<D> {
    let corners: D::Linear<Vector<D>> = Array::build(|corner| facet.vertex(corner));
    let height = facet.normals[0].dot(point - corners[0]);
    let face = usize::from(height < 0.0);
    let over_face = Separation { normal: facet.normals[face], distance: height.abs(), feature: Feature::FaceOfA(face) };
    if over_face.distance > horizon {
        return over_face;
    }
    let (mut nearest, mut least) = (point, f64::INFINITY);
    for corner in 0..D::AXES {
        let [start, end] = [corners[corner], corners[(corner + 1) % D::AXES]];
        let outward = if D::IS_2D { start - end } else { (end - start).cross3(facet.normals[0]) };
        if (point - start).dot(outward) > 0.0 {
            let on_rim = if D::IS_2D { start } else { closest::on_segment([start, end], point) };
            if (point - on_rim).squared() < least {
                (nearest, least) = (on_rim, (point - on_rim).squared());
            }
        }
    }
    let is_beside = (point - nearest).squared() > tie * tie;
    if is_beside { Separation::between_points(nearest, point - nearest, over_face.normal) } else { over_face }
}
