//! Errors, and the checks of input that give them.

/// The largest magnitude that the engine accepts.
pub(crate) const LARGEST: f32 = 1e12;

/// Why a character could not be driven or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting or an argument is not finite or is out of range, or bytes are not those of a character.
    #[error("{field} {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The name of the value, such as `"max_slope"`.
        field: &'static str,
        /// What is wrong with it.
        reason: String,
    },
    /// The body is dynamic or static.
    #[error("a character's body must be kinematic")]
    NotKinematic,
    /// The body has only sensors, or no collider at all.
    #[error("a character's body needs a collider that is not a sensor")]
    NoCollider,
    /// The engine refused: the body has been removed, say, or its shape is not convex.
    #[error(transparent)]
    World(#[from] carom::Error),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

pub(crate) fn within(field: &'static str, value: f32, low: f32, high: f32) -> Result<f32> {
    if (low..=high).contains(&value) {
        return Ok(value);
    }
    Err(Error::Invalid { field, reason: format!("must be from {low:?} to {high:?}, not {value:?}") })
}
