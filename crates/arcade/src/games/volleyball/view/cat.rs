//! The cats. One is drawn facing +x with its feet at the origin, 22 units wide and 32 tall.

use crate::{
    games::volleyball::Side,
    kit::draw::{
        canvas::{Canvas, arc, bend},
        theme::{CORAL, CREAM, GINGER, INK, MINT, PLUM, ROSE, SKY, SUN, blend},
    },
};
use bevy::prelude::*;
use std::f32::consts::{PI, TAU};

pub const HEIGHT: f32 = 32.0;
const OUTLINE: f32 = 0.85;
const HEAD: Vec2 = Vec2::new(0.0, 21.8);
const HEAD_RADII: Vec2 = Vec2::new(10.8, 9.4);

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mood {
    #[default]
    Keen,
    /// At the moment of a hit.
    Straining,
    Happy,
    Sad,
}

/// How a cat holds itself. Directions are the world's.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    pub mood: Mood,
    /// Towards what it watches, at most 1 long.
    pub gaze: Vec2,
    /// Its speed as a share of its top speed, signed.
    pub run: f32,
    /// How far its paws are raised, from 0 to 1.
    pub reach: f32,
    /// Positive is flattened, negative drawn out.
    pub squash: f32,
    /// Seconds, for everything that wags and blinks.
    pub time: f32,
}

struct Coat {
    fur: Color,
    markings: Color,
    band: Color,
    iris: Color,
    tabby: bool,
}

pub fn colour(side: Side) -> Color {
    [GINGER, SKY][side as usize]
}

pub fn paint(canvas: &mut Canvas, side: Side, feet: Vec2, height: f32, pose: Pose) {
    let fur = colour(side);
    let coat = match side {
        Side::Left => Coat { fur, markings: blend(fur, ROSE, 0.5), band: MINT, iris: MINT, tabby: true },
        Side::Right => Coat { fur, markings: blend(fur, PLUM, 0.5), band: CORAL, iris: SUN, tabby: false },
    };
    let facing = vec2(side.forward(), 1.0);
    // The two should not blink and wag in time.
    let time = pose.time + 1.7 * side as u8 as f32;
    let own = Pose { gaze: pose.gaze * facing, run: pose.run * facing.x, time, ..pose };
    let squash = pose.squash + 0.012 * (3.0 * time).sin();
    let scale = facing * vec2(1.0 + squash, 1.0 - squash) * height / HEIGHT;
    canvas.within(feet, -0.1 * pose.run, scale, |canvas| {
        tail(canvas, &coat, own);
        arms(canvas, &coat, own);
        body(canvas, &coat, own);
        let slump = if pose.mood == Mood::Sad { 1.6 } else { 0.0 };
        let bob = 0.5 * own.run.abs() * (36.0 * time).sin() - slump;
        let tilt = 0.1 * own.gaze.y * own.gaze.x - 0.07 * slump;
        canvas.within(HEAD + Vec2::Y * bob, tilt, Vec2::ONE, |canvas| head(canvas, &coat, own));
    });
}

fn blob(canvas: &mut Canvas, centre: Vec2, radii: Vec2, colour: Color) {
    canvas.ellipse(centre, radii + OUTLINE, INK);
    canvas.ellipse(centre, radii, colour);
}

fn limb(canvas: &mut Canvas, path: impl Iterator<Item = Vec2> + Clone, width: f32, colour: Color) {
    canvas.curve(path.clone(), width + 2.0 * OUTLINE, INK);
    canvas.curve(path, width, colour);
}

fn tail(canvas: &mut Canvas, coat: &Coat, pose: Pose) {
    let wag = (pose.time * if pose.mood == Mood::Happy { 14.0 } else { 3.5 }).sin();
    let tip = match pose.mood {
        Mood::Sad => vec2(-18.0, 1.8),
        _ => vec2(-15.5 + 2.0 * wag - 3.0 * pose.run, 15.0 - 3.0 * pose.run.abs()),
    };
    let path = bend(vec2(-5.0, 4.5), vec2(-15.0 - wag, 2.5), tip);
    limb(canvas, path.clone(), 3.4, coat.fur);
    canvas.curve(path.skip(11), 3.4, if coat.tabby { CREAM } else { coat.markings });
}

fn body(canvas: &mut Canvas, coat: &Coat, pose: Pose) {
    blob(canvas, vec2(0.0, 8.8), vec2(7.8, 7.6), coat.fur);
    canvas.ellipse(vec2(1.2, 7.6), vec2(4.6, 5.2), CREAM);
    for (x, phase) in [(-3.8, 0.0), (4.2, PI)] {
        let stride = Vec2::from_angle(phase - 18.0 * pose.time * pose.run.signum()) * pose.run.abs();
        let foot = vec2(x + 2.8 * stride.x, 2.0 + 2.2 * stride.y.max(0.0));
        blob(canvas, foot, vec2(3.0, 1.7), CREAM);
    }
}

fn arms(canvas: &mut Canvas, coat: &Coat, pose: Pose) {
    let cheer = if pose.mood == Mood::Happy { 0.9 + 0.1 * (14.0 * pose.time).sin() } else { 0.0 };
    for out in [-1.0, 1.0] {
        let swing = 1.5 * out * pose.run * (18.0 * pose.time).sin();
        let paw = vec2(10.0 * out + swing, 8.0).lerp(vec2(13.4 * out, 17.5), pose.reach.max(cheer));
        limb(canvas, bend(vec2(5.0 * out, 12.0), vec2(paw.x - out, 11.4), paw), 3.0, coat.fur);
        canvas.disc(paw, 1.5, CREAM);
    }
}

