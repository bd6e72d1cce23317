//! Saves a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::failure::Failure;

pub const STANDARD_OUTPUT: &str = "-";

/// Catches a mistyped folder before a long run rather than after it.
pub fn check_target(path: &Path) -> Result<(), Failure> {
    if path.is_dir() {
        return Err(failure(path, io::ErrorKind::IsADirectory.into()));
    }
    match path.parent() {
        Some(folder) if folder != Path::new("") => fs::metadata(folder).map(drop).map_err(|cause| failure(path, cause)),
        _ => Ok(()),
    }
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if path == Path::new(STANDARD_OUTPUT) {
        let mut out = io::stdout().lock();
        out.write_all(bytes)?;
        return Ok(out.flush()?);
    }
    replace(path, bytes).map_err(|cause| failure(path, cause))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe is written to, not replaced.
        return fs::write(path, bytes);
    }
    // A link stays a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let fill = |mut file: File| {
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.write_all(bytes)?;
        // Or a power cut could leave the name on an empty file.
        file.sync_all()
    };
    let saved = File::create(&draft).and_then(fill).and_then(|()| fs::rename(&draft, &path));
    saved.inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn failure(path: &Path, cause: io::Error) -> Failure {
    let path = path.to_owned();
    Failure::File { path, cause }
}
