//! Finds the components that the game has written to.
//!
//! Bevy keeps no list of them, only a tick for each component, so even a sleeping body's ticks must be read. This
//! tests many at once, where the filter `Changed` tests one at a time.

use bevy::{
    ecs::{change_detection::Tick, query::ArchetypeFilter, system::SystemParam},
    prelude::*,
};

/// Ticks that are tested together. One edit has all of them looked at again.
const BATCH: usize = 256;

#[derive(SystemParam)]
pub(crate) struct Edits<'w, 's, C: Component, F: ArchetypeFilter + 'static = ()> {
    components: Query<'w, 's, (Entity, Ref<'static, C>), F>,
}

impl<C: Component, F: ArchetypeFilter> Edits<'_, '_, C, F> {
    /// Visits each component that has changed since the system last ran.
    pub fn for_each(&self, mut visit: impl FnMut(Entity, &C)) {
        let Ok(tables) = self.components.contiguous_iter() else {
            // The game has a disabling component of its own that is kept in a sparse set.
            let changed = self.components.iter().filter(|(_, component)| component.is_changed());
            return changed.for_each(|(entity, component)| visit(entity, &component));
        };
        for (entities, components) in tables {
            let (last_run, this_run) = (components.last_run_tick(), components.this_run_tick());
            let batches = components.changed_ticks_slice().chunks(BATCH).enumerate();
            for (batch, ticks) in batches.filter(|(_, ticks)| may_be_newer(ticks, last_run, this_run)) {
                for (row, _) in (batch * BATCH..).zip(ticks).filter(|(_, tick)| tick.is_newer_than(last_run, this_run))
                {
                    visit(entities[row], &components[row]);
                }
            }
        }
    }
}

/// Ticks wrap around. A later one makes `last_run - tick` negative, unless the system last ran half a lap ago or more.
fn may_be_newer(ticks: &[Tick], last_run: Tick, this_run: Tick) -> bool {
    let before_last_run = |tick: &Tick| last_run.get().wrapping_sub(tick.get()) as i32;
    before_last_run(&this_run) >= 0 || ticks.iter().fold(0, |signs, tick| signs | before_last_run(tick)) < 0
}
