//! Joints in an impact: they pass it on, and then steer their bodies for the rest of the step.

use std::ops::Range;

use super::Queue;
use super::group::{Group, Member};
use crate::dim::Dim;
use crate::joints::{self, Layout, Pace, Wrench};
use crate::math::{Real, Response, Twist};
use crate::state::{NONE, State};
use crate::tuning::JOINTED_BODIES;

/// A limit takes part in an impact if the joint would reach it within this share of a step.
const INSTANT: f64 = 1e-3;
/// The most that a jointed body turns, in radians, in one piece of the rest of the step.
const TURN_PER_PIECE: f64 = 0.15;
/// The pieces that all of a group's joints may have between them, which bounds the cost of a hit.
const MOST_PIECES: f64 = 32.0;
/// Past this turn in a piece, aiming ahead would diverge. The joints then stretch and lose energy.
const MOST_AIMED_TURN: f64 = 0.5;

/// One joint's part in a group.
pub struct Tie {
    joint: u32,
    layout: Layout,
    /// A drag has no first member.
    members: [Option<usize>; 2],
    rows: Range<usize>,
}

impl Tie {
    fn each<D: Dim, T: Copy>(&self, members: &[Member<D>], absent: T, of: impl Fn(&Member<D>) -> T) -> [T; 2] {
        self.members.map(|member| member.map_or(absent, |member| of(&members[member])))
    }

    /// Changes its members' velocities, and returns what they were and what they are.
    fn act<D: Dim>(
        &self,
        members: &mut [Member<D>],
        act: impl FnOnce(&[Response<D>; 2], &mut [Twist<D>; 2]),
    ) -> [[Twist<D>; 2]; 2] {
        let before = self.each(members, Twist::zero(), |member| member.velocity);
        let mut after = before;
        act(&self.each(members, Response::immovable(), |member| member.response), &mut after);
        for (member, velocity) in self.members.iter().zip(after) {
            member.iter().for_each(|&member| members[member].velocity = velocity);
        }
        [before, after]
    }

    pub fn warm_start<D: Dim>(&self, rows: &[joints::Row<D>], members: &mut [Member<D>]) {
        let mut wrench = Wrench::none(0.0);
        wrench.add_rows(&rows[self.rows.clone()], 1.0);
        self.act(members, |responses, velocities| wrench.apply(responses, velocities));
    }

    /// Returns the square of the largest change of speed that it made.
    pub fn solve<D: Dim>(&self, rows: &mut [joints::Row<D>], members: &mut [Member<D>], pace: &Pace<f64>) -> f64 {
        let rows = &mut rows[self.rows.clone()];
        let [before, after] =
            self.act(members, |responses, velocities| joints::solve(rows, self.layout, pace, responses, velocities));
        let change = [after[0] - before[0], after[1] - before[1]];
        rows.iter().fold(0.0, |most, row| most.at_least(row.line.rate(&change) * row.line.rate(&change)))
    }
}

impl<D: Dim> Queue<D> {
    /// Adds the joints of one member, with the bodies at their other ends.
    pub(super) fn gather_ties(&mut self, state: &mut State<D>, index: usize) {
        let body = self.group.members[index].body;
        for place in 0..state.bodies[body].joints.len() {
            let joint = state.bodies[body].joints[place];
            let (bodies, is_drag) = (state.joints[joint].bodies, state.joints[joint].is_drag());
            let other = bodies[0] ^ bodies[1] ^ body;
            let tally = self.tallies.get(other);
            if tally.removed || state.bodies[other].set_aside || self.is_done(tally.member, index) {
                continue;
            }
            if tally.member == NONE && state.bodies[other].is_dynamic() && self.group.members.len() >= JOINTED_BODIES {
                self.group.is_whole = false;
                continue;
            }
            let mut members = bodies.map(|body| Some(self.join(state, body, self.group.time)));
            members[0] = members[0].filter(|_| !is_drag);
            let (group, coupling) = (&mut self.group, &state.joints[joint]);
            let first = group.tie_rows.len();
            group.tie_rows.extend(coupling.rows());
            group.ties.push(Tie { joint, layout: coupling.layout, members, rows: first..group.tie_rows.len() });
        }
    }
}

