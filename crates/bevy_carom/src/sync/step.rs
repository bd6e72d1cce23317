//! Steps the engine.

use super::{clock::step_seconds, hooks::Hooks};
use crate::{base::Dimension, physics::Physics};
use bevy::prelude::*;

pub(crate) fn step<D: Dimension>(world: &mut World) {
    let dt = step_seconds(world.resource::<Time>().delta());
    let mut hooks = std::mem::take(&mut *world.resource_mut::<Hooks<D>>());
    let outcome = world.resource_scope(|world, physics: Mut<Physics<D>>| {
        let Physics { world: engine, links } = physics.into_inner();
        if hooks.systems.is_empty() {
            return engine.step(dt);
        }
        let outcome = engine.step_with(dt, |meeting| hooks.call(meeting, links, world));
        for &entity in &hooks.to_despawn {
            // Unlink it now, because the engine may give its slot to the next body spawned.
            if let Some(id) = links.remove_body(entity) {
                // A later hook may have cancelled the impact that was to remove it.
                engine.remove(id).ok();
            }
        }
        outcome
    });
    if let Err(cause) = outcome {
        error_once!("the physics cannot step: {cause}");
    }
    *world.resource_mut::<Hooks<D>>() = hooks;
}
