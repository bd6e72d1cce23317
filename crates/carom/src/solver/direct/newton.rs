//! Newton's method on the rows' laws: a primal-dual active-set method (Hüeber and Wohlmuth 2005).
//!
//! Each round replaces every law by a straight line, `p = offset − weight × e`, and solves
//!
//! ```text
//! (M + Jᵀ weights J) Δv = Jᵀ (offsets − weights e − p)
//! ```
//!
//! A row that holds is a very stiff spring, `p = anchor − W e`, so the matrix stays positive definite
//! when rows repeat or contradict each other. Moving the anchors to the answer and solving again
//! takes out the spring's give (the method of multipliers).

use super::cholesky::{Cholesky, Column, dot};
use super::ordering::Nodes;
use super::{Law, Row, SystemBody, capped, length, length_scale};
use crate::math::{Array, Dim, Real, Spin, Twist, Vector};
use crate::tuning::{MOST_ROUNDS, RIGIDITY, TOUCH};

/// What the methods keep for one row.
#[derive(Clone, Copy, Default)]
pub struct Term {
    /// The row's error in the best state so far.
    pub error: f64,
    /// W, in the row's own units.
    pub stiffness: f64,
    /// The straight line that stands for its law. `cross` weighs the error of its partner.
    pub offset: f64,
    pub weight: f64,
    pub cross: f64,
    /// What the last solve proposes.
    pub next_error: f64,
    pub next_impulse: f64,
    /// For friction: the limit that the line was drawn for.
    pub limit: f64,
    /// Its impulse over that limit. In Newton's method it is zero while the row sticks.
    pub share: f64,
    /// The interior point's own impulse and error, which lag behind what is proposed.
    pub inner_impulse: f64,
    pub inner_error: f64,
}

/// A row as the matrix sees it: for each end that can move, its place and its Jacobian.
type Ends<D> = [Option<(usize, Column<D>)>; 2];

#[derive(Default)]
pub struct Newton<D: Dim> {
    pub terms: Vec<Term>,
    ends: Vec<Ends<D>>,
    /// By body of the system: its number among those that can move.
    nodes: Vec<Option<usize>>,
    links: Vec<Nodes>,
    matrix: Cholesky<D>,
    /// By place: the change of velocity that the last solve proposes.
    changes: Vec<Column<D>>,
}

/// One solve in progress. The bodies and rows always hold the best state so far.
pub struct Attempt<'a, D: Dim> {
    pub newton: &'a mut Newton<D>,
    bodies: &'a mut [SystemBody<D>],
    pub rows: &'a mut [Row<D>],
    pub extent: f64,
    pub tolerance: f64,
    /// The residual of the best state.
    pub best: f64,
    work: &'a mut usize,
}

fn column<D: Dim>(linear: Vector<D>, angular: Spin<D>) -> Column<D> {
    Array::build(|index| if index < D::AXES { linear[index] } else { angular[index - D::AXES] })
}

/// The row that shares a round friction with this one, or else this one.
#[inline]
fn partner<D: Dim>(rows: &[Row<D>], index: usize) -> usize {
    match &rows[index].law {
        Law::Friction(limit) if limit.is_round => index + 1,
        Law::Partner => index - 1,
        _ => index,
    }
}

impl<D: Dim> Newton<D> {
    pub fn solve(
        &mut self,
        bodies: &mut [SystemBody<D>],
        rows: &mut [Row<D>],
        extent: f64,
        tolerance: f64,
        work: &mut usize,
    ) -> bool {
        self.prepare(bodies, rows, extent);
        // Rows that contradict each other would wind their anchors up without end, like a spring.
        for (row, term) in rows.iter_mut().zip(&self.terms) {
            let most = term.stiffness * RIGIDITY * tolerance / length_scale(row, extent);
            row.anchor = row.anchor.at_most(most).at_least(-most);
        }
        let mut attempt = Attempt { newton: self, bodies, rows, extent, tolerance, best: 0.0, work };
        attempt.follow_loads();
        attempt.best = attempt.residual(false);
        attempt.best <= tolerance || attempt.active_set(true) || attempt.interior_point() | attempt.active_set(false)
    }

