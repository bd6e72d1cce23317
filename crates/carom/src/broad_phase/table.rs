//! Proxies: what the broad phase sorts. A convex collider is one; a chain or mesh has one a facet.

use std::ops::{Index, IndexMut};

/// Set in the number of a facet's proxy. Any other proxy has the number of its collider.
pub const FACET: u32 = 1 << 31;

/// A value for each proxy.
pub struct Table<T> {
    halves: [Vec<T>; 2],
}
crate::base::reusing_clone!([T: Clone] Table<T>: halves);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { halves: [Vec::new(), Vec::new()] }
    }
}

impl<T: Clone> Table<T> {
    #[inline]
    pub fn make_room(&mut self, proxy: u32, blank: T) {
        let (values, index) = (&mut self.halves[(proxy / FACET) as usize], (proxy % FACET) as usize);
        if index >= values.len() {
            values.resize(index + 1, blank);
        }
    }
}

impl<T> Index<u32> for Table<T> {
    type Output = T;
    #[inline]
    fn index(&self, proxy: u32) -> &T {
        &self.halves[(proxy / FACET) as usize][(proxy % FACET) as usize]
    }
}

impl<T> IndexMut<u32> for Table<T> {
    #[inline]
    fn index_mut(&mut self, proxy: u32) -> &mut T {
        &mut self.halves[(proxy / FACET) as usize][(proxy % FACET) as usize]
    }
}
