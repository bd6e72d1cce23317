//! Records and settings, kept from one run to the next.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
mod place;

pub use place::Place;

use carom_scene::Format;
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    io::{self, ErrorKind},
};

const VERSION: u32 = 1;
const FORMAT: Format = crate::files::format("file", VERSION);

/// The contents of `saved.ron`. Keys that this arcade does not use are preserved.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    version: u32,
    /// Best scores and tallies.
    #[serde(default)]
    pub records: BTreeMap<String, u64>,
    /// The last choices in the menus, as their labels.
    #[serde(default)]
    pub choices: BTreeMap<String, String>,
    /// What was turned on or off.
    #[serde(default)]
    pub switches: BTreeMap<String, bool>,
}

impl Default for Saved {
    fn default() -> Self {
        Self { version: VERSION, records: BTreeMap::new(), choices: BTreeMap::new(), switches: BTreeMap::new() }
    }
}

/// A change is kept as a function, so that it can be made again to whatever another arcade has saved meanwhile.
type Change = Box<dyn Fn(&mut Saved) + Send + Sync>;

/// Why the file could not be read or saved.
enum Trouble {
    Damaged(String),
    /// A newer arcade wrote it, or may have.
    Newer(String),
    Failed(&'static str, io::Error),
}

/// The [`Saved`] data and its file. The default has no file, and keeps the data only in memory.
#[derive(Default)]
pub struct Store {
    place: Option<Place>,
    saved: Saved,
    /// The changes that are in `saved` but not yet in the file.
    unsaved: Vec<Change>,
    notice: Option<String>,
    /// What the player was told of the last failure, so that it is told once.
    failure: Option<String>,
}

impl Store {
    /// Reads what is there. A damaged file is moved aside and a newer one is left alone, each with a
    /// [notice](Self::take_notice).
    pub fn open(place: Place) -> Self {
        let mut store = Self::default();
        store.place = Some(place);
        store.save();
        store
    }

    /// As last read, with the changes since.
    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    /// Makes a change and saves it. If that fails, it is tried again at the next change, and when the store is dropped.
    pub fn change(&mut self, change: impl Fn(&mut Saved) + Send + Sync + 'static) {
        change(&mut self.saved);
        if self.place.is_some() {
            self.unsaved.push(Box::new(change));
            self.save();
        }
    }

    /// Takes the pending message for the player.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    fn save(&mut self) {
        let Some(place) = self.place.take() else { return };
        let outcome = self.merge_into(&place);
        if outcome.is_ok() {
            self.unsaved.clear();
        }
        let failure = outcome.err().map(|trouble| match trouble {
            Trouble::Failed(verb, cause) => format!("{place} cannot be {verb}: {cause}. The arcade will try again."),
            Trouble::Newer(cause) | Trouble::Damaged(cause) => format!(
                "{place} cannot be used ({cause}), and is left alone. \
                 Records and settings will last only until the arcade is closed."
            ),
        });
        if failure.is_some() && failure != self.failure {
            self.notice.clone_from(&failure);
        }
        self.failure = failure;
        self.place = Some(place);
    }

    fn merge_into(&mut self, place: &Place) -> Result<(), Trouble> {
        // Reading needs no lock, since each write is atomic.
        let must_change = match read(place) {
            Err(Trouble::Damaged(_)) => true,
            found => self.rebase(found?),
        };
        if !must_change {
            return Ok(());
        }
        let _lock = place.lock().map_err(|cause| Trouble::Failed("written", cause))?;
        let found = match read(place) {
            Err(Trouble::Damaged(cause)) => {
                let name = place.set_aside().map_err(|cause| Trouble::Failed("used or moved aside", cause))?;
                self.notice = Some(format!("{place} cannot be used ({cause}). It is kept as {name}."));
                None
            }
            found => found?,
        };
        if self.rebase(found) {
            let text = ron::ser::to_string_pretty(&self.saved, Default::default()).map_err(io::Error::other);
            text.and_then(|text| place.write(&(text + "\n"))).map_err(|cause| Trouble::Failed("written", cause))?;
        }
        Ok(())
    }

    /// Makes the unsaved changes to what was found, and returns whether the file must be written. If there is no file,
    /// the data in memory is kept.
    fn rebase(&mut self, found: Option<Saved>) -> bool {
        let Some(found) = found else { return self.saved != Saved::default() };
        self.saved = found.clone();
        self.unsaved.iter().for_each(|change| change(&mut self.saved));
        self.saved != found
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if !self.unsaved.is_empty() {
            self.save();
        }
    }
}

/// What is in the file, if there is one.
fn read(place: &Place) -> Result<Option<Saved>, Trouble> {
    let text = match place.read() {
        Ok(text) => text,
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        Err(cause) if cause.kind() == ErrorKind::InvalidData => return Err(Trouble::Damaged(cause.to_string())),
        // Its version is unknown, and a newer arcade may have a higher limit.
        Err(cause) if cause.kind() == ErrorKind::FileTooLarge => return Err(Trouble::Newer(cause.to_string())),
        Err(cause) => return Err(Trouble::Failed("read", cause)),
    };
    let saved: Saved = FORMAT.parse_ron(&text).map_err(|cause| match cause.is_newer_version() {
        true => Trouble::Newer(cause.to_string()),
        false => Trouble::Damaged(cause.to_string()),
    })?;
    let mut names = saved.records.keys().chain(saved.choices.keys()).chain(saved.switches.keys());
    if names.any(|name| name.contains(char::REPLACEMENT_CHARACTER)) {
        return Err(Trouble::Damaged("a name has a letter that is not text in UTF-8".into()));
    }
    Ok(Some(saved))
}
