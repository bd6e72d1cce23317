//! The values of axes and actions, from the state of the devices.

use super::{Axis, Bindings, Button, MouseAxis, PadAxis, PadButton, Scroll};
use bevy::{
    input::ButtonInput,
    prelude::{Gamepad, GamepadButton, KeyCode, MouseButton, Vec2},
};
use std::hash::Hash;

/// Everything that a binding can read in one frame.
pub struct Devices<'a> {
    /// The keyboard.
    pub keys: &'a ButtonInput<KeyCode>,
    /// The mouse's buttons.
    pub mouse: &'a ButtonInput<MouseButton>,
    /// The mouse's movement in pixels. Right and down are positive.
    pub motion: Vec2,
    /// The wheel's movement in notches. Left and up are positive, as in winit.
    pub wheel: Vec2,
    /// The gamepad of each id, if it is plugged in.
    pub pads: &'a [Option<&'a Gamepad>],
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Press {
    Up,
    Held,
    /// Pressed in this frame. It counts as down even if it was also released, so that no tap is
    /// lost in a slow frame.
    Fresh,
}

fn press<T: Clone + Eq + Hash + Send + Sync>(input: &ButtonInput<T>, button: T) -> Press {
    match (input.just_pressed(button.clone()), input.pressed(button)) {
        (true, _) => Press::Fresh,
        (_, true) => Press::Held,
        _ => Press::Up,
    }
}

fn sign(invert: bool) -> f32 {
    if invert { -1.0 } else { 1.0 }
}

impl Bindings {
    /// The value of an axis; 0 if there is none of that name.
    pub fn axis(&self, name: &str, devices: &Devices) -> f32 {
        self.axes.get(name).map_or(0.0, |axis| devices.axis(axis))
    }

    /// Whether an action is down.
    pub fn is_down(&self, name: &str, devices: &Devices) -> bool {
        self.action(name, devices) != Press::Up
    }

    /// Whether an action was pressed in this frame.
    pub fn was_pressed(&self, name: &str, devices: &Devices) -> bool {
        self.action(name, devices) == Press::Fresh
    }

    fn action(&self, name: &str, devices: &Devices) -> Press {
        let chords = self.actions.get(name).into_iter().flatten();
        chords
            .map(|chord| chord.iter().map(|&button| devices.button(button)))
            .filter(|presses| presses.clone().all(|press| press != Press::Up))
            .flatten()
            .max()
            .unwrap_or(Press::Up)
    }
}

impl Devices<'_> {
    fn pad(&self, id: usize) -> Option<&Gamepad> {
        *self.pads.get(id)?
    }

    fn button(&self, button: Button) -> Press {
        match button {
            Button::Key(key) => press(self.keys, key),
            Button::Mouse(button) => press(self.mouse, button),
            Button::Controller(id, button) => self.pad(id).map_or(Press::Up, |pad| press(pad.digital(), button.into())),
            Button::MouseWheel(direction) => {
                let turned = match direction {
                    Scroll::Up => self.wheel.y,
                    Scroll::Down => -self.wheel.y,
                    Scroll::Left => self.wheel.x,
                    Scroll::Right => -self.wheel.x,
                };
                if turned > 0.0 { Press::Fresh } else { Press::Up }
            }
        }
    }

    fn axis(&self, axis: &Axis) -> f32 {
        match *axis {
            Axis::Emulated { pos, neg } => {
                let down = |button| f32::from(self.button(button) != Press::Up);
                down(pos) - down(neg)
            }
            Axis::Controller { id, axis, invert, dead_zone } => {
                let raw = self.pad(id).map_or(0.0, |pad| axis.read(pad));
                let beyond = (raw.abs() - dead_zone).max(0.0) / (1.0 - dead_zone);
                beyond.copysign(if invert { -raw } else { raw })
            }
            // As in Amethyst, the wheel is positive to the right and the mouse to the left. Both are positive upwards.
            Axis::MouseWheel { horizontal, invert } => {
                sign(invert) * if horizontal { -self.wheel.x } else { self.wheel.y }
            }
            Axis::Mouse { axis, invert, over_extendable, radius } => {
                let value = sign(invert) * -self.motion[usize::from(axis == MouseAxis::Y)] / radius;
                if over_extendable { value } else { value.clamp(-1.0, 1.0) }
            }
            Axis::Multiple(ref members) => members
                .iter()
                .map(|member| self.axis(member))
                .fold(0.0, |most, value| if value.abs() > most.abs() { value } else { most }),
        }
    }
}

impl PadAxis {
    /// The files were written for SDL, where a stick's y is positive downwards.
    fn read(self, pad: &Gamepad) -> f32 {
        match self {
            Self::LeftX => pad.left_stick().x,
            Self::LeftY => -pad.left_stick().y,
            Self::RightX => pad.right_stick().x,
            Self::RightY => -pad.right_stick().y,
            Self::LeftTrigger => pad.get(GamepadButton::LeftTrigger2).unwrap_or(0.0),
            Self::RightTrigger => pad.get(GamepadButton::RightTrigger2).unwrap_or(0.0),
        }
    }
}

impl From<PadButton> for GamepadButton {
    fn from(button: PadButton) -> Self {
        match button {
            PadButton::A => Self::South,
            PadButton::B => Self::East,
            PadButton::X => Self::West,
            PadButton::Y => Self::North,
            PadButton::DPadUp => Self::DPadUp,
            PadButton::DPadDown => Self::DPadDown,
            PadButton::DPadLeft => Self::DPadLeft,
            PadButton::DPadRight => Self::DPadRight,
            PadButton::LeftShoulder => Self::LeftTrigger,
            PadButton::RightShoulder => Self::RightTrigger,
            PadButton::LeftStick => Self::LeftThumb,
            PadButton::RightStick => Self::RightThumb,
            PadButton::Back => Self::Select,
            PadButton::Start => Self::Start,
            PadButton::Guide => Self::Mode,
        }
    }
}
