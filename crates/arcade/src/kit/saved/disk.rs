use crate::files;
use std::{
    fmt,
    fs::{self, File, TryLockError},
    io::{Error, Result},
    path::PathBuf,
    time::Duration,
};

/// Another arcade holds the lock for one save. If it is frozen with it, this one waits a second and goes on.
const LOCK_TRIES: u32 = 200;
const LOCK_PAUSE: Duration = Duration::from_millis(5);

/// The file that holds records and settings.
pub struct Place(PathBuf);

impl Place {
    /// The default location.
    pub fn usual() -> Option<Self> {
        files::in_config_folder("saved.ron").map(Self::at)
    }

    /// Another location. A symbolic link is followed, so that all arcades that share a file share its lock.
    pub fn at(path: PathBuf) -> Self {
        Self(carom_files::resolve(&path))
    }

    pub(super) fn read(&self) -> Result<String> {
        super::FORMAT.read_text(&self.0)
    }

    pub(super) fn write(&self, text: &str) -> Result<()> {
        carom_files::replace(&self.0, text.as_bytes())
    }

    /// Keeps other arcades from saving until the result is dropped. The lock is on a file of its own, since each save
    /// replaces the other.
    pub(super) fn lock(&self) -> Result<File> {
        fs::create_dir_all(files::folder_of(&self.0))?;
        let file = File::options().append(true).read(true).create(true).open(self.0.with_extension("lock"))?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                Err(TryLockError::Error(cause)) => return Err(cause),
                Ok(()) => return Ok(file),
            }
        }
        Err(Error::other("another arcade has locked it"))
    }

    /// Renames the file to an unused name, and returns that name.
    pub(super) fn set_aside(&self) -> Result<String> {
        let mut names = (1u32..).map(|number| self.0.with_extension(format!("kept-{number}.ron")));
        let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        fs::rename(&self.0, &free)?;
        Ok(free.file_name().unwrap_or_default().display().to_string())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.display().fmt(f)
    }
}
