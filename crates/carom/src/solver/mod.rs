//! Resting contacts and joints, by substepped soft constraints (Catto's Soft Step), eight at a time.
//!
//! Each substep is velocity Verlet: half a kick, a solve with position bias, the drift, the other
//! half kick, and a solve without bias.
#![allow(unsafe_code)]

mod batches;
mod contact;
mod joint;
mod lots;
mod plan;
mod rows;
mod spring;
mod strain;
mod torn;

use std::sync::{Mutex, PoisonError, TryLockError};

use batches::{Field, Kernels};
use lots::{Lot, Lots};

use crate::dim::Dim;
use crate::state::{Rigid, State};
use crate::tuning::SUBSTEPS;
use crate::workers::{Shared, Workers};

/// Fewer constraints than this are solved sooner than threads can wake.
const FEW_CONSTRAINTS: usize = 512;

/// Working memory. Nothing in it outlasts a step.
pub struct Solver<D: Dim> {
    simd: bool,
    /// One for each thread that solves lots.
    kernels: Vec<Mutex<Box<dyn Kernels<D>>>>,
    lots: Lots,
    torn: torn::Scratch,
}

impl<D: Dim> Solver<D> {
    pub fn new(simd: bool) -> Self {
        Self { simd, kernels: Vec::new(), lots: Lots::default(), torn: torn::Scratch::default() }
    }

    /// Solves every pair that the solver owns. `fit` then gives each body its path.
    pub fn solve(&mut self, state: &mut State<D>, workers: &mut Workers) {
        self.lots.draw(state);
        state.report.stats.substeps = self.lots.all().iter().map(|lot| lot.rows.substeps).fold(SUBSTEPS, usize::max);
        if self.lots.all().is_empty() {
            return;
        }
        let is_small = state.report.stats.solver_contacts + state.active_joints.len() < FEW_CONSTRAINTS;
        let mut alone = Workers::alone();
        let workers = if is_small { &mut alone } else { workers };
        each_lot(self.lots.all_mut(), workers, |lot| {
            lot.contacts.make(&lot.rows);
            lot.joints.make(&lot.rows);
        });
        self.make_room(workers.threads().min(self.lots.all().len()));

        let field = &Field::of(state);
        let solve = |lot: &mut Lot, workers: &mut Workers| {
            let free = self.kernels.iter().cycle().find_map(|kernels| match kernels.try_lock() {
                Ok(kernels) => Some(kernels),
                Err(TryLockError::Poisoned(kernels)) => Some(kernels.into_inner()),
                Err(TryLockError::WouldBlock) => None,
            });
            // SAFETY: it has just been drawn and planned.
            free.into_iter().for_each(|mut kernels| unsafe { kernels.solve(lot, field, workers) });
        };
        self.lots.all_mut().iter_mut().filter(|lot| lot.is_large).for_each(|lot| solve(lot, workers));
        each_lot(self.lots.all_mut(), workers, |lot| {
            if !lot.is_large {
                solve(lot, &mut Workers::alone());
            }
        });
        self.torn.restrain(state, &mut self.lots);
    }

    /// Any thread may get any small lot, and a step must not allocate because of which one does.
    fn make_room(&mut self, threads: usize) {
        self.kernels.resize_with(self.kernels.len().max(threads), || Mutex::new(batches::kernels(self.simd)));
        for (index, kernels) in self.kernels.iter_mut().enumerate() {
            let kernels = kernels.get_mut().unwrap_or_else(PoisonError::into_inner);
            self.lots.all().iter().filter(|lot| index == 0 || !lot.is_large).for_each(|lot| kernels.make_room(lot));
        }
    }

    /// The places of the pairs just solved that have news.
    pub fn with_news(&self) -> impl Iterator<Item = usize> {
        self.lots.all().iter().flat_map(|lot| lot.contacts.marked()).map(|place| place as usize)
    }

    /// The joints that were active in the solve and can break.
    pub fn breakable(&self) -> &[u32] {
        &self.lots.breakable
    }

    #[inline]
    pub fn has_row(&self, body: u32) -> bool {
        self.lots.seat(body).is_some()
    }

    /// Fits a body's parabola to what the solver did with it. One never pushed keeps its exact path.
    #[inline]
    pub fn fit(&self, body: u32, rigid: &mut Rigid<D>) {
        rigid.supported = false;
        if self
            .lots
            .seat(body)
            .is_some_and(|seat| self.lots.all()[seat.lot as usize].rows.fit(seat.row, &mut rigid.path))
        {
            rigid.mark_supported();
        }
    }
}

fn each_lot(lots: &mut [Lot], workers: &mut Workers, visit: impl Fn(&mut Lot) + Sync) {
    let (count, lots) = (lots.len(), Shared::new(lots));
    // SAFETY: `run` gives each index to one call.
    workers.run(count, &|index| visit(unsafe { lots.item(index) }));
}
