//! The Markdown report. A figure for each thread count stands in one cell, with strokes between.

use carom_bench::scenes::Entry;
use clap::ValueEnum;

use super::record::Record;
use super::results::{Figures, Outcome, Standing, Verdict};
use crate::harness::engines::Contender;
use crate::harness::page::{figure, head, row};

/// Carom against the fastest peer, then every engine's figures.
pub fn render(record: &Record) -> String {
    let threads = each(record.thread_counts().iter().map(|threads| Some(threads.to_string())));
    let run: Vec<_> = record.scenes().iter().map(|(entry, _)| entry.to_string()).collect();
    let missing: Vec<_> = Entry::all().map(|entry| entry.to_string()).filter(|name| !run.contains(name)).collect();
    let missing = if missing.is_empty() { String::new() } else { format!("- Not measured: {}\n", missing.join(", ")) };
    format!("{}- Threads: {threads}\n{missing}\n{}{}", record.machine, summary(record), details(record))
}

fn each(cells: impl IntoIterator<Item = Option<String>>) -> String {
    cells.into_iter().map(or_dash).collect::<Vec<_>>().join(" / ")
}

fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| "–".to_owned())
}

/// A loss is in bold.
fn times(ratio: f64) -> String {
    if ratio < 1.0 { format!("**{ratio:.2}×**") } else { format!("{ratio:.2}×") }
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut seen, item| {
        if !seen.contains(&item) {
            seen.push(item);
        }
        seen
    })
}

fn summary(record: &Record) -> String {
    let judge = |standings: Vec<Option<&Standing>>| standings.into_iter().map(|s| s?.verdict()).collect::<Vec<_>>();
    let scenes: Vec<_> = record.scenes().into_iter().map(|(entry, standings)| (entry, judge(standings))).collect();
    if scenes.iter().all(|(_, verdicts)| verdicts.iter().all(Option::is_none)) {
        return String::new();
    }
    let mut table = head(&["scene", "fastest peer", "Carom's quality"], &["speed", "slowest step", "memory", "spread"]);
    for (entry, verdicts) in &scenes {
        table += &summary_row(record, *entry, verdicts);
    }
    // Rollback times snapshots, and would swamp a mean of steps.
    let stepped: Vec<_> = scenes.iter().filter(|(entry, _)| !entry.to_string().starts_with("rollback")).collect();
    let logs = |column: usize| -> Vec<_> {
        let verdicts = stepped.iter().filter_map(|(_, verdicts)| verdicts[column].as_ref());
        verdicts.filter(|verdict| verdict.is_steady()).map(|verdict| verdict.speed.ln()).collect()
    };
    let logs: Vec<_> = (0..record.thread_counts().len()).map(logs).collect();
    let mean =
        |logs: &Vec<f64>| (!logs.is_empty()).then(|| times((logs.iter().sum::<f64>() / logs.len() as f64).exp()));
    let worse = stepped.iter().filter(|(_, verdicts)| verdicts.iter().flatten().any(|v| !v.shortfalls.is_empty()));
    let quality = match worse.count() {
        0 => "no worse".to_owned(),
        count => format!("**worse in {count}**"),
    };
    let counts = each(logs.iter().map(|logs| Some(logs.len().to_string())));
    let (label, means) = (format!("geometric mean of {counts}, without rollback"), each(logs.iter().map(mean)));
    table + &row([label, String::new(), quality, means, String::new(), String::new(), String::new()]) + "\n"
}

fn summary_row(record: &Record, entry: Entry, verdicts: &[Option<Verdict>]) -> String {
    let given = || verdicts.iter().flatten();
    let peers = distinct(given().map(|verdict| Some(verdict.peer.name(entry.dimensions))));
    let quality = match distinct(given().flat_map(|verdict| verdict.shortfalls.iter().copied())).as_slice() {
        _ if given().next().is_none() => "**failed**".to_owned(),
        [] => "no worse".to_owned(),
        measures => format!("**worse: {}**", measures.join(", ")),
    };
    let steady = || verdicts.iter().map(|verdict| verdict.as_ref().filter(|verdict| verdict.is_steady()));
    let ratios = |of: fn(&Verdict) -> f64| each(steady().map(|verdict| verdict.map(of).map(times)));
    let memory = given().filter_map(|verdict| verdict.memory).reduce(f64::min).map(times);
    let spread = each(verdicts.iter().map(|verdict| Some(format!("{:.0}%", 100.0 * verdict.as_ref()?.spread?))));
    row([
        record.label(entry),
        each(peers),
        quality,
        ratios(|v| v.speed),
        ratios(|v| v.slowest),
        or_dash(memory),
        spread,
    ])
}

