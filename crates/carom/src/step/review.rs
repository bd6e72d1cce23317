//! Reads the solver's results: events, seams and strain.

use super::Stepper;
use crate::dim::Dim;
use crate::solver::is_overstrained;
use crate::state::{Approach, Pair, State};
use crate::tuning::{PARTED, REST};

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
