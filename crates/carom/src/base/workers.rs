//! Worker threads for the many short stages of a step.
//!
//! A step has about a hundred stages of a few microseconds each, so helpers spin between stages and
//! park only between steps. General pools allocate for each job and take longer to join than a
//! stage lasts, so a helper that is borrowed from one is a single task for the whole step.
//! No result depends on which thread ran which block.
#![allow(unsafe_code)]

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, AtomicUsize, fence};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::DisjointSlice;

/// More threads than this seldom pay for their barriers, so the default stops here.
const MOST_DEFAULT_THREADS: usize = 8;
/// Spins before a waiting thread starts to offer its core to others: some tens of microseconds.
const SPINS_BEFORE_YIELD: u32 = 2_000;
/// Spins before an idle helper parks: about a millisecond, longer than a step's serial parts.
const SPINS_BEFORE_PARK: u32 = 4_000;

/// Asking for the time panics on the bare web target.
pub const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

type Job<'a> = &'a (dyn Fn(usize) + Sync);
/// Starts a task on a thread of someone else's pool.
type Spawn = fn(Box<dyn FnOnce() + Send>);

/// On a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Padded<T>(T);

struct Board {
    /// Each thread's share of the unclaimed blocks: the start in the low half, the end in the high.
    shares: Box<[Padded<AtomicU64>]>,
    job: AtomicPtr<Job<'static>>,
    finished: Padded<AtomicUsize>,
    /// Helpers that are parked, or that have gone back to their pool.
    parked: AtomicUsize,
    panicked: AtomicBool,
    closing: AtomicBool,
}

impl Board {
    /// Takes from the front of a thread's own share, whose data is in its cache, and then from the
    /// back of the others'.
    fn claim(&self, thread: usize) -> Option<usize> {
        (0..self.shares.len()).find_map(|offset| {
            let share = &self.shares[(thread + offset) % self.shares.len()].0;
            let taken = share.fetch_update(AcqRel, Acquire, |range| {
                let shrunk = if offset == 0 { range + 1 } else { range.wrapping_sub(1 << 32) };
                (u64::from(range as u32) < range >> 32).then_some(shrunk)
            });
            taken.ok().map(|range| if offset == 0 { range as u32 } else { (range >> 32) as u32 - 1 } as usize)
        })
    }

    /// Runs blocks until none is left, and says whether there were any.
    fn work(&self, thread: usize) -> bool {
        let mut count = 0;
        while let Some(block) = self.claim(thread) {
            // SAFETY: the job is published before its blocks, and `Workers::run` keeps it alive
            // until every claimed block is counted as finished, which this one is not yet.
            let job = unsafe { *self.job.load(Acquire) };
            if catch_unwind(AssertUnwindSafe(|| job(block))).is_err() {
                self.panicked.store(true, Relaxed);
            }
            count += 1;
        }
        if count > 0 {
            self.finished.0.fetch_add(count, Release);
        }
        count > 0
    }

    fn serve(&self, thread: usize, is_borrowed: bool) {
        let mut spins = 0;
        while !self.closing.load(Relaxed) {
            if self.work(thread) {
                spins = 0;
            } else if spins < SPINS_BEFORE_PARK {
                pause(&mut spins);
            } else {
                self.parked.fetch_add(1, SeqCst);
                if is_borrowed {
                    return;
                }
                // A missed wake-up costs only speed: the caller runs whatever is not claimed.
                thread::park();
                self.parked.fetch_sub(1, SeqCst);
                spins = 0;
            }
        }
    }
}

fn pause(spins: &mut u32) {
    *spins = spins.saturating_add(1);
    if *spins < SPINS_BEFORE_YIELD { std::hint::spin_loop() } else { thread::yield_now() }
}

struct Crew {
    board: Arc<Board>,
    helpers: Vec<JoinHandle<()>>,
}

impl Crew {
    fn start(threads: usize, pool: Option<Spawn>) -> Self {
        let board = Arc::new(Board {
            shares: (0..threads).map(|_| Padded::default()).collect(),
            job: AtomicPtr::default(),
            finished: Padded::default(),
            parked: AtomicUsize::new(0),
            panicked: AtomicBool::new(false),
            closing: AtomicBool::new(false),
        });
        // The share of a thread that could not be started is taken by the others.
        let helpers = (1..threads).filter_map(|thread| {
            let board = board.clone();
            let serve = move || board.serve(thread, pool.is_some());
            let Some(spawn) = pool else { return thread::Builder::new().name("carom".into()).spawn(serve).ok() };
            spawn(Box::new(serve));
            None
        });
        Self { helpers: helpers.collect(), board }
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.board.closing.store(true, SeqCst);
        for helper in self.helpers.drain(..) {
            helper.thread().unpark();
            // Helpers catch their panics, so there is nothing to pass on.
            let _ = helper.join();
        }
    }
}

/// Starts its threads when first given more than one block, so that a small world never does.
#[derive(Default)]
pub struct Workers {
    threads: Option<usize>,
    /// How many threads a pool can lend, and how.
    pool: Option<(usize, Spawn)>,
    crew: Option<Crew>,
    /// Spent in stages that were shared, since it was last taken.
    pub shared_time: Duration,
}

impl Clone for Workers {
    fn clone(&self) -> Self {
        Self { crew: None, ..*self }
    }
}

impl Workers {
    pub fn alone() -> Self {
        Self { threads: Some(1), ..Self::default() }
    }

    pub fn set_threads(&mut self, threads: usize) {
        if self.threads != Some(threads) {
            *self = Self { threads: Some(threads), crew: None, ..*self };
        }
    }

