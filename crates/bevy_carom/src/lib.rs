//! The [Carom](carom) physics engine as a Bevy plugin, in 2D and 3D.
//!
//! Import [`d2`] or [`d3`], add [`CaromPlugin`], and give entities a [`Body`] and a [`Collider`].
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_carom::d2::*;
//!
//! fn main() {
//!     App::new()
//!         .add_plugins((DefaultPlugins, CaromPlugin::default()))
//!         .add_systems(Startup, |mut commands: Commands| {
//!             commands.spawn((Collider::cuboid(20.0, 1.0), Transform::from_xyz(0.0, -3.0, 0.0)));
//!             commands.spawn((Body::dynamic(), Collider::ball(0.3), Surface::bouncy(0.9)));
//!         })
//!         .run();
//! }
//! ```
//!
//! # A frame
//!
//! ```text
//! for each fixed step that is due:
//!     FixedFirst        Restore      Transforms go back to the last step's true poses
//!     FixedUpdate                    your rules
//!     FixedPostUpdate   Prepare      spawns, edits and despawns reach the engine
//!                       Step         the engine steps and calls hooks; Transform and Velocity follow
//!                       Report       messages are written and observers run
//! RunFixedMainLoop      Interpolate  Transforms move to the frame's instant on the path really flown
//! Update                             your camera and effects
//! ```
//!
//! The names in the middle are the sets of [`PhysicsSystems`].

// Each module uses only those before it in this order, which `tests/plugin/layout.rs` checks:
// base and sealed, events and hit, components, physics, params, sync, snapshot, plugins.
mod base;
mod components;
mod events;
mod hit;
mod params;
mod physics;
mod plugins;
mod sealed;
mod snapshot;
mod sync;

pub use base::{Dimension, reflection::Opaque};
pub use carom;
pub use carom_concave::{Detail, Error as ConcaveError};
pub use carom_vehicle;
pub use components::{
    Aerodynamics, BallBundle, Body, Character, Collider, CollidingEntities, ConstantForce, Joint, Layer, NetEntities,
    NoInterpolation, Surface, Vehicle, Velocity, Weight, spawn_net,
};
#[cfg(feature = "mesh")]
pub use components::{LevelColliders, MeshError, Solid};
pub use events::{Contact, Crush, Impact, JointEnded, Overlap, Rejected};
pub use hit::Hit;
pub use params::{Filter, Meeting, Playback, Prediction, Predictor, SpatialQuery};
pub use physics::{Physics, PhysicsWorld, Touch};
#[cfg(feature = "ggrs")]
pub use plugins::RollbackPlugin;
pub use plugins::{CaromPlugin, PhysicsDiagnosticsPlugin, PhysicsSystems};
#[cfg(feature = "debug-draw")]
pub use plugins::{DebugDrawPlugin, DrawPrediction, PhysicsGizmos};
#[cfg(feature = "picking")]
pub use plugins::{PhysicsPicking, PhysicsPickingPlugin};
pub use snapshot::{Snapshot, SnapshotError};
pub use sync::hooks::AddMeetingHook;

macro_rules! prelude {
    ($dimension:ident) => {
        #[cfg(feature = "debug-draw")]
        pub use crate::{DrawPrediction, PhysicsGizmos};
        #[cfg(feature = "picking")]
        pub use crate::PhysicsPicking;
        pub use crate::{
            AddMeetingHook, Aerodynamics, Contact, Crush, Detail, Filter, JointEnded, Overlap, PhysicsSystems, Playback,
            Rejected, Surface, Weight,
        };
        pub use crate::{CollidingEntities, Layer, NoInterpolation, spawn_net};
        pub use carom::{BodyKind, Combine, ContactKind, Drive, Freedom, JointEnd, Layers, Locks, Motor, Preset, Spring, Tied};

        /// The engine's [`Curve`](carom::Curve), whose name Bevy's prelude has taken.
        pub type Coefficient = carom::Curve;

        prelude!($dimension: Body, CaromPlugin, Character, Collider, Hit, Impact, Joint, Physics, Velocity);
        prelude!($dimension: BallBundle, ConstantForce, PhysicsDiagnosticsPlugin, Prediction, Snapshot, Vehicle);
        prelude!($dimension: PhysicsWorld);
        #[cfg(feature = "picking")]
        prelude!($dimension: PhysicsPickingPlugin);
        /// [`Wheel`](carom_vehicle::Wheel) in this dimension.
        pub type Wheel = carom_vehicle::Wheel<carom::$dimension>;
        #[cfg(feature = "ggrs")]
        prelude!($dimension: RollbackPlugin);
        #[cfg(feature = "debug-draw")]
        prelude!($dimension: DebugDrawPlugin);

        /// [`Meeting`](crate::Meeting) in this dimension.
        pub type Meeting<'a> = crate::Meeting<'a, carom::$dimension>;
        /// [`Predictor`](crate::Predictor) in this dimension.
        pub type Predictor<'w> = crate::Predictor<'w, carom::$dimension>;
        /// [`SpatialQuery`](crate::SpatialQuery) in this dimension.
        pub type SpatialQuery<'w> = crate::SpatialQuery<'w, carom::$dimension>;
    };
    ($dimension:ident: $($name:ident),*) => {$(
        #[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), ") in this dimension.")]
        pub type $name = crate::$name<carom::$dimension>;
    )*};
}

/// Everything a 2D game needs. Bodies move in the xy plane and keep their z.
pub mod d2 {
    pub use carom::d2::{Fluid, FrictionMap, Net, Pose, Probe, Sample, Shape, Trial};
    prelude!(D2);
}

/// Everything a 3D game needs.
pub mod d3 {
    #[cfg(feature = "mesh")]
    pub use crate::{LevelColliders, Solid};
    pub use carom::d3::{Fluid, FrictionMap, Net, Pose, Probe, Sample, Shape, Trial};
    prelude!(D3);
}
