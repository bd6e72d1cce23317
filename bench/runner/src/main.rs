//! Runs one benchmark scene on Carom: alone, for profiling, or as a job from the harness.

mod engine;
mod stats;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use carom::{D2, D3};
use carom_bench::quality::Quality;
use carom_bench::scenes::{Entry, Size};
use carom_bench_protocol::{Dimensions, Engine, Job, is_sampled, run};
use clap::Parser;

use engine::{Carom, Space};
use stats::Tally;

/// Runs one benchmark scene on Carom.
#[derive(Parser)]
struct Options {
    /// Such as large_pyramid_2d, ball_pit_3d or gas_2d
    #[arg(value_parser = Entry::named, required_unless_present = "job")]
    scene: Option<Entry>,
    /// Step on this many threads
    #[arg(long, default_value_t = 1)]
    threads: usize,
    #[command(flatten)]
    size: Size,
    /// Print the engine's time for each stage, and its counts
    #[arg(long)]
    stats: bool,
    /// Measure overlap, drift, energy and escapes. The poses are held in memory, so peak memory
    /// is not printed
    #[arg(long)]
    quality: bool,
    /// Serve a job file from the harness
    #[arg(long, hide = true, exclusive = true)]
    job: Option<PathBuf>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    match (options.scene, &options.job) {
        (Some(entry), _) => match entry.dimensions {
            Dimensions::Two => run_alone::<D2>(entry, &options),
            Dimensions::Three => run_alone::<D3>(entry, &options),
        },
        (None, Some(path)) => {
            let job = Job::read(path)?;
            match job.scene.dimensions {
                Dimensions::Two => job.serve::<Carom<D2>>(),
                Dimensions::Three => job.serve::<Carom<D3>>(),
            }
        }
        (None, None) => unreachable!("clap requires one of the two"),
    }
}

fn run_alone<D: Space>(entry: Entry, options: &Options) -> Result<()> {
    let (scene, expectations) = entry.build(&options.size);
    let mut tally = Tally::default();
    let mut frames = Vec::new();
    let mut hash = 0;
    let timing = run(&scene, options.threads, |carom: &Carom<D>, steps_taken| {
        if steps_taken > 1 {
            tally.add(carom.world.stats());
        }
        if options.quality && is_sampled(&scene, steps_taken) {
            let states = (0..scene.bodies.len()).map(|body| carom.state(body));
            frames.push(states.collect::<Result<_>>()?);
        }
        if steps_taken == scene.steps {
            hash = carom.world.state_hash();
        }
        Ok(())
    })?;

    let (bodies, steps) = (scene.bodies.len(), scene.steps);
    println!("{entry}: {bodies} bodies, {steps} steps, state hash {hash:016x}");
    let (mean, slowest) = (timing.mean(), timing.slowest());
    println!("mean step {mean:.3?}, slowest {slowest:.3?}");
    if let Some(working) = timing.working_threads() {
        let total: Duration = timing.thread_times.iter().sum();
        let per_step = total / timing.steps.len() as u32;
        println!("threads at work {working}, processor time {per_step:.3?} a step");
    }
    if options.quality {
        println!("{}", Quality::measure(&scene, &expectations, &frames));
    } else if let Some(bytes) = timing.peak_memory {
        println!("peak memory {:.1} MB", bytes as f64 / 1e6);
    }
    if options.stats {
        print!("\n{tally}");
    }
    Ok(())
}
