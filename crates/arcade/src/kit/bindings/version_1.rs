//! Brings a file of version 1 up to date. Its mouse axes and its sideways scrolling had the opposite signs.

use super::{Axis, Bindings, Button, Scroll};

pub const WARNING: &str = "the file has no version, so it is read as version 1, which reverses the mouse's axes and \
                           sideways scrolling; write `version: 2` for Amethyst's directions, or `version: 1` to keep these";

pub fn migrate(bindings: &mut Bindings) {
    bindings.axes.values_mut().for_each(migrate_axis);
    bindings.actions.values_mut().flatten().flatten().for_each(migrate_button);
}

fn migrate_axis(axis: &mut Axis) {
    match axis {
        Axis::Mouse { invert, .. } | Axis::MouseWheel { horizontal: true, invert } => *invert = !*invert,
        Axis::Emulated { pos, neg } => [pos, neg].into_iter().for_each(migrate_button),
        Axis::Multiple(members) => members.iter_mut().for_each(migrate_axis),
        Axis::MouseWheel { .. } | Axis::Controller { .. } => {}
    }
}

fn migrate_button(button: &mut Button) {
    match button {
        Button::MouseWheel(direction @ Scroll::Left) => *direction = Scroll::Right,
        Button::MouseWheel(direction @ Scroll::Right) => *direction = Scroll::Left,
        _ => {}
    }
}
