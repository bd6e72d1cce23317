//! Where a recording goes: to the name that was given or the next free one, and never over an earlier replay.

use super::{Replay, file::KIND};
use crate::files;
use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

#[derive(Clone)]
pub(super) struct Destination {
    given: PathBuf,
    /// Whether the user named an empty file. A file that is empty only later is another arcade's, being claimed.
    was_empty: bool,
    claimed: Option<PathBuf>,
}

fn is_empty(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.len() == 0)
}

impl Destination {
    /// Refuses a path that cannot work, or that holds something other than a replay.
    pub fn new(given: PathBuf) -> Result<Self, String> {
        if given.file_name().is_none() || given.metadata().is_ok_and(|found| !found.is_file()) {
            return Err("it exists and is not a replay, so it will not be replaced".into());
        }
        if !files::folder_of(&given).is_dir() {
            return Err("there is no such folder".into());
        }
        KIND.check(&given).map_err(|cause| cause.to_string())?;
        let destination = Self { was_empty: is_empty(&given), given, claimed: None };
        let is_free = |path: &PathBuf| !path.exists() || destination.may_fill(path);
        let first = destination.names().find(is_free).unwrap_or_default();
        KIND.check_writable(&first).map_err(|cause| format!("cannot be written: {cause}"))?;
        Ok(destination)
    }

    pub fn given(&self) -> &Path {
        &self.given
    }

    /// The first save chooses the name, so a game that never ran a step leaves no file.
    pub fn save(&mut self, replay: &Replay) -> Result<(), String> {
        if let Some(path) = &self.claimed {
            return replay.save(path);
        }
        let path = self.claim().map_err(|cause| cause.to_string())?;
        if let Err(cause) = replay.save(&path) {
            if !self.may_fill(&path) && is_empty(&path) {
                fs::remove_file(carom_files::resolve(&path)).ok();
            }
            return Err(cause);
        }
        if path != self.given {
            files::tell(format_args!(
                "{} exists, so this game is recorded to {}",
                self.given.display(),
                path.display()
            ));
        }
        self.claimed = Some(path);
        Ok(())
    }

    /// `match.replay`, `match-2.replay` and so on.
    fn names(&self) -> impl Iterator<Item = PathBuf> {
        let numbered = (2u64..).map(|number| {
            let mut name = self.given.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            name.extend(self.given.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
            self.given.with_file_name(name)
        });
        std::iter::once(self.given.clone()).chain(numbered)
    }

    fn may_fill(&self, path: &Path) -> bool {
        self.was_empty && path == self.given && is_empty(path)
    }

    /// Creates the first file that is not there, so that no other arcade can take the same name.
    fn claim(&self) -> io::Result<PathBuf> {
        for path in self.names() {
            match File::create_new(carom_files::resolve(&path)) {
                Err(cause) if cause.kind() != ErrorKind::AlreadyExists => return Err(cause),
                Err(_) if !self.may_fill(&path) => {}
                _ => return Ok(path),
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }
}
