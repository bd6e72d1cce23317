//! Collision layers, named by an enum.

use carom::Layers;

/// One of up to 32 collision layers.
///
/// ```
/// use bevy_carom::d2::*;
///
/// #[derive(Clone, Copy)]
/// enum Team { Players, Shots, Walls }
///
/// impl Layer for Team {
///     fn index(self) -> u32 { self as u32 }
/// }
///
/// let shot = Collider::ball(0.1).layers(Team::Shots.meeting([Team::Players, Team::Walls]));
/// assert_eq!(shot.layers, Layers::new(0b010, 0b101));
/// ```
pub trait Layer: Copy {
    /// From 0 to 31. A collider is in layer 0 unless it is told otherwise. A higher number names no layer.
    fn index(self) -> u32;

    /// The bits of several layers, for [`Layers::new`].
    fn mask(layers: impl IntoIterator<Item = Self>) -> u32 {
        layers.into_iter().fold(0, |bits, layer| bits | 1u32.checked_shl(layer.index()).unwrap_or(0))
    }

    /// For a collider that is in this layer, and collides with `others`.
    fn meeting(self, others: impl IntoIterator<Item = Self>) -> Layers {
        Layers::new(Self::mask([self]), Self::mask(others))
    }
}
