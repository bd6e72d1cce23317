//! The softness of a constraint.

use std::f64::consts::TAU;

use crate::tuning::{CONTACT_FREQUENCY, FIXED_STIFFENING, JOINT_FREQUENCY, SUBSTEPS};

/// The coefficients of a damped spring, solved implicitly (Catto, "Soft Constraints", GDC 2011).
#[derive(Clone, Copy)]
pub struct Spring {
    /// Speed of correction for each unit of error.
    pub rate: f32,
    /// The share of the last impulse that is let go in each solve.
    pub give: f32,
}

impl Spring {
    /// The error at which it bears an impulse, for each unit of speed that the impulse gives.
    pub fn sag_per_speed(&self) -> f32 {
        self.give / ((1.0 - self.give) * self.rate)
    }

    pub fn new(cycles_per_substep: f64, damping_ratio: f64, substep: f64) -> Self {
        let phase = TAU * cycles_per_substep;
        let damped = 2.0 * damping_ratio + phase;
        Self { rate: (phase / substep / damped) as f32, give: (1.0 / (1.0 + phase * damped)) as f32 }
    }
}

/// How far the soft solver's spring of this frequency gives at the fewest substeps. `pressing` is
/// its force over the mass that the force meets. Each impulse is for half a substep, hence the half.
fn sag(pressing: f64, cycles_per_substep: f64, dt: f64) -> f64 {
    let frequency = TAU * cycles_per_substep * SUBSTEPS as f64 / dt;
    0.5 * pressing / (frequency * frequency)
}

pub fn contact_sag(pressing: f64, is_anchored: bool, dt: f64) -> f64 {
    sag(pressing, CONTACT_FREQUENCY * if is_anchored { FIXED_STIFFENING } else { 1.0 }, dt)
}

pub fn joint_sag(pressing: f64, dt: f64) -> f64 {
    sag(pressing, JOINT_FREQUENCY, dt)
}
