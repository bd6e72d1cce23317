//! The night behind a game, the trails of its balls, and the points that float up from it.

use super::lettering;
use crate::kit::draw::{
    canvas::Canvas,
    theme::{CREAM, NIGHT, PLUM, ROSE, SEA},
};
use bevy::{ecs::entity::EntityHashMap, prelude::*};
use std::collections::VecDeque;

/// In seconds.
const TRAIL: f32 = 0.1;
const FLOAT: f32 = 0.9;

/// Fills all that is in view.
pub fn night(canvas: &mut Canvas, time: f32) {
    let view = Rect::from_corners(canvas.to_world(Vec2::ZERO), canvas.to_world(canvas.window()));
    canvas.glow(view.min, view.size(), ROSE.with_alpha(0.1));
    canvas.glow(view.max, view.size(), SEA.with_alpha(0.35));
    canvas.glow(view.center(), 0.6 * view.size(), PLUM.with_alpha(0.4));
    stars(canvas, view, 110, time);
}

/// Stars that twinkle, and are in the same places every time.
pub fn stars(canvas: &mut Canvas, sky: Rect, count: u32, time: f32) {
    let mut random = fastrand::Rng::with_seed(count.into());
    for _ in 0..count {
        let (at, size) = (sky.min + sky.size() * vec2(random.f32(), random.f32()), random.f32());
        let light = 0.25 + 0.2 * (time * (0.5 + size) + 40.0 * size).sin();
        canvas.disc(at, canvas.pixel() * (0.6 + size), CREAM.with_alpha(light));
    }
}

/// The view's state between frames.
#[derive(Resource, Default)]
pub struct Decor {
    /// Each ball's recent times and places, newest first.
    trails: EntityHashMap<VecDeque<(f32, Vec2)>>,
    /// Points, with their place, height and colour, and the time when they were won.
    floats: Vec<(u32, Vec2, f32, Color, f32)>,
}

impl Decor {
    /// Paints the streak behind a ball. Call it in every frame.
    pub fn trail(&mut self, canvas: &mut Canvas, (ball, at): (Entity, Vec2), width: f32, colour: Color, now: f32) {
        let trail = self.trails.entry(ball).or_default();
        trail.retain(|&(then, _)| then < now && now - then < TRAIL);
        trail.push_front((now, at));
        let fade = |&(then, at): &(f32, Vec2)| {
            let left = 1.0 - (now - then) / TRAIL;
            (at, width * left, colour.with_alpha(0.4 * left))
        };
        canvas.ribbon(&trail.iter().map(fade).collect::<Vec<_>>());
    }

    /// Sends points floating up.
    pub fn float(&mut self, points: u32, at: Vec2, height: f32, colour: Color, now: f32) {
        self.floats.push((points, at, height, colour, now));
    }
}

pub(super) fn paint(mut decor: ResMut<Decor>, mut canvas: ResMut<Canvas>, time: Res<Time>) {
    let now = time.elapsed_secs();
    decor.trails.retain(|_, trail| trail[0].0 == now);
    decor.floats.retain(|&(points, at, height, colour, since)| {
        let done = ((now - since) / FLOAT).min(1.0);
        let (at, height) = (at + Vec2::Y * 2.0 * height * done.sqrt(), height * (5.0 * (1.0 - done)).min(1.0));
        for (offset, colour) in [(Vec2::NEG_Y * 0.12 * height, NIGHT), (Vec2::ZERO, colour)] {
            lettering::write(&mut canvas, &points.to_string(), at + offset, height.max(f32::EPSILON), colour);
        }
        done < 1.0
    });
}
