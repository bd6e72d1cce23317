//! A joint as rows of the direct solver: in an impact, and in both halves of a rigid step.

use arrayvec::ArrayVec;

use super::group::{Group, GroupJoint};
use super::motion::{Motion, Span};
use crate::dynamics::{JointSim, RowMemory};
use crate::joints::{JacobianRow, JointFrames, JointKind, MOST_ROWS, Role, twist};
use crate::math::{Dim, Inertia, Placement, Real, Twist};
use crate::solver::{Law, Limit, System, joint_sag};
use crate::tuning::{MOST_PIECES, PARTED, PRECISION, REST, TOUCH};
use crate::world::State;

/// A joint at one instant.
#[derive(Clone)]
pub struct JointPose<D: Dim> {
    pub frames: JointFrames<D>,
    rows: ArrayVec<JacobianRow<D, f64>, MOST_ROWS>,
}

fn frames_at<D: Dim>(state: &State<D>, sim: &JointSim<D>, centres: [Placement<D>; 2]) -> JointFrames<D> {
    let mut frames = sim.frames(sim.bodies.map(|body| &state.bodies[body]), centres);
    if sim.layout.has(twist::<D>(), Role::Motor) {
        frames.measure_angle();
    }
    frames
}

impl<D: Dim> JointPose<D> {
    #[inline]
    fn set(&mut self, sim: &JointSim<D>, frames: JointFrames<D>) {
        self.frames = frames;
        self.rows.clear();
        frames.all_rows(sim.layout, |row| self.rows.push(row));
    }

    fn rows(&self) -> impl Iterator<Item = (usize, JacobianRow<D, f64>)> {
        self.rows.iter().copied().enumerate()
    }

    /// The impulse on the second body, or the opposite of that on the first, and its moment about the anchor.
    fn wrench_on(&self, side: usize, impulse: impl Fn(usize) -> f64) -> Twist<D> {
        let sum = self.rows().fold(Twist::zero(), |sum, (index, row)| {
            sum + Twist { linear: row.directions[side], angular: row.levers[side] } * impulse(index)
        });
        Twist { angular: sum.angular - self.frames.arms[side].cross(sum.linear), ..sum }
    }

    fn wrench(&self, impulse: impl Fn(usize) -> f64) -> Twist<D> {
        self.wrench_on(1, impulse)
    }

    /// For a rod, rope or spring: the directions in which its ends can swing past each other.
    fn across(&self) -> impl Iterator<Item = JacobianRow<D, f64>> {
        let tangents =
            self.frames.apart.direction().into_iter().flat_map(|along| along.tangents().into_iter().take(D::AXES - 1));
        tangents.map(|tangent| self.frames.along(tangent, self.frames.arms[0]))
    }
}

impl<D: Dim> Group<D> {
    #[inline]
    fn joint_pose(&self, state: &State<D>, joint: &GroupJoint) -> JointPose<D> {
        let sim = &state.joints[joint.joint];
        let frames = frames_at(state, sim, joint.members.map(|member| self.members[member].placement));
        let mut pose = JointPose { frames, rows: ArrayVec::new() };
        pose.set(sim, frames);
        pose
    }

    /// Joints pass an impact on through their locked motions, and through the limits that they are at.
    pub fn add_joints_to_impact(&mut self, state: &State<D>) {
        for index in 0..self.joints.len() {
            let (joint, first) = (&self.joints[index], self.system.rows.len());
            let (sim, pose) = (&state.joints[joint.joint], self.joint_pose(state, joint));
            let (size, start) = (size_of(state, sim), joint.members.map(|member| self.members[member].start));
            for (index, row) in pose.rows() {
                let winding = sim.goal_speed(index, state.dt);
                let (law, target) = match sim.role_of(index) {
                    None => (Law::Equal, winding),
                    Some(role)
                        if role.is_limit()
                            && row.value - sim.goal(index, self.time / state.dt) <= REST * scale(&row, size) =>
                    {
                        (Law::AtLeast, row.rate(&start).at_most(winding))
                    }
                    Some(_) => (Law::Off, 0.0),
                };
                self.system.add(joint.members, row, law, target).drive = Some(winding);
            }
            self.joints[index].rows = first..self.system.rows.len();
        }
    }

    /// Adds an impact's impulses to the joints' reactions.
    pub fn load_joints(&self, state: &mut State<D>) {
        for joint in &self.joints {
            let impulse = self.joint_pose(state, joint).wrench(|index| joint.impulses[index]);
            if impulse.is_within(f64::INFINITY) {
                state.joints[joint.joint].reaction += impulse * (1.0 / state.dt);
            }
        }
    }
}

