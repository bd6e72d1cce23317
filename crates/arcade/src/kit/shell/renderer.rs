//! Detects software rendering.

use super::Shot;
use bevy::{ecs::system::SystemParam, prelude::*, render::renderer::RenderAdapterInfo};

#[derive(SystemParam)]
pub struct Renderer<'w> {
    adapter: Option<Res<'w, RenderAdapterInfo>>,
    shot: Option<Res<'w, Shot>>,
}

impl Renderer<'_> {
    /// Whether to draw less detail, because rendering is in software. A screenshot always has full detail.
    pub fn is_low_detail(&self) -> bool {
        // Bevy does not export the type to compare it with.
        let software = self.adapter.as_ref().is_some_and(|adapter| format!("{:?}", adapter.device_type) == "Cpu");
        software && self.shot.is_none()
    }
}
