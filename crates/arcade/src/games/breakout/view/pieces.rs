//! How each thing on the court is drawn.

use crate::{
    games::breakout::{
        Brick, COURT, Gift, Kind, PADDLE, RADIUS,
        court::{BRICK, CAPSULE},
    },
    kit::{
        cabinet::lettering,
        draw::{canvas::Canvas, theme::*},
    },
};
use bevy::prelude::*;

/// The walls' thickness, with a margin.
pub const RIM: f32 = 0.7;

/// The floor and the walls, in the level's own colour, and a little paddle for each life in reserve.
pub fn court(canvas: &mut Canvas, level: usize, lives: u32) {
    let colour = BRIGHTS[(level + 4) % BRIGHTS.len()];
    canvas.gradient(COURT, NIGHT.with_alpha(0.3), blend(NIGHT, colour, 0.13));
    for column in 1..(COURT.width() / BRICK.x) as u8 {
        let x = COURT.min.x + BRICK.x * f32::from(column);
        canvas.ribbon(&[
            (vec2(x, COURT.min.y), 0.03, colour.with_alpha(0.0)),
            (vec2(x, COURT.max.y), 0.03, colour.with_alpha(0.05)),
        ]);
    }
    for (width, colour) in [(0.44, blend(NIGHT, colour, 0.45)), (0.14, colour)] {
        let Rect { min, max } = COURT.inflate(0.5 * width);
        canvas.lines(&[min, min.with_y(max.y), max, max.with_y(min.y)], width, colour);
    }
    for life in 1..lives {
        let at = COURT.min + vec2(1.5 * life as f32 - 0.3, 0.4);
        canvas.lines(&[at - Vec2::X * 0.4, at + Vec2::X * 0.4], 0.3, CORAL);
    }
}

pub fn colour_of(kind: Kind) -> Color {
    match kind {
        Kind::Plain(colour) | Kind::Tough(colour) => BRIGHTS[usize::from(colour) % BRIGHTS.len()],
        Kind::Prize => CREAM,
        Kind::Bomb => ROSE,
        Kind::Steel => blend(HAZE, PLUM, 0.45),
    }
}

/// `size` is 1 once it has been laid.
pub fn brick(canvas: &mut Canvas, brick: &Brick, size: f32, time: f32) {
    if size <= 0.0 {
        return;
    }
    let colour = if brick.fuse.is_some() { Color::WHITE } else { colour_of(brick.kind) };
    canvas.within(brick.place(), 0.0, Vec2::splat(size), |canvas| {
        let face = Rect::from_center_size(Vec2::ZERO, BRICK - 0.1);
        canvas.rounded(face, 0.16, blend(colour, INK, 0.4));
        canvas.rounded(Rect { min: face.min + Vec2::Y * 0.13, ..face }, 0.16, colour);
        match brick.kind {
            Kind::Plain(_) => canvas.lines(&[vec2(-0.72, 0.27), vec2(-0.1, 0.27)], 0.1, blend(colour, CREAM, 0.6)),
            Kind::Tough(_) => {
                canvas.rounded(face.inflate(-0.14), 0.1, blend(colour, INK, 0.6));
                canvas.rounded(face.inflate(-0.31), 0.08, colour);
            }
            Kind::Prize => (0..3).for_each(|ball| canvas.disc(vec2(0.5 * ball as f32 - 0.5, 0.06), 0.19, SEA)),
            Kind::Bomb => {
                canvas.disc(vec2(0.0, 0.03), 0.33, NIGHT);
                canvas.lines(&[vec2(0.15, 0.15), vec2(0.45, 0.27)], 0.1, NIGHT);
                canvas.disc(vec2(0.52, 0.27), 0.11 + 0.04 * (14.0 * time).sin(), SUN);
            }
            Kind::Steel => {
                canvas.lines(&[vec2(-0.25, -0.15), vec2(0.1, 0.3)], 0.14, HAZE);
                [-0.68, 0.68].into_iter().for_each(|x| canvas.disc(vec2(x, 0.06), 0.1, INK));
            }
        }
    });
}

/// Its name on a capsule and in a banner, and its colour.
pub fn label_of(gift: Gift) -> (&'static str, &'static str, Color) {
    match gift {
        Gift::Multiball => ("X3", "Multiball!", CREAM),
        Gift::Wide => ("WIDE", "Wide paddle", MINT),
        Gift::Slow => ("SLOW", "Slow ball", SKY),
        Gift::Fire => ("FIRE", "Fireball!", GINGER),
        Gift::Life => ("+1", "Extra life!", CORAL),
    }
}

pub fn capsule(canvas: &mut Canvas, gift: Gift, at: Vec2) {
    let ((label, _, colour), half) = (label_of(gift), Vec2::X * 0.5 * (CAPSULE.x - 0.7 * CAPSULE.y));
    canvas.glow(at, CAPSULE, colour.with_alpha(0.35));
    canvas.lines(&[at - half, at + half], CAPSULE.y, colour);
    canvas.lines(&[at - half, at + half], CAPSULE.y - 0.18, NIGHT);
    lettering::write(canvas, label, at, 0.4, colour);
}

/// `struck` is 1 as the ball leaves it, and dies away.
pub fn paddle(canvas: &mut Canvas, x: f32, reach: f32, struck: f32) {
    let at = vec2(x, PADDLE.0 - 0.22 * struck);
    let bar = |half: f32, lift: f32| [-half, half].map(|end| at + vec2(end, lift));
    canvas.glow(at, vec2(reach + 1.5, 1.6), CORAL.with_alpha(0.18 + 0.4 * struck));
    canvas.lines(&bar(reach - PADDLE.1, 0.0), 2.0 * PADDLE.1, CORAL);
    canvas.rounded(Rect::from_center_half_size(at, vec2(reach - 0.75, PADDLE.1)), 0.08, CREAM);
    canvas.lines(&bar(0.3 * reach, -0.05), 0.16, blend(HAZE, SUN, struck));
}

pub fn ball_colour(fiery: bool) -> Color {
    if fiery { GINGER } else { SKY }
}

pub fn ball(canvas: &mut Canvas, at: Vec2, fiery: bool) {
    canvas.glow(at, Vec2::splat(RADIUS * if fiery { 4.5 } else { 3.0 }), ball_colour(fiery).with_alpha(0.45));
    canvas.disc(at, RADIUS, if fiery { SUN } else { Color::WHITE });
}
