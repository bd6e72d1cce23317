//! Checks what the soft solver did. An island that it left out of true, or gave energy, takes the
//! rigid step instead if it can. If it cannot, the energy is taken back.

use super::effort::{RigidBody, contact_strain, joint_strain};
use super::energy::{Imposed, Outcome, remove_energy};
use super::island_batches::IslandBatches;
use crate::contacts::PairState;
use crate::dynamics::{BodySim, JointSim};
use crate::joints::Role;
use crate::math::{Dim, Real, Twist};
use crate::tuning::{MOST_TURN, NOISE, PASSING, PRECISION, RIGIDITY, SEAM, SEVERE_STRAIN};
use crate::world::State;

#[derive(Default)]
pub struct Audit<D: Dim> {
    /// By island: the energy that it gained beyond the work done on it.
    excesses: Vec<f32>,
    /// By island, if any needs it: how much further a body was moved than its errors can explain.
    leaps: Vec<f64>,
    /// The islands that have energy to give back, each with its bodies.
    guilty: Vec<(usize, u32)>,
    /// By island, if any needs it.
    drives: Vec<Imposed>,
    outcomes: Vec<Outcome<D>>,
    /// The bodies whose fitted paths it has changed.
    pub changed: Vec<u32>,
}

impl<D: Dim> Audit<D> {
    pub fn run(&mut self, state: &mut State<D>, batches: &mut IslandBatches) {
        self.changed.clear();
        if batches.all().is_empty() {
            return;
        }
        self.measure(state, batches);
        batches.sort_strained();
        let mut is_clean = true;
        for island in batches.strained.drain(..) {
            let demand = &mut batches.demands[island];
            batches.allowance.admit(demand);
            is_clean &= !demand.is_rigid && self.excesses[island] <= 0.0;
        }
        if is_clean {
            return;
        }
        for &body in state.awake.members() {
            let Some(island) = batches.slot(body).and(batches.islands.of(body)) else { continue };
            if batches.demands[island].is_rigid {
                state.motion_bounds[body as usize].is_rigid = true;
                state.bodies[body].fly(&state.environment, state.dt);
                batches.rigid.push(RigidBody::of(body, &batches.demands[island]));
                self.changed.push(body);
            } else if self.excesses[island] > 0.0 {
                self.guilty.push((island, body));
            }
        }
        self.guilty.sort_unstable();
        let mut guilty = std::mem::take(&mut self.guilty);
        for island in guilty.chunk_by(|a, b| a.0 == b.0) {
            self.slow_down(state, island, batches.islands.all()[island[0].0].is_anchored);
        }
        guilty.clear();
        self.guilty = guilty;
    }

    /// Finds each soft island's excess energy and its strain, and lists those that are strained.
    fn measure(&mut self, state: &State<D>, batches: &mut IslandBatches) {
        self.excesses.clear();
        self.excesses.resize(batches.demands.len(), 0.0);
        for &body in state.awake.members() {
            if let Some(island) = batches.islands.of(body) {
                let (demand, bound) = (&mut batches.demands[island], &state.motion_bounds[body as usize]);
                self.excesses[island] += bound.gain - if demand.island.is_anchored { bound.recoil } else { 0.0 };
                demand.strain = demand.strain.at_least(bound.strain);
            }
        }
        self.allow_for_work(state, batches);
        batches.raise_strains(
            |place| {
                let pair = &state.pairs.active()[place as usize];
                (pair.bodies[1], contact_strain(state, pair))
            },
            |joint| {
                let joint = &state.joints[joint];
                (joint.bodies[usize::from(state.bodies[joint.bodies[1]].is_dynamic())], joint_strain(state, joint))
            },
        );
        self.refuse_leaps(state, batches);
        for (island, (demand, excess)) in batches.demands.iter_mut().zip(&mut self.excesses).enumerate() {
            if excess.is_nan() {
                *excess = f32::INFINITY;
            }
            if *excess > 0.0 {
                demand.strain = demand.strain.at_least(SEVERE_STRAIN.sqrt());
            }
            batches.strained.extend((!demand.is_rigid && demand.strain > 1.0).then_some(island));
        }
    }

