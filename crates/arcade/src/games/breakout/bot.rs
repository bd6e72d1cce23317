//! A fair player, no faster than one at the keys. It meets the ball that will land first, and aims it at a brick.

use super::{
    Ball, Brick, COURT, Game, Gift, Input, Kind, Paddle, Phase, RADIUS, Setup,
    court::{PADDLE_SPEED, WIDEST_AIM, tee},
};
use crate::rules::{
    prelude::*,
    session::{HZ, Session},
};
use bevy_carom::d2::Velocity;

/// It goes for a capsule if no ball will land within this many seconds.
const LEISURE: f32 = 0.9;
/// The furthest out on the paddle that it means to take a ball.
const BOLDEST: f32 = 0.8;

#[derive(Resource)]
pub struct Bot {
    random: fastrand::Rng,
    /// Which brick it wants, and how far it will misjudge the ball. It thinks again every second.
    plan: (u32, f32),
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(!seed), plan: default() }
    }
}

/// The seconds until a falling ball reaches the paddle's height, and its x then.
fn landing(at: Vec3, velocity: Vec2) -> Option<(f32, f32)> {
    let (seconds, side) = ((tee(0.0).y - at.y) / velocity.y, COURT.max.x - RADIUS);
    // Bounces off the walls reflect the straight line back into the court.
    let x = ((at.x + velocity.x * seconds - side).rem_euclid(4.0 * side) - 2.0 * side).abs() - side;
    (velocity.y < 0.0 && seconds > 0.0).then_some((seconds, x))
}

pub fn decide(
    (setup, game, session): (Res<Setup>, Res<Game>, Res<Session>),
    (mut bot, mut input): (ResMut<Bot>, ResMut<Input>),
    paddle: Single<(&Paddle, &Transform)>,
    balls: Query<(&Transform, &Velocity), With<Ball>>,
    (bricks, gifts): (Query<&Brick>, Query<&Transform, With<Gift>>),
) {
    if !setup.bot {
        return;
    }
    let thinking = session.steps % u64::from(HZ) == 0;
    if thinking {
        bot.plan = (bot.random.u32(..), 0.05 * game.speed * (bot.random.f32() - bot.random.f32()));
    }
    let mut targets: Vec<_> = bricks.iter().filter(|brick| brick.kind != Kind::Steel).collect();
    targets.sort_unstable_by_key(|brick| brick.cell.to_array());
    let target = targets.get(bot.plan.0 as usize % targets.len().max(1)).map_or(COURT.center(), |brick| brick.place());

    let first = |a: &(f32, f32), b: &(f32, f32)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1));
    let ball = balls.iter().filter_map(|(place, velocity)| landing(place.translation, velocity.linear)).min_by(first);
    let gift = gifts.iter().map(|place| (place.translation.y, place.translation.x)).min_by(first);
    let x = paddle.1.translation.x;
    let wanted = match (ball, gift) {
        (Some((seconds, lands)), _) if seconds < LEISURE || gift.is_none() => {
            let line = target - tee(lands);
            let place = (libm::atan2f(line.x, line.y) / WIDEST_AIM).clamp(-BOLDEST, BOLDEST);
            lands - place * paddle.0.reach + bot.plan.1
        }
        (_, Some((_, falls))) => falls,
        _ => 0.0,
    };
    let stick = ((wanted - x) * HZ as f32 / PADDLE_SPEED.0).clamp(-1.0, 1.0);
    *input = Input { pointer: None, stick, serve: thinking && game.phase == Phase::Serve };
}
