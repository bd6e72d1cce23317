//! Building and starting the runners. Each run is a process of its own.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use carom_bench_protocol::{Dimensions, Job, Recording, Scene};
use serde::{Deserialize, Serialize};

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

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Contender {
    Carom,
    /// Box2D or Box3D, whichever the scene needs
    Box,
    Rapier,
}

impl Contender {
    pub const PEERS: [Self; 2] = [Self::Box, Self::Rapier];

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

    pub fn can_run(self, scene: &Scene) -> bool {
        match self {
            Self::Carom => true,
            // Box3D's public interface has no snapshots, only the replay of a fixed recording.
            Self::Box => scene.dimensions == Dimensions::Two || scene.rollback.is_none(),
            Self::Rapier => scene.rolling_resistance == 0.0,
        }
    }
}

/// Where the runners are.
#[derive(clap::Args)]
pub struct Runners {
    /// Use the peers' runners in this folder, built from the same bench/peers and bench/protocol
    #[arg(long, value_name = "FOLDER")]
    peers: Option<PathBuf>,
}

impl Runners {
    /// Builds the runners that scenes of these dimensions need, and no others.
    pub fn build(&self, engines: &[Contender], dimensions: impl Iterator<Item = Dimensions>) -> Result<()> {
        let peers = engines.iter().filter(|&&engine| engine != Contender::Carom);
        let peers: BTreeSet<_> = dimensions.flat_map(|d| peers.clone().map(move |peer| peer.program(d))).collect();
        if let Some(folder) = &self.peers {
            for program in &peers {
                ensure!(folder.join(program).is_file(), "there is no {program} in {}", folder.display());
            }
        } else if !peers.is_empty() {
            let programs = peers.iter().flat_map(|program| ["--bin", program]);
            finish(cargo_build("peers", PEERS_TARGET).args(programs))?;
        }
        if engines.contains(&Contender::Carom) {
            finish(cargo_build("", CAROM_TARGET).args(["--package", "carom_runner"]))?;
        }
        Ok(())
    }

    fn command(&self, engine: Contender, dimensions: Dimensions) -> Command {
        let folder = match (engine, &self.peers) {
            (Contender::Carom, _) => bench_path(CAROM_TARGET).join("release"),
            (_, Some(folder)) => folder.clone(),
            (_, None) => bench_path(PEERS_TARGET).join("release"),
        };
        Command::new(folder.join(engine.program(dimensions)))
    }

    pub fn run(&self, engine: Contender, scene: &Scene, threads: usize) -> Result<Recording> {
        let job_path = bench_path(&format!("target/{}.job", std::process::id()));
        let job = Job { scene: scene.clone(), threads, recording: job_path.with_extension("recording") };
        job.write(&job_path)?;

        let mut runner = self.command(engine, scene.dimensions);
        runner.args((engine == Contender::Carom).then_some("--job")).arg(&job_path);
        let recording = finish(&mut runner).and_then(|()| Recording::read(&job));

        // A runner that failed may have written nothing.
        for scratch in [&job_path, &job.recording] {
            fs::remove_file(scratch).ok();
        }
        recording
    }

    /// The report of one of the studies in Carom's runner.
    pub fn study(&self, name: &str) -> Result<String> {
        let mut runner = self.command(Contender::Carom, Dimensions::Three);
        let output = runner.args(["--study", name]).stderr(Stdio::inherit()).output().context("cannot start it")?;
        ensure!(output.status.success(), "it failed ({})", output.status);
        Ok(String::from_utf8(output.stdout)?)
    }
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
pub fn finish(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.stdout(io::stderr()).status();
    let status = status.with_context(|| format!("cannot start {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}
