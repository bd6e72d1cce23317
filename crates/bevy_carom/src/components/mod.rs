//! The components that a game puts on its entities. They are only data: `sync` takes them to the engine.

mod ball;
mod body;
mod character;
mod collider;
mod joint;
#[cfg(feature = "mesh")]
mod mesh;
mod surface;

pub use ball::{Aerodynamics, BallBundle};
pub use body::{Body, Velocity};
pub use character::Character;
pub use collider::{Collider, Weight};
pub use joint::Joint;
#[cfg(feature = "mesh")]
pub use mesh::MeshError;
pub use surface::Surface;
