//! The bot plays game after game, and every step is checked.

use super::Court;
use bevy::platform::collections::HashMap;
use bevy_carom::d2::Physics;
use carom_arcade::{
    games::{
        breakout::{COURT, Call, Gift, PADDLE, Phase, RADIUS, SCREEN, Setup},
        headless,
    },
    rules::{prelude::*, registry::Launch},
};

const MINUTE: u32 = 3600;
/// Instants of each step at which balls are compared with the paddle. The two cannot cross between one and the next.
const INSTANTS: u8 = 8;
/// A ball that stays up for this many steps while no brick breaks is stuck.
const STUCK: u32 = MINUTE;
/// The share of its speed by which a ball may stray from the one that the rules last gave it.
const ROUNDING: f32 = 1e-4;
/// A hundredth of the ball's diameter.
const DEEPEST: f32 = 0.02 * RADIUS;

#[derive(Default)]
pub struct Watch {
    /// Each ball's rightful speed, and the last step at which it was low or a brick broke.
    balls: HashMap<Entity, (f32, u32)>,
    steps: u32,
    deepest: f32,
    drift: f32,
    longest_flight: u32,
    returns: usize,
}

/// The furthest that a ball was inside the paddle during the last step.
fn overlap(physics: &Physics, ball: Entity, (paddle, _, reach): (Entity, f32, f32)) -> f32 {
    let (Some(ball), Some(paddle)) = (physics.body(ball), physics.body(paddle)) else { return 0.0 };
    let depths = (0..=INSTANTS).map(|instant| {
        let fraction = f32::from(instant) / f32::from(INSTANTS);
        let apart = (ball.pose_at(fraction).position - paddle.pose_at(fraction).position).abs();
        RADIUS + PADDLE.1 - apart.with_x((apart.x - reach + PADDLE.1).max(0.0)).length()
    });
    depths.fold(0.0, f32::max)
}

impl Watch {
    pub fn run(&mut self, court: &mut Court, steps: u32) {
        for _ in 0..steps {
            self.steps += 1;
            let before = court.game().speed;
            let calls = court.run(1);
            let (paddle, now) = (court.paddle(), court.game().speed);
            let slowed = calls.contains(&Call::Caught(Gift::Slow));
            self.returns += calls.iter().filter(|call| matches!(call, Call::Return(_))).count();
            for (ball, at, velocity) in court.balls() {
                let place = || format!("step {}: at {at}, moving at {velocity}, after {calls:?}", self.steps);
                assert!(
                    at.x.abs().max(at.y - COURT.max.y + COURT.max.x) < COURT.max.x - RADIUS + DEEPEST,
                    "{}",
                    place()
                );
                self.deepest = self.deepest.max(overlap(court.0.world().resource(), ball, paddle));
                assert!(self.deepest < DEEPEST, "a ball is {} inside the paddle; {}", self.deepest, place());

                let speed = velocity.length();
                let (rightful, low) = self.balls.entry(ball).or_insert((speed, self.steps));
                let returned = calls.iter().any(|call| matches!(call, Call::Return(point) if point.distance(at) < 2.0));
                // Each return in a step is a little faster than the one before.
                if (returned || slowed)
                    && (before.min(now) * (1.0 - ROUNDING)..=now * (1.0 + ROUNDING)).contains(&speed)
                {
                    *rightful = speed;
                }
                self.drift = self.drift.max((speed / *rightful - 1.0).abs());
                assert!(self.drift < ROUNDING, "its speed was {rightful}; {}", place());
                if at.y < 2.0 * PADDLE.0 || super::breaks(&calls) > 0 {
                    *low = self.steps;
                }
                self.longest_flight = self.longest_flight.max(self.steps - *low);
                assert!(self.longest_flight < STUCK, "a ball is stuck; {}", place());
            }
        }
    }
}

fn play(minutes: u32) {
    let (mut watch, mut games) = (Watch::default(), Vec::new());
    while watch.steps < minutes * MINUTE {
        let mut court = Court(headless(Launch::new(SCREEN, Setup { bot: true, ..default() }), games.len() as u64));
        let start = watch.steps;
        watch.balls.clear();
        while !matches!(court.game().phase, Phase::Won | Phase::Lost) && watch.steps < minutes * MINUTE {
            watch.run(&mut court, 1);
        }
        games.push((court.game().level + 1, court.game().phase, court.game().score, (watch.steps - start) / 60));
    }
    let Watch { deepest, drift, longest_flight, returns, .. } = watch;
    println!("each game's level, end, score and seconds: {games:?}");
    println!("{returns} returns, deepest {deepest:e}, drift in speed {drift:e}, longest flight {longest_flight} steps");
    assert!(games.iter().any(|game| game.0 > 1), "the bot cleared no level");
}

#[test]
fn in_five_minutes_no_ball_escapes_sticks_or_changes_speed() {
    play(5);
}

#[test]
#[ignore = "it takes longer than the rest together"]
fn in_an_hour_no_ball_escapes_sticks_or_changes_speed() {
    play(60);
}
