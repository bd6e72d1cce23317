//! Running one scene on every engine, in turn.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use carom_bench::quality::{Expectations, Quality};
use carom_bench::scenes::{Entry, Size};
use carom_bench_protocol::{Recording, Scene, Timing};

use super::results::{Figures, Outcome, Standing};
use crate::harness::engines::{Contender, Runners};

/// A peer this many times slower than the other in two rounds cannot be the fastest, so it is not run again.
const OUTPACED: f64 = 1.5;

/// Every run of one scene so far.
pub struct Contest {
    entry: Entry,
    size: Size,
    /// By thread count, then engine, which is the order of their turns.
    lanes: Vec<Lane>,
    /// Every engine is deterministic on any number of threads, so one run's quality stands for all.
    qualities: BTreeMap<Contender, Quality>,
}

struct Lane {
    threads: usize,
    engine: Contender,
    runs: Vec<Timing>,
    /// How long its last run took, all told.
    cost: Duration,
    setback: Option<Outcome>,
}

impl Lane {
    fn mean(&self) -> Option<Duration> {
        self.runs.iter().map(Timing::mean).min()
    }
}

impl Contest {
    pub fn new(entry: Entry, size: Size, engines: &[Contender], threads: &[u8]) -> Self {
        let lane = |threads: u8, engine| Lane {
            threads: threads.into(),
            engine,
            runs: Vec::new(),
            cost: Duration::ZERO,
            setback: None,
        };
        let lanes = threads.iter().flat_map(|&threads| engines.iter().map(move |&engine| lane(threads, engine)));
        Self { entry, size, lanes: lanes.collect(), qualities: BTreeMap::new() }
    }

    fn is_running(&self, lane: &Lane) -> bool {
        let is_peer = |lane: &Lane| lane.engine != Contender::Carom;
        let rivals = self.lanes.iter().filter(|rival| rival.threads == lane.threads && is_peer(rival));
        let fastest = rivals.filter_map(Lane::mean).min();
        let is_outpaced = lane.mean().zip(fastest).is_some_and(|(own, best)| own.div_duration_f64(best) > OUTPACED);
        lane.setback.is_none() && !(is_peer(lane) && is_outpaced && lane.runs.len() >= 2)
    }

    /// About how long another round would take.
    pub fn next_round(&self) -> Duration {
        self.lanes.iter().filter(|lane| self.is_running(lane)).map(|lane| lane.cost).sum()
    }

    /// Whether the best rounds disagree, or an engine gains more from its threads than it has threads.
    pub fn was_disturbed(&self) -> bool {
        let gains_too_much = |alone: &Lane| {
            let mut shared = self.lanes.iter().filter(|lane| lane.engine == alone.engine && self.is_running(lane));
            shared.any(|lane| lane.mean().is_some_and(|mean| Some(mean * lane.threads as u32) < alone.mean()))
        };
        self.standings().filter_map(|standing| standing.verdict()).any(|verdict| !verdict.is_steady())
            || self.lanes.iter().filter(|lane| lane.threads == 1 && self.is_running(lane)).any(gains_too_much)
    }

    pub fn failures(&self) -> usize {
        self.lanes.iter().filter(|lane| lane.setback == Some(Outcome::Failed)).count()
    }

    /// Engines take turns, so that a slow spell of the machine falls on them all.
    pub fn hold_round(&mut self, runners: &Runners) {
        let (scene, expectations) = self.entry.build(&self.size);
        for index in 0..self.lanes.len() {
            if !self.is_running(&self.lanes[index]) {
                continue;
            }
            if !self.lanes[index].engine.can_run(&scene) {
                self.lanes[index].setback = Some(Outcome::Unable);
            } else if let Err(error) = self.run(index, runners, &scene, &expectations) {
                eprintln!("{error:#}");
                self.lanes[index].setback = Some(Outcome::Failed);
            }
        }
    }

    fn run(&mut self, index: usize, runners: &Runners, scene: &Scene, expectations: &Expectations) -> Result<()> {
        let lane = &mut self.lanes[index];
        eprint!("{}, threads {}, {}: ", self.entry, lane.threads, lane.engine.name(scene.dimensions));
        let start = Instant::now();
        let recording = runners.run(lane.engine, scene, lane.threads)?;
        lane.cost = start.elapsed();
        if lane.runs.is_empty() {
            check_rollback(runners, lane, scene, &recording)?;
        }
        let working = recording.timing.working_threads().map(|count| format!(", {count} at work"));
        eprintln!("{:.2?} a step{}", recording.timing.mean(), working.unwrap_or_default());
        self.qualities.entry(lane.engine).or_insert_with(|| Quality::measure(scene, expectations, &recording.frames));
        lane.runs.push(recording.timing);
        Ok(())
    }

    /// One for each thread count.
    pub fn standings(&self) -> impl Iterator<Item = Standing> {
        let outcome = |lane: &Lane| {
            let ran = || Outcome::Ran(Figures::new(&lane.runs, self.qualities[&lane.engine]));
            (lane.engine, lane.setback.unwrap_or_else(ran))
        };
        self.lanes.chunk_by(|a, b| a.threads == b.threads).map(move |lanes| Standing {
            scene: self.entry.to_string(),
            scale: self.size.scale,
            length: self.size.length,
            threads: lanes[0].threads,
            outcomes: lanes.iter().map(outcome).collect(),
        })
    }
}

/// A snapshot that leaves something out would be quicker, so the run has to end as an unbroken one does.
fn check_rollback(runners: &Runners, lane: &Lane, scene: &Scene, recording: &Recording) -> Result<()> {
    if let Some(depth) = scene.rollback {
        let unbroken = Scene { rollback: None, steps: scene.steps + depth - 1, ..scene.clone() };
        let unbroken = runners.run(lane.engine, &unbroken, lane.threads)?;
        ensure!(unbroken.frames.last() == recording.frames.last(), "rolling back changed the game");
    }
    Ok(())
}
