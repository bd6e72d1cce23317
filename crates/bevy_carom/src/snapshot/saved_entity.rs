//! What a snapshot holds about one entity.

use crate::{
    base::Dimension,
    components::{Aerodynamics, Body, Character, Collider, ConstantForce, Joint, Surface, Vehicle, Velocity},
    physics::{BodyLink, ColliderLink, JointLink, Links, Physics},
    sync::{changes::PendingChanges, transforms::unless_edited},
};
use bevy::{
    ecs::{component::Mutable, entity_disabling::Disabled},
    prelude::*,
};

#[derive(Clone)]
pub(super) struct SavedEntity<D: Dimension> {
    pub entity: Entity,
    /// What [`PendingChanges`] knew of it.
    pub is_tracked: bool,
    pub edited: bool,
    pub velocity_edited: bool,
    /// Whether it is in [`Links::moved`].
    pub moved: bool,
    /// None if it has been despawned but is still in the engine.
    pub components: Option<Components<D>>,
    pub body: Option<BodyLink<D>>,
    pub collider: Option<ColliderLink<D>>,
    pub joint: Option<JointLink<D>>,
}

#[derive(Clone)]
pub(super) struct Components<D: Dimension> {
    pub parent: Option<Entity>,
    pub is_disabled: bool,
    pub transform: Option<Transform>,
    pub velocity: Option<Velocity<D>>,
    pub body: Option<Body<D>>,
    pub collider: Option<Collider<D>>,
    pub surface: Option<Surface>,
    pub aerodynamics: Option<Aerodynamics>,
    pub joint: Option<Joint<D>>,
    pub character: Option<Box<Character<D>>>,
    pub constant_force: Option<ConstantForce<D>>,
    pub vehicle: Option<Vehicle<D>>,
}

impl<D: Dimension> SavedEntity<D> {
    pub fn of(entity: Entity, world: &World) -> Self {
        let (links, changes) = (&world.resource::<Physics<D>>().links, world.resource::<PendingChanges<D>>());
        let body = links.body(entity);
        // Save the pose of the last step, not the interpolated one.
        let true_pose = |&now| body.map_or(now, |link| unless_edited(link.stepped, now, now, link.shown));
        let components = world.get_entity(entity).ok().map(|entity| Components {
            parent: entity.get().map(ChildOf::parent),
            is_disabled: entity.contains::<Disabled>(),
            transform: entity.get().map(true_pose),
            velocity: entity.get().copied(),
            body: entity.get().cloned(),
            collider: entity.get().cloned(),
            surface: entity.get().cloned(),
            aerodynamics: entity.get().cloned(),
            joint: entity.get().cloned(),
            character: entity.get().cloned().map(Box::new),
            constant_force: entity.get().copied(),
            vehicle: entity.get().cloned(),
        });
        Self {
            entity,
            is_tracked: changes.is_tracked(entity),
            edited: changes.edited.contains(&entity),
            velocity_edited: changes.velocity_edited.contains(&entity),
            moved: false,
            components,
            body: body.map(|link| BodyLink { shown: link.stepped, ..link.clone() }),
            collider: links.colliders.get(&entity).cloned(),
            joint: links.joints.get(&entity).cloned(),
        }
    }

    /// Its parent, and the bodies of its joint.
    pub fn dependencies(&self) -> impl Iterator<Item = Entity> {
        self.components.iter().flat_map(|own| own.joint.iter().flat_map(|joint| joint.bodies).chain(own.parent))
    }

    pub fn mapped(&self, map: &mut impl FnMut(Entity) -> Entity) -> Self {
        let mut record = self.clone();
        let mut change = |entity: &mut Entity| *entity = map(*entity);
        change(&mut record.entity);
        record.body.iter_mut().for_each(|link| change(&mut link.entity));
        record
            .collider
            .iter_mut()
            .flat_map(|link| [&mut link.entities.body, &mut link.entities.collider])
            .for_each(&mut change);
        record.joint.iter_mut().flat_map(|link| &mut link.applied.bodies).for_each(&mut change);
        if let Some(own) = &mut record.components {
            own.joint.iter_mut().flat_map(|joint| &mut joint.bodies).chain(&mut own.parent).for_each(&mut change);
            own.character.iter_mut().flat_map(|character| character.entities_mut()).for_each(change);
        }
        record
    }

