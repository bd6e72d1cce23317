//! Vectors, rotations, inertia and trees of boxes, written once for both dimensions and every number type.
//!
//! Only `+ - * /`, square roots, comparisons and `libm` are used, so that every platform and SIMD
//! level gives the same bits.

mod aabb;
pub(crate) mod check;
mod digest;
mod dim;
mod inertia;
mod random;
mod real;
mod rotation;
mod space;
mod tree;
mod twist;
mod vector;
pub(crate) mod wide;

pub(crate) use aabb::Aabb;
pub(crate) use digest::Digest;
pub(crate) use dim::Floats;
pub use dim::{Dim, Pose};
pub(crate) use inertia::Inertia;
pub(crate) use random::{Random, scramble};
pub(crate) use real::{Real, first_root};
pub(crate) use rotation::{Frame, Placement, Rotation};
pub(crate) use space::{Array, Space};
pub use space::{D2, D3};
pub(crate) use tree::{EarlierLeaf, Reach, Tree};
pub(crate) use twist::{InverseMass, Twist};
pub(crate) use vector::{Spin, Vector};
