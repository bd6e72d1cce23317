//! The point that a hinge, ball or weld holds together, and how its bodies turn while it holds.

use super::frames::JacobianRow;
use super::rows::{self, Medium, Row, SolveTiming, mass_of};
use super::{JointFrames, Layout, Wrench};
use crate::math::{Array, Inertia, InverseMass, Real, Space, Spin, Twist, Vector};

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Pivot<D: Space, T: Real> {
    pub arms: [Vector<D, T>; 2],
    pub apart: Vector<D, T>,
    /// The inverse of D, and L below its diagonal, where the point's mobility is L D Lᵀ.
    pub masses: Vector<D, T>,
    couplings: D::Turning<T>,
    /// These three are as a [`Row`]'s.
    pub impulse: Vector<D, T>,
    pub lead: Vector<D, T>,
    pub most: T,
    /// Only where there are rows: the impulse that a unit torque about each axis puts on the point,
    carries: D::Turning<Vector<D, T>>,
    /// and the relative spin that a torque gives while the point holds.
    swivel: Inertia<D, T>,
}

/// The spin that a unit impulse along each axis gives, at the end of `arm`.
#[inline(always)]
pub(super) fn spins<D: Space, T: Real>(inertia: &Inertia<D, T>, arm: Vector<D, T>) -> D::Linear<Spin<D, T>> {
    Array::build(
        #[inline(always)]
        |axis| {
            Spin::build(
                #[inline(always)]
                |row| {
                    let (j, k) = ((axis + 1) % 3, (axis + 2) % 3);
                    match D::IS_2D {
                        true => inertia.0[0] * arm.perpendicular()[axis],
                        false => inertia.entry(row, j) * arm[k] - inertia.entry(row, k) * arm[j],
                    }
                },
            )
        },
    )
}

impl<D: Space, T: Real> Pivot<D, T> {
    #[inline(always)]
    pub(super) fn blank(zero: T) -> Self {
        let none = Vector::splat(zero);
        Self {
            arms: [none; 2],
            apart: none,
            masses: none,
            couplings: Array::build(|_| zero),
            impulse: none,
            lead: none,
            most: zero,
            carries: Array::build(|_| none),
            swivel: Inertia::build(|_, _| zero),
        }
    }

    /// How fast its two sides part.
    #[inline(always)]
    pub fn rate(&self, [a, b]: &[Twist<D, T>; 2]) -> Vector<D, T> {
        b.at(self.arms[1]) - a.at(self.arms[0])
    }

    #[inline(always)]
    pub(super) fn wrench(&self, impulse: Vector<D, T>, torque: Spin<D, T>) -> Wrench<D, T> {
        Wrench {
            forces: [impulse; 2],
            moments: [self.arms[0].cross(impulse) + torque, self.arms[1].cross(impulse) + torque],
        }
    }

    /// The rows must have their lines.
    #[inline(always)]
    pub(super) fn refresh(
        &mut self,
        rows: &mut [Row<D, T>],
        layout: Layout,
        frames: &JointFrames<D, T>,
        [a, b]: &[InverseMass<D, T>; 2],
    ) {
        (self.arms, self.apart) = (frames.arms, frames.apart);
        let (of_a, of_b) = (spins(&a.angular, frames.arms[0]), spins(&b.angular, frames.arms[1]));
        let columns: D::Linear<Vector<D, T>> = Array::build(
            #[inline(always)]
            |axis| {
                let mut column = of_a[axis].cross(frames.arms[0]) + of_b[axis].cross(frames.arms[1]);
                column[axis] = column[axis] + (a.linear[axis] + b.linear[axis]);
                column
            },
        );
        self.masses[0] = columns[0][0].inverse_or_zero();
        self.couplings[0] = columns[0][1] * self.masses[0];
        self.masses[1] = mass_of(columns[1][1] - columns[0][1] * self.couplings[0], columns[1][1]);
        if !D::IS_2D {
            let entry = columns[1][2] - columns[0][2] * self.couplings[0];
            (self.couplings[1], self.couplings[2]) = (columns[0][2] * self.masses[0], entry * self.masses[1]);
            let left = columns[2][2] - columns[0][2] * self.couplings[1] - entry * self.couplings[2];
            self.masses[2] = mass_of(left, columns[2][2]);
        }
        if rows.is_empty() {
            return;
        }

        // The rate that a unit torque about each axis gives the point.
        let rates: D::Turning<Vector<D, T>> = Array::build(
            #[inline(always)]
            |turn| {
                Vector::build(
                    #[inline(always)]
                    |axis| of_a[axis][turn] + of_b[axis][turn],
                )
            },
        );
        self.carries = Array::build(
            #[inline(always)]
            |turn| self.impulse_for(rates[turn]),
        );
        let both = a.angular + b.angular;
        self.swivel = Inertia::build(
            #[inline(always)]
            |row, column| both.entry(row, column) - rates[row].dot(self.carries[column]),
        );
        let magnitudes = Spin::build(
            #[inline(always)]
            |axis| both.0[axis],
        );
        rows::factor(rows, layout.locked_rows::<D>(), &Swivel { magnitudes, ..self.swivelling(magnitudes) });
    }