    /// A joint that pulls across a lock can throw a body away and stop it again, which leaves no energy to show. No
    /// true correction moves a body further than its island's bodies, their travel and its joints laid end to end.
    fn refuse_leaps(&mut self, state: &State<D>, batches: &IslandBatches) {
        let is_torn = |island: usize| {
            let demand = &batches.demands[island];
            demand.strain > SEVERE_STRAIN && demand.island.has_joints() && !demand.is_rigid
        };
        let is_suspect = |island: usize| is_torn(island) && self.excesses[island] <= 0.0;
        if !(0..self.excesses.len()).any(is_suspect) {
            return;
        }
        let suspects = state.awake.members().iter().filter_map(|&body| {
            Some((batches.islands.of(body).filter(|&island| is_suspect(island))?, &state.bodies[body]))
        });
        self.leaps.clear();
        self.leaps.resize(self.excesses.len(), 0.0);
        for (island, sim) in suspects.clone() {
            self.leaps[island] = self.leaps[island].at_least(sim.path.drift.linear.length() * state.dt);
        }
        for (island, sim) in suspects {
            if self.leaps[island] > 0.0 {
                let spans = sim.joints.iter().map(|&joint| state.frames_at(&state.joints[joint], None).apart.length());
                let speeds = [0.0, state.dt].map(|time| sim.path.velocity_at(time).linear.length());
                self.leaps[island] -= sim.extent() + (speeds[0] + speeds[1]) * state.dt + spans.sum::<f64>();
            }
        }
        for (excess, _) in self.excesses.iter_mut().zip(&self.leaps).filter(|(_, leap)| **leap > 0.0) {
            *excess = f32::INFINITY;
        }
    }

    /// Takes what drives each island from its excess.
    fn allow_for_work(&mut self, state: &State<D>, batches: &IslandBatches) {
        let island_of = |[a, b]: [u32; 2]| batches.islands.of(if state.bodies[b].is_dynamic() { b } else { a });
        let [pairs, joints] = &batches.constraints.driven;
        let contacts = pairs.iter().map(|&id| (state.pairs.get(id).bodies, contact_work(state, id)));
        let joints =
            joints.iter().map(|&joint| &state.joints[joint]).map(|joint| (joint.bodies, joint_work(state, joint)));
        self.drives.clear();
        for (bodies, work) in contacts.chain(joints) {
            let Some(island) = island_of(bodies).filter(|&island| self.excesses[island] > 0.0) else { continue };
            self.excesses[island] -= work.limited as f32;
            // Only joints can blow up.
            if !batches.islands.all()[island].has_joints() {
                self.excesses[island] -= work.imposed as f32;
            } else if work.imposed > 0.0 {
                self.drives.resize(self.excesses.len(), Imposed::default());
                self.drives[island].add(work.imposed, work.speed);
            }
        }
        if self.drives.is_empty() {
            return;
        }
        for &body in state.awake.members() {
            let (Some(island), sim) = (batches.islands.of(body), &state.bodies[body]) else { continue };
            let (start, fall) = (sim.path.velocity, sim.pull(state.environment.gravity).length() * state.dt);
            self.drives[island]
                .weigh(sim.mass.mass, start.linear.length() + start.angular.length() * sim.extent() + fall);
        }
        self.excesses.iter_mut().zip(&self.drives).for_each(|(excess, drive)| *excess -= drive.allowed() as f32);
    }

    fn slow_down(&mut self, state: &mut State<D>, island: &[(usize, u32)], is_anchored: bool) {
        let (dt, excess) = (state.dt, f64::from(self.excesses[island[0].0]));
        self.changed.extend(island.iter().map(|&(_, body)| body));
        // Such speeds leave nothing of the true motion in the solver's `f32`, not even its momentum.
        let is_wild = |&(_, body): &(usize, u32)| {
            let sim = &state.bodies[body];
            sim.path.acceleration.linear.length() * dt * dt
                > RIGIDITY
                    * (sim.extent()
                        + (sim.path.velocity.linear.length() + sim.pull(state.environment.gravity).length() * dt) * dt)
        };
        if excess.is_infinite() || island.iter().any(is_wild) {
            for &(_, body) in island {
                state.bodies[body].fly(&state.environment, dt);
                unload(state, body);
            }
            return;
        }
        self.outcomes.clear();
        self.outcomes.extend(island.iter().map(|&(_, body)| {
            let (sim, bound) = (&state.bodies[body], &state.motion_bounds[body as usize]);
            Outcome {
                mass: sim.mass.mass,
                inertia: sim.mass.inertia.rotated(sim.path.placement.rotation),
                position: sim.path.placement.position,
                velocity: sim.path.velocity_at(dt),
                gain: (bound.gain - bound.recoil).into(),
                kept: 1.0,
            }
        }));
        remove_energy(&mut self.outcomes, excess, is_anchored);
        for (&(_, body), outcome) in island.iter().zip(&self.outcomes).filter(|(_, outcome)| outcome.kept < 1.0) {
            let sim = &mut state.bodies[body];
            let end = sim.locks.restrain(outcome.velocity);
            // It still moves toward where it was pushed, so that errors close, but by a bounded step.
            let drift = sim.path.rate_at(0.5 * dt) - (sim.path.velocity + end) * 0.5;
            let mut reach = sim.extent();
            if drift.linear.length() * dt > PASSING * reach {
                reach = sim.joints.iter().fold(reach, |reach, &joint| reach.at_least(state.joints[joint].length));
            }
            let (path, most) = (&mut sim.path, [PASSING * reach / dt, MOST_TURN / dt]);
            path.acceleration = (end - path.velocity) * (1.0 / dt);
            path.drift = Twist { linear: drift.linear.capped(most[0]), angular: drift.angular.capped(most[1]) };
            if !(path.drift - drift).is_zero() {
                unload(state, body);
            }
        }
    }
}

