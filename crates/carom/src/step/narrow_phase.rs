//! Gives each pair one owner for the step, and the solver's pairs their contact points.

use super::screen::{freshness, have_parted, horizon, stands};
use super::{Step, Stepper};
use crate::collision::Path;
use crate::contacts::{Contact, Pair, PairManifold, PairState, View, pack};
use crate::dynamics::BodySim;
use crate::impacts::may_outrun_points;
use crate::math::{Array, Dim, Real, Rotation, Twist, Vector, first_root};
use crate::tuning::{GUARD, MOST_DOUBLINGS, MOST_TURN, PARTED, PASSING, REST, SAME_NORMAL, SEAM, SUBSTEPS, TOUCH};
use crate::world::{Approach, Callbacks, Hook, Meeting, State};

/// What the parallel pass leaves to be done in order.
#[derive(Clone, Copy)]
pub struct Note(u32, News);

#[derive(Clone, Copy)]
enum News {
    BoxesParted,
    Touching(bool),
    /// It is the solver's, and one of its bodies is asleep.
    Wakes,
    /// It is the solver's, and no hook has seen it.
    NeedsPreSolve,
}

impl<D: Dim> Stepper<D> {
    /// Examines the active pairs from `first` on.
    pub(super) fn examine_pairs(&mut self, step: &mut Step<'_, '_, D>, first: usize) {
        let Step { state, workers, callbacks: Callbacks { hook, .. }, .. } = step;
        let has_hook = hook.is_some();
        let ask_hook = |pair: &Pair, output: &mut Vec<Note>| {
            if has_hook && pair.state == PairState::Solving && !pair.material.pre_solved {
                output.push(Note(pair.id, News::NeedsPreSolve));
            }
        };
        state.each_pair(
            workers,
            first,
            &mut self.pair_output,
            |view, pair, output| {
                if have_parted(view, pair) {
                    output.push(Note(pair.id, News::BoxesParted));
                    return false;
                }
                let stands = stands(view, pair);
                if stands {
                    ask_hook(pair, output);
                }
                !stands
            },
            |view, pair, contact, output| {
                let id = pair.id;
                decide(view, pair, contact, &mut |news| output.push(Note(id, news)));
                ask_hook(pair, output);
            },
        );
        for &Note(id, news) in self.pair_output.iter() {
            match news {
                News::BoxesParted => {
                    state.set_touching(id, false, 0.0);
                    self.parted.push(id);
                }
                News::Touching(touching) => state.set_touching(id, touching, 0.0),
                News::Wakes => state.pairs.get(id).bodies.into_iter().for_each(|body| state.wake(body)),
                News::NeedsPreSolve => hook.iter_mut().for_each(|hook| pre_solve(state, id, hook)),
            }
        }
    }
}

/// Lets the hook change or cancel a contact before it is first solved.
fn pre_solve<D: Dim>(state: &mut State<D>, id: u32, hook: Hook<'_, D>) {
    let (pair, contact) = (state.pairs.get(id), &state.pairs.contacts[id as usize]);
    let point = state.bodies[pair.bodies[1]].path.placement.position + contact.arms_of_pressure()[1];
    let approach =
        Approach { is_impact: false, time: 0.0, point, normal: contact.normal(), speed: contact.arrival_speed.into() };
    let mut meeting = Meeting::new(state, pair, approach);
    hook(&mut meeting);
    state.pairs.contacts[id as usize].normal_and_friction[3] = meeting.friction;
    let pair = state.pairs.get_mut(id);
    pair.material.pre_solved = true;
    if meeting.cancelled {
        pair.hand_to(PairState::Passing);
        return state.set_touching(id, false, 0.0);
    }
    if pair.material.restitution == 0.0 && meeting.restitution > 0.0 && !pair.solve.loaded {
        pair.hand_to(PairState::Queued);
    }
    pair.material.overridden =
        [pair.material.friction != meeting.friction, pair.material.restitution != meeting.restitution];
    (pair.material.friction, pair.material.restitution) = (meeting.friction, meeting.restitution);
}

