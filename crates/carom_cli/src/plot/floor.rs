//! The floor of a 3D scene. Its grid and the shadows on it are what show depth.

use carom::d2::Vec2;
use carom::d3::Vec3;

use super::canvas::{Canvas, INHERITED, style, thinned};
use super::record::Recording;
use super::solid::{Solid, area_vector, rim};
use super::theme;
use super::view::{View, multiples};

/// The least upward part of a level face's normal.
const LEVEL: f32 = 0.9999;

pub struct Floor<'a> {
    /// Its index in [`Recording::scenery`].
    pub index: usize,
    top: &'a [Vec3],
}

impl<'a> Floor<'a> {
    /// The largest level face of a static body below the moving bodies.
    pub fn find(recording: &'a Recording) -> Option<Self> {
        let heights = recording.actors.iter().map(|actor| actor.start.position.y);
        let mean_height = heights.sum::<f32>() / recording.actors.len() as f32;
        let mut floors = Vec::new();
        for (index, solid) in recording.scenery.iter().enumerate() {
            if let Solid::Faceted(faces) = solid {
                floors.extend(faces.iter().map(|top| Self { index, top }));
            }
        }
        floors.retain(|floor| area_vector(floor.top).normalize_or_zero().y > LEVEL && floor.top[0].y <= mean_height);
        let area = |floor: &Self| area_vector(floor.top).y;
        floors.into_iter().max_by(|a, b| area(a).total_cmp(&area(b)))
    }

    pub fn draw(&self, svg: &mut Canvas, view: &View, recording: &Recording) {
        let top = view.pixels(self.top);
        let (fill, edge) = (theme::FLOOR, theme::SCENERY_EDGE);
        svg.polygon(&top, style!["fill": fill, "stroke": edge]);
        svg.nest("clipPath", style!["id": "floor"], |svg| svg.polygon(&top, INHERITED));
        svg.group(style!["clip-path": "url(#floor)"], |svg| {
            self.draw_grid(svg, view);
            self.draw_shadows(svg, view, recording);
        });
    }

    fn below(&self, point: Vec3) -> Vec3 {
        point.with_y(self.top[0].y)
    }

    fn draw_grid(&self, svg: &mut Canvas, view: &View) {
        /// From a lower camera than this (the sine of its pitch), the lines run together.
        const LOWEST_CAMERA: f32 = 0.1;
        let [right, up, back] = Vec3::AXES.map(|axis| view.turned(axis).z);
        if up < LOWEST_CAMERA {
            return;
        }
        // Where the line of sight through the middle of the panel meets the floor.
        let (middle, sight) = (view.middle(), Vec3::new(right, up, back));
        let middle = middle + sight * (self.top[0].y - middle.y) / up;
        let reach = view.panel_size.with_y(view.panel_size.y / up).length() / view.scale / 2.0;
        svg.group(style!["stroke": theme::SCENERY, "stroke-opacity": 0.6], |svg| {
            for (across, along) in [(0, 2), (2, 0)] {
                let corners = || self.top.iter().map(|corner| corner[across]);
                let span = corners().fold(f32::MAX, f32::min)..corners().fold(f32::MIN, f32::max);
                let lines = multiples(view.grid_spacing(), middle[across], reach);
                for offset in lines.filter(|&offset| span.contains(&(offset as f32))) {
                    let mut point = middle;
                    point[across] = offset as f32;
                    let ends = [-reach, reach].map(|way| point + Vec3::AXES[along] * way);
                    svg.polyline(&view.pixels(&ends), INHERITED);
                }
            }
        });
    }

    /// Draws the shadows of a light that is straight overhead.
    fn draw_shadows(&self, svg: &mut Canvas, view: &View, recording: &Recording) {
        let cast = |points: &[Vec3]| -> Vec<_> {
            let shadow = points.iter().map(|&point| view.pixel(self.below(point)));
            shadow.collect()
        };
        let dark = theme::PAGE;
        svg.group(style!["opacity": 0.6, "fill": dark, "stroke": dark], |svg| {
            for trace in &recording.traces {
                svg.polyline(&thinned(&cast(&trace.path)), style!["fill": "none", "stroke-width": 2]);
            }
            let actors = recording.actors.iter();
            for solid in actors.flat_map(|actor| actor.solids_at(actor.end)) {
                match solid {
                    Solid::Faceted(faces) => {
                        for face in faces.iter().filter(|face| area_vector(face).y > 0.0) {
                            svg.polygon(&cast(face), INHERITED);
                        }
                    }
                    Solid::Round { .. } | Solid::Rounded { .. } => {
                        let (points, radius) = solid.core();
                        let from_above: Vec<_> = points.iter().map(|point| Vec2::new(point.x, point.z)).collect();
                        let rim = rim(&from_above, radius).into_iter().map(|point| Vec3::new(point.x, 0.0, point.y));
                        svg.polygon(&cast(&rim.collect::<Vec<_>>()), INHERITED);
                    }
                    Solid::Chain(_) | Solid::Mesh { .. } | Solid::HalfSpace(_) => {}
                }
            }
        });
    }
}
