//! Friction and restitution. Most of these values are unpublished: those marked *fitted* were
//! chosen so that the sweep of the pocket comes out as it does on real lanes.

use bevy_carom::carom::{self, d3::*};

/// The one published figure, from a single source.
const BALL_ON_PIN_RESTITUTION: f32 = 0.67;
/// Fitted.
const BALL_ON_PIN_FRICTION: f32 = 0.2;
/// Fitted.
const PIN_ON_PIN_RESTITUTION: f32 = 0.42;
/// Fitted.
const PIN_ON_PIN_FRICTION: f32 = 0.1;
/// Fitted. It holds in the gutters too.
const PIN_ON_DECK_FRICTION: f32 = 0.45;
/// Fitted.
const KICKBACK_RESTITUTION: f32 = 0.45;

#[derive(Clone, Copy)]
pub enum Material {
    Ball,
    Pin,
    Boards,
    Gutter,
    Kickback,
    /// Whatever is there to stop things: the pit, its cushion and the pinsetter.
    Padding,
}

/// Friction and restitution. Between the ball and the boards, the oil decides.
const PAIRS: [(Material, Material, f32, f32); 9] = {
    use Material::*;
    [
        (Ball, Pin, BALL_ON_PIN_FRICTION, BALL_ON_PIN_RESTITUTION),
        (Pin, Pin, PIN_ON_PIN_FRICTION, PIN_ON_PIN_RESTITUTION),
        (Pin, Boards, PIN_ON_DECK_FRICTION, 0.3),
        (Pin, Gutter, PIN_ON_DECK_FRICTION, 0.3),
        (Pin, Kickback, 0.2, KICKBACK_RESTITUTION),
        (Pin, Padding, 0.8, 0.0),
        (Ball, Gutter, 0.05, 0.0),
        (Ball, Kickback, 0.1, 0.3),
        (Ball, Padding, 0.3, 0.0),
    ]
};

impl Material {
    /// The layers of something that meets nothing but `other`.
    pub fn meeting_only(self, other: Self) -> Layers {
        Layers::new(1 << self as u32, 1 << other as u32)
    }

    pub fn apply(self, collider: Collider) -> Collider {
        let collider = collider.material(self as u32).layers(Layers::new(1 << self as u32, u32::MAX));
        match self {
            // This leaves the boards' friction as the oil gives it.
            Self::Ball => collider.friction(1.0).friction_rule(Combine::Multiply),
            _ => collider,
        }
    }
}

pub fn declare(world: &mut World) -> carom::Result<()> {
    PAIRS.into_iter().try_for_each(|(a, b, friction, restitution)| {
        world.set_material_pair(a as u32, b as u32, Some(friction), Some(restitution))
    })
}