/// The work that constraints did on a body whose path has just been fitted: `M Δv · (v₀ + v₁) / 2`, where
/// Δv is its change of velocity beyond the `free` one. The second figure is what is let off if its island
/// is anchored: the soft springs give back a little of what they took.
#[inline]
pub fn gain<D: Dim>(sim: &BodySim<D>, free: Twist<D>, dt: f64) -> [f64; 2] {
    let (pushed, start, mean) =
        ((sim.path.acceleration - free) * dt, sim.path.velocity, sim.path.velocity_at(0.5 * dt));
    let local = |spin| if sim.is_round { spin } else { sim.path.placement.rotation.inverse().apply_to_spin(spin) };
    let energy = sim.mass.mass * start.linear.squared() + sim.spin_energy(local(start.angular));
    let work = sim.mass.mass * pushed.linear.dot(mean.linear)
        + sim.mass.inertia.apply(local(pushed.angular)).dot(local(mean.angular));
    // Rounded up, so that nothing is left of a gain that dwarfs what the body had.
    [work * (1.0 + NOISE) - PRECISION * energy, SEAM * energy + 0.125 * sim.mass.mass * (free.linear * dt).squared()]
}

/// Forgets the loads on a body, which would throw it again.
fn unload<D: Dim>(state: &mut State<D>, body: u32) {
    state.bodies[body].joints.iter().for_each(|&joint| state.joints[joint].unload());
    let mut walk = state.pairs.walk(body);
    while let Some(id) = state.pairs.next(&mut walk) {
        let pair = state.pairs.get_mut(id);
        if pair.state == PairState::Solving {
            pair.hand_to(PairState::Rested);
            pair.solve.gap = pair.solve.gap.at_least(-pair.size);
        }
    }
}

/// A bound on the work done through a constraint: its whole impulse, along the whole speed that drives it.
struct Work {
    /// By a spring or a motor.
    limited: f64,
    /// By a kinematic body, a conveyor or a winch, which have no limit of force; and the speed of those.
    imposed: f64,
    speed: f64,
}

fn contact_work<D: Dim>(state: &State<D>, id: u32) -> Work {
    let (pair, contact) = (state.pairs.get(id), &state.pairs.contacts[id as usize]);
    let moved = state.bodies[pair.bodies[0]].path.velocity.at(contact.arms_of_pressure()[0]).length();
    let belt = if pair.material.has_extras { state.view().surface_velocity(pair, 0.0).length() } else { 0.0 };
    let speed = if pair.anchored { moved } else { 0.0 } + belt;
    Work { limited: 0.0, imposed: f64::from(contact.impulse.abs() * (1.0 + pair.material.friction)) * speed, speed }
}

fn joint_work<D: Dim>(state: &State<D>, joint: &JointSim<D>) -> Work {
    let (force, torque) = (joint.reaction.linear.length(), joint.reaction.angular.length());
    let (frames, dt) = (state.frames_at(joint, None), state.dt);
    let mut limited = if joint.layout.has_any(Role::Spring) { joint.spring_energy(&frames) } else { 0.0 };
    limited += joint.running_motors().map(|[speed, most]| most.at_most(force + torque) * speed.abs() * dt).sum::<f64>();
    let (mut speed, mut spin, mut reach) = (f64::from(joint.winch.stroke.abs()) / dt, 0.0, 0.0);
    for (sim, arm) in joint.bodies.map(|body| &state.bodies[body]).into_iter().zip(frames.arms) {
        let velocity = sim.path.velocity;
        if sim.is_dynamic() {
            reach = sim.extent() + arm.length();
        } else {
            spin = velocity.angular.length();
            speed += velocity.at(arm).length() + spin * frames.apart.length();
        }
    }
    Work { limited, imposed: (force * speed + torque * spin) * dt, speed: speed + spin * reach }
}
