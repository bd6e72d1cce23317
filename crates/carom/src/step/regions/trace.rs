//! Follows one body through the regions near it, piece by piece.
//!
//! A piece ends where the centre of mass enters or leaves a field, so flight through fields is exact. Buoyancy
//! is taken halfway along each piece, which is the position Verlet method and adds no energy over time.

use std::f64::consts::TAU;

use super::fields::Passage;
use super::fluids::calming;
use super::{Expected, Regions};
use crate::collision::Path;
use crate::contacts::PairState;
use crate::dynamics::Current;
use crate::math::{Dim, Real, Rotation, Spin, Twist, Vector};
use crate::tuning::{MOST_PIECES, MOST_TURN, PASSING, STIFFEST};
use crate::world::State;

/// A flight from the start of the step.
struct Trace<D: Dim> {
    /// How long it lasts, and how many pieces it took.
    span: f64,
    pieces: usize,
    /// Means over the span.
    buoyancy: Twist<D>,
    field: Vector<D>,
    current: Current<D>,
    velocity: Twist<D>,
    end: Path<D>,
}

impl<D: Dim> Regions<D> {
    /// Gives the body in hand the forces of its regions for this step, and the path that follows.
    pub(super) fn bend_path(&mut self, state: &mut State<D>, body: u32) {
        let (sim, dt) = (&state.bodies[body], state.dt);
        let (force, is_held) = (sim.force, sim.supported || !sim.joints.is_empty());
        let mut trace = self.trace(state, body, is_held, dt);
        trace.apply(state, body, is_held);
        // What lies beyond an impact is never reached.
        if trace.pieces > 1
            && !is_held
            && let Some(time) = first_hit(state, body)
        {
            state.bodies[body].force = force;
            trace = self.trace(state, body, is_held, time.at_least(dt / MOST_PIECES));
            trace.apply(state, body, is_held);
        }
        self.expected[body as usize] = Some(Expected {
            field: trace.field,
            spin: (trace.pieces > 1 && trace.span == dt && trace.is_turned() && !is_held)
                .then_some(trace.end.velocity.angular),
        });
    }

    /// A body that contacts or joints hold is taken to keep its velocity, since its own forces do not say how it moves.
    fn trace(&mut self, state: &mut State<D>, body: u32, is_held: bool, until: f64) -> Trace<D> {
        let sim = &state.bodies[body];
        let (start, force) = (sim.path, sim.force);
        let stiffness = self.stiffness(state, sim);
        let by_travel = if self.fluids.is_empty() { 0.0 } else { start.travel(until, sim.swing) / sim.thickness };
        let by_bobbing = if is_held { 0.0 } else { stiffness.sqrt() * until / MOST_TURN };
        let length = until / (by_travel / PASSING).at_least(by_bobbing).ceil().at_least(1.0).at_most(MOST_PIECES);
        let steady_for = if is_held { until } else { length };
        let excess = stiffness * steady_for * steady_for - f64::from(STIFFEST);
        for (field, is_inside) in &mut self.fields {
            *is_inside = Passage::new(state, *field, body).is_inside(&start, 0.0);
        }

        let (zero, mut path) = (Twist::zero(), start);
        let (field, current) = (Vector::zero(), Current::none());
        let mut sum = Trace { span: 0.0, pieces: 0, buoyancy: zero, field, current, velocity: zero, end: start };
        // A body that hovers on the edge of a field crosses it without end. The means so far then stand for the rest.
        while sum.span < until && sum.pieces < 3 * MOST_PIECES as usize {
            let (from, sim) = (sum.span, &state.bodies[body]);
            let end = if from + 1.5 * length > until { until } else { from + length };
            (path.drift, path.acceleration) = (zero, zero);
            let middle = (path.placement_at(0.5 * (from + end)), 0.5 * (from + end));
            let mut immersion = self.immersion(state, sim, middle.0, middle.1);
            if excess > 0.0 {
                immersion.force = self.steadied(state, sim, middle, immersion.force, steady_for);
                if let Some(surface) = immersion.surface {
                    immersion.force += calming(state, sim, &path, surface, excess, steady_for);
                }
            }
            let inside = self.fields.iter().filter(|field| field.1);
            let field =
                inside.fold(Vector::zero(), |sum, field| sum + Passage::new(state, field.0, body).acceleration());
            if !is_held {
                let sim = &mut state.bodies[body];
                sim.path = path;
                sim.force = force + immersion.force + Twist { linear: field * sim.mass.mass, ..zero };
                sim.set_current(immersion.current);
                sim.fly(&state.environment, end);
                path = sim.path;
            }

            let crossings = self.fields.iter().enumerate().filter_map(|(index, &(field, is_inside))| {
                Some((Passage::new(state, field, body).crossing(&path, is_inside, from, end)?, index))
            });
            let crossing = crossings.reduce(|first, other| if other.0 < first.0 { other } else { first });
            crossing.into_iter().for_each(|(_, index)| self.fields[index].1 ^= true);
            let end = crossing.map_or(end, |(time, _)| time);
            let span = end - from;
            sum.span = end;
            sum.pieces += 1;
            sum.buoyancy += immersion.force * span;
            sum.field += field * span;
            sum.current.add(immersion.current.rate * span, immersion.current.flow);
            sum.velocity += path.velocity_at(from + 0.5 * span) * span;
            if is_held {
                path.advance(end);
            } else {
                let sim = &mut state.bodies[body];
                // `advance` counts a torque's work along the first spin. That of a tumbling body swings meanwhile.
                let swing = (path.acceleration.angular - sim.driven_acceleration().angular) * (0.5 * span * span);
                sim.advance(end);
                sim.add_spin_energy(immersion.force.angular.dot(swing));
                path = sim.path;
            }
        }
        sum.end = path;
        let sim = &mut state.bodies[body];
        sim.path = start;
        sim.force = force;
        sum.into_means()
    }
}

