use crate::files;
use std::{fmt, fs, io::Result, path::PathBuf};

/// The file that holds records and settings.
pub struct Place(PathBuf);

impl Place {
    /// The default location.
    pub fn usual() -> Option<Self> {
        files::in_config_folder("saved.ron").map(Self::at)
    }

    /// Another location. A symbolic link is followed, so that saving does not replace it.
    pub fn at(path: PathBuf) -> Self {
        Self(if path.is_symlink() { path.canonicalize().unwrap_or(path) } else { path })
    }

    pub(super) fn read(&self) -> Result<String> {
        super::FORMAT.read_text(&self.0)
    }

    pub(super) fn write(&self, text: &str) -> Result<()> {
        fs::create_dir_all(files::folder_of(&self.0))?;
        files::write_atomically(&self.0, text.as_bytes())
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
