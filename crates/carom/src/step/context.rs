//! A step in progress: what its stages work on, and the clock that times them.

use std::time::Instant;

use crate::base::{HAS_CLOCK, Workers};
use crate::math::Dim;
use crate::world::{Callbacks, State};

/// The times that [`Stats`](crate::contacts::Stats) reports.
#[derive(Clone, Copy)]
pub enum Phase {
    Broad,
    Narrow,
    Solver,
    Queue,
    Sleep,
}

pub struct Step<'a, 'b, D: Dim> {
    pub state: &'a mut State<D>,
    pub workers: &'a mut Workers,
    pub callbacks: Callbacks<'b, D>,
    /// When the last stage ended. A prediction is not timed.
    last_lap: Option<Instant>,
}

impl<'a, 'b, D: Dim> Step<'a, 'b, D> {
    pub fn begin(state: &'a mut State<D>, workers: &'a mut Workers, callbacks: Callbacks<'b, D>, dt: f64) -> Self {
        let last_lap = (HAS_CLOCK && callbacks.pair_source.is_none()).then(Instant::now);
        state.report.open();
        state.history.clear();
        state.dt = dt;
        Self { state, workers, callbacks, last_lap }
    }

    /// Runs a stage, and adds its time to that of `phase`.
    #[inline]
    pub fn timed(&mut self, phase: Phase, stage: impl FnOnce(&mut Self)) {
        stage(self);
        let Some(last) = &mut self.last_lap else { return };
        let (now, stats) = (Instant::now(), &mut self.state.report.stats);
        let lap = now - std::mem::replace(last, now);
        stats.total += lap;
        *match phase {
            Phase::Broad => &mut stats.broad_phase,
            Phase::Narrow => &mut stats.narrow_phase,
            Phase::Solver => &mut stats.solver,
            Phase::Queue => &mut stats.queue,
            Phase::Sleep => &mut stats.sleep,
        } += lap;
    }

    pub fn end(&mut self) {
        let state = &mut *self.state;
        state.time += state.dt;
        state.steps += 1;
        state.report.stats.awake_bodies = state.awake.len();
        state.report.stats.parallel = std::mem::take(&mut self.workers.shared_time);
        state.report.stats.pairs = state.pairs.active().len();
    }
}
