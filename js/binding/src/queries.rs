//! Rays, casts and overlaps.

use crate::Vector;
use crate::engine::*;
use crate::error::Result;
use crate::hooks::Callback;
use crate::wire::{Reader, Reply};

read_as! {
    Probe => |shape: Shape| Probe::new(&shape)?;
}

write_as! {
    Hit => |hit| [hit.body, hit.collider, hit.facet, hit.point, hit.normal, hit.distance];
}

calls! {
    Query(world: &World, filter: Filter) -> Reply {
        CastRay(origin: Vector, translation: Vector) => world.cast_ray(origin, translation, filter)?,
        CastShape(probe: Probe, pose: Pose, translation: Vector) => world.cast_shape(&probe, pose, translation, filter)?,
        CastRayAll(origin: Vector, translation: Vector) => world.cast_ray_all(origin, translation, filter)?,
        CastShapeAll(probe: Probe, pose: Pose, translation: Vector) => world.cast_shape_all(&probe, pose, translation, filter)?,
        Overlaps(probe: Probe, pose: Pose, margin: f32) => world.overlaps(&probe, pose, margin, filter)?,
        ClosestPoint(point: Vector, max_distance: f32) => world.closest_point(point, max_distance, filter)?,
    }
}

/// Reads a filter, and then a query.
pub fn query(world: &World, input: &mut Reader, only: Option<&Callback>) -> Result<Reply> {
    let accepts = |body, collider| only.is_none_or(|only| only.accepts(body, collider));
    let filter = Filter::new().only(&accepts).sensors(input.read()?);
    let filter = input.read::<Option<Layers>>()?.map_or(filter, |layers| filter.layers(layers));
    let filter = input.read::<Option<BodyId>>()?.map_or(filter, |body| filter.without(body));
    Query::run(world, filter, input)
}
