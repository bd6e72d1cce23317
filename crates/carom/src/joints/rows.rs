//! Solves a joint's rows.

use super::frames::JacobianRow;
use super::{Layout, Role};
use crate::math::{Real, Space, Spin};
use crate::tuning::{MOST_TURN, NOISE, STIFFEST};

/// A joint further out of true than this, in radians or in its bodies' reach, pulls no harder. So one
/// that a teleport has torn apart closes without exploding.
pub const MOST_ERROR: f32 = 3.0 * MOST_TURN as f32;

/// A slider in 3D locks five motions.
const MOST_LOCKED: usize = 5;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Row<D: Space, T: Real = f64> {
    pub line: JacobianRow<D, T>,
    /// What it meets while the locked rows before it hold.
    pub mass: T,
    pub impulse: T,
    /// The value that it holds, keeps above or pulls toward; a motor's speed.
    pub goal: T,
    /// A spring's or motor's greatest force. For other rows, the greatest error that is corrected.
    most: T,
    /// How fast a winch moves its goal.
    pub speed: T,
    /// Added to the rate of a locked row, or of a rope, before it is brought to zero.
    pub lead: T,
    /// This row of L D, where the mobilities are L D Lᵀ, in the columns of the locked rows before it.
    coupling: [T; MOST_LOCKED],
    /// A spring's stiffness and damping, in force for each unit of its value and rate.
    spring: [T; 2],
}

impl<D: Space, T: Real> Row<D, T> {
    #[inline(always)]
    pub fn blank(zero: T) -> Self {
        Self {
            line: JacobianRow::turning(Spin::splat(zero), zero),
            mass: zero,
            impulse: zero,
            goal: zero,
            most: zero,
            speed: zero,
            lead: zero,
            coupling: [zero; MOST_LOCKED],
            spring: [zero; 2],
        }
    }

    /// Makes it a row that is out of true by as much as `scale`, or else a spring or a motor. `settings` are its goal,
    /// its greatest force, its stiffness and its damping.
    #[inline(always)]
    pub fn set_up(&mut self, scale: Option<T>, [goal, most, stiffness, damping]: [T; 4]) {
        self.goal = goal;
        self.most = if let Some(scale) = scale { scale * scale.constant(MOST_ERROR) } else { most };
        self.spring = [stiffness, damping];
    }

    /// Takes `excess` from a locked row's impulse, lets some of the rest go, and returns the change.
    #[inline(always)]
    pub(super) fn shed(&mut self, excess: T, pace: &SolveTiming<T>) -> T {
        let impulse = (self.impulse - excess) * (excess.constant(1.0) - pace.give);
        impulse - std::mem::replace(&mut self.impulse, impulse)
    }
}

/// The timing and softness of one solve.
#[derive(Clone, Copy, Default)]
pub struct SolveTiming<T> {
    /// The time for which an impulse stands: half a substep.
    pub span: T,
    pub per_substep: T,
    /// Speed of correction for each unit of error, and the share of the last impulse that is let go.
    pub rate: T,
    pub give: T,
    /// How much of each row's `lead` counts.
    pub lead: T,
    /// How much of its last impulse a limit may take back, so that a correction leaves no speed.
    pub recall: T,
}

/// What rows push on.
pub(super) trait Medium<D: Space, T: Real> {
    fn rate(&self, line: &JacobianRow<D, T>) -> T;
    fn push(&mut self, line: &JacobianRow<D, T>, impulse: T);
    /// The rate of `other` after a unit push on `line`.
    fn mobility(&self, line: &JacobianRow<D, T>, other: &JacobianRow<D, T>) -> T;
    /// What rounding in a line's own mobility is in proportion to.
    fn magnitude(&self, line: &JacobianRow<D, T>) -> T;
}

/// One over what is `left` of a mobility of this `magnitude`, unless that is only rounding.
#[inline(always)]
pub(super) fn mass_of<T: Real>(left: T, magnitude: T) -> T {
    (magnitude * left.constant(NOISE as f32)).below(left, left.inverse_or_zero(), left.constant(0.0))
}

/// Gives the rows their masses and couplings, once they have their lines.
#[inline(always)]
pub(super) fn factor<D: Space, T: Real>(rows: &mut [Row<D, T>], locked: usize, medium: &impl Medium<D, T>) {
    for index in 0..rows.len() {
        let (before, [row, ..]) = rows.split_at_mut(index) else { continue };
        let (line, before) = (row.line, &before[..index.min(locked).min(MOST_LOCKED)]);
        let mut left = medium.mobility(&line, &line);
        for (column, earlier) in before.iter().enumerate() {
            let mut entry = medium.mobility(&line, &earlier.line);
            for (inner, first) in before[..column].iter().enumerate() {
                entry = entry - row.coupling[inner] * (earlier.coupling[inner] * first.mass);
            }
            row.coupling[column] = entry;
            left = left - entry * (entry * earlier.mass);
        }
        row.mass = mass_of(left, medium.magnitude(&line));
    }
}

