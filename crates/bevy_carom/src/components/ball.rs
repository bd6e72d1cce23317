//! The component for drag and lift, and a bundle for real balls.

use super::{Body, Collider, Surface};
use crate::base::reflection::Opaque;
use crate::base::{Dimension, builders::forwarded};
use bevy::prelude::*;
use carom::{Curve, Preset};

/// How the air acts on the [`Body`] on the same entity. The world is a vacuum until you call
/// [`Physics::set_air_density`](crate::Physics::set_air_density).
///
/// Each coefficient is a number or a [`Curve`]. [`carom::Aerodynamics`] gives the formulas.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, no_auto_register)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Aerodynamics(#[reflect(remote = Opaque<carom::Aerodynamics>)] pub(crate) carom::Aerodynamics);

impl Aerodynamics {
    /// No force, until coefficients are set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The coefficients of a real ball.
    pub fn preset(preset: Preset) -> Self {
        Self(preset.aerodynamics())
    }

    forwarded! { 0:
        /// Sets the drag coefficient, over airspeed.
        drag: impl Into<Curve>,
        /// Sets the coefficient of Magnus lift, over airspeed.
        lift: impl Into<Curve>,
        /// Sets a factor on the drag, over the spin ratio.
        drag_by_spin: Curve,
        /// Sets a factor on the lift, over the spin ratio.
        lift_by_spin: Curve,
        /// Sets the coefficient of the torque that slows its spin, over airspeed.
        spin_decay: impl Into<Curve>,
    }
}

/// A real ball, in metres and kilograms. Change any part before or after spawning it.
#[derive(Bundle, Clone, Debug)]
#[non_exhaustive]
pub struct BallBundle<D: Dimension> {
    /// Dynamic, with the ball's mass and inertia, which do not follow the entity's scale.
    pub body: Body<D>,
    /// Its shape.
    pub collider: Collider<D>,
    /// How it bounces and rolls.
    pub surface: Surface,
    /// How it flies.
    pub aerodynamics: Aerodynamics,
}

impl<D: Dimension> BallBundle<D> {
    /// The ball of this sport.
    pub fn new(preset: Preset) -> Self {
        Self {
            body: Body::dynamic().mass_properties(preset.mass_properties()),
            collider: Collider::ball(preset.radius()).mass(preset.mass()),
            surface: Surface::preset(preset),
            aerodynamics: Aerodynamics::preset(preset),
        }
    }
}
