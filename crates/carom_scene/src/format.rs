//! A game's own RON files, read with the same care as scenes.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde_path_to_error::Track;

use crate::syntax::{Syntax, Tracked, with_path};
use crate::values::Real;
use crate::{Error, text};

/// A kind of file that is a struct with a `version`, such as a game's levels. Its faults are worded
/// as a scene's are: with the line, the field and the likely spelling.
///
/// ```
/// #[derive(serde::Deserialize, Debug)]
/// #[serde(deny_unknown_fields)]
/// struct Level {
///     version: u32,
///     speed: f32,
/// }
///
/// let error = carom_scene::Format::new("Level", 1).parse_ron::<Level>("(version: 1, sped: 9)").unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 14: sped: unknown field; did you mean `speed`?");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub(crate) name: &'static str,
    newest: u32,
}

impl Format {
    pub(crate) const SCENE: Self = Self::new("Scene", crate::limits::VERSION);

    /// `name` is the struct's. Versions from 1 to `newest` are read.
    pub const fn new(name: &'static str, newest: u32) -> Self {
        Self { name, newest }
    }

    /// Reads RON text, under a scene's limits of size and nesting. `Some` may be left out.
    pub fn parse_ron<T: DeserializeOwned>(self, text: &str) -> Result<T, Error> {
        let text = text::normalise(text, "`version`", self)?;
        Syntax::Ron.check_form(&text, self)?;
        let mut track = Track::new();
        let parsed = Syntax::Ron.parse(&text, Tracked(&mut track, PhantomData));
        parsed.map_err(|error| with_path(error, track.path().iter().collect()))
    }

    /// What a message calls such a file.
    pub(crate) fn noun(self) -> String {
        self.name.to_lowercase()
    }

    pub(crate) fn check_version(self, Real(version): Real) -> Result<(), Error> {
        let (noun, newest) = (self.noun(), self.newest);
        let cause = if version > newest.into() {
            format!("the {noun} is version {version}, but this Carom reads only up to version {newest}")
        } else if version < 1.0 {
            format!("must be {newest}, not {version}")
        } else {
            return Ok(());
        };
        Err(Error::of_field("version", cause))
    }
}
