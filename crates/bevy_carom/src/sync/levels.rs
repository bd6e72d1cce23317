//! Makes the colliders that [`LevelColliders`] asks for.

use super::rejections::Rejections;
use crate::components::{Collider, LevelColliders, Solid};
use bevy::{ecs::entity::EntityHashSet, platform::collections::HashMap, prelude::*};
use carom::D3;

type NewMesh = (With<Mesh3d>, Or<(Added<Mesh3d>, Changed<ChildOf>)>);

#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    levels: Query<'w, 's, &'static LevelColliders>,
    new_levels: Query<'w, 's, Entity, Added<LevelColliders>>,
    new_meshes: Query<'w, 's, Entity, NewMesh>,
    bare_meshes: Query<'w, 's, &'static Mesh3d, Without<Collider<D3>>>,
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
    names: Query<'w, 's, &'static Name>,
}

impl Hierarchy<'_, '_> {
    fn upward(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.parents.iter_ancestors(entity))
    }

    fn choose<'a, T>(&self, entity: Entity, choices: &'a [(String, T)]) -> Option<&'a T> {
        let mut names = self.upward(entity).filter_map(|above| self.names.get(above).ok());
        names.find_map(|name| choices.iter().find(|(text, _)| name.contains(text))).map(|(_, choice)| choice)
    }
}

/// `waiting` has the entities whose meshes are still being loaded.
pub(crate) fn furnish(
    mut commands: Commands,
    hierarchy: Hierarchy,
    meshes: Option<Res<Assets<Mesh>>>,
    mut waiting: Local<Vec<Entity>>,
    mut rejections: Rejections,
) {
    let Some(meshes) = meshes.filter(|_| !hierarchy.levels.is_empty()) else { return };
    for root in &hierarchy.new_levels {
        waiting.extend(std::iter::once(root).chain(hierarchy.children.iter_descendants(root)));
    }
    waiting.extend(&hierarchy.new_meshes);
    // A mesh that is used many times is turned into a collider once.
    let (mut seen, mut made) = (EntityHashSet::default(), HashMap::new());
    waiting.retain(|&entity| {
        let level = hierarchy.upward(entity).find_map(|above| hierarchy.levels.get(above).ok());
        let (Some(level), Ok(handle), true) = (level, hierarchy.bare_meshes.get(entity), seen.insert(entity)) else {
            return false;
        };
        let solid = *hierarchy.choose(entity, &level.solids).unwrap_or(&level.usual);
        let Some(mesh) = meshes.get(handle) else { return solid != Solid::None };
        match made.entry((handle.id(), solid as u8)).or_insert_with(|| solid.collider(mesh)) {
            Ok(Some(collider)) => {
                let density = hierarchy.choose(entity, &level.densities).copied();
                commands.entity(entity).try_insert(density.into_iter().fold(collider.clone(), Collider::density));
                if let Some(surface) = hierarchy.choose(entity, &level.surfaces) {
                    commands.entity(entity).try_insert_if_new(surface.clone());
                }
            }
            Ok(None) => {}
            Err(cause) => rejections.check(entity, "mesh", Err(cause)),
        }
        false
    });
}
