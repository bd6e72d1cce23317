//! Which entities the physics knows, and which of them the game has changed since the last step.

use super::{
    edits::Edits,
    worlds::{Home, Worlds},
};
use crate::{
    base::Dimension,
    components::{Aerodynamics, Body, Collider, Joint, Surface, Velocity},
    physics::PhysicsWorld,
};
use bevy::{
    ecs::{
        entity::{EntityHashMap, EntityHashSet},
        entity_disabling::Disabled,
        system::SystemParam,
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
    /// The entities that were last prepared in a [`PhysicsWorld`], with its entity.
    homes: EntityHashMap<Entity>,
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
        self.homes.remove(&entity);
    }

    pub fn home(&self, entity: Entity) -> Home {
        self.homes.get(&entity).copied()
    }

    /// Gives the one that it had.
    pub fn set_home(&mut self, entity: Entity, home: Home) -> Home {
        match home {
            Some(root) => self.homes.insert(entity, root),
            None => self.homes.remove(&entity),
        }
    }

    /// Takes over from `old` what a snapshot leaves out: the entities that are or were in a [`PhysicsWorld`].
    pub fn keep_separate(&mut self, old: &Self, separate: Vec<Entity>) {
        for entity in old.in_order(old.homes.keys().copied().chain(separate)) {
            self.track(entity);
            self.set_home(entity, old.home(entity));
            self.edited.insert(entity);
        }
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
pub(crate) type Structure<D> =
    (Body<D>, Collider<D>, Surface, Aerodynamics, Joint<D>, ChildOf, Disabled, PhysicsWorld<D>);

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

#[derive(SystemParam)]
struct AllEdits<'w, 's, D: Dimension> {
    bodies: Edits<'w, 's, Body<D>>,
    colliders: Edits<'w, 's, Collider<D>>,
    joints: Edits<'w, 's, Joint<D>>,
    surfaces: Edits<'w, 's, Surface, Physical<D>>,
    aerodynamics: Edits<'w, 's, Aerodynamics, Physical<D>>,
    transforms: Edits<'w, 's, Transform, PhysicalOrParent<D>>,
    velocities: Edits<'w, 's, Velocity<D>>,
}

type PhysicalOrParent<D> = Or<(Physical<D>, With<Children>)>;

/// Moves what change detection has seen into the pending changes. It is one cached system for all its callers,
/// so that each change is seen once.
pub(crate) fn gather_edits<D: Dimension>(world: &mut World) {
    if let Err(cause) = world.run_system_cached(gather::<D>) {
        error_once!("the physics cannot follow edits: {cause}");
    }
}

fn gather<D: Dimension>(mut worlds: Worlds<D>, mut changes: ResMut<PendingChanges<D>>, edits: AllEdits<D>) {
    let changes = &mut *changes;
    for (_, mut physics) in worlds.iter_mut() {
        changes.edited.extend(physics.bypass_change_detection().links.orphaned.drain(..));
    }
    for (root, mut separate) in worlds.separate.iter_mut().filter(|(_, separate)| separate.is_new) {
        separate.is_new = false;
        changes.edited.insert(root);
    }
    let mut note = |entity| {
        // It is not tracked yet if it was spawned before the plugin was added.
        changes.track(entity);
        changes.edited.insert(entity);
    };
    edits.bodies.for_each(|entity, _| note(entity));
    edits.colliders.for_each(|entity, _| note(entity));
    edits.joints.for_each(|entity, _| note(entity));
    edits.surfaces.for_each(|entity, _| note(entity));
    edits.aerodynamics.for_each(|entity, _| note(entity));

    // The plugin's own writes show as changes too.
    let PendingChanges { homes, edited, velocity_edited, .. } = changes;
    let link = |entity| worlds.get(homes.get(&entity).copied())?.links.body(entity);
    edits.transforms.for_each(|entity, now| {
        if link(entity).is_none_or(|link| link.shown != *now) {
            edited.insert(entity);
        }
    });
    edits.velocities.for_each(|entity, now| {
        if link(entity).is_some_and(|link| link.velocity != *now) {
            velocity_edited.insert(entity);
        }
    });
}
