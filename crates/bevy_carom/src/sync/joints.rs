//! Keeps the engine's joints in step with their components.

use super::{
    queries::ComponentQueries,
    rejections::{Rejections, SyncResult},
};
use crate::{
    base::{Dimension, rotation::rotate},
    components::Joint,
    events::JointEnded,
    physics::{JointLink, Links, Physics},
};
use bevy::{ecs::entity::EntityHashSet, platform::collections::HashMap, prelude::*};
use carom::{BodyId, JointEnd, JointEvent, JointKind};

impl<D: Dimension> Joint<D> {
    /// Whether the engine can turn this joint into `new` without recreating it.
    fn can_become(&self, new: &Self) -> bool {
        let (length, target) = (new.length.or(self.length), new.target.or(self.target));
        *new == Self { limits: new.limits, motor: new.motor, spring: new.spring, length, target, ..self.clone() }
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
            self.waiting_joints.extend((event.cause == JointEnd::BodyRemoved).then_some(entity));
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
        for &entity in edited {
            if let Ok(joint) = components.joints.get(entity) {
                seen.insert(entity);
                rejections.check(entity, "joint", self.sync_joint(entity, joint, components));
            // A joint that was removed with its body keeps its link until its end is reported.
            } else if self.links.joints.get(&entity).is_some_and(|link| self.world.unjoin(link.id).is_ok()) {
                self.links.joints.remove(&entity);
            }
        }
        for (entity, joint) in waiting.into_iter().filter(|&(entity, _)| seen.insert(entity)) {
            if joint.bodies.iter().all(|&body| self.links.body(body).is_some()) {
                rejections.check(entity, "joint", self.sync_joint(entity, joint, components));
            } else if joint.bodies.iter().all(|&body| components.existing.contains(body)) {
                self.links.waiting_joints.push(entity);
            }
        }
    }

    fn sync_joint(&mut self, entity: Entity, new: &Joint<D>, components: &ComponentQueries<D>) -> SyncResult {
        let is_current = self.joint(entity).is_some();
        if let Some(link) = self.links.joints.get_mut(&entity).filter(|link| link.applied.can_become(new)) {
            if is_current {
                return adjust(&mut self.world, link, new);
            } else if new.bodies.iter().any(|&body| self.links.body(body).is_none()) {
                // It was just removed with its body, which is not an error.
                return Ok(());
            }
        }
        let [Some(a), Some(b)] = new.bodies.map(|body| self.links.body(body).map(|link| link.id)) else {
            self.links.waiting_joints.push(entity);
            // Wait without an error for a body that is disabled or was itself refused.
            let is_no_body =
                |&&body: &&Entity| components.body(body).is_none() && components.existing.get(body) != Ok(true);
            return new
                .bodies
                .iter()
                .find(is_no_body)
                .map_or(Ok(()), |body| Err(format!("entity {body} is not a body").into()));
        };
        let id = self.world.join(self.build_joint(new, [a, b], components)?)?;
        let mut link = JointLink { id, applied: Joint { length: None, target: None, ..new.clone() } };
        if let Err(error) = adjust(&mut self.world, &mut link, new) {
            self.world.unjoin(id)?;
            return Err(error);
        }
        if let Some(old) = self.links.joints.insert(entity, link).filter(|_| is_current) {
            self.world.unjoin(old.id)?;
        }
        Ok(())
    }

    fn build_joint(
        &self,
        joint: &Joint<D>,
        [a, b]: [BodyId; 2],
        components: &ComponentQueries<D>,
    ) -> Result<carom::Joint<D>, carom::Error> {
        let poses = [self.world.body(a)?.pose(), self.world.body(b)?.pose()];
        let [anchor_a, anchor] = [0, 1].map(|side| {
            let in_body = components.point_in_body(joint.bodies[side], D::to_vec3(joint.anchors[side]));
            poses[side].transform_point(D::from_vec3(in_body))
        });
        let mirror = components.scale(joint.bodies[0]).signum();
        let turn = |vector| D::from_vec3(rotate(D::to_quat(poses[0].rotation), D::to_vec3(vector) * mirror));
        let length = joint.length.unwrap_or_else(|| D::to_vec3(anchor - anchor_a).length());
        let mut built = match joint.kind {
            JointKind::Hinge => carom::Joint::hinge(a, b, anchor),
            JointKind::Ball => carom::Joint::ball(a, b, anchor),
            JointKind::Slider => carom::Joint::slider(a, b, anchor, turn(joint.direction)),
            JointKind::Wheel => carom::Joint::wheel(a, b, anchor, turn(joint.direction)),
            JointKind::Rod => carom::Joint::rod(a, b, anchor_a, anchor),
            JointKind::Rope => carom::Joint::rope(a, b, anchor_a, anchor, length),
            JointKind::Spring => carom::Joint::spring(a, b, anchor_a, anchor, length, 0.0, 0.0),
            JointKind::Drag => carom::Joint::drag(b, anchor),
            _ => carom::Joint::weld(a, b, anchor),
        };
        let turns = matches!(joint.kind, JointKind::Hinge | JointKind::Ball | JointKind::Wheel);
        let default_axis = (turns && D::DIMENSIONS == 3).then(|| D::from_vec3(Vec3::Z));
        built = joint.axis.or(default_axis).map(turn).into_iter().fold(built, carom::Joint::axis);
        built = joint.cone.into_iter().fold(built, carom::Joint::cone);
        built = joint.limits.into_iter().fold(built, |built, (low, high)| built.limits(low, high));
        built = joint.motor.into_iter().fold(built, |built, (speed, force)| built.motor(speed, force));
        built = joint.spring.into_iter().fold(built, |built, (stiffness, damping)| built.sprung(stiffness, damping));
        Ok(built.breaks_at(joint.strength.0, joint.strength.1).collide(joint.collide))
    }
}

/// Applies every good field of a changed joint, and gives the first bad one's error.
fn adjust<D: Dimension>(world: &mut carom::World<D>, link: &mut JointLink<D>, new: &Joint<D>) -> SyncResult {
    let mut joint = world.joint_mut(link.id)?;
    let mut outcome = Ok(());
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
    Ok(outcome?)
}
