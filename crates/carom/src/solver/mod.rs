//! Resting contacts and joints, by substepped soft constraints (Catto's Soft Step), eight at a time.
//! Islands that it would leave out of true go to the rigid step, whose solver is in `direct`.
//!
//! Each substep is velocity Verlet: half a kick, a solve with position bias, the drift, the other
//! half kick, and a solve without bias.
#![allow(unsafe_code)]

mod audit;
mod bodies;
mod constraints;
mod contact;
mod direct;
mod effort;
mod energy;
mod graph;
mod island_batches;
mod joint;
mod kernels;
mod row_order;
mod spring;

use std::sync::{Mutex, PoisonError, TryLockError};

use audit::Audit;
pub(crate) use direct::{Law, Limit, MOST_RIGID_BODIES, Row, System, SystemBody};
pub(crate) use effort::RigidBody;
pub(crate) use energy::{Imposed, Outcome, remove_energy};
use island_batches::{IslandBatch, IslandBatches};
use kernels::{Kernels, SolverView};
pub(crate) use spring::{contact_sag, joint_sag};

use crate::base::Workers;
use crate::dynamics::{BodySim, MotionBound};
use crate::math::Dim;
use crate::tuning::SUBSTEPS;
use crate::world::State;

/// Fewer constraints than this are solved sooner than threads can wake.
const FEW_CONSTRAINTS: usize = 512;

/// Working memory. What it keeps between steps only saves time, and changes no result.
pub struct Solver<D: Dim> {
    simd: bool,
    /// One for each thread that solves island batches.
    kernels: Vec<Mutex<Box<dyn Kernels<D>>>>,
    island_batches: IslandBatches,
    joint_count: usize,
    audit: Audit<D>,
}

impl<D: Dim> Solver<D> {
    pub fn new(simd: bool) -> Self {
        Self {
            simd,
            kernels: Vec::new(),
            island_batches: IslandBatches::default(),
            joint_count: 0,
            audit: Audit::default(),
        }
    }

    /// Solves every pair that the solver owns. `fit` then gives each body its path.
    pub fn solve(&mut self, state: &mut State<D>, workers: &mut Workers) {
        self.joint_count = state.active_joints.len();
        self.island_batches.build(state, workers);
        state.report.stats.substeps =
            self.island_batches.all().iter().map(|batch| batch.bodies.substeps).fold(SUBSTEPS, usize::max);
        if self.island_batches.all().is_empty() {
            return;
        }
        let is_small = state.report.stats.solver_contacts + state.active_joints.len() < FEW_CONSTRAINTS;
        let mut alone = Workers::alone();
        let workers = if is_small { &mut alone } else { workers };
        if self.island_batches.are_kept {
            self.island_batches.all_mut().iter_mut().for_each(|batch| batch.contacts.clear_marks());
        } else {
            let threads = workers.threads();
            each_batch(self.island_batches.all_mut(), workers, |batch| {
                let tiles = if batch.is_large { threads } else { 1 };
                batch.contacts.make(&batch.bodies, tiles);
                batch.joints.make(&batch.bodies, tiles);
            });
        }
        self.make_room(workers.threads().min(self.island_batches.all().len()));

        let view = &SolverView::of(state);
        let solve = |batch: &mut IslandBatch, workers: &mut Workers| {
            let free = self.kernels.iter().cycle().find_map(|kernels| match kernels.try_lock() {
                Ok(kernels) => Some(kernels),
                Err(TryLockError::Poisoned(kernels)) => Some(kernels.into_inner()),
                Err(TryLockError::WouldBlock) => None,
            });
            // SAFETY: it has just been drawn and planned.
            free.into_iter().for_each(|mut kernels| unsafe { kernels.solve(batch, view, workers) });
        };
        self.island_batches.all_mut().iter_mut().filter(|batch| batch.is_large).for_each(|batch| solve(batch, workers));
        each_batch(self.island_batches.all_mut(), workers, |batch| {
            if !batch.is_large {
                solve(batch, &mut Workers::alone());
            }
        });
    }

    /// Any thread may get any small island batch, and a step must not allocate because of which one does.
    fn make_room(&mut self, threads: usize) {
        self.kernels.resize_with(self.kernels.len().max(threads), || Mutex::new(kernels::kernels(self.simd)));
        for (index, kernels) in self.kernels.iter_mut().enumerate() {
            let kernels = kernels.get_mut().unwrap_or_else(PoisonError::into_inner);
            self.island_batches
                .all()
                .iter()
                .filter(|batch| index == 0 || !batch.is_large)
                .for_each(|batch| kernels.make_room(batch));
        }
    }

    /// The places of the pairs just solved that have news.
    pub fn with_news(&self) -> impl Iterator<Item = u32> {
        self.island_batches.all().iter().flat_map(|batch| batch.contacts.marked(|batch| batch.marks))
    }

    /// How many joints were active in the solve.
    pub fn joint_count(&self) -> usize {
        self.joint_count
    }

    /// The joints that were active in the solve and can break.
    pub fn breakable(&self) -> &[u32] {
        &self.island_batches.constraints.breakable
    }

    #[inline]
    pub fn has_row(&self, body: u32) -> bool {
        self.island_batches.slot(body).is_some()
    }

    /// Fits a body's parabola to what the solver did with it. One never pushed keeps its exact path.
    #[inline]
    pub fn fit(&self, body: u32, sim: &mut BodySim<D>, bound: &mut MotionBound, dt: f64) {
        let (free, slot) = (sim.path.acceleration, self.island_batches.slot(body));
        let gyroscopic = free.angular - sim.driven_acceleration().angular;
        sim.supported = false;
        [bound.gain, bound.recoil] = [0.0; 2];
        if slot.is_some_and(|slot| self.island_batches.all()[slot.batch as usize].bodies.fit(slot.row, &mut sim.path)) {
            sim.mark_supported();
            [bound.gain, bound.recoil] = audit::gain(sim, free, dt).map(|energy| energy as f32);
            let error = sim.cap_spin(gyroscopic, dt);
            bound.measure_turn(sim, dt);
            bound.strain_by_energy(error);
        }
    }

    /// Call once the paths are fitted. Returns the bodies whose paths it has changed again.
    pub fn audit(&mut self, state: &mut State<D>) -> &[u32] {
        self.audit.run(state, &mut self.island_batches);
        &self.audit.changed
    }

    /// The bodies that are left to the rigid step.
    pub fn rigid_bodies(&self) -> &[RigidBody] {
        &self.island_batches.rigid
    }

    /// What is left of the step's allowance for rigid work, in rows.
    pub fn spare_work(&self) -> f32 {
        self.island_batches.allowance.left()
    }
}

fn each_batch(island_batches: &mut [IslandBatch], workers: &mut Workers, visit: impl Fn(&mut IslandBatch) + Sync) {
    workers.each_chunk(island_batches, 1, |_, batches| batches.iter_mut().for_each(&visit));
}
