//! Draws the shapes that have no inside: chains, meshes and half-spaces.

use std::collections::HashSet;

use carom::d3::Vec3;

use super::canvas::{Canvas, INHERITED, style, thinned};
use super::solid::{Finish, Place, Solid, area_vector, light_on};
use super::theme;
use super::view::{PANEL_CORNER, View};

/// A mesh with more triangles than this in view is coarsened, to keep the file to a few megabytes.
const MOST_TRIANGLES: usize = 20_000;
/// Its corners then move to a grid of this many pixels, and the triangles that collapse are dropped.
const COARSE_PIXELS: f32 = 6.0;

/// Joins each line to the one before, where that ends at its start.
pub fn stretches(lines: &[Vec<Vec3>]) -> Vec<Vec<Vec3>> {
    let joined = lines.chunk_by(|before, line| before[1] == line[0]);
    joined.map(|lines| [lines[0][0]].into_iter().chain(lines.iter().map(|line| line[1])).collect()).collect()
}

pub fn draw_chain(svg: &mut Canvas, view: &View, finish: Finish, points: &[Vec3]) {
    let style = match finish {
        Finish::Opaque(colour) => style!["stroke": colour, "stroke-width": 2.5],
        Finish::Scenery => style!["stroke": theme::SCENERY_EDGE, "stroke-width": 2.5],
        Finish::Outline => INHERITED,
    };
    svg.polyline(&thinned(&view.pixels(points)), style!["fill": "none", ..style]);
}

pub fn draw_mesh(svg: &mut Canvas, view: &View, finish: Finish, vertices: &[Vec3], triangles: &[[u32; 3]]) {
    let corners = triangles.iter().map(|triangle| triangle.map(|index| vertices[index as usize]));
    let mut seen: Vec<_> = corners.map(|corners| (corners, corners.map(|corner| view.pixel(corner)))).collect();
    seen.retain(|&(_, [a, b, c])| {
        a.max(b).max(c).cmpge(PANEL_CORNER).all() && a.min(b).min(c).cmple(PANEL_CORNER + view.panel_size).all()
    });
    let depth = |corners: &[Vec3; 3]| view.turned(corners.iter().sum()).z;
    seen.sort_by(|a, b| depth(&b.0).total_cmp(&depth(&a.0)));
    if seen.len() > MOST_TRIANGLES {
        let mut taken = HashSet::new();
        seen.retain_mut(|(_, pixels)| {
            let cells @ [a, b, c] = pixels.map(|pixel| (pixel / COARSE_PIXELS).round().as_ivec2());
            *pixels = cells.map(|cell| cell.as_vec2() * COARSE_PIXELS);
            a != b && b != c && c != a && taken.insert(cells)
        });
    }
    // Scenery is see-through as a whole, so that a hill still hides what is behind it.
    let (colour, opacity) = match finish {
        Finish::Opaque(colour) => (Some(colour), 1.0),
        Finish::Scenery => (Some(theme::SCENERY_EDGE), 0.7),
        Finish::Outline => (None, 0.5),
    };
    svg.group(style!["opacity": opacity, "stroke-width": 0.5], |svg| {
        for (corners, pixels) in seen.iter().rev() {
            let normal = view.turned(area_vector(corners).normalize_or_zero());
            // Slopes differ little, so the light is squared to show them.
            let light = light_on(normal * normal.z.signum()).powi(2);
            let style = colour.map(|colour| style!["fill": colour.lit(light), "stroke": colour.lit(0.8 * light)]);
            svg.polygon(pixels, style.unwrap_or_default());
        }
    });
}

/// The point of a half-space's surface that is nearest to `point`.
pub fn foot(surface: Place, point: Vec3) -> Vec3 {
    let up = surface.rotation * Vec3::Y;
    point - up * up.dot(point - surface.position)
}

/// A face that stands for a half-space as far as the picture shows it.
pub fn patch(surface: Place, view: &View) -> Solid {
    /// Seen more nearly edge on than this (a sine), the surface is drawn with a far edge.
    const FLATTEST: f32 = 0.05;
    let [x, up, z] = Vec3::AXES.map(|axis| surface.rotation * axis);
    let (middle, facing) = (view.middle(), view.turned(up).z.abs().max(FLATTEST));
    let centre = foot(surface, middle);
    let reach = view.reach() + centre.distance(middle);
    let corners = match view.is_flat {
        true => [x, -x, -x - 2.0 * up, x - 2.0 * up].map(|way| way * reach),
        false => [x + z, x - z, -x - z, z - x].map(|way| way * reach / facing),
    };
    Solid::Faceted(vec![corners.map(|corner| centre + corner).to_vec()])
}
