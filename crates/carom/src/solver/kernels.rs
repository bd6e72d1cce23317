//! Runs an island batch's substeps over its batches, on the widest instruction set.
#![allow(unsafe_code)]

use super::bodies::SharedBodies;
use super::contact::{self, Extras, Point, Softness};
use super::graph::{Batch, ConstraintGraph};
use super::island_batches::IslandBatch;
use super::joint::{self, Timing};
use crate::base::{Arena, DisjointSlice, Workers, prefetch};
use crate::contacts::{Contact, Pair};
use crate::dynamics::{BodySim, JointSim, MotionBound};
use crate::joints::Row;
use crate::math::Dim;
use crate::math::wide::{self, LANES, Wide};
use crate::tuning::REST;
use crate::world::State;

/// Batches in a block of parallel work: a microsecond or two.
const BLOCK: usize = 16;
/// A smaller block is not worth a barrier.
const LEAST_BLOCK: usize = 4;

/// What of the state the island batches work on. Each dynamic body, pair and joint belongs to one island batch.
pub struct SolverView<'a, D: Dim> {
    bodies: &'a Arena<BodySim<D>>,
    motion_bounds: DisjointSlice<'a, MotionBound>,
    pairs: DisjointSlice<'a, Pair>,
    contacts: DisjointSlice<'a, Contact<D>>,
    joints: DisjointSlice<'a, JointSim<D>>,
    dt: f64,
}

impl<'a, D: Dim> SolverView<'a, D> {
    pub fn of(state: &'a mut State<D>) -> Self {
        let (pairs, contacts) = state.pairs.active_and_contacts();
        Self {
            bodies: &state.bodies,
            motion_bounds: DisjointSlice::new(&mut state.motion_bounds),
            pairs: DisjointSlice::new(pairs),
            contacts: DisjointSlice::new(contacts),
            joints: DisjointSlice::new(&mut state.joints.items),
            dt: state.dt,
        }
    }
}

/// The lanes in which one island batch at a time is solved.
pub trait Kernels<D: Dim>: Send + Sync {
    fn make_room(&mut self, islands: &IslandBatch);

    /// # Safety
    /// The island batch was drawn from the field's state, and planned, and room has been made for it.
    unsafe fn solve(&mut self, islands: &mut IslandBatch, view: &SolverView<'_, D>, workers: &mut Workers);
}

#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "there is one instruction set"))]
pub fn kernels<D: Dim>(widest: bool) -> Box<dyn Kernels<D>> {
    fn on<D: Dim, W: Wide>(zero: W) -> Box<dyn Kernels<D>> {
        Box::new(Batches {
            zero,
            contact_heads: Vec::new(),
            points: Vec::new(),
            extras: Vec::new(),
            joint_heads: Vec::new(),
            joint_rows: Vec::new(),
        })
    }

    #[cfg(target_arch = "x86_64")]
    if let Some(zero) = wide::avx2().filter(|_| widest) {
        return on(zero);
    }
    on(wide::baseline())
}

struct Batches<D: Dim, W: Wide> {
    zero: W,
    contact_heads: Vec<contact::BatchHeader<D, W>>,
    points: Vec<Point<D, W>>,
    extras: Vec<Extras<D, W>>,
    joint_heads: Vec<joint::BatchHeader<D, W>>,
    joint_rows: Vec<Row<D, W>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    /// Loads the constraints, and adds their last impulses to their bodies' kicks.
    Prepare,
    /// Solves with a bias that corrects positions.
    Push,
    /// Solves without, which takes back the speed that the bias gave.
    Relax,
    /// Relaxes, and stores the results.
    Finish,
}

fn grow<T: Clone>(items: &mut Vec<T>, len: usize, blank: impl FnOnce() -> T) {
    if items.len() < len {
        items.resize(len, blank());
    }
}

impl<D: Dim, W: Wide> Kernels<D> for Batches<D, W> {
    fn make_room(&mut self, IslandBatch { contacts, joints, .. }: &IslandBatch) {
        let zero = self.zero;
        grow(&mut self.contact_heads, contacts.batches.len(), || contact::BatchHeader::blank(zero));
        grow(&mut self.points, contacts.part_count, || Point::blank(zero));
        grow(&mut self.extras, if contacts.has_extras { contacts.batches.len() } else { 0 }, || Extras::blank(zero));
        grow(&mut self.joint_heads, joints.batches.len(), || joint::BatchHeader::blank(zero));
        grow(&mut self.joint_rows, joints.part_count, || Row::blank(zero));
    }

