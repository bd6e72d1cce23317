//! Paints the box, its balls and their trails, and makes their sounds.

use super::panel::Panel;
use crate::{
    games::bounce::{Ball, Hand, Held, PIXELS_PER_METRE, RADIUS, Removed, Tray, Tuning, Wall, hand::BRUSH},
    kit::{
        draw::{
            canvas::Canvas,
            effects::Effects,
            theme::{BRIGHTS, CORAL, CREAM, INK, MINT, NIGHT, PLUM, SEA, SUN, blend},
        },
        shell::{
            controls::Controls,
            sound::{Sound, Speaker},
        },
    },
};
use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_carom::d2::{Impact, Physics};
use std::{collections::VecDeque, sync::LazyLock};

/// With more balls than this, only this many leave trails.
const MAX_TRAILS: usize = 100;
/// A trail is sampled within each step, so that it keeps the corners of its bounces.
const SAMPLES_PER_STEP: usize = 3;
const TRAIL_SAMPLES: usize = 40 * SAMPLES_PER_STEP;
/// Balls under this many pixels in radius are plain dots.
const DETAIL_PIXELS: f32 = 6.0;
/// Impacts to take note of in a frame. More would be neither seen nor heard.
const IMPACTS_NOTED: usize = 12;

/// The colour at a place from 0 to 1 along the palette.
fn shade(hue: f32) -> Color {
    const SHADES: usize = 64;
    static RAMP: LazyLock<[LinearRgba; SHADES]> = LazyLock::new(|| {
        std::array::from_fn(|index| {
            let along = (index * (BRIGHTS.len() - 1)) as f32 / SHADES as f32;
            blend(BRIGHTS[along as usize], BRIGHTS[along as usize + 1], along.fract()).into()
        })
    });
    RAMP[((hue * SHADES as f32) as usize).min(SHADES - 1)].into()
}

/// Where some of the balls have been, newest first.
#[derive(Resource, Default)]
pub struct Trails(EntityHashMap<VecDeque<Vec2>>);

pub fn reset(mut commands: Commands) {
    commands.insert_resource(Trails::default());
}

pub fn record(mut trails: ResMut<Trails>, physics: Res<Physics>, balls: Query<Entity, With<Ball>>) {
    trails.0.retain(|&ball, _| balls.contains(ball));
    if trails.0.len() < MAX_TRAILS {
        for ball in balls.iter().step_by(balls.iter().len() / MAX_TRAILS + 1) {
            if trails.0.len() < MAX_TRAILS {
                trails.0.entry(ball).or_default();
            }
        }
    }
    for (&ball, trail) in &mut trails.0 {
        let Some(body) = physics.body(ball) else { continue };
        for sample in 0..SAMPLES_PER_STEP {
            trail.push_front(body.pose_at(sample as f32 / SAMPLES_PER_STEP as f32).position);
        }
        trail.truncate(TRAIL_SAMPLES);
    }
}

pub fn react(
    mut impacts: MessageReader<Impact>,
    mut removed: MessageReader<Removed>,
    balls: Query<&Ball>,
    mut effects: ResMut<Effects>,
    mut speaker: ResMut<Speaker>,
) {
    /// A pentatonic scale, so that any two balls sound well together.
    const PITCHES: [f32; 8] = [0.667, 0.75, 0.833, 1.0, 1.125, 1.333, 1.5, 1.667];
    /// The closing speed of a full-strength hit.
    const HARD: f32 = 9.0;

    let crowd = (balls.iter().len() as f32 / 12.0).max(1.0).sqrt();
    for impact in impacts.read().take(IMPACTS_NOTED) {
        let Some(ball) = balls.iter_many([impact.entity, impact.other]).next() else { continue };
        let force = (impact.speed / HARD).min(1.0);
        if force > 0.08 {
            let pitch = PITCHES[((ball.0 * PITCHES.len() as f32) as usize).min(PITCHES.len() - 1)];
            speaker.play(Sound::Knock, force / crowd, pitch);
            // The more balls, the harder a hit must be to ripple.
            if force > 0.22 * crowd {
                effects.ripple(impact.point, RADIUS * (0.4 + force), shade(ball.0).with_alpha(0.6));
            }
        }
    }
    impacts.clear();
    for Removed(at, ball) in removed.read() {
        effects.ripple(*at, 2.0 * RADIUS, shade(ball.0));
        speaker.play(Sound::Pop, 0.4, 1.6);
    }
}

fn backdrop(canvas: &mut Canvas, area: Rect) {
    canvas.gradient(area, blend(INK, PLUM, 0.35), blend(NIGHT, INK, 0.6));
    let (first, last) = (area.min.ceil().as_ivec2(), area.max.floor().as_ivec2());
    for (x, y) in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| (x, y))) {
        canvas.disc(ivec2(x, y).as_vec2(), 0.016, PLUM);
    }
}

/// A band that fades from a ball back along its path.
fn streak(canvas: &mut Canvas, path: impl Iterator<Item = Vec2>, width: f32, colour: Color) {
    let band = path.zip(0..TRAIL_SAMPLES).map(|(at, age)| {
        let fresh = 1.0 - age as f32 / TRAIL_SAMPLES as f32;
        (at, width * fresh, colour.with_alpha(0.7 * fresh * fresh))
    });
    canvas.ribbon(&band.collect::<Vec<_>>());
}

