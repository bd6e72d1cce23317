//! The files that commands write.

use std::io::{self, Write};
use std::path::Path;

use carom_files::Kind;

use crate::failure::Failure;

pub const STANDARD_OUTPUT: &str = "-";

pub const SNAPSHOT: Kind = Kind { name: "snapshot", magic: b"CAROMSNP" };
pub const PLOT: Kind = Kind { name: "plot", magic: b"<svg" };

/// Refuses a bad path before a long run rather than after it.
pub fn check_target(kind: Kind, path: &Path) -> Result<(), Failure> {
    if path == Path::new(STANDARD_OUTPUT) {
        return Ok(());
    }
    kind.check_writable(path).map_err(|cause| failure(path, cause))
}

pub fn save(kind: Kind, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if path == Path::new(STANDARD_OUTPUT) {
        let mut out = io::stdout().lock();
        out.write_all(bytes)?;
        return Ok(out.flush()?);
    }
    kind.save(path, bytes).map_err(|cause| failure(path, cause))
}

fn failure(path: &Path, cause: io::Error) -> Failure {
    match cause.kind() {
        io::ErrorKind::AlreadyExists => Failure::Usage(format!("{}: {cause}", path.display())),
        _ => Failure::File { path: path.to_owned(), cause },
    }
}
