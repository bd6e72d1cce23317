//! Drag, Magnus lift and the decay of spin.

use std::f64::consts::PI;
use std::sync::Arc;

use super::BodySim;
use crate::base::Result;
use crate::materials::Curve;
use crate::math::{Real, Space, Spin, Twist, Vector, check};

/// Estimates of the airspeed at mid-step. The second is of second order; the third settles a feather.
const MIDSTEP_ROUNDS: usize = 3;

/// How the air acts on a body. It does nothing until [`World::set_air_density`](crate::World::set_air_density).
///
/// Below, ρ is that density, u the velocity through the air, ω the spin, r the radius of the ball
/// about the centre of mass that holds the body, and A is πr², in 2D too. The spin ratio is r|ω|/|u|.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Aerodynamics {
    pub(crate) drag: Curve,
    pub(crate) drag_by_spin: Curve,
    pub(crate) lift: Curve,
    pub(crate) lift_by_spin: Curve,
    pub(crate) spin_decay: Curve,
}

impl Default for Aerodynamics {
    fn default() -> Self {
        let (none, all) = (Curve::from(0.0), Curve::from(1.0));
        Self { drag: none.clone(), drag_by_spin: all.clone(), lift: none.clone(), lift_by_spin: all, spin_decay: none }
    }
}

impl Aerodynamics {
    /// No force at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cd, constant or over airspeed, in the force `-½ ρ Cd A |u| u`.
    pub fn drag(self, coefficient: impl Into<Curve>) -> Self {
        Self { drag: coefficient.into(), ..self }
    }

    /// Multiplies Cd by a factor over the spin ratio.
    pub fn drag_by_spin(self, factor: Curve) -> Self {
        Self { drag_by_spin: factor, ..self }
    }

    /// Cl, constant or over airspeed, in the Magnus force `½ ρ Cl A r (ω × u)`. It is the lift
    /// coefficient of most papers divided by the spin ratio, and may be negative.
    pub fn lift(self, coefficient: impl Into<Curve>) -> Self {
        Self { lift: coefficient.into(), ..self }
    }

    /// Multiplies Cl by a factor over the spin ratio.
    pub fn lift_by_spin(self, factor: Curve) -> Self {
        Self { lift_by_spin: factor, ..self }
    }

    /// Cm, constant or over airspeed, in the torque `-½ ρ Cm A r² |u| ω`.
    pub fn spin_decay(self, coefficient: impl Into<Curve>) -> Self {
        Self { spin_decay: coefficient.into(), ..self }
    }

    /// `None` if it does nothing.
    pub(crate) fn check(&self) -> Result<Option<Arc<Self>>> {
        self.drag.check("drag", check::not_negative)?;
        self.drag_by_spin.check("drag_by_spin", check::not_negative)?;
        self.lift.check("lift", check::finite)?;
        self.lift_by_spin.check("lift_by_spin", check::finite)?;
        self.spin_decay.check("spin_decay", check::not_negative)?;
        let acts =
            [&self.drag, &self.lift, &self.spin_decay].iter().any(|curve| curve.0.iter().any(|[_, y]| *y != 0.0));
        Ok(acts.then(|| Arc::new(self.clone())))
    }

    /// Its drag, drag by spin, lift, lift by spin and spin decay, in that order.
    #[doc(hidden)]
    pub fn curves(&self) -> [&Curve; 5] {
        [&self.drag, &self.drag_by_spin, &self.lift, &self.lift_by_spin, &self.spin_decay]
    }
}

/// What acts on every body in flight.
#[derive(Clone, Copy)]
pub struct Environment<D: Space> {
    pub gravity: Vector<D>,
    pub air_density: f64,
    pub wind: Vector<D>,
}

/// The mean of `exp(-x t)` for t from 0 to 1, to second order. It is stable at any `x`.
fn mean_decay(x: f64) -> f64 {
    (1.0 + 0.5 * x) / (1.0 + x * (1.0 + 0.5 * x))
}

impl<D: Space> BodySim<D> {
    /// What the air adds to the mean acceleration over `span`, with its coefficients taken halfway.
    pub(super) fn air_acceleration(&self, air: &Aerodynamics, environment: &Environment<D>, span: f64) -> Twist<D> {
        let (start, spin) = (self.path.velocity.linear - environment.wind, self.path.velocity.angular);
        // What lies on the ground will not be falling by mid-step.
        let pull = if self.supported { Vector::zero() } else { self.pull(environment.gravity) };
        let (radius, half) = (self.solid_reach, 0.5 * span);
        let pressure = 0.5 * environment.air_density * PI * radius * radius;
        let (mut middle, mut speed) = (start, start.length());
        for _ in 0..MIDSTEP_ROUNDS {
            let ratio = (radius * spin.length() * speed.inverse_or_zero()) as f32;
            let rate = |by_speed: &Curve, by_spin: &Curve| {
                f64::from(by_speed.at(speed as f32)) * f64::from(by_spin.at(ratio)) * pressure * self.inverse_mass
            };
            let drag = rate(&air.drag, &air.drag_by_spin) * speed;
            let share = half * mean_decay(drag * span);
            let unturned = start + (pull - start * drag) * share;
            // Lift by the implicit midpoint rule, in closed form, so that it never changes the speed.
            let turn = spin * (rate(&air.lift, &air.lift_by_spin) * radius * share);
            let swerve = turn.cross(unturned);
            middle = unturned + (swerve + turn.cross(swerve)) * (1.0 / (1.0 + turn.squared()));
            // Where drag is stiff, the plain estimates would swing about the answer.
            let caution = drag * span / (2.0 + drag * span);
            speed = (middle.length() + caution * speed) / (1.0 + caution);
        }
        let moment = self.mass.inertia.mean_moment();
        let decay =
            f64::from(air.spin_decay.at(speed as f32)) * pressure * radius * radius * speed * moment.inverse_or_zero();
        let angular: Spin<D> = spin * (-decay * mean_decay(decay * span));
        self.locks.restrain(Twist { linear: (middle - start) * (1.0 / half) - pull, angular })
    }
}