    /// Whether its transform or its parent differs from the saved one.
    pub fn is_displaced(&self, world: &World) -> bool {
        let now = (world.get(self.entity).copied(), world.get(self.entity).map(ChildOf::parent));
        self.components.as_ref().is_some_and(|own| (own.transform, own.parent) != now)
    }

    pub fn restore_components(&self, world: &mut World) {
        let (entity, Some(own)) = (self.entity, &self.components) else { return };
        let parent = own.parent.filter(|&parent| parent != entity && world.get_entity(parent).is_ok()).map(ChildOf);
        if world.get(entity) != parent.as_ref() {
            replace(world, entity, parent);
        }
        if world.get::<Disabled>(entity).is_some() != own.is_disabled {
            replace(world, entity, own.is_disabled.then_some(Disabled));
        }
        // Each comes before the components that it requires or that its removal changes.
        put_unless(world, entity, own.character.as_deref(), |_, _| false);
        put(world, entity, &own.vehicle);
        put(world, entity, &own.constant_force);
        put(world, entity, &own.body);
        put(world, entity, &own.collider);
        put(world, entity, &own.surface);
        put(world, entity, &own.aerodynamics);
        put(world, entity, &own.joint);
        put(world, entity, &own.transform);
        put(world, entity, &own.velocity);
    }

    /// Adds it to the new pending changes and links. The engine in `world` must be restored already.
    pub fn relink(self, world: &World, changes: &mut PendingChanges<D>, links: &mut Links<D>) {
        let (entity, engine) = (self.entity, &world.resource::<Physics<D>>().world);
        if self.is_tracked {
            changes.track(entity);
        }
        changes.edited.extend((self.edited || self.is_tracked && world.get_entity(entity).is_err()).then_some(entity));
        changes.velocity_edited.extend(self.velocity_edited.then_some(entity));
        if let Some(link) = self.body.filter(|link| engine.body(link.id).is_ok()) {
            links.moved.extend(self.moved.then_some(link.id.index()));
            links.dirty.extend(link.dirty.then_some(link.id.index()));
            links.nested.extend((link.depth > 0).then_some(entity));
            links.insert_body(link);
        }
        for (link, &id) in self.collider.iter().flat_map(|link| link.ids.iter().map(move |id| (link, id))) {
            match engine.collider(id) {
                Ok(_) => links.insert_collider_entities(id, link.entities),
                // A hook removed it, and the ends of its contacts are still to come.
                Err(_) => _ = links.removed_colliders.insert(id, link.entities),
            }
        }
        links.colliders.extend(self.collider.map(|link| (entity, link)));
        links.joints.extend(self.joint.map(|link| (entity, link)));
    }
}

fn put<C>(world: &mut World, entity: Entity, saved: &Option<C>)
where
    C: Component<Mutability = Mutable> + Clone + PartialEq,
{
    put_unless(world, entity, saved.as_ref(), C::eq);
}

fn put_unless<C>(world: &mut World, entity: Entity, saved: Option<&C>, is_same: fn(&C, &C) -> bool)
where
    C: Component<Mutability = Mutable> + Clone,
{
    match (world.get_mut::<C>(entity), saved) {
        (Some(now), Some(saved)) if is_same(&now, saved) => {}
        (Some(mut now), Some(saved)) => now.clone_from(saved),
        (None, None) => {}
        _ => replace(world, entity, saved.cloned()),
    }
}

fn replace<C: Component>(world: &mut World, entity: Entity, component: Option<C>) {
    let Ok(mut entity) = world.get_entity_mut(entity) else { return };
    match component {
        Some(component) => entity.insert(component),
        None => entity.remove::<C>(),
    };
}
