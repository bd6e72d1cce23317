//! The settings on the panel, each a row of notches.

use crate::games::bounce::{Finish, Tuning, Wall};
use bevy::math::FloatExt;

const COUNTS: [u32; 9] = [1, 3, 12, 30, 100, 300, 1000, 3000, 10_000];

/// Which walls the wall dials set: one, or with `None` all four.
pub type Chosen = Option<Wall>;

pub const CHOICES: [Chosen; 5] = [None, Some(Wall::Left), Some(Wall::Right), Some(Wall::Floor), Some(Wall::Ceiling)];

#[derive(Clone, Copy, PartialEq)]
pub enum Dial {
    Balls,
    BallBounce,
    Gravity,
    Tilt,
    Walls,
    Bounce,
    Skew,
    Friction,
}

impl Dial {
    pub const ALL: [Self; 8] = {
        use Dial::*;
        [Balls, BallBounce, Gravity, Tilt, Walls, Bounce, Skew, Friction]
    };

    pub fn label(self) -> &'static str {
        ["Balls", "Ball on ball", "Gravity", "Tilt", "Walls", "Bounce", "Skew", "Friction"][self as usize]
    }

    /// The value at the first notch, the notches in a unit of value, and the last notch.
    fn scale(self) -> (f32, f32, usize) {
        match self {
            Self::Balls => (0.0, 1.0, COUNTS.len() - 1),
            Self::Walls => (0.0, 1.0, CHOICES.len() - 1),
            Self::BallBounce | Self::Friction => (0.0, 20.0, 20),
            Self::Gravity => (0.0, 1.0, 20),
            Self::Tilt => (-180.0, 1.0 / 15.0, 24),
            Self::Bounce => (0.0, 20.0, 30),
            Self::Skew => (0.0, 0.2, 9),
        }
    }

    pub fn last_notch(self) -> usize {
        self.scale().2
    }

    fn of_wall(self, finish: &mut Finish) -> Option<&mut f32> {
        match self {
            Self::Bounce => Some(&mut finish.restitution),
            Self::Skew => Some(&mut finish.skew),
            Self::Friction => Some(&mut finish.friction),
            _ => None,
        }
    }

    fn value(self, tuning: &Tuning, chosen: Chosen) -> f32 {
        let mut finish = tuning.walls[chosen.unwrap_or(Wall::Floor) as usize];
        match self {
            Self::Walls => chosen.map_or(0, |wall| wall as u8 + 1).into(),
            Self::BallBounce => tuning.ball_restitution,
            Self::Gravity => tuning.gravity,
            Self::Tilt => tuning.tilt,
            _ => self.of_wall(&mut finish).map_or(0.0, |value| *value),
        }
    }

    /// Where its knob is, in notches. `balls` is how many there are now, which may be between two notches.
    pub fn position(self, tuning: &Tuning, chosen: Chosen, balls: usize) -> f32 {
        let (first, per_unit, _) = self.scale();
        if self != Self::Balls {
            return ((self.value(tuning, chosen) - first) * per_unit).round();
        }
        let passed = |&[from, to]: &[u32; 2]| f32::inverse_lerp(from as f32, to as f32, balls as f32).clamp(0.0, 1.0);
        COUNTS.array_windows().map(passed).sum()
    }

    pub fn set(self, notch: usize, tuning: &mut Tuning, chosen: &mut Chosen) {
        let (first, per_unit, last) = self.scale();
        let notch = notch.min(last);
        let value = first + notch as f32 / per_unit;
        match self {
            Self::Balls => {
                tuning.balls = COUNTS[notch];
                tuning.racks = tuning.racks.wrapping_add(1);
            }
            Self::Walls => *chosen = CHOICES[notch],
            Self::BallBounce => tuning.ball_restitution = value,
            Self::Gravity => tuning.gravity = value,
            Self::Tilt => tuning.tilt = value.round(),
            _ => {
                let walls = Wall::ALL.into_iter().zip(&mut tuning.walls);
                let walls = walls.filter(|(wall, _)| chosen.is_none_or(|chosen| chosen == *wall));
                walls.filter_map(|(_, finish)| self.of_wall(finish)).for_each(|field| *field = value);
            }
        }
    }

    /// Its value in words. `balls` is how many there are now.
    pub fn reading(self, tuning: &Tuning, chosen: Chosen, balls: usize) -> String {
        let value = self.value(tuning, chosen);
        let differs = |wall| self.value(tuning, Some(wall)) != value;
        match self {
            Self::Balls => crate::rules::numbers::grouped(balls),
            Self::Walls => String::new(),
            _ if chosen.is_none() && Wall::ALL.into_iter().any(differs) => "mixed".into(),
            Self::Gravity => format!("{value:.0} m/s²"),
            Self::Tilt => format!("{value:.0}°"),
            Self::Skew => format!("±{value:.0}°"),
            _ => format!("{value:.2}"),
        }
    }
}
