//! Arenas, handles, errors and worker threads. Nothing here knows any physics.

mod arena;
#[cfg(test)]
pub(crate) mod claims;
mod disjoint;
mod error;
mod handles;
mod index_set;
mod prefetch;
mod reuse;
#[cfg(feature = "serde")]
pub(crate) mod shared_list;
mod workers;

pub(crate) use arena::{Arena, Key, NONE};
pub(crate) use disjoint::DisjointSlice;
pub use error::{Error, Result};
pub use handles::{BodyId, ColliderId, JointId};
pub(crate) use index_set::IndexSet;
pub(crate) use prefetch::{prefetch, prefetch_start};
pub(crate) use reuse::reusing_clone;
pub(crate) use workers::{HAS_CLOCK, ThreadOutput, Workers};
