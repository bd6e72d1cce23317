//! Runs one benchmark scene on Carom: alone, for profiling, or as a job from the harness. It also
//! holds the studies that time Carom against itself.

mod engine;
mod stats;
mod studies;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use carom::{D2, D3};
use carom_bench::quality::Quality;
use carom_bench::scenes::{Entry, Size};
use carom_bench_protocol::{Dimensions, Job, Stage, run};
use clap::Parser;

use engine::{Carom, Space};
use stats::Tally;
use studies::Study;

/// Runs one benchmark scene on Carom.
#[derive(Parser)]
struct Options {
    /// Such as large_pyramid_2d, ball_pit_3d or gas_2d
    #[arg(value_parser = Entry::named, required_unless_present_any = ["job", "study"])]
    scene: Option<Entry>,
    /// Step on this many threads
    #[arg(long, default_value_t = 1)]
    threads: usize,
    #[command(flatten)]
    size: Size,
    /// Print the engine's time for each stage, and its counts
    #[arg(long)]
    stats: bool,
    /// Measure overlap, drift, joint gaps, energy and escapes. The poses are held in memory, so peak memory
    /// is not printed
    #[arg(long)]
    quality: bool,
    /// Time Carom against itself, and print the result as Markdown
    #[arg(long, exclusive = true)]
    study: Option<Study>,
    /// Serve a job file from the harness
    #[arg(long, hide = true, exclusive = true)]
    job: Option<PathBuf>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some(study) = options.study {
        return study.run();
    }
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
        (None, None) => unreachable!("clap requires one of the three"),
    }
}

fn run_alone<D: Space>(entry: Entry, options: &Options) -> Result<()> {
    let (scene, expectations) = entry.build(&options.size);
    let mut tally = Tally::default();
    let mut frames = Vec::new();
    let mut hash = 0;
    let timing = run(&scene, options.threads, |stage: &Stage<Carom<D>>, steps_taken| {
        let world = &stage.engine().world;
        if steps_taken > 1 {
            tally.add(world.stats());
        }
        if options.quality && scene.is_sampled(steps_taken) {
            frames.push(stage.states().collect::<Result<_>>()?);
        }
        if steps_taken == scene.steps {
            hash = world.state_hash();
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
