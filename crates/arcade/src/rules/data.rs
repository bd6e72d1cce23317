//! Tables and levels as files.

use crate::files;
use carom_scene::Format;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeOwned},
};
use std::{ops::Deref, path::Path, sync::Arc};

/// The most characters that fit on the score panel.
const LONGEST_NAME: usize = 24;

/// What a kind of file holds.
pub trait Content: DeserializeOwned {
    /// Its name and version.
    const FORMAT: Format;
    /// The text of the one that comes with the arcade.
    const BUILT_IN: &str;
}

/// A file's content. A replay stores it as its text. The default is the built-in one.
#[derive(Clone)]
pub struct Data<T>(Arc<(T, String)>);

impl<T: Content> Data<T> {
    /// Reads a file.
    pub fn load(path: &Path) -> Result<Self, String> {
        files::load(T::FORMAT, path, Self::parse)
    }

    /// Reads a file's text.
    pub fn parse(text: &str) -> Result<Self, carom_scene::Error> {
        Ok(Self(Arc::new((T::FORMAT.parse_ron(text)?, text.into()))))
    }
}

impl<T: Content> Default for Data<T> {
    fn default() -> Self {
        Self::parse(T::BUILT_IN).expect("the built-in file is valid")
    }
}

impl<T> Deref for Data<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T> Serialize for Data<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(&self.0.1)
    }
}

impl<'de, T: Content> Deserialize<'de> for Data<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(input)?).map_err(de::Error::custom)
    }
}

// The rest are for `#[serde(deserialize_with)]`. Checking a value during parsing gives its error a line number.

/// A number in a range.
pub(crate) fn within<'de, D: Deserializer<'de>, const LOW: i16, const HIGH: i16>(input: D) -> Result<f32, D::Error> {
    let number = f32::deserialize(input)?;
    let good = (LOW.into()..=HIGH.into()).contains(&number);
    good.then_some(number).ok_or_else(|| de::Error::custom(format!("must be from {LOW} to {HIGH}, not {number}")))
}

/// A list with a number of entries in a range.
pub(crate) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>, const FEWEST: usize, const MOST: usize>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    let entries = Vec::deserialize(input)?;
    match entries.len() {
        count if (FEWEST..=MOST).contains(&count) => Ok(entries),
        count => Err(de::Error::custom(format!("must have from {FEWEST} to {MOST} entries, not {count}"))),
    }
}

/// A name to show to the player.
pub(crate) fn name<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    let name = String::deserialize(input)?;
    if name.contains(char::REPLACEMENT_CHARACTER) {
        Err(de::Error::custom("has a letter in an unknown encoding; save the file as UTF-8"))
    } else if name.contains(char::is_control) || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        Err(de::Error::custom(format!("must be one line of 1 to {LONGEST_NAME} characters")))
    } else {
        Ok(name)
    }
}
