//! A hash of a long list, which an edit can keep up to date.

use super::scramble;

/// The sum of a hash of each word with its place. So it depends on the list, and not on its history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Digest(pub u64);

impl Digest {
    #[inline]
    pub fn of(words: impl Iterator<Item = u64>) -> Self {
        Self(words.enumerate().fold(0, |sum, (place, word)| sum.wrapping_add(term(place, word))))
    }

    pub fn replace(&mut self, place: usize, old: u64, new: u64) {
        self.0 = self.0.wrapping_sub(term(place, old)).wrapping_add(term(place, new));
    }
}

#[inline]
fn term(place: usize, word: u64) -> u64 {
    scramble(scramble(place as u64) ^ word)
}
