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

/// Loads the scene at `$path` and evaluates `$job` with it, in whichever dimensions it has.
macro_rules! with_scene {
    ($path:expr, |$scene:ident| $job:expr) => {
        match Scene::load($path) {
            Ok(Scene::D2($scene)) => $job,
            Ok(Scene::D3($scene)) => $job,
            Ok(_) => unreachable!("a scene has two or three dimensions"),
            Err(error) => Err(Failure::Scene(error)),
        }
    };
}

fn main() -> ExitCode {
    let status = match Args::parse().command {
        Command::Run(args) => conclude(with_scene!(&args.play.scene, |s| run::run(s, &args))),
        Command::Plot(args) => conclude(with_scene!(&args.play.scene, |s| plot::plot(s, &args))),
        Command::Check { files } => {
            let statuses = files.iter().map(|path| conclude(with_scene!(path, |s| describe(&s, path))));
            statuses.max().unwrap_or(0)
        }
        Command::Schema => conclude(writeln!(io::stdout(), "{}", Scene::json_schema()).map_err(Failure::Output)),
    };
    ExitCode::from(status)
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
