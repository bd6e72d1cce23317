//! Pinball at real scale, on a table that is read from a file.
//!
//! `machine` turns the table into bodies and joints, and `game` keeps the score. This file joins the two.

mod args;
mod bot;
mod game;
mod machine;
mod path;
mod table;
#[cfg(feature = "window")]
mod view;

pub use game::{BALLS, Call, Feat, Game};
pub use machine::{RADIUS, ball};
pub use table::{Side, Table};

use crate::rules::{
    data::Data,
    numbers::grouped,
    prelude::*,
    registry::{GameDef, Subcommand},
    replay::{Declare, Piece},
    session::{Screen, Session, Turn},
};
use bevy_carom::d2::*;
use serde::{Deserialize, Serialize};

/// The state in which this game runs.
pub const SCREEN: Screen = Screen::new("pinball");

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
/// No ball is served while another is within this many metres above the plunger.
const SHOOTER_LANE: f32 = 0.3;

/// How the next game will be played.
#[derive(Resource, Serialize, Deserialize, Clone, Default)]
pub struct Setup {
    /// What it is played on.
    pub table: Data<Table>,
    /// Whether the bot plays.
    pub bot: bool,
}

/// The way that a shove sends the balls.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Nudge {
    /// To the left.
    Left,
    /// To the right.
    Right,
    /// Up the table.
    Up,
}

impl Nudge {
    fn direction(self) -> Vec2 {
        [Vec2::NEG_X, Vec2::X, Vec2::Y][self as usize]
    }
}

/// The input for one step. The inputs and the seed decide a game.
#[derive(Resource, Serialize, Deserialize, Clone, Copy, Debug, Default)]
pub struct Input {
    /// Whether the left and the right buttons are held.
    pub flippers: [bool; 2],
    /// Whether the plunger is being pulled.
    pub plunger: bool,
    /// The step resets this.
    pub nudge: Option<Nudge>,
}

/// Marks a ball.
#[derive(Component, Serialize, Deserialize)]
pub struct Ball;

/// A working part, with its index in the table's list of that kind.
#[derive(Component, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// It has the hinge, too.
    Flipper(usize),
    /// It has the slider, too.
    Plunger,
    /// A bumper.
    Bumper(usize),
    /// A slingshot.
    Slingshot(usize),
    /// A drop target that is standing.
    Target {
        /// Its bank.
        bank: usize,
        /// Its place in that bank.
        index: usize,
    },
    /// A lane's switch.
    Lane(usize),
    /// The switch of any orbit.
    Orbit,
}

fn rules(app: &mut App) {
    let playing = in_state(SCREEN);
    app.declare(SCREEN, VERSION)
        .setup::<Setup>()
        .input::<Input>()
        .state::<Game>()
        .component::<Ball>()
        .component::<Part>()
        .check(is_valid)
        .message::<Call>();
    app.init_resource::<Setup>()
        .init_resource::<Input>()
        .add_message::<Call>()
        .add_meeting_hook(machine::strike)
        .add_systems(OnEnter(SCREEN), (begin, machine::build, publish).chain())
        .add_systems(OnExit(SCREEN), |mut commands: Commands| commands.remove_resource::<Game>())
        .add_systems(
            FixedUpdate,
            (bot::decide.in_set(Turn::Decide), machine::drive.in_set(Turn::Act)).run_if(playing.clone()),
        )
        .add_systems(FixedPostUpdate, (roll_over, tend_balls, publish).chain().in_set(Turn::Judge).run_if(playing));
}

fn is_valid(world: &mut World) -> bool {
    let (mut parts, table) = (world.query::<&Part>(), &*world.resource::<Setup>().table);
    world.resource::<Game>().is_valid(table)
        && parts.iter(world).all(|&part| match part {
            Part::Flipper(index) => index < table.flippers.len(),
            Part::Bumper(index) => index < table.bumpers.len(),
            Part::Slingshot(index) => index < table.slingshots.len(),
            Part::Target { bank, index } => table.banks.get(bank).is_some_and(|bank| index < bank.targets().count()),
            Part::Lane(index) => index < table.lanes.len(),
            Part::Plunger | Part::Orbit => true,
        })
}

fn begin(mut commands: Commands, setup: Res<Setup>, session: Res<Session>) {
    commands.insert_resource(Game::new(&setup.table, session.seed));
    commands.insert_resource(bot::Bot::new(session.seed));
    commands.insert_resource(Input::default());
}

/// Whether a ball is in the shooter lane, at most `reach` above the plunger.
fn is_on_plunger(table: &Table, ball: Vec2, reach: f32) -> bool {
    (ball.x - table.plunger.x).abs() < RADIUS && ball.y < table.plunger.y + reach
}

/// Whether a ball lies ready to be plunged.
fn is_waiting(table: &Table, (place, velocity): (&Transform, &Velocity)) -> bool {
    is_on_plunger(table, place.translation.truncate(), 2.0 * RADIUS) && velocity.linear.length() < 0.1
}

fn roll_over(
    mut overlaps: MessageReader<Overlap>,
    (setup, mut game): (Res<Setup>, ResMut<Game>),
    switches: Query<(&Part, &Transform)>,
    balls: Query<&Velocity, With<Ball>>,
) {
    for overlap in overlaps.read().filter(|overlap| overlap.entered) {
        if let (Ok((&part, place)), Ok(ball)) = (switches.get(overlap.sensor), balls.get(overlap.other))
            && (part != Part::Orbit || ball.linear.y > 0.0)
        {
            game.close_switch(&setup.table, part, place.translation.truncate());
        }
    }
}

/// Takes drained balls away, serves new ones, and raises banks that have no ball over them.
fn tend_balls(
    mut commands: Commands,
    (setup, mut game): (Res<Setup>, ResMut<Game>),
    balls: Query<(Entity, &Transform, &Velocity, &Piece), With<Ball>>,
) {
    let (table, mut in_play, mut waiting) = (&*setup.table, Vec::new(), false);
    for (ball, place, velocity, _) in balls.iter().sort::<&Piece>() {
        let at = place.translation.truncate();
        if at.y < 0.0 {
            commands.entity(ball).despawn();
            game.drain(at);
        } else {
            in_play.push(at);
            waiting |= is_waiting(table, (place, velocity));
        }
    }
    game.tick(table, in_play.len() as u32, waiting);
    if !in_play.iter().any(|&at| is_on_plunger(table, at, SHOOTER_LANE)) && game.serve() {
        commands.spawn(ball(table.plunger + Vec2::Y * 1.5 * RADIUS, Vec2::ZERO));
    }
    for (index, (bank, face)) in game.banks.iter_mut().zip(&table.banks).enumerate() {
        let line = Segment2d::new(face.from, face.to);
        let is_clear = |&at: &Vec2| line.closest_point(at).distance(at) > RADIUS + machine::PADDING;
        if bank.rising == Some(0) && in_play.iter().all(is_clear) {
            (bank.fallen, bank.rising) = (0, None);
            machine::raise(&mut commands, table, index);
        }
    }
}

fn publish(mut game: ResMut<Game>, mut session: ResMut<Session>, mut calls: MessageWriter<Call>) {
    calls.write_batch(game.calls.drain(..));
    session.score = Some(vec![game.score]);
    session.outcome = game.is_over().then(|| format!("{} points", grouped(game.score as usize)));
}
