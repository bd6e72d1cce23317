//! A collider's shape, and how it is drawn.

use std::sync::Arc;

use carom::d2::Vec2;
use carom::d3::{Quat, Vec3};
use carom::{ColliderRef, Pose, Shape};

use super::canvas::{Canvas, INHERITED, Style, style};
use super::level;
use super::theme::{self, Colour};
use super::view::View;
use crate::space::Space;

/// A ball that is to scale would often be less than a pixel across.
const SMALLEST_RADIUS: f32 = 1.5;
/// A ball smaller than this, in pixels, has no room for the mark that shows its angle.
const SMALLEST_MARKED_RADIUS: f32 = 6.0;
/// Towards the light, as the camera sees it: above, to the left and in front.
const LIGHT: Vec3 = Vec3::new(-0.37, 0.8, 0.47);
/// The share of the full light on a face turned away from it.
const AMBIENT: f32 = 0.5;
/// The share of the full light on the curved parts of a rounded hull.
const ROUNDING_LIGHT: f32 = 0.75;

/// Where a body is, in 3D whatever the scene's dimensions.
#[derive(Clone, Copy)]
pub struct Place {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Place {
    pub fn of<D: Space>(pose: Pose<D>) -> Self {
        Self { position: D::to_vec3(pose.position), rotation: D::to_quat(pose.rotation) }
    }

