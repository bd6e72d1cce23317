//! Finds the colliders whose boxes have begun to overlap.
//!
//! A pair exists exactly while its two boxes overlap. So a pair is new if they overlap now and did
//! not at the last search, and no table of pairs is needed.

use super::tree::Tree;
use crate::math::{Aabb, Space};

/// Each has its own tree, so that what does not move costs nothing to keep sorted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    Awake,
    Asleep,
    Fixed,
}

#[derive(Clone, Copy)]
struct Proxy<D: Space> {
    bounds: Aabb<D>,
    /// The box at the last search.
    searched: Aabb<D>,
    shelf: Option<Shelf>,
    moved: bool,
}

#[derive(Clone, Default)]
pub struct BroadPhase<D: Space> {
    trees: [Tree<D>; 3],
    proxies: Vec<Proxy<D>>,
    slots: Vec<u32>,
    moved: Vec<u32>,
}

impl<D: Space> BroadPhase<D> {
    #[inline]
    pub fn bounds(&self, collider: u32) -> &Aabb<D> {
        &self.proxies[collider as usize].bounds
    }

    /// Adds a collider, or moves it.
    #[inline]
    pub fn set(&mut self, collider: u32, bounds: Aabb<D>, shelf: Shelf) {
        let index = collider as usize;
        if index >= self.proxies.len() {
            let absent = Proxy { bounds: Aabb::empty(), searched: Aabb::empty(), shelf: None, moved: false };
            self.proxies.resize(index + 1, absent);
            self.slots.resize(index + 1, 0);
        }
        let proxy = &mut self.proxies[index];
        proxy.bounds = bounds;
        if !std::mem::replace(&mut proxy.moved, true) {
            self.moved.push(collider);
        }
        if proxy.shelf == Some(shelf) {
            self.trees[shelf as usize].update(collider, &bounds, &self.slots);
        } else {
            self.shelve(collider, Some(shelf));
        }
    }

    /// Moves a collider to another tree, with the box it has.
    pub fn shelve(&mut self, collider: u32, shelf: Option<Shelf>) {
        let proxy = &mut self.proxies[collider as usize];
        if proxy.shelf == shelf {
            return;
        }
        if let Some(old) = std::mem::replace(&mut proxy.shelf, shelf) {
            self.trees[old as usize].remove(collider, &mut self.slots);
        }
        if let Some(new) = shelf {
            self.trees[new as usize].insert(collider, &proxy.bounds, &mut self.slots);
        }
    }

    /// The caller removes the collider's pairs. If it is added again, they are all found anew.
    pub fn remove(&mut self, collider: u32) {
        self.shelve(collider, None);
        let proxy = &mut self.proxies[collider as usize];
        (proxy.bounds, proxy.searched) = (Aabb::empty(), Aabb::empty());
    }

    pub fn maintain(&mut self) {
        self.trees.iter_mut().for_each(|tree| tree.maintain(&mut self.slots));
    }

    /// The colliders to search around.
    pub fn moved(&self) -> &[u32] {
        &self.moved
    }

    /// Gives the new partners of one moved collider. Of two that moved, only one finds the other.
    #[inline]
    pub fn search(&self, collider: u32, mut found: impl FnMut(u32)) {
        let proxy = &self.proxies[collider as usize];
        let trees = match proxy.shelf {
            None => return,
            Some(Shelf::Fixed) => &self.trees[..Shelf::Fixed as usize],
            Some(_) => &self.trees[..],
        };
        for tree in trees {
            tree.query(&proxy.bounds, |index| {
                let other = &self.proxies[index as usize];
                if !(other.moved & (index <= collider) | other.searched.overlaps(&proxy.searched)) {
                    found(index);
                }
            });
        }
    }

    /// Call when every moved collider has been searched.
    pub fn finish_search(&mut self) {
        for collider in self.moved.drain(..) {
            let proxy = &mut self.proxies[collider as usize];
            (proxy.searched, proxy.moved) = (proxy.bounds, false);
        }
    }
}
