//! The systems that take components to the engine, step it, and bring its results back.
//!
//! | Set | Files | Job |
//! | --- | --- | --- |
//! | `Prepare` | `edits`, `changes`, `worlds`, `prepare`, `bodies`, `colliders`, `joints`, `levels`, `characters`, `forces` | edits go to the engine |
//! | `Step` | `step`, `hooks`, `transforms`, `placing` | the engine steps, and poses are written back |
//! | `Report` | `report`, `touching` | events become messages |
//! | `Restore`, `Interpolate` | `transforms`, `clock` | transforms move between steps |

mod bodies;
pub(crate) mod changes;
pub(crate) mod characters;
pub(crate) mod clock;
mod colliders;
mod edits;
pub(crate) mod forces;
pub(crate) mod hooks;
mod joint_building;
mod joints;
#[cfg(feature = "mesh")]
pub(crate) mod levels;
pub(crate) mod placing;
pub(crate) mod prepare;
mod queries;
mod rejections;
pub(crate) mod report;
mod scaling;
pub(crate) mod step;
mod stretch;
pub(crate) mod touching;
pub(crate) mod transforms;
pub(crate) mod worlds;
