//! Runs the substeps over a plan's batches, on the widest instruction set and on all workers.
#![allow(unsafe_code)]

use super::contact::{Head, Point, Softness};
use super::plan::{Batch, Plan};
use super::rows::{Rows, SharedRows};
use crate::dim::Dim;
use crate::math::Twist;
use crate::math::wide::{self, Wide};
use crate::state::{Contact, Pair, Pairs};
use crate::workers::{Shared, Workers};

/// Batches in a block of parallel work: about a microsecond.
const BLOCK: usize = 16;
/// A colour with fewer blocks than this is not worth a barrier.
const FEWEST_BLOCKS: usize = 4;

pub trait Kernels<D: Dim>: Send + Sync {
    fn solve(&mut self, plan: &Plan, rows: &mut Rows, pairs: &mut Pairs<D>, workers: &mut Workers);
}

pub fn kernels<D: Dim>(simd: bool) -> Box<dyn Kernels<D>> {
    fn on<D: Dim, W: Wide>(zero: W) -> Box<dyn Kernels<D>> {
        Box::new(Batches { zero, heads: Vec::new(), points: Vec::new() })
    }
    if !simd {
        return on(wide::Scalar::default());
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(zero) = wide::avx2() {
        return on(zero);
    }
    on(wide::baseline())
}

struct Batches<D: Dim, W: Wide> {
    zero: W,
    heads: Vec<Head<D, W>>,
    points: Vec<Point<D, W>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    /// Loads the contacts, and adds their last impulses to their bodies' kicks.
    Prepare,
    /// Solves with a bias that pushes overlap out.
    Push,
    /// Solves without, which takes back the speed that the bias gave.
    Relax,
    /// Relaxes, and stores the results.
    Finish,
}

impl<D: Dim, W: Wide> Kernels<D> for Batches<D, W> {
    fn solve(&mut self, plan: &Plan, rows: &mut Rows, pairs: &mut Pairs<D>, workers: &mut Workers) {
        if self.heads.len() < plan.batches.len() {
            self.heads.resize(plan.batches.len(), Head::blank(self.zero));
        }
        if self.points.len() < plan.point_count {
            self.points.resize(plan.point_count, Point::blank(self.zero));
        }
        self.pass(Pass::Prepare, plan, rows, pairs, workers);
        for substep in 0..rows.substeps {
            rows.kick(self.zero, substep == 0, false, workers);
            self.pass(Pass::Push, plan, rows, pairs, workers);
            rows.kick(self.zero, false, true, workers);
            self.pass(if substep + 1 < rows.substeps { Pass::Relax } else { Pass::Finish }, plan, rows, pairs, workers);
        }
    }
}

impl<D: Dim, W: Wide> Batches<D, W> {
    fn pass(&mut self, pass: Pass, plan: &Plan, rows: &mut Rows, pairs: &mut Pairs<D>, workers: &mut Workers) {
        let (pairs, contacts) = pairs.active_and_contacts();
        let stage = Stage {
            zero: self.zero,
            softness: Softness::new(rows.substep, rows.substeps),
            rows: rows.share(),
            heads: Shared::new(&mut self.heads),
            points: Shared::new(&mut self.points),
            pairs: Shared::new(pairs),
            contacts: Shared::new(contacts),
        };
        for colour in &plan.colours {
            let size = if colour.len() < FEWEST_BLOCKS * BLOCK { colour.len() } else { BLOCK };
            workers.run(colour.len().div_ceil(size), &|block| {
                let start = colour.start + block * size;
                // SAFETY: only this colour is being solved, and each of its batches is in one block.
                unsafe { stage.run(pass, start, &plan.batches[start..colour.end.min(start + size)]) }
            });
        }
    }
}

struct Stage<'a, D: Dim, W: Wide> {
    zero: W,
    softness: Softness,
    rows: SharedRows<'a>,
    heads: Shared<'a, Head<D, W>>,
    points: Shared<'a, Point<D, W>>,
    pairs: Shared<'a, Pair>,
    contacts: Shared<'a, Contact<D>>,
}

