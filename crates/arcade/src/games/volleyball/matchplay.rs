//! Match rules: a net, jumps, serves, and three touches a side. Units are metres of a cat-sized
//! world, with the origin at the foot of the net.

use super::{Ball, Call, CourtPart, Game, Input, Phase, Rules, Side, landing, placed, slab, under};
use crate::rules::{
    prelude::*,
    session::{HZ, Session, Turn},
};
use bevy_carom::d2::*;

pub const HALF_COURT: f32 = 8.0;
pub const NET_HEIGHT: f32 = 2.7;
pub const NET_RADIUS: f32 = 0.14;
pub const NET_BOUNCE: f32 = 0.6;
const GRAVITY: f32 = 12.0;
pub const BALL_RADIUS: f32 = 0.36;
pub const MAX_TOUCHES: u32 = 3;

/// A cat is a capsule, whose upper cap is its head.
pub const CAT_RADIUS: f32 = 0.64;
pub const CAT_HEIGHT: f32 = 1.86;
pub const CAT_SPEED: f32 = 7.0;
pub const JUMP_SPEED: f32 = 10.5;
/// Cats fall faster than the ball, so that a jump is brisk while the ball can still be read.
pub const CAT_GRAVITY: f32 = 27.0;
/// Heavy enough that the ball does not knock a cat off its course.
const CAT_MASS: f32 = 1000.0;
/// A cat this near the sand can jump.
const FOOTING: f32 = 0.03;

/// How far from the net cats start, and serves are dropped.
pub const BASELINE: f32 = 4.6;
/// Just out of a jumping cat's reach.
const SERVE_HEIGHT: f32 = 5.0;
pub const SERVE_STEPS: u32 = HZ * 6 / 5;
const DEAD_STEPS: u32 = HZ * 3 / 2;
/// After a touch the ball passes through that cat for this long. One swipe is then one touch, and the
/// ball cannot be pinched against a wall.
const FOLLOW_THROUGH_STEPS: u64 = HZ as u64 / 4;
/// Far above the highest ball.
const WALL_HEIGHT: f32 = 40.0;

// Cats also meet a fence that continues the net upwards, which the ball does not.
const SOLID: u32 = 1;
const FENCE: u32 = 2;

/// The ball's velocity after a cat plays it. `outward` points from the cat to the ball.
///
/// The ball leaves the way it was struck, lifted a little so that even a ball met low can be saved.
/// A cat moving into it adds power, and passes on some of its own motion and the ball's.
pub fn strike(outward: Vec2, ball: Vec2, cat: Vec2) -> Vec2 {
    const POP: f32 = 10.0;
    const LIFT: f32 = 0.3;
    const POWER: f32 = 0.5;
    const CARRY: f32 = 0.15;
    const FASTEST: f32 = 14.5;

    let aim = (outward + Vec2::Y * LIFT).normalize();
    let carried = CARRY * (ball + cat).reject_from_normalized(aim);
    (aim * (POP + POWER * cat.dot(aim).max(0.0)) + carried).clamp_length_max(FASTEST)
}

pub fn plugin(app: &mut App) {
    app.add_meeting_hook(play_ball)
        .add_systems(FixedUpdate, (move_cats, run_serve).chain().in_set(Turn::Act).run_if(under(Rules::Match)))
        .add_systems(FixedPostUpdate, judge.in_set(Turn::Judge).run_if(under(Rules::Match)));
}

fn serve_point(server: Side) -> Vec2 {
    vec2(-server.forward() * BASELINE, SERVE_HEIGHT)
}

pub fn build(mut commands: Commands, mut physics: ResMut<Physics>, mut game: ResMut<Game>) -> Result {
    physics.set_gravity(Vec2::NEG_Y * GRAVITY)?;
    let outside = HALF_COURT + 2.0;
    commands.spawn(slab(CourtPart::Floor, vec2(-outside, -2.0), vec2(outside, 0.0)));
    let net = Collider::capsule(NET_RADIUS, 2.0 * (NET_HEIGHT - NET_RADIUS));
    commands.spawn((CourtPart::Net, net, placed(Vec2::ZERO)));
    let fence = Collider::cuboid(2.2 * NET_RADIUS, WALL_HEIGHT).layers(Layers::new(FENCE, SOLID));
    commands.spawn((fence, placed(Vec2::ZERO)));
    for side in Side::BOTH {
        let back = -side.forward();
        commands.spawn(slab(CourtPart::Wall, vec2(back * HALF_COURT, 0.0), vec2(back * outside, WALL_HEIGHT)));
        commands.spawn((
            side,
            Body::dynamic().locks(Locks::ROTATION).gravity_scale(CAT_GRAVITY / GRAVITY),
            Collider::capsule(CAT_RADIUS, CAT_HEIGHT - 2.0 * CAT_RADIUS).mass(CAT_MASS),
            Surface::default().friction(0.0),
            placed(vec2(back * (BASELINE + 0.5), 0.5 * CAT_HEIGHT)),
        ));
    }
    commands.spawn((
        Ball,
        Body::dynamic().gravity_scale(0.0),
        Collider::ball(BALL_RADIUS).mass(1.0).layers(Layers::new(SOLID, SOLID)),
        Surface::bouncy(1.0).friction(0.0),
        placed(serve_point(Side::Left)),
    ));
    game.phase = Phase::Serve(Side::Left, SERVE_STEPS);
    Ok(())
}