fn size_of<D: Dim>(state: &State<D>, sim: &JointSim<D>) -> f64 {
    Some(sim.size(sim.bodies.map(|body| &state.bodies[body]))).filter(|size| size.is_finite()).unwrap_or(1.0)
}

/// The error in a row that is as bad as a gap of `size`: that, or a radian.
fn scale<D: Dim>(row: &JacobianRow<D, f64>, size: f64) -> f64 {
    if row.is_turn() { 1.0 } else { size }
}

/// A joint through one piece of a rigid step.
pub struct MovingJoint<D: Dim> {
    start: JointPose<D>,
    middle: JointPose<D>,
    end: JointPose<D>,
    pub size: f64,
    /// The stiffness that tension gives across a rod, rope or spring, as a mass.
    tautness: f64,
    /// The greatest speed at which an error of it is being closed.
    pub closing: f64,
}

impl<D: Dim> MovingJoint<D> {
    pub fn new(state: &State<D>, group: &Group<D>, joint: &GroupJoint) -> Self {
        let (start, size) = (group.joint_pose(state, joint), size_of(state, &state.joints[joint.joint]));
        Self { middle: start.clone(), end: start.clone(), start, size, tautness: 0.0, closing: 0.0 }
    }

    /// How fast the line of a rod, or of a rope that is taut or may become so, turns at these velocities.
    pub fn turn_rate(&self, sim: &JointSim<D>, velocities: [Twist<D>; 2], span: f64) -> f64 {
        let JointFrames { arms, apart, falls, .. } = self.start.frames;
        if sim.layout.kind == JointKind::Pulley {
            let swing = |side: usize| {
                falls[side].cross(velocities[side].at(arms[side])).length()
                    / falls[side].squared().at_least(self.size * self.size)
            };
            return swing(0).at_least(swing(1));
        }
        let parting = velocities[1].at(arms[1]) - velocities[0].at(arms[0]);
        let is_taut = || self.tautness > 0.0 || (apart + parting * span).length() > (1.0 - REST) * sim.length;
        let is_line = sim.layout.kind == JointKind::Rod || sim.layout.kind == JointKind::Rope && is_taut();
        if is_line { apart.cross(parting).length() / apart.squared().at_least(sim.length * sim.length) } else { 0.0 }
    }

    /// When a running motor, at these velocities, is about to stop at a limit. A piece ends there, so that
    /// a flipper throws at its full speed. A limit that is all but reached already does not count.
    pub fn time_to_limit(&self, sim: &JointSim<D>, velocities: [Twist<D>; 2], dt: f64) -> f64 {
        let is_driven =
            |axis: usize| sim.layout.has(axis, Role::Motor) && sim.axes[axis].motor.iter().all(|&part| part != 0.0);
        let limits = self.start.rows().filter(|&(index, _)| {
            sim.drive_of(index).is_some_and(|(axis, role)| matches!(role, Role::Lower | Role::Upper) && is_driven(axis))
        });
        let times = limits.map(|(index, row)| {
            (1.0 - PARTED) * (sim.goal(index, 1.0) - row.value) / row.rate(&velocities).at_most(-0.0)
        });
        times.filter(|&time| time > dt / MOST_PIECES).fold(f64::INFINITY, Real::at_most)
    }

    /// Follows its bodies to the end of the piece. The middle has the mean of both ends' arms, so
    /// that `J u` is exactly the change of a shared point's gap over the piece.
    pub fn follow(&mut self, state: &State<D>, joint: &GroupJoint, motions: &[Motion<D>]) {
        let sim = &state.joints[joint.joint];
        let mut end = frames_at(state, sim, joint.members.map(|member| motions[member].end));
        if sim.layout.kind == JointKind::Gear {
            end.transmit(&self.start.frames, sim.layout, &joint.members.map(|member| motions[member].shift));
        }
        self.end.set(sim, end);
        self.middle.set(sim, self.start.frames.halfway_to(&end));
    }

    /// Adds the stiffness that its load gives its bodies' turning (Tournier et al. 2015): a pull p on
    /// an arm r straightens it like a spring of `p · r`. Over a piece h that is an inertia of `h p · r / 2`.
    pub fn stiffen(&mut self, sim: &JointSim<D>, joint: &GroupJoint, motions: &mut [Motion<D>], span: f64) {
        let (load, frames) = (self.middle.wrench(|index| joint.impulses[index]) * (0.5 * span), &self.middle.frames);
        let is_line = matches!(sim.layout.kind, JointKind::Rod | JointKind::Rope | JointKind::Spring);
        let tension = -load.linear.dot(frames.apart) * frames.apart.squared().inverse_or_zero();
        self.tautness = if is_line { tension.at_least(0.0) } else { 0.0 };
        let on_first = match sim.layout.is_transmission() {
            true => self.middle.wrench_on(0, |index| joint.impulses[index]).linear * (0.5 * span),
            false => load.linear,
        };
        for (side, pull) in [-on_first, load.linear].into_iter().enumerate() {
            let (motion, arm, first) =
                (&mut motions[joint.members[side]], frames.arms[side], self.start.frames.arms[side]);
            motion.straightening = motion.straightening
                + Inertia::of_point(first) * (pull.dot(arm).at_least(0.0) * first.squared().inverse_or_zero());
            if !D::IS_2D {
                motion.bending += arm.cross(pull).length() + load.angular.length();
            }
        }
    }

