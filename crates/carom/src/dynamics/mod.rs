//! Bodies, colliders and joints as they are simulated, and how a body flies when nothing touches it.

mod air;
mod body;
mod boxes;
mod collider;
mod controls;
mod current;
mod flight;
mod joint;
mod motion_bound;
mod placed_mesh;
mod region;

pub use air::Aerodynamics;
pub(crate) use air::Environment;
pub(crate) use body::BodySim;
pub use body::{BodyKind, Locks};
pub(crate) use boxes::{BoxUpdate, BoxUpdater};
pub use collider::Layers;
pub(crate) use collider::{ColliderSim, Extras, Symmetry, check_fit};
pub(crate) use controls::Goal;
pub(crate) use current::Current;
pub(crate) use joint::{AxisSettings, JointSim, RowMemory, Transmission, Winch};
pub(crate) use motion_bound::MotionBound;
pub(crate) use placed_mesh::PlacedMesh;
pub use region::Fluid;
pub(crate) use region::Region;
