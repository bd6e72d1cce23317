//! On-screen buttons: the one that opens the menu, and a game's own for those who have no keys.

use super::{
    controls::Controls,
    menu::Menu,
    room::{Fitted, Form, Room},
};
use crate::kit::draw::{
    Frame,
    theme::{self, CREAM, MARGIN, NIGHT, ROSE, TARGET},
};
use bevy::prelude::*;

/// What the menu's button takes of the window's top and right, in units of the interface.
pub const MENU_CORNER: f32 = MARGIN + TARGET + GAP;
/// The side of a button that is held, in a wide window and in a small one.
const SIZES: [f32; 2] = [104.0, 84.0];
const SWITCH_WIDTH: f32 = 76.0;
const GAP: f32 = 8.0;
/// The game shows through them.
const ALPHA: f32 = 0.88;

/// A bottom corner of the window.
#[derive(Clone, Copy, PartialEq)]
pub enum Corner {
    Left,
    Right,
}

/// The buttons that the game wants in this frame, with their actions and labels.
#[derive(Resource, Default, PartialEq)]
pub struct Buttons {
    held: Vec<(Corner, &'static str, &'static str)>,
    switches: Vec<(&'static str, &'static str, bool)>,
}

impl Buttons {
    /// Puts one in a corner that holds `action` down. It is shown only on a touch screen.
    pub fn add(&mut self, corner: Corner, action: &'static str, label: &'static str) {
        self.held.push((corner, action, label));
    }

    /// Adds one that presses `action` and is lit while `is_on`, to a row at the bottom right. The mouse has it too.
    pub fn add_switch(&mut self, action: &'static str, label: &'static str, is_on: bool) {
        self.switches.push((action, label, is_on));
    }

    /// What they cover of each side of the window's foot. In an upright window they stand above it.
    pub(super) fn inset(&self, room: &Room) -> f32 {
        if self.held.is_empty() || room.form == Form::Upright { 0.0 } else { room.pick(SIZES[0], SIZES[1]) + GAP }
    }
}

/// The action that a button holds down.
#[derive(Component)]
pub(super) struct Presses(pub &'static str);

/// Marks a switch that is on.
#[derive(Component)]
struct Lit;

#[derive(Component)]
struct Shown(Buttons);

pub fn plugin(app: &mut App) {
    app.init_resource::<Buttons>()
        .add_systems(Update, (suit_device.in_set(Frame::Effects), (show, light).chain().after(super::hints::show)));
}

fn suit_device(controls: Controls, mut buttons: ResMut<Buttons>) {
    buttons.held.retain(|_| controls.on_touch());
    buttons.switches.retain(|_| !controls.on_gamepad());
}

fn show(
    mut commands: Commands,
    (menu, room): (Res<Menu>, Res<Room>),
    mut buttons: ResMut<Buttons>,
    shown: Query<(Entity, &Shown)>,
) {
    let wanted = Some(std::mem::take(&mut *buttons)).filter(|_| !menu.is_open());
    if shown.iter().next().map(|(_, shown)| &shown.0) == wanted.as_ref() {
        return;
    }
    shown.iter().for_each(|(root, _)| commands.entity(root).despawn());
    let Some(wanted) = wanted else { return };

    let round = |width, height| Node {
        position_type: PositionType::Absolute,
        width: px(width),
        height: px(height),
        border_radius: BorderRadius::MAX,
        justify_content: JustifyContent::Center,
        ..theme::row(5.0)
    };
    let root = commands.spawn((theme::overlay(JustifyContent::End), GlobalZIndex(2), Fitted)).id();
    let button = |action, node| (Presses(action), theme::target(node), ChildOf(root));
    let bar = || (theme::padded(Node { height: px(17), ..default() }, 2.5, 0.0, 2.0), BackgroundColor(CREAM));
    let top_right = Node { top: px(MARGIN), right: px(MARGIN), ..round(TARGET, TARGET) };
    commands.spawn((button("menu", top_right), children![bar(), bar()]));
    for &(corner, action, label) in &wanted.held {
        let (size, bottom) =
            (room.pick(SIZES[0], SIZES[1]), if room.form == Form::Upright { room.foot } else { MARGIN });
        let mut node = Node { bottom: px(bottom), ..round(size, size) };
        *(if corner == Corner::Left { &mut node.left } else { &mut node.right }) = px(MARGIN);
        commands.spawn((button(action, node), children![theme::text(label, 20.0, CREAM)]));
    }
    for (&(action, label, is_on), after) in wanted.switches.iter().rev().zip(0u8..) {
        let right = px(MARGIN + f32::from(after) * (SWITCH_WIDTH + GAP));
        let node = Node { bottom: px(MARGIN), right, ..round(SWITCH_WIDTH, TARGET) };
        commands.spawn((button(action, node), children![theme::text(label, 16.0, CREAM)])).insert_if(Lit, || is_on);
    }
    commands.entity(root).insert(Shown(wanted));
}

fn light(controls: Controls, mut buttons: Query<(&Presses, Has<Lit>, &mut BackgroundColor)>) {
    for (action, is_lit, mut colour) in &mut buttons {
        let tint = if is_lit || controls.is_down(action.0) { ROSE } else { NIGHT };
        colour.set_if_neq(BackgroundColor(tint.with_alpha(ALPHA)));
    }
}
