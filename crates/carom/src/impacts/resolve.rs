//! Gives a group its impulses, and reports its impacts.

use super::Queue;
use super::contact_rows::PointGoal;
use super::group::{Group, GroupBody, GroupContact, Role};
use crate::contacts::PairState;
use crate::dynamics::Locks;
use crate::math::{Dim, Real, Rotation, Spin, Twist, Vector};
use crate::solver::MOST_RIGID_BODIES;
use crate::tuning::{MOST_ROUNDS, NOISE, PAIR_IMPACTS, PARTED, PASSING, REST, ROOT_PRECISION, SEAM, SHALLOW, TOUCH};
use crate::world::{Approach, Hook, Meeting, State};

impl<D: Dim> GroupContact<D> {
    /// Whether leaving at `speed` would be a bounce too low to count.
    pub fn is_too_low(&self, speed: f64) -> bool {
        speed * speed <= 2.0 * self.pressing * REST * self.size
    }
}

impl<D: Dim> Queue<D> {
    fn approach(&self, state: &State<D>, contact: &GroupContact<D>) -> Approach<D> {
        let points = &self.group.points[contact.points.clone()];
        let arm = points.iter().fold(Vector::zero(), |sum, point| sum + point.arms[1]) * (1.0 / points.len() as f64);
        let path = &state.bodies[self.group.members[contact.members[1]].body].path;
        let time = self.group.time;
        Approach {
            is_impact: true,
            time,
            point: path.position_at(time) + arm,
            normal: contact.normal,
            speed: contact.speed,
        }
    }

    /// Lets the hook change or cancel each impact of the group.
    pub(super) fn call_hook(&mut self, state: &mut State<D>, hook: Hook<'_, D>) {
        for index in 0..self.group.contacts.len() {
            let contact = &self.group.contacts[index];
            if contact.role != Role::Impact || contact.is_dropped {
                continue;
            }
            let (id, members, pair) = (contact.id, contact.members, state.pairs.get(contact.id));
            let mut pair = *pair;
            pair.material.restitution = state.view().restitution(&pair, contact.speed);
            pair.material.friction = contact.surface.friction as f32;
            let mut meeting = Meeting::new(state, &pair, self.approach(state, contact));
            hook(&mut meeting);

            let is_spent = self.entry(id).impacts >= PAIR_IMPACTS;
            let contact = &mut self.group.contacts[index];
            contact.surface.friction = meeting.friction.into();
            if meeting.restitution != pair.material.restitution && !is_spent {
                contact.restitution = meeting.restitution.into();
            }
            if meeting.cancelled {
                contact.is_dropped = true;
                state.pairs.get_mut(id).hand_to(PairState::Passing);
            }
            for (side, member) in members.into_iter().enumerate() {
                let member = &mut self.group.members[member];
                member.given_velocity = meeting.velocities_after[side].or(member.given_velocity);
                if meeting.removals[side] && !std::mem::replace(&mut self.budgets.get_mut(member.body).removed, true) {
                    self.removed.push(member.body);
                }
            }
        }
    }

    /// Solves the group's impacts, if it has any. Each member then starts from its new velocity.
    pub(super) fn resolve(&mut self, state: &mut State<D>) {
        if self.group.contacts.is_empty() {
            return;
        }
        for contact in &mut self.group.contacts {
            if contact.is_too_low(contact.restitution * contact.speed) {
                contact.restitution = 0.0;
            }
            if contact.is_too_low(contact.speed) {
                contact.grip = 0.0;
            }
        }
        self.solve_impact(state);
        if self.abandon_crushed(state) {
            self.solve_impact(state);
        }
        let most = self.group.live_contacts().fold(0.0, |most, contact| contact.restitution.at_least(most));
        if most <= 1.0 && self.forbid_gain() * (1.0 + most) < 1.0 && most > 0.0 {
            // So little is left that the contacts would still close. The bodies are jammed, and do not bounce.
            self.group.contacts.iter_mut().for_each(|contact| (contact.restitution, contact.grip) = (0.0, 0.0));
            self.solve_impact(state);
            self.forbid_gain();
        }
        self.group.read_impulses();
        self.group.load_joints(state);
        for index in 0..self.group.contacts.len() {
            let contact = &self.group.contacts[index];
            if contact.role != Role::Support && contact.restitution == 0.0 {
                self.entries[contact.id as usize].rested_at = self.group.time;
                self.struck_pairs.push(contact.id);
            }
            match &self.group.contacts[index] {
                contact if contact.is_dropped || contact.role == Role::Support => {}
                contact if contact.role == Role::Breach => lower_guard(state, contact),
                _ => self.conclude_impact(state, index),
            }
        }
        for (member, body) in
            self.group.members.iter_mut().zip(&self.group.system.bodies).filter(|(member, _)| member.is_movable)
        {
            let (sim, linear) = (&mut state.bodies[member.body], member.given_velocity.unwrap_or(body.velocity.linear));
            member.start = sim.locks.restrain(Twist { linear, ..body.velocity });
            sim.path.velocity = member.start;
        }
    }

