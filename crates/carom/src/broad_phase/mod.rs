//! Finds the colliders whose boxes have begun to overlap.
//!
//! Each collider has one proxy, with its own number. A pair exists exactly while its two boxes overlap.
//! So a pair is new if they overlap now and did not at the last search, and no table of pairs is needed.
//!
//! There are two exceptions. A pair of thinned proxies may be held back, and whoever lowers their
//! thinning must then look for it. A mesh is found by every search, since other facets may be near.

use std::ops::Range;

use crate::base::{IndexSet, Workers};
use crate::math::wide::{self, Wide};
use crate::math::{Aabb, EarlierLeaf, Reach, Space, Tree, scramble};

/// Searching a whole tree costs about as much as a query for one in this many of its proxies.
const PROXIES_PER_QUERY: usize = 6;
/// Nodes in a block of parallel work: a few microseconds.
const NODE_BLOCK: usize = 64;

/// Each has its own tree, so that what does not move costs nothing to keep sorted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TreeKind {
    Awake,
    Asleep,
    Fixed,
}

#[derive(Clone, Copy)]
struct Proxy<D: Space> {
    bounds: Aabb<D>,
    /// The box at the last search.
    searched: Aabb<D>,
    tree_kind: Option<TreeKind>,
    moved: bool,
    is_mesh: bool,
    /// It meets one in two to this power of the other proxies for which this is not zero.
    thinning: u8,
}

#[derive(Default)]
pub struct BroadPhase<D: Space> {
    trees: [Tree<D>; 3],
    proxies: Vec<Proxy<D>>,
    slots: Vec<u32>,
    moved: Vec<u32>,
    thinned: IndexSet,
}
crate::base::reusing_clone!([D: Space] BroadPhase<D>: trees proxies slots moved thinned);

impl<D: Space> BroadPhase<D> {
    #[inline]
    pub fn bounds(&self, id: u32) -> &Aabb<D> {
        &self.proxies[id as usize].bounds
    }

    /// Gives a collider its proxy, which is in no tree until it is [`set`](Self::set).
    pub fn register(&mut self, id: u32, is_mesh: bool) {
        if id as usize >= self.proxies.len() {
            let (bounds, searched) = (Aabb::empty(), Aabb::empty());
            let blank = Proxy { bounds, searched, tree_kind: None, moved: false, is_mesh: false, thinning: 0 };
            self.proxies.resize(id as usize + 1, blank);
            self.slots.resize(id as usize + 1, 0);
        }
        self.proxies[id as usize].is_mesh = is_mesh;
    }

    #[inline]
    pub fn is_mesh(&self, id: u32) -> bool {
        self.proxies[id as usize].is_mesh
    }

    pub fn probe(&self, reach: &mut Reach<D>, visit: &mut dyn FnMut(u32, f64) -> f64) {
        self.trees.iter().for_each(|tree| tree.probe(reach, visit));
    }

    /// Gives the partners that a proxy had at the last search, and that no search will find again.
    pub fn old_partners(&self, id: u32, mut found: impl FnMut(u32)) {
        let searched = &self.proxies[id as usize].searched;
        for tree in &self.trees {
            tree.query(&searched.union(self.bounds(id)), |other| {
                if self.proxies[other as usize].searched.overlaps(searched) {
                    found(other);
                }
            });
        }
    }

    /// Gives a proxy its box.
    #[inline]
    pub fn set(&mut self, id: u32, bounds: Aabb<D>, tree_kind: TreeKind) {
        let proxy = &mut self.proxies[id as usize];
        proxy.bounds = bounds;
        if !std::mem::replace(&mut proxy.moved, true) {
            self.moved.push(id);
        }
        if proxy.tree_kind == Some(tree_kind) {
            self.trees[tree_kind as usize].update(id, &bounds, &self.slots);
        } else {
            self.move_to_tree(id, Some(tree_kind));
        }
    }

    /// Moves a proxy to another tree, with the box it has.
    pub fn move_to_tree(&mut self, id: u32, tree_kind: Option<TreeKind>) {
        let proxy = &mut self.proxies[id as usize];
        if proxy.tree_kind == tree_kind {
            return;
        }
        if let Some(old) = std::mem::replace(&mut proxy.tree_kind, tree_kind) {
            self.trees[old as usize].remove(id, &mut self.slots);
        }
        if let Some(new) = tree_kind {
            self.trees[new as usize].insert(id, &proxy.bounds, &mut self.slots);
        }
    }

    /// The caller removes the proxy's pairs. If it is added again, they are all found anew.
    pub fn remove(&mut self, id: u32) {
        self.move_to_tree(id, None);
        self.set_thinning(id, 0);
        let proxy = &mut self.proxies[id as usize];
        (proxy.bounds, proxy.searched) = (Aabb::empty(), Aabb::empty());
    }

    pub fn maintain(&mut self) {
        self.trees.iter_mut().for_each(|tree| tree.maintain(&mut self.slots));
    }

    /// The proxies to search around.
    pub fn moved(&self) -> &[u32] {
        &self.moved
    }

