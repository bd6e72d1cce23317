//! Splits a concave solid into convex hulls, so that it can be a dynamic body in [`carom`].
//!
//! [`polygon`] does it exactly in 2D, and [`mesh`] approximately in 3D. Put all the hulls on one body:
//!
//! ```
//! use carom::d2::*;
//!
//! let ell = [(0.0, 0.0), (2.0, 0.0), (2.0, 1.0), (1.0, 1.0), (1.0, 2.0), (0.0, 2.0)].map(Vec2::from);
//! let hulls = carom_concave::polygon(&ell, &[])?;
//!
//! let mut world = World::new(Vec2::new(0.0, -9.81));
//! let body = world.spawn(hulls.into_iter().map(Collider::new).fold(Body::dynamic(), Body::with))?;
//! assert!((world.body(body)?.mass() - 3.0).abs() < 1e-5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod hull;
mod overlap;
mod polygon;
mod shells;
mod solid;
mod split;

pub use error::Error;
pub use polygon::polygon;
pub use split::{Detail, mesh};
