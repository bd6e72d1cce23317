//! Puts the step's times and counts among Bevy's diagnostics.

use crate::{base::Dimension, physics::Physics};
use bevy::{
    diagnostic::{Diagnostic, DiagnosticPath, Diagnostics, RegisterDiagnostic},
    prelude::*,
};
use carom::Stats;
use std::{marker::PhantomData, time::Duration};

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// A name, its unit, and how it is read.
type Measure = (&'static str, &'static str, fn(&Stats) -> f64);

const MEASURES: [Measure; 10] = [
    ("step", "ms", |stats| milliseconds(stats.total)),
    ("broad_phase", "ms", |stats| milliseconds(stats.broad_phase)),
    ("narrow_phase", "ms", |stats| milliseconds(stats.narrow_phase)),
    ("solver", "ms", |stats| milliseconds(stats.solver)),
    ("queue", "ms", |stats| milliseconds(stats.queue)),
    ("awake_bodies", "", |stats| stats.awake_bodies as f64),
    ("pairs", "", |stats| stats.pairs as f64),
    ("contacts", "", |stats| stats.solver_contacts as f64),
    ("impacts", "", |stats| stats.impacts as f64),
    ("stopped_bodies", "", |stats| stats.stopped_bodies as f64),
];

/// Measures the last step of each frame, for `LogDiagnosticsPlugin` or an overlay to show.
///
/// The times, in milliseconds, are `step`, `broad_phase`, `narrow_phase`, `solver` and `queue`. The counts are
/// `awake_bodies`, `pairs`, `contacts`, `impacts` and `stopped_bodies`. See [`Stats`].
#[derive(Default)]
pub struct PhysicsDiagnosticsPlugin<D: Dimension>(PhantomData<D>);

impl<D: Dimension> PhysicsDiagnosticsPlugin<D> {
    /// Where one of them is kept: `carom/2d/step`, for example.
    pub fn path(name: &str) -> DiagnosticPath {
        DiagnosticPath::new(format!("carom/{}d/{name}", D::DIMENSIONS))
    }
}

impl<D: Dimension> Plugin for PhysicsDiagnosticsPlugin<D> {
    fn build(&self, app: &mut App) {
        let paths = MEASURES.map(|(name, ..)| Self::path(name));
        for (path, (_, unit, _)) in paths.iter().zip(MEASURES) {
            app.register_diagnostic(Diagnostic::new(path.clone()).with_suffix(unit));
        }
        let measure = move |physics: Res<Physics<D>>, mut diagnostics: Diagnostics, mut last_step: Local<u64>| {
            if std::mem::replace(&mut *last_step, physics.world.steps()) != *last_step {
                for (path, (.., read)) in paths.iter().zip(MEASURES) {
                    diagnostics.add_measurement(path, || read(physics.world.stats()));
                }
            }
        };
        app.add_systems(Last, measure);
    }
}
