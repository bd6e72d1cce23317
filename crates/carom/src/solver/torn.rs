//! Keeps a joint that is far out of true from throwing its bodies, and all that they hold or touch.
//!
//! A teleport, or joints that contradict each other, can ask for more than any substep can follow.

use super::island_batches::IslandBatches;
use crate::contacts::PairState;
use crate::joints::JointKind;
use crate::math::{Dim, Real, Twist};
use crate::tuning::{CLOSING, TORN_GAIN, TORN_TURN};
use crate::world::State;

/// The most that such a body turns, in radians, in the step that tore its joint.
const MOST_TURN: f64 = 1.5;

#[derive(Default)]
pub struct Scratch {
    joints: Vec<u32>,
    /// The roots of the islands in which a body was thrown, with the speed that it was allowed.
    thrown: Vec<(usize, f64)>,
}

impl Scratch {
    pub fn restrain<D: Dim>(&mut self, state: &mut State<D>, island_batches: &mut IslandBatches) {
        self.joints.extend(island_batches.all().iter().flat_map(|island_batch| island_batch.joints.marked()));
        for index in self.joints.drain(..) {
            let joint = state.joints[index];
            let gap = state.frames_at(&joint, None).apart.length();
            let before = joint.bodies.iter().fold(0.0, |speed, &body| speed.at_least(free_speed(state, body)));
            let speed = before + TORN_GAIN * joint.size(joint.bodies.map(|body| &state.bodies[body])) / state.dt;
            for &body in joint.ends() {
                if !state.bodies[body].is_dynamic() {
                    continue;
                }
                if is_thrown(state, island_batches, body, speed) {
                    self.thrown.push((island_batches.island(body), speed));
                    state.joints[index].unload();
                }
                let was_flung = cap(state, island_batches, body, speed, CLOSING * gap);
                // These pull along their own line, which a fling turns about. The old load would fling it again.
                if was_flung && matches!(joint.layout.kind, JointKind::Rod | JointKind::Rope) {
                    state.joints[index].unload();
                }
            }
        }
        if self.thrown.is_empty() {
            return;
        }
        self.thrown.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        self.thrown.dedup_by_key(|thrown| thrown.0);
        for place in 0..state.awake.len() {
            let body = state.awake.members()[place];
            let Ok(found) = self.thrown.binary_search_by_key(&island_batches.island(body), |thrown| thrown.0) else {
                continue;
            };
            let speed = self.thrown[found].1 + free_speed(state, body);
            if is_thrown(state, island_batches, body, speed) {
                cap(state, island_batches, body, speed, 0.0);
            }
            unload(state, body);
        }
        self.thrown.clear();
    }
}

fn free_speed<D: Dim>(state: &State<D>, body: u32) -> f64 {
    state.bodies[body].path.velocity_at(state.dt).linear.length()
}

fn is_thrown<D: Dim>(state: &State<D>, island_batches: &IslandBatches, body: u32, speed: f64) -> bool {
    let velocity = island_batches
        .slot(body)
        .map(|slot| island_batches.all()[slot.island_batch as usize].bodies.velocity::<D>(slot.row));
    let (sim, turn) = (&state.bodies[body], MOST_TURN / state.dt);
    let (speed, spin) = (speed + turn * sim.reach, sim.path.velocity.angular.length() + turn);
    velocity.is_some_and(|velocity| !(velocity.linear.length() < speed && velocity.angular.length() < spin))
}

/// Holds a body to `speed`, and lets it move by `closing` more than that would take it. Returns whether
/// it had moved farther.
fn cap<D: Dim>(state: &State<D>, island_batches: &mut IslandBatches, body: u32, speed: f64, closing: f64) -> bool {
    let (Some(slot), dt) = (island_batches.slot(body), state.dt) else { return false };
    let (farthest, mut was_flung) = (2.0 * speed * dt + closing, false);
    island_batches.all_mut()[slot.island_batch as usize].bodies.edit(slot.row, |velocity: &mut Twist<D>, shift| {
        was_flung = shift.linear.length() > farthest;
        for (twist, most) in [(velocity, [speed, TORN_TURN / dt]), (shift, [farthest, MOST_TURN])] {
            *twist = match twist.is_within(f64::INFINITY) {
                true => Twist { linear: twist.linear.capped(most[0]), angular: twist.angular.capped(most[1]) },
                false => Twist::zero(),
            };
        }
    });
    was_flung
}

/// Forgets a body's loads, which would throw it again.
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
