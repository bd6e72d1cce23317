//! Draws the sweep of the pocket as SVG.

use super::pocket::Cell;
use svg::{
    Document, Node,
    node::element::{Group, Path, Polyline, Rectangle, Text},
};

const SIZE: [f32; 2] = [860.0, 380.0];
/// Each panel's left edge, and what it shows.
const PANELS: [(f32, &str, Share); 2] = [(60.0, "Strikes", |cell| cell.strikes), (490.0, "Splits", |cell| cell.splits)];
const PANEL_WIDTH: f32 = 345.0;
/// The y of 100% and of 0%.
const TOP: f32 = 50.0;
const BOTTOM: f32 = 300.0;
/// One for each angle. They differ in lightness too, so they read in grey.
const COLOURS: [&str; 3] = ["#e8a33d", "#2a9d8f", "#4d3273"];

type Share = fn(&Cell) -> f32;

fn text(x: f32, y: f32, anchor: &str, words: &str) -> Text {
    Text::new(words).set("x", format!("{x:.0}")).set("y", format!("{y:.0}")).set("text-anchor", anchor)
}

/// `rows` has a row for each angle, in which offsets rise from zero.
pub fn draw(rows: &[Vec<Cell>], caption: &str) -> String {
    let [width, height] = SIZE;
    let widest = rows.iter().flatten().fold(0.0, |most, cell| cell.offset.max(most));
    let y = |share: f32| BOTTOM + (TOP - BOTTOM) * share;
    let mut page = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .set("fill", "#333")
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "#fff"))
        .add(text(0.5 * width, height - 14.0, "middle", caption));
    for (left, title, share) in PANELS {
        let x = |offset: f32| left + PANEL_WIDTH * offset / widest;
        page.append(text(left, 30.0, "start", title).set("font-size", 17).set("font-weight", "bold"));
        page.append(text(x(0.5 * widest), BOTTOM + 40.0, "middle", "entry offset from the head pin's centre, cm"));
        for percent in (0..=100u8).step_by(20) {
            let level = y(f32::from(percent) / 100.0);
            page.append(Path::new().set("d", format!("M{left} {level:.0}h{PANEL_WIDTH}")).set("stroke", "#ddd"));
            page.append(text(left - 8.0, level + 4.0, "end", &format!("{percent}%")));
        }
        for cell in rows.iter().take(1).flatten().step_by(2) {
            page.append(text(x(cell.offset), BOTTOM + 20.0, "middle", &format!("{:.0}", 100.0 * cell.offset)));
        }
        for ((row, colour), place) in rows.iter().zip(COLOURS).zip(0u8..) {
            let points: Vec<_> =
                row.iter().map(|cell| format!("{:.1},{:.1}", x(cell.offset), y(share(cell)))).collect();
            let key = left + 175.0 + 60.0 * f32::from(place);
            let pen = Group::new()
                .set("fill", "none")
                .set("stroke", colour)
                .set("stroke-width", 3)
                .set("stroke-linejoin", "round");
            let curve = Polyline::new().set("points", points.join(" "));
            page.append(pen.add(curve).add(Path::new().set("d", format!("M{key} 25h22"))));
            if let Some(cell) = row.first() {
                page.append(text(key + 27.0, 30.0, "start", &format!("{}°", cell.angle)));
            }
        }
    }
    page.to_string()
}
