//! `--record`: gathers each game's inputs and snapshots, and has another thread pack and save them.

use super::{
    Moment, Replay,
    file::{self, Chapter, Inputs, MOST_BYTES, MOST_STEPS, Packed},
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
    fs::File,
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    thread::JoinHandle,
    time::{Duration, Instant},
};

/// Snapshots are at least this many steps apart, except at a change of score.
const FEWEST_STEPS: u32 = 120;
/// Large snapshots are spaced out until they come to this many bytes a step, before packing.
const BYTES_PER_STEP: usize = 4096;
/// The most that a crash loses, give or take a chapter.
const SAVE_EVERY: Duration = Duration::from_secs(10);
/// Chapters that may wait to be packed before the game has to.
const BACKLOG: usize = 4;

/// Records every game that is played while it exists: the first to its file, and later ones beside it.
#[derive(Resource)]
pub struct Recorder {
    path: PathBuf,
    games: u32,
    reel: Option<Reel>,
    /// The input of the step being run.
    input: Vec<Value>,
    /// Whether the game that is on has ended, or could not be recorded.
    done: bool,
    failed: bool,
}

/// Saves the recording when the app exits. In [`Last`], it must run after whatever sends [`AppExit`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SaveOnExit;

/// A game being recorded.
struct Reel {
    path: PathBuf,
    /// Since the last snapshot.
    inputs: Inputs,
    /// Steps until the next one.
    due: u32,
    score: Option<Vec<u32>>,
    /// The last step's moment, if it was at hand.
    latest: Option<Arc<Moment>>,
    chapters: SyncSender<(Inputs, Arc<Moment>, bool)>,
    scribe: JoinHandle<Result<(), String>>,
}

pub(super) fn plugin(app: &mut App) {
    let leaving = |next: Res<NextState<Screen>>| !matches!(*next, NextState::Unchanged);
    let before_exit = StateTransitionSystems::DependentTransitions;
    app.add_systems(FixedUpdate, note_input.after(Turn::Decide).before(Turn::Act).run_if(resource_exists::<Recorder>))
        .add_systems(StateTransition, change_reel.run_if(leaving).before(before_exit))
        .add_systems(StateTransition, Recorder::begin.after(StateTransitionSystems::EnterSchedules))
        .add_systems(Last, save_on_exit.in_set(SaveOnExit).run_if(on_message::<AppExit>));
}

fn note_input(world: &mut World) {
    Recorder::attempt(world, |recorder, world, game| game.input.save(world).map(|input| recorder.input = input));
}

fn change_reel(world: &mut World) {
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
        let replaceable = |found: std::fs::Metadata| {
            found.is_file() && (found.len() == 0 || File::open(&path).is_ok_and(|mut old| file::is_marked(&mut old)))
        };
        if path.file_name().is_none() || path.metadata().is_ok_and(|found| !replaceable(found)) {
            return Err("it exists and is not a replay, so it will not be replaced".into());
        }
        if !files::folder_of(&path).is_dir() {
            return Err("there is no such folder".into());
        }
        files::check_writable(&path).map_err(|cause| format!("cannot be written: {}", cause.kind()))?;
        Ok(Self { path, games: 0, reel: None, input: Vec::new(), done: false, failed: false })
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
            if recorder.reel.is_some() {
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
            let (path, (chapters, queue)) = (recorder.next_path(), sync_channel(BACKLOG));
            let target = path.clone();
            let scribe = std::thread::spawn(move || write(replay, &target, queue));
            let score = world.resource::<Session>().score.clone();
            recorder.reel = Some(Reel { path, inputs: Vec::new(), due: 1, score, latest: None, chapters, scribe });
            Ok(())
        });
    }

    /// `match.replay`, then `match-2.replay` and so on, passing over those that exist.
    fn next_path(&mut self) -> PathBuf {
        loop {
            self.games += 1;
            if self.games == 1 {
                return self.path.clone();
            }
            let mut name = self.path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{}", self.games));
            name.extend(self.path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
            let path = self.path.with_file_name(name);
            if !path.exists() {
                return path;
            }
        }
    }

    /// Adds a step that is final. `moment` is the one that it led to, if the world has gone on since.
    pub(crate) fn add(world: &mut World, input: Vec<Value>, moment: Option<Arc<Moment>>) {
        Self::attempt(world, |recorder, world, _| {
            let Some(reel) = &mut recorder.reel else { return Ok(()) };
            match reel.inputs.last_mut() {
                Some((steps, held)) if *held == input => *steps += 1,
                _ => reel.inputs.push((1, input)),
            }
            (reel.due, reel.latest) = (reel.due - 1, moment);
            let session = reel.latest.as_ref().map_or(world.resource::<Session>(), |moment| &moment.session);
            let (scored, over) = (session.score != reel.score, session.outcome.is_some());
            if reel.due == 0 || scored || over {
                reel.end_chapter(world)?;
            }
            // The scribe stops early only to report an error.
            if over || reel.scribe.is_finished() {
                recorder.close(Ok(()));
            }
            Ok(())
        });
    }

    /// Saves the game that is on, if it is being recorded. Says whether all games so far were saved in full.
    pub fn finish(world: &mut World) -> bool {
        Self::attempt(world, |recorder, world, _| {
            recorder.reel.as_mut().map_or(Ok(()), |reel| reel.end_chapter(world))?;
            recorder.close(Ok(()));
            Ok(())
        });
        world.get_resource::<Self>().is_none_or(|recorder| !recorder.failed)
    }

    fn close(&mut self, mut outcome: Result<(), String>) {
        self.done = true;
        let mut path = self.path.clone();
        if let Some(reel) = self.reel.take() {
            drop(reel.chapters);
            (path, outcome) = (reel.path, outcome.and(reel.scribe.join().unwrap_or(Err("it crashed".into()))));
        }
        if let Err(cause) = outcome {
            files::tell(format_args!("error: the recording to {} stopped: {cause}", path.display()));
            self.failed = true;
        }
    }
}

impl Reel {
    fn end_chapter(&mut self, world: &mut World) -> Result<(), String> {
        if self.inputs.is_empty() {
            return Ok(());
        }
        let moment = self.latest.take().map_or_else(|| Moment::capture(world).map(Arc::new), Ok)?;
        self.due = ((moment.size() / BYTES_PER_STEP) as u32).clamp(FEWEST_STEPS, MOST_STEPS);
        let scored = std::mem::replace(&mut self.score, moment.session.score.clone()) != self.score;
        self.chapters.send((std::mem::take(&mut self.inputs), moment, scored)).ok();
        Ok(())
    }
}

/// Packs chapters until there are no more, or no more room, and saves what it has.
fn write(mut replay: Replay, path: &Path, queue: Receiver<(Inputs, Arc<Moment>, bool)>) -> Result<(), String> {
    let (mut size, mut saved) = (file::WRAPPING + file::size_of(&replay), Instant::now());
    let outcome = queue.iter().try_for_each(|(inputs, moment, scored)| {
        let chapter = Chapter::new(&inputs, &moment, scored)?;
        size += file::size_of(&chapter);
        if size > MOST_BYTES {
            return Err(format!("it has reached the limit of {} MiB", MOST_BYTES >> 20));
        }
        replay.chapters.push(chapter);
        if saved.elapsed() > SAVE_EVERY {
            replay.save(path)?;
            saved = Instant::now();
        }
        Ok(())
    });
    if replay.chapters.is_empty() { outcome } else { replay.save(path).and(outcome) }
}
