//! Everything that lasts from one step to the next, and the operations that keep it consistent.

mod air;
mod arena;
mod backdrop;
mod boxes;
mod contact;
mod coupling;
mod curve;
mod edit;
mod events;
mod fixture;
mod flight;
mod gauge;
mod hash;
mod islands;
mod material;
mod meeting;
mod pairs;
mod parallel;
mod reporting;
mod rigid;
pub(crate) mod seams;
mod surface;
mod view;

pub use air::Aerodynamics;
pub(crate) use air::Weather;
pub(crate) use arena::{Arena, IndexSet, NONE};
pub use arena::{BodyId, ColliderId, JointId};
pub(crate) use backdrop::Backdrop;
pub(crate) use boxes::{Rebox, Reboxing};
pub(crate) use contact::{ABSENT, Contact, pack};
pub(crate) use coupling::Coupling;
pub use coupling::{JointEnd, JointEvent};
pub use curve::{Curve, FrictionMap};
pub(crate) use events::Report;
pub use events::{ContactEvent, ContactKind, Impact, Stats};
pub use fixture::Layers;
pub(crate) use fixture::{Extras, Fixture};
pub(crate) use gauge::Gauge;
pub(crate) use islands::Islands;
pub use material::Combine;
pub(crate) use material::{Material, Overrides};
pub use meeting::Meeting;
pub(crate) use meeting::{Approach, Hook};
pub(crate) use pairs::{Owner, Pair, Pairs};
pub(crate) use rigid::Rigid;
pub use rigid::{BodyKind, Locks};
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

pub struct State<D: Dim> {
    pub bodies: Arena<Rigid<D>>,
    /// By body.
    pub gauges: Vec<Gauge>,
    pub awake: IndexSet,
    pub colliders: Arena<Fixture<D>>,
    pub sensor_count: usize,
    pub overrides: Overrides,
    pub joints: Arena<Coupling<D>>,
    /// The joints of awake bodies.
    pub active_joints: IndexSet,
    pub pairs: Pairs<D>,
    pub broad_phase: BroadPhase<D>,
    pub history: Vec<Flown<D>>,
    pub report: Report<D>,
    pub weather: Weather<D>,
    pub may_sleep: bool,
    pub random: Random,
    pub time: f64,
    pub steps: u64,
    /// The length of the step in progress, or of the last one.
    pub dt: f64,
    pub since_sleep_review: f32,

    /// In the copy that a prediction steps: the real world's handles, by body and by collider.
    aliases: (Vec<BodyId>, Vec<ColliderId>),
}
crate::reuse::reusing_clone!([D: Dim] State<D>: bodies gauges awake colliders overrides joints active_joints pairs broad_phase history report aliases);

impl<D: Dim> State<D> {
    pub fn new(gravity: Vector<D>) -> Self {
        Self {
            bodies: Arena::default(),
            gauges: Vec::new(),
            awake: IndexSet::default(),
            colliders: Arena::default(),
            sensor_count: 0,
            overrides: Overrides::default(),
            joints: Arena::default(),
            active_joints: IndexSet::default(),
            pairs: Pairs::default(),
            broad_phase: BroadPhase::default(),
            history: Vec::new(),
            report: Report::default(),
            weather: Weather { gravity, air_density: 0.0, wind: Vector::zero() },
            may_sleep: true,
            random: Random::default(),
            time: 0.0,
            steps: 0,
            dt: 0.0,
            since_sleep_review: 0.0,

            aliases: Default::default(),
        }
    }

    #[inline]
    pub fn body_id(&self, body: u32) -> BodyId {
        self.aliases.0.get(body as usize).copied().unwrap_or_else(|| BodyId(self.bodies.key(body)))
    }

    #[inline]
    pub fn collider_id(&self, collider: u32) -> ColliderId {
        self.aliases.1.get(collider as usize).copied().unwrap_or_else(|| ColliderId(self.colliders.key(collider)))
    }

    /// The times in the last step at which a body's path was replaced, latest first.
    pub fn bends(&self, body: u32) -> impl Iterator<Item = f64> {
        let earlier = |flown: &&Flown<D>| self.history.get(flown.earlier as usize);
        std::iter::successors(self.history.get(self.bodies[body].history as usize), earlier)
            .map(|flown| flown.path.time)
    }

    /// When the path on which a body was at `time` was replaced, or the step's end.
    pub fn path_end(&self, body: u32, time: f64) -> f64 {
        let path = self.path_at(body, time);
        if std::ptr::eq(path, &self.bodies[body].path) { self.dt } else { path.time }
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
