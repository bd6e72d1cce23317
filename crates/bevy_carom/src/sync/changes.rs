//! Which entities the physics knows, and which of them the game has changed since the last step.

use crate::{
    base::Dimension,
    components::{Aerodynamics, Body, Collider, Joint, Surface, Velocity},
    physics::Physics,
};
use bevy::{
    ecs::{
        entity::{EntityHashMap, EntityHashSet},
        entity_disabling::Disabled,
    },
    prelude::*,
};
use std::marker::PhantomData;

#[derive(Resource, Default)]
pub(crate) struct PendingChanges<D: Dimension> {
    /// The order in which entities became physical. Their edits reach the engine in this order, which,
    /// unlike a query's, depends neither on their ids nor on what else the game puts on them.
    ranks: EntityHashMap<u64>,
    next_rank: u64,
    /// Entities to compare with the engine before the next step. Their descendants are compared too.
    pub edited: EntityHashSet,
    /// Entities whose velocity was edited.
    pub velocity_edited: EntityHashSet,
    dimension: PhantomData<D>,
}

impl<D: Dimension> PendingChanges<D> {
    pub fn track(&mut self, entity: Entity) {
        self.ranks.entry(entity).or_insert(self.next_rank);
        self.next_rank += 1;
    }

    pub fn untrack(&mut self, entity: Entity) {
        self.ranks.remove(&entity);
    }

    pub fn is_tracked(&self, entity: Entity) -> bool {
        self.ranks.contains_key(&entity)
    }

    pub fn tracked(&self) -> Vec<Entity> {
        self.in_order(self.ranks.keys().copied())
    }

    /// The tracked entities among `entities`, each once and in order.
    pub fn in_order(&self, entities: impl IntoIterator<Item = Entity>) -> Vec<Entity> {
        let rank = |entity| Some((*self.ranks.get(&entity)?, entity));
        let mut ranked: Vec<_> = entities.into_iter().filter_map(rank).collect();
        ranked.sort_unstable();
        ranked.dedup();
        ranked.into_iter().map(|(_, entity)| entity).collect()
    }
}

pub(crate) type Physical<D> = Or<(With<Body<D>>, With<Collider<D>>, With<Joint<D>>)>;

/// The components whose insertion and removal need observers, since change detection misses some of those.
pub(crate) type Structure<D> = (Body<D>, Collider<D>, Surface, Aerodynamics, Joint<D>, ChildOf, Disabled);

pub(crate) fn note_change<D: Dimension, E: EntityEvent, B: Bundle>(
    change: On<E, B>,
    physical: Query<(), (Physical<D>, Allow<Disabled>)>,
    parents: Query<(), (With<Children>, Allow<Disabled>)>,
    mut changes: ResMut<PendingChanges<D>>,
) {
    let entity = change.event().event_target();
    if physical.contains(entity) {
        changes.track(entity);
    } else if !parents.contains(entity) {
        return;
    }
    changes.edited.insert(entity);
}

type Moved<D> = (Changed<Transform>, Or<(Physical<D>, With<Children>)>);
type ComponentChanged<D> = (
    Or<(Changed<Body<D>>, Changed<Collider<D>>, Changed<Surface>, Changed<Aerodynamics>, Changed<Joint<D>>)>,
    Physical<D>,
);

/// Moves what change detection has seen into the pending changes. It is one cached system for all its callers,
/// so that each change is seen once.
pub(crate) fn gather_edits<D: Dimension>(world: &mut World) {
    if let Err(cause) = world.run_system_cached(gather::<D>) {
        error_once!("the physics cannot follow edits: {cause}");
    }
}

fn gather<D: Dimension>(
    mut physics: ResMut<Physics<D>>,
    mut changes: ResMut<PendingChanges<D>>,
    changed: Query<Entity, ComponentChanged<D>>,
    moved: Query<(Entity, &Transform), Moved<D>>,
    velocity_edited: Query<(Entity, &Velocity<D>), Changed<Velocity<D>>>,
) {
    let links = &mut physics.bypass_change_detection().links;
    changes.edited.extend(links.orphaned.drain(..));
    for entity in &changed {
        // It is not tracked yet if it was spawned before the plugin was added.
        changes.track(entity);
        changes.edited.insert(entity);
    }
    let moved = moved.iter().filter(|&(entity, now)| links.body(entity).is_none_or(|link| link.shown != *now));
    changes.edited.extend(moved.map(|(entity, _)| entity));
    let velocity_edited =
        velocity_edited.iter().filter(|&(entity, now)| links.body(entity).is_some_and(|link| link.velocity != *now));
    changes.velocity_edited.extend(velocity_edited.map(|(entity, _)| entity));
}
