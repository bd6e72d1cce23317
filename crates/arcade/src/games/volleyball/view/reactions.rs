//! Sound, sparks and the cats' feelings, from what the physics and the rules report.

use super::{
    cat::{self, Mood},
    court::Layout,
};
use crate::{
    games::volleyball::{Ball, Call, CourtPart, Cue, Game, Phase, Side},
    kit::{
        draw::{
            effects::Effects,
            theme::{CREAM, SUN},
        },
        shell::sound::{Sound, Speaker},
    },
};
use bevy::prelude::*;
use bevy_carom::d2::Velocity;
use std::collections::VecDeque;

/// A twitch that dies away.
#[derive(Clone, Copy, Default)]
pub struct Spring {
    since: f32,
    size: f32,
}

impl Spring {
    fn pluck(&mut self, time: f32, size: f32) {
        *self = Self { since: time, size };
    }

    pub fn at(self, time: f32) -> f32 {
        let age = time - self.since;
        self.size * (-8.0 * age).exp() * (22.0 * age).cos()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Feelings {
    /// A mood, and the time at which it passes.
    pub mood: (Mood, f32),
    pub squash: Spring,
    /// Its running speed and the height of its paws, smoothed.
    pub run: f32,
    pub reach: f32,
}

/// The view's state between frames.
#[derive(Resource, Default)]
pub struct Show {
    pub cats: [Feelings; 2],
    pub net: Spring,
    pub scores: [Spring; 2],
    /// The ball's last dent, and that dent's direction.
    pub dent: (Spring, Vec2),
    /// The ball's painted angle and spin. The real ball is smooth, and does not turn in flight.
    pub spin: (f32, f32),
    /// Recent times and places of the ball, newest first.
    pub trail: VecDeque<(f32, Vec2)>,
    /// An announcement, its colour, and the time at which it ends.
    pub banner: Option<(String, Color, f32)>,
}

pub fn reset(mut commands: Commands) {
    commands.insert_resource(Show::default());
}

pub fn to_impacts(
    mut cues: MessageReader<Cue>,
    (game, time): (Res<Game>, Res<Time>),
    ball: Single<&Velocity, With<Ball>>,
    (cats, parts): (Query<&Side>, Query<&CourtPart>),
    mut show: ResMut<Show>,
    mut effects: ResMut<Effects>,
    mut speaker: ResMut<Speaker>,
) {
    /// A ball that leaves faster than this, in metres a second, was hit hard.
    const SPIKE: f32 = 11.8;

    let (metre, now) = (Layout::of(game.rules).metre, time.elapsed_secs());
    let leaving = ball.linear / metre;
    for cue in cues.read() {
        let Cue::Impact(impact) = cue else { continue };
        let (force, away) = ((impact.speed / metre / 8.0).min(1.0), -impact.normal * metre);
        show.dent.0.pluck(now, 0.3 * force);
        (show.dent.1, show.spin.1) = (impact.normal, -1.6 * leaving.x);
        match (cats.get(impact.other), parts.get(impact.other)) {
            (Ok(&side), _) => {
                let spiked = leaving.length() > SPIKE;
                show.cats[side as usize].mood = (Mood::Straining, now + 0.25);
                show.cats[side as usize].squash.pluck(now, 0.16);
                effects.ripple(impact.point, metre * if spiked { 1.5 } else { 0.9 }, CREAM);
                effects.sparks(impact.point, away * 1.1, if spiked { 16 } else { 7 }, SUN);
                effects.jolt(if spiked { 5.0 } else { 1.5 });
                // The pitch climbs as a rally goes on.
                speaker.play(Sound::Pop, 0.6 + 0.4 * force, 1.0 + 0.03 * game.rally.min(20) as f32);
            }
            (_, Ok(CourtPart::Floor)) => {
                effects.sparks(impact.point, away * 1.3 * force, (18.0 * force) as usize, CREAM);
                speaker.play(Sound::Thud, force, 1.0);
            }
            (_, part) => {
                if part == Ok(&CourtPart::Net) {
                    show.net.pluck(now, -3.0 * force * impact.normal.x.signum());
                }
                effects.ripple(impact.point, 0.6 * metre, CREAM);
                speaker.play(Sound::Knock, 0.7 * force, 0.7);
            }
        }
    }
}

pub fn to_calls(
    mut cues: MessageReader<Cue>,
    (game, time): (Res<Game>, Res<Time>),
    cats: Query<(&Side, &Transform)>,
    mut show: ResMut<Show>,
    mut effects: ResMut<Effects>,
    mut speaker: ResMut<Speaker>,
) {
    /// Seconds for which a point is celebrated.
    const AFTERGLOW: f32 = 1.4;

    let (metre, now) = (Layout::of(game.rules).metre, time.elapsed_secs());
    let voice = |side: Side| [1.0, 1.2][side as usize];
    for cue in cues.read() {
        let Cue::Call(call) = *cue else { continue };
        match call {
            Call::Serve(_) => speaker.play(Sound::Whistle, 0.2, 1.0),
            Call::Touch(_) => {}
            Call::Jump(side) => {
                show.cats[side as usize].squash.pluck(now, -0.14);
                speaker.play(Sound::Hop, 0.3, voice(side));
            }
            Call::Point { winner, at, fault } => {
                let won = matches!(game.phase, Phase::Won(_));
                let until = if won { f32::INFINITY } else { now + AFTERGLOW };
                show.cats[winner as usize].mood = (Mood::Happy, until);
                show.cats[winner.other() as usize].mood = (Mood::Sad, until);
                show.scores[winner as usize].pluck(now, 0.8);
                let words = if fault { "Four touches!".into() } else { format!("{} scores!", winner.name()) };
                show.banner = Some((words, cat::colour(winner), now + AFTERGLOW)).filter(|_| !won);
                effects.ripple(at, 2.2 * metre, cat::colour(winner));
                effects.jolt(7.0);
                for (_, place) in cats.iter().filter(|(side, _)| **side == winner) {
                    let (height, count) = if won { (6.5, 160) } else { (4.0, 36) };
                    effects.confetti(place.translation.truncate(), height * metre, count);
                }
                speaker.play(if won { Sound::Fanfare } else { Sound::Point }, 0.8, 1.0);
                speaker.play(Sound::Meow, 0.5, voice(winner));
            }
        }
    }
}
