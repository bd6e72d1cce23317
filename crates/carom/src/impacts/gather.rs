//! Finds everything that takes part in an impact.

use super::Queue;
use super::group::{GroupBody, GroupContact, Role, Row};
use super::predict::target;
use crate::base::NONE;
use crate::collision::{Manifold, ManifoldPoint};
use crate::contacts::{Pair, PairState, seams};
use crate::math::{Dim, InverseMass, Real, Spin, Twist, Vector};
use crate::tuning::{GUARD, NOISE, PAIR_IMPACTS, REST, SLOW, SUPPORT_BODIES, TOUCH};
use crate::world::State;

impl<D: Dim> Queue<D> {
    /// Builds the group that the seeds belong to, and brings its bodies to `time`.
    pub(super) fn gather(&mut self, state: &mut State<D>, time: f64) {
        self.group.open(time);
        for index in 0..self.seeds.len() {
            let pair = state.pairs.get(self.seeds[index]);
            let (bodies, anchored) = (pair.bodies, pair.anchored);
            if !bodies.iter().any(|&body| self.budgets.get(body).removed) {
                for &body in &bodies[usize::from(anchored)..] {
                    self.join(state, body, time);
                }
            }
        }
        self.seeds.clear();

        let mut index = 0;
        while let Some(member) = self.group.members.get(index) {
            let (body, mut walk) = (member.body, state.pairs.walk(member.body));
            while self.group.members[index].is_movable
                && let Some(id) = state.pairs.next(&mut walk)
            {
                let (is_due, pair) = (self.entry(id).due.is_finite(), state.pairs.get(id));
                let may_support = match pair.state {
                    PairState::Solving => pair.solve.loaded || f64::from(pair.solve.gap) < GUARD * f64::from(pair.size),
                    state => state == PairState::Rested,
                };
                if !(is_due || may_support) || self.entry(id).abandoned {
                    continue;
                }
                let other = self.budgets.get(pair.other(body));
                if !self.is_done(other.member, index) && !other.removed {
                    let has_room = pair.anchored || other.member != NONE || self.group.members.len() < SUPPORT_BODIES;
                    self.examine(state, *pair, time, is_due, has_room);
                }
            }
            if self.group.members[index].is_movable && !state.joints.items.is_empty() {
                self.gather_joints(state, index);
            }
            index += 1;
        }
        self.drop_rims(state);
    }

    /// Whether `member` has been gone through before member `index`, and so has what joins the two.
    #[inline]
    pub(super) fn is_done(&self, member: u32, index: usize) -> bool {
        (member as usize) < index && self.group.members[member as usize].is_movable
    }

    pub(super) fn join(&mut self, state: &mut State<D>, body: u32, time: f64) -> usize {
        if self.budgets.get(body).member == NONE {
            let budget = self.budgets.enrol(body);
            budget.member = self.group.members.len() as u32;
            let is_movable = state.bodies[body].is_dynamic() && !budget.stopped;
            if is_movable {
                state.wake(body);
                state.bring_to(body, time);
            }
            let sim = &state.bodies[body];
            let (velocity, response) =
                (sim.path.velocity_at(time), if is_movable { sim.response() } else { InverseMass::immovable() });
            let (placement, shift) = (sim.path.placement, Twist::zero());
            self.group.members.push(GroupBody {
                body,
                is_movable,
                response,
                start: velocity,
                velocity,
                swept: velocity,
                reach: sim.reach,
                placement,
                shift,
                given_velocity: None,
            });
        }
        self.budgets.get(body).member as usize
    }

