//! Passes over all awake bodies or all active pairs, shared among the workers.
#![allow(unsafe_code)]

use super::State;
use crate::base::{DisjointSlice, ThreadOutput, Workers, prefetch};
use crate::contacts::{Contact, Pair, PairState, View};
use crate::dynamics::{BodySim, BoxUpdater, MotionBound};
use crate::math::Dim;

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
        output: &mut ThreadOutput<M>,
        visit: impl Fn(u32, &mut BodySim<D>, &mut MotionBound, &BoxUpdater<'_, D>, &mut Vec<M>) + Sync,
    ) {
        let (bodies, motion_bounds) =
            (DisjointSlice::new(&mut self.bodies.items), DisjointSlice::new(&mut self.motion_bounds));
        let updater = BoxUpdater { colliders: &self.colliders, broad_phase: &self.broad_phase, dt: self.dt };
        workers.each_range(self.awake.len() - first, BLOCK, output, |range, output| {
            for &body in &self.awake.members()[first..][range] {
                // SAFETY: a set holds each index once, and each place in it is in one range.
                let (sim, bound) = unsafe { (bodies.item(body as usize), motion_bounds.item(body as usize)) };
                visit(body, sim, bound, &updater, output);
            }
        });
    }

    /// Screens the active pairs, from the `first` in their list on, and visits those that pass.
    /// Screening reads no body, so that those of the next visits can be fetched meanwhile.
    pub fn each_pair<M: Send>(
        &mut self,
        workers: &mut Workers,
        first: usize,
        output: &mut ThreadOutput<M>,
        screen: impl Fn(&View<'_, D>, &mut Pair, &mut Vec<M>) -> bool + Sync,
        visit: impl Fn(&View<'_, D>, &mut Pair, &mut Contact<D>, &mut Vec<M>) + Sync,
    ) {
        let view = View {
            bodies: &self.bodies,
            motion_bounds: &self.motion_bounds,
            colliders: &self.colliders,
            broad_phase: &self.broad_phase,
            overrides: &self.overrides,
            dt: self.dt,
        };
        let (pairs, contacts) = self.pairs.active_and_contacts();
        let count = pairs.len() - first;
        let (pairs, contacts) = (DisjointSlice::new(&mut pairs[first..]), DisjointSlice::new(contacts));
        workers.each_range(count, BLOCK, output, |range, output| {
            // SAFETY: the ranges do not overlap.
            let pairs = unsafe { pairs.range(range.start, range.len()) };
            let (mut places, mut passed) = ([0u8; BLOCK], 0);
            for (place, pair) in (0..=u8::MAX).zip(&mut *pairs) {
                places[passed % BLOCK] = place;
                passed += usize::from(screen(&view, pair, output));
            }
            let places = &places[..passed];
            for (index, &place) in places.iter().enumerate() {
                if let Some(&later) = places.get(index + PAIRS_AHEAD).filter(|_| count > BLOCK) {
                    let pair = &pairs[usize::from(later)];
                    view.prefetch(pair);
                    if pair.state == PairState::Solving {
                        prefetch(contacts.address(pair.id as usize));
                    }
                }
                let pair = &mut pairs[usize::from(place)];
                // SAFETY: no other pair has this id.
                visit(&view, pair, unsafe { contacts.item(pair.id as usize) }, output);
            }
        });
    }
}
