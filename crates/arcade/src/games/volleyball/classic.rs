//! Classic rules: no net and no jumping. A falling ball that touches a cat goes back up.

use super::{Ball, Call, CourtPart, Game, Input, Phase, Rules, Side, landing, placed, slab, under};
use crate::rules::{
    prelude::*,
    session::{Session, Turn},
};
use bevy_carom::d2::*;
use std::ops::Range;

/// The arena's width and height. Its origin is at the bottom left.
pub const ARENA: f32 = 200.0;
const GRAVITY: f32 = 40.0;
pub const BALL_RADIUS: f32 = 4.0;
pub const CAT_SIZE: Vec2 = Vec2::new(22.0, 32.0);
pub const CAT_SPEED: f32 = 60.0;
const CENTRE: Vec2 = Vec2::splat(0.5 * ARENA);
const FIRST_SERVE: Vec2 = Vec2::new(30.0, 0.0);
/// A touch multiplies the ball's horizontal speed by a uniform factor from this range.
const TOUCH_FACTOR: Range<f32> = 0.6..1.4;

pub fn plugin(app: &mut App) {
    app.add_meeting_hook(return_ball)
        .add_systems(FixedUpdate, move_cats.in_set(Turn::Act).run_if(under(Rules::Classic)))
        .add_systems(FixedPostUpdate, judge.in_set(Turn::Judge).run_if(under(Rules::Classic)));
}

/// The least and greatest x of a cat's centre.
fn range(side: Side) -> (f32, f32) {
    let start = if side == Side::Left { 0.0 } else { CENTRE.x };
    (start + 0.5 * CAT_SIZE.x, start + CENTRE.x - 0.5 * CAT_SIZE.x)
}

pub fn build(mut commands: Commands, mut physics: ResMut<Physics>, mut calls: MessageWriter<Call>) -> Result {
    physics.set_gravity(Vec2::NEG_Y * GRAVITY)?;
    let (low, high) = (-CAT_SIZE.y, ARENA + CAT_SIZE.y);
    commands.spawn(slab(CourtPart::Floor, vec2(low, low), vec2(high, 0.0)));
    commands.spawn(slab(CourtPart::Wall, vec2(low, ARENA), vec2(high, high)));
    commands.spawn(slab(CourtPart::Wall, vec2(low, 0.0), vec2(0.0, ARENA)));
    commands.spawn(slab(CourtPart::Wall, vec2(ARENA, 0.0), vec2(high, ARENA)));
    for (side, x) in [(Side::Left, range(Side::Left).0), (Side::Right, range(Side::Right).1)] {
        let collider = Collider::cuboid(CAT_SIZE.x, CAT_SIZE.y);
        commands.spawn((side, Body::kinematic(), collider, placed(vec2(x, 0.5 * CAT_SIZE.y))));
    }
    commands.spawn((
        Ball,
        Body::dynamic(),
        Collider::ball(BALL_RADIUS),
        Surface::bouncy(1.0).friction(0.0),
        Velocity::linear(FIRST_SERVE),
        placed(CENTRE),
    ));
    calls.write(Call::Serve(Side::Right));
    Ok(())
}

fn move_cats(input: Res<Input>, time: Res<Time>, mut cats: Query<(&Side, &Transform, &mut Velocity)>) {
    for (&side, place, mut velocity) in &mut cats {
        let ((least, most), x) = (range(side), place.translation.x);
        let wanted = input.0[side as usize].axis() * CAT_SPEED;
        velocity.linear.x = wanted.clamp((least - x) / time.delta_secs(), (most - x) / time.delta_secs());
    }
}

fn return_ball(
    meeting: Meeting,
    mut game: If<ResMut<Game>>,
    session: Res<Session>,
    ball: Single<Entity, With<Ball>>,
    cats: Query<&Side>,
    mut calls: MessageWriter<Call>,
) -> Result {
    let ours = meeting.seen_by(|body| body == *ball).filter(|_| game.rules == Rules::Classic);
    let Some(mut meeting) = ours else { return Ok(()) };
    let Ok(&side) = cats.get(meeting.bodies()[1]) else { return Ok(()) };

    let arriving = meeting.velocities()[0];
    if arriving.y >= 0.0 || !meeting.is_impact() || game.phase != Phase::Rally {
        meeting.cancel();
        return Ok(());
    }
    game.touch(side, session.steps);
    calls.write(Call::Touch(side));
    let factor = TOUCH_FACTOR.start.lerp(TOUCH_FACTOR.end, game.random.f32());
    meeting.set_velocity_after(*ball, vec2(side.forward() * arriving.x.abs() * factor, -arriving.y))
}

fn judge(
    mut game: ResMut<Game>,
    mut impacts: MessageReader<Impact>,
    ball: Single<(Entity, &mut Transform, &mut Velocity, &mut Surface), With<Ball>>,
    parts: Query<&CourtPart>,
    mut calls: MessageWriter<Call>,
) {
    let (ball, mut place, mut velocity, mut surface) = ball.into_inner();
    let Some(at) = landing(&mut impacts, ball, &parts).filter(|_| game.phase == Phase::Rally) else {
        return;
    };
    let winner = if at.x <= CENTRE.x { Side::Right } else { Side::Left };
    game.award(winner, Phase::Rally);
    calls.write(Call::Point { winner, at, fault: false });
    if game.phase != Phase::Rally {
        // Let the last ball come to rest.
        surface.restitution = 0.5;
        return;
    }
    game.begin_rally();
    place.translation = CENTRE.extend(0.0);
    velocity.linear = vec2(-winner.forward() * velocity.linear.x.abs(), 0.0);
    calls.write(Call::Serve(winner));
}
