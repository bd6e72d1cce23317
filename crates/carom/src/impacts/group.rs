//! The bodies, contacts and joints that are solved together at one instant.

use std::ops::Range;

use super::contact_rows::Surface;
use crate::joints::MOST_ROWS;
use crate::math::{Dim, Placement, Spin, Twist, Vector};
use crate::solver::System;

/// It has the same place among the bodies of the group's system.
pub struct GroupBody<D: Dim> {
    pub body: u32,
    pub is_movable: bool,
    /// Where it is, and its velocity before the solve.
    pub placement: Placement<D>,
    pub start: Twist<D>,
    /// A hook's word on how it leaves.
    pub given_velocity: Option<Vector<D>>,
}

/// Why a pair is in the group.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    /// A queued pair that is closing.
    Impact,
    /// A solver's pair that has sunk as far as the guard allows.
    Breach,
    /// A resting pair, which passes the impact on and never bounces.
    Support,
}

#[derive(Clone, Copy)]
pub struct GroupPoint<D: Dim> {
    /// From each centre of mass.
    pub arms: [Vector<D>; 2],
    pub gap: f64,
    /// Along the normal, and across it.
    pub impulse: f64,
    pub sliding: Vector<D>,
}

impl<D: Dim> GroupPoint<D> {
    #[inline]
    pub fn new(arms: [Vector<D>; 2], gap: f64) -> Self {
        Self { arms, gap, impulse: 0.0, sliding: Vector::zero() }
    }

    /// The velocity of `b`'s side less that of `a`'s.
    #[inline]
    pub fn relative(&self, [a, b]: [Twist<D>; 2]) -> Vector<D> {
        b.at(self.arms[1]) - a.at(self.arms[0])
    }
}

/// One pair's part in the group.
pub struct GroupContact<D: Dim> {
    pub id: u32,
    pub role: Role,
    pub members: [usize; 2],
    pub normal: Vector<D>,
    pub points: Range<usize>,
    pub gap: f64,
    pub size: f64,
    pub surface: Surface<D>,
    pub restitution: f64,
    pub grip: f64,
    /// The angular impulse that resists rolling and spinning.
    pub resisted: Spin<D>,
    /// The closing speed of its fastest point.
    pub speed: f64,
    /// The acceleration that presses it together, or zero.
    pub pressing: f64,
    /// Left out of the solve.
    pub is_dropped: bool,
    /// Its first row in the system.
    pub first_row: usize,
}

/// One joint's part in the group.
pub struct GroupJoint {
    pub joint: u32,
    pub members: [usize; 2],
    /// Its rows in the system, and their impulses.
    pub rows: Range<usize>,
    pub impulses: [f64; MOST_ROWS],
}

#[derive(Default)]
pub struct Group<D: Dim> {
    pub time: f64,
    /// No two groups have the same.
    pub serial: u64,
    pub members: Vec<GroupBody<D>>,
    /// The ids of the pairs on which its bodies may rest.
    pub links: Vec<u32>,
    pub contacts: Vec<GroupContact<D>>,
    pub points: Vec<GroupPoint<D>>,
    pub joints: Vec<GroupJoint>,
    pub system: System<D>,
    /// It has all that its bodies lean on or are joined to.
    pub is_whole: bool,
    /// It began with an impact.
    pub is_struck: bool,
    /// How many members can move.
    pub movable: usize,
}

impl<D: Dim> Group<D> {
    pub fn open(&mut self, time: f64) {
        self.time = time;
        self.serial += 1;
        self.members.clear();
        self.links.clear();
        self.contacts.clear();
        self.points.clear();
        self.joints.clear();
        self.system.bodies.clear();
        self.system.work = 0;
        self.system.is_stiff = false;
        self.system.extent = 0.0;
        self.is_whole = true;

        self.movable = 0;
    }

    pub fn live_contacts(&self) -> impl Iterator<Item = &GroupContact<D>> {
        self.contacts.iter().filter(|contact| !contact.is_dropped)
    }

    /// How fast each of a contact's points opens, given the velocity of each member.
    #[inline]
    pub fn openings(
        &self,
        contact: &GroupContact<D>,
        velocity: impl Fn(usize) -> Twist<D>,
    ) -> impl Iterator<Item = f64> {
        let velocities = contact.members.map(velocity);
        self.points[contact.points.clone()].iter().map(move |point| contact.normal.dot(point.relative(velocities)))
    }

    /// A member's velocity after the last solve.
    #[inline]
    pub fn velocity(&self, member: usize) -> Twist<D> {
        self.system.bodies[member].velocity
    }

    /// Copies the impulses of the last solve from the rows to the points and joints.
    pub fn read_impulses(&mut self) {
        for contact in self.contacts.iter_mut().filter(|contact| !contact.is_dropped) {
            contact.read_impulses(&mut self.points, &self.system.rows);
        }
        for joint in &mut self.joints {
            joint
                .impulses
                .iter_mut()
                .zip(&self.system.rows[joint.rows.clone()])
                .for_each(|(impulse, row)| *impulse = row.impulse);
        }
    }
}
