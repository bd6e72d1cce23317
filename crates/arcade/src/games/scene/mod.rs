//! The scene viewer: runs any scene file, in 2D or 3D.

mod args;
#[cfg(feature = "window")]
mod view;

use crate::rules::{
    prelude::*,
    registry::{GameDef, Subcommand},
    replay::Declare,
    session::Screen,
};
use bevy_carom::{d2, d3};
use carom_scene::{Meshes, Scene};
use serde::{Deserialize, Serialize};
use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

/// The state in which this game runs.
pub const SCREEN: Screen = Screen::new("scene");

pub(super) const GAME: GameDef = GameDef {
    screen: SCREEN,
    command: Subcommand::of::<args::Args>(),
    rules,
    #[cfg(feature = "window")]
    view: view::plugin,
    bindings: None,
};

/// The version of the rules. Replays store it.
const VERSION: u32 = 2;

/// A scene file as a replay holds it.
#[derive(Serialize, Deserialize, Clone)]
struct Written {
    name: String,
    text: String,
    #[serde(default)]
    meshes: Meshes,
}

/// A scene and the file that it came from.
#[derive(Resource, Serialize, Deserialize, Clone)]
#[serde(into = "Written", try_from = "Written")]
pub struct Source {
    path: PathBuf,
    text: String,
    scene: Scene,
    /// The file's time and size when it was last read.
    stamp: Option<(SystemTime, u64)>,
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

impl From<Source> for Written {
    fn from(source: Source) -> Self {
        Self { name: source.name(), meshes: source.scene.meshes().clone(), text: source.text }
    }
}

impl TryFrom<Written> for Source {
    type Error = carom_scene::Error;

    fn try_from(Written { name, text, meshes }: Written) -> Result<Self, Self::Error> {
        Ok(Self { scene: Scene::parse_with(&text, &name, &meshes)?, path: name.into(), text, stamp: None })
    }
}

impl Source {
    /// Reads a scene file.
    pub fn load(path: PathBuf) -> Result<Self, carom_scene::Error> {
        let (stamp, text) = (stamp(&path), Scene::read_text(&path)?);
        Ok(Self { scene: Scene::parse(&text, &path)?, path, text, stamp })
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Reads the file again if it has changed, and returns whether it had. On an error the old scene stays.
    pub fn refresh(&mut self) -> Result<bool, carom_scene::Error> {
        let now = stamp(&self.path);
        if std::mem::replace(&mut self.stamp, now) == now {
            return Ok(false);
        }
        *self = Self::load(self.path.clone())?;
        Ok(true)
    }

    /// The steps in the scene's duration.
    pub fn steps(&self) -> u64 {
        match &self.scene {
            Scene::D2(scene) => scene.steps(),
            Scene::D3(scene) => scene.steps(),
            _ => 0,
        }
    }
}

fn rules(app: &mut App) {
    app.declare(SCREEN, VERSION).setup::<Source>();
    app.add_systems(OnEnter(SCREEN), begin);
}

fn begin(
    source: Res<Source>,
    mut flat: ResMut<d2::Physics>,
    mut deep: ResMut<d3::Physics>,
    mut time: ResMut<Time<Fixed>>,
) {
    match &source.scene {
        Scene::D2(scene) => {
            flat.replace_world(scene.world().clone());
            time.set_timestep_hz(scene.hz());
        }
        Scene::D3(scene) => {
            deep.replace_world(scene.world().clone());
            time.set_timestep_hz(scene.hz());
        }
        _ => {}
    }
}
