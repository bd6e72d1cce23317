//! Finding and reading files, and writing to the terminal.

use carom_scene::Format;
use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path of one of the user's configuration files.
#[cfg(feature = "window")]
pub fn in_config_folder(name: &str) -> Option<std::path::PathBuf> {
    let chosen = std::env::var_os("CAROM_CONFIG_DIR").filter(|folder| !folder.is_empty());
    Some(chosen.map(Into::into).or_else(|| Some(dirs::config_dir()?.join("carom")))?.join(name))
}

/// One of the arcade's kinds of text file. They use the scene reader, so their errors are worded alike.
pub const fn format(name: &'static str, newest: u32) -> Format {
    /// Fifty times the size of the largest built-in file.
    const MAX_BYTES: usize = 256 << 10;
    Format::new(name, newest).most_bytes(MAX_BYTES)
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
