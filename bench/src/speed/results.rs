//! From runs to figures and verdicts.

use std::collections::BTreeMap;

use carom_bench::quality::Quality;
use carom_bench_protocol::Timing;
use serde::{Deserialize, Serialize};

use crate::harness::engines::Contender;

/// One engine's runs of one scene. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub runs: usize,
    /// Of the fastest run, since the rest of the machine can only add time.
    pub mean: f64,
    /// How much longer the second fastest run took, as a share of `mean`.
    #[serde(default)]
    pub spread: Option<f64>,
    /// Each step is taken at its best time, so an engine's own spikes stay and the machine's go.
    pub slowest: f64,
    /// In bytes.
    pub peak_memory: Option<u64>,
    pub quality: Quality,
}

impl Figures {
    /// There is at least one run.
    pub fn new(runs: &[Timing], quality: Quality) -> Self {
        let best = |step: usize| runs.iter().map(|run| run.steps[step]).min();
        let mut means: Vec<_> = runs.iter().map(|run| run.mean().as_secs_f64()).collect();
        means.sort_by(f64::total_cmp);
        Self {
            runs: runs.len(),
            mean: means[0],
            spread: means.get(1).map(|second| second / means[0] - 1.0),
            slowest: (0..runs[0].steps.len()).filter_map(best).max().unwrap_or_default().as_secs_f64(),
            peak_memory: runs.iter().filter_map(|run| run.peak_memory).max(),
            quality,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Ran(Figures),
    /// The engine lacks what the scene needs.
    Unable,
    Failed,
}

/// Every engine on one scene with one thread count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub scene: String,
    /// Its bodies and its steps, as shares of the usual numbers.
    pub scale: f32,
    pub length: f32,
    pub threads: usize,
    pub outcomes: BTreeMap<Contender, Outcome>,
}

/// A scene whose best two rounds differ by more than this was disturbed, and gets no ratio.
pub const MOST_SPREAD: f64 = 0.1;

/// Carom against the fastest peer. Each ratio is the peer's figure over Carom's.
pub struct Verdict {
    pub peer: Contender,
    pub speed: f64,
    pub slowest: f64,
    /// The greater of the two engines' spreads, once both have run twice.
    pub spread: Option<f64>,
    /// Against Rapier, whichever is the fastest.
    pub memory: Option<f64>,
    /// The measures in which Carom's quality is worse. The time counts only if there are none.
    pub shortfalls: Vec<&'static str>,
}

impl Verdict {
    pub fn is_steady(&self) -> bool {
        self.spread.is_none_or(|spread| spread <= MOST_SPREAD)
    }
}

impl Standing {
    pub fn figures(&self, engine: Contender) -> Option<&Figures> {
        match self.outcomes.get(&engine)? {
            Outcome::Ran(figures) => Some(figures),
            Outcome::Unable | Outcome::Failed => None,
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        let carom = self.figures(Contender::Carom)?;
        let peers = Contender::PEERS.into_iter().filter_map(|peer| Some((peer, self.figures(peer)?)));
        let (peer, fastest) = peers.min_by(|(_, a), (_, b)| a.mean.total_cmp(&b.mean))?;
        let memory = |engine| Some(self.figures(engine)?.peak_memory? as f64);
        Some(Verdict {
            peer,
            speed: fastest.mean / carom.mean,
            slowest: fastest.slowest / carom.slowest,
            spread: fastest.spread.zip(carom.spread).map(|(peer, carom)| peer.max(carom)),
            memory: memory(Contender::Rapier).zip(memory(Contender::Carom)).map(|(rapier, carom)| rapier / carom),
            shortfalls: carom.quality.shortfalls(&fastest.quality),
        })
    }
}

#[test]
fn a_spike_counts_only_if_it_comes_in_every_run() {
    let run = |steps: [u64; 3]| Timing { steps: steps.map(std::time::Duration::from_secs).into(), ..Timing::default() };
    let figures = Figures::new(&[run([1, 5, 30]), run([12, 5, 1])], Quality::default());
    assert_eq!((figures.mean, figures.spread, figures.slowest), (6.0, Some(1.0), 5.0));
}
