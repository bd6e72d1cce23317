//! Gives each pair one owner for the step, and the solver's pairs their contact points.

use super::Stepper;
use super::screen::{freshness, have_parted, horizon, stands};
use crate::collision::{BroadPhase, Manifold, Path};
use crate::dim::Dim;
use crate::math::{Array, Real, Twist, Vector, first_root};
use crate::state::{Approach, Contact, Hook, Meeting, Owner, Pair, Rigid, State, View, pack, seams};
use crate::tuning::{
    BAT_TURN, GENTLE, GUARD, MOST_DOUBLINGS, PARTED, PASSING, REST, SAME_NORMAL, SEAM, SLOW, SLOW_IN_PILE, SLOW_LIMB,
    SPARE_POINTS, SUBSTEPS, TOUCH,
};
use crate::workers::Workers;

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
    Unvetted,
    /// It is the queue's, and slides along level geometry.
    Flush,
    /// It is the solver's, and may be a round shape on the rim of a seam.
    Rim,
}

impl<D: Dim> Stepper<D> {
    /// Examines the active pairs from `first` on. Their first proxies are in `backdrop`, if there is one.
    pub(super) fn examine_pairs(
        &mut self,
        state: &mut State<D>,
        workers: &mut Workers,
        first: usize,
        mut hook: Option<Hook<'_, D>>,
        backdrop: Option<&BroadPhase<D>>,
    ) {
        let has_hook = hook.is_some();
        let ask_hook = |pair: &Pair, mail: &mut Vec<Note>| {
            if has_hook && pair.owner == Owner::Solver && !pair.vetted {
                mail.push(Note(pair.id, News::Unvetted));
            }
        };
        state.each_pair(
            workers,
            first,
            &mut self.pair_mail,
            |view, pair, mail| {
                if have_parted(view, backdrop.unwrap_or(view.broad_phase), pair) {
                    mail.push(Note(pair.id, News::BoxesParted));
                    return false;
                }
                let stands = stands(view, pair);
                if stands {
                    ask_hook(pair, mail);
                }
                !stands
            },
            |view, pair, contact, mail| {
                let id = pair.id;
                decide(view, pair, contact, &mut |news| mail.push(Note(id, news)));
                ask_hook(pair, mail);
            },
        );
        for &Note(id, news) in self.pair_mail.iter() {
            match news {
                News::BoxesParted => {
                    state.set_touching(id, false, 0.0);
                    self.parted.push(id);
                }
                News::Touching(touching) => state.set_touching(id, touching, 0.0),
                News::Wakes => state.pairs.get(id).bodies.into_iter().for_each(|body| state.wake(body)),
                News::Unvetted => hook.iter_mut().for_each(|hook| vet(state, id, hook)),
                News::Flush => self.flush.push(id),
                News::Rim => seams::drop_if_rim(state, id),
            }
        }
    }
}

/// Lets the hook change or cancel a contact before it is first solved.
fn vet<D: Dim>(state: &mut State<D>, id: u32, hook: Hook<'_, D>) {
    let (pair, contact) = (state.pairs.get(id), &state.pairs.contacts[id as usize]);
    let point = state.bodies[pair.bodies[1]].path.placement.position + contact.arms_of_pressure()[1];
    let approach =
        Approach { is_impact: false, time: 0.0, point, normal: contact.normal(), speed: contact.arrival_speed.into() };
    let mut meeting = Meeting::new(state, pair, approach);
    hook(&mut meeting);
    state.pairs.contacts[id as usize].normal_and_friction[3] = meeting.friction;
    let pair = state.pairs.get_mut(id);
    pair.vetted = true;
    if meeting.cancelled {
        pair.hand_to(Owner::Nobody);
        return state.set_touching(id, false, 0.0);
    }
    if pair.restitution == 0.0 && meeting.restitution > 0.0 && !pair.loaded {
        pair.hand_to(Owner::Queue);
    }
    pair.hooked = [pair.friction != meeting.friction, pair.restitution != meeting.restitution];
    (pair.friction, pair.restitution) = (meeting.friction, meeting.restitution);
}

/// For [`Pair::bat`], where `side` has a flat side under the other's ball.
fn bat<D: Dim>(view: &View<'_, D>, pair: &Pair, side: u8) -> Option<[u8; 2]> {
    let (body, ball) = (view.bodies(pair)[usize::from(side)], view.colliders(pair)[usize::from(1 - side)]);
    // What only tumbles in a pile need not be followed.
    if ball.swing > 0.0 || body.is_dynamic() && body.joints.is_empty() {
        return None;
    }
    let turn = view.likely_turn(body);
    let doublings = (0..MOST_DOUBLINGS).find(|doublings| turn <= BAT_TURN * (SUBSTEPS << doublings) as f64);
    (turn > BAT_TURN).then_some([side, doublings.unwrap_or(MOST_DOUBLINGS)])
}

