//! Puts islands to sleep once every point of them has been still for a while.

use super::regions::{Regions, is_afloat};
use crate::contacts::PairState;
use crate::dynamics::{BodySim, JointSim};
use crate::islands::DisjointSets;
use crate::math::{Dim, Real, Space, Twist};
use crate::tuning::{PARTED, PASSING, SLEEP_DELAY, TOUCH};
use crate::world::State;

/// Seconds between searches for still islands, while others are moving.
const SLEEP_REVIEW: f32 = SLEEP_DELAY / 5.0;
/// A body is plainly moving if a step at its speed takes it four times as far as a still one strays. Squared.
const PLAINLY: f64 = 16.0;

#[inline]
pub fn time_stillness<D: Space>(sim: &mut BodySim<D>, dt: f64) {
    // Spares most moving bodies the look at where they were.
    let stray = PARTED * sim.thickness;
    if sim.path.rate_at(dt).linear.squared().at_most(sim.path.rate_at(0.0).linear.squared()) * (dt * dt)
        > PLAINLY * stray * stray
    {
        sim.still_for = 0.0;
        return;
    }
    let (now, then) = (&sim.path.placement, &sim.still_at);
    let turn = now.rotation.after(then.rotation.inverse());
    // The chord of the angle turned. A quaternion holds half the angle.
    let chord = if D::IS_2D { (2.0 - 2.0 * turn.0[0]).abs().sqrt() } else { 2.0 * turn.imaginary().length() };
    let strayed = (now.position - then.position).length() + chord * sim.reach;
    let is_still = if sim.is_dynamic() { strayed <= stray } else { sim.path.velocity.is_zero() };
    if is_still {
        sim.still_for += dt as f32;
    } else {
        (sim.still_for, sim.still_at) = (0.0, *now);
    }
}

/// Whether a body has had one steady acceleration for as long as it has been still, like a ball at
/// the top of its roll up a slope. It has then moved by `v t − a t² / 2`, which no jitter does.
fn is_gathering_speed<D: Space>(sim: &BodySim<D>) -> bool {
    let (time, path) = (f64::from(sim.still_for), &sim.path);
    let turn = path.placement.rotation.after(sim.still_at.rotation.inverse());
    let turned = turn.imaginary() * if D::IS_2D { 1.0 } else { 2f64.copysign(turn.0[0]) };
    let moved = Twist { linear: path.placement.position - sim.still_at.position, angular: turned };
    let gathered = path.acceleration * (0.5 * time * time);
    let length = |twist: Twist<D>| twist.linear.length() + twist.angular.length() * sim.reach;
    length(gathered) > TOUCH * sim.thickness
        && length(moved + gathered - path.velocity * time) < PASSING * length(gathered)
}

/// A body with no collider has no size of its own to be still by, so it goes by its joint's.
fn swings_a_point<D: Dim>(state: &State<D>, joint: &JointSim<D>) -> bool {
    joint.bodies.iter().map(|&body| &state.bodies[body]).filter(|sim| sim.colliders.is_empty()).any(|sim| {
        sim.path.rate_at(state.dt).linear.length() * f64::from(SLEEP_DELAY) > PARTED * f64::from(joint.sag_size)
    })
}

#[derive(Clone, Copy, Default)]
struct Island {
    is_restless: bool,
    is_moving: bool,
    touches: bool,
}

#[derive(Default)]
pub struct Scratch {
    sets: DisjointSets,
    islands: Vec<Island>,
    sleepers: Vec<u32>,
}

impl Scratch {
    pub fn put_still_islands_to_sleep<D: Dim>(&mut self, state: &mut State<D>, regions: &mut Regions<D>) {
        state.since_sleep_review += state.dt as f32;
        if !state.may_sleep || state.since_sleep_review < SLEEP_REVIEW {
            return;
        }
        state.since_sleep_review = 0.0;
        let awake = state.awake.members();
        if awake.iter().all(|&body| state.bodies[body].still_for < SLEEP_DELAY) {
            return;
        }

        let touching =
            || state.pairs.active().iter().filter(|pair| pair.is_touching() && pair.state != PairState::Sensor);
        let is_in_play = |ends: &[u32; 2]| ends.iter().all(|&body| !state.bodies[body].is_disabled);
        let joined =
            || state.active_joints.members().iter().map(|&joint| state.joints[joint].bodies).filter(is_in_play);
        let links = || touching().map(|pair| pair.bodies).chain(joined());
        let is_member = |body: u32| state.awake.contains(body) && state.bodies[body].is_dynamic();
        self.sets.reset(state.motion_bounds.len(), state.awake.members());
        links().filter(|link| link.iter().all(|&body| is_member(body))).for_each(|link| self.sets.join(link));
        self.islands.resize(state.motion_bounds.len(), Island::default());
        awake.iter().for_each(|&body| self.islands[body as usize] = Island::default());
        for &body in awake {
            let (sim, island) = (&state.bodies[body], &mut self.islands[self.sets.root(body)]);
            island.is_restless =
                island.is_restless || sim.still_for < SLEEP_DELAY || !sim.can_sleep || is_gathering_speed(sim);
            island.touches |= state.regions.len() > 0 && !island.is_restless && is_afloat(regions, state, body);
            island.is_moving |= !sim.path.velocity.is_zero();
        }
        for link in links() {
            let is_carried = link
                .iter()
                .map(|&body| &state.bodies[body])
                .any(|sim| !sim.is_dynamic() && !sim.path.velocity.is_zero());
            for body in link.into_iter().filter(|&body| is_member(body)) {
                let island = &mut self.islands[self.sets.root(body)];
                (island.touches, island.is_restless) = (true, island.is_restless || is_carried);
            }
        }
        // However slowly they run, motors and conveyors get somewhere.
        let belts = touching()
            .filter(|pair| pair.material.has_extras && !state.view().surface_velocity(pair, state.dt).is_zero());
        let motors = state
            .active_joints
            .members()
            .iter()
            .map(|&joint| &state.joints[joint])
            .filter(|joint| is_in_play(&joint.bodies) && (joint.is_running() || swings_a_point(state, joint)));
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
