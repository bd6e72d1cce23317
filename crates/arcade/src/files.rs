//! Reading and writing files safely.

use std::{
    fs::File,
    io::{Error, ErrorKind, Read, Result, Write},
    path::{Path, PathBuf},
};

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a file of the user's own goes.
pub fn in_config_folder(name: &str) -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("carom").join(name))
}

/// Reads a file in UTF-8 or UTF-16, with `\n` for whatever ends its lines.
pub fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    text_from(File::open(path)?, most_bytes)
}

/// The same from any source.
pub fn text_from(source: impl Read, most_bytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(most_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most_bytes {
        return Err(Error::new(ErrorKind::FileTooLarge, format!("larger than the limit of {} KiB", most_bytes / 1024)));
    }
    // A byte-order mark overrides this guess from the first, ASCII, character.
    let guess = match bytes[..] {
        [1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ => encoding_rs::UTF_8,
    };
    Ok(guess.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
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
