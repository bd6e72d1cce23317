//! The bodies and contacts of one instant, and the solve for their impulses.

use std::ops::Range;

use super::joints::GroupJoint;
use crate::contacts::Pair;
use crate::joints::{self, SolveTiming};
use crate::math::{Dim, InverseMass, Placement, Real, Spin, Twist, Vector};
use crate::tuning::{
    EXACT_IMPACT, Effort, FEW_BODIES, FEW_JOINTS, FEW_POINTS, FLAT_IMPACT, LOCKED, PLAIN_IMPACT, ROUGH_IMPACT,
};

/// The fewest sweeps of a solve that starts from the last one's impulses.
const WARM_SWEEPS: usize = 2;

pub struct GroupBody<D: Dim> {
    pub body: u32,
    pub is_movable: bool,
    pub response: InverseMass<D>,
    /// Before the solve.
    pub start: Twist<D>,
    pub velocity: Twist<D>,
    /// After the last sweep, and how far its points are from its centre.
    pub swept: Twist<D>,
    pub reach: f64,
    /// Where its joints see it, and how far it has come from the impact while they steer it.
    pub placement: Placement<D>,
    pub shift: Twist<D>,
    /// A hook's word on how it leaves.
    pub given_velocity: Option<Vector<D>>,
}

/// Why a pair is in the group.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    /// The queue's pair, closing.
    Impact,
    /// The solver's pair, sunk as far as the guard allows.
    Breach,
    /// A resting pair, which passes the impact on and never bounces.
    Support,
}

/// One pair's part in the group.
pub struct GroupContact<D: Dim> {
    pub id: u32,
    pub role: Role,
    pub members: [usize; 2],
    pub normal: Vector<D>,
    pub rows: Range<usize>,
    pub gap: f64,
    /// Its first point on the first body, from the second's centre of mass.
    pub ground: Vector<D>,
    pub friction: f64,
    /// The surfaces' own relative velocity.
    pub surface: Vector<D>,
    pub restitution: f64,
    pub grip: f64,
    /// The greatest torques against rolling and spinning, for each unit of load. An impact has
    /// none: they are set for the rest of the step.
    pub resistances: [f64; 2],
    /// The angular impulse that they have given.
    pub resisted: Spin<D>,
    /// The closing speed of its fastest point.
    pub speed: f64,
    /// The acceleration that presses it together, or zero.
    pub pressing: f64,
    /// Left out of the solve.
    pub is_dropped: bool,
}

/// One point of contact.
pub struct Row<D: Dim> {
    pub arms: [Vector<D>; 2],
    /// The least speed at which it must open.
    pub target: f64,
    /// Friction tries to make its relative velocity the opposite of this.
    pub slip_offset: Vector<D>,
    pub impulse: f64,
    sliding: Vector<D>,
    mass: f64,
    sliding_mass: f64,
}

impl<D: Dim> Row<D> {
    #[inline]
    pub fn new(arms: [Vector<D>; 2], normal: Vector<D>, responses: [&InverseMass<D>; 2], pair: &Pair) -> Self {
        let mobility = responses[0].mobility(arms[0], normal, normal) + responses[1].mobility(arms[1], normal, normal);
        let is_locked = mobility <= f64::from(LOCKED) * InverseMass::whole_mobility(responses, pair.size.into());
        let sliding_mass =
            if pair.material.friction > 0.0 { InverseMass::sliding_mass(responses, arms, normal) } else { 0.0 };
        Self {
            arms,
            target: 0.0,
            slip_offset: Vector::zero(),
            impulse: 0.0,
            sliding: Vector::zero(),
            mass: if is_locked { 0.0 } else { 1.0 / mobility },
            sliding_mass,
        }
    }

    /// The velocity of `b`'s side less that of `a`'s.
    #[inline]
    pub fn relative(&self, [a, b]: [&Twist<D>; 2]) -> Vector<D> {
        b.at(self.arms[1]) - a.at(self.arms[0])
    }
}

#[derive(Default)]
pub struct Group<D: Dim> {
    pub time: f64,
    pub members: Vec<GroupBody<D>>,
    pub contacts: Vec<GroupContact<D>>,
    pub rows: Vec<Row<D>>,
    pub joints: Vec<GroupJoint<D>>,
    pub joint_rows: Vec<joints::Row<D>>,
    pub pace: SolveTiming<f64>,
    /// It holds everything that its bodies lean on.
    pub is_whole: bool,
    /// Row updates in all its solves.
    pub work: usize,
}

impl<D: Dim> Group<D> {
    pub fn open(&mut self, time: f64) {
        self.time = time;
        self.members.clear();
        self.contacts.clear();
        self.rows.clear();
        self.joints.clear();
        self.joint_rows.clear();
        (self.is_whole, self.work) = (true, 0);
    }

