//! Moves a group of bodies, with all that holds them, as exactly rigid ones.
//!
//! The rest of the step is cut into pieces in which nothing turns far. Each piece has up to three solves:
//!
//! - **Move** finds the mean velocities with which every joint holds and no gap closes past zero at
//!   the end of the piece. The rows depend on where that is, so it repeats until its guesses agree.
//! - **Correct** pushes old overlaps apart and closes torn joints. It changes positions only, so it adds no velocity.
//! - **Settle** makes the final velocities fit the joints and contacts. It may take back what the
//!   move gave, so closing a joint's error leaves no speed. It can only remove energy.
//!
//! A piece becomes one parabola for each body. The queue sweeps those as it does any path, and comes
//! back to the group when the piece ends or something hits it.

use super::Queue;
use super::group::Group;
use super::joint_rows::MovingJoint;
use super::motion::{Motion, Span};
use super::turning_contact::TurningContact;
use crate::math::check::RUNAWAY;
use crate::math::{Dim, Inertia, Real, Spin, Twist};
use crate::solver::{Imposed, Outcome, SystemBody, remove_energy};
use crate::tuning::{CLOSING, MOST_PIECES, MOST_ROUNDS, MOST_TURN, NOISE, PARTED, PASSING, PRECISION, SHALLOW, TOUCH};
use crate::world::State;

/// Working memory. Each list runs beside one of the group's.
#[derive(Default)]
pub struct RigidStep<D: Dim> {
    motions: Vec<Motion<D>>,
    pub contacts: Vec<TurningContact<D>>,
    joints: Vec<MovingJoint<D>>,
    moved_impulses: Vec<Twist<D>>,
    outcomes: Vec<Outcome<D>>,
    /// The speed to which rows are solved.
    tolerance: f64,
}

/// How the search for a move ended.
enum Move {
    Agreed,
    /// The guesses did not come to agree.
    Unsure,
    /// Something turns too far for the rows to hold.
    TooFar,
}

impl<D: Dim> Queue<D> {
    /// Gives the group's bodies their paths for one piece, and returns when it ends. `None` if no sound
    /// move was found, in which case they have no new paths.
    pub(super) fn take_piece(&mut self, state: &mut State<D>) -> Option<f64> {
        let (time, dt) = (self.group.time, state.dt);
        self.rigid.open(state, &self.group);
        self.measure_contacts(state, dt - time);
        let (rigid, group) = (&mut self.rigid, &mut self.group);
        rigid.find_held(group, dt);
        let rest = dt - time;
        let turn = rigid.turn_rate(state, group, |member| rigid.motions[member].start, rest) * rest;
        let length = rigid.joints.iter().zip(&group.joints).fold(
            rest / (turn / MOST_TURN).ceil().at_least(1.0),
            |length, (moving, joint)| {
                length.at_most(moving.time_to_limit(
                    &state.joints[joint.joint],
                    joint.members.map(|member| group.members[member].start),
                    dt,
                ))
            },
        );
        let mut span = Span { time, length: length.at_least(NOISE * dt), dt };
        rigid.recall_joint_loads(state, group);
        scale_impulses(group, 0.5 * span.length);
        let (most_work, shortest) = (self.budgets.work_left(), span.length / MOST_PIECES);
        // Precision gets one piece's share of the work. If it used all, the bodies would have to stop at the next piece.
        let refining_work = most_work / MOST_PIECES as usize;
        loop {
            let is_shortest = span.length <= shortest;
            match rigid.find_move(state, group, span, refining_work) {
                Move::Agreed => break,
                Move::Unsure if is_shortest || group.system.work >= refining_work => break,
                Move::TooFar if is_shortest || group.system.work >= most_work => {
                    group.joints.iter().for_each(|joint| state.joints[joint.joint].unload());
                    return None;
                }
                Move::Unsure => scale_impulses(group, 0.5),
                Move::TooFar => scale_impulses(group, 0.0),
            }
            span.length *= 0.5;
        }
        rigid.settle(state, group, span);
        rigid.store(state, group, span);
        Some(if span.length < rest { time + span.length } else { dt })
    }
}

