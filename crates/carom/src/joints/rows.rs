//! Solves a joint's rows.

use super::stance::Line;
use super::{Drive, Layout, Stance};
use crate::math::{Real, Response, Space, Spin, Twist, Vector};

/// A hinge or slider in 3D locks five motions and a weld six, so a row has at most five before it.
const MOST_LOCKED: usize = 6;
/// A row left with less than this share of its mobility by those before it repeats them.
const REDUNDANT: f32 = 1e-6;
/// The stiffest spring that the substeps can follow, as `stiffness × substep² / mass`.
const STIFFEST: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Row<D: Space, T: Real = f64> {
    pub line: Line<D, T>,
    /// The value that it holds, keeps above or pulls toward; a motor's speed.
    pub goal: T,
    /// A spring's stiffness and damping, in force for each unit of its value and rate.
    pub stiffness: T,
    pub damping: T,
    /// A spring's or motor's greatest force. For other rows, the greatest error that is corrected.
    pub most: T,
    pub impulse: T,
    /// Added to a locked row's rate before it is brought to zero.
    pub lead: T,
    pub mass: T,
    /// This row of L, where the locked rows' mobilities are L D Lᵀ.
    coupling: [T; MOST_LOCKED - 1],
}

impl<D: Space, T: Real> Row<D, T> {
    #[inline(always)]
    pub fn blank(zero: T) -> Self {
        let line = Line::turning(Spin::splat(zero), zero);
        Self {
            line,
            goal: zero,
            stiffness: zero,
            damping: zero,
            most: zero,
            impulse: zero,
            lead: zero,
            mass: zero,
            coupling: [zero; MOST_LOCKED - 1],
        }
    }
}

/// What a joint applies to its second body. The first gets the opposite, with its own moment.
#[derive(Clone, Copy)]
pub struct Wrench<D: Space, T: Real = f64> {
    pub linear: Vector<D, T>,
    pub moments: [Spin<D, T>; 2],
}

impl<D: Space, T: Real> Wrench<D, T> {
    #[inline(always)]
    pub fn none(zero: T) -> Self {
        Self { linear: Vector::splat(zero), moments: [Spin::splat(zero); 2] }
    }

    #[inline(always)]
    fn add(&mut self, line: &Line<D, T>, impulse: T) {
        self.linear += line.direction * impulse;
        self.moments = [self.moments[0] + line.levers[0] * impulse, self.moments[1] + line.levers[1] * impulse];
    }

    /// Adds the rows' impulses, times `sign`.
    #[inline(always)]
    pub fn add_rows(&mut self, rows: &[Row<D, T>], sign: T) {
        for row in rows {
            self.add(&row.line, row.impulse * sign);
        }
    }

    #[inline(always)]
    pub fn apply(&self, responses: &[Response<D, T>; 2], twists: &mut [Twist<D, T>; 2]) {
        twists[0] = twists[0] - responses[0].to(self.linear, self.moments[0]);
        twists[1] += responses[1].to(self.linear, self.moments[1]);
    }

    /// The force, and the torque about the anchor at `arm` from the second centre of mass.
    #[inline(always)]
    pub fn about(&self, arm: Vector<D, T>) -> Twist<D, T> {
        Twist { linear: self.linear, angular: self.moments[1] - arm.cross(self.linear) }
    }
}

