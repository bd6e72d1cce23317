//! Keeps the engine's joints in step with their components.

use super::{
    queries::ComponentQueries,
    rejections::{Rejections, SyncResult},
};
use crate::{
    base::Dimension,
    components::Joint,
    events::JointEnded,
    physics::{JointLink, Links, Physics},
};
use bevy::{ecs::entity::EntityHashSet, platform::collections::HashMap, prelude::*};
use carom::{Freedom, JointEnd, JointEvent, JointKind};

impl<D: Dimension> Joint<D> {
    /// Whether the engine can turn this joint into `new` without recreating it.
    fn can_become(&self, new: &Self) -> bool {
        let (length, target) = (new.length.or(self.length), new.target.or(self.target));
        let Self { limits, motor, spring, enabled, .. } = *new;
        // A drive or a pose that is taken away leaves the freedom as its kind has it.
        let drives = std::array::from_fn(|freedom| new.drives[freedom].or(self.drives[freedom]));
        *new == Self {
            limits,
            motor,
            spring,
            length,
            target,
            enabled,
            drives,
            pose: new.pose.or(self.pose),
            ..self.clone()
        }
    }
}

impl<D: Dimension> Links<D> {
    /// Unlinks the joints that the engine ended, and gives an event for each one that has an entity.
    pub(crate) fn end_joints(&mut self, events: &[JointEvent]) -> Vec<JointEnded> {
        if events.is_empty() {
            return Vec::new();
        }
        let entities: HashMap<_, _> = self.joints.iter().map(|(&entity, link)| (link.id, entity)).collect();
        let end = |event: &JointEvent| {
            let entity = *entities.get(&event.joint)?;
            let bodies = self.joints.remove(&entity)?.applied.bodies;
            self.waiting_joints.extend((event.cause != JointEnd::Broke).then_some(entity));
            Some(JointEnded { entity, bodies, cause: event.cause })
        };
        events.iter().filter_map(end).collect()
    }
}

impl<D: Dimension> Physics<D> {
    /// Updates the joints of `edited` entities, and creates the waiting joints whose bodies now exist.
    pub(crate) fn sync_joints(
        &mut self,
        edited: &[Entity],
        components: &ComponentQueries<D>,
        rejections: &mut Rejections,
    ) {
        let mut seen = EntityHashSet::default();
        let waiting = std::mem::take(&mut self.links.waiting_joints);
        let waiting: Vec<_> =
            waiting.into_iter().filter_map(|entity| Some((entity, components.joints.get(entity).ok()?))).collect();
        // A gear needs its joints first.
        let is_gear = |entity: &Entity| components.joints.get(*entity).is_ok_and(|joint| joint.kind == JointKind::Gear);
        let (gears, others): (Vec<_>, Vec<_>) = edited.iter().copied().partition(is_gear);
        for entity in others.into_iter().chain(gears) {
            if let Ok(joint) = components.joints.get(entity) {
                seen.insert(entity);
                rejections.check(entity, "joint", self.sync_joint(entity, joint, components));
            // A joint that was removed with its body keeps its link until its end is reported.
            } else if self.links.joints.get(&entity).is_some_and(|link| self.world.unjoin(link.id).is_ok()) {
                self.links.joints.remove(&entity);
            }
        }
        for (entity, joint) in waiting.into_iter().filter(|&(entity, _)| seen.insert(entity)) {
            if self.has_ends(joint) {
                rejections.check(entity, "joint", self.sync_joint(entity, joint, components));
            } else if joint.bodies.iter().all(|&body| components.existing.contains(body)) {
                self.links.waiting_joints.push(entity);
            }
        }
    }

    /// Whether the engine has both of a joint's bodies, or both of a gear's joints.
    fn has_ends(&self, joint: &Joint<D>) -> bool {
        let is_gear = joint.kind == JointKind::Gear;
        joint.bodies.iter().all(|&end| if is_gear { self.joint(end).is_some() } else { self.links.body(end).is_some() })
    }

    fn sync_joint(&mut self, entity: Entity, new: &Joint<D>, components: &ComponentQueries<D>) -> SyncResult {
        let is_current = self.joint(entity).is_some();
        if let Some(link) = self.links.joints.get_mut(&entity).filter(|link| link.applied.can_become(new)) {
            if is_current {
                return adjust(&mut self.world, link, new);
            } else if !self.has_ends(new) {
                // It was just removed with its body, which is not an error.
                return Ok(());
            }
        }
        if !self.has_ends(new) {
            self.links.waiting_joints.push(entity);
            // Wait without an error for an end that is disabled or was itself refused.
            let (is_gear, is_there) = (new.kind == JointKind::Gear, |end| components.existing.get(end) == Ok(true));
            let fits = |end| if is_gear { components.joints.contains(end) } else { components.body(end).is_some() };
            let wrong = new.bodies.into_iter().find(|&end| !fits(end) && !is_there(end));
            let wanted = if is_gear { "joint" } else { "body" };
            if let Some(end) = wrong {
                return Err(format!("entity {end} is not a {wanted}").into());
            }
            let apart = new.bodies.into_iter().find(|&end| components.homes.of(end) != components.homes.of(entity));
            return apart.map_or(Ok(()), |end| Err(format!("entity {end} is in another physics world").into()));
        }
        let id = self.world.join(self.build_joint(entity, new, components)?)?;
        let applied = Joint { length: None, target: None, drives: [None; 6], pose: None, enabled: true, ..new.clone() };
        let mut link = JointLink { id, applied };
        if let Err(error) = adjust(&mut self.world, &mut link, new) {
            self.world.unjoin(id)?;
            return Err(error);
        }
        if let Some(old) = self.links.joints.insert(entity, link).filter(|_| is_current) {
            self.world.unjoin(old.id)?;
        }
        Ok(())
    }
}

/// Applies every good field of a changed joint, and gives the first bad one's error.
fn adjust<D: Dimension>(world: &mut carom::World<D>, link: &mut JointLink<D>, new: &Joint<D>) -> SyncResult {
    let mut joint = world.joint_mut(link.id)?;
    let mut outcome = Ok(());
    // Drives replace the other fields, and a pose their targets, so each is given again after what it replaces.
    let old = &link.applied;
    let are_drives_stale =
        (old.limits, old.motor, old.spring, old.drives) != (new.limits, new.motor, new.spring, new.drives);
    macro_rules! apply {
        ($($field:ident: $change:expr),*) => {$(
            if link.applied.$field != new.$field {
                outcome = outcome.and($change.map(|()| link.applied.$field = new.$field));
            }
        )*};
    }
    apply!(
        limits: joint.set_limits(new.limits),
        motor: joint.set_motor(new.motor),
        spring: joint.set_spring(new.spring),
        length: new.length.map_or(Ok(()), |length| joint.set_length(length)),
        target: new.target.map_or(Ok(()), |target| joint.set_target(target))
    );
    for freedom in Freedom::ALL.into_iter().filter(|&freedom| are_drives_stale && new[freedom].is_some()) {
        outcome = outcome.and(joint.set_drive(freedom, new[freedom]).map(|()| link.applied[freedom] = new[freedom]));
    }
    if let Some(pose) = new.pose.filter(|_| are_drives_stale || link.applied.pose != new.pose) {
        outcome = outcome.and(joint.set_pose(pose).map(|()| link.applied.pose = new.pose));
    }
    joint.set_enabled(new.enabled);
    link.applied.enabled = new.enabled;
    Ok(outcome?)
}
