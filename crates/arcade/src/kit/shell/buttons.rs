//! On-screen buttons: the one that opens the menu, and a game's own for those who have no keys.

use super::{controls::Controls, menu::Menu};
use crate::kit::draw::{
    Frame,
    theme::{self, CREAM, MARGIN, NIGHT, ROSE},
};
use bevy::prelude::*;

/// The sides of a game's buttons and of the menu's, in units of the interface.
const SIZE: f32 = 104.0;
pub const MENU_SIZE: f32 = 56.0;
const GAP: f32 = 12.0;
/// The game shows through them.
const ALPHA: f32 = 0.6;

/// A bottom corner of the window.
#[derive(Clone, Copy, PartialEq)]
pub enum Corner {
    Left,
    Right,
}

/// The buttons that the game wants in this frame. They are shown only on a touch screen.
#[derive(Resource, Default, PartialEq)]
pub struct Buttons(Vec<(Corner, &'static str, &'static str)>);

impl Buttons {
    /// Adds one that holds `action` down, above any others in its corner.
    pub fn add(&mut self, corner: Corner, action: &'static str, label: &'static str) {
        self.0.push((corner, action, label));
    }

    /// What they cover of each side of the window.
    pub(super) fn inset(&self) -> f32 {
        if self.0.is_empty() { 0.0 } else { SIZE + GAP }
    }
}

/// The action that a button holds down.
#[derive(Component)]
pub(super) struct Presses(pub &'static str);

#[derive(Component)]
struct Shown(Buttons);

pub fn plugin(app: &mut App) {
    let hide = |mut buttons: ResMut<Buttons>| buttons.0.clear();
    app.init_resource::<Buttons>().add_systems(
        Update,
        (
            hide.in_set(Frame::Effects).run_if(|controls: Controls| !controls.on_touch()),
            (show, light).after(super::hints::show),
        ),
    );
}

fn show(mut commands: Commands, menu: Res<Menu>, mut buttons: ResMut<Buttons>, shown: Query<(Entity, &Shown)>) {
    let wanted = Some(std::mem::take(&mut *buttons)).filter(|_| !menu.is_open());
    if shown.iter().next().map(|(_, shown)| &shown.0) == wanted.as_ref() {
        return;
    }
    shown.iter().for_each(|(root, _)| commands.entity(root).despawn());
    let Some(wanted) = wanted else { return };

    let round = |size| Node {
        position_type: PositionType::Absolute,
        width: px(size),
        height: px(size),
        border_radius: BorderRadius::MAX,
        justify_content: JustifyContent::Center,
        ..theme::row(6.0)
    };
    let root = commands.spawn((theme::overlay(JustifyContent::End), GlobalZIndex(2))).id();
    let bar = || (theme::padded(Node { height: px(20), ..default() }, 3.0, 0.0, 2.0), BackgroundColor(CREAM));
    let top_right = Node { top: px(MARGIN), right: px(MARGIN), ..round(MENU_SIZE) };
    commands.spawn((Presses("menu"), top_right, ChildOf(root), children![bar(), bar()]));
    for corner in [Corner::Left, Corner::Right] {
        for (&(_, action, label), below) in wanted.0.iter().filter(|button| button.0 == corner).zip(0u8..) {
            let mut node = Node { bottom: px(MARGIN + f32::from(below) * (SIZE + GAP)), ..round(SIZE) };
            *(if corner == Corner::Left { &mut node.left } else { &mut node.right }) = px(MARGIN);
            commands.spawn((Presses(action), node, ChildOf(root), children![theme::text(label, 22.0, CREAM)]));
        }
    }
    commands.entity(root).insert(Shown(wanted));
}

fn light(controls: Controls, mut buttons: Query<(&Presses, &mut BackgroundColor)>) {
    for (action, mut colour) in &mut buttons {
        colour.set_if_neq(BackgroundColor(if controls.is_down(action.0) { ROSE } else { NIGHT }.with_alpha(ALPHA)));
    }
}
