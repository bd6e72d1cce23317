//! Puts the systems in their schedules.

use crate::{
    Contact, Crush, Dimension, Impact, JointEnded, Overlap, Physics, Rejected, character, events, hook, prepare,
    roster::{Roster, Structure, gather_edits, note_change},
    transforms,
};
use bevy::prelude::*;

/// Earth's, in m/s².
const DEFAULT_GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);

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
        use PhysicsSystems::*;

        let mut physics = Physics::<D>::new(carom::World::new(default()));
        if let Err(cause) = physics.set_gravity(self.gravity) {
            error!("the physics starts without gravity: {cause}");
        }
        app.insert_resource(physics)
            .init_resource::<Roster<D>>()
            .init_resource::<hook::Hooks<D>>()
            .add_message::<Impact<D>>()
            .add_message::<Contact>()
            .add_message::<Overlap>()
            .add_message::<Crush>()
            .add_message::<JointEnded>()
            .add_message::<Rejected>()
            .add_observer(character::halt::<D>)
            .add_observer(note_change::<D, Insert, Structure<D>>)
            .add_observer(note_change::<D, Remove, Structure<D>>)
            .configure_sets(FixedPostUpdate, (Prepare, Step, Report).chain())
            .add_systems(FixedFirst, transforms::restore::<D>.in_set(Restore))
            .add_systems(
                FixedPostUpdate,
                (
                    (gather_edits::<D>, prepare::prepare::<D>, character::drive::<D>).chain().in_set(Prepare),
                    (hook::step::<D>, transforms::write_back::<D>, hook::apply_hook_commands::<D>).chain().in_set(Step),
                    (events::report_set_aside::<D>, events::report::<D>, hook::despawn_doomed::<D>)
                        .chain()
                        .in_set(Report),
                ),
            )
            .add_systems(
                RunFixedMainLoop,
                transforms::interpolate::<D>.in_set(Interpolate).in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            );
    }
}
