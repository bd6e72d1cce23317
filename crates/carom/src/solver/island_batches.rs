//! Sorts the step's constraints into islands, and the islands into island batches.
//!
//! An island batch is solved from start to finish by itself. A small one stays in the cache through all its
//! substeps, and on one thread, which waits for no other.

use super::bodies::{STATIC_ROW, SolverBodies};
use super::graph::{ConstraintGraph, Entry};
use super::strain::Strain;
use crate::base::NONE;
use crate::contacts::PairState;
use crate::islands::Islands;
use crate::math::Dim;
use crate::tuning::{CROWD, MOST_DOUBLINGS, STRAIN_REVIEW_STEPS, SUBSTEPS};
use crate::world::State;

/// Contacts are batched by number of points: one, two, or this many and more.
const MOST_POINTS_APART: u8 = 3;
/// The next two classes are for contacts whose first or second body is a bat.
pub const BATS: u8 = MOST_POINTS_APART + 1;
/// An island batch in 2D is full with this many constraints, and in 3D with half: about 200 kB of lanes.
const FULL: u32 = 1024;
/// An island with more constraints than this is an island batch of its own, and is shared among the threads.
const LARGE: u32 = 3072;

/// Sorting a joint is so quick that the one this far ahead is asked for.
const LINKS_AHEAD: usize = 12;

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
    pub island_batch: u32,
    pub row: u32,
}

impl SolverSlot {
    const NONE: Self = Self { island_batch: NONE, row: STATIC_ROW };
}

/// What is known of one body, and at an island's root of them all.
#[derive(Clone, Copy, Default)]
struct IslandTotals {
    strain: Strain,
    /// Zero for a body with no constraints.
    bodies: u32,
    constraints: u32,
    doublings: u8,
}

/// A constraint whose entry still names bodies in place of rows, and which of them are dynamic.
type Link = (Entry, [bool; 2]);

#[derive(Default)]
pub struct IslandBatches {
    island_batches: Vec<IslandBatch>,
    count: usize,
    /// By body, like `totals`.
    slots: Vec<SolverSlot>,
    totals: Vec<IslandTotals>,
    islands: Islands,
    contacts: Vec<Link>,
    joints: Vec<Link>,
    /// The active joints that can break.
    pub breakable: Vec<u32>,
}

impl IslandBatches {
    pub fn all(&self) -> &[IslandBatch] {
        &self.island_batches[..self.count]
    }

    pub fn all_mut(&mut self) -> &mut [IslandBatch] {
        &mut self.island_batches[..self.count]
    }

    #[inline]
    pub fn slot(&self, body: u32) -> Option<SolverSlot> {
        Some(self.slots[body as usize]).filter(|slot| slot.island_batch != NONE)
    }

    /// The same number for all bodies of an island.
    pub fn island(&mut self, body: u32) -> usize {
        self.islands.root(body)
    }

    pub fn draw<D: Dim>(&mut self, state: &mut State<D>) {
        self.count = 0;
        self.slots.resize(state.motion_bounds.len(), SolverSlot::NONE);
        self.totals.resize(state.motion_bounds.len(), IslandTotals::default());
        self.islands.reset(state.motion_bounds.len(), state.awake.members());
        for &body in state.awake.members() {
            let bound = &mut state.motion_bounds[body as usize];
            (bound.in_pile, bound.is_jointed, bound.is_limb) = (false, false, false);
            self.slots[body as usize] = SolverSlot::NONE;
            self.totals[body as usize] =
                IslandTotals { strain: Strain::none(bound.doublings), ..IslandTotals::default() };
        }
        self.collect_contacts(state);
        self.collect_joints(state);
        state.report.stats.solver_contacts = self.contacts.len();
        if self.contacts.len() + self.joints.len() > 0 {
            self.assign_bodies(state);
            self.deal(state);
        }
    }

    fn collect_contacts<D: Dim>(&mut self, state: &State<D>) {
        for (place, pair) in (0..).zip(state.pairs.active()).filter(|(_, pair)| pair.state == PairState::Solving) {
            let entry = Entry {
                rows: pair.bodies,
                item: place,
                id: pair.id,
                signed_size: if pair.anchored { -pair.size } else { pair.size },
                class: pair
                    .solve
                    .bat
                    .map_or(pair.solve.point_count.min(MOST_POINTS_APART), |[side, _]| BATS + side.min(1)),
                parts: pair.solve.point_count,
                has_extras: pair.material.has_extras,
            };
            self.contacts.push((entry, [!pair.anchored, true]));
            self.count_link(pair.bodies, [!pair.anchored, true]).strain.add_contact(pair);
        }
    }

