//! One stroke of a mouse or a finger, which makes the throw that is lined up, or bends it.

use super::Throw;
use bevy::math::Vec2;

/// A stroke must rise by this share of the window's height to be a throw.
const SHORTEST: f32 = 0.12;
/// A pointer that has moved less than this share of it has not moved.
const TREMOR: f32 = 0.004;
/// Seconds. A stroke that rests for longer than this begins again.
const LONGEST_REST: f32 = 0.35;
/// The degrees by which a stroke may lean, and turn, and still count as straight. A thumb swings in an arc.
const FREE_LEAN: f32 = 8.0;
const FREE_TURN: f32 = 30.0;
/// Degrees of aim for each degree by which the stroke leans further. A hand is far less exact than a lane is long.
const AIM_PER_LEAN: f32 = 0.07;
/// Degrees of axis for each degree by which the stroke turns further, and the most.
const AXIS_PER_TURN: f32 = 0.8;
const MAX_AXIS: f32 = 60.0;
/// Degrees of aim that make up for a degree of axis on an oiled lane, so that the ball bows out and comes
/// back, as the stroke did.
const AIM_PER_AXIS: f32 = -0.074;

/// A pointer's path while it is pressed, since it last began to rise. Points are in window heights, y up.
#[derive(Clone, Debug, Default)]
pub struct Flick {
    points: Vec<Vec2>,
    /// When the pointer reached the last of them, in seconds.
    moved_at: f32,
}

impl Flick {
    /// Adds a place that the pointer came to at a time in seconds.
    pub fn add(&mut self, point: Vec2, time: f32) {
        if let (Some(&first), Some(&last)) = (self.points.first(), self.points.last()) {
            if point.distance(last) <= TREMOR {
                return;
            }
            let is_sideways = (point - first).x.abs() > 2.0 * (point - first).y;
            if is_sideways && last.y - first.y <= SHORTEST {
                self.points.clear();
            }
        }
        self.points.push(point);
        self.moved_at = time;
    }

    /// Notes that the pointer is still down at this time. After a rest, the stroke begins again from there.
    pub fn hold(&mut self, time: f32) {
        if time - self.moved_at > LONGEST_REST {
            self.points.drain(..self.points.len().saturating_sub(1));
        }
    }

    /// The stroke so far.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// `stance`, bent by the stroke's lean and turn, if the stroke is long enough to be a throw.
    pub fn throw(&self, stance: Throw) -> Option<Throw> {
        let (&first, &last) = (self.points.first()?, self.points.last()?);
        let chord = Some(last - first).filter(|chord| chord.y > SHORTEST)?;
        // The area between an arc and its chord is chord² × turn / 12, and a shaky hand hardly changes it.
        let area: f32 = self.points.array_windows().map(|&[from, to]| 0.5 * (from - first).perp_dot(to - first)).sum();
        let beyond = |degrees: f32, free: f32| degrees - degrees.clamp(-free, free);
        let turn = beyond((12.0 * area / chord.length_squared()).to_degrees(), FREE_TURN);
        let lean = beyond(libm::atan2f(-chord.x, chord.y).to_degrees(), FREE_LEAN);
        let axis = (stance.axis + AXIS_PER_TURN * turn).clamp(-MAX_AXIS, MAX_AXIS);
        // A slower ball has longer to hook, and is turned further by the same push.
        let allowance = AIM_PER_AXIS * (axis - stance.axis) * (Throw::default().speed / stance.speed).powi(2);
        Some(Throw { axis, aim: stance.aim + AIM_PER_LEAN * lean + allowance, ..stance }.limited())
    }
}
