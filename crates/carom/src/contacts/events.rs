//! What a step reports.

use std::time::Duration;

use crate::base::{BodyId, ColliderId, JointId, NONE};
use crate::math::Dim;

/// Two colliders hit each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact<D: Dim> {
    /// Seconds since the step began.
    pub time: f32,
    /// The first body. If only one of the two is dynamic, this is the other.
    pub a: BodyId,
    /// The second body.
    pub b: BodyId,
    /// The collider of `a` that was hit.
    pub collider_a: ColliderId,
    /// The collider of `b` that was hit.
    pub collider_b: ColliderId,
    /// Which line or triangle was hit, if `collider_a` is a chain, mesh or height field.
    pub facet: Option<u32>,
    /// Where they met, in world coordinates.
    pub point: D::Vector,
    /// The unit normal, from `a` to `b`.
    pub normal: D::Vector,
    /// How fast they were closing along the normal.
    pub speed: f32,
    /// The impulse along the normal.
    pub impulse: f32,
    pub(crate) order: u32,
}

/// What happened between two colliders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ContactKind {
    /// The colliders have come to touch.
    Begin,
    /// They have parted, or one of them has been removed.
    End,
    /// The collider of `b` has come to overlap the sensor of `a`.
    SensorEnter,
    /// It has left the sensor, or one of them has been removed.
    SensorExit,
    /// The kinematic body `a` has begun to press `b` against something that does not give way.
    Crush,
}

/// Two colliders began or ceased to touch or overlap. A bounce does both at the time of its impact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactEvent {
    /// What happened.
    pub kind: ContactKind,
    /// Seconds since the step began.
    pub time: f32,
    /// The first body. It may have been removed since.
    pub a: BodyId,
    /// The second body. It may have been removed since.
    pub b: BodyId,
    /// The collider of `a`.
    pub collider_a: ColliderId,
    /// The collider of `b`.
    pub collider_b: ColliderId,
    /// If one is a chain, mesh or height field: the line or triangle that was touched first or left last.
    pub facet: Option<u32>,
    pub(crate) order: u32,
}

/// Why a joint came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JointEnd {
    /// Its force or torque passed what it could bear.
    Broke,
    /// One of its bodies was removed.
    BodyRemoved,
    /// It was a gear, and one of its two joints is gone.
    JointRemoved,
}

/// A joint is gone. Its handle is already stale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointEvent {
    /// The joint.
    pub joint: JointId,
    /// Why it is gone.
    pub cause: JointEnd,
    /// Its first body.
    pub a: BodyId,
    /// Its second body.
    pub b: BodyId,
    /// Its user data.
    pub user_data: u64,
}

/// What the last step did, and how long it took. Times are zero on the web, which has no clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Dynamic and kinematic bodies that are awake.
    pub awake_bodies: usize,
    /// Pairs of colliders that are near each other, with a body awake.
    pub pairs: usize,
    /// Pairs that the solver held apart.
    pub solver_contacts: usize,
    /// Impacts that the queue resolved, reported or not.
    pub impacts: usize,
    /// The most substeps that any soft island took.
    pub substeps: usize,
    /// Budget: bodies that lost so much in bounces that their slow contacts turned inelastic.
    pub calmed_bodies: usize,
    /// Budget: pairs that bounced so often that they turned inelastic.
    pub dulled_pairs: usize,
    /// Budget, the last resort: bodies that were held still for the rest of the step.
    pub stopped_bodies: usize,
    /// Time spent finding pairs.
    pub broad_phase: Duration,
    /// Time spent finding contact points.
    pub narrow_phase: Duration,
    /// Time spent on resting contacts.
    pub solver: Duration,
    /// Time spent finding and resolving impacts.
    pub queue: Duration,
    /// Time spent moving bodies to the end of the step and putting them to sleep.
    pub sleep: Duration,
    /// Time spent on the whole step.
    pub total: Duration,
    /// The part of the total that several threads shared. More cores shorten only this.
    pub parallel: Duration,
}

#[derive(Default)]
pub struct Report<D: Dim> {
    pub impacts: Vec<Impact<D>>,
    pub contacts: Vec<ContactEvent>,
    /// How many of `contacts` belong to the last step. Edits since then have added the rest.
    pub published: usize,
    /// Places in `contacts`: ends that the next facet of the same chain or mesh may yet undo.
    pub facet_ends: Vec<usize>,
    pub joints: Vec<JointEvent>,
    pub published_joints: usize,
    pub set_aside: Vec<BodyId>,
    pub stats: Stats,
}
crate::base::reusing_clone!([D: Dim] Report<D>: impacts contacts facet_ends joints set_aside);

impl<D: Dim> Report<D> {
    pub fn open(&mut self) {
        self.impacts.clear();
        self.contacts.drain(..self.published);
        (0..).zip(&mut self.contacts).for_each(|(order, event)| event.order = order);
        self.joints.drain(..self.published_joints);
        (self.published, self.published_joints) = (0, 0);
        self.facet_ends.clear();
        self.set_aside.clear();
        self.stats = Stats::default();
    }

    /// A stable sort would allocate, so events carry their order.
    pub fn publish(&mut self) {
        self.contacts.retain(|event| event.order != NONE);
        self.impacts.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.order.cmp(&b.order)));
        self.contacts.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.order.cmp(&b.order)));
        (self.published, self.published_joints) = (self.contacts.len(), self.joints.len());
    }
}
