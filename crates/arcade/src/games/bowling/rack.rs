//! Which pins stand, and where.

use super::lane::LENGTH;
use bevy_carom::carom::d3::*;
use serde::{Deserialize, Serialize};
use std::f32::consts::PI;

/// Pins in a full rack.
pub const PINS: usize = 10;
/// Between neighbours.
const SPACING: f32 = 0.3048;
const ROW_SPACING: f32 = 0.866_025_4 * SPACING;
/// How far off its spot a pinsetter may leave a pin, each way.
const SPOTTING: f32 = 0.0015;
/// For pins 1 to 10: half-spacings to the right, and rows back.
pub const GRID: [(i8, i8); PINS] = [(0, 0), (-1, 1), (1, 1), (-2, 2), (0, 2), (2, 2), (-3, 3), (-1, 3), (1, 3), (3, 3)];

/// Where pin `index + 1` belongs.
pub fn spot(index: usize) -> Vec3 {
    let (across, back) = GRID[index];
    Vec3::new(0.5 * SPACING * f32::from(across), 0.0, -LENGTH - ROW_SPACING * f32::from(back))
}

/// A standing pin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stand {
    /// The middle of its base.
    pub position: Vec3,
    /// Its turn about its own axis.
    pub rotation: Quat,
}

/// Pins 1 to 10, each of which stands or is gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rack(pub [Option<Stand>; PINS]);

impl Rack {
    /// All ten, as a pinsetter leaves them: never twice quite the same.
    pub fn full(random: &mut fastrand::Rng) -> Self {
        Self(std::array::from_fn(|index| {
            let [x, z, turn] = [SPOTTING, SPOTTING, PI].map(|most| most * (2.0 * random.f32() - 1.0));
            let (sin, cos) = libm::sincosf(0.5 * turn);
            Some(Stand { position: spot(index) + Vec3::new(x, 0.0, z), rotation: Quat::from_xyzw(0.0, sin, 0.0, cos) })
        }))
    }

    /// The standing pins, each with its number less one.
    pub fn standing(&self) -> impl Iterator<Item = (usize, Stand)> + Clone {
        self.0.iter().enumerate().filter_map(|(index, stand)| Some((index, (*stand)?)))
    }

    /// How many stand.
    pub fn count(&self) -> usize {
        self.standing().count()
    }

    /// By the rule book: the head pin is down, and a pin is down between two that stand, or just ahead
    /// of two that stand side by side.
    pub fn is_split(&self) -> bool {
        let cells: Vec<_> = self.standing().map(|(index, _)| GRID[index]).collect();
        let stands = |across, back| cells.contains(&(across, back));
        let bare_pair = cells.iter().any(|&(across, back)| stands(across + 2, back) && !stands(across + 1, back - 1));
        // The pins are connected if each but the foremost has one just ahead, diagonally or straight.
        let leaders = cells.iter().filter(|&&(across, back)| {
            !(stands(across - 1, back - 1) || stands(across + 1, back - 1) || stands(across, back - 2))
        });
        !stands(0, 0) && (bare_pair || leaders.count() > 1)
    }
}
