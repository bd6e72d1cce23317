//! Sound, sparks and announcements, from what the physics and the rules report.

use crate::{
    games::pinball::{BALLS, Call, Feat, Game, Part, path::MM},
    kit::{
        cabinet::{decor::Decor, panel::Panel},
        draw::{effects::Effects, theme::*},
        shell::sound::{Sound, Speaker},
    },
};
use bevy::{platform::collections::HashMap, prelude::*};
use bevy_carom::d2::Impact;

/// Smaller scores are too frequent to show.
const NOTABLE: u32 = 500;

/// The time when each part last fired.
#[derive(Resource, Default)]
pub struct Flashes(pub HashMap<Part, f32>);

impl Flashes {
    /// From 1 as it fires, down to 0.
    pub fn of(&self, part: Part, now: f32) -> f32 {
        self.0.get(&part).map_or(0.0, |then| (-9.0 * (now - then)).exp())
    }
}

pub fn to_impacts(mut impacts: MessageReader<Impact>, parts: Query<&Part>, mut speaker: ResMut<Speaker>) {
    /// In m/s.
    const AUDIBLE: f32 = 0.15;

    for impact in impacts.read().filter(|impact| impact.speed > AUDIBLE) {
        match parts.get(impact.entity).or(parts.get(impact.other)) {
            Ok(Part::Flipper(_) | Part::Slingshot(_)) => speaker.play(Sound::Thud, 0.4 * impact.speed, 2.0),
            _ => speaker.play(Sound::Knock, 0.15 * impact.speed.min(3.0), 1.6),
        }
    }
}

pub fn to_calls(
    mut calls: MessageReader<Call>,
    (game, time): (Res<Game>, Res<Time>),
    (mut flashes, mut decor, mut panel): (ResMut<Flashes>, ResMut<Decor>, ResMut<Panel>),
    (mut effects, mut speaker): (ResMut<Effects>, ResMut<Speaker>),
) {
    use Sound::*;

    let now = time.elapsed_secs();
    for &Call { feat, at, points } in calls.read() {
        let mut announce = |words: &str, colour| panel.banner = (words.into(), colour, now);
        let (sound, volume, pitch) = match feat {
            Feat::Flip(_, true) => (Clack, 0.5, 0.55),
            Feat::Flip(_, false) => (Clack, 0.15, 0.8),
            Feat::Plunge => (Hop, 0.6, 0.8),
            Feat::Switch(part) => {
                flashes.0.insert(part, now);
                effects.ripple(at, 40.0 * MM, CREAM);
                match part {
                    Part::Bumper(index) => (Bell, 0.6, [0.5, 0.63, 0.75][index % 3]),
                    Part::Slingshot(_) => (Pop, 0.7, 1.0),
                    Part::Target { .. } => {
                        effects.sparks(at, Vec2::NEG_Y * 50.0 * MM, 10, SUN);
                        (Clack, 0.9, 1.0)
                    }
                    // Each orbit of a combo is two semitones higher.
                    Part::Orbit => (Point, 0.7, 0.8 * 1.1225_f32.powi(game.combo.0 as i32)),
                    _ => (Bell, 0.4, 1.0),
                }
            }
            Feat::Bank => (Point, 0.8, 0.75),
            Feat::Nudge(_) => {
                effects.jolt(6.0);
                (Thud, 0.9, 0.7)
            }
            Feat::Drained if game.is_over() => (Sigh, 0.8, 0.75),
            Feat::Drained if game.fresh => {
                announce(&if game.ball == BALLS { "Last ball".into() } else { format!("Ball {}", game.ball) }, CREAM);
                (Sigh, 0.7, 1.0)
            }
            Feat::Drained => (Thud, 0.6, 1.0),
            Feat::Saved => {
                announce("Ball saved", MINT);
                (Hop, 0.6, 1.2)
            }
            Feat::Danger | Feat::Tilt => {
                announce(if feat == Feat::Tilt { "TILT" } else { "Careful!" }, CORAL);
                (Buzz, 0.7, if feat == Feat::Tilt { 0.6 } else { 1.3 })
            }
            Feat::SkillShot | Feat::Word | Feat::MultiballLit | Feat::Multiball | Feat::Jackpot => {
                match feat {
                    Feat::SkillShot => announce("Skill shot!", SUN),
                    Feat::Word => announce(&format!("Points ×{}", game.multiplier), MINT),
                    Feat::MultiballLit => announce("Multiball is lit", GINGER),
                    Feat::Multiball => announce("Multiball!", GINGER),
                    _ => announce("Jackpot!", SUN),
                }
                effects.confetti(at, 200.0 * MM, 24);
                effects.jolt(3.0);
                (Fanfare, 0.7, if feat == Feat::Multiball { 1.0 } else { 1.5 })
            }
        };
        speaker.play(sound, volume, pitch);
        if points >= NOTABLE * game.multiplier {
            decor.float(points, at, if points > 4 * NOTABLE { 20.0 } else { 14.0 } * MM, CREAM, now);
        }
    }
}
