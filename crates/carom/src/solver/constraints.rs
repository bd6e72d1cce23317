//! Lists the step's contacts and joints, and notes whether they are the same as the last step's.

use std::collections::BTreeMap;

use super::effort::{contact_strain, joint_strain};
use super::graph::Entry;
use crate::base::{NONE, Workers};
use crate::contacts::{Pair, PairState};
use crate::islands::Link;
use crate::joints::{JointKind, Layout, Role};
use crate::math::Dim;
use crate::tuning::REST;
use crate::world::State;

/// Contacts are batched by whether they have extras, and by number of points: one, two, or this many and more. So
/// no result depends on which share a batch.
const MOST_POINTS_APART: u8 = 3;
/// Pairs in a block of parallel work: a few microseconds.
const PAIR_BLOCK: usize = 512;
/// Listing a joint is so quick that the one this far ahead is asked for.
const JOINTS_AHEAD: usize = 12;

/// Its entry still names bodies in place of the solver's rows.
#[derive(Clone, Copy, PartialEq)]
pub struct Constraint {
    pub entry: Entry,
    pub is_dynamic: [bool; 2],
    rows: u8,
}

impl Constraint {
    #[inline]
    pub fn link(&self) -> Link {
        Link { bodies: self.entry.rows, is_dynamic: self.is_dynamic, rows: self.rows }
    }
}

/// What one constraint asks of the island of `body`.
#[derive(Clone, Copy)]
pub struct Request {
    pub body: u32,
    pub strain: f32,
    pub is_joint: bool,
    /// How far a kinematic body that touches it turns in the step.
    pub turn: f32,
}

#[derive(Default)]
pub struct Constraints {
    blocks: Vec<Block>,
    blocks_used: usize,
    pub joints: Vec<Constraint>,
    awake: Vec<u32>,
    /// From those that are strained, or moved by a kinematic body.
    pub requests: Vec<Request>,
    /// The ids of the pairs, and the joints, through which something outside may do work.
    pub driven: [Vec<u32>; 2],
    /// The active joints that can break.
    pub breakable: Vec<u32>,
    /// A number for each layout that has been seen. Batches depend only on which are equal.
    classes: BTreeMap<Layout, u32>,
}

/// Writes a list anew, and keeps as much of the old one as is the same.
struct Rewriter<'a> {
    list: &'a mut Vec<Constraint>,
    len: usize,
    has_changed: bool,
}

impl<'a> Rewriter<'a> {
    fn new(list: &'a mut Vec<Constraint>) -> Self {
        Self { list, len: 0, has_changed: false }
    }

    #[inline(always)]
    fn push(&mut self, constraint: Constraint) {
        if self.list.get(self.len) != Some(&constraint) {
            self.list.truncate(self.len);
            self.list.push(constraint);
            self.has_changed = true;
        }
        self.len += 1;
    }

    /// Says whether the list has changed.
    fn finish(self) -> bool {
        let has_shrunk = self.len < self.list.len();
        self.list.truncate(self.len);
        self.has_changed || has_shrunk
    }
}

/// What one run of the active pairs gives.
#[derive(Default)]
#[repr(align(128))]
struct Block {
    contacts: Vec<Constraint>,
    has_changed: bool,
    requests: Vec<Request>,
    driven: Vec<u32>,
}

impl Block {
    fn collect<D: Dim>(&mut self, state: &State<D>, first_place: usize, pairs: &[Pair]) {
        self.requests.clear();
        self.driven.clear();
        // Which pairs are the solver's is hard for the processor to guess, so they are picked out with no branch.
        let (mut picked, mut count) = ([0u16; PAIR_BLOCK], 0);
        for (index, pair) in (0..).zip(pairs) {
            picked[count % PAIR_BLOCK] = index;
            count += usize::from(pair.state == PairState::Solving);
        }
        let mut contacts = Rewriter::new(&mut self.contacts);
        for index in picked[..count].iter().map(|&index| usize::from(index)) {
            let pair = &pairs[index];
            let has_extras = pair.material.has_extras | pair.solve.is_carried;
            let entry = Entry {
                rows: pair.bodies,
                item: (first_place + index) as u32,
                id: pair.id,
                signed_size: if pair.anchored { -pair.size } else { pair.size },
                class: 2 * u32::from(pair.solve.point_count.min(MOST_POINTS_APART)) + u32::from(has_extras),
                parts: pair.solve.point_count,
                has_extras,
            };
            let rows = pair.solve.point_count * if pair.material.friction > 0.0 { D::AXES as u8 } else { 1 };
            contacts.push(Constraint { entry, is_dynamic: [!pair.anchored, true], rows });
            let is_moved = pair.anchored && state.awake.contains(pair.bodies[0]);
            if is_moved | pair.material.has_extras {
                self.driven.push(pair.id);
            }
            let body = pair.bodies[1];
            if pair.solve.sag > 0.5 * REST as f32 {
                self.requests.push(Request { body, strain: contact_strain(state, pair), is_joint: false, turn: 0.0 });
            }
            if is_moved {
                let (driver, bound) = (&state.bodies[pair.bodies[0]], &state.motion_bounds[pair.bodies[0] as usize]);
                let strain = bound.turning_strain::<D>(driver.swing, pair.size.into());
                self.requests.push(Request { body, strain, is_joint: false, turn: bound.turn });
            }
        }
        self.has_changed = contacts.finish();
    }
}

