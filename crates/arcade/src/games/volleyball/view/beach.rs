//! The beach at sunset, and the things on it. Units are those of match rules; the sand's line is y = 0.

use crate::kit::draw::{
    canvas::{Canvas, arc, bend},
    theme::{CORAL, CREAM, INK, MINT, NIGHT, PLUM, ROSE, SAND, SEA, SUN, blend},
};
use bevy::prelude::*;
use std::f32::consts::{PI, TAU};

const SHORE: f32 = 0.55;
const HORIZON: f32 = 2.35;
const SUN_CENTRE: Vec2 = Vec2::new(2.9, 2.75);
/// Far enough to fill any window.
const FAR: f32 = 200.0;

fn band(canvas: &mut Canvas, (bottom, below): (f32, Color), (top, above): (f32, Color)) {
    canvas.gradient(Rect::new(-FAR, bottom, FAR, top), below, above);
}

/// The same scatter of points in a box at every call, each with a number from 0 to 1.
fn sprinkle(count: usize, area: Rect) -> impl Iterator<Item = (Vec2, f32)> {
    let mut random = fastrand::Rng::with_seed(count as u64);
    (0..count).map(move |_| (area.min + area.size() * vec2(random.f32(), random.f32()), random.f32()))
}

pub fn paint(canvas: &mut Canvas, time: f32) {
    sky(canvas, time);
    sea(canvas, time);
    band(canvas, (-FAR, blend(SAND, ROSE, 0.4)), (-2.2, blend(SAND, ROSE, 0.4)));
    band(canvas, (-2.2, blend(SAND, ROSE, 0.4)), (0.1, SAND));
    band(canvas, (0.1, SAND), (SHORE, blend(SAND, ROSE, 0.2)));
    let surf = (-160..=160i16).map(|index| {
        let x = 0.15 * f32::from(index);
        let lap = 0.035 * (1.7 * x + 0.9 * time).sin() + 0.02 * (3.9 * x - 1.3 * time).sin();
        (vec2(x, SHORE + lap), 0.13 + lap, blend(CREAM, MINT, 0.2))
    });
    canvas.ribbon(&surf.collect::<Vec<_>>());
    for (at, size) in sprinkle(150, Rect::new(-18.0, -2.4, 18.0, 0.25)) {
        canvas.ellipse(at, vec2(0.05, 0.022) * (0.6 + size), ROSE.with_alpha(0.35));
    }
    // Only an upright window shows these ripples in the sand, which grow as they come nearer.
    for (at, size) in sprinkle(60, Rect::new(-9.0, -24.0, 9.0, -2.6)) {
        let half = vec2(0.4 - 0.04 * at.y, 0.0) * (0.6 + size);
        canvas.curve(bend(at - half, at + 0.4 * half.perp(), at + half), 0.07 - 0.003 * at.y, blend(SAND, ROSE, 0.25));
    }
    for (root, lean, height) in [(-7.5, 1.0, 4.9), (-9.6, -1.0, 4.0), (7.7, -1.0, 4.3), (10.4, 1.0, 5.0)] {
        canvas.within(vec2(root, 0.32), 0.0, vec2(lean, 1.0), |canvas| palm(canvas, height, time + root));
    }
}

