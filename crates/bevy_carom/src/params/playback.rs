//! Pause, single step and slow motion.

use bevy::{ecs::system::SystemParam, prelude::*};

/// The fastest playback. Beyond it a frame would hold so many steps that the app seems to hang.
const MAX_SPEED: f32 = 100.0;

/// A system parameter that pauses, steps and slows the simulation.
///
/// It works on Bevy's virtual and fixed clocks, so rules in [`FixedUpdate`] stay in step with the
/// physics, and a slowed run has the same steps, bit for bit, as one at full speed. Animate with
/// [`Time<Real>`] whatever should carry on regardless.
#[derive(SystemParam)]
pub struct Playback<'w> {
    game: ResMut<'w, Time<Virtual>>,
    fixed: ResMut<'w, Time<Fixed>>,
}

impl Playback<'_> {
    /// Whether time stands still.
    pub fn is_paused(&self) -> bool {
        self.game.is_paused()
    }

    /// Stops or restarts time, from the next frame.
    pub fn set_paused(&mut self, paused: bool) {
        if paused {
            self.game.pause();
        } else {
            self.game.unpause();
        }
    }

    /// Pauses, and runs one fixed step in the next frame.
    pub fn step(&mut self) {
        self.game.pause();
        let timestep = self.fixed.timestep();
        self.fixed.accumulate_overstep(timestep);
    }

    /// Simulated seconds per real second.
    pub fn speed(&self) -> f32 {
        self.game.relative_speed()
    }

    /// Sets the simulated seconds per real second, from 0 to 100.
    pub fn set_speed(&mut self, speed: f32) -> Result {
        if !(0.0..=MAX_SPEED).contains(&speed) {
            return Err(format!("speed: must be from 0 to {MAX_SPEED}, not {speed}").into());
        }
        self.game.set_relative_speed(speed);
        Ok(())
    }
}
