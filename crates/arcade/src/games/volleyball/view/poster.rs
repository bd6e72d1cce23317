//! The picture in the menu: the cats knocking a ball to and fro.

use super::{
    beach,
    cat::{self, Mood, Pose},
};
use crate::{games::volleyball::Side, kit::draw::canvas::Canvas};
use bevy::prelude::*;

/// Seconds from one header to the next.
const BEAT: f32 = 1.3;
const CAT_HEIGHT: f32 = 2.9;
const CAT_X: f32 = 2.7;

pub fn paint(canvas: &mut Canvas, time: f32) {
    canvas.within(Vec2::NEG_Y * 3.2, 0.0, Vec2::ONE, |canvas| {
        beach::paint(canvas, time);
        let beats = time / BEAT;
        let (flown, across) = (beats.fract(), 1.0 - (beats % 2.0 - 1.0).abs());
        let ball = vec2((CAT_X - 0.3) * (2.0 * across - 1.0), CAT_HEIGHT + 0.95 + 11.0 * flown * (1.0 - flown));
        beach::net(canvas, 3.0, 0.0);
        beach::shadow(canvas, ball.x, ball.y, 0.5);
        for side in Side::BOTH {
            // Beats since this cat's header; negative before it.
            let since = (beats + 1.0 - side as u8 as f32) % 2.0 - 1.0;
            let hop = (0.55 - 9.0 * since * since).max(0.0);
            let feet = vec2(-side.forward() * CAT_X, hop);
            let mood = if (0.0..0.2).contains(&since) { Mood::Straining } else { Mood::Keen };
            let gaze = (ball - feet - Vec2::Y * 2.0).normalize_or_zero();
            beach::shadow(canvas, feet.x, hop, 1.0);
            let pose = Pose { mood, gaze, run: 0.0, reach: hop / 0.55, squash: -0.1 * hop, time };
            cat::paint(canvas, side, feet, CAT_HEIGHT, pose);
        }
        beach::ball(canvas, ball, 0.5, -5.0 * across, Vec2::ZERO);
    });
}
