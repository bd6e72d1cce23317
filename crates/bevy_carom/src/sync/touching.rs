//! Reports what touches by entity, where the engine knows only pieces.

use super::worlds::WorldsRef;
use crate::{
    base::Dimension,
    components::CollidingEntities,
    events::ColliderEntities,
    physics::{PairEvent, Physics},
};
use bevy::{platform::collections::HashMap, prelude::*};
use carom::{BodyKind, ContactKind};

pub(crate) fn list_colliding<D: Dimension>(worlds: WorldsRef<D>, mut lists: Query<(Entity, &mut CollidingEntities)>) {
    for (entity, mut list) in &mut lists {
        // The other dimension's entities are not this one's to empty.
        if let Some(physics) = worlds.iter().find(|physics| physics.links.contains(entity)) {
            let mut others: Vec<_> = physics.touching(entity).iter().map(|[_, other]| other.body).collect();
            others.sort_by_key(|other| physics.links.body_slots.get(other));
            others.dedup();
            list.set_if_neq(CollidingEntities { others });
        }
    }
}

impl<D: Dimension> Physics<D> {
    /// Keeps, of the events between the pieces of two colliders, only the first touch and the last parting.
    pub(super) fn merge_pieces(&self, events: &mut Vec<PairEvent>) {
        let is_whole = |collider: &Entity| self.links.colliders.get(collider).is_some_and(|link| link.ids.len() == 1);
        let change = |event: &PairEvent| {
            let (mut pair, begins) = match event {
                PairEvent::Contact(contact) => {
                    ([contact.collider, contact.other_collider], contact.kind == ContactKind::Begin)
                }
                PairEvent::Overlap(overlap) => ([overlap.collider, overlap.other_collider], overlap.entered),
                PairEvent::Crush(_) => return None,
            };
            pair.sort_unstable();
            (!pair.iter().all(is_whole)).then_some((pair, if begins { 1 } else { -1 }))
        };
        // How many pairs of pieces touched as the step began: those that do now, less the changes since.
        let mut counts = HashMap::<_, isize>::new();
        for (pair, by) in events.iter().filter_map(change) {
            *counts.entry(pair).or_insert_with(|| self.pieces_touching(pair)) -= by;
        }
        events.retain(|event| {
            let Some((count, by)) = change(event).and_then(|(pair, by)| Some((counts.get_mut(&pair)?, by))) else {
                return true;
            };
            *count += by;
            *count <= isize::from(by > 0)
        });
    }

    fn pieces_touching(&self, mut pair: [Entity; 2]) -> isize {
        // Level geometry may touch very many things, so ask the other.
        pair.sort_by_key(|collider| {
            let body = self.links.colliders.get(collider).and_then(|link| self.world.body(link.owner).ok());
            body.is_some_and(|body| body.kind() != BodyKind::Dynamic)
        });
        let is_pair = |[own, other]: &&[ColliderEntities; 2]| [own.collider, other.collider] == pair;
        self.touching(pair[0]).iter().filter(is_pair).count() as isize
    }
}
