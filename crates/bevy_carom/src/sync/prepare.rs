//! Applies the pending changes to the engine's worlds, before each step.

use super::{
    changes::PendingChanges,
    queries::ComponentQueries,
    rejections::Rejections,
    worlds::{Home, Worlds},
};
use crate::{base::Dimension, physics::Physics};
use bevy::{platform::collections::HashMap, prelude::*};

/// One world's share of the changes. Each list is in the order in which its entities became physical.
#[derive(Default)]
struct Share {
    gone: Vec<Entity>,
    edited: Vec<Entity>,
    /// Those that were edited in any way, if only in their velocity.
    touched: Vec<Entity>,
}

pub(crate) fn prepare<D: Dimension>(
    mut worlds: Worlds<D>,
    mut changes: ResMut<PendingChanges<D>>,
    components: ComponentQueries<D>,
    mut rejections: Rejections,
) {
    let edited = components.with_descendants(std::mem::take(&mut changes.edited).into_iter());
    let velocity_edited = std::mem::take(&mut changes.velocity_edited);
    let mut shares = HashMap::<Home, Share>::new();
    for entity in changes.in_order(edited.iter().copied().chain(velocity_edited)) {
        if edited.contains(&entity) {
            let home = components.homes.of(entity);
            let old = changes.set_home(entity, home);
            if old != home {
                shares.entry(old).or_default().gone.push(entity);
            }
            shares.entry(home).or_default().edited.push(entity);
        }
        shares.entry(changes.home(entity)).or_default().touched.push(entity);
        if !components.physical.contains(entity) {
            changes.untrack(entity);
        }
    }
    for (home, mut physics) in worlds.iter_mut() {
        physics.apply(&shares.remove(&home).unwrap_or_default(), &components, &mut rejections);
    }
}

impl<D: Dimension> Physics<D> {
    fn apply(&mut self, share: &Share, components: &ComponentQueries<D>, rejections: &mut Rejections) {
        let Share { gone, edited, touched } = share;
        self.evict(gone);
        let refused: Vec<_> = edited.iter().filter(|&&entity| self.sync_body(entity, components).is_err()).collect();
        for &entity in edited {
            rejections.check(entity, "collider", self.sync_collider(entity, components));
        }
        // Try these again. A body with a mesh cannot become dynamic, but its mesh may just have been replaced.
        for &entity in refused {
            rejections.check(entity, "body", self.sync_body(entity, components));
        }
        for &entity in edited {
            let aerodynamics = components.aerodynamics.get(entity).ok();
            rejections.check(entity, "aerodynamics", self.sync_aerodynamics(entity, aerodynamics));
        }
        self.sync_joints(edited, components, rejections);
        // Velocity comes last because it is that of the centre of mass, which the colliders decide.
        for &entity in touched {
            if let Ok(velocity) = components.velocities.get(entity) {
                rejections.check(entity, "velocity", self.sync_velocity(entity, *velocity));
            }
        }
    }
}
