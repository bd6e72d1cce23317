//! Errors, and the checks of input that give them.

use carom::Curve;

/// The largest magnitude and the smallest size that the engine accepts.
pub(crate) const LARGEST: f32 = 1e12;
pub(crate) const SMALLEST: f32 = 1e-9;

/// Why a vehicle could not be driven or read. Neither it nor the world has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting or an argument is not finite or is out of range, or bytes are not those of a vehicle.
    #[error("{field} {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The name of the value, such as `"radius"`.
        field: &'static str,
        /// What is wrong with it.
        reason: String,
    },
    /// The body is kinematic or static.
    #[error("a vehicle's body must be dynamic")]
    NotDynamic,
    /// The engine refused: the body has been removed, say.
    #[error(transparent)]
    World(#[from] carom::Error),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

pub(crate) fn within(field: &'static str, value: f32, low: f32, high: f32) -> Result<()> {
    if (low..=high).contains(&value) {
        return Ok(());
    }
    Err(Error::Invalid { field, reason: format!("must be from {low:?} to {high:?}, not {value:?}") })
}

pub(crate) fn check_curve(field: &'static str, curve: &Curve) -> Result<()> {
    curve.points().try_for_each(|(x, y)| within(field, x, -LARGEST, LARGEST).and(within(field, y, 0.0, LARGEST)))?;
    if curve.points().len() == 0 || !curve.points().map(|(x, _)| x).is_sorted_by(|a, b| a < b) {
        return Err(Error::Invalid { field, reason: "must have at least one point, with x rising".into() });
    }
    Ok(())
}
