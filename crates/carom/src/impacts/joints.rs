//! Joints in an impact: they pass it on, and then steer their bodies for the rest of the step.

use std::ops::Range;

use super::Queue;
use super::group::{Group, GroupBody};
use crate::base::NONE;
use crate::joints::{JointConstraint, Row, SolveTiming};
use crate::math::{Dim, InverseMass, Real, Twist};
use crate::tuning::JOINTED_BODIES;
use crate::world::State;

/// A limit takes part in an impact if the joint would reach it within this share of a step.
const INSTANT: f64 = 1e-3;
/// The most that a jointed body turns, in radians, in one piece of the rest of the step.
const TURN_PER_PIECE: f64 = 0.15;
/// The pieces that all of a group's joints may have between them, which bounds the cost of a hit.
const MOST_PIECES: f64 = 32.0;
/// Past this turn in a piece, aiming ahead would diverge. The joints then stretch and lose energy.
const MOST_AIMED_TURN: f64 = 0.5;

/// One joint's part in a group.
pub struct GroupJoint<D: Dim> {
    joint: u32,
    constraint: JointConstraint<D>,
    /// A drag has no first member.
    members: (Option<usize>, usize),
    rows: Range<usize>,
}

impl<D: Dim> GroupJoint<D> {
    #[inline]
    fn each(&self, members: &[GroupBody<D>], of: impl Fn(&GroupBody<D>) -> Twist<D>) -> [Twist<D>; 2] {
        [self.members.0.map_or(Twist::zero(), |first| of(&members[first])), of(&members[self.members.1])]
    }

    #[inline]
    fn set_velocities(&self, members: &mut [GroupBody<D>], [a, b]: [Twist<D>; 2]) {
        self.members.0.iter().for_each(|&first| members[first].velocity = a);
        members[self.members.1].velocity = b;
    }

    pub fn warm_start(&self, rows: &[Row<D>], members: &mut [GroupBody<D>]) {
        let mut velocities = self.each(members, |member| member.velocity);
        self.constraint.wrench(&rows[self.rows.clone()]).apply(&self.constraint.responses, &mut velocities);
        self.set_velocities(members, velocities);
    }

    pub fn scale_impulses(&mut self, rows: &mut [Row<D>], share: f64) {
        self.constraint.scale_impulses(&mut rows[self.rows.clone()], share);
    }

    /// Returns the square of the largest change of speed that it made.
    pub fn solve(&mut self, rows: &mut [Row<D>], members: &mut [GroupBody<D>], pace: &SolveTiming<f64>) -> f64 {
        let (rows, before) = (&mut rows[self.rows.clone()], self.each(members, |member| member.velocity));
        let mut after = before;
        self.constraint.solve(rows, pace, &mut after);
        self.set_velocities(members, after);
        let change = [after[0] - before[0], after[1] - before[1]];
        let at_pivot = self.constraint.pivot.rate(&change).squared();
        rows.iter().map(|row| row.line.rate(&change)).fold(at_pivot, |most, rate| most.at_least(rate * rate))
    }
}

impl<D: Dim> Queue<D> {
    /// Adds the joints of one member, with the bodies at their other ends.
    pub(super) fn gather_joints(&mut self, state: &mut State<D>, index: usize) {
        let body = self.group.members[index].body;
        for place in 0..state.bodies[body].joints.len() {
            let joint = state.bodies[body].joints[place];
            let (bodies, is_drag) = (state.joints[joint].bodies, state.joints[joint].is_drag());
            let other = bodies[0] ^ bodies[1] ^ body;
            let budget = self.budgets.get(other);
            if budget.removed || state.bodies[other].set_aside || self.is_done(budget.member, index) {
                continue;
            }
            let is_full =
                budget.member == NONE && state.bodies[other].is_dynamic() && self.group.members.len() >= JOINTED_BODIES;
            // Steering bodies by a joint that is far out of true would throw them.
            if is_full || state.joints[joint].is_torn {
                self.group.is_whole = false;
                continue;
            }
            let [a, b] = bodies.map(|body| self.join(state, body, self.group.time));
            let (group, layout, settings) =
                (&mut self.group, state.joints[joint].layout, state.joints[joint].settings());
            let first = group.joint_rows.len();
            group.joint_rows.resize(first + layout.rows::<D>(), Row::blank(0.0));
            for (index, row) in group.joint_rows[first..].iter_mut().enumerate() {
                row.set_up(layout, index, &settings, f64::INFINITY);
            }
            let response_a = if is_drag { InverseMass::immovable() } else { group.members[a].response };
            group.joints.push(GroupJoint {
                joint,
                constraint: JointConstraint::new(layout, [response_a, group.members[b].response]),
                members: ((!is_drag).then_some(a), b),
                rows: first..group.joint_rows.len(),
            });
        }
    }
}

