//! A set of indices that keeps its members in a list.

use super::NONE;

/// A list of indices, each at most once. New members go to its end.
#[derive(Default)]
pub struct IndexSet {
    members: Vec<u32>,
    places: Vec<u32>,
}
crate::base::reusing_clone!([] IndexSet: members places);

impl IndexSet {
    #[inline]
    pub fn members(&self) -> &[u32] {
        &self.members
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.members.len()
    }

    #[inline]
    pub fn contains(&self, index: u32) -> bool {
        self.places.get(index as usize).is_some_and(|&place| place != NONE)
    }

    pub fn insert(&mut self, index: u32) {
        if !self.contains(index) {
            self.places.resize(self.places.len().max(index as usize + 1), NONE);
            self.places[index as usize] = self.members.len() as u32;
            self.members.push(index);
        }
    }

    pub fn remove(&mut self, index: u32) {
        if self.contains(index) {
            let place = std::mem::replace(&mut self.places[index as usize], NONE);
            self.members.swap_remove(place as usize);
            if let Some(&moved) = self.members.get(place as usize) {
                self.places[moved as usize] = place;
            }
        }
    }
}