fn move_cats(input: Res<Input>, mut cats: Query<(&Side, &Transform, &mut Velocity)>, mut calls: MessageWriter<Call>) {
    for (&side, place, mut velocity) in &mut cats {
        let stick = input.0[side as usize];
        velocity.linear.x = stick.axis() * CAT_SPEED;
        if stick.jump && place.translation.y < 0.5 * CAT_HEIGHT + FOOTING {
            velocity.linear.y = JUMP_SPEED;
            calls.write(Call::Jump(side));
        }
    }
}

fn run_serve(
    mut game: ResMut<Game>,
    ball: Single<(&mut Body, &mut Transform, &mut Velocity), With<Ball>>,
    mut calls: MessageWriter<Call>,
) {
    let (mut body, mut place, mut velocity) = ball.into_inner();
    match game.phase {
        Phase::Dead(server, 0) => {
            game.phase = Phase::Serve(server, SERVE_STEPS);
            body.gravity_scale = 0.0;
            place.translation = serve_point(server).extend(0.0);
            *velocity = default();
        }
        Phase::Serve(server, 0) => {
            game.begin_rally();
            body.gravity_scale = 1.0;
            calls.write(Call::Serve(server));
        }
        Phase::Dead(server, steps) => game.phase = Phase::Dead(server, steps - 1),
        Phase::Serve(server, steps) => game.phase = Phase::Serve(server, steps - 1),
        Phase::Rally | Phase::Won(_) => {}
    }
}

fn play_ball(
    meeting: Meeting,
    mut game: If<ResMut<Game>>,
    session: Res<Session>,
    ball: Single<Entity, With<Ball>>,
    (cats, parts): (Query<&Side>, Query<&CourtPart>),
    mut calls: MessageWriter<Call>,
) -> Result {
    const SAND_BOUNCE: f32 = 0.45;
    const SAND_FRICTION: f32 = 0.6;

    let ours = meeting.seen_by(|body| body == *ball).filter(|_| game.rules == Rules::Match);
    let Some(mut meeting) = ours else { return Ok(()) };
    let other = meeting.bodies()[1];
    match parts.get(other) {
        Ok(CourtPart::Floor) => return meeting.set_restitution(SAND_BOUNCE).and(meeting.set_friction(SAND_FRICTION)),
        Ok(CourtPart::Net) => {
            game.course += 1;
            return meeting.set_restitution(NET_BOUNCE);
        }
        _ => {}
    }
    let Ok(&side) = cats.get(other) else { return Ok(()) };

    let recent = |(last, _, step)| last == side && session.steps < step + FOLLOW_THROUGH_STEPS;
    if game.phase != Phase::Rally || !meeting.is_impact() || game.touched.is_some_and(recent) {
        meeting.cancel();
        return Ok(());
    }
    calls.write(Call::Touch(side));
    if game.touch(side, session.steps) > MAX_TOUCHES {
        end_point(&mut game, side.other(), meeting.point(), true, &mut calls);
    }
    let [arriving, cat] = meeting.velocities();
    meeting.set_velocity_after(*ball, strike(-meeting.normal(), arriving, cat))
}

fn end_point(game: &mut Game, winner: Side, at: Vec2, fault: bool, calls: &mut MessageWriter<Call>) {
    game.award(winner, Phase::Dead(winner, DEAD_STEPS));
    calls.write(Call::Point { winner, at, fault });
}

fn judge(
    mut game: ResMut<Game>,
    mut impacts: MessageReader<Impact>,
    ball: Single<Entity, With<Ball>>,
    parts: Query<&CourtPart>,
    mut calls: MessageWriter<Call>,
) {
    if let Some(at) = landing(&mut impacts, *ball, &parts).filter(|_| game.phase == Phase::Rally) {
        let winner = if at.x <= 0.0 { Side::Right } else { Side::Left };
        end_point(&mut game, winner, at, false, &mut calls);
    }
}
