//! A coefficient that varies along one quantity.

use std::sync::Arc;

use crate::base::{Error, Result};
use crate::math::{Real, check};

/// Far more than any measured table has.
const MOST_POINTS: usize = 1024;

/// A coefficient that depends on one quantity: straight between its points, level beyond them.
///
/// A plain number converts to a constant one.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Curve(#[cfg_attr(feature = "serde", serde(with = "crate::base::shared_list"))] pub(crate) Arc<[[f32; 2]]>);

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
        self.0.iter().try_for_each(|&[x, y]| check::finite(field, x).and(value(field, y)).map(drop))?;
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

/// Friction over the speed of slip.
#[derive(Clone, Debug, PartialEq)]
pub struct FrictionCurve {
    pub curve: Curve,
    /// It was measured between two of a kind, and holds only against another that has a curve.
    pub is_mutual: bool,
}
