//! The bodies, and what happens when they meet. A brick is 2 wide and 1 high, and the origin is the middle of
//! the open end.

use super::{Ball, Brick, Call, Game, Gift, Input, Kind, Paddle, Phase, SCREEN, levels::COLUMNS};
use crate::rules::{numbers::heading, prelude::*, session::HZ};
use bevy_carom::d2::*;
use std::f32::consts::FRAC_PI_2;

pub const BRICK: Vec2 = vec2(2.0, 1.0);
/// The inside of the walls.
pub const COURT: Rect = Rect { min: vec2(-(COLUMNS as f32), 0.0), max: vec2(COLUMNS as f32, 26.0) };
/// Of a ball.
pub const RADIUS: f32 = 0.35;
/// The height of the paddle's middle, and half its thickness.
pub const PADDLE: (f32, f32) = (2.0, 0.4);
/// Half its width, and the same with [`Gift::Wide`].
const REACH: (f32, f32) = (2.2, 3.4);
/// It stops this far from a wall, which leaves room for a ball.
const CLEARANCE: f32 = 2.1 * RADIUS;
/// Its speed under a key or a stick, and its greatest under a pointer.
pub const PADDLE_SPEED: (f32, f32) = (30.0, 150.0);
/// From the vertical, off the paddle's very end.
pub const WIDEST_AIM: f32 = 62.0_f32.to_radians();
/// No ball flies flatter than this, or it would take too long to come down.
const FLATTEST: f32 = 15.0_f32.to_radians();
/// Steel skews a bounce by up to this many radians, so that no ball goes round it for ever.
const SKEW: f32 = 0.04;
pub const CAPSULE: Vec2 = vec2(1.9, 0.95);
const CAPSULE_SPEED: f32 = 7.0;

/// Balls pass through each other, since a collision would change their speeds.
const BALLS: Layers = Layers::new(0b0001, 0b0110);
const SOLIDS: Layers = Layers::new(0b0010, 0b0001);
const PADDLES: Layers = Layers::new(0b0100, 0b1001);
const CAPSULES: Layers = Layers::new(0b1000, 0b0100);

fn placed(at: Vec2) -> impl Bundle {
    (Transform::from_translation(at.extend(0.0)), DespawnOnExit(SCREEN))
}

/// A ball, ready to be spawned.
pub fn ball(at: Vec2, velocity: Vec2) -> impl Bundle {
    let body = (Body::dynamic(), Collider::ball(RADIUS).layers(BALLS), Surface::preset(Preset::Arcade));
    (Ball, body, placed(at), Velocity::linear(velocity))
}

/// A falling capsule, ready to be spawned.
pub fn capsule(gift: Gift, at: Vec2) -> impl Bundle {
    let shape = Collider::cuboid(CAPSULE.x, CAPSULE.y).sensor(true).layers(CAPSULES);
    (gift, Body::kinematic(), shape, placed(at), Velocity::linear(Vec2::NEG_Y * CAPSULE_SPEED))
}

impl Brick {
    /// Its middle.
    pub fn place(&self) -> Vec2 {
        vec2(COURT.min.x, COURT.max.y) + (self.cell.as_vec2() + 0.5) * BRICK * vec2(1.0, -1.0)
    }

    pub(super) fn body(self) -> impl Bundle {
        let surface = Surface::default().scatter(if self.kind == Kind::Steel { SKEW } else { 0.0 });
        (self, Collider::cuboid(BRICK.x, BRICK.y).layers(SOLIDS), surface, placed(self.place()))
    }
}

impl Paddle {
    pub(super) fn is_valid(self) -> bool {
        (REACH.0..=REACH.1).contains(&self.reach)
    }

    fn shape(self) -> Collider {
        Collider::capsule(PADDLE.1, 2.0 * (self.reach - PADDLE.1)).rotated(FRAC_PI_2).layers(PADDLES)
    }
}

pub fn build(mut commands: Commands) {
    let (low, high) = (COURT.min - Vec2::Y * 4.0, COURT.max);
    let walls = Collider::chain([low, low.with_y(high.y), high, high.with_y(low.y)], false);
    commands.spawn((walls.layers(SOLIDS), placed(Vec2::ZERO)));
    let (paddle, body) = (Paddle { reach: REACH.0 }, Body::dynamic().locks(Locks::Y | Locks::ROTATION));
    commands.spawn((paddle, body, paddle.shape(), placed(Vec2::Y * PADDLE.0)));
}

