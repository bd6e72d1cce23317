//! Storage behind generational handles.

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub index: u32,
    pub generation: u32,
}

/// A removed item stays in its slot, unused, until the slot is taken again.
pub struct Arena<T> {
    pub items: Vec<T>,
    /// Odd while the slot is in use.
    generations: Vec<u32>,
    free: Vec<u32>,
}
crate::base::reusing_clone!([T: Clone] Arena<T>: items generations free);

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { items: Vec::new(), generations: Vec::new(), free: Vec::new() }
    }
}

impl<T> Arena<T> {
    pub fn insert(&mut self, item: T) -> u32 {
        let Some(index) = self.free.pop() else {
            self.items.push(item);
            self.generations.push(1);
            return self.items.len() as u32 - 1;
        };
        self.items[index as usize] = item;
        self.generations[index as usize] += 1;
        index
    }

    pub fn remove(&mut self, index: u32) {
        let generation = &mut self.generations[index as usize];
        *generation = generation.wrapping_add(1);
        // A slot that has used up its generations is retired, so no old handle comes back to life.
        if *generation != 0 {
            self.free.push(index);
        }
    }

    #[inline]
    pub fn key(&self, index: u32) -> Key {
        Key { index, generation: self.generations[index as usize] }
    }

    #[inline]
    pub fn find(&self, key: Key) -> Option<u32> {
        (self.generations.get(key.index as usize) == Some(&key.generation) && self.holds(key.index))
            .then_some(key.index)
    }

    #[inline]
    pub fn holds(&self, index: u32) -> bool {
        self.generations.get(index as usize).is_some_and(|generation| generation % 2 == 1)
    }

    /// Each slot's generation, and the free ones in the reverse of the order they will be taken in.
    pub fn slots(&self) -> [&[u32]; 2] {
        [&self.generations, &self.free]
    }

    /// With `blank` in every slot. `None` if a free slot is in use, or is listed twice.
    pub fn with_slots([generations, free]: [Vec<u32>; 2], blank: T) -> Option<Self>
    where
        T: Clone,
    {
        let mut is_free: Vec<bool> = generations.iter().map(|generation| generation % 2 == 0).collect();
        let is_sound = free.iter().all(|&slot| is_free.get_mut(slot as usize).is_some_and(std::mem::take));
        is_sound.then(|| Self { items: vec![blank; generations.len()], generations, free })
    }

    pub fn indices(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.generations).filter(|(_, generation)| *generation % 2 == 1).map(|(index, _)| index)
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;
    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.items[index as usize]
    }
}

pub const NONE: u32 = u32::MAX;
