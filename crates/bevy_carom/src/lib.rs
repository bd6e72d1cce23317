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

mod ball;
mod builders;
mod character;
mod collider;
mod components;
#[cfg(feature = "debug-draw")]
mod debug_draw;
mod dimension;
mod events;
mod hook;
mod joining;
mod joint;
#[cfg(feature = "mesh")]
mod mesh;
mod physics;
mod pieces;
mod placement;
mod playback;
mod plugin;
mod predict;
mod prepare;
mod query;
#[cfg(feature = "ggrs")]
mod rollback;
mod roster;
mod sealed;
mod snapshot;
mod surface;
mod transforms;

pub use ball::{Aerodynamics, BallBundle};
pub use carom;
pub use carom_concave::{Detail, Error as ConcaveError};
pub use character::Character;
pub use collider::{Collider, Weight};
pub use components::{Body, Velocity};
#[cfg(feature = "debug-draw")]
pub use debug_draw::{DebugDrawPlugin, DrawPrediction, PhysicsGizmos};
pub use dimension::Dimension;
pub use events::{Contact, Crush, Impact, JointEnded, Overlap, Rejected};
pub use hook::{AddMeetingHook, Meeting};
pub use joint::Joint;
#[cfg(feature = "mesh")]
pub use mesh::MeshError;
pub use physics::Physics;
pub use playback::Playback;
pub use plugin::{CaromPlugin, PhysicsSystems};
pub use predict::{Prediction, Predictor};
pub use query::{Filter, Hit, SpatialQuery};
#[cfg(feature = "ggrs")]
pub use rollback::RollbackPlugin;
pub use snapshot::{Snapshot, SnapshotError};
pub use surface::Surface;

macro_rules! prelude {
    ($dimension:ident) => {
        #[cfg(feature = "debug-draw")]
        pub use crate::{DrawPrediction, PhysicsGizmos};
        pub use crate::{
            AddMeetingHook, Aerodynamics, Contact, Crush, Detail, Filter, JointEnded, Overlap, PhysicsSystems, Playback,
            Rejected, Surface, Weight,
        };
        pub use carom::{BodyKind, Combine, ContactKind, JointEnd, Layers, Locks, Preset};

        /// The engine's [`Curve`](carom::Curve), whose name Bevy's prelude has taken.
        pub type Coefficient = carom::Curve;

        prelude!($dimension: Body, CaromPlugin, Character, Collider, Hit, Impact, Joint, Physics, Velocity);
        prelude!($dimension: BallBundle, Prediction, Snapshot);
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
    pub use carom::d2::{FrictionMap, Pose, Probe, Sample, Shape, Trial};
    prelude!(D2);
}

/// Everything a 3D game needs.
pub mod d3 {
    pub use carom::d3::{FrictionMap, Pose, Probe, Sample, Shape, Trial};
    prelude!(D3);
}
