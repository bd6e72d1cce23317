//! The softness of a constraint.

use std::f64::consts::TAU;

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