/// Measures a pair anew, and gives it an owner.
fn decide<D: Dim>(view: &View<'_, D>, pair: &mut Pair, contact: &mut Contact<D>, tell: &mut impl FnMut(News)) {
    let (gauges, size) = (view.gauges(pair), f64::from(pair.size));
    let odometer = gauges[0].odometer + gauges[1].odometer;
    let horizon = horizon(gauges, pair);
    pair.unlifted = false;
    let lift = view.lift(pair);
    let lifted_by = if lift.is_zero() { 0.0 } else { lift.length() };
    // A pair that will bounce stays the queue's until it touches, and needs no points.
    let will_bounce = pair.owner == Owner::Queue
        && pair.restitution > 0.0
        && !pair.vetted
        && view.bodies(pair).iter().all(|body| body.calm_steps == 0);
    let (near, mut hint) = (if will_bounce { PARTED * size } else { horizon }, pair.hint);
    let sight = view.sight(pair, 0.0, lift, [near + lifted_by, horizon + lifted_by, SPARE_POINTS * size], &mut hint);
    pair.hint = hint;
    let sight = match sight {
        Ok(sight) => sight,
        Err(gap) => {
            pair.hand_to(Owner::Queue);
            pair.valid_until = odometer + gap - lifted_by;
            if std::mem::take(&mut pair.vetted) {
                pair.describe(view.colliders(pair), view.overrides);
            }
            if pair.touching {
                tell(News::Touching(false));
            }
            return;
        }
    };

    let manifold = &sight.manifold;
    let (normal, count) = (manifold.normal, manifold.touches().len());
    let points: D::Points<([Vector<D>; 2], f64)> = Array::build(|index| {
        let touch = &manifold.touches()[index.min(count - 1)];
        (sight.arms(touch), touch.gap - lift.dot(normal))
    });
    let points = &points.as_ref()[..count];
    let load = if pair.loaded { contact.load().into() } else { 0.0 };
    let outlook = Outlook::of(view.bodies(pair), normal, points, load, size);

    // What a hook cancelled may not have touched yet, and is not new as it leaves.
    if pair.owner == Owner::Nobody
        && (outlook.gap < PARTED * size || pair.vetted || outlook.closing < 0.0 && !view.is_one_way(pair))
    {
        return;
    }
    let mut is_open = false;
    if pair.has_extras {
        let was_held = pair.loaded || pair.owner == Owner::Rested;
        is_open = view.is_open(pair, 0.0, normal) || !was_held && outlook.gap < -GUARD * size && view.is_one_way(pair);
        if is_open && outlook.gap < PARTED * size {
            pair.hand_to(Owner::Nobody);
            return tell(News::Touching(false));
        }
    }
    if is_open || !is_for_solver(view, pair, manifold, &outlook) {
        pair.hand_to(Owner::Queue);
        pair.valid_until = odometer + sight.gap - lifted_by;
        let is_flush = outlook.gap < REST * size && outlook.opening.abs() * view.dt < REST * size;
        if if pair.touching {
            outlook.gap > PARTED * size
        } else {
            is_flush && outlook.gap < 0.5 * REST * size && !gauges[0].asleep && !gauges[1].asleep
        } {
            tell(News::Touching(!pair.touching));
        }
        // Lifted out of real overlap, it would pass for a rim and never be pushed out.
        if is_flush && pair.anchored && outlook.gap > -REST * size {
            contact.renew(normal, pair.friction, points, false);
            pair.gap = outlook.gap as f32;
            tell(News::Flush);
        }
        return;
    }

    if pair.has_extras {
        let middle =
            |side: usize| points.iter().fold(Vector::zero(), |sum, point| sum + point.0[side]) * (1.0 / count as f64);
        pair.friction = view.friction(pair, [middle(0), middle(1)], [0.0, view.dt]);
        let [rolling, spin] = view.resistances(pair);
        (contact.surface_and_spin_limit, contact.rolling_and_limit[3]) =
            (pack(view.surface_velocity(pair, 0.0), spin), rolling);
    }
    contact.renew(normal, pair.friction, points, pair.loaded);
    (contact.arrival_speed, contact.arrival_time) =
        if pair.loaded { (0.0, 0.0) } else { outlook.arrival(view.dt, size) };
    (pair.owner, pair.point_count, pair.valid_until) = (Owner::Solver, count as u8, odometer + freshness(gauges, pair));
    pair.bat = sight.flat_side.and_then(|side| bat(view, pair, side));
    if pair.bat.is_some() || sight.flat_side.is_some_and(|side| gauges[usize::from(side)].is_jointed) {
        // A motor may start at any step.
        pair.valid_until = f64::NEG_INFINITY;
    }
    if gauges[0].asleep || gauges[1].asleep {
        tell(News::Wakes);
    }
    if lifted_by > 0.0
        && view.colliders(pair)[1].geometry.radius > 0.0
        && seams::is_askew(normal, lift * (1.0 / lifted_by))
    {
        tell(News::Rim);
    }
}

