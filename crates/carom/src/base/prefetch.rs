//! Asks for memory before it is needed.
//!
//! The bodies, colliders and contacts of a large world do not fit in the cache, and pairs visit them
//! in no order. Waiting for each in turn takes longer than the arithmetic.
#![allow(unsafe_code)]

const CACHE_LINE: usize = 64;

/// Fetches the first `bytes` of an item. It has no effect on any result, and the address may be wrong.
#[inline(always)]
pub fn prefetch_start<T>(item: *const T, bytes: usize) {
    for line in 0..bytes.div_ceil(CACHE_LINE) {
        fetch_line(item.cast::<i8>().wrapping_add(line * CACHE_LINE));
    }
    fetch_line(item.cast::<i8>().wrapping_add(bytes - 1));
}

#[inline(always)]
pub fn prefetch<T>(item: *const T) {
    prefetch_start(item, size_of::<T>());
}

#[inline(always)]
fn fetch_line(_address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, which reads nothing and cannot fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
    }
}
