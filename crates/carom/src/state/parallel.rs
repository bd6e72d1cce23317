//! Passes over all awake bodies or all active pairs, shared among the workers.
#![allow(unsafe_code)]

use super::{Contact, Gauge, Owner, Pair, Rigid, State, View};
use crate::dim::Dim;
use crate::prefetch::prefetch;
use crate::workers::{Mail, Shared, Workers};

/// Items in a block: several microseconds of work, far more than it costs to hand over.
const BLOCK: usize = 1 << u8::BITS;
/// A pass over pairs asks for the bodies of the one this far ahead.
const PAIRS_AHEAD: usize = 2;

impl<D: Dim> State<D> {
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

    /// Screens the active pairs, from the `first` in their list on, and visits those that pass.
    /// Screening reads no body, so that those of the next visits can be fetched meanwhile.
    pub fn each_pair<M: Send>(
        &mut self,
        workers: &mut Workers,
        first: usize,
        mail: &mut Mail<M>,
        screen: impl Fn(&View<'_, D>, &mut Pair, &mut Vec<M>) -> bool + Sync,
        visit: impl Fn(&View<'_, D>, &mut Pair, &mut Contact<D>, &mut Vec<M>) + Sync,
    ) {
        let view = View {
            bodies: &self.bodies,
            gauges: &self.gauges,
            colliders: &self.colliders,
            joints: &self.joints,
            broad_phase: &self.broad_phase,
            overrides: &self.overrides,
            dt: self.dt,
        };
        let (pairs, contacts) = self.pairs.active_and_contacts();
        let count = pairs.len() - first;
        let (pairs, contacts) = (Shared::new(&mut pairs[first..]), Shared::new(contacts));
        workers.each_range(count, BLOCK, mail, |range, mail| {
            // SAFETY: the ranges do not overlap.
            let pairs = unsafe { pairs.range(range.start, range.len()) };
            let (mut places, mut passed) = ([0u8; BLOCK], 0);
            for (place, pair) in (0..=u8::MAX).zip(&mut *pairs) {
                places[passed % BLOCK] = place;
                passed += usize::from(screen(&view, pair, mail));
            }
            let places = &places[..passed];
            for (index, &place) in places.iter().enumerate() {
                if let Some(&later) = places.get(index + PAIRS_AHEAD).filter(|_| count > BLOCK) {
                    let pair = &pairs[usize::from(later)];
                    view.prefetch(pair);
                    if pair.owner == Owner::Solver {
                        prefetch(contacts.address(pair.id as usize));
                    }
                }
                let pair = &mut pairs[usize::from(place)];
                // SAFETY: no other pair has this id.
                visit(&view, pair, unsafe { contacts.item(pair.id as usize) }, mail);
            }
        });
    }
}
