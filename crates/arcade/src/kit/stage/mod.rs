//! What the views of the games in 3D share.

pub mod face_mesh;

use crate::kit::{
    draw::theme::{self, CREAM, HAZE, INK, NIGHT},
    shell::Renderer,
};
use bevy::{core_pipeline::tonemapping::Tonemapping, light::ShadowFilteringMethod, prelude::*};

/// The width of a [`name_plate`] in a wide window.
pub const PLATE_WIDTH: f32 = 78.0;

/// A camera that shows the palette as it is, with a field of view in degrees.
pub fn camera(field_of_view: f32, renderer: &Renderer) -> impl Bundle {
    (
        Camera3d::default(),
        Camera { order: 1, clear_color: NIGHT.into(), ..default() },
        Projection::from(PerspectiveProjection { fov: field_of_view.to_radians(), ..default() }),
        Tonemapping::None,
        if renderer.is_low_detail() { (Msaa::Off, ShadowFilteringMethod::Hardware2x2) } else { default() },
        AmbientLight { color: HAZE.mix(&CREAM, 0.6), brightness: 380.0, ..default() },
    )
}

/// How far a phase that has lasted so many whole steps has gone at this frame, in steps.
pub fn clock(steps: u32, time: &Time<Fixed>) -> f32 {
    steps as f32 - 1.0 + time.overstep_fraction().min(1.0)
}

/// Eases from 0 to 1 as `at` goes from one value to another.
pub fn ease(at: f32, [from, to]: [f32; 2]) -> f32 {
    EaseFunction::SmoothStep.sample_clamped((at - from) / (to - from))
}

/// A round-ended bar.
pub fn pill(width: f32, height: f32) -> Node {
    Node { width: px(width), height: px(height), border_radius: BorderRadius::MAX, ..default() }
}

/// A player's name over a word about them, lit up while it is their turn. It has this width.
pub fn name_plate(name: &str, about: &str, colour: Color, is_up: bool, width: f32) -> impl Bundle + use<> {
    /// The sizes of the padding and of the name, as shares of the width.
    const SHARES: [f32; 2] = [0.08, 0.22];
    let plate = Node { width: px(width), flex_shrink: 0.0, ..theme::column(0.0) };
    let (behind, ink, faint) = if is_up { (colour, INK, INK) } else { (Color::NONE, colour, HAZE) };
    let line = |words: &str, size, colour| (theme::text(words.to_owned(), size, colour), TextLayout::no_wrap());
    let lines = children![line(name, (SHARES[1] * width).round(), ink), line(about, 12.0, faint)];
    (theme::padded(plate, SHARES[0] * width, 1.0, 8.0), BackgroundColor(behind), lines)
}
