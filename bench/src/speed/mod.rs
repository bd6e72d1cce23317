//! The command that times the engines, and makes docs/performance.md.

mod chart;
mod contest;
mod level;
mod record;
mod results;
mod scaling;
mod tables;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use carom_bench::scenes::{Entry, Size};

use crate::harness::engines::{Contender, Runners};
use crate::harness::machine;
use crate::harness::page::Section;
use contest::Contest;
use record::Record;

/// All but the loading of a level time Carom against itself. Each fills the page's section of its name.
const STUDIES: [&str; 9] = [
    "scaling",
    "serial_share",
    "crowd",
    "prediction",
    "mesh_size",
    "level_loading",
    "level_rollback",
    "soak",
    "extremes",
];
const RESULTS: &str = "results";

#[derive(clap::Args)]
#[group(id = "speed")]
pub struct Options {
    /// Parts of the names of scenes or studies (gas, 2d, ball_pit_3d, scaling). Default: all
    #[arg(long, value_delimiter = ',', value_parser = parse_filter)]
    scenes: Vec<String>,
    /// Engines to run
    #[arg(long, value_delimiter = ',', default_value = "carom,box,rapier")]
    engines: Vec<Contender>,
    /// Thread counts, up to Box2D's limit of 32
    #[arg(long, value_delimiter = ',', default_value = "1,2")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=32))]
    threads: Vec<u8>,
    /// Rounds of every scene; each engine's fastest counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    repeats: u8,
    /// Scenes that were disturbed get more rounds, the quickest first, for up to this many minutes
    #[arg(long, default_value_t = 5)]
    minutes: u16,
    #[command(flatten)]
    size: Size,
    #[command(flatten)]
    runners: Runners,
    /// Also rewrite what was run in docs/performance.md, its chart and bench/results.json
    #[arg(long, conflicts_with_all = ["engines", "steps"])]
    write: bool,
}

fn parse_filter(text: &str) -> Result<String, String> {
    let names: Vec<_> = Entry::all().map(|entry| entry.to_string()).chain(STUDIES.map(str::to_owned)).collect();
    let is_known = names.iter().any(|name| name.contains(text));
    is_known.then(|| text.to_owned()).ok_or_else(|| format!("the names are {}", names.join(", ")))
}

fn section(name: &'static str) -> Section {
    Section { page: "performance", name }
}

fn check_page() -> Result<()> {
    STUDIES.into_iter().chain([RESULTS]).try_for_each(|name| section(name).check())
}

pub fn compare(mut options: Options) -> Result<()> {
    options.engines.sort();
    options.engines.dedup();
    options.threads.sort();
    options.threads.dedup();
    let is_chosen = |name: &str| options.scenes.is_empty() || options.scenes.iter().any(|part| name.contains(part));
    let entries: Vec<_> = Entry::all().filter(|entry| is_chosen(&entry.to_string())).collect();
    let has_carom = options.engines.contains(&Contender::Carom);
    let studies = STUDIES.into_iter().filter(|study| has_carom && is_chosen(study));

    let mut record = Record::new(machine::describe());
    if options.write {
        check_page()?;
        if !options.scenes.is_empty() {
            record = record.with_saved_standings()?;
        }
    }
    options.runners.build(&options.engines, entries.iter().map(|entry| entry.dimensions))?;

    let mut contests = Vec::new();
    for &entry in &entries {
        let mut contest = Contest::new(entry, options.size, &options.engines, &options.threads);
        contest.hold_round(&options.runners);
        enter(&mut record, &contest, options.write)?;
        contests.push(contest);
    }
    let mut failures = 0;
    for study in studies {
        match hold_study(study, &options) {
            Ok(report) => println!("### {study}\n\n{report}"),
            Err(error) => {
                eprintln!("{study}: {error:#}");
                failures += 1;
            }
        }
    }
    for _ in 1..options.repeats {
        for contest in &mut contests {
            contest.hold_round(&options.runners);
            enter(&mut record, contest, options.write)?;
        }
    }
    let deadline = Instant::now() + Duration::from_secs(60 * u64::from(options.minutes));
    contests.sort_by_key(Contest::next_round);
    let needs_more = |contest: &Contest| contest.was_disturbed() && Instant::now() + contest.next_round() < deadline;
    while contests.iter().any(needs_more) {
        for contest in contests.iter_mut().filter(|contest| needs_more(contest)) {
            contest.hold_round(&options.runners);
            enter(&mut record, contest, options.write)?;
        }
    }
    failures += contests.iter().map(Contest::failures).sum::<usize>();
    if !entries.is_empty() {
        print!("{}", tables::render(&record));
    }
    ensure!(failures == 0, "{failures} of the runs failed");
    Ok(())
}

/// The page is rewritten after every round, so a run that is cut short loses nothing.
fn enter(record: &mut Record, contest: &Contest, write: bool) -> Result<()> {
    contest.standings().for_each(|standing| record.enter(standing));
    if write {
        record.save()?;
        let picture = chart::draw(record)?;
        section(RESULTS).rewrite(&format!("{picture}\n{}", tables::render(record)))?;
    }
    Ok(())
}

fn hold_study(study: &'static str, options: &Options) -> Result<String> {
    eprintln!("{study}");
    let report = match study {
        "scaling" => scaling::report(&options.runners, &options.size)?,
        "level_loading" => level::report(&options.runners)?,
        _ => options.runners.study(study)?,
    };
    if options.write {
        section(study).rewrite(&report)?;
    }
    Ok(report)
}

#[test]
fn the_page_has_its_markers() {
    check_page().unwrap();
}
