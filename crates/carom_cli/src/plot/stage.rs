//! Draws the scene itself, from back to front.

use carom::d2::Vec2;

use super::canvas::{Canvas, INHERITED, Style, style, thinned};
use super::floor::Floor;
use super::record::{Actor, Recording};
use super::solid::{Finish, Solid};
use super::theme::{self, Colour};
use super::view::View;

/// With more traced bodies than this, their strobe images would hide the paths.
const MOST_STROBED: usize = 3;
/// So that they do not pile up, a strobe image is left out unless it differs from every other by
/// this many pixels, and by this share of the body's reach from its origin.
const LEAST_FLASH_PIXELS: f32 = 8.0;
const LEAST_FLASH_SHARE: f32 = 0.6;
/// The radii, in pixels, of the rings for the softest and the hardest impact.
const HIT_RADII: [f32; 2] = [1.5, 7.0];

pub fn draw(svg: &mut Canvas, view: &View, recording: &Recording) {
    draw_scenery(svg, view, recording);
    recording.marks.draw_sensors(svg, view);
    for actor in &recording.actors {
        draw_past(svg, view, recording, actor);
    }
    // Paths look best running in under their bodies, but in a crowd they would be lost there.
    let is_crowded = recording.actors.len() > recording.traces.len();
    if is_crowded {
        draw_bodies(svg, view, recording);
    }
    draw_paths(svg, view, recording);
    draw_hits(svg, view, recording);
    if !is_crowded {
        draw_bodies(svg, view, recording);
    }
    recording.marks.draw_signs(svg, view);
}

fn draw_scenery(svg: &mut Canvas, view: &View, recording: &Recording) {
    let floor = Floor::find(recording);
    if let Some(floor) = &floor {
        recording.scenery[floor.index].draw(svg, view, Finish::Scenery);
        floor.draw(svg, view, recording);
    }
    let rest = recording.scenery.iter().enumerate();
    let rest = rest.filter(|(index, _)| floor.as_ref().is_none_or(|floor| floor.index != *index));
    draw_by_depth(svg, view, rest.map(|(_, s)| (s.clone(), Finish::Scenery)));
}

/// A traced body's outline at the start, and its strobe images.
fn draw_past(svg: &mut Canvas, view: &View, recording: &Recording, actor: &Actor) {
    let Some(index) = actor.trace else { return };
    let colour = Colour::of_trace(index);
    let outline = |svg: &mut Canvas, place| {
        for solid in actor.solids_at(place) {
            solid.draw(svg, view, Finish::Outline);
        }
    };
    svg.group(start_style(colour), |svg| outline(svg, actor.start));
    if recording.traces.len() > MOST_STROBED {
        return;
    }
    let landmarks = |place| -> Vec<Vec2> {
        let points = actor.solids_at(place).flat_map(|solid| solid.core().0);
        points.map(|point| view.pixel(point)).collect()
    };
    svg.group(style!["fill": colour, "stroke": colour, "fill-opacity": 0.07, "stroke-opacity": 0.25], |svg| {
        let least_shift = (LEAST_FLASH_SHARE * actor.reach() * view.scale).max(LEAST_FLASH_PIXELS);
        let mut drawn = vec![landmarks(actor.start), landmarks(actor.end)];
        for &place in &recording.traces[index].flashes {
            let next = landmarks(place);
            let has_moved = |(a, b): (&Vec2, &Vec2)| a.distance(*b) > least_shift;
            if drawn.iter().all(|old| old.iter().zip(&next).any(has_moved)) {
                outline(svg, place);
                drawn.push(next);
            }
        }
    });
}

fn draw_paths(svg: &mut Canvas, view: &View, recording: &Recording) {
    svg.group(style!["id": "paths", "fill": "none", "stroke-width": 1.6, "stroke-opacity": 0.9], |svg| {
        // The first is most often the one to watch, so it goes on top.
        for (index, trace) in recording.traces.iter().enumerate().rev() {
            let style = style!["stroke": Colour::of_trace(index)];
            svg.polyline(&thinned(&view.pixels(&trace.path)), style);
        }
    });
}

fn draw_bodies(svg: &mut Canvas, view: &View, recording: &Recording) {
    let solids = recording.actors.iter().flat_map(|actor| {
        let finish = Finish::Opaque(actor.trace.map_or(theme::CROWD, Colour::of_trace));
        actor.solids_at(actor.end).map(move |solid| (solid, finish))
    });
    svg.group(style!["id": "bodies"], |svg| draw_by_depth(svg, view, solids));
}

fn draw_by_depth(svg: &mut Canvas, view: &View, solids: impl Iterator<Item = (Solid, Finish)>) {
    let with_depth = |(solid, finish): (Solid, _)| (view.turned(solid.middle()).z, solid, finish);
    let mut solids: Vec<_> = solids.map(with_depth).collect();
    solids.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, solid, finish) in solids {
        solid.draw(svg, view, finish);
    }
}

fn draw_hits(svg: &mut Canvas, view: &View, recording: &Recording) {
    let hardest = recording.hits.first().map_or(0.0, |hit| hit.speed);
    let [least, most] = HIT_RADII;
    svg.group(style!["id": "impacts", ..hit_style()], |svg| {
        for hit in &recording.hits {
            let share = hit.speed / hardest.max(f32::MIN_POSITIVE);
            svg.circle(view.pixel(hit.point), least + (most - least) * share, INHERITED);
        }
    });
}

pub fn hit_style() -> Style {
    style!["fill": theme::INK, "fill-opacity": 0.12, "stroke": theme::INK, "stroke-opacity": 0.75]
}

pub fn start_style(colour: Colour) -> Style {
    style!["fill": "none", "stroke": colour, "stroke-dasharray": "2 2.5", "stroke-opacity": 0.8]
}
