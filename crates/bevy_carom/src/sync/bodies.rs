//! Keeps the engine's bodies in step with their components.

use super::{queries::ComponentQueries, rejections::SyncResult};
use crate::{
    base::{
        Dimension,
        placement::{compose, compose_all, pose_of},
    },
    components::{Aerodynamics, Body, Velocity},
    physics::{BodyLink, Physics},
};
use bevy::prelude::*;

impl<D: Dimension> Physics<D> {
    pub(super) fn sync_body(&mut self, entity: Entity, components: &ComponentQueries<D>) -> SyncResult {
        let Some(body) = components.body(entity) else {
            if let Some(id) = self.links.remove_body(entity) {
                self.world.remove(id)?;
            }
            return Ok(());
        };
        let ancestors = || components.parents.iter_ancestors(entity);
        let frame = compose_all(ancestors().map(|above| components.transform(above)));
        let local = components.transform(entity);
        let depth = ancestors().filter(|&above| components.bodies.contains(above)).count();

        let outcome = if self.links.body(entity).is_some() {
            let updated = self.update_body(entity, body);
            self.teleport(entity, frame, local).and(updated)
        } else {
            self.spawn(entity, body, frame, local)
        };
        if let Some(link) = self.links.body_mut(entity) {
            link.depth = depth;
            match depth {
                0 => self.links.nested.remove(&entity),
                _ => self.links.nested.insert(entity),
            };
        }
        outcome
    }

    fn spawn(&mut self, entity: Entity, body: Body<D>, frame: Transform, local: Transform) -> SyncResult {
        let pose = pose_of::<D>(&compose(&frame, &local));
        let mut built = carom::Body::new(body.kind)
            .at(pose.position)
            .rotated(pose.rotation)
            .linear_damping(body.linear_damping)
            .angular_damping(body.angular_damping)
            .gravity_scale(body.gravity_scale)
            .locks(body.locks)
            .can_sleep(body.can_sleep)
            .max_speed(body.max_speed.unwrap_or(f32::INFINITY))
            .max_angular_speed(body.max_angular_speed.unwrap_or(f32::INFINITY));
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
            depth: 0,
            dirty: false,
        });
        Ok(())
    }

    /// Applies every good field of a changed [`Body`], and gives the first bad one's error.
    fn update_body(&mut self, entity: Entity, new: Body<D>) -> SyncResult {
        let Some(link) = self.links.body_mut(entity).filter(|link| link.body != new) else {
            return Ok(());
        };
        let mut body = self.world.body_mut(link.id)?;
        let mut outcome = Ok(());
        macro_rules! apply {
            ($($field:ident: $setter:ident $(or $none:expr)?),*) => {$(
                if link.body.$field != new.$field {
                    outcome = outcome.and(body.$setter(new.$field$(.unwrap_or($none))?).map(|()| link.body.$field = new.$field));
                }
            )*};
        }
        apply!(
            kind: set_kind,
            linear_damping: set_linear_damping,
            angular_damping: set_angular_damping,
            gravity_scale: set_gravity_scale,
            locks: set_locks,
            mass_properties: set_mass_properties,
            max_speed: set_max_speed or f32::INFINITY,
            max_angular_speed: set_max_angular_speed or f32::INFINITY
        );
        if std::mem::replace(&mut link.body.can_sleep, new.can_sleep) != new.can_sleep {
            body.set_can_sleep(new.can_sleep);
        }
        let id = link.id;
        self.links.mark_dirty(id);
        Ok(outcome?)
    }

    /// Follows an edit of the entity's transform or of an ancestor's. What was not edited keeps the
    /// engine's exact value.
    fn teleport(&mut self, entity: Entity, frame: Transform, local: Transform) -> SyncResult {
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
            self.links.mark_dirty(id);
            return Err(error.into());
        }
        link.frame = frame;
        link.stepped = local;
        link.shown = local;
        Ok(())
    }

    pub(super) fn sync_aerodynamics(&mut self, entity: Entity, new: Option<&Aerodynamics>) -> SyncResult {
        if let Some(link) = self.links.body_mut(entity).filter(|link| link.aerodynamics.as_ref() != new) {
            self.world.body_mut(link.id)?.set_aerodynamics(new.cloned().unwrap_or_default().0)?;
            link.aerodynamics = new.cloned();
        }
        Ok(())
    }

    pub(super) fn sync_velocity(&mut self, entity: Entity, new: Velocity<D>) -> SyncResult {
        let Some(link) = self.links.body_mut(entity).filter(|link| link.velocity != new) else {
            return Ok(());
        };
        let (id, old) = (link.id, std::mem::replace(&mut link.velocity, new));
        self.links.mark_dirty(id);
        let mut body = self.world.body_mut(id)?;
        let linear = if new.linear == old.linear { Ok(()) } else { body.set_velocity(new.linear) };
        if new.angular != old.angular {
            body.set_angular_velocity(new.angular)?;
        }
        Ok(linear?)
    }
}
