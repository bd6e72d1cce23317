//! The Markdown report.

use std::collections::BTreeSet;
use std::time::Duration;

use carom_bench::scenes::Entry;

use super::results::{Contest, Outcome, Verdict};

const SUMMARY: &str = "\
| scene | fastest peer | Carom's speed | Carom's quality |
| --- | --- | --: | --- |
";
const DETAILS: &str = "\
| scene | engine | mean step, ms | spread | slowest step, ms | speed | peak memory, MB \
| threads at work | deepest overlap, mm | final overlap, mm | drift, mm | energy kept | escaped |
| --- | --- | --: | --: | --: | --: | --: | --: | --: | --: | --: | --: | --: |
";

/// For each thread count, Carom against the fastest peer, then every engine's figures.
pub fn render(contests: &[Contest]) -> String {
    let thread_counts: BTreeSet<_> = contests.iter().map(|contest| contest.threads).collect();
    let sections = thread_counts.into_iter().map(|threads| {
        let contests: Vec<_> = contests.iter().filter(|c| c.threads == threads).collect();
        let plural = if threads == 1 { "" } else { "s" };
        let (summary, details) = (summary(&contests), details(&contests));
        format!("### {threads} thread{plural}\n\n{summary}{details}")
    });
    sections.collect::<Vec<_>>().join("\n")
}

fn summary(contests: &[&Contest]) -> String {
    let verdicts: Vec<_> = contests.iter().filter_map(|contest| Some((contest.entry, contest.verdict()?))).collect();
    if verdicts.is_empty() {
        return String::new();
    }
    let mut table = SUMMARY.to_owned();
    for (entry, verdict) in &verdicts {
        let quality = match verdict.shortfalls.as_slice() {
            [] => "no worse".to_owned(),
            measures => format!("**worse** ({}): the time does not count", measures.join(", ")),
        };
        let peer = verdict.peer.name(entry.dimensions);
        table += &row([entry.to_string(), peer, times(verdict.ratio), quality]);
    }
    table += &mean_row("headline scenes", &verdicts, |entry| entry.headline);
    if verdicts.iter().any(|(entry, _)| !entry.headline) {
        table += &mean_row("all scenes", &verdicts, |_| true);
    }
    table + "\n"
}

fn mean_row(set: &str, verdicts: &[(Entry, Verdict)], in_set: fn(&Entry) -> bool) -> String {
    let members = verdicts.iter().filter(|(entry, _)| in_set(entry));
    let members: Vec<_> = members.map(|(_, verdict)| verdict).collect();
    let (ran, total) = (members.len(), Entry::all().filter(in_set).count());
    if ran == 0 {
        return String::new();
    }
    let mean = (members.iter().map(|v| v.ratio.ln()).sum::<f64>() / ran as f64).exp();
    let quality = match members.iter().filter(|v| !v.shortfalls.is_empty()).count() {
        0 => "no worse".to_owned(),
        worse => format!("**worse** in {worse} of {ran}"),
    };
    let label = format!("**geometric mean, {set}** ({ran} of {total})");
    row([label, String::new(), format!("**{}**", times(mean)), quality])
}

fn details(contests: &[&Contest]) -> String {
    let mut table = DETAILS.to_owned();
    for contest in contests {
        for outcome in &contest.outcomes {
            table += &outcome_row(contest, outcome);
        }
        for engine in &contest.failures {
            let name = engine.name(contest.entry.dimensions);
            table += &row([contest.entry.to_string(), name, "**failed**".to_owned()]);
        }
    }
    table
}

fn outcome_row(contest: &Contest, outcome: &Outcome) -> String {
    let ms = |time: Duration| format!("{:.3}", time.as_secs_f64() * 1e3);
    let mm = |metres: f32| format!("{:.1}", metres * 1e3);
    let mb = |bytes: u64| format!("{:.1}", bytes as f64 / 1e6);
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "–".to_owned());
    let quality = &outcome.quality;
    row([
        contest.entry.to_string(),
        outcome.engine.name(contest.entry.dimensions),
        ms(outcome.mean()),
        or_dash(outcome.spread().map(|s| format!("{:.0}%", s * 100.0))),
        ms(outcome.slowest()),
        or_dash(contest.ratio(outcome).map(times)),
        or_dash(outcome.peak_memory().map(mb)),
        or_dash(outcome.working_threads().map(|count| count.to_string())),
        mm(quality.deepest_overlap),
        mm(quality.final_overlap),
        or_dash(quality.drift.map(mm)),
        format!("{:.2}%", quality.energy_kept * 100.0),
        quality.escaped.to_string(),
    ])
}

fn times(ratio: f64) -> String {
    format!("{ratio:.2}×")
}

fn row<const N: usize>(cells: [String; N]) -> String {
    format!("| {} |\n", cells.join(" | "))
}

#[cfg(test)]
mod tests {
    use carom_bench::quality::Quality;
    use carom_bench_protocol::Timing;

    use super::super::engines::Contender::{self, Box, Carom, Rapier};
    use super::*;

    fn outcome(engine: Contender, runs: &[&[u64]], escaped: usize) -> Outcome {
        let timing = |steps: &&[u64]| Timing {
            steps: steps.iter().copied().map(Duration::from_millis).collect(),
            ..Timing::default()
        };
        Outcome { engine, quality: Quality { escaped, ..Quality::default() }, runs: runs.iter().map(timing).collect() }
    }

    /// Carom, Box and Rapier, each with its milliseconds a step and its escapes.
    fn contest(scene: &str, figures: [(u64, usize); 3]) -> Contest {
        let mut contest = Contest::new(Entry::named(scene).unwrap(), 1);
        for (engine, (ms, escaped)) in [Carom, Box, Rapier].into_iter().zip(figures) {
            contest.outcomes.push(outcome(engine, &[&[ms]], escaped));
        }
        contest
    }

    #[test]
    fn speed_and_quality_are_against_the_fastest_peer() {
        let report = render(&[
            contest("gas_2d", [(1, 1), (8, 1), (9, 0)]),
            contest("gas_3d", [(4, 1), (3, 5), (2, 0)]),
            contest("washer_2d", [(4, 0), (1, 0), (2, 0)]),
        ]);
        for line in [
            "| gas_2d | Box2D | 8.00× | no worse |",
            "| gas_3d | Rapier | 0.50× | **worse** (escapes): the time does not count |",
            "headline scenes** (2 of 6) |  | **2.00×** | **worse** in 1 of 2 |",
            "all scenes** (3 of 12) |  | **1.00×** | **worse** in 1 of 3 |",
        ] {
            assert!(report.contains(line), "no {line:?} in\n{report}");
        }
    }

    #[test]
    fn a_spike_counts_only_if_it_comes_in_every_run() {
        let outcome = outcome(Carom, &[&[1, 5, 30], &[12, 5, 1]], 0);
        assert_eq!(outcome.slowest(), Duration::from_millis(5));
        assert_eq!(outcome.mean(), Duration::from_millis(6));
        assert_eq!(outcome.spread(), Some(1.0));
    }
}
