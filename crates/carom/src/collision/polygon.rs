//! The outline of a contact: clipping it, and choosing the few points that stand for it.

use crate::math::{Real, Space, Vector};
use crate::tuning::SEAM;

/// A convex polygon or a few points, in room that its maker lends.
///
/// Which points stay is hard for the processor to guess. So each is written in any case, and counted only if it
/// stays, which takes no branch.
pub struct Polygon<'a, D: Space> {
    room: &'a mut [Vector<D>],
    len: usize,
}

impl<'a, D: Space> Polygon<'a, D> {
    /// It holds one point less than `room` does.
    #[inline]
    pub fn new(room: &'a mut [Vector<D>]) -> Self {
        Self { room, len: 0 }
    }

    #[inline]
    pub fn points(&self) -> &[Vector<D>] {
        &self.room[..self.len]
    }

    #[inline]
    pub fn push_if(&mut self, point: Vector<D>, stays: bool) {
        self.room[self.len] = point;
        self.len = (self.len + usize::from(stays)).min(self.room.len() - 1);
    }

    #[inline]
    pub fn retain(&mut self, stays: impl Fn(Vector<D>) -> bool) {
        for index in 0..std::mem::take(&mut self.len) {
            self.push_if(self.room[index], stays(self.room[index]));
        }
    }

    /// Keeps the part that is behind a plane (Sutherland and Hodgman 1974). `spare` is scratch space.
    #[inline]
    pub fn clip(&mut self, spare: &mut Self, post: Vector<D>, outward: Vector<D>) {
        let (points, beyond) = (self.points(), |point: Vector<D>| (point - post).dot(outward));
        // A segment is not closed: its first point has no side leading to it.
        let Some(&(mut previous)) = (if points.len() > 2 { points.last() } else { points.first() }) else { return };
        let mut before = beyond(previous);
        spare.len = 0;
        for &point in points {
            let now = beyond(point);
            spare.push_if(previous + (point - previous) * (before / (before - now)), before * now < 0.0);
            spare.push_if(point, now <= 0.0);
            (previous, before) = (point, now);
        }
        std::mem::swap(self, spare);
    }

    /// Keeps the deepest point, the furthest from it, and the furthest to each side of those two.
    /// In 2D, the two ends.
    ///
    /// A deepest point in the middle of a face would leave one corner out, and the body would rock toward
    /// it for ever. That corner takes its place, if their gaps differ by less than `flatness`.
    pub fn keep_widest(&mut self, up: Vector<D>, gap: impl Fn(Vector<D>) -> f64, flatness: f64) {
        let [s, t] = up.tangents();
        if D::IS_2D {
            return self.replace([s, -s].map(|along| self.room[self.top(|point| point.dot(along))]));
        }
        // Off both tangents, so that the sides of an upright box do not tie.
        // Position counts a little beside depth, so that a flat contact picks the same points in every step.
        let bias = (s + t * 0.5) * SEAM;
        let mut first = self.take_top(|point| point.dot(bias) - gap(point));
        let second = self.take_top(|point| (point - first).squared());
        let opposite = &mut self.room[self.top(|point| (point - second).squared())];
        let is_further = (*opposite - second).squared() > (first - second).squared();
        if is_further && (gap(*opposite) - gap(first)).abs() < flatness {
            std::mem::swap(&mut first, opposite);
        }
        let sideways = up.cross3(second - first);
        let third = self.take_top(|point| point.dot(sideways));
        let fourth = self.take_top(|point| -point.dot(sideways));
        self.replace([first, second, third, fourth]);
    }

    /// Keeps the three deepest points and the highest. A tilted hull rolls from one corner to the next,
    /// and one left out would sink in, to be pushed out with energy that it never had.
    pub fn keep_lowest(&mut self, gap: impl Fn(Vector<D>) -> f64) {
        let kept = [-1.0, -1.0, -1.0, 1.0].map(|sign| self.take_top(|point| sign * gap(point)));
        self.replace(kept);
    }

    fn replace<const N: usize>(&mut self, points: [Vector<D>; N]) {
        self.room[..N].copy_from_slice(&points);
        self.len = N;
    }

    fn top(&self, score: impl Fn(Vector<D>) -> f64) -> usize {
        let scored = self.points().iter().map(|&point| score(point)).enumerate();
        scored.fold((0, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best }).0
    }

    fn take_top(&mut self, score: impl Fn(Vector<D>) -> f64) -> Vector<D> {
        let index = self.top(score);
        self.len -= 1;
        self.room.swap(index, self.len);
        self.room[self.len]
    }
}

/// The part of a segment that is behind each plane: a point on it, and a direction out through it.
#[inline(always)]
pub fn clip_segment<D: Space>(
    [mut start, mut end]: [Vector<D>; 2],
    planes: impl Iterator<Item = (Vector<D>, Vector<D>)>,
) -> Option<[Vector<D>; 2]> {
    for (post, outward) in planes {
        let [before, now] = [start, end].map(|point| (point - post).dot(outward));
        if before.at_most(now) > 0.0 {
            return None;
        }
        let crossing = start + (end - start) * (before / (before - now));
        start = Vector::build(|axis| 0.0.below(before, crossing[axis], start[axis]));
        end = Vector::build(|axis| 0.0.below(now, crossing[axis], end[axis]));
    }
    Some([start, end])
}
