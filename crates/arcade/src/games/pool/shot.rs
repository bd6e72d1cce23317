//! A stroke of the cue, and what comes of it. None of this needs an app.

use super::{
    layout::{self, BALLS, CUE},
    table::{self, HOLE, POCKETS, RADIUS, above, below},
};
use crate::rules::session::HZ;
use bevy::math::Vec2;
use bevy_carom::carom::{Result, d3::*};
use serde::{Deserialize, Serialize};

/// Seconds in a step.
pub const STEP: f32 = 1.0 / HZ as f32;
/// The cue ball's least and greatest speed, in m/s.
pub const SPEEDS: [f32; 2] = [0.2, 12.0];
/// How far from the ball's middle the tip can strike without slipping off, in radii.
pub const MISCUE: f32 = 0.5;
/// More steps than any shot lasts.
pub const LONGEST: u32 = 60 * HZ;
/// A ball is still if no part of it would move over the cloth faster than this, in m/s, but for spin on the spot.
const STILL: f32 = 0.002;

/// How the cue ball is struck. The cue is level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// Radians anticlockwise from the way to the rack.
    pub aim: f32,
    /// The ball's, in m/s.
    pub speed: f32,
    /// Where the tip strikes, right of the middle and above it. A length of 1 is as far out as it can.
    pub tip: Vec2,
    /// The index of the pocket that is called.
    pub call: usize,
    /// The ball that is called for it. The eight need not be named.
    #[serde(default)]
    pub ball: Option<usize>,
}

impl Default for Shot {
    fn default() -> Self {
        Self { aim: 0.0, speed: 2.0, tip: Vec2::ZERO, call: 0, ball: None }
    }
}

impl Shot {
    /// The nearest shot that can be played.
    pub fn limited(self) -> Self {
        let finite = |value: f32| if value.is_finite() { value } else { 0.0 };
        Self {
            aim: finite(self.aim) % std::f32::consts::TAU,
            speed: finite(self.speed).clamp(SPEEDS[0], SPEEDS[1]),
            tip: self.tip.map(finite).clamp_length_max(1.0),
            call: self.call % POCKETS.len(),
            ball: self.ball.filter(|&ball| ball < BALLS),
        }
    }

    /// The way that the cue points.
    pub fn direction(&self) -> Vec3 {
        above(table::heading(self.aim), 0.0)
    }

    /// From the ball's middle to the line of the cue.
    pub fn offset(&self) -> Vec3 {
        MISCUE * RADIUS * (self.tip.x * self.direction().cross(Vec3::Y) + self.tip.y * Vec3::Y)
    }

    /// Plays it. Follow, draw and side all come from this one impulse being off centre.
    pub fn strike(&self, world: &mut World) -> Result<()> {
        let Some(ball) = layout::ball(world, CUE) else { return Ok(()) };
        let (id, mass, middle) = (ball.id(), ball.mass(), ball.position());
        // It may still be spinning on the spot.
        layout::put(world, CUE, below(middle))?;
        world.body_mut(id)?.apply_impulse_at(mass * self.speed * self.direction(), middle + self.offset())
    }
}

/// What a referee would note of a shot. Balls are given by number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The first that the cue ball hit.
    pub first_hit: Option<usize>,
    /// Those that met a cushion after that.
    pub cushioned: Vec<usize>,
    /// Those that went down, in order, each with the index of its pocket; or with none, if it flew off the table.
    pub down: Vec<(usize, Option<usize>)>,
}

impl Tally {
    /// Observes the last step, and returns whether the balls have stopped.
    pub fn watch(&mut self, world: &World) -> bool {
        for impact in world.impacts() {
            match [impact.a, impact.b].map(|body| layout::number(world, body)) {
                [Some(CUE), Some(other)] | [Some(other), Some(CUE)] => _ = self.first_hit.get_or_insert(other),
                [None, Some(ball)]
                    if is_cushion(impact) && self.first_hit.is_some() && !self.cushioned.contains(&ball) =>
                {
                    self.cushioned.push(ball);
                }
                _ => {}
            }
        }
        let mut stopped = true;
        for ball in world.awake_bodies() {
            let (number, place) = (ball.user_data() as usize, below(ball.position()));
            if !layout::is_down(&ball) {
                let rolling = RADIUS * ball.angular_velocity().with_y(0.0).length();
                stopped &= ball.velocity().length().max(rolling) < STILL;
            } else if self.down.iter().all(|down| down.0 != number) {
                self.down
                    .push((number, POCKETS.iter().position(|pocket| pocket.centre().distance(place) < 1.5 * HOLE)));
            }
        }
        stopped
    }

    /// Runs a world on until the balls have stopped, or for so many steps, and returns whether they have.
    pub fn run(&mut self, world: &mut World, steps: u32) -> Result<bool> {
        for _ in 0..steps {
            world.step(STEP)?;
            if self.watch(world) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether a ball's impact with the table was with a cushion, and not with the cloth or the inside of a pocket.
pub fn is_cushion(impact: &Impact) -> bool {
    impact.point.y > 0.5 * RADIUS && (below(impact.point).abs() - table::HALF).max_element() < table::CUSHION
}
