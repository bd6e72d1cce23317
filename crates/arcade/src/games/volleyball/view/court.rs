//! Paints a game in progress.

use super::{
    beach,
    cat::{self, Mood, Pose},
    reactions::Show,
};
use crate::{
    games::volleyball::{Ball, Game, Phase, Rules, Side, classic, matchplay},
    kit::{
        draw::{
            canvas::{Canvas, arc},
            theme::{CREAM, HAZE, INK, MINT, NIGHT, PLUM},
        },
        shell::room::{Form, Room},
    },
};
use bevy::prelude::*;
use bevy_carom::d2::Velocity;
use std::f32::consts::{FRAC_PI_2, TAU};

/// Seconds of the ball's path that its trail shows.
const TRAIL: f32 = 0.22;
/// How fast a cat's posture follows what it does, per second.
const POISE: f32 = 16.0;
/// The share of a window's spare height that goes to the sky. In an upright one, most goes to the sand, where a
/// thumb hides nothing.
const SKY_SHARE: f32 = 0.8;
const UPRIGHT_SKY_SHARE: f32 = 0.3;

/// How a rule set's world maps to the beach, which is drawn in metres about the middle of the court.
pub struct Layout {
    /// World units in a metre.
    pub metre: f32,
    middle: f32,
    view: Rect,
    ball_radius: f32,
    cat_height: f32,
    pub cat_speed: f32,
}

impl Layout {
    pub fn of(rules: Rules) -> Self {
        match rules {
            Rules::Match => Self {
                metre: 1.0,
                middle: 0.0,
                view: Rect::new(-matchplay::HALF_COURT - 0.16, -1.3, matchplay::HALF_COURT + 0.16, 7.88),
                ball_radius: matchplay::BALL_RADIUS,
                cat_height: matchplay::CAT_HEIGHT,
                cat_speed: matchplay::CAT_SPEED,
            },
            Rules::Classic => Self {
                metre: 21.0,
                middle: 0.5 * classic::ARENA,
                view: Rect::new(-4.0, -26.0, classic::ARENA + 4.0, classic::ARENA + 3.0),
                ball_radius: classic::BALL_RADIUS,
                cat_height: classic::CAT_SIZE.y,
                cat_speed: classic::CAT_SPEED,
            },
        }
    }

    pub fn on_beach(&self, world: Vec2) -> Vec2 {
        (world - Vec2::X * self.middle) / self.metre
    }
}

pub fn paint(
    mut canvas: ResMut<Canvas>,
    mut show: ResMut<Show>,
    (game, time, room): (Res<Game>, Res<Time>, Res<Room>),
    ball: Single<&Transform, With<Ball>>,
    cats: Query<(&Side, &Transform, &Velocity)>,
) {
    let layout = Layout::of(game.rules);
    let sky = if room.form == Form::Upright { UPRIGHT_SKY_SHARE } else { SKY_SHARE };
    let spare = canvas.frame(layout.view).height() - layout.view.height();
    let raised = Rect::from_center_size(layout.view.center() + Vec2::Y * (sky - 0.5) * spare, layout.view.size());
    let top = layout.on_beach(canvas.frame(raised).max).y;
    let (now, metre) = (time.elapsed_secs(), layout.metre);
    let (ball, radius) = (layout.on_beach(ball.translation.truncate()), layout.ball_radius / metre);
    let height = layout.cat_height / metre;

    canvas.within(Vec2::X * layout.middle, 0.0, Vec2::splat(metre), |canvas| {
        beach::paint(canvas, now);
        markings(canvas, game.rules, metre, show.net.at(now));
        beach::shadow(canvas, ball.x, ball.y, 1.1 * radius);
        for (&side, place, velocity) in &cats {
            let mut feet = layout.on_beach(place.translation.truncate()) - Vec2::Y * 0.5 * height;
            let to_ball = ball - feet - Vec2::Y * 0.7 * height;
            let feelings = &mut show.cats[side as usize];
            let mood = if now < feelings.mood.1 { feelings.mood.0 } else { Mood::Keen };
            let eager = feet.y > 0.1 || (to_ball.length() < 2.0 && game.phase == Phase::Rally);
            feelings.run.smooth_nudge(&(velocity.linear.x / layout.cat_speed), POISE, time.delta_secs());
            feelings.reach.smooth_nudge(&f32::from(eager), POISE, time.delta_secs());
            if mood == Mood::Happy {
                feet.y += 0.16 * (9.0 * now).sin().abs();
            }
            beach::shadow(canvas, feet.x, feet.y, 0.36 * height);
            let (gaze, squash) = (to_ball.normalize_or_zero(), feelings.squash.at(now));
            let pose = Pose { mood, gaze, run: feelings.run, reach: feelings.reach, squash, time: now };
            cat::paint(canvas, side, feet, height, pose);
        }
        trail(canvas, &mut show, ball, radius, now);
        show.spin.0 += show.spin.1 * time.delta_secs();
        let stretch = show.dent.1.perp() * show.dent.0.at(now).max(0.0);
        beach::ball(canvas, ball, radius, show.spin.0, stretch);
        cues(canvas, &game, ball, top);
    });
}