    unsafe fn solve(&mut self, islands: &mut IslandBatch, view: &SolverView<'_, D>, workers: &mut Workers) {
        islands.bodies.load(view.bodies, view.dt, workers);
        let (zero, substep, substeps) = (self.zero, islands.bodies.substep, islands.bodies.substeps);
        let (softness, timing) = (&Softness::new(substep, substeps), &Timing::new(substep, substeps));
        let mut pass = |pass: Pass, islands: &mut IslandBatch, workers: &mut Workers| {
            let (rows, is_large) = (&islands.bodies.share(), islands.is_large);
            let (heads, parts) = (DisjointSlice::new(&mut self.joint_heads), DisjointSlice::new(&mut self.joint_rows));
            let stage = JointStage { zero, timing, rows, heads, parts, view, is_large };
            // SAFETY: as the caller and `each_block` promise.
            each_block(&mut islands.joints, workers, &|first, batches| unsafe { stage.run(pass, first, batches) });

            let (heads, parts) = (DisjointSlice::new(&mut self.contact_heads), DisjointSlice::new(&mut self.points));
            let stage = ContactStage {
                zero,
                softness,
                rows,
                heads,
                parts,
                extras: DisjointSlice::new(&mut self.extras),
                view,
                is_large,
            };
            // SAFETY: as the caller and `each_block` promise.
            each_block(&mut islands.contacts, workers, &|first, batches| unsafe { stage.run(pass, first, batches) });
        };
        pass(Pass::Prepare, islands, workers);
        for substep in 0..substeps {
            islands.bodies.kick(zero, substep == 0, false, workers);
            pass(Pass::Push, islands, workers);
            islands.bodies.compose_turns::<D>();
            islands.bodies.kick(zero, false, true, workers);
            pass(if substep + 1 < substeps { Pass::Relax } else { Pass::Finish }, islands, workers);
        }
    }
}

/// Gives each batch to one call of `run`. Calls at the same time have batches of the same colour.
#[inline]
fn each_block(graph: &mut ConstraintGraph, workers: &mut Workers, run: &(impl Fn(usize, &mut [Batch]) + Sync)) {
    if graph.batches.is_empty() {
        return;
    }
    if workers.threads() == 1 {
        return run(0, &mut graph.batches);
    }
    let batches = DisjointSlice::new(&mut graph.batches);
    for colour in &graph.colours {
        let size =
            colour.len().div_ceil(colour.len().div_ceil(BLOCK).next_multiple_of(workers.threads())).max(LEAST_BLOCK);
        workers.run(colour.len().div_ceil(size), &|block| {
            let start = colour.start + block * size;
            // SAFETY: the blocks do not overlap.
            run(start, unsafe { batches.range(start, size.min(colour.end - start)) });
        });
    }
}

/// Runs `$body` for each batch, compiled for the stage's instruction set.
macro_rules! each_batch {
    ($stage:ident, $first:ident, $batches:ident, |$index:ident, $batch:ident, $next:ident, $head:ident, $parts:ident| $body:expr) => {
        $stage.zero.enable(
            #[inline(always)]
            // SAFETY: by the promise of the stage's caller.
            || unsafe {
                let mut rest = $batches;
                for ($index, $head) in ($first..).zip($stage.heads.range($first, rest.len())) {
                    let [$batch, later @ ..] = rest else { break };
                    let $next = later.first();
                    let $parts = $stage.parts.range($batch.first_part as usize, $batch.parts.into());
                    $body;
                    rest = later;
                }
            },
        )
    };
}

struct ContactStage<'a, D: Dim, W: Wide> {
    zero: W,
    softness: &'a Softness,
    rows: &'a SharedBodies<'a>,
    heads: DisjointSlice<'a, contact::BatchHeader<D, W>>,
    parts: DisjointSlice<'a, Point<D, W>>,
    extras: DisjointSlice<'a, Extras<D, W>>,
    view: &'a SolverView<'a, D>,
    is_large: bool,
}

