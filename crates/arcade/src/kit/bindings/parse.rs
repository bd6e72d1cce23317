//! From RON text to [`Bindings`].
//!
//! Two things are read by hand: a name may be a string or a bare word, and an axis may lack its tag.

use super::{Axis, Bindings, Button, Chord, MouseAxis, PadAxis, PadButton, Scroll, keys, version_1};
use bevy::prelude::{KeyCode, MouseButton};
use carom_scene::{Error, Format};
use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, EnumAccess, IntoDeserializer, MapAccess, Visitor, value::EnumAccessDeserializer},
};
use std::{collections::BTreeMap, fmt};

pub(super) const FORMAT: Format = crate::files::format("bindings file", 2);

pub(super) fn file(text: &str) -> Result<Bindings, Error> {
    let FileForm { version, axes, actions } = FORMAT.parse_ron(text)?;
    let actions = actions.0.into_iter().map(|(name, Action(chords))| (name, chords)).collect();
    let written = Bindings { axes: axes.0, actions, is_ambiguous: false };
    let mut bindings = written.clone();
    // Version 1 did not have to be named.
    if version.is_none_or(|version| version < 2.0) {
        version_1::migrate(&mut bindings);
    }
    bindings.is_ambiguous = version.is_none() && bindings != written;
    Ok(bindings)
}

#[derive(Deserialize, Default)]
#[serde(rename = "Bindings", default, deny_unknown_fields)]
struct FileForm {
    version: Option<f32>,
    axes: Named<Axis>,
    actions: Named<Action>,
}

/// A map in which no name comes twice.
struct Named<T>(BTreeMap<String, T>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self::default())
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Named<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map of names in braces")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(Name(name)) = map.next_key()? {
            if self.0.contains_key(&name) {
                return Err(de::Error::custom(format!("{name:?} is bound twice")));
            }
            self.0.insert(name, map.next_value()?);
        }
        Ok(self)
    }
}

/// A string's contents, or a bare word.
struct Name(String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let raw = Box::<RawValue>::deserialize(input)?;
        let text = raw.trim().get_ron();
        if text.chars().all(|c| c.is_alphanumeric() || c == '_') {
            return Ok(Self(text.into()));
        }
        raw.into_rust().map(Self).map_err(|_| de::Error::custom("expected a name: a string or a bare word"))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<Chord>")]
struct Action(Vec<Chord>);

impl TryFrom<Vec<Chord>> for Action {
    type Error = &'static str;

    fn try_from(chords: Vec<Chord>) -> Result<Self, Self::Error> {
        let is_valid = !chords.iter().any(Vec::is_empty);
        is_valid.then_some(Self(chords)).ok_or("an empty list of buttons would always be down")
    }
}

#[derive(Deserialize)]
#[serde(remote = "Axis", deny_unknown_fields)]
enum AxisForm {
    Emulated {
        pos: Button,
        neg: Button,
    },
    Controller {
        #[serde(rename = "controller_id")]
        id: usize,
        axis: PadAxis,
        #[serde(default)]
        invert: bool,
        #[serde(default, deserialize_with = "dead_zone")]
        dead_zone: f32,
    },
    MouseWheel {
        #[serde(default)]
        horizontal: bool,
        #[serde(default)]
        invert: bool,
    },
    Mouse {
        axis: MouseAxis,
        #[serde(default)]
        invert: bool,
        #[serde(default)]
        over_extendable: bool,
        #[serde(deserialize_with = "radius")]
        radius: f32,
    },
    Multiple(Vec<Axis>),
}

fn dead_zone<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    match f32::deserialize(input)? {
        share @ 0.0..1.0 => Ok(share),
        other => Err(de::Error::custom(format!("must be at least 0 and below 1, not {other}"))),
    }
}

fn radius<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    match f32::deserialize(input)? {
        // Any movement over a smaller one could overflow.
        radius @ 0.001..=f32::MAX => Ok(radius),
        other => Err(de::Error::custom(format!("must be finite and at least 0.001, not {other}"))),
    }
}

impl<'de> Deserialize<'de> for Axis {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match input.deserialize_enum("Axis", &[], AxisVisitor)? {
            Self::Emulated { pos, neg } if pos == neg => {
                Err(de::Error::custom(format!("pos and neg are both {}, so the axis cannot move", pos.label())))
            }
            axis => Ok(axis),
        }
    }
}

struct AxisVisitor;

impl<'de> Visitor<'de> for AxisVisitor {
    type Value = Axis;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an axis")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, axis: A) -> Result<Axis, A::Error> {
        AxisForm::deserialize(EnumAccessDeserializer::new(OptionalTag(axis)))
    }
}

/// Reads a missing tag as `Emulated`. Where `ron` finds a bracket in place of a name, it stays before that bracket.
struct OptionalTag<T>(T);

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for OptionalTag<A> {
    type Error = A::Error;
    type Variant = A::Variant;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, A::Variant), A::Error> {
        self.0.variant_seed(OptionalTag(seed))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for OptionalTag<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<S::Value, D::Error> {
        #[derive(Deserialize)]
        #[serde(field_identifier)]
        enum Tag {
            Any(String),
        }
        let tag = Tag::deserialize(input).map_or("Emulated".into(), |Tag::Any(tag)| tag);
        self.0.deserialize(tag.into_deserializer())
    }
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

fn key_by_name<'de, D: Deserializer<'de>>(input: D) -> Result<KeyCode, D::Error> {
    let Name(name) = Name::deserialize(input)?;
    keys::by_name(&name).ok_or_else(|| {
        de::Error::custom(format!("unknown key {name:?}; keys have names like A, Key1, Left and LShift"))
    })
}

fn key_by_scan_code<'de, D: Deserializer<'de>>(input: D) -> Result<KeyCode, D::Error> {
    u32::deserialize(input).map(keys::by_scan_code)
}
