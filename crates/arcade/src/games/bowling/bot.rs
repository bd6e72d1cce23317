//! Bots find their aim with the engine's prediction, and then add a random error.

use super::{
    Game, Input, Oil, Passage, Phase, Rack, Seat, Throw, alley,
    lane::{self, LENGTH},
};
use bevy_carom::carom::{Result, d3::*};

/// How far right of the head pin's centre a strike ball should pass.
const POCKET: f32 = 0.065;
/// First-ball lines in order of preference, as a board and an axis. On a dry lane only a small hook stays on.
const LINES: [(f32, f32); 3] = [(21.0, 40.0), (14.0, 15.0), (4.0, 0.0)];
/// The steps that a bot takes before it lets go.
const THINKING: u32 = 35;
/// Bisection steps on the aim, enough to bring the ball within a centimetre.
const REHEARSALS: usize = 10;
const WIDEST_AIM: f32 = 5.0;
/// How near to its target a line must come to be used.
const NEAR: f32 = 0.02;
/// How far a ball may pass from a pin's centre and still send it well across.
const GLANCE: f32 = 0.11;

impl Seat {
    /// How far its aim strays, in degrees, and the first of the [`LINES`] that it can throw.
    fn skill(self) -> Option<(f32, usize)> {
        match self {
            Self::Empty | Self::Person => None,
            Self::Novice => Some((0.6, 2)),
            Self::League => Some((0.22, 0)),
            Self::Pro => Some((0.07, 0)),
        }
    }
}

/// The step's input, if it is a bot's turn.
pub fn decide(game: &Game) -> Result<Option<Input>> {
    let Some((straying, first_line)) = game.player().seat.skill() else { return Ok(None) };
    let stance = game.player().stance;
    Ok(match game.phase {
        Phase::Set if game.clock == 1 => Some(Input::Stand(line_up(game.oil, &game.rack, first_line)?)),
        Phase::Aim if game.clock >= THINKING => {
            let mut random = game.random().fork();
            // The sum of three uniform numbers is close to normal, with a standard deviation of 1.
            let mut error = || straying * (0..3).map(|_| 2.0 * random.f32() - 1.0).sum::<f32>();
            Some(Input::Bowl(Throw { aim: stance.aim + error(), speed: stance.speed + error(), ..stance }))
        }
        Phase::Aim => Some(Input::Wait),
        _ => None,
    })
}

fn line_up(oil: Oil, rack: &Rack, first_line: usize) -> Result<Throw> {
    let lane = alley::build(oil, &Rack::default())?;
    let pins = rack.standing().map(|(_, stand)| stand.position);
    let Some(front) = pins.clone().next() else { return Ok(Throw::default()) };
    if rack.count() == rack.0.len() {
        for (board, axis) in LINES.into_iter().skip(first_line) {
            let line = Throw { board, axis, ..Throw::default() };
            if let Some(throw) = aim_at(&lane, line, Vec3::new(POCKET, 0.0, -LENGTH))? {
                return Ok(throw);
            }
        }
    }
    // A spare is thrown straight and across the lane, between the front pin and the rest.
    let middle = pins.sum::<Vec3>() / rack.count() as f32;
    let towards_the_rest = (middle.x - front.x).clamp(-GLANCE, GLANCE);
    let furthest = 0.5 * lane::WIDTH - 0.11;
    let target = front.with_x((front.x + towards_the_rest).clamp(-furthest, furthest));
    let line = Throw { board: 20.0 + 25.0 * target.x, ..Throw::default() };
    Ok(aim_at(&lane, line, target)?.unwrap_or(line))
}

/// `line` with the aim that takes it over `target`, if one does.
fn aim_at(lane: &World, line: Throw, target: Vec3) -> Result<Option<Throw>> {
    let (mut right, mut left) = (-WIDEST_AIM, WIDEST_AIM);
    let (mut throw, mut miss) = (line, f32::INFINITY);
    for _ in 0..REHEARSALS {
        throw.aim = 0.5 * (right + left);
        let passage = Passage::at(-target.z, &alley::rehearse(lane, &throw)?);
        miss = passage.map_or(f32::INFINITY.copysign(throw.aim), |passage| passage.offset + target.x);
        *(if miss > 0.0 { &mut left } else { &mut right }) = throw.aim;
    }
    Ok((miss.abs() < NEAR).then_some(throw))
}
