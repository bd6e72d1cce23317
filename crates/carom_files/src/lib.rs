//! How Carom's programs write files: whole or not at all, and never over a file of another kind.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

/// Linux follows no more symbolic links than this in one path.
const MOST_LINKS: usize = 40;

/// A kind of file that a program writes.
#[derive(Clone, Copy)]
pub struct Kind {
    /// What errors call it.
    pub name: &'static str,
    /// The bytes that every such file starts with.
    pub magic: &'static [u8],
}

impl Kind {
    /// Refuses a file of another kind, with [`ErrorKind::AlreadyExists`]. An empty file, a device and a pipe have
    /// nothing to lose, so they pass.
    pub fn check(self, path: &Path) -> io::Result<()> {
        if !existing(path)?.is_some_and(|old| old.is_file() && old.len() > 0) {
            return Ok(());
        }
        let mut start = Vec::new();
        File::open(path)?.take(self.magic.len() as u64).read_to_end(&mut start)?;
        if start != self.magic {
            let cause = format!("it exists and is not a {}, so it will not be replaced", self.name);
            return Err(io::Error::new(ErrorKind::AlreadyExists, cause));
        }
        Ok(())
    }

    /// Finds before a long run what would make [`save`](Self::save) fail after it.
    pub fn check_writable(self, path: &Path) -> io::Result<()> {
        self.check(path)?;
        if is_stream(path)? { Ok(()) } else { begin_replacing(path).map(drop) }
    }

    /// Does [`replace`] if [`check`](Self::check) allows it.
    pub fn save(self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.check(path)?;
        replace(path, bytes)
    }
}

/// Replaces a file so that a failure leaves the old one whole. The file keeps its permissions, and a symbolic link
/// to it stays a link. A device or a pipe is written to, and a read-only file is refused.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_stream(path)? { fs::write(path, bytes) } else { begin_replacing(path)?(bytes) }
}

/// Where a symbolic link leads. Unlike [`fs::canonicalize`], this does not need the file to exist.
pub fn resolve(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS + 1).last().unwrap_or_default()
}

fn existing(path: &Path) -> io::Result<Option<fs::Metadata>> {
    match fs::metadata(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

/// Whether it is a device or a pipe. It is an error if it can be neither written to nor replaced.
fn is_stream(path: &Path) -> io::Result<bool> {
    match existing(path)? {
        Some(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Some(old) if old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
        }
        old => Ok(old.is_some_and(|old| !old.is_file())),
    }
}

/// Creates a temporary file, and returns the function that fills it and renames it. Dropping that removes the file.
#[cfg(not(target_arch = "wasm32"))]
fn begin_replacing(path: &Path) -> io::Result<impl FnOnce(&[u8]) -> io::Result<()>> {
    // The library would replace a symbolic link, so it is given the link's target.
    let mut file = atomic_write_file::AtomicWriteFile::open(resolve(path))?;
    Ok(move |bytes: &[u8]| io::Write::write_all(&mut file, bytes).and_then(|()| file.commit()))
}

/// A browser has no files.
#[cfg(target_arch = "wasm32")]
fn begin_replacing(_: &Path) -> io::Result<fn(&[u8]) -> io::Result<()>> {
    Err(ErrorKind::Unsupported.into())
}
