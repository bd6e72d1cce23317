//! The mouse and fingers, alike.

use super::{buttons::Presses, menu::Menu};
use bevy::{
    input::{InputSystems, touch::TouchPhase},
    prelude::*,
    window::WindowEvent,
};

/// A finger on the screen, or the mouse with its left button down. Places are in the window's pixels, y down.
#[derive(Clone, Copy)]
pub struct Pointer {
    /// `None` for the mouse.
    pub finger: Option<u64>,
    pub at: Vec2,
    /// Where it came down.
    pub from: Vec2,
    /// Its movement in this frame.
    pub delta: Vec2,
    /// Whether it came down in this frame.
    pub pressed: bool,
    /// Whether it was lifted in this frame, which is then its last.
    pub released: bool,
    pub(super) owner: Owner,
}

/// What a pointer came down on, and so belongs to until it is lifted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Game,
    Menu,
    /// An on-screen button for this action.
    Button(&'static str),
}

#[derive(Resource, Default)]
pub struct Pointers {
    /// Oldest first.
    down: Vec<Pointer>,
    mouse: Vec2,
    mouse_moved: bool,
}

impl Pointers {
    pub(super) fn owned_by(&self, owner: Owner) -> impl Iterator<Item = &Pointer> {
        self.down.iter().filter(move |pointer| pointer.owner == owner)
    }

    pub(super) fn hover(&self) -> Option<Vec2> {
        self.mouse_moved.then_some(self.mouse)
    }
}

/// The place that a node of the interface takes, in the window's pixels.
pub fn area(node: &ComputedNode, transform: &UiGlobalTransform, window: &Window) -> Rect {
    Rect::from_center_size(transform.translation / window.scale_factor(), node.size / window.scale_factor())
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Pointers>().add_systems(PreUpdate, follow.after(InputSystems));
}

/// Takes the window's events in order, so that no tap is lost or misplaced however slow the frames are.
fn follow(
    mut events: MessageReader<WindowEvent>,
    mut pointers: ResMut<Pointers>,
    menu: Res<Menu>,
    window: Single<&Window>,
    buttons: Query<(&Presses, &ComputedNode, &UiGlobalTransform)>,
) {
    let Pointers { down, mouse, mouse_moved } = &mut *pointers;
    *mouse_moved = false;
    down.retain(|pointer| !pointer.released);
    down.iter_mut().for_each(|pointer| (pointer.pressed, pointer.delta) = (false, Vec2::ZERO));

    for event in events.read() {
        let (finger, at, phase) = match event {
            WindowEvent::CursorMoved(moved) => {
                (*mouse, *mouse_moved) = (moved.position, true);
                (None, *mouse, TouchPhase::Moved)
            }
            WindowEvent::MouseButtonInput(click) if click.button == MouseButton::Left => {
                (None, *mouse, if click.state.is_pressed() { TouchPhase::Started } else { TouchPhase::Ended })
            }
            WindowEvent::TouchInput(touch) => (Some(touch.id), touch.position, touch.phase),
            // The release would go to another window.
            WindowEvent::WindowFocused(focus) if !focus.focused => (None, *mouse, TouchPhase::Canceled),
            _ => continue,
        };
        if let Some(pointer) = down.iter_mut().find(|pointer| pointer.finger == finger && !pointer.released) {
            pointer.delta += at - std::mem::replace(&mut pointer.at, at);
            pointer.released = phase != TouchPhase::Moved;
        }
        if phase == TouchPhase::Started {
            let button = buttons.iter().find(|(_, node, place)| area(node, place, &window).contains(at));
            let owner = if menu.is_open() {
                Owner::Menu
            } else {
                button.map_or(Owner::Game, |button| Owner::Button(button.0.0))
            };
            down.push(Pointer { finger, at, from: at, delta: Vec2::ZERO, pressed: true, released: false, owner });
        }
    }
}