fn sky(canvas: &mut Canvas, time: f32) {
    let stops = [(HORIZON, blend(CORAL, SUN, 0.45)), (3.3, CORAL), (4.7, ROSE), (6.6, PLUM), (9.0, INK), (FAR, NIGHT)];
    // Short bands, because the renderer's own blend is not even to the eye.
    for pair in stops.windows(2) {
        let stop = |share: f32| (pair[0].0.lerp(pair[1].0, share), blend(pair[0].1, pair[1].1, share));
        for share in [0.0, 0.25, 0.5, 0.75] {
            band(canvas, stop(share), stop(share + 0.25));
        }
    }
    for (at, phase) in sprinkle(260, Rect::new(-18.0, 5.6, 18.0, 15.0)) {
        let twinkle = 0.6 + 0.4 * (time * (1.0 + 2.0 * phase) + TAU * phase).sin();
        let shine = twinkle * ((at.y - 5.6) / 2.5).min(1.0);
        canvas.disc(at, 0.012 + 0.022 * phase, CREAM.with_alpha(shine));
    }
    canvas.glow(SUN_CENTRE, vec2(4.2, 3.0), SUN.with_alpha(0.3));
    canvas.disc(SUN_CENTRE, 1.25, SUN);
    for (x, y, size) in
        [(-4.6, 4.55, 1.0), (4.0, 3.35, 0.7), (5.6, 5.3, 0.8), (-1.2, 3.3, 0.5), (-12.0, 3.9, 0.9), (13.0, 4.4, 1.0)]
    {
        let drifted = (x + 0.08 * size * time + 18.0).rem_euclid(36.0) - 18.0;
        let colour = blend(blend(CORAL, CREAM, 0.45), blend(ROSE, CORAL, 0.3), (y - 3.2) / 2.0);
        canvas.within(vec2(drifted, y), 0.0, Vec2::splat(size), |canvas| {
            for (from, to, rise) in [(-1.3, 1.2, 0.0), (-0.6, 0.5, 0.22), (0.3, 1.9, -0.2)] {
                canvas.lines(&[vec2(from, rise), vec2(to, rise)], 0.3, colour);
            }
        });
    }
    for (x, width, height) in [(-5.2, 1.9, 0.55), (-3.4, 1.3, 0.3), (11.5, 2.4, 0.5)] {
        canvas.ellipse(vec2(x, HORIZON - 0.3), vec2(width, height + 0.3), blend(ROSE, PLUM, 0.45));
    }
}

fn sea(canvas: &mut Canvas, time: f32) {
    band(canvas, (SHORE, blend(SEA, MINT, 0.22)), (1.4, SEA));
    band(canvas, (1.4, SEA), (HORIZON, blend(SEA, PLUM, 0.7)));
    for row in 0..7u8 {
        let near = f32::from(row);
        let middle = vec2(SUN_CENTRE.x + 0.12 * (1.1 * time + 2.3 * near).sin(), HORIZON - 0.09 - 0.19 * near);
        let half = Vec2::X * (1.15 - 0.14 * near + 0.1 * (0.8 * time + 4.0 * near).sin());
        canvas.lines(&[middle - half, middle + half], 0.06, blend(SUN, blend(CORAL, SEA, 0.3), near / 6.0));
    }
    for (at, phase) in sprinkle(70, Rect::new(-18.0, SHORE + 0.25, 18.0, HORIZON - 0.1)) {
        let swell = (0.9 * time + TAU * phase).sin().max(0.0);
        let half = Vec2::X * (0.1 + 0.2 * swell);
        canvas.ribbon(&[at - half, at + half].map(|end| (end, 0.03, MINT.with_alpha(0.25 * swell))));
    }
}

fn palm(canvas: &mut Canvas, height: f32, time: f32) {
    let colour = blend(INK, PLUM, 0.45);
    let crown = vec2(0.9 + 0.04 * (0.8 * time).sin(), height);
    let trunk = bend(Vec2::ZERO, vec2(-0.1, 0.6 * height), crown).zip(0u8..);
    canvas.ellipse(Vec2::ZERO, vec2(0.2, 0.06), colour);
    canvas.ribbon(&trunk.map(|(at, up)| (at, 0.32 - 0.014 * f32::from(up), colour)).collect::<Vec<_>>());
    for angle in [-0.3f32, 0.25, 0.7, 1.1, 2.0, 2.45, 2.9, 3.4] {
        let out = Vec2::from_angle(angle + 0.05 * (1.3 * time + 3.0 * angle).sin());
        let spine = bend(crown, crown + out * 1.15, crown + out * vec2(1.75, 1.3) - Vec2::Y * 0.65).zip(0u8..);
        let width = |along| 0.34 * (PI * f32::from(along) / 12.0).sin().max(0.0);
        canvas.ribbon(&spine.map(|(at, along)| (at, width(along), colour)).collect::<Vec<_>>());
    }
    for nut in [vec2(-0.13, -0.17), vec2(0.15, -0.2)] {
        canvas.disc(crown + nut, 0.13, colour);
    }
}

