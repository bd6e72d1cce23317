//! Makes a pair for each two colliders whose boxes have begun to overlap.
//!
//! A mesh has a pair for each facet that is near the other collider's box. Its own tree finds them
//! whenever either has moved, and those that the other body has already are passed over.

use super::{Callbacks, State};
use crate::base::NONE;
use crate::broad_phase::TreeKind;
use crate::contacts::Pair;
use crate::dynamics::{BodyKind, BoxUpdate, BoxUpdater, Layers};
use crate::math::{Aabb, Dim, Vector};
use crate::tuning::BOX_MARGIN;

/// Two colliders in the order that a pair has them, and a facet of the first or [`NONE`].
pub type NewPair = [u32; 3];

/// Puts them in an order that does not depend on the shape of any tree.
pub fn sort_pairs(found: &mut [NewPair]) {
    found.sort_unstable_by_key(|&[a, b, facet]| u128::from(a) << 64 | u128::from(b) << 32 | u128::from(facet));
}

impl<D: Dim> State<D> {
    /// Fits a collider's box to where it stands, after an edit.
    pub fn box_in_place(&mut self, collider: u32) {
        let collider_sim = &self.colliders[collider];
        let body = &self.bodies[collider_sim.body];
        let (margin, tree_kind) = match body.kind {
            BodyKind::Static => (Vector::zero(), TreeKind::Fixed),
            _ => (Vector::splat(BOX_MARGIN * collider_sim.thickness), TreeKind::Awake),
        };
        let (low, high) = collider_sim.swept_bounds(body, body.path.time);
        self.broad_phase.set(collider, Aabb::around(low - margin, high + margin), tree_kind);
    }

    #[inline]
    pub fn rebox(&mut self, rebox: &BoxUpdate<D>) {
        self.broad_phase.set(rebox.proxy, rebox.bounds, TreeKind::Awake);
    }

    /// Grows a body's boxes around its new path, which lasts `until` then. `updates` is scratch space.
    #[inline]
    pub fn follow_path(&mut self, body: u32, until: f64, updates: &mut Vec<BoxUpdate<D>>) {
        let updater = BoxUpdater { colliders: &self.colliders, broad_phase: &self.broad_phase, dt: until };
        updater.follow(&mut self.bodies[body], &mut self.motion_bounds[body as usize], false, |update| {
            updates.push(update)
        });
        updates.drain(..).for_each(|update| self.rebox(&update));
    }

    /// Adds the pairs that one moved collider has come into.
    #[inline]
    pub fn search_around(&self, collider: u32, found: &mut Vec<NewPair>) {
        // It may have been removed after it moved.
        if self.broad_phase.standing(collider).0.is_some() && self.may_meet(collider) {
            self.broad_phase.search(collider, false, |other| self.propose([collider, other], found));
        }
    }

    /// Whether a collider's layers let it meet anything at all.
    #[inline]
    pub fn may_meet(&self, collider: u32) -> bool {
        self.colliders[collider].layers.meets(Layers::new(u32::MAX, u32::MAX))
    }

    /// Adds the new pairs of two colliders whose boxes overlap.
    #[inline]
    pub fn propose(&self, colliders: [u32; 2], found: &mut Vec<NewPair>) {
        match self.ordered(colliders) {
            Some([a, b]) if self.broad_phase.is_mesh(a) => self.propose_facets([a, b], found),
            Some([a, b]) => found.push([a, b, NONE]),
            None => {}
        }
    }

    /// Adds, in order, each facet of the first collider that is near the second and has no pair with it.
    pub fn propose_facets(&self, [a, b]: [u32; 2], found: &mut Vec<NewPair>) {
        let first = found.len();
        if let Some(mesh) = self.view().swept_mesh(a) {
            mesh.each_near(self.broad_phase.bounds(b), |facet| found.push([a, b, facet]));
        }
        let near = &mut found[first..];
        near.sort_unstable_by_key(|new| new[2]);
        let (mut walk, mut unpaired) = (self.pairs.walk(self.colliders[b].body), near.len());
        while unpaired > 0
            && let Some(pair) = self.pairs.next(&mut walk).map(|id| self.pairs.get(id))
        {
            if pair.colliders == [a, b]
                && let Ok(place) = near.binary_search_by_key(&pair.facet, |new| new[2])
            {
                near[place][0] = NONE;
                unpaired -= 1;
            }
        }
        found.extract_if(first.., |new| new[0] == NONE).for_each(drop);
    }

