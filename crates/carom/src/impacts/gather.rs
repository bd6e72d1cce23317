//! Finds everything that takes part in an impact, or in a piece of a rigid step.

use super::Queue;
use super::contact_rows::Surface;
use super::group::{GroupBody, GroupContact, GroupJoint, GroupPoint, Role};
use super::predict::target;
use crate::base::NONE;
use crate::collision::ManifoldPoint;
use crate::contacts::{Pair, PairManifold, PairState};
use crate::joints::MOST_ROWS;
use crate::math::{Dim, InverseMass, Real, Spin, Twist, Vector};
use crate::solver::MOST_RIGID_BODIES;
use crate::solver::SystemBody;
use crate::tuning::{GUARD, MOST_ROUNDS, NOISE, PAIR_IMPACTS, REST, SHALLOW, SUPPORT_BODIES, TOUCH};
use crate::world::State;

impl<D: Dim> Queue<D> {
    /// Builds the group of the seeds and of the `resumed` body, and brings its bodies to `time`.
    pub(super) fn gather(&mut self, state: &mut State<D>, time: f64, resumed: Option<u32>) {
        self.group.open(time);
        resumed.into_iter().for_each(|body| _ = self.join(state, body));
        for index in 0..self.seeds.len() {
            let pair = state.pairs.get(self.seeds[index]);
            let (bodies, anchored) = (pair.bodies, pair.anchored);
            if !bodies.iter().any(|&body| self.budgets.get(body).removed) {
                bodies[usize::from(anchored)..].iter().for_each(|&body| _ = self.join(state, body));
            }
        }
        self.seeds.clear();

        let mut index = 0;
        while index < self.group.members.len() {
            if self.group.members[index].is_movable {
                self.gather_pairs(state, index);
                self.gather_joints(state, index);
            }
            index += 1;
        }
        if self.group.system.extent == 0.0 {
            self.group.system.extent = 1.0;
        }
        self.group.system.is_rough = !self.budgets.has_work_to_spare() && self.suits_sweeps();
        self.group.is_struck = !self.group.contacts.is_empty();
        if self.group.is_struck {
            for index in 0..self.group.links.len() {
                let id = self.group.links[index];
                if !self
                    .group
                    .contacts
                    .iter()
                    .take_while(|contact| contact.role != Role::Support)
                    .any(|hit| hit.id == id)
                {
                    self.add_support(state, *state.pairs.get(id));
                }
            }
        }
    }

    /// Whether sweeps alone will do for the group. They need about as many rounds as its mass ratio. What they
    /// leave undone in a contact, the next step takes up, but a bounce has no next step.
    fn suits_sweeps(&self) -> bool {
        let group = &self.group;
        let movable = || group.members.iter().zip(&group.system.bodies).filter(|(member, _)| member.is_movable);
        let inverse_masses = || movable().map(|(_, body)| body.inverse_mass.linear.top());
        group.joints.is_empty()
            && group.contacts.iter().all(|contact| contact.restitution == 0.0)
            && movable().all(|(member, _)| self.budgets.get(member.body).island == NONE)
            && inverse_masses().fold(0.0, Real::at_least)
                <= MOST_ROUNDS as f64 * inverse_masses().fold(f64::INFINITY, Real::at_most)
    }

    fn gather_pairs(&mut self, state: &mut State<D>, index: usize) {
        let (body, serial) = (self.group.members[index].body, self.group.serial);
        let mut walk = state.pairs.walk(body);
        while let Some(id) = state.pairs.next(&mut walk) {
            let (entry, pair) = (*self.entry(id), state.pairs.get(id));
            let is_held = matches!(pair.state, PairState::Solving | PairState::Rested);
            if !(is_held || entry.due.is_finite()) || entry.abandoned || entry.group == serial {
                continue;
            }
            let (pair, other) = (*pair, pair.other(body));
            if self.budgets.get(other).removed {
                continue;
            }
            let is_hit = entry.due.is_finite() && self.add_if_hit(state, pair);
            let leans = pair.solve.loaded || pair.state == PairState::Rested;
            let is_near = leans || f64::from(pair.solve.gap) < GUARD * f64::from(pair.size);
            let is_caught = leans && self.in_assembly(state, body);
            if is_hit || is_held && (pair.anchored || self.has_room(state, other, is_near, is_caught)) {
                pair.bodies.into_iter().for_each(|body| _ = self.join(state, body));
                self.group.links.push(id);
                self.entry(id).group = serial;
            } else if is_held && leans {
                self.group.is_whole = false;
            } else if !is_held {
                self.entry(id).group = serial;
            }
        }
    }

