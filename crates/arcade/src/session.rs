//! What every game's rules share: which game is on, its seed, its clock and its result.

use crate::{
    bounce, bowling, breakout, pinball, pool,
    replay::{self, Player, Recorder},
    viewer,
    volleyball::{
        self,
        online::{Link, Rollback},
    },
};
use bevy::{
    app::FixedMainScheduleOrder,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
    state::app::StatesPlugin,
    time::{TimePlugin, TimeUpdateStrategy},
};
use bevy_carom::{PhysicsSystems, carom, d2, d3};
use serde::{Deserialize, Serialize};
use std::{convert::Infallible, time::Duration};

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
    /// See [`pinball`].
    Pinball,
    /// See [`breakout`].
    Breakout,
    /// See [`pool`].
    Pool,
    /// See [`bounce`].
    Bounce,
    /// See [`viewer`].
    Scene,
}

impl Screen {
    const ALL: [Self; 8] = {
        use Screen::*;
        [Menu, Volleyball, Bowling, Pinball, Breakout, Pool, Bounce, Scene]
    };
}

/// A game and how it is set up.
pub enum Launch {
    /// The menu.
    Menu,
    /// A volleyball match.
    Volleyball(volleyball::Setup),
    /// A game of bowling.
    Bowling(bowling::Setup),
    /// A game of pinball.
    Pinball(pinball::Setup),
    /// A game of breakout.
    Breakout(breakout::Setup),
    /// A game of pool.
    Pool(pool::Setup),
    /// The sandbox.
    Bounce(bounce::Tuning),
    /// A scene file.
    Scene(Box<viewer::Source>),
}

/// One run of a game, from its start or restart.
#[derive(Resource, Serialize, Deserialize, Clone, Debug, Default)]
pub struct Session {
    /// Decides everything random in the rules.
    pub seed: u64,
    /// Steps so far.
    pub steps: u64,
    /// A figure for each player, in games that have a score.
    pub score: Option<Vec<u32>>,
    /// How it ended, in words, once it has.
    pub outcome: Option<String>,
    /// The number of the last [`Piece`](replay::Piece).
    pub(crate) pieces: u64,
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

/// What Bevy's fixed loop runs. It is usually one [`step`], but may be none, or a rollback's worth.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Tick;

/// Whether the last tick had no step to run: a replay is over, or the other player is late.
#[derive(Resource, Default)]
pub(crate) struct Stalled(pub bool);

/// Adds the physics and every game's rules, and starts `launch`.
pub fn add_rules(app: &mut App, launch: Launch, seed: u64) {
    app.add_plugins((d2::CaromPlugin::default(), d3::CaromPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(HZ.into()))
        .insert_resource(Session { seed, ..default() })
        .configure_sets(FixedUpdate, (Turn::Decide, Turn::Act).chain())
        .configure_sets(FixedPostUpdate, Turn::Judge.after(PhysicsSystems::Report))
        .configure_sets(FixedUpdate, Turn::Decide.run_if(replay::live).run_if(not(resource_exists::<Rollback>)))
        .insert_resource(FixedMainScheduleOrder { labels: vec![Tick.intern()] })
        .init_resource::<Stalled>()
        .add_systems(Tick, tick)
        .add_systems(
            RunFixedMainLoop,
            hold_still.after(RunFixedMainLoopSystems::FixedMainLoop).before(PhysicsSystems::Interpolate),
        )
        .add_systems(FixedPreUpdate, |mut session: ResMut<Session>| session.steps += 1)
        .add_plugins(replay::plugin)
        .add_plugins((volleyball::rules, bowling::rules, pinball::rules, breakout::rules, pool::rules))
        .add_plugins((bounce::rules, viewer::rules));
    for screen in Screen::ALL {
        app.add_systems(OnExit(screen), clear);
    }
    match launch {
        Launch::Menu => app.insert_state(Screen::Menu),
        Launch::Volleyball(setup) => app.insert_resource(setup).insert_state(Screen::Volleyball),
        Launch::Bowling(setup) => app.insert_resource(setup).insert_state(Screen::Bowling),
        Launch::Pinball(setup) => app.insert_resource(setup).insert_state(Screen::Pinball),
        Launch::Breakout(setup) => app.insert_resource(setup).insert_state(Screen::Breakout),
        Launch::Pool(setup) => app.insert_resource(setup).insert_state(Screen::Pool),
        Launch::Bounce(tuning) => app.insert_resource(tuning).insert_state(Screen::Bounce),
        Launch::Scene(source) => app.insert_resource(*source).insert_state(Screen::Scene),
    };
}

pub(crate) fn step(world: &mut World) {
    for label in FixedMainScheduleOrder::default().labels {
        world.try_run_schedule(label).ok();
    }
}

fn tick(world: &mut World) {
    let stepped = if world.contains_resource::<Player>() {
        Player::tick(world)
    } else if world.contains_resource::<Link>() {
        Link::tick(world)
    } else {
        step(world);
        let input = Recorder::take_input(world);
        Recorder::add(world, input, None);
        true
    };
    world.resource_mut::<Stalled>().0 = !stepped;
}

/// Keeps the picture at the end of the last step, which interpolation would show over and over.
fn hold_still(stalled: Res<Stalled>, mut time: ResMut<Time<Fixed>>) {
    if stalled.0 {
        let rest = time.timestep().saturating_sub(time.overstep() + Duration::from_nanos(1));
        time.accumulate_overstep(rest);
    }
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
    let Ok(app) = headless_with(launch, seed, |_| Ok::<_, Infallible>(()));
    app
}

/// The same, with a chance to add a [`Recorder`], a [`Player`] or a [`Link`] before the game starts.
pub fn headless_with<E>(
    launch: Launch,
    seed: u64,
    arrange: impl FnOnce(&mut World) -> Result<(), E>,
) -> Result<App, E> {
    let mut app = App::new();
    app.add_plugins((TimePlugin, StatesPlugin)).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    add_rules(&mut app, launch, seed);
    arrange(app.world_mut())?;
    run_schedules_serially(&mut app);
    // A scene's step may be longer than the frame that Bevy would allow.
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::MAX);
    // No time passes in the first update.
    app.update();
    Ok(app)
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

impl Report {
    pub(crate) fn new(session: &Session, hash: u64) -> Self {
        Self { score: session.score.clone(), steps: session.steps, hash: format!("{hash:016x}") }
    }

    /// Of a game as it stands.
    pub fn of(world: &World) -> Self {
        Self::new(world.resource(), hash(world))
    }
}

/// The engine's hash of the world in use.
pub(crate) fn hash(world: &World) -> u64 {
    let (flat, deep) = (world.resource::<d2::Physics>(), world.resource::<d3::Physics>());
    match deep.world().bodies().next() {
        Some(_) => deep.world().state_hash(),
        None => flat.world().state_hash(),
    }
}

/// Steps a [`headless`] app until its game ends or has run `max_steps`.
pub fn play_out(app: &mut App, max_steps: u64) -> Report {
    let unfinished = |session: &Session| session.outcome.is_none() && session.steps < max_steps;
    while unfinished(app.world().resource()) {
        app.update();
    }
    Report::of(app.world())
}
