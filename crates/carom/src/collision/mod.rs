//! Where two shapes touch, and when they will.

mod closest;
mod edges;
mod hidden;
mod manifold;
mod path;
mod polygon;
mod separation;
mod sweep;

pub(crate) use hidden::{Level, Piece, USUAL_NEIGHBOURS};
pub(crate) use manifold::{Manifold, ManifoldPoint};
pub(crate) use path::Path;
pub(crate) use separation::{Hint, from_point};
pub(crate) use sweep::{MovingShape, ShapePair, balls_hit};
