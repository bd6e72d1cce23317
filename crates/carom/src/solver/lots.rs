//! Sorts the step's constraints into islands, and the islands into lots.
//!
//! A lot is solved from start to finish by itself. A small one stays in the cache through all its
//! substeps, and on one thread, which waits for no other.

use super::plan::{Entry, Plan};
use super::rows::{Rows, STATIC_ROW};
use super::strain::Strain;
use crate::dim::Dim;

use crate::state::{Islands, NONE, Owner, State};
use crate::tuning::{CROWD, MOST_DOUBLINGS, STRAIN_REVIEW_STEPS, SUBSTEPS};

/// Contacts are batched by number of points: one, two, or this many and more.
const MOST_POINTS_APART: u8 = 3;
/// The next two classes are for contacts whose first or second body is a bat.
pub const BATS: u8 = MOST_POINTS_APART + 1;
/// A lot in 2D is full with this many constraints, and in 3D with half: about 200 kB of lanes.
const FULL: u32 = 1024;
/// An island with more constraints than this is a lot of its own, and is shared among the threads.
const LARGE: u32 = 3072;

/// Sorting a joint is so quick that the one this far ahead is asked for.
const LINKS_AHEAD: usize = 12;

/// Islands that take one number of substeps.
#[derive(Default)]
pub struct Lot {
    pub rows: Rows,
    pub contacts: Plan,
    pub joints: Plan,
    pub is_large: bool,
    constraints: u32,
}

/// A body's place in the solver.
#[derive(Clone, Copy)]
pub struct Seat {
    pub lot: u32,
    pub row: u32,
}

impl Seat {
    const NONE: Self = Self { lot: NONE, row: STATIC_ROW };
}

/// What is known of one body, and at an island's root of them all.
#[derive(Clone, Copy, Default)]
struct Census {
    strain: Strain,
    /// Zero for a body with no constraints.
    bodies: u32,
    constraints: u32,
    doublings: u8,
}

/// A constraint whose entry still names bodies in place of rows, and which of them are dynamic.
type Link = (Entry, [bool; 2]);

#[derive(Default)]
pub struct Lots {
    lots: Vec<Lot>,
    count: usize,
    /// By body, like `census`.
    seats: Vec<Seat>,
    census: Vec<Census>,
    islands: Islands,
    contacts: Vec<Link>,
    joints: Vec<Link>,
    /// The active joints that can break.
    pub breakable: Vec<u32>,
}

impl Lots {
    pub fn all(&self) -> &[Lot] {
        &self.lots[..self.count]
    }

    pub fn all_mut(&mut self) -> &mut [Lot] {
        &mut self.lots[..self.count]
    }

    #[inline]
    pub fn seat(&self, body: u32) -> Option<Seat> {
        Some(self.seats[body as usize]).filter(|seat| seat.lot != NONE)
    }

    /// The same number for all bodies of an island.
    pub fn island(&mut self, body: u32) -> usize {
        self.islands.root(body)
    }

    pub fn draw<D: Dim>(&mut self, state: &mut State<D>) {
        self.count = 0;
        self.seats.resize(state.gauges.len(), Seat::NONE);
        self.census.resize(state.gauges.len(), Census::default());
        self.islands.reset(state);
        for &body in state.awake.members() {
            let gauge = &mut state.gauges[body as usize];
            (gauge.in_pile, gauge.is_jointed, gauge.is_limb) = (false, false, false);
            self.seats[body as usize] = Seat::NONE;
            self.census[body as usize] = Census { strain: Strain::none(gauge.doublings), ..Census::default() };
        }
        self.collect_contacts(state);
        self.collect_joints(state);
        state.report.stats.solver_contacts = self.contacts.len();
        if self.contacts.len() + self.joints.len() > 0 {
            self.seat_bodies(state);
            self.deal(state);
        }
    }

    fn collect_contacts<D: Dim>(&mut self, state: &State<D>) {
        for (place, pair) in (0..).zip(state.pairs.active()).filter(|(_, pair)| pair.owner == Owner::Solver) {
            let entry = Entry {
                rows: pair.bodies,
                item: place,
                id: pair.id,
                signed_size: if pair.anchored { -pair.size } else { pair.size },
                class: pair.bat.map_or(pair.point_count.min(MOST_POINTS_APART), |[side, _]| BATS + side.min(1)),
                parts: pair.point_count,
                has_extras: pair.has_extras,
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
                true => state.gauges[joint.bodies[side] as usize].is_dynamic,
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
                state.gauges[body].is_jointed = true;
                state.gauges[body].in_pile |= awake == [true; 2] && !joint.is_drag();
                state.gauges[body].is_limb |= dynamic == [true; 2];
            }
        }
    }

