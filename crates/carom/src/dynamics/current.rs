//! The drag of the fluids that a body is in.

use super::BodySim;
use crate::math::{Real, Space, Twist, Vector};

/// A body takes up the `flow` at this `rate` a second, and loses spin at the same rate.
#[derive(Clone, Copy)]
pub struct Current<D: Space> {
    pub rate: f64,
    pub flow: Vector<D>,
}

impl<D: Space> Current<D> {
    pub fn none() -> Self {
        Self { rate: 0.0, flow: Vector::zero() }
    }

    /// Rates add, and flows are averaged by them.
    pub fn add(&mut self, rate: f64, flow: Vector<D>) {
        self.rate += rate;
        self.flow += (flow - self.flow) * (rate * self.rate.inverse_or_zero());
    }
}

impl<D: Space> BodySim<D> {
    /// For the rest of the step.
    pub fn set_current(&mut self, current: Current<D>) {
        self.current = current;
        self.is_dragged = current.rate > 0.0;
    }

    /// Its mean acceleration over `span`, given what that would be out of the current.
    pub(super) fn dragged(&self, acceleration: Twist<D>, span: f64) -> Twist<D> {
        let Current { rate, flow } = self.current;
        let slip = self.locks.restrain(self.path.velocity - Twist { linear: flow, ..Twist::zero() });
        if self.supported {
            // Its supports bear its forces, so those make no speed for the drag to take a share of.
            return acceleration - slip * rate.at_most(1.0 / span);
        }
        // The mean of `a − k v` as v decays, which is stable at any rate k.
        (acceleration - slip * rate) * (-libm::expm1(-rate * span) / (rate * span))
    }
}