/// A ball with a shine, and a spot that shows it turn.
fn marble(canvas: &mut Canvas, at: Vec2, radius: f32, facing: Vec2, colour: Color) {
    canvas.disc(at, radius, blend(colour, PLUM, 0.28));
    canvas.disc(at + vec2(-0.07, 0.09) * radius, 0.87 * radius, colour);
    canvas.disc(at + facing * 0.58 * radius, 0.13 * radius, blend(colour, PLUM, 0.4));
    canvas.ellipse(at + vec2(-0.34, 0.44) * radius, vec2(0.22, 0.17) * radius, CREAM.with_alpha(0.85));
}

/// Light along a wall: cold if it takes energy, hot if it gives it.
fn wall_glow(canvas: &mut Canvas, tuning: &Tuning, wall: Wall, chosen: bool) {
    let excess = tuning.walls[wall as usize].restitution - 1.0;
    let colour = if excess > 0.0 { blend(SUN, CORAL, 2.0 * excess) } else { blend(MINT, SEA, -2.0 * excess) };
    let (out, half) = (wall.outward(), 0.5 * tuning.window / PIXELS_PER_METRE);
    let [a, b] = [-1.0, 1.0].map(|way| half + (out + way * out.perp()) * half);
    let (edge, inward) = (colour.with_alpha(if chosen { 0.5 } else { 0.07 }), -out * 0.16);
    canvas.patch([(a, edge), (b, edge), (b + inward, colour.with_alpha(0.0)), (a + inward, colour.with_alpha(0.0))]);
    canvas.ribbon(&[a, b].map(|end| (end, 0.03, colour)));
}

pub fn paint(
    mut canvas: ResMut<Canvas>,
    (tuning, tray, hand): (Res<Tuning>, Res<Tray>, Res<Hand>),
    (trails, panel, time): (Res<Trails>, Res<Panel>, Res<Time<Fixed>>),
    controls: Controls,
    balls: Query<(&Ball, &Transform)>,
    held: Query<&Transform, With<Held>>,
) {
    let area = canvas.frame(Rect::from_corners(Vec2::ZERO, tuning.window / PIXELS_PER_METRE * tray.zoom));
    // The backdrop and the pointer look the same at any zoom.
    let unzoomed = Vec2::splat(tray.zoom);
    canvas.within(Vec2::ZERO, 0.0, unzoomed, |canvas| {
        backdrop(canvas, Rect::from_corners(Vec2::ZERO, area.max / unzoomed));
        for wall in Wall::ALL {
            wall_glow(canvas, &tuning, wall, panel.chosen == Some(wall) && !panel.hidden);
        }
    });
    // The newest samples are from later in the step than this frame shows.
    let ahead = SAMPLES_PER_STEP.saturating_sub(1 + (time.overstep_fraction() * SAMPLES_PER_STEP as f32) as usize);
    for (&entity, trail) in &trails.0 {
        if let Ok((ball, place)) = balls.get(entity) {
            let path = [place.translation.truncate()].into_iter().chain(trail.iter().copied().skip(ahead));
            streak(&mut canvas, path, (0.3 * RADIUS).max(0.025 * tray.zoom), shade(ball.0));
        }
    }
    let detailed = RADIUS * PIXELS_PER_METRE / tray.zoom > DETAIL_PIXELS;
    for (ball, place) in &balls {
        if detailed {
            marble(&mut canvas, place.translation.truncate(), RADIUS, place.right().truncate(), shade(ball.0));
        } else {
            canvas.disc(place.translation.truncate(), RADIUS, shade(ball.0));
        }
    }
    for place in &held {
        canvas.ring(place.translation.truncate(), RADIUS + 0.06 * tray.zoom, 0.03 * tray.zoom, CREAM);
    }
    canvas.within(hand.at, 0.0, unzoomed, |canvas| {
        if hand.erase || hand.pour {
            canvas.ring(Vec2::ZERO, BRUSH, 0.02, if hand.erase { CORAL } else { MINT });
        } else if controls.on_gamepad() {
            canvas.ring(Vec2::ZERO, 0.1, 0.03, CREAM);
        }
    });
}

/// The picture in the menu: a row of balls, each bouncing a little faster than the last.
pub fn poster(canvas: &mut Canvas, time: f32) {
    const BALLS: u8 = 11;
    const SIZE: f32 = 0.34;
    const FLOOR: f32 = -3.6;

    backdrop(canvas, Rect::new(-24.0, -14.0, 16.0, 14.0));
    canvas.lines(&[vec2(-4.6, FLOOR - 0.04), vec2(4.6, FLOOR - 0.04)], 0.08, CREAM);
    for index in 0..BALLS {
        let hue = f32::from(index) / f32::from(BALLS - 1);
        let period = 2.0 - 0.55 * hue;
        let place = |time: f32| {
            let flown = (time / period).rem_euclid(1.0);
            vec2(8.2 * (hue - 0.5), FLOOR + SIZE + 7.2 * period * period * flown * (1.0 - flown))
        };
        streak(canvas, (0u8..).map(|age| place(time - 0.004 * f32::from(age))), 0.4 * SIZE, shade(hue));
        marble(canvas, place(time), SIZE, Vec2::from_angle(time + 5.0 * hue), shade(hue));
    }
}
