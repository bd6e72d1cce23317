//! What Linux knows about this process. Elsewhere every answer is empty.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

/// The memory that it holds now.
pub fn resident_bytes() -> Option<u64> {
    status_bytes("VmRSS:")
}

pub fn peak_resident_bytes() -> Option<u64> {
    status_bytes("VmHWM:")
}

fn status_bytes(key: &str) -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let value = status.lines().find_map(|line| line.strip_prefix(key))?;
    Some(first_number(value)? * 1024)
}

fn first_number(text: &str) -> Option<u64> {
    text.split_whitespace().next()?.parse().ok()
}

/// The processor time of each thread so far.
#[derive(Default)]
pub struct ThreadTimes(BTreeMap<PathBuf, Duration>);

impl ThreadTimes {
    pub fn now() -> Self {
        let tasks = fs::read_dir("/proc/self/task").into_iter().flatten();
        let times = tasks.filter_map(|task| {
            let path = task.ok()?.path().join("schedstat");
            let nanoseconds = first_number(&fs::read_to_string(&path).ok()?)?;
            Some((path, Duration::from_nanos(nanoseconds)))
        });
        Self(times.collect())
    }

    pub fn since(&self, earlier: &Self) -> Vec<Duration> {
        let before = |thread| earlier.0.get(thread).copied().unwrap_or_default();
        let spent = self.0.iter().map(|(t, time)| time.saturating_sub(before(t)));
        spent.collect()
    }
}
