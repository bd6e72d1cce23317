//! A character's report of a collider that it touched.

use carom::{BodyId, ColliderId, Dim, Hit};

/// A place where a [`Character`](crate::Character) met a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch<D: Dim> {
    /// The body that it met.
    pub body: BodyId,
    /// That body's collider.
    pub collider: ColliderId,
    /// A point on the collider's surface, in world coordinates.
    pub point: D::Vector,
    /// The unit normal there, out of the collider.
    pub normal: D::Vector,
}

impl<D: Dim> Touch<D> {
    pub(crate) fn of(&Hit { body, collider, point, normal, .. }: &Hit<D>) -> Self {
        Self { body, collider, point, normal }
    }
}
