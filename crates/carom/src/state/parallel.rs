//! Passes over all awake bodies or all active pairs, shared among the workers.
#![allow(unsafe_code)]

use super::{Contact, Gauge, Pair, Rigid, State, View};
use crate::dim::Dim;
use crate::workers::{Mail, Shared, Workers};

/// Items in a block: several microseconds of work, far more than it costs to hand over.
const BLOCK: usize = 256;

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
            overrides: &self.overrides,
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