    pub fn live_contacts(&self) -> impl Iterator<Item = &GroupContact<D>> {
        self.contacts.iter().filter(|contact| !contact.is_dropped)
    }

    pub fn set_friction(&mut self, contact: usize, friction: f64) {
        let contact = &mut self.contacts[contact];
        if std::mem::replace(&mut contact.friction, friction) == 0.0 && friction > 0.0 {
            let responses = contact.members.map(|member| &self.members[member].response);
            self.rows[contact.rows.clone()]
                .iter_mut()
                .for_each(|row| row.sliding_mass = InverseMass::sliding_mass(responses, row.arms, contact.normal));
        }
    }

    /// How fast each of a contact's points opens, were its bodies moving as `motion` says.
    #[inline]
    pub fn openings(
        &self,
        contact: &GroupContact<D>,
        motion: impl Fn(&GroupBody<D>) -> Twist<D>,
    ) -> impl Iterator<Item = f64> {
        let [a, b] = contact.members.map(|member| motion(&self.members[member]));
        self.rows[contact.rows.clone()].iter().map(move |row| contact.normal.dot(row.relative([&a, &b])))
    }

    /// Takes each member from `start` to a `velocity` that meets every row's target, with Coulomb
    /// friction, by projected Gauss-Seidel.
    pub fn solve(&mut self) {
        self.members.iter_mut().for_each(|member| member.velocity = member.start);
        self.forget_impulses();
        let effort = self.effort();
        self.sweep((effort.work / self.size()).max(effort.sweeps), effort.precision);
    }

    /// The same, as one of a series of `solves` that share the work, starting from the last impulses.
    pub fn solve_again(&mut self, solves: usize) {
        self.members.iter_mut().for_each(|member| member.velocity = member.start);
        self.joints.iter().for_each(|joint| joint.warm_start(&self.joint_rows, &mut self.members));
        for contact in self.contacts.iter().filter(|contact| !contact.is_dropped) {
            let Ok([a, b]) = self.members.get_disjoint_mut(contact.members) else { continue };
            self.rows[contact.rows.clone()]
                .iter()
                .for_each(|row| row.apply(a, b, contact.normal * row.impulse + row.sliding));
            twist_apart(a, b, contact.resisted);
        }
        let effort = self.effort();
        self.sweep((effort.work / self.size() / solves).max(WARM_SWEEPS), ROUGH_IMPACT.precision);
    }

    pub fn forget_impulses(&mut self) {
        self.joints.iter_mut().for_each(|joint| joint.scale_impulses(&mut self.joint_rows, 0.0));
        self.contacts.iter_mut().for_each(|contact| contact.resisted = Spin::zero());
        self.rows.iter_mut().for_each(|row| (row.impulse, row.sliding) = (0.0, Vector::zero()));
    }

    /// The row updates in one sweep.
    fn size(&self) -> usize {
        (self.rows.len() + self.joint_rows.len() + D::AXES * self.joints.len()).max(1)
    }

    fn effort(&self) -> Effort {
        let bounces = self.live_contacts().any(|contact| contact.restitution > 0.0);
        if self.joints.len() > FEW_JOINTS
            || !bounces && (!self.is_whole || self.joints.is_empty() && self.members.len() > FEW_BODIES)
        {
            ROUGH_IMPACT
        } else if bounces && self.joints.is_empty() {
            EXACT_IMPACT
        } else if self.joints.is_empty() && self.rows.len() > FEW_POINTS {
            FLAT_IMPACT
        } else {
            PLAIN_IMPACT
        }
    }

    #[inline]
    fn sweep(&mut self, most: usize, precision: f64) {
        let size = self.size();
        let Self { members, contacts, rows, joints, joint_rows, pace, work, .. } = self;
        let mut first_change = None;
        // Points of one face pass their loads around long after their bodies have settled. Only rows
        // that disagree about a bounce need that to run its course.
        let goes_by_bodies = rows.len() > 1 && rows.iter().filter(|row| row.target > 0.0).count() <= 1;
        for _ in 0..most {
            // The square of the largest change of speed in this sweep.
            let mut change =
                joints.iter_mut().fold(0.0, |change, joint| change.at_least(joint.solve(joint_rows, members, pace)));
            let mut is_exact = match joints.len() {
                0 => matches!(&rows[..], [only] if only.sliding_mass == 0.0),
                count => count == 1 && contacts.iter().all(|contact| contact.is_dropped),
            };
            for contact in contacts.iter_mut().filter(|contact| !contact.is_dropped) {
                let Ok([a, b]) = members.get_disjoint_mut(contact.members) else { continue };
                let rows = &mut rows[contact.rows.clone()];
                for row in rows.iter_mut() {
                    change = change.at_least(row.solve(contact, a, b));
                }
                if contact.resistances != [0.0; 2] {
                    (change, is_exact) = (change.at_least(contact.resist(rows, a, b)), false);
                }
            }
            *work += size;
            if goes_by_bodies {
                let moved = members.iter_mut().fold(0.0, |most, member| {
                    let change = member.velocity - std::mem::replace(&mut member.swept, member.velocity);
                    most.at_least(change.linear.squared() + change.angular.squared() * (member.reach * member.reach))
                });
                change = if first_change.is_some() { change.at_most(moved) } else { change };
            }
            if is_exact || change <= precision * precision * *first_change.get_or_insert(change) {
                break;
            }
        }
    }

