//! Oil patterns, as the friction that a ball meets.

use super::lane::{self, BOARDS};
use bevy_carom::carom::d3::*;
use serde::{Deserialize, Serialize};

/// Friction on heavy oil and on bare boards (Ji et al. 2025).
const OILED: f32 = 0.04;
const DRY: f32 = 0.20;
/// Metres between the friction map's rows. They lie to either side of each whole metre, so that a
/// pattern which ends there is not lengthened by interpolation.
const ROW: f32 = 0.1;
const ROWS: usize = 150;

/// How the lane is dressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Oil {
    /// Heavy in the middle and light outside the tenth board, for 12 m: it steers a miss back
    #[default]
    House,
    /// Nearly even from edge to edge, and 13 m long: a miss stays a miss
    Sport,
    /// Friction 0.04 for 12 m, then 0.20
    Flat,
    /// No oil: the ball hooks at once
    Dry,
}

impl Oil {
    /// How much oil there is on a board, at a distance from the foul line: from 0 to 1.
    pub fn amount(self, board: f32, distance: f32) -> f32 {
        let ramp = |at: f32, none: f32, full: f32| ((at - none) / (full - none)).clamp(0.0, 1.0);
        let from_edge = board.min(f32::from(BOARDS + 1) - board);
        match self {
            Self::House => (0.7 + 0.3 * ramp(from_edge, 5.0, 11.0)) * ramp(distance, 12.0, 11.0),
            Self::Sport => (0.95 + 0.05 * ramp(from_edge, 2.0, 12.0)) * ramp(distance, 13.0, 12.5),
            Self::Flat => f32::from(distance < 12.0),
            Self::Dry => 0.0,
        }
    }

    /// For a collider whose origin is `middle` metres down the lane.
    pub(super) fn map(self, middle: f32) -> FrictionMap {
        let distance = |row: usize| ((ROWS - row) as f32 - 0.5) * ROW;
        let corner = |board: u8, row| Vec3::new(lane::board_x(board.into()), 0.0, middle - distance(row));
        let friction = |board: u8, row| DRY + (OILED - DRY) * self.amount(board.into(), distance(row));
        let values = (0..ROWS).flat_map(|row| (1..=BOARDS).rev().map(move |board| friction(board, row)));
        FrictionMap::new(corner(BOARDS, 0), corner(1, ROWS - 1), [BOARDS.into(), 1, ROWS], values)
    }
}
