//! Breakout.

pub(crate) mod view;

use bevy::prelude::*;

/// The flags of `carom-arcade breakout`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {}

impl Args {
    /// The game that the flags ask for.
    pub fn setup(&self, _headless: bool) -> Result<Setup, String> {
        Err("breakout cannot be played yet".into())
    }
}

/// How the next game will be played.
#[derive(Resource, Default)]
pub struct Setup;

pub(crate) fn rules(app: &mut App) {
    app.init_resource::<Setup>();
}
