//! Saves a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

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
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        // A device or a pipe is written to, not replaced.
        return fs::write(path, bytes);
    }
    // The library would replace a symbolic link, so it is given the link's target.
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.commit()
}

fn failure(path: &Path, cause: io::Error) -> Failure {
    let path = path.to_owned();
    Failure::File { path, cause }
}
