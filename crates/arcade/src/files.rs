//! Reading and writing files safely.

use carom_scene::Format;
use std::{
    fmt::Display,
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a file of the user's own goes.
pub fn in_config_folder(name: &str) -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("carom").join(name))
}

/// One of the arcade's kinds of text file. They are read as scenes are, so faults are worded alike.
pub const fn format(name: &'static str, newest: u32) -> Format {
    /// Fifty times the size of the largest built-in file.
    const MOST_BYTES: usize = 256 << 10;
    Format::new(name, newest).most_bytes(MOST_BYTES)
}

/// Reads and parses a text file. An error begins with its name.
pub fn load<T>(format: Format, path: &Path, parse: fn(&str) -> Result<T, carom_scene::Error>) -> Result<T, String> {
    let text = format.read_text(path).map_err(|cause| format!("{}: cannot be read: {cause}", path.display()))?;
    parse(&text).map_err(|cause| format!("{}: {cause}", path.display()))
}

/// Writes a line to standard error. Unlike `eprintln!`, this does not panic when that is closed or full.
pub fn tell(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Writes beside the target and renames, so that a failure leaves an older file whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A file in a temporary folder gets the usual permissions, which a temporary file does not.
    let folder = tempfile::tempdir_in(folder_of(path))?;
    let draft = folder.path().join("draft");
    let mut file = File::create(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    drop(file);
    std::fs::rename(draft, path)
}
