//! Sound, shards and announcements, from what the physics and the rules report.

use super::pieces::{colour_of, label_of};
use crate::{
    games::breakout::{Brick, COURT, Call, Game, Kind, PADDLE, Phase, Setup, court::BRICK},
    kit::{
        cabinet::{decor::Decor, panel::Panel},
        draw::{canvas::Canvas, effects::Effects, theme::*},
        shell::sound::{Sound, Speaker},
    },
};
use bevy::prelude::*;
use bevy_carom::d2::Impact;

/// Seconds for which a brick's pieces fall.
const SHARDS: f32 = 0.6;
/// A run of bricks climbs this pentatonic scale.
const SCALE: [f32; 10] = [0.5, 0.561, 0.63, 0.749, 0.841, 1.0, 1.122, 1.26, 1.498, 1.682];

/// The view's state between frames.
#[derive(Resource, Default)]
pub struct Show {
    /// The level that was last announced.
    pub level: Option<usize>,
    /// The times when its wall was laid, and when a ball last left the paddle.
    pub laid: f32,
    pub returned: f32,
    /// Bricks that have broken, and when.
    broken: Vec<(Brick, f32)>,
}

pub fn paint_shards(canvas: &mut Canvas, show: &Show, now: f32) {
    for &(brick, then) in &show.broken {
        let mut random = fastrand::Rng::with_seed((31 * brick.cell.x + brick.cell.y) as u64);
        let age = now - then;
        for corner in [vec2(-1.0, -1.0), vec2(0.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), Vec2::Y, Vec2::ONE] {
            let thrown = corner * 2.5 + vec2(random.f32() - 0.5, random.f32()) * 4.0;
            let at = brick.place() + 0.3 * corner * BRICK + thrown * age + Vec2::NEG_Y * 16.0 * age * age;
            let size = Vec2::splat(0.3 * (1.0 - age / SHARDS));
            canvas.within(at, thrown.x * 3.0 * age, size, |canvas| {
                let colour = blend(Color::WHITE, colour_of(brick.kind), 10.0 * age);
                canvas.polygon(&[vec2(-1.0, -0.8), vec2(1.1, -0.6), vec2(0.7, 0.8), vec2(-0.8, 0.7)], colour);
            });
        }
    }
}

/// The rules announce the paddle and the bricks, which leaves the walls and steel.
pub fn to_impacts(
    mut impacts: MessageReader<Impact>,
    bricks: Query<&Brick>,
    (mut effects, mut speaker): (ResMut<Effects>, ResMut<Speaker>),
) {
    for impact in impacts.read() {
        if bricks.iter_many([impact.entity, impact.other]).any(|brick| brick.kind == Kind::Steel) {
            effects.ripple(impact.point, 1.0, CREAM);
            speaker.play(Sound::Knock, 0.5, 2.6);
        } else if !COURT.inflate(-0.01).contains(impact.point) {
            effects.ripple(impact.point, 0.9, HAZE);
            speaker.play(Sound::Knock, 0.3, 0.7);
        }
    }
}

pub fn to_calls(
    mut calls: MessageReader<Call>,
    (setup, game, time): (Res<Setup>, Res<Game>, Res<Time>),
    (mut show, mut decor, mut panel): (ResMut<Show>, ResMut<Decor>, ResMut<Panel>),
    (mut effects, mut speaker): (ResMut<Effects>, ResMut<Speaker>),
) {
    let now = time.elapsed_secs();
    show.broken.retain(|(_, then)| now - then < SHARDS);
    let mut announce = |words: &str, colour| panel.banner = (words.into(), colour, now);
    if game.phase == Phase::Serve && show.level.replace(game.level) != Some(game.level) {
        show.laid = now;
        announce(&format!("Level {}", game.level + 1), CREAM);
    }
    for &call in calls.read() {
        match call {
            Call::Return(at) => {
                show.returned = now;
                effects.sparks(at, Vec2::Y * 1.4, 5, CREAM);
                speaker.play(Sound::Pop, 0.7, game.speed / setup.levels.levels[0].speed);
            }
            Call::Crack(brick) => {
                effects.sparks(brick.place(), Vec2::NEG_Y * 1.6, 6, colour_of(brick.kind));
                speaker.play(Sound::Clack, 0.6, 1.2);
            }
            Call::Break(brick, points) => {
                show.broken.push((brick, now));
                effects.jolt(1.5);
                speaker.play(Sound::Bell, 0.5, SCALE[(game.run as usize).clamp(1, SCALE.len()) - 1]);
                if game.run > 2 {
                    decor.float(points, brick.place(), 0.45, CREAM, now);
                }
                if brick.kind == Kind::Bomb {
                    effects.ripple(brick.place(), 4.5, GINGER);
                    effects.jolt(7.0);
                    speaker.play(Sound::Thud, 1.0, 0.8);
                }
            }
            Call::Caught(gift) => {
                let (_, name, colour) = label_of(gift);
                announce(name, colour);
                speaker.play(Sound::Point, 0.7, 1.0);
            }
            Call::Miss => {
                if game.lives == 1 {
                    announce("Last life", CORAL);
                }
                effects.jolt(9.0);
                speaker.play(Sound::Sigh, 0.8, 1.0);
            }
            Call::Clear(bonus) => {
                announce(&format!("Cleared! +{}", grouped(bonus as usize)), SUN);
                effects.confetti(Vec2::Y * PADDLE.0, COURT.height() * 0.8, 120);
                speaker.play(Sound::Fanfare, 0.8, 1.0);
            }
        }
    }
}
