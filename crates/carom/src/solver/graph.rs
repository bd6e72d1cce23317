//! Graph colouring: sorts constraints into batches of eight, and batches into colours in which no
//! dynamic body appears twice. It depends on the constraints alone, not on lanes or threads.

use std::ops::Range;

use super::bodies::{STATIC_ROW, SolverBodies};
use crate::math::wide::LANES;

/// Colours handed out in one round, a bit each. What finds none free waits for the next.
const PALETTE: usize = u64::BITS as usize;

/// What colouring needs to know of a constraint, and what its batch keeps.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Entry {
    pub rows: [u32; 2],
    pub item: u32,
    pub id: u32,
    pub signed_size: f32,
    /// Only constraints of one class share a batch.
    pub class: u32,
    /// Its points or rows.
    pub parts: u8,
    pub has_extras: bool,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Batch {
    pub first_part: u32,
    pub parts: u8,
    pub lanes: u8,
    /// A bit for each lane whose pair has extras.
    pub extras: u8,
    /// A bit for each lane whose result must be looked at after the solve.
    pub marks: u8,
    /// A bit for each lane whose load makes it sag visibly.
    pub sagging: u8,
    /// The rows of each lane's two bodies. Spare lanes have the static row.
    pub rows: [[u32; LANES]; 2],
    /// The places of the pairs, or the indices of the joints. Here and below, spare lanes repeat the first.
    pub items: [u32; LANES],
    /// The pairs' ids and sizes. A size is negative if the first body is not dynamic.
    pub ids: [u32; LANES],
    pub signed_sizes: [f32; LANES],
}

impl Batch {
    #[inline(always)]
    pub fn has_extras(&self) -> bool {
        self.extras != 0
    }
}

#[derive(Default)]
pub struct ConstraintGraph {
    pub batches: Vec<Batch>,
    pub colours: Vec<Range<usize>>,
    pub part_count: usize,
    pub has_extras: bool,
    /// By row: the colours it has taken in this round.
    taken: Vec<u64>,
    /// By class and colour: the batch being filled, if there is one.
    open: Vec<[u32; PALETTE]>,
    waiting: Vec<Entry>,
    anchored: Vec<Entry>,
    unsorted: Vec<Batch>,
    /// The class and colour of each of `unsorted`.
    kinds: Vec<[u32; 2]>,
}

impl ConstraintGraph {
    #[inline]
    pub fn add(&mut self, entry: Entry) {
        self.waiting.push(entry);
    }

    /// Batches what has been added.
    pub fn make(&mut self, rows: &SolverBodies) {
        self.batches.clear();
        self.colours.clear();
        (self.part_count, self.has_extras) = (0, false);
        while !self.waiting.is_empty() {
            self.taken.clear();
            self.taken.resize(rows.len(), 0);
            self.colour(rows);
            self.sort();
        }
    }

    /// Readies the batches for another solve.
    pub fn clear_marks(&mut self) {
        for batch in &mut self.batches {
            batch.marks = 0;
            batch.sagging = 0;
        }
    }

    /// The items whose lanes have a bit in `marks`.
    pub fn marked(&self, marks: fn(&Batch) -> u8) -> impl Iterator<Item = u32> {
        let lanes = move |batch: &Batch| {
            let (marks, items) = (marks(batch), batch.items);
            (0..LANES).filter(move |lane| marks >> lane & 1 == 1).map(move |lane| items[lane])
        };
        self.batches.iter().filter(move |batch| marks(batch) != 0).flat_map(lanes)
    }

    fn colour(&mut self, rows: &SolverBodies) {
        let mut left = 0;
        for index in 0..self.waiting.len() {
            let entry = self.waiting[index];
            let [a, b] = entry.rows;
            if !(rows.is_dynamic(a) && rows.is_dynamic(b)) {
                self.anchored.push(entry);
            } else if !self.batch(&entry, (self.taken[a as usize] | self.taken[b as usize]).trailing_ones()) {
                self.waiting[left] = entry;
                left += 1;
            }
        }
        self.waiting.truncate(left);
        // What cannot give way is solved last, so that it has the last word.
        for index in 0..self.anchored.len() {
            let entry = self.anchored[index];
            let taken = self.taken[entry.rows[usize::from(rows.is_dynamic(entry.rows[1]))] as usize];
            if !self.batch(&entry, u64::BITS - taken.leading_zeros()) {
                self.waiting.push(entry);
            }
        }
        self.anchored.clear();
    }

    #[inline(always)]
    fn batch(&mut self, entry: &Entry, colour: u32) -> bool {
        let class = entry.class as usize;
        if class >= self.open.len() {
            self.open.resize(class + 1, [u32::MAX; PALETTE]);
        }
        let Some(open) = self.open[class].get_mut(colour as usize) else { return false };
        entry.rows.iter().for_each(|&row| self.taken[row as usize] |= 1 << colour);
        if *open == u32::MAX {
            *open = self.unsorted.len() as u32;
            self.kinds.push([entry.class, colour]);
            self.unsorted.push(Batch {
                first_part: 0,
                parts: 0,
                lanes: 0,
                extras: 0,
                marks: 0,
                sagging: 0,
                rows: [[STATIC_ROW; LANES]; 2],
                items: [entry.item; LANES],
                ids: [entry.id; LANES],
                signed_sizes: [entry.signed_size; LANES],
            });
        }
        let batch = &mut self.unsorted[*open as usize];
        let lane = usize::from(batch.lanes) % LANES;
        (batch.rows[0][lane], batch.rows[1][lane]) = (entry.rows[0], entry.rows[1]);
        (batch.items[lane], batch.ids[lane], batch.signed_sizes[lane]) = (entry.item, entry.id, entry.signed_size);
        (batch.lanes, batch.parts) = (batch.lanes + 1, batch.parts.max(entry.parts));
        batch.extras |= u8::from(entry.has_extras) << lane;
        if lane + 1 == LANES {
            *open = u32::MAX;
        }
        true
    }

    /// Moves this round's batches to the end of the plan, in order of colour.
    fn sort(&mut self) {
        let (mut next, mut used) = ([0; PALETTE], 0);
        for [class, colour] in self.kinds.iter().map(|kind| kind.map(|part| part as usize)) {
            (next[colour], used) = (next[colour] + 1, used.max(colour + 1));
            self.open[class][colour] = u32::MAX;
        }
        let first = self.batches.len();
        let mut end = first;
        for count in next[..used].iter_mut().filter(|count| **count > 0) {
            self.colours.push(end..end + *count);
            (*count, end) = (end, end + *count);
        }
        self.batches.extend_from_slice(&self.unsorted);
        for (batch, [_, colour]) in self.unsorted.drain(..).zip(self.kinds.drain(..)) {
            let place = &mut next[colour as usize];
            self.batches[*place] = batch;
            *place += 1;
        }
        for batch in &mut self.batches[first..] {
            batch.first_part = self.part_count as u32;
            self.part_count += usize::from(batch.parts);
            self.has_extras |= batch.has_extras();
        }
    }
}
