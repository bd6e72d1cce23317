//! Gives a group its impulses, and its bodies their paths for the rest of the step.

use super::Queue;
use super::group::{Bond, Member, Role};
use crate::dim::Dim;
use crate::math::{Real, Rotation, Spin, Vector};
use crate::state::{Approach, Hook, Meeting, Owner, Pair, State};
use crate::tuning::{GUARD_DEPTH, LEVEL_GUARD, NOISE, PAIR_IMPACTS, REST, SEAM, TOUCH};

/// A contact that still closes at this fraction of its speed after the solve cannot be met.
const UNMET: f64 = 0.25;
/// A scatter that would send the bodies back into each other is halved, this often at most.
const SCATTER_TRIES: usize = 8;

impl<D: Dim> Bond<D> {
    /// Whether leaving at `speed` would be a bounce too low to count.
    fn is_too_low(&self, speed: f64, size: f32) -> bool {
        speed * speed <= 2.0 * self.pressing * REST * f64::from(size)
    }
}

impl<D: Dim> Queue<D> {
    fn approach(&self, state: &State<D>, bond: &Bond<D>) -> Approach<D> {
        let rows = &self.group.rows[bond.rows.clone()];
        let arm = rows.iter().fold(Vector::zero(), |sum, row| sum + row.arms[1]) * (1.0 / rows.len() as f64);
        let path = &state.bodies[self.group.members[bond.members[1]].body].path;
        let time = self.group.time;
        Approach { is_impact: true, time, point: path.position_at(time) + arm, normal: bond.normal, speed: bond.speed }
    }

    /// Lets the hook change or cancel each impact of the group.
    pub(super) fn consult(&mut self, state: &mut State<D>, hook: Hook<'_, D>) {
        for index in 0..self.group.bonds.len() {
            let bond = &self.group.bonds[index];
            if bond.role != Role::Impact || bond.is_dropped {
                continue;
            }
            let (id, members, pair) = (bond.id, bond.members, state.pairs.get(bond.id));
            let pair = Pair {
                friction: bond.friction as f32,
                restitution: state.view().restitution(pair, bond.speed),
                ..*pair
            };
            let mut meeting = Meeting::new(state, &pair, self.approach(state, bond));
            hook(&mut meeting);

            let is_spent = self.entry(id).impacts >= PAIR_IMPACTS;
            self.group.set_friction(index, meeting.friction.into());
            let bond = &mut self.group.bonds[index];
            if meeting.restitution != pair.restitution && !is_spent {
                bond.restitution = meeting.restitution.into();
            }
            if meeting.cancelled {
                bond.is_dropped = true;
                state.pairs.get_mut(id).hand_to(Owner::Nobody);
            }
            for (side, member) in members.into_iter().enumerate() {
                let member = &mut self.group.members[member];
                member.given_velocity = meeting.velocities_after[side].or(member.given_velocity);
                if meeting.removals[side] && !std::mem::replace(&mut self.tallies.get_mut(member.body).removed, true) {
                    self.removed.push(member.body);
                }
            }
        }
    }

    pub(super) fn resolve(&mut self, state: &mut State<D>, time: f64) {
        self.set_targets(state);
        self.group.tie_for_impact(state);
        self.group.solve();
        if self.abandon_crushed(state) {
            self.group.solve();
        }
        if self.group.live_bonds().all(|bond| bond.restitution <= 1.0)
            && self.group.live_bonds().any(|bond| bond.restitution + bond.grip > 0.0)
        {
            self.group.forbid_gain();
        }
        self.group.load_joints(state);
        for index in 0..self.group.bonds.len() {
            match &self.group.bonds[index] {
                bond if bond.is_dropped || bond.role == Role::Support => {}
                bond if bond.role == Role::Breach => lower_guard(state, bond),
                _ => self.conclude_impact(state, index),
            }
        }
        for member in self.group.members.iter_mut().filter(|member| member.is_movable) {
            let rigid = &mut state.bodies[member.body];
            member.velocity.linear = member.given_velocity.unwrap_or(member.velocity.linear);
            rigid.path.velocity = rigid.locks.restrain(member.velocity);
        }
        self.continue_paths(state, time);
        for member in self.group.members.iter().filter(|member| member.is_movable) {
            self.tallies.stop_if_spent(state, member.body);
        }
    }

