//! The scene viewer: runs any scene file, in 2D or 3D.

pub(crate) mod view;

use crate::session::Screen;
use bevy::prelude::*;
use bevy_carom::{d2, d3};
use carom_scene::Scene;
use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

/// A scene and the file that it came from.
#[derive(Resource)]
pub struct Source {
    path: PathBuf,
    scene: Scene,
    /// The file's time and size when it was last read.
    stamp: Option<(SystemTime, u64)>,
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

impl Source {
    /// Reads a scene file.
    pub fn load(path: PathBuf) -> Result<Self, carom_scene::Error> {
        Ok(Self { stamp: stamp(&path), scene: Scene::load(&path)?, path })
    }

    /// Reads the file again if it has changed, and says whether it had. On an error the old scene stays.
    pub fn refresh(&mut self) -> Result<bool, carom_scene::Error> {
        let now = stamp(&self.path);
        if std::mem::replace(&mut self.stamp, now) == now {
            return Ok(false);
        }
        self.scene = Scene::load(&self.path)?;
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

pub(crate) fn rules(app: &mut App) {
    app.add_systems(OnEnter(Screen::Scene), begin);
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
