//! Sorts the islands that stay soft into batches, which are kept while nothing about them changes.
//!
//! An island batch is solved from start to finish by itself. A small one stays in the cache through
//! all its substeps, and on one thread, which waits for no other.

use super::bodies::{STATIC_ROW, SolverBodies};
use super::constraints::{Constraint, Constraints};
use super::effort::{Allowance, Demand, RigidBody};
use super::graph::{ConstraintGraph, Entry};
use super::row_order::RowOrder;
use crate::base::{NONE, Workers};
use crate::islands::Islands;
use crate::math::{Dim, Real};
use crate::tuning::{MOST_DOUBLINGS, MOST_TURN, PARTED, SEVERE_STRAIN, SUBSTEPS};
use crate::world::State;

/// An island batch in 2D is full with this many constraints, and in 3D with half: about 200 kB of lanes.
const FULL: u32 = 1024;
/// An island with more constraints than this is a batch of its own, and is shared among the threads.
const LARGE: u32 = 3072;

/// Islands that take one number of substeps.
#[derive(Default)]
pub struct IslandBatch {
    pub bodies: SolverBodies,
    pub contacts: ConstraintGraph,
    pub joints: ConstraintGraph,
    pub is_large: bool,
    constraints: u32,
}

/// A body's place in the solver.
#[derive(Clone, Copy)]
pub struct SolverSlot {
    pub batch: u32,
    pub row: u32,
}

impl SolverSlot {
    const NONE: Self = Self { batch: NONE, row: STATIC_ROW };
}

#[derive(Default)]
pub struct IslandBatches {
    batches: Vec<IslandBatch>,
    count: usize,
    /// They are the last step's, colours and all.
    pub are_kept: bool,
    /// By body.
    slots: Vec<SolverSlot>,
    row_order: RowOrder,
    pub constraints: Constraints,
    pub islands: Islands,
    /// By island, like `plans` and `island_batches`.
    pub demands: Vec<Demand>,
    /// What the batches were made for: each island's doublings, or `None` for the rigid step.
    plans: Vec<Option<u8>>,
    island_batches: Vec<u32>,
    /// The islands whose strain calls for more work.
    pub strained: Vec<usize>,
    pub allowance: Allowance,
    /// The bodies of the islands that take the rigid step.
    pub rigid: Vec<RigidBody>,
}

impl IslandBatches {
    pub fn all(&self) -> &[IslandBatch] {
        &self.batches[..self.count]
    }

    pub fn all_mut(&mut self) -> &mut [IslandBatch] {
        &mut self.batches[..self.count]
    }

    #[inline]
    pub fn slot(&self, body: u32) -> Option<SolverSlot> {
        Some(self.slots[body as usize]).filter(|slot| slot.batch != NONE)
    }

    pub fn build<D: Dim>(&mut self, state: &mut State<D>, workers: &mut Workers) {
        for &body in state.awake.members() {
            let bound = &mut state.motion_bounds[body as usize];
            bound.busy_steps = bound.busy_steps.saturating_sub(1);
            bound.in_pile = false;
            bound.is_jointed = false;
        }
        let have_changed = self.constraints.collect(state, workers);
        state.report.stats.solver_contacts = self.constraints.contacts().map(<[_]>::len).sum();
        if have_changed {
            let contacts = self.constraints.contacts().flatten().map(Constraint::link);
            let joints = self.constraints.joints.iter().map(Constraint::link);
            self.islands.find(state.motion_bounds.len(), state.awake.members(), contacts, joints);
        }
        self.measure_demands(state);
        self.share_work();
        self.tell_bodies(state);
        let plans = self.demands.iter().map(|demand| (!demand.is_rigid).then_some(demand.doublings));
        self.are_kept = !have_changed && plans.clone().eq(self.plans.iter().copied());
        if !self.are_kept {
            self.plans.clear();
            self.plans.extend(plans);
            self.assign_bodies(state, workers);
            self.deal(state);
        }
    }

    fn measure_demands<D: Dim>(&mut self, state: &State<D>) {
        self.demands.clear();
        self.demands.extend(self.islands.all().iter().map(|&island| Demand { island, ..Demand::default() }));
        for &body in state.awake.members().iter().filter(|_| !self.islands.all().is_empty()) {
            let Some(island) = self.islands.of(body) else { continue };
            let (demand, bound) = (&mut self.demands[island], &state.motion_bounds[body as usize]);
            demand.strain = demand.strain.at_least(bound.strain);
            demand.turn = demand.turn.at_least(bound.turn);
            demand.turning_bodies += u32::from(bound.turn > PARTED as f32);
            demand.busy_steps = demand.busy_steps.max(bound.busy_steps);
            demand.doublings = demand.doublings.max(bound.doublings);
        }
        for request in &self.constraints.requests {
            let Some(island) = self.islands.of(request.body) else { continue };
            let demand = &mut self.demands[island];
            demand.strain = demand.strain.at_least(request.strain);
            demand.stretch = demand.stretch.at_least(if request.is_joint { request.strain } else { 0.0 });
            demand.turn = demand.turn.at_least(request.turn);
        }
    }

    /// Gives each strained island the rigid step or its substeps.
    fn share_work(&mut self) {
        self.allowance = Allowance::for_world(self.islands.all().iter().map(|island| island.rows).sum());
        let is_strained = |&island: &usize| self.demands[island].strain > 1.0 || self.demands[island].doublings > 0;
        self.strained.extend((0..self.demands.len()).filter(is_strained));
        self.sort_strained();
        for island in self.strained.drain(..) {
            let demand = &mut self.demands[island];
            self.allowance.admit(demand);
            if !demand.is_rigid {
                demand.add_substeps();
            }
        }
    }

