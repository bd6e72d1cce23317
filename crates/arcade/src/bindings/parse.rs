//! From RON text to [`Bindings`].
//!
//! A name may be a string or a bare word, and an axis may lack its tag. Serde can express neither,
//! so those are first taken as raw slices of the text and then parsed in the light of how they start.

use super::{Axis, Bindings, Button, Chord, Error, MouseAxis, PadAxis, PadButton, Scroll, keys};
use bevy::prelude::{KeyCode, MouseButton};
use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, Visitor},
};
use std::{collections::BTreeMap, fmt};

const VERSION: u32 = 1;
/// Ron counts about two levels for each bracket; real files nest five brackets deep.
const RECURSION_LIMIT: usize = 64;

#[derive(Deserialize)]
#[serde(rename = "Bindings", deny_unknown_fields)]
struct FileForm<'a> {
    #[serde(default, borrow, deserialize_with = "present")]
    version: Option<&'a RawValue>,
    #[serde(default, borrow)]
    axes: Entries<'a>,
    #[serde(default, borrow)]
    actions: Entries<'a>,
}

fn present<'de, D: Deserializer<'de>>(input: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(input).map(Some)
}

/// A map's entries in order, repeats included.
#[derive(Default)]
struct Entries<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de: 'a, 'a> Deserialize<'de> for Entries<'a> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Entries::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map of names in braces")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

#[derive(Deserialize)]
#[serde(rename = "Axis", deny_unknown_fields)]
enum AxisForm<'a> {
    Emulated {
        pos: Button,
        neg: Button,
    },
    Controller {
        controller_id: usize,
        axis: PadAxis,
        #[serde(default)]
        invert: bool,
        #[serde(default)]
        dead_zone: f32,
    },
    MouseWheel {
        #[serde(default)]
        horizontal: bool,
    },
    Mouse {
        axis: MouseAxis,
        #[serde(default)]
        over_extendable: bool,
        radius: f32,
    },
    Multiple(#[serde(borrow)] Vec<&'a RawValue>),
}

#[derive(Deserialize)]
#[serde(rename = "Emulated", deny_unknown_fields)]
struct UntaggedForm {
    pos: Button,
    neg: Button,
}

#[derive(Deserialize)]
#[serde(rename = "Button")]
pub(super) enum ButtonForm {
    Key(#[serde(deserialize_with = "key_by_name")] KeyCode),
    ScanCode(#[serde(deserialize_with = "key_by_scan_code")] KeyCode),
    Mouse(MouseForm),
    MouseWheel(Scroll),
    Controller(usize, PadButton),
}

#[derive(Deserialize)]
#[serde(rename = "MouseButton")]
pub(super) enum MouseForm {
    Left,
    Right,
    Middle,
    Back,
    Forward,
    Other(u16),
}

impl From<ButtonForm> for Button {
    fn from(form: ButtonForm) -> Self {
        match form {
            ButtonForm::Key(key) | ButtonForm::ScanCode(key) => Self::Key(key),
            ButtonForm::MouseWheel(direction) => Self::MouseWheel(direction),
            ButtonForm::Controller(id, button) => Self::Controller(id, button),
            ButtonForm::Mouse(button) => Self::Mouse(match button {
                MouseForm::Left => MouseButton::Left,
                MouseForm::Right => MouseButton::Right,
                MouseForm::Middle => MouseButton::Middle,
                MouseForm::Back => MouseButton::Back,
                MouseForm::Forward => MouseButton::Forward,
                MouseForm::Other(number) => MouseButton::Other(number),
            }),
        }
    }
}

/// A string's contents, or a bare word.
fn name_in(raw: &RawValue) -> Result<String, String> {
    let text = raw.trim().get_ron();
    if text.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return Ok(text.into());
    }
    raw.into_rust().map_err(|_| "expected a name: a string or a bare word".into())
}

fn key_by_name<'de, D: Deserializer<'de>>(input: D) -> Result<KeyCode, D::Error> {
    let name = name_in(&Box::<RawValue>::deserialize(input)?).map_err(de::Error::custom)?;
    keys::by_name(&name).ok_or_else(|| {
        de::Error::custom(format!("unknown key {name:?}; keys have names like A, Key1, Left and LShift"))
    })
}

fn key_by_scan_code<'de, D: Deserializer<'de>>(input: D) -> Result<KeyCode, D::Error> {
    u32::deserialize(input).map(keys::by_scan_code)
}

pub(super) fn file(text: &str) -> Result<Bindings, Error> {
    let source = Source(text);
    if text.trim().is_empty() {
        return Err(source.error(text, "empty; expected `(axes: {...}, actions: {...})`"));
    }
    let form: FileForm = source.parse(text)?;
    if let Some(raw) = form.version.map(slice)
        && source.parse::<u32>(raw)? != VERSION
    {
        return Err(source.error(raw, format!("version {raw} is unknown; this arcade reads {VERSION}")));
    }
    Ok(Bindings { axes: source.named(form.axes, Source::axis)?, actions: source.named(form.actions, Source::action)? })
}

fn slice(raw: &RawValue) -> &str {
    raw.trim().get_ron()
}

/// The whole text, against which its slices find their line numbers.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl<'a> Source<'a> {
    fn line(self, part: &str) -> usize {
        let offset = part.as_ptr().addr() - self.0.as_ptr().addr();
        1 + self.0[..offset].matches('\n').count()
    }

