//! When each pair next hits.

use super::Queue;
use crate::collision::{ShapePair, balls_hit};
use crate::contacts::{Pair, PairState, View};
use crate::dynamics::BoxUpdater;
use crate::math::{Dim, Real, Vector};
use crate::tuning::{GUARD, LEVEL_GUARD, LIMB_GUARDS, PARTED};
use crate::world::{Callbacks, State};

/// A pair whose normal has turned by less than this cosine has not passed through itself.
const SAME_SIDE: f64 = 0.5;

/// The gap at which the queue steps in. The solver's pairs may sink a little further first.
#[inline]
pub fn target(pair: &Pair) -> f64 {
    match pair.state {
        PairState::Queued => 0.0,
        _ => {
            f64::from(pair.solve.gap).at_most(0.0)
                - if pair.anchored { LEVEL_GUARD } else { GUARD } * f64::from(pair.size)
        }
    }
}

/// When a pair reaches its target on its bodies' present paths, if it does in this step.
#[inline]
pub fn first_hit<D: Dim>(view: &View<'_, D>, pair: &Pair, from: f64, rounds: &mut usize) -> Option<f64> {
    let [a, b] = view.motion_bounds(pair);
    let is_queued = pair.state == PairState::Queued;
    if matches!(pair.state, PairState::Passing | PairState::Sensor)
        || is_queued && a.odometer + a.ahead + b.odometer + b.ahead < pair.cache.valid_until
    {
        return None;
    }
    let (paths, lift) =
        (view.bodies(pair).map(|body| &body.path), if is_queued { view.lift(pair) } else { Vector::zero() });
    if pair.is_two_balls() && (paths[0].acceleration.linear - paths[1].acceleration.linear).is_zero() {
        let reach = f64::from(pair.balls[0]) + f64::from(pair.balls[1]) + target(pair);
        return balls_hit(paths, lift, reach, pair.size.into(), from, view.dt);
    }
    view.with_shapes(pair, paths, lift, |shapes| {
        shapes.first_hit(from, view.dt, target(pair), rounds).filter(|&time| !can_wait(view, pair, shapes, time))
    })
}

/// Whether an inelastic hit on a jointed body can be left to the next step's solver. Joints jerk their bodies
/// about, so one parabola dips where they never went, and only where it ends counts. A limb may end
/// deeper still: its joints give as much, and each hit would take its whole ragdoll through the queue.
fn can_wait<D: Dim>(view: &View<'_, D>, pair: &Pair, shapes: &ShapePair<'_, D>, time: f64) -> bool {
    let ([a, b], is_queued) = (view.motion_bounds(pair), pair.state == PairState::Queued);
    let deepest = if a.is_limb | b.is_limb && (!is_queued || pair.material.restitution == 0.0) {
        target(pair).at_most(-LIMB_GUARDS[usize::from(!pair.anchored)] * shapes.size)
    } else if a.is_jointed | b.is_jointed && !is_queued {
        target(pair)
    } else {
        return false;
    };
    let look = |time: f64| shapes.at(time, shapes.size, &mut { shapes.hint });
    let end = look(view.dt);
    end.gap > deepest && end.normal().dot(look(time).normal()) > SAME_SIDE
}

/// Gives a pair that has passed through itself back to the queue, in case it is sent back at once.
fn reconsider<D: Dim>(state: &mut State<D>, id: u32, time: f64) {
    let pair = state.pairs.get(id);
    let parted = PARTED * f64::from(pair.size);
    if !pair.material.pre_solved
        && state.view().sight(pair, time, Vector::zero(), [parted, parted, 0.0], &mut { pair.cache.hint }).is_err()
    {
        state.pairs.get_mut(id).hand_to(PairState::Queued);
    }
}

impl<D: Dim> Queue<D> {
    /// Follows the group's bodies on their new paths. What hits at once seeds the next group.
    pub(super) fn predict_again(&mut self, state: &mut State<D>, time: f64, callbacks: &mut Callbacks<'_, D>) {
        for member in self.group.members.iter().filter(|member| member.is_movable) {
            let updater = BoxUpdater { colliders: &state.colliders, broad_phase: &state.broad_phase, dt: state.dt };
            let (sim, bound) = (&mut state.bodies[member.body], &mut state.motion_bounds[member.body as usize]);
            updater.follow(sim, bound, false, |rebox| self.box_updates.push(rebox));
        }
        if !self.box_updates.is_empty() {
            self.box_updates.drain(..).for_each(|rebox| state.rebox(&rebox));
            state.find_pairs(callbacks, &mut self.found);
            self.budgets.make_room(state);
        }

        let mut rounds = 0;
        for index in 0..self.group.members.len() {
            let member = &self.group.members[index];
            if !member.is_movable {
                continue;
            }
            let (body, mut walk) = (member.body, state.pairs.walk(member.body));
            while let Some(id) = state.pairs.next(&mut walk) {
                if state.pairs.get(id).state == PairState::Passing {
                    reconsider(state, id, time);
                }
                let pair = state.pairs.get_mut(id);
                let (own, other) = (self.budgets.get(body), self.budgets.get(pair.other(body)));
                if pair.state == PairState::Sensor || !pair.anchored && self.is_done(other.member, index) {
                    continue;
                }
                if std::mem::take(&mut pair.cache.extended) || pair.state != PairState::Queued {
                    // The credit, and the gaps that the solver tracked, are for the old path.
                    pair.cache.valid_until = f64::NEG_INFINITY;
                }
                let is_idle = own.removed || other.removed || own.stopped && (pair.anchored || other.stopped);
                let hit = if is_idle || self.entry(id).abandoned {
                    None
                } else {
                    first_hit(&state.view(), state.pairs.get(id), time, &mut rounds)
                };
                self.entry(id).due = hit.unwrap_or(f64::INFINITY);
                match hit {
                    Some(hit) if hit == time => self.seeds.push(id),
                    Some(hit) => self.schedule(id, hit),
                    None => {}
                }
            }
        }
        let (count, is_jointed) = (self.group.members.len(), !self.group.joints.is_empty());
        for member in &self.group.members {
            self.budgets.release(member.body, self.group.work / count, rounds / count, is_jointed);
        }
    }
}
