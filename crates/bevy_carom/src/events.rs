//! What a step reports, as messages and to observers.

use crate::base::Dimension;
use bevy::prelude::*;
use carom::{ContactKind, JointEnd};

/// The entities behind one of the engine's colliders.
#[derive(Clone, Copy)]
pub(crate) struct ColliderEntities {
    pub body: Entity,
    pub collider: Entity,
}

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
            pub(crate) fn new([a, b]: [ColliderEntities; 2], time: f32, $($field: $type),*) -> Self {
                Self { entity: a.body, other: b.body, collider: a.collider, other_collider: b.collider, time, $($field),* }
            }

            two_sided!();
        }
    };
}

macro_rules! two_sided {
    ($($vector:ident)?) => {
        pub(crate) fn flipped(mut self) -> Self {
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
/// error. Correct the component and it is tried again.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rejected {
    /// The entity at fault.
    pub entity: Entity,
    /// The logged line, which names the entity, the field and the cause.
    pub message: String,
}
