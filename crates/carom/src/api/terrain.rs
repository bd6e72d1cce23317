//! Edits a part of a level in place.

use super::World;
use crate::base::{ColliderId, Error, Result};
use crate::math::{Dim, check};

impl<D: Dim> World<D> {
    /// Changes some heights of a height field, each given by its index and its new value. Only bodies
    /// near the cells that change are woken. Snapshots and other colliders keep the old heights.
    ///
    /// The ground moves at once and carries nothing. Raise it under a body by less than that body's
    /// half-thickness in a step, or the body is left beneath it.
    pub fn set_heights(&mut self, collider: ColliderId, heights: impl IntoIterator<Item = (usize, f32)>) -> Result<()> {
        let count = self.collider(collider)?.heights().map(<[f32]>::len);
        let count = count.ok_or_else(|| Error::invalid("collider", "must be a height field"))?;
        let changes = checked("heights", heights, count, |height| check::finite("heights", height).map(drop))?;
        self.state.set_heights(self.find_collider(collider)?, &changes);
        Ok(())
    }

    /// Gives some lines, triangles or cells another entry of the collider's [palette](crate::Collider::facet_materials),
    /// which can open or close a hole. Only bodies near them are woken.
    pub fn set_facet_materials(
        &mut self,
        collider: ColliderId,
        indices: impl IntoIterator<Item = (usize, u8)>,
    ) -> Result<()> {
        let collider = self.find_collider(collider)?;
        let map = self.state.colliders[collider].material_map.as_deref();
        let map = map.ok_or_else(|| Error::invalid("collider", "must have been given a palette of materials"))?;
        let changes = checked("facet_materials", indices, map.indices.len(), |index| map.check_index(index))?;
        self.state.set_facet_materials(collider, &changes);
        Ok(())
    }
}

/// Changes to a list of `count` values.
fn checked<T: Copy>(
    field: &'static str,
    changes: impl IntoIterator<Item = (usize, T)>,
    count: usize,
    check: impl Fn(T) -> Result<()>,
) -> Result<Vec<(usize, T)>> {
    let check = |(place, value): (usize, T)| {
        if place >= count {
            return Err(Error::invalid(field, format!("must be at places below {count}, not {place}")));
        }
        check(value).map(|()| (place, value))
    };
    changes.into_iter().map(check).collect()
}
