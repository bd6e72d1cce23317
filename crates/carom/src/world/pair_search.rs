//! Makes a pair for each two colliders whose boxes have begun to overlap.

use super::{Callbacks, State};
use crate::broad_phase::{FACET, TreeKind};
use crate::contacts::Pair;
use crate::dynamics::{BodyKind, BoxUpdate, BoxUpdater, Layers};
use crate::math::{Aabb, Dim, Vector};
use crate::tuning::BOX_MARGIN;

impl<D: Dim> State<D> {
    /// Fits a collider's box to where it stands, after an edit.
    pub fn box_in_place(&mut self, collider: u32) {
        let collider_sim = &self.colliders[collider];
        let body = &self.bodies[collider_sim.body];
        let (margin, tree_kind) = match body.kind {
            BodyKind::Static => (Vector::zero(), TreeKind::Fixed),
            _ => (Vector::splat(BOX_MARGIN * collider_sim.thickness), TreeKind::Awake),
        };
        for proxy in collider_sim.proxies() {
            let (low, high) = collider_sim.swept_bounds(body, proxy, body.path.time);
            self.broad_phase.set(proxy, Aabb::around(low - margin, high + margin), tree_kind);
        }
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

    /// Gives the pairs of proxies that one moved proxy has come into.
    #[inline]
    pub fn search_around(&self, proxy: u32, mut found: impl FnMut([u32; 2])) {
        // One that was removed after it moved has no collider.
        if self.broad_phase.standing(proxy).0.is_some()
            && self.colliders[self.broad_phase.collider_of(proxy)].layers.meets(Layers::new(u32::MAX, u32::MAX))
        {
            self.broad_phase.search(proxy, |other| self.ordered([proxy, other]).into_iter().for_each(&mut found));
        }
    }

    /// Two proxies in the order that a pair has them, if they can meet at all.
    #[inline]
    pub fn ordered(&self, proxies: [u32; 2]) -> Option<[u32; 2]> {
        let [a, b] = proxies.map(|proxy| &self.colliders[self.broad_phase.collider_of(proxy)]);
        if a.body == b.body
            || !a.layers.meets(b.layers)
            || a.is_sensor & b.is_sensor
            || proxies[0] & proxies[1] >= FACET
        {
            return None;
        }
        let [rank_a, rank_b] = [(a, proxies[0]), (b, proxies[1])]
            .map(|(collider_sim, proxy)| (proxy < FACET, self.bodies[collider_sim.body].is_dynamic(), proxy));
        let is_sensed = a.is_sensor | b.is_sensor;
        let is_joined = || !self.joints.items.is_empty() && self.are_joined([a.body, b.body]);
        (is_sensed || (rank_a.1 || rank_b.1) && !is_joined()).then_some(if rank_a < rank_b {
            proxies
        } else {
            [proxies[1], proxies[0]]
        })
    }

    /// Makes the pairs that a search found.
    pub fn add_pairs(&mut self, found: &mut Vec<[u32; 2]>) {
        self.broad_phase.finish_search();
        self.insert_pairs(found);
    }

    /// Searches around the proxies that have moved, on this thread, and makes the pairs.
    pub fn find_pairs(&mut self, callbacks: &mut Callbacks<'_, D>, found: &mut Vec<[u32; 2]>) {
        if let Some(source) = &mut callbacks.pair_source {
            return source.find_pairs(self, found);
        }
        self.broad_phase.moved().iter().for_each(|&proxy| self.search_around(proxy, |pair| found.push(pair)));
        self.add_pairs(found);
    }

    /// Makes the pairs between two bodies that a joint has been holding back.
    pub(super) fn restore_pairs(&mut self, body: u32, other: u32) {
        if self.bodies[body].set_aside {
            return;
        }
        let mut found = Vec::new();
        for proxy in self.bodies[body].colliders.iter().flat_map(|&collider| self.colliders[collider].proxies()) {
            let collider_sim = |proxy: u32| &self.colliders[self.broad_phase.collider_of(proxy)];
            self.broad_phase.old_partners(proxy, |partner| {
                if collider_sim(partner).body == other
                    && !collider_sim(partner).is_sensor
                    && !collider_sim(proxy).is_sensor
                {
                    found.extend(self.ordered([proxy, partner]));
                }
            });
        }
        self.insert_pairs(&mut found);
        self.mark_edited(body);
    }

    pub(super) fn insert_pairs(&mut self, found: &mut Vec<[u32; 2]>) {
        self.broad_phase.sort(found);
        for proxies in found.drain(..) {
            self.insert_pair(proxies.map(|proxy| self.broad_phase.collider_of(proxy)), proxies[0]);
        }
    }

    #[inline]
    pub fn insert_pair(&mut self, colliders: [u32; 2], proxy: u32) {
        let collider_sims = colliders.map(|collider| &self.colliders[collider]);
        let bodies = collider_sims.map(|collider_sim| collider_sim.body);
        let mut pair = Pair::new(bodies, colliders, proxy, !self.bodies[bodies[0]].is_dynamic());
        pair.describe(collider_sims, &self.overrides);
        self.pairs.insert(pair);
        if !bodies.iter().any(|&body| self.awake.contains(body)) {
            bodies.into_iter().for_each(|body| self.wake(body));
        }
    }
}
