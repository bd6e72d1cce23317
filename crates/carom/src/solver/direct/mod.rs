//! Finds the impulses of a few bodies exactly, in `f64`, whatever their masses.
//!
//! The problem is `M Δv = Jᵀ Δp`, where each row of J ties its impulse p to its rate `J v` by a
//! [`Law`]. Three methods are tried in turn, each dearer and surer than the last:
//!
//! 1. Gauss-Seidel sweeps. They settle a lone contact, and confirm last time's impulses at rest.
//! 2. Newton's method on a guess of which rows push and which stick (`newton.rs`).
//! 3. An interior-point method, which needs no guess (`interior.rs`).

mod cholesky;
mod interior;
mod newton;
mod ordering;

use std::ops::Range;

use newton::Newton;
pub use ordering::MOST_RIGID_BODIES;

use crate::joints::JacobianRow;
use crate::math::{Dim, InverseMass, Real, Twist};
use crate::tuning::{MOST_ROUNDS, RIGIDITY};

#[derive(Clone, Copy)]
pub struct SystemBody<D: Dim> {
    pub velocity: Twist<D>,
    pub inverse_mass: InverseMass<D>,
}

/// The greatest impulse of a friction row: `fixed`, plus `per_load` times that of the rows `loads`.
#[derive(Clone, Default)]
pub struct Limit {
    pub fixed: f64,
    pub per_load: f64,
    pub loads: Range<usize>,
    /// The next row is its partner, and the limit is on the length of the two.
    pub is_round: bool,
}

/// How a row's impulse p follows from its error e, which is its rate less its target.
#[derive(Clone)]
pub enum Law {
    /// p = 0.
    Off,
    /// e = 0.
    Equal,
    /// e ≥ 0, p ≥ 0, and one of them is zero.
    AtLeast,
    /// p = −weight × e.
    Spring { weight: f64 },
    /// Either e = 0, or p opposes e and is at its limit. A motor is friction with a target.
    Friction(Limit),
    /// The second row of a round friction.
    Partner,
}

#[derive(Clone)]
pub struct Row<D: Dim> {
    pub bodies: [usize; 2],
    pub jacobian: JacobianRow<D, f64>,
    pub law: Law,
    pub target: f64,
    /// The rate at which something outside works through it, such as a conveyor's speed. `None` for a
    /// motor or a spring, all of whose rate counts.
    pub drive: Option<f64>,
    pub impulse: f64,
    /// Where rows repeat each other, the impulses nearest to these are chosen.
    pub anchor: f64,
    /// For the caller to keep the impulse in that it had before a solve.
    pub first_impulse: f64,
    /// What a unit impulse does to each body, and to the row's own rate.
    responses: [Twist<D>; 2],
    pub mobility: f64,
}

impl<D: Dim> Row<D> {
    #[inline]
    pub fn rate(&self, bodies: &[SystemBody<D>]) -> f64 {
        self.jacobian.rate(&[bodies[self.bodies[0]].velocity, bodies[self.bodies[1]].velocity])
    }

    /// Sets the impulse, and returns how much that changed the rate.
    #[inline]
    fn set_impulse(&mut self, bodies: &mut [SystemBody<D>], impulse: f64) -> f64 {
        let added = impulse - std::mem::replace(&mut self.impulse, impulse);
        if added != 0.0 {
            bodies[self.bodies[0]].velocity += self.responses[0] * -added;
            bodies[self.bodies[1]].velocity += self.responses[1] * added;
        }
        added.abs() * self.mobility
    }
}

#[derive(Default)]
pub struct System<D: Dim> {
    pub bodies: Vec<SystemBody<D>>,
    pub rows: Vec<Row<D>>,
    /// How far its bodies reach. It turns the rate of an angle into a speed.
    pub extent: f64,
    /// What has been spent on it, in rows swept.
    pub work: usize,
    /// Sweeps have failed on these bodies, so they are not worth another try.
    pub is_stiff: bool,
    /// Sweeps are good enough, whatever they leave undone.
    pub is_rough: bool,
    newton: Newton<D>,
}

impl<D: Dim> System<D> {
    /// Adds a row with no impulse. Where the bodies' locks leave next to no way to move along it,
    /// holding it would only throw them sideways. So a contact is turned off, and a joint gives.
    #[inline]
    pub fn add(&mut self, bodies: [usize; 2], jacobian: JacobianRow<D, f64>, mut law: Law, target: f64) -> &mut Row<D> {
        let [a, b] = bodies.map(|body| &self.bodies[body].inverse_mass);
        let responses =
            [a.to(jacobian.directions[0], jacobian.levers[0]), b.to(jacobian.directions[1], jacobian.levers[1])];
        let mobility = jacobian.rate(&[responses[0] * -1.0, responses[1]]);
        let give = jacobian.directions[0].squared().at_most(jacobian.directions[1].squared())
            * (a.linear + b.linear).top()
            / RIGIDITY;
        law = match law {
            Law::Equal if mobility > give => law,
            Law::AtLeast if mobility > give / RIGIDITY => law,
            Law::Equal if give > 0.0 => Law::Spring { weight: 1.0 / give },
            Law::Equal | Law::AtLeast => Law::Off,
            law => law,
        };
        let index = self.rows.len();
        self.rows.push(Row {
            bodies,
            jacobian,
            law,
            target,
            drive: Some(0.0),
            impulse: 0.0,
            anchor: 0.0,
            first_impulse: 0.0,
            responses,
            mobility,
        });
        &mut self.rows[index]
    }

    /// Applies the impulses that the rows were given as a first guess.
    pub fn warm_start(&mut self) {
        for row in &mut self.rows {
            let impulse = std::mem::take(&mut row.impulse);
            row.set_impulse(&mut self.bodies, if matches!(row.law, Law::Off) { 0.0 } else { impulse });
        }
    }

