//! The page around the scene: title, panel, axes and key.

use carom::d2::Vec2;
use carom::d3::Vec3;

use super::marks::Sign;
use super::record::Recording;
use super::stage;
use super::svg::{Escaped, Svg, put};
use super::theme::{self, Colour};
use super::view::{PANEL_CORNER, PANEL_WIDTH, View, multiples};
use crate::number::{rounded, short};

const PAGE_WIDTH: f32 = 960.0;
const FONTS: &str = "Inter, 'Segoe UI', 'Helvetica Neue', Helvetica, Arial, sans-serif";
/// From the panel's foot to the key's first row, and from row to row.
const KEY_DROP: f32 = 44.0;
const KEY_ROW: f32 = 22.0;
/// The viewer picks the font, so the width of 12-pixel text can only be estimated, generously.
const LETTER_WIDTH: f32 = 7.0;
const LONGEST_LABEL: usize = 32;
const LONGEST_TITLE: usize = 60;

enum Symbol {
    Path(Colour),
    Start,
    Impact,
    Sign(Sign),
}

pub fn draw(recording: &Recording, view: &View, title: &str, outline: &str) -> String {
    let key = lay_out_key(recording, view);
    let foot = PANEL_CORNER.y + view.panel_size.y + KEY_DROP;
    let height = key.last().map_or(foot, |(at, ..)| at.y) + KEY_ROW;
    let ([x, y], [w, h]) = (PANEL_CORNER.to_array(), view.panel_size.to_array());
    let panel = format!(r#"x="{x}" y="{y}" width="{w}" height="{h}" rx="8""#);
    let (page, ink, quiet) = (theme::PAGE, theme::INK, theme::QUIET_INK);

    let mut svg = Svg::default();
    put!(
        svg,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{PAGE_WIDTH}" height="{height}"
 viewBox="0 0 {PAGE_WIDTH} {height}" font-family="{FONTS}" font-size="12"
 stroke-linejoin="round" stroke-linecap="round" role="img">
<title>{}</title>
<defs>
<clipPath id="panel"><rect {panel}/></clipPath>
<radialGradient id="shine" cx=".36" cy=".3" r=".75">
<stop stop-color="#fff" stop-opacity=".55"/><stop offset=".4" stop-color="#fff" stop-opacity="0"/>
<stop offset=".4" stop-color="{page}" stop-opacity="0"/>
<stop offset="1" stop-color="{page}" stop-opacity=".6"/>
</radialGradient>
</defs>
<rect width="100%" height="100%" rx="12" fill="{page}"/>
<rect {panel} fill="{}"/>"##,
        Escaped(title),
        theme::PANEL,
    );
    let (large, title) = (r#"font-size="22" font-weight="600""#, cut(title, LONGEST_TITLE));
    svg.text(Vec2::new(x, y - 42.0), ink, large, &title);
    let caption = format!("{outline}, {} s", short(recording.seconds));
    svg.text(Vec2::new(x, y - 20.0), quiet, r#"font-size="13""#, &caption);

    if view.is_flat {
        draw_axes(&mut svg, view);
    }
    put!(svg, r#"<g clip-path="url(#panel)">"#);
    stage::draw(&mut svg, view, recording);
    put!(svg, "</g>");
    if !view.is_flat {
        draw_compass(&mut svg, view);
    }
    put!(svg, r#"<g id="key">"#);
    for (at, symbol, label) in key {
        draw_key_entry(&mut svg, at, symbol, &label);
    }
    put!(svg, "</g></svg>");
    svg.finish()
}

/// A 2D scene's grid, with its coordinates along two edges.
fn draw_axes(svg: &mut Svg, view: &View) {
    let (spacing, middle) = (view.grid_spacing(), view.middle());
    let (near, far) = (PANEL_CORNER, PANEL_CORNER + view.panel_size);
    let labels = [(Vec2::new(0.0, far.y + 16.0), "middle"), (Vec2::new(near.x - 8.0, 4.0), "end")];
    for (axis, (label_offset, anchor)) in labels.into_iter().enumerate() {
        let reach = view.panel_size[axis] / view.scale / 2.0;
        let style = format!(r#"font-size="11" text-anchor="{anchor}""#);
        for value in multiples(spacing, middle[axis], reach) {
            let pixel = view.pixel(Vec3::AXES[axis] * value as f32)[axis];
            let (mut ends, mut label_at) = ([near, far], label_offset);
            (ends[0][axis], ends[1][axis]) = (pixel, pixel);
            label_at[axis] += pixel;
            svg.polyline(&ends, format_args!(r#"stroke="{}""#, theme::GRID));
            svg.text(label_at, theme::QUIET_INK, &style, &rounded(value, spacing));
        }
    }
}

/// Above a 3D scene's right corner: which way the axes point, and the length of a grid square.
fn draw_compass(svg: &mut Svg, view: &View) {
    const ARM: f32 = 20.0;
    /// An axis that points at the viewer is not drawn.
    const SHORTEST_ARM: f32 = 0.2;
    let quiet = theme::QUIET_INK;
    let (line, centred) = (format!(r#"fill="none" stroke="{quiet}""#), r#"font-size="11" text-anchor="middle""#);
    let origin = PANEL_CORNER + Vec2::new(PANEL_WIDTH - 32.0, -36.0);
    for (axis, name) in Vec3::AXES.into_iter().zip(["x", "y", "z"]) {
        let arm = view.turned(axis).truncate() * Vec2::new(1.0, -1.0);
        if arm.length() > SHORTEST_ARM {
            let tip = origin + arm * ARM;
            svg.polyline(&[origin, tip], &line);
            svg.text(tip + arm.normalize() * 8.0 + Vec2::Y * 3.0, quiet, centred, name);
        }
    }
    let spacing = view.grid_spacing();
    let right = origin + Vec2::new(-60.0, 12.0);
    let left = right - Vec2::X * spacing as f32 * view.scale;
    let tick = Vec2::NEG_Y * 4.0;
    svg.polyline(&[left + tick, left, right, right + tick], &line);
    svg.text(left.midpoint(right) + 2.0 * tick, quiet, centred, &short(spacing));
}

/// Flows the key's entries into rows under the panel.
fn lay_out_key(recording: &Recording, view: &View) -> Vec<(Vec2, Symbol, String)> {
    /// The symbol and the gap to the next entry.
    const ENTRY_MARGIN: f32 = 38.0;
    let traces = recording.traces.iter().enumerate();
    let mut entries: Vec<_> =
        traces.map(|(index, trace)| (Symbol::Path(Colour::of_trace(index)), trace.name.as_str())).collect();
    if !entries.is_empty() {
        entries.push((Symbol::Start, "start"));
    }
    if !recording.hits.is_empty() {
        entries.push((Symbol::Impact, "impact, sized by speed"));
    }
    entries.extend(recording.marks.key().map(|(sign, label)| (Symbol::Sign(sign), label)));
    let mut next = PANEL_CORNER + Vec2::Y * (view.panel_size.y + KEY_DROP);
    let place = |(symbol, label)| {
        let label = cut(label, LONGEST_LABEL);
        let width = ENTRY_MARGIN + LETTER_WIDTH * label.chars().count() as f32;
        if next.x + width > PAGE_WIDTH {
            next = Vec2::new(PANEL_CORNER.x, next.y + KEY_ROW);
        }
        let at = next;
        next.x += width;
        (at, symbol, label)
    };
    entries.into_iter().map(place).collect()
}

fn draw_key_entry(svg: &mut Svg, at: Vec2, symbol: Symbol, label: &str) {
    const RADIUS: f32 = 5.0;
    let quiet = theme::QUIET_INK;
    let centre = at + Vec2::new(RADIUS, -4.0);
    let ink = if let Symbol::Path(_) = symbol { theme::INK } else { quiet };
    match symbol {
        Symbol::Path(colour) => svg.circle(centre, RADIUS, format_args!(r#"fill="{colour}""#)),
        Symbol::Start => svg.circle(centre, RADIUS, format_args!(r#"stroke="{quiet}" {}"#, stage::START_STYLE)),
        Symbol::Impact => svg.circle(centre, RADIUS, stage::hit_style()),
        Symbol::Sign(sign) => sign.draw(svg, centre, Vec2::NEG_Y),
    }
    svg.text(at + Vec2::X * 16.0, ink, "", label);
}

fn cut(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
