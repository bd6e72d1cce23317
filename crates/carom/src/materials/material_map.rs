//! What each part of a chain, mesh or height field is made of.

use std::sync::Arc;

use super::{Combine, Material};
use crate::base::{Error, Result};
use crate::math::Digest;

/// As many as a byte can tell apart.
const MOST_MATERIALS: usize = 256;

/// What a part of a level is made of: a green, its rough, or a hole in the ground.
///
/// It is an entry in the palette of [`Collider::facet_materials`](crate::Collider::facet_materials). Each method
/// means what the collider's own of that name does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct FacetMaterial {
    pub(crate) material: Material,
    pub(crate) is_hole: bool,
}

impl FacetMaterial {
    /// Nothing is there: bodies and queries pass through.
    pub const HOLE: Self = Self { is_hole: true, ..Self::new() };

    /// With friction 0.5 and no restitution.
    pub const fn new() -> Self {
        Self { material: Material::PLAIN, is_hole: false }
    }

    /// See [`Collider::friction`](crate::Collider::friction).
    pub const fn friction(mut self, friction: f32) -> Self {
        self.material.friction = friction;
        self
    }

    /// See [`Collider::restitution`](crate::Collider::restitution).
    pub const fn restitution(mut self, restitution: f32) -> Self {
        self.material.restitution = restitution;
        self
    }

    /// See [`Collider::grip`](crate::Collider::grip).
    pub const fn grip(mut self, grip: f32) -> Self {
        self.material.grip = grip;
        self
    }

    /// See [`Collider::rolling_resistance`](crate::Collider::rolling_resistance).
    pub const fn rolling_resistance(mut self, coefficient: f32) -> Self {
        self.material.rolling_resistance = coefficient;
        self
    }

    /// See [`Collider::spin_resistance`](crate::Collider::spin_resistance).
    pub const fn spin_resistance(mut self, coefficient: f32) -> Self {
        self.material.spin_resistance = coefficient;
        self
    }

    /// See [`Collider::scatter`](crate::Collider::scatter).
    pub const fn scatter(mut self, radians: f32) -> Self {
        self.material.scatter = radians;
        self
    }

    /// See [`Collider::friction_rule`](crate::Collider::friction_rule).
    pub const fn friction_rule(mut self, rule: Combine) -> Self {
        self.material.friction_rule = Some(rule);
        self
    }

    /// See [`Collider::restitution_rule`](crate::Collider::restitution_rule).
    pub const fn restitution_rule(mut self, rule: Combine) -> Self {
        self.material.restitution_rule = Some(rule);
        self
    }

    /// See [`Collider::material`](crate::Collider::material).
    pub const fn material(mut self, id: u32) -> Self {
        self.material.id = id;
        self
    }
}

impl Default for FacetMaterial {
    fn default() -> Self {
        Self::new()
    }
}

/// A material for each cell of a mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialMap {
    pub palette: Vec<FacetMaterial>,
    /// By cell: a place in the palette.
    pub indices: Vec<u8>,
    /// Of the indices.
    pub digest: Digest,
    highest_index: u8,
}

impl MaterialMap {
    pub fn new(palette: Vec<FacetMaterial>, indices: Vec<u8>) -> Self {
        let digest = Digest::of(indices.iter().map(|&index| index.into()));
        Self { highest_index: indices.iter().copied().max().unwrap_or(0), palette, indices, digest }
    }

    #[inline]
    pub fn of(&self, cell: u32) -> &FacetMaterial {
        &self.palette[usize::from(self.indices[cell as usize])]
    }

    /// For a mesh of this many cells.
    pub fn check(&self, cells: usize) -> Result<()> {
        let (count, given) = (self.palette.len(), self.indices.len());
        if !(1..=MOST_MATERIALS).contains(&count) {
            return Err(Error::invalid(
                "facet_materials",
                format!("must have a palette of 1 to {MOST_MATERIALS}, not {count}"),
            ));
        }
        if given != cells {
            let reason = format!("must have {cells} indices, one for each line, triangle or cell, not {given}");
            return Err(Error::invalid("facet_materials", reason));
        }
        self.check_index(self.highest_index)?;
        self.palette.iter().enumerate().try_for_each(|(index, entry)| {
            entry.material.check().map_err(|error| Error::invalid("facet_materials", format!("entry {index}: {error}")))
        })
    }

    pub fn check_index(&self, index: u8) -> Result<()> {
        if usize::from(index) >= self.palette.len() {
            let reason = format!("must have indices below the palette's {}, not {index}", self.palette.len());
            return Err(Error::invalid("facet_materials", reason));
        }
        Ok(())
    }

    /// Changes some indices, and returns the cells that have changed, in order.
    pub fn set(map: &mut Arc<Self>, changes: &[(usize, u8)]) -> Vec<u32> {
        let (map, mut cells) = (Arc::make_mut(map), Vec::new());
        for &(cell, index) in changes {
            let old = std::mem::replace(&mut map.indices[cell], index);
            map.digest.replace(cell, old.into(), index.into());
            cells.extend((old != index).then_some(cell as u32));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
