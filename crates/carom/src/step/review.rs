//! Reads the solver's results: events, seams and strain.

use super::Stepper;
use crate::dim::Dim;
use crate::solver::{is_joint_overstrained, is_overstrained};
use crate::state::{Approach, JointEnd, Pair, State};
use crate::tuning::{CRUSH, PARTED, REST, SAG};

impl<D: Dim> Stepper<D> {
    pub(super) fn review_contacts(&mut self, state: &mut State<D>) {
        state.overstrained = false;
        for place in self.solver.solved() {
            let pair = &state.pairs.active()[place];
            let [a, b] = pair.bodies.map(|body| body as usize);
            state.overstrained |= is_overstrained(pair, &state.gauges[b]);
            let in_pile = pair.loaded & !pair.anchored;
            state.gauges[a].in_pile |= in_pile;
            state.gauges[b].in_pile |= in_pile;

            let touching = pair.loaded | (pair.gap < pair.size * if pair.touching { PARTED } else { REST } as f32);
            if touching & pair.anchored | (touching != pair.touching) | pair.loaded & !pair.was_loaded {
                note_change(state, *pair, touching);
            }
        }
        self.flush.drain(..).for_each(|id| lean(state, *state.pairs.get(id)));
    }

    /// Comes after the queue, since impacts load joints too.
    pub(super) fn review_joints(&mut self, state: &mut State<D>) {
        for &index in state.active_joints.members() {
            let joint = &state.joints[index];
            if joint.strain > SAG
                && let Some(end) = state.driven_end(index)
            {
                state.overstrained |= is_joint_overstrained(joint.strain, &state.gauges[end as usize]);
            }
            if joint.is_overloaded() {
                self.broken.push(index);
            }
        }
        self.broken.drain(..).for_each(|joint| state.remove_joint(joint, Some(JointEnd::Broke)));
    }
}

fn lean<D: Dim>(state: &mut State<D>, pair: Pair) {
    if pair.gap < pair.size * REST as f32 {
        let normal = state.pairs.contacts[pair.id as usize].normal();
        state.bodies[pair.bodies[1]].lean_on(normal, pair.gap.into(), pair.size.into());
    }
}

fn note_change<D: Dim>(state: &mut State<D>, pair: Pair, touching: bool) {
    if pair.anchored {
        lean(state, pair);
        // It is over only when the overlap has halved, so that one crush is reported once.
        let is_deep = pair.gap < -CRUSH * pair.size * if pair.crushing { 0.5 } else { 1.0 };
        if pair.crushing || is_deep {
            let is_pressed = pair.strain > SAG && !state.bodies[pair.bodies[0]].path.velocity.is_zero();
            state.set_crushing(pair.id, pair.loaded && (is_deep && pair.crushing || is_pressed), state.dt);
        }
    }
    let contact = &mut state.pairs.contacts[pair.id as usize];
    let time = if touching { contact.arrival_time.into() } else { state.dt };
    if pair.loaded && contact.arrival_speed > 0.0 {
        let speed = std::mem::take(&mut contact.arrival_speed).into();
        let path = &state.bodies[pair.bodies[1]].path;
        // Up to the hit it flew on as it started, whatever its fitted path says.
        let point = path.placement.position + path.velocity.linear * time + contact.nearest_arm();
        let (approach, impulse) =
            (Approach { is_impact: true, time, point, normal: contact.normal(), speed }, contact.impulse.into());
        state.report_impact(pair.id, &approach, impulse);
    }
    state.set_touching(pair.id, touching, time);
}
