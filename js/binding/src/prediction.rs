//! The future of one body.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::engine::*;
use crate::error::Result;
use crate::hooks::{Callback, with_hook};
use crate::wire::{Reader, Reply};
use crate::world::RawWorld;
use crate::{Angular, Vector};

write_as! {
    Sample => |sample| [sample.time, sample.pose, sample.velocity, sample.angular_velocity];
    Prediction => |prediction| [prediction.samples(), prediction.impacts(), prediction.contact_events()];
}

calls! {
    TrialOption(trial: Trial) -> Trial {
        Position(position: Vector) => trial.position(position),
        Velocity(velocity: Vector) => trial.velocity(velocity),
        AngularVelocity(spin: Angular) => trial.angular_velocity(spin),
        Bounces(bounces: usize) => trial.bounces(bounces),
        Dt(dt: f32) => trial.dt(dt),
        WholeWorld(is_whole: bool) => trial.whole_world(is_whole),
    }
}

#[wasm_bindgen]
pub struct RawPrediction(Prediction);

#[wasm_bindgen]
impl RawPrediction {
    pub fn of(world: &RawWorld, call: &[f64], hook: Option<Callback>) -> Result<Self> {
        let (world, mut input) = (world.borrow()?, Reader::new(call));
        let (body, seconds) = input.read()?;
        let trial = input.options(Trial::new(seconds), TrialOption::run)?;
        Ok(Self(match hook {
            Some(callback) => with_hook(&callback, |hook| world.predict_with(body, trial, hook))?,
            None => world.predict(body, trial)?,
        }))
    }

    pub fn path(&self) -> Vec<f64> {
        Reply::from(&self.0).0
    }

    pub fn world(&self) -> Option<RawWorld> {
        self.0.world().cloned().map(RawWorld::from)
    }
}
