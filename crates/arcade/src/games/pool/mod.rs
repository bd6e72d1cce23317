//! Eight-ball for two players or bots.
//!
//! The table and the balls are a plain `carom` world, so a shot can be played with no app, as the
//! bots do. The rules hand that world to the physics plugin, and keep all else in [`Game`].

mod args;
mod bot;
mod game;
pub mod layout;
mod referee;
mod shot;
pub mod table;
mod tactics;
#[cfg(feature = "window")]
mod view;

pub use game::{Game, Phase};
pub use layout::Layout;
pub use referee::{Foul, Group, Referee, Rules, Ruling};
pub use shot::{Shot, Tally};

use crate::rules::{
    prelude::*,
    registry::{GameDef, Subcommand},
    replay::Declare,
    session::{Screen, Session, Turn},
};
use bevy_carom::d3::Physics;
use bot::Search;
use serde::{Deserialize, Serialize};

/// The state in which this game runs.
pub const SCREEN: Screen = Screen::new("pool");

pub(super) const GAME: GameDef = GameDef {
    screen: SCREEN,
    command: Subcommand::of::<args::Args>(),
    rules,
    #[cfg(feature = "window")]
    view: view::plugin,
    bindings: Some(include_str!("bindings.ron")),
};

/// The version of the rules. Replays store it.
const VERSION: u32 = 2;

/// Who plays a side.
#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    /// Whoever has the controls
    Person,
    /// An easy bot
    #[value(name = "1")]
    Novice,
    /// A fair one
    #[value(name = "2")]
    Regular,
    /// A fierce one
    #[value(name = "3")]
    Shark,
}

/// How the next game will be played.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// The first breaks.
    pub seats: [Seat; 2],
    /// The rule set.
    #[serde(default = "Rules::of_version_1")]
    pub rules: Rules,
}

impl Default for Setup {
    fn default() -> Self {
        Self { seats: [Seat::Person, Seat::Regular], rules: Rules::default() }
    }
}

/// The input for one step, which resets it. The inputs and the seed decide a game.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// Lines up for this shot.
    pub shot: Option<Shot>,
    /// With ball in hand, moves it here if there is room.
    pub place: Option<Vec2>,
    /// Plays the shot, or skips to its end.
    pub press: bool,
}

/// The search of the bot whose turn it is.
#[derive(Resource, Default)]
struct Thinking(Option<Search>);

fn rules(app: &mut App) {
    let playing = in_state(SCREEN);
    app.declare(SCREEN, VERSION)
        .setup::<Setup>()
        .input::<Input>()
        .state::<Game>()
        .check(|world| world.resource::<Game>().is_valid(world.resource::<Physics>().world()));
    app.init_resource::<Setup>()
        .init_resource::<Input>()
        .add_systems(OnEnter(SCREEN), (begin, publish).chain())
        .add_systems(OnExit(SCREEN), |mut commands: Commands| commands.remove_resource::<Game>())
        .add_systems(FixedUpdate, (decide.in_set(Turn::Decide), act.in_set(Turn::Act)).run_if(playing.clone()))
        .add_systems(FixedPostUpdate, (judge, publish).chain().in_set(Turn::Judge).run_if(playing));
}

fn begin(mut commands: Commands, setup: Res<Setup>, session: Res<Session>, mut physics: ResMut<Physics>) -> Result {
    physics.replace_world(Layout::rack(&mut fastrand::Rng::with_seed(session.seed)).world()?);
    commands.insert_resource(Game::new(&setup));
    commands.insert_resource(Input::default());
    commands.insert_resource(Thinking::default());
    Ok(())
}

/// Random numbers for this step.
fn random(session: &Session) -> fastrand::Rng {
    fastrand::Rng::with_seed(session.seed.rotate_left(32) ^ session.steps)
}

fn decide(
    (game, session, physics): (Res<Game>, Res<Session>, Res<Physics>),
    mut thinking: ResMut<Thinking>,
    mut input: ResMut<Input>,
) -> Result {
    if game.phase != Phase::Aim {
        thinking.0 = None;
    } else if let Some(search) = &mut thinking.0 {
        *input = search.step()?;
    } else {
        thinking.0 = Search::new(&game, physics.world(), random(&session));
        if thinking.0.is_some() {
            *input = Input::default();
        }
    }
    Ok(())
}

fn act(mut game: ResMut<Game>, mut input: ResMut<Input>, mut physics: ResMut<Physics>) -> Result {
    if let Some(world) = game.act(std::mem::take(&mut *input), physics.world())? {
        physics.replace_world(world);
    }
    Ok(())
}

fn judge(mut game: ResMut<Game>, mut physics: ResMut<Physics>, session: Res<Session>) -> Result {
    if let Some(world) = game.judge(physics.world(), &mut random(&session))? {
        physics.replace_world(world);
    }
    Ok(())
}

fn publish(game: Res<Game>, mut session: ResMut<Session>) {
    session.score = Some(vec![game.referee.score(0), game.referee.score(1)]);
    session.outcome = game.referee.winner.map(|winner| format!("{} wins!", game::NAMES[winner]));
}