    fn set_targets(&mut self, state: &State<D>) {
        let group = &mut self.group;
        for bond in &mut group.bonds {
            let pair = state.pairs.get(bond.id);
            if bond.is_too_low(bond.restitution * bond.speed, pair.size) {
                bond.restitution = 0.0;
            }
            if bond.is_too_low(bond.speed, pair.size) {
                bond.grip = 0.0;
            }
            // In part of a pile, a support's closing speed is the solver's to deal with.
            let is_left_alone = bond.role == Role::Support && !group.is_whole && !pair.anchored;
            let [a, b] = bond.members.map(|member| &group.members[member].start);
            for row in &mut group.rows[bond.rows.clone()] {
                let relative = row.relative([a, b]);
                let closing = (-bond.normal.dot(relative)).at_least(0.0);
                row.slip_offset = bond.surface + (relative + bond.surface) * bond.grip;
                row.target = if is_left_alone { -closing } else { bond.restitution * closing };
            }
        }
    }

    /// Gives up on a kinematic body that presses something against what cannot give way.
    fn abandon_crushed(&mut self, state: &mut State<D>) -> bool {
        let group = &self.group;
        let is_press = |members: &[Member<D>], bond: &Bond<D>| {
            let first = &members[bond.members[0]];
            !bond.is_dropped && !first.is_movable && !first.start.is_zero()
        };
        if group.bonds.len() + group.ties.len() < 2 || !group.bonds.iter().any(|bond| is_press(&group.members, bond)) {
            return false;
        }
        let speed = group.live_bonds().fold(0.0, |speed, bond| speed.at_least(bond.speed));
        let is_unmet = |bond: &Bond<D>| {
            let on_level = state.pairs.get(bond.id).anchored;
            on_level && group.openings(bond, |member| member.velocity).any(|opening| opening < -UNMET * speed)
        };
        if !group.live_bonds().any(is_unmet) {
            return false;
        }
        for bond in &mut self.group.bonds {
            if is_press(&self.group.members, bond) {
                bond.is_dropped = true;
                self.entries[bond.id as usize].abandoned = true;
                self.struck_pairs.push(bond.id);
                state.set_touching(bond.id, true, self.group.time);
                state.set_crushing(bond.id, self.group.time);
            }
        }
        true
    }

    /// Reports an impact, counts it against the budgets, and rests its pair if it did not bounce.
    fn conclude_impact(&mut self, state: &mut State<D>, index: usize) {
        let bond = &self.group.bonds[index];
        let (id, pair, time) = (bond.id, *state.pairs.get(bond.id), self.group.time);
        let entry = &mut self.entries[id as usize];
        if entry.impacts == 0 {
            self.struck_pairs.push(id);
        }
        entry.impacts = entry.impacts.saturating_add(1);
        state.report.stats.dulled_pairs += usize::from(entry.impacts == PAIR_IMPACTS);
        state.report.stats.impacts += 1;

        state.set_touching(id, true, time);
        let impulse: f64 = self.group.rows[bond.rows.clone()].iter().map(|row| row.impulse).sum();
        // Bodies that lie together jostle as they take up their loads. No game wants to hear that.
        let size = f64::from(pair.size);
        let is_jostle = pair.touching
            && (bond.speed * state.dt < TOUCH * size
                || bond.speed * bond.speed < 2.0 * state.weather.gravity.length() * REST * size);
        if impulse > 0.0 && !is_jostle && !bond.is_too_low(bond.speed, pair.size) {
            // A body struck at the very end of a step has not moved yet, but is no longer still.
            pair.bodies.iter().for_each(|&body| state.bodies[body].still_for = 0.0);
            state.report_impact(id, &self.approach(state, bond), impulse);
        }
        if bond.restitution == 0.0 {
            // The gap was measured with the body lifted.
            let gap = bond.gap - state.view().lift(&pair).dot(bond.normal);
            let (rested, body) = (state.pairs.get_mut(id), &mut state.bodies[pair.bodies[1]]);
            rested.hand_to(Owner::Rested);
            rested.gap = gap as f32;
            // A ball that is lifted already would only sink further with each facet of a bowl.
            if pair.anchored && (body.swing > 0.0 || body.lift.dot(bond.normal) <= 0.5 * SEAM * size) {
                body.lean_on(bond.normal, gap, pair.size.into());
            }
            return;
        }
        state.set_touching(id, is_jostle, time);
        for &body in &pair.bodies[usize::from(pair.anchored)..] {
            self.tallies.lose(state, body, bond.restitution as f32);
        }
        let scatter = pair.colliders.map(|collider| state.colliders[collider].material.scatter);
        if scatter != [0.0; 2] {
            self.scatter(state, index, scatter[0].at_least(scatter[1]).into());
        }
    }

