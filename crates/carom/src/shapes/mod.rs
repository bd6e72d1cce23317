//! Geometry in a collider's own frame. Every convex shape is a core, grown by a radius.

mod convex;
mod facet;
mod facet_list;
mod height_field;
mod hull2;
mod hull3;
mod mass;
mod mesh;
mod mesh_cache;
mod mesh_input;
mod outline;
mod overlap;
mod polytope;
mod revolved;
mod shape;
mod support_table;

pub(crate) use convex::{Convex, Form, Geometry};
pub(crate) use facet::Facet;
pub(crate) use mass::Mass;
pub(crate) use mesh::Mesh;
pub(crate) use mesh_cache::MeshCache;
pub(crate) use overlap::Volume;
pub(crate) use polytope::{Edge, MOST_CORNERS, Polytope};
pub use shape::Shape;
