//! Contact points: where two shapes touch, or soon will.

use smallvec::SmallVec;

use super::closest;
use super::separation::{Feature, RelativePose, Separation, deepest};
use crate::math::{Array, Frame, Real, Space, Vector};
use crate::shapes::{Convex, Form, MOST_CORNERS};
use crate::tuning::{NEARLY_FLAT, PARTED, RECYCLE, REST, SEAM};

#[derive(Clone, Copy)]
pub struct ManifoldPoint<D: Space> {
    /// On the surface of `a`. The point on `b` is `gap` further along the normal.
    pub point: Vector<D>,
    pub gap: f64,
}

impl<D: Space> ManifoldPoint<D> {
    /// From each centre of mass to its side of the touch, where `point` is taken from the first and
    /// the second is `apart` from it.
    #[inline]
    pub fn arms(&self, normal: Vector<D>, apart: Vector<D>) -> [Vector<D>; 2] {
        [self.point, self.point + normal * self.gap - apart]
    }
}

#[derive(Clone, Copy)]
pub struct Manifold<D: Space> {
    /// From `a` to `b`.
    pub normal: Vector<D>,
    points: D::Points<ManifoldPoint<D>>,
    count: usize,
}

/// Room for two of the largest faces clipped against each other.
type Polygon<D> = SmallVec<[Vector<D>; 2 * MOST_CORNERS]>;

impl<D: Space> Manifold<D> {
    #[inline]
    pub fn single(normal: Vector<D>, touch: ManifoldPoint<D>) -> Self {
        Self { normal, points: Array::build(|_| touch), count: 1 }
    }

    /// Never empty.
    #[inline]
    pub fn points(&self) -> &[ManifoldPoint<D>] {
        &self.points.as_ref()[..self.count]
    }

    #[inline]
    pub fn points_mut(&mut self) -> &mut [ManifoldPoint<D>] {
        &mut self.points.as_mut()[..self.count]
    }

    #[inline]
    pub fn gap(&self) -> f64 {
        self.points().iter().fold(f64::INFINITY, |gap, touch| gap.at_most(touch.gap))
    }

    #[inline]
    pub fn nearest(&self) -> &ManifoldPoint<D> {
        self.points().iter().fold(&self.points[0], |best, touch| if touch.gap < best.gap { touch } else { best })
    }

    #[inline]
    fn push(&mut self, touch: ManifoldPoint<D>) {
        self.points[self.count] = touch;
        self.count += 1;
    }

    #[inline]
    pub fn place(&mut self, frame: &Frame<D>) {
        self.normal = frame.direction_out(self.normal);
        self.points_mut().iter_mut().for_each(|touch| touch.point = frame.point_out(touch.point));
    }
}

