//! What every benchmark runner shares, so that no engine is treated differently.
//!
//! The harness writes a [`Job`] to a file and starts a runner. The runner builds the [`Scene`] in
//! its [`Engine`], steps it in the one timed loop, [`run`], and writes a [`Recording`]. Scenes are
//! plain data, so a new or changed scene rebuilds no peer.

mod engine;
mod job;
mod joint;
mod process;
mod scene;
mod timing;
mod tuning;

pub use engine::{DT, Engine, Stage};
pub use job::{Job, Recording};
pub use joint::{Joint, JointKind, Motor};
pub use process::resident_bytes;
pub use scene::{Action, Body, Dimensions, Kind, Part, Scene, Shape, State};
pub use timing::{Timing, run};
pub use tuning::Tuning;