    /// Newton's law of restitution: each point that closes at u must open at `e u` or more.
    fn solve_impact(&mut self, state: &State<D>) {
        let group = &mut self.group;
        group.system.bodies.iter_mut().zip(&group.members).for_each(|(body, member)| body.velocity = member.start);
        group.system.rows.clear();
        group.add_joints_to_impact(state);
        let (mut speed, mut least_size, mut bounces) = (0.0, f64::INFINITY, false);
        for contact in group.contacts.iter_mut().filter(|contact| !contact.is_dropped) {
            // In part of a pile, a support's closing speed is the soft solver's to deal with.
            let is_left_alone =
                contact.role == Role::Support && !group.is_whole && !state.pairs.get(contact.id).anchored;
            let (start, normal, belt) =
                (contact.members.map(|member| group.members[member].start), contact.normal, contact.surface.velocity);
            let (restitution, grip) = (if is_left_alone { -1.0 } else { contact.restitution }, contact.grip);
            let goal = |index: usize| {
                let point = &group.points[index];
                let relative = point.relative(start);
                let opening = restitution * (-normal.dot(relative)).at_least(0.0);
                PointGoal { slip: (relative + belt) * -grip, ..PointGoal::new(point.arms, Some(opening)) }
            };
            contact.add_rows(&mut group.system, &group.points, normal, goal, |row| row);
            speed = contact.speed.at_least(speed);
            least_size = contact.size.at_most(least_size);
            bounces |= contact.restitution > 0.0;
        }
        // What a solve leaves undone in a contact or a joint, its next solve takes up. A bounce has no next.
        let (speed, is_exact) = (speed.at_least(NOISE * least_size / state.dt), group.is_whole);
        let precision = match is_exact {
            true if bounces && group.joints.is_empty() => NOISE,
            true => TOUCH,
            false => SEAM,
        };
        if (is_exact || bounces) && group.movable <= MOST_RIGID_BODIES {
            group.system.solve(precision * speed);
        } else {
            group.system.solve_roughly(precision * speed, MOST_ROUNDS);
        }
    }

    /// Scales the impulses back if they have added energy, as restitution with friction can. Work done
    /// by kinematic bodies and moving surfaces does not count. Returns the scale.
    fn forbid_gain(&mut self) -> f64 {
        let Group { members, system, .. } = &mut self.group;
        // Scaled by `s`, the impulses add `s linear + s² quadratic / 2`.
        let (mut linear, mut quadratic) = (0.0, 0.0);
        for row in &system.rows {
            let before = row.jacobian.rate(&row.bodies.map(|member| members[member].start));
            linear += row.impulse * (before - row.drive.unwrap_or(before));
            quadratic += row.impulse * (row.rate(&system.bodies) - before);
        }
        if quadratic > 0.0 && 2.0 * linear + quadratic > ROOT_PRECISION * quadratic {
            let scale = (-2.0 * linear / quadratic).at_least(0.0);
            for (body, member) in system.bodies.iter_mut().zip(&*members) {
                body.velocity = member.start + (body.velocity - member.start) * scale;
            }
            system.rows.iter_mut().for_each(|row| row.impulse *= scale);
            return scale;
        }
        1.0
    }

    /// Gives up on a kinematic body that presses something against what cannot give way.
    fn abandon_crushed(&mut self, state: &mut State<D>) -> bool {
        let group = &self.group;
        let is_press = |members: &[GroupBody<D>], contact: &GroupContact<D>| {
            let first = &members[contact.members[0]];
            !contact.is_dropped && !first.is_movable && !first.start.is_zero()
        };
        let Some(press) = group.contacts.iter().find(|contact| is_press(&group.members, contact)) else { return false };
        // Whatever one body holds can move with it. It takes a lock, or a second that moves otherwise, to press against.
        let press = &group.members[press.members[0]];
        let opposes = |member: &GroupBody<D>| match member.is_movable {
            true => state.bodies[member.body].locks != Locks::NONE,
            false => {
                member.body != press.body && !((member.start - press.start).is_zero() && press.start.angular.is_zero())
            }
        };
        if !group.members.iter().any(opposes) {
            return false;
        }
        let speed = group.live_contacts().fold(0.0, |speed, contact| speed.at_least(contact.speed));
        let is_unmet = |contact: &GroupContact<D>| {
            let on_level = state.pairs.get(contact.id).anchored;
            on_level
                && group.openings(contact, |member| group.velocity(member)).any(|opening| opening < -PASSING * speed)
        };
        // Rows that all but contradict each other are met, by a throw a hundred times faster than the hit.
        let is_thrown = |member: usize| {
            let change = group.velocity(member) - group.members[member].start;
            PARTED * (change.linear.length() + change.angular.length() * group.system.extent) > speed
        };
        if !group.live_contacts().any(is_unmet) && !(0..group.members.len()).any(is_thrown) {
            return false;
        }
        for contact in &mut self.group.contacts {
            if is_press(&self.group.members, contact) {
                contact.is_dropped = true;
                self.entries[contact.id as usize].abandoned = true;
                self.struck_pairs.push(contact.id);
                state.set_touching(contact.id, true, self.group.time);
                state.set_crushing(contact.id, self.group.time);
            }
        }
        true
    }

