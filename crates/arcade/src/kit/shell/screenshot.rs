//! `--screenshot`: runs a set number of steps, saves the window's picture and exits.

use crate::files;
use bevy::{
    input::{
        keyboard::KeyboardInput,
        mouse::{MouseButtonInput, MouseMotion, MouseWheel},
    },
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
    time::{TimeSystems, TimeUpdateStrategy},
    window::{WindowEvent, WindowFocused},
};
use carom_files::Kind;
use std::{io::Cursor, path::PathBuf, time::Duration};

/// Frames drawn with time stopped before the picture is taken, for shaders, fonts and layout to settle.
const SETTLING_FRAMES: u64 = 10;
/// Steps per frame until near the screenshot. The last few strides run one step per frame, so that
/// trails and sparks look as they do in play.
const STRIDE: u32 = 60;
const CAREFUL_STRIDES: u64 = 3;
const PNG: Kind = Kind { name: "PNG picture", magic: b"\x89PNG" };

#[derive(Resource)]
pub struct Shot {
    path: PathBuf,
    frames: u64,
}

impl Shot {
    /// Refuses a path that cannot work before any time is spent on the picture.
    pub fn new(path: PathBuf, frames: u32) -> Result<Self, String> {
        let refuse = |cause: &str| Err(format!("--screenshot {}: {cause}", path.display()));
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return refuse("the name must end in .png");
        }
        if !files::folder_of(&path).is_dir() {
            return refuse("there is no such folder");
        }
        if let Err(cause) = PNG.check_writable(&path) {
            return refuse(&cause.to_string());
        }
        Ok(Self { path, frames: frames.into() })
    }

    fn save(&self, image: &Image) -> Result<(), Box<dyn std::error::Error>> {
        let (picture, mut png) = (image.clone().try_into_dynamic()?.to_rgb8(), Cursor::new(Vec::new()));
        picture.write_to(&mut png, ImageFormat::Png.as_image_crate_format().ok_or("PNG is not supported")?)?;
        Ok(PNG.save(&self.path, png.get_ref())?)
    }
}

pub fn plugin(app: &mut App) {
    let ignore_input = (
        discard::<WindowEvent>,
        discard::<WindowFocused>,
        discard::<KeyboardInput>,
        discard::<MouseButtonInput>,
        discard::<MouseMotion>,
        discard::<MouseWheel>,
        discard::<TouchInput>,
    );
    app.add_systems(First, ignore_input.before(TimeSystems)).add_systems(Last, count_down);
}

/// The picture follows from the command line alone, wherever the mouse lies and whatever is typed meanwhile.
fn discard<M: Message>(mut messages: ResMut<Messages<M>>) {
    messages.clear();
}

/// `frame` is the one that is ending. No time passes in frame 0.
fn count_down(
    mut commands: Commands,
    shot: Res<Shot>,
    mut time: ResMut<Time<Virtual>>,
    mut cameras: Query<&mut Camera>,
    mut frame: Local<u64>,
) {
    // Frames that nobody will see are not drawn.
    for mut camera in cameras.iter_mut().filter(|_| *frame <= shot.frames) {
        camera.is_active = *frame == shot.frames;
    }
    if *frame == shot.frames + SETTLING_FRAMES {
        commands.spawn(Screenshot::primary_window()).observe(finish);
    }
    let left = shot.frames.saturating_sub(*frame);
    let steps = if left > CAREFUL_STRIDES * u64::from(STRIDE) { STRIDE } else { u32::from(left > 0) };
    commands.insert_resource(TimeUpdateStrategy::FixedTimesteps(steps));
    time.set_max_delta(Duration::MAX);
    *frame += u64::from(steps.max(1));
}

fn finish(captured: On<ScreenshotCaptured>, shot: Res<Shot>, mut exit: MessageWriter<AppExit>) {
    exit.write(match shot.save(&captured.image) {
        Ok(()) => AppExit::Success,
        Err(cause) => {
            files::tell(format_args!("error: cannot save {}: {cause}", shot.path.display()));
            AppExit::error()
        }
    });
}