/// Calls `found` with each locked row and the impulse that it has too much of.
#[inline(always)]
pub(super) fn find_excesses<D: Space, T: Real>(
    locked: &mut [Row<D, T>],
    pace: &SolveTiming<T>,
    medium: &impl Medium<D, T>,
    found: impl FnMut(&mut Row<D, T>, T),
) {
    let mut excesses = [pace.span.constant(0.0); MOST_LOCKED];
    for (index, row) in locked.iter().enumerate() {
        let mut error = (medium.rate(&row.line) - row.speed)
            + (row.lead * pace.lead + (row.line.value - row.goal).at_most(row.most).at_least(-row.most) * pace.rate);
        for (earlier, coupling) in excesses[..index].iter().zip(&row.coupling) {
            error = error - *coupling * *earlier;
        }
        excesses[index] = error * row.mass;
    }
    substitute_back(locked, &excesses, found);
}

#[inline(always)]
fn substitute_back<D: Space, T: Real>(
    locked: &mut [Row<D, T>],
    excesses: &[T; MOST_LOCKED],
    mut found: impl FnMut(&mut Row<D, T>, T),
) {
    let mut shares = [excesses[0].constant(0.0); MOST_LOCKED];
    for (index, row) in locked.iter_mut().enumerate().rev() {
        let excess = excesses[index] - shares[index] * row.mass;
        for (share, coupling) in shares[..index].iter_mut().zip(&row.coupling) {
            *share = *share + *coupling * excess;
        }
        found(row, excess);
    }
}

/// One sweep over the limits, motors and springs, which leaves the locked rows' rates as they are.
#[inline(always)]
pub(super) fn drive<D: Space, T: Real>(
    rows: &mut [Row<D, T>],
    layout: Layout,
    pace: &SolveTiming<T>,
    medium: &mut impl Medium<D, T>,
) {
    let (locked, driven) = rows.split_at_mut(layout.locked_rows::<D>());
    // What the locked rows will have to take back.
    let mut excesses = [pace.span.constant(0.0); MOST_LOCKED];
    for index in 0..driven.len() {
        let [row, later @ ..] = &mut driven[index..] else { continue };
        let mut rate = (medium.rate(&row.line) - row.speed) + row.lead * pace.lead;
        for (excess, coupling) in excesses.iter().zip(&row.coupling).take(locked.len()) {
            rate = rate - *coupling * *excess;
        }
        let impulse = driven_impulse(row, later, (layout, index), rate, pace);
        let added = impulse - std::mem::replace(&mut row.impulse, impulse);
        medium.push(&row.line, added);
        for ((excess, coupling), locked) in excesses.iter_mut().zip(&row.coupling).zip(&*locked) {
            *excess = *excess + *coupling * locked.mass * added;
        }
    }
    substitute_back(
        locked,
        &excesses,
        #[inline(always)]
        |row, excess| {
            row.impulse = row.impulse - excess;
            medium.push(&row.line, -excess);
        },
    );
}

#[inline(always)]
fn driven_impulse<D: Space, T: Real>(
    row: &Row<D, T>,
    later: &[Row<D, T>],
    (layout, index): (Layout, usize),
    rate: T,
    pace: &SolveTiming<T>,
) -> T {
    let (zero, one) = (rate.constant(0.0), rate.constant(1.0));
    let (stopping, error) = (row.impulse - row.mass * rate, row.line.value - row.goal);
    let (axis, role) = layout.drive(index);
    match role {
        Role::Spring => {
            // The damper is implicit, so that no damping is too strong. Stiffness that the substeps
            // cannot follow is implicit too, which damps it and leaves its stretch under a load right.
            let followed = row.mass * pace.per_substep * pace.per_substep * one.constant(STIFFEST);
            let damping = row.spring[1] + (row.spring[0] - followed).at_least(zero) * (pace.span + pace.span);
            let (drag, most) = (damping * pace.span, row.most * pace.span);
            ((stopping * drag - row.spring[0] * error * pace.span * row.mass) * (row.mass + drag).inverse_or_zero())
                .at_most(most)
                .at_least(-most)
        }
        Role::Motor => {
            let mut speed = row.goal;
            // A motor stops at the limits. Were it to push on, a strong one would bend them.
            if layout.has(axis, Role::Lower)
                && let [back, forth, ..] = later
            {
                speed = speed
                    .at_most((forth.line.value - forth.goal).at_least(zero) * pace.per_substep)
                    .at_least((back.goal - back.line.value).at_most(zero) * pace.per_substep);
            }
            (stopping + row.mass * speed).at_most(row.most * pace.span).at_least(-row.most * pace.span)
        }
        Role::Lower | Role::Upper | Role::Cone => {
            let bias = error.at_least(-row.most) * zero.below(error, pace.per_substep, pace.rate);
            ((stopping - row.mass * bias) * (one - zero.below(error, zero, pace.give)))
                .at_least(-row.impulse * pace.recall)
        }
    }
}
