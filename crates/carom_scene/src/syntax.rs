//! Parses RON and JSON into the model, with errors that read the same for both.

use std::marker::PhantomData;
use std::path::Path;

use ron::extensions::Extensions;
use serde::de::{DeserializeOwned, DeserializeSeed};
use serde::{Deserialize, Deserializer};
use serde_path_to_error::{Path as FieldPath, Segment, Track};

use crate::limits::{Counted, Counter};
use crate::model::{JointFile, SceneFile};
use crate::values::{List, Real};
use crate::version::FindVersion;
use crate::{Error, Format, jsonc, limits, text, wording};

/// After an error, the text is searched for its version and for the name of the body at fault. No limit applies to
/// the values that this skips, and RON skips them slowly, so this bounds the search to about a second.
const MOST_SEARCHED_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Ron,
    Json,
}

impl Syntax {
    pub fn of(path: &Path, text: &str) -> Self {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("ron") => Self::Ron,
            Some(extension) if extension.eq_ignore_ascii_case("json") => Self::Json,
            _ if jsonc::skip_comments(text.trim_start_matches(text::BYTE_ORDER_MARK)).starts_with('{') => Self::Json,
            _ => Self::Ron,
        }
    }

    pub fn parse_scene(self, text: &str) -> Result<SceneFile, Error> {
        let mut text = Format::SCENE.normalise(text)?;
        if self == Self::Json {
            text = jsonc::to_strict(&text).into();
        }
        let scene: SceneFile = self.parse(&text).or_else(|error| {
            // A newer file may hold anything, so its version is reported before any other fault.
            let searched = if self == Self::Ron { text.floor_char_boundary(MOST_SEARCHED_BYTES) } else { text.len() };
            Format::SCENE.check_version_in(&text[..searched], self)?;
            Err(self.locate(error, &text))
        })?;
        Format::SCENE.check_version(scene.version).map(|()| scene)
    }

    /// The `version` field, if the text parses as far as that.
    pub fn find_version(self, text: &str) -> Option<Real> {
        let mut version = None;
        // The parser fails whenever the visitor stops early. Real faults are reported by the full parse.
        let _ = self.parse_seed(text, FindVersion(&mut version));
        version
    }

    fn parse<T: DeserializeOwned>(self, text: &str) -> Result<T, Error> {
        self.parse_seed(text, PhantomData)
    }

    /// Slower, since it allocates for every field, but an error comes with the path to its field.
    pub fn parse_tracked<T: DeserializeOwned>(self, text: &str) -> Result<T, (Error, FieldPath)> {
        let mut track = Track::new();
        let parsed = self.parse_seed(text, Tracked(&mut track, PhantomData));
        parsed.map_err(|error| (error, track.path()))
    }

    fn parse_seed<'a, S: DeserializeSeed<'a>>(self, text: &'a str, seed: S) -> Result<S::Value, Error> {
        limits::reset_counts();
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

    /// Adds the body or joint and the field to the error of a scene that has failed to parse.
    fn locate(self, mut error: Error, text: &str) -> Error {
        let Err((_, path)) = self.parse_tracked::<SceneFile>(text) else { return error };
        let mut segments: Vec<_> = path.iter().collect();
        if text.len() <= MOST_SEARCHED_BYTES
            && let [Segment::Map { key }, Segment::Seq { index }, ..] = segments[..]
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
            bodies: Option<List<Named>>,
        }
        #[derive(Deserialize)]
        #[serde(rename = "Scene")]
        struct Joints {
            joints: Option<List<JointFile<Named>>>,
        }
        #[derive(Deserialize)]
        #[serde(rename = "Body")]
        struct Named {
            name: Option<String>,
        }
        impl Counted for Named {
            const COUNTER: Counter = Counter::Bodies;
        }
        match list {
            "bodies" => self.parse::<Bodies>(text).ok()?.bodies?.0.into_iter().nth(index)?.name,
            "joints" => self.parse::<Joints>(text).ok()?.joints?.0.into_iter().nth(index)?.fields.name,
            _ => None,
        }
    }
}

/// Adds the path of the field at fault to a parser's error.
pub fn with_path(error: Error, segments: Vec<&Segment>) -> Error {
    segments.into_iter().rfold(error, |error, segment| match segment {
        Segment::Unknown => error,
        Segment::Enum { variant } => error.within(&wording::snake_case(variant)),
        // A key that was read as a `RawValue` comes with its quotes and the comments before it.
        Segment::Map { key } => error.within(jsonc::skip_comments(key).trim_end().trim_matches('"')),
        known => error.within(&known.to_string()),
    })
}

/// Reads a `T` and notes the path to the first fault.
struct Tracked<'a, T>(&'a mut Track, PhantomData<T>);

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Tracked<'_, T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        T::deserialize(serde_path_to_error::Deserializer::new(deserializer, self.0))
    }
}
