//! Paints a 2D scene.

use super::{Lens, SENSOR, SENSOR_ALPHA, colour};
use crate::kit::draw::{
    canvas::Canvas,
    theme::{CREAM, INK, NIGHT, PLUM, blend},
};
use bevy::prelude::*;
use bevy_carom::{
    carom::{ColliderRef, D2, Shape},
    d2::Physics,
};

/// Room around the scene, for the caption and the key caps.
const MARGIN: f32 = 1.35;
/// The least distance between the dots of the grid, in pixels.
const GRID_PIXELS: f32 = 24.0;

pub fn paint(mut canvas: ResMut<Canvas>, mut lens: ResMut<Lens>, physics: Res<Physics>, time: Res<Time<Fixed>>) {
    let bounds = Rect::from_corners(lens.bounds.0.truncate(), lens.bounds.1.truncate());
    let unit = bounds.size().max_element();
    let size = bounds.size() * MARGIN / lens.zoom.exp2();
    let view = canvas.frame(Rect::from_center_size(bounds.center() + lens.shift * unit, size));
    let dragged = lens.drag * canvas.pixel() / unit;
    lens.shift -= dragged;

    canvas.gradient(view, blend(INK, PLUM, 0.2), blend(NIGHT, INK, 0.7));
    grid(&mut canvas, view);
    let fraction = time.overstep_fraction().min(1.0);
    for body in physics.world().bodies() {
        let pose = body.pose_at(fraction);
        let colour = blend(colour(&body), INK, if body.is_asleep() { 0.25 } else { 0.0 });
        for collider in body.colliders() {
            let local = collider.local_pose();
            let (origin, angle) = (pose.transform_point(local.position), pose.rotation + local.rotation);
            let colour = if collider.is_sensor() { SENSOR.with_alpha(SENSOR_ALPHA) } else { colour };
            let reach = origin.distance(view.center()) + canvas.window().length() * canvas.pixel();
            canvas.within(origin, angle, Vec2::ONE, |canvas| shape(canvas, &collider, colour, reach));
        }
    }
    let pixel = canvas.pixel();
    for line in physics.joint_lines(fraction) {
        canvas.lines(&line, 1.5 * pixel, CREAM);
        line[1..3].iter().for_each(|&anchor| canvas.disc(anchor, 3.0 * pixel, CREAM));
    }
}

/// Dots at a power of ten apart.
fn grid(canvas: &mut Canvas, view: Rect) {
    let pixel = canvas.pixel();
    let spacing = 10f32.powf((GRID_PIXELS * pixel).log10().ceil());
    let (first, counts) = ((view.min / spacing).ceil(), (canvas.window() * pixel / spacing).as_uvec2());
    for (x, y) in (0..=counts.x).flat_map(|x| (0..=counts.y).map(move |y| (x, y))) {
        canvas.disc((first + uvec2(x, y).as_vec2()) * spacing, 1.3 * pixel, PLUM);
    }
}

/// Nothing in the window is further than `reach` from the collider.
fn shape(canvas: &mut Canvas, collider: &ColliderRef<D2>, colour: Color, reach: f32) {
    // Whatever is too small to see is drawn at the size of a pixel.
    let pixel = canvas.pixel();
    match collider.shape() {
        Shape::Ball { radius } => {
            canvas.disc(Vec2::ZERO, radius.max(pixel), colour);
            if !collider.is_sensor() {
                canvas.disc(Vec2::X * 0.58 * radius, 0.16 * radius, INK.with_alpha(0.5));
            }
        }
        Shape::Capsule { radius, length } => {
            canvas.lines(&[-0.5, 0.5].map(|end| Vec2::Y * end * length), 2.0 * radius.max(pixel), colour);
        }
        Shape::HalfSpace => canvas.gradient(Rect::new(-reach, -reach, reach, 0.0), colour, colour),
        Shape::Chain { .. } => collider.outline(|from, to| canvas.lines(&[from, to], 3.0 * pixel, colour)),
        Shape::RoundedHull { .. } => {
            let mut rim = Vec::new();
            collider.outline(|from, _| rim.push(from));
            let centre = rim.iter().sum::<Vec2>() / rim.len() as f32;
            rim.sort_by(|a, b| (a - centre).to_angle().total_cmp(&(b - centre).to_angle()));
            canvas.polygon(&rim, colour);
        }
        _ => {
            collider.faces().iter().for_each(|face| canvas.polygon(face, colour));
            let edge = blend(colour, INK, 0.3);
            collider.outline(|from, to| canvas.ribbon(&[from, to].map(|end| (end, 1.5 * pixel, edge))));
        }
    }
}