    fn gather_joints(&mut self, state: &mut State<D>, index: usize) {
        let body = self.group.members[index].body;
        for place in 0..state.bodies[body].joints.len() {
            let joint = state.bodies[body].joints[place];
            let bodies = state.joints[joint].bodies;
            let other = bodies[0] ^ bodies[1] ^ body;
            let (budget, sim) = (self.budgets.get(other), &state.bodies[other]);
            if !state.joints[joint].is_enabled || budget.removed || sim.set_aside || self.is_done(budget.member, index)
            {
                continue;
            }
            let is_affordable = !state.motion_bounds[other as usize].in_crowd && self.budgets.has_work_to_spare();
            if sim.is_dynamic() && !self.has_room(state, other, true, is_affordable) {
                self.cut_joints.push(joint);
                self.group.is_whole = false;
                continue;
            }
            let mut members = bodies.map(|body| self.join(state, body));
            if state.joints[joint].is_drag() {
                members[0] = self.add_hand(state, joint);
            }
            self.group.joints.push(GroupJoint { joint, members, rows: 0..0, impulses: [0.0; MOST_ROWS] });
        }
    }

    /// Whether a dynamic body may join. A group reaches a few bodies into any island, and all of one
    /// that takes the rigid step or `is_affordable`. A blow to part of a net or a bridge would tear it.
    fn has_room(&self, state: &State<D>, body: u32, is_near: bool, is_affordable: bool) -> bool {
        let count = self.group.movable;
        let in_assembly = self.in_assembly(state, body);
        self.budgets.get(body).member != NONE
            || count < MOST_RIGID_BODIES
                && (self.budgets.is_kept_whole(body)
                    || is_near && (count < SUPPORT_BODIES || is_affordable || in_assembly))
    }

    /// Whether a body is part of an assembly, and the step can still afford all of that.
    fn in_assembly(&self, state: &State<D>, body: u32) -> bool {
        state.motion_bounds[body as usize].in_assembly && self.budgets.has_reserve()
    }

    /// Whether `member` has been gone through before member `index`, and so has what joins the two.
    #[inline]
    pub(super) fn is_done(&self, member: u32, index: usize) -> bool {
        (member as usize) < index && self.group.members[member as usize].is_movable
    }

    fn join(&mut self, state: &mut State<D>, body: u32) -> usize {
        if self.budgets.get(body).member == NONE {
            let (budget, group) = (self.budgets.enrol(body), &mut self.group);
            budget.member = group.members.len() as u32;
            let is_movable = state.bodies[body].is_dynamic() && !budget.stopped;
            if is_movable {
                state.wake(body);
                state.bring_to(body, group.time);
                group.movable += 1;
            }
            let sim = &state.bodies[body];
            let (placement, start) = (sim.path.placement_at(group.time), sim.path.velocity_at(group.time));
            let inverse_mass = if is_movable { sim.response() } else { InverseMass::immovable() };
            group.system.bodies.push(SystemBody { velocity: start, inverse_mass });
            group.members.push(GroupBody { body, is_movable, placement, start, given_velocity: None });
            if is_movable {
                let offset = (placement.position - group.members[0].placement.position).abs().top();
                group.system.extent = group.system.extent.at_least(offset + sim.extent());
            }
        }
        self.budgets.get(body).member as usize
    }

    /// Adds a member that stands for the target of a drag, and is no body.
    fn add_hand(&mut self, state: &State<D>, joint: u32) -> usize {
        let (group, start) = (&mut self.group, Twist::zero());
        let placement = state.joints[joint].frames[0];
        group.system.bodies.push(SystemBody { velocity: start, inverse_mass: InverseMass::immovable() });
        group.members.push(GroupBody { body: NONE, is_movable: false, placement, start, given_velocity: None });
        group.members.len() - 1
    }

