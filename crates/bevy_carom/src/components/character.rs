//! The character mover as a component.

use super::Body;
use crate::base::reflection::named_by_dimension;
use crate::{
    base::{Dimension, builders::forwarded},
    hit::Hit,
};
use bevy::prelude::*;

/// Moves a kinematic body as a player on foot expects: it slides along walls, climbs steps and
/// slopes, rides platforms and pushes crates.
///
/// Give the entity a convex [`Collider`](crate::Collider), and set `velocity` in [`FixedUpdate`].
/// The settings' defaults come from the collider's height.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default, opaque, type_path = false)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(bound = ""))]
#[require(Body<D> = Body::<D>::kinematic())]
#[cfg_attr(feature = "serde", reflect(Serialize, Deserialize))]
pub struct Character<D: Dimension> {
    /// The velocity that it tries to move at, relative to the ground. Gravity is yours to add, and any upward part is
    /// a jump. Each step takes away what floors, walls and ceilings stopped.
    pub velocity: D::Vector,
    #[cfg_attr(feature = "serde", serde(with = "mover"))]
    pub(crate) mover: carom_character::Character<D>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) ground: Option<Hit<D>>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) touched: Vec<Hit<D>>,
    /// Whether its last move failed, so that a lasting error is logged only once.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) is_refused: bool,
}

impl<D: Dimension> Character<D> {
    forwarded! { mover:
        /// Sets which way is up: +y by default. This does not turn the body.
        up: D::Vector,
        /// Sets the steepest floor, in radians: 50° by default, and 85° at most.
        max_slope: f32,
        /// Sets the highest ledge that it walks onto: a quarter of its height by default.
        step_height: f32,
        /// Sets how far it follows the ground down: a quarter of its height by default.
        snap_distance: f32,
        /// Sets what it weighs on dynamic bodies: its bounding box at a density of 1 by default.
        mass: f32,
        /// Sets the most force with which it pushes: by default its mass times five heights a second squared.
        push_force: f32,
    }

    /// Changes which way is up, as on a small planet.
    pub fn set_up(&mut self, up: D::Vector) {
        self.mover.set_up(up);
    }

    /// Whether it stands on something, even on a body that has no entity.
    pub fn is_grounded(&self) -> bool {
        self.mover.ground().is_some()
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<&Hit<D>> {
        self.ground.as_ref()
    }

    /// What it ran into or landed on in the last step.
    pub fn touched(&self) -> &[Hit<D>] {
        &self.touched
    }

    /// Whether it is in an overlap that it cannot leave, as under a press.
    pub fn is_squeezed(&self) -> bool {
        self.mover.is_squeezed()
    }

    /// Falls through the one-way collider on which it stands. On other ground this does nothing.
    pub fn drop_through(&mut self) {
        self.mover.drop_through();
    }

    pub(crate) fn entities_mut(&mut self) -> impl Iterator<Item = &mut Entity> {
        self.ground.iter_mut().chain(&mut self.touched).flat_map(|hit| [&mut hit.entity, &mut hit.collider])
    }
}

named_by_dimension!(Character);
#[cfg(feature = "serde")]
crate::base::reflection::saved_as_bytes!(mover, carom_character::Character);
