//! What every other folder uses: the two dimensions, transform arithmetic and small helpers.

pub(crate) mod builders;
mod dimension;
pub(crate) mod placement;
mod sealed;
pub(crate) mod stored;

pub use dimension::Dimension;
pub(crate) use sealed::Sealed;
