//! How far each body has moved, and may move, which says how long a look at a pair holds good.

use crate::collision::Path;
use crate::math::{Array, Real, Space};

/// Makes up for rounding in the chords.
const CHORD_ROUNDING: f64 = 1e-6;

/// What passes over all pairs need of each body, kept apart so that it stays in cache.
#[derive(Clone, Copy, Default)]
pub struct MotionBound {
    /// An upper bound on how far any of its points has ever moved, up to the start of its path.
    /// What was true of a pair holds until the two odometers have advanced by some margin.
    pub odometer: f64,
    /// The same bound for the rest of the step.
    pub ahead: f64,
    /// From where its path starts to where it ends, and how far its points stray from that line.
    pub chord: [f32; 3],
    pub wander: f32,
    /// How far they would move at the speed they start with, which leaves gravity out.
    pub pace: f32,
    /// One of its boxes was replaced in this step, so a pair may have come apart.
    pub box_changed: bool,
    /// It began the step supported or lifted.
    pub leans: bool,
    /// Dynamic and asleep.
    pub asleep: bool,
    /// As of its last launch.
    pub is_dynamic: bool,
    /// Pressed against, or joined to, another moving body.
    pub in_pile: bool,
    /// It had a joint in the last solve; one to another dynamic body.
    pub is_jointed: bool,
    pub is_limb: bool,
    /// How often its island's substeps are doubled.
    pub doublings: u8,
}

impl MotionBound {
    /// Measures the rest of a path, for points within `swing` of the centre.
    #[inline(always)]
    pub fn measure<D: Space>(&mut self, path: &Path<D>, until: f64, swing: f64) {
        let (span, start) = (until - path.time, path.velocity + path.drift);
        let end = start + path.acceleration * span;
        let (speed, chord) = (start.linear.length(), (start.linear + end.linear) * (0.5 * span));
        let (spin, turning) = if swing == 0.0 {
            (0.0, 0.0)
        } else {
            let spin = start.angular.length();
            (spin, spin.at_least(end.angular.length()) * span * swing)
        };
        // As in `Path::travel`.
        self.ahead = 0.5 * (speed + end.linear.length()) * span + turning;
        self.pace = ((speed + spin * swing) * span) as f32;
        self.chord = Array::build(|axis| if axis < D::AXES { chord[axis] as f32 } else { 0.0 });
        let bulge = path.acceleration.linear.abs().components().iter().sum::<f64>() * (0.125 * span * span);
        self.wander = (turning + bulge + CHORD_ROUNDING * self.ahead) as f32;
    }

    /// The most that two bodies' points move relative to each other, if both paths start with the step.
    #[inline]
    pub fn ahead_of(&self, other: &Self) -> f64 {
        let [x, y, z]: [f32; 3] = Array::build(|axis| self.chord[axis] - other.chord[axis]);
        f64::from((x * x + y * y + z * z).sqrt() + (self.wander + other.wander)).at_most(self.ahead + other.ahead)
    }
}
