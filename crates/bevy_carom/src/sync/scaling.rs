//! Applies a transform's scale to shapes and friction maps, since the engine has no scale.

use crate::base::Dimension;
use bevy::prelude::*;
use carom::{BodyRef, FrictionMap, Shape};
use std::error::Error;

/// Scales that differ by less than this share count as equal, which forgives rounding in an
/// imported scene.
pub(super) const EVEN_SCALE_TOLERANCE: f32 = 1e-4;

/// Spawns the shapes in a temporary world, to read what the engine makes of them.
pub(super) fn inspect<D: Dimension, T>(
    body: carom::Body<D>,
    shapes: &[Shape<D>],
    read: impl FnOnce(BodyRef<D>) -> T,
) -> Result<T, carom::Error> {
    let mut world = carom::World::new(default());
    let body = world.spawn(shapes.iter().cloned().map(carom::Collider::new).fold(body, carom::Body::with))?;
    world.body(body).map(read)
}

/// The chain or mesh that a height field becomes.
pub(super) fn facets<D: Dimension>(field: &Shape<D>) -> Result<Shape<D>, Box<dyn Error>> {
    let first = |body: BodyRef<D>| body.colliders().next().map(|collider| collider.shape());
    Ok(inspect(carom::Body::fixed(), std::slice::from_ref(field), first)?.ok_or("heights must not be empty")?)
}

pub(super) fn scaled<D: Dimension>(shape: &Shape<D>, scale: Vec3) -> Result<Shape<D>, Box<dyn Error>> {
    let shown = D::from_vec3(scale);
    if shown == D::from_vec3(Vec3::ONE) {
        return Ok(shape.clone());
    }
    let size = scale.abs();
    let stretch = |vector, by: Vec3| D::from_vec3(D::to_vec3(vector) * by);
    let stretch_all = |points: &[D::Vector]| points.iter().map(|&point| stretch(point, scale)).collect();
    let like_x = |axis: usize| axis >= D::DIMENSIONS || (size[axis] - size.x).abs() <= EVEN_SCALE_TOLERANCE * size.x;
    let round = |is_even: bool, axes: &str| {
        is_even
            .then_some(size.x)
            .ok_or_else(|| format!("scale: a round shape needs one scale on {axes}, not {shown:?}"))
    };
    let tall = || {
        (scale.y > 0.0)
            .then_some(scale.y)
            .ok_or_else(|| format!("scale: a cone must be turned over, not mirrored by {shown:?}"))
    };
    let even = || round(like_x(1) && like_x(2), "all axes");
    Ok(match shape {
        Shape::Ball { radius } => Shape::Ball { radius: radius * even()? },
        Shape::Capsule { radius, length } => Shape::Capsule { radius: radius * even()?, length: length * even()? },
        Shape::Cylinder { radius, length } => {
            Shape::Cylinder { radius: radius * round(like_x(2), "x and z")?, length: length * size.y }
        }
        Shape::Cone { radius, length } => {
            Shape::Cone { radius: radius * round(like_x(2), "x and z")?, length: length * tall()? }
        }
        Shape::Cuboid { size: widths } => Shape::Cuboid { size: stretch(*widths, size) },
        Shape::Hull { points } => Shape::Hull { points: stretch_all(points) },
        Shape::RoundedHull { points, radius } => {
            Shape::RoundedHull { points: stretch_all(points), radius: radius * even()? }
        }
        Shape::HalfSpace => Shape::HalfSpace,
        Shape::Chain { points, closed } => Shape::Chain { points: stretch_all(points), closed: *closed },
        Shape::Mesh { vertices, triangles } => {
            Shape::Mesh { vertices: stretch_all(vertices), triangles: triangles.clone() }
        }
        // A height field cannot be stretched or mirrored, so this scales the chain or mesh that it becomes.
        Shape::HeightField { .. } => scaled(&facets(shape)?, scale)?,
        _ => return Err("scale: this shape cannot be scaled".into()),
    })
}

pub(super) fn scaled_map<D: Dimension>(map: &FrictionMap<D>, scale: Vec3) -> FrictionMap<D> {
    if D::from_vec3(scale) == D::from_vec3(Vec3::ONE) {
        return map.clone();
    }
    let [mut low, mut high] = [map.low(), map.high()].map(|corner| D::from_vec3(D::to_vec3(corner) * scale));
    let (mut values, mut stride) = (map.values().to_vec(), 1usize);
    for axis in 0..D::DIMENSIONS {
        let run = stride.saturating_mul(map.counts()[axis]).max(1);
        if scale[axis] < 0.0 {
            (low[axis], high[axis]) = (high[axis], low[axis]);
            for slices in values.chunks_mut(run) {
                slices.reverse();
                slices.chunks_mut(stride).for_each(<[f32]>::reverse);
            }
        }
        stride = run;
    }
    FrictionMap::from_counts(low, high, map.counts(), values)
}
