//! A contact through one piece of a rigid step. Its plane is fixed to one body and its points to the
//! other, and each turns with its own.

use super::Queue;
use super::contact_rows::PointGoal;
use super::group::{GroupContact, GroupPoint, Role};
use super::motion::{Motion, Span};
use crate::contacts::{Contact, Pair, PairState, pack, unpack};
use crate::dynamics::{BodySim, Symmetry};
use crate::joints::JacobianRow;
use crate::math::{Array, Dim, Real, Spin, Vector};
use crate::solver::{Law, System, contact_sag};
use crate::tuning::{GUARD, MOST_TURN, PARTED, PASSING, REST, TOUCH};
use crate::world::{Approach, State};

/// One point, halfway through the piece and at its end.
#[derive(Clone, Copy)]
struct MovedPoint<D: Dim> {
    middle: [Vector<D>; 2],
    end: [Vector<D>; 2],
    end_gap: f64,
}

pub struct TurningContact<D: Dim> {
    /// Which body has the plane.
    holder: usize,
    symmetries: [Symmetry<D>; 2],
    radii: [f64; 2],
    /// From the first centre of mass to the second.
    apart: Vector<D>,
    middle_normal: Vector<D>,
    end_normal: Vector<D>,
    points: D::Points<MovedPoint<D>>,
    /// The loads that its points had before the piece, as forces.
    loads: D::Points<f64>,
}

impl<D: Dim> Queue<D> {
    /// Measures the group's resting pairs for a piece of at most `span`. One that is out of reach, or
    /// bouncing away, goes back to the queue. The points' impulses are last time's forces.
    pub(super) fn measure_contacts(&mut self, state: &mut State<D>, span: f64) {
        self.group.contacts.clear();
        self.group.points.clear();
        self.rigid.contacts.clear();
        for index in 0..self.group.links.len() {
            let pair = *state.pairs.get(self.group.links[index]);
            let is_gone =
                self.entry(pair.id).abandoned || pair.bodies.iter().any(|&body| self.budgets.get(body).removed);
            if matches!(pair.state, PairState::Solving | PairState::Rested)
                && !is_gone
                && !self.measure_contact(state, &pair, span)
            {
                state.pairs.get_mut(pair.id).hand_to(PairState::Queued);
            }
        }
    }

    fn measure_contact(&mut self, state: &State<D>, pair: &Pair, span: f64) -> bool {
        let (view, time, size) = (state.view(), self.group.time, f64::from(pair.size));
        let members = pair.bodies.map(|body| &self.group.members[self.budgets.get(body).member as usize]);
        let ([a, b], bodies, colliders) = (members, view.bodies(pair), view.colliders(pair));
        let spin = (a.start.angular.length() * f64::from(colliders[0].swing > 0.0))
            .at_least(b.start.angular.length() * f64::from(colliders[1].swing > 0.0));
        let span = span.at_most(MOST_TURN / spin);
        let turning = a.start.angular.length() * colliders[0].swing + b.start.angular.length() * colliders[1].swing;
        let falling = bodies[1].pull(state.environment.gravity).length() * span;
        let horizon = ((b.start.linear - a.start.linear).length() + turning + falling) * span + GUARD * size;
        let sight = view.sight(pair, time, [horizon, horizon, PASSING * size], &mut { pair.cache.hint });
        let Some(sight) = sight.ok().filter(|sight| !sight.is_short_of_rim) else { return false };
        let (first, normal) = (self.group.points.len(), sight.manifold.normal);
        let turning = TurningContact {
            holder: sight.holder,
            symmetries: [0, 1].map(|side| colliders[side].symmetry(members[side].placement.rotation)),
            radii: colliders.map(|collider| collider.geometry.radius),
            apart: b.placement.position - a.placement.position,
            middle_normal: normal,
            end_normal: normal,
            points: Array::build(|_| MovedPoint { middle: [normal; 2], end: [normal; 2], end_gap: 0.0 }),
            loads: Array::build(|_| 0.0),
        };
        let points = sight.manifold.points().iter().map(|point| GroupPoint::new(sight.arms(point), point.gap));
        self.group.points.extend(points);
        let mut contact = self.describe(state, pair, &sight, first);
        let slowest =
            self.group.openings(&contact, |member| self.group.members[member].start).fold(f64::INFINITY, Real::at_most);
        // An overlap must be pushed apart first, or the pair would go on bouncing inside it.
        let is_leaving = slowest * span > REST * size - contact.gap.at_most(0.0) && !contact.is_too_low(slowest);
        let has_left = contact.gap > PARTED * size;
        // Given back at once, a pair that only its bodies' drift closes would hit again for ever.
        if pair.material.restitution > 0.0
            && (is_leaving || has_left)
            && self.entries[pair.id as usize].rested_at != time
        {
            self.group.points.truncate(first);
            return false;
        }
        if self.entries[pair.id as usize].rested_at == time && pair.state == PairState::Solving {
            contact.role = Role::Breach;
        }
        if pair.material.has_extras {
            let load = if pair.solve.loaded { state.pairs.contacts[pair.id as usize].load().into() } else { 0.0 };
            let (friction, resistances) =
                view.resting_surface(pair, (self.group.points[first].arms, normal), [time, time + span], load);
            contact.surface.friction = friction.into();
            contact.surface.resistances = resistances.map(f64::from);
        }
        if pair.solve.loaded {
            recall_loads(&mut contact, &mut self.group.points[first..], &state.pairs.contacts[pair.id as usize]);
        }
        let loads = Array::build(|index| self.group.points.get(first + index).map_or(0.0, |point| point.impulse));
        self.rigid.contacts.push(TurningContact { loads, ..turning });
        self.group.contacts.push(contact);
        true
    }
}

