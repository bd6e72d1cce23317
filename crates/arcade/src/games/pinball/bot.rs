//! A fair player. It flips at a ball that comes within reach, sometimes cradles it first, and shoves the table
//! when the ball is going down the middle.

use super::{
    Ball, Input, Nudge, RADIUS, Setup, is_waiting,
    machine::BAT,
    table::{Flipper, Side},
};
use crate::rules::{prelude::*, session::HZ};
use bevy_carom::d2::Velocity;

/// Seconds that it looks ahead, which is about the time a flipper takes to meet the ball.
const LEAD: f32 = 0.025;
/// A flip is held for the first of these many steps. The button then stays up for the second.
const FLIP: (u32, u32) = (8, 5);
/// A ball slower than this, in m/s, can be caught.
const CATCHABLE: f32 = 0.6;

#[derive(Clone, Copy, Default)]
struct Hand {
    /// Steps until it can press again.
    busy: u32,
    /// How far along the flipper it lets the ball come, which aims the shot.
    aim: f32,
    /// Whether it means to catch the next ball.
    catching: bool,
}

#[derive(Resource)]
pub struct Bot {
    random: fastrand::Rng,
    hands: [Hand; 2],
    /// Steps until it is done with the plunger.
    pull: u32,
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), hands: default(), pull: 0 }
    }

    fn watch(&mut self, flipper: &Flipper, at: Vec2, velocity: Vec2) {
        let (hand, random) = (&mut self.hands[flipper.side as usize], &mut self.random);
        let soon = at + velocity * LEAD - flipper.pivot;
        let (along, above) = (soon.dot(flipper.direction()), flipper.direction().perp_dot(soon) * flipper.side.sign());
        if hand.busy > 0 || !(-RADIUS..3.0 * RADIUS).contains(&above) || along > BAT.2 + RADIUS {
            return;
        }
        let catches = hand.catching && velocity.length() < CATCHABLE && (-4.0 * RADIUS..0.0).contains(&along);
        if catches || along > hand.aim {
            let busy = if catches { 2 * HZ } else { FLIP.0 + FLIP.1 };
            *hand = Hand { busy, aim: BAT.2 * (0.35 + 0.6 * random.f32()), catching: !catches && random.bool() };
        }
    }
}

pub fn decide(
    (setup, mut bot, mut input): (Res<Setup>, ResMut<Bot>, ResMut<Input>),
    balls: Query<(&Transform, &Velocity), With<Ball>>,
) {
    if !setup.bot {
        return;
    }
    let table = &*setup.table;
    for ball in &balls {
        let (at, velocity) = (ball.0.translation.truncate(), ball.1.linear);
        table.flippers.iter().for_each(|flipper| bot.watch(flipper, at, velocity));
        if bot.pull == 0 && is_waiting(table, ball) {
            bot.pull = FLIP.1 + bot.random.u32(20..HZ);
        }
        let out_of_reach = |flipper: &Flipper| (at.x - flipper.pivot.x).abs() > BAT.2 + RADIUS;
        let falling = velocity.y < 0.0 && velocity.x.abs() < 0.05 && at.y < table.flippers[0].pivot.y + 10.0 * RADIUS;
        if falling && table.flippers.iter().all(out_of_reach) && bot.random.u8(..40) == 0 {
            input.nudge = bot.random.choice([Nudge::Left, Nudge::Right]);
        }
    }
    bot.pull = bot.pull.saturating_sub(1);
    bot.hands.iter_mut().for_each(|hand| hand.busy = hand.busy.saturating_sub(1));
    input.plunger = bot.pull > FLIP.1;
    input.flippers = [Side::Left, Side::Right].map(|side| bot.hands[side as usize].busy > FLIP.1);
}
