//! What a shot sounds like.

use crate::{
    games::pool::{Game, Phase, Ruling, layout, shot::is_cushion},
    kit::shell::sound::{Sound, Speaker},
};
use bevy::prelude::*;
use bevy_carom::d3::Physics;

/// The closing speeds, in m/s, of the softest hit that is heard and of one at full volume.
const HEARD: [f32; 2] = [0.03, 4.0];

pub fn play(game: Res<Game>, physics: Res<Physics>, mut speaker: ResMut<Speaker>) {
    let (world, loudness) = (physics.world(), |speed: f32| (speed / HEARD[1]).sqrt());
    for impact in world.impacts().iter().filter(|impact| impact.speed > HEARD[0]) {
        let volume = loudness(impact.speed);
        match layout::number(world, impact.a) {
            // No two balls ring quite alike.
            Some(number) => speaker.play(Sound::Click, volume, 0.92 + 0.01 * number as f32),
            None if is_cushion(impact) => speaker.play(Sound::Thud, 0.7 * volume, 1.3),
            None if impact.point.y < 0.0 => speaker.play(Sound::Clack, 0.6 * volume, 0.45),
            None => speaker.play(Sound::Thud, volume, 0.8),
        }
    }
    match (game.phase, game.clock, game.ruling) {
        (Phase::Roll, 1, _) => speaker.play(Sound::Knock, loudness(game.shot.speed), 1.2),
        (Phase::Aim, 0, Some(Ruling::Potted | Ruling::Claimed(_))) => speaker.play(Sound::Point, 0.4, 1.0),
        (Phase::Aim, 0, Some(Ruling::Foul(_) | Ruling::Rerack)) => speaker.play(Sound::Meow, 0.5, 0.8),
        (Phase::Over, 0, _) => speaker.play(Sound::Fanfare, 0.8, 1.0),
        _ => {}
    }
}
