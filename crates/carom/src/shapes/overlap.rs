//! The volume that two convex shapes share, and its centre: what a body displaces of a fluid.
//!
//! One shape is cut into triangles or tetrahedra, and each is clipped by planes that bound the other.

use std::f64::consts::{FRAC_PI_2, PI};

use smallvec::SmallVec;

use super::{Convex, Form};
use crate::math::{Frame, Real, Space, Vector};
use crate::tuning::NOISE;

/// Flat sides that stand for a quarter of a circle. With six, a round side is within 0.6% of its radius on average.
const SIDES: usize = 6;
/// The directions around a circle. Each quarter has its own ends, so that the flat parts between them are kept.
const AROUND: usize = 4 * (SIDES + 1);

/// The points x with `normal · x ≤ offset`.
#[derive(Clone, Copy)]
pub struct HalfSpace<D: Space> {
    pub normal: Vector<D>,
    pub offset: f64,
}

pub type Planes<D> = SmallVec<[HalfSpace<D>; 8]>;

/// A volume, and its first moment: the volume times its centre.
#[derive(Clone, Copy)]
pub struct Volume<D: Space> {
    pub size: f64,
    pub moment: Vector<D>,
}

impl<D: Space> Volume<D> {
    pub fn none() -> Self {
        Self { size: 0.0, moment: Vector::zero() }
    }

    /// Adds what is inside all the `planes` of a simplex. In 2D its fourth corner is not used.
    fn add_clipped(&mut self, corners: [Vector<D>; 4], planes: &[HalfSpace<D>]) {
        let used = &corners[..=D::AXES];
        for (index, plane) in planes.iter().enumerate() {
            let heights = corners.map(|corner| plane.normal.dot(corner) - plane.offset);
            if heights[..=D::AXES].iter().any(|&height| height > 0.0) {
                return self.add_cut(corners, heights, &planes[index + 1..]);
            }
        }
        let base = (used[1] - used[0]).cross(used[2] - used[0]);
        let size = if D::IS_2D { base[0] / 2.0 } else { base.dot((corners[3] - used[0]).as_spin()) / 6.0 };
        self.size += size;
        self.moment += used.iter().fold(Vector::zero(), |sum, &corner| sum + corner) * (size / used.len() as f64);
    }

    /// Splits a simplex where an edge crosses a plane, until each part lies on one side.
    fn add_cut(&mut self, corners: [Vector<D>; 4], heights: [f64; 4], rest: &[HalfSpace<D>]) {
        let Some(low) = (0..=D::AXES).find(|&corner| heights[corner] < 0.0) else { return };
        let Some(high) = (0..=D::AXES).find(|&corner| heights[corner] > 0.0) else {
            return self.add_clipped(corners, rest);
        };
        let crossing = corners[low] + (corners[high] - corners[low]) * (heights[low] / (heights[low] - heights[high]));
        for end in [low, high] {
            let (mut corners, mut heights) = (corners, heights);
            corners[end] = crossing;
            heights[end] = 0.0;
            self.add_cut(corners, heights, rest);
        }
    }
}

