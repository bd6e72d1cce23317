//! The plugin that runs the simulation.

use crate::{
    base::Dimension,
    components,
    events::{Contact, Crush, Impact, JointEnded, Overlap, Rejected},
    physics::{DEFAULT_GRAVITY, Physics, PhysicsWorld},
    sync::{
        changes::{PendingChanges, Structure, gather_edits, note_change},
        characters,
        clock::ExternalClock,
        forces, hooks, prepare, report, step, touching, transforms,
    },
};
use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

/// Simulates every [`Body`](crate::Body) and [`Collider`](crate::Collider) of one dimension, once
/// per step of [`Time<Fixed>`]. An app may have both dimensions.
pub struct CaromPlugin<D: Dimension> {
    gravity: D::Vector,
}

impl<D: Dimension> CaromPlugin<D> {
    /// A world with this gravity. Any consistent units work, pixels included.
    pub fn new(gravity: D::Vector) -> Self {
        Self { gravity }
    }
}

impl<D: Dimension> Default for CaromPlugin<D> {
    /// A world with gravity 9.81 down y.
    fn default() -> Self {
        Self::new(D::from_vec3(DEFAULT_GRAVITY))
    }
}

/// The plugin's systems, in the order they run. Both dimensions share these sets.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// In [`FixedFirst`]: transforms go back from interpolated poses to true ones.
    Restore,
    /// In [`FixedPostUpdate`]: spawns, edits and despawns reach the engine, and characters are driven.
    Prepare,
    /// In [`FixedPostUpdate`]: the engine steps, and transforms and velocities are updated.
    Step,
    /// In [`FixedPostUpdate`]: messages are written and observers run.
    Report,
    /// In [`RunFixedMainLoop`], after the frame's steps: transforms are interpolated.
    Interpolate,
}

impl<D: Dimension> Plugin for CaromPlugin<D> {
    fn build(&self, app: &mut App) {
        use PhysicsSystems::{Interpolate, Restore};

        add_step::<D, _>(app, FixedPostUpdate, not(resource_exists::<ExternalClock<D>>));
        register_types::<D>(app);
        #[cfg(feature = "mesh")]
        if D::DIMENSIONS == 3 {
            // After scenes are spawned, and before their meshes can be moved to the renderer.
            app.add_systems(PostUpdate, crate::sync::levels::furnish).register_type::<components::LevelColliders>();
        }
        app.insert_resource(Physics::<D>::with_gravity(self.gravity))
            .init_resource::<PendingChanges<D>>()
            .init_resource::<hooks::Hooks<D>>()
            .add_message::<Impact<D>>()
            .add_message::<Contact>()
            .add_message::<Overlap>()
            .add_message::<Crush>()
            .add_message::<JointEnded>()
            .add_message::<Rejected>()
            .add_observer(characters::halt::<D>)
            .add_observer(transforms::restore_before_leaving::<D>)
            .add_observer(note_change::<D, Insert, Structure<D>>)
            .add_observer(note_change::<D, Remove, Structure<D>>)
            .add_systems(FixedFirst, transforms::restore::<D>.in_set(Restore))
            .add_systems(
                RunFixedMainLoop,
                transforms::interpolate::<D>.in_set(Interpolate).in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            );
    }
}

fn register_types<D: Dimension>(app: &mut App) {
    use components::{
        Aerodynamics, Body, Character, Collider, CollidingEntities, ConstantForce, Joint, NoInterpolation, Surface,
        Vehicle, Velocity,
    };

    app.register_type::<Physics<D>>()
        .register_type::<PhysicsWorld<D>>()
        .register_type::<Body<D>>()
        .register_type::<Velocity<D>>()
        .register_type::<ConstantForce<D>>()
        .register_type::<Collider<D>>()
        .register_type::<Surface>()
        .register_type::<Aerodynamics>()
        .register_type::<Joint<D>>()
        .register_type::<Character<D>>()
        .register_type::<Vehicle<D>>()
        .register_type::<CollidingEntities>()
        .register_type::<NoInterpolation>();
}

/// The systems of both dimensions' steps, which share no state and so may run in either order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct EitherDimension;

pub(crate) fn add_step<D: Dimension, M>(app: &mut App, schedule: impl ScheduleLabel, when: impl SystemCondition<M>) {
    use PhysicsSystems::{Prepare, Report, Step};

    // Piped, because handing each small system to another thread takes longer than running it.
    let systems = (
        gather_edits::<D>
            .pipe(prepare::prepare::<D>)
            .pipe(characters::drive::<D>)
            .pipe(forces::push::<D>)
            .pipe(forces::drive_vehicles::<D>)
            .in_set(Prepare),
        step::step::<D>.pipe(transforms::write_back::<D>).pipe(hooks::apply_hook_commands::<D>).in_set(Step),
        touching::list_colliding::<D>
            .pipe(report::collect::<D>)
            .pipe(report::report::<D>)
            .pipe(hooks::despawn_removed::<D>)
            .in_set(Report),
    );
    app.configure_sets(schedule.intern(), (Prepare, Step, Report).chain())
        .add_systems(schedule, systems.in_set(EitherDimension).ambiguous_with(EitherDimension).run_if(when));
}
