//! What ten times the balls cost Carom.

use anyhow::Result;
use carom_bench::scenes::{Entry, Size};

use crate::harness::engines::{Contender, Runners};
use crate::harness::page::{figure, head, row};

/// Each scene and its steps: enough for a pit's balls to land and pile up.
const SCENES: [(&str, usize); 4] = [("ball_pit_2d", 200), ("ball_pit_3d", 100), ("gas_2d", 60), ("gas_3d", 60)];
const GROWTH: f32 = 10.0;

pub fn report(runners: &Runners, size: &Size) -> Result<String> {
    let mut table = head(&["scene"], &["steps", "bodies", "mean step, ms", "ratio", "peak memory, MB", "ratio"]);
    for (name, steps) in SCENES {
        let entry = Entry::named(name).map_err(anyhow::Error::msg)?;
        let steps = size.steps_for(steps);
        let run = |scale| -> Result<_> {
            let (mut scene, _) = entry.build(&Size { scale, steps: Some(steps), ..*size });
            scene.sample_interval = steps;
            let timing = runners.run(Contender::Carom, &scene, 1)?.timing;
            let megabytes = timing.peak_memory.map_or(f64::NAN, |bytes| bytes as f64 / 1e6);
            Ok([scene.bodies.len() as f64, timing.mean().as_secs_f64() * 1e3, megabytes])
        };
        let (small, large) = (run(size.scale)?, run(size.scale * GROWTH)?);
        let both = |at: usize| format!("{} → {}", figure(small[at]), figure(large[at]));
        let ratio = |at: usize| format!("**{:.1}**", large[at] / small[at]);
        table += &row([name.to_owned(), steps.to_string(), both(0), both(1), ratio(1), both(2), ratio(2)]);
    }
    Ok(table)
}
