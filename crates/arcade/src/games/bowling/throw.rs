//! The ball, and how it leaves the hand.

use super::{lane, materials::Material};
use bevy_carom::carom::d3::*;
use serde::{Deserialize, Serialize};
use std::{f32::consts::TAU, str::FromStr};

/// The middle of what the rules allow.
pub const BALL_RADIUS: f32 = 0.1085;
/// Sixteen pounds.
const BALL_MASS: f32 = 7.257;
/// The same about every axis.
const GYRATION: f32 = 0.0635;

/// Each figure of a throw: its name, and its least and greatest values.
const LIMITS: [(&str, f32, f32); 5] =
    [("speed", 0.5, 15.0), ("rpm", 0.0, 900.0), ("axis", -90.0, 90.0), ("board", 1.0, 39.0), ("aim", -10.0, 10.0)];

pub fn ball() -> Body {
    let inertia = Mat3::from_diagonal(Vec3::splat(BALL_MASS * GYRATION * GYRATION));
    Body::dynamic()
        .mass_properties(MassProperties::new(BALL_MASS, Vec3::ZERO, inertia))
        .with(Material::Ball.apply(Collider::ball(BALL_RADIUS)))
}

/// The level direction that is this many degrees left of straight down the lane.
pub fn heading(degrees: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    Vec3::new(-sin, 0.0, -cos)
}

/// The angular velocity with which a ball would roll at this velocity.
pub fn rolling(velocity: Vec3) -> Vec3 {
    Vec3::Y.cross(velocity) / BALL_RADIUS
}

/// A ball as it crosses the foul line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throw {
    /// In m/s.
    pub speed: f32,
    /// Turns a minute.
    pub rpm: f32,
    /// Degrees by which its axis is turned from that of pure forward roll. Positive hooks left.
    pub axis: f32,
    /// Counted from 1 at the right.
    pub board: f32,
    /// Degrees to the left.
    pub aim: f32,
}

impl Default for Throw {
    /// A league bowler's speed and turn, straight down the middle.
    fn default() -> Self {
        Self { speed: 8.0, rpm: 416.0, axis: 0.0, board: 20.0, aim: 0.0 }
    }
}

impl Throw {
    /// In the order of [`LIMITS`].
    fn figures(&mut self) -> [&mut f32; 5] {
        [&mut self.speed, &mut self.rpm, &mut self.axis, &mut self.board, &mut self.aim]
    }

    /// The nearest throw that can be made.
    pub fn limited(mut self) -> Self {
        for (figure, (_, least, most)) in self.figures().into_iter().zip(LIMITS) {
            *figure = if figure.is_nan() { least } else { figure.clamp(least, most) };
        }
        self
    }

    /// Where the ball's centre starts.
    pub fn position(&self) -> Vec3 {
        Vec3::new(lane::board_x(self.board), BALL_RADIUS, 0.0)
    }

    /// The ball's velocity.
    pub fn velocity(&self) -> Vec3 {
        heading(self.aim) * self.speed
    }

    /// The ball's angular velocity.
    pub fn spin(&self) -> Vec3 {
        Vec3::Y.cross(heading(self.aim + self.axis)) * (self.rpm * TAU / 60.0)
    }
}

impl FromStr for Throw {
    type Err = String;

    /// Reads `speed=8,rpm=416,axis=45,board=20,aim=-3.1`, or any part of that.
    fn from_str(text: &str) -> Result<Self, String> {
        let (mut throw, mut given) = (Self::default(), [false; LIMITS.len()]);
        for part in text.split(',') {
            let (name, value) = part.split_once('=').ok_or(format!("{part:?} is not name=value, as in speed=8"))?;
            let (name, value) = (name.trim(), value.trim());
            let unknown = || format!("{name:?} is not one of {}", LIMITS.map(|limit| limit.0).join(", "));
            let index = LIMITS.iter().position(|limit| limit.0 == name).ok_or_else(unknown)?;
            if std::mem::replace(&mut given[index], true) {
                return Err(format!("{name} is given twice"));
            }
            let (_, least, most) = LIMITS[index];
            let number = value.parse().ok().filter(|number| (least..=most).contains(number));
            *throw.figures()[index] = number.ok_or(format!("{name} must be from {least} to {most}, not {value:?}"))?;
        }
        Ok(throw)
    }
}
