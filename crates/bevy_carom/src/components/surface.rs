//! The component that says what a collider is made of.

use crate::base::builders::builders;
use crate::base::reflection::Opaque;
use bevy::prelude::*;
use carom::{Combine, Curve, Preset};

/// The material of the [`Collider`](crate::Collider) on the same entity. Without one, a collider has
/// the default: friction 0.5 and no bounce.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, no_auto_register)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Surface {
    /// Coulomb friction. A pair uses the geometric mean.
    pub friction: f32,
    /// Friction over the speed of slip. If there is one, `friction` is not used.
    #[reflect(remote = Opaque<Option<Curve>>)]
    pub friction_curve: Option<Curve>,
    /// The same, but only against another surface that has a curve, as between pool balls.
    #[reflect(remote = Opaque<Option<Curve>>)]
    pub friction_between: Option<Curve>,
    /// The share of closing speed that a bounce gives back, which may be above 1. A pair uses the
    /// larger.
    pub restitution: f32,
    /// Restitution over closing speed. If there is one, `restitution` is not used.
    #[reflect(remote = Opaque<Option<Curve>>)]
    pub restitution_curve: Option<Curve>,
    /// The share of its slip that a bounce reverses, within the friction limit. A pair uses the larger.
    pub grip: f32,
    /// A ball rolling on level ground slows at this share of gravity. A pair uses the larger.
    pub rolling_resistance: f32,
    /// In 3D, the torque against spin about the contact normal, over the load times the radius. A
    /// pair uses the larger.
    pub spin_resistance: f32,
    /// A bounce leaves turned by a seeded random angle of up to this many radians. A pair uses the
    /// larger.
    pub scatter: f32,
    /// Another way for a pair to combine its frictions.
    #[reflect(remote = Opaque<Option<Combine>>)]
    pub friction_rule: Option<Combine>,
    /// Another way for a pair to combine its restitutions.
    #[reflect(remote = Opaque<Option<Combine>>)]
    pub restitution_rule: Option<Combine>,
    /// A number for [`Physics::set_material_pair`](crate::Physics::set_material_pair).
    pub material: u32,
}

impl Default for Surface {
    fn default() -> Self {
        Self::bouncy(0.0)
    }
}

impl Surface {
    /// The default surface with this restitution.
    pub fn bouncy(restitution: f32) -> Self {
        Self {
            friction: 0.5,
            friction_curve: None,
            friction_between: None,
            restitution,
            restitution_curve: None,
            grip: 0.0,
            rolling_resistance: 0.0,
            spin_resistance: 0.0,
            scatter: 0.0,
            friction_rule: None,
            restitution_rule: None,
            material: 0,
        }
    }

    /// The surface of a real ball, for a collider of any shape.
    pub fn preset(preset: Preset) -> Self {
        let curve = preset.restitution();
        let varies = curve.points().len() > 1;
        Self {
            restitution: curve.at(0.0),
            restitution_curve: varies.then_some(curve),
            // It has no friction whatever rule the other collider names.
            friction_rule: (preset == Preset::Arcade).then_some(Combine::Min),
            friction: preset.friction(),
            friction_between: preset.friction_between(),
            ..default()
        }
        .grip(preset.grip())
        .rolling_resistance(preset.rolling_resistance())
        .spin_resistance(preset.spin_resistance())
    }

    /// Sets one coefficient of friction, for every speed of slip.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, friction_curve: None, friction_between: None, ..self }
    }

    builders! {
        /// Has its friction depend on the speed of slip.
        friction_curve(curve: Curve) => friction_curve = Some(curve);
        /// Has its restitution depend on the closing speed.
        restitution_curve(curve: Curve) => restitution_curve = Some(curve);
        /// Sets its tangential restitution.
        grip(grip: f32) => grip = grip;
        /// Sets how fast a rolling ball slows, as a share of gravity.
        rolling_resistance(coefficient: f32) => rolling_resistance = coefficient;
        /// Sets how fast a ball's spin about the contact normal dies, in 3D.
        spin_resistance(coefficient: f32) => spin_resistance = coefficient;
        /// Sets the largest angle by which a bounce is skewed, in radians.
        scatter(radians: f32) => scatter = radians;
        /// Sets how its friction combines with another's.
        friction_rule(rule: Combine) => friction_rule = Some(rule);
        /// Sets how its restitution combines with another's.
        restitution_rule(rule: Combine) => restitution_rule = Some(rule);
        /// Sets its number for [`Physics::set_material_pair`](crate::Physics::set_material_pair).
        material(material: u32) => material = material;
    }
}