    /// The rows of the move, whose impulses are for half the piece.
    pub fn add_move_rows(
        &mut self,
        sim: &JointSim<D>,
        joint: &mut GroupJoint,
        system: &mut System<D>,
        motions: &[Motion<D>],
        span: Span,
    ) {
        let (h, first, ends) = (span.length, system.rows.len(), joint.members.map(|member| &motions[member]));
        let means = ends.map(|motion| motion.mean);
        for (index, jacobian) in self.middle.rows() {
            let (start, scale) = (self.start.rows[index].value, scale(&jacobian, self.size));
            let (error, drive) = (start - sim.goal(index, span.time / span.dt), sim.drive_of(index));
            // What the row's true change over the piece has beyond its rate. It is zero for a shared point.
            let curve = match drive {
                Some((axis, Role::Motor)) if sim.layout.swings_freely::<D>(axis) => 0.0,
                _ => (self.end.rows[index].value - start) / h - jacobian.rate(&means),
            };
            // An angle jumps where it wraps round. No true curve is greater than the spins that make it.
            let spins = means[0].angular.length() + means[1].angular.length();
            let curve = if jacobian.is_turn() { curve.at_most(spins).at_least(-spins) } else { curve };
            let (closing, winding) = (
                span.closing(error.abs() - PRECISION * scale, scale).at_most(PARTED * scale / span.dt).copysign(-error),
                sim.goal_speed(index, span.dt),
            );
            let (law, target, closing) = match drive {
                None => (Law::Equal, winding + closing, closing),
                Some((_, Role::Lower | Role::Upper | Role::Cone)) if error > PRECISION * scale => {
                    (Law::AtLeast, winding - error / h, 0.0)
                }
                Some((_, Role::Lower | Role::Upper | Role::Cone)) => (Law::AtLeast, winding + closing, closing),
                Some((axis, Role::Spring)) => {
                    // The midpoint rule: p = −(h/2) (k (error + h rate / 2) + c rate).
                    let [stiffness, damping] = sim.axes[axis].spring.map(f64::from);
                    let resistance = 0.5 * h * stiffness + damping;
                    (
                        Law::Spring { weight: 0.5 * h * resistance },
                        -stiffness * error * resistance.inverse_or_zero(),
                        0.0,
                    )
                }
                Some((axis, Role::Motor)) => {
                    (motor(sim, axis, 0.5 * h), sim.motor_speed(axis, start, h, PRECISION * scale), 0.0)
                }
            };
            self.closing = self.closing.at_least(closing.abs() * self.size / scale);
            let row = system.add(joint.members, Motion::adapt(ends, jacobian, h), law, target - curve);
            row.drive = sim.role_of(index).is_none_or(Role::is_limit).then_some(winding);
            row.impulse = joint.impulses[index];
        }
        joint.rows = first..system.rows.len();
        for across in self.middle.across().filter(|_| self.tautness > 0.0) {
            system.add(
                joint.members,
                Motion::adapt(ends, across, h),
                Law::Spring { weight: self.tautness },
                across.rate(&means),
            );
        }
    }

    /// How far apart its anchors end.
    pub fn gap(&self) -> f64 {
        self.end.frames.apart.length()
    }

    /// Whether it ends far out of true, although the move has closed it as much as it was asked to. If
    /// the move could not, something contradicts it, and moving the bodies further would be no use.
    pub fn is_torn(&self, sim: &JointSim<D>, span: Span) -> bool {
        let after = sim.error(&self.end.frames, self.size);
        after > PARTED && sim.error(&self.start.frames, self.size) - after > 0.5 * PARTED * span.length / span.dt
    }

    /// The rows that close it further if it is torn, and else keep it as it is while overlaps are pushed apart.
    pub fn add_correction_rows(&self, sim: &JointSim<D>, joint: &GroupJoint, system: &mut System<D>, span: Span) {
        let is_torn = self.is_torn(sim, span);
        for (index, jacobian) in self.end.rows() {
            let error = jacobian.value - sim.goal(index, (span.time + span.length) / span.dt);
            let closing =
                if is_torn { span.closing(error.abs(), scale(&jacobian, self.size)).copysign(-error) } else { 0.0 };
            let (law, target) = match sim.role_of(index) {
                None => (Law::Equal, closing),
                Some(role) if role.is_limit() => {
                    (Law::AtLeast, if error > 0.0 { -error / span.length } else { closing })
                }
                Some(_) => continue,
            };
            system.add(joint.members, jacobian, law, target);
        }
    }

