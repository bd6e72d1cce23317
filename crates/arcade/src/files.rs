//! Writing files safely.

use std::{
    fs::File,
    io::{Result, Write},
    path::Path,
};

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes beside the target and renames, so that a failure leaves an older file whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    // A file in a temporary folder gets the usual permissions, which a temporary file does not.
    let folder = tempfile::tempdir_in(folder_of(path))?;
    let draft = folder.path().join("draft");
    let mut file = File::create(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    drop(file);
    std::fs::rename(draft, path)
}