    pub fn point(self, local: Vec3) -> Vec3 {
        self.position + self.rotation * local
    }
}

#[derive(Clone)]
pub enum Solid {
    /// A capsule, or a ball if its ends are the same. `mark` is a direction that turns with it.
    Round {
        ends: [Vec3; 2],
        radius: f32,
        mark: Vec3,
    },
    /// Convex, with each face counter-clockwise from outside. A 2D shape is one face.
    Faceted(Vec<Vec<Vec3>>),
    /// Everything within `radius` of such faces.
    Rounded {
        faces: Vec<Vec<Vec3>>,
        radius: f32,
    },
    /// The stretches between its holes. A closed one ends with its first point.
    Chain(Vec<Vec<Vec3>>),
    Mesh {
        vertices: Vec<Vec3>,
        triangles: Arc<[[u32; 3]]>,
    },
    /// Everything below this frame's y = 0.
    HalfSpace(Place),
}

#[derive(Clone, Copy)]
pub enum Finish {
    /// A moving body where it ends.
    Opaque(Colour),
    /// A static body. In 3D it is see-through, since it may be a wall or a lid.
    Scenery,
    /// Lines only, in the style of the group around them.
    Outline,
}

impl Solid {
    /// The collider in its body's frame.
    pub fn of<D: Space>(collider: &ColliderRef<'_, D>) -> Self {
        let round = |radius, length: f32| Self::Round {
            ends: [-0.5, 0.5].map(|side| Vec3::Y * side * length),
            radius,
            mark: Vec3::X,
        };
        let lifted = |points: &[D::Vector]| -> Vec<_> { points.iter().copied().map(D::to_vec3).collect() };
        let faces = || -> Vec<_> { collider.faces().iter().map(|face| lifted(face)).collect() };
        let solid = match collider.shape() {
            Shape::Ball { radius } => round(radius, 0.0),
            Shape::Capsule { radius, length } => round(radius, length),
            Shape::RoundedHull { radius, .. } => Self::Rounded { faces: faces(), radius },
            Shape::Chain { .. } => Self::Chain(level::stretches(&faces())),
            // Only its faces leave the holes out.
            Shape::Mesh { .. } if collider.facet_material(0).is_some() => {
                let vertices = faces().concat();
                let triangles = (0..vertices.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
                Self::Mesh { vertices, triangles }
            }
            Shape::Mesh { vertices, triangles } => Self::Mesh { vertices: lifted(&vertices), triangles },
            Shape::HalfSpace => Self::HalfSpace(Place { position: Vec3::ZERO, rotation: Quat::IDENTITY }),
            _ => Self::Faceted(faces()),
        };
        solid.placed(Place::of(collider.local_pose()))
    }

    pub fn placed(&self, place: Place) -> Self {
        let moved = |face: &Vec<Vec3>| face.iter().map(|&corner| place.point(corner)).collect();
        match self {
            &Self::Round { ends, radius, mark } => {
                Self::Round { ends: ends.map(|end| place.point(end)), radius, mark: place.rotation * mark }
            }
            Self::Faceted(faces) => Self::Faceted(faces.iter().map(moved).collect()),
            Self::Rounded { faces, radius } => {
                Self::Rounded { faces: faces.iter().map(moved).collect(), radius: *radius }
            }
            Self::Chain(stretches) => Self::Chain(stretches.iter().map(moved).collect()),
            Self::Mesh { vertices, triangles } => {
                Self::Mesh { vertices: moved(vertices), triangles: triangles.clone() }
            }
            Self::HalfSpace(own) => {
                Self::HalfSpace(Place { position: place.point(own.position), rotation: place.rotation * own.rotation })
            }
        }
    }

    /// Cuts a half-space down to the face that is in view.
    pub fn fit_to(&mut self, view: &View) {
        if let &mut Self::HalfSpace(surface) = self {
            *self = level::patch(surface, view);
        }
    }

    /// Points whose hull, grown by the radius, holds the solid. A half-space has none.
    pub fn core(&self) -> (Vec<Vec3>, f32) {
        match self {
            Self::Round { ends, radius, .. } => (ends.to_vec(), *radius),
            Self::Faceted(faces) | Self::Chain(faces) => (faces.concat(), 0.0),
            Self::Rounded { faces, radius } => (faces.concat(), *radius),
            Self::Mesh { vertices, .. } => (vertices.clone(), 0.0),
            Self::HalfSpace(_) => (Vec::new(), 0.0),
        }
    }

    pub fn middle(&self) -> Vec3 {
        let (points, _) = self.core();
        points.iter().sum::<Vec3>() / points.len().max(1) as f32
    }

    pub fn draw(&self, svg: &mut Canvas, view: &View, finish: Finish) {
        match self {
            &Self::Round { ends, radius, mark } => {
                let ends = ends.map(|end| view.pixel(end));
                let radius = (radius * view.scale).max(SMALLEST_RADIUS);
                draw_round(svg, view, finish, ends, radius, mark);
            }
            Self::Faceted(faces) => draw_faces(svg, view, finish, faces, 0.0),
            Self::Rounded { faces, radius } => {
                svg.polygon(
                    &rim(&view.pixels(&faces.concat()), radius * view.scale),
                    finish.style(view, ROUNDING_LIGHT),
                );
                if !view.is_flat && matches!(finish, Finish::Opaque(_) | Finish::Scenery) {
                    draw_faces(svg, view, finish, faces, *radius);
                }
            }
            Self::Chain(stretches) => stretches.iter().for_each(|points| level::draw_chain(svg, view, finish, points)),
            Self::Mesh { vertices, triangles } => level::draw_mesh(svg, view, finish, vertices, triangles),
            &Self::HalfSpace(surface) => level::patch(surface, view).draw(svg, view, finish),
        }
    }
}

/// Those that face the camera, each moved out by `lift`.
fn draw_faces(svg: &mut Canvas, view: &View, finish: Finish, faces: &[Vec<Vec3>], lift: f32) {
    for face in faces {
        let normal = area_vector(face).normalize_or_zero();
        if view.turned(normal).z > 0.0 {
            let corners: Vec<_> = face.iter().map(|&corner| view.pixel(corner + normal * lift)).collect();
            svg.polygon(&corners, finish.style(view, light_on(view.turned(normal))));
        }
    }
}

/// The share of the full light on a face whose unit normal is this, in the camera's axes.
pub fn light_on(normal: Vec3) -> f32 {
    AMBIENT + (1.0 - AMBIENT) * normal.dot(LIGHT).max(0.0)
}

/// The edge of everything within `radius` of the points' hull.
pub fn rim(points: &[Vec2], radius: f32) -> Vec<Vec2> {
    /// Directions, evenly round the compass, in which the edge is found.
    const SIDES: u8 = 48;
    let farthest = |side: u8| {
        let out = Vec2::from_angle(std::f32::consts::TAU * (f32::from(side) + 0.5) / f32::from(SIDES));
        Some(points.iter().max_by(|a, b| a.dot(out).total_cmp(&b.dot(out)))? + out * radius)
    };
    (0..SIDES).filter_map(farthest).collect()
}

fn draw_round(svg: &mut Canvas, view: &View, finish: Finish, ends: [Vec2; 2], radius: f32, mark: Vec3) {
    svg.stadium(ends, radius, finish.style(view, 1.0));
    let Finish::Opaque(colour) = finish else {
        return;
    };
    if !view.is_flat {
        svg.stadium(ends, radius, style!["fill": "url(#shine)"]);
    } else if ends[0] == ends[1] && radius >= SMALLEST_MARKED_RADIUS {
        let rim = ends[0] + Vec2::new(mark.x, -mark.y) * radius;
        let style = style!["stroke": colour.lit(AMBIENT), "stroke-width": 1.2];
        svg.polyline(&[ends[0], rim], style);
    }
}

impl Finish {
    fn style(self, view: &View, light: f32) -> Style {
        let (light, clarity) = match view.is_flat {
            true => (1.0, INHERITED),
            false => (light, style!["fill-opacity": 0.62, "stroke-opacity": 0.8]),
        };
        match self {
            Self::Opaque(colour) => {
                let (fill, edge) = (colour.lit(light), colour.lit(0.3));
                style!["fill": fill, "stroke": edge, "stroke-width": 0.7]
            }
            Self::Scenery => {
                let (fill, edge) = (theme::SCENERY.lit(light), theme::SCENERY_EDGE);
                style!["fill": fill, "stroke": edge, ..clarity]
            }
            Self::Outline => INHERITED,
        }
    }
}

/// Along the face's outward normal, and twice as long as its area.
pub fn area_vector(face: &[Vec3]) -> Vec3 {
    let fan = face.array_windows();
    fan.map(|&[a, b]| (a - face[0]).cross(b - face[0])).sum()
}
