//! A contact as rows of the direct solver: one along the normal at each point, Coulomb friction at
//! each point, and torques against rolling and spinning.

use super::group::{GroupContact, GroupPoint};
use crate::joints::JacobianRow;
use crate::math::{Dim, Spin, Vector};
use crate::solver::{Law, Limit, Row, System};

/// What a pair's surfaces do to each other.
#[derive(Clone, Copy)]
pub struct Surface<D: Dim> {
    pub friction: f64,
    /// Their own relative velocity, as on a conveyor.
    pub velocity: Vector<D>,
    /// The greatest torques against rolling and against spinning, for each unit of load.
    pub resistances: [f64; 2],
}

/// What one solve asks of one point.
#[derive(Clone, Copy)]
pub struct PointGoal<D: Dim> {
    pub arms: [Vector<D>; 2],
    /// The least speed at which it must open, or `None` if it is apart.
    pub opening: Option<f64>,
    /// The slip that friction aims for, beside the surfaces' own.
    pub slip: Vector<D>,
}

impl<D: Dim> PointGoal<D> {
    #[inline]
    pub fn new(arms: [Vector<D>; 2], opening: Option<f64>) -> Self {
        Self { arms, opening, slip: Vector::zero() }
    }
}

impl<D: Dim> GroupContact<D> {
    /// Adds its rows, starting from its points' impulses. `adapt` may change each Jacobian.
    #[inline]
    pub fn add_rows(
        &mut self,
        system: &mut System<D>,
        points: &[GroupPoint<D>],
        normal: Vector<D>,
        goal: impl Fn(usize) -> PointGoal<D>,
        adapt: impl Fn(JacobianRow<D, f64>) -> JacobianRow<D, f64>,
    ) {
        self.first_row = system.rows.len();
        let (members, loads) = (self.members, self.first_row..self.first_row + self.points.len());
        let mut add = |jacobian, law, target: f64, drive: f64, impulse: f64| {
            let row = system.add(members, adapt(jacobian), law, target);
            let impulse = if matches!(row.law, Law::Off) { 0.0 } else { impulse };
            (row.drive, row.impulse, row.anchor) = (Some(drive), impulse, impulse);
        };
        let along = JacobianRow::pushing;
        let friction = |axis: usize, per_load: f64, loads| match axis {
            0 => Law::Friction(Limit { fixed: 0.0, per_load, loads, is_round: !D::IS_2D }),
            _ => Law::Partner,
        };
        for index in self.points.clone() {
            let PointGoal { arms, opening, .. } = goal(index);
            add(
                along(normal, arms),
                opening.map_or(Law::Off, |_| Law::AtLeast),
                opening.unwrap_or(0.0),
                0.0,
                points[index].impulse,
            );
        }
        let Surface { friction: coefficient, velocity, resistances: [rolling, spinning] } = self.surface;
        if coefficient + rolling + spinning == 0.0 {
            return;
        }
        let tangents = || normal.tangents().into_iter().take(D::AXES - 1).enumerate();
        for (index, load) in self.points.clone().zip(loads.clone()).filter(|_| coefficient > 0.0) {
            let PointGoal { arms, slip, .. } = goal(index);
            for (axis, tangent) in tangents() {
                let (law, belt) = (friction(axis, coefficient, load..load + 1), -tangent.dot(velocity));
                add(along(tangent, arms), law, belt + tangent.dot(slip), belt, tangent.dot(points[index].sliding));
            }
        }
        for (axis, tangent) in tangents().filter(|_| rolling > 0.0) {
            let about = if D::IS_2D { Spin::splat(1.0) } else { tangent.as_spin() };
            add(
                JacobianRow::turning(about, 0.0),
                friction(axis, rolling, loads.clone()),
                0.0,
                0.0,
                about.dot(self.resisted),
            );
        }
        if !D::IS_2D && spinning > 0.0 {
            let (about, law) =
                (normal.as_spin(), Law::Friction(Limit { fixed: 0.0, per_load: spinning, loads, is_round: false }));
            add(JacobianRow::turning(about, 0.0), law, 0.0, 0.0, about.dot(self.resisted));
        }
    }

    #[inline]
    pub fn read_impulses(&mut self, points: &mut [GroupPoint<D>], rows: &[Row<D>]) {
        let (points, mut rows) = (&mut points[self.points.clone()], rows[self.first_row..].iter());
        points.iter_mut().zip(&mut rows).for_each(|(point, row)| point.impulse = row.impulse);
        for point in points.iter_mut().filter(|_| self.surface.friction > 0.0) {
            point.sliding = rows
                .by_ref()
                .take(D::AXES - 1)
                .fold(Vector::zero(), |sum, row| sum + row.jacobian.directions[1] * row.impulse);
        }
        let [rolling, spinning] = self.surface.resistances.map(|resistance| usize::from(resistance > 0.0));
        let torques = rows.take(rolling * (D::AXES - 1) + spinning * (D::AXES - 2));
        self.resisted = torques.fold(Spin::zero(), |sum, row| sum + row.jacobian.levers[1] * row.impulse);
    }
}
