//! Keeps the rims of flush tiles and facets away from the solver.
//!
//! A body that has sagged into one tile also reaches the rim of the next, with a normal that is
//! nearly its support's but not quite. Solved, that contact would turn it aside.

use super::{Owner, State};
use crate::dim::Dim;
use crate::math::{Space, Vector};
use crate::tuning::SEAM;

/// Even the deepest sag tilts a rim's normal by less than this cosine: 26°.
const STEEPEST_RIM: f64 = 0.9;
/// The squared angle between normals that differ by more than rounding.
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

/// Hands a contact to the queue if its point lies in the plane of another, which lies clear of its own.
pub fn drop_if_rim<D: Dim>(state: &mut State<D>, id: u32) {
    let (pair, mut walk) = (state.pairs.get(id), state.pairs.walk(state.pairs.get(id).bodies[1]));
    // The normal, and the nearest point of the level relative to the body.
    let plane = |id: u32| {
        let contact = &state.pairs.contacts[id as usize];
        let (arm, gap) = contact.nearest();
        (contact.normal(), arm - contact.normal() * gap)
    };
    let ((normal, point), tolerance) = (plane(id), SEAM * f64::from(pair.size));
    while let Some(other) = state.pairs.next(&mut walk).map(|id| state.pairs.get(id)) {
        if other.id != id && other.anchored && other.owner == Owner::Solver {
            let (support, ground) = plane(other.id);
            let (buried, clear) = (support.dot(point - ground), normal.dot(ground - point));
            if is_askew(normal, support) && buried <= tolerance && buried < 0.25 * clear {
                return state.pairs.get_mut(id).hand_to(Owner::Queue);
            }
        }
    }
}
