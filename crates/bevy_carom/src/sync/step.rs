//! Steps the engine.

use super::{clock::step_seconds, hooks::Hooks};
use crate::{
    base::Dimension,
    physics::{Physics, PhysicsWorld},
};
use bevy::{ecs::entity_disabling::Disabled, prelude::*, tasks::ComputeTaskPool};

type Roots<D> = QueryState<Entity, (With<PhysicsWorld<D>>, Allow<Disabled>)>;

pub(crate) fn step<D: Dimension>(world: &mut World, roots: &mut Roots<D>) {
    let mut hooks = std::mem::take(&mut *world.resource_mut::<Hooks<D>>());
    world.resource_scope(|world, mut physics: Mut<Physics<D>>| physics.step(world, &mut hooks));
    for root in roots.iter(world).collect::<Vec<_>>() {
        // Hooks need the whole of Bevy's world, so the component lends its physics out.
        let mut physics = Physics::new(carom::World::new(default()));
        swap(world, root, &mut physics);
        physics.step(world, &mut hooks);
        swap(world, root, &mut physics);
    }
    *world.resource_mut::<Hooks<D>>() = hooks;
}

fn swap<D: Dimension>(world: &mut World, root: Entity, physics: &mut Physics<D>) {
    if let Some(mut separate) = world.get_mut::<PhysicsWorld<D>>(root) {
        std::mem::swap(&mut separate.physics, physics);
    }
}

impl<D: Dimension> Physics<D> {
    fn step(&mut self, world: &mut World, hooks: &mut Hooks<D>) {
        let (Self { world: engine, links }, dt) = (self, step_seconds(world.resource::<Time>().delta()));
        // Without Bevy's feature `multi_threaded`, its pool would run a task on this very thread.
        if let Some(pool) = ComputeTaskPool::try_get().filter(|_| bevy::tasks::cfg::multi_threaded!()) {
            engine.set_thread_pool(pool.thread_num(), |task| ComputeTaskPool::get().spawn(async { task() }).detach());
        }
        let outcome = if hooks.systems.is_empty() {
            engine.step(dt)
        } else {
            engine.step_with(dt, |meeting| hooks.call(meeting, links, world))
        };
        if let Err(cause) = outcome {
            error_once!("the physics cannot step: {cause}");
        }
        for &entity in &hooks.to_despawn {
            // Unlink it now, because the engine may give its slot to the next body spawned.
            if let Some(id) = links.remove_body(entity) {
                // A later hook may have cancelled the impact that was to remove it.
                engine.remove(id).ok();
            }
        }
    }
}