impl<D: Dim> Group<D> {
    /// Has the next solve leave each joint's locked motions as they are.
    pub fn prepare_joints(&mut self, state: &State<D>) {
        self.pace = SolveTiming {
            span: 0.0,
            per_substep: 1.0 / (INSTANT * state.dt),
            rate: 0.0,
            give: 0.0,
            lead: 1.0,
            recall: 0.0,
        };
        if self.joints.is_empty() {
            return;
        }
        self.members
            .iter_mut()
            .for_each(|member| member.placement = state.bodies[member.body].path.placement_at(self.time));
        self.refresh_joints(state);
        self.aim(|[_, _, rate]| -rate);
    }

    /// Sets each locked motion's lead, from its last lead, its value and its rate before the solve.
    fn aim(&mut self, lead: impl Fn([f64; 3]) -> f64) {
        for joint in &mut self.joints {
            let velocities = joint.each(&self.members, |member| member.start);
            joint.constraint.aim(&mut self.joint_rows[joint.rows.clone()], &velocities, &lead);
        }
    }

    /// Adds the last solve's impulses to the joints' reactions.
    pub fn load_joints(&self, state: &mut State<D>) {
        for GroupJoint { joint, constraint, rows, .. } in &self.joints {
            let impulse = constraint.wrench(&self.joint_rows[rows.clone()]).about(constraint.pivot.arms[1]);
            if impulse.is_within(f64::INFINITY) {
                state.joints[*joint].reaction += impulse * (1.0 / state.dt);
            }
        }
    }

    fn refresh_joints(&mut self, state: &State<D>) {
        for joint in &mut self.joints {
            let (sim, (a, b)) = (&state.joints[joint.joint], joint.members);
            let centres = [self.members[a.unwrap_or(b)].placement, self.members[b].placement];
            let frames = sim.frames([&state.bodies[sim.bodies[0]], &state.bodies[sim.bodies[1]]], centres);
            joint.constraint.refresh(&mut self.joint_rows[joint.rows.clone()], &frames);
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
        let pieces = (spin * span / TURN_PER_PIECE)
            .ceil()
            .at_least(1.0)
            .at_most((MOST_PIECES / self.joints.len() as f64).ceil());
        let piece = span / pieces;
        let lead = f64::from(spin * piece < MOST_AIMED_TURN);
        self.pace =
            SolveTiming { span: 0.5 * piece, per_substep: 1.0 / piece, rate: 0.0, give: 0.0, lead, recall: 0.0 };
        for member in &mut self.members {
            (member.velocity, member.shift) = (state.bodies[member.body].path.velocity_at(self.time), Twist::zero());
        }
        let kick = |members: &mut [GroupBody<D>]| {
            members.iter_mut().for_each(|member| {
                member.start = member.velocity + state.bodies[member.body].path.acceleration * (0.5 * piece)
            });
        };
        let place = |members: &mut [GroupBody<D>], ahead: f64| {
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
            self.refresh_joints(state);
            self.aim(|[_, value, _]| value);
            place(&mut self.members, 0.0);
            self.refresh_joints(state);
            self.aim(|[ahead, value, rate]| (ahead - value) / piece - rate);
            self.solve_again(2 * pieces as usize);

            self.members.iter_mut().for_each(|member| member.shift += member.velocity * piece);
            kick(&mut self.members);
            place(&mut self.members, 0.0);
            self.refresh_joints(state);
            self.aim(|_| 0.0);
            self.solve_again(2 * pieces as usize);
        }
        for member in self.members.iter().filter(|member| member.is_movable) {
            let sim = &mut state.bodies[member.body];
            sim.path.acceleration = (member.velocity - sim.path.velocity) * (1.0 / span);
            sim.path.drift = member.shift * (1.0 / span) - (member.velocity + sim.path.velocity) * 0.5;
            sim.mark_supported();
        }
    }
}
