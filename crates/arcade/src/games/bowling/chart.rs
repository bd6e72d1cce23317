//! Draws the sweep of the pocket as SVG.

use super::pocket::Cell;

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

fn text(x: f32, y: f32, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}">{words}</text>"#)
}

/// `rows` has a row for each angle, in which offsets rise from zero.
pub fn draw(rows: &[Vec<Cell>], caption: &str) -> String {
    let [width, height] = SIZE;
    let widest = rows.iter().flatten().fold(0.0, |most, cell| cell.offset.max(most));
    let y = |share: f32| BOTTOM + (TOP - BOTTOM) * share;
    let mut lines = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" "#)
            + r##"font-size="13" fill="#333">"##,
        format!(r##"<rect width="{width}" height="{height}" fill="#fff"/>"##),
        text(0.5 * width, height - 14.0, "middle", caption),
    ];
    for (left, title, share) in PANELS {
        let x = |offset: f32| left + PANEL_WIDTH * offset / widest;
        lines.push(format!(r#"<text x="{left}" y="30" font-size="17" font-weight="bold">{title}</text>"#));
        lines.push(text(x(0.5 * widest), BOTTOM + 40.0, "middle", "entry offset from the head pin's centre, cm"));
        for percent in (0..=100u8).step_by(20) {
            let level = y(f32::from(percent) / 100.0);
            lines.push(format!(r##"<path d="M{left} {level:.0}h{PANEL_WIDTH}" stroke="#ddd"/>"##));
            lines.push(text(left - 8.0, level + 4.0, "end", &format!("{percent}%")));
        }
        for cell in rows.iter().take(1).flatten().step_by(2) {
            lines.push(text(x(cell.offset), BOTTOM + 20.0, "middle", &format!("{:.0}", 100.0 * cell.offset)));
        }
        for ((row, colour), place) in rows.iter().zip(COLOURS).zip(0u8..) {
            let points: Vec<_> =
                row.iter().map(|cell| format!("{:.1},{:.1}", x(cell.offset), y(share(cell)))).collect();
            let pen = format!(r#"fill="none" stroke="{colour}" stroke-width="3" stroke-linejoin="round""#);
            let key = left + 175.0 + 60.0 * f32::from(place);
            lines.push(format!(r#"<polyline points="{}" {pen}/>"#, points.join(" ")));
            lines.push(format!(r#"<path d="M{key} 25h22" {pen}/>"#));
            lines.extend(row.first().map(|cell| text(key + 27.0, 30.0, "start", &format!("{}°", cell.angle))));
        }
    }
    lines.join("\n") + "\n</svg>"
}