impl<D: Dim, W: Wide> ContactStage<'_, D, W> {
    /// A large island batch does not fit in the cache. The processor keeps up by itself with batches of several points.
    #[inline(always)]
    fn prefetch_lanes(&self, index: usize, next: Option<&Batch>) {
        if let Some(next) = next.filter(|next| self.is_large && next.parts == 1) {
            prefetch(self.heads.address(index + 1));
            prefetch(self.parts.address(next.first_part as usize));
        }
    }

    /// # Safety
    /// No other thread works on these batches, or on batches of another colour in their island batch. A
    /// batch's head, points, pairs, contacts and dynamic bodies are then its own.
    #[inline(never)]
    unsafe fn run(&self, pass: Pass, first: usize, batches: &mut [Batch]) {
        let (zero, rows, softness, view) = (self.zero, self.rows, self.softness, self.view);

        match pass {
            Pass::Prepare => each_batch!(self, first, batches, |index, batch, next, head, points| {
                next.iter().flat_map(|next| next.ids).for_each(|id| prefetch(view.contacts.address(id as usize)));
                self.prefetch_lanes(index, next);
                let mut extras = batch.has_extras.then(|| self.extras.item(index));
                let contacts = std::array::from_fn(|lane| &*view.contacts.address(batch.ids[lane] as usize));
                let responses = rows.response.responses(zero, &batch.rows);
                head.prepare(points, extras.as_deref_mut(), batch, contacts, responses, softness);
                let mut kicks = rows.kick.twists(zero, &batch.rows);
                head.warm_start(points, extras.as_deref(), &mut kicks);
                rows.kick.set_twists(zero, &batch.rows, &kicks);
            }),
            Pass::Push => each_batch!(self, first, batches, |index, batch, next, head, points| {
                self.prefetch_lanes(index, next);
                let extras = batch.has_extras.then(|| self.extras.item(index));
                let mut velocities = rows.velocity.twists(zero, &batch.rows);
                head.solve::<true>(points, extras, &mut velocities, softness);
                rows.velocity.set_twists(zero, &batch.rows, &velocities);
            }),
            // Bodies move only in the drift, which comes just before each relaxing pass.
            Pass::Relax | Pass::Finish => each_batch!(self, first, batches, |index, batch, next, head, points| {
                self.prefetch_lanes(index, next);
                for lane in (0..LANES).filter(|_| pass == Pass::Finish && self.is_large) {
                    prefetch(view.pairs.address(batch.items[lane] as usize));
                    prefetch(view.contacts.address(batch.ids[lane] as usize));
                }
                let mut extras = batch.has_extras.then(|| self.extras.item(index));
                let shifts = rows.shift.twists(zero, &batch.rows);
                head.track_gaps(points, extras.as_deref(), &shifts, softness);
                let mut velocities = rows.velocity.twists(zero, &batch.rows);
                head.solve::<false>(points, extras.as_deref_mut(), &mut velocities, softness);
                rows.velocity.set_twists(zero, &batch.rows, &velocities);
                if pass == Pass::Finish {
                    let outcome = head.outcome(points, extras.as_deref(), softness);
                    for lane in 0..usize::from(batch.lanes).min(LANES) {
                        let pair = view.pairs.item(batch.items[lane] as usize);
                        outcome.store(lane, pair, view.contacts.item(batch.ids[lane] as usize));
                        batch.marks |= u8::from(pair.has_news()) << lane;
                        batch.sagging |= u8::from(pair.solve.sag > REST as f32) << lane;
                        for body in pair.bodies.into_iter().filter(|_| !pair.anchored) {
                            view.motion_bounds.item(body as usize).in_pile |= pair.solve.loaded;
                        }
                    }
                }
            }),
        }
    }
}

struct JointStage<'a, D: Dim, W: Wide> {
    zero: W,
    timing: &'a Timing,
    rows: &'a SharedBodies<'a>,
    heads: DisjointSlice<'a, joint::BatchHeader<D, W>>,
    parts: DisjointSlice<'a, Row<D, W>>,
    view: &'a SolverView<'a, D>,
    is_large: bool,
}

impl<D: Dim, W: Wide> JointStage<'_, D, W> {
    /// # Safety
    /// As for [`ContactStage::run`].
    #[inline(never)]
    unsafe fn run(&self, pass: Pass, first: usize, batches: &mut [Batch]) {
        let (zero, rows, timing, view) = (self.zero, self.rows, self.timing, self.view);

        let prefetch_lanes = |index: usize, next: Option<&Batch>| {
            if next.is_some() && self.is_large {
                prefetch(self.heads.address(index + 1));
            }
        };
        let prefetch_joints =
            |batch: &Batch| batch.items.iter().for_each(|&joint| prefetch(view.joints.address(joint as usize)));
        match pass {
            Pass::Prepare => each_batch!(self, first, batches, |index, batch, next, head, parts| {
                prefetch_lanes(index, next);
                next.into_iter().for_each(prefetch_joints);
                let joints = batch.items.map(|joint| &*view.joints.address(joint as usize));
                let (responses, mut kicks) =
                    (rows.response.responses(zero, &batch.rows), rows.kick.twists(zero, &batch.rows));
                head.prepare(parts, (joints, batch.lanes.into()), view.bodies, responses, &mut kicks, timing);
                rows.kick.set_twists(zero, &batch.rows, &kicks);
            }),
            Pass::Push => each_batch!(self, first, batches, |index, batch, next, head, parts| {
                prefetch_lanes(index, next);
                let mut velocities = rows.velocity.twists(zero, &batch.rows);
                head.solve(parts, &mut velocities, true, timing);
                rows.velocity.set_twists(zero, &batch.rows, &velocities);
            }),
            Pass::Relax | Pass::Finish => each_batch!(self, first, batches, |index, batch, next, head, parts| {
                prefetch_lanes(index, next);
                if pass == Pass::Finish {
                    prefetch_joints(batch);
                }
                let mut velocities = rows.velocity.twists(zero, &batch.rows);
                head.track(parts, &rows.shift.twists(zero, &batch.rows), &mut velocities, timing);
                head.solve(parts, &mut velocities, false, timing);
                rows.velocity.set_twists(zero, &batch.rows, &velocities);
                if pass == Pass::Finish {
                    let joint = |lane: usize| view.joints.item(batch.items[lane] as usize);
                    head.store(parts, batch.lanes.into(), joint, timing);
                    batch.sagging =
                        (0..batch.lanes).map(|lane| u8::from(joint(lane.into()).sag > REST as f32) << lane).sum();
                }
            }),
        }
    }
}
