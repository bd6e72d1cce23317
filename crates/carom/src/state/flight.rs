//! How a body moves when nothing touches it.

use super::Rigid;
use crate::math::{Real, Rotation, Space, Spin, Twist, Vector};

/// The most that a body turns, in radians, in one piece of the gyroscopic integration.
const TUMBLE_PER_PIECE: f64 = 0.25;
/// More pieces buy nothing that can be seen. Energy is kept however few there are.
const MOST_PIECES: f64 = 16.0;
/// Rounds of the implicit midpoint rule. Each gains a digit.
const MIDPOINT_ROUNDS: usize = 3;

impl<D: Space> Rigid<D> {
    /// The acceleration from gravity and applied force.
    #[inline]
    pub fn pull(&self, gravity: Vector<D>) -> Vector<D> {
        if !self.is_dynamic() {
            return Vector::zero();
        }
        let linear = gravity * f64::from(self.gravity_scale) + self.force.linear * self.inverse_mass;
        self.locks.restrain(Twist { linear, angular: Spin::zero() }).linear
    }

    /// Puts the body on the path that it would fly, untouched, from where its path starts to `until`.
    #[inline]
    pub fn fly(&mut self, gravity: Vector<D>, until: f64) {
        let (span, velocity) = (until - self.path.time, self.path.velocity);
        let mut acceleration = Twist { linear: self.pull(gravity), angular: Spin::zero() };
        self.path.drift = Twist::zero();
        if self.is_dynamic() && span > 0.0 {
            if !self.force.angular.is_zero() {
                acceleration.angular = self.response().angular.apply(self.force.angular);
            }
            if self.damping != [0.0; 2] {
                // The mean acceleration of exponential decay, which is stable at any rate.
                let [linear, angular] = self.damping.map(f64::from);
                let share = |rate: f64| if rate > 0.0 { -libm::expm1(-rate * span) / (rate * span) } else { 1.0 };
                acceleration.linear = (acceleration.linear - velocity.linear * linear) * share(linear);
                acceleration.angular = (acceleration.angular - velocity.angular * angular) * share(angular);
            }
            let turns_freely = self.locks.0 & crate::Locks::ROTATION.0 == 0;
            if !D::FLAT && !self.is_round && turns_freely && !velocity.angular.is_zero() {
                // Tumbling at the damped rate keeps the two effects from adding energy together.
                let driven = velocity.angular + acceleration.angular * span;
                let (end, turn) = self.tumble(driven, span);
                acceleration.angular += (end - driven) * (1.0 / span);
                self.path.drift.angular = turn * (1.0 / span) - (driven + end) * 0.5;
            }
        }
        self.path.acceleration = acceleration;
    }

    /// The angular velocity and the whole turn after `span` of torque-free motion in 3D.
    fn tumble(&self, spin: Spin<D>, span: f64) -> (Spin<D>, Spin<D>) {
        let rotation = self.path.placement.rotation;
        let start = rotation.inverse().apply_to_spin(spin);
        let angle = start.length() * span;
        if self.supported && angle < TUMBLE_PER_PIECE {
            // Contacts outweigh the term, so its first order will do.
            let change = rotation.apply_to_spin(self.precession(start)) * span;
            return (spin + change, (spin + change * 0.5) * span);
        }
        let energy = |spin: Spin<D>| self.mass.inertia.apply(spin).dot(spin);
        let pieces = (angle / TUMBLE_PER_PIECE).ceil().at_least(1.0).at_most(MOST_PIECES);
        let (piece, mut local, mut turn) = (span / pieces, start, Spin::zero());
        for _ in 0..pieces as usize {
            // Capped so that the rounds cannot diverge when the pieces have run out.
            let most = local.length() * TUMBLE_PER_PIECE;
            let middle = (0..MIDPOINT_ROUNDS)
                .fold(local, |middle, _| local + (self.precession(middle) * (0.5 * piece)).capped(most));
            local = middle * 2.0 - local;
            // The Magnus series to second order: turns about different axes do not simply add.
            turn +=
                middle * piece + (turn.as_vector().cross(middle.as_vector()) * (0.5 * piece)).capped(TUMBLE_PER_PIECE);
        }
        local = local * (energy(start) * energy(local).inverse_or_zero()).sqrt();
        let turned = rotation.after(Rotation::by(turn));
        (turned.apply_to_spin(local), rotation.apply_to_spin(turn))
    }
}
