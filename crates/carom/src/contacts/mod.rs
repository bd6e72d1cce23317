//! Pairs of colliders that are near each other: their state, their contact points and their events.

mod contact;
mod events;
mod graph;
mod level;
mod nearby;
mod pair;
mod surface;
mod view;

pub(crate) use contact::{ABSENT, Contact, pack, unpack};
pub(crate) use events::Report;
pub use events::{ContactEvent, ContactKind, Impact, JointEnd, JointEvent, Stats};
pub(crate) use graph::Pairs;
pub(crate) use pair::{Pair, PairCache, PairMaterial, PairSolve, PairState, Touch};
pub(crate) use view::{PairManifold, View};
