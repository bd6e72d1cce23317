//! What a batch of contacts writes back after its last solve.

use super::{BatchHeader, Extras, Point, Softness};
use crate::contacts::{ABSENT, Contact, Pair};
use crate::math::wide::{LANES, Quad, Wide};
use crate::math::{Array, Space};
use crate::tuning::FIXED_STIFFENING;

impl<D: Space, W: Wide> BatchHeader<D, W> {
    #[inline(always)]
    pub fn outcome(&self, points: &[Point<D, W>], extras: Option<&Extras<D, W>>, softness: &Softness) -> Outcome<D> {
        let zero = self.friction.constant(0.0);
        let to_force = zero.constant(1.0 / softness.half_substep);
        let (mut least_gap, mut speed) = (zero.constant(ABSENT), zero);
        let mut gaps_and_loads: D::Points<[Quad; LANES]> = Array::build(|_| [[ABSENT, 0.0, 0.0, 0.0]; LANES]);
        for (point, quads) in points.iter().zip(gaps_and_loads.as_mut()) {
            least_gap = least_gap.at_most(point.gap);
            speed = speed.at_least(point.impulse * point.mass.inverse_or_zero());
            *quads = W::scatter([point.gap, point.impulse.at_least(zero) * to_force, zero, zero]);
        }
        let stiffened = zero.constant(-(FIXED_STIFFENING * FIXED_STIFFENING) as f32) * self.signed_size;
        let strain = speed * zero.constant(softness.sag_per_speed) / stiffened.at_least(self.signed_size);
        let sliding = self.sliding * to_force;
        Outcome {
            gaps_and_loads,
            friction: W::scatter([
                sliding[0],
                sliding[1],
                if D::IS_2D { zero } else { sliding[2] },
                self.twisting * to_force,
            ]),
            summary: W::scatter([least_gap, strain, self.total_impulse, zero]),
            rolling: match extras {
                Some(Extras { rolling, rolling_limit, .. }) => {
                    let torque = *rolling * to_force;
                    let [y, z] = if D::IS_2D { [zero; 2] } else { [torque[1], torque[2]] };
                    Some(W::scatter([torque[0], y, z, *rolling_limit]))
                }
                None => None,
            },
        }
    }
}

/// A batch's results, lane by lane.
pub struct Outcome<D: Space> {
    gaps_and_loads: D::Points<[Quad; LANES]>,
    friction: [Quad; LANES],
    summary: [Quad; LANES],
    rolling: Option<[Quad; LANES]>,
}

impl<D: Space> Outcome<D> {
    /// The gaps go back too, so that a contact that has barely moved needs no new geometry.
    #[inline(always)]
    pub fn store(&self, lane: usize, pair: &mut Pair, contact: &mut Contact<D>) {
        for (point, quads) in contact.points.as_mut().iter_mut().zip(self.gaps_and_loads.as_ref()) {
            (point.arm_a_and_gap[3], point.arm_b_and_load[3]) = (quads[lane][0], quads[lane][1]);
        }
        contact.sliding_and_twisting = self.friction[lane];
        if let Some(rolling) = &self.rolling {
            contact.rolling_and_limit = rolling[lane];
        }
        [pair.solve.gap, pair.solve.sag, contact.impulse, _] = self.summary[lane];
        (pair.solve.was_loaded, pair.solve.loaded) = (pair.solve.loaded, contact.impulse > 0.0);
    }
}
