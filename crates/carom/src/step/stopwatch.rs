//! Times the stages of a step, where there is a clock.

use std::time::{Duration, Instant};

/// Asking for the time panics on the bare web target.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// When it was started, and when the last lap ended.
pub struct Stopwatch(Option<(Instant, Instant)>);

impl Stopwatch {
    pub fn start(is_wanted: bool) -> Self {
        Self((HAS_CLOCK && is_wanted).then(Instant::now).map(|now| (now, now)))
    }

    /// Adds the time since the last lap to `stage`.
    pub fn lap(&mut self, stage: &mut Duration) {
        if let Some((_, last)) = &mut self.0 {
            let now = Instant::now();
            *stage += now - std::mem::replace(last, now);
        }
    }

    pub fn total(&self) -> Duration {
        self.0.map_or(Duration::ZERO, |(start, last)| last - start)
    }
}