/// # Safety
/// For every method: no other thread works on these batches, or on batches of another colour. A
/// batch's head, points, pairs, contacts and dynamic rows are then its own.
impl<D: Dim, W: Wide> Stage<'_, D, W> {
    unsafe fn run(&self, pass: Pass, first: usize, batches: &[Batch]) {
        macro_rules! each_batch {
            (|$batch:ident, $head:ident, $points:ident| $body:expr) => {
                self.zero.enable(
                    #[inline(always)]
                    // SAFETY: by the caller's promise.
                    || unsafe {
                        for ($batch, $head) in batches.iter().zip(self.heads.range(first, batches.len())) {
                            let $points = self.points.range($batch.first_point as usize, $batch.points.into());
                            $body;
                        }
                    },
                )
            };
        }
        match pass {
            Pass::Prepare => each_batch!(|batch, head, points| self.prepare(batch, head, points)),
            Pass::Push => each_batch!(|batch, head, points| self.solve::<true>(batch, head, points)),
            Pass::Relax | Pass::Finish => each_batch!(|batch, head, points| self.solve::<false>(batch, head, points)),
        }
        if pass == Pass::Finish {
            each_batch!(|batch, head, points| self.store(batch, head, points));
        }
    }

    #[inline(always)]
    unsafe fn prepare(&self, batch: &Batch, head: &mut Head<D, W>, points: &mut [Point<D, W>]) {
        let (zero, rows, [a, b]) = (self.zero, &self.rows, &batch.rows);
        // SAFETY: by the caller's promise. Spare lanes repeat a pair, which is only read here.
        unsafe {
            let pairs: [&Pair; wide::LANES] =
                std::array::from_fn(|lane| &*self.pairs.address(batch.pairs[lane] as usize));
            let contacts = std::array::from_fn(|lane| &*self.contacts.address(pairs[lane].id as usize));
            let responses = [rows.response.responses(zero, a), rows.response.responses(zero, b)];
            head.prepare(points, pairs, contacts, responses, &self.softness);
            let mut kicks = [rows.kick.twists(zero, a), rows.kick.twists(zero, b)];
            head.warm_start(points, &mut kicks);
            rows.kick.set_twists(zero, a, &kicks[0]);
            rows.kick.set_twists(zero, b, &kicks[1]);
        }
    }

    #[inline(always)]
    unsafe fn solve<const PUSH: bool>(&self, batch: &Batch, head: &mut Head<D, W>, points: &mut [Point<D, W>]) {
        let (zero, rows, [a, b]) = (self.zero, &self.rows, &batch.rows);
        // SAFETY: by the caller's promise.
        unsafe {
            // Bodies move only in the drift, which comes just before each relaxing pass.
            if !PUSH {
                head.track_gaps(points, &[rows.shift.twists(zero, a), rows.shift.twists(zero, b)]);
            }
            let mut velocities: [Twist<D, W>; 2] = [rows.velocity.twists(zero, a), rows.velocity.twists(zero, b)];
            head.solve::<PUSH>(points, &mut velocities, &self.softness);
            rows.velocity.set_twists(zero, a, &velocities[0]);
            rows.velocity.set_twists(zero, b, &velocities[1]);
        }
    }

    #[inline(always)]
    unsafe fn store(&self, batch: &Batch, head: &Head<D, W>, points: &[Point<D, W>]) {
        let outcome = head.outcome(points, &self.softness);
        for lane in 0..usize::from(batch.lanes).min(wide::LANES) {
            // SAFETY: by the caller's promise.
            let pair = unsafe { self.pairs.item(batch.pairs[lane] as usize) };
            // SAFETY: the same, and no other pair has this id.
            outcome.store(lane, pair, unsafe { self.contacts.item(pair.id as usize) });
        }
    }
}
