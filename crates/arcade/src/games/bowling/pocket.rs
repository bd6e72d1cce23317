//! How often a ball strikes, by where it meets the head pin and at what angle.

use super::{
    Delivery, Oil, Rack, alley,
    lane::LENGTH,
    throw::{self, BALL_RADIUS},
};
use bevy_carom::carom::{Result, d3::*};

/// The ball comes in rolling, at a speed in this range of m/s. The reference throw has 6.8 left.
const SPEEDS: [f32; 2] = [6.8, 7.8];
/// How far before the head pin it is put down.
const RUN_UP: f32 = 0.3;
/// The width of the band over which a cell's offsets are spread.
pub const BAND: f32 = 0.01;

/// The outcome of many balls that came in alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// Metres to the right of the head pin's centre, where the ball's centre would pass it.
    pub offset: f32,
    /// Degrees to the left.
    pub angle: f32,
    /// The share that were strikes.
    pub strikes: f32,
    /// The share that left splits.
    pub splits: f32,
}

impl Cell {
    /// Rolls so many balls, each at a new rack, at a speed of its own and within half a centimetre of `offset`.
    pub fn measure(offset: f32, angle: f32, balls: u32, random: &mut fastrand::Rng) -> Result<Self> {
        let (mut strikes, mut splits) = (0, 0);
        for _ in 0..balls {
            let (rack, heading) = (Rack::full(random), throw::heading(angle));
            let velocity = heading * (SPEEDS[0] + (SPEEDS[1] - SPEEDS[0]) * random.f32());
            let passes = Vec3::new(offset + BAND * (random.f32() - 0.5), BALL_RADIUS, -LENGTH);
            let mut world = alley::build(Oil::Dry, &rack)?;
            alley::send(&mut world, passes - heading * RUN_UP, velocity, throw::rolling(velocity))?;
            let (_, left) = Delivery::play_out(&mut world, &rack)?;
            strikes += u32::from(left.count() == 0);
            splits += u32::from(left.is_split());
        }
        let share = |count| count as f32 / balls as f32;
        Ok(Self { offset, angle, strikes: share(strikes), splits: share(splits) })
    }
}
