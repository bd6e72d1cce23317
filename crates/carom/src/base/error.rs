//! Why a call was refused.

use std::fmt;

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
