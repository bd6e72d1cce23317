//! From runs to figures and verdicts.

use std::time::Duration;

use carom_bench::quality::Quality;
use carom_bench::scenes::Entry;
use carom_bench_protocol::Timing;

use super::engines::Contender;

/// One engine's runs of one scene. There is at least one.
pub struct Outcome {
    pub engine: Contender,
    pub quality: Quality,
    pub runs: Vec<Timing>,
}

impl Outcome {
    /// The fastest run's mean, since the rest of the machine can only add time.
    pub fn mean(&self) -> Duration {
        self.runs.iter().map(Timing::mean).min().unwrap_or_default()
    }

    /// How much slower the slowest run was than the fastest, as a share of the fastest.
    pub fn spread(&self) -> Option<f64> {
        let worst = self.runs.iter().map(Timing::mean).max()?;
        (self.runs.len() > 1).then(|| worst.div_duration_f64(self.mean()) - 1.0)
    }

    /// Each step is taken at its best time, so an engine's own spikes stay and the machine's go.
    pub fn slowest(&self) -> Duration {
        let best = |step: usize| self.runs.iter().map(|run| run.steps[step]).min();
        let steps = 0..self.runs[0].steps.len();
        steps.filter_map(best).max().unwrap_or_default()
    }

    pub fn peak_memory(&self) -> Option<u64> {
        self.runs.iter().filter_map(|run| run.peak_memory).max()
    }

    pub fn working_threads(&self) -> Option<usize> {
        self.runs.iter().filter_map(Timing::working_threads).max()
    }
}

/// Every engine on one scene with one thread count.
pub struct Contest {
    pub entry: Entry,
    pub threads: usize,
    pub outcomes: Vec<Outcome>,
    pub failures: Vec<Contender>,
}

/// Carom against the fastest peer.
pub struct Verdict {
    pub peer: Contender,
    /// The peer's time over Carom's.
    pub ratio: f64,
    /// The measures in which Carom's quality is worse. The time counts only if there are none.
    pub shortfalls: Vec<&'static str>,
}

impl Contest {
    pub fn new(entry: Entry, threads: usize) -> Self {
        Self { entry, threads, outcomes: Vec::new(), failures: Vec::new() }
    }

    /// An engine that fails once has no result.
    pub fn fail(&mut self, engine: Contender) {
        self.outcomes.retain(|outcome| outcome.engine != engine);
        self.failures.push(engine);
    }

    fn fastest_peer(&self) -> Option<&Outcome> {
        let peers = self.outcomes.iter().filter(|o| o.engine != Contender::Carom);
        peers.min_by_key(|peer| peer.mean())
    }

    /// The fastest peer's time over this outcome's.
    pub fn ratio(&self, outcome: &Outcome) -> Option<f64> {
        Some(self.fastest_peer()?.mean().div_duration_f64(outcome.mean()))
    }

    pub fn verdict(&self) -> Option<Verdict> {
        let carom = self.outcomes.iter().find(|o| o.engine == Contender::Carom)?;
        let peer = self.fastest_peer()?;
        Some(Verdict {
            peer: peer.engine,
            ratio: self.ratio(carom)?,
            shortfalls: carom.quality.shortfalls(&peer.quality),
        })
    }
}
