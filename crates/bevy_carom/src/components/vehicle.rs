//! A vehicle as a component.

use super::Body;
use crate::base::{Dimension, reflection::named_by_dimension};
use bevy::prelude::*;
use carom::Curve;
use carom_vehicle::Wheel;

/// Gives the dynamic [`Body`] on the same entity wheels, an engine and steering. Set its controls in [`FixedUpdate`].
///
/// Its wheels are placed in the body's frame, and its scale does not apply to them. Forward is +x.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, opaque, type_path = false)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(bound = ""))]
#[cfg_attr(feature = "serde", reflect(Serialize, Deserialize))]
#[require(Body<D> = Body::<D>::dynamic())]
#[non_exhaustive]
pub struct Vehicle<D: Dimension> {
    /// From −1, in reverse, to 1.
    pub throttle: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From −1, to the right, to 1.
    pub steering: f32,
    #[cfg_attr(feature = "serde", serde(with = "parts"))]
    pub(crate) parts: carom_vehicle::Vehicle<D>,
    /// Whether its last step failed, so that a lasting error is logged only once.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) is_refused: bool,
}

impl<D: Dimension> Vehicle<D> {
    /// It coasts on these wheels.
    pub fn new(wheels: impl IntoIterator<Item = Wheel<D>>) -> Self {
        Self { throttle: 0.0, brake: 0.0, steering: 0.0, parts: carom_vehicle::Vehicle::new(wheels), is_refused: false }
    }

    /// See [`carom_vehicle::Vehicle::engine`].
    pub fn engine(self, torque: impl Into<Curve>) -> Self {
        Self { parts: self.parts.engine(torque), ..self }
    }

    /// See [`carom_vehicle::Vehicle::max_steer`].
    pub fn max_steer(self, max_steer: f32) -> Self {
        Self { parts: self.parts.max_steer(max_steer), ..self }
    }

    /// Its wheels as the last step left them, to draw them by.
    pub fn wheels(&self) -> &[Wheel<D>] {
        self.parts.wheels()
    }
}

named_by_dimension!(Vehicle);
#[cfg(feature = "serde")]
crate::base::reflection::saved_as_bytes!(parts, carom_vehicle::Vehicle);
