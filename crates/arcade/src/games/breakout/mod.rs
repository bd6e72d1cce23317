//! Breakout, with levels that are read from a file.
//!
//! `court` has the bodies and what happens when they meet, and `game` keeps the score. This file joins the two.

mod args;
mod bot;
mod court;
mod game;
mod levels;
#[cfg(feature = "window")]
mod view;

pub use court::{COURT, PADDLE, RADIUS, ball, capsule};
pub use game::{Call, Game, Gift, Phase};
pub use levels::{Kind, Level, Levels};

use crate::rules::{
    data::Data,
    numbers::{grouped, heading},
    prelude::*,
    registry::{GameDef, Subcommand},
    replay::{Declare, Piece},
    session::{Screen, Session, Turn},
};
use bevy_carom::d2::*;
use serde::{Deserialize, Serialize};

/// The state in which this game runs.
pub const SCREEN: Screen = Screen::new("breakout");

pub(super) const GAME: GameDef = GameDef {
    screen: SCREEN,
    command: Subcommand::of::<args::Args>(),
    rules,
    #[cfg(feature = "window")]
    view: view::plugin,
    bindings: Some(include_str!("bindings.ron")),
};

/// The version of the rules. Replays store it.
const VERSION: u32 = 1;
const MAX_BALLS: usize = 12;
/// The angle between a ball and each of its copies, in radians.
const SPLIT: f32 = 0.4;
/// Steps from a bomb's blast to its neighbours' breaking.
const FUSE: u32 = 5;

/// How the next game will be played.
#[derive(Resource, Serialize, Deserialize, Clone, Default)]
pub struct Setup {
    /// What there is to clear.
    pub levels: Data<Levels>,
    /// Whether the bot plays.
    pub bot: bool,
}

/// The input for one step. The inputs and the seed decide a game.
#[derive(Resource, Serialize, Deserialize, Clone, Copy, Debug, Default)]
pub struct Input {
    /// The x that the paddle goes to, if it follows a mouse or a finger.
    pub pointer: Option<f32>,
    /// Otherwise its speed, from -1 to 1.
    pub stick: f32,
    /// The step resets this.
    pub serve: bool,
}

/// Marks a ball.
#[derive(Component, Serialize, Deserialize)]
pub struct Ball;

/// The player's paddle.
#[derive(Component, Serialize, Deserialize, Clone, Copy)]
pub struct Paddle {
    /// Half its width.
    pub reach: f32,
}

/// A brick that stands.
#[derive(Component, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct Brick {
    /// Its column, and its row from the top.
    pub cell: IVec2,
    /// A tough one turns plain when it is hit.
    pub kind: Kind,
    /// Steps until a blast breaks it.
    pub fuse: Option<u32>,
}

fn rules(app: &mut App) {
    let playing = in_state(SCREEN);
    app.declare(SCREEN, VERSION)
        .setup::<Setup>()
        .input::<Input>()
        .state::<Game>()
        .component::<Ball>()
        .component::<Paddle>()
        .component::<Brick>()
        .component::<Gift>()
        .check(is_valid)
        .message::<Call>();
    app.init_resource::<Setup>()
        .init_resource::<Input>()
        .add_message::<Call>()
        .add_meeting_hook(court::strike)
        .add_systems(OnEnter(SCREEN), (begin, court::build, advance, publish).chain())
        .add_systems(OnExit(SCREEN), |mut commands: Commands| commands.remove_resource::<Game>())
        .add_systems(
            FixedUpdate,
            (bot::decide.in_set(Turn::Decide), court::steer.in_set(Turn::Act)).run_if(playing.clone()),
        )
        .add_systems(
            FixedPostUpdate,
            (blast, catch_gifts, court::steepen, advance, publish).chain().in_set(Turn::Judge).run_if(playing),
        );
}

fn is_valid(world: &mut World) -> bool {
    world.resource::<Game>().is_valid(&world.resource::<Setup>().levels)
        && world.query::<&Brick>().iter(world).all(|brick| levels::could_hold(brick.cell, brick.kind))
        && world.query::<&Paddle>().iter(world).all(|paddle| paddle.is_valid())
}

