//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum, value_parser};

use crate::file::STANDARD_OUTPUT;

/// Runs, plots and checks Carom scene files (RON or JSON).
#[derive(Parser)]
#[command(name = "carom", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Simulate a scene and print a summary or a trace
    Run(RunArgs),
    /// Simulate a scene and draw its shapes, paths and impacts as SVG
    Plot(PlotArgs),
    /// Check scene files without running them
    Check {
        /// Scene files, .ron or .json
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print a JSON Schema of scene files, for editors
    Schema,
}

/// What every command that simulates takes.
#[derive(clap::Args)]
pub struct PlayArgs {
    /// A scene file, .ron or .json
    pub scene: PathBuf,
    /// Simulate this long instead of the scene's duration
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub duration: Option<f64>,
    /// Threads to use; results are the same for any number [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Vector instructions; results are the same either way
    #[arg(long, value_enum, ignore_case = true, default_value_t = Simd::Auto)]
    pub simd: Simd,
}

#[derive(clap::Args)]
pub struct RunArgs {
    /// What to print
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Summary)]
    pub format: Format,
    /// In jsonl and csv, print step 0, every Nth step and the last step
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = at_least_one)]
    pub every: u64,
    /// Leave impacts and contacts out
    #[arg(long)]
    pub no_events: bool,
    /// In jsonl, also print what touches what, with points, normals and forces
    #[arg(long)]
    pub contacts: bool,
    /// Write a snapshot of the world after the last step
    #[arg(long, value_name = "FILE", value_parser = snapshot_path)]
    pub save: Option<PathBuf>,
    /// Start from a snapshot that was saved from this scene, instead of from step 0
    #[arg(long, value_name = "FILE")]
    pub resume: Option<PathBuf>,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(clap::Args)]
pub struct PlotArgs {
    /// The picture to write, or - for standard output
    #[arg(short, long, value_name = "FILE.svg", value_parser = svg_path)]
    pub output: PathBuf,
    /// Draw this body's path; may be repeated [default: all, or the fastest few of a crowd]
    #[arg(long, value_name = "BODY")]
    pub trace: Vec<String>,
    /// Mark the points and normals of the contacts at the end
    #[arg(long)]
    pub contacts: bool,
    /// In 3D, how far the camera stands round to the right of the z axis
    #[arg(long, value_name = "DEGREES", default_value_t = 25, allow_negative_numbers = true,
          value_parser = value_parser!(i16).range(-360..=360))]
    pub yaw: i16,
    /// In 3D, how steeply the camera looks down; 90 is from straight above
    #[arg(long, value_name = "DEGREES", default_value_t = 25,
          value_parser = value_parser!(i16).range(0..=90))]
    pub pitch: i16,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// The end state, the impacts and the time taken, for people
    Summary,
    /// One JSON object a step, with bodies, events and a hash
    Jsonl,
    /// One row a body and step, for spreadsheets
    Csv,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Simd {
    /// The widest that this processor has
    Auto,
    /// Only the instructions that every processor of this kind has
    Off,
}

fn at_least_one(text: &str) -> Result<u64, &'static str> {
    let count = text.parse().ok().filter(|&count| count > 0);
    count.ok_or("must be a whole number, 1 or more")
}

fn snapshot_path(text: &str) -> Result<PathBuf, &'static str> {
    (text != STANDARD_OUTPUT).then(|| text.into()).ok_or("must be a file, since standard output has the report")
}

fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    match path.extension() {
        Some(extension) if !extension.eq_ignore_ascii_case("svg") => {
            Err("the picture is SVG, so its name must end in .svg")
        }
        _ => Ok(path),
    }
}
