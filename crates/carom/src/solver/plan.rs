//! Graph colouring: sorts contacts into batches of eight, and batches into colours in which no
//! dynamic body appears twice. It depends on the contacts alone, not on lanes or threads.

use std::ops::Range;

use super::rows::{Rows, STATIC_ROW};
use crate::math::wide::LANES;
use crate::state::{NONE, Pair};

/// Colours handed out in one round, a bit each. Contacts that find none free wait for the next.
const PALETTE: usize = u64::BITS as usize;
/// Contacts are batched by number of points: one, two, or more.
const CLASSES: usize = 3;

#[derive(Clone, Copy)]
pub struct Batch {
    /// The rows of each lane's two bodies. Spare lanes have the static row.
    pub rows: [[u32; LANES]; 2],
    /// The places of the pairs. Spare lanes repeat the first.
    pub pairs: [u32; LANES],
    pub first_point: u32,
    pub points: u8,
    pub lanes: u8,
    colour: u8,
}

#[derive(Default)]
pub struct Plan {
    pub batches: Vec<Batch>,
    pub colours: Vec<Range<usize>>,
    pub point_count: usize,
    /// By row: the colours it has taken in this round.
    taken: Vec<u64>,
    waiting: Vec<u32>,
    anchored: Vec<u32>,
    unsorted: Vec<Batch>,
}

impl Plan {
    pub fn make(&mut self, pairs: &[Pair], contacts: &[u32], row_of: &[u32], rows: &Rows) {
        self.batches.clear();
        self.colours.clear();
        self.point_count = 0;
        self.waiting.extend_from_slice(contacts);
        while !self.waiting.is_empty() {
            self.taken.clear();
            self.taken.resize(rows.len(), 0);
            self.colour(pairs, row_of);
            self.sort();
        }
    }

    fn colour(&mut self, pairs: &[Pair], row_of: &[u32]) {
        let Self { taken, waiting, anchored, unsorted, .. } = self;
        let mut open = [[usize::MAX; CLASSES]; PALETTE];
        let mut try_to_add = |place: u32, pair: &Pair| {
            let rows =
                pair.bodies.map(|body| Some(row_of[body as usize]).filter(|&row| row != NONE).unwrap_or(STATIC_ROW));
            let [a, b] = rows.map(|row| row as usize);
            // What cannot give way is solved last, so that it has the last word.
            let colour = if pair.anchored {
                u64::BITS - taken[b].leading_zeros()
            } else {
                (taken[a] | taken[b]).trailing_ones()
            };
            let Some(open) = open.get_mut(colour as usize) else { return false };
            taken[a] |= 1 << colour;
            taken[b] |= 1 << colour;
            let open = &mut open[usize::from(pair.point_count).clamp(1, CLASSES) - 1];
            if unsorted.get(*open).is_none_or(|batch| usize::from(batch.lanes) == LANES) {
                *open = unsorted.len();
                unsorted.push(Batch {
                    rows: [[STATIC_ROW; LANES]; 2],
                    pairs: [place; LANES],
                    first_point: 0,
                    points: 0,
                    lanes: 0,
                    colour: colour as u8,
                });
            }
            let batch = &mut unsorted[*open];
            let lane = usize::from(batch.lanes);
            (batch.rows[0][lane], batch.rows[1][lane], batch.pairs[lane]) = (rows[0], rows[1], place);
            (batch.lanes, batch.points) = (batch.lanes + 1, batch.points.max(pair.point_count));
            true
        };
        waiting.retain(|&place| {
            let pair = &pairs[place as usize];
            if pair.anchored {
                anchored.push(place);
            }
            !pair.anchored && !try_to_add(place, pair)
        });
        waiting.extend(anchored.drain(..).filter(|&place| !try_to_add(place, &pairs[place as usize])));
    }

    /// Moves this round's batches to the end of the plan, in order of colour.
    fn sort(&mut self) {
        let mut next = [0; PALETTE];
        self.unsorted.iter().for_each(|batch| next[usize::from(batch.colour)] += 1);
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
            batch.first_point = self.point_count as u32;
            self.point_count += usize::from(batch.points);
        }
    }
}