    /// Returns the census of a dynamic one of the two.
    #[inline]
    fn count_link(&mut self, bodies: [u32; 2], dynamic: [bool; 2]) -> &mut Census {
        if dynamic == [true; 2] {
            self.islands.join(bodies);
            self.census[bodies[0] as usize].bodies = 1;
        }
        let census = &mut self.census[bodies[usize::from(dynamic[1])] as usize];
        (census.bodies, census.constraints) = (1, census.constraints + 1);
        census
    }

    fn seat_bodies<D: Dim>(&mut self, state: &mut State<D>) {
        for &body in state.awake.members() {
            let root = self.islands.root(body);
            if let Ok([own, island]) = self.census.get_disjoint_mut([body as usize, root]) {
                island.strain.absorb(&own.strain);
                (island.bodies, island.constraints) = (island.bodies + 1, island.constraints + own.constraints);
            }
        }
        let mut open = [NONE; MOST_DOUBLINGS as usize + 1];
        let is_review = state.steps.is_multiple_of(STRAIN_REVIEW_STEPS);
        for &body in state.awake.members() {
            if self.census[body as usize].bodies == 0 {
                continue;
            }
            let root = self.islands.root(body);
            if self.seats[root].lot == NONE {
                let island = &mut self.census[root];
                island.doublings = island.strain.doublings(island.bodies, is_review);
                self.seats[root].lot = self.find_lot::<D>(self.census[root], &mut open);
            }
            let (lot, is_jointed) = (self.seats[root].lot, state.gauges[body as usize].is_jointed);
            let rows = &mut self.lots[lot as usize].rows;
            self.seats[body as usize] = Seat { lot, row: rows.add_dynamic(body, is_jointed && !D::FLAT) };
            state.gauges[body as usize].doublings = self.census[root].doublings;
        }
    }

    /// `open` has the lot that is being filled, for each number of doublings.
    fn find_lot<D: Dim>(&mut self, island: Census, open: &mut [u32]) -> u32 {
        let haste = if island.bodies > CROWD { 0 } else { island.strain.haste };
        let (doublings, is_large) = (island.doublings.max(haste), island.constraints > LARGE);
        let mut own = NONE;
        let slot = if is_large { &mut own } else { &mut open[usize::from(doublings)] };
        let full = FULL / (D::AXES as u32 - 1);
        if self.lots.get(*slot as usize).is_none_or(|lot| lot.constraints >= full) {
            *slot = self.count as u32;
            self.count += 1;
            self.lots.resize_with(self.lots.len().max(self.count), Lot::default);
            let lot = &mut self.lots[*slot as usize];
            lot.rows.open(SUBSTEPS << doublings);
            (lot.is_large, lot.constraints) = (is_large, 0);
        }
        self.lots[*slot as usize].constraints += island.constraints;
        *slot
    }

    /// Hands each constraint to its lot. A kinematic body gets a row in each lot that it touches.
    fn deal<D: Dim>(&mut self, state: &State<D>) {
        for (links, are_joints) in [(&mut self.contacts, false), (&mut self.joints, true)] {
            for (mut entry, dynamic) in links.drain(..) {
                let index = self.seats[entry.rows[usize::from(dynamic[1])] as usize].lot;
                let lot = &mut self.lots[index as usize];
                for (end, is_dynamic) in entry.rows.iter_mut().zip(dynamic) {
                    if !is_dynamic && !state.awake.contains(*end) {
                        *end = STATIC_ROW;
                        continue;
                    }
                    let seat = &mut self.seats[*end as usize];
                    if seat.lot != index {
                        *seat = Seat { lot: index, row: lot.rows.add_kinematic(*end) };
                    }
                    *end = seat.row;
                }
                if are_joints { &mut lot.joints } else { &mut lot.contacts }.add(entry);
            }
        }
        // Their own paths stand.
        for lot in &self.lots[..self.count] {
            lot.rows.kinematic().iter().for_each(|&body| self.seats[body as usize] = Seat::NONE);
        }
    }
}
