//! Volleyball: two cats, first to 11 points, under classic or match rules.

mod args;
mod bot;
mod classic;
mod cues;
mod matchplay;
pub mod online;
mod prediction;
mod tactics;
#[cfg(feature = "window")]
mod view;

pub use bot::{Bots, Strength, ask as ask_bots};
pub use cues::Cue;
#[cfg(feature = "window")]
pub use view::records::plugin as add_records;

use crate::rules::{
    prelude::*,
    registry::{GameDef, Subcommand},
    replay::{Declare, counters_in_range},
    session::{Screen, Session, Turn},
};
use bevy_carom::d2::*;
use serde::{Deserialize, Serialize};

/// The state in which this game runs.
pub const SCREEN: Screen = Screen::new("volleyball");

pub(super) const GAME: GameDef = GameDef {
    screen: SCREEN,
    command: Subcommand::of::<args::Args>(),
    rules,
    #[cfg(feature = "window")]
    view: view::plugin,
    bindings: Some(include_str!("bindings.ron")),
};

/// The version of the rules. Replays store it, and online both players must have the same.
const VERSION: u32 = 1;
/// The score that wins.
pub const WINNING_SCORE: u32 = 11;

/// The two rule sets.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Rules {
    /// No net and no jumping: get under the ball
    Classic,
    /// A net, jumps, serves and three touches a side
    Match,
}

/// Who plays a cat.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// A person, through [`Input`]. With no window, it stands still.
    Person,
    /// A bot.
    Bot(Strength),
}

impl Seat {
    /// A person, then the bots from weakest to strongest.
    pub const ALL: [Self; 4] =
        [Self::Person, Self::Bot(Strength::Kitten), Self::Bot(Strength::Tomcat), Self::Bot(Strength::Tiger)];
}

/// How the next game will be played.
#[derive(Resource, Serialize, Deserialize, Clone, Copy, Debug)]
pub struct Setup {
    /// The rule set.
    pub rules: Rules,
    /// Left, then right.
    pub seats: [Seat; 2],
    /// Whether a person can take over a bot's cat by using its controls.
    pub drop_in: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self { rules: Rules::Match, seats: [Seat::Person, Seat::Bot(Strength::Tomcat)], drop_in: false }
    }
}

/// A half of the court. As a component, it marks that half's cat.
#[derive(Component, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Miso's.
    Left,
    /// Pepper's.
    Right,
}

impl Side {
    /// Left, then right: the order of every pair of things.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The direction of x in which its opponent lies.
    fn forward(self) -> f32 {
        [1.0, -1.0][self as usize]
    }

    fn name(self) -> &'static str {
        ["Miso", "Pepper"][self as usize]
    }
}

/// What a player asks of their cat for one step.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
pub struct Stick {
    /// From -127 (left) to 127.
    pub run: i8,
    /// Whether to jump, if it can.
    pub jump: bool,
}

impl Stick {
    fn new(run: f32, jump: bool) -> Self {
        Self { run: (run.clamp(-1.0, 1.0) * f32::from(i8::MAX)).round() as i8, jump }
    }

    fn axis(self) -> f32 {
        (f32::from(self.run) / f32::from(i8::MAX)).max(-1.0)
    }
}

/// The input for one step. The inputs and the seed decide a game.
#[derive(Resource, Serialize, Deserialize, Clone, Copy, Debug, Default)]
pub struct Input(pub [Stick; 2]);

/// Marks the ball.
#[derive(Component)]
pub struct Ball;

/// The fixed parts of the court.
#[derive(Component, Clone, Copy, PartialEq)]
enum CourtPart {
    Floor,
    Net,
    Wall,
}

/// What the rules announce.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Call {
    /// The ball is put in play, on or towards this side.
    Serve(Side),
    /// A cat played the ball.
    Touch(Side),
    /// A cat left the ground.
    Jump(Side),
    /// A point was won.
    Point {
        /// By whom.
        winner: Side,
        /// Where the ball was.
        at: Vec2,
        /// Whether it was lost by a fourth touch, rather than by the ball landing.
        fault: bool,
    },
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// The ball hangs over the server for this many more steps.
    Serve(Side, u32),
    Rally,
    /// The point is over, and this side will serve after so many steps.
    Dead(Side, u32),
    Won(Side),
}

