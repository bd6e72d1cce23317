//! A sheet of small plots, one for each case.

use anyhow::Result;
use carom_bench_protocol::Dimensions;
use plotters::prelude::*;

use super::Comparison;
use crate::harness::engines::Contender;
use crate::harness::picture::{self, AMBER, Area, BLUE, GRID, INK, KEY_HEIGHT, QUIET_INK, ROSE, text};

const COLUMNS: usize = 3;
const PANEL: (u32, u32) = (310, 200);
const EXACT: RGBColor = RGBColor(0x55, 0x66, 0x7d);
/// Enough to draw a smooth curve across a panel. Longer runs are thinned to about this.
const POINTS: usize = 240;
/// The README shows these 3D cases: one each of impacts, loads and turning.
const HEADLINES: [&str; COLUMNS] = ["closed box", "10 t on 1 kg", "turntable"];

/// Returns the Markdown that shows it.
pub fn draw(dimensions: Dimensions, comparisons: &[Comparison]) -> Result<String> {
    if dimensions == Dimensions::Three {
        let headlines = comparisons.iter().filter(|comparison| HEADLINES.contains(&comparison.case.name));
        sheet("headlines", dimensions, headlines.collect())?;
    }
    let name = format!("accuracy_{}d", dimensions.count());
    sheet(&name, dimensions, comparisons.iter().collect())?;
    Ok(format!("![Each case against time, on each engine at 60 Hz](images/{name}.svg)\n"))
}

fn sheet(name: &str, dimensions: Dimensions, comparisons: Vec<&Comparison>) -> Result<()> {
    let rows = comparisons.len().div_ceil(COLUMNS);
    let [first, second] = Contender::PEERS.map(|peer| peer.name(dimensions));
    let key = [("exact", EXACT), ("Carom", AMBER), (&first, BLUE), (&second, ROSE)];
    picture::draw(name, (PANEL.0 * COLUMNS as u32, PANEL.1 * rows as u32 + KEY_HEIGHT), &key, |area| {
        area.split_evenly((rows, COLUMNS)).iter().zip(comparisons).try_for_each(|(area, case)| panel(area, case))
    })
}

fn panel(area: &Area, Comparison { case, carom, peers }: &Comparison) -> Result<()> {
    let shown =
        |(time, value): (f64, f64)| (time, if case.plots_error { (value - case.exact(time)) * 1e3 } else { value });
    let thinned = |readings: &[(f64, f64)]| -> Vec<_> {
        readings
            .iter()
            .copied()
            .step_by(readings.len().div_ceil(POINTS))
            .filter(|(_, y)| y.is_finite())
            .map(shown)
            .collect()
    };
    let end = carom.readings.last().map_or(1.0, |&(time, _)| time);
    let exact: Vec<_> = carom.readings.iter().map(|&(time, _)| (time, case.exact(time))).collect();
    // Widest first, so that lines that agree can all be seen.
    let mut lines = vec![(thinned(&exact), EXACT.stroke_width(9))];
    for (best, style) in peers.iter().zip([BLUE.stroke_width(4), ROSE.stroke_width(2)]) {
        lines.extend(best.as_ref().map(|best| (thinned(&best.attempt.readings), style)));
    }
    lines.push((thinned(&carom.readings), AMBER.stroke_width(2)));

    let values = || lines.iter().flat_map(|(line, _): &(Vec<_>, _)| line).map(|&(_, value)| value);
    let (low, high) = (values().fold(f64::INFINITY, f64::min), values().fold(f64::NEG_INFINITY, f64::max));
    // Never so close a view that errors far inside the tolerance fill it.
    let margin = ((high - low) * 0.08).max(case.tolerance * if case.plots_error { 1e2 } else { 0.1 });

    let (quantity, unit) = case.quantity;
    let subtitle =
        if case.plots_error { format!("error in {quantity}, m{unit}") } else { format!("{quantity}, {unit}") };
    area.draw_text(case.name, &text(18, &INK), (56, 6))?;
    area.draw_text(&subtitle, &text(15, &QUIET_INK), (56, 25))?;
    let mut chart = ChartBuilder::on(area)
        .margin_top(42)
        .margin_right(18)
        .x_label_area_size(30)
        .y_label_area_size(56)
        .build_cartesian_2d(0.0..end, low - margin..high + margin)?;
    let number = |value: &f64| ((value * 1e4).round() / 1e4 + 0.0).to_string();
    chart
        .configure_mesh()
        .x_labels(5)
        .y_labels(5)
        .max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(GRID)
        .label_style(text(14, &QUIET_INK))
        .x_label_formatter(&|time| format!("{} s", number(time)))
        .y_label_formatter(&number)
        .draw()?;
    for (line, style) in lines {
        chart.draw_series(LineSeries::new(line, style))?;
    }
    Ok(())
}
