//! Builds a Bevy app from the games' rules, and steps it.

use super::{
    online::Online,
    prelude::*,
    registry::{GameDef, Launch},
    replay::{self, Player, Recorder},
    session::{HZ, Report, Screen, Session, SetAside, Stalled, Turn, step},
};
use crate::files::tell;
use bevy::{
    app::FixedMainScheduleOrder,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    state::app::StatesPlugin,
    time::{TimePlugin, TimeUpdateStrategy},
};
use bevy_carom::{Dimension, Physics, PhysicsSystems, carom, d2, d3};
use std::time::Duration;

/// What Bevy's fixed loop runs. It is usually one [`step`], but may be none, or a rollback's worth.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Tick;

/// Adds the physics and every game's rules, and starts `launch`.
pub fn add_rules(app: &mut App, games: &[GameDef], launch: Launch, seed: u64) {
    app.add_plugins((d2::CaromPlugin::default(), d3::CaromPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(HZ.into()))
        .insert_resource(Session { seed, ..default() })
        .configure_sets(FixedUpdate, (Turn::Decide, Turn::Act).chain())
        .configure_sets(FixedPostUpdate, Turn::Judge.after(PhysicsSystems::Report))
        .configure_sets(FixedUpdate, Turn::Decide.run_if(replay::live))
        .insert_resource(FixedMainScheduleOrder { labels: vec![Tick.intern()] })
        .init_resource::<Stalled>()
        .init_resource::<SetAside>()
        .add_systems(Tick, tick)
        .add_systems(
            RunFixedMainLoop,
            hold_still.after(RunFixedMainLoopSystems::FixedMainLoop).before(PhysicsSystems::Interpolate),
        )
        .add_systems(FixedPreUpdate, |mut session: ResMut<Session>| session.steps += 1)
        .add_systems(FixedLast, (note_set_aside::<carom::D2>, note_set_aside::<carom::D3>))
        .add_plugins(replay::plugin);
    for game in games {
        (game.rules)(app);
    }
    for screen in games.iter().map(|game| game.screen).chain([Screen::MENU]) {
        app.add_systems(OnExit(screen), clear);
    }
    (launch.insert)(app.world_mut());
    app.insert_state(launch.screen);
}

fn tick(world: &mut World) {
    let stepped = if world.contains_resource::<Player>() {
        Player::tick(world)
    } else if let Some(&online) = world.get_resource::<Online>() {
        online.tick(world)
    } else {
        step(world);
        let input = Recorder::take_input(world);
        Recorder::add(world, input, None);
        true
    };
    world.resource_mut::<Stalled>().0 = !stepped;
}

fn note_set_aside<D: Dimension>(physics: Res<Physics<D>>, session: Res<Session>, mut set_aside: ResMut<SetAside>) {
    if !physics.world().bodies_set_aside().is_empty() && !std::mem::replace(&mut set_aside.0, true) {
        tell(format_args!("error: a body ran out of range in step {} and was set aside", session.steps));
    }
}

/// While no step runs, holds interpolation at the end of the last step. Otherwise it would repeat that step.
fn hold_still(stalled: Res<Stalled>, mut time: ResMut<Time<Fixed>>) {
    if stalled.0 {
        let rest = time.timestep().saturating_sub(time.overstep() + Duration::from_nanos(1));
        time.accumulate_overstep(rest);
    }
}

fn clear(
    mut set_aside: ResMut<SetAside>,
    mut session: ResMut<Session>,
    mut flat: ResMut<d2::Physics>,
    mut deep: ResMut<d3::Physics>,
    mut time: ResMut<Time<Fixed>>,
) {
    *session = Session { seed: session.seed, ..default() };
    set_aside.0 = false;
    flat.replace_world(carom::World::new(Vec2::ZERO));
    deep.replace_world(carom::World::new(Vec3::ZERO));
    *time = Time::<Fixed>::from_hz(HZ.into());
}

/// Runs each of the app's schedules on one thread. Their systems are so short that handing them to
/// other threads takes longer than running them; the engine has threads of its own.
pub fn run_schedules_serially(app: &mut App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

/// An app with no window and its game started, in which each update is one step. `arrange` runs before the game
/// starts, and may add a [`Recorder`] or a [`Player`].
pub fn headless<E>(
    games: &[GameDef],
    launch: Launch,
    seed: u64,
    arrange: impl FnOnce(&mut World) -> Result<(), E>,
) -> Result<App, E> {
    let mut app = App::new();
    app.add_plugins((TimePlugin, StatesPlugin)).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    add_rules(&mut app, games, launch, seed);
    arrange(app.world_mut())?;
    run_schedules_serially(&mut app);
    // A scene's step may be longer than the frame that Bevy would allow.
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::MAX);
    // No time passes in the first update.
    app.update();
    Ok(app)
}

/// Steps a [`headless`] app until its game ends or has run `max_steps`.
pub fn play_out(app: &mut App, max_steps: u64) -> Report {
    let unfinished = |session: &Session| session.outcome.is_none() && session.steps < max_steps;
    while unfinished(app.world().resource()) {
        app.update();
    }
    Report::of(app.world())
}