/// The timing and softness of one solve.
#[derive(Clone, Copy, Default)]
pub struct Pace<T> {
    /// The time for which an impulse stands: half a substep, or nothing in an impact.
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

/// Gives the rows their lines and masses for a new stance.
#[inline(always)]
pub fn refresh<D: Space, T: Real>(
    rows: &mut [Row<D, T>],
    layout: Layout,
    stance: &Stance<D, T>,
    [a, b]: &[Response<D, T>; 2],
) {
    let mut next = 0;
    stance.lines(
        layout,
        #[inline(always)]
        |line| {
            rows[next].line = line;
            next += 1;
        },
    );
    let (locked, linear) = (layout.locked_rows::<D>(), a.linear + b.linear);
    for index in 0..rows.len() {
        let (before, [row, ..]) = rows.split_at_mut(index) else { continue };
        let line = row.line;
        let answer = Line {
            direction: linear.times(line.direction),
            levers: [a.angular.apply(line.levers[0]), b.angular.apply(line.levers[1])],
            ..line
        };
        let own = product(&answer, &line);
        let mut left = own;
        if index < locked {
            let mut scaled = row.coupling;
            for (column, earlier) in before.iter().enumerate() {
                let mut entry = product(&answer, &earlier.line);
                for (scaled, coupling) in scaled[..column].iter().zip(&earlier.coupling) {
                    entry = entry - *scaled * *coupling;
                }
                (scaled[column], row.coupling[column]) = (entry, entry * earlier.mass);
                left = left - entry * row.coupling[column];
            }
        }
        row.mass = (own * own.constant(REDUNDANT)).below(left, left.inverse_or_zero(), own.constant(0.0));
    }
}

#[inline(always)]
fn product<D: Space, T: Real>(a: &Line<D, T>, b: &Line<D, T>) -> T {
    a.direction.dot(b.direction) + (a.levers[0].dot(b.levers[0]) + a.levers[1].dot(b.levers[1]))
}

/// One sweep over a joint's rows. The locked ones come last, so that they hold exactly.
#[inline(always)]
pub fn solve<D: Space, T: Real>(
    rows: &mut [Row<D, T>],
    layout: Layout,
    pace: &Pace<T>,
    responses: &[Response<D, T>; 2],
    velocities: &mut [Twist<D, T>; 2],
) {
    let (zero, one) = (pace.span.constant(0.0), pace.span.constant(1.0));
    let (locked, driven) = rows.split_at_mut(layout.locked_rows::<D>());
    for (index, row) in driven.iter_mut().enumerate() {
        let (stopping, error) = (row.impulse - row.mass * row.line.rate(velocities), row.line.value - row.goal);
        let impulse = match layout.drive(index) {
            Drive::Spring => {
                // The damper is implicit, so that no damping is too strong.
                let stiffness =
                    row.stiffness.at_most(row.mass * pace.per_substep * pace.per_substep * one.constant(STIFFEST));
                let (drag, most) = (row.damping * pace.span, row.most * pace.span);
                ((stopping * drag - stiffness * error * pace.span * row.mass) * (row.mass + drag).inverse_or_zero())
                    .at_most(most)
                    .at_least(-most)
            }
            Drive::Motor | Drive::BrakeX | Drive::BrakeY => {
                (stopping + row.mass * row.goal).at_most(row.most * pace.span).at_least(-row.most * pace.span)
            }
            Drive::Lower | Drive::Upper | Drive::Cone => {
                let bias = error.at_least(-row.most) * zero.below(error, pace.per_substep, pace.rate);
                ((stopping - row.mass * bias) * (one - zero.below(error, zero, pace.give)))
                    .at_least(-row.impulse * pace.recall)
            }
        };
        let mut change = Wrench::none(zero);
        change.add(&row.line, impulse - std::mem::replace(&mut row.impulse, impulse));
        change.apply(responses, velocities);
    }

    let mut errors = [zero; MOST_LOCKED];
    for (index, row) in locked.iter().enumerate() {
        let mut error = row.line.rate(velocities)
            + (row.lead * pace.lead + (row.line.value - row.goal).at_most(row.most).at_least(-row.most) * pace.rate);
        for (earlier, coupling) in errors[..index].iter().zip(&row.coupling) {
            error = error - *coupling * *earlier;
        }
        errors[index] = error;
    }
    let (mut change, mut shares) = (Wrench::none(zero), [zero; MOST_LOCKED]);
    for (index, row) in locked.iter_mut().enumerate().rev() {
        let excess = errors[index] * row.mass - shares[index];
        for (share, coupling) in shares[..index].iter_mut().zip(&row.coupling) {
            *share = *share + *coupling * excess;
        }
        let impulse = (row.impulse - excess) * (one - pace.give);
        change.add(&row.line, impulse - std::mem::replace(&mut row.impulse, impulse));
    }
    change.apply(responses, velocities);
}
