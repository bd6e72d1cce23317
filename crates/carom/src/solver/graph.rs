//! Graph colouring: sorts constraints into batches of eight, and batches into colours in which no
//! dynamic body appears twice. The colours depend on the constraints alone, and so do the results.
//!
//! The rows of a large island are cut into a tile for each thread. A colour has its batches tile by tile.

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
    pub has_extras: bool,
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

#[derive(Default)]
pub struct ConstraintGraph {
    pub batches: Vec<Batch>,
    pub colours: Vec<Range<usize>>,
    pub part_count: usize,
    pub has_extras: bool,
    /// By row: the colours it has taken in this round.
    taken: Vec<u64>,
    tiles: usize,
    /// Tiles in a row, in units of 2⁻³².
    tile_scale: u64,
    /// By class and tile, and then by colour: the batch being filled, if there is one.
    open: Vec<[u32; PALETTE]>,
    waiting: Vec<Entry>,
    anchored: Vec<Entry>,
    unsorted: Vec<Batch>,
    /// The class, tile and colour of each of `unsorted`.
    kinds: Vec<[u32; 3]>,
    /// By colour and tile: where its next batch goes.
    places: Vec<usize>,
}

impl ConstraintGraph {
    #[inline]
    pub fn add(&mut self, entry: Entry) {
        self.waiting.push(entry);
    }

    /// Batches what has been added.
    pub fn make(&mut self, rows: &SolverBodies, tiles: usize) {
        self.tiles = tiles;
        self.tile_scale = ((tiles as u64) << u32::BITS) / rows.len() as u64;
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
            } else if !self.batch(&entry, b, (self.taken[a as usize] | self.taken[b as usize]).trailing_ones()) {
                self.waiting[left] = entry;
                left += 1;
            }
        }
        self.waiting.truncate(left);
        // What cannot give way is solved last, so that it has the last word.
        for index in 0..self.anchored.len() {
            let entry = self.anchored[index];
            let row = entry.rows[usize::from(rows.is_dynamic(entry.rows[1]))];
            if !self.batch(&entry, row, u64::BITS - self.taken[row as usize].leading_zeros()) {
                self.waiting.push(entry);
            }
        }
        self.anchored.clear();
    }

    /// Puts it in the tile of `row`. Fails if the colour is not in the palette.
    #[inline(always)]
    fn batch(&mut self, entry: &Entry, row: u32, colour: u32) -> bool {
        let tile = ((u64::from(row) * self.tile_scale) >> u32::BITS) as u32;
        let shelf = entry.class as usize * self.tiles + tile as usize;
        if shelf >= self.open.len() {
            self.open.resize(shelf + 1, [u32::MAX; PALETTE]);
        }
        let Some(open) = self.open[shelf].get_mut(colour as usize) else { return false };
        entry.rows.iter().for_each(|&row| self.taken[row as usize] |= 1 << colour);
        if *open == u32::MAX {
            *open = self.unsorted.len() as u32;
            self.kinds.push([entry.class, tile, colour]);
            self.unsorted.push(Batch {
                first_part: 0,
                parts: 0,
                lanes: 0,
                has_extras: entry.has_extras,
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
        if lane + 1 == LANES {
            *open = u32::MAX;
        }
        true
    }

    /// Moves this round's batches to the end of the plan, in order of colour.
    fn sort(&mut self) {
        let (tiles, first) = (self.tiles, self.batches.len());
        self.places.clear();
        for [class, tile, colour] in self.kinds.iter().map(|kind| kind.map(|part| part as usize)) {
            self.places.resize(self.places.len().max((colour + 1) * tiles), 0);
            self.places[colour * tiles + tile] += 1;
            self.open[class * tiles + tile][colour] = u32::MAX;
        }
        let mut end = first;
        for counts in self.places.chunks_mut(tiles) {
            let start = end;
            counts.iter_mut().for_each(|count| end += std::mem::replace(count, end));
            self.colours.extend((start < end).then_some(start..end));
        }
        self.batches.extend_from_slice(&self.unsorted);
        for (batch, [_, tile, colour]) in self.unsorted.drain(..).zip(self.kinds.drain(..)) {
            let place = &mut self.places[colour as usize * tiles + tile as usize];
            self.batches[*place] = batch;
            *place += 1;
        }
        for batch in &mut self.batches[first..] {
            batch.first_part = self.part_count as u32;
            self.part_count += usize::from(batch.parts);
            self.has_extras |= batch.has_extras;
        }
    }
}
