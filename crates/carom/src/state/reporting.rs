//! Turns what happens to pairs into events.

use super::{Approach, ContactEvent, ContactKind, Impact, NONE, Owner, State};
use crate::collision::FACET;
use crate::dim::Dim;

impl<D: Dim> State<D> {
    /// Records whether a pair touches, and reports a change.
    #[inline]
    pub fn set_touching(&mut self, id: u32, touching: bool, time: f64) {
        let pair = self.pairs.get_mut(id);
        if std::mem::replace(&mut pair.touching, touching) == touching {
            return;
        }
        let kind = match (pair.owner, touching) {
            (Owner::Sensor, true) => ContactKind::SensorEnter,
            (Owner::Sensor, false) => ContactKind::SensorExit,
            (_, true) => ContactKind::Begin,
            (_, false) => ContactKind::End,
        };
        if pair.proxy < FACET || self.changes_whole_mesh(id, kind, time) {
            self.report_contact(id, kind, time);
        }
    }

    /// Reports a crush once, as it begins.
    pub fn set_crushing(&mut self, id: u32, crushing: bool, time: f64) {
        if !std::mem::replace(&mut self.pairs.get_mut(id).crushing, crushing) && crushing {
            self.report_contact(id, ContactKind::Crush, time);
        }
    }

    /// A collider touches a chain or mesh as one thing, whichever facets it passes over.
    fn changes_whole_mesh(&mut self, id: u32, kind: ContactKind, time: f64) -> bool {
        let pair = self.pairs.get(id);
        let mut walk = self.pairs.walk(pair.bodies[1]);
        while let Some(other) = self.pairs.next(&mut walk).map(|id| self.pairs.get(id)) {
            if other.id != id && other.touching && other.colliders == pair.colliders {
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
        if pair.owner == Owner::Sensor && !self.colliders[colliders[0]].is_sensor {
            bodies.reverse();
            colliders.reverse();
        }
        let [a, b] = bodies.map(|body| self.body_id(body));
        let [collider_a, collider_b] = colliders.map(|collider| self.collider_id(collider));
        let order = self.report.contacts.len() as u32;
        self.report.contacts.push(ContactEvent { kind, time: time as f32, a, b, collider_a, collider_b, order });
    }

    #[inline]
    pub fn report_impact(&mut self, id: u32, approach: &Approach<D>, impulse: f64) {
        let pair = self.pairs.get(id);
        let [a, b] = pair.bodies.map(|body| self.body_id(body));
        let [collider_a, collider_b] = pair.colliders.map(|collider| self.collider_id(collider));
        self.report.impacts.push(Impact {
            time: approach.time as f32,
            a,
            b,
            collider_a,
            collider_b,
            point: approach.point.export(),
            normal: approach.normal.export(),
            speed: approach.speed as f32,
            impulse: impulse as f32,
            order: self.report.impacts.len() as u32,
        });
    }
}
