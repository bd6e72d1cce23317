//! A ball's contact with a bat that turns far within a step.

use super::{BatchHeader, Extras, Point};
use crate::math::wide::Wide;
use crate::math::{InverseMass, Rotation, Space, Spin, Twist, Vector};

impl<D: Space, W: Wide> BatchHeader<D, W> {
    /// Turns a ball's contact with the bat on `side`, and lets it slide along the flat. A flipper
    /// would otherwise push all through a step as it did at the start, and from the same spot.
    #[inline(always)]
    pub fn follow_bat(
        &mut self,
        points: &mut [Point<D, W>],
        extras: &Extras<D, W>,
        side: usize,
        shifts: &[Twist<D, W>; 2],
        velocities: &mut [Twist<D, W>; 2],
    ) {
        let zero = self.friction.constant(0.0);
        let mut old_kicks = [Twist { linear: Vector::splat(zero), angular: Spin::splat(zero) }; 2];
        self.warm_start(points, None, &mut old_kicks);

        let (turn, first) =
            (Rotation::nearly_by(if side == 0 { shifts[0] } else { shifts[1] }.angular), extras.first_arms);
        let (normal, mut arms) = (turn.apply(extras.first_normal), [turn.apply(first[0]), turn.apply(first[1])]);
        let moved = (shifts[1].linear - shifts[0].linear) + ((arms[1] - first[1]) - (arms[0] - first[0]));
        let (point, [a, b]) = (&mut points[0], &self.responses);
        let apart = extras.first_normal * point.first_gap + moved;
        if side == 0 {
            arms[0] += apart.across(normal)
        } else {
            arms[1] -= apart.across(normal)
        }
        let mobility = a.mobility(arms[0], normal, normal) + b.mobility(arms[1], normal, normal);
        (point.gap, point.levers) = (apart.dot(normal), [arms[0].cross(normal), arms[1].cross(normal)]);
        point.mass = zero.below(point.mass, mobility.inverse_or_zero(), zero);
        self.sliding_mass = InverseMass::sliding_mass([a, b], arms, normal);
        (self.normal, self.arms, self.sliding) = (normal, arms, self.sliding.across(normal));

        // The kicks hold the last impulse along the old normal.
        *velocities = [velocities[0] - old_kicks[0], velocities[1] - old_kicks[1]];
        self.warm_start(points, None, velocities);
    }
}
