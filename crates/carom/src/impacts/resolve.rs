//! Gives a group its impulses, and its bodies their paths for the rest of the step.

use super::Queue;
use super::group::{GroupBody, GroupContact, Role};
use crate::contacts::PairState;
use crate::math::{Dim, Real, Rotation, Spin, Twist, Vector};
use crate::tuning::{GUARD_DEPTH, LEVEL_GUARD, NOISE, PAIR_IMPACTS, REST, SEAM, TOUCH};
use crate::world::{Approach, Hook, Meeting, State};

/// A contact that still closes at this fraction of its speed after the solve cannot be met.
const UNMET: f64 = 0.25;
/// A scatter that would send the bodies back into each other is halved, this often at most.
const SCATTER_TRIES: usize = 8;

impl<D: Dim> GroupContact<D> {
    /// Whether leaving at `speed` would be a bounce too low to count.
    fn is_too_low(&self, speed: f64, size: f32) -> bool {
        speed * speed <= 2.0 * self.pressing * REST * f64::from(size)
    }
}

impl<D: Dim> Queue<D> {
    fn approach(&self, state: &State<D>, contact: &GroupContact<D>) -> Approach<D> {
        let rows = &self.group.rows[contact.rows.clone()];
        let arm = rows.iter().fold(Vector::zero(), |sum, row| sum + row.arms[1]) * (1.0 / rows.len() as f64);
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
            pair.material.friction = contact.friction as f32;
            let mut meeting = Meeting::new(state, &pair, self.approach(state, contact));
            hook(&mut meeting);

            let is_spent = self.entry(id).impacts >= PAIR_IMPACTS;
            self.group.set_friction(index, meeting.friction.into());
            let contact = &mut self.group.contacts[index];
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

    pub(super) fn resolve(&mut self, state: &mut State<D>, time: f64) {
        self.set_targets(state);
        self.group.prepare_joints(state);
        self.group.solve();
        if self.abandon_crushed(state) {
            self.group.solve();
        }
        if self.group.live_contacts().all(|contact| contact.restitution <= 1.0)
            && self.group.live_contacts().any(|contact| contact.restitution + contact.grip > 0.0)
        {
            self.group.forbid_gain();
        }
        self.group.load_joints(state);
        for index in 0..self.group.contacts.len() {
            match &self.group.contacts[index] {
                contact if contact.is_dropped || contact.role == Role::Support => {}
                contact if contact.role == Role::Breach => lower_guard(state, contact),
                _ => self.conclude_impact(state, index),
            }
        }
        for member in self.group.members.iter_mut().filter(|member| member.is_movable) {
            let sim = &mut state.bodies[member.body];
            member.velocity.linear = member.given_velocity.unwrap_or(member.velocity.linear);
            sim.path.velocity = sim.locks.restrain(member.velocity);
        }
        self.continue_paths(state, time);
        for member in self.group.members.iter().filter(|member| member.is_movable) {
            self.budgets.stop_if_spent(state, member.body);
        }
    }

    fn set_targets(&mut self, state: &State<D>) {
        let group = &mut self.group;
        for contact in &mut group.contacts {
            let pair = state.pairs.get(contact.id);
            if contact.is_too_low(contact.restitution * contact.speed, pair.size) {
                contact.restitution = 0.0;
            }
            if contact.is_too_low(contact.speed, pair.size) {
                contact.grip = 0.0;
            }
            // In part of a pile, a support's closing speed is the solver's to deal with.
            let is_left_alone = contact.role == Role::Support && !group.is_whole && !pair.anchored;
            let [a, b] = contact.members.map(|member| &group.members[member].start);
            for row in &mut group.rows[contact.rows.clone()] {
                let relative = row.relative([a, b]);
                let closing = (-contact.normal.dot(relative)).at_least(0.0);
                row.slip_offset = contact.surface + (relative + contact.surface) * contact.grip;
                row.target = if is_left_alone { -closing } else { contact.restitution * closing };
            }
        }
    }

    /// Gives up on a kinematic body that presses something against what cannot give way.
    fn abandon_crushed(&mut self, state: &mut State<D>) -> bool {
        let group = &self.group;
        let is_press = |members: &[GroupBody<D>], contact: &GroupContact<D>| {
            let first = &members[contact.members[0]];
            !contact.is_dropped && !first.is_movable && !first.start.is_zero()
        };
        if group.contacts.len() + group.joints.len() < 2
            || !group.contacts.iter().any(|contact| is_press(&group.members, contact))
        {
            return false;
        }
        let speed = group.live_contacts().fold(0.0, |speed, contact| speed.at_least(contact.speed));
        let is_unmet = |contact: &GroupContact<D>| {
            let on_level = state.pairs.get(contact.id).anchored;
            on_level && group.openings(contact, |member| member.velocity).any(|opening| opening < -UNMET * speed)
        };
        if !group.live_contacts().any(is_unmet) {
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
        let impulse: f64 = self.group.rows[contact.rows.clone()].iter().map(|row| row.impulse).sum();
        // Bodies that lie together jostle as they take up their loads. No game wants to hear that.
        let size = f64::from(pair.size);
        let is_jostle = pair.is_touching()
            && (contact.speed * state.dt < TOUCH * size
                || contact.speed * contact.speed < 2.0 * state.environment.gravity.length() * REST * size);
        if impulse > 0.0 && !is_jostle && !contact.is_too_low(contact.speed, pair.size) {
            // A body struck at the very end of a step has not moved yet, but is no longer still.
            pair.bodies.iter().for_each(|&body| state.bodies[body].still_for = 0.0);
            state.report_impact(id, &self.approach(state, contact), impulse);
        }
        if contact.restitution == 0.0 {
            // The gap was measured with the body lifted.
            let gap = contact.gap - state.view().lift(&pair).dot(contact.normal);
            let (rested, body) = (state.pairs.get_mut(id), &mut state.bodies[pair.bodies[1]]);
            rested.hand_to(PairState::Rested);
            rested.solve.gap = gap as f32;
            // A ball that is lifted already would only sink further with each facet of a bowl.
            if pair.anchored && (body.swing > 0.0 || body.lift.dot(contact.normal) <= 0.5 * SEAM * size) {
                body.lean_on(contact.normal, gap, pair.size.into());
            }
            return;
        }
        state.set_touching(id, is_jostle, time);
        for &body in &pair.bodies[usize::from(pair.anchored)..] {
            self.budgets.lose(state, body, contact.restitution as f32);
        }
        let scatter = pair.colliders.map(|collider| state.colliders[collider].material.scatter);
        if scatter != [0.0; 2] {
            self.scatter(state, index, scatter[0].at_least(scatter[1]).into());
        }
    }

    /// Turns the velocity at which two bodies part. Momentum and energy stay as they are.
    fn scatter(&mut self, state: &mut State<D>, index: usize, most: f64) {
        let contact = &self.group.contacts[index];
        let Ok([a, b]) = self.group.members.get_disjoint_mut(contact.members) else { return };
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
        let (give_a, give_b) = (a.response.linear.top(), b.response.linear.top());
        let share = (give_a + give_b).inverse_or_zero();
        for _ in 0..SCATTER_TRIES {
            let change = Rotation::by(turn).apply(parting) - parting;
            if contact.normal.dot(parting + change) > 0.0 {
                a.velocity.linear -= change * (give_a * share);
                b.velocity.linear += change * (give_b * share);
                return;
            }
            turn = turn * 0.5;
        }
    }

    /// A group that holds all it leans on has its accelerations solved again. Part of a pile keeps
    /// the old ones, since solving it alone would pump energy in; only level geometry corrects them.
    fn continue_paths(&mut self, state: &mut State<D>, time: f64) {
        let (group, span) = (&mut self.group, state.dt - time);
        let mut any_holds = false;
        let is_hit = group.live_contacts().any(|contact| {
            contact.role != Role::Support
                && contact.speed * state.dt > REST * f64::from(state.pairs.get(contact.id).size)
        });
        for index in 0..group.contacts.len() {
            let contact = &group.contacts[index];
            let pair = state.pairs.get_mut(contact.id);
            let slowest = group.openings(contact, |member| member.velocity).fold(f64::INFINITY, Real::at_most);
            let rests = slowest * span <= REST * f64::from(pair.size) || contact.is_too_low(slowest, pair.size);
            // Given back at once, a pair that only its bodies' drift closes would hit again for ever.
            // So would two such pairs in turn, if each gave the other back.
            let rests = rests
                || (contact.role != Role::Support || !is_hit) && contact.restitution == 0.0 && !group.joints.is_empty();
            let is_gone = contact.members.iter().any(|&member| self.budgets.get(group.members[member].body).removed);
            let holds = !contact.is_dropped
                && !is_gone
                && pair.state != PairState::Queued
                && rests
                && (group.is_whole || pair.anchored);
            if group.is_whole && !holds && !contact.is_dropped {
                pair.hand_to(PairState::Queued);
            }
            let noise = NOISE * f64::from(pair.size) / state.dt;
            let drifts_in = |opening: f64| opening < -0.25 * noise;
            if !group.is_whole
                && contact.role != Role::Support
                && group
                    .openings(contact, |member| member.velocity + state.bodies[member.body].path.drift)
                    .any(drifts_in)
            {
                contact
                    .members
                    .iter()
                    .for_each(|&member| state.bodies[group.members[member].body].path.drift = Twist::zero());
            }
            group.contacts[index].is_dropped = !holds;
            any_holds |= holds;
        }
        if group.is_whole {
            group
                .members
                .iter()
                .filter(|member| member.is_movable)
                .for_each(|member| state.bodies[member.body].fly(&state.environment, state.dt));
        }
        if !group.is_whole {
            group.joints.clear();
        }
        if !any_holds && group.joints.is_empty() || span <= NOISE * state.dt {
            return;
        }
        for contact in &mut group.contacts {
            let pair = state.pairs.get(contact.id);
            if pair.material.has_extras && group.is_whole {
                contact.resistances = state.view().resistances(pair).map(f64::from);
            }
            group.rows[contact.rows.clone()]
                .iter_mut()
                .for_each(|row| (row.target, row.slip_offset) = (0.0, contact.surface));
        }
        if !group.joints.is_empty() {
            return group.swing(state);
        }
        group.members.iter_mut().for_each(|member| member.start = state.bodies[member.body].path.velocity_at(state.dt));
        group.solve();
        for member in group.members.iter().filter(|member| member.is_movable) {
            let sim = &mut state.bodies[member.body];
            sim.path.acceleration += (member.velocity - member.start) * (1.0 / span);
            sim.mark_supported();
        }
    }
}

/// Lets a pair that the guard has stopped sink a little further before it is stopped again.
fn lower_guard<D: Dim>(state: &mut State<D>, contact: &GroupContact<D>) {
    let pair = state.pairs.get_mut(contact.id);
    let size = f64::from(pair.size);
    let is_deep = pair.anchored && contact.gap < -GUARD_DEPTH * size;
    pair.solve.gap = (contact.gap + if is_deep { (LEVEL_GUARD - REST) * size } else { 0.0 }) as f32;
    state.report.stats.impacts += 1;
}
