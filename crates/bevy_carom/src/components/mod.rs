//! The components that a game puts on its entities. They are only data: `sync` takes them to the engine.

mod ball;
mod body;
mod character;
mod collider;
mod joint;
mod layer;
#[cfg(feature = "mesh")]
mod level;
#[cfg(feature = "mesh")]
mod mesh;
mod net;
mod surface;
mod vehicle;

pub use ball::{Aerodynamics, BallBundle};
pub use body::{Body, CollidingEntities, ConstantForce, NoInterpolation, Velocity};
pub use character::Character;
pub use collider::{Collider, Weight};
pub use joint::Joint;
pub use layer::Layer;
#[cfg(feature = "mesh")]
pub use level::{LevelColliders, Solid};
#[cfg(feature = "mesh")]
pub use mesh::MeshError;
pub use net::{NetEntities, spawn_net};
pub use surface::Surface;
pub use vehicle::Vehicle;