fn scale_impulses<D: Dim>(group: &mut Group<D>, factor: f64) {
    for point in &mut group.points {
        point.impulse *= factor;
        point.sliding = point.sliding * factor;
    }
    group.contacts.iter_mut().for_each(|contact| contact.resisted = contact.resisted * factor);
    group.joints.iter_mut().flat_map(|joint| &mut joint.impulses).for_each(|impulse| *impulse *= factor);
}

impl<D: Dim> RigidStep<D> {
    pub fn is_held(&self, member: usize) -> bool {
        self.motions[member].is_held
    }

    fn open(&mut self, state: &State<D>, group: &Group<D>) {
        self.motions.clear();
        for (member, body) in group.members.iter().zip(&group.system.bodies) {
            self.motions.push(Motion::new(member, body, state.bodies.items.get(member.body as usize)));
        }
        self.joints.clear();
        self.joints.extend(group.joints.iter().map(|joint| MovingJoint::new(state, group, joint)));
    }

    fn find_held(&mut self, group: &Group<D>, dt: f64) {
        let ends =
            group.live_contacts().map(|contact| contact.members).chain(group.joints.iter().map(|joint| joint.members));
        ends.flatten().for_each(|member| self.motions[member].is_held = true);
        let sizes = group.live_contacts().map(|contact| contact.size).chain(self.joints.iter().map(|joint| joint.size));
        let slips = group.live_contacts().map(|contact| {
            group.points[contact.points.start]
                .relative(contact.members.map(|member| group.members[member].start))
                .length()
        });
        self.tolerance =
            PRECISION * sizes.fold(f64::INFINITY, Real::at_most) / dt + TOUCH * slips.fold(0.0, Real::at_least);
    }

    fn recall_joint_loads(&self, state: &State<D>, group: &mut Group<D>) {
        for joint in &mut group.joints {
            let rows = state.joints[joint.joint].rows();
            joint.impulses.iter_mut().zip(rows).for_each(|(impulse, row)| *impulse = row.force.into());
        }
    }

    /// How fast the quickest row turns, given the velocity of each member.
    fn turn_rate(&self, state: &State<D>, group: &Group<D>, velocity: impl Fn(usize) -> Twist<D>, span: f64) -> f64 {
        let bodies = self.motions.iter().enumerate().filter(|(_, motion)| motion.is_held && motion.is_followed);
        let lines =
            self.joints.iter().zip(&group.joints).map(|(moving, joint)| {
                moving.turn_rate(&state.joints[joint.joint], joint.members.map(&velocity), span)
            });
        let rolling =
            group.live_contacts().filter(|contact| state.pairs.get(contact.id).is_two_balls()).map(|contact| {
                let [a, b] = contact.members;
                let apart = group.members[b].placement.position - group.members[a].placement.position;
                apart.cross(velocity(b).linear - velocity(a).linear).length() * apart.squared().inverse_or_zero()
            });
        bodies
            .map(|(member, _)| velocity(member).angular.length())
            .chain(lines)
            .chain(rolling)
            .fold(0.0, Real::at_least)
    }

    fn follow(&mut self, state: &State<D>, group: &Group<D>) {
        for (turning, contact) in self.contacts.iter_mut().zip(&group.contacts) {
            turning.follow(contact, &group.points, &self.motions);
        }
        for (moving, joint) in self.joints.iter_mut().zip(&group.joints) {
            moving.follow(state, joint, &self.motions);
        }
    }

