//! The Bevy plugins, which put the systems in their schedules.

#[cfg(feature = "debug-draw")]
mod debug_draw;
mod diagnostics;
#[cfg(feature = "picking")]
mod picking;
#[cfg(feature = "ggrs")]
mod rollback;
mod simulation;

#[cfg(feature = "debug-draw")]
pub use debug_draw::{DebugDrawPlugin, DrawPrediction, PhysicsGizmos};
pub use diagnostics::PhysicsDiagnosticsPlugin;
#[cfg(feature = "picking")]
pub use picking::{PhysicsPicking, PhysicsPickingPlugin};
#[cfg(feature = "ggrs")]
pub use rollback::RollbackPlugin;
pub use simulation::{CaromPlugin, PhysicsSystems};