/// From the centre of pressure to each point, with the point's share of the load.
fn spread<D: Dim>(points: &[GroupPoint<D>], normal: Vector<D>) -> impl Fn(&GroupPoint<D>) -> (Vector<D>, f64) + use<D> {
    let per_load = points.iter().map(|point| point.impulse.at_least(0.0)).sum::<f64>().inverse_or_zero();
    let share = move |point: &GroupPoint<D>| point.impulse.at_least(0.0) * per_load;
    let centre = points.iter().fold(Vector::zero(), |sum, point| sum + point.arms[1] * share(point));
    move |point| ((point.arms[1] - centre).across(normal), share(point))
}

/// A stored contact has one friction force and one torque. They are shared out by load.
fn recall_loads<D: Dim>(contact: &mut GroupContact<D>, points: &mut [GroupPoint<D>], stored: &Contact<D>) {
    let (mut stored, normal) = (*stored, contact.normal);
    let places: D::Points<_> =
        Array::build(|index| points.get(index).map_or(([normal; 2], 0.0), |point| (point.arms, point.gap)));
    stored.renew(normal, 0.0, &places.as_ref()[..points.len()], true);
    let (force, torque) = (unpack::<D>(&stored.sliding_and_twisting), f64::from(stored.sliding_and_twisting[3]));
    let rolling = unpack::<D>(&stored.rolling_and_limit).as_spin();
    if !(f64::from(stored.load()) + force.squared() + torque + rolling.squared()).is_finite() {
        return;
    }
    points
        .iter_mut()
        .zip(stored.points.as_ref())
        .for_each(|(point, stored)| point.impulse = stored.arm_b_and_load[3].into());
    let spread = spread(points, normal);
    let inertia: f64 = points.iter().map(&spread).map(|(offset, share)| offset.squared() * share).sum();
    let is_patch = !D::IS_2D && inertia > TOUCH * TOUCH * contact.size * contact.size;
    for point in points.iter_mut().filter(|_| contact.surface.friction > 0.0) {
        let (offset, share) = spread(point);
        point.sliding =
            (force + if is_patch { normal.cross3(offset) * (torque / inertia) } else { Vector::zero() }) * share;
    }
    if contact.surface.resistances != [0.0; 2] {
        contact.resisted = rolling + if D::IS_2D || is_patch { Spin::zero() } else { normal.as_spin() * torque };
    }
}