    pub fn set_pool(&mut self, size: usize, spawn: Spawn) {
        if self.pool.replace((size, spawn)).is_none_or(|(old, _)| old != size) {
            self.crew = None;
        }
    }

    /// Gives borrowed threads back to their pool.
    pub fn dismiss(&mut self) {
        self.crew.take_if(|crew| crew.helpers.is_empty());
    }

    #[inline]
    pub fn threads(&mut self) -> usize {
        *self.threads.get_or_insert_with(|| {
            thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_DEFAULT_THREADS))
        })
    }

    /// Calls `job` once for each of `0..blocks`, and returns when all calls have.
    pub fn run(&mut self, blocks: usize, job: Job<'_>) {
        if blocks <= 1 || self.threads() == 1 {
            return (0..blocks).for_each(job);
        }
        #[cfg(test)]
        let job: Job<'_> = &super::claims::watched(job);
        let (threads, start) = (self.threads(), HAS_CLOCK.then(Instant::now));
        if self.crew.as_ref().is_some_and(|crew| crew.board.parked.load(Relaxed) > 0) {
            // A borrowed helper that has left cannot be woken, so all are asked for again.
            self.dismiss();
        }
        let pool = self.pool.filter(|&(size, _)| size >= threads - 1).map(|(_, spawn)| spawn);
        let Crew { board, helpers } = self.crew.get_or_insert_with(|| Crew::start(threads, pool));
        board.finished.0.store(0, Relaxed);
        board.job.store(std::ptr::from_ref(&job).cast_mut().cast(), Release);
        for (thread, share) in board.shares.iter().enumerate() {
            let edge = |thread: usize| (blocks * thread).div_ceil(threads) as u64;
            share.0.store(edge(thread) | edge(thread + 1) << 32, Release);
        }
        fence(SeqCst);
        if board.parked.load(Relaxed) > 0 {
            helpers.iter().for_each(|helper| helper.thread().unpark());
        }
        board.work(0);
        let mut spins = 0;
        while board.finished.0.load(Acquire) < blocks {
            pause(&mut spins);
        }
        self.shared_time += start.map_or(Duration::ZERO, |start| start.elapsed());
        assert!(!board.panicked.swap(false, Relaxed), "a physics worker panicked");
    }

    /// Gives `job` each run of `size` items, with the index of its first.
    pub fn each_chunk<T: Send>(&mut self, items: &mut [T], size: usize, job: impl Fn(usize, &mut [T]) + Sync) {
        let (count, items) = (items.len(), DisjointSlice::new(items));
        self.run(count.div_ceil(size), &|block| {
            let first = block * size;
            // SAFETY: `run` gives each block to one call, and the blocks do not overlap.
            job(first, unsafe { items.range(first, size.min(count - first)) });
        });
    }

    /// Splits `0..count` into ranges of `size`. Each reports into its own list of `output`.
    pub fn each_range<M: Send>(
        &mut self,
        count: usize,
        size: usize,
        output: &mut ThreadOutput<M>,
        job: impl Fn(Range<usize>, &mut Vec<M>) + Sync,
    ) {
        let blocks = count.div_ceil(size);
        output.open(blocks, size);
        let lists = DisjointSlice::new(&mut output.lists);
        self.run(blocks, &|block| {
            // SAFETY: `run` gives each block to one call.
            let list = unsafe { lists.item(block) };
            job(block * size..count.min((block + 1) * size), &mut list.0);
        });
    }
}

/// What the blocks of a parallel stage report, read back in block order.
pub struct ThreadOutput<M> {
    lists: Vec<Padded<Vec<M>>>,
    used: usize,
}

impl<M> Default for ThreadOutput<M> {
    fn default() -> Self {
        Self { lists: Vec::new(), used: 0 }
    }
}

impl<M> ThreadOutput<M> {
    fn open(&mut self, blocks: usize, capacity: usize) {
        if self.lists.len() < blocks {
            self.lists.resize_with(blocks, || Padded(Vec::with_capacity(capacity)));
        }
        self.lists[..blocks].iter_mut().for_each(|list| list.0.clear());
        self.used = blocks;
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &M> {
        self.lists[..self.used].iter().flat_map(|list| &list.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_visited_once_and_mail_keeps_its_order() {
        let (mut workers, mut output) = (Workers::default(), ThreadOutput::default());
        workers.set_threads(3);
        for _ in 0..200 {
            workers.each_range(1000, 7, &mut output, |range, list| list.extend(range));
            assert!(output.iter().copied().eq(0..1000));
        }
    }

    #[test]
    fn helpers_are_borrowed_only_from_a_pool_that_has_enough() {
        static BORROWED: AtomicUsize = AtomicUsize::new(0);
        let lend: Spawn = |task| {
            BORROWED.fetch_add(1, Relaxed);
            thread::spawn(task);
        };
        // The last pool is so busy that it never starts a task.
        for (size, spawn, borrows) in [(1, lend, false), (2, lend, true), (2, drop as Spawn, false)] {
            let (mut workers, mut output) = (Workers::default(), ThreadOutput::default());
            workers.set_threads(3);
            workers.set_pool(size, spawn);
            for _ in 0..20 {
                workers.each_range(1000, 7, &mut output, |range, list| list.extend(range));
                assert!(output.iter().copied().eq(0..1000));
                workers.dismiss();
            }
            assert_eq!(BORROWED.swap(0, Relaxed), if borrows { 40 } else { 0 });
        }
    }

    #[test]
    #[should_panic(expected = "a physics worker panicked")]
    fn a_panic_in_a_block_reaches_the_caller() {
        let mut workers = Workers::default();
        workers.set_threads(2);
        workers.run(8, &|block| assert_ne!(block, 7));
    }
}
