//! The step itself, and the systems that a game has called from inside it.

use crate::{
    Dimension, Physics,
    physics::{Links, Party},
    sealed::Sealed,
};
use bevy::{
    ecs::system::{BoxedSystem, RunSystemError},
    prelude::*,
};
use std::time::Duration;

/// Two colliders about to bounce, or to rest on each other: the first parameter of a hook.
///
/// Pairs come in either order; [`Meeting::seen_by`] puts a body first. Positions and velocities are
/// those of this instant, while components still hold those of the step's start.
pub struct Meeting<'a, D: Dimension> {
    inner: &'a mut carom::Meeting<D>,
    parties: [Party; 2],
    flipped: bool,
    doomed: &'a mut Vec<Entity>,
}

impl<D: Dimension> SystemInput for Meeting<'_, D> {
    type Param<'i> = Meeting<'i, D>;
    type Inner<'i> = Meeting<'i, D>;

    fn wrap(this: Self::Inner<'_>) -> Self::Param<'_> {
        this
    }
}

impl<'a, D: Dimension> Meeting<'a, D> {
    /// None if either side has no entity.
    pub(crate) fn new(inner: &'a mut carom::Meeting<D>, links: &Links<D>, doomed: &'a mut Vec<Entity>) -> Option<Self> {
        Some(Self { parties: links.parties(inner.colliders())?, inner, flipped: false, doomed })
    }

    fn ordered<T>(&self, [a, b]: [T; 2]) -> [T; 2] {
        if self.flipped { [b, a] } else { [a, b] }
    }

    /// The same meeting with its first body one that `wanted` accepts, if either is.
    pub fn seen_by(mut self, wanted: impl Fn(Entity) -> bool) -> Option<Self> {
        self.flipped ^= self.bodies().into_iter().position(wanted)? == 1;
        Some(self)
    }

    /// The two bodies.
    pub fn bodies(&self) -> [Entity; 2] {
        self.ordered(self.parties).map(|party| party.body)
    }

    /// The two colliders.
    pub fn colliders(&self) -> [Entity; 2] {
        self.ordered(self.parties).map(|party| party.collider)
    }

    /// Where the bodies are.
    pub fn positions(&self) -> [D::Vector; 2] {
        self.ordered(self.inner.positions())
    }

    /// The bodies' velocities on arrival.
    pub fn velocities(&self) -> [D::Vector; 2] {
        self.ordered(self.inner.velocities())
    }

    /// True for an impact, false for the start of a resting contact.
    pub fn is_impact(&self) -> bool {
        self.inner.is_impact()
    }

    /// Seconds after the step began.
    pub fn time(&self) -> f32 {
        self.inner.time()
    }

    /// Where they meet, in world space.
    pub fn point(&self) -> D::Vector {
        self.inner.point()
    }

    /// The unit normal, from the first body towards the second.
    pub fn normal(&self) -> D::Vector {
        if self.flipped { -self.inner.normal() } else { self.inner.normal() }
    }

    /// Their closing speed along the normal.
    pub fn speed(&self) -> f32 {
        self.inner.speed()
    }

    /// The friction that will be used.
    pub fn friction(&self) -> f32 {
        self.inner.friction()
    }

    /// The restitution that will be used.
    pub fn restitution(&self) -> f32 {
        self.inner.restitution()
    }

    /// Lets the two pass through each other until they have come apart.
    pub fn cancel(&mut self) {
        self.inner.cancel();
    }

    /// Changes the friction for this meeting.
    pub fn set_friction(&mut self, friction: f32) -> Result {
        Ok(self.inner.set_friction(friction)?)
    }

    /// Changes the restitution for this meeting.
    pub fn set_restitution(&mut self, restitution: f32) -> Result {
        Ok(self.inner.set_restitution(restitution)?)
    }

    /// Has a dynamic body leave this impact at `velocity`, from this instant.
    pub fn set_velocity_after(&mut self, body: Entity, velocity: D::Vector) -> Result {
        Ok(self.inner.set_velocity_after(self.id(body)?, velocity)?)
    }

    /// Lets this impact happen, and takes `body` out of the world from this instant, as for a brick.
    /// Its entity is despawned once the step has been reported.
    pub fn despawn_after(&mut self, body: Entity) -> Result {
        self.inner.remove_after(self.id(body)?)?;
        self.doomed.push(body);
        Ok(())
    }

    fn id(&self, body: Entity) -> Result<carom::BodyId> {
        let side = self.parties.iter().position(|party| party.body == body);
        let side = side.ok_or_else(|| format!("entity {body} is not a body of this meeting"))?;
        Ok(self.inner.bodies()[side])
    }
}

#[derive(Resource, Default)]
pub(crate) struct Hooks<D: Dimension> {
    systems: Vec<BoxedSystem<Meeting<'static, D>>>,
    doomed: Vec<Entity>,
}

/// Adds hooks to an [`App`].
pub trait AddMeetingHook: Sealed {
    /// Runs a system inside the step, before each impact and each new resting contact, so that it
    /// can change or cancel it. Its first parameter is a [`Meeting`]. The rest may be anything but
    /// [`Physics`], and its commands are applied after the step. It may return a [`Result`], whose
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
    fn call(&mut self, inner: &mut carom::Meeting<D>, links: &Links<D>, world: &mut World) {
        for system in &mut self.systems {
            let Some(meeting) = Meeting::new(inner, links, &mut self.doomed) else { return };
            let [a, b] = meeting.bodies();
            if let Err(RunSystemError::Failed(cause)) = system.run_without_applying_deferred(meeting, world) {
                error!("the hook {} failed for entities {a} and {b}: {cause}", system.name());
            }
        }
    }
}

/// A timestep is rounded to whole nanoseconds. This undoes that for a whole number of steps a second,
/// so that 120 Hz gives the same bits here as `world.step(1.0 / 120.0)` does without Bevy.
pub(crate) fn step_seconds(timestep: Duration) -> f32 {
    let exact = timestep.as_secs_f64().recip().round().recip();
    let is_rounding = (exact - timestep.as_secs_f64()).abs() < Duration::from_nanos(1).as_secs_f64();
    if is_rounding { exact as f32 } else { timestep.as_secs_f64() as f32 }
}

pub(crate) fn step<D: Dimension>(world: &mut World) {
    let dt = step_seconds(world.resource::<Time>().delta());
    let mut hooks = std::mem::take(&mut *world.resource_mut::<Hooks<D>>());
    let outcome = world.resource_scope(|world, physics: Mut<Physics<D>>| {
        let Physics { world: engine, links } = physics.into_inner();
        if hooks.systems.is_empty() {
            return engine.step(dt);
        }
        let outcome = engine.step_with(dt, |meeting| hooks.call(meeting, links, world));
        for &entity in &hooks.doomed {
            // The engine may give the body's slot to the next one spawned.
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

/// Runs after the write-back, which would overwrite a hook's commands to a body.
pub(crate) fn apply_hook_commands<D: Dimension>(world: &mut World) {
    let mut systems = std::mem::take(&mut world.resource_mut::<Hooks<D>>().systems);
    systems.iter_mut().for_each(|system| system.apply_deferred(world));
    world.resource_mut::<Hooks<D>>().systems = systems;
}

pub(crate) fn despawn_doomed<D: Dimension>(mut hooks: ResMut<Hooks<D>>, mut commands: Commands) {
    for entity in hooks.doomed.drain(..) {
        commands.entity(entity).try_despawn();
    }
}