    /// Adds a pair to the group if it is hitting or resting. A resting one needs room for its body.
    fn examine(&mut self, state: &mut State<D>, mut pair: Pair, time: f64, is_due: bool, has_room: bool) {
        let leans = pair.solve.loaded || pair.state == PairState::Rested;
        if !is_due && !has_room {
            self.group.is_whole &= !leans;
            return;
        }
        let (view, size, is_queued) = (state.view(), f64::from(pair.size), pair.state == PairState::Queued);
        let [a, b] = view.bodies(&pair);
        // The two ulps are for scenes laid out in `f32`, far from the origin.
        let rounding = 2.0 * f64::from(f32::EPSILON) * b.path.placement.position.abs().top();
        let hitting = target(&pair) + TOUCH * size + rounding.at_most(REST * size);
        let within = if is_queued { hitting } else { REST * size };
        let lift = if is_queued { view.lift(&pair) } else { Vector::zero() };
        let Ok(sight) = view.sight(&pair, time, lift, [within, within, 0.0], &mut { pair.cache.hint }) else {
            if leans && has_room {
                // The solver expected them to meet, and both paths show it.
                pair.bodies.into_iter().for_each(|body| _ = self.join(state, body, time));
            }
            self.group.is_whole &= !leans || has_room;
            return;
        };

        if !lift.is_zero()
            && view.sight(&pair, time, Vector::zero(), [within, within, 0.0], &mut { pair.cache.hint }).is_err()
        {
            state.pairs.get_mut(pair.id).cache.unlifted = true;
            return;
        }

        let (manifold, gap) = (&sight.manifold, sight.gap);
        let (rates, noise) = ([a, b].map(|body| body.path.rate_at(time)), 0.5 * NOISE * size / view.dt);
        let closes = |touch: &ManifoldPoint<D>| {
            let [arm_a, arm_b] = sight.arms(touch);
            manifold.normal.dot(rates[1].at(arm_b) - rates[0].at(arm_a)) < -noise
        };
        // A sweep may have seen a point close that is not among these. Its guard must still be lowered.
        let must_yield = !is_queued && self.entries[pair.id as usize].due == time;
        let role = match is_due && gap <= hitting && (must_yield || manifold.points().iter().any(closes)) {
            true if is_queued => Role::Impact,
            true => Role::Breach,
            false if is_queued => return,
            false if has_room => Role::Support,
            false => return self.group.is_whole &= !leans,
        };

        let mut surface = Vector::zero();
        if pair.material.has_extras {
            if role == Role::Impact
                && (view.is_open(&pair, time, manifold.normal) || gap < -GUARD * size && view.is_one_way(&pair))
            {
                return state.pairs.get_mut(pair.id).hand_to(PairState::Passing);
            }
            surface = view.surface_velocity(&pair, time);
            if role == Role::Impact {
                pair.material.friction = view.friction(&pair, sight.arms(&manifold.points()[0]), [time; 2]);
            }
        }
        let is_calm = a.calm_steps > 0 || b.calm_steps > 0;
        let members = pair.bodies.map(|body| self.join(state, body, time));
        let [a, b] = members.map(|member| &self.group.members[member]);
        let first_row = self.group.rows.len();
        // A point of a bouncy pair that is not closing now gets its own bounce if it begins to.
        let touches = manifold
            .points()
            .iter()
            .filter(|touch| role != Role::Impact || pair.material.restitution == 0.0 || closes(touch));
        self.group.rows.extend(
            touches.map(|touch| Row::new(sight.arms(touch), manifold.normal, [&a.response, &b.response], &pair)),
        );
        let mut contact = GroupContact {
            id: pair.id,
            role,
            members,
            normal: manifold.normal,
            rows: first_row..self.group.rows.len(),
            gap,
            friction: pair.material.friction.into(),
            surface,
            ground: sight.arms(&manifold.points()[0])[1] - manifold.normal * manifold.points()[0].gap + lift,
            restitution: 0.0,
            grip: 0.0,
            resistances: [0.0; 2],
            resisted: Spin::zero(),
            speed: 0.0,
            pressing: pressing(state, &pair, manifold, self.group.rows[first_row].arms),
            is_dropped: false,
        };
        contact.speed =
            self.group.openings(&contact, |member| member.start).fold(0.0, |speed, opening| speed.at_least(-opening));
        let is_made_inelastic =
            self.entry(pair.id).impacts >= PAIR_IMPACTS || is_calm && contact.speed * state.dt < SLOW * size;
        if role == Role::Impact && !is_made_inelastic {
            contact.restitution = state.view().restitution(&pair, contact.speed).into();
            contact.grip = if pair.material.has_extras { state.view().grip(&pair).into() } else { 0.0 };
        }
        self.group.contacts.push(contact);
    }

    /// Leaves out contacts on the rim of a piece of level geometry that a neighbour lies flush with.
    fn drop_rims(&mut self, state: &mut State<D>) {
        let (contacts, members) = (&mut self.group.contacts, &self.group.members);
        let is_on_level = |contact: &GroupContact<D>| !members[contact.members[0]].is_movable;
        for index in 0..contacts.len() {
            let rim = &contacts[index];
            if contacts.len() == 1 || rim.rows.len() > 1 || !is_on_level(rim) {
                continue;
            }
            let pair = state.pairs.get_mut(rim.id);
            let mut faces = contacts
                .iter()
                .filter(|face| is_on_level(face) && !face.is_dropped && face.members[1] == rim.members[1]);
            let Some(face) =
                faces.find(|face| seams::is_rim([rim.normal, rim.ground], [face.normal, face.ground], pair.size))
            else {
                continue;
            };
            // Unless the face bounces the body away, the rim must not be hit again at once.
            if rim.role != Role::Support && face.restitution == 0.0 {
                pair.hand_to(PairState::Rested);
                pair.solve.gap = rim.gap.at_most(face.gap) as f32;
            }
            contacts[index].is_dropped = true;
        }
    }
}

/// The larger of the present acceleration toward each other and that of free fall.
fn pressing<D: Dim>(state: &State<D>, pair: &Pair, manifold: &Manifold<D>, arms: [Vector<D>; 2]) -> f64 {
    let [a, b] = state.view().bodies(pair);
    let present = a.path.acceleration.at(arms[0]) - b.path.acceleration.at(arms[1]);
    let free = a.pull(state.environment.gravity) - b.pull(state.environment.gravity);
    manifold.normal.dot(present).at_least(manifold.normal.dot(free)).at_least(0.0)
}
