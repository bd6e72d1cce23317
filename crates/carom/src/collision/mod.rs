//! Which shapes are near, where they touch, and when they will.

mod broad_phase;
mod closest;
mod edges;
mod manifold;
mod path;
mod separation;
mod sweep;
mod table;
mod tree;

pub(crate) use broad_phase::{BroadPhase, Shelf};
pub(crate) use manifold::{Manifold, Touch};
pub(crate) use path::Path;
pub(crate) use separation::Hint;
pub(crate) use sweep::{Couple, Mover, balls_hit};
pub(crate) use table::FACET;
pub(crate) use tree::Reach;
