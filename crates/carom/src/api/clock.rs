//! A fixed-step clock, for those who bring their own game loop.

use crate::base::Result;
use crate::math::check;
use crate::math::check::{LONGEST_STEP, SMALLEST};

/// A frame counts for at most this many seconds, so that a slow one cannot make the next slower.
const LONGEST_FRAME: f64 = 0.25;
/// A step this close to due is due. Frame times rounded to `f32` would otherwise stutter.
const SLACK: f64 = 1e-6;

/// Turns frames of any length into steps of one length.
///
/// ```
/// # use carom::d2::*;
/// # let mut world = World::new(Vec2::ZERO);
/// # let ball = world.spawn(Body::dynamic().velocity(Vec2::X).with(Collider::ball(0.1)))?;
/// let mut clock = Clock::new(60.0)?;
/// # let seconds_since_last_frame = 0.025;
/// // In each frame:
/// for _ in 0..clock.advance(seconds_since_last_frame) {
///     world.step(clock.dt())?;
/// }
/// let draw_at = world.body(ball)?.pose_at(clock.fraction());
/// # assert!((draw_at.position.x - (0.025 - 1.0 / 60.0)).abs() < 1e-6);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Clock {
    hz: f64,
    /// Time not yet simulated, in steps.
    owed: f64,
}

impl Clock {
    /// A clock of `hz` steps a second.
    pub fn new(hz: f32) -> Result<Self> {
        Ok(Self { hz: check::within("hz", hz, 1.0 / LONGEST_STEP, 1.0 / SMALLEST)?, owed: 0.0 })
    }

    /// Lets a frame pass, and says how many steps are due. A frame counts for at most 0.25 s, and for
    /// nothing if it is negative or not a number.
    pub fn advance(&mut self, frame_seconds: f32) -> u32 {
        if frame_seconds > 0.0 {
            self.owed += f64::from(frame_seconds).min(LONGEST_FRAME) * self.hz;
        }
        let due = (self.owed + SLACK).floor();
        self.owed = (self.owed - due).max(0.0);
        due as u32
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> f32 {
        (1.0 / self.hz) as f32
    }

    /// How far through the last step to draw, for [`BodyRef::pose_at`](crate::BodyRef::pose_at). What
    /// is drawn is then exactly one step behind the time that has passed.
    pub fn fraction(&self) -> f32 {
        self.owed as f32
    }
}
