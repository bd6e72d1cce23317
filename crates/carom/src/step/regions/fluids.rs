//! What fluids do to a body at one instant.
//!
//! With V its sunken volume and c the centre of that, a fluid of density ρ gives the force `−ρ V g` at c
//! (Archimedes' principle), and drags at its rate times the share of the body that V is.

use super::Regions;
use crate::collision::Path;
use crate::dynamics::{BodySim, Current};
use crate::math::{Dim, Placement, Spin, Twist, Vector};
use crate::tuning::{MOST_ROUNDS, PARTED, SLEEP_DELAY};
use crate::world::State;

pub struct Immersion<D: Dim> {
    /// Buoyancy, and its torque about the centre of mass.
    pub force: Twist<D>,
    pub current: Current<D>,
    /// If the surface of a fluid cuts the body: the velocity of that fluid's own body there.
    pub surface: Option<Vector<D>>,
}

impl<D: Dim> Regions<D> {
    /// For a body whose centre of mass is placed `at`.
    pub(super) fn immersion(&self, state: &State<D>, sim: &BodySim<D>, at: Placement<D>, time: f64) -> Immersion<D> {
        let mut immersion = Immersion { force: Twist::zero(), current: Current::none(), surface: None };
        for [region, own] in self.fluids.iter().map(|pair| pair.map(|collider| &state.colliders[collider])) {
            let (Some(fluid), vessel) = (region.region.fluid, &state.bodies[region.body]) else { continue };
            let (own_at, vessel_at) = (sim.origin(at).carry(&own.local), vessel.path.placement_at(time));
            let sunk = own.part_inside(&own_at, region, &vessel.origin(vessel_at).carry(&region.local));
            if sunk.size <= 0.0 {
                continue;
            }
            let lift = state.environment.gravity * -f64::from(fluid.density);
            let moment = sunk.moment + (own_at.position - at.position) * sunk.size;
            immersion.force += Twist { linear: lift * sunk.size, angular: moment.cross(lift) };
            let carried = vessel.path.velocity_at(time).at(at.position - vessel_at.position);
            if sunk.size < own.volume().size {
                immersion.surface = Some(carried);
            }
            let rate = f64::from(fluid.drag) * sunk.size / sim.volume;
            immersion.current.add(rate, carried + region.turned_out(fluid.flow, &vessel_at));
        }
        immersion
    }

    /// A bound on the square of the frequency at which the body in hand bobs: `ρ g A / m`, where its waterline
    /// has the area A.
    pub(super) fn stiffness(&self, state: &State<D>, sim: &BodySim<D>) -> f64 {
        let each = self.fluids.iter().map(|pair| pair.map(|collider| &state.colliders[collider]));
        let weight = each.map(|[region, own]| {
            region.region.fluid.map_or(0.0, |fluid| f64::from(fluid.density)) * own.volume().size / own.thickness
        });
        weight.sum::<f64>() * state.environment.gravity.length() * sim.inverse_mass
    }

    /// Weakens buoyancy that would carry a body past its balance by the speed that it gives in `span`. A body that
    /// bobs faster than it is traced then bobs slower than it should, and does not gain energy.
    pub(super) fn steadied(
        &self,
        state: &State<D>,
        sim: &BodySim<D>,
        (at, time): (Placement<D>, f64),
        buoyancy: Twist<D>,
        span: f64,
    ) -> Twist<D> {
        let linear = state.environment.gravity * (sim.mass.mass * f64::from(sim.gravity_scale));
        let weight = Twist { linear, angular: Spin::zero() };
        let net = buoyancy + weight;
        let shift = sim.response_at(at.rotation).to(net.linear, net.angular) * (span * span);
        let overshoots = |share: f64| {
            let (position, rotation) = (at.position + shift.linear * share, at.rotation.turned(shift.angular * share));
            let there = self.immersion(state, sim, Placement { position, rotation }, time).force + weight;
            there.linear.dot(shift.linear) + there.angular.dot(shift.angular) < 0.0
        };
        if !overshoots(1.0) {
            return buoyancy;
        }
        let (mut short, mut long) = (0.0, 1.0);
        for _ in 0..2 * MOST_ROUNDS {
            let middle = 0.5 * (short + long);
            *if overshoots(middle) { &mut long } else { &mut short } = middle;
        }
        net * short - weight
    }
}

/// The force that takes a `share` of a body's bobbing and rolling out of it within `span`. It stands for the damping
/// of the implicit Euler method, `c = k h`, without which a surface that is too stiff to follow would throw the body.
pub fn calming<D: Dim>(
    state: &State<D>,
    sim: &BodySim<D>,
    path: &Path<D>,
    surface: Vector<D>,
    share: f64,
    span: f64,
) -> Twist<D> {
    let down = state.environment.gravity.direction().unwrap_or(Vector::zero());
    let linear = down * (sim.mass.mass * down.dot(path.velocity.linear - surface));
    let momentum = sim.mass.inertia.rotated(path.placement.rotation).apply(path.velocity.angular);
    Twist { linear, angular: momentum } * (-share.min(1.0) / span)
}

/// Whether a body has come to rest on a still fluid, which holds it as a floor would.
pub fn is_afloat<D: Dim>(regions: &mut Regions<D>, state: &State<D>, body: u32) -> bool {
    let (sim, time) = (&state.bodies[body], f64::from(SLEEP_DELAY));
    let length = |twist: Twist<D>| twist.linear.length() + twist.angular.length() * sim.reach;
    let stray = length(sim.path.velocity) * time + length(sim.path.acceleration) * (0.5 * time * time);
    if stray > PARTED * sim.thickness || !regions.find_near(state, body) {
        return false;
    }
    // A body that only sinks or rises slowly is buoyed the same a little higher and a little lower.
    let (gravity, at) = (state.environment.gravity, sim.path.placement);
    let down = gravity.direction().unwrap_or(Vector::zero());
    let [higher, lower] = [-1.0, 1.0].map(|side| {
        let position = at.position + down * (side * PARTED * sim.thickness);
        regions.immersion(state, sim, Placement { position, ..at }, state.dt)
    });
    let sinking = |immersion: &Immersion<D>| (sim.pull(gravity) + immersion.force.linear * sim.inverse_mass).dot(down);
    let current = lower.current;
    sinking(&higher) > 0.0 && sinking(&lower) < 0.0 && current.rate > 0.0 && current.flow.is_zero()
}
