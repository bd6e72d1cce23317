//! Keeps each collider's broad-phase box around its path, and makes the pairs that follow.

use super::{Arena, Backdrop, BodyKind, Fixture, Gauge, Layers, Overrides, Owner, Pair, Rigid, State};
use crate::collision::{BroadPhase, FACET, Shelf};
use crate::dim::Dim;
use crate::math::{Aabb, Real, Vector};
use crate::tuning::{BOX_LOOKAHEAD, BOX_MARGIN};

/// A box this many times the size that it needs to be is replaced.
const OVERSIZE: f32 = 2.0;

pub struct Rebox<D: Dim> {
    pub proxy: u32,
    pub bounds: Aabb<D>,
}

/// What it takes to check a body's boxes.
pub struct Reboxing<'a, D: Dim> {
    pub colliders: &'a Arena<Fixture<D>>,
    pub broad_phase: &'a BroadPhase<D>,
    pub dt: f64,
}

impl<D: Dim> Reboxing<'_, D> {
    /// Takes account of a new path for the rest of the step. Once the step's pairs have been
    /// examined a box may only grow, since no pair can be removed until the next one.
    #[inline]
    pub fn follow(&self, body: &mut Rigid<D>, gauge: &mut Gauge, may_shrink: bool, mut rebox: impl FnMut(Rebox<D>)) {
        gauge.measure(&body.path, self.dt, body.swing);
        if gauge.odometer + gauge.ahead < body.boxed_until {
            return;
        }
        let mut room = f64::INFINITY;
        let fixtures = body.colliders.iter().map(|&collider| &self.colliders[collider]);
        for (fixture, proxy) in fixtures.flat_map(|fixture| fixture.proxies().map(move |proxy| (fixture, proxy))) {
            let (old, (low, high)) = (self.broad_phase.bounds(proxy), fixture.swept_bounds(body, proxy, self.dt));
            let margin = BOX_MARGIN * fixture.thickness;
            let lead = body.path.velocity_at(self.dt).linear * (BOX_LOOKAHEAD * self.dt);
            // A fast body outruns any lead, which would only bring it pairs that it never meets.
            // In a pile that flows, boxes that leap ahead in turn would keep making and breaking pairs.
            let is_buried = gauge.in_pile && !gauge.is_jointed;
            let lead = lead.capped(if is_buried { 0.0 } else { 2.0 * BOX_LOOKAHEAD * fixture.thickness });
            let wanted = Aabb::around(
                low + lead.lowest(Vector::zero()) - Vector::splat(margin),
                high + lead.highest(Vector::zero()) + Vector::splat(margin),
            );
            let room_in_old = old.room_around(low, high);
            if !may_shrink {
                room = 0.0;
                if room_in_old < 0.0 {
                    rebox(Rebox { proxy, bounds: wanted.union(old) });
                }
            } else if room_in_old < 0.0 || old.girth() > OVERSIZE * wanted.girth() {
                (room, gauge.reboxed) = (room.at_most(margin), true);
                rebox(Rebox { proxy, bounds: wanted });
            } else {
                room = room.at_most(room_in_old);
            }
        }
        body.boxed_until = gauge.odometer + room;
    }
}

impl<D: Dim> State<D> {
    /// Fits a collider's box to where it stands, after an edit.
    pub fn box_in_place(&mut self, collider: u32) {
        let fixture = &self.colliders[collider];
        let body = &self.bodies[fixture.body];
        let (margin, shelf) = match body.kind {
            BodyKind::Static => (Vector::zero(), Shelf::Fixed),
            _ => (Vector::splat(BOX_MARGIN * fixture.thickness), Shelf::Awake),
        };
        for proxy in fixture.proxies() {
            let (low, high) = fixture.swept_bounds(body, proxy, body.path.time);
            self.broad_phase.set(proxy, Aabb::around(low - margin, high + margin), shelf);
        }
    }

    #[inline]
    pub fn rebox(&mut self, rebox: &Rebox<D>) {
        self.broad_phase.set(rebox.proxy, rebox.bounds, Shelf::Awake);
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
    pub(super) fn ordered(&self, proxies: [u32; 2]) -> Option<[u32; 2]> {
        let [a, b] = proxies.map(|proxy| &self.colliders[self.broad_phase.collider_of(proxy)]);
        if a.body == b.body
            || !a.layers.meets(b.layers)
            || a.is_sensor & b.is_sensor
            || proxies[0] & proxies[1] >= FACET
        {
            return None;
        }
        let [rank_a, rank_b] = [(a, proxies[0]), (b, proxies[1])]
            .map(|(fixture, proxy)| (proxy < FACET, self.bodies[fixture.body].is_dynamic(), proxy));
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
    pub fn find_pairs(&mut self, backdrop: Option<&mut Backdrop<'_, D>>, found: &mut Vec<[u32; 2]>) {
        if let Some(backdrop) = backdrop {
            return backdrop.find_pairs(self, found);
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
            let fixture = |proxy: u32| &self.colliders[self.broad_phase.collider_of(proxy)];
            self.broad_phase.old_partners(proxy, |partner| {
                if fixture(partner).body == other && !fixture(partner).is_sensor && !fixture(proxy).is_sensor {
                    found.extend(self.ordered([proxy, partner]));
                }
            });
        }
        self.insert_pairs(&mut found);
        self.mark_edited(body);
    }

    fn insert_pairs(&mut self, found: &mut Vec<[u32; 2]>) {
        self.broad_phase.sort(found);
        for proxies in found.drain(..) {
            self.insert_pair(proxies.map(|proxy| self.broad_phase.collider_of(proxy)), proxies[0]);
        }
    }

    #[inline]
    pub(super) fn insert_pair(&mut self, colliders: [u32; 2], proxy: u32) {
        let fixtures = colliders.map(|collider| &self.colliders[collider]);
        let bodies = fixtures.map(|fixture| fixture.body);
        let mut pair = Pair::new(bodies, colliders, proxy, !self.bodies[bodies[0]].is_dynamic());
        pair.describe(fixtures, &self.overrides);
        self.pairs.insert(pair);
        if !bodies.iter().any(|&body| self.awake.contains(body)) {
            bodies.into_iter().for_each(|body| self.wake(body));
        }
    }
}

impl Pair {
    /// Takes its size and material from its colliders.
    #[inline]
    pub fn describe<D: Dim>(&mut self, [a, b]: [&Fixture<D>; 2], overrides: &Overrides) {
        if a.is_sensor || b.is_sensor {
            self.owner = Owner::Sensor;
        }
        self.size =
            if self.anchored && self.owner != Owner::Sensor { b.thickness } else { a.thickness.at_most(b.thickness) }
                as f32;
        self.balls =
            if a.swing == 0.0 && b.swing == 0.0 { [a, b].map(|ball| ball.geometry.radius as f32) } else { [0.0; 2] };
        self.has_extras = a.has_extras || b.has_extras;
        if !self.vetted {
            [self.friction, self.restitution] = overrides.mix(&a.material, &b.material);
            self.hooked = [false; 2];
        }
    }
}
