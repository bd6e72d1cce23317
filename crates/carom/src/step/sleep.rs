//! Puts islands to sleep once every point of them has been still for a while.

use crate::dim::Dim;
use crate::math::{Real, Space};
use crate::state::{Islands, Owner, Rigid, State};
use crate::tuning::{SLEEP_DELAY, SLEEP_REVIEW, STILL};

/// A body is plainly moving if a step at its speed takes it four times as far as a still one strays. Squared.
const PLAINLY: f64 = 16.0;

#[inline]
pub fn time_stillness<D: Space>(rigid: &mut Rigid<D>, dt: f64) {
    // Spares most moving bodies the look at where they were.
    let stray = STILL * rigid.thickness;
    if rigid.path.rate_at(dt).linear.squared().at_most(rigid.path.rate_at(0.0).linear.squared()) * (dt * dt)
        > PLAINLY * stray * stray
    {
        rigid.still_for = 0.0;
        return;
    }
    let (now, then) = (&rigid.path.placement, &rigid.still_at);
    let turn = now.rotation.after(then.rotation.inverse());
    // The chord of the angle turned. A quaternion holds half the angle.
    let chord = if D::FLAT { (2.0 - 2.0 * turn.0[0]).abs().sqrt() } else { 2.0 * turn.imaginary().length() };
    let strayed = (now.position - then.position).length() + chord * rigid.reach;
    let is_still = if rigid.is_dynamic() { strayed <= stray } else { rigid.path.velocity.is_zero() };
    if is_still {
        rigid.still_for += dt as f32;
    } else {
        (rigid.still_for, rigid.still_at) = (0.0, *now);
    }
}

#[derive(Clone, Copy, Default)]
struct Island {
    is_restless: bool,
    is_moving: bool,
    touches: bool,
}

#[derive(Default)]
pub struct Scratch {
    sets: Islands,
    islands: Vec<Island>,
    sleepers: Vec<u32>,
}

impl Scratch {
    pub fn put_still_islands_to_sleep<D: Dim>(&mut self, state: &mut State<D>) {
        state.since_sleep_review += state.dt as f32;
        if !state.may_sleep || state.since_sleep_review < SLEEP_REVIEW {
            return;
        }
        state.since_sleep_review = 0.0;
        let awake = state.awake.members();
        if awake.iter().all(|&body| state.bodies[body].still_for < SLEEP_DELAY) {
            return;
        }

        let touching = || state.pairs.active().iter().filter(|pair| pair.touching && pair.owner != Owner::Sensor);
        let joined = || state.active_joints.members().iter().map(|&joint| state.joints[joint].bodies);
        let links = || touching().map(|pair| pair.bodies).chain(joined());
        let is_member = |body: u32| state.awake.contains(body) && state.bodies[body].is_dynamic();
        self.sets.reset(state);
        links().filter(|link| link.iter().all(|&body| is_member(body))).for_each(|link| self.sets.join(link));
        self.islands.resize(state.gauges.len(), Island::default());
        awake.iter().for_each(|&body| self.islands[body as usize] = Island::default());
        for &body in awake {
            let (rigid, island) = (&state.bodies[body], &mut self.islands[self.sets.root(body)]);
            island.is_restless |= rigid.still_for < SLEEP_DELAY;
            island.is_moving |= !rigid.path.velocity.is_zero();
        }
        for link in links() {
            let is_carried = link
                .iter()
                .map(|&body| &state.bodies[body])
                .any(|rigid| !rigid.is_dynamic() && !rigid.path.velocity.is_zero());
            for body in link.into_iter().filter(|&body| is_member(body)) {
                let island = &mut self.islands[self.sets.root(body)];
                (island.touches, island.is_restless) = (true, island.is_restless || is_carried);
            }
        }
        // However slowly they run, motors and conveyors get somewhere.
        let belts =
            touching().filter(|pair| pair.has_extras && !state.view().surface_velocity(pair, state.dt).is_zero());
        let motors =
            state.active_joints.members().iter().map(|&joint| &state.joints[joint]).filter(|joint| joint.is_running());
        for body in belts
            .map(|pair| pair.bodies)
            .chain(motors.map(|joint| joint.bodies))
            .flatten()
            .filter(|&body| is_member(body))
        {
            self.islands[self.sets.root(body)].is_restless = true;
        }
        // However slowly it moves, a body that touches nothing has nothing to stop it.
        self.sleepers.extend(awake.iter().filter(|&&body| {
            let island = self.islands[self.sets.root(body)];
            !island.is_restless && (island.touches || !island.is_moving)
        }));
        self.sleepers.drain(..).rev().for_each(|body| state.put_to_sleep(body));
    }
}
