//! The length of a step, and how far a frame is between two steps.

use crate::base::Dimension;
use bevy::{ecs::system::SystemParam, prelude::*};
use std::{marker::PhantomData, time::Duration};

/// A timestep is rounded to whole nanoseconds. This undoes that for a whole number of steps a second,
/// so that 120 Hz gives the same bits here as `world.step(1.0 / 120.0)` does without Bevy.
pub(crate) fn step_seconds(timestep: Duration) -> f32 {
    let exact = timestep.as_secs_f64().recip().round().recip();
    let is_rounding = (exact - timestep.as_secs_f64()).abs() < Duration::from_nanos(1).as_secs_f64();
    if is_rounding { exact as f32 } else { timestep.as_secs_f64() as f32 }
}

/// Present when something other than [`Time<Fixed>`] decides when this dimension steps.
#[derive(Resource, Default)]
pub(crate) struct ExternalClock<D: Dimension> {
    pub fraction: f32,
    dimension: PhantomData<D>,
}

#[derive(SystemParam)]
pub(crate) struct FrameProgress<'w, D: Dimension> {
    fixed: Res<'w, Time<Fixed>>,
    own: Option<Res<'w, ExternalClock<D>>>,
}

impl<D: Dimension> FrameProgress<'_, D> {
    /// How far through the last step this frame is shown, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.own.as_ref().map_or_else(|| self.fixed.overstep_fraction().min(1.0), |clock| clock.fraction)
    }
}