    /// Adds a pair that is due in this step, if it is hitting now.
    fn add_if_hit(&mut self, state: &mut State<D>, pair: Pair) -> bool {
        let (view, time, size) = (state.view(), self.group.time, f64::from(pair.size));
        let ([a, b], is_queued) = (view.bodies(&pair), pair.state == PairState::Queued);
        // The two ulps are for scenes laid out in `f32`, far from the origin.
        let rounding = 2.0 * f64::from(f32::EPSILON) * b.path.placement.position.abs().top();
        let hitting = target(&pair) + TOUCH * size + rounding.at_most(REST * size);
        let within = if is_queued { hitting } else { REST * size };
        let Ok(sight) = view.sight(&pair, time, [within, within, 0.0], &mut { pair.cache.hint }) else { return false };

        let (normal, rates) = (sight.manifold.normal, [a, b].map(|body| body.path.motion_at(time)));
        let closes = |point: &ManifoldPoint<D>| {
            let [arm_a, arm_b] = sight.arms(point);
            normal.dot(rates[1].at(arm_b) - rates[0].at(arm_a)) < -0.5 * NOISE * size / view.dt
        };
        // A sweep may have seen a point close that is not among these. Its guard must still be lowered.
        let must_yield = !is_queued && self.entries[pair.id as usize].due == time;
        if sight.gap > hitting || !must_yield && !sight.manifold.points().iter().any(closes) {
            return false;
        }
        // A sweep that ran out of rounds may have stopped in a dip of the fitted path, where nothing could bounce.
        let truly_closes = |point: &ManifoldPoint<D>| {
            let [arm_a, arm_b] = sight.arms(point);
            normal.dot(b.path.velocity_at(time).at(arm_b) - a.path.velocity_at(time).at(arm_a)) < 0.0
        };
        if is_queued && sight.gap > -0.5 * REST * size && !sight.manifold.points().iter().any(truly_closes) {
            return false;
        }
        if is_queued
            && pair.material.has_extras
            && (view.is_open(&pair, time, normal) || sight.gap < -GUARD * size && view.is_one_way(&pair))
        {
            state.pairs.get_mut(pair.id).hand_to(PairState::Passing);
            return false;
        }

        let is_calm = a.calm_steps > 0 || b.calm_steps > 0;
        // A point of a bouncy pair that is not closing now gets its own bounce if it begins to.
        let points = sight
            .manifold
            .points()
            .iter()
            .filter(|point| !is_queued || pair.material.restitution == 0.0 || closes(point));
        let first = self.group.points.len();
        self.group.points.extend(points.map(|point| GroupPoint::new(sight.arms(point), point.gap)));
        pair.bodies.into_iter().for_each(|body| _ = self.join(state, body));
        let mut contact = self.describe(state, &pair, &sight, first);
        contact.role = if is_queued { Role::Impact } else { Role::Breach };
        // Each bounce may sink a little, and only a resting contact is pushed out again.
        let (impacts, is_deep) = (self.entry(pair.id).impacts, sight.gap < -SHALLOW * size);
        let is_spent = impacts >= PAIR_IMPACTS || is_deep && impacts > 0 || is_calm && contact.speed * state.dt < size;
        if is_queued && pair.material.has_extras {
            let (view, arms) = (state.view(), self.group.points[first].arms);
            contact.surface.friction =
                view.friction(&pair, arms, view.slip(&pair, arms, normal, time).length(), [time; 2]).into();
            contact.grip = if is_spent { 0.0 } else { state.view().grip(&pair).into() };
        }
        if is_queued && !is_spent {
            contact.restitution = state.view().restitution(&pair, contact.speed).into();
        }
        self.group.contacts.push(contact);
        true
    }

    /// Adds a resting pair to an impact, if it touches.
    fn add_support(&mut self, state: &State<D>, pair: Pair) {
        let (within, first) = (REST * f64::from(pair.size), self.group.points.len());
        let sight = state.view().sight(&pair, self.group.time, [within, within, 0.0], &mut { pair.cache.hint });
        if let Ok(sight) = sight {
            self.group
                .points
                .extend(sight.manifold.points().iter().map(|point| GroupPoint::new(sight.arms(point), point.gap)));
            let contact = self.describe(state, &pair, &sight, first);
            self.group.contacts.push(contact);
        }
    }

    /// A pair of members as a support, whose points are the group's from `first` on.
    #[inline]
    pub(super) fn describe(
        &self,
        state: &State<D>,
        pair: &Pair,
        sight: &PairManifold<D>,
        first: usize,
    ) -> GroupContact<D> {
        let (normal, view) = (sight.manifold.normal, state.view());
        let ([a, b], arms) = (view.bodies(pair), self.group.points[first].arms);
        // The larger of the present acceleration toward each other and that of free fall.
        let present = normal.dot(a.driven_acceleration().at(arms[0]) - b.driven_acceleration().at(arms[1]));
        let free = normal.dot(a.pull(state.environment.gravity) - b.pull(state.environment.gravity));
        let velocity =
            if pair.material.has_extras { view.surface_velocity(pair, self.group.time) } else { Vector::zero() };
        let mut contact = GroupContact {
            id: pair.id,
            role: Role::Support,
            members: pair.bodies.map(|body| self.budgets.get(body).member as usize),
            normal,
            points: first..self.group.points.len(),
            gap: sight.gap,
            size: pair.size.into(),
            surface: Surface { friction: pair.material.friction.into(), velocity, resistances: [0.0; 2] },
            restitution: 0.0,
            grip: 0.0,
            resisted: Spin::zero(),
            speed: 0.0,
            pressing: present.at_least(free).at_least(0.0),
            is_dropped: false,
            first_row: 0,
        };
        let openings = self.group.openings(&contact, |member| self.group.members[member].start);
        contact.speed = openings.fold(0.0, |speed, opening| speed.at_least(-opening));
        contact
    }
}