/// The rate at which turning changes the relative velocity at a contact, which the soft solver
/// otherwise keeps fixed through the step. `None` unless one body steadily carries the other: it is
/// kinematic, or it is jointed and much the larger.
///
/// With ω its spin, and X and V the second centre's place and velocity from the first, that is
/// `−ω × V` across the normal n, and `2 ṅ · V + n̈ · X` along it, where `ṅ = ω × n`.
fn carry<D: Dim>(view: &View<'_, D>, pair: &Pair, normal: Vector<D>) -> Option<Vector<D>> {
    let (bounds, bodies) = (view.motion_bounds(pair), view.bodies(pair));
    let carries = |side: usize| {
        side == 0 && pair.anchored || bounds[side].is_jointed && PASSING * bodies[side].reach > bodies[1 - side].reach
    };
    let side = (0..2).find(|&side| bounds[side].turn > 0.0 && carries(side))?;
    let ([a, b], path) = (bodies.map(|body| &body.path), &bodies[side].path);
    let (spin, velocity) =
        (path.velocity.angular.capped(2.0 * MOST_TURN / view.dt), b.velocity.linear - a.velocity.linear);
    let visible = view.colliders(pair)[side].symmetry(path.placement.rotation).visible_spin(spin);
    let swept = visible.cross(normal);
    let along = 2.0 * swept.dot(velocity) + visible.cross(swept).dot(b.placement.position - a.placement.position);
    let rate = normal * along - spin.cross(velocity).across(normal);
    // The rate turns too. Its value a third of the way through the step gives the right displacement.
    Some(rate + spin.cross(rate) * (view.dt / 3.0))
}

/// How far a lone point on level geometry, such as a rolling rim's or a top's, moves from its body's centre in half a step.
///
/// The soft solver keeps a point's arm through the step. The arm that it starts with is late by half a step, and so is
/// the torque of the body's weight. That would rock it ever higher, as the explicit Euler method does a pendulum.
fn lone_point_lead<D: Dim>(
    view: &View<'_, D>,
    pair: &Pair,
    normal: Vector<D>,
    points: &[([Vector<D>; 2], f64)],
) -> Option<Vector<D>> {
    let ([_, collider], [_, body]) = (view.colliders(pair), view.bodies(pair));
    if !(pair.anchored && collider.swing > 0.0) {
        return None;
    }
    let mut touching = points.iter().filter(|(_, gap)| *gap < PARTED * f64::from(pair.size));
    let ([_, arm], _) = *touching.next().filter(|_| touching.next().is_none())?;
    let turn = Rotation::by((body.path.velocity.angular * view.dt).capped(MOST_TURN) * 0.5);
    let (symmetry, core) = (collider.symmetry(body.path.placement.rotation), arm + normal * collider.geometry.radius);
    let moved =
        turn.apply(symmetry.hub) + symmetry.carry(core - symmetry.hub, symmetry.visible_turn(turn), [normal; 2]);
    Some(moved - core)
}

