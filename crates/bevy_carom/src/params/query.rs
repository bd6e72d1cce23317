//! Spatial queries, with entities in place of the engine's handles.

use crate::{base::Dimension, hit::Hit, physics::Physics};
use bevy::{
    ecs::{entity::EntityHashSet, system::SystemParam},
    prelude::*,
};
use carom::{Error, Layers, Pose, Probe};
use std::ops::Deref;

/// Which colliders a query sees: by default, all but sensors.
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Filter<'a> {
    inner: carom::Filter<'a>,
    without: Option<Entity>,
    only: Option<&'a dyn Fn(Entity, Entity) -> bool>,
}

impl<'a> Filter<'a> {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only what a collider with these layers would meet.
    pub fn layers(self, layers: Layers) -> Self {
        Self { inner: self.inner.layers(layers), ..self }
    }

    /// Whether sensors count too.
    pub fn sensors(self, sensors: bool) -> Self {
        Self { inner: self.inner.sensors(sensors), ..self }
    }

    /// Not this body or collider. To leave out several, use [`only`](Self::only).
    pub fn without(self, entity: Entity) -> Self {
        Self { without: Some(entity), ..self }
    }

    /// Only those for whose body and collider `accept` is true.
    pub fn only(self, accept: &'a dyn Fn(Entity, Entity) -> bool) -> Self {
        Self { only: Some(accept), ..self }
    }
}

/// Casts and overlap tests against the colliders of entities, where the last step left them.
///
/// Spawns and edits show after the next [`Prepare`](crate::PhysicsSystems::Prepare). It reads
/// [`Physics`], so a meeting hook cannot take it. See [`Physics::cast_ray`] and the methods after it.
#[derive(SystemParam)]
pub struct SpatialQuery<'w, D: Dimension> {
    physics: Res<'w, Physics<D>>,
}

impl<D: Dimension> Deref for SpatialQuery<'_, D> {
    type Target = Physics<D>;

    fn deref(&self) -> &Physics<D> {
        &self.physics
    }
}

type Found<D> = Result<Option<Hit<D>>, Error>;

/// Queries, which see the colliders where the last step left them.
impl<D: Dimension> Physics<D> {
    /// The first collider on the line from `origin` to `origin + translation`, which must not be zero.
    pub fn cast_ray(&self, origin: D::Vector, translation: D::Vector, filter: Filter) -> Found<D> {
        self.first_hit(filter, |filter| self.world.cast_ray(origin, translation, filter))
    }

    /// The first collider that `probe` meets as it moves from `pose` by `translation`. One that it
    /// starts in touch with counts only if it moves further into it.
    pub fn cast_shape(&self, probe: &Probe<D>, pose: Pose<D>, translation: D::Vector, filter: Filter) -> Found<D> {
        self.first_hit(filter, |filter| self.world.cast_shape(probe, pose, translation, filter))
    }

    /// The nearest surface within `max_distance`, which may be infinite; or the one that `point` is
    /// deepest inside.
    pub fn closest_point(&self, point: D::Vector, max_distance: f32, filter: Filter) -> Found<D> {
        self.first_hit(filter, |filter| self.world.closest_point(point, max_distance, filter))
    }

    /// Each collider within `margin` of `probe`, once, deepest first.
    pub fn overlaps(&self, probe: &Probe<D>, pose: Pose<D>, margin: f32, filter: Filter) -> Result<Vec<Hit<D>>, Error> {
        let mut hits = self.ask(filter, |filter| self.world.overlaps(probe, pose, margin, filter))?;
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        Ok(self.each_once(&hits))
    }

    /// Each collider on the line, once, nearest first.
    pub fn cast_ray_all(
        &self,
        origin: D::Vector,
        translation: D::Vector,
        filter: Filter,
    ) -> Result<Vec<Hit<D>>, Error> {
        self.ask(filter, |filter| self.world.cast_ray_all(origin, translation, filter))
            .map(|hits| self.each_once(&hits))
    }

    /// Each collider that `probe` meets on its way, once, nearest first.
    pub fn cast_shape_all(
        &self,
        probe: &Probe<D>,
        pose: Pose<D>,
        translation: D::Vector,
        filter: Filter,
    ) -> Result<Vec<Hit<D>>, Error> {
        let hits = self.ask(filter, |filter| self.world.cast_shape_all(probe, pose, translation, filter))?;
        Ok(self.each_once(&hits))
    }

    /// The points at which the colliders of two entities are within `margin` of each other, deepest first. See
    /// [`carom::World::contact_points`].
    pub fn contact_points(&self, a: Entity, b: Entity, margin: f32) -> Result<Vec<Hit<D>>> {
        let pieces = |entity| {
            let link = self.links.colliders.get(&entity);
            link.map(|link| &link.ids).ok_or_else(|| format!("entity {entity} has no collider in the world"))
        };
        let (firsts, seconds, mut hits) = (pieces(a)?, pieces(b)?, Vec::new());
        for (&first, &second) in firsts.iter().flat_map(|first| seconds.iter().map(move |second| (first, second))) {
            hits.extend(
                self.world.contact_points(first, second, margin)?.iter().filter_map(|hit| self.hit_in_entities(hit)),
            );
        }
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        Ok(hits)
    }

    fn each_once(&self, hits: &[carom::Hit<D>]) -> Vec<Hit<D>> {
        let mut seen = EntityHashSet::default();
        hits.iter().filter_map(|hit| self.hit_in_entities(hit)).filter(|hit| seen.insert(hit.collider)).collect()
    }

    fn first_hit(
        &self,
        filter: Filter,
        query: impl FnOnce(carom::Filter) -> Result<Option<carom::Hit<D>>, Error>,
    ) -> Found<D> {
        Ok(self.ask(filter, query)?.and_then(|hit| self.hit_in_entities(&hit)))
    }

    fn hit_in_entities(&self, hit: &carom::Hit<D>) -> Option<Hit<D>> {
        self.links.hit(hit.collider, hit.point, hit.normal, hit.distance)
    }

    fn ask<T>(&self, filter: Filter, query: impl FnOnce(carom::Filter) -> T) -> T {
        let accept = |_, collider| {
            self.links.entities_of(collider).is_some_and(|entities| {
                filter.without.is_none_or(|entity| entity != entities.body && entity != entities.collider)
                    && filter.only.is_none_or(|accept| accept(entities.body, entities.collider))
            })
        };
        query(filter.inner.only(&accept))
    }
}