fn begin(mut commands: Commands, session: Res<Session>, mut physics: ResMut<Physics>) -> Result {
    physics.set_gravity(Vec2::ZERO)?;
    physics.set_seed(session.seed);
    commands.insert_resource(Game::new(session.seed));
    commands.insert_resource(bot::Bot::new(session.seed));
    commands.insert_resource(Input::default());
    Ok(())
}

/// Breaks the bricks whose fuses have burnt down, and lights those of the bricks around each bomb that has gone.
fn blast(mut commands: Commands, mut game: ResMut<Game>, mut bricks: Query<(Entity, &mut Brick, &Piece)>) {
    for (entity, mut brick, _) in bricks.iter_mut().sort::<&Piece>().filter(|brick| brick.1.fuse.is_some()) {
        brick.fuse = brick.fuse.and_then(|steps| steps.checked_sub(1));
        if brick.fuse.is_none() {
            commands.entity(entity).despawn();
            court::smash(&mut commands, &mut game, *brick);
        }
    }
    for call in &game.calls {
        let Call::Break(Brick { cell, kind: Kind::Bomb, .. }, _) = call else { continue };
        for (_, mut brick, _) in &mut bricks {
            if brick.kind != Kind::Steel && brick.cell.chebyshev_distance(*cell) == 1 {
                brick.fuse.get_or_insert(FUSE);
            }
        }
    }
}

fn catch_gifts(
    mut commands: Commands,
    mut overlaps: MessageReader<Overlap>,
    (mut game, gifts): (ResMut<Game>, Query<&Gift>),
    mut balls: Query<(&Transform, &mut Velocity, &Piece), With<Ball>>,
) {
    let mut room = MAX_BALLS.saturating_sub(balls.count());
    for overlap in overlaps.read().filter(|overlap| overlap.entered) {
        let Ok(&gift) = gifts.get(overlap.sensor) else { continue };
        commands.entity(overlap.sensor).try_despawn();
        game.catch(gift);
        for (place, mut velocity, _) in balls.iter_mut().sort::<&Piece>() {
            if gift == Gift::Slow {
                velocity.linear = velocity.linear.normalize() * game.speed;
            } else if gift == Gift::Multiball {
                for turn in [SPLIT, -SPLIT].into_iter().take(room) {
                    commands.spawn(ball(place.translation.truncate(), heading(turn).rotate(velocity.linear)));
                    room -= 1;
                }
            }
        }
    }
}

type Loose = Or<(With<Ball>, With<Gift>)>;

/// Takes away what has fallen out, ends a life or a level, and builds the next level.
fn advance(
    mut commands: Commands,
    (setup, mut game): (Res<Setup>, ResMut<Game>),
    loose: Query<(Entity, &Transform, Has<Ball>), Loose>,
    bricks: Query<(Entity, &Brick)>,
) {
    let is_out = |place: &Transform| place.translation.y < COURT.min.y - 1.0;
    let phase = game.phase;
    match phase {
        Phase::Interval(0) => {
            bricks.iter().for_each(|(steel, _)| commands.entity(steel).despawn());
            for &(cell, kind) in &setup.levels.levels[game.level].bricks {
                commands.spawn(Brick { cell, kind, fuse: None }.body());
            }
            game.ready(&setup.levels);
        }
        Phase::Interval(steps) => game.phase = Phase::Interval(steps - 1),
        // A blast may finish a level after its last ball has gone.
        Phase::Rally | Phase::Serve if bricks.iter().all(|brick| brick.1.kind == Kind::Steel) => {
            game.clear(&setup.levels)
        }
        Phase::Rally if !loose.iter().any(|(_, place, is_ball)| is_ball && !is_out(place)) => game.miss(&setup.levels),
        Phase::Rally if game.tick() => {
            commands.spawn(capsule(Gift::Multiball, vec2(0.0, COURT.max.y - 1.0)));
        }
        _ => {}
    }
    for (entity, ..) in loose.iter().filter(|(_, place, _)| game.phase != Phase::Rally || is_out(place)) {
        commands.entity(entity).despawn();
    }
}

fn publish(mut game: ResMut<Game>, mut session: ResMut<Session>, mut calls: MessageWriter<Call>) {
    calls.write_batch(game.calls.drain(..));
    session.score = Some(vec![game.score]);
    session.outcome = match game.phase {
        Phase::Won => Some("All clear!".into()),
        Phase::Lost => Some(format!("{} points", grouped(game.score as usize))),
        _ => None,
    };
}
