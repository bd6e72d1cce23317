//! A 2D and 3D game physics engine whose bounces are exact.
//!
//! Import [`d2`] or [`d3`], spawn bodies and step:
//!
//! ```
//! use carom::d2::*;
//!
//! let mut world = World::new(Vec2::new(0.0, -9.81));
//! world.spawn(Body::fixed().with(Collider::cuboid(20.0, 1.0)))?;
//! let ball = Collider::ball(0.1).restitution(0.8);
//! let ball = world.spawn(Body::dynamic().at(Vec2::new(0.0, 3.0)).with(ball))?;
//!
//! for _ in 0..60 {
//!     world.step(1.0 / 60.0)?;
//!     for impact in world.impacts() {
//!         println!("hit at {} m/s, {} s into the step", impact.speed, impact.time);
//!     }
//! }
//! assert!(world.body(ball)?.velocity().y > 0.0);
//! # Ok::<(), carom::Error>(())
//! ```
//!
//! # How a step works
//!
//! ```text
//!               ┌─ resting ─▶ islands ─┬─▶ soft solver ─▶ one parabola a body ─┐
//! find pairs ─▶ ┤                      └─▶ rigid step, if heavily loaded ──────┤
//!               └─ apart, or about to bounce ──────────────────────────────────┤
//!                                      sleep ◀─ impact queue, in time order ◀──┘
//! ```
//!
//! Impacts go to a queue that resolves each at its true time, so nothing tunnels and no time is lost.
//! Resting contacts and joints go to a fast, substepped solver. A small island that this would leave
//! sagging or stretched is solved directly instead, whatever its masses. There is nothing to configure.

mod api;
mod base;
mod broad_phase;
mod collision;
mod contacts;
mod dynamics;
mod impacts;
mod islands;
mod joints;
mod materials;
mod math;
mod prediction;
mod shapes;
mod snapshot;
mod solver;
mod step;
mod tuning;
mod world;

pub use api::{
    Body, BodyMut, BodyRef, Clock, Collider, ColliderMut, ColliderRef, Contact, ContactPoint, Filter, Hit, Joint,
    JointMut, JointRef, MassProperties, Net, NetParts, Prediction, Preset, Probe, Sample, Snapshot, Tied, Trial, World,
};
pub use api::{Drive, Freedom, Motor, Spring};
pub use base::{BodyId, ColliderId, Error, JointId, Result};
pub use contacts::{ContactEvent, ContactKind, Impact, JointEnd, JointEvent, Stats};
pub use dynamics::{Aerodynamics, BodyKind, Fluid, Layers, Locks};
pub use joints::JointKind;
pub use materials::{Combine, Curve, FacetMaterial, FrictionMap};
pub use math::{D2, D3, Dim, Pose};
pub use shapes::Shape;
pub use snapshot::SIMULATION_VERSION;
pub use world::Meeting;

macro_rules! prelude {
    ($dim:ident) => {
        pub use crate::{BodyId, BodyKind, Clock, ColliderId, ContactEvent, ContactKind, $dim, Layers, Locks, Stats};
        pub use crate::{Aerodynamics, Combine, Curve, FacetMaterial, Filter, Preset, JointEnd, JointEvent, JointId, JointKind};
        pub use crate::{Drive, Freedom, Motor, Spring};
        prelude!($dim: Body Collider Hit Impact Joint MassProperties Meeting Pose Probe Shape World);
        prelude!($dim: FrictionMap Prediction Sample Snapshot Trial);
        prelude!($dim: Contact ContactPoint Fluid Net);
        pub use crate::{NetParts, Tied};
        prelude!($dim, borrowed: BodyMut BodyRef ColliderMut ColliderRef JointMut JointRef);
    };
    ($dim:ident: $($name:ident)*) => {$(
        #[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), ") in this dimension.")]
        pub type $name = crate::$name<$dim>;
    )*};
    ($dim:ident, borrowed: $($name:ident)*) => {$(
        #[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), ") in this dimension.")]
        pub type $name<'a> = crate::$name<'a, $dim>;
    )*};
}

/// All that a 2D game needs: `use carom::d2::*`.
pub mod d2 {
    pub use glam::Vec2;
    prelude!(D2);
}

/// All that a 3D game needs: `use carom::d3::*`.
pub mod d3 {
    pub use glam::{Mat3, Quat, Vec3};
    prelude!(D3);
}

#[cfg(test)]
mod tests;