    fn find_move(&mut self, state: &State<D>, group: &mut Group<D>, span: Span, most_work: usize) -> Move {
        let h = span.length;
        for (motion, member) in self.motions.iter_mut().zip(&group.members) {
            if let Some(sim) = state.bodies.items.get(member.body as usize) {
                motion.begin(member, sim, &state.environment, span);
            }
        }
        for _ in 0..MOST_ROUNDS {
            self.follow(state, group);
            self.add_move_rows(state, group, span);
            group.system.warm_start();
            let is_solved = group.system.solve(self.tolerance);
            group.read_impulses();

            let change = |member: usize| group.velocity(member) - self.motions[member].mean;
            let is_far = |member: usize| change(member).linear.length() * h > group.system.extent;
            if !is_solved && (0..self.motions.len()).any(is_far) || self.is_squeezed_out(group, h) {
                return Move::TooFar;
            }
            // A row is off by the change in its turn, and that matters as far as it turns. The errors of a step's
            // pieces add up, so they share its precision.
            let slide = group.live_contacts().map(|contact| {
                let ([a, b], [arm_a, arm_b]) = (contact.members, group.points[contact.points.start].arms);
                let (moved, first) = (change(b).linear - change(a).linear, &self.motions[a]);
                // Moving the point changes the first body's arm, which matters only if that can turn.
                let moved = match first.is_movable {
                    true => moved.across(contact.normal).length(),
                    false => moved.length() * f64::from(!first.mean.angular.is_zero()),
                };
                moved / (arm_a.length() + arm_b.length())
            });
            let change = slide.fold(self.turn_rate(state, group, change, h), Real::at_least) * h;
            let turn = self.turn_rate(state, group, |member| group.velocity(member), h) * h;
            for (member, motion) in self.motions.iter_mut().enumerate().filter(|(_, motion)| motion.is_movable) {
                motion.guess(&group.members[member], group.velocity(member), h);
            }
            if turn > 2.0 * MOST_TURN || !group.system.bodies.iter().all(|body| body.velocity.is_within(RUNAWAY)) {
                return Move::TooFar;
            } else if change * turn.at_least(change) <= PRECISION * (h / span.dt).at_least(1.0 / MOST_PIECES) {
                return Move::Agreed;
            } else if group.system.work >= most_work {
                break;
            }
        }
        Move::Unsure
    }

    /// Whether the last solve has thrown a body a hundred times faster than anything that drives it. No
    /// lever does that within a piece, but rows that all but contradict each other do.
    fn is_squeezed_out(&self, group: &Group<D>, h: f64) -> bool {
        let extent = group.system.extent;
        let thrown = group.system.bodies.iter().fold(0.0, |most, body| body.velocity.linear.abs().top().at_least(most));
        let given = || self.motions.iter().fold(0.0, |most, motion| motion.own_speed(extent, h).at_least(most));
        thrown * h > extent && PARTED * thrown > given().at_least(group.system.top_target())
    }

    fn add_move_rows(&mut self, state: &State<D>, group: &mut Group<D>, span: Span) {
        for motion in &mut self.motions {
            motion.straightening = Inertia::zero();
            motion.bending = 0.0;
        }
        for (moving, joint) in self.joints.iter_mut().zip(&group.joints) {
            moving.stiffen(&state.joints[joint.joint], joint, &mut self.motions, span.length);
        }
        let Group { system, contacts, points, joints, .. } = group;
        system.bodies.iter_mut().zip(&self.motions).for_each(|(body, motion)| *body = motion.moving_body(span.length));
        system.rows.clear();
        for (moving, joint) in self.joints.iter_mut().zip(joints) {
            moving.add_move_rows(&state.joints[joint.joint], joint, system, &self.motions, span);
        }
        for (turning, contact) in self.contacts.iter().zip(contacts).filter(|(_, contact)| !contact.is_dropped) {
            turning.add_move_rows(contact, points, system, &self.motions, span);
        }
        system.count_setup();
    }

