//! Controls, in the RON bindings format of the Amethyst engine.

mod devices;
mod keys;
mod pads;
mod parse;
mod version_1;

pub use devices::Devices;
pub use pads::Pads;

use crate::{files, rules::registry::GameDef};
use bevy::prelude::{KeyCode, MouseButton};
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

const COMMON: &str = include_str!("common.ron");
const SANDBOX: &str = include_str!("sandbox.ron");

/// Named axes and actions.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings {
    axes: BTreeMap<String, Axis>,
    actions: BTreeMap<String, Vec<Chord>>,
    /// Whether the file gave no version, and would mean something else in the newest.
    is_ambiguous: bool,
}

/// Buttons that must all be down.
type Chord = Vec<Button>;

#[derive(Clone, Debug, PartialEq)]
enum Axis {
    Emulated { pos: Button, neg: Button },
    Controller { id: usize, axis: PadAxis, invert: bool, dead_zone: f32 },
    MouseWheel { horizontal: bool, invert: bool },
    Mouse { axis: MouseAxis, invert: bool, over_extendable: bool, radius: f32 },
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

impl Bindings {
    /// The default controls of the arcade and of these games.
    pub fn defaults(games: &[GameDef]) -> Self {
        let mut all = Self::built_in(COMMON);
        for mut scope in Self::scopes(games) {
            all.axes.append(&mut scope.axes);
            all.actions.append(&mut scope.actions);
        }
        all
    }

    /// The sets of default controls that are never read together: each game's, and the sandboxes'.
    fn scopes(games: &[GameDef]) -> Vec<Self> {
        games.iter().filter_map(|game| game.bindings).chain([SANDBOX]).map(Self::built_in).collect()
    }

    fn built_in(text: &str) -> Self {
        parse::file(text).expect("the built-in bindings are valid")
    }

    /// The names of its axes and actions.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.axes.keys().chain(self.actions.keys()).map(String::as_str)
    }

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
    /// use, each default action that had to give up a button, and a version that is needed but missing.
    pub fn over_defaults(mut self, games: &[GameDef]) -> (Self, Vec<String>) {
        let mut merged = Self::defaults(games);
        let scopes = Self::scopes(games);
        let mut warnings = Vec::from_iter(self.is_ambiguous.then(|| version_1::WARNING.to_owned()));
        keep_known("axis", &mut self.axes, &merged.axes, &mut warnings);
        keep_known("action", &mut self.actions, &merged.actions, &mut warnings);

        // A key that the user has bound is removed from default actions of the same game.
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
            let is_taken =
                |chord: &Chord| taken.iter().any(|(by, theirs)| theirs == chord && share_a_game(&scopes, by, name));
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

/// Whether any one game reads both of these names. A name that is in no scope is common to all games.
fn share_a_game(scopes: &[Bindings], one: &str, other: &str) -> bool {
    let game = |name| scopes.iter().position(|scope| scope.names().any(|own| own == name));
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
            Self::Controller(_, PadButton::LeftStick) => "Left stick in".into(),
            Self::Controller(_, PadButton::RightStick) => "Right stick in".into(),
            Self::Controller(_, button) => format!("{button:?}").replace("DPad", "D-pad "),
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
