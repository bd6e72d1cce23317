//! What every other folder uses: the two dimensions, transform arithmetic and small helpers.

pub(crate) mod builders;
mod dimension;
pub(crate) mod placement;
pub(crate) mod reflection;
pub(crate) mod rotation;
pub(crate) mod stored;

pub use dimension::Dimension;
