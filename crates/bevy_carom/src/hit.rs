//! The result of a query, which a character also keeps.

use crate::base::Dimension;
use bevy::prelude::*;

/// What a query found, or a [`Character`](crate::Character) met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<D: Dimension> {
    /// The body.
    pub entity: Entity,
    /// Its collider.
    pub collider: Entity,
    /// A point on the collider's surface, in world space.
    pub point: D::Vector,
    /// The unit normal there, out of the collider.
    pub normal: D::Vector,
    /// For a cast, how far it got: zero if it started inside. For a character, zero. Otherwise
    /// the gap: negative in overlap.
    pub distance: f32,
}
