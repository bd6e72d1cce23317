//! The game's systems that are called from inside the step.

use crate::{
    base::{Dimension, Sealed},
    params::Meeting,
    physics::Links,
};
use bevy::{
    ecs::system::{BoxedSystem, RunSystemError},
    prelude::*,
};

#[derive(Resource, Default)]
pub(crate) struct Hooks<D: Dimension> {
    pub systems: Vec<BoxedSystem<Meeting<'static, D>>>,
    /// Bodies that a hook removed, whose entities are despawned after the step is reported.
    pub to_despawn: Vec<Entity>,
}

/// Adds hooks to an [`App`].
pub trait AddMeetingHook: Sealed {
    /// Runs a system inside the step, before each impact and each new resting contact, so that it
    /// can change or cancel it. Its first parameter is a [`Meeting`]. The rest may be anything but
    /// [`Physics`](crate::Physics), and its commands are applied after the step. It may return a [`Result`], whose
    /// error is logged. Hooks run in the order they were added.
    fn add_meeting_hook<D: Dimension, M>(&mut self, hook: impl IntoSystem<Meeting<'static, D>, (), M>) -> &mut Self;
}

impl Sealed for App {}

impl AddMeetingHook for App {
    fn add_meeting_hook<D: Dimension, M>(&mut self, hook: impl IntoSystem<Meeting<'static, D>, (), M>) -> &mut Self {
        let mut system = IntoSystem::into_system(hook);
        system.initialize(self.world_mut());
        self.world_mut().get_resource_or_init::<Hooks<D>>().systems.push(Box::new(system));
        self
    }
}

impl<D: Dimension> Hooks<D> {
    pub fn call(&mut self, inner: &mut carom::Meeting<D>, links: &Links<D>, world: &mut World) {
        for system in &mut self.systems {
            let Some(meeting) = Meeting::new(inner, links, &mut self.to_despawn) else { return };
            let [a, b] = meeting.bodies();
            if let Err(RunSystemError::Failed(cause)) = system.run_without_applying_deferred(meeting, world) {
                error!("the hook {} failed for entities {a} and {b}: {cause}", system.name());
            }
        }
    }
}

/// Runs after the write-back, which would overwrite a hook's commands to a body.
pub(crate) fn apply_hook_commands<D: Dimension>(world: &mut World) {
    let mut systems = std::mem::take(&mut world.resource_mut::<Hooks<D>>().systems);
    systems.iter_mut().for_each(|system| system.apply_deferred(world));
    world.resource_mut::<Hooks<D>>().systems = systems;
}

pub(crate) fn despawn_removed<D: Dimension>(mut hooks: ResMut<Hooks<D>>, mut commands: Commands) {
    for entity in hooks.to_despawn.drain(..) {
        commands.entity(entity).try_despawn();
    }
}