impl<D: Dim> Trace<D> {
    fn into_means(self) -> Self {
        let per_time = self.span.inverse_or_zero();
        Self {
            buoyancy: self.buoyancy * per_time,
            field: self.field * per_time,
            current: Current { rate: self.current.rate * per_time, ..self.current },
            velocity: self.velocity * per_time,
            ..self
        }
    }

    /// The solvers and the queue see the mean force. If nothing touches the body, it ends as the trace does.
    fn apply(&self, state: &mut State<D>, body: u32, is_held: bool) {
        let sim = &mut state.bodies[body];
        sim.force += self.buoyancy + Twist { linear: self.field * sim.mass.mass, ..Twist::zero() };
        sim.set_current(self.current);
        sim.fly(&state.environment, state.dt);
        if self.pieces == 1 || self.span == 0.0 || is_held {
            return;
        }
        let (path, per_time) = (&mut sim.path, 1.0 / self.span);
        let change = (self.end.velocity - path.velocity) * per_time;
        path.acceleration.linear = change.linear;
        let mut mean = self.velocity;
        if self.is_turned() {
            path.acceleration.angular = change.angular;
            let turn = self.end.placement.rotation.after(path.placement.rotation.inverse());
            mean.angular = nearest_turn(turn, mean.angular * self.span) * per_time;
        }
        let drift = mean - path.velocity_at(0.5 * self.span);
        path.drift = Twist { angular: if self.is_turned() { drift.angular } else { Spin::zero() }, ..drift };
    }

    /// Whether a fluid has had a part in how it turns.
    fn is_turned(&self) -> bool {
        !self.buoyancy.angular.is_zero()
    }
}

/// Of the rotation vectors that make `turn`, which differ by whole turns, the nearest to `sum`. In 2D turns simply add.
fn nearest_turn<D: Dim>(turn: Rotation<D>, sum: Spin<D>) -> Spin<D> {
    if D::IS_2D {
        return sum;
    }
    let (vector, angle) = (turn.vector(), turn.vector().length());
    let axis = vector * angle.inverse_or_zero();
    vector + axis * (TAU * ((sum.dot(axis) - angle) / TAU).round())
}

/// When a body's present path first takes it into something solid.
fn first_hit<D: Dim>(state: &State<D>, body: u32) -> Option<f64> {
    let (view, mut walk) = (state.view(), state.pairs.walk(body));
    let pairs = std::iter::from_fn(|| state.pairs.next(&mut walk)).map(|id| state.pairs.get(id));
    let hits = pairs.filter(|pair| !matches!(pair.state, PairState::Sensor | PairState::Passing)).filter_map(|pair| {
        let paths = view.bodies(pair).map(|sim| &sim.path);
        view.with_shapes(pair, paths, |shapes| shapes.first_hit(0.0, state.dt, 0.0, &mut 0))
    });
    hits.reduce(Real::at_most)
}
