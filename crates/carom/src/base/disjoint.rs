//! Lets several threads write disjoint items of one array.
#![allow(unsafe_code)]

use std::marker::PhantomData;

/// A slice that several threads write at once, each to items that the others leave alone.
pub struct DisjointSlice<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
    #[cfg(test)]
    claims: super::claims::Claims,
}

// SAFETY: it hands out only what `&mut [T]` could, split between threads by its callers' promise.
unsafe impl<T: Send> Sync for DisjointSlice<'_, T> {}

#[allow(clippy::mut_from_ref, reason = "that is its purpose")]
impl<'a, T> DisjointSlice<'a, T> {
    pub fn new(items: &'a mut [T]) -> Self {
        Self {
            start: items.as_mut_ptr(),
            len: items.len(),
            borrow: PhantomData,
            #[cfg(test)]
            claims: super::claims::Claims::new(items.len()),
        }
    }

    /// # Safety
    /// Nothing else may use these items while the result lives.
    #[inline(always)]
    pub unsafe fn range(&self, start: usize, count: usize) -> &mut [T] {
        assert!(start <= self.len && count <= self.len - start);
        #[cfg(test)]
        (start..start + count).for_each(|index| self.claims.claim(index));
        // SAFETY: in bounds, as just checked, and exclusive by the caller's promise.
        unsafe { std::slice::from_raw_parts_mut(self.start.add(start), count) }
    }

    /// # Safety
    /// Nothing else may use this item while the result lives.
    #[inline(always)]
    pub unsafe fn item(&self, index: usize) -> &mut T {
        // SAFETY: by the caller's promise.
        unsafe { &mut self.range(index, 1)[0] }
    }

    /// The address of an item. Bounds are checked in the crate's unit tests only.
    #[inline(always)]
    pub fn address(&self, index: usize) -> *mut T {
        #[cfg(test)]
        assert!(index < self.len);
        self.start.wrapping_add(index)
    }

    /// Says that this block of work will write an item through its address. Only unit tests look.
    #[inline(always)]
    pub fn will_write(&self, _index: usize) {
        #[cfg(test)]
        self.claims.claim(_index);
    }
}

#[cfg(test)]
mod tests {
    use super::super::Workers;
    use super::*;

    #[test]
    #[should_panic(expected = "a physics worker panicked")]
    fn two_blocks_that_write_one_item_are_caught() {
        let (mut workers, mut items) = (Workers::default(), [0; 4]);
        let items = DisjointSlice::new(&mut items);
        workers.set_threads(2);
        workers.run(8, &|block| items.will_write(block / 2));
    }
}
