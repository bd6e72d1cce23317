//! What a snapshot holds about one entity.

use crate::{
    Aerodynamics, Body, Character, Collider, Dimension, Joint, Physics, Surface, Velocity,
    joining::JointLink,
    physics::{BodyLink, ColliderLink, Links},
    roster::Roster,
    transforms::unless_edited,
};
use bevy::{
    ecs::{component::Mutable, entity_disabling::Disabled},
    prelude::*,
};

#[derive(Clone)]
pub(super) struct Record<D: Dimension> {
    pub entity: Entity,
    /// Whether the roster has it, and among its edited and its thrown.
    pub is_member: bool,
    pub edited: bool,
    pub thrown: bool,
    /// Whether it is in [`Links::moved`].
    pub moved: bool,
    /// None if it has been despawned, which the engine has yet to hear.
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
}

impl<D: Dimension> Record<D> {
    pub fn of(entity: Entity, world: &World) -> Self {
        let (links, roster) = (&world.resource::<Physics<D>>().links, world.resource::<Roster<D>>());
        let body = links.body(entity);
        // A frame's interpolation is not state.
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
        });
        Self {
            entity,
            is_member: roster.has(entity),
            edited: roster.edited.contains(&entity),
            thrown: roster.thrown.contains(&entity),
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
            .flat_map(|link| [&mut link.party.body, &mut link.party.collider])
            .for_each(&mut change);
        record.joint.iter_mut().flat_map(|link| &mut link.applied.bodies).for_each(&mut change);
        if let Some(own) = &mut record.components {
            own.joint.iter_mut().flat_map(|joint| &mut joint.bodies).chain(&mut own.parent).for_each(&mut change);
            own.character.iter_mut().flat_map(|character| character.entities_mut()).for_each(change);
        }
        record
    }

    pub fn restore_components(&self, world: &mut World, with_character: bool) {
        let (entity, Some(own)) = (self.entity, &self.components) else { return };
        let parent = own.parent.filter(|&parent| parent != entity && world.get_entity(parent).is_ok()).map(ChildOf);
        if world.get(entity) != parent.as_ref() {
            replace(world, entity, parent);
        }
        if world.get::<Disabled>(entity).is_some() != own.is_disabled {
            replace(world, entity, own.is_disabled.then_some(Disabled));
        }
        // Each comes before the components that it requires or that its removal changes.
        if with_character {
            put_unless(world, entity, own.character.as_deref(), |_, _| false);
        }
        put(world, entity, &own.body);
        put(world, entity, &own.collider);
        put(world, entity, &own.surface);
        put(world, entity, &own.aerodynamics);
        put(world, entity, &own.joint);
        put(world, entity, &own.transform);
        put(world, entity, &own.velocity);
    }

    /// Takes its place in a new roster and new links. `world` has the restored engine.
    pub fn rejoin(self, world: &World, roster: &mut Roster<D>, links: &mut Links<D>) {
        let (entity, engine) = (self.entity, &world.resource::<Physics<D>>().world);
        if self.is_member {
            roster.enrol(entity);
        }
        roster.edited.extend((self.edited || self.is_member && world.get_entity(entity).is_err()).then_some(entity));
        roster.thrown.extend(self.thrown.then_some(entity));
        if let Some(link) = self.body.filter(|link| engine.body(link.id).is_ok()) {
            links.moved.extend(self.moved.then_some(link.id.index()));
            links.stirred.extend(link.stirred.then_some(link.id.index()));
            links.nested.extend((link.nesting > 0).then_some(entity));
            links.insert_body(link);
        }
        for (link, &id) in self.collider.iter().flat_map(|link| link.ids.iter().map(move |id| (link, id))) {
            match engine.collider(id) {
                Ok(_) => links.insert_party(id, link.party),
                // A hook removed it, and the ends of its contacts are still to come.
                Err(_) => _ = links.displaced.insert(id, link.party),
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
