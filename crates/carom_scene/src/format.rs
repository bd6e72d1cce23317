//! Reads versioned text files: scenes, and a game's own formats.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::limits::{MAX_FILE_BYTES, VERSION};
use crate::syntax::{Syntax, with_path};
use crate::values::Real;
use crate::{Error, text};

/// A kind of file that is a struct with a `version`, such as a game's levels. It is read as a scene is,
/// and its faults are worded alike: with the line, the field and the likely spelling.
///
/// ```
/// #[derive(serde::Deserialize, Debug)]
/// #[serde(deny_unknown_fields)]
/// struct Level {
///     version: u32,
///     speed: f32,
/// }
///
/// let error = carom_scene::Format::new("level", 1).parse_ron::<Level>("(version: 1, sped: 9)").unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 14: sped: unknown field; did you mean `speed`?");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Format {
    name: &'static str,
    newest: u32,
    most_bytes: usize,
}

impl Format {
    pub(crate) const SCENE: Self = Self::new("scene", VERSION);

    /// `name` is what errors call such a file. Versions from 1 to `newest` are read.
    pub const fn new(name: &'static str, newest: u32) -> Self {
        Self { name, newest, most_bytes: MAX_FILE_BYTES }
    }

    /// Sets the limit on a file's size, which is otherwise a scene's.
    pub const fn most_bytes(self, most_bytes: usize) -> Self {
        Self { most_bytes, ..self }
    }

    /// Reads a file in UTF-8, or in UTF-16 with a byte-order mark. One over the limit gives
    /// [`io::ErrorKind::FileTooLarge`], and UTF-32 or unmarked UTF-16 gives [`io::ErrorKind::InvalidData`].
    pub fn read_text(self, path: impl AsRef<Path>) -> io::Result<String> {
        text::read(path.as_ref(), self.most_bytes)
    }

    /// Reads RON text. `Some` may be left out.
    pub fn parse_ron<T: DeserializeOwned>(self, text: &str) -> Result<T, Error> {
        let text = self.normalise(text)?;
        self.check_version_in(&text, Syntax::Ron)?;
        Syntax::Ron.parse_tracked(&text).map_err(|(error, path)| with_path(error, path.iter().collect()))
    }

    pub(crate) fn normalise(self, text: &str) -> Result<Cow<'_, str>, Error> {
        text::check_size(text.len() as u64, self.most_bytes).map_err(|error| Error::new(error.to_string()))?;
        let text = text::normalise(text);
        if text.trim_start().is_empty() {
            return Err(Error::new(format!("the {} is empty", self.name)));
        }
        Ok(text)
    }

    /// Refuses a text of an unknown version, even if the rest of it does not parse.
    pub(crate) fn check_version_in(self, text: &str, syntax: Syntax) -> Result<(), Error> {
        syntax.find_version(text).map_or(Ok(()), |version| self.check_version(version))
    }

    pub(crate) fn check_version(self, Real(version): Real) -> Result<(), Error> {
        let Self { name, newest, .. } = self;
        if version > newest.into() {
            let cause = format!("the {name} is version {version}, but this Carom reads only up to version {newest}");
            Err(Error::newer_version(cause))
        } else if version < 1.0 {
            Err(Error::of_field("version", format!("must be {newest}, not {version}")))
        } else {
            Ok(())
        }
    }
}