/// Measures a pair anew, and gives it an owner.
fn decide<D: Dim>(view: &View<'_, D>, pair: &mut Pair, contact: &mut Contact<D>, tell: &mut impl FnMut(News)) {
    let (motion_bounds, size) = (view.motion_bounds(pair), f64::from(pair.size));
    let odometer = motion_bounds[0].odometer + motion_bounds[1].odometer;
    let horizon = horizon(motion_bounds, pair);
    // A pair that will bounce stays the queue's until it touches, and needs no points.
    let will_bounce = pair.state == PairState::Queued
        && pair.material.restitution > 0.0
        && !pair.material.pre_solved
        && view.bodies(pair).iter().all(|body| body.calm_steps == 0);
    let (near, mut hint) = (if will_bounce { PARTED * size } else { horizon }, pair.cache.hint);
    let sight = view.sight(pair, 0.0, [near, horizon, PASSING * size], &mut hint);
    pair.cache.hint = hint;
    let mut sight = match sight {
        Ok(sight) => sight,
        Err(gap) => {
            pair.hand_to(PairState::Queued);
            pair.cache.valid_until = odometer + gap;
            if std::mem::take(&mut pair.material.pre_solved) {
                pair.describe(view.colliders(pair), view.overrides);
            }
            if pair.is_touching() {
                tell(News::Touching(false));
            }
            return;
        }
    };

    // A replaced normal is the level's only where the pair touches. Its other points would hold the body up over a
    // slope that falls away. So if the pair is to be swept anyway, the sweep finds where they land.
    if sight.is_replaced && may_outrun_points(motion_bounds, pair) {
        sight.manifold.trim(PARTED * size);
    }
    let manifold = &sight.manifold;
    let (normal, count) = (manifold.normal, manifold.points().len());
    let mut all_points: D::Points<([Vector<D>; 2], f64)> = Array::build(|index| {
        let touch = &manifold.points()[index.min(count - 1)];
        (sight.arms(touch), touch.gap)
    });
    let points = &mut all_points.as_mut()[..count];
    let load = if pair.solve.loaded { contact.load().into() } else { 0.0 };
    let motion = NormalMotion::of(view.bodies(pair), normal, points, load, size);

    // What a hook cancelled may not have touched yet, and is not new as it leaves.
    if pair.state == PairState::Passing
        && (motion.gap < PARTED * size || pair.material.pre_solved || motion.closing < 0.0 && !view.is_one_way(pair))
    {
        return;
    }
    let mut is_open = false;
    if pair.material.has_extras {
        let was_held = pair.solve.loaded || pair.state == PairState::Rested;
        is_open = view.is_open(pair, 0.0, normal) || !was_held && motion.gap < -GUARD * size && view.is_one_way(pair);
        if is_open && motion.gap < PARTED * size {
            pair.hand_to(PairState::Passing);
            return tell(News::Touching(false));
        }
    }
    if is_open || !is_for_solver(view, pair, &sight, &motion) {
        pair.hand_to(PairState::Queued);
        pair.cache.valid_until = odometer + sight.gap;
        let is_flush = motion.gap < REST * size && motion.opening.abs() * view.dt < REST * size;
        if if pair.is_touching() {
            motion.gap > PARTED * size
        } else {
            is_flush && motion.gap < 0.5 * REST * size && !motion_bounds[0].asleep && !motion_bounds[1].asleep
        } {
            tell(News::Touching(!pair.is_touching()));
        }
        return;
    }

    // What changes while its bodies hardly move must be measured in every step.
    let mut is_fleeting = false;
    if let Some(lead) = lone_point_lead(view, pair, normal, points) {
        points.iter_mut().for_each(|([_, arm], _)| *arm += lead);
        is_fleeting = lead.length() > TOUCH * size;
    }
    if pair.material.has_extras {
        let middle =
            |side: usize| points.iter().fold(Vector::zero(), |sum, point| sum + point.0[side]) * (1.0 / count as f64);
        let (friction, [rolling, spin]) =
            view.resting_surface(pair, ([middle(0), middle(1)], normal), [0.0, view.dt], load);
        pair.material.friction = friction;
        let slip = view.slip(pair, [middle(0), middle(1)], normal, 0.0).length();
        is_fleeting |= slip * view.dt > TOUCH * size;
        (contact.surface_and_spin_limit, contact.rolling_and_limit[3]) =
            (pack(view.surface_velocity(pair, 0.0), spin), rolling);
    }
    contact.renew(normal, pair.material.friction, points, pair.solve.loaded);
    contact.impulse = if pair.solve.loaded { contact.impulse } else { 0.0 };
    (contact.arrival_speed, contact.arrival_time) =
        if pair.solve.loaded { (0.0, 0.0) } else { motion.arrival(view.dt, size) };
    (pair.state, pair.solve.point_count, pair.cache.valid_until) =
        (PairState::Solving, count as u8, odometer + if is_fleeting { 0.0 } else { freshness(motion_bounds, pair) });
    let carry = carry(view, pair, normal);
    pair.solve.is_carried = carry.is_some();
    if pair.solve.is_carried || pair.material.has_extras {
        contact.carry = pack(carry.unwrap_or(Vector::zero()), 0.0);
    }
    if pair.solve.is_carried && !pair.material.has_extras {
        contact.surface_and_spin_limit = [0.0; 4];
        contact.rolling_and_limit = [0.0; 4];
    }
    if motion_bounds[0].asleep || motion_bounds[1].asleep {
        tell(News::Wakes);
    }
}

/// How a pair is moving along its normal.
struct NormalMotion {
    gap: f64,
    /// The speed at which its nearest point opens.
    opening: f64,
    /// The speed at which its fastest point closes.
    closing: f64,
    /// The acceleration that pressed it together in the last step.
    last_pressing: f64,
    /// Some point could not rise higher than twice the lowest bounce.
    is_resting: bool,
}

