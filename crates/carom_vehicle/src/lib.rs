//! Wheeled vehicles for [`carom`], in 2D and 3D: suspension, steering, an engine, brakes, and tyres that slip.
//!
//! A vehicle is a dynamic body and a [`Vehicle`]. The body faces along its own +x, with +y up. Its wheels are not
//! bodies: each is a cast toward the ground. Before each step, say how it is driven:
//!
//! ```
//! use carom::d2::*;
//! use carom_vehicle::{Controls, Vehicle, Wheel};
//!
//! let mut world = World::new(Vec2::new(0.0, -9.81));
//! world.spawn(Body::fixed().with(Collider::half_space().friction(1.0)))?;
//! let body = world.spawn(Body::dynamic().at(Vec2::new(0.0, 0.6)).with(Collider::cuboid(4.0, 0.5).mass(600.0)))?;
//! let wheels = [-1.3, 1.3].map(|x| Wheel::new(Vec2::new(x, 0.0), 0.3).driven(true));
//! let mut car = Vehicle::new(wheels).engine(500.0);
//!
//! let dt = 1.0 / 60.0;
//! for _ in 0..60 {
//!     car.drive(&mut world, body, Controls::new().throttle(1.0), dt)?;
//!     world.step(dt)?;
//! }
//! assert!(world.body(body)?.velocity().x > 2.0);
//! # Ok::<(), carom_vehicle::Error>(())
//! ```

mod bytes;
mod chassis;
mod error;
mod ground;
mod space;
mod tyre;
mod vehicle;
mod wheel;

pub use error::Error;
pub use vehicle::{Controls, Vehicle};
pub use wheel::{Footprint, Wheel};
