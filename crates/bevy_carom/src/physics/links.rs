//! The links between entities and the engine's handles.

use super::Push;
use crate::{
    base::Dimension,
    components::{Aerodynamics, Body, Collider, Joint, Surface, Velocity},
    events::ColliderEntities,
};
use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    platform::collections::HashMap,
    prelude::*,
};
use carom::{BodyId, ColliderId, JointId};

/// What the engine was last told about a body, and what the plugin last wrote to its entity. A
/// component that differs from this was edited by the game. The fields that every frame reads come first.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct BodyLink<D: Dimension> {
    pub entity: Entity,
    pub id: BodyId,
    /// The entity's transform at the end of the last step.
    pub stepped: Transform,
    /// The same, as interpolated for the frame.
    pub shown: Transform,
    pub velocity: Velocity<D>,
    /// How many of its ancestors are bodies.
    pub depth: usize,
    /// Whether it is in [`Links::dirty`].
    pub dirty: bool,
    /// The world transform of its parent.
    pub frame: Transform,
    pub body: Body<D>,
    pub aerodynamics: Option<Aerodynamics>,
}

/// Everything that decides the engine's colliders for an entity.
#[derive(Clone, PartialEq)]
pub(crate) struct ColliderDef<D: Dimension> {
    pub collider: Collider<D>,
    pub surface: Surface,
    /// Where the collider's entity is in its body's unscaled frame.
    pub in_body: Transform,
}

/// The engine's colliders for one [`Collider`], and what they were made from.
#[derive(Clone)]
pub(crate) struct ColliderLink<D: Dimension> {
    pub entities: ColliderEntities,
    pub owner: BodyId,
    /// One for each of the component's shapes.
    pub ids: Vec<ColliderId>,
    pub applied: ColliderDef<D>,
}

/// The engine's joint for one [`Joint`], and the component as it was last applied.
#[derive(Clone)]
pub(crate) struct JointLink<D: Dimension> {
    pub id: JointId,
    pub applied: Joint<D>,
}

/// Which entity each body, collider and joint of the engine belongs to.
#[derive(Clone, Default)]
pub(crate) struct Links<D: Dimension> {
    /// By [`BodyId::index`].
    pub bodies: Vec<Option<BodyLink<D>>>,
    pub body_slots: EntityHashMap<usize>,
    pub colliders: EntityHashMap<ColliderLink<D>>,
    /// A joint that the engine has ended stays here until that is reported.
    pub joints: EntityHashMap<JointLink<D>>,
    /// Joints with a body that is out of the world for now.
    pub waiting_joints: Vec<Entity>,
    /// By [`ColliderId::index`].
    by_collider: Vec<Option<(ColliderId, ColliderEntities)>>,
    /// Removed colliders whose index was reused before the ends of their contacts could be reported.
    pub removed_colliders: HashMap<ColliderId, ColliderEntities>,
    /// Bodies that descend from another body, whose transforms change whenever that one moves.
    pub nested: EntityHashSet,
    /// The slots of bodies to write back after the next step, even if it leaves them asleep.
    pub dirty: Vec<usize>,
    /// The slots of bodies that the last step may have moved, in order.
    pub moved: Vec<usize>,
    /// Entities whose world was replaced, which must be added to the new one.
    pub orphaned: Vec<Entity>,
    /// Forces and impulses that wait for the next step.
    pub pushes: Vec<Push<D>>,
}

impl<D: Dimension> Links<D> {
    pub fn contains(&self, entity: Entity) -> bool {
        self.body_slots.contains_key(&entity)
            || self.colliders.contains_key(&entity)
            || self.joints.contains_key(&entity)
    }

    #[inline]
    pub fn body(&self, entity: Entity) -> Option<&BodyLink<D>> {
        self.bodies[*self.body_slots.get(&entity)?].as_ref()
    }

    pub fn body_mut(&mut self, entity: Entity) -> Option<&mut BodyLink<D>> {
        self.bodies[*self.body_slots.get(&entity)?].as_mut()
    }

    pub fn insert_body(&mut self, link: BodyLink<D>) {
        let slot = link.id.index();
        if self.bodies.len() <= slot {
            self.bodies.resize(slot + 1, None);
        }
        self.body_slots.insert(link.entity, slot);
        self.bodies[slot] = Some(link);
    }

    pub fn remove_body(&mut self, entity: Entity) -> Option<BodyId> {
        self.nested.remove(&entity);
        let slot = self.body_slots.remove(&entity)?;
        self.bodies[slot].take().map(|link| link.id)
    }

    /// Marks the body to be written back to its entity after the next step.
    pub fn mark_dirty(&mut self, id: BodyId) {
        if let Some(Some(link)) = self.bodies.get_mut(id.index())
            && !std::mem::replace(&mut link.dirty, true)
        {
            self.dirty.push(id.index());
        }
    }

    pub fn sort_moved(&mut self) {
        // A world that was built without Bevy has bodies with no slot here.
        self.moved.retain(|&slot| slot < self.bodies.len());
        self.moved.sort();
        self.moved.dedup();
    }

    pub fn insert_collider_entities(&mut self, id: ColliderId, entities: ColliderEntities) {
        if self.by_collider.len() <= id.index() {
            self.by_collider.resize(id.index() + 1, None);
        }
        self.removed_colliders.extend(self.by_collider[id.index()].replace((id, entities)));
    }

    pub fn entities_of(&self, id: ColliderId) -> Option<ColliderEntities> {
        match self.by_collider.get(id.index())? {
            Some((current, entities)) if *current == id => Some(*entities),
            _ => self.removed_colliders.get(&id).copied(),
        }
    }

    pub fn entities_of_pair(&self, [a, b]: [ColliderId; 2]) -> Option<[ColliderEntities; 2]> {
        Some([self.entities_of(a)?, self.entities_of(b)?])
    }
}