    /// Readies [`search_nodes`](Self::search_nodes) if so many proxies have moved that it pays, and otherwise empties
    /// `earlier`. A proxy that has moved need not be searched around unless it `may_meet` something.
    pub fn recall_nodes(
        &self,
        earlier: &mut Vec<EarlierLeaf<D>>,
        workers: &mut Workers,
        may_meet: impl Fn(u32) -> bool + Sync,
    ) {
        let tree = &self.trees[TreeKind::Awake as usize];
        let count = if self.moved.len() * PROXIES_PER_QUERY > tree.len() { tree.node_count() } else { 0 };
        earlier.resize_with(count, EarlierLeaf::default);
        let has_moved = |id: u32| self.proxies[id as usize].moved && may_meet(id);
        let searched = |id: u32| if self.is_mesh(id) { Aabb::empty() } else { *self.searched(id) };
        workers.each_chunk(earlier, NODE_BLOCK, |first, earlier| {
            (first..).zip(earlier).for_each(|(node, earlier)| tree.recall(node, earlier, has_moved, searched));
        });
    }

    /// Gives some nodes' share of the new pairs among the awake proxies.
    pub fn search_nodes(
        &self,
        nodes: Range<usize>,
        earlier: &[EarlierLeaf<D>],
        simd: bool,
        found: &mut dyn FnMut([u32; 2]),
    ) {
        #[cfg(target_arch = "x86_64")]
        if let Some(zero) = wide::avx2().filter(|_| simd) {
            return self.search_nodes_in(zero, nodes, earlier, found);
        }
        _ = simd;
        self.search_nodes_in(wide::baseline(), nodes, earlier, found);
    }

    fn search_nodes_in(
        &self,
        zero: impl Wide,
        nodes: Range<usize>,
        earlier: &[EarlierLeaf<D>],
        found: &mut dyn FnMut([u32; 2]),
    ) {
        let mut offer = |ids: [u32; 2]| {
            if ids.iter().any(|&id| self.proxies[id as usize].moved) && !self.holds_back(ids) {
                found(ids);
            }
        };
        zero.enable(
            #[inline(always)]
            || {
                for node in nodes {
                    self.trees[TreeKind::Awake as usize].new_overlaps(zero, node, earlier, &mut offer);
                }
            },
        );
    }

    /// Gives the new partners of one moved proxy. Of two that moved, only one finds the other. Pairs of awake
    /// proxies are left out if they are searched for `by_nodes`.
    #[inline]
    pub fn search(&self, id: u32, by_nodes: bool, mut found: impl FnMut(u32)) {
        let proxy = &self.proxies[id as usize];
        let trees = match proxy.tree_kind {
            None => return,
            Some(TreeKind::Fixed) => &self.trees[..TreeKind::Fixed as usize],
            Some(TreeKind::Awake) if by_nodes => &self.trees[TreeKind::Asleep as usize..],
            Some(_) => &self.trees[..],
        };
        for tree in trees {
            tree.query(&proxy.bounds, |index| {
                let other = &self.proxies[index as usize];
                let is_old = other.searched.overlaps(&proxy.searched) & !(other.is_mesh | proxy.is_mesh);
                if !(other.moved & (index <= id) | is_old) && (proxy.thinning == 0 || !self.holds_back([id, index])) {
                    found(index);
                }
            });
        }
    }

    /// Whether two proxies are thinned, and in different teams.
    #[inline]
    pub fn holds_back(&self, ids: [u32; 2]) -> bool {
        let [a, b] = ids.map(|id| self.proxies[id as usize].thinning);
        a.min(b) > 0 && (scramble(ids[0].into()) ^ scramble(ids[1].into())).trailing_zeros() < a.max(b).into()
    }

    pub fn thinning(&self, id: u32) -> u8 {
        self.proxies[id as usize].thinning
    }

    pub fn set_thinning(&mut self, id: u32, thinning: u8) {
        self.proxies[id as usize].thinning = thinning;
        if thinning > 0 { self.thinned.insert(id) } else { self.thinned.remove(id) }
    }

    /// The thinned proxies, in no order.
    pub fn thinned(&self) -> &[u32] {
        self.thinned.members()
    }

    pub fn proxy_count(&self) -> usize {
        self.trees.iter().map(Tree::len).sum()
    }

    /// A proxy's tree, and whether it has moved since the last search.
    #[inline]
    pub fn standing(&self, id: u32) -> (Option<TreeKind>, bool) {
        (self.proxies[id as usize].tree_kind, self.proxies[id as usize].moved)
    }

    /// Forgets that a proxy has moved, unless `has_moved` says so.
    pub fn retain_moved(&mut self, has_moved: impl Fn(u32) -> bool) {
        self.moved.retain(|&id| {
            self.proxies[id as usize].moved = has_moved(id);
            self.proxies[id as usize].moved
        });
    }

    /// Gives each proxy whose box overlaps `bounds`.
    #[inline]
    pub fn query(&self, bounds: &Aabb<D>, mut found: impl FnMut(u32)) {
        self.trees.iter().for_each(|tree| tree.query(bounds, &mut found));
    }

    /// The same for one tree.
    #[inline]
    pub fn query_tree(&self, tree_kind: TreeKind, bounds: &Aabb<D>, found: impl FnMut(u32)) {
        self.trees[tree_kind as usize].query(bounds, found);
    }

    /// A proxy's box at the last search.
    #[inline]
    pub fn searched(&self, id: u32) -> &Aabb<D> {
        &self.proxies[id as usize].searched
    }

    /// Gives a box to a proxy that has the pairs of the box `searched` already.
    pub fn adopt(&mut self, id: u32, [bounds, searched]: [Aabb<D>; 2], tree_kind: TreeKind) {
        self.set(id, bounds, tree_kind);
        self.proxies[id as usize].searched = searched;
    }

    /// Call when every moved proxy has been searched.
    pub fn finish_search(&mut self) {
        for id in self.moved.drain(..) {
            let proxy = &mut self.proxies[id as usize];
            (proxy.searched, proxy.moved) = (proxy.bounds, false);
        }
    }
}
