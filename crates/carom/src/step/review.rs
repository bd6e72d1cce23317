//! Reads the solver's results: events and broken joints.

use super::Stepper;
use crate::contacts::{JointEnd, Pair, PairState};
use crate::dynamics::BodySim;
use crate::math::{Dim, Real, Vector};
use crate::tuning::SHALLOW;
use crate::world::{Approach, State};

impl<D: Dim> Stepper<D> {
    pub(super) fn review_contacts(&mut self, state: &mut State<D>) {
        // Events must not come in the order of the solver's lanes, which depends on the threads.
        self.news.extend(self.solver.with_news());
        self.news.sort_unstable();
        for place in self.news.drain(..) {
            let pair = state.pairs.active()[place as usize];
            if state.motion_bounds[pair.bodies[1] as usize].is_rigid {
                continue;
            }
            if pair.is_left_touching() != pair.is_touching() {
                self.touch_changes.push(pair.id);
            }
            note_change(state, pair);
        }
    }

    /// Comes after the queue, which reports for itself on the pairs that it takes over.
    pub(super) fn report_touches(&mut self, state: &mut State<D>) {
        for id in self.touch_changes.drain(..).chain(self.queue.drain_solved()) {
            let pair = state.pairs.get(id);
            if pair.state == PairState::Solving {
                let touching = pair.is_left_touching();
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
        for joint in self.broken.drain(..) {
            // A gear may have gone already, with one of its joints.
            if state.joints.holds(joint) {
                state.remove_joint(joint, Some(JointEnd::Broke));
            }
        }
    }
}

fn note_change<D: Dim>(state: &mut State<D>, pair: Pair) {
    state.check_crush(&pair, 2.0 * SHALLOW * f64::from(pair.size));
    let contact = &mut state.pairs.contacts[pair.id as usize];
    if pair.solve.loaded && contact.arrival_speed > 0.0 {
        let (speed, time) = (f64::from(std::mem::take(&mut contact.arrival_speed)), f64::from(contact.arrival_time));
        let (arms, normal, solved) = (contact.arms_of_pressure(), contact.normal(), f64::from(contact.impulse));
        let [a, b] = pair.bodies.map(|body| &state.bodies[body]);
        // Up to the hit it flew on as it started, whatever its fitted path says.
        let point = b.path.placement.position + b.path.velocity.linear * time + arms[1];
        // A stop that begins late in a step is finished in the next.
        // A body that is pushed onto what it stands on does not give way.
        let gravity = state.environment.gravity;
        let give = |body: &BodySim<D>, arm, push: Vector<D>| {
            let down = body
                .pull(gravity)
                .direction()
                .filter(|_| body.supported)
                .map_or(0.0, |down| down.dot(push).at_least(0.0));
            body.response().mobility(arm, normal, normal) * (1.0 - down * down)
        };
        let mobility = give(a, arms[0], -normal)
            + if pair.anchored { b.response().mobility(arms[1], normal, normal) } else { give(b, arms[1], normal) };
        let impulse = solved.at_least(speed * mobility.inverse_or_zero());
        state.report_impact(pair.id, &Approach { is_impact: true, time, point, normal, speed }, impulse);
    }
}
