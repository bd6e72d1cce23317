//! Keeps each collider's broad-phase box around its path, and makes the pairs that follow.

use super::{Arena, BodyKind, Fixture, Gauge, Pair, Rigid, State};
use crate::collision::{BroadPhase, Shelf};
use crate::dim::Dim;
use crate::math::{Aabb, Real, Vector};
use crate::tuning::{BOX_LOOKAHEAD, BOX_MARGIN};

/// A box this many times the size that it needs to be is replaced.
const OVERSIZE: f32 = 2.0;

pub struct Rebox<D: Dim> {
    pub collider: u32,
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
        gauge.ahead = body.path.travel(self.dt, body.swing);
        if gauge.odometer + gauge.ahead < body.boxed_until {
            return;
        }
        let mut room = f64::INFINITY;
        for &collider in &body.colliders {
            let (fixture, old) = (&self.colliders[collider], self.broad_phase.bounds(collider));
            let (low, high) = fixture.swept_bounds(body, self.dt);
            let margin = BOX_MARGIN * fixture.thickness;
            let lead = body.path.velocity_at(self.dt).linear * (BOX_LOOKAHEAD * self.dt);
            // A fast body outruns any lead, which would only bring it pairs that it never meets.
            let lead = lead.capped(2.0 * BOX_LOOKAHEAD * fixture.thickness);
            let wanted = Aabb::around(
                low + lead.lowest(Vector::zero()) - Vector::splat(margin),
                high + lead.highest(Vector::zero()) + Vector::splat(margin),
            );
            let room_in_old = old.room_around(low, high);
            if !may_shrink {
                room = 0.0;
                if room_in_old < 0.0 {
                    rebox(Rebox { collider, bounds: wanted.union(old) });
                }
            } else if room_in_old < 0.0 || old.girth() > OVERSIZE * wanted.girth() {
                (room, gauge.reboxed) = (room.at_most(margin), true);
                rebox(Rebox { collider, bounds: wanted });
            } else {
                room = room.at_most(room_in_old);
            }
        }
        body.boxed_until = gauge.odometer + room;
    }
}

impl<D: Dim> State<D> {
    /// Fits a collider's box to where it stands, after an edit.
    pub(super) fn box_in_place(&mut self, collider: u32) {
        let fixture = &self.colliders[collider];
        let body = &self.bodies[fixture.body];
        let (low, high) = fixture.swept_bounds(body, body.path.time);
        let (margin, shelf) = match body.kind {
            BodyKind::Static => (Vector::zero(), Shelf::Fixed),
            _ => (Vector::splat(BOX_MARGIN * fixture.thickness), Shelf::Awake),
        };
        self.broad_phase.set(collider, Aabb::around(low - margin, high + margin), shelf);
    }

    #[inline]
    pub fn rebox(&mut self, rebox: &Rebox<D>) {
        self.broad_phase.set(rebox.collider, rebox.bounds, Shelf::Awake);
    }

    /// Gives the pairs that one moved collider has come into.
    #[inline]
    pub fn search_around(&self, collider: u32, mut found: impl FnMut([u32; 2])) {
        self.broad_phase.search(collider, |other| {
            let (a, b) = (&self.colliders[collider], &self.colliders[other]);
            if a.body != b.body && a.layers.meets(b.layers) {
                match [a.body, b.body].map(|body| self.bodies[body].is_dynamic()) {
                    [true, true] => found([collider.min(other), collider.max(other)]),
                    [false, true] => found([collider, other]),
                    [true, false] => found([other, collider]),
                    [false, false] => {}
                }
            }
        });
    }

    /// Makes the pairs that a search found. They are sorted, so that the trees' shape has no effect.
    pub fn add_pairs(&mut self, found: &mut Vec<[u32; 2]>) {
        self.broad_phase.finish_search();
        found.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        for colliders in found.drain(..) {
            let fixtures = colliders.map(|collider| &self.colliders[collider]);
            let bodies = fixtures.map(|fixture| fixture.body);
            let mut pair = Pair::new(bodies, colliders, !self.bodies[bodies[0]].is_dynamic());
            pair.describe(fixtures);
            self.pairs.insert(pair);
            if !bodies.iter().any(|&body| self.awake.contains(body)) {
                self.wake(bodies[1]);
            }
        }
    }
}

impl Pair {
    /// Takes its size and material from its colliders.
    #[inline]
    pub fn describe<D: Dim>(&mut self, [a, b]: [&Fixture<D>; 2]) {
        self.size = if self.anchored { b.thickness } else { a.thickness.at_most(b.thickness) } as f32;
        self.balls =
            if a.swing == 0.0 && b.swing == 0.0 { [a, b].map(|ball| ball.geometry.radius as f32) } else { [0.0; 2] };
        if !self.vetted {
            self.set_material(a.material.mix(&b.material));
        }
    }
}