/// Where a ball sits before it is served.
pub fn tee(paddle: f32) -> Vec2 {
    vec2(paddle, PADDLE.0 + PADDLE.1 + 1.1 * RADIUS)
}

/// The way that a ball leaves a place on the paddle, from -1 at its left end to 1 at its right.
fn aim(place: f32) -> Vec2 {
    heading(FRAC_PI_2 - WIDEST_AIM * place.clamp(-1.0, 1.0))
}

/// Moves and resizes the paddle, and serves.
pub fn steer(
    mut commands: Commands,
    (mut game, mut input): (ResMut<Game>, ResMut<Input>),
    paddle: Single<(&mut Paddle, &Transform, &mut Velocity, &mut Collider)>,
    balls: Query<&Transform, With<Ball>>,
) {
    let (mut paddle, place, mut velocity, mut collider) = paddle.into_inner();
    let (x, rate, reach) = (place.translation.x, HZ as f32, if game.wide > 0 { REACH.1 } else { REACH.0 });
    // The paddle must not grow into a ball.
    if paddle.reach != reach && balls.iter().all(|ball| ball.translation.y > tee(x).y) {
        paddle.reach = reach;
        *collider = paddle.shape();
    }
    let wanted = input.pointer.unwrap_or(x + input.stick.clamp(-1.0, 1.0) * PADDLE_SPEED.0 / rate);
    let limit = COURT.max.x - CLEARANCE - paddle.reach;
    velocity.linear.x = ((wanted.clamp(-limit, limit) - x) * rate).clamp(-PADDLE_SPEED.1, PADDLE_SPEED.1);
    if std::mem::take(&mut input.serve) && game.phase == Phase::Serve {
        commands.spawn(ball(tee(x), aim(game.serve(tee(x))) * game.speed));
    }
}

/// Aims a ball off the paddle, and breaks a brick at the instant it is hit.
pub fn strike(
    meeting: Meeting,
    If(mut game): If<ResMut<Game>>,
    mut commands: Commands,
    (balls, paddles, mut bricks): (Query<(), With<Ball>>, Query<&Paddle>, Query<&mut Brick>),
) -> Result {
    let Some(mut meeting) = meeting.seen_by(|body| balls.contains(body)).filter(Meeting::is_impact) else {
        return Ok(());
    };
    let ([ball, struck], [at, centre], arriving) = (meeting.bodies(), meeting.positions(), meeting.velocities()[0]);
    if let Ok(paddle) = paddles.get(struck) {
        game.take_return(meeting.point());
        let way = aim((at.x - centre.x) / paddle.reach);
        // The paddle stops for the rest of the step, so that it does not run over a ball that is slower than it.
        meeting.set_velocity_after(struck, Vec2::ZERO)?;
        meeting.set_velocity_after(ball, way.with_y(way.y.copysign(at.y - centre.y)) * game.speed)?;
    } else if let Ok(mut brick) = bricks.get_mut(struck) {
        match brick.kind {
            Kind::Steel => {}
            Kind::Tough(colour) if game.fire == 0 => {
                brick.kind = Kind::Plain(colour);
                game.calls.push(Call::Crack(*brick));
            }
            _ => {
                meeting.despawn_after(struck)?;
                if game.fire > 0 {
                    meeting.set_velocity_after(ball, arriving)?;
                }
                smash(&mut commands, &mut game, *brick);
            }
        }
    }
    Ok(())
}

/// Scores a brick, and lets its gift fall.
pub fn smash(commands: &mut Commands, game: &mut Game, brick: Brick) {
    if let Some(gift) = game.smash(brick) {
        commands.spawn(capsule(gift, brick.place()));
    }
}

/// Turns a ball that the corner of a brick has sent off too flat. Its speed stays as it is.
pub fn steepen(mut balls: Query<&mut Velocity, With<Ball>>) {
    for mut velocity in &mut balls {
        let (flight, flattest) = (velocity.linear, heading(FLATTEST));
        if flight.y.abs() < 0.99 * flattest.y * flight.length() {
            velocity.linear = flattest * flight.signum() * flight.length();
        }
    }
}
