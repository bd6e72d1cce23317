//! Where a bot would go if it made no mistakes.

use super::{
    Game, Side,
    bot::{Plan, Skill},
    classic,
    matchplay::{self, BALL_RADIUS, CAT_HEIGHT, CAT_RADIUS, CAT_SPEED, HALF_COURT, NET_RADIUS},
    prediction::{BallPredictor, Landing},
};
use crate::rules::{prelude::*, session::HZ};
use std::ops::RangeInclusive;

/// The points of its head that a bot considers hitting with, as sixteenths of the way to its nose.
const HEAD_POINTS: RangeInclusive<i8> = -8..=14;
/// Shots are tried from this much lower than they will be hit, so that they clear the net despite errors.
const NET_MARGIN: f32 = 0.45;
/// Where a ball that cannot be sent over is best put, for the next touch.
const SETTING_SPOT: f32 = -3.0;

// A shot's score is roughly the seconds that it costs the opponent. These terms are larger than any such time.
const FAILS_TO_CROSS: f32 = -10.0;
const PER_METRE_OUT_OF_REACH: f32 = -100.0;

/// Classic rules: get under the ball, or wait in the middle of the half.
pub fn classic(side: Side, predictor: &BallPredictor) -> Option<Plan> {
    let path = predictor.path()?;
    let arrival = path.down_through(classic::CAT_SIZE.y + classic::BALL_RADIUS).unwrap_or(path.now());
    let (x, middle) = (arrival.position.x, 0.5 * classic::ARENA);
    let ours = (x - middle) * side.forward() < classic::CAT_SIZE.x;
    Some(Plan { x: if ours { x } else { middle * (1.0 - 0.5 * side.forward()) }, jump_in: None })
}

/// Match rules: wait for the ball.
pub fn ready(side: Side) -> Plan {
    Plan { x: -side.forward() * matchplay::BASELINE, jump_in: None }
}

/// Match rules: try each way of meeting the ball, and take the best. `whim`, from 0 to 1, varies the aim.
pub fn choose(
    game: &Game,
    side: Side,
    predictor: &BallPredictor,
    places: [f32; 2],
    skill: &Skill,
    whim: f32,
) -> Option<Plan> {
    let (path, forward) = (predictor.path()?, side.forward());
    if path.down_through(CAT_HEIGHT).unwrap_or(path.now()).position.x * forward > 0.0 {
        return Some(ready(side));
    }
    let serving = game.rally == 0;
    let leaps = if serving { &skill.leaps[..1] } else { skill.leaps };
    let their_x = Some(places[side.other() as usize]).filter(|_| skill.cunning && !serving);
    let aim = Aim { forward, their_x, whim };

    let shots = leaps.iter().flat_map(|&leap| HEAD_POINTS.map(move |point| (leap, f32::from(point) / 16.0)));
    let best = shots
        .filter_map(|(leap, ahead)| {
            let outward = vec2(ahead * forward, (1.0 - ahead * ahead).sqrt());
            let rise = if leap > 0.0 { matchplay::JUMP_SPEED - matchplay::CAT_GRAVITY * leap } else { 0.0 };
            let head = CAT_HEIGHT - CAT_RADIUS + 0.5 * (matchplay::JUMP_SPEED + rise) * leap;
            let (to_ball, cat) = (outward * (CAT_RADIUS + BALL_RADIUS), Vec2::Y * rise);
            let ball = path.down_through(head + to_ball.y).filter(|ball| ball.seconds >= leap)?;
            if (ball.velocity - cat).dot(outward) >= 0.0 {
                return None;
            }
            let x = ball.position.x - to_ball.x;
            let beyond_court =
                (x - forward * (x * forward).clamp(CAT_RADIUS - HALF_COURT, -CAT_RADIUS - NET_RADIUS)).abs();
            let beyond_legs = ((x - places[side as usize]).abs() - CAT_SPEED * skill.pace * ball.seconds).max(0.0);
            let struck = matchplay::strike(outward, ball.velocity, cat);
            let landing = predictor.shot(ball.position - Vec2::Y * NET_MARGIN, struck)?;
            let merit = aim.merit(&landing) + PER_METRE_OUT_OF_REACH * (beyond_court + beyond_legs);
            let jump_in = (leap > 0.0).then(|| ((ball.seconds - leap) * HZ as f32).round() as u32);
            Some((merit, Plan { x, jump_in }))
        })
        .max_by(|a, b| a.0.total_cmp(&b.0));
    Some(best.map_or(Plan { x: path.now().position.x, jump_in: None }, |(_, plan)| plan))
}

struct Aim {
    forward: f32,
    /// Where the opponent is, if the bot means to hit away from them.
    their_x: Option<f32>,
    whim: f32,
}

impl Aim {
    fn merit(&self, landing: &Landing) -> f32 {
        let depth = landing.x * self.forward;
        if depth < 0.0 || landing.netted {
            return FAILS_TO_CROSS - (depth - SETTING_SPOT).abs();
        }
        let fancied = HALF_COURT * (0.3 + 0.55 * self.whim);
        let pleasing = -(depth - fancied).abs() / CAT_SPEED;
        match self.their_x {
            Some(x) => (landing.x - x).abs() / CAT_SPEED - landing.seconds + 0.3 * pleasing,
            None => pleasing,
        }
    }
}
