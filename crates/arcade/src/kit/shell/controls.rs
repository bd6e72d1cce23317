//! The user's bindings applied to this frame's input.

use super::pointers::{Owner, Pointer, Pointers};
use crate::kit::bindings::{Bindings, Devices, Pads};
use bevy::{
    ecs::system::SystemParam,
    input::{
        InputSystems,
        gamepad::GamepadButtonStateChangedEvent,
        mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit},
    },
    prelude::*,
};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;
/// How far a stick is pushed to count as a press in a menu.
const FLICK: f32 = 0.6;
/// A held direction repeats after the first of these many seconds, then at the second.
const REPEAT: (f32, f32) = (0.4, 0.09);

#[derive(Resource)]
pub struct Keymap(pub Bindings);

/// What was last pressed.
#[derive(Resource, Default, PartialEq)]
pub(super) enum Device {
    #[default]
    KeysOrMouse,
    Gamepad,
    Screen,
}

/// This frame's move through a menu or a panel. These keys are not rebindable, so that no bindings
/// file can lock anyone out.
#[derive(Resource, Default)]
pub struct Navigation {
    /// Right and down are positive. From the arrow keys and the direction pad.
    pub arrows: IVec2,
    /// The same from WASD and the left stick, which are free to use only in menus.
    pub spare: IVec2,
    pub accept: bool,
    pub back: bool,
}

#[derive(SystemParam)]
pub struct Controls<'w, 's> {
    keymap: Res<'w, Keymap>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    motion: Res<'w, AccumulatedMouseMotion>,
    scroll: Res<'w, AccumulatedMouseScroll>,
    pads: Res<'w, Pads>,
    device: Res<'w, Device>,
    pointers: Res<'w, Pointers>,
    gamepads: Query<'w, 's, &'static Gamepad>,
}

impl Controls<'_, '_> {
    fn read<T>(&self, ask: impl FnOnce(&Bindings, &Devices) -> T) -> T {
        let pads = self.pads.by_id(&self.gamepads);
        let (motion, wheel) = (self.motion.delta, self.wheel());
        ask(&self.keymap.0, &Devices { keys: &self.keys, mouse: &self.mouse, motion, wheel, pads: &pads })
    }

    /// The wheel's movement, in notches.
    pub fn wheel(&self) -> Vec2 {
        match self.scroll.unit {
            MouseScrollUnit::Line => self.scroll.delta,
            MouseScrollUnit::Pixel => self.scroll.delta / PIXELS_PER_NOTCH,
        }
    }

    pub fn axis(&self, name: &str) -> f32 {
        self.read(|bindings, devices| bindings.axis(name, devices))
    }

    /// The axes that move a pointer or a camera. Up is positive.
    pub fn look(&self) -> Vec2 {
        Vec2::new(self.axis("look_x"), self.axis("look_y"))
    }

    pub fn is_down(&self, name: &'static str) -> bool {
        self.pointers.owned_by(Owner::Button(name)).next().is_some()
            || self.read(|bindings, devices| bindings.is_down(name, devices))
    }

    pub fn was_pressed(&self, name: &'static str) -> bool {
        self.pointers.owned_by(Owner::Button(name)).any(|pointer| pointer.pressed)
            || self.read(|bindings, devices| bindings.was_pressed(name, devices))
    }

    /// Whether a gamepad was the last thing used.
    pub fn on_gamepad(&self) -> bool {
        *self.device == Device::Gamepad
    }

    /// Whether the last thing pressed was the screen.
    pub fn on_touch(&self) -> bool {
        *self.device == Device::Screen
    }

    /// The fingers and the mouse that are down on the game, oldest first.
    pub fn pointers(&self) -> impl Iterator<Item = &Pointer> {
        self.pointers.owned_by(Owner::Game)
    }

    /// The one of those that the player is using.
    pub fn pointer(&self) -> Option<&Pointer> {
        self.pointers.leading(Owner::Game)
    }

