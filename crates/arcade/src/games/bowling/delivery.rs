//! Watches a ball from the foul line until the pins can be counted.

use super::{
    Rack,
    alley::{self, LONGEST_ROLL, Part, STEP},
    lane::{CUSHION, DECK_END, KICKBACK_START, PIT_DEPTH},
    pin,
    rack::Stand,
    throw::BALL_RADIUS,
};
use bevy_carom::carom::{Result, d3::*};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Slower than these, in m/s and rad/s, a thing can no longer knock anything over.
const CALM_SPEED: f32 = 0.08;
const CALM_TILTING: f32 = 0.3;
/// The steps for which the deck must be calm. A pin that rocks is still for an instant at each turn.
const CALM_STEPS: u32 = 20;
/// Pins are counted this many steps after the ball reaches them, whatever they are doing.
const LONGEST_WAIT: u32 = 270;
/// A ball that comes back through this stretch of the pit is about to reach the last row of pins.
const BEHIND_DECK: Range<f32> = DECK_END..DECK_END + 2.0 * BALL_RADIUS;
/// Under the pit's floor, where a ball touches nothing.
const OUT_OF_PLAY: Vec3 = Vec3::new(0.0, -PIT_DEPTH - 1.0, -CUSHION);

/// One ball's progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    /// Steps since the release.
    pub steps: u32,
    /// Whether the ball fell in a gutter, after which nothing that it hits counts.
    pub gutter: bool,
    /// The step at which the ball came between the kickbacks.
    pub arrived: Option<u32>,
    calm: u32,
}

impl Delivery {
    pub(super) fn is_valid(&self) -> bool {
        crate::rules::replay::counters_in_range([self.steps, self.arrived.unwrap_or(0), self.calm])
    }

    /// Observes a step. Once the count is certain, returns what is left of `rack`.
    pub fn watch(&mut self, world: &World, rack: &Rack) -> Result<Option<Rack>> {
        self.steps += 1;
        let Some(ball) = Part::Ball.find(world) else { return Ok(None) };
        let (ball, is_returning) = (ball.position(), ball.velocity().z > 0.0);
        self.gutter |= alley::in_gutter(ball);
        if -ball.z > KICKBACK_START {
            self.arrived.get_or_insert(self.steps);
        }
        if is_returning && BEHIND_DECK.contains(&-ball.z) && ball.y > 0.0 {
            // Nothing that it hits after the rear cushion counts, so the count is that of a copy without it.
            let mut fair = world.clone();
            alley::send(&mut fair, OUT_OF_PLAY, Vec3::ZERO, Vec3::ZERO)?;
            return self.finish(&mut fair, rack).map(|(_, left)| Some(left));
        }
        let pins = || (0..rack.0.len()).filter_map(|index| Part::Pin(index).find(world));
        let all_down = pins().all(|pin| !pin::stands(pin.pose()));
        let calm = world.awake_bodies().all(|body| is_harmless(&body, all_down));
        self.calm = if calm { self.calm + 1 } else { 0 };

        let deadline = self.arrived.map_or((LONGEST_ROLL / STEP) as u32, |arrived| arrived + LONGEST_WAIT);
        let is_over = self.calm >= CALM_STEPS || self.steps >= deadline;
        Ok(is_over.then(|| if self.gutter { *rack } else { left(world, rack) }))
    }

    /// Steps a world whose ball has been let go until the pins are counted.
    pub fn play_out(world: &mut World, rack: &Rack) -> Result<(Self, Rack)> {
        Self::default().finish(world, rack)
    }

    fn finish(mut self, world: &mut World, rack: &Rack) -> Result<(Self, Rack)> {
        loop {
            world.step(STEP)?;
            if let Some(left) = self.watch(world, rack)? {
                return Ok((self, left));
            }
        }
    }
}

/// Whether a body can no longer change the count.
fn is_harmless(body: &BodyRef, all_down: bool) -> bool {
    let (centre, spin) = (body.centre_of_mass(), body.angular_velocity());
    let slow = body.velocity().length() < CALM_SPEED;
    let fallen = centre.y < -0.1;
    match Part::of(body) {
        _ if fallen => true,
        // One that lies on the deck may roll for a long time, but will not get up.
        Part::Pin(_) if centre.y < 0.08 => all_down || slow || centre.y < 0.0 || -centre.z > DECK_END,
        Part::Pin(_) => slow && spin.with_y(0.0).length() < CALM_TILTING,
        _ => slow,
    }
}

/// The pins that still stand, wherever they have slid to.
fn left(world: &World, rack: &Rack) -> Rack {
    Rack(std::array::from_fn(|index| {
        let pose = Some(Part::Pin(index).find(world)?.pose()).filter(|pose| pin::stands(*pose))?;
        Some(Stand { position: pose.position.with_y(0.0), ..rack.0[index]? })
    }))
}
