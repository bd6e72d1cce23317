//! Runs the substeps over the plans' batches, on the widest instruction set and on all workers.
#![allow(unsafe_code)]

use super::contact::{self, Point, Softness};
use super::joint::{self, Timing};
use super::plan::{Batch, Plan};
use super::rows::{Rows, SharedRows};
use crate::dim::Dim;
use crate::joints::Row;
use crate::math::wide::{self, LANES, Wide};
use crate::state::{Arena, Contact, Coupling, Pair, Rigid, State};
use crate::workers::{Shared, Workers};

/// Batches in a block of parallel work: a microsecond or two.
const BLOCK: usize = 16;
/// A colour with fewer blocks than this is not worth a barrier.
const FEWEST_BLOCKS: usize = 4;

#[derive(Default)]
pub struct Plans {
    pub joints: Plan,
    pub contacts: Plan,
}

pub trait Kernels<D: Dim>: Send + Sync {
    /// `plans` must have been made from these `rows` and this `state`.
    fn solve(&mut self, plans: &Plans, rows: &mut Rows, state: &mut State<D>, workers: &mut Workers);
}

pub fn kernels<D: Dim>(simd: bool) -> Box<dyn Kernels<D>> {
    fn on<D: Dim, W: Wide>(zero: W) -> Box<dyn Kernels<D>> {
        Box::new(Batches {
            zero,
            contact_heads: Vec::new(),
            points: Vec::new(),
            joint_heads: Vec::new(),
            joint_rows: Vec::new(),
        })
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
    contact_heads: Vec<contact::Head<D, W>>,
    points: Vec<Point<D, W>>,
    joint_heads: Vec<joint::Head<D, W>>,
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
    fn solve(&mut self, plans: &Plans, rows: &mut Rows, state: &mut State<D>, workers: &mut Workers) {
        let zero = self.zero;
        grow(&mut self.contact_heads, plans.contacts.batches.len(), || contact::Head::blank(zero));
        grow(&mut self.points, plans.contacts.part_count, || Point::blank(zero));
        grow(&mut self.joint_heads, plans.joints.batches.len(), || joint::Head::blank(zero));
        grow(&mut self.joint_rows, plans.joints.part_count, || Row::blank(zero));
        let softness = (Softness::new(rows.substep, rows.substeps), Timing::new(rows.substep, rows.substeps));
        self.pass(Pass::Prepare, plans, rows, state, &softness, workers);
        for substep in 0..rows.substeps {
            rows.kick(zero, substep == 0, false, workers);
            self.pass(Pass::Push, plans, rows, state, &softness, workers);
            rows.compose_turns::<D>();
            rows.kick(zero, false, true, workers);
            let last = if substep + 1 < rows.substeps { Pass::Relax } else { Pass::Finish };
            self.pass(last, plans, rows, state, &softness, workers);
        }
    }
}

impl<D: Dim, W: Wide> Batches<D, W> {
    fn pass(
        &mut self,
        pass: Pass,
        plans: &Plans,
        rows: &mut Rows,
        state: &mut State<D>,
        (softness, timing): &(Softness, Timing),
        workers: &mut Workers,
    ) {
        let (zero, rows) = (self.zero, &rows.share());
        let stage = JointStage {
            zero,
            timing,
            rows,
            heads: Shared::new(&mut self.joint_heads),
            parts: Shared::new(&mut self.joint_rows),
            joints: Shared::new(&mut state.joints.items),
            bodies: &state.bodies,
        };
        // SAFETY: as `each_block` promises.
        each_block(&plans.joints, workers, &|first, batches| unsafe { stage.run(pass, first, batches) });

        let (pairs, contacts) = state.pairs.active_and_contacts();
        let stage = ContactStage {
            zero,
            softness,
            rows,
            heads: Shared::new(&mut self.contact_heads),
            parts: Shared::new(&mut self.points),
            pairs: Shared::new(pairs),
            contacts: Shared::new(contacts),
        };
        // SAFETY: as `each_block` promises.
        each_block(&plans.contacts, workers, &|first, batches| unsafe { stage.run(pass, first, batches) });
    }
}

/// Gives each batch to one call of `run`. Calls at the same time have batches of the same colour.
fn each_block(plan: &Plan, workers: &mut Workers, run: &(dyn Fn(usize, &[Batch]) + Sync)) {
    for colour in &plan.colours {
        let size = if colour.len() < FEWEST_BLOCKS * BLOCK { colour.len() } else { BLOCK };
        workers.run(colour.len().div_ceil(size), &|block| {
            let start = colour.start + block * size;
            run(start, &plan.batches[start..colour.end.min(start + size)]);
        });
    }
}

/// Runs `$body` for each batch, compiled for the stage's instruction set.
macro_rules! each_batch {
    ($stage:ident, $first:ident, $batches:ident, |$batch:ident, $head:ident, $parts:ident| $body:expr) => {
        $stage.zero.enable(
            #[inline(always)]
            // SAFETY: by the promise of the stage's caller.
            || unsafe {
                for ($batch, $head) in $batches.iter().zip($stage.heads.range($first, $batches.len())) {
                    let $parts = $stage.parts.range($batch.first_part as usize, $batch.parts.into());
                    $body;
                }
            },
        )
    };
}

struct ContactStage<'a, D: Dim, W: Wide> {
    zero: W,
    softness: &'a Softness,
    rows: &'a SharedRows<'a>,
    heads: Shared<'a, contact::Head<D, W>>,
    parts: Shared<'a, Point<D, W>>,
    pairs: Shared<'a, Pair>,
    contacts: Shared<'a, Contact<D>>,
}

