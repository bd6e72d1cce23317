//! A body's flight through a step: one parabola, angle included.

use crate::math::{Placement, Real, Rotation, Space, Spin, Twist, Vector};
use crate::tuning::MOST_TURN;

/// Valid from one impact to the next. Times are seconds since the step began.
#[derive(Clone, Copy)]
pub struct Path<D: Space> {
    /// When the body has the placement and velocity below.
    pub time: f64,
    /// Of the centre of mass.
    pub placement: Placement<D>,
    pub velocity: Twist<D>,
    /// The solver's position correction. It moves the body but counts in no bounce.
    pub drift: Twist<D>,
    pub acceleration: Twist<D>,
}

impl<D: Space> Path<D> {
    pub fn at_rest(placement: Placement<D>) -> Self {
        Self { time: 0.0, placement, velocity: Twist::zero(), drift: Twist::zero(), acceleration: Twist::zero() }
    }

    #[inline]
    pub fn position_at(&self, time: f64) -> Vector<D> {
        let span = time - self.time;
        self.placement.position
            + (self.velocity.linear + self.drift.linear + self.acceleration.linear * (0.5 * span)) * span
    }

    #[inline(always)]
    pub fn placement_at(&self, time: f64) -> Placement<D> {
        let span = time - self.time;
        if span == 0.0 {
            return self.placement;
        }
        Placement { position: self.position_at(time), rotation: self.placement.rotation.turned(self.turn_over(span)) }
    }

    #[inline(always)]
    fn turn_over(&self, span: f64) -> Spin<D> {
        (self.velocity.angular + self.drift.angular + self.acceleration.angular * (0.5 * span)) * span
    }

    #[inline]
    pub fn velocity_at(&self, time: f64) -> Twist<D> {
        self.velocity + self.acceleration * (time - self.time)
    }

    /// How fast the placement changes: the velocity and the drift.
    #[inline]
    pub fn rate_at(&self, time: f64) -> Twist<D> {
        self.velocity_at(time) + self.drift
    }

    /// How fast the points of its shapes really move. In 3D a large turn θ whose axis wanders does not spin at its
    /// own rate θ̇. With R the rotation by θ, the spin is `(θ (θ · θ̇) + (R θ̇ − θ̇) × θ) / |θ|²`: the left Jacobian of SO(3).
    #[inline]
    pub fn motion_at(&self, time: f64) -> Twist<D> {
        let (rate, turn) = (self.rate_at(time), self.turn_over(time - self.time));
        if D::IS_2D || turn.squared() <= MOST_TURN * MOST_TURN {
            return rate;
        }
        let swung = Rotation::by(turn).apply_to_spin(rate.angular) - rate.angular;
        let spin = turn * turn.dot(rate.angular) + swung.as_vector().cross(turn.as_vector());
        Twist { angular: spin * (1.0 / turn.squared()), ..rate }
    }

    /// The same path, described from another instant.
    #[inline]
    pub fn advance(&mut self, time: f64) {
        (self.placement, self.velocity) = (self.placement_at(time), self.velocity_at(time));
        self.time = time;
    }

    /// The most that the body turns between `self.time` and `until`.
    #[inline]
    pub fn turning(&self, until: f64) -> f64 {
        let (start, end) = (self.rate_at(self.time), self.rate_at(until));
        start.angular.squared().at_least(end.angular.squared()).sqrt() * (until - self.time)
    }

    /// The most that a point within `swing` of the centre moves between `self.time` and `until`.
    #[inline(always)]
    pub fn travel(&self, until: f64, swing: f64) -> f64 {
        let (start, end) = (self.rate_at(self.time), self.rate_at(until));
        // Speed is convex in time, so the mean of its ends is at least its mean.
        let linear = 0.5 * (start.linear.length() + end.linear.length()) * (until - self.time);
        if swing == 0.0 { linear } else { linear + self.turning(until) * swing }
    }

    /// The box that holds every displacement of the centre up to `until`.
    #[inline]
    pub fn sweep(&self, until: f64) -> (Vector<D>, Vector<D>) {
        // A parabola stays within the triangle of its Bézier points.
        let control = (self.velocity.linear + self.drift.linear) * (0.5 * (until - self.time));
        let end = self.position_at(until) - self.placement.position;
        (control.lowest(end).lowest(Vector::zero()), control.highest(end).highest(Vector::zero()))
    }
}
