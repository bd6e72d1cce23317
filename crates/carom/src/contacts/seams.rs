//! Keeps the rims of flush tiles and facets away from the solver.
//!
//! A body that has sagged into one tile also reaches the rim of the next, with a normal that is
//! nearly its support's but not quite. Solved, that contact would turn it aside.

use crate::math::{Space, Vector};
use crate::tuning::{NOISE, PASSING, PRECISION, SAME_CONTACT, SEAM, TOUCH};

#[inline]
pub fn is_askew<D: Space>(normal: Vector<D>, support: Vector<D>) -> bool {
    (normal - support).squared() > f32::EPSILON.into() && normal.dot(support) > SAME_CONTACT
}

#[inline]
pub fn is_plainly_askew<D: Space>(normal: Vector<D>, support: Vector<D>) -> bool {
    is_askew(normal, support) && !is_along(normal, support)
}

#[inline]
pub fn is_along<D: Space>(normal: Vector<D>, support: Vector<D>) -> bool {
    (normal - support).squared() <= 2.0 * PRECISION
}

/// Whether a contact's point lies in the plane of another, whose own point stands clear of its
/// plane. Each is a normal and a point. The two sides of a groove both stand clear. In a shallow
/// hollow a face can pass for the rim of its own rim, so a contact that is `deeper_by` any amount is no rim.
#[inline]
pub fn is_rim<D: Space>(
    [normal, point]: [Vector<D>; 2],
    [support, ground]: [Vector<D>; 2],
    deeper_by: f64,
    size: f32,
) -> bool {
    let (height, clearance) = (support.dot(point - ground), normal.dot(ground - point));
    let is_tilted = (normal - support).squared() > NOISE * NOISE && normal.dot(support) > SAME_CONTACT;
    is_tilted
        && clearance > 0.0
        && deeper_by <= TOUCH * f64::from(size)
        && height <= SEAM * f64::from(size)
        && height < PASSING * clearance
}
