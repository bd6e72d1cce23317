//! `--record`: gathers each game's inputs and snapshots, and has another thread pack and save them.

use super::{
    GameSnapshot, Replay,
    destination::Destination,
    file::{self, Chapter, Inputs, MAX_BYTES, MAX_STEPS, Packed},
    manifest::Declared,
};
use crate::{
    files,
    rules::{
        prelude::*,
        session::{Screen, Session, Turn},
    },
};
use bevy::state::state::StateTransitionSystems;
use bevy_carom::carom::SIMULATION_VERSION;
use serde_json::Value;
use std::{
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    thread::JoinHandle,
    time::{Duration, Instant},
};

/// Snapshots are at least this many steps apart, except at a change of score.
const MIN_STEPS: u32 = 120;
/// Large snapshots are spaced out until they come to this many bytes a step, before packing.
const BYTES_PER_STEP: usize = 4096;
/// How often the file is saved. A crash loses this much and up to one chapter.
const SAVE_EVERY: Duration = Duration::from_secs(10);
/// How many chapters may queue for the writer thread before the game blocks.
const BACKLOG: usize = 4;

/// Records every game that is played while it exists, each to a file of its own.
#[derive(Resource)]
pub struct Recorder {
    destination: Destination,
    current: Option<Recording>,
    /// The input of the step being run.
    input: Vec<Value>,
    /// Whether the running game has ended, or could not be recorded.
    done: bool,
    failed: bool,
}

/// Saves the recording when the app exits. In [`Last`], it must run after whatever sends [`AppExit`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SaveOnExit;

/// A game being recorded.
struct Recording {
    /// The inputs since the last snapshot.
    inputs: Inputs,
    /// Steps until the next snapshot.
    due: u32,
    score: Option<Vec<u32>>,
    /// The last step's snapshot, if the caller had taken one.
    latest: Option<Arc<GameSnapshot>>,
    chapters: SyncSender<(Inputs, Arc<GameSnapshot>, bool)>,
    writer: JoinHandle<Result<(), String>>,
}

pub(super) fn plugin(app: &mut App) {
    let leaving = |next: Res<NextState<Screen>>| !matches!(*next, NextState::Unchanged);
    let before_exit = StateTransitionSystems::DependentTransitions;
    app.add_systems(FixedUpdate, note_input.after(Turn::Decide).before(Turn::Act).run_if(resource_exists::<Recorder>))
        .add_systems(StateTransition, finish_on_leaving.run_if(leaving).before(before_exit))
        .add_systems(StateTransition, Recorder::begin.after(StateTransitionSystems::EnterSchedules))
        .add_systems(Last, save_on_exit.in_set(SaveOnExit).run_if(on_message::<AppExit>));
}

fn note_input(world: &mut World) {
    Recorder::attempt(world, |recorder, world, game| game.input.save(world).map(|input| recorder.input = input));
}

fn finish_on_leaving(world: &mut World) {
    Recorder::finish(world);
    if let Some(mut recorder) = world.get_resource_mut::<Recorder>() {
        recorder.done = false;
    }
}

fn save_on_exit(world: &mut World) {
    if !Recorder::finish(world) {
        world.write_message(AppExit::error());
    }
}

impl Recorder {
    /// Refuses a path that cannot work, or that holds something other than a replay, before the game begins.
    pub fn new(path: PathBuf) -> Result<Self, String> {
        Ok(Self { destination: Destination::new(path)?, current: None, input: Vec::new(), done: false, failed: false })
    }

    /// Does `work` if a game is being recorded, and stops the recording if that fails.
    fn attempt(world: &mut World, work: impl FnOnce(&mut Self, &mut World, &Declared) -> Result<(), String>) {
        let recording = world.get_resource::<Self>().is_some_and(|recorder| !recorder.done);
        let Some(game) = recording.then(|| Declared::playing(world)).flatten() else { return };
        world.resource_scope(|world, mut recorder: Mut<Self>| {
            if let Err(cause) = work(&mut recorder, world, &game) {
                recorder.close(Err(cause));
            }
        });
    }

    /// The input of the step that has just run.
    pub(crate) fn take_input(world: &mut World) -> Vec<Value> {
        world.get_resource_mut::<Self>().map(|mut recorder| std::mem::take(&mut recorder.input)).unwrap_or_default()
    }

