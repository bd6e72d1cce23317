//! The impact queue: each impact is resolved at its true time, in order, within the step.
//!
//! Every body has its own clock, so an impact costs nothing to bodies that take no part in it.

mod budget;
mod contact_rows;
mod continuation;
mod gather;
mod group;
mod joint_rows;
mod motion;
mod predict;
mod resolve;
mod rigid_step;
mod turning_contact;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use budget::Budgets;
use group::Group;
pub(crate) use predict::{first_hit, may_outrun_points};
use rigid_step::RigidStep;

use crate::dynamics::{BodySim, BoxUpdate};
use crate::math::Dim;
use crate::solver::RigidBody;
use crate::tuning::ROW_WORK;
use crate::world::{Callbacks, State};

/// Set in an item of the heap that is a body whose piece of a rigid step ends, and not a pair.
const BODY: u32 = 1 << 31;

/// The queue's notes on a pair, for one step.
#[derive(Clone, Copy)]
struct Entry {
    /// When it next hits, if it does.
    due: f64,
    impacts: u16,
    /// When it was last stopped without a bounce.
    rested_at: f64,
    /// It is being crushed, and is left to the next step's solver.
    abandoned: bool,
    /// The serial of the last group that looked at it.
    group: u64,
}

impl Entry {
    const CLEAR: Self = Self { due: f64::INFINITY, impacts: 0, rested_at: f64::NAN, abandoned: false, group: 0 };
}

/// Working memory. Nothing in it outlasts a step.
#[derive(Default)]
pub struct Queue<D: Dim> {
    /// Times, as bits, with their pairs. An item is stale unless its pair is still due then.
    heap: BinaryHeap<Reverse<(u64, u32)>>,
    /// By pair.
    entries: Vec<Entry>,
    struck_pairs: Vec<u32>,
    budgets: Budgets<D>,
    /// The pairs that are due at the present instant.
    seeds: Vec<u32>,
    group: Group<D>,
    rigid: RigidStep<D>,
    /// The pairs that the rigid step has solved.
    solved: Vec<u32>,
    /// The joints at which groups had to end.
    cut_joints: Vec<u32>,
    box_updates: Vec<BoxUpdate<D>>,
    found: Vec<[u32; 3]>,
    /// Bodies that a hook removed.
    removed: Vec<u32>,
}

impl<D: Dim> Queue<D> {
    pub fn schedule(&mut self, id: u32, time: f64) {
        self.entry(id).due = time;
        self.push(id, time);
    }

    fn push(&mut self, item: u32, time: f64) {
        // Adding zero makes the two zeros equal, and positive floats sort as their bits do.
        self.heap.push(Reverse(((time + 0.0).to_bits(), item)));
    }

    /// Begins a step in which these bodies take the rigid step, and `spare_work` is left for more.
    pub fn open(&mut self, state: &mut State<D>, rigid_bodies: &[RigidBody], spare_work: f32) {
        self.budgets.open(state, spare_work);
        for &RigidBody { body, island, funds } in rigid_bodies {
            let budget = self.budgets.enrol(body);
            budget.island = island;
            budget.credit = funds * ROW_WORK;
            budget.until = 0.0;
            self.push(BODY | body, 0.0);
            for &joint in &state.bodies[body].joints {
                state.joints[joint].reaction = state.joints[joint].load;
            }
        }
    }

    #[inline]
    fn entry(&mut self, id: u32) -> &mut Entry {
        if id as usize >= self.entries.len() {
            self.entries.resize(id as usize + 1, Entry::CLEAR);
        }
        &mut self.entries[id as usize]
    }

    pub fn run(&mut self, state: &mut State<D>, callbacks: &mut Callbacks<'_, D>) {
        while let Some(Reverse((bits, item))) = self.heap.pop() {
            if let Some(Reverse((_, next @ ..BODY))) = self.heap.peek() {
                state.view().bodies(state.pairs.get(*next)).into_iter().for_each(BodySim::prefetch_dynamics);
            }
            let time = f64::from_bits(bits);
            let mut resumed = item.checked_sub(BODY).filter(|&body| self.budgets.get(body).resumes_at(time));
            if item < BODY && self.entry(item).due == time {
                self.seeds.push(item);
            }
            // Contacts that one group sets closing form the next: generalised reflections (Smith,
            // Kaufman, Vouga, Tamstorf and Grinspun 2012). It keeps symmetry and Newton's cradle.
            while !self.seeds.is_empty() || resumed.is_some() {
                self.gather(state, time, resumed.take());
                if let Some(hook) = &mut callbacks.hook {
                    self.call_hook(state, hook);
                }
                self.resolve(state);

                let is_piece = self.continue_paths(state);
                self.predict_again(state, is_piece, callbacks);
            }
        }
        self.struck_pairs.drain(..).for_each(|id| self.entries[id as usize] = Entry::CLEAR);
    }

    /// The ids of the pairs that the rigid step has solved. They may repeat.
    pub fn drain_solved(&mut self) -> impl Iterator<Item = u32> {
        self.solved.drain(..)
    }

    /// Call once the bodies have reached the end of the step.
    pub fn finish(&mut self, state: &mut State<D>) {
        self.budgets.close(state);
        // What a hit has opened there, the next step must be ready for.
        for index in self.cut_joints.drain(..) {
            let (joint, gap) = (&state.joints[index], state.frames_at(&state.joints[index], None));
            state.joints[index].sag = joint.sag.max(joint.error(&gap, joint.sag_size.into()) as f32);
        }
        self.removed.drain(..).for_each(|body| state.remove_body(body, state.dt));
    }
}