/// The shadow of something `altitude` above the sand.
pub fn shadow(canvas: &mut Canvas, x: f32, altitude: f32, radius: f32) {
    let size = 1.0 / (1.0 + 0.12 * altitude.max(0.0));
    canvas.ellipse(vec2(x, -0.02), vec2(1.0, 0.22) * radius * size, PLUM.with_alpha(0.5 * size));
}

/// A striped pole standing on the sand.
pub fn pole(canvas: &mut Canvas, x: f32, height: f32, radius: f32, stripe: Color) {
    let ends = [vec2(x, 0.0), vec2(x, height - radius)];
    canvas.lines(&ends, 2.0 * radius + 0.08, INK);
    canvas.lines(&ends, 2.0 * radius, CREAM);
    let stripes = (0u8..).map(|index| 0.25 + 0.6 * f32::from(index)).take_while(|y| y + 0.5 < height);
    for y in stripes {
        let corners = [vec2(-radius, 0.0), vec2(radius, 0.1), vec2(radius, 0.4), vec2(-radius, 0.3)];
        canvas.polygon(&corners.map(|corner| corner + vec2(x, y)), stripe);
    }
}

/// The net, seen at a slant so that its mesh shows. Its middle is at x = 0, `height` high. `sway` is
/// how hard it is shaking.
pub fn net(canvas: &mut Canvas, height: f32, sway: f32) {
    /// From the middle of the net to its far post.
    const DEPTH: Vec2 = Vec2::new(0.26, 0.3);
    const ROWS: u8 = 7;
    const COLUMNS: u8 = 4;

    let post = |canvas: &mut Canvas, foot: Vec2| {
        canvas.within(foot, 0.0, Vec2::ONE, |canvas| pole(canvas, 0.0, height + 0.1, 0.055, CORAL));
    };
    // `across` runs from the near post to the far one, and `up` from the lower tape to the upper.
    let knot = |across: f32, up: f32| {
        let billow = 0.05 * sway * (PI * across).sin();
        DEPTH * (2.0 * across - 1.0) + vec2(billow, (0.4 * height).lerp(height - 0.07, up))
    };
    let cord = |up: f32| (0..=COLUMNS).map(move |column| knot(f32::from(column) / f32::from(COLUMNS), up));

    canvas.lines(&[-DEPTH, DEPTH], 0.2, blend(SAND, PLUM, 0.25));
    post(canvas, DEPTH);
    canvas.polygon(&[knot(0.0, 0.0), knot(1.0, 0.0), knot(1.0, 1.0), knot(0.0, 1.0)], INK.with_alpha(0.45));
    for row in 1..ROWS {
        canvas.curve(cord(f32::from(row) / f32::from(ROWS)), 0.018, CREAM);
    }
    for (bottom, top) in cord(0.0).zip(cord(1.0)) {
        canvas.lines(&[bottom, top], 0.018, CREAM);
    }
    for (up, width) in [(0.0, 0.05), (1.0, 0.11)] {
        canvas.curve(cord(up), width + 0.07, INK);
        canvas.curve(cord(up), width, CREAM);
    }
    post(canvas, -DEPTH);
}

/// A beach ball, drawn out along `stretch` by that vector's length.
pub fn ball(canvas: &mut Canvas, centre: Vec2, radius: f32, spin: f32, stretch: Vec2) {
    let (axis, amount) = (stretch.to_angle(), 1.0 + stretch.length());
    canvas.within(centre, axis, vec2(amount, 1.0 / amount) * radius, |canvas| {
        canvas.disc(Vec2::ZERO, 1.06, INK);
        canvas.disc(Vec2::ZERO, 0.93, CREAM);
        for (colour, third) in [CORAL, MINT, SUN].into_iter().zip(0u8..) {
            let from = spin - axis + TAU * f32::from(third) / 3.0;
            let wedge: Vec<_> =
                arc(Vec2::ZERO, Vec2::splat(0.94), from, from + TAU / 6.0).chain([Vec2::ZERO]).collect();
            canvas.polygon(&wedge, colour);
        }
        canvas.disc(Vec2::ZERO, 0.24, CREAM);
    });
    canvas.curve(arc(centre, Vec2::splat(0.68 * radius), 1.8, 2.6), 0.16 * radius, Color::WHITE);
}
