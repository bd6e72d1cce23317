//! Gives a group's bodies their paths from the present on.

use super::contact_rows::PointGoal;
use super::group::{GroupBody, Role};
use super::{BODY, Queue};
use crate::contacts::PairState;
use crate::math::{Dim, Real, Twist};
use crate::solver::MOST_RIGID_BODIES;
use crate::tuning::{FAILED_STEPS, MOST_ROUNDS, NOISE, REST, SEAM};
use crate::world::State;

impl<D: Dim> Queue<D> {
    /// Bodies that nothing holds fly on. A group that has all it leans on takes a piece of a rigid
    /// step. Part of a pile keeps its old accelerations. Says whether it took a piece.
    pub(super) fn continue_paths(&mut self, state: &mut State<D>) -> bool {
        let group = &self.group;
        let is_held = |&id: &u32| matches!(state.pairs.get(id).state, PairState::Solving | PairState::Rested);
        let is_free = group.joints.is_empty() && !group.links.iter().any(is_held);
        let is_exact = group.is_whole && group.movable <= MOST_RIGID_BODIES;
        let is_piece = is_exact && !is_free && state.dt - group.time > NOISE * state.dt;
        let mut until = Some(f64::INFINITY);
        if is_piece {
            until = self.take_piece(state);
            self.solved.extend(self.group.live_contacts().map(|contact| contact.id));
        } else {
            // A path that was to end here says nothing of what follows, and free flight adds no energy.
            for member in group.members.iter().filter(|member| member.is_movable) {
                let (sim, is_cut) = (&mut state.bodies[member.body], self.budgets.get(member.body).until < state.dt);
                if group.is_whole && is_free || is_cut {
                    sim.supported &= !is_cut;
                    sim.fly(&state.environment, state.dt);
                }
            }
            if !(group.is_whole && is_free) {
                self.keep_accelerations(state);
            }
        }

        // Bodies that hold each other stop together, or not at all. A net that whips too fast for one piece, and
        // cannot afford another, would fly apart. It waits for the next step.
        let bounds = |member: &GroupBody<D>| state.motion_bounds.get(member.body as usize);
        let must_wait = !is_exact && self.group.members.iter().filter_map(bounds).any(|bound| bound.in_assembly);
        let movable = || self.group.members.iter().enumerate().filter(|(_, member)| member.is_movable);
        let is_any_spent =
            until.is_none() || is_piece && movable().any(|(_, member)| self.budgets.is_spent(member.body));
        if until.is_none() {
            // The next step would fail as this one did, so it is left to the soft solver.
            movable().for_each(|(_, member)| state.motion_bounds[member.body as usize].busy_steps = FAILED_STEPS);
        }
        let until = until.unwrap_or(f64::INFINITY);
        for index in 0..self.group.members.len() {
            let (body, is_held) = (self.group.members[index].body, is_piece && self.rigid.is_held(index));
            if self.group.members[index].is_movable {
                let budget = self.budgets.get_mut(body);
                let is_forced = is_any_spent || must_wait && budget.until < state.dt;
                budget.until = if is_held { until } else { f64::INFINITY };
                state.motion_bounds[body as usize].is_rigid = is_held;
                self.budgets.stop_if_spent(state, body, is_forced);
                if self.budgets.get(body).until < state.dt {
                    self.push(BODY | body, until);
                }
            }
        }
        is_piece
    }

    /// Solving part of a pile alone would pump energy in, so only level geometry corrects it.
    fn keep_accelerations(&mut self, state: &mut State<D>) {
        let (span, group) = (state.dt - self.group.time, &mut self.group);
        for index in 0..group.contacts.len() {
            let (contact, members) = (&group.contacts[index], &group.members);
            let slowest = group.openings(contact, |member| members[member].start).fold(f64::INFINITY, Real::at_most);
            let rests = slowest * span <= REST * contact.size || contact.is_too_low(slowest);
            let is_gone = contact.members.iter().any(|&member| self.budgets.get(members[member].body).removed);
            let pair = state.pairs.get(contact.id);
            let holds = !contact.is_dropped && !is_gone && pair.state != PairState::Queued && rests && pair.anchored;
            // A pair that only its bodies' drift closes would hit again for ever.
            let drifting = |member: usize| members[member].start + state.bodies[members[member].body].path.drift;
            if contact.role != Role::Support
                && group.openings(contact, drifting).any(|opening| opening < -0.25 * NOISE * contact.size / state.dt)
            {
                for member in
                    contact.members.map(|member| &members[member]).into_iter().filter(|member| member.is_movable)
                {
                    state.bodies[member.body].path.drift = Twist::zero();
                }
            }
            group.contacts[index].is_dropped = !holds;
        }
        if group.live_contacts().next().is_none() || span <= NOISE * state.dt {
            return;
        }
        let end_velocity = |state: &State<D>, body: u32| {
            state.bodies.items.get(body as usize).map_or(Twist::zero(), |sim| sim.path.velocity_at(state.dt))
        };
        group
            .system
            .bodies
            .iter_mut()
            .zip(&group.members)
            .for_each(|(body, member)| body.velocity = end_velocity(state, member.body));
        group.system.rows.clear();
        for point in &mut group.points {
            *point = super::group::GroupPoint::new(point.arms, point.gap);
        }
        let mut least_size = f64::INFINITY;
        for contact in group.contacts.iter_mut().filter(|contact| !contact.is_dropped) {
            let goal = |index: usize| PointGoal::new(group.points[index].arms, Some(0.0));
            contact.add_rows(&mut group.system, &group.points, contact.normal, goal, |row| row);
            least_size = least_size.at_most(contact.size);
        }
        group.system.solve_roughly(SEAM * REST * least_size / state.dt, MOST_ROUNDS);
        for (member, body) in group.members.iter().zip(&group.system.bodies).filter(|(member, _)| member.is_movable) {
            let change = body.velocity - end_velocity(state, member.body);
            state.bodies[member.body].path.acceleration += change * (1.0 / span);
            state.bodies[member.body].mark_supported();
        }
    }
}
