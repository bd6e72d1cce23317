//! One body through one piece of a rigid step, by the implicit midpoint rule.
//!
//! ```text
//! m (u − v₀) = (h/2) m a + p                         v₁ = 2u − v₀
//! I (ω − ω₀) = (1 − (h/2) ω×) ((h/2) I α + t) − (h/2) ω × I ω      ω₁ = Q (2ω − ω₀)
//! ```
//!
//! u and ω are the mean velocities over a piece of length h, a and α the free accelerations, and p
//! and t the constraints' impulse and moment for half of it. The turn Q is the Cayley transform of
//! `h ω`, under which an arm changes by exactly `h ω × (its mean)`. So energy and both momenta are
//! kept exactly (Simo and Wong 1991).

use super::group::GroupBody;
use crate::dynamics::{BodySim, Environment, Locks};
use crate::joints::JacobianRow;
use crate::math::{Dim, Inertia, InverseMass, Placement, Real, Rotation, Spin, Twist};
use crate::solver::SystemBody;
use crate::tuning::{CLOSING, MOST_PIECES};

/// When a piece begins and how long it lasts, and the length of the whole step.
#[derive(Clone, Copy)]
pub struct Span {
    pub time: f64,
    pub length: f64,
    pub dt: f64,
}

impl Span {
    /// The speed at which an `error` is closed in something of this `size`.
    pub fn closing(self, error: f64, size: f64) -> f64 {
        (error / self.length).at_most(CLOSING * (size + error) / self.dt).at_least(0.0)
    }

    /// The force to remember after the piece gave `impulse`. A very short one says little about it.
    pub fn force(self, impulse: f64, before: f64) -> f64 {
        let window = self.length.at_least(self.dt / MOST_PIECES);
        (impulse + before * (window - self.length)) / window
    }
}

pub struct Motion<D: Dim> {
    /// As the piece begins.
    pub inverse_mass: InverseMass<D>,
    pub inertia: Inertia<D>,
    pub start: Twist<D>,
    pub free_acceleration: Twist<D>,
    pub is_movable: bool,
    /// It has a contact or a joint; one that gave it an impulse.
    pub is_held: bool,
    pub is_pushed: bool,
    /// Something depends on how it is turned. Otherwise it is a plain ball, and may spin at any rate.
    pub is_followed: bool,
    /// It has a gyroscopic term.
    is_lopsided: bool,
    /// The latest guess: its mean velocity, and where that takes it.
    pub mean: Twist<D>,
    pub shift: Twist<D>,
    pub turn: Rotation<D>,
    pub end: Placement<D>,
    /// The inertia that stands for its joints' stiffness: against swinging, and about every axis.
    pub straightening: Inertia<D>,
    pub bending: f64,
}

impl<D: Dim> Motion<D> {
    pub fn new(member: &GroupBody<D>, body: &SystemBody<D>, sim: Option<&BodySim<D>>) -> Self {
        let (is_movable, start, inverse_mass) = (member.is_movable, member.start, body.inverse_mass);
        Self {
            inverse_mass,
            inertia: inverse_mass.inertia(),
            start,
            free_acceleration: Twist::zero(),
            is_movable,
            is_held: false,
            is_pushed: false,
            is_followed: sim.is_some_and(|sim| sim.swing > 0.0 || !sim.joints.is_empty() || !sim.is_round),
            is_lopsided: !D::IS_2D
                && is_movable
                && sim.is_some_and(|sim| !sim.is_round && sim.locks.0 & Locks::ROTATION.0 == 0),
            mean: start,
            shift: Twist::zero(),
            turn: Rotation::by(Spin::zero()),
            end: member.placement,
            straightening: Inertia::zero(),
            bending: 0.0,
        }
    }

    /// Starts a piece, guessing that the velocity stays as it is. A body that is not movable keeps to its path.
    pub fn begin(&mut self, member: &GroupBody<D>, sim: &BodySim<D>, environment: &Environment<D>, span: Span) {
        let h = span.length;
        if self.is_movable {
            self.free_acceleration = sim.free_acceleration(environment, h);
            return self.guess(member, self.start, h);
        }
        let mut mean = sim.path.rate_at(span.time + 0.5 * h);
        let half_turn = (0.5 * h * mean.angular.length()).at_most(1.0);
        if self.is_followed && half_turn > 0.0 {
            mean.angular = mean.angular * (libm::tan(half_turn) / half_turn);
        }
        self.mean = mean;
        self.end = sim.path.placement_at(span.time + h);
        self.turn = self.end.rotation.after(member.placement.rotation.inverse());
        self.shift.linear = self.end.position - member.placement.position;
    }

