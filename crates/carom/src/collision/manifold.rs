//! Contact points: where two shapes touch, or soon will.

use super::closest;
use super::polygon::{Polygon, clip_segment};
use super::separation::{Feature, RelativePose, Separation, deepest};
use crate::math::{Array, Frame, Real, Space, Vector};
use crate::shapes::{Convex, Form, MOST_CORNERS};
use crate::tuning::{NEARLY_FLAT, PARTED, RECYCLE, REST, SEAM};

/// Room for the outline of a contact: between boxes, between prisms or small hulls, and between any two shapes.
/// Clearing more than is needed would cost more than the clipping.
const ROOMS: [usize; 3] = [10, 64, 2 * MOST_CORNERS + 2];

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

    /// Leaves out the points that are over `spread` further apart than the nearest.
    pub fn trim(&mut self, spread: f64) {
        let (all, most) = (*self, self.gap() + spread);
        self.count = 0;
        all.points().iter().filter(|touch| touch.gap <= most).for_each(|&touch| self.push(touch));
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
    #[inline]
    fn on_face(&self, face: usize, of_a: bool, normal: Vector<D>, horizon: f64) -> Option<Manifold<D>> {
        let (reference, incident) = if of_a { (self.a, self.b) } else { (self.b, self.a) };
        // Each side of the face may add a corner.
        let corners = if incident.form == Form::Cuboid { 4 } else { incident.vertices().len() };
        let needed = corners + if D::IS_2D { 0 } else { reference.core.corners(face).len() };
        let clip = |room: &mut [Vector<D>]| self.clip_in(room, (face, of_a), normal, horizon);
        match needed + 1 {
            needed if needed < ROOMS[0] => clip(&mut [Vector::zero(); 2 * ROOMS[0]]),
            needed if needed < ROOMS[1] => with_room::<D, { 2 * ROOMS[1] }, _>(clip),
            _ => with_room::<D, { 2 * ROOMS[2] }, _>(clip),
        }
    }

    fn clip_in(
        &self,
        room: &mut [Vector<D>],
        (face, of_a): (usize, bool),
        normal: Vector<D>,
        horizon: f64,
    ) -> Option<Manifold<D>> {
        let (reference, incident) = if of_a { (self.a, self.b) } else { (self.b, self.a) };
        let placed = if of_a { self.b_in_a } else { self.b_in_a.inverse() };
        let (up, ground) = (reference.normals[face], reference.point_on(face));

        let (first, second) = room.split_at_mut(room.len() / 2);
        let (mut polygon, mut spare) = (Polygon::new(first), Polygon::new(second));
        let own = nearest_face(incident, placed.direction_in(-up));
        match own.filter(|_| !D::IS_2D) {
            Some(own) => {
                incident.face(own).for_each(|corner| polygon.push_if(placed.point_out(corner), true));
                reference.fence(face).for_each(|(post, outward)| polygon.clip(&mut spare, post, outward));
            }
            // A side in 2D, or the core of a capsule.
            None => {
                let corners = own.map_or(&[0, 1][..], |own| incident.core.corners(own));
                let ends = [0, 1].map(|end| placed.point_out(incident.vertex(corners[end])));
                let [start, end] = clip_segment(ends, reference.fence(face))?;
                polygon.push_if(start, true);
                polygon.push_if(end, !(end - start).is_zero());
            }
        }

        let gap = |point: Vector<D>| up.dot(point - ground) - self.radii();
        if incident.form == Form::Hull
            && let Some(own) = own.filter(|_| !incident.is_facet())
        {
            // A face that is a hair from flat is several faces, and all their corners must bear.
            let level = polygon.points().iter().fold(f64::INFINITY, |level, &point| level.at_most(gap(point)))
                + if D::IS_2D { REST } else { RECYCLE } * self.size;
            let (local_up, local_level) = (placed.direction_in(up), level - gap(placed.origin));
            for (index, vertex) in (0..).zip(incident.vertices()).filter(|_| level.is_finite()) {
                if local_up.dot(vertex) <= local_level
                    && !incident.core.corners(own).contains(&index)
                    && reference.is_over(face, placed.point_out(vertex))
                {
                    polygon.push_if(placed.point_out(vertex), true);
                }
            }
        }
        polygon.retain(|point| gap(point) <= horizon);
        if polygon.points().len() > <D::Points<f64>>::LEN {
            let deepest = polygon.points().iter().fold(f64::INFINITY, |deepest, &point| deepest.at_most(gap(point)));
            let is_tilted = polygon.points().iter().any(|&point| gap(point) > deepest + RECYCLE * self.size);
            if !D::IS_2D && incident.form == Form::Hull && is_tilted {
                polygon.keep_lowest(gap);
            } else {
                polygon.keep_widest(up, gap, if incident.form == Form::Hull { PARTED * self.size } else { 0.0 });
            }
        }
        let mut points = polygon.points().iter().map(|&point| {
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

/// Not inlined, so that only those who need a large stack frame pay for one.
#[inline(never)]
fn with_room<D: Space, const N: usize, R>(work: impl FnOnce(&mut [Vector<D>]) -> R) -> R {
    work(&mut [Vector::zero(); N])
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
