//! `--replay`: feeds a game its recorded inputs, and restores a recorded snapshot if it diverges.

use super::{Replay, file::Inputs, manifest::Declared, snapshot};
use crate::rules::{
    prelude::*,
    session::{self, Report, Session},
};
use bevy::ecs::error::{FallbackErrorHandler, warn};
use bevy_carom::carom::SIMULATION_VERSION;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// A seek that takes longer than this goes on in the next frame.
const SEEKING_PER_FRAME: Duration = Duration::from_millis(30);

/// Sent after a seek. The view must discard what it remembers of earlier steps.
#[derive(Message)]
pub struct Jumped;

/// Plays a replay in place of the players.
#[derive(Resource)]
pub struct Player {
    replay: Replay,
    game: Arc<Declared>,
    /// The step at which each chapter ends.
    ends: Vec<u64>,
    /// The chapter last played, unpacked.
    inputs: Option<(usize, Inputs)>,
    sought: Option<u64>,
    corrections: u32,
    fault: Option<String>,
}

pub(super) fn plugin(app: &mut App) {
    let seeking = seek.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop).run_if(resource_exists::<Player>);
    app.add_message::<Jumped>().add_systems(RunFixedMainLoop, seeking);
}

impl Player {
    /// Starts the replay's game, in an app that has the games' rules.
    pub fn start(world: &mut World, replay: Replay) -> Result<(), String> {
        let name = &replay.game;
        let game = Declared::named(world, name).ok_or(format!("this arcade has no game called {name:.40?}"))?;
        if replay.rules_version > game.version {
            let (theirs, ours) = (replay.rules_version, game.version);
            return Err(format!("made by a newer arcade: its rules of {name} are version {theirs}, not {ours}"));
        }
        let setup = replay.setup.to_setup().and_then(|setup| game.setup.load(world, &setup));
        setup.map_err(|cause| format!("its setup cannot be used: {cause}"))?;
        // Bad inputs in the file may make an engine call fail. That is only a warning: the next snapshot corrects the
        // game.
        world.insert_resource(FallbackErrorHandler(warn));
        world.resource_mut::<Session>().seed = replay.seed;
        world.resource_mut::<NextState<_>>().set(game.screen);
        let mut end = 0;
        let ends = replay.chapters.iter().map(|chapter| {
            end += u64::from(chapter.steps);
            end
        });
        let ends = ends.collect();
        world.insert_resource(Self { replay, game, ends, inputs: None, sought: None, corrections: 0, fault: None });
        Ok(())
    }

    /// The replay's length in steps.
    pub fn steps(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }

    /// The steps at which the score changed.
    pub fn scores(&self) -> impl Iterator<Item = u64> {
        self.replay.chapters.iter().zip(&self.ends).filter(|(chapter, _)| chapter.scored).map(|(_, &end)| end)
    }

    /// Starts a seek to the end of a step. It may take several frames.
    pub fn seek(&mut self, step: u64) {
        self.sought = Some(step.clamp(self.ends[0], self.steps()));
    }

    /// The target of the seek in progress.
    pub fn sought(&self) -> Option<u64> {
        self.sought
    }

    /// How many times the game has diverged from the recording and been restored.
    pub fn corrections(&self) -> u32 {
        self.corrections
    }

    /// A warning, if this arcade does not play the replay bit for bit.
    pub fn caveat(&self) -> Option<String> {
        let made = self.replay.simulation_version;
        if made != SIMULATION_VERSION {
            Some(format!("made by simulation {made}, not {SIMULATION_VERSION}: only its snapshots are exact"))
        } else {
            (self.corrections > 0).then(|| "it plays differently here: only its snapshots are exact".into())
        }
    }

    /// The error that stopped playback.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// Steps a headless app until its replay ends or has run `max_steps`.
    pub fn play_out(app: &mut App, max_steps: u64) -> Result<Report, String> {
        loop {
            let (player, session) = (app.world().resource::<Self>(), app.world().resource::<Session>());
            if let Some(fault) = player.fault() {
                return Err(fault.into());
            }
            if player.sought.is_none_or(|step| step == session.steps) && session.steps >= player.steps().min(max_steps)
            {
                return Ok(Report::of(app.world()));
            }
            app.update();
        }
    }

