//! The Markdown report.

use carom_bench_protocol::Dimensions;

use super::Comparison;
use crate::harness::engines::Contender;
use crate::harness::page::{figure, head, row};

/// Errors are shown in thousandths of a unit, and this is the least that is told apart from zero.
const FINEST: f64 = 0.01;

/// A table of errors, and what it comes to.
pub fn errors(dimensions: Dimensions, comparisons: &[Comparison]) -> String {
    let names = Contender::PEERS.map(|peer| peer.name(dimensions));
    let fine_names = names.clone().map(|name| format!("{name}, 960 Hz"));
    let mut table =
        head(&["case", "error in"], &["tolerance", "Carom", &names[0], &names[1], &fine_names[0], &fine_names[1]]);
    let mut passes = [0; 5];
    for comparison in comparisons {
        let case = &comparison.case;
        let columns = columns(comparison);
        let is_pass = |error: f64| error <= case.tolerance;
        let cells = columns.map(|error| match error {
            Some(error) if is_pass(error) => thousandths(error),
            Some(error) => format!("**{}**", thousandths(error)),
            None => "–".to_owned(),
        });
        passes.iter_mut().zip(columns).for_each(|(count, error)| *count += usize::from(error.is_some_and(is_pass)));
        let (quantity, unit) = case.quantity;
        let about = [case.name.to_owned(), format!("{quantity}, m{unit}"), format!("{:.0}", case.tolerance * 1e3)];
        table += &row(about.into_iter().chain(cells));
    }
    let label = [format!("within tolerance, of {}", comparisons.len()), String::new(), String::new()];
    table += &row(label.into_iter().chain(passes.map(|count| count.to_string())));
    table += "\n";

    for (index, name) in names.iter().enumerate() {
        let matches = |comparison: &&Comparison| {
            let as_close = (comparison.carom.error * 1e3).max(FINEST);
            columns(comparison)[1 + index].is_some_and(|error| error * 1e3 <= as_close)
        };
        let cases: Vec<_> = comparisons.iter().filter(matches).map(|comparison| comparison.case.name).collect();
        let cases = if cases.is_empty() { "none".to_owned() } else { cases.join(", ") };
        table += &format!("- Where {name} at 60 Hz is as close as Carom, or closer: {cases}.\n");
    }
    table + "\n"
}

fn columns(Comparison { carom, peers, .. }: &Comparison) -> [Option<f64>; 5] {
    let [first, second] = peers.each_ref().map(|best| best.as_ref().map(|best| (best.attempt.error, best.fine_error)));
    [Some(carom.error), first.map(|e| e.0), second.map(|e| e.0), first.map(|e| e.1), second.map(|e| e.1)]
}

fn thousandths(error: f64) -> String {
    match error * 1e3 {
        small if small < FINEST => format!("<{FINEST}"),
        small if small < 1.0 => format!("{small:.2}"),
        large => figure(large),
    }
}

pub fn settings(dimensions: Dimensions, comparisons: &[Comparison]) -> String {
    let [first, second] = Contender::PEERS.map(|peer| peer.name(dimensions));
    let mut table = head(&[&format!("{}D", dimensions.count()), &first, &second], &[]);
    for Comparison { case, peers, .. } in comparisons {
        let chosen = peers.iter().map(|best| best.as_ref().map_or("–".to_owned(), |best| best.settings.describe()));
        table += &row([case.name.to_owned()].into_iter().chain(chosen));
    }
    table
}
