//! All the worlds of one dimension, and which of them an entity belongs to.

use crate::{
    base::Dimension,
    physics::{Physics, PhysicsWorld},
};
use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};

/// Names a world: the entity that has the [`PhysicsWorld`], or none for the one in the resource.
pub(crate) type Home = Option<Entity>;

#[derive(SystemParam)]
pub(crate) struct Worlds<'w, 's, D: Dimension> {
    main: ResMut<'w, Physics<D>>,
    pub separate: Query<'w, 's, (Entity, &'static mut PhysicsWorld<D>), Allow<Disabled>>,
}

impl<D: Dimension> Worlds<'_, '_, D> {
    pub fn get(&self, home: Home) -> Option<&Physics<D>> {
        home.map_or(Some(&self.main), |root| self.separate.get(root).ok().map(|(_, world)| &world.physics))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Home, Mut<'_, Physics<D>>)> {
        let separate = self.separate.iter_mut();
        let separate = separate.map(|(root, world)| (Some(root), world.map_unchanged(|world| &mut world.physics)));
        std::iter::once((None, self.main.reborrow())).chain(separate)
    }
}

/// The same, for systems that only read.
#[derive(SystemParam)]
pub(crate) struct WorldsRef<'w, 's, D: Dimension> {
    pub main: Res<'w, Physics<D>>,
    separate: Query<'w, 's, &'static PhysicsWorld<D>, Allow<Disabled>>,
}

impl<D: Dimension> WorldsRef<'_, '_, D> {
    pub fn iter(&self) -> impl Iterator<Item = &Physics<D>> {
        std::iter::once(&*self.main).chain(self.separate.iter().map(|world| &world.physics))
    }
}

#[derive(SystemParam)]
pub(crate) struct Homes<'w, 's, D: Dimension> {
    pub roots: Query<'w, 's, (), (With<PhysicsWorld<D>>, Allow<Disabled>)>,
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
}

impl<D: Dimension> Homes<'_, '_, D> {
    pub fn of(&self, entity: Entity) -> Home {
        self.parents.iter_ancestors(entity).find(|&above| self.roots.contains(above))
    }
}

/// Whether an entity is under a [`PhysicsWorld`], and the main world has nothing of it.
pub(crate) fn is_separate<D: Dimension>(world: &World, entity: Entity) -> bool {
    let parent = |&entity: &Entity| world.get(entity).map(ChildOf::parent);
    std::iter::successors(parent(&entity), parent).any(|above| world.get::<PhysicsWorld<D>>(above).is_some())
        && !world.resource::<Physics<D>>().links.contains(entity)
}

impl<D: Dimension> Physics<D> {
    /// Takes out the entities that have left for another world, or have been despawned.
    pub(super) fn evict(&mut self, entities: &[Entity]) {
        // Joints go first, so that one that leaves with its bodies is not reported as ended.
        for entity in entities {
            self.links.waiting_joints.retain(|waiting| waiting != entity);
            if let Some(link) = self.links.joints.remove(entity) {
                // It is gone already if one of its bodies is.
                self.world.unjoin(link.id).ok();
            }
        }
        for &entity in entities {
            if let Some(id) = self.links.remove_body(entity) {
                self.world.remove(id).ok();
            }
        }
        entities.iter().for_each(|&entity| self.unlink_collider(entity));
    }
}
