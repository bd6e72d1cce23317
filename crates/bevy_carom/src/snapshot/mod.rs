//! Saves the physics of an app, and puts it back.

mod bytes;
mod layout;
mod saved_entity;

pub use bytes::SnapshotError;

use crate::{
    base::Dimension,
    components::{Body, Character, Collider, Joint, Vehicle, Velocity},
    physics::{Links, Physics, Push},
    sync::{
        changes::{PendingChanges, gather_edits},
        placing::update_globals,
        touching::list_colliding,
        worlds::is_separate,
    },
};
use bevy::{ecs::entity::EntityHashSet, prelude::*};
use saved_entity::SavedEntity;

/// One dimension's physics at one moment: the engine's world, the components of every entity that has
/// a [`Body`], [`Collider`] or [`Joint`], and the edits that the next step has yet to pick up.
/// It leaves out whatever is under a [`PhysicsWorld`](crate::PhysicsWorld).
///
/// Save and restore anywhere but between [`Prepare`](crate::PhysicsSystems::Prepare) and the end of
/// [`Report`](crate::PhysicsSystems::Report). The steps after a restore give the same bits as those
/// after the save. Both panic in an app without this dimension's [`CaromPlugin`](crate::CaromPlugin).
#[derive(Clone)]
pub struct Snapshot<D: Dimension> {
    world: carom::Snapshot<D>,
    /// The tracked entities in order, and then the entities that they depend on.
    records: Vec<SavedEntity<D>>,
    waiting_joints: Vec<Entity>,
    pushes: Vec<Push<D>>,
}

impl<D: Dimension> Snapshot<D> {
    /// Saves the physics. This changes nothing that the game can see.
    pub fn save(world: &mut World) -> Self {
        Self::save_with(world, &[])
    }

    /// Also saves `others`, which may become physical later.
    pub(crate) fn save_with(world: &mut World, others: &[Entity]) -> Self {
        gather_edits::<D>(world);
        let (Physics { world: engine, links }, changes) = (world.resource(), world.resource::<PendingChanges<D>>());
        let tracked = changes.tracked().into_iter().filter(|&entity| !is_separate::<D>(world, entity));
        let mut records: Vec<_> = tracked.map(|entity| SavedEntity::of(entity, world)).collect();
        let mut seen: EntityHashSet = records.iter().map(|record| record.entity).collect();
        let mut wanted: Vec<_> =
            records.iter().flat_map(SavedEntity::dependencies).chain(others.iter().copied()).collect();
        while let Some(entity) = wanted.pop() {
            if seen.insert(entity) && !is_separate::<D>(world, entity) {
                let record = SavedEntity::of(entity, world);
                wanted.extend(record.dependencies());
                records.push(record);
            }
        }
        let moved = links.moved.iter().filter_map(|&slot| Some(links.bodies[slot].as_ref()?.entity));
        let moved: EntityHashSet = moved.collect();
        records.iter_mut().for_each(|record| record.moved = moved.contains(&record.entity));
        let waiting_joints = links.waiting_joints.clone();
        Self { world: engine.snapshot(), records, waiting_joints, pushes: links.pushes.clone() }
    }

    /// Puts back the engine's world and the entities' components: [`Transform`], [`Velocity`], [`Body`],
    /// [`Collider`], [`Surface`](crate::Surface), [`Aerodynamics`](crate::Aerodynamics), [`Joint`],
    /// [`Character`], [`Vehicle`], [`ConstantForce`](crate::ConstantForce), [`ChildOf`] and `Disabled`. Only those that differ are written.
    ///
    /// It spawns and despawns nothing. An entity that has become physical since loses its body, collider
    /// and joint. One that has been despawned leaves the world at the next step, unless
    /// [`restore_mapped`](Self::restore_mapped) gives it a stand-in.
    pub fn restore(&self, world: &mut World) {
        self.restore_mapped(world, |entity| entity);
    }

    /// Restores with `stand_in(entity)` in the place of each saved entity. A stand-in may be empty.
    pub fn restore_mapped(&self, world: &mut World, mut stand_in: impl FnMut(Entity) -> Entity) {
        let records: Vec<_> = self.records.iter().map(|record| record.mapped(&mut stand_in)).collect();
        let saved: EntityHashSet = records.iter().map(|record| record.entity).collect();
        let unsaved =
            world.resource::<PendingChanges<D>>().tracked().into_iter().filter(|entity| !saved.contains(entity));
        let (separate, newcomers): (Vec<_>, Vec<_>) = unsaved.partition(|&entity| is_separate::<D>(world, entity));
        for newcomer in newcomers {
            if let Ok(mut newcomer) = world.get_entity_mut(newcomer) {
                newcomer.remove::<(Character<D>, Vehicle<D>, Body<D>, Velocity<D>, Collider<D>, Joint<D>)>();
            }
        }
        let displaced =
            records.iter().filter(|record| record.is_displaced(world)).map(|record| record.entity).collect();
        for record in &records {
            record.restore_components(world);
        }
        world.flush();
        if let Err(cause) = world.run_system_cached_with(update_globals::<D>, displaced) {
            error_once!("the physics cannot update global transforms: {cause}");
        }
        // The writes above are not the game's edits. Gather them now, into pending changes that are then replaced.
        gather_edits::<D>(world);

        world.resource_mut::<Physics<D>>().world.restore(&self.world);
        let (mut changes, mut links) = (PendingChanges::default(), Links::default());
        for record in records {
            record.relink(world, &mut changes, &mut links);
        }
        changes.keep_separate(world.resource(), separate);
        links.sort_moved();
        links.pushes = self.pushes.iter().map(|push| Push { entity: stand_in(push.entity), ..*push }).collect();
        links.waiting_joints = self.waiting_joints.iter().copied().map(stand_in).collect();
        *world.resource_mut::<PendingChanges<D>>() = changes;
        world.resource_mut::<Physics<D>>().links = links;
        if let Err(cause) = world.run_system_cached(list_colliding::<D>) {
            error_once!("the physics cannot list what touches: {cause}");
        }
    }

    /// The engine's part, for its time, steps and hash.
    pub fn world(&self) -> &carom::Snapshot<D> {
        &self.world
    }
}

impl<D: Dimension> std::fmt::Debug for Snapshot<D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (time, entities) = (self.world.time(), self.records.len());
        formatter.debug_struct("Snapshot").field("time", &time).field("entities", &entities).finish_non_exhaustive()
    }
}
