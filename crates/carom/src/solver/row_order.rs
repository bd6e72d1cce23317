//! Puts bodies that are near each other in nearby rows of the solver.
//!
//! Threads then work on separate parts of a large island, and few rows pass from one core's cache to another's
//! between colours. No result depends on the order of rows, so it may follow from past steps.

use crate::math::{Dim, Vector};
use crate::world::State;

const SLICES: usize = 1 << u8::BITS;
/// Neighbours in a pile stay neighbours for about this many steps.
const STEPS_BETWEEN_SORTS: u64 = 32;

#[derive(Default)]
pub struct RowOrder {
    /// By body: the slice of the world that it was in at the last sort. Each slice had as many bodies.
    slices: Vec<u8>,
    sorted_at: Option<u64>,
    ranked: Vec<(f32, u32)>,
    order: Vec<u32>,
}

impl RowOrder {
    /// The awake bodies, slice by slice.
    pub fn arrange<D: Dim>(&mut self, state: &State<D>) -> &[u32] {
        self.slices.resize(state.motion_bounds.len(), 0);
        if self.sorted_at.is_none_or(|then| state.steps.abs_diff(then) >= STEPS_BETWEEN_SORTS) {
            self.sort(state);
        }
        let (awake, mut next) = (state.awake.members(), [0; SLICES]);
        let slice_of = |body: u32| usize::from(self.slices[body as usize]);
        awake.iter().for_each(|&body| next[slice_of(body)] += 1);
        next.iter_mut().fold(0, |first, count| first + std::mem::replace(count, first));
        self.order.resize(awake.len(), 0);
        for &body in awake {
            self.order[next[slice_of(body)]] = body;
            next[slice_of(body)] += 1;
        }
        &self.order
    }

    /// Cuts across the axis on which the bodies spread most.
    fn sort<D: Dim>(&mut self, state: &State<D>) {
        let (awake, position) = (state.awake.members(), |body: u32| state.bodies[body].path.placement.position);
        let mean = awake.iter().fold(Vector::zero(), |sum, &body| sum + position(body)) * (1.0 / awake.len() as f64);
        let axis = awake.iter().fold(Vector::<D>::zero(), |sum, &body| sum + (position(body) - mean).abs()).top_axis();
        self.ranked.clear();
        self.ranked.extend(awake.iter().map(|&body| (position(body)[axis] as f32, body)));
        self.ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for (rank, &(_, body)) in self.ranked.iter().enumerate() {
            self.slices[body as usize] = (rank * SLICES / awake.len()) as u8;
        }
        self.sorted_at = Some(state.steps);
    }
}
