//! Builds every engine's runner, times them in turn and prints a Markdown report.

mod harness;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use carom_bench::quality::Quality;
use carom_bench::scenes::{Entry, Size};
use clap::Parser;

use harness::engines::{self, Contender};
use harness::results::{Contest, Outcome};
use harness::{machine, page, tables};

/// Times Carom beside Box2D, Box3D and Rapier, and prints the results as Markdown.
#[derive(Parser)]
struct Options {
    /// Parts of scene names (gas, 2d, ball_pit_3d), or `headline`. Default: every scene
    #[arg(long, value_delimiter = ',', value_parser = parse_filter)]
    scenes: Vec<String>,
    /// Engines to run
    #[arg(long, value_delimiter = ',', default_value = "carom,box,rapier")]
    engines: Vec<Contender>,
    /// Thread counts, up to Box2D's limit of 32
    #[arg(long, value_delimiter = ',', default_value = "1,2")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=32))]
    threads: Vec<u8>,
    /// Runs of each engine on each scene; the fastest counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    repeats: u8,
    #[command(flatten)]
    size: Size,
    /// Also rewrite the results section of docs/performance.md
    #[arg(long)]
    write: bool,
}

fn parse_filter(text: &str) -> Result<String, String> {
    if !Entry::all().any(|entry| entry.matches(text)) {
        Entry::named(text)?;
    }
    Ok(text.to_owned())
}

fn main() -> ExitCode {
    match compare(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn compare(mut options: Options) -> Result<()> {
    options.engines.sort();
    options.engines.dedup();
    options.threads.sort();
    options.threads.dedup();
    if options.write {
        page::check()?;
    }
    let filters = &options.scenes;
    let entries: Vec<_> =
        Entry::all().filter(|entry| filters.is_empty() || filters.iter().any(|f| entry.matches(f))).collect();
    engines::build(&options.engines, &entries)?;

    let mut contests = Vec::new();
    for &entry in &entries {
        for &threads in &options.threads {
            contests.push(hold_contest(entry, threads.into(), &options));
        }
    }

    let report = format!("{}\n{}", machine::describe(), tables::render(&contests));
    print!("{report}");
    let failures = contests.iter().map(|c| c.failures.len()).sum::<usize>();
    ensure!(failures == 0, "{failures} of the runs failed; no file was changed");
    if options.write {
        page::rewrite(&report)?;
    }
    Ok(())
}

/// Engines take turns within each repeat, so that a slow spell of the machine falls on them all.
fn hold_contest(entry: Entry, threads: usize, options: &Options) -> Contest {
    let (scene, expectations) = entry.build(&options.size);
    let mut contest = Contest::new(entry, threads);
    for repeat in 1..=options.repeats {
        for &engine in &options.engines {
            if contest.failures.contains(&engine) {
                continue;
            }
            let name = engine.name(entry.dimensions);
            eprint!("{entry}, threads {threads}, run {repeat}, {name}: ");
            let recording = match engine.run(&scene, threads) {
                Ok(recording) => recording,
                Err(error) => {
                    eprintln!("{error:#}");
                    contest.fail(engine);
                    continue;
                }
            };
            eprintln!("{:.2?} a step", recording.timing.mean());
            match contest.outcomes.iter_mut().find(|o| o.engine == engine) {
                Some(outcome) => outcome.runs.push(recording.timing),
                // Every engine is deterministic, so the first run's quality stands for them all.
                None => contest.outcomes.push(Outcome {
                    engine,
                    quality: Quality::measure(&scene, &expectations, &recording.frames),
                    runs: vec![recording.timing],
                }),
            }
        }
    }
    contest
}
