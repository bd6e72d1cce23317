//! Coefficients that vary: along one quantity, or over a surface.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::dim::Dim;
use crate::error::{self, Error, Result};
use crate::math::{Array, D2, D3, Real, Space, Vector};

/// Far more than any measured table has.
const MOST_POINTS: usize = 1024;
/// A golf course at 25 cm. It takes 64 MB.
const MOST_SAMPLES: usize = 1 << 24;

/// A coefficient that depends on one quantity: straight between its points, level beyond them.
///
/// A plain number converts to a constant one.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve(pub(crate) Arc<[[f32; 2]]>);

impl Curve {
    /// From 1 to 1,024 points `(x, y)`, in order of rising `x`. They are checked where it is used.
    pub fn new(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self(points.into_iter().map(Into::into).collect())
    }

    /// Its points.
    pub fn points(&self) -> impl ExactSizeIterator<Item = (f32, f32)> {
        self.0.iter().map(|&point| point.into())
    }

    /// Its value at `x`.
    pub fn at(&self, x: f32) -> f32 {
        let next = self.0.partition_point(|point| point[0] <= x);
        match (self.0.get(next.wrapping_sub(1)), self.0.get(next)) {
            (Some([x0, y0]), Some([x1, y1])) => y0 + (y1 - y0) * ((x - x0) / (x1 - x0)),
            (before, after) => before.or(after).map_or(0.0, |point| point[1]),
        }
    }

    pub(crate) fn top(&self) -> f32 {
        self.0.iter().fold(0.0, |top, point| top.at_least(point[1]))
    }

    pub(crate) fn check(&self, field: &'static str, value: fn(&'static str, f32) -> Result<f64>) -> Result<()> {
        if !(1..=MOST_POINTS).contains(&self.0.len()) {
            return Err(Error::invalid(field, format!("must have 1 to {MOST_POINTS} points, not {}", self.0.len())));
        }
        self.0.iter().try_for_each(|&[x, y]| error::finite(field, x).and(value(field, y)).map(drop))?;
        match self.0.windows(2).find(|two| two[0][0] >= two[1][0]) {
            Some(two) => Err(Error::invalid(
                field,
                format!("must have its points in rising order, but {:?} comes after {:?}", two[1][0], two[0][0]),
            )),
            None => Ok(()),
        }
    }
}

impl From<f32> for Curve {
    fn from(constant: f32) -> Self {
        Self::new([(0.0, constant)])
    }
}

/// Friction that varies over a collider: an oil pattern, or a green and its rough.
///
/// It is sampled on a regular grid in the collider's own frame, blended between the samples and
/// level beyond them. Copies share their samples.
#[derive(Clone, Debug, PartialEq)]
pub struct FrictionMap<D: Dim> {
    pub(crate) corners: [D::Vector; 2],
    pub(crate) counts: [usize; 3],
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
        let (low, high) = (error::vector::<D>(FIELD, self.corners[0])?, error::vector::<D>(FIELD, self.corners[1])?);
        if (0..D::AXES).any(|axis| counts[axis] > 1 && low[axis] >= high[axis]) {
            return Err(Error::invalid(FIELD, "must have `low` below `high` along each axis with several samples"));
        }
        self.values.iter().try_for_each(|&value| error::not_negative(FIELD, value).map(drop))
    }
}
