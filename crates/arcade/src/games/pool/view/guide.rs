//! The lines on the cloth. The aim line is the engine's own prediction of the shot.

use super::is_lining_up;
use crate::{
    games::pool::{
        Game, Layout, Phase, Shot,
        layout::{self, CUE},
        shot::STEP,
        table::{HALF, HEAD_STRING, HOLE, POCKETS, RADIUS, RAIL, above, below},
    },
    kit::{
        draw::theme::{CORAL, CREAM, MINT, SUN},
        shell::{Memory, Switch},
    },
};
use bevy::prelude::*;
use bevy_carom::{
    carom::d3 as engine,
    d3::{Physics, Trial},
};
use std::f32::consts::FRAC_PI_2;

pub const AIM_LINE: Switch = Switch { key: "pool.aim_line", default: true };
/// How much is shown, in metres and at most in seconds: of the way to the first ball, and of both balls' ways after.
/// More would leave nothing to judge.
const APPROACH: (f32, f32) = (2.6, 4.0);
const AFTER: (f32, f32) = (0.35, 1.2);

#[derive(GizmoConfigGroup, Reflect, Default)]
#[reflect(no_auto_register)]
pub struct Chalk;

#[derive(Resource, Default)]
pub struct Guide {
    /// The shot that it is for, and the cue ball's place.
    of: Option<(Shot, Vec3)>,
    approach: Vec<Vec2>,
    /// The ball that is hit first.
    pub hit: Option<usize>,
    /// The ways that it and the cue ball then take.
    pub object: Vec<Vec2>,
    rebound: Vec<Vec2>,
}

pub fn reset(mut commands: Commands) {
    commands.insert_resource(Guide::default());
}

/// A path's first so many metres, and whether that is all of it.
fn trimmed<'a>(path: impl Iterator<Item = &'a engine::Sample>, mut left: f32) -> (Vec<Vec2>, bool) {
    let mut points: Vec<Vec2> = Vec::new();
    for point in path.map(|sample| sample.pose.position).take_while(|point| point.y > 0.0).map(below) {
        let last = points.last().copied().unwrap_or(point);
        points.push(last.move_towards(point, left));
        left -= last.distance(point);
        if left < 0.0 {
            return (points, false);
        }
    }
    (points, true)
}

impl Guide {
    fn foresee(&mut self, game: &Game, mut world: engine::World, cue: engine::BodyId) -> Result {
        game.shot.strike(&mut world)?;
        let alone = world.predict(cue, Trial::new(APPROACH.1).dt(STEP))?;
        let mut hits = alone.impacts().iter().map(|hit| (if hit.a == cue { hit.b } else { hit.a }, hit.time));
        let hit = hits.find(|&(body, _)| layout::number(&world, body).is_some());
        let path = alone.samples().iter().take_while(|sample| hit.is_none_or(|(_, time)| sample.time <= time + 1e-5));
        let reaches;
        (self.approach, reaches) = trimmed(path, APPROACH.0);
        let Some((object, time)) = hit.filter(|_| reaches) else { return Ok(()) };
        self.hit = layout::number(&world, object);
        if game.referee.broken {
            (0..(time / STEP) as u32).try_for_each(|_| world.step(STEP))?;
            for (body, line) in [(object, &mut self.object), (cue, &mut self.rebound)] {
                let future = world.predict(body, Trial::new(AFTER.1).dt(STEP).whole_world(true))?;
                *line = trimmed(future.samples().iter().filter(|sample| sample.time > time % STEP - 1e-5), AFTER.0).0;
            }
        }
        Ok(())
    }
}

pub fn update(game: Res<Game>, physics: Res<Physics>, mut guide: ResMut<Guide>) -> Result {
    let ball = layout::ball(physics.world(), CUE).filter(|_| is_lining_up(&game));
    let of = ball.as_ref().map(|ball| (game.shot, ball.position().with_y(0.0)));
    if guide.of != of {
        *guide = Guide { of, ..default() };
        if let Some(ball) = ball {
            guide.foresee(&game, physics.world().clone(), ball.id())?;
        }
    }
    Ok(())
}

pub fn draw(
    (game, guide, memory, physics): (Res<Game>, Res<Guide>, Res<Memory>, Res<Physics>),
    camera: Single<&Transform, With<Camera3d>>,
    mut gizmos: Gizmos<Chalk>,
) {
    let mut ring = |centre: Vec2, height, radius, colour| {
        let level = Isometry3d::new(above(centre, height), Quat::from_rotation_x(FRAC_PI_2));
        gizmos.circle(level, radius, colour);
    };
    let called = game.shot.ball.filter(|_| game.referee.wants_ball());
    if let Some(place) = called.and_then(|ball| Layout::of(physics.world()).0[ball]) {
        ring(place, 0.002, 1.7 * RADIUS, MINT);
    }
    if (called.is_some() || game.referee.is_on_eight()) && game.phase != Phase::Over {
        for size in [1.0, 1.35, 1.45] {
            ring(POCKETS[game.shot.call].centre(), RAIL + 0.003, size * HOLE, MINT);
        }
    }
    let (Some(&start), Some(&end)) = (guide.approach.first(), guide.approach.last()) else { return };
    if game.is_in_hand() {
        ring(start, 0.002, 2.0 * RADIUS, SUN);
    }
    let (aided, fair) = (memory.is_on(AIM_LINE), guide.hit.is_none_or(|number| game.referee.may_hit(number)));
    let chalk = if fair { CREAM } else { CORAL };
    if aided && guide.hit.is_some() {
        // The outline of the cue ball as it hits.
        gizmos.circle(Isometry3d::new(above(end, RADIUS), camera.rotation), RADIUS, chalk);
    }
    if !game.referee.broken {
        let [left, right] = [HALF.y, -HALF.y].map(|y| above(vec2(HEAD_STRING, y), 0.002));
        gizmos.line(left, right, CREAM.with_alpha(0.2));
    }
    let lines = [(&guide.approach, chalk), (&guide.object, SUN), (&guide.rebound, CREAM.with_alpha(0.4))];
    for (line, colour) in lines.into_iter().take(if fair { 3 } else { 1 }).filter(|_| aided) {
        gizmos.linestrip(line.iter().map(|&point| above(point, RADIUS)), colour);
    }
}
