//! Runs the physics under `bevy_ggrs`.

use super::simulation::{PhysicsSystems, add_step};
use crate::{
    base::Dimension,
    physics::{Physics, PhysicsWorld},
    snapshot::Snapshot,
    sync::{changes::PendingChanges, clock::ExternalClock, transforms},
};
use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, GgrsComponentSnapshots, GgrsSchedule, GgrsSnapshots, LoadWorld,
    LoadWorldSystems, RollbackApp, RollbackDespawned, RollbackFrameCount, RollbackFrameRate, RollbackId, SaveWorld,
    SaveWorldSystems,
};
use std::marker::PhantomData;

/// Has `bevy_ggrs` step, save, restore and checksum one dimension's physics. Add it beside
/// [`CaromPlugin`](crate::CaromPlugin) and `GgrsPlugin`, in any order.
///
/// The physics then steps once in each [`GgrsSchedule`] and at no other time. Order your systems there
/// before [`PhysicsSystems::Prepare`] or after [`PhysicsSystems::Report`], and give `Rollback` to the
/// entities that they spawn or despawn. Neither [`Transform`] nor any of this crate's components needs
/// to be registered for rollback.
#[derive(Default)]
pub struct RollbackPlugin<D: Dimension>(PhantomData<D>);

type Saved<D> = GgrsSnapshots<Physics<D>, Snapshot<D>>;

impl<D: Dimension> Plugin for RollbackPlugin<D> {
    fn build(&self, app: &mut App) {
        add_step::<D, _>(app, GgrsSchedule, || true);
        let save = (Saved::<D>::sync_depth, Saved::<D>::discard_old_snapshots, save::<D>).chain();
        let keep_time = keep_time::<D>.before(PhysicsSystems::Interpolate);
        app.init_resource::<ExternalClock<D>>()
            .init_resource::<Saved<D>>()
            .checksum_resource::<Physics<D>>(|physics| physics.world.state_hash())
            .add_observer(|gone: On<Insert, RollbackDespawned>, mut changes: ResMut<PendingChanges<D>>| {
                changes.edited.insert(gone.entity);
            })
            .add_observer(|added: On<Add, PhysicsWorld<D>>| {
                error!("rollback does not restore the PhysicsWorld of entity {}, so peers will differ", added.entity);
            })
            .add_systems(AdvanceWorld, transforms::restore::<D>.in_set(AdvanceWorldSystems::First))
            .add_systems(SaveWorld, transforms::restore::<D>.before(SaveWorldSystems::Checksum))
            .add_systems(SaveWorld, save.in_set(SaveWorldSystems::Snapshot))
            .add_systems(LoadWorld, load::<D>.in_set(LoadWorldSystems::Mapping))
            .add_systems(RunFixedMainLoop, keep_time.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
    }
}

fn save<D: Dimension>(world: &mut World, rolled_back: &mut QueryState<Entity, With<RollbackId>>) {
    let rolled_back: Vec<_> = rolled_back.iter(world).collect();
    let (frame, snapshot) = (world.resource::<RollbackFrameCount>().0, Snapshot::save_with(world, &rolled_back));
    world.resource_mut::<Saved<D>>().push(frame, snapshot);
}

fn load<D: Dimension>(world: &mut World, rolled_back: &mut QueryState<(&RollbackId, Entity)>) {
    let frame = world.resource::<RollbackFrameCount>().0;
    // `RollbackEntityMap` would not do: it is backwards for an entity that an earlier load respawned.
    let then = world.resource::<GgrsComponentSnapshots<Entity>>().get();
    let stand_ins: EntityHashMap<_> =
        rolled_back.iter(world).filter_map(|(id, now)| Some((*then.get(id)?, now))).collect();
    world.resource_scope(|world, mut saved: Mut<Saved<D>>| {
        saved.rollback(frame).get().restore_mapped(world, |entity| stand_ins.get(&entity).copied().unwrap_or(entity));
    });
}

/// The time accumulator of `bevy_ggrs` is private, so this estimates it from the frames that have passed.
fn keep_time<D: Dimension>(
    mut clock: ResMut<ExternalClock<D>>,
    time: Res<Time<Virtual>>,
    frame: Res<RollbackFrameCount>,
    rate: Option<Res<RollbackFrameRate>>,
    mut last_frame: Local<i32>,
) {
    let advanced = frame.0.wrapping_sub(std::mem::replace(&mut *last_frame, frame.0));
    let due = time.delta_secs() * rate.as_deref().copied().unwrap_or_default().0 as f32;
    clock.fraction = (clock.fraction + due - advanced as f32).clamp(0.0, 1.0);
}
