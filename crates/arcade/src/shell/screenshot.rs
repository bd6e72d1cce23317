//! `--screenshot`: runs a set number of steps, saves the window's picture and exits.

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
    time::TimeUpdateStrategy,
};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

/// Frames drawn with time stopped before the picture is taken, for shaders, fonts and layout to settle.
const SETTLING_FRAMES: u64 = 10;

#[derive(Resource)]
pub struct Shot {
    path: PathBuf,
    frames: u64,
}

impl Shot {
    /// Refuses a path that cannot work before any time is spent on the picture.
    pub fn new(path: PathBuf, frames: u32) -> Result<Self, String> {
        let refuse = |cause| Err(format!("--screenshot {}: {cause}", path.display()));
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return refuse("the name must end in .png");
        }
        if !folder_of(&path).is_dir() {
            return refuse("there is no such folder");
        }
        Ok(Self { path, frames: frames.into() })
    }

    /// Writes beside the target and renames, so that a failure leaves an older picture whole.
    fn save(&self, image: &Image) -> Result<(), Box<dyn std::error::Error>> {
        let draft = tempfile::tempdir_in(folder_of(&self.path))?;
        let file = draft.path().join("screenshot.png");
        image.clone().try_into_dynamic()?.to_rgb8().save(&file)?;
        Ok(std::fs::rename(file, &self.path)?)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn plugin(app: &mut App) {
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).add_systems(Last, count_down);
}

fn count_down(mut commands: Commands, shot: Res<Shot>, mut cameras: Query<&mut Camera>, mut frame: Local<u64>) {
    // Frames that nobody will see are not drawn. No time passes in frame 0.
    for mut camera in cameras.iter_mut().filter(|_| *frame <= shot.frames) {
        camera.is_active = *frame == shot.frames;
    }
    if *frame == shot.frames {
        commands.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    } else if *frame == shot.frames + SETTLING_FRAMES {
        commands.spawn(Screenshot::primary_window()).observe(finish);
    }
    *frame += 1;
}

fn finish(captured: On<ScreenshotCaptured>, shot: Res<Shot>, mut exit: MessageWriter<AppExit>) {
    exit.write(match shot.save(&captured.image) {
        Ok(()) => AppExit::Success,
        Err(cause) => {
            eprintln!("error: cannot save {}: {cause}", shot.path.display());
            AppExit::error()
        }
    });
}
