//! Gives bodies their forces, impulses and vehicles' wheels, before the step.

use super::{
    clock::step_seconds,
    rejections::{Rejections, SyncResult},
    worlds::Worlds,
};
use crate::{
    base::{Dimension, rotation::rotate},
    components::{ConstantForce, Vehicle},
    physics::{Physics, Push, PushKind},
};
use bevy::prelude::*;
use carom_vehicle::Controls;

impl<D: Dimension> Physics<D> {
    fn push(&mut self, Push { entity, kind, linear, angular }: Push<D>) -> SyncResult {
        let mut body = self.body_mut(entity).ok_or("it has no body")?;
        let outcome = match kind {
            PushKind::Force => body.apply_force(linear).and_then(|()| body.apply_torque(angular)),
            PushKind::Impulse => body.apply_impulse(linear).and_then(|()| body.apply_angular_impulse(angular)),
        };
        Ok(outcome?)
    }

    /// The entities that have bodies, in an order that does not depend on what else the game puts on them.
    fn in_order<T>(&self, items: impl Iterator<Item = (Entity, T)>) -> Vec<(Entity, T)> {
        let mut items: Vec<_> = items.filter(|(entity, _)| self.links.body(*entity).is_some()).collect();
        items.sort_unstable_by_key(|(entity, _)| self.links.body_slots[entity]);
        items
    }
}

pub(crate) fn push<D: Dimension>(
    mut worlds: Worlds<D>,
    forces: Query<(Entity, Ref<ConstantForce<D>>)>,
    mut rejections: Rejections,
) {
    for (_, mut physics) in worlds.iter_mut() {
        push_in(&mut physics, &forces, &mut rejections);
    }
}

fn push_in<D: Dimension>(
    physics: &mut Physics<D>,
    forces: &Query<(Entity, Ref<ConstantForce<D>>)>,
    rejections: &mut Rejections,
) {
    for push in std::mem::take(&mut physics.links.pushes) {
        let part = if push.kind == PushKind::Force { "force" } else { "impulse" };
        rejections.check(push.entity, part, physics.push(push));
    }
    for (entity, constant) in physics.in_order(forces.iter()) {
        let Some(body) = physics.body(entity) else { continue };
        let (mut linear, mut angular) = (constant.force + constant.acceleration * body.mass(), constant.torque);
        if constant.is_local {
            let turn = D::to_quat(body.rotation());
            linear = D::from_vec3(rotate(turn, D::to_vec3(linear)));
            angular = D::turn_angular(turn, angular);
        }
        if linear != default() || angular != default() {
            let outcome = physics.push(Push { entity, kind: PushKind::Force, linear, angular });
            // A lasting error is logged only once.
            rejections.check(entity, "constant force", if constant.is_changed() { outcome } else { Ok(()) });
        }
    }
}

pub(crate) fn drive_vehicles<D: Dimension>(
    mut worlds: Worlds<D>,
    mut vehicles: Query<(Entity, &mut Vehicle<D>)>,
    time: Res<Time>,
    mut rejections: Rejections,
) {
    for (_, mut physics) in worlds.iter_mut() {
        for (entity, mut vehicle) in physics.in_order(vehicles.iter_mut()) {
            let Some(body) = physics.links.body(entity).map(|link| link.id) else { continue };
            physics.links.mark_dirty(body);
            let controls = Controls::new().throttle(vehicle.throttle).brake(vehicle.brake).steering(vehicle.steering);
            let outcome = vehicle.parts.drive(&mut physics.world, body, controls, step_seconds(time.delta()));
            if !std::mem::replace(&mut vehicle.is_refused, outcome.is_err()) {
                rejections.check(entity, "vehicle", outcome);
            }
        }
    }
}
