//! Passes over all awake bodies or all active pairs, shared among the workers.
#![allow(unsafe_code)]

use super::{Arena, Contact, Fixture, Gauge, Pair, Rigid, State};
use crate::collision::{BroadPhase, Couple, Path};
use crate::dim::Dim;
use crate::math::Vector;
use crate::workers::{Mail, Shared, Workers};

/// Items in a block: several microseconds of work, far more than it costs to hand over.
const BLOCK: usize = 256;

/// What a pass over pairs may read.
#[derive(Clone, Copy)]
pub struct View<'a, D: Dim> {
    pub bodies: &'a Arena<Rigid<D>>,
    pub gauges: &'a [Gauge],
    pub colliders: &'a Arena<Fixture<D>>,
    pub broad_phase: &'a BroadPhase<D>,
    pub dt: f64,
}

impl<'a, D: Dim> View<'a, D> {
    #[inline]
    pub fn gauges(&self, pair: &Pair) -> [&'a Gauge; 2] {
        [&self.gauges[pair.bodies[0] as usize], &self.gauges[pair.bodies[1] as usize]]
    }

    #[inline]
    pub fn bodies(&self, pair: &Pair) -> [&'a Rigid<D>; 2] {
        [&self.bodies[pair.bodies[0]], &self.bodies[pair.bodies[1]]]
    }

    #[inline]
    pub fn colliders(&self, pair: &Pair) -> [&'a Fixture<D>; 2] {
        [&self.colliders[pair.colliders[0]], &self.colliders[pair.colliders[1]]]
    }

    /// The pair's colliders on their bodies' paths. `lifted` hides the seams of level geometry.
    #[inline]
    pub fn couple(&self, pair: &Pair, lifted: bool) -> Couple<'a, D> {
        let [a, b] = self.bodies(pair);
        self.couple_on(pair, [&a.path, &b.path], lifted)
    }

    #[inline]
    pub fn couple_on(&self, pair: &Pair, paths: [&'a Path<D>; 2], lifted: bool) -> Couple<'a, D> {
        let [a, b] = self.colliders(pair);
        let lift = if lifted && pair.anchored { self.bodies[pair.bodies[1]].lift } else { Vector::zero() };
        Couple { a: a.on(paths[0]), b: b.on(paths[1]), lift, size: pair.size.into(), hint: pair.hint }
    }
}

impl<D: Dim> State<D> {
    #[inline]
    pub fn view(&self) -> View<'_, D> {
        View {
            bodies: &self.bodies,
            gauges: &self.gauges,
            colliders: &self.colliders,
            broad_phase: &self.broad_phase,
            dt: self.dt,
        }
    }

    /// Visits the awake bodies, from the `first` in their list on.
    pub fn each_awake<M: Send>(
        &mut self,
        workers: &mut Workers,
        first: usize,
        mail: &mut Mail<M>,
        visit: impl Fn(u32, &mut Rigid<D>, &mut Gauge, &super::Reboxing<'_, D>, &mut Vec<M>) + Sync,
    ) {
        let (bodies, gauges) = (Shared::new(&mut self.bodies.items), Shared::new(&mut self.gauges));
        let reboxing = super::Reboxing { colliders: &self.colliders, broad_phase: &self.broad_phase, dt: self.dt };
        workers.each_range(self.awake.len() - first, BLOCK, mail, |range, mail| {
            for &body in &self.awake.members()[first..][range] {
                // SAFETY: a set holds each index once, and each place in it is in one range.
                let (rigid, gauge) = unsafe { (bodies.item(body as usize), gauges.item(body as usize)) };
                visit(body, rigid, gauge, &reboxing, mail);
            }
        });
    }

    /// Visits the active pairs, from the `first` in their list on.
    pub fn each_pair<M: Send>(
        &mut self,
        workers: &mut Workers,
        first: usize,
        mail: &mut Mail<M>,
        visit: impl Fn(&View<'_, D>, &mut Pair, &mut Contact<D>, &mut Vec<M>) + Sync,
    ) {
        let view = View {
            bodies: &self.bodies,
            gauges: &self.gauges,
            colliders: &self.colliders,
            broad_phase: &self.broad_phase,
            dt: self.dt,
        };
        let (pairs, contacts) = self.pairs.active_and_contacts();
        let count = pairs.len() - first;
        let (pairs, contacts) = (Shared::new(&mut pairs[first..]), Shared::new(contacts));
        workers.each_range(count, BLOCK, mail, |range, mail| {
            // SAFETY: the ranges do not overlap.
            for pair in unsafe { pairs.range(range.start, range.len()) } {
                // SAFETY: no other pair has this id.
                visit(&view, pair, unsafe { contacts.item(pair.id as usize) }, mail);
            }
        });
    }
}
