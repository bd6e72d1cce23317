//! Reads the files that a scene names, within one limit on their total size.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Cause;
use crate::limits::MAX_MESH_BYTES;
use crate::text;

/// Either slash separates folders, so that a scene from Windows loads everywhere.
pub fn join(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}

/// The one path of a file that has several.
pub fn identify(path: &Path) -> Result<PathBuf, Cause> {
    path.canonicalize().map_err(unreadable)
}

pub struct Disk {
    bytes_left: u64,
}

impl Disk {
    pub fn new() -> Self {
        Self { bytes_left: MAX_MESH_BYTES }
    }

    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>, Cause> {
        // Asked before opening, because opening a pipe waits for a writer.
        let about = path.metadata().map_err(unreadable)?;
        if !about.is_file() {
            return Err("is a folder, a device or a pipe, not a file".into());
        }
        let too_large = || format!("takes the scene past the limit of {} MiB of mesh files", MAX_MESH_BYTES >> 20);
        self.bytes_left = self.bytes_left.checked_sub(about.len()).ok_or_else(too_large)?;
        let mut bytes = Vec::with_capacity(about.len() as usize);
        File::open(path).and_then(|file| file.take(about.len()).read_to_end(&mut bytes)).map_err(unreadable)?;
        Ok(bytes)
    }

    pub fn read_text(&mut self, path: &Path) -> Result<String, Cause> {
        text::decode(&self.read(path)?).map_err(unreadable)
    }
}

fn unreadable(error: io::Error) -> Cause {
    format!("cannot be read: {error}")
}
