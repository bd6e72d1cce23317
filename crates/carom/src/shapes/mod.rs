//! Geometry in a collider's own frame. Every convex shape is a core, grown by a radius.

mod compass;
mod convex;
mod hull2;
mod hull3;
mod mass;
mod mesh;
mod outline;
mod polytope;

pub(crate) use convex::{Convex, Form, Geometry};
pub(crate) use mass::Mass;
pub(crate) use mesh::{Facet, Mesh};
pub(crate) use polytope::{Edge, MOST_CORNERS, Polytope};
