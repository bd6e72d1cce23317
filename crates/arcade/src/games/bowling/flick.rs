//! Reads a throw from one stroke of a mouse or a finger.

use super::Throw;
use bevy::math::Vec2;

/// A stroke must rise by this share of the window's height to be a throw.
const SHORTEST: f32 = 0.12;
/// A pointer that has moved less than this share of it has not moved.
const TREMOR: f32 = 0.004;
/// Seconds. A stroke that rests for longer than this begins again.
const LONGEST_REST: f32 = 0.35;
/// The ball's speed in m/s: the least, what is added for each window height a second, and the most.
const SPEED: [f32; 3] = [6.0, 1.0, 10.5];
/// Degrees of aim for each degree by which the stroke leans. A hand is far less exact than a lane is long.
const AIM_PER_LEAN: f32 = 0.07;
/// Degrees of axis for each degree by which the stroke turns, and the most.
const AXIS_PER_TURN: f32 = 0.8;
const MAX_AXIS: f32 = 60.0;
/// Degrees of aim that make up for a degree of axis on an oiled lane, so that the ball bows out and comes
/// back, as the stroke did.
const AIM_PER_AXIS: f32 = -0.074;

/// A pointer's path while it is pressed, since it last began to rise. Points are in window heights, y up.
#[derive(Clone, Debug, Default)]
pub struct Flick {
    points: Vec<Vec2>,
    /// When the pointer was last at the first of them, and when it reached the last.
    times: [f32; 2],
}

impl Flick {
    /// Adds where the pointer is at a time in seconds. Call it in every frame, even if it has not moved.
    pub fn add(&mut self, point: Vec2, time: f32) {
        let (Some(&first), Some(&last)) = (self.points.first(), self.points.last()) else {
            return self.begin(point, time);
        };
        let (moved, risen) = (point.distance(last) > TREMOR, last.y - first.y > SHORTEST);
        let sideways = (point - first).x.abs() > 2.0 * (point - first).y;
        if !moved && self.points.len() == 1 {
            self.times = [time; 2];
        } else if (moved && sideways && !risen) || (!moved && time - self.times[1] > LONGEST_REST) {
            self.begin(point, time);
        } else if moved {
            self.points.push(point);
            self.times[1] = time;
        }
    }

    fn begin(&mut self, point: Vec2, time: f32) {
        *self = Self { points: vec![point], times: [time; 2] };
    }

    /// The stroke so far.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// `stance` with the stroke's aim, speed and spin, if it is long enough to be a throw.
    pub fn throw(&self, stance: Throw) -> Option<Throw> {
        let (&first, &last) = (self.points.first()?, self.points.last()?);
        let chord = Some(last - first).filter(|chord| chord.y > SHORTEST)?;
        // The area between an arc and its chord is chord² × turn / 12, and a shaky hand hardly changes it.
        let area: f32 = self.points.array_windows().map(|&[from, to]| 0.5 * (from - first).perp_dot(to - first)).sum();
        let turn = (12.0 * area / chord.length_squared()).to_degrees();
        let axis = (AXIS_PER_TURN * turn).clamp(-MAX_AXIS, MAX_AXIS);
        let lean = libm::atan2f(-chord.x, chord.y).to_degrees();
        let pace = chord.length() / (self.times[1] - self.times[0]).max(f32::EPSILON);
        let speed = (SPEED[0] + SPEED[1] * pace).min(SPEED[2]);
        // A slower ball has longer to hook, and is turned further by the same push.
        let allowance = AIM_PER_AXIS * axis * (Throw::default().speed / speed).powi(2);
        Some(Throw { speed, axis, aim: AIM_PER_LEAN * lean + allowance, ..stance })
    }
}
