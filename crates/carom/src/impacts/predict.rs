//! When each pair next hits.

use super::Queue;
use super::budget::BUSY_STEPS;
use crate::base::NONE;
use crate::collision::{ShapePair, balls_hit};
use crate::contacts::{Pair, PairState, View};
use crate::dynamics::MotionBound;
use crate::math::{Dim, Real};
use crate::tuning::{DEEPEST, GUARD, ISLAND_WORK, PARTED, PASSING, SUPPORT_BODIES};
use crate::world::{Callbacks, State};

/// A pair whose normal has turned by less than this cosine has not passed through itself.
const SAME_SIDE: f64 = 0.5;

/// The gap at which the queue steps in. The solver's pairs may sink a little further first.
#[inline]
pub fn target(pair: &Pair) -> f64 {
    match pair.state {
        PairState::Queued => 0.0,
        _ => f64::from(pair.solve.gap).at_most(0.0) - if pair.anchored { PARTED } else { GUARD } * f64::from(pair.size),
    }
}

/// Whether a solved pair may come to touch where it has no point, so that it must be swept as well.
#[inline]
pub fn may_outrun_points([a, b]: [&MotionBound; 2], pair: &Pair) -> bool {
    let size = f64::from(pair.size);
    // A lone point may be on a ridge. Its plane says nothing of the slope beyond, into which the body can tip.
    let may_tip = pair.anchored && pair.solve.point_count == 1 && f64::from(b.wander) > PARTED * size;
    may_tip || a.ahead + b.ahead >= 2.0 * PASSING * size
}

/// When a pair reaches its target on its bodies' present paths, if it does between two times. In a
/// step that `is_hurried`, having no work to spare, shallow hits on jointed bodies are left out.
#[inline]
pub fn first_hit<D: Dim>(
    view: &View<'_, D>,
    pair: &Pair,
    [from, until]: [f64; 2],
    is_hurried: bool,
    rounds: &mut usize,
) -> Option<f64> {
    let [a, b] = view.motion_bounds(pair);
    let is_queued = pair.state == PairState::Queued;
    if matches!(pair.state, PairState::Passing | PairState::Sensor)
        || is_queued && a.odometer + a.ahead + b.odometer + b.ahead < pair.cache.valid_until
    {
        return None;
    }
    let paths = view.bodies(pair).map(|body| &body.path);
    if pair.is_two_balls() && (paths[0].acceleration.linear - paths[1].acceleration.linear).is_zero() {
        let reach = f64::from(pair.balls[0]) + f64::from(pair.balls[1]) + target(pair);
        return balls_hit(paths, reach, pair.size.into(), from, until);
    }
    view.with_shapes(pair, paths, |shapes| {
        shapes
            .first_hit(from, until, target(pair), rounds)
            .filter(|&time| !can_wait(view, pair, shapes, [time, until], is_hurried))
    })
}

/// Whether an inelastic hit on a jointed body can be left to the next solve. Joints jerk their bodies
/// about, so one parabola dips where they never went, and only where it ends counts.
fn can_wait<D: Dim>(
    view: &View<'_, D>,
    pair: &Pair,
    shapes: &ShapePair<'_, D>,
    [time, until]: [f64; 2],
    is_hurried: bool,
) -> bool {
    let ([a, b], is_queued) = (view.motion_bounds(pair), pair.state == PairState::Queued);
    let is_rough = (is_hurried || a.in_crowd | b.in_crowd) && !(a.is_rigid | b.is_rigid);
    if !(a.is_jointed | b.is_jointed) || is_queued && (pair.material.restitution > 0.0 || !is_rough) {
        return false;
    }
    // The core of a round shape stays outside the other.
    let deepest = if is_rough {
        target(pair).at_most(if pair.anchored { -DEEPEST } else { -1.0 } * shapes.size)
    } else {
        target(pair)
    };
    let look = |time: f64| shapes.at(time, shapes.size, &mut { shapes.hint });
    let end = look(until);
    end.gap > deepest && end.normal().dot(look(time).normal()) > SAME_SIDE
}

/// Gives a pair that has passed through itself back to the queue, in case it is sent back at once.
fn reconsider<D: Dim>(state: &mut State<D>, id: u32, time: f64) {
    let pair = state.pairs.get(id);
    let parted = PARTED * f64::from(pair.size);
    if !pair.material.pre_solved
        && state.view().sight(pair, time, [parted, parted, 0.0], &mut { pair.cache.hint }).is_err()
    {
        state.pairs.get_mut(id).hand_to(PairState::Queued);
    }
}

impl<D: Dim> Queue<D> {
    /// Follows the group's bodies on their new paths. What hits at once seeds the next group.
    pub(super) fn predict_again(&mut self, state: &mut State<D>, is_piece: bool, callbacks: &mut Callbacks<'_, D>) {
        let time = self.group.time;
        for member in self.group.members.iter().filter(|member| member.is_movable) {
            state.follow_path(
                member.body,
                self.budgets.get(member.body).until.at_most(state.dt),
                &mut self.box_updates,
            );
        }
        if !state.broad_phase.moved().is_empty() {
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
                let (until, is_hurried) =
                    (own.until.at_most(other.until).at_most(state.dt), !self.budgets.has_work_to_spare());
                // The piece has just solved it, and its points hold as long as the bodies move little.
                let is_solved =
                    is_piece && pair.state == PairState::Solving && self.entry(id).group == self.group.serial;
                let (view, pair) = (state.view(), state.pairs.get(id));
                let is_sure = is_solved && !may_outrun_points(view.motion_bounds(pair), pair);
                let hit = if is_idle || is_sure || until <= time && until < state.dt || self.entry(id).abandoned {
                    None
                } else {
                    first_hit(&view, pair, [time, until], is_hurried, &mut rounds)
                };
                self.entry(id).due = hit.unwrap_or(f64::INFINITY);
                match hit {
                    Some(hit) if hit == time => self.seeds.push(id),
                    Some(hit) => self.schedule(id, hit),
                    None => {}
                }
            }
        }
        let (group, count) = (&self.group, self.group.members.len());
        // An island's first solve is what it was admitted for.
        let is_extra = time > 0.0 || group.is_struck;
        for member in group.members.iter().filter(|member| member.body != NONE) {
            if is_extra {
                self.budgets.charge(member.body, group.system.work / count);
            }
            if !group.is_whole
                && self.budgets.get(member.body).island != NONE
                && !self.budgets.is_kept_whole(member.body)
            {
                state.motion_bounds[member.body as usize].busy_steps = BUSY_STEPS;
            }
            self.budgets.release(member.body, group.system.work / count, rounds / count);
        }
        if group.movable > SUPPORT_BODIES && !self.budgets.has_credit(group.members[0].body) {
            self.budgets.spare_work -= group.system.work as f32 / ISLAND_WORK;
        }
    }
}
