//! The page around the arcade in a browser.

use super::controls::Device;
use bevy::{diagnostic::FrameCount, prelude::*};

/// The canvas to draw in, and what covers it while the arcade loads.
pub const CANVAS: &str = "#arcade";
const COVER: &str = "cover";
/// The attribute that the page gives the cover if a finger is the device's main pointer.
const TOUCH: &str = "data-touch";
/// Frames for shaders, fonts and layout to settle before the cover comes off.
const SETTLING_FRAMES: u32 = 4;

pub fn plugin(app: &mut App) {
    let cover = web_sys::window().and_then(|window| window.document()?.get_element_by_id(COVER));
    if cover.is_some_and(|cover| cover.has_attribute(TOUCH)) {
        app.insert_resource(Device::Screen);
    }
    app.add_systems(Last, tend_page);
}

fn tend_page(window: Single<Ref<Window>>, frame: Res<FrameCount>) {
    let Some(page) = web_sys::window().and_then(|window| window.document()) else { return };
    if window.is_changed() && page.title() != window.title {
        page.set_title(&window.title);
    }
    if frame.0 == SETTLING_FRAMES
        && let Some(cover) = page.get_element_by_id(COVER)
    {
        cover.set_attribute("hidden", "").ok();
    }
}