    /// The same, for a player who has only some of them.
    pub fn pointer_among(&self, is_theirs: impl Fn(&Pointer) -> bool) -> Option<&Pointer> {
        self.pointers.leading_among(Owner::Game, is_theirs)
    }

    /// Whether the system took one of them away in this frame.
    pub fn was_cancelled(&self) -> bool {
        self.pointers.was_cancelled
    }

    /// Whether the mouse is held on a menu or an on-screen button. What its button is bound to must then wait.
    pub fn is_mouse_taken(&self) -> bool {
        self.pointers.is_mouse_taken()
    }

    /// Where the mouse is in the window, if it has moved in this frame.
    pub fn hover(&self) -> Option<Vec2> {
        self.pointers.hover()
    }

    /// Key caps for these axes and actions, on the device last used. A touch screen has none.
    pub fn labels(&self, names: &[&str]) -> Vec<String> {
        let names = if self.on_touch() { &[] } else { names };
        names.iter().flat_map(|name| self.keymap.0.labels(name, self.on_gamepad())).collect()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Pads>()
        .init_resource::<Device>()
        .init_resource::<Navigation>()
        .add_systems(PreUpdate, (Pads::assign_ids, note_devices, navigate).after(InputSystems));
}

fn note_devices(
    mut device: ResMut<Device>,
    mut presses: MessageReader<GamepadButtonStateChangedEvent>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    touches: Res<Touches>,
    pads: Query<&Gamepad>,
) {
    let on_pad = presses.read().count() > 0 || pads.iter().any(|pad| pad.left_stick().length() > FLICK);
    if touches.any_just_pressed() {
        *device = Device::Screen;
    } else if keys.get_just_pressed().len() + mouse.get_just_pressed().len() > 0 {
        *device = Device::KeysOrMouse;
    } else if on_pad {
        *device = Device::Gamepad;
    }
}

/// Turns a held direction into presses.
#[derive(Default)]
struct Repeater {
    held: IVec2,
    wait: f32,
}

impl Repeater {
    fn presses(&mut self, held: IVec2, tapped: IVec2, seconds: f32) -> IVec2 {
        let fresh = std::mem::replace(&mut self.held, held) != held;
        self.wait -= seconds;
        if fresh || tapped != IVec2::ZERO {
            self.wait = REPEAT.0;
            if tapped == IVec2::ZERO { held } else { tapped }
        } else if self.wait <= 0.0 {
            self.wait = REPEAT.1;
            held
        } else {
            IVec2::ZERO
        }
    }
}

fn navigate(
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
    time: Res<Time<Real>>,
    mut navigation: ResMut<Navigation>,
    mut repeaters: Local<[Repeater; 2]>,
) {
    use KeyCode::*;

    let mut presses = |index: usize, cross: [KeyCode; 4], tilt: fn(&Gamepad) -> Vec2| {
        let direction = |down: &dyn std::ops::Fn(KeyCode) -> bool| {
            let [left, right, up, down] = cross.map(|key| i32::from(down(key)));
            IVec2::new(right - left, down - up)
        };
        let tilt = pads.iter().map(tilt).sum::<Vec2>() * Vec2::new(1.0, -1.0) / FLICK;
        let held = (direction(&|key| keys.pressed(key)) + tilt.as_ivec2()).signum();
        repeaters[index].presses(held, direction(&|key| keys.just_pressed(key)), time.delta_secs())
    };
    let on_any_pad = |button| pads.iter().any(|pad| pad.just_pressed(button));
    *navigation = Navigation {
        arrows: presses(0, [ArrowLeft, ArrowRight, ArrowUp, ArrowDown], Gamepad::dpad),
        spare: presses(1, [KeyA, KeyD, KeyW, KeyS], Gamepad::left_stick),
        accept: keys.any_just_pressed([Enter, NumpadEnter, Space]) || on_any_pad(GamepadButton::South),
        back: keys.just_pressed(Escape) || on_any_pad(GamepadButton::East),
    };
}
