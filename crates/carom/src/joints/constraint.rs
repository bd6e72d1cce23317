//! A whole joint at work: its pivot, if it has one, and its rows.

use super::frames::JacobianRow;
use super::pivot::{Pivot, spins};
use super::rows::{self, Medium, Row, SolveTiming};
use super::{JointFrames, Layout};
use crate::math::{InverseMass, Real, Space, Spin, Twist, Vector};

/// What a joint applies to each body. The first gets the opposite of its own.
#[derive(Clone, Copy)]
pub struct Wrench<D: Space, T: Real = f64> {
    pub forces: [Vector<D, T>; 2],
    pub moments: [Spin<D, T>; 2],
}

impl<D: Space, T: Real> Wrench<D, T> {
    #[inline(always)]
    fn none(zero: T) -> Self {
        Self { forces: [Vector::splat(zero); 2], moments: [Spin::splat(zero); 2] }
    }

    #[inline(always)]
    fn add(&mut self, line: &JacobianRow<D, T>, impulse: T) {
        self.forces = [self.forces[0] + line.directions[0] * impulse, self.forces[1] + line.directions[1] * impulse];
        self.moments = [self.moments[0] + line.levers[0] * impulse, self.moments[1] + line.levers[1] * impulse];
    }

    #[inline(always)]
    pub fn less(&self, other: &Self) -> Self {
        let moments = [self.moments[0] - other.moments[0], self.moments[1] - other.moments[1]];
        Self { forces: [self.forces[0] - other.forces[0], self.forces[1] - other.forces[1]], moments }
    }

    #[inline(always)]
    pub fn apply(&self, responses: &[InverseMass<D, T>; 2], twists: &mut [Twist<D, T>; 2]) {
        twists[0] = twists[0] - responses[0].to(self.forces[0], self.moments[0]);
        twists[1] += responses[1].to(self.forces[1], self.moments[1]);
    }

    /// The force, and the torque about the anchor at `arm` from the second centre of mass.
    #[inline(always)]
    pub fn about(&self, arm: Vector<D, T>) -> Twist<D, T> {
        Twist { linear: self.forces[1], angular: self.moments[1] - arm.cross(self.forces[1]) }
    }
}

/// Its rows are kept apart, since their number varies.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct JointConstraint<D: Space, T: Real = f64> {
    pub layout: Layout,
    pub responses: [InverseMass<D, T>; 2],
    /// Without a pivot, only its arms are kept up.
    pub pivot: Pivot<D, T>,
}

impl<D: Space, T: Real> JointConstraint<D, T> {
    #[inline(always)]
    pub fn new(layout: Layout, responses: [InverseMass<D, T>; 2]) -> Self {
        Self { layout, responses, pivot: Pivot::blank(responses[0].linear[0].constant(0.0)) }
    }

    /// Takes up a new frames.
    #[inline(always)]
    pub fn refresh(&mut self, rows: &mut [Row<D, T>], frames: &JointFrames<D, T>) {
        if !rows.is_empty() {
            let mut next = 0;
            frames.lines(
                self.layout,
                #[inline(always)]
                |line| {
                    rows[next].line = line;
                    next += 1;
                },
            );
        }
        if self.layout.has_pivot::<D>() {
            return self.pivot.refresh(rows, self.layout, frames, &self.responses);
        }
        self.pivot.arms = frames.arms;
        let zero = frames.angle.constant(0.0);
        let still = &mut [Twist { linear: Vector::splat(zero), angular: Spin::splat(zero) }; 2];
        rows::factor(rows, self.layout.locked_rows::<D>(), &Free { responses: &self.responses, velocities: still });
    }

    /// One sweep. The locked motions then hold exactly.
    #[inline(always)]
    pub fn solve(&mut self, rows: &mut [Row<D, T>], pace: &SolveTiming<T>, velocities: &mut [Twist<D, T>; 2]) {
        if self.layout.has_pivot::<D>() {
            return self.pivot.solve(rows, self.layout, pace, &self.responses, velocities);
        }
        let (mut bodies, mut change) =
            (Free { responses: &self.responses, velocities }, Wrench::none(pace.span.constant(0.0)));
        let locked = self.layout.locked_rows::<D>();
        rows::find_excesses(
            &mut rows[..locked],
            pace,
            &bodies,
            #[inline(always)]
            |row, excess| {
                let added = row.shed(excess, pace);
                change.add(&row.line, added);
            },
        );
        change.apply(bodies.responses, bodies.velocities);
        if rows.len() > locked {
            rows::drive(rows, self.layout, pace, &mut bodies);
        }
    }