    pub fn guess(&mut self, member: &GroupBody<D>, mean: Twist<D>, h: f64) {
        let half_turn = 0.5 * h * mean.angular.length();
        let share = if self.is_followed && half_turn > 0.0 { libm::atan(half_turn) / half_turn } else { 1.0 };
        self.mean = mean;
        self.shift = Twist { linear: mean.linear * h, angular: mean.angular * (h * share) };
        self.correct(member, Twist::zero());
    }

    /// How fast its points within `extent` would move by the end of the piece, were it left alone.
    pub fn own_speed(&self, extent: f64, h: f64) -> f64 {
        let speed = |twist: Twist<D>| twist.linear.length() + twist.angular.length() * extent;
        speed(self.start) + speed(self.free_acceleration) * h
    }

    /// Moves its end further, which gives it no velocity.
    pub fn correct(&mut self, member: &GroupBody<D>, shift: Twist<D>) {
        self.shift += shift;
        self.turn = Rotation::by(self.shift.angular);
        self.end = Placement {
            position: member.placement.position + self.shift.linear,
            rotation: self.turn.after(member.placement.rotation),
        };
        self.is_pushed |= !shift.is_zero();
    }

    /// A moment at mid-piece, as the body's first frame sees it.
    #[inline]
    fn turned_back(&self, moment: Spin<D>, h: f64) -> Spin<D> {
        if self.is_lopsided {
            moment - self.mean.angular.cross(moment.as_vector()).as_spin() * (0.5 * h)
        } else {
            moment
        }
    }

    #[inline]
    pub fn adapt(ends: [&Self; 2], row: JacobianRow<D, f64>, h: f64) -> JacobianRow<D, f64> {
        JacobianRow { levers: [ends[0].turned_back(row.levers[0], h), ends[1].turned_back(row.levers[1], h)], ..row }
    }

    /// The body before the move's impulses. Its joints' stiffness K enters as `K (ω − the guess)`,
    /// which steadies the guesses and is gone once they agree.
    pub fn moving_body(&self, h: f64) -> SystemBody<D> {
        if !self.is_movable {
            return SystemBody { velocity: self.mean, inverse_mass: self.inverse_mass };
        }
        let (spin, mut inverse_mass) = (self.mean.angular, self.inverse_mass);
        let mut moment = self.inertia.apply(self.start.angular - spin)
            + self.turned_back(self.inertia.apply(self.free_acceleration.angular), h) * (0.5 * h);
        if self.is_lopsided {
            moment -= spin.cross(self.inertia.apply(spin).as_vector()).as_spin() * (0.5 * h);
        }
        if self.bending + self.straightening.mean_moment() > 0.0 {
            inverse_mass = inverse_mass
                .with_inertia(self.inertia + self.straightening + Inertia::diagonal(Spin::splat(self.bending)));
        }
        let linear = self.start.linear + self.free_acceleration.linear * (0.5 * h);
        SystemBody { velocity: Twist { linear, angular: spin + inverse_mass.angular.apply(moment) }, inverse_mass }
    }

    /// The body at the end of the move. Tension can make a light body swing to and fro faster than
    /// the piece. The midpoint rule would keep that up for ever, so the stiffness beyond its inertia
    /// draws its spin toward the mean (after Andrews, Teichmann and Kry 2017).
    pub fn settling_body(&self, sim: &BodySim<D>) -> SystemBody<D> {
        let (mut velocity, mut inverse_mass) = (self.mean * 2.0 - self.start, sim.response_at(self.end.rotation));
        if self.is_lopsided {
            velocity.angular = self.turn.apply_to_spin(velocity.angular);
        }
        let excess = 0.5 - self.straightening.mean_ratio(&self.inverse_mass.angular).inverse_or_zero();
        if excess > 0.0 && excess < 0.5 {
            let damping = self.straightening.rotated(self.turn) * excess;
            inverse_mass = inverse_mass.with_inertia(inverse_mass.inertia() + damping);
            velocity.angular += inverse_mass.angular.apply(damping.apply(self.mean.angular - velocity.angular));
        }
        SystemBody { velocity, inverse_mass }
    }
}
