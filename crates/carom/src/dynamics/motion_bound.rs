//! How far each body has moved, and may move, which says how long a look at a pair holds good.

use super::BodySim;
use crate::collision::Path;
use crate::math::{Array, Real, Space};
use crate::tuning::{GUARD, MOST_TURN, NOISE, PRECISION, SEVERE_STRAIN};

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
    /// It began the step supported.
    pub leans: bool,
    /// Dynamic and asleep.
    pub asleep: bool,
    /// As of its last launch.
    pub is_dynamic: bool,
    /// Pressed against, or joined to, another moving body.
    pub in_pile: bool,
    /// It had a joint in the last solve.
    pub is_jointed: bool,
    /// Its island takes the rigid step.
    pub is_rigid: bool,
    /// Its island or its world is too large for a hit to put all the island through the rigid step.
    pub in_crowd: bool,
    /// Its island has joints that a hit must not cut.
    pub in_assembly: bool,
    /// For this many more steps its island is too busy with impacts for the rigid step.
    pub busy_steps: u8,
    /// How often its island's substeps are doubled.
    pub doublings: u8,
    /// How far it turns in the step, and the strain of that.
    pub turn: f32,
    pub strain: f32,
    /// The energy that the soft solver gave it, and how much of that its springs may explain.
    pub gain: f32,
    pub recoil: f32,
}

impl MotionBound {
    #[inline]
    pub fn measure_turn<D: Space>(&mut self, body: &BodySim<D>, until: f64) {
        let is_followed = body.swing > 0.0 || self.is_jointed;
        self.turn = if is_followed { body.path.turning(until) as f32 } else { 0.0 };
        self.strain = if self.turn > 0.0 { self.turning_strain::<D>(body.swing, body.thickness) } else { 0.0 };
    }

    /// The strain of its turn, on joints and on contacts of this `size`. The soft solver takes a point's
    /// arc for a straight line, which is off by `swing × turn² / 2`.
    #[inline]
    pub fn turning_strain<D: Space>(&self, swing: f64, size: f64) -> f32 {
        // In 3D it also takes the inertia as fixed, so angular momentum drifts. That shows sooner, but not in a crowd.
        let most_turn = if D::IS_2D || self.in_crowd { MOST_TURN } else { GUARD };
        let by_joints = if self.is_jointed { 1.0 / (most_turn * most_turn) } else { 0.0 };
        (self.turn * self.turn * by_joints.at_least(0.5 * swing / (GUARD * size)) as f32).at_most(SEVERE_STRAIN)
    }

    /// Counts the share of its energy that the soft solver got wrong. That adds up step by step, so it must be as
    /// small as in the rigid step. A crowd hides it.
    #[inline]
    pub fn strain_by_energy(&mut self, error: f64) {
        if !self.in_crowd {
            self.strain = self.strain.at_least(((error / PRECISION) as f32).at_most(SEVERE_STRAIN));
        }
    }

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
        self.wander = (turning + bulge + NOISE * self.ahead) as f32;
    }

    /// The most that two bodies' points move relative to each other, if both paths start with the step.
    #[inline]
    pub fn ahead_of(&self, other: &Self) -> f64 {
        let [x, y, z]: [f32; 3] = Array::build(|axis| self.chord[axis] - other.chord[axis]);
        f64::from((x * x + y * y + z * z).sqrt() + (self.wander + other.wander)).at_most(self.ahead + other.ahead)
    }
}
