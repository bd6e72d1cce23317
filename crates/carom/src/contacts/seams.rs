//! Keeps the rims of flush tiles and facets away from the solver.
//!
//! A body that has sagged into one tile also reaches the rim of the next, with a normal that is
//! nearly its support's but not quite. Solved, that contact would turn it aside.

use crate::math::{Space, Vector};
use crate::tuning::SEAM;

/// Even the deepest sag tilts a rim's normal by less than this cosine: 26°.
const STEEPEST_RIM: f64 = 0.9;
/// A point this many times nearer to the other's plane than the other is to its own lies in it.
const FLUSH: f64 = 0.25;
/// The squared angle between normals that differ by more than rounding: in `f64`,
const ROUNDING: f64 = 1e-12;
/// and as the solver keeps them.
const ASKEW: f64 = 1e-7;
/// The same, beyond the tilt of a box that lies flat.
const PLAINLY_ASKEW: f64 = 2e-5;

#[inline]
pub fn is_askew<D: Space>(normal: Vector<D>, support: Vector<D>) -> bool {
    (normal - support).squared() > ASKEW && normal.dot(support) > STEEPEST_RIM
}

#[inline]
pub fn is_plainly_askew<D: Space>(normal: Vector<D>, support: Vector<D>) -> bool {
    is_askew(normal, support) && !is_along(normal, support)
}

#[inline]
pub fn is_along<D: Space>(normal: Vector<D>, support: Vector<D>) -> bool {
    (normal - support).squared() <= PLAINLY_ASKEW
}

/// Whether a contact's point lies in the plane of another, whose own point stands clear of its
/// plane. Each is a normal and a point. The two sides of a groove both stand clear.
#[inline]
pub fn is_rim<D: Space>([normal, point]: [Vector<D>; 2], [support, ground]: [Vector<D>; 2], size: f32) -> bool {
    let (height, clearance) = (support.dot(point - ground), normal.dot(ground - point));
    let is_tilted = (normal - support).squared() > ROUNDING && normal.dot(support) > STEEPEST_RIM;
    is_tilted && clearance > 0.0 && height <= SEAM * f64::from(size) && height < FLUSH * clearance
}