/// Drawn about the middle of the head.
fn head(canvas: &mut Canvas, coat: &Coat, pose: Pose) {
    let flutter = (11.0 * pose.time).sin() * (0.4 + pose.run.abs());
    for drop in [0.0, 3.2] {
        let end = vec2(-15.0 + 0.3 * drop, 5.0 - drop + flutter);
        limb(canvas, bend(vec2(-9.0, 4.4), vec2(-12.5, 5.4 - flutter - 0.3 * drop), end), 1.5, coat.band);
    }
    let ears = [-1.0, 1.0].map(|out: f32| {
        let tip = if pose.mood == Mood::Sad { vec2(13.5, 7.0) } else { vec2(8.8, 13.0) };
        [vec2(9.2, 3.0), tip, vec2(2.2, 8.0), vec2(9.2, 3.0)].map(|corner| corner * vec2(out, 1.0))
    });
    for (grown, fill) in [(OUTLINE, None), (0.0, Some(coat.fur))] {
        for ear in &ears {
            let colour = fill.map_or(INK, |fur| if coat.tabby { fur } else { coat.markings });
            canvas.polygon(&ear[..3], colour);
            canvas.lines(ear, 1.6 + 2.0 * grown, colour);
            let middle = (ear[0] + ear[1] + ear[2]) / 3.0;
            canvas.polygon(&ear.map(|corner| corner.lerp(middle, 0.3))[..3], blend(CORAL, CREAM, 0.4));
        }
        canvas.ellipse(Vec2::ZERO, HEAD_RADII + grown, fill.unwrap_or(INK));
    }
    if coat.tabby {
        for (x, length) in [(-2.0, 1.0), (0.6, 1.5), (3.2, 0.8)] {
            let top = 8.6 - 0.05 * x * x;
            canvas.lines(&[vec2(x, top), vec2(x, top - length)], 1.3, coat.markings);
        }
        for y in [-0.2, -2.6] {
            canvas.lines(&[vec2(-9.9, y), vec2(-8.0, y - 0.2)], 1.2, coat.markings);
        }
    }
    limb(canvas, bend(vec2(-9.0, 4.2), vec2(0.0, 6.4), vec2(9.0, 4.2)), 1.9, coat.band);
    canvas.within(vec2(0.9, -0.4) + pose.gaze * vec2(0.8, 0.7), 0.0, Vec2::ONE, |canvas| face(canvas, coat, pose));
}

fn face(canvas: &mut Canvas, coat: &Coat, pose: Pose) {
    canvas.ellipse(vec2(0.0, -4.9), vec2(4.4, 3.1), CREAM);
    for out in [-1.0, 1.0] {
        canvas.within(vec2(4.2 * out, -0.3), 0.0, vec2(out, 1.0), |canvas| {
            canvas.ellipse(vec2(2.3, -3.7), vec2(1.6, 1.0), CORAL.with_alpha(0.6));
            eye(canvas, coat, Pose { gaze: pose.gaze * vec2(out, 1.0), ..pose });
            for (from, to) in [(vec2(4.2, -3.0), vec2(9.0, -2.0)), (vec2(4.0, -4.3), vec2(8.6, -5.2))] {
                canvas.lines(&[from, to], 0.38, CREAM);
            }
        });
    }
    let nose = [vec2(-0.8, -2.9), vec2(0.8, -2.9), vec2(0.0, -3.7), vec2(-0.8, -2.9)];
    canvas.lines(&nose, 0.8, ROSE);
    if matches!(pose.mood, Mood::Happy | Mood::Straining) {
        canvas.ellipse(vec2(0.0, -5.9), vec2(1.6, 1.6), INK);
        canvas.ellipse(vec2(0.0, -6.5), vec2(1.0, 0.7), CORAL);
    }
    if pose.mood == Mood::Sad {
        canvas.curve(arc(vec2(0.0, -6.4), vec2(1.6, 1.3), 0.3, PI - 0.3), 0.55, INK);
        let fall = (1.5 * pose.time).fract();
        canvas.ellipse(vec2(5.4, -2.6 - 4.0 * fall), vec2(0.8, 1.2), MINT.with_alpha(1.0 - fall * fall));
    } else {
        for x in [-1.15, 1.15] {
            canvas.curve(arc(vec2(x, -4.2), vec2(1.15, 1.0), PI, TAU), 0.55, INK);
        }
    }
}

/// Drawn about the middle of the eye, with the nose towards -x.
fn eye(canvas: &mut Canvas, coat: &Coat, pose: Pose) {
    let blinking = pose.time % 3.7 > 3.56;
    match pose.mood {
        Mood::Happy => canvas.curve(arc(vec2(0.0, -0.8), vec2(2.0, 2.0), 0.2, PI - 0.2), 0.95, INK),
        Mood::Straining => canvas.lines(&[vec2(1.7, 1.5), vec2(-1.5, 0.0), vec2(1.7, -1.3)], 0.95, INK),
        Mood::Keen if !blinking => {
            canvas.ellipse(Vec2::ZERO, vec2(2.7, 3.0), INK);
            canvas.ellipse(Vec2::ZERO, vec2(2.2, 2.5), blend(coat.iris, CREAM, 0.5));
            let pupil = pose.gaze * 0.75;
            canvas.ellipse(pupil, vec2(1.55, 1.95), INK);
            canvas.disc(pupil + vec2(0.0, 0.85), 0.62, CREAM);
        }
        _ => canvas.curve(arc(vec2(0.0, 0.4), vec2(2.0, 1.4), PI + 0.2, TAU - 0.2), 0.95, INK),
    }
}