    /// Raises each island's strain to that of its sagging contacts and joints. Each closure gives a
    /// constraint's dynamic body and its strain. A large island cannot take the rigid step anyway.
    pub fn raise_strains(&mut self, of_contact: impl Fn(u32) -> (u32, f32), of_joint: impl Fn(u32) -> (u32, f32)) {
        for batch in self.batches[..self.count].iter().filter(|batch| !batch.is_large) {
            let contacts = batch.contacts.marked(|batch| batch.sagging).map(&of_contact);
            for (body, strain) in contacts.chain(batch.joints.marked(|batch| batch.sagging).map(&of_joint)) {
                if let Some(island) = self.islands.of(body) {
                    self.demands[island].strain = self.demands[island].strain.at_least(strain);
                }
            }
        }
    }

    /// Puts the worst first. Beyond severe, all are served.
    pub fn sort_strained(&mut self) {
        let strain = |island: usize| self.demands[island].strain.at_most(2.0 * SEVERE_STRAIN);
        self.strained.sort_unstable_by(|&a, &b| strain(b).total_cmp(&strain(a)).then(a.cmp(&b)));
    }

    fn tell_bodies<D: Dim>(&mut self, state: &mut State<D>) {
        self.rigid.clear();
        let (is_large_world, alone) = (self.allowance.is_large_world(), Demand::default());
        for &body in state.awake.members() {
            let demand = self.islands.of(body).map_or(&alone, |island| &self.demands[island]);
            let bound = &mut state.motion_bounds[body as usize];
            bound.is_rigid = demand.is_rigid;
            bound.in_assembly = demand.is_assembly(is_large_world);
            bound.in_crowd = !bound.in_assembly && (is_large_world || !demand.is_small());
            bound.doublings = if demand.is_rigid { 0 } else { demand.doublings };
            if demand.is_rigid {
                self.rigid.push(RigidBody::of(body, demand));
            } else if f64::from(bound.turn) > 2.0 * MOST_TURN && demand.island.bodies > 0 {
                state.bodies[body].unbend();
            }
        }
    }

    fn assign_bodies<D: Dim>(&mut self, state: &State<D>, workers: &mut Workers) {
        self.count = 0;
        self.island_batches.clear();
        let mut open = [NONE; MOST_DOUBLINGS as usize + 1];
        for island in 0..self.demands.len() {
            let demand = self.demands[island];
            let batch = if demand.is_rigid { NONE } else { self.find_batch::<D>(&demand, &mut open) };
            self.island_batches.push(batch);
        }
        self.slots.resize(state.motion_bounds.len(), SolverSlot::NONE);
        let is_shared = self.all().iter().any(|batch| batch.is_large) && workers.threads() > 1;
        for &body in if is_shared { self.row_order.arrange(state) } else { state.awake.members() } {
            let batch = self.islands.of(body).map_or(NONE, |island| self.island_batches[island]);
            self.slots[body as usize] = self.batches.get_mut(batch as usize).map_or(SolverSlot::NONE, |own| {
                let composes_turns = !D::IS_2D && state.motion_bounds[body as usize].is_jointed;
                SolverSlot { batch, row: own.bodies.add_dynamic(body, composes_turns) }
            });
        }
    }

    /// `open` has the batch that is being filled, for each number of doublings.
    fn find_batch<D: Dim>(&mut self, demand: &Demand, open: &mut [u32]) -> u32 {
        let (mut own, is_large) = (NONE, demand.island.links > LARGE);
        let index = if is_large { &mut own } else { &mut open[usize::from(demand.doublings)] };
        let full = FULL / (D::AXES as u32 - 1);
        if self.batches.get(*index as usize).is_none_or(|batch| batch.constraints >= full) {
            *index = self.count as u32;
            self.count += 1;
            self.batches.resize_with(self.batches.len().max(self.count), IslandBatch::default);
            let batch = &mut self.batches[*index as usize];
            batch.bodies.open(SUBSTEPS << demand.doublings);
            batch.is_large = is_large;
            batch.constraints = 0;
        }
        self.batches[*index as usize].constraints += demand.island.links;
        *index
    }

    /// Hands each constraint to its batch. A kinematic body gets a row in each batch that it touches.
    fn deal<D: Dim>(&mut self, state: &State<D>) {
        let contacts = self.constraints.contacts().map(|list| (list, false));
        for (list, are_joints) in contacts.chain([(&self.constraints.joints[..], true)]) {
            for constraint in list {
                let index = self.slots[constraint.link().body() as usize].batch;
                // An island that takes the rigid step has none.
                let Some(batch) = self.batches.get_mut(index as usize) else { continue };
                let mut row_of = |side: usize| {
                    let body = constraint.entry.rows[side];
                    if !constraint.is_dynamic[side] && !state.awake.contains(body) {
                        return STATIC_ROW;
                    }
                    let slot = &mut self.slots[body as usize];
                    if slot.batch != index {
                        *slot = SolverSlot { batch: index, row: batch.bodies.add_kinematic(body) };
                    }
                    slot.row
                };
                let entry = Entry { rows: [row_of(0), row_of(1)], ..constraint.entry };
                if are_joints { &mut batch.joints } else { &mut batch.contacts }.add(entry);
            }
        }
        // Their own paths stand.
        for batch in &self.batches[..self.count] {
            batch.bodies.kinematic().iter().for_each(|&body| self.slots[body as usize] = SolverSlot::NONE);
        }
    }
}
