//! What a step reports, as messages and to observers.

use crate::{
    Dimension, Joint, Physics,
    physics::{Links, Party},
};
use bevy::{ecs::system::SystemParam, prelude::*};
use carom::{ContactKind, JointEnd};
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

/// Declares an event between two colliders that is delivered like an [`Impact`].
macro_rules! pair_event {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// One body.
            pub entity: Entity,
            /// The other body.
            pub other: Entity,
            /// The collider of `entity`.
            pub collider: Entity,
            /// The collider of `other`.
            pub other_collider: Entity,
            /// Seconds after the step began.
            pub time: f32,
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl $name {
            fn new([a, b]: [Party; 2], time: f32, $($field: $type),*) -> Self {
                Self { entity: a.body, other: b.body, collider: a.collider, other_collider: b.collider, time, $($field),* }
            }

            two_sided!();
        }
    };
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

pair_event! {
    /// Two colliders began or ceased to touch. A bounce does both at one instant.
    ///
    /// It is delivered like an [`Impact`]. A despawn ends contacts, so an end may name an entity that
    /// is gone.
    Contact {
        /// Whether it began or ended.
        kind: ContactKind,
    }
}

pair_event! {
    /// A collider entered or left a sensor.
    ///
    /// It is delivered like a [`Contact`], except that the message always has the sensor's side first.
    Overlap {
        /// Whichever of the two colliders is the sensor.
        sensor: Entity,
        /// True on entering, false on leaving.
        entered: bool,
    }
}

pair_event! {
    /// A kinematic body began to press another against something that does not give way.
    ///
    /// It is delivered like a [`Contact`], except that the message always has the kinematic body first.
    Crush {
        /// Whichever of the two bodies is being crushed.
        crushed: Entity,
    }
}

/// A [`Joint`] broke, or lost a body. It comes as a message, and to observers of the joint's entity.
///
/// A joint that broke has its component removed once the observers have run.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointEnded {
    /// The joint's entity.
    pub entity: Entity,
    /// The bodies that it joined. Either may be gone.
    pub bodies: [Entity; 2],
    /// What ended it.
    pub cause: JointEnd,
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

/// What one of the engine's contact events becomes.
pub(crate) enum Touch {
    Contact(Contact),
    Overlap(Overlap),
    Crush(Crush),
}

impl<D: Dimension> Links<D> {
    pub(crate) fn impact(&self, impact: &carom::Impact<D>) -> Option<Impact<D>> {
        let [a, b] = self.parties([impact.collider_a, impact.collider_b])?;
        let carom::Impact { time, point, normal, speed, impulse, .. } = *impact;
        let (collider, other_collider) = (a.collider, b.collider);
        Some(Impact { entity: a.body, other: b.body, collider, other_collider, time, point, normal, speed, impulse })
    }

    pub(crate) fn touching(&self, event: &carom::ContactEvent) -> Option<Touch> {
        let pair @ [a, b] = self.parties([event.collider_a, event.collider_b])?;
        Some(match event.kind {
            ContactKind::SensorEnter => Touch::Overlap(Overlap::new(pair, event.time, a.collider, true)),
            ContactKind::SensorExit => Touch::Overlap(Overlap::new(pair, event.time, a.collider, false)),
            ContactKind::Crush => Touch::Crush(Crush::new(pair, event.time, b.body)),
            kind => Touch::Contact(Contact::new(pair, event.time, kind)),
        })
    }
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
    for entity in physics.world.bodies_set_aside().iter().filter_map(|&body| physics.entity(body)) {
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
    impacts.extend(engine.impacts().iter().filter_map(|impact| links.impact(impact)));
    let (mut overlaps, mut crushes) = (Vec::new(), Vec::new());
    for touch in engine.contact_events().iter().filter_map(|event| links.touching(event)) {
        match touch {
            Touch::Contact(contact) => contacts.push(contact),
            Touch::Overlap(overlap) => overlaps.push(overlap),
            Touch::Crush(crush) => crushes.push(crush),
        }
    }
    links.displaced.clear();
    let ended = links.end_joints(engine.joint_events());

    deliver(world, &mut impacts, Impact::flipped);
    deliver(world, &mut contacts, Contact::flipped);
    deliver(world, &mut overlaps, Overlap::flipped);
    deliver(world, &mut crushes, Crush::flipped);
    for event in ended {
        world.write_message(event);
        // Queued first, so that an observer's commands can insert a new joint.
        if event.cause == JointEnd::Broke {
            world.commands().entity(event.entity).try_remove::<Joint<D>>();
        }
        world.trigger(event);
    }
    world.flush();
}

fn deliver<E>(world: &mut World, events: &mut Vec<E>, flipped: fn(E) -> E)
where
    E: Message + Copy + for<'a> Event<Trigger<'a>: Default>,
{
    world.write_message_batch(events.iter().copied());
    for event in events.drain(..) {
        world.trigger(event);
        world.trigger(flipped(event));
    }
}
