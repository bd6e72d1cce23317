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
//!                          ┌─ resting, or dull and slow ─▶ solver ─┐
//! find pairs ─▶ one owner ─┤                                       ├─▶ one parabola a body
//!                          └─ all others ──────────────────────────┘           │
//!                                    sleep ◀─ impact queue, in time order ◀────┘
//! ```
//!
//! Resting contacts go to a substepped solver, which stacks well. Impacts go to a queue that resolves
//! each at its true time, so nothing tunnels and no time is lost. There is nothing to configure.

mod clock;
mod collision;
mod dim;
mod error;
mod impacts;
mod joints;
mod math;
mod prefetch;
mod reuse;
mod shapes;
mod solver;
mod state;
mod step;
mod tuning;
mod workers;
mod world;

pub use clock::Clock;
pub use dim::{Dim, Pose};
pub use error::{Error, Result};
pub use joints::JointKind;
pub use math::{D2, D3};
pub use state::{
    Aerodynamics, BodyId, BodyKind, ColliderId, Combine, ContactEvent, ContactKind, Curve, FrictionMap, Impact,
    JointEnd, JointEvent, JointId, Layers, Locks, Meeting, Stats,
};
pub use world::{
    Body, BodyMut, BodyRef, Collider, ColliderRef, Filter, Hit, Joint, JointMut, JointRef, MassProperties, Prediction,
    Preset, Probe, SIMULATION_VERSION, Sample, Shape, Snapshot, Trial, World,
};

macro_rules! prelude {
    ($dim:ident) => {
        pub use crate::{BodyId, BodyKind, Clock, ColliderId, ContactEvent, ContactKind, $dim, Layers, Locks, Stats};
        pub use crate::{Aerodynamics, Combine, Curve, Filter, Preset, JointEnd, JointEvent, JointId, JointKind};
        prelude!($dim: Body Collider Hit Impact Joint MassProperties Meeting Pose Probe Shape World);
        prelude!($dim: FrictionMap Prediction Sample Snapshot Trial);
        prelude!($dim, borrowed: BodyMut BodyRef ColliderRef JointMut JointRef);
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
