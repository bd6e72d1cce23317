//! The fuzzer behind every test named `fuzz_...`: it damages good files and gives them to a reader.
//!
//! ```text
//! cargo test --workspace fuzz_                                       a second or so each, always the same cases
//! CAROM_FUZZ_SECONDS=600 CAROM_SEED=7 cargo test --workspace fuzz_   ten minutes each, with other cases
//! ```
//!
//! A file that makes its reader panic or hang is saved in the temporary folder.

mod binary;
mod text;

use std::collections::BTreeMap;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

pub use binary::{mutate_bytes, repair_checksum};
pub use fastrand::Rng;
pub use text::{mutate_file, mutate_text};

/// A case takes milliseconds, so no load on the machine explains this.
const HANG: Duration = Duration::from_secs(60);

/// Has `read` try the files that `make` gives, `cases` of them unless `CAROM_FUZZ_SECONDS` is set.
/// `read` says whether it accepted the file, and panics if anything is wrong.
pub fn fuzz(name: &str, cases: u64, mut make: impl FnMut(&mut Rng) -> Vec<u8>, mut read: impl FnMut(&[u8]) -> bool) {
    let (seed, seconds, start) = (setting("CAROM_SEED").unwrap_or(0), setting("CAROM_FUZZ_SECONDS"), Instant::now());
    let goes_on = |case| seconds.map_or(case < cases, |seconds| start.elapsed().as_secs() < seconds);
    let (watchdog, begun) = channel();
    std::thread::spawn(move || watch(begun));

    let (mut accepted, mut refused, mut faults) = (0, 0, BTreeMap::new());
    for case in (0..).take_while(|&case| goes_on(case)) {
        let (file, title) = (make(&mut Rng::with_seed(seed << 32 ^ case)), format!("{name}-{seed}-{case}"));
        watchdog.send((title.clone(), file.clone())).expect("the watchdog outlives the cases");
        match catch_unwind(AssertUnwindSafe(|| read(&file))) {
            Ok(true) => accepted += 1,
            Ok(false) => refused += 1,
            Err(panic) => {
                let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                // One file is kept for each kind of fault.
                let kind = words.unwrap_or_default().replace(|c: char| c.is_ascii_digit(), "");
                faults.entry(kind).or_insert_with(|| (keep(&title, &file), 0)).1 += 1;
            }
        }
    }
    println!("{name}: {accepted} accepted and {refused} refused in {:.1?}", start.elapsed());
    assert!(faults.is_empty(), "{name}: each kind of fault, with its first file and its count: {faults:#?}");
    assert!(accepted > 0 && refused > 0, "{name}: the damage is too light or too heavy to test much");
}

/// Random numbers for a property test, from `CAROM_SEED`. Give each test its own `stream`.
pub fn random(stream: u64) -> Rng {
    Rng::with_seed(setting("CAROM_SEED").unwrap_or(0) << 32 ^ stream)
}

fn setting(variable: &str) -> Option<u64> {
    let value = std::env::var(variable).ok()?;
    Some(value.parse().unwrap_or_else(|_| panic!("{variable} must be a whole number, not {value:?}")))
}

/// Saves a file, and says where.
fn keep(title: &str, file: &[u8]) -> String {
    let path = std::env::temp_dir().join(format!("carom-fuzz-{title}"));
    std::fs::write(&path, file).map_or_else(|cause| format!("{title}: {cause}"), |()| path.display().to_string())
}

/// Ends the process if a case hangs, since a thread cannot be stopped.
fn watch(begun: Receiver<(String, Vec<u8>)>) {
    let mut latest = Default::default();
    loop {
        match begun.recv_timeout(HANG) {
            Ok(case) => latest = case,
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                // The test harness would hold back what `eprintln!` writes.
                let _ = writeln!(std::io::stderr(), "the reader hangs on {}", keep(&latest.0, &latest.1));
                std::process::exit(1);
            }
        }
    }
}

/// Does one kind of damage, and now and then a few.
fn repeat(random: &mut Rng, mut damage: impl FnMut(&mut Rng)) {
    damage(random);
    while random.u8(..3) == 0 {
        damage(random);
    }
}

/// One of the items. There must be some.
pub fn pick<'a, T>(random: &mut Rng, items: &'a [T]) -> &'a T {
    &items[random.usize(..items.len())]
}
