//! Controls, in the RON bindings format of the Amethyst engine.

mod devices;
mod keys;
mod parse;

pub use devices::Devices;

use crate::files;
use bevy::prelude::{KeyCode, MouseButton};
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

const DEFAULTS: &str = include_str!("../../assets/bindings.ron");

/// Named axes and actions. The default is the arcade's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings {
    axes: BTreeMap<String, Axis>,
    actions: BTreeMap<String, Vec<Chord>>,
}

/// Buttons that must all be down.
type Chord = Vec<Button>;

#[derive(Clone, Debug, PartialEq)]
enum Axis {
    Emulated { pos: Button, neg: Button },
    Controller { id: usize, axis: PadAxis, invert: bool, dead_zone: f32 },
    MouseWheel { horizontal: bool },
    Mouse { axis: MouseAxis, over_extendable: bool, radius: f32 },
    Multiple(Vec<Axis>),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "parse::ButtonForm")]
enum Button {
    Key(KeyCode),
    Mouse(MouseButton),
    MouseWheel(Scroll),
    Controller(usize, PadButton),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum MouseAxis {
    X,
    Y,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Scroll {
    #[serde(rename = "ScrollUp")]
    Up,
    #[serde(rename = "ScrollDown")]
    Down,
    #[serde(rename = "ScrollLeft")]
    Left,
    #[serde(rename = "ScrollRight")]
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum PadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum PadButton {
    A,
    B,
    X,
    Y,
    DPadUp,
    DPadDown,
    DPadLeft,
    DPadRight,
    LeftShoulder,
    RightShoulder,
    LeftStick,
    RightStick,
    Back,
    Start,
    Guide,
}

impl Default for Bindings {
    fn default() -> Self {
        parse::file(DEFAULTS).expect("the built-in bindings are valid")
    }
}

impl Bindings {
    /// Where the user's own file goes.
    pub fn user_path() -> Option<PathBuf> {
        files::in_config_folder("bindings.ron")
    }

    /// Reads a file, with only the names that it gives.
    pub fn load(path: &Path) -> Result<Self, String> {
        files::load(parse::FORMAT, path, parse::file)
    }

    /// Reads bindings from text, with only the names that it gives.
    pub fn parse(text: &str) -> Result<Self, carom_scene::Error> {
        parse::file(text)
    }

    /// These bindings laid over the defaults, and a warning for each name that the arcade does not
    /// use and each default action that had to give up a button.
    pub fn over_defaults(mut self) -> (Self, Vec<String>) {
        let mut merged = Self::default();
        let mut warnings = Vec::new();
        keep_known("axis", &mut self.axes, &merged.axes, &mut warnings);
        keep_known("action", &mut self.actions, &merged.actions, &mut warnings);

        // Someone who steers with R does not want to restart with it too.
        let mut taken: Vec<(&str, Chord)> = Vec::new();
        for (name, chords) in &self.actions {
            taken.extend(chords.iter().map(|chord| (name.as_str(), chord.clone())));
        }
        for (name, axis) in &self.axes {
            for leaf in axis.leaves() {
                if let Axis::Emulated { pos, neg } = leaf {
                    taken.extend([pos, neg].map(|button| (name.as_str(), vec![*button])));
                }
            }
        }
        for (name, chords) in merged.actions.iter_mut().filter(|(name, _)| !self.actions.contains_key(*name)) {
            let is_taken = |chord: &Chord| taken.iter().any(|(by, theirs)| theirs == chord && share_a_game(by, name));
            for lost in chords.extract_if(.., |chord| matches!(chord[..], [Button::Key(_)]) && is_taken(chord)) {
                let key = lost[0].label();
                warnings.push(format!("{key} is taken, so the action {name:?} loses that key"));
            }
        }
        merged.axes.append(&mut self.axes);
        merged.actions.append(&mut self.actions);
        (merged, warnings)
    }

    /// What to print on the key caps for an axis or action, for a gamepad or for keys and mouse.
    pub fn labels(&self, name: &str, gamepad: bool) -> Vec<String> {
        let on_pad = |button: &Button| matches!(button, Button::Controller(..));
        let leaves = self.axes.get(name).into_iter().flat_map(Axis::leaves);
        let for_axis = leaves.map(|axis| match axis {
            Axis::Emulated { pos, neg } => (on_pad(pos), vec![neg.label(), pos.label()]),
            Axis::Controller { axis, .. } => (true, vec![axis.label().into()]),
            Axis::MouseWheel { .. } => (false, vec!["Wheel".into()]),
            _ => (false, vec!["Mouse".into()]),
        });
        let for_action = self.actions.get(name).into_iter().flatten().map(|chord| {
            let labels: Vec<_> = chord.iter().map(|button| button.label()).collect();
            (chord.iter().any(on_pad), vec![labels.join(" + ")])
        });
        let fitting = for_axis.chain(for_action).min_by_key(|(pad, _)| *pad != gamepad);
        fitting.map(|(_, labels)| labels).unwrap_or_default()
    }
}

/// Whether any one game reads both of these names.
fn share_a_game(one: &str, other: &str) -> bool {
    let game = |name| match str::split(name, '_').next()? {
        "left" | "right" => Some("volleyball"),
        "bowl" | "aim" | "oil" => Some("bowling"),
        "look" | "zoom" | "grab" | "erase" | "pour" | "panel" => Some("sandboxes"),
        game @ ("pinball" | "breakout" | "pool") => Some(game),
        _ => None,
    };
    game(one).zip(game(other)).is_none_or(|(one, other)| one == other)
}

fn keep_known<T>(kind: &str, given: &mut BTreeMap<String, T>, known: &BTreeMap<String, T>, warnings: &mut Vec<String>) {
    let unused: Vec<_> = given.extract_if(.., |name, _| !known.contains_key(name)).collect();
    let choices = known.keys().cloned().collect::<Vec<_>>().join(", ");
    for (index, (name, _)) in unused.iter().enumerate() {
        let help = if index == 0 { format!(" (it uses {choices})") } else { String::new() };
        warnings.push(format!("the arcade does not use the {kind} {name:?}{help}"));
    }
}

impl Axis {
    fn leaves(&self) -> Vec<&Axis> {
        match self {
            Self::Multiple(members) => members.iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }
}

impl Button {
    fn label(self) -> String {
        match self {
            Self::Key(key) => keys::label(key),
            Self::Mouse(MouseButton::Left) => "Click".into(),
            Self::Mouse(button) => format!("{button:?} click"),
            Self::MouseWheel(direction) => format!("Wheel {direction:?}"),
            Self::Controller(_, PadButton::LeftShoulder) => "LB".into(),
            Self::Controller(_, PadButton::RightShoulder) => "RB".into(),
            Self::Controller(_, button) => format!("{button:?}"),
        }
    }
}

impl PadAxis {
    fn label(self) -> &'static str {
        match self {
            Self::LeftX | Self::LeftY => "Left stick",
            Self::RightX | Self::RightY => "Right stick",
            Self::LeftTrigger => "LT",
            Self::RightTrigger => "RT",
        }
    }
}
