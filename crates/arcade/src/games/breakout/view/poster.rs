//! The picture in the menu: a ball going between the paddle and the fourth wall.

use super::pieces;
use crate::{
    games::breakout::{Brick, COURT, Gift, Levels, court::tee},
    kit::{cabinet::decor, draw::canvas::Canvas},
    rules::data::Data,
};
use bevy::prelude::*;
use std::sync::LazyLock;

/// Seconds from the paddle to the wall and back.
const BEAT: f32 = 1.7;
/// The height at which the ball meets the wall.
const WALL: f32 = 14.65;

pub fn paint(canvas: &mut Canvas, time: f32) {
    static LEVELS: LazyLock<Data<Levels>> = LazyLock::new(default);

    let beats = time / BEAT;
    let zigzag = |turns: f32| 1.0 - (turns % 2.0 - 1.0).abs();
    let ball = vec2(14.0 * zigzag(beats) - 7.0, tee(0.0).y.lerp(WALL, zigzag(2.0 * beats)));
    decor::night(canvas, time);
    canvas.within(Vec2::NEG_Y * 4.2, 0.0, Vec2::splat(8.8 / COURT.height()), |canvas| {
        pieces::court(canvas, 3, 3);
        for &(cell, kind) in &LEVELS.levels[3].bricks {
            pieces::brick(canvas, &Brick { cell, kind, fuse: None }, 1.0, time);
        }
        let gift = [Gift::Multiball, Gift::Fire, Gift::Wide][beats as usize % 3];
        let side = [1.0, -1.0][beats as usize % 2];
        pieces::capsule(canvas, gift, vec2(7.0 * side, 16.0 - 13.5 * beats.fract()));
        let x = -7.0 * (beats * std::f32::consts::PI).cos();
        pieces::paddle(canvas, x, 2.2, (-10.0 * BEAT * beats.fract()).exp());
        pieces::ball(canvas, ball, false);
    });
}