impl<D: Dim, W: Wide> ContactStage<'_, D, W> {
    /// # Safety
    /// No other thread works on these batches, or on batches of another colour. A batch's head,
    /// points, pairs, contacts and dynamic rows are then its own.
    unsafe fn run(&self, pass: Pass, first: usize, batches: &[Batch]) {
        let (zero, rows, softness) = (self.zero, self.rows, self.softness);
        match pass {
            Pass::Prepare => each_batch!(self, first, batches, |batch, head, points| {
                let pairs: [&Pair; LANES] =
                    std::array::from_fn(|lane| &*self.pairs.address(batch.items[lane] as usize));
                let contacts = std::array::from_fn(|lane| &*self.contacts.address(pairs[lane].id as usize));
                head.prepare(points, pairs, contacts, rows.response.responses(zero, &batch.rows), softness);
                let mut kicks = rows.kick.twists(zero, &batch.rows);
                head.warm_start(points, &mut kicks);
                rows.kick.set_twists(zero, &batch.rows, &kicks);
            }),
            Pass::Push => each_batch!(self, first, batches, |batch, head, points| {
                let mut velocities = rows.velocity.twists(zero, &batch.rows);
                head.solve::<true>(points, &mut velocities, softness);
                rows.velocity.set_twists(zero, &batch.rows, &velocities);
            }),
            // Bodies move only in the drift, which comes just before each relaxing pass.
            Pass::Relax | Pass::Finish => each_batch!(self, first, batches, |batch, head, points| {
                head.track_gaps(points, &rows.shift.twists(zero, &batch.rows));
                let mut velocities = rows.velocity.twists(zero, &batch.rows);
                head.solve::<false>(points, &mut velocities, softness);
                rows.velocity.set_twists(zero, &batch.rows, &velocities);
                if pass == Pass::Finish {
                    let outcome = head.outcome(points, softness);
                    for lane in 0..usize::from(batch.lanes).min(LANES) {
                        let pair = self.pairs.item(batch.items[lane] as usize);
                        outcome.store(lane, pair, self.contacts.item(pair.id as usize));
                    }
                }
            }),
        }
    }
}

struct JointStage<'a, D: Dim, W: Wide> {
    zero: W,
    timing: &'a Timing,
    rows: &'a SharedRows<'a>,
    heads: Shared<'a, joint::Head<D, W>>,
    parts: Shared<'a, Row<D, W>>,
    joints: Shared<'a, Coupling<D>>,
    bodies: &'a Arena<Rigid<D>>,
}

impl<D: Dim, W: Wide> JointStage<'_, D, W> {
    /// # Safety
    /// As for [`ContactStage::run`].
    unsafe fn run(&self, pass: Pass, first: usize, batches: &[Batch]) {
        let (zero, rows, timing) = (self.zero, self.rows, self.timing);
        let bodies = |joint: &Coupling<D>| joint.bodies.map(|body| &self.bodies[body]);
        if pass == Pass::Prepare {
            return each_batch!(self, first, batches, |batch, head, parts| {
                let joints: [&Coupling<D>; LANES] =
                    std::array::from_fn(|lane| &*self.joints.address(batch.items[lane] as usize));
                let stance =
                    |joint: &Coupling<D>| joint.stance(bodies(joint), bodies(joint).map(|body| body.path.placement));
                let mut stances = [stance(joints[0]); LANES];
                (1..usize::from(batch.lanes)).for_each(|lane| stances[lane] = stance(joints[lane]));
                let mut kicks = rows.kick.twists(zero, &batch.rows);
                head.prepare(
                    parts,
                    joints,
                    (&stances, joints.map(|joint| Coupling::size(bodies(joint)))),
                    rows.response.responses(zero, &batch.rows),
                    &mut kicks,
                    timing,
                );
                rows.kick.set_twists(zero, &batch.rows, &kicks);
            });
        }
        each_batch!(self, first, batches, |batch, head, parts| {
            let mut velocities = rows.velocity.twists(zero, &batch.rows);
            if pass != Pass::Push {
                head.track(parts, &rows.shift.twists(zero, &batch.rows), &mut velocities, timing);
            }
            head.solve(parts, &mut velocities, pass == Pass::Push, timing);
            rows.velocity.set_twists(zero, &batch.rows, &velocities);
            for lane in (0..usize::from(batch.lanes)).filter(|_| pass == Pass::Finish) {
                let joint = self.joints.item(batch.items[lane] as usize);
                head.store(parts, lane, joint, Coupling::size(bodies(joint)), timing);
            }
        });
    }
}
