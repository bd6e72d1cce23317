//! How a body moves when nothing touches it.

use super::{BodySim, Environment, Locks};
use crate::math::{Real, Rotation, Space, Spin, Twist, Vector};
use crate::tuning::{MOST_PIECES, MOST_ROUNDS, MOST_TURN, NOISE, PARTED};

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

    /// Its mean acceleration over `span` from gravity, forces, the air, fluids and damping.
    #[inline]
    pub fn free_acceleration(&self, environment: &Environment<D>, span: f64) -> Twist<D> {
        let velocity = self.path.velocity;
        let mut acceleration = Twist { linear: self.pull(environment.gravity), angular: Spin::zero() };
        if !self.is_dynamic() || span <= 0.0 {
            return acceleration;
        }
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
        if self.is_dragged {
            acceleration = self.dragged(acceleration, span);
        }
        // What is supported does not go where its free acceleration points, and is slowed when the step ends.
        if self.is_limited && !self.supported {
            acceleration = (self.limited(velocity + acceleration * span, velocity) - velocity) * (1.0 / span);
        }
        acceleration
    }

    /// Puts the body on the path that it would fly, untouched, from where its path starts to `until`.
    #[inline]
    pub fn fly(&mut self, environment: &Environment<D>, until: f64) {
        let span = until - self.path.time;
        self.path.acceleration = self.free_acceleration(environment, span);
        self.path.drift = Twist::zero();
        self.tumble_drive = None;
        let turns_freely = self.is_dynamic() && self.locks.0 & Locks::ROTATION.0 == 0;
        if !D::IS_2D && !self.is_round && turns_freely && span > 0.0 && !self.path.velocity.angular.is_zero() {
            self.tumble_drive = Some(self.path.acceleration.angular);
            self.bend_for_tumbling(span);
        }
    }

    /// Describes its path from a later time. A tumbling body keeps its angular momentum, and its spin
    /// follows from that. Within a step its path is a little off, so its energy is put right too.
    #[inline]
    pub fn advance(&mut self, time: f64) {
        let (start, span) = (self.path, time - self.path.time);
        self.path.advance(time);
        if D::IS_2D || self.is_round {
            return;
        }
        let (before, now) = (start.placement.rotation, self.path.placement.rotation);
        let energy = |rotation: Rotation<D>, spin| self.spin_energy(rotation.inverse().apply_to_spin(spin));
        let spin = if let Some(drive) = self.tumble_drive {
            let driven = start.velocity.angular + drive * span;
            let momentum = before.apply_to_spin(self.mass.inertia.apply(before.inverse().apply_to_spin(driven)));
            let spin = self.spin_of(momentum, now);
            spin * (momentum.dot(driven) * momentum.dot(spin).inverse_or_zero()).at_least(0.0).sqrt()
        } else if start.turning(time) > 2.0 * MOST_TURN {
            // The soft solver saw the inertia as the body was first turned. Spin about a light axis
            // must not gain energy because a heavy one has come to lie there.
            let (first, spin) = (start.velocity.angular, self.path.velocity.angular);
            let mut most = energy(before, spin);
            if first.length() * span > MOST_PIECES * MOST_TURN {
                // Over whole turns, a steady torque says nothing of which axis the spin ends on.
                most = most.at_most(energy(before, first) * (spin.squared() / first.squared()));
            }
            spin * (most / energy(now, spin)).at_most(1.0).sqrt()
        } else {
            return;
        };
        self.set_velocity(Twist { angular: spin, ..self.path.velocity });
    }

    /// Leaves a path from the soft solver with no more energy of spin than its torques gave it: `τ · (ω₀ + ω₁) h / 2`.
    /// That solver holds the inertia still, while the body turns it. `gyroscopic` is the part of the acceleration
    /// that is no torque. Returns the error, either way, as a share of the body's kinetic energy.
    #[inline]
    pub fn cap_spin(&mut self, gyroscopic: Spin<D>, span: f64) -> f64 {
        let (path, [first, last]) = (&self.path, [0.0, span].map(|time| self.path.velocity_at(time).angular));
        // A slight turn has no error to show, and `advance` sees to a large one.
        let turn = first.squared().at_least(last.squared()) * (span * span);
        if D::IS_2D || self.is_round || !(PARTED * PARTED..=4.0 * MOST_TURN * MOST_TURN).contains(&turn) {
            return 0.0;
        }
        let [before, after] = [path.placement, path.placement_at(span)].map(|placement| placement.rotation.inverse());
        let impulse = self.mass.inertia.apply(before.apply_to_spin(last - first - gyroscopic * span));
        let most = self.spin_energy(before.apply_to_spin(first)) + impulse.dot(before.apply_to_spin(first + last));
        let energy = self.spin_energy(after.apply_to_spin(last));
        let whole = energy + self.mass.mass * path.velocity.linear.squared();
        if energy > most {
            // The drift takes up the change, so that the body still ends where the solver put it.
            let change = last * ((most.at_least(0.0) * energy.inverse_or_zero()).sqrt() - 1.0);
            self.path.acceleration.angular += change * (1.0 / span);
            self.path.drift.angular -= change * 0.5;
        }
        (energy - most).abs() * whole.inverse_or_zero()
    }

    /// Scales its spin so that it has this much more energy, or none if too much is taken.
    pub fn add_spin_energy(&mut self, energy: f64) {
        let spin = self.path.velocity.angular;
        let doubled = self.spin_energy(self.path.placement.rotation.inverse().apply_to_spin(spin));
        self.path.velocity.angular = spin * (1.0 + 2.0 * energy * doubled.inverse_or_zero()).at_least(0.0).sqrt();
    }

    /// Twice the energy of a spin given in the body's frame.
    pub fn spin_energy(&self, spin: Spin<D>) -> f64 {
        self.mass.inertia.apply(spin).dot(spin)
    }

    /// Takes the gyroscopic term out of its path. The soft solver would take that for a steady torque,
    /// which it is only over a small turn.
    pub fn unbend(&mut self) {
        self.path.acceleration = self.driven_acceleration();
    }

    /// Its acceleration without the gyroscopic term. That term changes as the body turns, so it holds nothing down.
    #[inline]
    pub fn driven_acceleration(&self) -> Twist<D> {
        Twist { angular: self.tumble_drive.unwrap_or(self.path.acceleration.angular), ..self.path.acceleration }
    }

    /// Bends the path so that it ends as torque-free motion in 3D does.
    fn bend_for_tumbling(&mut self, span: f64) {
        let (rotation, drive) = (self.path.placement.rotation, self.path.acceleration.angular);
        let spin = self.path.velocity.angular + drive * (0.5 * span);
        let (start, turn) = (rotation.inverse().apply_to_spin(spin), spin.length() * span);
        let mean = if turn > MOST_PIECES * MOST_TURN {
            // No parabola follows so many turns. Turning about the angular momentum keeps it and the energy.
            let axis = self.mass.inertia.apply(start);
            axis * (axis.dot(start) * axis.squared().inverse_or_zero())
        } else {
            let (end, turned) = self.tumble(start, turn, span);
            // The soft solver, which is likely to take a body that is held, goes by the spin and not the turn.
            let is_held = self.supported || !self.joints.is_empty();
            if is_held && turn < 2.0 * MOST_TURN {
                (start + turned.apply_to_spin(end)) * 0.5
            } else {
                turned.vector() * (1.0 / span)
            }
        };
        self.path.acceleration.angular += rotation.apply_to_spin(mean - start) * (2.0 / span);
    }

    /// The spin and the turn after `span` of torque-free motion, both in the body's frame. Euler's
    /// equations go by the implicit midpoint rule, and each piece turns by the Cayley transform of
    /// its mean spin, which keeps the energy and the angular momentum (Simo and Wong 1991).
    fn tumble(&self, start: Spin<D>, turn: f64, span: f64) -> (Spin<D>, Rotation<D>) {
        let pieces = (turn / MOST_TURN).ceil().at_least(1.0);
        // A Cayley turn falls short of a true one. Lengthening the piece by tan x / x makes up for that.
        let squared = (0.5 * turn / pieces) * (0.5 * turn / pieces);
        let half_piece =
            0.5 * span / pieces * (1.0 + squared * (1.0 / 3.0 + squared * (2.0 / 15.0 + squared * (17.0 / 315.0))));
        (0..pieces as usize).fold((start, Rotation::by(Spin::zero())), |(spin, turned), _| {
            let mut middle = spin;
            for _ in 0..MOST_ROUNDS {
                // Capped, since an inertia that no real body has could make the rounds diverge.
                let next = spin + (self.precession(middle) * half_piece).capped(spin.length() * MOST_TURN);
                if (next - std::mem::replace(&mut middle, next)).squared() <= NOISE * NOISE * spin.squared() {
                    break;
                }
            }
            (middle * 2.0 - spin, turned.after(Rotation::cayley(middle * half_piece)))
        })
    }
}
