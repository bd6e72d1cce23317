//! Checks, in the crate's unit tests, the promise behind its `unsafe` code: no two blocks of one
//! parallel run write the same item. It does not depend on how the threads happen to interleave.

use std::cell::Cell;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

static RUNS: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// The run in the high half and the block in the low, or zero outside any.
    static BLOCK: Cell<u64> = const { Cell::new(0) };
    /// How many runs this thread has shared with others.
    pub static SHARED_RUNS: Cell<usize> = const { Cell::new(0) };
}

/// Wraps the job of one parallel run, so that each of its claims names its block.
pub fn watched(job: impl Fn(usize) + Sync) -> impl Fn(usize) + Sync {
    let run = RUNS.fetch_add(1, Relaxed) + 1;
    SHARED_RUNS.set(SHARED_RUNS.get() + 1);
    move |block| {
        BLOCK.set(run << 32 | block as u64);
        job(block);
        BLOCK.set(0);
    }
}

/// The last block to have claimed each item.
pub struct Claims(Vec<AtomicU64>);

impl Claims {
    pub fn new(len: usize) -> Self {
        Self((0..len).map(|_| AtomicU64::new(0)).collect())
    }

    pub fn claim(&self, index: usize) {
        let own = BLOCK.get();
        let last = self.0[index].swap(own, Relaxed);
        assert!(last == own || last >> 32 != own >> 32, "two blocks of one run wrote item {index}");
    }
}