    /// Scales the impulses back if they have added energy, as restitution with friction can.
    /// Work done by kinematic bodies and moving surfaces does not count.
    pub fn forbid_gain(&mut self) {
        // Scaled by `s`, the impulses add `s linear + s² quadratic / 2`.
        let (mut linear, mut quadratic) = (0.0, 0.0);
        for contact in self.live_contacts() {
            let [a, b] = contact.members.map(|member| &self.members[member]);
            for row in &self.rows[contact.rows.clone()] {
                let (impulse, before) =
                    (contact.normal * row.impulse + row.sliding, row.relative([&a.start, &b.start]));
                linear += impulse.dot(before + contact.surface.across(contact.normal));
                quadratic += impulse.dot(row.relative([&a.velocity, &b.velocity]) - before);
            }
        }
        if quadratic > 0.0 && 2.0 * linear + quadratic > EXACT_IMPACT.precision * quadratic {
            let scale = (-2.0 * linear / quadratic).at_least(0.0);
            self.members
                .iter_mut()
                .for_each(|member| member.velocity = member.start + (member.velocity - member.start) * scale);
            self.rows.iter_mut().for_each(|row| row.impulse *= scale);
            self.joints.iter_mut().for_each(|joint| joint.scale_impulses(&mut self.joint_rows, scale));
        }
    }
}

fn twist_apart<D: Dim>(a: &mut GroupBody<D>, b: &mut GroupBody<D>, impulse: Spin<D>) {
    a.velocity.angular -= a.response.angular.apply(impulse);
    b.velocity.angular += b.response.angular.apply(impulse);
}

impl<D: Dim> GroupContact<D> {
    /// Resists rolling and spinning. Returns the square of the change of speed that it made at the rim.
    fn resist(&mut self, rows: &[Row<D>], a: &mut GroupBody<D>, b: &mut GroupBody<D>) -> f64 {
        let (normal, responses) = (self.normal, [&a.response, &b.response]);
        let (load, spin) = (rows.iter().map(|row| row.impulse).sum::<f64>(), b.velocity.angular - a.velocity.angular);
        let rolling = (self.resisted - spin * InverseMass::rolling_mass(responses, normal)).across(normal);
        let mut resisted = rolling.capped(self.resistances[0] * load);
        if !D::IS_2D {
            let twisting = (self.resisted - spin * InverseMass::twisting_mass(responses, normal)).dot(normal.as_spin());
            resisted += (normal.as_spin() * twisting).capped(self.resistances[1] * load);
        }
        twist_apart(a, b, resisted - std::mem::replace(&mut self.resisted, resisted));
        (b.velocity.angular - a.velocity.angular - spin).squared() * self.ground.squared()
    }
}

impl<D: Dim> Row<D> {
    #[inline]
    fn apply(&self, a: &mut GroupBody<D>, b: &mut GroupBody<D>, impulse: Vector<D>) {
        a.velocity += a.response.at_arm(-impulse, self.arms[0]);
        b.velocity += b.response.at_arm(impulse, self.arms[1]);
    }

    /// Returns the square of the change of speed that it made.
    #[inline]
    fn solve(&mut self, contact: &GroupContact<D>, a: &mut GroupBody<D>, b: &mut GroupBody<D>) -> f64 {
        let shortfall = self.target - contact.normal.dot(self.relative([&a.velocity, &b.velocity]));
        let impulse = (self.impulse + self.mass * shortfall).at_least(0.0);
        let added = impulse - std::mem::replace(&mut self.impulse, impulse);
        if added == 0.0 && impulse == 0.0 {
            return 0.0;
        }
        self.apply(a, b, contact.normal * added);
        let change = (added / self.mass) * (added / self.mass);
        if self.sliding_mass == 0.0 {
            return change;
        }
        let slip = self.relative([&a.velocity, &b.velocity]) + self.slip_offset;
        let sliding = (self.sliding - slip * self.sliding_mass).within_cone(contact.normal, contact.friction * impulse);
        let added = sliding - std::mem::replace(&mut self.sliding, sliding);
        self.apply(a, b, added);
        change.at_least((added * (1.0 / self.sliding_mass)).squared())
    }
}
