//! What every game's rules share: which game is on, its seed, its clock and its result.

use crate::{bounce, bowling, viewer, volleyball};
use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    state::app::StatesPlugin,
    time::{TimePlugin, TimeUpdateStrategy},
};
use bevy_carom::{PhysicsSystems, carom, d2, d3};
use serde::Serialize;

/// Steps a second, in every game.
pub const HZ: u32 = 60;

/// What is being played. Entering the same one again restarts it.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    /// No game.
    Menu,
    /// See [`volleyball`].
    Volleyball,
    /// See [`bowling`].
    Bowling,
    /// See [`bounce`].
    Bounce,
    /// See [`viewer`].
    Scene,
}

/// A game and how it is set up.
pub enum Launch {
    /// The menu.
    Menu,
    /// A volleyball match.
    Volleyball(volleyball::Setup),
    /// A game of bowling.
    Bowling(bowling::Setup),
    /// The sandbox.
    Bounce(bounce::Tuning),
    /// A scene file.
    Scene(Box<viewer::Source>),
}

/// One run of a game, from its start or restart.
#[derive(Resource, Clone, Debug, Default)]
pub struct Session {
    /// Decides everything random in the rules.
    pub seed: u64,
    /// Steps so far.
    pub steps: u64,
    /// A figure for each player, in games that have a score.
    pub score: Option<Vec<u32>>,
    /// How it ended, in words, once it has.
    pub outcome: Option<String>,
}

/// The parts of a step, which each game's rules join.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// Bots add their part to the step's input. After this, the input is all that a replay needs.
    Decide,
    /// The input moves things.
    Act,
    /// After the physics: the rules take note of what happened.
    Judge,
}

/// Adds the physics and every game's rules, and starts `launch`.
pub fn add_rules(app: &mut App, launch: Launch, seed: u64) {
    app.add_plugins((d2::CaromPlugin::default(), d3::CaromPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(HZ.into()))
        .insert_resource(Session { seed, ..default() })
        .configure_sets(FixedUpdate, (Turn::Decide, Turn::Act).chain())
        .configure_sets(FixedPostUpdate, Turn::Judge.after(PhysicsSystems::Report))
        .add_systems(FixedFirst, |mut session: ResMut<Session>| session.steps += 1)
        .add_plugins((volleyball::rules, bowling::rules, bounce::rules, viewer::rules));
    for screen in [Screen::Menu, Screen::Volleyball, Screen::Bowling, Screen::Bounce, Screen::Scene] {
        app.add_systems(OnExit(screen), clear);
    }
    let world = app.world_mut();
    let screen = match launch {
        Launch::Menu => Screen::Menu,
        Launch::Volleyball(setup) => {
            world.insert_resource(setup);
            Screen::Volleyball
        }
        Launch::Bowling(setup) => {
            world.insert_resource(setup);
            Screen::Bowling
        }
        Launch::Bounce(tuning) => {
            world.insert_resource(tuning);
            Screen::Bounce
        }
        Launch::Scene(source) => {
            world.insert_resource(*source);
            Screen::Scene
        }
    };
    app.insert_state(screen);
}

fn clear(
    mut session: ResMut<Session>,
    mut flat: ResMut<d2::Physics>,
    mut deep: ResMut<d3::Physics>,
    mut time: ResMut<Time<Fixed>>,
) {
    *session = Session { seed: session.seed, ..default() };
    flat.replace_world(carom::World::new(Vec2::ZERO));
    deep.replace_world(carom::World::new(Vec3::ZERO));
    *time = Time::<Fixed>::from_hz(HZ.into());
}

/// Runs each of the app's schedules on one thread. Their systems are so short that handing them to
/// other threads takes longer than running them; the engine has threads of its own.
pub(crate) fn run_schedules_serially(app: &mut App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

/// An app with no window, its game started, in which each update is one step.
pub fn headless(launch: Launch, seed: u64) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, StatesPlugin)).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    add_rules(&mut app, launch, seed);
    run_schedules_serially(&mut app);
    // A scene's step may be longer than the frame that Bevy would allow.
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(std::time::Duration::MAX);
    // No time passes in the first update.
    app.update();
    app
}

/// The result of a run without a window.
#[derive(Serialize, Debug, PartialEq)]
pub struct Report {
    /// A figure for each player, in games that have a score.
    pub score: Option<Vec<u32>>,
    /// The steps that were run.
    pub steps: u64,
    /// The engine's hash of its whole state.
    pub hash: String,
}

/// Steps a [`headless`] app until its game ends or has run `max_steps`.
pub fn play_out(app: &mut App, max_steps: u64) -> Report {
    let unfinished = |session: &Session| session.outcome.is_none() && session.steps < max_steps;
    while unfinished(app.world().resource()) {
        app.update();
    }
    let world = app.world();
    let (flat, deep) = (world.resource::<d2::Physics>(), world.resource::<d3::Physics>());
    let hash = match deep.world().bodies().next() {
        Some(_) => deep.world().state_hash(),
        None => flat.world().state_hash(),
    };
    let session = world.resource::<Session>();
    Report { score: session.score.clone(), steps: session.steps, hash: format!("{hash:016x}") }
}