    fn settle(&mut self, state: &State<D>, group: &mut Group<D>, span: Span) {
        let mut imposed = Imposed::default();
        imposed.add(group.system.outside_work(|row| 2.0 * row.impulse), group.system.top_target());
        for motion in &mut self.motions {
            motion.is_pushed = false;
        }
        self.mark_pushed(group);
        self.follow(state, group);
        self.correct(state, group, span);
        for point in &mut group.points {
            point.impulse *= 2.0;
            point.sliding = point.sliding * 2.0;
        }
        self.recall_move(state, group, span);
        let Group { system, contacts, points, joints, .. } = group;
        system.rows.clear();
        self.moved_impulses.clear();
        for (moving, joint) in self.joints.iter_mut().zip(joints) {
            self.moved_impulses.push(moving.add_settle_rows(
                &state.joints[joint.joint],
                joint,
                system,
                &self.motions,
                span,
            ));
        }
        for (turning, contact) in self.contacts.iter().zip(contacts).filter(|(_, contact)| !contact.is_dropped) {
            contact.resisted = contact.resisted * 2.0;
            turning.add_settle_rows(contact, points, system);
        }
        system.count_setup();
        system.rows.iter_mut().for_each(|row| row.first_impulse = row.impulse);
        let is_solved = system.solve(self.tolerance);
        let is_thrown = self.is_squeezed_out(group, span.length);
        if is_thrown {
            // Such speeds leave nothing of the true motion, not even its momentum, so slowing them is no cure.
            self.recall_move(state, group, span);
        } else if is_solved {
            imposed.add(group.system.outside_work(|row| row.impulse - row.first_impulse), group.system.top_target());
        }
        group.read_impulses();
        self.mark_pushed(group);
        self.forbid_gain(state, group, span, imposed);
        if is_thrown || !is_solved && self.outcomes.iter().any(|outcome| outcome.kept == 0.0) {
            // Its loads would throw it again.
            scale_impulses(group, 0.0);
            group.system.rows.iter_mut().for_each(|row| row.impulse = 0.0);
        }
    }

    /// Gives the system's bodies the velocities that the move alone would end with.
    fn recall_move(&self, state: &State<D>, group: &mut Group<D>, span: Span) {
        for ((body, motion), member) in group.system.bodies.iter_mut().zip(&self.motions).zip(&group.members) {
            match state.bodies.items.get(member.body as usize) {
                Some(sim) if motion.is_movable => *body = motion.settling_body(sim),
                Some(sim) => body.velocity = sim.path.velocity_at(span.time + span.length),
                None => {}
            }
        }
    }

    fn correct(&mut self, state: &State<D>, group: &mut Group<D>, span: Span) {
        let contacts = || self.contacts.iter().zip(&group.contacts).filter(|(_, contact)| !contact.is_dropped);
        // What a hit has just pressed in is left to the next step, unless hits have been adding up.
        let depth = if group.is_struck { SHALLOW } else { TOUCH };
        let overlaps = contacts().any(|(turning, contact)| turning.overlaps(contact, depth));
        if !overlaps
            && !self
                .joints
                .iter()
                .zip(&group.joints)
                .any(|(moving, joint)| moving.is_torn(&state.joints[joint.joint], span))
        {
            return;
        }
        let h = span.length;
        let widest =
            self.joints.iter().fold(0.0, |widest, moving| widest.at_least(moving.gap())) * CLOSING * h / span.dt;
        let system = &mut group.system;
        for ((body, motion), member) in system.bodies.iter_mut().zip(&self.motions).zip(&group.members) {
            body.velocity = Twist::zero();
            if motion.is_movable {
                // Pulled far by an arm, a body would turn past where the arm points along the pull.
                let sim = &state.bodies[member.body];
                let steadying = Inertia::diagonal(Spin::splat(sim.mass.mass * widest * sim.extent()));
                body.inverse_mass = motion.inverse_mass.with_inertia(motion.inertia + steadying);
            }
        }
        system.rows.clear();
        for (moving, joint) in self.joints.iter().zip(&group.joints) {
            moving.add_correction_rows(&state.joints[joint.joint], joint, system, span);
        }
        contacts().for_each(|(turning, contact)| turning.add_correction_rows(contact, system, span));
        let speed = system.top_target();
        system.count_setup();
        system.solve(PARTED * speed);
        // The rows hold only for a small turn, and a wedge can ask for any speed.
        let excess = |body: &SystemBody<D>| {
            (body.velocity.angular.length() * span.dt / MOST_TURN)
                .at_least(PASSING * body.velocity.linear.length() / speed)
        };
        let length = h / system.bodies.iter().map(excess).fold(1.0, Real::at_least);
        if length.is_nan() || speed == 0.0 {
            return;
        }
        for ((motion, member), body) in
            self.motions.iter_mut().zip(&group.members).zip(&system.bodies).filter(|((motion, _), _)| motion.is_movable)
        {
            motion.correct(member, body.velocity * length);
        }
        self.follow(state, group);
    }

    fn mark_pushed(&mut self, group: &Group<D>) {
        for row in group.system.rows.iter().filter(|row| row.impulse != 0.0) {
            row.bodies.into_iter().for_each(|member| self.motions[member].is_pushed = true);
        }
    }