    /// Two colliders in the order that a pair has them, if they can meet at all.
    #[inline]
    pub fn ordered(&self, colliders: [u32; 2]) -> Option<[u32; 2]> {
        let [a, b] = colliders.map(|collider| &self.colliders[collider]);
        let is_convex = [a, b].map(|collider_sim| collider_sim.geometry.mesh.is_none());
        if a.body == b.body || !a.layers.meets(b.layers) || a.is_sensor & b.is_sensor || is_convex == [false; 2] {
            return None;
        }
        let [rank_a, rank_b] = [(a, 0), (b, 1)].map(|(collider_sim, side)| {
            (is_convex[side], self.bodies[collider_sim.body].is_dynamic(), colliders[side])
        });
        let is_sensed = a.is_sensor | b.is_sensor;
        let is_joined = || !self.joints.items.is_empty() && self.are_joined([a.body, b.body]);
        (is_sensed || (rank_a.1 || rank_b.1) && !is_joined()).then_some(if rank_a < rank_b {
            colliders
        } else {
            [colliders[1], colliders[0]]
        })
    }

    /// Removes a pair whose boxes had parted. If a body has woken since and brought a facet near again,
    /// the search took this pair for that facet's, so a new one is made.
    pub fn remove_parted(&mut self, id: u32) {
        let pair = *self.pairs.get(id);
        self.pairs.remove(id);
        if pair.facet != NONE && self.view().is_near(&pair) {
            self.insert_pair([pair.colliders[0], pair.colliders[1], pair.facet]);
        }
    }

    /// Makes the pairs that a search found.
    pub fn add_pairs(&mut self, found: &mut Vec<NewPair>) {
        self.broad_phase.finish_search();
        self.insert_pairs(found);
    }

    /// Searches around the proxies that have moved, on this thread, and makes the pairs.
    pub fn find_pairs(&mut self, callbacks: &mut Callbacks<'_, D>, found: &mut Vec<NewPair>) {
        if let Some(source) = &mut callbacks.pair_source {
            return source.find_pairs(self, found);
        }
        self.broad_phase.moved().iter().for_each(|&proxy| self.search_around(proxy, found));
        self.add_pairs(found);
    }

    /// Makes the pairs between two bodies that a joint has been holding back.
    pub(super) fn restore_pairs(&mut self, body: u32, other: u32) {
        if self.bodies[body].set_aside {
            return;
        }
        let mut found = Vec::new();
        for &collider in self.bodies[body].colliders.iter().filter(|&&collider| !self.colliders[collider].is_sensor) {
            self.broad_phase.old_partners(collider, |partner| {
                if self.colliders[partner].body == other && !self.colliders[partner].is_sensor {
                    self.propose([collider, partner], &mut found);
                }
            });
        }
        self.insert_pairs(&mut found);
        self.mark_edited(body);
    }

    pub(super) fn insert_pairs(&mut self, found: &mut Vec<NewPair>) {
        sort_pairs(found);
        found.drain(..).for_each(|new| self.insert_pair(new));
    }

    #[inline]
    pub fn insert_pair(&mut self, [a, b, facet]: NewPair) {
        let colliders = [a, b];
        let collider_sims = colliders.map(|collider| &self.colliders[collider]);
        let bodies = collider_sims.map(|collider_sim| collider_sim.body);
        let mut pair = Pair::new(bodies, colliders, facet, !self.bodies[bodies[0]].is_dynamic());
        pair.describe(collider_sims, &self.overrides);
        self.pairs.insert(pair);
        if !bodies.iter().any(|&body| self.awake.contains(body)) || self.has_region(colliders) {
            bodies.into_iter().for_each(|body| self.wake(body));
        }
    }
}