impl<D: Space> RelativePose<'_, D> {
    /// In the frame of `a`. Points further apart than `horizon` are left out, but for the nearest.
    #[inline]
    pub fn manifold(&self, separation: &Separation<D>, horizon: f64) -> Manifold<D> {
        let normal = separation.normal;
        let gap = separation.distance - self.radii();
        if self.a.form != Form::Point
            && self.b.form != Form::Point
            && let Some(patch) = self.patch(separation, horizon.at_least(gap + SEAM * self.size))
        {
            return patch;
        }
        // Polytopes that touch beside the face do so corner to corner. The deepest vertex may be the far end of an edge.
        let nearest = || {
            let search = || closest::between_cores(self.a, self.b, &self.b_in_a, [0.0, f64::INFINITY], normal);
            (self.radii() == 0.0 && gap <= REST * self.size).then(search).flatten().map(|[on_a, _]| on_a)
        };
        let on_core = match separation.feature {
            Feature::Point(on_core) => on_core,
            Feature::FaceOfB(_) => nearest().unwrap_or_else(|| self.a.vertex(self.a.support(normal))),
            Feature::FaceOfA(_) => {
                nearest().unwrap_or_else(|| deepest(self.b, &self.b_in_a, normal) - normal * separation.distance)
            }
        };
        Manifold::single(normal, ManifoldPoint { point: on_core + normal * self.a.radius, gap })
    }

    /// Gives a manifold another normal. Its points stay on `b`, and keep their gaps.
    pub fn turn(&self, manifold: &mut Manifold<D>, normal: Vector<D>) {
        let (old, radius) = (std::mem::replace(&mut manifold.normal, normal), self.b.radius);
        for touch in manifold.points_mut() {
            let on_core = self.b_in_a.point_in(touch.point + old * (touch.gap + radius));
            let on_core = self.b_in_a.point_out(self.b.slide(on_core, self.b_in_a.direction_in(-normal)));
            touch.point = on_core - normal * (touch.gap + radius);
        }
    }

    /// The points of a contact that is flat or nearly so.
    fn patch(&self, separation: &Separation<D>, horizon: f64) -> Option<Manifold<D>> {
        let normal = separation.normal;
        let (face, of_a) = match separation.feature {
            Feature::FaceOfA(face) => return self.on_face(face, true, normal, horizon),
            Feature::FaceOfB(face) => return self.on_face(face, false, normal, horizon),
            Feature::Point(_) => {
                let flatness = |shape: &Convex<'_, D>, direction| {
                    shape.facing(direction).map_or((0, -1.0), |face| (face, shape.normals[face].dot(direction)))
                };
                let (a, b) = (flatness(self.a, normal), flatness(self.b, self.b_in_a.direction_in(-normal)));
                if a.1 >= b.1 { (a, true) } else { (b, false) }
            }
        };
        let patch = if face.1 > NEARLY_FLAT {
            self.on_face(face.0, of_a, normal, horizon)?
        } else if self.a.form == Form::Segment && self.b.form == Form::Segment {
            self.side_by_side(normal, horizon)?
        } else {
            return None;
        };
        let error = patch.gap() - (separation.distance - self.radii());
        (patch.count > 1 && error.abs() <= SEAM * self.size).then_some(patch)
    }

    /// The ends of the stretch along which two nearly parallel capsules lie together in 3D.
    fn side_by_side(&self, normal: Vector<D>, horizon: f64) -> Option<Manifold<D>> {
        let [a, b] = self.segments();
        if (a[1] - a[0]).direction()?.dot((b[1] - b[0]).direction()?).abs() < NEARLY_FLAT {
            return None;
        }
        let [first, second] = b.map(|end| {
            let on_a = closest::on_segment(a, end);
            let gap = normal.dot(closest::on_segment(b, on_a) - on_a) - self.radii();
            ManifoldPoint { point: on_a + normal * self.a.radius, gap }
        });
        let apart = (first.point - second.point).length() > SEAM * self.size;
        (apart && first.gap.at_least(second.gap) <= horizon).then(|| {
            let mut manifold = Manifold::single(normal, first);
            manifold.push(second);
            manifold
        })
    }

    /// Clips the nearest face of one shape to the rim of `face` of the other.
    fn on_face(&self, face: usize, of_a: bool, normal: Vector<D>, horizon: f64) -> Option<Manifold<D>> {
        let (reference, incident) = if of_a { (self.a, self.b) } else { (self.b, self.a) };
        let placed = if of_a { self.b_in_a } else { self.b_in_a.inverse() };
        let (up, ground) = (reference.normals[face], reference.point_on(face));

        let (mut first, mut second) = (Polygon::new(), Polygon::new());
        let (mut polygon, mut spare) = (&mut first, &mut second);
        let own = nearest_face(incident, placed.direction_in(-up));
        match own {
            Some(face) => polygon.extend(incident.face(face).map(|corner| placed.point_out(corner))),
            None => polygon.extend(incident.vertices().map(|end| placed.point_out(end))),
        }
        for (post, outward) in reference.fence(face) {
            if clip(polygon, spare, post, outward) {
                std::mem::swap(&mut polygon, &mut spare);
            }
        }

        let gap = |point: Vector<D>| up.dot(point - ground) - self.radii();
        if incident.form == Form::Hull
            && let Some(own) = own.filter(|_| !incident.is_facet())
        {
            // A face that is a hair from flat is several faces, and all their corners must bear.
            let level = polygon.iter().fold(f64::INFINITY, |level, &point| level.at_most(gap(point)))
                + if D::IS_2D { REST } else { RECYCLE } * self.size;
            let (local_up, local_level) = (placed.direction_in(up), level - gap(placed.origin));
            for (index, vertex) in (0..).zip(incident.vertices()).filter(|_| level.is_finite()) {
                if local_up.dot(vertex) <= local_level
                    && !incident.core.corners(own).contains(&index)
                    && reference.is_over(face, placed.point_out(vertex))
                {
                    polygon.push(placed.point_out(vertex));
                }
            }
        }
        polygon.retain(|point| gap(*point) <= horizon);
        if polygon.len() > <D::Points<f64>>::LEN {
            let deepest = polygon.iter().fold(f64::INFINITY, |deepest, &point| deepest.at_most(gap(point)));
            let is_tilted = polygon.iter().any(|&point| gap(point) > deepest + RECYCLE * self.size);
            if !D::IS_2D && incident.form == Form::Hull && is_tilted {
                keep_lowest(polygon, gap);
            } else {
                keep_widest(polygon, up, gap, if incident.form == Form::Hull { PARTED * self.size } else { 0.0 });
            }
        }
        let mut points = polygon.iter().map(|&point| {
            let gap = gap(point);
            let point = if of_a {
                point - normal * (gap + self.b.radius)
            } else {
                self.b_in_a.point_out(point) + normal * self.a.radius
            };
            ManifoldPoint { point, gap }
        });
        let mut manifold = Manifold::single(normal, points.next()?);
        points.for_each(|touch| manifold.push(touch));
        Some(manifold)
    }
}

