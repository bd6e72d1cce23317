//! What an entity touches now.

use super::Physics;
use crate::{base::Dimension, events::ColliderEntities};
use bevy::prelude::*;
use carom::{Contact, ContactPoint};

/// Where a body touches another, as the last step left them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch<D: Dimension> {
    /// The other body.
    pub other: Entity,
    /// The collider of the body that was asked about.
    pub collider: Entity,
    /// The collider of `other`.
    pub other_collider: Entity,
    /// The centre of pressure, in world space.
    pub point: D::Vector,
    /// The unit normal, towards `other`.
    pub normal: D::Vector,
    /// The mean force that `other` put on the body over the last step that moved it, friction included.
    pub force: D::Vector,
    contact: Contact<D>,
}

impl<D: Dimension> Touch<D> {
    /// Its points, each with its gap and its load.
    pub fn points(&self) -> &[ContactPoint<D>] {
        self.contact.points()
    }

    /// Which line or triangle is touched, if one of the two is a chain, mesh or height field.
    pub fn facet(&self) -> Option<u32> {
        self.contact.facet
    }
}

impl<D: Dimension> Physics<D> {
    /// What an entity's body touches, asleep or not. Each facet and each piece of a collider has its own.
    pub fn contacts(&self, entity: Entity) -> impl Iterator<Item = Touch<D>> {
        let contacts =
            self.body(entity).into_iter().flat_map(|body| body.contacts().map(move |contact| (body.id(), contact)));
        contacts.filter_map(|(body, contact)| {
            let [a, b] = self.links.entities_of_pair([contact.collider_a, contact.collider_b])?;
            let (own, other, normal) = if contact.a == body { (a, b, contact.normal) } else { (b, a, -contact.normal) };
            let (point, force) = (contact.point, contact.force_on(body));
            Some(Touch {
                other: other.body,
                collider: own.collider,
                other_collider: other.collider,
                point,
                normal,
                force,
                contact,
            })
        })
    }

    /// Each pair of pieces in which a body or collider touches or overlaps something, with its own side first.
    pub(crate) fn touching(&self, entity: Entity) -> Vec<[ColliderEntities; 2]> {
        let owner = self.links.colliders.get(&entity).map_or(entity, |link| link.entities.body);
        let mut pieces: Vec<_> = self.body(owner).into_iter().flat_map(|body| body.touching()).collect();
        pieces.sort_unstable_by_key(|pair| pair.map(|piece| piece.index()));
        pieces.dedup();
        let pairs = pieces.into_iter().filter_map(|pair| self.links.entities_of_pair(pair));
        pairs.filter(|[own, _]| own.body == entity || own.collider == entity).collect()
    }
}