fn details(record: &Record) -> String {
    let costs = ["mean step, ms", "slowest step, ms", "runs", "peak memory, MB"];
    let quality = ["deepest overlap, mm", "final overlap, mm", "drift, mm", "joint gap, mm", "energy kept", "escaped"];
    let mut table = head(&["scene", "engine"], &[costs.as_slice(), &quality].concat());
    for (entry, standings) in record.scenes() {
        let mut scene = entry.to_string();
        for &engine in Contender::value_variants() {
            let outcomes: Vec<_> = standings.iter().flatten().filter_map(|s| s.outcomes.get(&engine)).collect();
            let cells = match outcomes.as_slice() {
                [] => continue,
                [Outcome::Unable, ..] => vec!["has no snapshots".to_owned()],
                _ => {
                    let figures: Vec<_> = standings.iter().map(|standing| (*standing)?.figures(engine)).collect();
                    figure_cells(&figures).unwrap_or_else(|| vec!["**failed**".to_owned()])
                }
            };
            table += &row([std::mem::take(&mut scene), engine.name(entry.dimensions)].into_iter().chain(cells));
        }
    }
    table
}

fn figure_cells(figures: &[Option<&Figures>]) -> Option<Vec<String>> {
    let quality = figures.iter().flatten().next()?.quality;
    let cell = |of: fn(&Figures) -> String| each(figures.iter().map(|figures| figures.map(of)));
    let memory = figures.iter().flatten().filter_map(|figures| figures.peak_memory).max();
    let mm = |metres: Option<f32>| or_dash(metres.map(|metres| format!("{:.1}", metres * 1e3)));
    Some(vec![
        cell(|f| figure(f.mean * 1e3)),
        cell(|f| figure(f.slowest * 1e3)),
        cell(|f| f.runs.to_string()),
        or_dash(memory.map(|bytes| format!("{:.1}", bytes as f64 / 1e6))),
        mm(quality.deepest_overlap),
        mm(quality.final_overlap),
        mm(quality.drift),
        mm(quality.joint_gap),
        or_dash(quality.energy_kept.map(|kept| format!("{:.2}%", kept * 100.0))),
        quality.escaped.to_string(),
    ])
}

#[test]
fn wins_losses_and_failures_all_show() {
    let report = render(&super::record::tests::fixture());
    for line in [
        "| gas_2d | Box2D | no worse | 8.00× | 2.00× | 3.00× |",
        "| gas_3d, steps ×0.4 | Rapier | **worse: escapes** | **0.50×** | **0.25×** | **0.50×** |",
        "| geometric mean of 2, without rollback |  | **worse in 1** | 2.00× |",
        "|  | Box3D | **failed** |",
        "- Not measured: large_pyramid_2d, ",
        "|  | Box3D | has no snapshots |",
    ] {
        assert!(report.contains(line), "no {line:?} in\n{report}");
    }
}

#[test]
fn a_disturbed_scene_gets_no_ratio() {
    let mut record = super::record::tests::fixture();
    let mut standing = record.scenes()[0].1[0].unwrap().clone();
    for outcome in standing.outcomes.values_mut() {
        if let Outcome::Ran(figures) = outcome {
            figures.spread = Some(0.15);
        }
    }
    record.enter(standing);
    let report = render(&record);
    assert!(report.contains("| gas_2d | Box2D | no worse | – | – | 3.00× | 15% |"), "{report}");
    assert!(report.contains("of 1, without rollback |  | **worse in 1** | **0.50×** |"), "{report}");
}
