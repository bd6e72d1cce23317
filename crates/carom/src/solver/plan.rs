//! Graph colouring: sorts constraints into batches of eight, and batches into colours in which no
//! dynamic body appears twice. It depends on the constraints alone, not on lanes or threads.

use std::ops::Range;

use super::rows::{Rows, STATIC_ROW};
use crate::math::wide::LANES;

/// Colours handed out in one round, a bit each. What finds none free waits for the next.
const PALETTE: usize = u64::BITS as usize;

/// What colouring needs to know of a constraint.
pub struct Entry {
    pub rows: [u32; 2],
    /// Only constraints of one class share a batch.
    pub class: usize,
    /// Its points or rows.
    pub parts: u8,
}

#[derive(Clone, Copy)]
pub struct Batch {
    /// The rows of each lane's two bodies. Spare lanes have the static row.
    pub rows: [[u32; LANES]; 2],
    /// The places of the pairs, or the indices of the joints. Spare lanes repeat the first.
    pub items: [u32; LANES],
    pub first_part: u32,
    pub parts: u8,
    pub lanes: u8,
    colour: u8,
}

#[derive(Default)]
pub struct Plan {
    pub batches: Vec<Batch>,
    pub colours: Vec<Range<usize>>,
    pub part_count: usize,
    /// By row: the colours it has taken in this round.
    taken: Vec<u64>,
    /// By class and colour: the batch being filled, if there is one.
    open: Vec<[u32; PALETTE]>,
    /// The class of each of `unsorted`.
    classes: Vec<usize>,
    waiting: Vec<u32>,
    anchored: Vec<u32>,
    unsorted: Vec<Batch>,
}

impl Plan {
    #[inline]
    pub fn make(&mut self, items: &[u32], classes: usize, rows: &Rows, entry: impl Fn(u32) -> Entry) {
        self.batches.clear();
        self.colours.clear();
        self.part_count = 0;
        self.waiting.extend_from_slice(items);
        while !self.waiting.is_empty() {
            self.open.resize(classes, [u32::MAX; PALETTE]);
            self.taken.clear();
            self.taken.resize(rows.len(), 0);
            self.colour(rows.first_dynamic() as u32, &entry);
            self.sort();
        }
    }

    #[inline]
    fn colour(&mut self, first_dynamic: u32, entry: impl Fn(u32) -> Entry) {
        let mut left = 0;
        for index in 0..self.waiting.len() {
            let (item, entry) = (self.waiting[index], entry(self.waiting[index]));
            let [a, b] = entry.rows;
            if a.min(b) < first_dynamic {
                self.anchored.push(item);
            } else if !self.add(item, &entry, (self.taken[a as usize] | self.taken[b as usize]).trailing_ones()) {
                self.waiting[left] = item;
                left += 1;
            }
        }
        self.waiting.truncate(left);
        // What cannot give way is solved last, so that it has the last word.
        for index in 0..self.anchored.len() {
            let (item, entry) = (self.anchored[index], entry(self.anchored[index]));
            let taken = self.taken[entry.rows[0].max(entry.rows[1]) as usize];
            if !self.add(item, &entry, u64::BITS - taken.leading_zeros()) {
                self.waiting.push(item);
            }
        }
        self.anchored.clear();
    }

    #[inline(always)]
    fn add(&mut self, item: u32, entry: &Entry, colour: u32) -> bool {
        let Some(open) = self.open[entry.class].get_mut(colour as usize) else { return false };
        entry.rows.iter().for_each(|&row| self.taken[row as usize] |= 1 << colour);
        if *open == u32::MAX {
            *open = self.unsorted.len() as u32;
            self.classes.push(entry.class);
            self.unsorted.push(Batch {
                rows: [[STATIC_ROW; LANES]; 2],
                items: [item; LANES],
                first_part: 0,
                parts: 0,
                lanes: 0,
                colour: colour as u8,
            });
        }
        let batch = &mut self.unsorted[*open as usize];
        let lane = usize::from(batch.lanes) % LANES;
        (batch.rows[0][lane], batch.rows[1][lane], batch.items[lane]) = (entry.rows[0], entry.rows[1], item);
        (batch.lanes, batch.parts) = (batch.lanes + 1, batch.parts.max(entry.parts));
        if lane + 1 == LANES {
            *open = u32::MAX;
        }
        true
    }

    /// Moves this round's batches to the end of the plan, in order of colour.
    fn sort(&mut self) {
        let mut next = [0; PALETTE];
        for (batch, class) in self.unsorted.iter().zip(self.classes.drain(..)) {
            next[usize::from(batch.colour)] += 1;
            self.open[class][usize::from(batch.colour)] = u32::MAX;
        }
        let first = self.batches.len();
        let mut end = first;
        for count in next.iter_mut().filter(|count| **count > 0) {
            self.colours.push(end..end + *count);
            (*count, end) = (end, end + *count);
        }
        self.batches.extend_from_slice(&self.unsorted);
        for batch in self.unsorted.drain(..) {
            let place = &mut next[usize::from(batch.colour)];
            self.batches[*place] = batch;
            *place += 1;
        }
        for batch in &mut self.batches[first..] {
            batch.first_part = self.part_count as u32;
            self.part_count += usize::from(batch.parts);
        }
    }
}