    /// Changes impulses and velocities together, until no row is wrong by a speed of more than
    /// `tolerance`. Says whether that was reached. If not, the best attempt stands.
    pub fn solve(&mut self, tolerance: f64) -> bool {
        if self.is_rough {
            self.solve_roughly(tolerance, MOST_ROUNDS);
            return true;
        }
        let (mut last, mut left) = (f64::INFINITY, if self.is_stiff { 1 } else { MOST_ROUNDS });
        while left > 0 {
            let change = self.sweep();
            if change <= tolerance || self.rows.len() == 1 {
                return true;
            }
            left -= 1;
            // Gives up as soon as sweeps at this pace would not get there.
            if (0..left).fold(change, |rest, _| rest * (change / last)) > tolerance {
                break;
            }
            last = change;
        }
        self.is_stiff = true;
        let Self { bodies, rows, extent, work, newton, .. } = self;
        newton.solve(bodies, rows, *extent, tolerance, work)
    }

    /// As [`solve`](Self::solve), by at most `sweeps` sweeps alone.
    pub fn solve_roughly(&mut self, tolerance: f64, sweeps: usize) {
        (0..sweeps).find(|_| self.sweep() <= tolerance || self.rows.len() == 1);
    }

    /// One sweep of projected Gauss-Seidel. Returns the greatest change of speed that it made.
    fn sweep(&mut self) -> f64 {
        let (bodies, rows, mut most) = (&mut self.bodies[..], &mut self.rows[..], 0.0);
        for index in 0..rows.len() {
            let row = &rows[index];
            let error = || row.rate(bodies) - row.target;
            let scale = length_scale(row, self.extent);
            let impulse = match &row.law {
                Law::Off | Law::Partner => continue,
                Law::Equal => row.impulse - error() / row.mobility,
                Law::AtLeast => (row.impulse - error() / row.mobility).at_least(0.0),
                Law::Spring { weight } => {
                    row.impulse - (error() * weight + row.impulse) / (row.mobility * weight + 1.0)
                }
                Law::Friction(limit) => {
                    let greatest = limit.of(|load| rows[load].impulse);
                    if limit.is_round {
                        most = most.at_least(sweep_round(&mut rows[index..], bodies, greatest) * scale);
                        continue;
                    }
                    (row.impulse - error() * row.mobility.inverse_or_zero()).at_most(greatest).at_least(-greatest)
                }
            };
            most = most.at_least(rows[index].set_impulse(bodies, impulse) * scale);
        }
        self.work += rows.len();
        most
    }

    /// The greatest speed that any row asks for.
    pub fn top_target(&self) -> f64 {
        let speed = |row: &Row<D>| if matches!(row.law, Law::AtLeast) { row.target } else { row.target.abs() };
        self.rows.iter().fold(0.0, |most, row| most.at_least(speed(row) * length_scale(row, self.extent)))
    }

    /// Making a row takes about as long as sweeping it a few times.
    pub fn count_setup(&mut self) {
        self.work += D::FREEDOMS * self.rows.len();
    }

    /// The work that motors, springs and immovable bodies have done through `impulse(row)`.
    pub fn outside_work(&self, impulse: impl Fn(&Row<D>) -> f64) -> f64 {
        let imposed = |body: usize| {
            let body = &self.bodies[body];
            if body.inverse_mass.is_immovable() { body.velocity } else { Twist::zero() }
        };
        let work = |row: &Row<D>| {
            let rate = row.drive.unwrap_or_else(|| row.rate(&self.bodies));
            impulse(row) * (rate - row.jacobian.rate(&row.bodies.map(imposed)))
        };
        self.rows.iter().map(work).sum()
    }
}

impl Limit {
    #[inline]
    fn of(&self, impulse: impl Fn(usize) -> f64) -> f64 {
        self.fixed + self.per_load * self.loads.clone().map(impulse).sum::<f64>().at_least(0.0)
    }
}

/// What a row's rate is multiplied by to give a speed.
#[inline]
fn length_scale<D: Dim>(row: &Row<D>, extent: f64) -> f64 {
    if row.jacobian.is_turn() { extent } else { 1.0 }
}

/// The greatest mobility of a round friction in any direction: the larger eigenvalue of its 2 × 2
/// matrix. One mass for all directions keeps friction opposite to the slip.
#[inline]
fn round_mobility<D: Dim>(first: &Row<D>, second: &Row<D>) -> f64 {
    let cross = first.jacobian.rate(&[second.responses[0] * -1.0, second.responses[1]]);
    0.5 * (first.mobility + second.mobility) + length([0.5 * (first.mobility - second.mobility), cross])
}

#[inline]
fn length([x, y]: [f64; 2]) -> f64 {
    (x * x + y * y).sqrt()
}

#[inline]
fn capped(vector: [f64; 2], limit: f64) -> [f64; 2] {
    let length = length(vector);
    if length > limit { vector.map(|part| part * (limit / length)) } else { vector }
}

#[inline]
fn sweep_round<D: Dim>(rows: &mut [Row<D>], bodies: &mut [SystemBody<D>], limit: f64) -> f64 {
    let [first, second, ..] = rows else { return 0.0 };
    if limit == 0.0 && first.impulse == 0.0 && second.impulse == 0.0 {
        return 0.0;
    }
    let mass = round_mobility(first, second).inverse_or_zero();
    let [x, y] = capped([&*first, &*second].map(|row| row.impulse - mass * (row.rate(bodies) - row.target)), limit);
    first.set_impulse(bodies, x).at_least(second.set_impulse(bodies, y))
}
