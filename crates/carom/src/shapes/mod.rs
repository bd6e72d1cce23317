//! Geometry in a collider's own frame. Every convex shape is a core, grown by a radius.

mod convex;
mod hull2;
mod hull3;
mod mass;
mod mesh;
mod outline;
mod polytope;
mod shape;
mod support_table;

pub(crate) use convex::{Convex, Form, Geometry};
pub(crate) use mass::Mass;
pub(crate) use mesh::{Facet, Mesh};
pub(crate) use polytope::{Edge, MOST_CORNERS, Polytope};
pub use shape::Shape;
