//! The `carom` command: scene files in, traces and pictures out.

mod args;
mod checkpoint;
mod failure;
mod file;
mod number;
mod plot;
mod run;
mod space;
mod stepper;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use carom::{BodyKind, Dim};
use carom_scene::{Loaded, Scene};
use clap::Parser;

use args::{Args, Command};
use failure::Failure;
use number::counted;
use space::with_scene;

fn main() -> ExitCode {
    let status = match Args::parse().command {
        Command::Run(args) => {
            conclude(checkpoint::load(&args).and_then(|scene| with_scene!(scene, |s| run::run(s, &args))))
        }
        Command::Plot(args) => {
            conclude(load(&args.play.scene).and_then(|scene| with_scene!(scene, |s| plot::plot(s, &args))))
        }
        Command::Check { files } => {
            let check = |path: &Path| with_scene!(load(path)?, |s| describe(&s, path));
            files.iter().map(|path| conclude(check(path))).max().unwrap_or(0)
        }
        Command::Schema => conclude(writeln!(io::stdout(), "{}", Scene::json_schema()).map_err(Failure::Output)),
    };
    ExitCode::from(status)
}

fn load(path: &Path) -> Result<Scene, Failure> {
    Ok(Scene::load(path)?)
}

fn conclude(outcome: Result<(), Failure>) -> u8 {
    outcome.map_or_else(Failure::report, |()| 0)
}

fn describe<D: Dim>(scene: &Loaded<D>, path: &Path) -> Result<(), Failure> {
    writeln!(io::stdout(), "{}: ok; {}", path.display(), outline(scene))?;
    Ok(())
}

/// For example "2D, 3 bodies (1 static), 1 joint, 600 steps at 60 Hz".
fn outline<D: Dim>(scene: &Loaded<D>) -> String {
    let bodies = || scene.world().bodies();
    let fixed = match bodies().filter(|b| b.kind() == BodyKind::Static).count() {
        0 => String::new(),
        count => format!(" ({count} static)"),
    };
    let joints = match scene.world().joints().count() {
        0 => String::new(),
        count => format!(", {}", counted(count as u64, "joint", "joints")),
    };
    format!(
        "{}D, {}{fixed}{joints}, {} at {} Hz",
        D::DIMENSIONS,
        counted(bodies().count() as u64, "body", "bodies"),
        counted(scene.steps(), "step", "steps"),
        scene.hz()
    )
}