/// Of the faces at the vertex furthest along `direction`, the one that looks most that way.
#[inline]
fn nearest_face<D: Space>(shape: &Convex<'_, D>, direction: Vector<D>) -> Option<usize> {
    let mut best = shape.facing(direction)?;
    if !D::IS_2D && shape.form != Form::Cuboid {
        let deepest = shape.support(direction) as u16;
        if !shape.core.corners(best).contains(&deepest) {
            let around = (0..shape.normals.len()).filter(|&face| shape.core.corners(face).contains(&deepest));
            let alignment = |face: &usize| shape.normals[*face].dot(direction);
            best = around.max_by(|a, b| alignment(a).total_cmp(&alignment(b))).unwrap_or(best);
        }
    }
    Some(best)
}

/// Writes the part of a polygon or segment that is behind a plane to `kept`, unless all of it is.
#[inline]
fn clip<D: Space>(polygon: &[Vector<D>], kept: &mut Polygon<D>, post: Vector<D>, outward: Vector<D>) -> bool {
    let beyond = |point: Vector<D>| (point - post).dot(outward);
    if polygon.iter().all(|&point| beyond(point) <= 0.0) {
        return false;
    }
    kept.clear();
    // A segment is not closed: its first point has no side leading to it.
    let mut previous = polygon[if polygon.len() > 2 { polygon.len() - 1 } else { 0 }];
    let mut before = beyond(previous);
    for &point in polygon {
        let now = beyond(point);
        if before * now < 0.0 {
            kept.push(previous + (point - previous) * (before / (before - now)));
        }
        if now <= 0.0 {
            kept.push(point);
        }
        (previous, before) = (point, now);
    }
    true
}

/// Keeps the deepest point, the furthest from it, and the furthest to each side of those two.
/// In 2D, the two ends.
///
/// A deepest point in the middle of a face would leave one corner out, and the body would rock toward
/// it for ever. That corner takes its place, if their gaps differ by less than `flatness`.
fn keep_widest<D: Space>(polygon: &mut Polygon<D>, up: Vector<D>, gap: impl Fn(Vector<D>) -> f64, flatness: f64) {
    let [s, t] = up.tangents();
    if D::IS_2D {
        let ends = [s, -s].map(|along| polygon[top(polygon, |point| point.dot(along))]);
        polygon.clear();
        return polygon.extend(ends);
    }
    // Off both tangents, so that the sides of an upright box do not tie.
    // Position counts a little beside depth, so that a flat contact picks the same points in every step.
    let bias = (s + t * 0.5) * SEAM;
    let mut first = polygon.swap_remove(top(polygon, |point| point.dot(bias) - gap(point)));
    let second = polygon.swap_remove(top(polygon, |point| (point - first).squared()));
    let opposite = top(polygon, |point| (point - second).squared());
    let is_further = (polygon[opposite] - second).squared() > (first - second).squared();
    if is_further && (gap(polygon[opposite]) - gap(first)).abs() < flatness {
        std::mem::swap(&mut first, &mut polygon[opposite]);
    }
    let sideways = up.cross3(second - first);
    let third = polygon.swap_remove(top(polygon, |point| point.dot(sideways)));
    let fourth = polygon[top(polygon, |point| -point.dot(sideways))];
    polygon.clear();
    polygon.extend([first, second, third, fourth]);
}

fn top<D: Space>(points: &[Vector<D>], score: impl Fn(Vector<D>) -> f64) -> usize {
    let scored = points.iter().map(|&point| score(point)).enumerate();
    scored.fold((0, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best }).0
}

/// Keeps the three deepest points and the highest. A tilted hull rolls from one corner to the next,
/// and one left out would sink in, to be pushed out with energy that it never had.
fn keep_lowest<D: Space>(polygon: &mut Polygon<D>, gap: impl Fn(Vector<D>) -> f64) {
    let kept = [-1.0, -1.0, -1.0, 1.0].map(|sign| polygon.swap_remove(top(polygon, |point| sign * gap(point))));
    polygon.clear();
    polygon.extend(kept);
}