impl<D: Dim> TurningContact<D> {
    /// Follows the bodies' latest guesses.
    pub fn follow(&mut self, contact: &GroupContact<D>, points: &[GroupPoint<D>], motions: &[Motion<D>]) {
        let ([a, b], normal, [radius_a, radius_b]) =
            (contact.members.map(|member| &motions[member]), contact.normal, self.radii);
        let turns = [self.symmetries[0].visible_turn(a.turn), self.symmetries[1].visible_turn(b.turn)];
        let end_apart = self.apart + (b.shift.linear - a.shift.linear);
        self.end_normal = turns[self.holder].apply(normal);
        for (point, moved) in points[contact.points.clone()].iter().zip(self.points.as_mut()) {
            // A round shape touches with the point of its core, whatever its spin.
            let cores = [point.arms[0] - normal * radius_a, point.arms[1] + normal * radius_b];
            let ends = [(0, a), (1, b)].map(|(side, motion)| {
                let symmetry = &self.symmetries[side];
                motion.turn.apply(symmetry.hub)
                    + symmetry.carry(cores[side] - symmetry.hub, turns[side], [normal, self.end_normal])
            });
            let (before, after) = (self.apart + (cores[1] - cores[0]), end_apart + (ends[1] - ends[0]));
            if self.symmetries.iter().all(Symmetry::is_ball) {
                self.end_normal = after.direction().unwrap_or(normal);
            }
            self.middle_normal = (normal + self.end_normal).direction().unwrap_or(normal);
            // Both bodies are pushed at one place, which keeps their angular momentum.
            let arms = |cores: [Vector<D>; 2], normal: Vector<D>, apart: Vector<D>| match self.holder {
                0 => [cores[1] - normal * radius_b + apart, cores[1] - normal * radius_b],
                _ => [cores[0] + normal * radius_a, cores[0] + normal * radius_a - apart],
            };
            *moved = MovedPoint {
                middle: arms(
                    [0, 1].map(|side| (cores[side] + ends[side]) * 0.5),
                    self.middle_normal,
                    (self.apart + end_apart) * 0.5,
                ),
                end: arms(ends, self.end_normal, end_apart),
                end_gap: point.gap + (self.end_normal.dot(after) - normal.dot(before)),
            };
        }
    }

    /// The rows of the move: no gap may end below zero, and no overlap may grow.
    pub fn add_move_rows(
        &self,
        contact: &mut GroupContact<D>,
        points: &[GroupPoint<D>],
        system: &mut System<D>,
        motions: &[Motion<D>],
        span: Span,
    ) {
        let (ends, h, first) = (contact.members.map(|member| &motions[member]), span.length, contact.points.start);
        let goals: D::Points<_> = Array::build(|index| {
            let (gap, moved) = (points.get(first + index).map_or(0.0, |point| point.gap), &self.points[index]);
            let rate = self.middle_normal.dot(ends[1].mean.at(moved.middle[1]) - ends[0].mean.at(moved.middle[0]));
            let curve = (moved.end_gap - gap) / h - rate;
            let room = if gap > TOUCH * contact.size { gap / h } else { 0.0 };
            PointGoal::new(moved.middle, Some(-room - curve))
        });
        contact.add_rows(
            system,
            points,
            self.middle_normal,
            |index| goals[index - first],
            |row| Motion::adapt(ends, row, h),
        );
    }

    /// Whether a point ends deeper than this fraction of the pair's size.
    pub fn overlaps(&self, contact: &GroupContact<D>, depth: f64) -> bool {
        self.points.as_ref()[..contact.points.len()].iter().any(|moved| moved.end_gap < -depth * contact.size)
    }

    /// The rows that push overlaps apart, without friction. Their rates are displacements over the piece's length.
    pub fn add_correction_rows(&self, contact: &GroupContact<D>, system: &mut System<D>, span: Span) {
        for moved in &self.points.as_ref()[..contact.points.len()] {
            let target = span.closing(-moved.end_gap, contact.size) - moved.end_gap.at_least(0.0) / span.length;
            system.add(contact.members, JacobianRow::pushing(self.end_normal, moved.end), Law::AtLeast, target);
        }
    }

    /// The rows that settle the velocities at the end. The points' impulses are for the whole piece.
    pub fn add_settle_rows(&self, contact: &mut GroupContact<D>, points: &[GroupPoint<D>], system: &mut System<D>) {
        let first = contact.points.start;
        let goals: D::Points<_> = Array::build(|index| {
            let (point, moved) = (&points[(first + index).min(contact.points.end - 1)], &self.points[index]);
            let touches =
                point.impulse > 0.0 && moved.end_gap <= REST * contact.size || moved.end_gap <= TOUCH * contact.size;
            PointGoal::new(moved.end, touches.then_some(0.0))
        });
        contact.add_rows(system, points, self.end_normal, |index| goals[index - first], |row| row);
    }

