//! Ten-pin bowling on a regulation lane, for one to four players or bots.
//!
//! The lane, the ball and the pins are a plain `carom` world, so a throw can be measured with
//! no app. The rules hand that world to the physics plugin, and keep all else in [`Game`].

pub mod alley;
mod args;
mod bot;
mod chart;
mod delivery;
mod flick;
mod game;
mod lane;
mod materials;
mod oil;
mod pin;
mod pocket;
mod rack;
mod score;
mod throw;
#[cfg(feature = "window")]
mod view;

pub use alley::Passage;
pub use delivery::Delivery;
pub use flick::Flick;
pub use game::{Game, Phase, Player};
pub use oil::Oil;
pub use pocket::Cell;
pub use rack::{Rack, Stand};
pub use score::{Card, Mark, ScoreError};
pub use throw::Throw;

use crate::rules::{
    prelude::*,
    registry::{GameDef, Subcommand},
    replay::Declare,
    session::{Screen, Session, Turn},
};
use bevy_carom::d3::Physics;
use serde::{Deserialize, Serialize};

/// The state in which this game runs.
pub const SCREEN: Screen = Screen::new("bowling");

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

/// Who takes a place in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    /// Nobody.
    Empty,
    /// A person, through [`Input`]. With no window, it never bowls.
    Person,
    /// Bot 1, which bowls straight and wildly.
    Novice,
    /// Bot 2.
    League,
    /// Bot 3.
    Pro,
}

/// How the next game will be played.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// In order of play.
    pub seats: [Seat; 4],
    /// How the lane is dressed.
    pub oil: Oil,
}

impl Default for Setup {
    fn default() -> Self {
        Self { seats: [Seat::Person, Seat::League, Seat::Empty, Seat::Empty], oil: Oil::House }
    }
}

/// The input for one step, which resets it. The inputs and the seed decide a game.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// Nothing.
    #[default]
    Wait,
    /// Lines up for this throw.
    Stand(Throw),
    /// Starts the swing, lets go of the ball, or skips to the next ball.
    Press,
    /// Makes this throw at once.
    Bowl(Throw),
}

fn rules(app: &mut App) {
    let playing = in_state(SCREEN);
    app.declare(SCREEN, VERSION)
        .setup::<Setup>()
        .input::<Input>()
        .state::<Game>()
        .check(|world| world.resource::<Game>().is_valid());
    app.init_resource::<Setup>()
        .init_resource::<Input>()
        .add_systems(OnEnter(SCREEN), (begin, publish).chain())
        .add_systems(OnExit(SCREEN), |mut commands: Commands| commands.remove_resource::<Game>())
        .add_systems(FixedUpdate, (decide.in_set(Turn::Decide), act.in_set(Turn::Act)).run_if(playing.clone()))
        .add_systems(FixedPostUpdate, (judge, publish).chain().in_set(Turn::Judge).run_if(playing));
}

fn begin(mut commands: Commands, setup: Res<Setup>, session: Res<Session>, mut physics: ResMut<Physics>) -> Result {
    let game = Game::new(&setup, session.seed);
    physics.replace_world(game.world()?);
    commands.insert_resource(game);
    commands.insert_resource(Input::Wait);
    Ok(())
}

fn decide(game: Res<Game>, mut input: ResMut<Input>) -> Result {
    *input = bot::decide(&game)?.unwrap_or(*input);
    Ok(())
}

fn act(mut game: ResMut<Game>, mut input: ResMut<Input>, mut physics: ResMut<Physics>) -> Result {
    if let Some(world) = game.act(std::mem::take(&mut *input), physics.world())? {
        physics.replace_world(world);
    }
    Ok(())
}

fn judge(mut game: ResMut<Game>, physics: Res<Physics>) -> Result {
    game.judge(physics.world())
}

fn publish(game: Res<Game>, mut session: ResMut<Session>) {
    session.score = Some(game.players.iter().map(|player| player.card.so_far()).collect());
    session.outcome = game.outcome();
}
