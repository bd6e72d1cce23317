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

/// The [`Saved`] data and its file. The default has no file, and keeps the data only in memory.
#[derive(Default)]
pub struct Store {
    place: Option<Place>,
    saved: Saved,
    notice: Option<String>,
}

impl Store {
    /// Reads what is there. Whatever is damaged or newer is moved aside, with a [notice](Self::take_notice).
    pub fn open(place: Place) -> Self {
        let mut store = Self { place: Some(place), ..Self::default() };
        store.refresh();
        store
    }

    /// As last read or written.
    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    /// Makes a change and saves it. It reads first, so that what another arcade has saved meanwhile is kept.
    pub fn change(&mut self, change: impl FnOnce(&mut Saved)) {
        let there = if self.refresh() { self.saved.clone() } else { Saved::default() };
        change(&mut self.saved);
        let Some(place) = self.place.as_ref().filter(|_| self.saved != there) else { return };
        let text = ron::ser::to_string_pretty(&self.saved, ron::ser::PrettyConfig::default()).map_err(io::Error::other);
        if let Err(cause) = text.and_then(|text| place.write(&(text + "\n"))) {
            self.give_up(&format!("cannot be written: {cause}"));
        }
    }

    /// Takes the pending message for the player.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    /// Reads the file again, and returns whether it could. If not, the data in memory is kept.
    fn refresh(&mut self) -> bool {
        let Some(place) = &self.place else { return false };
        let parse =
            |text: String| FORMAT.parse_ron(&text).map_err(|cause| io::Error::new(ErrorKind::InvalidData, cause));
        match place.read().and_then(parse) {
            Ok(saved) => {
                self.saved = saved;
                return true;
            }
            Err(cause) if cause.kind() == ErrorKind::NotFound => {}
            Err(cause) if matches!(cause.kind(), ErrorKind::InvalidData | ErrorKind::FileTooLarge) => {
                match place.set_aside() {
                    Ok(name) => self.notice = Some(format!("{place} cannot be used ({cause}). It is kept as {name}.")),
                    Err(stuck) => self.give_up(&format!("cannot be used ({cause}) or moved aside: {stuck}")),
                }
            }
            Err(cause) => self.give_up(&format!("cannot be read: {cause}")),
        }
        false
    }

    /// Stops reading and writing the file for the rest of the run.
    fn give_up(&mut self, why: &str) {
        let notice = |place| format!("{place} {why}. Records and settings will last only until the arcade is closed.");
        self.notice = self.place.take().map(notice);
    }
}
