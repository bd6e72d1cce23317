//! The command that times the JavaScript packages in Node. `bench/js` runs the engines.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use carom_bench::quality::{Expectations, Quality};
use carom_bench::scenes::{Entry, Size};
use carom_bench_protocol::{Dimensions, Scene, State};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::harness::page::{Section, figure, head, row};
use crate::harness::{bench_path, engines::finish};

const SECTION: Section = Section { page: "javascript", name: "benchmark" };

#[derive(clap::Args)]
pub struct Options {
    /// Parts of the names of scenes (gas, 2d, ball_pit_3d). Default: all
    #[arg(long, value_delimiter = ',')]
    scenes: Vec<String>,
    /// The runs of each engine on each scene; the fastest counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(2..))]
    repeats: u8,
    #[command(flatten)]
    size: Size,
    /// Also rewrite the table in docs/javascript.md
    #[arg(long, conflicts_with = "scenes")]
    write: bool,
}

/// `Job` in `bench/js/scene.d.ts`.
#[derive(Serialize)]
struct Job {
    name: String,
    scene: Scene,
    frames: Vec<[(Vec3, Quat); 2]>,
    #[serde(skip)]
    expectations: Expectations,
}

impl Job {
    fn new(entry: Entry, size: &Size) -> Self {
        let (scene, expectations) = entry.build(size);
        let axis = if scene.dimensions == Dimensions::Two { Vec3::Z } else { Vec3::X };
        let frames = scene.joints.iter().map(|joint| joint.frames(&scene, axis)).collect();
        Self { name: entry.to_string(), scene, frames, expectations }
    }
}

/// One engine's runs of one scene.
#[derive(Deserialize)]
struct Lane {
    engine: String,
    runs: Vec<Run>,
    frames: Vec<Vec<State>>,
}

/// Mean milliseconds in a step.
#[derive(Deserialize)]
struct Run {
    stepping: f64,
    reading: f64,
}

impl Lane {
    /// Of each run, the fastest first.
    fn times(&self, time: fn(&Run) -> f64) -> Vec<f64> {
        let mut times: Vec<_> = self.runs.iter().map(time).collect();
        times.sort_by(f64::total_cmp);
        times
    }

    fn best(&self) -> f64 {
        self.times(whole)[0]
    }

    /// How far the second-best run is behind the best.
    fn spread(&self) -> f64 {
        self.times(whole)[1] / self.best() - 1.0
    }
}

fn whole(run: &Run) -> f64 {
    run.stepping + run.reading
}

pub fn compare(options: Options) -> Result<()> {
    let is_chosen = |name: String| options.scenes.is_empty() || options.scenes.iter().any(|part| name.contains(part));
    let jobs = Entry::all().filter(|entry| is_chosen(entry.to_string())).map(|entry| Job::new(entry, &options.size));
    // Not every peer has snapshots.
    let jobs: Vec<_> = jobs.filter(|job| job.scene.rollback.is_none()).collect();
    ensure!(!jobs.is_empty(), "no scene has such a name");
    if options.write {
        SECTION.check()?;
    }
    let report = report(&jobs, &run(&jobs, options.repeats)?)?;
    print!("{report}");
    if options.write {
        SECTION.rewrite(&report)?;
    }
    Ok(())
}

fn run(jobs: &[Job], rounds: u8) -> Result<Vec<Vec<Lane>>> {
    fs::create_dir_all(bench_path("target"))?;
    let input = bench_path(&format!("target/{}.jobs", std::process::id()));
    let output = input.with_extension("results");
    fs::write(&input, serde_json::json!({ "jobs": jobs, "rounds": rounds }).to_string())?;
    let results = finish(Command::new("node").arg(bench_path("js/main.js")).args([&input, &output]))
        .context("`scripts/js bench` installs what this needs")
        .and_then(|()| {
            serde_json::from_slice(&fs::read(&output)?).context("an engine gave a state that is not finite")
        });
    for scratch in [input, output] {
        fs::remove_file(scratch).ok();
    }
    results
}

fn ratio(value: f64) -> String {
    if value < 1.0 { format!("**{value:.2}×**") } else { format!("{value:.2}×") }
}

fn report(jobs: &[Job], results: &[Vec<Lane>]) -> Result<String> {
    let figures = ["bodies", "Carom, ms", "peer, ms", "spread", "speed", "the step alone"];
    let mut table = head(&["scene", "fastest peer", "Carom's quality"], &figures);
    let mut speeds = Vec::new();
    for (job, lanes) in jobs.iter().zip(results) {
        let (carom, peers) = lanes.split_first().context("Carom did not run")?;
        let peer = peers.iter().min_by(|a, b| a.best().total_cmp(&b.best())).context("no peer ran")?;
        let [own, other] = [carom, peer].map(|lane| Quality::measure(&job.scene, &job.expectations, &lane.frames));
        eprintln!("{}\n  Carom: {own}\n  {}: {other}", job.name, peer.engine);
        let quality = match own.shortfalls(&other)[..] {
            [] => "no worse".to_owned(),
            ref shortfalls => format!("**worse: {}**", shortfalls.join(", ")),
        };
        let stepping = |lane: &Lane| lane.times(|run| run.stepping)[0];
        let alone = peers.iter().map(stepping).fold(f64::INFINITY, f64::min) / stepping(carom);
        let speed = peer.best() / carom.best();
        speeds.push((job.scene.dimensions, [speed, alone]));
        table += &row([
            job.name.clone(),
            peer.engine.clone(),
            quality,
            job.scene.bodies.len().to_string(),
            figure(carom.best()),
            figure(peer.best()),
            format!("{:.0}%", 100.0 * carom.spread().max(peer.spread())),
            ratio(speed),
            ratio(alone),
        ]);
    }
    for (title, only) in [("in 2D", Some(Dimensions::Two)), ("in 3D", Some(Dimensions::Three)), ("of all", None)] {
        let chosen: Vec<_> =
            speeds.iter().filter(|(dimensions, _)| only.is_none_or(|only| only == *dimensions)).collect();
        let mean = |column: usize| chosen.iter().map(|(_, pair)| pair[column].ln()).sum::<f64>() / chosen.len() as f64;
        if !chosen.is_empty() {
            let blanks = std::iter::repeat_n(String::new(), 6);
            let means = [0, 1].map(|column| ratio(mean(column).exp()));
            table += &row([format!("geometric mean {title}")].into_iter().chain(blanks).chain(means));
        }
    }
    Ok(table)
}

#[test]
fn the_page_has_its_markers() {
    SECTION.check().unwrap();
}
