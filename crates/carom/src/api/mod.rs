//! The public face of the engine.

mod body;
mod body_mut;
mod body_ref;
mod clock;
mod collider;
mod collider_mut;
mod collider_ref;
mod compiled;
mod contacts;
mod drive;
mod joint;
mod joint_ref;
mod joint_settings;
mod net;
mod prediction;
mod preset;
mod query;
mod snapshot;
mod terrain;

use std::fmt;

pub use body::{Body, MassProperties};
pub use body_mut::BodyMut;
pub use body_ref::BodyRef;
pub use clock::Clock;
pub use collider::Collider;
pub use collider_mut::ColliderMut;
pub use collider_ref::ColliderRef;
use compiled::compiled;
pub use contacts::{Contact, ContactPoint};
pub use drive::{Drive, Freedom, Motor, Spring};
pub use joint::Joint;
pub use joint_ref::{JointMut, JointRef};
pub use net::{Net, NetParts, Tied};
pub use prediction::{Prediction, Sample, Trial};
pub use preset::Preset;
pub use query::{Filter, Hit, Probe};
pub use snapshot::Snapshot;

use crate::base::{BodyId, ColliderId, Error, Result, Workers};
use crate::contacts::{ContactEvent, Impact, Stats};
use crate::dynamics::BodySim;
use crate::math::check::{LONGEST_STEP, SMALLEST};
use crate::math::{Dim, Random, Vector, check};
use crate::shapes::MeshCache;
use crate::step::Stepper;
use crate::world::{Callbacks, Hook, Meeting, State};

/// Far more threads than any step can keep busy.
const MOST_THREADS: usize = 256;

/// Bodies, and everything that happens between them.
///
/// Any consistent units work. Times are in seconds and angles in radians. The same calls give the
/// same bits, whatever the number of threads or the instruction set. A clone is a whole, separate
/// world, in which the same handles are valid.
pub struct World<D: Dim> {
    state: State<D>,
    workers: Workers,
    simd: bool,
    /// Made by the first step.
    stepper: Option<Stepper<D>>,
    meshes: MeshCache<D>,
}

impl<D: Dim> World<D> {
    /// An empty world. If `gravity` is not finite, [`step`](Self::step) says so.
    pub fn new(gravity: D::Vector) -> Self {
        Self::of(State::new(Vector::import(gravity)), Workers::default(), true)
    }

    fn of(state: State<D>, workers: Workers, simd: bool) -> Self {
        Self { state, workers, simd, stepper: None, meshes: MeshCache::default() }
    }

    /// The acceleration of free fall.
    pub fn gravity(&self) -> D::Vector {
        self.state.environment.gravity.export()
    }

    /// Changes gravity, and wakes every body if it is different.
    pub fn set_gravity(&mut self, gravity: D::Vector) -> Result<()> {
        if gravity != self.gravity() {
            self.state.environment.gravity = check::vector("gravity", gravity)?;
            self.wake_where(|_| true);
        }
        Ok(())
    }

    /// The mass of a unit volume of air.
    pub fn air_density(&self) -> f32 {
        self.state.environment.air_density as f32
    }

    /// Sets the density of the air that bodies with [`Aerodynamics`](crate::Aerodynamics) feel, and
    /// wakes them if it is different. The default is 0, a vacuum; at sea level it is 1.2 kg/m³.
    pub fn set_air_density(&mut self, density: f32) -> Result<()> {
        if density != self.air_density() {
            self.state.environment.air_density = check::not_negative("air_density", density)?;
            self.wake_where(|sim| sim.aerodynamics.is_some());
        }
        Ok(())
    }

    /// The velocity of the air.
    pub fn wind(&self) -> D::Vector {
        self.state.environment.wind.export()
    }

    /// Sets the velocity of the air, and wakes the bodies that feel it if it is different.
    pub fn set_wind(&mut self, wind: D::Vector) -> Result<()> {
        if wind != self.wind() {
            self.state.environment.wind = check::vector("wind", wind)?;
            self.wake_where(|sim| sim.aerodynamics.is_some());
        }
        Ok(())
    }

