//! Reads the solver's results: events, seams and broken joints.

use super::Stepper;
use crate::contacts::{JointEnd, Pair, PairState};
use crate::math::{Dim, Real};
use crate::tuning::{CRUSH, REST, SAG};
use crate::world::{Approach, State};

impl<D: Dim> Stepper<D> {
    pub(super) fn review_contacts(&mut self, state: &mut State<D>) {
        for place in self.solver.with_news() {
            let pair = state.pairs.active()[place];
            if pair.is_left_touching() != pair.is_touching() {
                self.touch_changes.push((pair.id, !pair.is_touching()));
            }
            note_change(state, pair);
        }
        self.flush.drain(..).for_each(|id| lean(state, *state.pairs.get(id)));
    }

    /// Comes after the queue, which reports for itself on the pairs that it takes over.
    pub(super) fn report_touches(&mut self, state: &mut State<D>) {
        for (id, touching) in self.touch_changes.drain(..) {
            let pair = state.pairs.get(id);
            if pair.state == PairState::Solving {
                let time = if touching { state.pairs.contacts[id as usize].arrival_time.into() } else { state.dt };
                state.set_touching(id, touching, time);
            }
        }
    }

    /// Comes after the queue, since impacts load joints too. It may have woken more of them.
    pub(super) fn break_joints(&mut self, state: &mut State<D>) {
        let solved = self.solver.joint_count();
        let joints = self.solver.breakable().iter().chain(&state.active_joints.members()[solved..]);
        self.broken.extend(joints.filter(|&&joint| state.joints[joint].is_overloaded()));
        self.broken.drain(..).for_each(|joint| state.remove_joint(joint, Some(JointEnd::Broke)));
    }
}

fn lean<D: Dim>(state: &mut State<D>, pair: Pair) {
    if pair.solve.gap < pair.size * REST as f32 {
        let normal = state.pairs.contacts[pair.id as usize].normal();
        state.bodies[pair.bodies[1]].lean_on(normal, pair.solve.gap.into(), pair.size.into());
    }
}

fn note_change<D: Dim>(state: &mut State<D>, pair: Pair) {
    if pair.anchored {
        lean(state, pair);
        let is_pressed = pair.is_touching() && pair.solve.gap < -CRUSH * pair.size && pair.solve.strain > SAG;
        if is_pressed && !state.bodies[pair.bodies[0]].path.velocity.is_zero() {
            state.set_crushing(pair.id, state.dt);
        }
    }
    let contact = &mut state.pairs.contacts[pair.id as usize];
    if pair.solve.loaded && contact.arrival_speed > 0.0 {
        let (speed, time) = (f64::from(std::mem::take(&mut contact.arrival_speed)), f64::from(contact.arrival_time));
        let (arms, normal, solved) = (contact.arms_of_pressure(), contact.normal(), f64::from(contact.impulse));
        let [a, b] = pair.bodies.map(|body| &state.bodies[body]);
        // Up to the hit it flew on as it started, whatever its fitted path says.
        let point = b.path.placement.position + b.path.velocity.linear * time + arms[1];
        // A stop that begins late in a step is finished in the next.
        let mobility = a.response().mobility(arms[0], normal, normal) + b.response().mobility(arms[1], normal, normal);
        let impulse = solved.at_least(speed * mobility.inverse_or_zero());
        state.report_impact(pair.id, &Approach { is_impact: true, time, point, normal, speed }, impulse);
    }
}
