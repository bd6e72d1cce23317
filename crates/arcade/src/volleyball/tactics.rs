//! Where a bot would go if it made no mistakes.

use super::{
    Game, Side,
    bot::{Plan, Skill},
    classic,
    flight::Flight,
    matchplay::{self, BALL_RADIUS, CAT_HEIGHT, CAT_RADIUS, CAT_SPEED, HALF_COURT, NET_HEIGHT, NET_RADIUS},
};
use crate::session::HZ;
use bevy::prelude::*;
use std::ops::RangeInclusive;

/// The points of its head that a bot considers hitting with, as sixteenths of the way to its nose.
const HEAD_POINTS: RangeInclusive<i8> = -8..=14;
/// How far above the net a shot must pass, to allow for error.
const NET_MARGIN: f32 = 0.45;
/// Where a ball that cannot be sent over is best put, for the next touch.
const SETTING_SPOT: f32 = -3.0;

// A shot's merit is roughly seconds of trouble for the opponent. These outweigh any such time.
const FAILS_TO_CROSS: f32 = -10.0;
const PER_METRE_OUT_OF_REACH: f32 = -100.0;

/// Classic rules: get under the ball, or wait in the middle of the half.
pub fn classic(side: Side, flight: Flight) -> Plan {
    let arrival = flight.time_down_to(classic::CAT_SIZE.y + classic::BALL_RADIUS).unwrap_or(0.0);
    let (x, middle) = (flight.after(arrival).position.x, 0.5 * classic::ARENA);
    let ours = (x - middle) * side.forward() < classic::CAT_SIZE.x;
    Plan { x: if ours { x } else { middle * (1.0 - 0.5 * side.forward()) }, jump_in: None }
}

/// Match rules: wait for the ball.
pub fn ready(side: Side) -> Plan {
    Plan { x: -side.forward() * matchplay::BASELINE, jump_in: None }
}

/// Match rules: try each way of meeting the ball, and take the best. `whim`, from 0 to 1, varies the aim.
pub fn choose(game: &Game, side: Side, flight: Flight, places: [f32; 2], skill: &Skill, whim: f32) -> Plan {
    // From here on the bot plays from the left.
    let flight = flight.mirrored(side.forward());
    let [own_x, their_x] = [side, side.other()].map(|cat| places[cat as usize] * side.forward());
    let arrival = flight.time_down_to(CAT_HEIGHT).unwrap_or(0.0);
    if flight.after(arrival).position.x > 0.0 {
        return ready(side);
    }
    let serving = game.rally == 0;
    let leaps = if serving { &skill.leaps[..1] } else { skill.leaps };
    let aim = Aim { their_x: Some(their_x).filter(|_| skill.cunning && !serving), whim };

    let shots = leaps.iter().flat_map(|&leap| HEAD_POINTS.map(move |point| (leap, f32::from(point) / 16.0)));
    let best = shots
        .filter_map(|(leap, forward)| {
            let outward = vec2(forward, (1.0 - forward * forward).sqrt());
            let rise = if leap > 0.0 { matchplay::JUMP_SPEED - matchplay::CAT_GRAVITY * leap } else { 0.0 };
            let head = CAT_HEIGHT - CAT_RADIUS + 0.5 * (matchplay::JUMP_SPEED + rise) * leap;
            let to_ball = outward * (CAT_RADIUS + BALL_RADIUS);
            let seconds = flight.time_down_to(head + to_ball.y).filter(|&seconds| seconds >= leap)?;
            let (ball, cat) = (flight.after(seconds), Vec2::Y * rise);
            if (ball.velocity - cat).dot(outward) >= 0.0 {
                return None;
            }
            let x = ball.position.x - to_ball.x;
            let beyond_court = (x - x.clamp(CAT_RADIUS - HALF_COURT, -CAT_RADIUS - NET_RADIUS)).abs();
            let beyond_legs = ((x - own_x).abs() - CAT_SPEED * skill.pace * seconds).max(0.0);
            let shot = Flight { velocity: matchplay::strike(outward, ball.velocity, cat), ..ball };
            let merit = aim.merit(shot) + PER_METRE_OUT_OF_REACH * (beyond_court + beyond_legs);
            let jump_in = (leap > 0.0).then(|| ((seconds - leap) * HZ as f32).round() as u32);
            Some((merit, Plan { x: x * side.forward(), jump_in }))
        })
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(Plan { x: flight.position.x * side.forward(), jump_in: None }, |(_, plan)| plan)
}

struct Aim {
    /// Where the opponent is, if the bot means to hit away from them.
    their_x: Option<f32>,
    whim: f32,
}

impl Aim {
    fn merit(&self, shot: Flight) -> f32 {
        let seconds = shot.time_down_to(BALL_RADIUS).unwrap_or(0.0);
        let landing = shot.after(seconds).position.x;
        let clears = |x: f32| {
            let seconds = (x - shot.position.x) / shot.velocity.x;
            shot.after(seconds.max(0.0)).position.y > NET_HEIGHT + BALL_RADIUS + NET_MARGIN
        };
        if shot.velocity.x <= 0.0 || landing < 0.0 || !clears(-BALL_RADIUS) || !clears(BALL_RADIUS) {
            return FAILS_TO_CROSS - (landing - SETTING_SPOT).abs();
        }
        let fancied = HALF_COURT * (0.3 + 0.55 * self.whim);
        let pleasing = -(landing - fancied).abs() / CAT_SPEED;
        match self.their_x {
            Some(x) => (landing - x).abs() / CAT_SPEED - seconds + 0.3 * pleasing,
            None => pleasing,
        }
    }
}