    /// Reports an impact, counts it against the budgets, and rests its pair if it did not bounce.
    fn conclude_impact(&mut self, state: &mut State<D>, index: usize) {
        let contact = &self.group.contacts[index];
        let (id, pair, time) = (contact.id, *state.pairs.get(contact.id), self.group.time);
        let entry = &mut self.entries[id as usize];
        if entry.impacts == 0 {
            self.struck_pairs.push(id);
        }
        entry.impacts = entry.impacts.saturating_add(1);
        state.report.stats.dulled_pairs += usize::from(entry.impacts == PAIR_IMPACTS);
        state.report.stats.impacts += 1;

        state.set_touching(id, true, time);
        let impulse: f64 = self.group.points[contact.points.clone()].iter().map(|point| point.impulse).sum();
        // Bodies that lie together jostle as they take up their loads. No game wants to hear that.
        let size = f64::from(pair.size);
        let is_jostle = pair.is_touching()
            && (contact.speed * state.dt < TOUCH * size
                || contact.speed * contact.speed < 2.0 * state.environment.gravity.length() * REST * size);
        if impulse > 0.0 && !is_jostle && !contact.is_too_low(contact.speed) {
            // A body struck at the very end of a step has not moved yet, but is no longer still.
            pair.bodies.iter().for_each(|&body| state.bodies[body].still_for = 0.0);
            state.report_impact(id, &self.approach(state, contact), impulse);
        }
        if contact.restitution == 0.0 {
            let rested = state.pairs.get_mut(id);
            rested.hand_to(PairState::Rested);
            rested.solve.gap = contact.gap as f32;
            return;
        }
        state.set_touching(id, is_jostle, time);
        for &body in &pair.bodies[usize::from(pair.anchored)..] {
            self.budgets.lose(state, body, contact.restitution as f32);
        }
        let scatter = state.view().materials(&pair).map(|material| material.scatter);
        if scatter != [0.0; 2] {
            self.scatter(state, index, scatter[0].at_least(scatter[1]).into());
        }
    }

    /// Turns the velocity at which two bodies part. Momentum and energy stay as they are.
    fn scatter(&mut self, state: &mut State<D>, index: usize, most: f64) {
        let contact = &self.group.contacts[index];
        let Ok([a, b]) = self.group.system.bodies.get_disjoint_mut(contact.members) else { return };
        let parting = b.velocity.linear - a.velocity.linear;
        let Some(heading) = parting.direction() else { return };
        let mut turn = if D::IS_2D {
            Spin::splat(state.random.signed())
        } else {
            let mut draws = std::iter::repeat_with(|| [state.random.signed(), state.random.signed()]);
            let [x, y] = draws.find(|[x, y]| x * x + y * y <= 1.0).unwrap_or_default();
            let [s, t] = heading.tangents();
            (s * x + t * y).as_spin()
        } * most;
        let (give_a, give_b) = (a.inverse_mass.linear.top(), b.inverse_mass.linear.top());
        let share = (give_a + give_b).inverse_or_zero();
        for _ in 0..MOST_ROUNDS {
            let change = Rotation::by(turn).apply(parting) - parting;
            if contact.normal.dot(parting + change) > 0.0 {
                a.velocity.linear -= change * (give_a * share);
                b.velocity.linear += change * (give_b * share);
                return;
            }
            turn = turn * 0.5;
        }
    }
}

/// Lets a pair that the guard has stopped sink a little further before it is stopped again.
fn lower_guard<D: Dim>(state: &mut State<D>, contact: &GroupContact<D>) {
    let pair = state.pairs.get_mut(contact.id);
    let size = f64::from(pair.size);
    let is_deep = pair.anchored && contact.gap < -SHALLOW * size;
    pair.solve.gap = (contact.gap + if is_deep { (PARTED - REST) * size } else { 0.0 }) as f32;
    state.report.stats.impacts += 1;
}
