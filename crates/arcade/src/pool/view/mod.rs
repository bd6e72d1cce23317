//! What pool looks and sounds like, and its controls.

pub(crate) fn plugin(_: &mut bevy::prelude::App) {}