    /// The rows that settle the velocities at the end. Their impulses are for the whole piece.
    pub fn add_settle_rows(
        &mut self,
        sim: &JointSim<D>,
        joint: &mut GroupJoint,
        system: &mut System<D>,
        motions: &[Motion<D>],
        span: Span,
    ) -> Twist<D> {
        let (first, end) = (system.rows.len(), (span.time + span.length) / span.dt);
        let moved = self.middle.wrench(|index| 2.0 * joint.impulses[index])
            - self.end.wrench(|index| 2.0 * joint.impulses[index]);
        for (index, jacobian) in self.end.rows() {
            let (impulse, winding) = (2.0 * joint.impulses[index], sim.goal_speed(index, span.dt));
            // The move's own error can leave a held motor further from its limit than `reached`.
            let [reached, touching] = [PRECISION, TOUCH].map(|rung| rung * scale(&jacobian, self.size));
            let is_at_limit = impulse > 0.0 || jacobian.value - sim.goal(index, end) <= reached;
            let (law, target) = match sim.drive_of(index) {
                None => (Law::Equal, winding),
                Some((_, Role::Spring)) => (Law::Off, 0.0),
                Some((axis, Role::Motor)) => {
                    // It slows down only if the move has all but brought it to a limit.
                    let (full, start) = (sim.axes[axis].motor[0].into(), self.start.rows[index].value);
                    let speed = match sim.motor_speed(axis, start, span.length, reached) == full {
                        true => full,
                        false => sim.motor_speed(axis, jacobian.value, PARTED * span.length, touching),
                    };
                    (motor(sim, axis, span.length), speed)
                }
                Some(_) => (if is_at_limit { Law::AtLeast } else { Law::Off }, winding),
            };
            let row = system.add(joint.members, jacobian, law, target);
            row.drive = sim.role_of(index).is_none_or(Role::is_limit).then_some(winding);
            row.impulse = if matches!(row.law, Law::Off) { 0.0 } else { impulse };
            row.anchor = row.impulse;
        }
        joint.rows = first..system.rows.len();
        let means = joint.members.map(|member| motions[member].mean);
        for across in self.end.across().filter(|_| self.tautness > 0.0) {
            let row = system.add(joint.members, across, Law::Off, across.rate(&means));
            // As for a body's turning: see `Motion::settling_body`.
            row.law = Law::Spring { weight: (0.5 * self.tautness - row.mobility.inverse_or_zero()).at_least(0.0) };
        }
        // A spring has done all its work in the move.
        moved
            + self.end.wrench(
                |index| {
                    if sim.role_of(index) == Some(Role::Spring) { 2.0 * joint.impulses[index] } else { 0.0 }
                },
            )
    }

    /// Keeps the piece's loads in the joint. `moved` is what [`add_settle_rows`](Self::add_settle_rows) returned.
    pub fn store(&self, sim: &mut JointSim<D>, joint: &GroupJoint, system: &System<D>, moved: Twist<D>, span: Span) {
        let impulse = moved + self.end.wrench(|index| joint.impulses[index]);
        if !impulse.is_within(f64::INFINITY) {
            return sim.unload();
        }
        // The reaction counts on the last load until the step ends.
        let load = impulse * (1.0 / span.length);
        sim.reaction += (load - std::mem::replace(&mut sim.load, load)) * (1.0 - span.time / span.dt);
        sim.angle = self.end.frames.angle;
        let mut sag = 0.0;
        for ((index, jacobian), row) in self.end.rows().zip(&system.rows[joint.rows.clone()]) {
            let force = span.force(row.impulse, sim.rows()[index].force.into());
            sim.rows_mut()[index] = RowMemory { force: force as f32, curve: 0.0 };
            let error = sim.goal(index, (span.time + span.length) / span.dt) - jacobian.value;
            let error = match sim.role_of(index) {
                None => error.abs(),
                Some(role) if role.is_limit() => error,
                Some(_) => continue,
            };
            let give = joint_sag(force.abs() * row.mobility, span.dt);
            sag = sag.at_least(error.at_least(give) / scale(&jacobian, self.size));
        }
        sim.sag = sag as f32;
        sim.sag_size = self.size as f32;
    }
}

/// The law of an axis's motor, for an impulse that stands for this `time`.
fn motor<D: Dim>(sim: &JointSim<D>, axis: usize, time: f64) -> Law {
    Law::Friction(Limit { fixed: time * f64::from(sim.axes[axis].motor[1]), ..Limit::default() })
}