impl NormalMotion {
    #[inline]
    fn of<D: Dim>(
        [a, b]: [&BodySim<D>; 2],
        normal: Vector<D>,
        points: &[([Vector<D>; 2], f64)],
        load: f64,
        size: f64,
    ) -> Self {
        // A body that has only just been let go has no last acceleration to go by.
        let own =
            |body: &BodySim<D>| if body.supported { body.last_acceleration } else { body.path.acceleration.linear };
        let last_pressing = normal.dot(a.last_acceleration - own(b)).at_least(normal.dot(own(a) - b.last_acceleration));
        let free_pressing = normal.dot(a.path.acceleration.linear - b.path.acceleration.linear);
        let pressing = (load * (a.inverse_mass + b.inverse_mass)).at_least(last_pressing).at_least(free_pressing);
        let mut motion =
            Self { gap: f64::INFINITY, opening: 0.0, closing: f64::NEG_INFINITY, last_pressing, is_resting: false };
        for &([arm_a, arm_b], gap) in points {
            let opening = normal.dot(b.path.velocity.at(arm_b) - a.path.velocity.at(arm_a));
            motion.is_resting |= opening * opening < 2.0 * pressing * (2.0 * REST * size - gap);
            motion.closing = motion.closing.at_least(-opening);
            (motion.opening, motion.gap) = (gap.below(motion.gap, opening, motion.opening), gap.at_most(motion.gap));
        }
        motion
    }

    /// The speed and time of the hit that the solver will absorb, if it is more than settling.
    #[inline]
    fn arrival(&self, dt: f64, size: f64) -> (f32, f32) {
        if self.is_resting {
            return (0.0, 0.0);
        }
        // The solver looks a substep ahead, so it may begin to stop a hit that is due just after the step.
        let time =
            first_root(self.gap.at_least(0.0), self.opening, -self.last_pressing).at_most(dt + dt / SUBSTEPS as f64);
        let speed = self.last_pressing * time - self.opening;
        (if speed * dt > TOUCH * size { speed as f32 } else { 0.0 }, time.at_most(dt) as f32)
    }
}

#[inline]
fn is_for_solver<D: Dim>(view: &View<'_, D>, pair: &Pair, sight: &PairManifold<D>, motion: &NormalMotion) -> bool {
    let manifold = &sight.manifold;
    let (motion_bounds, bodies, size) = (view.motion_bounds(pair), view.bodies(pair), f64::from(pair.size));
    let (gap, closes_by) = (motion.gap, motion.closing * view.dt);
    if gap < -REST * size && closes_by < -gap {
        return true;
    }
    let in_pile = motion_bounds[0].in_pile || motion_bounds[1].in_pile;
    let is_calmed = closes_by < size && (bodies[0].calm_steps > 0 || bodies[1].calm_steps > 0);
    let is_held = motion.is_resting || is_calmed || pair.solve.loaded;
    // Within a pile exact times cannot be seen, and impacts would cascade. An impact on part of a crowd
    // would pull its joints open too, so the solver takes what its most substeps can follow.
    let slow = if motion_bounds.iter().any(|bound| bound.is_jointed && bound.in_pile && bound.in_crowd) {
        (SUBSTEPS << (MOST_DOUBLINGS - 1)) as f64
    } else if in_pile {
        SUBSTEPS as f64
    } else if is_held {
        1.0
    } else {
        GUARD
    };
    let is_slow = closes_by < slow * size;
    if !(is_slow && (pair.material.restitution == 0.0 || is_calmed || motion.is_resting)) {
        return false;
    }
    // What only comes near a sleeper leaves it asleep. The queue wakes it if they do meet.
    if (motion_bounds[0].asleep || motion_bounds[1].asleep) && gap - closes_by.at_least(0.0) > 0.5 * REST * size {
        return false;
    }
    if (pair.solve.loaded || pair.state == PairState::Rested) && !sight.is_short_of_rim {
        return true;
    }

    // The solver knows a contact only as a plane, which reaches beyond the shapes. Where that could
    // show, the real shapes must bear it out.
    let would_sink = closes_by - gap.at_least(0.0) > SEAM * size;
    // A lone body's landing is cheap to solve exactly. The soft solver would stop it on one piece of ground before the
    // next, and turn it aside.
    if pair.anchored && !in_pile && !motion_bounds[1].is_jointed && (would_sink || gap > REST * size) {
        return false;
    }
    let may_miss = || {
        let slip = (bodies[1].path.velocity.linear - bodies[0].path.velocity.linear).across(manifold.normal);
        pair.anchored || !in_pile && slip.length() * view.dt > PASSING * size
    };
    if !(sight.is_short_of_rim || would_sink && may_miss()) {
        return true;
    }
    let straight = bodies.map(|body| Path { acceleration: Twist::zero(), ..body.path });
    would_sink
        && view.with_shapes(pair, straight.each_ref(), |shapes| {
            shapes.first_hit(0.0, view.dt, gap.at_most(0.0) - SEAM * size, &mut 0).is_some_and(|time| {
                let (met, _) = shapes.filtered(&mut shapes.at(time, size, &mut { pair.cache.hint }), time, 0.0);
                met.normal.dot(manifold.normal) > SAME_NORMAL
            })
        })
}
