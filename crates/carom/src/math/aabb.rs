//! Axis-aligned boxes, in single precision for the broad phase.

use super::{Real, Space, Vector};

#[derive(Clone, Copy, Debug)]
pub struct Aabb<D: Space> {
    pub low: Vector<D, f32>,
    pub high: Vector<D, f32>,
}

impl<D: Space> Aabb<D> {
    /// Overlaps nothing, and changes nothing in a union.
    #[inline]
    pub fn empty() -> Self {
        Self { low: Vector::splat(f32::INFINITY), high: Vector::splat(f32::NEG_INFINITY) }
    }

    /// Rounded outward, so that it holds the exact box.
    #[inline]
    pub fn around(low: Vector<D>, high: Vector<D>) -> Self {
        let ulp = |value: f64| value.abs() * f64::from(f32::EPSILON);
        Self {
            low: Vector::build(|axis| (low[axis] - ulp(low[axis])) as f32),
            high: Vector::build(|axis| (high[axis] + ulp(high[axis])) as f32),
        }
    }

    /// Its lowest and its highest.
    #[inline]
    pub fn corners(&self) -> [Vector<D>; 2] {
        [self.low, self.high].map(|corner| Vector::build(|axis| corner[axis].into()))
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (0..D::AXES).fold(true, |all, i| all & (self.low[i] <= other.high[i]) & (other.low[i] <= self.high[i]))
    }

    #[inline]
    pub fn holds(&self, other: &Self) -> bool {
        (0..D::AXES).fold(true, |all, i| all & (self.low[i] <= other.low[i]) & (other.high[i] <= self.high[i]))
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            low: Vector::build(|axis| self.low[axis].at_most(other.low[axis])),
            high: Vector::build(|axis| self.high[axis].at_least(other.high[axis])),
        }
    }

    /// How far inside this box the given one is: negative if it sticks out.
    #[inline]
    pub fn room_around(&self, low: Vector<D>, high: Vector<D>) -> f64 {
        (0..D::AXES).fold(f64::INFINITY, |room, axis| {
            room.at_most(low[axis] - f64::from(self.low[axis])).at_most(f64::from(self.high[axis]) - high[axis])
        })
    }

    #[inline]
    pub fn centre(&self) -> Vector<D, f32> {
        (self.low + self.high) * 0.5
    }

    /// The sum of its widths: the measure of size that the tree keeps low.
    #[inline]
    pub fn girth(&self) -> f32 {
        (self.high - self.low).dot(Vector::splat(1.0))
    }

    pub fn widest_axis(&self) -> usize {
        Vector::<D>::build(|axis| f64::from(self.high[axis] - self.low[axis])).top_axis()
    }
}