impl Constraints {
    /// Says whether they, or the awake bodies, have changed.
    pub fn collect<D: Dim>(&mut self, state: &mut State<D>, workers: &mut Workers) -> bool {
        self.requests.clear();
        self.driven.iter_mut().for_each(Vec::clear);
        self.breakable.clear();
        let has_woken = self.awake != state.awake.members();
        if has_woken {
            state.awake.members().clone_into(&mut self.awake);
        }
        has_woken | self.collect_contacts(state, workers) | self.collect_joints(state)
    }

    fn collect_contacts<D: Dim>(&mut self, state: &State<D>, workers: &mut Workers) -> bool {
        let pairs = state.pairs.active();
        let count = pairs.len().div_ceil(PAIR_BLOCK).max(self.blocks_used);
        self.blocks.resize_with(self.blocks.len().max(count), Block::default);
        self.blocks_used = pairs.len().div_ceil(PAIR_BLOCK);
        workers.each_chunk(&mut self.blocks[..count], 1, |index, blocks| {
            let [first, end] = [index, index + 1].map(|block| pairs.len().min(block * PAIR_BLOCK));
            blocks[0].collect(state, first, &pairs[first..end]);
        });
        let blocks = &self.blocks[..count];
        for block in blocks {
            self.requests.extend_from_slice(&block.requests);
            self.driven[0].extend_from_slice(&block.driven);
        }
        blocks.iter().any(|block| block.has_changed)
    }

    /// The contacts in order, a run at a time.
    pub fn contacts(&self) -> impl Iterator<Item = &[Constraint]> {
        self.blocks[..self.blocks_used].iter().map(|block| &block.contacts[..])
    }

    /// A joint has work to do if it has dynamic bodies, and all are awake.
    fn collect_joints<D: Dim>(&mut self, state: &mut State<D>) -> bool {
        let (mut joints, mut last_class) = (Rewriter::new(&mut self.joints), None);
        for place in 0..state.active_joints.len() {
            let members = state.active_joints.members();
            members.get(place + JOINTS_AHEAD).into_iter().for_each(|&later| state.joints[later].prefetch_links());
            let index = members[place];
            state.joints[index].winch.begin_step();
            if state.joints[index].layout.kind == JointKind::Gear {
                state.measure_gear(index);
            }
            let joint = &state.joints[index];
            self.breakable.extend(joint.can_break().then_some(index));
            let is_awake = |side: usize| state.awake.contains(joint.bodies[side]);
            let is_dynamic = |side: usize| match is_awake(side) {
                true => state.motion_bounds[joint.bodies[side] as usize].is_dynamic,
                false => state.bodies[joint.bodies[side]].is_dynamic(),
            };
            let is_absent = |side: usize| state.bodies[joint.bodies[side]].set_aside;
            let (awake, mut dynamic) = ([is_awake(0), is_awake(1)], [is_dynamic(0), is_dynamic(1)]);
            if dynamic == [false; 2] || (0..2).any(|side| !awake[side] && (dynamic[side] || is_absent(side))) {
                continue;
            }
            dynamic[0] &= !joint.is_drag();
            let class = match last_class {
                Some((layout, class)) if layout == joint.layout => class,
                _ => {
                    let next = self.classes.len() as u32;
                    *self.classes.entry(joint.layout).or_insert(next)
                }
            };
            last_class = Some((joint.layout, class));
            let entry = Entry {
                rows: [if joint.is_drag() { NONE } else { joint.bodies[0] }, joint.bodies[1]],
                item: index,
                class,
                parts: joint.layout.rows::<D>() as u8,
                ..Entry::default()
            };
            let rows = joint.layout.first_row::<D>() as u8 + entry.parts;
            joints.push(Constraint { entry, is_dynamic: dynamic, rows });
            if awake != dynamic || joint.layout.has_any(Role::Spring) || joint.is_running() || joint.winch.stroke != 0.0
            {
                self.driven[1].push(index);
            }
            if joint.sag > 0.25 * REST as f32 {
                let body = joint.bodies[usize::from(dynamic[1])];
                self.requests.push(Request { body, strain: joint_strain(state, joint), is_joint: true, turn: 0.0 });
            }
            for body in (0..2).filter(|&side| awake[side]).map(|side| joint.bodies[side] as usize) {
                state.motion_bounds[body].is_jointed = true;
                state.motion_bounds[body].in_pile |= awake == [true; 2] && !joint.is_drag();
            }
        }
        joints.finish()
    }
}