/// The court's bounds and its net, or its centre line.
fn markings(canvas: &mut Canvas, rules: Rules, metre: f32, sway: f32) {
    const POLE_RADIUS: f32 = 0.07;
    const BEYOND: f32 = 200.0;
    /// The side poles start below the bottom of any window.
    const FOOTING: f32 = 24.0;

    let (half, ceiling) = match rules {
        Rules::Match => (matchplay::HALF_COURT, 60.0),
        Rules::Classic => (0.5 * classic::ARENA / metre, classic::ARENA / metre),
    };
    let dusk = NIGHT.with_alpha(0.88);
    for out in [-1.0, 1.0] {
        canvas.gradient(Rect::new(out * (half + POLE_RADIUS), -BEYOND, out * BEYOND, BEYOND), dusk, dusk);
        canvas.within(Vec2::NEG_Y * FOOTING, 0.0, Vec2::ONE, |canvas| {
            beach::pole(canvas, out * (half + POLE_RADIUS), FOOTING + ceiling + 2.0 * POLE_RADIUS, POLE_RADIUS, MINT);
        });
    }
    if rules == Rules::Match {
        return beach::net(canvas, matchplay::NET_HEIGHT, sway);
    }
    canvas.lines(&[-half, half].map(|x| vec2(x, ceiling + POLE_RADIUS)), 2.0 * POLE_RADIUS, CREAM);
    for dash in 0..3u8 {
        let y = 0.2 - 0.3 * f32::from(dash);
        canvas.lines(&[vec2(0.0, y), vec2(0.0, y - 0.14)], 0.07, PLUM);
    }
}

fn trail(canvas: &mut Canvas, show: &mut Show, ball: Vec2, radius: f32, now: f32) {
    /// A ball that moves further than this between frames was put there by the rules.
    const LEAP: f32 = 2.0;

    match show.trail.front() {
        Some(&(then, _)) if then == now => {}
        Some(&(_, last)) if last.distance(ball) > LEAP => show.trail.clear(),
        _ => show.trail.push_front((now, ball)),
    }
    show.trail.retain(|(then, _)| now - then < TRAIL);
    let band = show.trail.iter().map(|&(then, at)| {
        let fresh = 1.0 - (now - then) / TRAIL;
        (at, 1.7 * radius * fresh, CREAM.with_alpha(0.3 * fresh))
    });
    canvas.ribbon(&band.collect::<Vec<_>>());
}

/// The serve's countdown, a ball that is out of sight, and the touches that a cat has used.
fn cues(canvas: &mut Canvas, game: &Game, ball: Vec2, top: f32) {
    if let Phase::Serve(_, steps) = game.phase {
        let sweep = TAU * steps as f32 / matchplay::SERVE_STEPS as f32;
        canvas.curve(arc(ball, Vec2::splat(0.58), FRAC_PI_2, FRAC_PI_2 + sweep), 0.08, CREAM);
    }
    if ball.y > top + matchplay::BALL_RADIUS {
        let arrow = [vec2(0.0, -0.1), vec2(-0.2, -0.4), vec2(0.2, -0.4)];
        canvas.polygon(&arrow.map(|corner| corner + vec2(ball.x, top)), CREAM);
    }
    if let (Rules::Match, Phase::Rally, Some((side, touches, _))) = (game.rules, game.phase, game.touched)
        && ball.x * side.forward() < 0.0
    {
        for touch in 1..=matchplay::MAX_TOUCHES {
            let at = vec2(-side.forward() * 0.5 * matchplay::HALF_COURT + 0.32 * (touch as f32 - 2.0), -0.36);
            canvas.disc(at, 0.12, INK);
            canvas.disc(at, 0.085, if touch <= touches { cat::colour(side) } else { HAZE.with_alpha(0.15) });
        }
    }
}
