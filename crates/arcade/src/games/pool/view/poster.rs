//! The picture in the menu: a break from above, again and again.

use super::{
    balls::{self, BLACK, IVORY},
    room::{BORDER, CLOTH, WOOD},
};
use crate::{
    games::pool::{
        Layout,
        layout::{CUE, EIGHT},
        table::{self, CUSHION, FOOT_SPOT, HALF, HOLE, POCKETS, RADIUS, below},
    },
    kit::{
        draw::{
            canvas::{Canvas, arc},
            theme::{CREAM, GINGER, INK, MINT, NIGHT, PLUM, ROSE, SAND, SUN, blend},
        },
        stage::ease,
    },
};
use bevy::prelude::*;
use std::f32::consts::PI;

/// In seconds: when the cue strikes, when the rack is hit, and when it all begins again.
const STRIKE: f32 = 1.2;
const HIT: f32 = 1.4;
const LOOP: f32 = 6.0;
/// The balls are drawn this much larger than life.
const LARGE: f32 = 1.6;

pub fn paint(canvas: &mut Canvas, time: f32) {
    canvas.gradient(Rect::new(-60.0, -60.0, 60.0, 60.0), INK, INK);
    canvas.glow(Vec2::ZERO, vec2(10.0, 8.0), blend(PLUM, ROSE, 0.5));
    canvas.within(Vec2::ZERO, 0.42, Vec2::splat(3.9), |canvas| {
        furniture(canvas);
        play(canvas, time % LOOP);
    });
}

fn furniture(canvas: &mut Canvas) {
    let table = |centre, beyond: f32| Rect::from_center_half_size(centre, HALF + beyond);
    canvas.rounded(table(vec2(-0.01, -0.07), BORDER), 0.1, NIGHT.with_alpha(0.6));
    canvas.rounded(table(Vec2::ZERO, BORDER), 0.09, WOOD);
    canvas.rounded(table(Vec2::ZERO, CUSHION), 0.01, blend(CLOTH, NIGHT, 0.15));
    canvas.glow(Vec2::ZERO, HALF + CUSHION, blend(CLOTH, MINT, 0.3));
    for pocket in &POCKETS {
        canvas.curve(pocket.wall().map(|angle| pocket.rim(angle)), 0.024, SUN);
        canvas.disc(pocket.centre(), HOLE, BLACK);
    }
    for [from, to] in table::cushions() {
        canvas.polygon(&[from[0], from[1], to[1], to[0]].map(below), blend(CLOTH, MINT, 0.2));
    }
}

fn play(canvas: &mut Canvas, time: f32) {
    // With this seed no ball comes to rest on another.
    let random = &mut fastrand::Rng::with_seed(117);
    let (rack, size) =
        (Layout::rack(random), LARGE * RADIUS * (ease(time, [0.0, 0.3]) - ease(time, [LOOP - 0.3, LOOP])));
    let (head, apex) = (-FOOT_SPOT, FOOT_SPOT - Vec2::X * 0.1);
    let flown = 1.0 - (-1.1 * (time - HIT).max(0.0)).exp();
    for (number, spot) in rack.objects() {
        let start = apex + LARGE * (spot - FOOT_SPOT);
        let way = (start - apex - vec2(0.1, 0.1 * random.f32() - 0.05)).normalize() * (0.5 + 2.5 * random.f32());
        // A path folded at the cushions.
        let most = HALF - LARGE * RADIUS;
        let place = most - ((start + way * flown + most).rem_euclid(4.0 * most) - 2.0 * most).abs();
        ball(canvas, number, place, 4.0 * way.y * flown, size);
    }
    let run = f32::inverse_lerp(STRIKE, HIT, time).clamp(0.0, 1.0);
    ball(canvas, CUE, head.lerp(apex - Vec2::X * 2.0 * LARGE * RADIUS, run) - vec2(0.4, 0.1) * flown, 0.0, size);
    let drawn =
        0.2 * (ease(time, [0.3, STRIKE - 0.15]) - ease(time, [STRIKE - 0.08, STRIKE])) + 0.6 * ease(time, [2.0, 3.0]);
    for (from, to, width, colour) in [(0.0, 0.03, 0.018, CREAM), (0.03, 0.7, 0.022, SAND), (0.7, 1.4, 0.032, GINGER)] {
        canvas.lines(&[from, to].map(|along| head - Vec2::X * (LARGE * RADIUS + drawn + along)), width, colour);
    }
}

fn ball(canvas: &mut Canvas, number: usize, place: Vec2, turn: f32, radius: f32) {
    if radius > 0.001 {
        canvas.disc(place + radius * vec2(0.1, -0.3), radius, NIGHT.with_alpha(0.4));
        canvas.within(place, turn, Vec2::splat(radius), |canvas| {
            canvas.disc(Vec2::ZERO, 1.0, balls::colour(number));
            for pole in [0.5 * PI, 1.5 * PI].into_iter().filter(|_| number > EIGHT) {
                canvas.polygon(&arc(Vec2::ZERO, Vec2::ONE, pole - 0.9, pole + 0.9).collect::<Vec<_>>(), IVORY);
            }
            canvas.disc(Vec2::ZERO, 0.4, IVORY);
        });
    }
}