    /// Runs the next step, and returns whether there was one.
    pub(crate) fn tick(world: &mut World) -> bool {
        let player = world.resource::<Self>();
        let due = player.sought.is_none() && world.resource::<Session>().steps < player.steps();
        due && attempt(world, advance)
    }
}

/// Does `work` unless the replay has failed, and returns whether it went well.
fn attempt(world: &mut World, work: impl FnOnce(&mut World) -> Result<(), String>) -> bool {
    if world.resource::<Player>().fault.is_none()
        && let Err(cause) = work(world)
    {
        let step = world.resource::<Session>().steps;
        world.resource_mut::<Player>().fault = Some(format!("it cannot be played past step {step}: {cause}"));
    }
    world.resource::<Player>().fault.is_none()
}

fn advance(world: &mut World) -> Result<(), String> {
    let steps = world.resource::<Session>().steps;
    let player = world.resource_mut::<Player>().into_inner();
    let index = player.ends.partition_point(|&end| end <= steps);
    let (game, chapter, end) = (player.game.clone(), &player.replay.chapters[index], player.ends[index]);
    let inputs = match &mut player.inputs {
        Some((held, inputs)) if *held == index => inputs,
        other => &mut other.insert((index, chapter.inputs()?)).1,
    };
    let mut covered = end - u64::from(chapter.steps);
    let run = inputs.iter().find(|run| {
        covered += u64::from(run.0);
        covered > steps
    });
    let (input, recorded) = (run.ok_or("its inputs run out")?.1.clone(), chapter.fingerprint);

    game.input.load(world, &input)?;
    session::step(world);
    if steps + 1 == end {
        let resources = game.state.save(world)?;
        if snapshot::fingerprint(world, &resources) != recorded {
            world.resource_mut::<Player>().corrections += 1;
            restore(world, index)?;
        }
    }
    Ok(())
}

/// Goes to the end of a chapter.
fn restore(world: &mut World, index: usize) -> Result<(), String> {
    let player = world.resource::<Player>();
    let (game, chapter) = (player.game.clone(), &player.replay.chapters[index]);
    let (snapshot, mut inputs) = (chapter.snapshot()?, chapter.inputs()?);
    if snapshot.session.steps != player.ends[index] {
        return Err("a snapshot is out of place".into());
    }
    // The view may show the input too.
    game.input.load(world, &inputs.pop().unwrap_or_default().1)?;
    snapshot.restore_checked(world)
}

fn seek(world: &mut World) {
    let player = world.resource::<Player>();
    let Some(target) = player.sought else { return };
    let steps = |world: &World| world.resource::<Session>().steps;
    // The step that was sought is shown for a frame before play goes on.
    if steps(world) == target || player.fault.is_some() {
        world.resource_mut::<Player>().sought = None;
        return;
    }
    let index = player.ends.partition_point(|&end| end <= target) - 1;
    let (game, on_the_way) = (player.game.clone(), player.ends[index]..=target);

    // The rules read the length of a step from the clock, which outside the fixed loop is the frame's.
    let mut clock = world.resource::<Time<Fixed>>().as_generic();
    clock.advance_by(world.resource::<Time<Fixed>>().timestep());
    let frame_clock = std::mem::replace(&mut *world.resource_mut::<Time>(), clock);
    let start = Instant::now();
    let mut sound = on_the_way.contains(&steps(world)) || attempt(world, |world| restore(world, index));
    while sound && steps(world) < target && start.elapsed() < SEEKING_PER_FRAME {
        sound = attempt(world, advance);
    }
    world.insert_resource(frame_clock);

    game.clear_messages.iter().for_each(|clear_messages| clear_messages(world));
    world.write_message(Jumped);
}
