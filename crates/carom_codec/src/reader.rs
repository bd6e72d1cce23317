//! From a file's bytes to values.

use std::any::Any;
use std::marker::PhantomData;

use crate::{CUT, Format, Read, Stored, invalid, require};

/// A file of the format `F` that is being read.
pub struct Reader<'a, F> {
    /// The version of the format, for the caller to set once it has read that.
    pub version: u32,
    file: &'a [u8],
    /// What is left before the checksum.
    pub(crate) unread: &'a [u8],
    /// The shared values that have been read, in order.
    shared: Vec<Box<dyn Any>>,
    format: PhantomData<F>,
}

impl<'a, F: Format> Reader<'a, F> {
    /// Gives `None` unless the file starts with `mark`.
    ///
    /// Read the version before asking [`is_intact`](Self::is_intact), since a newer format may end differently.
    pub fn new(file: &'a [u8], mark: &[u8]) -> Option<Self> {
        let unread = file.strip_prefix(mark)?.split_last_chunk::<4>().map_or(&[][..], |(values, _checksum)| values);
        Some(Self { version: 0, file, unread, shared: Vec::new(), format: PhantomData })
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
    pub fn get<T: Stored<F>>(&mut self) -> Read<T> {
        T::read(self)
    }

    /// Reads a list of at most `most` items.
    pub fn list<T: Stored<F>>(&mut self, most: usize) -> Read<Vec<T>> {
        self.list_with(most, Self::get)
    }

    /// Reads a list of at most `most` items, each with `read`. Memory is allocated only for items
    /// that are really there, whatever the length says.
    pub fn list_with<T>(&mut self, most: usize, mut read: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let length: usize = self.get()?;
        require(length <= most, "a list's length")?;
        if length > self.unread.len() {
            return Err(CUT.into());
        }
        (0..length).map(|_| read(self)).collect()
    }

    /// Reads what [`Writer::shared`](crate::Writer::shared) wrote: a new value, or a clone of an earlier one.
    pub fn shared<T: Clone + 'static>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        if let Some(earlier) = self.get::<usize>()?.checked_sub(1) {
            let value = self.shared.get(earlier).and_then(|value| value.downcast_ref().cloned());
            return value.ok_or_else(|| invalid("a reference to a shared value"));
        }
        read(self).inspect(|value| self.shared.push(Box::new(value.clone())))
    }
}
