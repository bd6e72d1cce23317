//! What every benchmark runner shares, so that no engine is treated differently.
//!
//! The harness writes a [`Job`] to a file and starts a runner. The runner builds the [`Scene`] in
//! its [`Engine`], steps it in the one timed loop, [`run`], and writes a [`Recording`]. Scenes are
//! plain data, so a new or changed scene rebuilds no peer.

mod job;
mod process;
mod scene;
mod timing;

pub use job::{Job, Recording, is_sampled};
pub use scene::{Body, Dimensions, Drive, Kind, Part, Scene, Shape, State};
pub use timing::{DT, Engine, SUBSTEPS, Timing, run};