    /// A joint has work to do if it has dynamic bodies, and all are awake.
    fn collect_joints<D: Dim>(&mut self, state: &mut State<D>) {
        self.breakable.clear();
        let members = state.active_joints.members();
        for (place, &index) in members.iter().enumerate() {
            members.get(place + LINKS_AHEAD).into_iter().for_each(|&later| state.joints[later].prefetch_links());
            let joint = &state.joints[index];
            self.breakable.extend(joint.can_break().then_some(index));
            let is_awake = |side: usize| state.awake.contains(joint.bodies[side]);
            let is_dynamic = |side: usize| match is_awake(side) {
                true => state.motion_bounds[joint.bodies[side] as usize].is_dynamic,
                false => state.bodies[joint.bodies[side]].is_dynamic(),
            };
            let (awake, mut dynamic) = ([is_awake(0), is_awake(1)], [is_dynamic(0), is_dynamic(1)]);
            if dynamic == [false; 2] || (0..2).any(|side| dynamic[side] && !awake[side]) {
                continue;
            }
            dynamic[0] &= !joint.is_drag();
            let entry = Entry {
                rows: [if joint.is_drag() { NONE } else { joint.bodies[0] }, joint.bodies[1]],
                item: index,
                class: joint.layout.class(),
                parts: joint.layout.rows::<D>() as u8,
                ..Entry::default()
            };
            self.joints.push((entry, dynamic));
            self.count_link(joint.bodies, dynamic).strain.add_joint(joint, dynamic != [true; 2]);
            for body in (0..2).filter(|&side| awake[side]).map(|side| joint.bodies[side] as usize) {
                state.motion_bounds[body].is_jointed = true;
                state.motion_bounds[body].in_pile |= awake == [true; 2] && !joint.is_drag();
                state.motion_bounds[body].is_limb |= dynamic == [true; 2];
            }
        }
    }

    /// Returns the totals of a dynamic one of the two.
    #[inline]
    fn count_link(&mut self, bodies: [u32; 2], dynamic: [bool; 2]) -> &mut IslandTotals {
        if dynamic == [true; 2] {
            self.islands.join(bodies);
            self.totals[bodies[0] as usize].bodies = 1;
        }
        let totals = &mut self.totals[bodies[usize::from(dynamic[1])] as usize];
        (totals.bodies, totals.constraints) = (1, totals.constraints + 1);
        totals
    }

    fn assign_bodies<D: Dim>(&mut self, state: &mut State<D>) {
        for &body in state.awake.members() {
            let root = self.islands.root(body);
            if let Ok([own, island]) = self.totals.get_disjoint_mut([body as usize, root]) {
                island.strain.absorb(&own.strain);
                (island.bodies, island.constraints) = (island.bodies + 1, island.constraints + own.constraints);
            }
        }
        let mut open = [NONE; MOST_DOUBLINGS as usize + 1];
        let is_review = state.steps.is_multiple_of(STRAIN_REVIEW_STEPS);
        for &body in state.awake.members() {
            if self.totals[body as usize].bodies == 0 {
                continue;
            }
            let root = self.islands.root(body);
            if self.slots[root].island_batch == NONE {
                let island = &mut self.totals[root];
                island.doublings = island.strain.doublings(island.bodies, is_review);
                self.slots[root].island_batch = self.find_batch::<D>(self.totals[root], &mut open);
            }
            let (island_batch, is_jointed) =
                (self.slots[root].island_batch, state.motion_bounds[body as usize].is_jointed);
            let rows = &mut self.island_batches[island_batch as usize].bodies;
            self.slots[body as usize] =
                SolverSlot { island_batch, row: rows.add_dynamic(body, is_jointed && !D::IS_2D) };
            state.motion_bounds[body as usize].doublings = self.totals[root].doublings;
        }
    }

    /// `open` has the island batch that is being filled, for each number of doublings.
    fn find_batch<D: Dim>(&mut self, island: IslandTotals, open: &mut [u32]) -> u32 {
        let haste = if island.bodies > CROWD { 0 } else { island.strain.haste };
        let (doublings, is_large) = (island.doublings.max(haste), island.constraints > LARGE);
        let mut own = NONE;
        let slot = if is_large { &mut own } else { &mut open[usize::from(doublings)] };
        let full = FULL / (D::AXES as u32 - 1);
        if self.island_batches.get(*slot as usize).is_none_or(|island_batch| island_batch.constraints >= full) {
            *slot = self.count as u32;
            self.count += 1;
            self.island_batches.resize_with(self.island_batches.len().max(self.count), IslandBatch::default);
            let island_batch = &mut self.island_batches[*slot as usize];
            island_batch.bodies.open(SUBSTEPS << doublings);
            (island_batch.is_large, island_batch.constraints) = (is_large, 0);
        }
        self.island_batches[*slot as usize].constraints += island.constraints;
        *slot
    }

    /// Hands each constraint to its island batch. A kinematic body gets a row in each island batch that it touches.
    fn deal<D: Dim>(&mut self, state: &State<D>) {
        for (links, are_joints) in [(&mut self.contacts, false), (&mut self.joints, true)] {
            for (mut entry, dynamic) in links.drain(..) {
                let index = self.slots[entry.rows[usize::from(dynamic[1])] as usize].island_batch;
                let island_batch = &mut self.island_batches[index as usize];
                for (end, is_dynamic) in entry.rows.iter_mut().zip(dynamic) {
                    if !is_dynamic && !state.awake.contains(*end) {
                        *end = STATIC_ROW;
                        continue;
                    }
                    let slot = &mut self.slots[*end as usize];
                    if slot.island_batch != index {
                        *slot = SolverSlot { island_batch: index, row: island_batch.bodies.add_kinematic(*end) };
                    }
                    *end = slot.row;
                }
                if are_joints { &mut island_batch.joints } else { &mut island_batch.contacts }.add(entry);
            }
        }
        // Their own paths stand.
        for island_batch in &self.island_batches[..self.count] {
            island_batch.bodies.kinematic().iter().for_each(|&body| self.slots[body as usize] = SolverSlot::NONE);
        }
    }
}
