//! The sounds of a throw, and a recording of it from which a strike is shown again slowly.

use crate::{
    games::bowling::{Game, Mark, Phase, alley::Part, lane::LENGTH},
    kit::shell::sound::{Sound, Speaker},
};
use bevy::prelude::*;
use bevy_carom::{carom, d3::Physics};

/// The speed at which a strike is shown again, and how many steps before the ball arrives that begins.
const SLOW: f32 = 0.3;
const LEAD_IN: u32 = 5;
/// The closing speeds, in m/s, of the softest hit that is heard and of one at full volume.
const HEARD: [f32; 2] = [0.25, 6.0];
/// Steps between the overlapping clips that make up the rumble of the ball.
const RUMBLE_STEPS: u32 = 6;

/// A sound, its volume and its pitch.
type Noise = (Sound, f32, f32);

struct Still {
    places: Vec<(Part, Transform)>,
    noises: Vec<Noise>,
}

/// The poses at each step of the latest throw, until its result is announced.
#[derive(Resource, Default)]
pub struct Tape(Vec<Still>);

impl Tape {
    /// It is not, after a jump into the middle of a recorded game.
    pub fn is_whole(&self, game: &Game) -> bool {
        self.0.len() as u32 == game.delivery.steps + Phase::Verdict.steps().unwrap_or(0)
    }

    /// Where on the tape the encore is, so many steps into it.
    fn position(game: &Game, clock: f32) -> f32 {
        game.delivery.arrived.unwrap_or(0).saturating_sub(LEAD_IN) as f32 + SLOW * clock
    }

    /// Where a part is, so many steps into the encore.
    pub fn place(&self, part: Part, game: &Game, clock: f32) -> Option<Transform> {
        let position = Self::position(game, clock);
        let at = |step: usize| {
            let still = self.0.get(step).or(self.0.last())?;
            still.places.iter().find(|place| place.0 == part).map(|place| place.1)
        };
        let (from, to, share) = (at(position as usize)?, at(position as usize + 1)?, position.fract());
        let place = Transform::from_translation(from.translation.lerp(to.translation, share));
        Some(place.with_rotation(from.rotation.slerp(to.rotation, share)))
    }
}

pub fn reset(mut commands: Commands) {
    commands.insert_resource(Tape::default());
}

pub fn record(game: Res<Game>, physics: Res<Physics>, mut tape: ResMut<Tape>, mut speaker: ResMut<Speaker>) {
    let world = physics.world();
    let mut noises: Vec<_> = world.impacts().iter().filter_map(|impact| hit(world, impact)).collect();
    if matches!(game.phase, Phase::Roll | Phase::Verdict) {
        if game.delivery.steps == 1 {
            tape.0.clear();
            noises.push((Sound::Thud, 0.7, 0.8));
        }
        let place = |body: carom::d3::BodyRef| {
            (Part::of(&body), Transform::from_translation(body.position()).with_rotation(body.rotation()))
        };
        tape.0.push(Still { places: world.bodies().map(place).collect(), noises: noises.clone() });
        noises.extend(rumble(&game, world));
    }
    match (game.phase, game.clock, game.mark) {
        (Phase::Verdict, 0, Some(Mark::Strike)) => noises.push((Sound::Fanfare, 0.8, 1.0)),
        (Phase::Verdict, 0, Some(Mark::Spare)) => noises.push((Sound::Point, 0.8, 1.0)),
        (Phase::Verdict, 0, _) if game.delivery.gutter => noises.push((Sound::Meow, 0.5, 0.8)),
        (Phase::Swing, 1, _) => noises.push((Sound::Hop, 0.4, 0.8)),
        (Phase::Encore, clock, _) => {
            let [before, now] = [-1.0, 0.0].map(|ago| Tape::position(&game, clock as f32 + ago) as usize);
            let again = tape.0.get(now).filter(|_| now > before).into_iter().flat_map(|still| &still.noises);
            noises = again.map(|&(sound, volume, pitch)| (sound, volume, 0.5 * pitch)).collect();
        }
        _ => {}
    }
    noises.into_iter().for_each(|(sound, volume, pitch)| speaker.play(sound, volume, pitch));
}

fn hit(world: &carom::d3::World, impact: &carom::d3::Impact) -> Option<Noise> {
    let [a, b] = [impact.a, impact.b].map(|body| world.body(body).ok().map(|body| Part::of(&body)));
    let volume = (impact.speed > HEARD[0]).then_some((impact.speed / HEARD[1]).sqrt())?;
    // No two pins ring quite alike.
    let ring = |index: usize| 0.88 + 0.03 * (index * 7 % 10) as f32;
    Some(match (a?, b?) {
        (Part::Pin(_), Part::Pin(index)) => (Sound::Clack, volume, ring(index)),
        (Part::Ball, Part::Pin(index)) | (Part::Pin(index), Part::Ball) => (Sound::Clack, volume, 0.7 * ring(index)),
        (_, Part::Pin(index)) => (Sound::Clack, 0.5 * volume, 0.8 * ring(index)),
        _ => (Sound::Thud, volume, 0.7),
    })
}

fn rumble(game: &Game, world: &carom::d3::World) -> Option<Noise> {
    let ball = Part::Ball.find(world).filter(|ball| ball.position().y > 0.0)?;
    let (pace, gone) = (ball.velocity().length() / 8.0, -ball.position().z / LENGTH);
    // The pitch differs in a gutter. It also varies over time, so that the clips do not sound like a beat.
    let pitch = if game.delivery.gutter { 1.5 } else { 0.75 + 0.3 * pace } + 0.06 * (40.0 * gone).sin();
    (game.phase == Phase::Roll && game.clock % RUMBLE_STEPS == 1).then_some((
        Sound::Rumble,
        pace * (0.4 + 0.25 * gone),
        pitch,
    ))
}