    /// Notes the setup as the game saw it when it started.
    fn begin(world: &mut World) {
        Self::attempt(world, |recorder, world, game| {
            if recorder.current.is_some() {
                return Ok(());
            }
            let replay = Replay {
                game: game.screen.name().into(),
                rules_version: game.version,
                simulation_version: SIMULATION_VERSION,
                seed: world.resource::<Session>().seed,
                setup: Packed::of_setup(&game.setup.save(world)?)?,
                chapters: Vec::new(),
            };
            let (destination, (chapters, queue)) = (recorder.destination.clone(), sync_channel(BACKLOG));
            let writer = std::thread::spawn(move || write(replay, destination, queue));
            let score = world.resource::<Session>().score.clone();
            recorder.current = Some(Recording { inputs: Vec::new(), due: 1, score, latest: None, chapters, writer });
            Ok(())
        });
    }

    /// Adds a confirmed step. If the world has stepped further, `snapshot` is the state after that step.
    pub(crate) fn add(world: &mut World, input: Vec<Value>, snapshot: Option<Arc<GameSnapshot>>) {
        Self::attempt(world, |recorder, world, _| {
            let Some(current) = &mut recorder.current else { return Ok(()) };
            match current.inputs.last_mut() {
                Some((steps, held)) if *held == input => *steps += 1,
                _ => current.inputs.push((1, input)),
            }
            (current.due, current.latest) = (current.due - 1, snapshot);
            let session = current.latest.as_ref().map_or(world.resource::<Session>(), |snapshot| &snapshot.session);
            let (scored, over) = (session.score != current.score, session.outcome.is_some());
            if current.due == 0 || scored || over {
                current.end_chapter(world)?;
            }
            // The writer stops early only to report an error.
            if over || current.writer.is_finished() {
                recorder.close(Ok(()));
            }
            Ok(())
        });
    }

    /// Saves the running game, if it is being recorded. Returns whether all games so far were saved in full.
    pub fn finish(world: &mut World) -> bool {
        Self::attempt(world, |recorder, world, _| {
            recorder.current.as_mut().map_or(Ok(()), |current| current.end_chapter(world))?;
            recorder.close(Ok(()));
            Ok(())
        });
        world.get_resource::<Self>().is_none_or(|recorder| !recorder.failed)
    }

    fn close(&mut self, mut outcome: Result<(), String>) {
        self.done = true;
        if let Some(current) = self.current.take() {
            drop(current.chapters);
            outcome = outcome.and(current.writer.join().unwrap_or(Err("it crashed".into())));
        }
        if let Err(cause) = outcome {
            files::tell(format_args!(
                "error: the recording to {} stopped: {cause}",
                self.destination.given().display()
            ));
            self.failed = true;
        }
    }
}

impl Recording {
    fn end_chapter(&mut self, world: &mut World) -> Result<(), String> {
        if self.inputs.is_empty() {
            return Ok(());
        }
        let snapshot = self.latest.take().map_or_else(|| GameSnapshot::capture(world).map(Arc::new), Ok)?;
        self.due = ((snapshot.size() / BYTES_PER_STEP) as u32).clamp(MIN_STEPS, MAX_STEPS);
        let scored = std::mem::replace(&mut self.score, snapshot.session.score.clone()) != self.score;
        self.chapters.send((std::mem::take(&mut self.inputs), snapshot, scored)).ok();
        Ok(())
    }
}

/// Packs chapters until there are no more, or no more room, and saves what it has.
fn write(
    mut replay: Replay,
    mut destination: Destination,
    queue: Receiver<(Inputs, Arc<GameSnapshot>, bool)>,
) -> Result<(), String> {
    let (mut size, mut saved) = (file::WRAPPING + file::size_of(&replay), Instant::now());
    let outcome = queue.iter().try_for_each(|(inputs, snapshot, scored)| {
        let chapter = Chapter::new(&inputs, &snapshot, scored)?;
        size += file::size_of(&chapter);
        if size > MAX_BYTES {
            return Err(format!("it has reached the limit of {} MiB", MAX_BYTES >> 20));
        }
        replay.chapters.push(chapter);
        if saved.elapsed() > SAVE_EVERY {
            destination.save(&replay)?;
            saved = Instant::now();
        }
        Ok(())
    });
    if replay.chapters.is_empty() { outcome } else { destination.save(&replay).and(outcome) }
}
