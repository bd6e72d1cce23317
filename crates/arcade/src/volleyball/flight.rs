//! A bot's guess at where the ball is going: a parabola between two walls.

use bevy::prelude::*;

#[derive(Clone, Copy)]
pub struct Flight {
    pub position: Vec2,
    pub velocity: Vec2,
    pub gravity: f32,
    /// The least and greatest x of the ball's centre.
    pub bounds: (f32, f32),
}

impl Flight {
    /// The same flight, seconds later.
    pub fn after(self, seconds: f32) -> Self {
        let (least, width) = (self.bounds.0, self.bounds.1 - self.bounds.0);
        let unfolded = (self.position.x - least + self.velocity.x * seconds).rem_euclid(2.0 * width);
        let heading = if unfolded > width { -1.0 } else { 1.0 };
        let rise = self.velocity.y - self.gravity * seconds;
        let height = self.position.y + 0.5 * (self.velocity.y + rise) * seconds;
        Self {
            position: vec2(least + unfolded.min(2.0 * width - unfolded), height),
            velocity: vec2(heading * self.velocity.x, rise),
            ..self
        }
    }

    /// The seconds until it falls through a height, if it is going to.
    pub fn time_down_to(self, height: f32) -> Option<f32> {
        let squared = self.velocity.y * self.velocity.y + 2.0 * self.gravity * (self.position.y - height);
        Some((self.velocity.y + squared.sqrt()) / self.gravity).filter(|&seconds| seconds >= 0.0)
    }

    /// The same flight with x reversed if `sign` is negative. The walls must be alike about x = 0.
    pub fn mirrored(self, sign: f32) -> Self {
        let mirror = vec2(sign, 1.0);
        Self { position: self.position * mirror, velocity: self.velocity * mirror, ..self }
    }
}