    /// A solve that was cut short may have added energy.
    fn forbid_gain(&mut self, state: &State<D>, group: &mut Group<D>, span: Span, mut imposed: Imposed) {
        for (motion, member) in self.motions.iter().zip(&group.members) {
            let speed = motion.own_speed(group.system.extent, span.length);
            if motion.is_movable {
                imposed.weigh(state.bodies[member.body].mass.mass, speed);
            } else {
                // The island may be far from the axis that it turns about.
                let far = (member.placement.position - group.members[0].placement.position).length();
                imposed.add(0.0, speed + motion.start.angular.length() * far);
            }
        }
        let allowed = imposed.allowed();
        let pushed = || self.motions.iter().enumerate().filter(|(_, motion)| motion.is_movable && motion.is_pushed);
        self.outcomes.clear();
        self.outcomes.extend(pushed().map(|(member, motion)| {
            let (mass, velocity) = (&state.bodies[group.members[member].body].mass, group.velocity(member));
            let (start, pull, inertia) =
                (motion.start, motion.free_acceleration * span.length, mass.inertia.rotated(motion.end.rotation));
            let linear = 0.5 * (velocity.linear - start.linear).dot(velocity.linear + start.linear)
                - pull.linear.dot(motion.mean.linear);
            let before = 0.5 * motion.inertia.apply(start.angular).dot(start.angular)
                + motion.inertia.apply(pull.angular).dot(motion.mean.angular);
            let gain = mass.mass * linear + (0.5 * inertia.apply(velocity.angular).dot(velocity.angular) - before);
            Outcome { mass: mass.mass, inertia, position: motion.end.position, velocity, gain, kept: 1.0 }
        }));
        // Closing a joint's error may lift what hangs from it, and so may an error within the tolerance.
        let weight: f64 = pushed()
            .zip(&self.outcomes)
            .map(|((_, motion), outcome)| outcome.mass * motion.free_acceleration.linear.length())
            .sum();
        let lifted =
            weight * span.length * self.joints.iter().fold(self.tolerance, |speed, moving| speed + moving.closing);
        let excess = self.outcomes.iter().map(|outcome| outcome.gain).sum::<f64>() - allowed - lifted;
        if excess > 0.0 {
            let is_anchored = self.motions.iter().any(|motion| !motion.is_movable && motion.is_pushed);
            remove_energy(&mut self.outcomes, excess, is_anchored);
            pushed()
                .zip(&self.outcomes)
                .for_each(|((member, _), outcome)| group.system.bodies[member].velocity = outcome.velocity);
        }
    }

    /// Fits each pushed body's parabola to the piece. One that nothing pushed keeps its exact flight.
    fn store(&self, state: &mut State<D>, group: &Group<D>, span: Span) {
        for (index, (motion, member)) in
            self.motions.iter().zip(&group.members).enumerate().filter(|(_, (motion, _))| motion.is_movable)
        {
            let sim = &mut state.bodies[member.body];
            let (start, end, rate) = (motion.start, sim.locks.restrain(group.velocity(index)), 1.0 / span.length);
            if motion.is_pushed && (end + motion.shift).is_within(f64::INFINITY) {
                sim.path.acceleration = (end - start) * rate;
                sim.path.drift = motion.shift * rate - (start + end) * 0.5;
                sim.mark_supported();
            } else {
                sim.supported = false;
                sim.fly(&state.environment, state.dt);
            }
        }
        for (turning, contact) in self.contacts.iter().zip(&group.contacts).filter(|(_, contact)| !contact.is_dropped) {
            turning.store(state, contact, &group.points, &group.system, span);
            // The rigid step lets no overlap grow, unless its rows contradict each other.
            state.check_crush(
                &{ *state.pairs.get(contact.id) },
                (PARTED * contact.size - contact.gap.at_most(0.0)).at_most(2.0 * SHALLOW * contact.size),
            );
        }
        for ((moving, joint), moved) in self.joints.iter().zip(&group.joints).zip(&self.moved_impulses) {
            moving.store(&mut state.joints[joint.joint], joint, &group.system, *moved, span);
        }
    }
}
