//! Parses RON and JSON into the model, and words the faults of both alike.

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use ron::extensions::Extensions;
use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_path_to_error::{Segment, Track};

use crate::limits::{MAX_BODIES, MAX_JOINTS};
use crate::model::{JointFile, SceneFile};
use crate::values::{List, Real};
use crate::{Error, Format, text, wording};

#[derive(Clone, Copy)]
pub enum Syntax {
    Ron,
    Json,
}

impl Syntax {
    pub fn of(path: &Path, text: &str) -> Self {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("ron") => Self::Ron,
            Some(extension) if extension.eq_ignore_ascii_case("json") => Self::Json,
            _ if text::skip_comments(text).starts_with('{') => Self::Json,
            _ => Self::Ron,
        }
    }

    pub fn parse_scene(self, text: &str) -> Result<SceneFile, Error> {
        let mut text = text::normalise(text, "`version` and `dimensions`", Format::SCENE)?;
        if let Self::Json = self {
            text = text::to_strict_json(&text);
        }
        match self.parse(&text, PhantomData::<SceneFile>) {
            Ok(scene) => Format::SCENE.check_version(scene.version).map(|()| scene),
            Err(error) => {
                self.check_form(&text, Format::SCENE)?;
                Err(self.locate(error, &text))
            }
        }
    }

    pub fn parse<'a, S: DeserializeSeed<'a>>(self, text: &'a str, seed: S) -> Result<S::Value, Error> {
        match self {
            Self::Ron => ron::Options::default()
                .with_default_extension(Extensions::IMPLICIT_SOME)
                .from_str_seed(text, seed)
                .map_err(wording::from_ron),
            Self::Json => {
                let mut json = serde_json::Deserializer::from_str(text);
                seed.deserialize(&mut json).and_then(|value| json.end().map(|()| value)).map_err(wording::from_json)
            }
        }
    }

    /// Finds the faults that are reported before any other. A newer file may hold anything, so its version is one.
    pub fn check_form(self, text: &str, format: Format) -> Result<(), Error> {
        let version = Cell::new(None);
        // Whatever follows the version is of no interest, faults included.
        let _ = self.parse(text, VersionProbe(&version, format.name));
        version.get().map_or(Ok(()), |version| format.check_version(version))?;
        text::check_nesting(text)
    }

    /// Adds the body or joint and the field to a parser's error. Tracking the path allocates for every
    /// field, so only a scene that has already failed is read this way.
    fn locate(self, mut error: Error, text: &str) -> Error {
        let mut track = Track::new();
        let _ = self.parse(text, Tracked(&mut track, PhantomData::<SceneFile>));
        let path = track.path();
        let mut segments: Vec<_> = path.iter().collect();
        if let [Segment::Map { key }, Segment::Seq { index }, ..] = segments[..]
            && let Some(name) = self.find_name(text, key, *index)
        {
            error = if key == "bodies" { error.in_body(&name) } else { error.in_joint(&name) };
            // A joint's fields are inside its kind.
            let has_kind = matches!(segments.get(2), Some(Segment::Enum { .. }));
            segments.drain(..2 + usize::from(has_kind));
        }
        with_path(error, segments)
    }

    /// The name of an entry in the scene's `bodies` or `joints`.
    fn find_name(self, text: &str, list: &str, index: usize) -> Option<String> {
        #[derive(Deserialize)]
        #[serde(rename = "Scene")]
        struct Bodies {
            bodies: Option<List<Named, MAX_BODIES>>,
        }
        #[derive(Deserialize)]
        #[serde(rename = "Scene")]
        struct Joints {
            joints: Option<List<JointFile<Named>, MAX_JOINTS>>,
        }
        #[derive(Deserialize)]
        #[serde(rename = "Body")]
        struct Named {
            name: Option<String>,
        }
        match list {
            "bodies" => self.parse(text, PhantomData::<Bodies>).ok()?.bodies?.0.into_iter().nth(index)?.name,
            "joints" => self.parse(text, PhantomData::<Joints>).ok()?.joints?.0.into_iter().nth(index)?.fields.name,
            _ => None,
        }
    }
}

/// Adds the path of the field at fault to a parser's error.
pub fn with_path(error: Error, segments: Vec<&Segment>) -> Error {
    segments.into_iter().rfold(error, |error, segment| match segment {
        Segment::Unknown => error,
        Segment::Enum { variant } => error.within(&wording::snake_case(variant)),
        known => error.within(&known.to_string()),
    })
}

/// Reads a `T` and notes the path to the first fault.
pub struct Tracked<'a, T>(pub &'a mut Track, pub PhantomData<T>);

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Tracked<'_, T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        T::deserialize(serde_path_to_error::Deserializer::new(deserializer, self.0))
    }
}

/// Skips the fields of the struct with this name as far as `version`.
struct VersionProbe<'a>(&'a Cell<Option<Real>>, &'static str);

impl<'de> DeserializeSeed<'de> for VersionProbe<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_struct(self.1, &["version"], self)
    }
}

impl<'de> Visitor<'de> for VersionProbe<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.1)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        #[derive(Deserialize)]
        #[serde(field_identifier, rename_all = "snake_case")]
        enum Key {
            Version,
            #[serde(other)]
            Other,
        }
        while let Some(key) = fields.next_key()? {
            if let Key::Version = key {
                self.0.set(Some(fields.next_value()?));
                break;
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
