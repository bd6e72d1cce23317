//! Says, from the gauges alone, which pairs need a closer look. Most need none.

use crate::collision::BroadPhase;
use crate::dim::Dim;
use crate::math::Real;
use crate::state::{Gauge, Owner, Pair, View};
use crate::tuning::{PASSING, RECYCLE, RECYCLE_IN_FLOW, SLOW, SLOW_IN_PILE, SPECULATION, STOPPING_SHORT};

/// An impact costs a pair its credit and all that was known of it, so a small one is not taken.
const WORTH_CREDIT: f64 = 1.5;

/// Takes account of edits, and lets a pair go if its boxes no longer overlap.
#[inline]
pub fn have_parted<D: Dim>(view: &View<'_, D>, first_boxes: &BroadPhase<D>, pair: &mut Pair) -> bool {
    let ([a, b], edited) = (view.gauges(pair), pair.edited);
    if edited {
        pair.edited = false;
        pair.describe(view.colliders(pair), view.overrides);
    }
    let have_parted = a.reboxed | b.reboxed | edited
        && !first_boxes.bounds(pair.proxy).overlaps(view.broad_phase.bounds(pair.colliders[1]));
    if have_parted {
        pair.hand_to(if pair.owner == Owner::Sensor { Owner::Sensor } else { Owner::Nobody });
    }
    have_parted
}

/// Whether what was last decided of a pair holds for this step too.
#[inline]
pub fn stands<D: Dim>(view: &View<'_, D>, pair: &Pair) -> bool {
    let [a, b] = view.gauges(pair);
    let odometer = a.odometer + b.odometer;
    match pair.owner {
        Owner::Queue => odometer + horizon([a, b], pair) < pair.valid_until,
        Owner::Solver => {
            // A bouncy pair that moves at all may have stopped resting.
            let (is_dull, size) = (pair.restitution == 0.0, f64::from(pair.size));
            let quiet = if is_dull && pair.loaded { SLOW * size } else { freshness([a, b], pair) };
            let ahead = if is_dull { a.ahead_of(b) } else { f64::from(a.pace + b.pace) };
            (odometer < pair.valid_until) & (ahead < quiet) & (is_dull | pair.loaded) & !(a.asleep | b.asleep)
        }
        Owner::Rested | Owner::Nobody => false,
        Owner::Sensor => true,
    }
}

/// The widest gap that a pair is likely to close in this step.
#[inline]
pub fn horizon([a, b]: [&Gauge; 2], pair: &Pair) -> f64 {
    let size = f64::from(pair.size);
    (a.ahead_of(b) + STOPPING_SHORT * size).at_most(a.ahead + b.ahead) + SPECULATION * size
}

/// How far a contact's bodies may move before its points are found again.
#[inline]
pub fn freshness([a, b]: [&Gauge; 2], pair: &Pair) -> f64 {
    let (size, is_buried) = (f64::from(pair.size), a.in_pile & b.in_pile & !pair.anchored & (pair.restitution == 0.0));
    let in_flow = f64::from(a.pace + b.pace).at_most(RECYCLE_IN_FLOW * size);
    if is_buried { in_flow.at_least(RECYCLE * size) } else { RECYCLE * size }
}

/// Whether a pair must be swept, now that its bodies have their paths for the step. What those have
/// in common brings it no nearer and leaves its contact as it is, so it is credited with that.
#[inline]
pub fn may_hit<D: Dim>(view: &View<'_, D>, pair: &mut Pair) -> bool {
    if matches!(pair.owner, Owner::Nobody | Owner::Sensor) {
        return false;
    }
    let ([a, b], size) = (view.gauges(pair), f64::from(pair.size));
    let (relative, apart) = (a.ahead_of(b), a.ahead + b.ahead);
    pair.on_credit = apart > WORTH_CREDIT * relative;
    pair.valid_until += if pair.on_credit { apart - relative } else { 0.0 };
    match pair.owner {
        Owner::Solver if pair.anchored => apart >= 2.0 * PASSING * size,
        Owner::Solver => relative >= 2.0 * SLOW_IN_PILE * size,
        Owner::Queue => a.odometer + b.odometer + apart >= pair.valid_until,
        _ => true,
    }
}