    /// Turns the velocity at which two bodies part. Momentum and energy stay as they are.
    fn scatter(&mut self, state: &mut State<D>, index: usize, most: f64) {
        let bond = &self.group.bonds[index];
        let Ok([a, b]) = self.group.members.get_disjoint_mut(bond.members) else { return };
        let parting = b.velocity.linear - a.velocity.linear;
        let Some(heading) = parting.direction() else { return };
        let mut turn = if D::FLAT {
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
            if bond.normal.dot(parting + change) > 0.0 {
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
        let is_hit = group.live_bonds().any(|bond| {
            bond.role != Role::Support && bond.speed * state.dt > REST * f64::from(state.pairs.get(bond.id).size)
        });
        for index in 0..group.bonds.len() {
            let bond = &group.bonds[index];
            let pair = state.pairs.get_mut(bond.id);
            let slowest = group.openings(bond, |member| member.velocity).fold(f64::INFINITY, Real::at_most);
            let rests = slowest * span <= REST * f64::from(pair.size) || bond.is_too_low(slowest, pair.size);
            // Given back at once, a pair that only its bodies' drift closes would hit again for ever.
            // So would two such pairs in turn, if each gave the other back.
            let rests =
                rests || (bond.role != Role::Support || !is_hit) && bond.restitution == 0.0 && !group.ties.is_empty();
            let is_gone = bond.members.iter().any(|&member| self.tallies.get(group.members[member].body).removed);
            let holds = !bond.is_dropped
                && !is_gone
                && pair.owner != Owner::Queue
                && rests
                && (group.is_whole || pair.anchored);
            if group.is_whole && !holds && !bond.is_dropped {
                pair.hand_to(Owner::Queue);
            }
            let noise = NOISE * f64::from(pair.size) / state.dt;
            let drifts_in = |opening: f64| opening < -0.25 * noise;
            if !group.is_whole
                && bond.role != Role::Support
                && group.openings(bond, |member| member.velocity + state.bodies[member.body].path.drift).any(drifts_in)
            {
                bond.members.iter().for_each(|&member| {
                    state.bodies[group.members[member].body].path.drift = crate::math::Twist::zero()
                });
            }
            group.bonds[index].is_dropped = !holds;
            any_holds |= holds;
        }
        if group.is_whole {
            group
                .members
                .iter()
                .filter(|member| member.is_movable)
                .for_each(|member| state.bodies[member.body].fly(&state.weather, state.dt));
        }
        if !group.is_whole {
            group.ties.clear();
        }
        if !any_holds && group.ties.is_empty() || span <= NOISE * state.dt {
            return;
        }
        for bond in &mut group.bonds {
            let pair = state.pairs.get(bond.id);
            if pair.has_extras && group.is_whole {
                bond.resistances = state.view().resistances(pair).map(f64::from);
            }
            group.rows[bond.rows.clone()]
                .iter_mut()
                .for_each(|row| (row.target, row.slip_offset) = (0.0, bond.surface));
        }
        if !group.ties.is_empty() {
            return group.swing(state);
        }
        group.members.iter_mut().for_each(|member| member.start = state.bodies[member.body].path.velocity_at(state.dt));
        group.solve();
        for member in group.members.iter().filter(|member| member.is_movable) {
            let rigid = &mut state.bodies[member.body];
            rigid.path.acceleration += (member.velocity - member.start) * (1.0 / span);
            rigid.mark_supported();
        }
    }
}

/// Lets a pair that the guard has stopped sink a little further before it is stopped again.
fn lower_guard<D: Dim>(state: &mut State<D>, bond: &Bond<D>) {
    let pair = state.pairs.get_mut(bond.id);
    let size = f64::from(pair.size);
    let is_deep = pair.anchored && bond.gap < -GUARD_DEPTH * size;
    pair.gap = (bond.gap + if is_deep { (LEVEL_GUARD - REST) * size } else { 0.0 }) as f32;
    state.report.stats.impacts += 1;
}
