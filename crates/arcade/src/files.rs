//! Reading and writing files safely.

use carom_scene::Format;
use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
};

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path of one of the user's configuration files.
#[cfg(feature = "window")]
pub fn in_config_folder(name: &str) -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("carom").join(name))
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

/// The file that a symbolic link leads to. Any other path names the same file as before.
fn resolve(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// Fails if [`write_atomically`] could not create its temporary file.
pub fn check_writable(path: &Path) -> io::Result<()> {
    tempfile::tempdir_in(folder_of(&resolve(path))).map(drop)
}

/// Replaces a file so that a failure leaves the old one whole. The file keeps its permissions, and a symbolic link
/// to it stays a link.
#[cfg(not(target_arch = "wasm32"))]
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(resolve(path))?;
    file.write_all(bytes)?;
    file.commit()
}

/// A browser has no files.
#[cfg(target_arch = "wasm32")]
pub fn write_atomically(_: &Path, _: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
