//! Checks of a user's numbers. Each names the field in its error.

use super::{Dim, Floats, Placement, Pose, Rotation, Spin, Vector};
use crate::base::{Error, Result};

/// The largest magnitude accepted as input. Its cube, a volume, still fits an `f32`.
pub const LARGEST: f32 = 1e12;
/// The smallest size or time step accepted.
pub const SMALLEST: f32 = 1e-9;
/// The longest step, in seconds. Anything longer is a mistake of units.
pub const LONGEST_STEP: f32 = 10.0;
/// A body whose position or speed passes this is set aside, before `f32` overflows on it.
pub const RUNAWAY: f64 = 1e15;

pub(crate) fn within(field: &'static str, value: f32, low: f32, high: f32) -> Result<f64> {
    if (low..=high).contains(&value) {
        return Ok(value.into());
    }
    let rule = match value {
        _ if !value.is_finite() => "finite".into(),
        _ if value > high => format!("at most {high:?}"),
        _ if value <= 0.0 && low > 0.0 => "positive".into(),
        _ => format!("at least {low:?}"),
    };
    Err(Error::invalid(field, format!("must be {rule}, not {value:?}")))
}

pub(crate) fn finite(field: &'static str, value: f32) -> Result<f64> {
    within(field, value, -LARGEST, LARGEST)
}

pub(crate) fn not_negative(field: &'static str, value: f32) -> Result<f64> {
    within(field, value, 0.0, LARGEST)
}

pub(crate) fn size(field: &'static str, value: f32) -> Result<f64> {
    within(field, value, SMALLEST, LARGEST)
}

pub(crate) fn each<F: Floats>(
    field: &'static str,
    value: F,
    check: impl Fn(&'static str, f32) -> Result<f64>,
) -> Result<F> {
    (0..F::FLOATS).try_for_each(|index| check(field, value.float(index)).map(drop))?;
    Ok(value)
}

pub(crate) fn vector<D: Dim>(field: &'static str, value: D::Vector) -> Result<Vector<D>> {
    each(field, value, finite).map(Vector::import)
}

pub(crate) fn direction<D: Dim>(field: &'static str, value: D::Vector) -> Result<Vector<D>> {
    vector(field, value)?.direction().ok_or_else(|| Error::invalid(field, "must not be zero"))
}

pub(crate) fn spin<D: Dim>(field: &'static str, value: D::Angular) -> Result<Spin<D>> {
    each(field, value, finite).map(Spin::import)
}

pub(crate) fn rotation<D: Dim>(value: D::Rotation) -> Result<Rotation<D>> {
    each("rotation", value, finite)?;
    if !D::IS_2D && (0..4).all(|index| value.float(index) == 0.0) {
        return Err(Error::invalid("rotation", "must not be the zero quaternion"));
    }
    Ok(Rotation::import(value))
}

pub(crate) fn placement<D: Dim>(pose: &Pose<D>) -> Result<Placement<D>> {
    Ok(Placement { position: vector("position", pose.position)?, rotation: rotation(pose.rotation)? })
}
