//! The impact queue: each impact is resolved at its true time, in order, within the step.
//!
//! Every body has its own clock, so an impact costs nothing to bodies that take no part in it.

mod budget;
mod gather;
mod group;
mod joints;
mod predict;
mod resolve;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use budget::Budgets;
use group::Group;
pub(crate) use predict::first_hit;

use crate::dynamics::{BodySim, BoxUpdate};
use crate::math::Dim;
use crate::world::{Callbacks, State};

/// The queue's notes on a pair, for one step.
#[derive(Clone, Copy)]
struct Entry {
    /// When it next hits, if it does.
    due: f64,
    impacts: u16,
    /// It is being crushed, and is left to the next step's solver.
    abandoned: bool,
}

impl Entry {
    const CLEAR: Self = Self { due: f64::INFINITY, impacts: 0, abandoned: false };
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
    box_updates: Vec<BoxUpdate<D>>,
    found: Vec<[u32; 2]>,
    /// Bodies that a hook removed.
    removed: Vec<u32>,
}

impl<D: Dim> Queue<D> {
    pub fn schedule(&mut self, id: u32, time: f64) {
        self.entry(id).due = time;
        // Adding zero makes the two zeros equal, and positive floats sort as their bits do.
        self.heap.push(Reverse(((time + 0.0).to_bits(), id)));
    }

    #[inline]
    fn entry(&mut self, id: u32) -> &mut Entry {
        if id as usize >= self.entries.len() {
            self.entries.resize(id as usize + 1, Entry::CLEAR);
        }
        &mut self.entries[id as usize]
    }

    pub fn run(&mut self, state: &mut State<D>, callbacks: &mut Callbacks<'_, D>) {
        if self.heap.is_empty() {
            return;
        }
        self.budgets.open(state);
        while let Some(Reverse((bits, id))) = self.heap.pop() {
            if let Some(Reverse((_, next))) = self.heap.peek() {
                state.view().bodies(state.pairs.get(*next)).into_iter().for_each(BodySim::prefetch_dynamics);
            }
            let time = f64::from_bits(bits);
            if self.entry(id).due == time {
                self.seeds.push(id);
            }
            // Contacts that one group sets closing form the next: generalised reflections (Smith,
            // Kaufman, Vouga, Tamstorf and Grinspun 2012). It keeps symmetry and Newton's cradle.
            while !self.seeds.is_empty() {
                self.gather(state, time);
                if let Some(hook) = &mut callbacks.hook {
                    self.call_hook(state, hook);
                }
                self.resolve(state, time);
                self.predict_again(state, time, callbacks);
            }
        }
        self.struck_pairs.drain(..).for_each(|id| self.entries[id as usize] = Entry::CLEAR);
    }

    /// Call once the bodies have reached the end of the step.
    pub fn finish(&mut self, state: &mut State<D>) {
        self.budgets.close(state);
        self.removed.drain(..).for_each(|body| state.remove_body(body, state.dt));
    }
}
