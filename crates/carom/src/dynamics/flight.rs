//! How a body moves when nothing touches it.

use super::{BodySim, Environment, Locks};
use crate::math::{Real, Space, Spin, Twist, Vector};

/// The most that a body turns, in radians, in one piece of the gyroscopic integration.
const TUMBLE_PER_PIECE: f64 = 0.25;
/// Over a greater turn than this, in radians, a path is not bent for the gyroscopic term at all.
const MOST_BENT_TURN: f64 = 1.0;
/// More pieces buy nothing that can be seen. Energy is kept however few there are.
const MOST_PIECES: f64 = 16.0;
/// Rounds of the implicit midpoint rule. Each gains a digit.
const MIDPOINT_ROUNDS: usize = 3;

impl<D: Space> BodySim<D> {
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
    pub fn fly(&mut self, environment: &Environment<D>, until: f64) {
        let (span, velocity) = (until - self.path.time, self.path.velocity);
        let mut acceleration = Twist { linear: self.pull(environment.gravity), angular: Spin::zero() };
        (self.path.drift, self.tumble_drive) = (Twist::zero(), None);
        if self.is_dynamic() && span > 0.0 {
            if !self.force.angular.is_zero() {
                acceleration.angular = self.response().angular.apply(self.force.angular);
            }
            if environment.air_density > 0.0
                && let Some(air) = &self.aerodynamics
            {
                acceleration += self.air_acceleration(air, environment, span);
            }
            if self.damping != [0.0; 2] {
                // The mean acceleration of exponential decay, which is stable at any rate.
                let [linear, angular] = self.damping.map(f64::from);
                let share = |rate: f64| if rate > 0.0 { -libm::expm1(-rate * span) / (rate * span) } else { 1.0 };
                acceleration.linear = (acceleration.linear - velocity.linear * linear) * share(linear);
                acceleration.angular = (acceleration.angular - velocity.angular * angular) * share(angular);
            }
            let turns_freely = self.locks.0 & Locks::ROTATION.0 == 0;
            if !D::IS_2D && !self.is_round && turns_freely && !velocity.angular.is_zero() {
                self.tumble_drive = Some(acceleration.angular);
                acceleration.angular += self.gyroscopic(velocity.angular + acceleration.angular * span, span);
            }
        }
        self.path.acceleration = acceleration;
    }

    /// Describes its path from a later time. A tumbling body's angular velocity is no straight line,
    /// so it is worked out afresh, and has exactly the energy that it should.
    #[inline]
    pub fn advance(&mut self, time: f64) {
        let (start, span) = (self.path, time - self.path.time);
        self.path.advance(time);
        if D::IS_2D || self.is_round {
            return;
        }
        if let Some(drive) = self.tumble_drive {
            let local = self
                .tumble(start.placement.rotation.inverse().apply_to_spin(start.velocity.angular + drive * span), span);
            self.set_velocity(Twist {
                angular: self.path.placement.rotation.apply_to_spin(local),
                ..self.path.velocity
            });
        } else if start.turning(time) > TUMBLE_PER_PIECE {
            // Constraints saw the inertia as the body was first turned. Spin about a light axis must
            // not gain energy because a heavy one has come to lie there.
            let spin = self.path.velocity.angular;
            let [solved, now] =
                [start, self.path].map(|path| self.spin_energy(path.placement.rotation.inverse().apply_to_spin(spin)));
            if now > solved {
                self.set_velocity(Twist { angular: spin * (solved / now).sqrt(), ..self.path.velocity });
            }
        }
    }

    /// Twice the energy of a spin given in the body's frame.
    pub fn spin_energy(&self, spin: Spin<D>) -> f64 {
        self.mass.inertia.apply(spin).dot(spin)
    }

    /// The mean angular acceleration of torque-free motion in 3D, where a straight line can stand for it.
    fn gyroscopic(&self, spin: Spin<D>, span: f64) -> Spin<D> {
        let rotation = self.path.placement.rotation;
        let start = rotation.inverse().apply_to_spin(spin);
        if start.length() * span < TUMBLE_PER_PIECE {
            return rotation.apply_to_spin(self.precession(start));
        }
        if self.supported || !self.joints.is_empty() || start.length() * span > MOST_BENT_TURN {
            return Spin::zero();
        }
        let local = self.tumble(start, span);
        let end =
            (0..MIDPOINT_ROUNDS).fold(spin, |end, _| rotation.turned((spin + end) * (0.5 * span)).apply_to_spin(local));
        (end - spin) * (1.0 / span)
    }

    /// The angular velocity after `span` of torque-free motion, in the body's frame.
    fn tumble(&self, start: Spin<D>, span: f64) -> Spin<D> {
        let pieces = (start.length() * span / TUMBLE_PER_PIECE).ceil().at_least(1.0).at_most(MOST_PIECES);
        let end = (0..pieces as usize).fold(start, |local, _| {
            // Capped so that the rounds cannot diverge when the pieces have run out.
            let change = |middle: Spin<D>| {
                (self.precession(middle) * (0.5 * span / pieces)).capped(local.length() * TUMBLE_PER_PIECE)
            };
            (0..MIDPOINT_ROUNDS).fold(local, |middle, _| local + change(middle)) * 2.0 - local
        });
        end * (self.spin_energy(start) * self.spin_energy(end).inverse_or_zero()).sqrt()
    }
}
