//! Resting contacts and joints, by substepped soft constraints (Catto's Soft Step), eight at a time.
//!
//! Each substep is velocity Verlet: half a kick, a solve with position bias, the drift, the other
//! half kick, and a solve without bias.
#![allow(unsafe_code)]

mod bodies;
mod contact;
mod graph;
mod island_batches;
mod joint;
mod kernels;
mod spring;
mod strain;
mod torn;

use std::sync::{Mutex, PoisonError, TryLockError};

use island_batches::{IslandBatch, IslandBatches};
use kernels::{Kernels, SolverView};

use crate::base::{DisjointSlice, Workers};
use crate::dynamics::BodySim;
use crate::math::Dim;
use crate::tuning::SUBSTEPS;
use crate::world::State;

/// Fewer constraints than this are solved sooner than threads can wake.
const FEW_CONSTRAINTS: usize = 512;

/// Working memory. Nothing in it outlasts a step.
pub struct Solver<D: Dim> {
    simd: bool,
    /// One for each thread that solves island batches.
    kernels: Vec<Mutex<Box<dyn Kernels<D>>>>,
    island_batches: IslandBatches,
    joint_count: usize,
    torn: torn::Scratch,
}

impl<D: Dim> Solver<D> {
    pub fn new(simd: bool) -> Self {
        Self {
            simd,
            kernels: Vec::new(),
            island_batches: IslandBatches::default(),
            joint_count: 0,
            torn: torn::Scratch::default(),
        }
    }

    /// Solves every pair that the solver owns. `fit` then gives each body its path.
    pub fn solve(&mut self, state: &mut State<D>, workers: &mut Workers) {
        self.joint_count = state.active_joints.len();
        self.island_batches.draw(state);
        state.report.stats.substeps = self
            .island_batches
            .all()
            .iter()
            .map(|island_batch| island_batch.bodies.substeps)
            .fold(SUBSTEPS, usize::max);
        if self.island_batches.all().is_empty() {
            return;
        }
        let is_small = state.report.stats.solver_contacts + state.active_joints.len() < FEW_CONSTRAINTS;
        let mut alone = Workers::alone();
        let workers = if is_small { &mut alone } else { workers };
        each_batch(self.island_batches.all_mut(), workers, |island_batch| {
            island_batch.contacts.make(&island_batch.bodies);
            island_batch.joints.make(&island_batch.bodies);
        });
        self.make_room(workers.threads().min(self.island_batches.all().len()));

        let view = &SolverView::of(state);
        let solve = |island_batch: &mut IslandBatch, workers: &mut Workers| {
            let free = self.kernels.iter().cycle().find_map(|kernels| match kernels.try_lock() {
                Ok(kernels) => Some(kernels),
                Err(TryLockError::Poisoned(kernels)) => Some(kernels.into_inner()),
                Err(TryLockError::WouldBlock) => None,
            });
            // SAFETY: it has just been drawn and planned.
            free.into_iter().for_each(|mut kernels| unsafe { kernels.solve(island_batch, view, workers) });
        };
        self.island_batches
            .all_mut()
            .iter_mut()
            .filter(|island_batch| island_batch.is_large)
            .for_each(|island_batch| solve(island_batch, workers));
        each_batch(self.island_batches.all_mut(), workers, |island_batch| {
            if !island_batch.is_large {
                solve(island_batch, &mut Workers::alone());
            }
        });
        self.torn.restrain(state, &mut self.island_batches);
    }

    /// Any thread may get any small island batch, and a step must not allocate because of which one does.
    fn make_room(&mut self, threads: usize) {
        self.kernels.resize_with(self.kernels.len().max(threads), || Mutex::new(kernels::kernels(self.simd)));
        for (index, kernels) in self.kernels.iter_mut().enumerate() {
            let kernels = kernels.get_mut().unwrap_or_else(PoisonError::into_inner);
            self.island_batches
                .all()
                .iter()
                .filter(|island_batch| index == 0 || !island_batch.is_large)
                .for_each(|island_batch| kernels.make_room(island_batch));
        }
    }

    /// The places of the pairs just solved that have news.
    pub fn with_news(&self) -> impl Iterator<Item = usize> {
        self.island_batches
            .all()
            .iter()
            .flat_map(|island_batch| island_batch.contacts.marked())
            .map(|place| place as usize)
    }

    /// How many joints were active in the solve.
    pub fn joint_count(&self) -> usize {
        self.joint_count
    }

    /// The joints that were active in the solve and can break.
    pub fn breakable(&self) -> &[u32] {
        &self.island_batches.breakable
    }

    #[inline]
    pub fn has_row(&self, body: u32) -> bool {
        self.island_batches.slot(body).is_some()
    }

    /// Fits a body's parabola to what the solver did with it. One never pushed keeps its exact path.
    #[inline]
    pub fn fit(&self, body: u32, sim: &mut BodySim<D>) {
        sim.supported = false;
        if self.island_batches.slot(body).is_some_and(|slot| {
            self.island_batches.all()[slot.island_batch as usize].bodies.fit(slot.row, &mut sim.path)
        }) {
            sim.mark_supported();
        }
    }
}

fn each_batch(island_batches: &mut [IslandBatch], workers: &mut Workers, visit: impl Fn(&mut IslandBatch) + Sync) {
    let (count, island_batches) = (island_batches.len(), DisjointSlice::new(island_batches));
    // SAFETY: `run` gives each index to one call.
    workers.run(count, &|index| visit(unsafe { island_batches.item(index) }));
}
