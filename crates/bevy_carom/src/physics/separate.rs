//! Further worlds, beside the one in the resource.

use super::Physics;
use crate::base::{Dimension, reflection::named_by_dimension};
use bevy::prelude::*;

/// Simulates this entity's descendants in a world of their own, where they meet nothing else. It dereferences to that
/// world's [`Physics`]. Reparent an entity to move it between worlds.
///
/// A clone, like a saved scene, has only the gravity, and takes its bodies from its own entity's descendants.
#[derive(Component, Deref, DerefMut, Reflect)]
#[reflect(Component, Clone, Default, opaque, type_path = false)]
#[cfg_attr(feature = "serde", reflect(Serialize, Deserialize))]
#[require(Transform)]
pub struct PhysicsWorld<D: Dimension> {
    #[deref]
    pub(crate) physics: Physics<D>,
    /// Whether the descendants have yet to be taken in.
    pub(crate) is_new: bool,
}

impl<D: Dimension> PhysicsWorld<D> {
    /// A world with this gravity.
    pub fn new(gravity: D::Vector) -> Self {
        Self { physics: Physics::with_gravity(gravity), is_new: true }
    }
}

impl<D: Dimension> Default for PhysicsWorld<D> {
    /// A world with gravity 9.81 down y.
    fn default() -> Self {
        Self::new(D::from_vec3(super::DEFAULT_GRAVITY))
    }
}

impl<D: Dimension> Clone for PhysicsWorld<D> {
    fn clone(&self) -> Self {
        Self::new(self.world.gravity())
    }
}

#[cfg(feature = "serde")]
impl<D: Dimension> serde::Serialize for PhysicsWorld<D> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.world.gravity().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, D: Dimension> serde::Deserialize<'de> for PhysicsWorld<D> {
    fn deserialize<R: serde::Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        D::Vector::deserialize(deserializer).map(Self::new)
    }
}

named_by_dimension!(PhysicsWorld);
