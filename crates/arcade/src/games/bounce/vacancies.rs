//! Finds room for the balls that a box of a new shape leaves outside.

use super::RADIUS;
use crate::rules::prelude::*;
use bevy::{math::U64Vec2, platform::collections::HashSet};

/// Between neighbouring spots, so that balls on them do not touch.
const PITCH: f32 = 2.04 * RADIUS;

/// A square grid of spots. Only those that are taken are stored, since a box may be huge.
pub struct Vacancies {
    origin: Vec2,
    size: U64Vec2,
    taken: HashSet<U64Vec2>,
    /// Counting by rows from the floor, all spots before this one are taken.
    searched: u64,
}

impl Vacancies {
    /// The spots in `room` that are clear of balls at these places.
    pub fn among(balls: impl Iterator<Item = Vec2>, room: Rect) -> Self {
        let size = (room.size() / PITCH).as_u64vec2() + 1;
        // Only the corners of the square that a ball is in can be within a pitch of it.
        let corners = |at: Vec2| {
            let first = ((at - room.min) / PITCH).as_u64vec2();
            [U64Vec2::ZERO, U64Vec2::X, U64Vec2::Y, U64Vec2::ONE].map(|corner| first.saturating_add(corner))
        };
        Self { origin: room.min, size, taken: balls.flat_map(corners).collect(), searched: 0 }
    }

    /// Takes the spot nearest to `wanted` if that is free, or else the lowest that is.
    pub fn take(&mut self, wanted: Vec2) -> Option<Vec2> {
        let mut spot = ((wanted - self.origin) / PITCH).round().as_u64vec2().min(self.size - 1);
        while !self.taken.insert(spot) {
            spot = U64Vec2::new(self.searched % self.size.x, self.searched / self.size.x);
            if spot.y >= self.size.y {
                return None;
            }
            self.searched += 1;
        }
        Some(self.origin + spot.as_vec2() * PITCH)
    }
}
