//! Says, from the motion bounds alone, which pairs need a closer look. Most need none.

use crate::contacts::{Pair, PairState, View};
use crate::dynamics::MotionBound;
use crate::impacts::may_outrun_points;
use crate::math::{Dim, Real};
use crate::tuning::{DEEPEST, FLOW_STEPS, GUARD, PASSING, RECYCLE, SUBSTEPS};

/// An impact costs a pair its credit and all that was known of it, so a small one is not taken.
const WORTH_CREDIT: f64 = 1.5;

/// Takes account of edits, and lets a pair go if its boxes no longer overlap.
#[inline]
pub fn have_parted<D: Dim>(view: &View<'_, D>, pair: &mut Pair) -> bool {
    let ([a, b], edited) = (view.motion_bounds(pair), pair.cache.edited);
    if edited {
        pair.cache.edited = false;
        pair.describe(view.colliders(pair), view.overrides);
    }
    let have_parted = a.box_changed | b.box_changed | edited && !view.is_near(pair);
    if have_parted {
        pair.hand_to(if pair.state == PairState::Sensor { PairState::Sensor } else { PairState::Passing });
    }
    have_parted
}

/// Whether what was last decided of a pair holds for this step too.
#[inline]
pub fn stands<D: Dim>(view: &View<'_, D>, pair: &Pair) -> bool {
    let [a, b] = view.motion_bounds(pair);
    let odometer = a.odometer + b.odometer;
    match pair.state {
        PairState::Queued => odometer + horizon([a, b], pair) < pair.cache.valid_until,
        PairState::Solving => {
            // A bouncy pair that moves at all may have stopped resting.
            let (is_inelastic, size) = (pair.material.restitution == 0.0, f64::from(pair.size));
            let quiet = if is_inelastic && pair.solve.loaded { size } else { freshness([a, b], pair) };
            let ahead = if is_inelastic { a.ahead_of(b) } else { f64::from(a.pace + b.pace) };
            (odometer < pair.cache.valid_until)
                & (ahead < quiet)
                & (is_inelastic | pair.solve.loaded)
                & !(a.asleep | b.asleep)
        }
        PairState::Rested | PairState::Passing => false,
        PairState::Sensor => true,
    }
}

/// The widest gap that a pair is likely to close in this step.
#[inline]
pub fn horizon([a, b]: [&MotionBound; 2], pair: &Pair) -> f64 {
    let size = f64::from(pair.size);
    (a.ahead_of(b) + 2.0 * PASSING * size).at_most(a.ahead + b.ahead) + GUARD * size
}

/// How far a contact's bodies may move before its points are found again.
#[inline]
pub fn freshness([a, b]: [&MotionBound; 2], pair: &Pair) -> f64 {
    let (size, is_buried) =
        (f64::from(pair.size), a.in_pile & b.in_pile & !pair.anchored & (pair.material.restitution == 0.0));
    // A pile that is only carried along does not flow, however fast it goes.
    let in_flow = f64::from(a.pace + b.pace).at_most(FLOW_STEPS * a.ahead_of(b)).at_most(PASSING * size);
    if is_buried { in_flow.at_least(RECYCLE * size) } else { RECYCLE * size }
}

/// Whether a pair must be swept, now that its bodies have their paths for the step. What those have
/// in common brings it no nearer and leaves its contact as it is, so it is credited with that.
#[inline]
pub fn may_hit<D: Dim>(view: &View<'_, D>, pair: &mut Pair) -> bool {
    if matches!(pair.state, PairState::Passing | PairState::Sensor) {
        return false;
    }
    let ([a, b], size) = (view.motion_bounds(pair), f64::from(pair.size));
    // The rigid step sweeps its own pairs, piece by piece.
    if a.is_rigid | b.is_rigid {
        return false;
    }
    let (relative, apart) = (a.ahead_of(b), a.ahead + b.ahead);
    pair.cache.extended = apart > WORTH_CREDIT * relative;
    pair.cache.valid_until += if pair.cache.extended { apart - relative } else { 0.0 };
    match pair.state {
        PairState::Solving if pair.anchored => {
            // The guard allows for the solver's sag, but only so far.
            pair.solve.gap = pair.solve.gap.at_least(-DEEPEST as f32 * pair.size);
            may_outrun_points([a, b], pair) || f64::from(pair.solve.gap) <= -DEEPEST * size
        }
        PairState::Solving => relative >= 2.0 * SUBSTEPS as f64 * size,
        PairState::Queued => a.odometer + b.odometer + apart >= pair.cache.valid_until,
        _ => true,
    }
}