    /// All its impulses together.
    #[inline(always)]
    pub fn wrench(&self, rows: &[Row<D, T>]) -> Wrench<D, T> {
        let mut wrench = Wrench::none(self.pivot.most.constant(0.0));
        if self.layout.has_pivot::<D>() {
            let mut torque = wrench.moments[0];
            for row in rows {
                torque += row.line.levers[1] * row.impulse;
            }
            return self.pivot.wrench(self.pivot.impulse, torque);
        }
        for row in rows {
            wrench.add(&row.line, row.impulse);
        }
        wrench
    }

    #[inline(always)]
    pub fn scale_impulses(&mut self, rows: &mut [Row<D, T>], share: T) {
        self.pivot.impulse = self.pivot.impulse * share;
        for row in rows {
            row.impulse = row.impulse * share;
        }
    }

    /// Sets the lead of each locked motion or rope, from its last lead, its value and its rate.
    #[inline(always)]
    pub fn aim(&mut self, rows: &mut [Row<D, T>], velocities: &[Twist<D, T>; 2], lead: impl Fn([T; 3]) -> T) {
        if self.layout.has_pivot::<D>() {
            let (pivot, rate) = (&self.pivot, self.pivot.rate(velocities));
            self.pivot.lead = Vector::build(
                #[inline(always)]
                |axis| lead([pivot.lead[axis], pivot.apart[axis], rate[axis]]),
            );
        }
        // A rope swings its ends round as a rod does.
        for row in &mut rows[..self.layout.locked_rows::<D>().max(self.layout.has_winch().into())] {
            row.lead = lead([row.lead, row.line.value, row.line.rate(velocities)]);
        }
    }

    /// How fast its bodies swing on their arms, as a squared frequency for each unit of tension.
    #[inline(always)]
    pub fn whip(&self, frames: &JointFrames<D, T>) -> T {
        let first = if self.layout.is_transmission() { frames.arms[0] } else { frames.arms[0] + frames.apart };
        let (mut whip, arms) = (frames.angle.constant(0.0), [first, frames.arms[1]]);
        for (arm, response) in arms.into_iter().zip(&self.responses) {
            let (spins, per_length) = (spins(&response.angular, arm), arm.length().inverse_or_zero());
            for axis in 0..D::AXES {
                whip = whip + spins[axis].cross(arm)[axis] * per_length;
            }
        }
        whip
    }
}

/// Two bodies that only the rows hold.
struct Free<'a, D: Space, T: Real> {
    responses: &'a [InverseMass<D, T>; 2],
    velocities: &'a mut [Twist<D, T>; 2],
}

impl<D: Space, T: Real> Medium<D, T> for Free<'_, D, T> {
    #[inline(always)]
    fn rate(&self, line: &JacobianRow<D, T>) -> T {
        line.rate(self.velocities)
    }

    #[inline(always)]
    fn push(&mut self, line: &JacobianRow<D, T>, impulse: T) {
        let moments = [line.levers[0] * impulse, line.levers[1] * impulse];
        Wrench { forces: [line.directions[0] * impulse, line.directions[1] * impulse], moments }
            .apply(self.responses, self.velocities);
    }

    #[inline(always)]
    fn mobility(&self, line: &JacobianRow<D, T>, other: &JacobianRow<D, T>) -> T {
        let [a, b] = self.responses;
        (a.linear.times(line.directions[0]).dot(other.directions[0])
            + b.linear.times(line.directions[1]).dot(other.directions[1]))
            + (a.angular.apply(line.levers[0]).dot(other.levers[0])
                + b.angular.apply(line.levers[1]).dot(other.levers[1]))
    }

    #[inline(always)]
    fn magnitude(&self, line: &JacobianRow<D, T>) -> T {
        self.mobility(line, line)
    }
}
