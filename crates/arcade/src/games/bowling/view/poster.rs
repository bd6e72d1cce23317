//! The picture in the menu: a ball hooking into the pocket, again and again.

use crate::{
    games::bowling::{pin, rack::GRID},
    kit::{
        draw::{
            canvas::{Canvas, arc},
            theme::{CORAL, CREAM, GINGER, INK, MINT, NIGHT, PLUM, ROSE, SAND, SEA, SKY, SUN, blend},
        },
        stage::ease,
    },
};
use bevy::prelude::*;
use std::f32::consts::PI;

/// Seconds for the ball to reach the pins, and until it all begins again.
const ROLL: f32 = 1.7;
const LOOP: f32 = 3.6;
/// Where the floor would meet the sky.
const VANISHING: f32 = 2.6;
/// The depths of the window's bottom edge, of the head pin and of the back wall.
const NEAR: f32 = 0.4;
const HEAD: f32 = 2.3;
const BACK: f32 = 3.1;
/// Wider than any window.
const FAR_OUT: f32 = 60.0;

/// A point of the floor, where the lane's edges are at ±1.
fn floor(across: f32, depth: f32) -> Vec2 {
    vec2(6.0 * across, -8.0) / depth + Vec2::Y * VANISHING
}

pub fn paint(canvas: &mut Canvas, time: f32) {
    let (time, horizon) = (time % LOOP, floor(0.0, BACK).y);
    let band = |bottom: f32, top: f32| Rect::new(-FAR_OUT, bottom, FAR_OUT, top);
    for (bottom, top, below, above) in
        [(horizon, 2.2, CORAL, ROSE), (2.2, 5.0, ROSE, PLUM), (5.0, FAR_OUT, PLUM, NIGHT)]
    {
        canvas.gradient(band(bottom, top), below, above);
    }
    canvas.glow(Vec2::Y * horizon, vec2(7.0, 5.0), GINGER.with_alpha(0.5));
    canvas.polygon(&arc(Vec2::Y * horizon, Vec2::splat(3.3), 0.0, PI).collect::<Vec<_>>(), SUN);
    canvas.gradient(band(-FAR_OUT, horizon), NIGHT, INK);

    let mut strip = |[left, right]: [f32; 2], colour| {
        canvas.polygon(&[floor(left, NEAR), floor(right, NEAR), floor(right, BACK), floor(left, BACK)], colour);
    };
    strip([-1.45, 1.45], MINT);
    strip([-1.42, 1.42], PLUM);
    strip([-1.0, 1.0], SAND);
    for board in (-6..6i8).map(|board| (f32::from(board) + 0.25) / 6.0) {
        strip([board, board + 1.0 / 12.0], blend(SAND, GINGER, 0.22));
    }
    for arrow in (-3..=3i8).map(f32::from) {
        let (across, depth) = (arrow / 4.0, 1.42 - 0.06 * arrow.abs());
        canvas.polygon(&[floor(across - 0.04, depth), floor(across + 0.04, depth), floor(across, depth + 0.13)], ROSE);
    }

    let (rolled, since) = (time / ROLL, (time - ROLL).max(0.0));
    let depth = 0.85.lerp(HEAD, rolled);
    if depth > HEAD {
        ball(canvas, rolled, depth);
    }
    for (index, &(across, back)) in GRID.iter().enumerate().rev() {
        let (depth, across) = (HEAD + 0.2 * f32::from(back), 0.29 * f32::from(across));
        let (flown, way) =
            ((since - 0.05 * f32::from(back)).max(0.0), across + 0.25 * (2.4 * index as f32).sin() - 0.1);
        let flight = vec2(7.0 * way, 7.0 + 2.0 * (1.7 * index as f32).cos() - 7.0 * flown) * flown;
        let size = 13.0 / depth * (ease(time, [0.0, 0.3]) - ease(flown, [0.7, 1.2]));
        if size > 0.01 {
            canvas.within(floor(across, depth) + flight, -9.0 * way * flown, Vec2::splat(size), skittle);
        }
    }
    if depth <= HEAD {
        ball(canvas, rolled, depth);
    }
}

fn skittle(canvas: &mut Canvas) {
    // The slices have soft edges, which must not show as seams.
    let overlap = 2.0 * canvas.pixel();
    for (swell, fill) in [(0.006, None), (0.0, Some(CREAM))] {
        for (from, to) in pin::outline().zip(pin::outline().skip(1)) {
            let colour = fill.map_or(INK, |fill| if (0.23..0.26).contains(&from.y) { CORAL } else { fill });
            let [from, to] = [from - Vec2::Y * (overlap + swell), to + Vec2::Y * swell].map(|at| at + Vec2::X * swell);
            canvas.polygon(&[from * vec2(-1.0, 1.0), from, to, to * vec2(-1.0, 1.0)], colour);
        }
    }
}

fn ball(canvas: &mut Canvas, rolled: f32, depth: f32) {
    let radius = 1.45 / depth * (1.0 - ease(depth, [BACK - 0.4, BACK]));
    if radius > 0.01 {
        let foot = floor(0.1 + 0.45 * (PI * rolled.min(1.0).powf(1.5)).sin(), depth);
        canvas.ellipse(foot, vec2(radius, 0.25 * radius), INK.with_alpha(0.35));
        canvas.within(foot + Vec2::Y * radius, 0.0, Vec2::splat(radius), |canvas| {
            canvas.disc(Vec2::ZERO, 1.04, INK);
            canvas.disc(Vec2::ZERO, 0.97, SEA);
            canvas.glow(vec2(-0.25, 0.3), Vec2::splat(0.6), SKY);
            for hole in [vec2(-0.2, 0.55), vec2(0.2, 0.55), vec2(0.0, 0.1)] {
                canvas.disc(Vec2::from_angle(12.0 * rolled).rotate(hole), 0.12, NIGHT);
            }
        });
    }
}
