//! Which entities the physics knows, and which of them the game has changed since the last step.

use crate::{Aerodynamics, Body, Collider, Dimension, Joint, Physics, Surface, Velocity};
use bevy::{
    ecs::{
        entity::{EntityHashMap, EntityHashSet},
        entity_disabling::Disabled,
    },
    prelude::*,
};
use std::marker::PhantomData;

#[derive(Resource, Default)]
pub(crate) struct Roster<D: Dimension> {
    /// The order in which entities became physical. Their edits reach the engine in this order, which,
    /// unlike a query's, depends neither on their ids nor on what else the game puts on them.
    ranks: EntityHashMap<u64>,
    enrolled: u64,
    /// Each of these is looked at afresh, with its descendants.
    pub edited: EntityHashSet,
    /// Those whose velocity was edited.
    pub thrown: EntityHashSet,
    dimension: PhantomData<D>,
}

impl<D: Dimension> Roster<D> {
    pub fn enrol(&mut self, entity: Entity) {
        self.ranks.entry(entity).or_insert(self.enrolled);
        self.enrolled += 1;
    }

    pub fn dismiss(&mut self, entity: Entity) {
        self.ranks.remove(&entity);
    }

    pub fn has(&self, entity: Entity) -> bool {
        self.ranks.contains_key(&entity)
    }

    pub fn members(&self) -> Vec<Entity> {
        self.in_order(self.ranks.keys().copied())
    }

    /// The members among `entities`, each once and in order.
    pub fn in_order(&self, entities: impl IntoIterator<Item = Entity>) -> Vec<Entity> {
        let rank = |entity| Some((*self.ranks.get(&entity)?, entity));
        let mut ranked: Vec<_> = entities.into_iter().filter_map(rank).collect();
        ranked.sort_unstable();
        ranked.dedup();
        ranked.into_iter().map(|(_, entity)| entity).collect()
    }
}

pub(crate) type Physical<D> = Or<(With<Body<D>>, With<Collider<D>>, With<Joint<D>>)>;

/// The components whose coming and going change detection cannot show.
pub(crate) type Structure<D> = (Body<D>, Collider<D>, Surface, Aerodynamics, Joint<D>, ChildOf, Disabled);

pub(crate) fn note_change<D: Dimension, E: EntityEvent, B: Bundle>(
    change: On<E, B>,
    physical: Query<(), (Physical<D>, Allow<Disabled>)>,
    parents: Query<(), (With<Children>, Allow<Disabled>)>,
    mut roster: ResMut<Roster<D>>,
) {
    let entity = change.event().event_target();
    if physical.contains(entity) {
        roster.enrol(entity);
    } else if !parents.contains(entity) {
        return;
    }
    roster.edited.insert(entity);
}

type Moved<D> = (Changed<Transform>, Or<(Physical<D>, With<Children>)>);
type Redescribed<D> = (
    Or<(Changed<Body<D>>, Changed<Collider<D>>, Changed<Surface>, Changed<Aerodynamics>, Changed<Joint<D>>)>,
    Physical<D>,
);

/// Moves what change detection has seen into the roster. It is one cached system for all its callers,
/// so that each change is seen once.
pub(crate) fn gather_edits<D: Dimension>(world: &mut World) {
    if let Err(cause) = world.run_system_cached(gather::<D>) {
        error_once!("the physics cannot follow edits: {cause}");
    }
}

fn gather<D: Dimension>(
    mut physics: ResMut<Physics<D>>,
    mut roster: ResMut<Roster<D>>,
    redescribed: Query<Entity, Redescribed<D>>,
    moved: Query<(Entity, &Transform), Moved<D>>,
    thrown: Query<(Entity, &Velocity<D>), Changed<Velocity<D>>>,
) {
    let links = &mut physics.bypass_change_detection().links;
    roster.edited.extend(links.homeless.drain(..));
    for entity in &redescribed {
        // It was spawned before the plugin was added, if it is not a member yet.
        roster.enrol(entity);
        roster.edited.insert(entity);
    }
    let moved = moved.iter().filter(|&(entity, now)| links.body(entity).is_none_or(|link| link.shown != *now));
    roster.edited.extend(moved.map(|(entity, _)| entity));
    let thrown = thrown.iter().filter(|&(entity, now)| links.body(entity).is_some_and(|link| link.velocity != *now));
    roster.thrown.extend(thrown.map(|(entity, _)| entity));
}
