//! The timed loop.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::{Engine, Scene, Stage, process};

/// A thread with less than this share of the busiest one's processor time was only waiting.
const WORKING_SHARE: f64 = 0.05;

/// What one run cost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// The wall time to build the scene and take its first step.
    pub loading: Duration,
    /// The wall time of each step after the first.
    pub steps: Vec<Duration>,
    /// Peak resident bytes, less those held before the world was built. Linux only.
    pub peak_memory: Option<u64>,
    /// Each thread's processor time from the end of the first step. Linux only.
    pub thread_times: Vec<Duration>,
}

impl Timing {
    /// The mean step.
    pub fn mean(&self) -> Duration {
        let total: Duration = self.steps.iter().sum();
        total / self.steps.len().max(1) as u32
    }

    /// The slowest step.
    pub fn slowest(&self) -> Duration {
        self.steps.iter().copied().max().unwrap_or_default()
    }

    /// How many threads did real work, by the kernel's account rather than the engine's.
    pub fn working_threads(&self) -> Option<usize> {
        let busiest = self.thread_times.iter().max().filter(|t| !t.is_zero())?;
        let least = busiest.mul_f64(WORKING_SHARE);
        Some(self.thread_times.iter().filter(|&&t| t >= least).count())
    }
}

/// Builds and steps a scene. After each step, off the clock, `observe` gets the stage and the
/// number of steps taken.
pub fn run<E: Engine>(
    scene: &Scene,
    threads: usize,
    mut observe: impl FnMut(&Stage<E>, usize) -> Result<()>,
) -> Result<Timing> {
    let mut steps = Vec::with_capacity(scene.steps);
    let mut first_step_times = process::ThreadTimes::default();
    let baseline = process::resident_bytes();
    let start = Instant::now();
    let mut stage = Stage::new(scene, threads).context("building the scene")?;
    let mut loading = start.elapsed();

    for step in 0..scene.steps {
        let start = Instant::now();
        let outcome = stage.advance(step);
        let elapsed = start.elapsed();
        outcome.with_context(|| format!("in step {}", step + 1))?;

        if step == 0 {
            loading += elapsed;
            first_step_times = process::ThreadTimes::now();
        } else {
            steps.push(elapsed);
        }
        observe(&stage, step + 1)?;
    }

    let memory = process::peak_resident_bytes().zip(baseline);
    Ok(Timing {
        loading,
        steps,
        peak_memory: memory.map(|(peak, baseline)| peak.saturating_sub(baseline)),
        thread_times: process::ThreadTimes::now().since(&first_step_times),
    })
}
