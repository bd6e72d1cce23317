//! What the picture is drawn with.

use super::Shot;
use bevy::{ecs::system::SystemParam, prelude::*, render::renderer::RenderAdapterInfo};

#[derive(SystemParam)]
pub struct Renderer<'w> {
    adapter: Option<Res<'w, RenderAdapterInfo>>,
    shot: Option<Res<'w, Shot>>,
}

impl Renderer<'_> {
    /// Whether to do with less, as a game that is drawn in software must.
    pub fn is_frugal(&self) -> bool {
        // Bevy does not export the type to compare it with.
        let software = self.adapter.as_ref().is_some_and(|adapter| format!("{:?}", adapter.device_type) == "Cpu");
        software && self.shot.is_none()
    }
}