/// The state of a game, apart from its bodies. It exists only while volleyball is played.
#[derive(Resource, Serialize, Deserialize, Clone)]
struct Game {
    rules: Rules,
    score: [u32; 2],
    phase: Phase,
    /// Who last played the ball, how many times running, and at which step.
    touched: Option<(Side, u32, u64)>,
    /// Touches by both cats since the serve.
    rally: u32,
    /// Counts the times the ball has been sent on a new course.
    course: u32,
    #[serde(with = "crate::rules::replay::random")]
    random: fastrand::Rng,
}

impl Game {
    fn is_valid(&self) -> bool {
        let (touches, touched_at) = self.touched.map_or((0, 0), |(_, touches, step)| (touches, step));
        touched_at < u64::MAX / 2 && counters_in_range([self.score[0], self.score[1], touches, self.rally, self.course])
    }

    /// Counts a touch, and gives that cat's number of them in a row.
    fn touch(&mut self, side: Side, step: u64) -> u32 {
        let before = self.touched.filter(|touch| touch.0 == side).map_or(0, |touch| touch.1);
        self.touched = Some((side, before + 1, step));
        self.rally += 1;
        self.course += 1;
        before + 1
    }

    fn begin_rally(&mut self) {
        (self.phase, self.touched, self.rally) = (Phase::Rally, None, 0);
        self.course += 1;
    }

    /// Gives a point, and goes on to `next` unless it wins the game.
    fn award(&mut self, winner: Side, next: Phase) {
        self.score[winner as usize] += 1;
        let won = self.score[winner as usize] == WINNING_SCORE;
        self.phase = if won { Phase::Won(winner) } else { next };
    }
}

fn under(rules: Rules) -> impl Fn(Option<Res<Game>>) -> bool + Clone {
    move |game| game.is_some_and(|game| game.rules == rules)
}

/// A fixed box between two corners.
fn slab(part: CourtPart, from: Vec2, to: Vec2) -> impl Bundle {
    let rect = Rect::from_corners(from, to);
    (part, Collider::cuboid(rect.width(), rect.height()), placed(rect.center()))
}

fn placed(at: Vec2) -> impl Bundle {
    (Transform::from_translation(at.extend(0.0)), DespawnOnExit(SCREEN))
}

/// Where the ball landed in this step, if it did.
fn landing(impacts: &mut MessageReader<Impact>, ball: Entity, parts: &Query<&CourtPart>) -> Option<Vec2> {
    let on_floor = |impact: &Impact| parts.get(impact.other) == Ok(&CourtPart::Floor);
    let first = impacts.read().filter_map(|impact| impact.seen_by(ball)).find(on_floor);
    impacts.clear();
    first.map(|impact| impact.point)
}

fn rules(app: &mut App) {
    let playing = in_state(SCREEN);
    app.declare(SCREEN, VERSION)
        .setup::<Setup>()
        .input::<Input>()
        .state::<Game>()
        .check(|world| world.resource::<Game>().is_valid())
        .message::<Cue>();
    app.init_resource::<Setup>()
        .init_resource::<Input>()
        .add_message::<Call>()
        .add_message::<Cue>()
        .add_plugins((classic::plugin, matchplay::plugin, online::plugin))
        .add_systems(
            OnEnter(SCREEN),
            (
                begin,
                classic::build.run_if(under(Rules::Classic)),
                matchplay::build.run_if(under(Rules::Match)),
                publish,
            )
                .chain(),
        )
        .add_systems(OnExit(SCREEN), |mut commands: Commands| commands.remove_resource::<Game>())
        .add_systems(FixedUpdate, bot::decide.in_set(Turn::Decide).run_if(playing.clone()))
        .add_systems(FixedLast, (publish, cues::send).run_if(playing));
}

fn begin(mut commands: Commands, setup: Res<Setup>, session: Res<Session>) {
    let mut random = fastrand::Rng::with_seed(session.seed);
    commands.insert_resource(Bots::new(setup.seats, &mut random));
    commands.insert_resource(Input::default());
    commands.insert_resource(cues::CueLog::default());
    commands.insert_resource(Game {
        rules: setup.rules,
        score: [0; 2],
        phase: Phase::Rally,
        touched: None,
        rally: 0,
        course: 0,
        random,
    });
}

fn publish(game: Res<Game>, mut session: ResMut<Session>) {
    game.score[..].clone_into(session.score.get_or_insert_default());
    if let Phase::Won(winner) = game.phase {
        session.outcome.get_or_insert_with(|| format!("{} wins!", winner.name()));
    }
}
