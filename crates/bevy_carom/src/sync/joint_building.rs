//! Turns a [`Joint`] into the engine's.

use super::queries::ComponentQueries;
use crate::{
    base::{
        Dimension,
        placement::{compose, place, pose_of},
        rotation::rotate,
    },
    components::Joint,
    physics::Physics,
};
use bevy::prelude::*;
use carom::{BodyId, Error, JointKind, Pose};

impl<D: Dimension> Physics<D> {
    /// Its bodies, or a gear's joints, must be in the engine.
    pub(super) fn build_joint(
        &self,
        entity: Entity,
        joint: &Joint<D>,
        components: &ComponentQueries<D>,
    ) -> Result<carom::Joint<D>, Box<dyn std::error::Error>> {
        let gone = || "one of its ends is not in the world";
        let mut built = if joint.kind == JointKind::Gear {
            let [first, second] = joint.bodies.map(|end| self.joint(end).map(|end| end.id()).ok_or_else(gone));
            carom::Joint::gear(first?, second?, joint.ratio)
        } else {
            let [a, b] = joint.bodies.map(|end| self.body(end).ok_or_else(gone));
            let (a, b) = (a?, b?);
            let placed = placed(joint, [a.id(), b.id()], [a.pose(), b.pose()], components);
            let frames = self.frames(entity, joint, components)?;
            frames.into_iter().fold(placed, |built, [on_a, on_b]| built.frames(on_a, on_b))
        };
        built = joint.cone.into_iter().fold(built, carom::Joint::cone);
        built = joint.limits.into_iter().fold(built, |built, (low, high)| built.limits(low, high));
        built = joint.motor.into_iter().fold(built, |built, (speed, force)| built.motor(speed, force));
        built = joint.spring.into_iter().fold(built, |built, (stiffness, damping)| built.sprung(stiffness, damping));
        Ok(built.breaks_at(joint.strength.0, joint.strength.1).collide(joint.collide))
    }

    /// The frames that it was given, or else those that keep the count of the joint that it replaces.
    fn frames(
        &self,
        entity: Entity,
        joint: &Joint<D>,
        components: &ComponentQueries<D>,
    ) -> Result<Option<[Pose<D>; 2]>, Error> {
        use JointKind::{Drag, Gear, Pulley, Rod, Rope, Spring};
        if let Some(frames) = joint.frames {
            let scaled = |side: usize| components.point_in_body(joint.bodies[side], D::to_vec3(frames[side].position));
            return Ok(Some([0, 1].map(|side| Pose::new(D::from_vec3(scaled(side)), frames[side].rotation))));
        }
        let counts = |kind| !matches!(kind, Rod | Rope | Spring | Drag | Gear | Pulley);
        let is_same = |old: &Joint<D>| old.bodies == joint.bodies && counts(old.kind) && counts(joint.kind);
        let Some(old) = self.joint(entity).filter(|_| is_same(&self.links.joints[&entity].applied)) else {
            return Ok(None);
        };

        // Join two stand-ins, posed as the bodies were when the old frames coincided.
        let [on_a, on_b] = old.frames().map(|frame| place(&Transform::IDENTITY, &Transform::IDENTITY, frame));
        let unturn = on_b.rotation.inverse();
        let back = Transform::from_rotation(unturn).with_translation(-rotate(unturn, on_b.translation));
        let (poses, mut stage) = ([default(), pose_of::<D>(&compose(&on_a, &back))], carom::World::new(default()));
        let [a, b] = poses.map(|pose| stage.spawn(carom::Body::fixed().at(pose.position).rotated(pose.rotation)));
        let stand_in = stage.join(placed(joint, [a?, b?], poses, components))?;
        Ok(Some(stage.joint(stand_in)?.frames()))
    }
}

/// A joint without its options, between bodies at these poses.
fn placed<D: Dimension>(
    joint: &Joint<D>,
    [a, b]: [BodyId; 2],
    poses: [Pose<D>; 2],
    components: &ComponentQueries<D>,
) -> carom::Joint<D> {
    let [anchor_a, anchor] = [0, 1].map(|side| {
        let in_body = components.point_in_body(joint.bodies[side], D::to_vec3(joint.anchors[side]));
        poses[side].transform_point(D::from_vec3(in_body))
    });
    let mirror = components.scale(joint.bodies[0]).signum();
    let turn = |vector| D::from_vec3(rotate(D::to_quat(poses[0].rotation), D::to_vec3(vector) * mirror));
    let length = joint.length.unwrap_or_else(|| D::to_vec3(anchor - anchor_a).length());
    let built = match joint.kind {
        JointKind::Hinge => carom::Joint::hinge(a, b, anchor),
        JointKind::Ball => carom::Joint::ball(a, b, anchor),
        JointKind::Slider => carom::Joint::slider(a, b, anchor, turn(joint.direction)),
        JointKind::Wheel => carom::Joint::wheel(a, b, anchor, turn(joint.direction)),
        JointKind::Rod => carom::Joint::rod(a, b, anchor_a, anchor),
        JointKind::Rope => carom::Joint::rope(a, b, anchor_a, anchor, length),
        JointKind::Spring => carom::Joint::spring(a, b, anchor_a, anchor, length, 0.0, 0.0),
        JointKind::Drag => carom::Joint::drag(b, anchor),
        JointKind::Generic => carom::Joint::generic(a, b, anchor, turn(joint.direction)),
        JointKind::Pulley => carom::Joint::pulley(a, b, [anchor_a, anchor], joint.over, joint.ratio),
        _ => carom::Joint::weld(a, b, anchor),
    };
    let turns = matches!(joint.kind, JointKind::Hinge | JointKind::Ball | JointKind::Wheel);
    let default_axis = (turns && D::DIMENSIONS == 3).then(|| D::from_vec3(Vec3::Z));
    joint.axis.or(default_axis).map(turn).into_iter().fold(built, carom::Joint::axis)
}
