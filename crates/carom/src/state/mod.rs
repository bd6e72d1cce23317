//! Everything that lasts from one step to the next, and the operations that keep it consistent.

mod arena;
mod boxes;
mod contact;
mod edit;
mod events;
mod fixture;
mod flight;
mod hash;
mod islands;
mod meeting;
mod pairs;
mod parallel;
mod rigid;
mod view;

pub(crate) use arena::{Arena, IndexSet, NONE};
pub use arena::{BodyId, ColliderId};
pub(crate) use boxes::{Rebox, Reboxing};
pub(crate) use contact::{ABSENT, Contact};
pub(crate) use events::Report;
pub use events::{ContactEvent, ContactKind, Impact, Stats};
pub use fixture::Layers;
pub(crate) use fixture::{Fixture, Material};
pub(crate) use islands::Islands;
pub use meeting::Meeting;
pub(crate) use meeting::{Approach, Hook};
pub(crate) use pairs::{Owner, Pair, Pairs};
pub use rigid::{BodyKind, Locks};
pub(crate) use rigid::{Gauge, Rigid};
pub(crate) use view::View;

use crate::collision::{BroadPhase, Path};
use crate::dim::Dim;
use crate::math::{Random, Vector};

/// A path that an impact replaced, described from the time of that impact.
#[derive(Clone, Copy)]
pub struct Flown<D: Dim> {
    pub path: Path<D>,
    /// The body's path before this one.
    pub earlier: u32,
}

#[derive(Clone)]
pub struct State<D: Dim> {
    pub bodies: Arena<Rigid<D>>,
    /// By body.
    pub gauges: Vec<Gauge>,
    pub awake: IndexSet,
    pub colliders: Arena<Fixture<D>>,
    pub pairs: Pairs<D>,
    pub broad_phase: BroadPhase<D>,
    pub history: Vec<Flown<D>>,
    pub report: Report<D>,
    pub gravity: Vector<D>,
    pub may_sleep: bool,
    pub random: Random,
    pub time: f64,
    pub steps: u64,
    /// The length of the step in progress, or of the last one.
    pub dt: f64,
    pub since_sleep_review: f32,
    /// Some contact sagged more in the last step than its island's substeps should allow.
    pub overstrained: bool,
}

impl<D: Dim> State<D> {
    pub fn new(gravity: Vector<D>) -> Self {
        Self {
            bodies: Arena::default(),
            gauges: Vec::new(),
            awake: IndexSet::default(),
            colliders: Arena::default(),
            pairs: Pairs::default(),
            broad_phase: BroadPhase::default(),
            history: Vec::new(),
            report: Report::default(),
            gravity,
            may_sleep: true,
            random: Random::default(),
            time: 0.0,
            steps: 0,
            dt: 0.0,
            since_sleep_review: 0.0,
            overstrained: false,
        }
    }

    #[inline]
    pub fn body_id(&self, body: u32) -> BodyId {
        BodyId(self.bodies.key(body))
    }

    #[inline]
    pub fn collider_id(&self, collider: u32) -> ColliderId {
        ColliderId(self.colliders.key(collider))
    }

    /// Records whether a pair touches, and reports a change.
    #[inline]
    pub fn set_touching(&mut self, id: u32, touching: bool, time: f64) {
        let pair = self.pairs.get_mut(id);
        if std::mem::replace(&mut pair.touching, touching) == touching {
            return;
        }
        let (bodies, colliders) = (pair.bodies, pair.colliders);
        let [a, b] = bodies.map(|body| self.body_id(body));
        let [collider_a, collider_b] = colliders.map(|collider| self.collider_id(collider));
        let kind = if touching { ContactKind::Begin } else { ContactKind::End };
        let order = self.report.contacts.len() as u32;
        self.report.contacts.push(ContactEvent { kind, time: time as f32, a, b, collider_a, collider_b, order });
    }

    #[inline]
    pub fn report_impact(&mut self, id: u32, approach: &Approach<D>, impulse: f64) {
        let pair = self.pairs.get(id);
        let [a, b] = pair.bodies.map(|body| self.body_id(body));
        let [collider_a, collider_b] = pair.colliders.map(|collider| self.collider_id(collider));
        self.report.impacts.push(Impact {
            time: approach.time as f32,
            a,
            b,
            collider_a,
            collider_b,
            point: approach.point.export(),
            normal: approach.normal.export(),
            speed: approach.speed as f32,
            impulse: impulse as f32,
            order: self.report.impacts.len() as u32,
        });
    }

    /// The path on which a body was at `time` in the last step.
    pub fn path_at(&self, body: u32, time: f64) -> &Path<D> {
        let body = &self.bodies[body];
        let (mut path, mut earlier) = (&body.path, body.history);
        while let Some(flown) = self.history.get(earlier as usize).filter(|flown| time < flown.path.time) {
            (path, earlier) = (&flown.path, flown.earlier);
        }
        path
    }
}
