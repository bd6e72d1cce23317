//! A character mover for [`carom`], in 2D and 3D: it slides along walls, climbs steps and slopes,
//! rides platforms and pushes crates.
//!
//! A character is a kinematic body and a [`Character`]. Before each step, say how it wants to move:
//!
//! ```
//! use carom::d2::*;
//! use carom_character::Character;
//!
//! let mut world = World::new(Vec2::new(0.0, -9.81));
//! world.spawn(Body::fixed().with(Collider::cuboid(20.0, 1.0)))?;
//! let body = world.spawn(Body::kinematic().at(Vec2::new(0.0, 2.0)).with(Collider::capsule(0.3, 1.2)))?;
//! let mut hero = Character::new();
//!
//! let dt = 1.0 / 60.0;
//! for _ in 0..60 {
//!     let falling: Vec2 = hero.velocity() + world.gravity() * dt;
//!     hero.drive(&mut world, body, Vec2::new(3.0, falling.y), dt)?;
//!     world.step(dt)?;
//! }
//! assert!(hero.ground().is_some());
//! # Ok::<(), carom_character::Error>(())
//! ```

mod bytes;
mod character;
mod error;
mod figure;
mod forces;
mod mover;
mod planes;
mod senses;
mod space;
mod touch;

pub use character::Character;
pub use error::Error;
pub use touch::Touch;
