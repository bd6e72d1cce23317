//! The engine's own account of its steps.

use std::fmt;
use std::time::Duration;

use carom::Stats;

/// The sum and the largest value of each figure in [`Stats`].
#[derive(Default)]
pub struct Tally {
    steps: u32,
    rows: Vec<Row>,
}

struct Row {
    name: &'static str,
    sum: f64,
    largest: f64,
}

impl Tally {
    pub fn add(&mut self, stats: &Stats) {
        let ms = |time: Duration| time.as_secs_f64() * 1e3;
        let figures = [
            ("broad phase, ms", ms(stats.broad_phase)),
            ("narrow phase, ms", ms(stats.narrow_phase)),
            ("solver, ms", ms(stats.solver)),
            ("queue, ms", ms(stats.queue)),
            ("sleep, ms", ms(stats.sleep)),
            ("total, ms", ms(stats.total)),
            ("on one thread, ms", ms(stats.total.saturating_sub(stats.parallel))),
            ("awake bodies", stats.awake_bodies as f64),
            ("pairs", stats.pairs as f64),
            ("solver contacts", stats.solver_contacts as f64),
            ("impacts", stats.impacts as f64),
            ("substeps", stats.substeps as f64),
            ("calmed bodies", stats.calmed_bodies as f64),
            ("dulled pairs", stats.dulled_pairs as f64),
            ("stopped bodies", stats.stopped_bodies as f64),
        ];
        if self.rows.is_empty() {
            self.rows.extend(figures.map(|(name, _)| Row { name, sum: 0.0, largest: 0.0 }));
        }
        for (row, (_, value)) in self.rows.iter_mut().zip(figures) {
            row.sum += value;
            row.largest = row.largest.max(value);
        }
        self.steps += 1;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{:18}{:>12}{:>12}", "each step", "mean", "largest")?;
        for Row { name, sum, largest } in &self.rows {
            let mean = sum / f64::from(self.steps);
            writeln!(f, "{name:18}{mean:12.3}{largest:12.3}")?;
        }
        Ok(())
    }
}
