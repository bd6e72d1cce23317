//! Everything that lasts from one step to the next, and the operations that keep it consistent.

mod callbacks;
mod crowds;
mod edit;
mod gears;
mod hash;
mod history;
mod joints;
mod meeting;
mod pair_search;
mod parallel;
mod reporting;
mod terrain;
mod waking;

pub(crate) use callbacks::{Callbacks, PairSource};
pub(crate) use history::PastPath;
pub use meeting::Meeting;
pub(crate) use meeting::{Approach, Hook};
pub(crate) use pair_search::{NewPair, sort_pairs};

use crate::base::{Arena, BodyId, ColliderId, IndexSet};
use crate::broad_phase::BroadPhase;
use crate::contacts::{Pairs, Report, View};
use crate::dynamics::{BodySim, ColliderSim, Environment, JointSim, MotionBound};
use crate::materials::Overrides;
use crate::math::{Dim, Random, Vector};

pub struct State<D: Dim> {
    pub bodies: Arena<BodySim<D>>,
    /// By body.
    pub motion_bounds: Vec<MotionBound>,
    pub awake: IndexSet,
    pub colliders: Arena<ColliderSim<D>>,
    pub sensor_count: usize,
    /// The colliders that are fluids or force fields.
    pub regions: IndexSet,
    pub overrides: Overrides,
    pub joints: Arena<JointSim<D>>,
    /// The joints of awake bodies.
    pub active_joints: IndexSet,
    pub pairs: Pairs<D>,
    pub broad_phase: BroadPhase<D>,
    pub history: Vec<PastPath<D>>,
    pub report: Report<D>,
    pub environment: Environment<D>,
    pub may_sleep: bool,
    pub random: Random,
    pub time: f64,
    pub steps: u64,
    /// The length of the step in progress, or of the last one.
    pub dt: f64,
    pub since_sleep_review: f32,

    /// In the copy that a prediction steps: the real world's handles, by body and by collider.
    pub aliases: (Vec<BodyId>, Vec<ColliderId>),
}
crate::base::reusing_clone!([D: Dim] State<D>: bodies motion_bounds awake colliders regions overrides joints active_joints pairs broad_phase history report aliases);

impl<D: Dim> State<D> {
    pub fn new(gravity: Vector<D>) -> Self {
        Self {
            bodies: Arena::default(),
            motion_bounds: Vec::new(),
            awake: IndexSet::default(),
            colliders: Arena::default(),
            sensor_count: 0,
            regions: IndexSet::default(),
            overrides: Overrides::default(),
            joints: Arena::default(),
            active_joints: IndexSet::default(),
            pairs: Pairs::default(),
            broad_phase: BroadPhase::default(),
            history: Vec::new(),
            report: Report::default(),
            environment: Environment { gravity, air_density: 0.0, wind: Vector::zero() },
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

    #[inline]
    pub fn view(&self) -> View<'_, D> {
        View {
            bodies: &self.bodies,
            motion_bounds: &self.motion_bounds,
            colliders: &self.colliders,
            broad_phase: &self.broad_phase,
            overrides: &self.overrides,
            dt: self.dt,
        }
    }
}
