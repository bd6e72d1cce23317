//! The command that runs the cases with known answers, and makes docs/accuracy.md.

mod plots;
mod search;
mod tables;

use anyhow::{Context, Result};
use carom_bench::cases::{self, Case};
use carom_bench_protocol::Dimensions;
use clap::ValueEnum;

use crate::harness::engines::{Contender, Runners};
use crate::harness::page::Section;
use search::{Attempt, Best};

const DIMENSIONS: [Dimensions; 2] = [Dimensions::Two, Dimensions::Three];
const RESULTS: Section = Section { page: "accuracy", name: "results" };
const SETTINGS: Section = Section { page: "accuracy", name: "settings" };

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    runners: Runners,
    /// Also rewrite the results in docs/accuracy.md, and its plots
    #[arg(long)]
    write: bool,
}

/// Every engine on one case.
struct Comparison {
    case: Case,
    carom: Attempt,
    /// In the order of [`Contender::PEERS`]. A peer that lacks what the case needs has none.
    peers: [Option<Best>; 2],
}

pub fn compare(options: Options) -> Result<()> {
    if options.write {
        check_page()?;
    }
    options.runners.build(Contender::value_variants(), DIMENSIONS.into_iter())?;
    let (mut results, mut settings) = (Vec::new(), Vec::new());
    for dimensions in DIMENSIONS {
        let comparisons = cases::all(dimensions).into_iter().map(|case| {
            let label = format!("{}, {}D", case.name, dimensions.count());
            eprintln!("{label}");
            run(&options.runners, case).context(label)
        });
        let comparisons = comparisons.collect::<Result<Vec<_>>>()?;
        let picture = if options.write { plots::draw(dimensions, &comparisons)? } else { String::new() };
        results.push(format!("### {}D\n\n{}{picture}", dimensions.count(), tables::errors(dimensions, &comparisons)));
        settings.push(tables::settings(dimensions, &comparisons));
    }
    for (section, parts) in [(RESULTS, results), (SETTINGS, settings)] {
        let content = parts.join("\n");
        println!("{content}");
        if options.write {
            section.rewrite(&content)?;
        }
    }
    Ok(())
}

fn check_page() -> Result<()> {
    RESULTS.check().and(SETTINGS.check())
}

fn run(runners: &Runners, case: Case) -> Result<Comparison> {
    let best = |peer: Contender| peer.can_run(&case.scene).then(|| search::best(runners, peer, &case)).transpose();
    let [first, second] = Contender::PEERS.map(best);
    Ok(Comparison { carom: search::carom(runners, &case)?, peers: [first?, second?], case })
}

#[test]
fn the_page_has_its_markers() {
    check_page().unwrap();
}
