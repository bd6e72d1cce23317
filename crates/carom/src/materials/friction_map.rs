//! Friction that varies over a surface.

use crate::base::{Error, Result};
use crate::math::{Array, D2, D3, Dim, Real, Space, Vector, check};
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// A golf course at 25 cm. It takes 64 MB.
const MOST_SAMPLES: usize = 1 << 24;

/// Friction that varies over a collider: an oil pattern, or a green and its rough.
///
/// It is sampled on a regular grid in the collider's own frame, blended between the samples and
/// level beyond them. Copies share their samples.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound = "D::Vector: serde::Serialize + serde::de::DeserializeOwned"))]
pub struct FrictionMap<D: Dim> {
    pub(crate) corners: [D::Vector; 2],
    pub(crate) counts: [usize; 3],
    #[cfg_attr(feature = "serde", serde(with = "crate::base::shared_list"))]
    pub(crate) values: Arc<[f32]>,
}

impl FrictionMap<D2> {
    /// `counts` samples along each axis, from `low` to `high` inclusive, x changing fastest. Along
    /// an axis with one sample nothing varies. At most 2²⁴ in all, checked where it is used.
    pub fn new(low: Vec2, high: Vec2, counts: [usize; 2], values: impl IntoIterator<Item = f32>) -> Self {
        Self::from_counts(low, high, &counts, values)
    }
}

impl FrictionMap<D3> {
    /// `counts` samples along each axis, from `low` to `high` inclusive, x changing fastest and z
    /// slowest. Along an axis with one sample nothing varies. At most 2²⁴ in all, checked where it is used.
    pub fn new(low: Vec3, high: Vec3, counts: [usize; 3], values: impl IntoIterator<Item = f32>) -> Self {
        Self::from_counts(low, high, &counts, values)
    }
}

impl<D: Dim> FrictionMap<D> {
    /// As `new`, for code that serves both dimensions. An axis that `counts` leaves out has one sample.
    pub fn from_counts(
        low: D::Vector,
        high: D::Vector,
        counts: &[usize],
        values: impl IntoIterator<Item = f32>,
    ) -> Self {
        let count = |axis: usize| counts.get(axis).copied().filter(|_| axis < D::AXES).unwrap_or(1);
        Self { corners: [low, high], counts: [0, 1, 2].map(count), values: values.into_iter().collect() }
    }

    /// Where its first sample is.
    pub fn low(&self) -> D::Vector {
        self.corners[0]
    }

    /// Where its last sample is.
    pub fn high(&self) -> D::Vector {
        self.corners[1]
    }

    /// Its number of samples along each axis.
    pub fn counts(&self) -> &[usize] {
        &self.counts[..D::AXES]
    }

    /// Its samples.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The friction at a point in the collider's frame, or zero if the map is not valid.
    pub fn at(&self, point: D::Vector) -> f32 {
        self.sample(Vector::import(point)) as f32
    }

    pub(crate) fn sample(&self, point: Vector<D>) -> f64 {
        let [low, high] = self.corners.map(Vector::<D>::import);
        let cells: <D as Space>::Linear<(usize, f64)> = Array::build(|axis| {
            let last = self.counts[axis].saturating_sub(1) as f64;
            let place = ((point[axis] - low[axis]) / (high[axis] - low[axis]) * last).at_least(0.0).at_most(last);
            (place as usize, place - place as usize as f64)
        });
        let corner = |bits: usize| {
            let (index, weight) = (0..D::AXES).rev().fold((0usize, 1.0), |(index, weight), axis| {
                let ((cell, share), far) = (cells[axis], bits >> axis & 1);
                let index = index.wrapping_mul(self.counts[axis]).wrapping_add(cell).wrapping_add(far);
                (index, weight * if far == 1 { share } else { 1.0 - share })
            });
            // A corner beyond the last sample has no weight.
            self.values.get(index).map_or(0.0, |&value| f64::from(value) * weight)
        };
        (0..1 << D::AXES).map(corner).sum()
    }

    pub(crate) fn check(&self) -> Result<()> {
        const FIELD: &str = "friction_map";
        let (counts, given) = (self.counts(), self.values.len());
        let wanted = counts.iter().fold(1usize, |product, &count| product.saturating_mul(count));
        if !(1..=MOST_SAMPLES).contains(&wanted) {
            return Err(Error::invalid(FIELD, format!("must have 1 to {MOST_SAMPLES} samples, not {counts:?}")));
        }
        if given != wanted {
            return Err(Error::invalid(FIELD, format!("must have {wanted} values for {counts:?}, not {given}")));
        }
        let (low, high) = (check::vector::<D>(FIELD, self.corners[0])?, check::vector::<D>(FIELD, self.corners[1])?);
        if (0..D::AXES).any(|axis| counts[axis] > 1 && low[axis] >= high[axis]) {
            return Err(Error::invalid(FIELD, "must have `low` below `high` along each axis with several samples"));
        }
        self.values.iter().try_for_each(|&value| check::not_negative(FIELD, value).map(drop))
    }
}