impl<D: Space> Convex<'_, D> {
    /// The part of it that is inside all the `planes`, given its `whole` volume.
    pub fn part_within(&self, planes: &[HalfSpace<D>], whole: Volume<D>) -> Volume<D> {
        match planes {
            [] => whole,
            [plane] if self.form == Form::Point => cap(self.radius, plane),
            _ if self.radius > 0.0 => self.round_part_within(planes, whole),
            _ => {
                let (mut part, apex) = (Volume::none(), self.vertex(0u16));
                for corners in (0..self.normals.len()).map(|face| self.core.corners(face)) {
                    for rest in corners[1..].windows(D::AXES - 1) {
                        let [a, b, c] = [corners[0], rest[0], rest[D::AXES - 2]].map(|corner| self.vertex(corner));
                        part.add_clipped([apex, a, b, c], planes);
                    }
                }
                part
            }
        }
    }

    /// Goes by a surface of flat sides, scaled to the true volume.
    fn round_part_within(&self, planes: &[HalfSpace<D>], whole: Volume<D>) -> Volume<D> {
        let (circle, up, apex) = (circle(), Vector::axis(1), whole.moment * whole.size.inverse_or_zero());
        // A shape with an axis is spun to face the plane, or its flat sides would make it roll.
        let x = planes[0].normal.across(up).direction().filter(|_| !D::IS_2D && self.form != Form::Hull);
        let x = x.unwrap_or(Vector::axis(0));
        let surface = |out: Vector<D>| self.support_point(out) + out * self.radius;
        let (mut part, mut all) = (Volume::none(), Volume::none());
        let mut add = |a, b, c| {
            part.add_clipped([apex, a, b, c], planes);
            all.add_clipped([apex, a, b, c], &[]);
        };
        let sides = || (0..AROUND).map(|side| (side, (side + 1) % AROUND));
        if D::IS_2D {
            let ring = circle.map(|[cosine, sine]| surface(x * cosine + up * sine));
            sides().for_each(|(from, to)| add(ring[from], ring[to], apex));
        } else {
            let z = x.cross3(up);
            let ring = |[height, width]: [f64; 2]| {
                circle.map(|[cosine, sine]| surface((x * cosine + z * sine) * width + up * height))
            };
            let mut above = ring(circle[0]);
            sides().for_each(|(from, to)| add(above[0], above[to], above[from]));
            for below in circle[1..AROUND / 2].iter().copied().map(ring) {
                for (from, to) in sides() {
                    add(above[from], above[to], below[to]);
                    add(above[from], below[to], below[from]);
                }
                above = below;
            }
            sides().for_each(|(from, to)| add(above[0], above[from], above[to]));
        }
        // The two centres differ a little, and a part must grow into the whole without a jump.
        let (share, per_size) = (part.size * all.size.inverse_or_zero(), all.size.inverse_or_zero());
        let moment = (part.moment - all.moment * share) * (whole.size * per_size) + whole.moment * share;
        Volume { size: whole.size * share, moment }
    }

    /// Those of the planes around it that cut `other`, in that one's frame; or `None` if one shuts it out.
    /// `at` is the other's frame in its own. A round side is its tangent where the normal is `toward`.
    pub fn planes_through(&self, other: &Self, at: &Frame<D>, toward: impl FnOnce() -> Vector<D>) -> Option<Planes<D>> {
        let mut rounds = SmallVec::<[Vector<D>; 8]>::new();
        if self.radius > 0.0 {
            rounds.extend((0..D::AXES).flat_map(|axis| [Vector::axis(axis), -Vector::axis(axis)]));
            rounds.push(toward());
        }
        if self.is_revolved() {
            let ([bottom, top], up) = (self.rings(), Vector::axis(1));
            let out = at.origin.across(up).direction().unwrap_or(Vector::axis(0));
            rounds.extend((out * (top.height - bottom.height) + up * (bottom.radius - top.radius)).direction());
        }
        let mut planes = Planes::<D>::new();
        for &outward in self.normals.iter().filter(|_| self.has_true_faces()).chain(&rounds) {
            let offset = self.reach(outward) + self.radius - outward.dot(at.origin);
            let normal = at.direction_in(outward);
            if offset <= -other.reach(-normal) - other.radius {
                return None;
            }
            if offset < other.reach(normal) + other.radius
                && planes.iter().all(|plane| (plane.normal - normal).length() > NOISE)
            {
                planes.push(HalfSpace { normal, offset });
            }
        }
        Some(planes)
    }
}

/// The part of a ball of radius r that is under a plane at height h, where its half-chord is c = √(r² − h²).
///
/// ```text
/// disk     V = r² acos(−h / r) + h c         M = −2 c³ / 3
/// sphere   V = π (r + h)² (2r − h) / 3       M = −π c⁴ / 4
/// ```
fn cap<D: Space>(r: f64, plane: &HalfSpace<D>) -> Volume<D> {
    let h = plane.offset.at_least(-r).at_most(r);
    let c = ((r - h) * (r + h)).sqrt();
    let (size, moment) = if D::IS_2D {
        (r * r * libm::acos(-h / r) + h * c, -2.0 / 3.0 * c * c * c)
    } else {
        (PI * (r + h) * (r + h) * (2.0 * r - h) / 3.0, -0.25 * PI * c * c * c * c)
    };
    Volume { size, moment: plane.normal * moment }
}

/// Cosines and sines around a circle. Each is just within its quarter, so that it picks one corner of a box.
fn circle() -> [[f64; 2]; AROUND] {
    let quarter: [[f64; 2]; SIDES + 1] = std::array::from_fn(|side| {
        let (sine, cosine) =
            libm::sincos(FRAC_PI_2 * (side as f64 / SIDES as f64).at_least(NOISE).at_most(1.0 - NOISE));
        [cosine, sine]
    });
    std::array::from_fn(|index| {
        let [x, y] = quarter[index % (SIDES + 1)];
        [[x, y], [-y, x], [-x, -y], [y, -x]][index / (SIDES + 1)]
    })
}