    fn error(self, part: &str, cause: impl Into<String>) -> Error {
        Error::Invalid { line: self.line(part), cause: cause.into() }
    }

    fn parse<T: Deserialize<'a>>(self, part: &'a str) -> Result<T, Error> {
        let options = ron::Options::default().with_recursion_limit(RECURSION_LIMIT);
        options.from_str(part).map_err(|error| Error::Invalid {
            line: self.line(part) + error.span.end.line - 1,
            cause: match error.code {
                ron::Error::ExceededRecursionLimit => "brackets are nested too deeply".into(),
                code => code.to_string(),
            },
        })
    }

    fn named<T>(
        self,
        entries: Entries<'a>,
        value: fn(Self, &'a str) -> Result<T, Error>,
    ) -> Result<BTreeMap<String, T>, Error> {
        let mut map = BTreeMap::new();
        for (key, raw) in entries.0 {
            let name = name_in(key).map_err(|cause| self.error(slice(key), cause))?;
            if map.insert(name.clone(), value(self, slice(raw))?).is_some() {
                return Err(self.error(slice(key), format!("{name:?} is bound twice")));
            }
        }
        Ok(map)
    }

    fn action(self, part: &'a str) -> Result<Vec<Chord>, Error> {
        let chords: Vec<Chord> = self.parse(part)?;
        if chords.iter().any(Vec::is_empty) {
            return Err(self.error(part, "an empty list of buttons would always be down"));
        }
        Ok(chords)
    }

    fn axis(self, part: &'a str) -> Result<Axis, Error> {
        let form = if part.starts_with('(') {
            let UntaggedForm { pos, neg } = self.parse(part)?;
            AxisForm::Emulated { pos, neg }
        } else {
            self.parse(part)?
        };
        let refuse = |cause: String| Err(self.error(part, cause));
        match form {
            AxisForm::Emulated { pos, neg } if pos == neg => {
                refuse(format!("pos and neg are both {}, so the axis cannot move", pos.label()))
            }
            AxisForm::Controller { dead_zone, .. } if !(0.0..1.0).contains(&dead_zone) => {
                refuse(format!("dead_zone must be at least 0 and below 1, not {dead_zone}"))
            }
            AxisForm::Mouse { radius, .. } if !(radius > 0.0 && radius.is_normal()) => {
                refuse(format!("radius must be a number above 0, not {radius}"))
            }
            AxisForm::Emulated { pos, neg } => Ok(Axis::Emulated { pos, neg }),
            AxisForm::Controller { controller_id: id, axis, invert, dead_zone } => {
                Ok(Axis::Controller { id, axis, invert, dead_zone })
            }
            AxisForm::MouseWheel { horizontal } => Ok(Axis::MouseWheel { horizontal }),
            AxisForm::Mouse { axis, over_extendable, radius } => Ok(Axis::Mouse { axis, over_extendable, radius }),
            AxisForm::Multiple(members) => {
                let members = members.into_iter().map(|member| self.axis(slice(member)));
                members.collect::<Result<_, _>>().map(Axis::Multiple)
            }
        }
    }
}