    fn prepare(&mut self, bodies: &[SystemBody<D>], rows: &[Row<D>], extent: f64) {
        self.nodes.clear();
        self.links.clear();
        for body in bodies {
            let is_movable = !body.inverse_mass.is_immovable();
            self.nodes.push(is_movable.then_some(self.links.len()));
            self.links.extend(is_movable.then(Nodes::default));
        }
        for row in rows {
            if let [Some(a), Some(b)] = row.bodies.map(|body| self.nodes[body]) {
                self.links[a].insert(b);
                self.links[b].insert(a);
            }
        }
        self.matrix.order(&self.links);

        let weigh = |body: &SystemBody<D>| {
            let turning = body.inverse_mass.inertia().mean_moment() / (extent * extent);
            body.inverse_mass.linear.top().inverse_or_zero().at_least(turning)
        };
        let stiffness = RIGIDITY * bodies.iter().map(weigh).sum::<f64>();
        self.terms.clear();
        self.ends.clear();
        self.matrix.turns.clear();
        self.matrix.turns.resize(self.links.len(), false);
        for row in rows {
            let (error, scale) = (row.rate(bodies) - row.target, length_scale(row, extent));
            let stiffness = stiffness * scale * scale;
            self.terms.push(Term { error, next_error: error, next_impulse: row.impulse, stiffness, ..Term::default() });
            self.ends.push([(0, -1.0), (1, 1.0)].map(|(side, sign)| {
                let (node, free) =
                    (self.nodes[row.bodies[side]]?, bodies[row.bodies[side]].inverse_mass.freedom() * sign);
                let jacobian = column(
                    row.jacobian.directions[side].times(free.linear),
                    row.jacobian.levers[side].times(free.angular),
                );
                let place = self.matrix.places[node];
                self.matrix.turns[place] |= !row.jacobian.levers[side].is_zero();
                Some((place, jacobian))
            }));
        }
    }
}