impl<D: Dim> Group<D> {
    /// Has the next solve leave each joint's locked motions as they are.
    pub fn tie_for_impact(&mut self, state: &State<D>) {
        self.pace =
            Pace { span: 0.0, per_substep: 1.0 / (INSTANT * state.dt), rate: 0.0, give: 0.0, lead: 1.0, recall: 0.0 };
        if self.ties.is_empty() {
            return;
        }
        self.members
            .iter_mut()
            .for_each(|member| member.placement = state.bodies[member.body].path.placement_at(self.time));
        self.refresh_ties(state);
        for tie in &self.ties {
            let velocities = tie.each(&self.members, Twist::zero(), |member| member.start);
            self.tie_rows[tie.rows.clone()].iter_mut().for_each(|row| row.lead = -row.line.rate(&velocities));
        }
    }

    /// Adds the last solve's impulses to the joints' reactions.
    pub fn load_joints(&self, state: &mut State<D>) {
        for tie in &self.ties {
            let mut wrench = Wrench::none(0.0);
            wrench.add_rows(&self.tie_rows[tie.rows.clone()], 1.0 / state.dt);
            let arm = state.stance_at(&state.joints[tie.joint], Some(self.time)).arms[1];
            state.joints[tie.joint].reaction += wrench.about(arm);
        }
    }

    fn refresh_ties(&mut self, state: &State<D>) {
        for tie in &self.ties {
            let joint = &state.joints[tie.joint];
            let centres = tie.members.map(|member| self.members[member.or(tie.members[1]).unwrap_or(0)].placement);
            let stance = joint.stance(joint.bodies.map(|body| &state.bodies[body]), centres);
            let responses = tie.each(&self.members, Response::immovable(), |member| member.response);
            joints::refresh(&mut self.tie_rows[tie.rows.clone()], tie.layout, &stance, &responses);
        }
    }

    /// Bends the members' free paths around their joints and resting contacts, by RATTLE (Andersen
    /// 1983) in a few pieces. A straight path would tear a bat that was just hit from its hinge.
    pub fn swing(&mut self, state: &mut State<D>) {
        let (time, span) = (self.time, state.dt - self.time);
        let spin = self
            .members
            .iter()
            .fold(0.0, |spin, member| spin.at_least(state.bodies[member.body].path.velocity.angular.length()));
        let pieces =
            (spin * span / TURN_PER_PIECE).ceil().at_least(1.0).at_most((MOST_PIECES / self.ties.len() as f64).ceil());
        let piece = span / pieces;
        let lead = f64::from(spin * piece < MOST_AIMED_TURN);
        self.pace = Pace { span: 0.5 * piece, per_substep: 1.0 / piece, rate: 0.0, give: 0.0, lead, recall: 0.0 };
        for member in &mut self.members {
            (member.velocity, member.shift) = (state.bodies[member.body].path.velocity_at(self.time), Twist::zero());
        }
        let kick = |members: &mut [Member<D>]| {
            members.iter_mut().for_each(|member| {
                member.start = member.velocity + state.bodies[member.body].path.acceleration * (0.5 * piece)
            });
        };
        let place = |members: &mut [Member<D>], ahead: f64| {
            for member in members {
                let (start, shift) =
                    (state.bodies[member.body].path.placement_at(time), member.shift + member.start * ahead);
                (member.placement.position, member.placement.rotation) =
                    (start.position + shift.linear, start.rotation.turned(shift.angular));
            }
        };
        self.forget_impulses();
        for _ in 0..pieces as usize {
            // Looks at where the drift would lead, and aims so that no locked value changes.
            kick(&mut self.members);
            place(&mut self.members, piece);
            self.refresh_ties(state);
            self.tie_rows.iter_mut().for_each(|row| row.lead = row.line.value);
            place(&mut self.members, 0.0);
            self.refresh_ties(state);
            for tie in &self.ties {
                let velocities = tie.each(&self.members, Twist::zero(), |member| member.start);
                self.tie_rows[tie.rows.clone()]
                    .iter_mut()
                    .for_each(|row| row.lead = (row.lead - row.line.value) / piece - row.line.rate(&velocities));
            }
            self.solve_again(2 * pieces as usize);

            self.members.iter_mut().for_each(|member| member.shift += member.velocity * piece);
            kick(&mut self.members);
            place(&mut self.members, 0.0);
            self.refresh_ties(state);
            self.tie_rows.iter_mut().for_each(|row| row.lead = 0.0);
            self.solve_again(2 * pieces as usize);
        }
        for member in self.members.iter().filter(|member| member.is_movable) {
            let rigid = &mut state.bodies[member.body];
            rigid.path.acceleration = (member.velocity - rigid.path.velocity) * (1.0 / span);
            rigid.path.drift = member.shift * (1.0 / span) - (member.velocity + rigid.path.velocity) * 0.5;
            rigid.mark_supported();
        }
    }
}
