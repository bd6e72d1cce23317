//! The page around the scene: title, panel, axes and key.

use carom::d2::Vec2;
use carom::d3::Vec3;

use super::canvas::{Canvas, INHERITED, style};
use super::marks::Sign;
use super::record::Recording;
use super::stage;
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
    let panel = style!["x": x, "y": y, "width": w, "height": h, "rx": 8];
    let page = style![
        "xmlns": "http://www.w3.org/2000/svg", "role": "img",
        "width": PAGE_WIDTH, "height": height, "viewBox": format!("0 0 {PAGE_WIDTH} {height}"),
        "font-family": FONTS, "font-size": 12, "stroke-linejoin": "round", "stroke-linecap": "round",
    ];

    let mut svg = Canvas::new("svg", page);
    svg.nest("title", INHERITED, |svg| svg.words(title));
    svg.nest("defs", INHERITED, |svg| {
        svg.nest("clipPath", style!["id": "panel"], |svg| svg.add("rect", panel.clone()));
        define_shine(svg);
    });
    svg.add("rect", style!["width": "100%", "height": "100%", "rx": 12, "fill": theme::PAGE]);
    svg.add("rect", style!["fill": theme::PANEL, ..panel]);
    let large = style!["font-size": 22, "font-weight": 600];
    svg.text(Vec2::new(x, y - 42.0), theme::INK, large, &cut(title, LONGEST_TITLE));
    let caption = format!("{outline}, {} s", short(recording.seconds));
    svg.text(Vec2::new(x, y - 20.0), theme::QUIET_INK, style!["font-size": 13], &caption);

    if view.is_flat {
        draw_axes(&mut svg, view);
    }
    svg.group(style!["clip-path": "url(#panel)"], |svg| stage::draw(svg, view, recording));
    if !view.is_flat {
        draw_compass(&mut svg, view);
    }
    svg.group(style!["id": "key"], |svg| {
        key.into_iter().for_each(|(at, symbol, label)| draw_key_entry(svg, at, symbol, &label));
    });
    svg.finish()
}

/// The gradient that makes a disk look like a ball.
fn define_shine(svg: &mut Canvas) {
    let dark = theme::PAGE.to_string();
    svg.nest("radialGradient", style!["id": "shine", "cx": 0.36, "cy": 0.3, "r": 0.75], |svg| {
        for (offset, colour, opacity) in [(0.0, "#fff", 0.55), (0.4, "#fff", 0.0), (0.4, &dark, 0.0), (1.0, &dark, 0.6)]
        {
            svg.add("stop", style!["offset": offset, "stop-color": colour, "stop-opacity": opacity]);
        }
    });
}

/// A 2D scene's grid, with its coordinates along two edges.
fn draw_axes(svg: &mut Canvas, view: &View) {
    let (spacing, middle) = (view.grid_spacing(), view.middle());
    let (near, far) = (PANEL_CORNER, PANEL_CORNER + view.panel_size);
    let labels = [(Vec2::new(0.0, far.y + 16.0), "middle"), (Vec2::new(near.x - 8.0, 4.0), "end")];
    for (axis, (label_offset, anchor)) in labels.into_iter().enumerate() {
        let reach = view.panel_size[axis] / view.scale / 2.0;
        let style = style!["font-size": 11, "text-anchor": anchor];
        for value in multiples(spacing, middle[axis], reach) {
            let pixel = view.pixel(Vec3::AXES[axis] * value as f32)[axis];
            let (mut ends, mut label_at) = ([near, far], label_offset);
            (ends[0][axis], ends[1][axis]) = (pixel, pixel);
            label_at[axis] += pixel;
            svg.polyline(&ends, style!["stroke": theme::GRID]);
            svg.text(label_at, theme::QUIET_INK, style.clone(), &rounded(value, spacing));
        }
    }
}

/// Above a 3D scene's right corner: which way the axes point, and the length of a grid square.
fn draw_compass(svg: &mut Canvas, view: &View) {
    const ARM: f32 = 20.0;
    /// An axis that points at the viewer is not drawn.
    const SHORTEST_ARM: f32 = 0.2;
    let quiet = theme::QUIET_INK;
    let (line, centred) = (style!["fill": "none", "stroke": quiet], style!["font-size": 11, "text-anchor": "middle"]);
    let origin = PANEL_CORNER + Vec2::new(PANEL_WIDTH - 32.0, -36.0);
    for (axis, name) in Vec3::AXES.into_iter().zip(["x", "y", "z"]) {
        let arm = view.turned(axis).truncate() * Vec2::new(1.0, -1.0);
        if arm.length() > SHORTEST_ARM {
            let tip = origin + arm * ARM;
            svg.polyline(&[origin, tip], line.clone());
            svg.text(tip + arm.normalize() * 8.0 + Vec2::Y * 3.0, quiet, centred.clone(), name);
        }
    }
    let spacing = view.grid_spacing();
    let right = origin + Vec2::new(-60.0, 12.0);
    let left = right - Vec2::X * spacing as f32 * view.scale;
    let tick = Vec2::NEG_Y * 4.0;
    svg.polyline(&[left + tick, left, right, right + tick], line);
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

fn draw_key_entry(svg: &mut Canvas, at: Vec2, symbol: Symbol, label: &str) {
    const RADIUS: f32 = 5.0;
    let quiet = theme::QUIET_INK;
    let centre = at + Vec2::new(RADIUS, -4.0);
    let ink = if let Symbol::Path(_) = symbol { theme::INK } else { quiet };
    match symbol {
        Symbol::Path(colour) => svg.circle(centre, RADIUS, style!["fill": colour]),
        Symbol::Start => svg.circle(centre, RADIUS, stage::start_style(quiet)),
        Symbol::Impact => svg.circle(centre, RADIUS, stage::hit_style()),
        Symbol::Sign(sign) => sign.draw(svg, centre, Vec2::NEG_Y),
    }
    svg.text(at + Vec2::X * 16.0, ink, INHERITED, label);
}

fn cut(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
