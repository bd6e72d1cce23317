//! From values to a file's bytes.

use std::collections::HashMap;
use std::marker::PhantomData;

use crate::{Format, Stored};

/// A file of the format `F` that is being written.
pub struct Writer<F> {
    pub(crate) bytes: Vec<u8>,
    /// The number of each shared value that has been written, by its address.
    shared: HashMap<usize, usize>,
    format: PhantomData<F>,
}

impl<F: Format> Writer<F> {
    /// Starts a file with the mark by which its format is recognised.
    pub fn new(mark: &[u8]) -> Self {
        Self { bytes: mark.to_vec(), shared: HashMap::new(), format: PhantomData }
    }

    /// Appends a value.
    pub fn put<T: Stored<F>>(&mut self, value: &T) -> &mut Self {
        value.write(self);
        self
    }

    /// Appends a length and that many items.
    pub fn list<T: Stored<F>>(&mut self, items: &[T]) {
        self.list_with(items, T::write);
    }

    /// Appends a length and that many items, each with `write`.
    pub fn list_with<T>(&mut self, items: &[T], write: impl Fn(&T, &mut Self)) {
        self.put(&items.len());
        items.iter().for_each(|item| write(item, self));
    }

    /// Calls `write` only for the first value that holds `data`, so that a mesh used a hundred times is stored once.
    ///
    /// That value follows a 0. Each later one is only the number of the shared value, counted from 1.
    pub fn shared<T>(&mut self, data: &[T], write: impl FnOnce(&mut Self)) {
        let earlier = self.shared.get(&data.as_ptr().addr()).copied();
        self.put(&earlier.unwrap_or(0));
        if earlier.is_none() {
            write(self);
            self.shared.insert(data.as_ptr().addr(), self.shared.len() + 1);
        }
    }

    /// Ends the file with its checksum.
    pub fn finish(mut self) -> Vec<u8> {
        self.put(&crc32fast::hash(&self.bytes));
        self.bytes
    }
}
