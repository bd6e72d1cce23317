//! What a step reports, as messages and to observers.

use crate::{Dimension, Physics};
use bevy::{ecs::system::SystemParam, prelude::*};
use carom::ContactKind;
use std::fmt::Display;

/// Two bodies struck each other.
///
/// As a message it comes once, with the two in either order: see [`Impact::seen_by`]. Observers get
/// it once for each body, with that body as `entity`.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact<D: Dimension> {
    /// One body.
    pub entity: Entity,
    /// The other body.
    pub other: Entity,
    /// The collider of `entity` that was struck.
    pub collider: Entity,
    /// The collider of `other` that was struck.
    pub other_collider: Entity,
    /// Seconds after the step began.
    pub time: f32,
    /// Where they met, in world space.
    pub point: D::Vector,
    /// The unit normal, from `entity` towards `other`.
    pub normal: D::Vector,
    /// Their closing speed along the normal.
    pub speed: f32,
    /// The impulse along the normal.
    pub impulse: f32,
}

/// Two colliders began or ceased to touch. A bounce does both at one instant.
///
/// It is delivered like an [`Impact`]. A despawn ends contacts, so an end may name an entity that is
/// gone.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// One body.
    pub entity: Entity,
    /// The other body.
    pub other: Entity,
    /// The touching collider of `entity`.
    pub collider: Entity,
    /// The touching collider of `other`.
    pub other_collider: Entity,
    /// Seconds after the step began.
    pub time: f32,
    /// Whether it began or ended.
    pub kind: ContactKind,
}

macro_rules! two_sided {
    ($($vector:ident)?) => {
        fn flipped(mut self) -> Self {
            std::mem::swap(&mut self.entity, &mut self.other);
            std::mem::swap(&mut self.collider, &mut self.other_collider);
            $(self.$vector = -self.$vector;)?
            self
        }

        /// The same event with `body` as `entity`, if that body took part.
        pub fn seen_by(&self, body: Entity) -> Option<Self> {
            [*self, self.flipped()].into_iter().find(|event| event.entity == body)
        }
    };
}

impl<D: Dimension> Impact<D> {
    two_sided!(normal);
}

impl Contact {
    two_sided!();
}

/// A component was refused and skipped, or a body had to be set aside. It is also logged as an
/// error. Mend the component and it is tried again.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rejected {
    /// The entity at fault.
    pub entity: Entity,
    /// The logged line, which names the entity, the field and the cause.
    pub message: String,
}

#[derive(SystemParam)]
pub(crate) struct Complaints<'w, 's> {
    names: Query<'w, 's, &'static Name>,
    rejected: MessageWriter<'w, Rejected>,
}

impl Complaints<'_, '_> {
    pub fn check(&mut self, entity: Entity, part: &str, outcome: Result<(), impl Display>) {
        let Err(cause) = outcome else { return };
        let name = self.names.get(entity).map(|name| format!(" ({name})")).unwrap_or_default();
        let message = format!("skipped the {part} of entity {entity}{name}: {cause}");
        error!("{message}");
        self.rejected.write(Rejected { entity, message });
    }
}

pub(crate) fn report_set_aside<D: Dimension>(physics: Res<Physics<D>>, mut complaints: Complaints) {
    for entity in physics.world.set_aside().iter().filter_map(|&body| physics.entity(body)) {
        complaints.check(entity, "motion", Err("it left the range that can be simulated"));
    }
}

/// Exclusive, so that observers run without a queued command for each of thousands of events.
pub(crate) fn report<D: Dimension>(
    world: &mut World,
    mut impacts: Local<Vec<Impact<D>>>,
    mut contacts: Local<Vec<Contact>>,
) {
    let Physics { world: engine, links } = world.resource_mut::<Physics<D>>().into_inner();
    impacts.extend(engine.impacts().iter().filter_map(|impact| {
        let [a, b] = links.parties([impact.collider_a, impact.collider_b])?;
        Some(Impact {
            entity: a.body,
            other: b.body,
            collider: a.collider,
            other_collider: b.collider,
            time: impact.time,
            point: impact.point,
            normal: impact.normal,
            speed: impact.speed,
            impulse: impact.impulse,
        })
    }));
    contacts.extend(engine.contact_events().iter().filter_map(|contact| {
        let [a, b] = links.parties([contact.collider_a, contact.collider_b])?;
        Some(Contact {
            entity: a.body,
            other: b.body,
            collider: a.collider,
            other_collider: b.collider,
            time: contact.time,
            kind: contact.kind,
        })
    }));
    links.displaced.clear();

    world.write_message_batch(impacts.iter().copied());
    world.write_message_batch(contacts.iter().copied());
    for impact in impacts.drain(..) {
        world.trigger(impact);
        world.trigger(impact.flipped());
    }
    for contact in contacts.drain(..) {
        world.trigger(contact);
        world.trigger(contact.flipped());
    }
    world.flush();
}
