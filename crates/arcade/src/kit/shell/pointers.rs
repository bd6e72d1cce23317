//! The mouse and fingers, alike.

use super::{buttons::Presses, menu::Menu};
use crate::kit::draw::theme::Target;
use bevy::{
    ecs::system::SystemParam,
    input::{InputSystems, touch::TouchPhase},
    prelude::*,
    window::WindowEvent,
};

/// A pointer that stays within this many pixels of where it came down is only resting there.
const REST: f32 = 12.0;

/// A finger on the screen, or the mouse with its left button down. Places are in the window's pixels, y down.
#[derive(Clone)]
pub struct Pointer {
    /// `None` for the mouse.
    pub finger: Option<u64>,
    /// Where it is.
    pub at: Vec2,
    /// Where it came down.
    pub from: Vec2,
    /// Its movement in this frame.
    pub delta: Vec2,
    /// The places that it went through in this frame, however long that was.
    pub path: Vec<Vec2>,
    /// Whether it came down in this frame.
    pub pressed: bool,
    /// Whether it was lifted in this frame, which is then its last. One that the system cancels is never lifted:
    /// it is just gone.
    pub released: bool,
    has_travelled: bool,
    owner: Owner,
}

/// What a pointer came down on, and so belongs to until it is lifted.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    /// The game itself.
    Game,
    /// An open menu.
    Menu,
    /// An on-screen button for this action.
    Button(&'static str),
}

/// All that are down.
#[derive(Resource, Default)]
pub struct Pointers {
    /// Oldest first.
    down: Vec<Pointer>,
    mouse: Vec2,
    mouse_moved: bool,
    pub(super) was_cancelled: bool,
}

impl Pointers {
    /// The one that the player is using: the oldest that has travelled, or else the newest. So a resting thumb blocks
    /// nothing, and one that comes down during a stroke does not end it.
    pub fn leading(&self, owner: Owner) -> Option<&Pointer> {
        self.leading_among(owner, |_| true)
    }

    /// The same, of those that are wanted.
    pub(super) fn leading_among(&self, owner: Owner, is_wanted: impl Fn(&Pointer) -> bool) -> Option<&Pointer> {
        let wanted = || self.owned_by(owner).filter(|pointer| is_wanted(pointer));
        wanted().find(|pointer| pointer.has_travelled).or(wanted().last())
    }

    /// Forgets what happened in the last frame.
    pub fn begin_frame(&mut self) {
        self.mouse_moved = false;
        self.was_cancelled = false;
        self.down.retain(|pointer| !pointer.released);
        for pointer in &mut self.down {
            pointer.pressed = false;
            pointer.delta = Vec2::ZERO;
            pointer.path.clear();
        }
    }

    /// Follows one event of a finger, or of the mouse. `owner` is what is under it.
    pub fn note(&mut self, finger: Option<u64>, at: Vec2, phase: TouchPhase, owner: impl FnOnce() -> Owner) {
        let is_it = |pointer: &Pointer| pointer.finger == finger && !pointer.released;
        self.was_cancelled |= phase == TouchPhase::Canceled && self.owned_by(Owner::Game).any(is_it);
        // A second press can only follow a release that was lost.
        if matches!(phase, TouchPhase::Canceled | TouchPhase::Started) {
            self.down.retain(|pointer| !is_it(pointer));
        }
        if phase == TouchPhase::Started {
            let (delta, owner) = (Vec2::ZERO, owner());
            self.down.push(Pointer {
                finger,
                at,
                from: at,
                delta,
                path: Vec::new(),
                pressed: true,
                released: false,
                has_travelled: false,
                owner,
            });
        } else if let Some(pointer) = self.down.iter_mut().find(|pointer| is_it(pointer)) {
            pointer.delta += at - std::mem::replace(&mut pointer.at, at);
            pointer.path.push(at);
            pointer.has_travelled |= at.distance(pointer.from) > REST;
            pointer.released = phase == TouchPhase::Ended;
        }
    }

    /// Whether the mouse is held on something other than the game.
    pub(super) fn is_mouse_taken(&self) -> bool {
        self.down.iter().any(|pointer| pointer.finger.is_none() && pointer.owner != Owner::Game)
    }

    pub(super) fn owned_by(&self, owner: Owner) -> impl Iterator<Item = &Pointer> {
        self.down.iter().filter(move |pointer| pointer.owner == owner)
    }

    pub(super) fn hover(&self) -> Option<Vec2> {
        self.mouse_moved.then_some(self.mouse)
    }
}

/// The places that the nodes with a `T` take, in the window's pixels.
#[derive(SystemParam)]
pub(crate) struct Areas<'w, 's, T: Component> {
    window: Single<'w, 's, &'static Window>,
    nodes: Query<'w, 's, (&'static T, &'static ComputedNode, &'static UiGlobalTransform, Has<Target>)>,
}

impl<T: Component> Areas<'_, '_, T> {
    fn area(&self, node: &ComputedNode, place: &UiGlobalTransform) -> Rect {
        let density = self.window.scale_factor();
        Rect::from_center_size(place.translation / density, node.size / density)
    }

    /// The place of the one that is wanted, once it has been laid out.
    pub fn of(&self, is_wanted: impl Fn(&T) -> bool) -> Option<Rect> {
        let (_, node, place, _) = self.nodes.iter().find(|found| is_wanted(found.0))?;
        Some(self.area(node, place)).filter(|area| !area.is_empty())
    }

    /// The [`Target`] at a point.
    pub fn under(&self, at: Vec2) -> Option<&T> {
        let mut nodes = self.nodes.iter();
        nodes.find(|&(_, node, place, is_target)| is_target && self.area(node, place).contains(at)).map(|found| found.0)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointers>().add_systems(PreUpdate, follow.after(InputSystems));
}

/// Takes the window's events in order, so that no tap is lost or misplaced however slow the frames are.
fn follow(
    mut events: MessageReader<WindowEvent>,
    mut pointers: ResMut<Pointers>,
    menu: Res<Menu>,
    buttons: Areas<Presses>,
) {
    pointers.begin_frame();
    for event in events.read() {
        let Pointers { mouse, mouse_moved, .. } = &mut *pointers;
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
        pointers.note(finger, at, phase, || {
            let button = buttons.under(at);
            if menu.is_open() { Owner::Menu } else { button.map_or(Owner::Game, |button| Owner::Button(button.0)) }
        });
    }
}
