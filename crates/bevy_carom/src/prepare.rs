//! Brings the engine's world into line with the components, before each step.

use crate::{
    Aerodynamics, Body, Collider, Dimension, Joint, Physics, Surface, Velocity,
    events::Complaints,
    physics::{BodyLink, Party},
    pieces::Recipe,
    placement::{compose, compose_all, pose_of},
    roster::{Physical, Roster},
};
use bevy::{
    ecs::{entity::EntityHashSet, entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};

#[derive(SystemParam)]
pub(crate) struct Described<'w, 's, D: Dimension> {
    bodies: Query<'w, 's, &'static Body<D>>,
    colliders: Query<'w, 's, (&'static Collider<D>, Option<&'static Surface>)>,
    pub joints: Query<'w, 's, &'static Joint<D>>,
    pub existing: Query<'w, 's, Has<Disabled>, Allow<Disabled>>,
    physical: Query<'w, 's, (), (Physical<D>, Allow<Disabled>)>,
    aerodynamics: Query<'w, 's, &'static Aerodynamics>,
    velocities: Query<'w, 's, &'static Velocity<D>>,
    transforms: Query<'w, 's, &'static Transform>,
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
}

impl<D: Dimension> Described<'_, '_, D> {
    fn transform(&self, entity: Entity) -> Transform {
        self.transforms.get(entity).copied().unwrap_or_default()
    }

    fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.parents.iter_ancestors(entity))
    }

    /// The entity whose body a collider on `entity` belongs to.
    fn owner(&self, entity: Entity) -> Entity {
        self.lineage(entity).find(|&above| self.bodies.contains(above)).unwrap_or(entity)
    }

    pub fn body(&self, entity: Entity) -> Option<Body<D>> {
        let loose_collider = || self.colliders.contains(entity) && self.owner(entity) == entity;
        self.bodies.get(entity).ok().cloned().or_else(|| loose_collider().then(Body::fixed))
    }

    /// Where `entity` is in the frame of `owner`. A body has no scale, so the owner's goes here.
    pub fn in_body(&self, entity: Entity, owner: Entity) -> Transform {
        let scale = self.lineage(owner).map(|above| self.transform(above).scale).product();
        let below_owner = self.lineage(entity).take_while(|&above| above != owner);
        compose_all(below_owner.map(|part| self.transform(part)).chain([Transform::from_scale(scale)]))
    }

    fn with_descendants(&self, roots: impl Iterator<Item = Entity>) -> EntityHashSet {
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

pub(crate) fn prepare<D: Dimension>(
    mut physics: ResMut<Physics<D>>,
    mut roster: ResMut<Roster<D>>,
    described: Described<D>,
    mut complaints: Complaints,
) {
    let physics = &mut *physics;
    let edited = described.with_descendants(std::mem::take(&mut roster.edited).into_iter());
    let thrown = std::mem::take(&mut roster.thrown);
    let entities = roster.in_order(edited.iter().copied());

    let refused: Vec<_> = entities.iter().filter(|&&entity| physics.sync_body(entity, &described).is_err()).collect();
    for &entity in &entities {
        complaints.check(entity, "collider", physics.sync_collider(entity, &described));
    }
    // A body may turn dynamic just as its mesh gives way to a hull.
    for &entity in refused {
        complaints.check(entity, "body", physics.sync_body(entity, &described));
    }
    for &entity in &entities {
        complaints.check(
            entity,
            "aerodynamics",
            physics.sync_aerodynamics(entity, described.aerodynamics.get(entity).ok()),
        );
    }
    physics.sync_joints(&entities, &described, &mut complaints);
    // Velocity comes last because it is that of the centre of mass, which the colliders decide.
    for entity in roster.in_order(edited.into_iter().chain(thrown)) {
        if let Ok(velocity) = described.velocities.get(entity) {
            complaints.check(entity, "velocity", physics.sync_velocity(entity, *velocity));
        }
    }
    for entity in entities.into_iter().filter(|&entity| !described.physical.contains(entity)) {
        roster.dismiss(entity);
    }
}

pub(crate) type Outcome = Result<(), Box<dyn std::error::Error>>;

impl<D: Dimension> Physics<D> {
    fn sync_body(&mut self, entity: Entity, described: &Described<D>) -> Outcome {
        let Some(body) = described.body(entity) else {
            if let Some(id) = self.links.remove_body(entity) {
                self.world.remove(id)?;
            }
            return Ok(());
        };
        let ancestors = || described.parents.iter_ancestors(entity);
        let frame = compose_all(ancestors().map(|above| described.transform(above)));
        let local = described.transform(entity);
        let nesting = ancestors().filter(|&above| described.bodies.contains(above)).count();

        let outcome = if self.links.body(entity).is_some() {
            let described = self.redescribe(entity, body);
            self.teleport(entity, frame, local).and(described)
        } else {
            self.spawn(entity, body, frame, local)
        };
        if let Some(link) = self.links.body_mut(entity) {
            link.nesting = nesting;
            match nesting {
                0 => self.links.nested.remove(&entity),
                _ => self.links.nested.insert(entity),
            };
        }
        outcome
    }

    fn spawn(&mut self, entity: Entity, body: Body<D>, frame: Transform, local: Transform) -> Outcome {
        let pose = pose_of::<D>(&compose(&frame, &local));
        let mut built = carom::Body::new(body.kind)
            .at(pose.position)
            .rotated(pose.rotation)
            .linear_damping(body.linear_damping)
            .angular_damping(body.angular_damping)
            .gravity_scale(body.gravity_scale)
            .locks(body.locks);
        if let Some(properties) = body.mass_properties {
            built = built.mass_properties(properties);
        }
        let id = self.world.spawn(built)?;
        self.links.insert_body(BodyLink {
            entity,
            id,
            body,
            aerodynamics: None,
            velocity: default(),
            stepped: local,
            shown: local,
            frame,
            nesting: 0,
            stirred: false,
        });
        Ok(())
    }

    /// Applies every good field of a changed [`Body`], and gives the first bad one's error.
    fn redescribe(&mut self, entity: Entity, new: Body<D>) -> Outcome {
        let Some(link) = self.links.body_mut(entity).filter(|link| link.body != new) else {
            return Ok(());
        };
        let mut body = self.world.body_mut(link.id)?;
        let mut outcome = Ok(());
        macro_rules! apply {
            ($($field:ident: $setter:ident),*) => {$(
                if link.body.$field != new.$field {
                    outcome = outcome.and(body.$setter(new.$field).map(|()| link.body.$field = new.$field));
                }
            )*};
        }
        apply!(
            kind: set_kind,
            linear_damping: set_linear_damping,
            angular_damping: set_angular_damping,
            gravity_scale: set_gravity_scale,
            locks: set_locks,
            mass_properties: set_mass_properties
        );
        let id = link.id;
        self.links.touch(id);
        Ok(outcome?)
    }

    /// Follows an edit of the entity's transform or of an ancestor's. What was not edited keeps the
    /// engine's exact value.
    fn teleport(&mut self, entity: Entity, frame: Transform, local: Transform) -> Outcome {
        let Some(link) = self.links.body_mut(entity) else { return Ok(()) };
        let id = link.id;
        let (old, new) = (compose(&link.frame, &link.stepped), compose(&frame, &local));
        let (wanted, mut pose) = (pose_of::<D>(&new), self.world.body(id)?.pose());
        let shifted = D::from_vec3(old.translation) != wanted.position;
        let turned = old.rotation != new.rotation;
        if shifted {
            pose.position = wanted.position;
        }
        if turned {
            pose.rotation = wanted.rotation;
        }
        if (shifted || turned)
            && let Err(error) = self.world.body_mut(id)?.set_pose(pose)
        {
            self.links.touch(id);
            return Err(error.into());
        }
        (link.frame, link.stepped, link.shown) = (frame, local, local);
        Ok(())
    }

    fn sync_collider(&mut self, entity: Entity, described: &Described<D>) -> Outcome {
        let owner_entity = described.owner(entity);
        let owner = self.links.body(owner_entity).map(|link| link.id);
        let wanted = described.colliders.get(entity).ok().zip(owner);

        if self.links.colliders.get(&entity).is_some_and(|link| wanted.is_none_or(|(_, owner)| owner != link.owner)) {
            self.unlink_collider(entity);
        }
        let Some(((collider, surface), owner)) = wanted else { return Ok(()) };
        let in_body = described.in_body(entity, owner_entity);
        let recipe = Recipe { collider: collider.clone(), surface: surface.cloned().unwrap_or_default(), in_body };
        self.set_pieces(Party { body: owner_entity, collider: entity }, owner, recipe)
    }

    fn sync_aerodynamics(&mut self, entity: Entity, new: Option<&Aerodynamics>) -> Outcome {
        if let Some(link) = self.links.body_mut(entity).filter(|link| link.aerodynamics.as_ref() != new) {
            self.world.body_mut(link.id)?.set_aerodynamics(new.cloned().unwrap_or_default().0)?;
            link.aerodynamics = new.cloned();
        }
        Ok(())
    }

    fn sync_velocity(&mut self, entity: Entity, new: Velocity<D>) -> Outcome {
        let Some(link) = self.links.body_mut(entity).filter(|link| link.velocity != new) else {
            return Ok(());
        };
        let (id, old) = (link.id, std::mem::replace(&mut link.velocity, new));
        self.links.touch(id);
        let mut body = self.world.body_mut(id)?;
        let linear = if new.linear == old.linear { Ok(()) } else { body.set_velocity(new.linear) };
        if new.angular != old.angular {
            body.set_angular_velocity(new.angular)?;
        }
        Ok(linear?)
    }
}
