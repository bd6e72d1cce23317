//! The chart of Carom's speed: a bar for each scene and thread count, left of 1× for a loss.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::record::Record;
use crate::harness::picture::{self, AMBER, BLUE, GRID, INK, QUIET_INK, ROSE, text};

const NAME: &str = "performance";
const WIDTH: u32 = 840;
const SCENE_HEIGHT: u32 = 34;
/// For the key and the axis.
const MARGINS: u32 = 100;
const LETTER_WIDTH: u32 = 8;
const COLOURS: [RGBColor; 3] = [AMBER, BLUE, ROSE];

/// Returns the Markdown that shows it.
pub fn draw(record: &Record) -> Result<String> {
    let (scenes, thread_counts) = (record.scenes(), record.thread_counts());
    let label = |&threads: &usize| format!("{threads} thread{}", if threads == 1 { "" } else { "s" });
    let labels: Vec<_> = thread_counts.iter().map(label).collect();
    let key: Vec<_> = labels.iter().map(String::as_str).zip(COLOURS.into_iter().cycle()).collect();

    // x counts doublings of speed, and y scenes, downward.
    let thickness = 0.8 / thread_counts.len() as f64;
    let mut bars = Vec::new();
    for (row, (_, standings)) in scenes.iter().enumerate() {
        for (column, standing) in standings.iter().enumerate() {
            let top = -(row as f64 + 0.1 + column as f64 * thickness);
            let verdict = standing.and_then(|s| s.verdict()).filter(|verdict| verdict.is_steady());
            bars.extend(verdict.map(|verdict| (top, key[column].1, verdict)));
        }
    }
    let doublings = || bars.iter().map(|(_, _, verdict)| verdict.speed.log2());
    let (left, right) = (doublings().fold(-0.5, f64::min) - 0.5, doublings().fold(1.0, f64::max) + 0.9);
    let longest = scenes.iter().map(|(entry, _)| record.label(*entry).chars().count()).max();
    let indent = 20 + LETTER_WIDTH * longest.unwrap_or(0) as u32;
    let bottom = -(scenes.len() as f64);

    picture::draw(NAME, (WIDTH, MARGINS + SCENE_HEIGHT * scenes.len() as u32), &key, |area| {
        let chart = ChartBuilder::on(area)
            .margin_left(indent)
            .margin_right(20)
            .margin_bottom(55)
            .build_cartesian_2d(left..right, bottom..0.0)?;
        let plot = chart.plotting_area();
        let write = |words: &str, at: (f64, f64), nudge: (i32, i32), style: TextStyle<'static>, side: HPos| {
            plot.draw(
                &(EmptyElement::at(at) + Text::new(words.to_owned(), nudge, style.pos(Pos::new(side, VPos::Center)))),
            )
        };
        for tick in left.ceil() as i32..=right as i32 {
            let x = f64::from(tick);
            plot.draw(&PathElement::new([(x, 0.0), (x, bottom)], if tick == 0 { INK } else { GRID }))?;
            write(&format!("{}×", x.exp2()), (x, bottom), (0, 14), text(16, &QUIET_INK), HPos::Center)?;
        }
        let caption = "Carom's speed over the fastest peer's. Left of 1× is a loss; a hollow bar has worse quality.";
        write(caption, (right, bottom), (0, 38), text(16, &QUIET_INK), HPos::Right)?;
        for (row, (entry, _)) in scenes.iter().enumerate() {
            write(&record.label(*entry), (left, -(row as f64 + 0.5)), (-8, 0), text(17, &INK), HPos::Right)?;
        }
        for (top, colour, verdict) in &bars {
            let style = if verdict.shortfalls.is_empty() { colour.filled() } else { colour.stroke_width(1) };
            let end = verdict.speed.log2();
            plot.draw(&Rectangle::new([(0.0, *top), (end, top - 0.9 * thickness)], style))?;
            let (nudge, side) = if end < 0.0 { (-6, HPos::Right) } else { (6, HPos::Left) };
            write(&format!("{:.2}", verdict.speed), (end, top - 0.45 * thickness), (nudge, 1), text(14, &INK), side)?;
        }
        Ok(())
    })?;
    Ok(format!("![Carom's speed over the fastest peer's, scene by scene](images/{NAME}.svg)\n"))
}