/// How a pair is moving along its normal.
struct Outlook {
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

impl Outlook {
    #[inline]
    fn of<D: Dim>(
        [a, b]: [&Rigid<D>; 2],
        normal: Vector<D>,
        points: &[([Vector<D>; 2], f64)],
        load: f64,
        size: f64,
    ) -> Self {
        let last_pressing = normal.dot(a.last_acceleration - b.last_acceleration);
        let free_pressing = normal.dot(a.path.acceleration.linear - b.path.acceleration.linear);
        let pressing = (load * (a.inverse_mass + b.inverse_mass)).at_least(last_pressing).at_least(free_pressing);
        let mut outlook =
            Self { gap: f64::INFINITY, opening: 0.0, closing: f64::NEG_INFINITY, last_pressing, is_resting: false };
        for &([arm_a, arm_b], gap) in points {
            let opening = normal.dot(b.path.velocity.at(arm_b) - a.path.velocity.at(arm_a));
            outlook.is_resting |= opening * opening < 2.0 * pressing * (2.0 * REST * size - gap);
            outlook.closing = outlook.closing.at_least(-opening);
            (outlook.opening, outlook.gap) =
                (gap.below(outlook.gap, opening, outlook.opening), gap.at_most(outlook.gap));
        }
        outlook
    }

    /// The speed and time of the hit that the solver will absorb, if it is more than settling.
    #[inline]
    fn arrival(&self, dt: f64, size: f64) -> (f32, f32) {
        if self.is_resting {
            return (0.0, 0.0);
        }
        let time = first_root(self.gap.at_least(0.0), self.opening, -self.last_pressing).at_most(dt);
        let speed = self.last_pressing * time - self.opening;
        (if speed * dt > TOUCH * size { speed as f32 } else { 0.0 }, time as f32)
    }
}

#[inline]
fn is_for_solver<D: Dim>(view: &View<'_, D>, pair: &Pair, manifold: &Manifold<D>, outlook: &Outlook) -> bool {
    let (gauges, bodies, size) = (view.gauges(pair), view.bodies(pair), f64::from(pair.size));
    let (gap, closes_by) = (outlook.gap, outlook.closing * view.dt);
    let up = view.lift(pair).direction();
    let is_rim =
        up.is_some_and(|up| seams::is_plainly_askew(manifold.normal, up)) && manifold.gap() > 0.5 * SEAM * size;
    if gap < -REST * size && closes_by < -gap && (pair.loaded || !is_rim) {
        return true;
    }
    let in_pile = gauges[0].in_pile || gauges[1].in_pile;
    let is_calmed = closes_by < SLOW * size && (bodies[0].calm_steps > 0 || bodies[1].calm_steps > 0);
    let is_held = outlook.is_resting || is_calmed || pair.loaded;
    let is_slow = closes_by
        < size
            * if gauges[1].is_limb || gauges[0].is_limb {
                SLOW_LIMB
            } else if in_pile {
                SLOW_IN_PILE
            } else if is_held {
                SLOW
            } else {
                GENTLE
            };
    if !(is_slow && (pair.restitution == 0.0 || is_calmed || outlook.is_resting)) {
        return false;
    }
    // What only comes near a sleeper leaves it asleep. The queue wakes it if they do meet.
    if (gauges[0].asleep || gauges[1].asleep) && gap - closes_by.at_least(0.0) > 0.5 * REST * size {
        return false;
    }
    if pair.loaded || pair.owner == Owner::Rested {
        return true;
    }

    // The solver knows a contact only as a plane, which reaches beyond the shapes. Where that could
    // show, the real shapes must bear it out.
    let would_sink = closes_by - gap.at_least(0.0) > SEAM * size;
    if gap <= REST * size && up.is_some_and(|up| seams::is_along(manifold.normal, up)) {
        return true;
    }
    let may_be_seam = is_rim || up.is_some() && gap > REST * size;
    let may_miss = || {
        let slip = (bodies[1].path.velocity.linear - bodies[0].path.velocity.linear).across(manifold.normal);
        pair.anchored || !in_pile && slip.length() * view.dt > PASSING * size
    };
    if !(may_be_seam || would_sink && may_miss()) {
        return true;
    }
    let straight = bodies.map(|body| Path { acceleration: Twist::zero(), ..body.path });
    let (paths, sunk) = (straight.each_ref(), gap.at_most(0.0) - SEAM * size);
    let hit = || {
        view.with_couple(pair, paths, view.lift(pair), |couple| {
            let time = couple.first_hit(0.0, view.dt, sunk, &mut 0)?;
            (couple.at(time, size, &mut { pair.hint }).normal().dot(manifold.normal) > SAME_NORMAL).then_some(time)
        })
    };
    let is_real =
        |time: f64| up.is_none() || view.with_couple(pair, paths, Vector::zero(), |couple| couple.gap_at(time) <= 0.0);
    would_sink && hit().is_some_and(is_real)
}