    /// Whether still bodies fall asleep, which they do by default. Asleep, they cost nothing.
    pub fn set_sleep(&mut self, allowed: bool) {
        if std::mem::replace(&mut self.state.may_sleep, allowed) && !allowed {
            self.wake_where(|_| true);
        }
    }

    /// Seeds the random angles of [`Collider::scatter`]. The default is 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.state.random = Random(seed);
    }

    /// Sets the friction, the restitution or both between two [materials](Collider::material),
    /// whatever their colliders say. `None` leaves that coefficient to the colliders again.
    pub fn set_material_pair(&mut self, a: u32, b: u32, friction: Option<f32>, restitution: Option<f32>) -> Result<()> {
        friction.map(|friction| check::not_negative("friction", friction)).transpose()?;
        restitution.map(|restitution| check::not_negative("restitution", restitution)).transpose()?;
        if self.state.overrides.set(a, b, [friction, restitution]) {
            let collider_sims = self.state.colliders.indices().map(|collider| &self.state.colliders[collider]);
            let bodies: Vec<u32> = collider_sims
                .filter(|collider_sim| collider_sim.has_material(b))
                .map(|collider_sim| collider_sim.body)
                .collect();
            bodies.into_iter().for_each(|body| self.state.mark_edited(body));
        }
        Ok(())
    }

    /// How many threads a step may use, the caller's included: from 1 to 256. The default is one for
    /// each core, up to eight. They are started only when the world is large enough to gain.
    pub fn set_threads(&mut self, threads: usize) -> Result<()> {
        if !(1..=MOST_THREADS).contains(&threads) {
            return Err(Error::invalid("threads", format!("must be from 1 to {MOST_THREADS}, not {threads}")));
        }
        self.workers.set_threads(threads);
        Ok(())
    }

    /// Has each step borrow its helpers from a pool of `size` threads, if that is enough for
    /// [`set_threads`](Self::set_threads). Otherwise the world starts its own. `spawn` must start its task on
    /// another thread. The task ends with the step, and the step never waits for one to start.
    pub fn set_thread_pool(&mut self, size: usize, spawn: fn(Box<dyn FnOnce() + Send>)) {
        self.workers.set_pool(size, spawn);
    }

    /// Whether the solver uses the processor's widest instructions, as it does by default, or only
    /// those that every processor of the target has. The results are the same.
    pub fn set_simd(&mut self, simd: bool) {
        if std::mem::replace(&mut self.simd, simd) != simd {
            self.stepper = None;
        }
    }

    /// Adds a body with its colliders.
    pub fn spawn(&mut self, body: Body<D>) -> Result<BodyId> {
        let (sim, collider_sims) = body.check(&mut self.meshes)?;
        let body = self.state.add_body(sim, collider_sims);
        Ok(self.state.body_id(body))
    }

    /// Removes a body with its colliders and joints. The next step reports the end of its contacts,
    /// sensor overlaps and joints.
    pub fn remove(&mut self, body: BodyId) -> Result<()> {
        self.state.remove_body(self.find_body(body)?, 0.0);
        Ok(())
    }

    /// Adds a collider to a body.
    pub fn attach(&mut self, body: BodyId, collider: Collider<D>) -> Result<ColliderId> {
        let body = self.find_body(body)?;
        let collider = self.state.add_collider(body, collider.check(self.state.bodies[body].kind, &mut self.meshes)?);
        Ok(self.state.collider_id(collider))
    }

    /// Removes a collider from its body.
    pub fn detach(&mut self, collider: ColliderId) -> Result<()> {
        self.state.remove_collider(self.find_collider(collider)?);
        Ok(())
    }

    /// Changes a collider's shape, place or material. Its handle and its contacts carry on.
    pub fn replace(&mut self, collider: ColliderId, with: Collider<D>) -> Result<()> {
        let collider = self.find_collider(collider)?;
        let kind = self.state.bodies[self.state.colliders[collider].body].kind;
        self.state.replace_collider(collider, with.check(kind, &mut self.meshes)?);
        Ok(())
    }

    /// Reads a body.
    pub fn body(&self, body: BodyId) -> Result<BodyRef<'_, D>> {
        Ok(BodyRef::new(&self.state, self.find_body(body)?))
    }

    /// Changes a body.
    pub fn body_mut(&mut self, body: BodyId) -> Result<BodyMut<'_, D>> {
        let body = self.find_body(body)?;
        Ok(BodyMut::new(&mut self.state, body))
    }

    /// Reads a collider.
    pub fn collider(&self, collider: ColliderId) -> Result<ColliderRef<'_, D>> {
        Ok(ColliderRef::new(&self.state, self.find_collider(collider)?))
    }

    /// Every body, in the order of [`BodyId::index`].
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_, D>> {
        self.state.bodies.indices().map(|body| BodyRef::new(&self.state, body))
    }

    /// The dynamic and kinematic bodies that are awake. No other body is moving.
    pub fn awake_bodies(&self) -> impl Iterator<Item = BodyRef<'_, D>> {
        self.state.awake.members().iter().map(|&body| BodyRef::new(&self.state, body))
    }

    /// Advances by `dt` seconds, from 10⁻⁹ to 10. It may differ on each call.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        self.advance(dt, None)
    }

    /// Steps as [`step`](Self::step) does, and lets `hook` change or cancel each [`Meeting`]. It is
    /// called on this thread, in the same order in every run.
    pub fn step_with(&mut self, dt: f32, mut hook: impl FnMut(&mut Meeting<D>)) -> Result<()> {
        self.advance(dt, Some(&mut hook))
    }

    /// Seconds simulated so far.
    pub fn time(&self) -> f64 {
        self.state.time
    }

    /// Steps taken so far.
    pub fn steps(&self) -> u64 {
        self.state.steps
    }

    /// A hash of the simulation's state, for checking that two runs agree. User data is left out.
    pub fn state_hash(&self) -> u64 {
        self.state.hash()
    }

    /// What the last step did and how long it took.
    pub fn stats(&self) -> &Stats {
        &self.state.report.stats
    }

    /// The last step's impacts, in time order. Settling too gently to bounce visibly is none.
    pub fn impacts(&self) -> &[Impact<D>] {
        &self.state.report.impacts
    }

    /// The contacts and sensor overlaps that began or ended in the last step, and its crushes, in
    /// time order.
    pub fn contact_events(&self) -> &[ContactEvent] {
        &self.state.report.contacts[..self.state.report.published]
    }

    /// The bodies whose position or speed passed 10¹⁵, or ceased to be a number, in the last step.
    /// Each stands where it last was and meets nothing, until it is given a new position.
    pub fn bodies_set_aside(&self) -> &[BodyId] {
        &self.state.report.set_aside
    }

    fn advance(&mut self, dt: f32, hook: Option<Hook<'_, D>>) -> Result<()> {
        (compiled::<D>().step)(self, self.check_step(dt)?, Callbacks { hook, pair_source: None });
        self.workers.dismiss();
        Ok(())
    }

    fn check_step(&self, dt: f32) -> Result<f64> {
        check::vector::<D>("gravity", self.gravity())?;
        check::within("dt", dt, SMALLEST, LONGEST_STEP)
    }

    fn find_body(&self, body: BodyId) -> Result<u32> {
        self.state.bodies.find(body.0).ok_or(Error::Stale { field: "body" })
    }

    fn find_collider(&self, collider: ColliderId) -> Result<u32> {
        self.state.colliders.find(collider.0).ok_or(Error::Stale { field: "collider" })
    }

    fn wake_where(&mut self, is_affected: fn(&BodySim<D>) -> bool) {
        let bodies: Vec<u32> =
            self.state.bodies.indices().filter(|&body| is_affected(&self.state.bodies[body])).collect();
        bodies.into_iter().for_each(|body| self.state.keep_awake(body));
    }
}

impl<D: Dim> Clone for World<D> {
    fn clone(&self) -> Self {
        Self { meshes: self.meshes.clone(), ..Self::of(self.state.clone(), self.workers.clone(), self.simd) }
    }
}

impl<D: Dim> fmt::Debug for World<D> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("World")
            .field("time", &self.time())
            .field("bodies", &self.bodies().count())
            .finish_non_exhaustive()
    }
}