    /// Keeps the piece's loads in the pair, and reports a hit that it absorbed.
    pub fn store(
        &self,
        state: &mut State<D>,
        contact: &GroupContact<D>,
        points: &[GroupPoint<D>],
        system: &System<D>,
        span: Span,
    ) {
        let (id, points, normal) = (contact.id, &points[contact.points.clone()], self.end_normal);
        let (pair, old) = (state.pairs.get(id), &state.pairs.contacts[id as usize]);
        let [speed, time] =
            if pair.state == PairState::Solving { [old.arrival_speed, old.arrival_time] } else { [0.0; 2] };
        let time = f64::from(time).at_least(span.time);
        let impulse: f64 = points.iter().map(|point| point.impulse.at_least(0.0)).sum();
        let (mut stored, per_time, spread) = (Contact::<D>::empty(), span.force(1.0, 0.0), spread(points, normal));
        let (mut sliding, mut twisting, mut gap, mut sag) =
            (Vector::<D>::zero(), Spin::<D>::zero(), f64::INFINITY, 0f64);
        for (index, (point, moved)) in points.iter().zip(self.points.as_ref()).enumerate() {
            let load = span.force(point.impulse.at_least(0.0), self.loads[index]);
            stored.points[index].arm_a_and_gap = pack(moved.end[0], moved.end_gap as f32);
            stored.points[index].arm_b_and_load = pack(moved.end[1], load as f32);
            sliding += point.sliding;
            twisting += spread(point).0.cross(point.sliding);
            // The guard must allow for where an overlap begins, as well as where it ends.
            gap = gap.at_most(if point.gap < 0.0 { moved.end_gap.at_most(point.gap) } else { moved.end_gap });
            sag = sag.at_least(contact_sag(
                load * system.rows[contact.first_row + index].mobility,
                pair.anchored,
                span.dt,
            ));
        }
        // The guard sweeps the true shapes, which may be deeper than any of these points.
        let nearest = points.iter().fold(f64::INFINITY, |nearest, point| nearest.at_most(point.gap));
        gap += (contact.gap - nearest).at_most(0.0);
        let twisting = if D::IS_2D { 0.0 } else { (twisting + contact.resisted).dot(normal.as_spin()) };
        let rolling = contact.resisted.across(normal) * per_time;
        stored.normal_and_friction = pack(normal, pair.material.friction);
        stored.sliding_and_twisting = pack(sliding * per_time, (twisting * per_time) as f32);
        stored.rolling_and_limit = Array::build(|axis| rolling.components().get(axis).map_or(0.0, |&part| part as f32));
        stored.impulse = impulse as f32;
        stored.arrival_speed = if impulse > 0.0 { 0.0 } else { speed };
        stored.arrival_time = time as f32;
        state.pairs.contacts[id as usize] = stored;

        let pair = state.pairs.get_mut(id);
        pair.state = PairState::Solving;
        pair.solve.gap = if contact.role == Role::Breach { pair.solve.gap.at_most(gap as f32) } else { gap as f32 };
        pair.solve.sag = (sag / contact.size) as f32;
        pair.solve.point_count = points.len() as u8;
        pair.solve.is_carried = false;
        pair.solve.loaded = impulse > 0.0;
        let pair = *pair;
        if pair.solve.loaded {
            let (speed, time) = (f64::from(speed), time.at_most(span.time + span.length));
            // A later touch is reported when the step ends, since a hit may yet come before it.
            if time == span.time {
                state.set_touching(id, true, time);
            }
            for &body in pair.bodies.iter().filter(|_| !pair.anchored) {
                state.motion_bounds[body as usize].in_pile = true;
            }
            if speed > 0.0 {
                let weight = contact.pressing * (span.time + span.length - time);
                let point = arrival_point(&state.bodies[pair.bodies[1]], time) + stored.arms_of_pressure()[1];
                state.report_impact(
                    id,
                    &Approach { is_impact: true, time, point, normal, speed },
                    impulse * speed / (speed + weight),
                );
            }
        }
        // A bouncy pair that has come apart must bounce when it next meets.
        if pair.material.restitution > 0.0 && gap > PARTED * contact.size {
            state.pairs.get_mut(id).hand_to(PairState::Queued);
        }
    }
}

/// Up to the hit it flew on as it started, whatever its fitted path says.
fn arrival_point<D: Dim>(body: &BodySim<D>, time: f64) -> Vector<D> {
    body.path.placement.position + body.path.velocity.linear * (time - body.path.time)
}
