//! Turns what happens to pairs into events.

use super::{Approach, State};
use crate::base::NONE;
use crate::contacts::{ContactEvent, ContactKind, Impact, Pair, PairState, Touch};
use crate::math::{Dim, Vector};
use crate::tuning::{GUARD, PRECISION};

impl<D: Dim> State<D> {
    /// Records whether a pair touches, and reports a change.
    #[inline]
    pub fn set_touching(&mut self, id: u32, touching: bool, time: f64) {
        let pair = self.pairs.get_mut(id);
        if pair.is_touching() == touching {
            return;
        }
        pair.touch = if touching { Touch::Touching } else { Touch::Apart };
        let kind = match (pair.state, touching) {
            (PairState::Sensor, true) => ContactKind::SensorEnter,
            (PairState::Sensor, false) => ContactKind::SensorExit,
            (_, true) => ContactKind::Begin,
            (_, false) => ContactKind::End,
        };
        if kind == ContactKind::End {
            // What has just lost a support has not had time to move.
            pair.bodies.iter().for_each(|&body| self.bodies[body].still_for = 0.0);
        }
        if pair.facet == NONE || self.changes_whole_mesh(id, kind, time) {
            self.report_contact(id, kind, time);
        }
    }

    /// Reports a crush if a kinematic body has pressed a solved contact deeper than `depth`.
    pub fn check_crush(&mut self, pair: &Pair, depth: f64) {
        let is_pressed = pair.is_touching() && f64::from(pair.solve.gap) < -depth && pair.solve.sag > GUARD as f32;
        if pair.anchored && is_pressed && !self.bodies[pair.bodies[0]].path.velocity.is_zero() {
            self.set_crushing(pair.id, self.dt);
        }
    }

    /// Reports a crush once for each time that the pair touches.
    pub fn set_crushing(&mut self, id: u32, time: f64) {
        if std::mem::replace(&mut self.pairs.get_mut(id).touch, Touch::Crushing) != Touch::Crushing {
            self.report_contact(id, ContactKind::Crush, time);
        }
    }

    /// A collider touches a chain or mesh as one thing, whichever facets it passes over.
    fn changes_whole_mesh(&mut self, id: u32, kind: ContactKind, time: f64) -> bool {
        let pair = self.pairs.get(id);
        let mut walk = self.pairs.walk(pair.bodies[1]);
        while let Some(other) = self.pairs.next(&mut walk).map(|id| self.pairs.get(id)) {
            if other.id != id && other.is_touching() && other.colliders == pair.colliders {
                return false;
            }
        }
        let (colliders, report) = (pair.colliders.map(|collider| self.collider_id(collider)), &mut self.report);
        // A bounce ends a contact within the step, and that stands.
        if kind == ContactKind::End && (time == 0.0 || time == self.dt) {
            report.facet_ends.push(report.contacts.len());
        }
        let is_same =
            |&end: &usize| report.contacts.get(end).is_some_and(|end| [end.collider_a, end.collider_b] == colliders);
        if kind == ContactKind::Begin
            && let Some(place) = report.facet_ends.iter().rposition(is_same)
        {
            report.contacts[report.facet_ends.swap_remove(place)].order = NONE;
            return false;
        }
        true
    }

    #[inline]
    fn report_contact(&mut self, id: u32, kind: ContactKind, time: f64) {
        let pair = self.pairs.get(id);
        let (mut bodies, mut colliders) = (pair.bodies, pair.colliders);
        if pair.state == PairState::Sensor && !self.colliders[colliders[0]].is_sensor {
            bodies.reverse();
            colliders.reverse();
        }
        let [a, b] = bodies.map(|body| self.body_id(body));
        let [collider_a, collider_b] = colliders.map(|collider| self.collider_id(collider));
        let (facet, order) = (pair.reported_facet(), self.report.contacts.len() as u32);
        self.report.contacts.push(ContactEvent { kind, time: time as f32, a, b, collider_a, collider_b, facet, order });
    }

    #[inline]
    pub fn report_impact(&mut self, id: u32, approach: &Approach<D>, impulse: f64) {
        let pair = self.pairs.get(id);
        let [a, b] = pair.bodies.map(|body| self.body_id(body));
        let [collider_a, collider_b] = pair.colliders.map(|collider| self.collider_id(collider));
        let impulse = (impulse as f32).min(f32::MAX);
        // Two facets of one mesh, hit together where they meet, make one impact.
        let is_same = |last: &&mut Impact<D>| {
            (last.collider_a, last.collider_b, last.time) == (collider_a, collider_b, approach.time as f32)
                && (Vector::import(last.normal) - approach.normal).squared() <= 2.0 * PRECISION
        };
        if pair.facet != NONE
            && let Some(last) = self.report.impacts.last_mut().filter(is_same)
        {
            last.impulse = (last.impulse + impulse).min(f32::MAX);
            return;
        }
        self.report.impacts.push(Impact {
            time: approach.time as f32,
            a,
            b,
            collider_a,
            collider_b,
            facet: pair.reported_facet(),
            point: approach.point.export(),
            normal: approach.normal.export(),
            speed: approach.speed as f32,
            impulse,
            order: self.report.impacts.len() as u32,
        });
    }
}
