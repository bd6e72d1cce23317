//! Translates the engine's events and hits from handles to entities. Each gives `None` for a collider with no entity.

use super::Links;
use crate::{
    base::Dimension,
    events::{Contact, Crush, Impact, Overlap},
    hit::Hit,
};
use carom::{ColliderId, ContactKind};

/// What one of the engine's contact events becomes.
pub(crate) enum PairEvent {
    Contact(Contact),
    Overlap(Overlap),
    Crush(Crush),
}

impl<D: Dimension> Links<D> {
    pub(crate) fn impact(&self, impact: &carom::Impact<D>) -> Option<Impact<D>> {
        let [a, b] = self.entities_of_pair([impact.collider_a, impact.collider_b])?;
        let carom::Impact { time, point, normal, speed, impulse, .. } = *impact;
        let (collider, other_collider) = (a.collider, b.collider);
        Some(Impact { entity: a.body, other: b.body, collider, other_collider, time, point, normal, speed, impulse })
    }

    pub(crate) fn pair_event(&self, event: &carom::ContactEvent) -> Option<PairEvent> {
        let pair @ [a, b] = self.entities_of_pair([event.collider_a, event.collider_b])?;
        Some(match event.kind {
            ContactKind::SensorEnter => PairEvent::Overlap(Overlap::new(pair, event.time, a.collider, true)),
            ContactKind::SensorExit => PairEvent::Overlap(Overlap::new(pair, event.time, a.collider, false)),
            ContactKind::Crush => PairEvent::Crush(Crush::new(pair, event.time, b.body)),
            kind => PairEvent::Contact(Contact::new(pair, event.time, kind)),
        })
    }

    pub(crate) fn hit(
        &self,
        collider: ColliderId,
        point: D::Vector,
        normal: D::Vector,
        distance: f32,
    ) -> Option<Hit<D>> {
        self.entities_of(collider).map(|entities| Hit {
            entity: entities.body,
            collider: entities.collider,
            point,
            normal,
            distance,
        })
    }
}
