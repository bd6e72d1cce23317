//! Forces and impulses that are given by entity, and so may come before the entity has a body.

use super::Physics;
use crate::base::Dimension;
use bevy::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PushKind {
    Force,
    Impulse,
}

#[derive(Clone, Copy)]
pub(crate) struct Push<D: Dimension> {
    pub entity: Entity,
    pub kind: PushKind,
    pub linear: D::Vector,
    pub angular: D::Angular,
}

/// Each acts in the next step, after that has taken up spawns and edits. So it works on an entity that was spawned in the
/// same frame. A bad value, or an entity that has no body by then, gives a [`Rejected`](crate::Rejected).
impl<D: Dimension> Physics<D> {
    /// A force at the centre of mass, for one step.
    pub fn apply_force(&mut self, entity: Entity, force: D::Vector) {
        self.links.pushes.push(Push { entity, kind: PushKind::Force, linear: force, angular: default() });
    }

    /// A torque, for one step.
    pub fn apply_torque(&mut self, entity: Entity, torque: D::Angular) {
        self.links.pushes.push(Push { entity, kind: PushKind::Force, linear: default(), angular: torque });
    }

    /// An impulse at the centre of mass.
    pub fn apply_impulse(&mut self, entity: Entity, impulse: D::Vector) {
        self.links.pushes.push(Push { entity, kind: PushKind::Impulse, linear: impulse, angular: default() });
    }

    /// An impulse that only turns it.
    pub fn apply_angular_impulse(&mut self, entity: Entity, impulse: D::Angular) {
        self.links.pushes.push(Push { entity, kind: PushKind::Impulse, linear: default(), angular: impulse });
    }
}
