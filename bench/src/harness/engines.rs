//! Building and starting the runners. Each run is a process of its own.

use std::collections::BTreeSet;
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use carom_bench::scenes::Entry;
use carom_bench_protocol::{Dimensions, Job, Recording, Scene};

use super::bench_path;

const CAROM_TARGET: &str = "target";
const PEERS_TARGET: &str = "target/peers";
/// Variables that would replace the settings in the two workspaces' files, by prefix.
const OVERRIDES: [&str; 6] = [
    "RUSTFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_BUILD_RUSTFLAGS",
    "CARGO_BUILD_TARGET",
    "CARGO_PROFILE_RELEASE_",
    "CARGO_INCREMENTAL",
];

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Contender {
    Carom,
    /// Box2D or Box3D, whichever the scene needs
    Box,
    Rapier,
}

impl Contender {
    pub fn name(self, dimensions: Dimensions) -> String {
        match self {
            Self::Carom => "Carom".to_owned(),
            Self::Box => format!("Box{}D", dimensions.count()),
            Self::Rapier => "Rapier".to_owned(),
        }
    }

    fn program(self, dimensions: Dimensions) -> String {
        match self {
            Self::Carom => "carom_runner".to_owned(),
            Self::Box => format!("box{}d", dimensions.count()),
            Self::Rapier => format!("rapier{}d", dimensions.count()),
        }
    }

    pub fn run(self, scene: &Scene, threads: usize) -> Result<Recording> {
        let job_path = bench_path(&format!("target/{}.job", std::process::id()));
        let job = Job { scene: scene.clone(), threads, recording: job_path.with_extension("recording") };
        job.write(&job_path)?;

        let (target, flag) = match self {
            Self::Carom => (CAROM_TARGET, Some("--job")),
            Self::Box | Self::Rapier => (PEERS_TARGET, None),
        };
        let program = self.program(scene.dimensions);
        let mut runner = Command::new(bench_path(&format!("{target}/release/{program}")));
        let recording = finish(runner.args(flag).arg(&job_path)).and_then(|()| Recording::read(&job));

        // A runner that failed may have written nothing.
        for scratch in [&job_path, &job.recording] {
            fs::remove_file(scratch).ok();
        }
        recording
    }
}

/// Builds the runners that these scenes need, and no others.
pub fn build(engines: &[Contender], entries: &[Entry]) -> Result<()> {
    if engines.contains(&Contender::Carom) {
        finish(cargo_build("", CAROM_TARGET).args(["--package", "carom_runner", "--bin", "carom_runner"]))?;
    }
    let peers: BTreeSet<_> = engines
        .iter()
        .filter(|&&engine| engine != Contender::Carom)
        .flat_map(|engine| entries.iter().map(|entry| engine.program(entry.dimensions)))
        .collect();
    if !peers.is_empty() {
        let programs = peers.iter().flat_map(|program| ["--bin", program]);
        finish(cargo_build("peers", PEERS_TARGET).args(programs))?;
    }
    Ok(())
}

fn cargo_build(workspace: &str, target: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(bench_path(workspace));
    cargo.args(["build", "--release", "--target-dir"]);
    cargo.arg(bench_path(target));
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if OVERRIDES.iter().any(|prefix| text.starts_with(prefix)) {
            cargo.env_remove(&name);
        }
    }
    cargo
}

/// Standard output is kept for the report.
fn finish(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.stdout(io::stderr()).status();
    let status = status.with_context(|| format!("cannot start {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}
