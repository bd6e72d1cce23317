//! Applies the pending changes to the engine's world, before each step.

use super::{changes::PendingChanges, queries::ComponentQueries, rejections::Rejections};
use crate::{base::Dimension, physics::Physics};
use bevy::prelude::*;

pub(crate) fn prepare<D: Dimension>(
    mut physics: ResMut<Physics<D>>,
    mut changes: ResMut<PendingChanges<D>>,
    components: ComponentQueries<D>,
    mut rejections: Rejections,
) {
    let physics = &mut *physics;
    let edited = components.with_descendants(std::mem::take(&mut changes.edited).into_iter());
    let velocity_edited = std::mem::take(&mut changes.velocity_edited);
    let entities = changes.in_order(edited.iter().copied());

    let refused: Vec<_> = entities.iter().filter(|&&entity| physics.sync_body(entity, &components).is_err()).collect();
    for &entity in &entities {
        rejections.check(entity, "collider", physics.sync_collider(entity, &components));
    }
    // Try these again. A body with a mesh cannot become dynamic, but its mesh may just have been replaced.
    for &entity in refused {
        rejections.check(entity, "body", physics.sync_body(entity, &components));
    }
    for &entity in &entities {
        rejections.check(
            entity,
            "aerodynamics",
            physics.sync_aerodynamics(entity, components.aerodynamics.get(entity).ok()),
        );
    }
    physics.sync_joints(&entities, &components, &mut rejections);
    // Velocity comes last because it is that of the centre of mass, which the colliders decide.
    for entity in changes.in_order(edited.into_iter().chain(velocity_edited)) {
        if let Ok(velocity) = components.velocities.get(entity) {
            rejections.check(entity, "velocity", physics.sync_velocity(entity, *velocity));
        }
    }
    for entity in entities.into_iter().filter(|&entity| !components.physical.contains(entity)) {
        changes.untrack(entity);
    }
}
