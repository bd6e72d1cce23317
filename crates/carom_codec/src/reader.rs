//! From a file's bytes to values.

use std::any::Any;
use std::marker::PhantomData;

use crate::Stored;

/// A file of the format `F` that is being read.
pub struct Reader<'a, F> {
    file: &'a [u8],
    /// What is left before the checksum.
    pub(crate) unread: &'a [u8],
    /// The shared values that have been read, in order.
    shared: Vec<Box<dyn Any>>,
    format: PhantomData<F>,
}

impl<'a, F> Reader<'a, F> {
    /// Gives `None` unless the file starts with `mark`.
    ///
    /// Read the version before asking [`is_intact`](Self::is_intact), since a newer format may end differently.
    pub fn new(file: &'a [u8], mark: &[u8]) -> Option<Self> {
        let unread = file.strip_prefix(mark)?.split_last_chunk::<4>().map_or(&[][..], |(values, _checksum)| values);
        Some(Self { file, unread, shared: Vec::new(), format: PhantomData })
    }

    /// Whether the file ends with the right checksum.
    pub fn is_intact(&self) -> bool {
        self.file.split_last_chunk().is_some_and(|(rest, &checksum)| crc32fast::hash(rest).to_le_bytes() == checksum)
    }

    /// Whether all its values have been read.
    pub fn is_finished(&self) -> bool {
        self.unread.is_empty()
    }

    /// Reads the next value.
    pub fn get<T: Stored<F>>(&mut self) -> Option<T> {
        T::read(self)
    }

    /// Reads a list of at most `most` items. A false length allocates nothing.
    pub fn list<T: Stored<F>>(&mut self, most: usize) -> Option<Vec<T>> {
        let length = self.get().filter(|&length: &usize| length <= most.min(self.unread.len()))?;
        (0..length).map(|_| self.get()).collect()
    }

    /// Reads what [`Writer::shared`](crate::Writer::shared) wrote: a new value, or a clone of an earlier one.
    pub fn shared<T: Clone + 'static>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if let Some(earlier) = self.get::<usize>()?.checked_sub(1) {
            return self.shared.get(earlier)?.downcast_ref().cloned();
        }
        read(self).inspect(|value| self.shared.push(Box::new(value.clone())))
    }
}
