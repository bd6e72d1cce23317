//! Reads the physics components and the hierarchy that they are in.

use super::{changes::Physical, worlds::Homes};
use crate::{
    base::{Dimension, placement::compose_all},
    components::{Aerodynamics, Body, Collider, Joint, Surface, Velocity},
};
use bevy::{
    ecs::{entity::EntityHashSet, entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};

#[derive(SystemParam)]
pub(crate) struct ComponentQueries<'w, 's, D: Dimension> {
    pub bodies: Query<'w, 's, &'static Body<D>>,
    pub colliders: Query<'w, 's, (&'static Collider<D>, Option<&'static Surface>)>,
    pub joints: Query<'w, 's, &'static Joint<D>>,
    pub existing: Query<'w, 's, Has<Disabled>, Allow<Disabled>>,
    pub physical: Query<'w, 's, (), (Physical<D>, Allow<Disabled>)>,
    pub aerodynamics: Query<'w, 's, &'static Aerodynamics>,
    pub velocities: Query<'w, 's, &'static Velocity<D>>,
    transforms: Query<'w, 's, &'static Transform>,
    pub parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
    pub homes: Homes<'w, 's, D>,
}

impl<D: Dimension> ComponentQueries<'_, '_, D> {
    pub fn transform(&self, entity: Entity) -> Transform {
        self.transforms.get(entity).copied().unwrap_or_default()
    }

    pub fn self_and_ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.parents.iter_ancestors(entity))
    }

    /// The entity whose body a collider on `entity` belongs to.
    pub fn owner(&self, entity: Entity) -> Entity {
        let in_its_world = |&above: &Entity| above == entity || !self.homes.roots.contains(above);
        let mut candidates = self.self_and_ancestors(entity).take_while(in_its_world);
        candidates.find(|&above| self.bodies.contains(above)).unwrap_or(entity)
    }

    /// Its [`Body`], or a fixed one if it has a collider that belongs to no body.
    pub fn body(&self, entity: Entity) -> Option<Body<D>> {
        let loose_collider = || self.colliders.contains(entity) && self.owner(entity) == entity;
        self.bodies.get(entity).ok().cloned().or_else(|| loose_collider().then(Body::fixed))
    }

    /// The product of its own scale and its ancestors'.
    pub fn scale(&self, entity: Entity) -> Vec3 {
        self.self_and_ancestors(entity).map(|above| self.transform(above).scale).product()
    }

    /// The transforms from `entity` up to `owner`, without that one's own.
    pub fn path(&self, entity: Entity, owner: Entity) -> impl Iterator<Item = Transform> {
        self.self_and_ancestors(entity).take_while(move |&above| above != owner).map(|part| self.transform(part))
    }

    /// Where `entity` is in the frame of `owner`. The engine's bodies have no scale, so this includes the owner's.
    pub fn in_body(&self, entity: Entity, owner: Entity) -> Transform {
        compose_all(self.path(entity, owner).chain([Transform::from_scale(self.scale(owner))]))
    }

    pub fn with_descendants(&self, roots: impl Iterator<Item = Entity>) -> EntityHashSet {
        let mut found = EntityHashSet::default();
        let mut stack: Vec<_> = roots.collect();
        while let Some(entity) = stack.pop() {
            if found.insert(entity) {
                stack.extend(self.children.get(entity).into_iter().flatten());
            }
        }
        found
    }
}
