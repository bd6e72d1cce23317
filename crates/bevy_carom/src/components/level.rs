//! Gives a whole hierarchy of meshes its colliders.

use super::{Collider, MeshError, Surface};
use bevy::prelude::*;
use carom::D3;
use carom_concave::Detail;

/// What a mesh becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(no_auto_register)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Solid {
    /// Its own triangles. Not for a dynamic body.
    #[default]
    Mesh,
    /// Its convex hull.
    Hull,
    /// Several hulls that approximate it. This is slow.
    Split,
    /// No collider.
    None,
}

impl Solid {
    pub(crate) fn collider(self, mesh: &Mesh) -> Result<Option<Collider<D3>>, MeshError> {
        match self {
            Self::Mesh => Collider::<D3>::mesh_from(mesh).map(Some),
            Self::Hull => Collider::hull_from(mesh).map(Some),
            Self::Split => Collider::<D3>::concave_from(mesh, Detail::default()).map(Some),
            Self::None => Ok(None),
        }
    }
}

/// Gives a 3D collider to each [`Mesh3d`] on or under this entity, as soon as its mesh is loaded. Put it on the root of a
/// glTF scene. A mesh that has a collider already keeps it.
///
/// A choice applies to a mesh whose [`Name`] contains the given text, or else to one whose nearest ancestor's does.
/// Bevy names each part of a glTF mesh after the mesh and its material, so a material's name chooses its triangles.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, no_auto_register)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct LevelColliders {
    /// For a mesh that no name chooses.
    pub usual: Solid,
    /// By name. The first that fits is taken.
    pub solids: Vec<(String, Solid)>,
    /// By name. The first that fits is taken.
    pub surfaces: Vec<(String, Surface)>,
    /// By name, for the parts of a dynamic model. The first that fits is taken.
    pub densities: Vec<(String, f32)>,
}

impl LevelColliders {
    /// Every mesh becomes this, unless its name says otherwise.
    pub fn new(usual: Solid) -> Self {
        Self { usual, ..default() }
    }

    /// Chooses what the meshes of this name become.
    pub fn solid(mut self, name: impl Into<String>, solid: Solid) -> Self {
        self.solids.push((name.into(), solid));
        self
    }

    /// Chooses what the meshes of this name are made of.
    pub fn surface(mut self, name: impl Into<String>, surface: Surface) -> Self {
        self.surfaces.push((name.into(), surface));
        self
    }

    /// Chooses how heavy the meshes of this name are, for their volume. The others have a density of 1.
    pub fn density(mut self, name: impl Into<String>, density: f32) -> Self {
        self.densities.push((name.into(), density));
        self
    }
}