impl<D: Dim> Attempt<'_, D> {
    /// Guesses which rows hold, solves, and corrects the guess. Says whether that reached the tolerance.
    ///
    /// Friction's limits follow the loads from round to round. That can be slow, or go in circles. They
    /// are then left as they are, which is still a law that holds bodies apart and adds no energy.
    fn active_set(&mut self, is_after_sweep: bool) -> bool {
        let (mut is_solved, mut follows_loads, mut cycles) = (false, is_after_sweep, 0);
        let [mut least, mut last_lag, mut last_give] = [f64::INFINITY; 3];
        for round in 0..MOST_ROUNDS {
            if self.guess(is_after_sweep && round == 0) || round == 0 {
                self.factor();
            }
            self.propose();
            let residual = self.residual(true);
            self.offer(residual);
            is_solved |= residual <= self.tolerance;
            let mut lag = residual;
            if follows_loads && self.follow_loads() {
                lag = self.residual(true);
                follows_loads = round < MOST_ROUNDS / 2 || lag < 0.25 * last_lag;
                last_lag = lag;
            }
            if lag.at_least(residual) <= self.tolerance {
                // Rows that contradict each other keep their give, however often the anchors move.
                let give = self.residual(false);
                if give <= self.tolerance || give > 0.5 * std::mem::replace(&mut last_give, give) {
                    return true;
                }
                self.rows.iter_mut().for_each(|row| row.anchor = row.impulse);
                self.best = give;
                least = f64::INFINITY;
            } else if residual < 0.5 * least || residual <= self.tolerance {
                least = if residual <= self.tolerance { f64::INFINITY } else { residual };
                cycles = 0;
            } else {
                // One wrong guess often leads to a better one. Several in a row are a cycle.
                cycles += 1;
                if cycles > 2 {
                    break;
                }
            }
        }
        is_solved
    }

    /// Sets friction's limits by the loads of the last proposal. Says whether any has changed.
    fn follow_loads(&mut self) -> bool {
        let (terms, mut has_changed) = (&mut self.newton.terms, false);
        for (index, row) in self.rows.iter().enumerate() {
            if let Law::Friction(limit) = &row.law {
                let limit = limit.of(|load| terms[load].next_impulse);
                has_changed |= std::mem::replace(&mut terms[index].limit, limit) != limit;
            }
        }
        has_changed
    }

    /// Draws each law's line through the last proposal. Says whether any weight changed.
    fn guess(&mut self, is_after_sweep: bool) -> bool {
        let (terms, mut has_changed) = (&mut self.newton.terms[..], false);
        for (index, row) in self.rows.iter().enumerate() {
            let (term, stiffness) = (terms[index], terms[index].stiffness);
            // The impulse with which a row would hold. A sweep leaves errors that W would blow up.
            let holding = |term: &Term, row: &Row<D>| match is_after_sweep {
                true => row.impulse - term.error * row.mobility.inverse_or_zero(),
                false => row.anchor - stiffness * term.next_error,
            };
            let mut draw = |term: &mut Term, offset: f64, weight: f64, cross: f64| {
                has_changed |= (term.weight, term.cross) != (weight, cross);
                (term.offset, term.weight, term.cross) = (offset, weight, cross);
            };
            let limit = match &row.law {
                Law::Partner => continue,
                Law::Friction(_) => term.limit,
                law => {
                    match law {
                        Law::Spring { weight } if *weight < stiffness => draw(&mut terms[index], 0.0, *weight, 0.0),
                        Law::Off => {}
                        Law::AtLeast if holding(&term, row) <= 0.0 => draw(&mut terms[index], 0.0, 0.0, 0.0),
                        _ => draw(&mut terms[index], row.anchor, stiffness, 0.0),
                    }
                    continue;
                }
            };
            let both = index..=partner(self.rows, index);
            let pair = |of: &dyn Fn(usize) -> f64| [of(index), if *both.end() > index { of(index + 1) } else { 0.0 }];
            let (trial, last) = (pair(&|row| holding(&terms[row], &self.rows[row])), pair(&|row| terms[row].share));
            let (size, slip) = (length(trial), length(pair(&|row| terms[row].next_error)));
            // Slip that has turned back has passed through sticking.
            let sticks = limit > 0.0 && (size <= limit || trial[0] * last[0] + trial[1] * last[1] < 0.0);
            let along = trial.map(|part| if sticks || limit == 0.0 { 0.0 } else { part / size });
            // Sliding friction, `p = −limit e / |e|`, is stiff only across the slip.
            let across = if is_after_sweep { (limit / slip).at_most(stiffness) } else { stiffness * limit / size };
            let across = if limit > 0.0 && *both.end() > index { across } else { 0.0 };
            for (axis, row) in both.clone().enumerate() {
                terms[row].share = along[axis];
                if sticks {
                    draw(&mut terms[row], self.rows[row].anchor, stiffness, 0.0);
                } else {
                    let (own, other) = (along[1 - axis] * along[1 - axis], -along[0] * along[1]);
                    let anchors = own * self.rows[row].anchor + other * self.rows[partner(self.rows, row)].anchor;
                    draw(
                        &mut terms[row],
                        limit * along[axis] + anchors * across / stiffness,
                        across * own,
                        across * other,
                    );
                }
            }
        }
        has_changed
    }

    /// Builds and factors `M + Jᵀ weights J`. A locked motion gets a one on the diagonal.
    pub fn factor(&mut self) {
        let Newton { terms, ends, nodes, matrix, .. } = &mut *self.newton;
        matrix.clear();
        for (body, node) in self.bodies.iter().zip(nodes).filter_map(|(body, node)| Some((body, (*node)?))) {
            let (index, inertia) =
                (matrix.index(matrix.places[node], matrix.places[node]), body.inverse_mass.inertia());
            let block = &mut matrix.blocks[index];
            (0..D::AXES).for_each(|axis| block[axis][axis] = body.inverse_mass.linear[axis].inverse_or_zero());
            for row in D::AXES..D::FREEDOMS {
                (D::AXES..D::FREEDOMS)
                    .for_each(|column| block[row][column] = inertia.entry(row - D::AXES, column - D::AXES));
            }
            (0..D::FREEDOMS).for_each(|axis| block[axis][axis] += f64::from(block[axis][axis] == 0.0));
        }
        for (index, term) in terms.iter().enumerate().filter(|(_, term)| term.weight != 0.0) {
            for (right, other) in ends[index].iter().zip(&ends[partner(self.rows, index)]) {
                let (Some((second, own)), Some((_, other))) = (right, other) else { continue };
                let weighted: Column<D> = Array::build(|j| term.weight * own[j] + term.cross * other[j]);
                for (first, left) in ends[index].iter().flatten().filter(|(first, _)| first >= second) {
                    let index = matrix.index(*first, *second);
                    let block = &mut matrix.blocks[index];
                    for i in 0..D::FREEDOMS {
                        (0..D::FREEDOMS).for_each(|j| block[i][j] += left[i] * weighted[j]);
                    }
                }
            }
        }
        // Adding a row takes about as long as sweeping it once for each way in which a body can move.
        *self.work += D::FREEDOMS * terms.len() + matrix.factor();
    }

    /// Solves for the present lines, from the best state.
    pub fn propose(&mut self) {
        let Newton { terms, ends, links, matrix, changes, .. } = &mut *self.newton;
        changes.clear();
        changes.resize(links.len(), Array::build(|_| 0.0));
        for (index, term) in terms.iter().enumerate() {
            let wanted = term.offset - term.weight * term.error - term.cross * terms[partner(self.rows, index)].error;
            let lack = wanted - self.rows[index].impulse;
            for (place, jacobian) in ends[index].iter().flatten() {
                (0..D::FREEDOMS).for_each(|i| changes[*place][i] += jacobian[i] * lack);
            }
        }
        matrix.solve(changes);
        for (term, ends) in terms.iter_mut().zip(&*ends) {
            let change: f64 = ends.iter().flatten().map(|(place, jacobian)| dot::<D>(jacobian, &changes[*place])).sum();
            term.next_error = term.error + change;
        }
        for index in 0..terms.len() {
            let (other, term) = (terms[partner(self.rows, index)].next_error, &mut terms[index]);
            term.next_impulse = term.offset - term.weight * term.next_error - term.cross * other;
        }
        *self.work += 2 * terms.len();
    }

    /// The greatest speed by which the last proposal breaks a law: `|p − project(p − m e)| / m`.
    pub fn residual(&self, with_give: bool) -> f64 {
        let (terms, mut most) = (&self.newton.terms, 0.0);
        let error = |index: usize| {
            let term = &terms[index];
            term.next_error
                + if with_give { (term.next_impulse - self.rows[index].anchor) / term.stiffness } else { 0.0 }
        };
        for (index, row) in self.rows.iter().enumerate() {
            let (impulse, scale, other) =
                (terms[index].next_impulse, length_scale(row, self.extent), partner(self.rows, index));
            let impulses = [impulse, if other > index { terms[other].next_impulse } else { 0.0 }];
            // Under a heavy load, a share of the impulse too small to matter would still throw a light body.
            let mobility = row
                .mobility
                .at_least(self.rows[other].mobility)
                .at_most(self.tolerance / (TOUCH * scale * length(impulses)));
            let residual = match &row.law {
                Law::Off | Law::Partner => continue,
                Law::Spring { weight } if *weight < terms[index].stiffness => {
                    (terms[index].next_error * weight + impulse).abs() * mobility / (weight * mobility + 1.0)
                }
                Law::Equal | Law::Spring { .. } => error(index).abs(),
                Law::AtLeast => error(index).at_most(impulse * mobility).abs(),
                Law::Friction(_) => {
                    let ([x, y], errors) = (
                        impulses.map(|part| part * mobility),
                        [error(index), if other > index { error(other) } else { 0.0 }],
                    );
                    let held = capped([x - errors[0], y - errors[1]], mobility * terms[index].limit);
                    length([x - held[0], y - held[1]])
                }
            };
            if residual.is_nan() {
                return f64::INFINITY;
            }
            most = most.at_least(residual * scale);
        }
        most
    }

    /// Makes the last proposal the best state, if it is better or good enough.
    pub fn offer(&mut self, residual: f64) {
        if residual > self.best.at_least(self.tolerance) || residual.is_infinite() {
            return;
        }
        self.best = residual;
        let Newton { terms, nodes, matrix, changes, .. } = &mut *self.newton;
        for (body, node) in self.bodies.iter_mut().zip(nodes).filter_map(|(body, node)| Some((body, (*node)?))) {
            let change = &changes[matrix.places[node]];
            body.velocity += Twist {
                linear: Vector::build(|axis| change[axis]),
                angular: Spin::build(|axis| change[D::AXES + axis]),
            };
        }
        for (row, term) in self.rows.iter_mut().zip(terms) {
            (row.impulse, term.error) = (term.next_impulse, term.next_error);
        }
    }
}