    /// The impulse that gives the point this rate.
    #[inline(always)]
    fn impulse_for(&self, mut rate: Vector<D, T>) -> Vector<D, T> {
        let couplings = &self.couplings;
        rate[1] = rate[1] - couplings[0] * rate[0];
        if !D::IS_2D {
            rate[2] = rate[2] - couplings[1] * rate[0] - couplings[2] * rate[1];
        }
        let mut impulse = rate.times(self.masses);
        if !D::IS_2D {
            impulse[1] = impulse[1] - couplings[2] * impulse[2];
            impulse[0] = impulse[0] - couplings[1] * impulse[2];
        }
        impulse[0] = impulse[0] - couplings[0] * impulse[1];
        impulse
    }

    #[inline(always)]
    fn carried(&self, torque: Spin<D, T>) -> Vector<D, T> {
        let first = self.carries[0] * torque[0];
        if D::IS_2D { first } else { first + self.carries[1] * torque[1] + self.carries[2] * torque[2] }
    }

    #[inline(always)]
    fn swivelling(&self, spin: Spin<D, T>) -> Swivel<'_, D, T> {
        let none = Spin::splat(self.most.constant(0.0));
        Swivel { response: &self.swivel, magnitudes: none, spin, torque: none }
    }

    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        rows: &mut [Row<D, T>],
        layout: Layout,
        pace: &SolveTiming<T>,
        responses: &[InverseMass<D, T>; 2],
        velocities: &mut [Twist<D, T>; 2],
    ) {
        let gap = Vector::build(
            #[inline(always)]
            |axis| self.apart[axis].at_most(self.most).at_least(-self.most),
        );
        let error = self.rate(velocities) + (self.lead * pace.lead + gap * pace.rate);
        let (mut excess, mut torque) = (self.impulse_for(error), Spin::splat(pace.span.constant(0.0)));
        let locked = layout.locked_rows::<D>();
        if locked > 0 {
            let taken = Spin::build(
                #[inline(always)]
                |turn| self.carries[turn].dot(error),
            );
            let mut surplus = torque;
            rows::find_excesses(
                &mut rows[..locked],
                pace,
                &self.swivelling(velocities[1].angular - velocities[0].angular - taken),
                #[inline(always)]
                |row, excess| {
                    surplus += row.line.levers[1] * excess;
                    torque += row.line.levers[1] * row.shed(excess, pace);
                },
            );
            excess -= self.carried(surplus);
        }
        let impulse = (self.impulse - excess) * (pace.give.constant(1.0) - pace.give);
        let added = impulse - std::mem::replace(&mut self.impulse, impulse);
        self.wrench(added, torque).apply(responses, velocities);

        if rows.len() > locked {
            let mut swivel = self.swivelling(velocities[1].angular - velocities[0].angular);
            rows::drive(rows, layout, pace, &mut swivel);
            let (torque, added) = (swivel.torque, -self.carried(swivel.torque));
            self.impulse += added;
            self.wrench(added, torque).apply(responses, velocities);
        }
    }
}

/// Two bodies that can only turn about their pivot.
struct Swivel<'a, D: Space, T: Real> {
    response: &'a Inertia<D, T>,
    /// The diagonal of the response, were there no pivot.
    magnitudes: Spin<D, T>,
    /// The second body's less the first's.
    spin: Spin<D, T>,
    /// The sum of the pushes.
    torque: Spin<D, T>,
}

impl<D: Space, T: Real> Medium<D, T> for Swivel<'_, D, T> {
    #[inline(always)]
    fn rate(&self, line: &JacobianRow<D, T>) -> T {
        line.levers[1].dot(self.spin)
    }

    #[inline(always)]
    fn push(&mut self, line: &JacobianRow<D, T>, impulse: T) {
        self.torque += line.levers[1] * impulse;
        self.spin += self.response.apply(line.levers[1]) * impulse;
    }

    #[inline(always)]
    fn mobility(&self, line: &JacobianRow<D, T>, other: &JacobianRow<D, T>) -> T {
        self.response.apply(line.levers[1]).dot(other.levers[1])
    }

    #[inline(always)]
    fn magnitude(&self, line: &JacobianRow<D, T>) -> T {
        line.levers[1].times(line.levers[1]).dot(self.magnitudes)
    }
}
