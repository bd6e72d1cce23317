//! Trims hulls that overlap, so that no volume is in two of them.
//!
//! Each hull gives way to the larger ones. What it has outside a larger hull is sliced off along that hull's faces,
//! in convex parts, and the rest is dropped.

use crate::hull::{Hull, Wrapper};
use crate::solid::{Plane, Solid, bounds};

/// The fraction of a hull's volume that is not worth another part. Without it, a curved solid would leave a sliver
/// for each of its faces.
const GRAIN: f64 = 2e-3;
/// With more parts than this, the grain is made coarser. It is twice the most hulls that there are to begin with.
const MOST_PARTS: usize = 512;
const COARSENING: f64 = 4.0;

/// No part is dropped that stands out by more than `tolerance`.
pub fn trim(hulls: &[Hull], wrapper: &mut Wrapper, tolerance: f64) -> Vec<Hull> {
    let mut trimmer = Trimmer { wrapper, tolerance, grain: GRAIN };
    // This ends, because a grain of 1 trims nothing.
    loop {
        match trimmer.trim_all(hulls) {
            Some(parts) => return parts,
            None => trimmer.grain *= COARSENING,
        }
    }
}

/// The volume that is in both hulls, if it is more than `least`.
pub fn shared_volume(a: &Hull, b: &Hull, least: f64) -> Option<f64> {
    let [[a_low, a_high], [b_low, b_high]] = [a, b].map(|hull| bounds(hull.corners.iter().copied()));
    let box_volume = (a_high.min(b_high) - a_low.max(b_low)).max(glam::DVec3::ZERO).element_product();
    let is_clear = |plane: &Plane| a.corners.iter().all(|&corner| plane.height(corner) >= 0.0);
    if box_volume.min(a.volume) <= least || b.planes.iter().any(is_clear) {
        return None;
    }
    let volume = planes_through(a, b).fold(a.solid(), |solid, plane| solid.below(plane)).volume();
    (volume > least).then_some(volume)
}

/// The planes of `larger` that some of `part` is beyond.
fn planes_through(part: &Hull, larger: &Hull) -> impl Iterator<Item = Plane> {
    larger.planes.iter().copied().filter(|plane| part.corners.iter().any(|&corner| plane.height(corner) > 0.0))
}

struct Trimmer<'a> {
    wrapper: &'a mut Wrapper,
    tolerance: f64,
    grain: f64,
}

impl Trimmer<'_> {
    /// `None` if it would take too many parts.
    fn trim_all(&mut self, hulls: &[Hull]) -> Option<Vec<Hull>> {
        let mut by_size: Vec<_> = (0..hulls.len()).collect();
        by_size.sort_by(|&a, &b| hulls[b].volume.total_cmp(&hulls[a].volume));
        let mut done = Vec::new();
        for (index, hull) in hulls.iter().enumerate() {
            let least = self.grain * hull.volume;
            let mut parts = vec![hull.clone()];
            for &larger in by_size.iter().take_while(|&&other| other != index) {
                parts = parts.into_iter().flat_map(|part| self.subtract(part, &hulls[larger], least)).collect();
                if done.len() + parts.len() > MOST_PARTS {
                    return None;
                }
            }
            done.append(&mut parts);
        }
        (done.len() <= MOST_PARTS).then_some(done)
    }

    /// What `part` has outside `larger`, give or take the volume `least`.
    fn subtract(&mut self, part: Hull, larger: &Hull, least: f64) -> Vec<Hull> {
        // A small part is judged by its own size too, or many of them would add up to a large overlap.
        let ignored = least.min(part.volume * self.grain.max(0.5));
        let Some(shared) = shared_volume(&part, larger, ignored) else { return vec![part] };
        let mut planes: Vec<_> = planes_through(&part, larger).collect();
        let (mut rest, mut slices) = (part.solid(), Vec::new());
        while rest.volume() - shared > least || self.stands_out(&rest, &planes) {
            let beyond = planes.iter().map(|plane| rest.below(plane.flipped())).map(|slice| (slice.volume(), slice));
            let Some((index, (_, slice))) = beyond.enumerate().max_by(|a, b| a.1.0.total_cmp(&b.1.0)) else { break };
            slices.extend(self.wrapper.wrap(slice.corners()));
            rest = rest.below(planes.swap_remove(index));
        }
        slices
    }

    fn stands_out(&self, solid: &Solid, planes: &[Plane]) -> bool {
        planes.iter().any(|plane| solid.corners().any(|corner| plane.height(corner) > self.tolerance))
    }
}
