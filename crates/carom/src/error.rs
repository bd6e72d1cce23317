//! Errors, and the checks of input that give them.

use std::fmt;

use crate::dim::{Dim, Floats, Pose};
use crate::math::{Placement, Rotation, Spin, Vector};
use crate::tuning::{LARGEST, SMALLEST};

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A value is not finite, is out of range, or describes a shape with no inside.
    #[non_exhaustive]
    Invalid {
        /// The name of the value, such as `"radius"`.
        field: &'static str,
        /// Which of a new body's colliders has it, counted from 0.
        collider: Option<usize>,
        /// What is wrong with it.
        reason: String,
    },
    /// Bytes could not be read as a snapshot.
    #[non_exhaustive]
    Snapshot {
        /// What is wrong with them.
        reason: String,
    },
    /// A handle refers to something that has been removed.
    #[non_exhaustive]
    Stale {
        /// What the handle was given as, such as `"body"`.
        field: &'static str,
    },
}

// By hand, since a derive would add a quarter to the time that the crate takes to build.
impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { field, collider: None, reason } => write!(formatter, "{field} {reason}"),
            Self::Invalid { field, collider: Some(index), reason } => {
                write!(formatter, "collider {index}: {field} {reason}")
            }
            Self::Snapshot { reason } => write!(formatter, "the snapshot {reason}"),
            Self::Stale { field } => write!(formatter, "{field} is not in this world: it has been removed"),
        }
    }
}

impl std::error::Error for Error {}

/// The result of any call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn invalid(field: &'static str, reason: impl Into<String>) -> Self {
        Self::Invalid { field, collider: None, reason: reason.into() }
    }

    pub(crate) fn in_collider(mut self, index: usize) -> Self {
        if let Self::Invalid { collider, .. } = &mut self {
            *collider = Some(index);
        }
        self
    }
}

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
    if !D::FLAT && (0..4).all(|index| value.float(index) == 0.0) {
        return Err(Error::invalid("rotation", "must not be the zero quaternion"));
    }
    Ok(Rotation::import(value))
}

pub(crate) fn placement<D: Dim>(pose: &Pose<D>) -> Result<Placement<D>> {
    Ok(Placement { position: vector("position", pose.position)?, rotation: rotation(pose.rotation)? })
}
