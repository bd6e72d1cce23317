//! The two scratch files that pass between the harness and a runner built from the same source.
//! They are files, not pipes, because the C engines log to standard output.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Engine, Scene, Stage, State, Timing, run};

/// One run, as asked of a runner.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// What to simulate.
    pub scene: Scene,
    /// On how many threads.
    pub threads: usize,
    /// Where to write the [`Recording`].
    pub recording: PathBuf,
}

impl Job {
    /// Writes the job for a runner to read.
    pub fn write(&self, path: &Path) -> Result<()> {
        fs::write(path, postcard::to_stdvec(self)?).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Reads a job, once in a process.
    pub fn read(path: &Path) -> Result<Self> {
        // Leaked, since freed memory would count in the baseline and then serve the engine unseen.
        let mut bytes = &*read(path)?.leak();
        take(&mut bytes).with_context(|| format!("{} is not a job", path.display()))
    }

    /// Reads the job that the process's first argument names.
    pub fn from_arguments() -> Result<Self> {
        let path = std::env::args_os().nth(1);
        let path = path.context("expected a job file; carom_bench starts this program")?;
        Self::read(path.as_ref())
    }

    /// Runs the job and writes its recording. Poses are streamed, so they take no memory.
    pub fn serve<E: Engine>(&self) -> Result<()> {
        let file =
            File::create(&self.recording).with_context(|| format!("cannot write {}", self.recording.display()))?;
        let mut out = BufWriter::new(file);
        let timing = run(&self.scene, self.threads, |stage: &Stage<E>, steps_taken| {
            if self.scene.is_sampled(steps_taken) {
                postcard::to_io(&stage.states().len(), Unflushed(&mut out))?;
                for state in stage.states() {
                    postcard::to_io(&state?, Unflushed(&mut out))?;
                }
            }
            Ok(())
        })?;
        postcard::to_io(&timing, &mut out)?;
        Ok(out.flush()?)
    }
}

/// Postcard flushes after every value, which would be a system call for each body.
struct Unflushed<W>(W);

impl<W: Write> Write for Unflushed<W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// What a runner saw.
#[derive(Clone, Debug)]
pub struct Recording {
    /// At each sampled step, the state of every body that has arrived.
    pub frames: Vec<Vec<State>>,
    /// What the run cost.
    pub timing: Timing,
}

impl Recording {
    /// Reads what a runner wrote for this job.
    pub fn read(job: &Job) -> Result<Self> {
        let bytes = read(&job.recording)?;
        Self::decode(&job.scene, &bytes).with_context(|| format!("{} is incomplete", job.recording.display()))
    }

    fn decode(scene: &Scene, mut bytes: &[u8]) -> Result<Self> {
        let sampled = (1..=scene.steps).filter(|&step| scene.is_sampled(step));
        let frames = sampled.map(|_| take(&mut bytes)).collect::<Result<_>>()?;
        let timing = take(&mut bytes)?;
        Ok(Self { frames, timing })
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T> {
    let (value, rest) = postcard::take_from_bytes(bytes)?;
    *bytes = rest;
    Ok(value)
}
