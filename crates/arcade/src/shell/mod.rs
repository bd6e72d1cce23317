//! What every game's view shares: the window, controls, menus, drawing, effects and sound.

pub mod buttons;
pub mod canvas;
pub mod controls;
pub mod effects;
pub mod hints;
mod lobby;
mod memory;
pub mod menu;
mod notice;
mod pages;
pub mod pointers;
mod renderer;
mod screenshot;
pub mod sound;
pub mod theme;
pub mod timeline;
mod transport;
#[cfg(target_arch = "wasm32")]
mod web;

pub use memory::{Best, Memory, Record, Switch};
pub use pages::{AddGame, Choice, Entry, Offer, billing, cycle};
pub use renderer::Renderer;
pub use screenshot::Shot;

use crate::{
    bindings::Bindings,
    bounce, bowling, breakout, pinball, pool,
    replay::Player,
    saved::{Place, Store},
    session::{self, Launch},
    viewer, volleyball,
};
use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::WindowResizeConstraints,
};
use bevy_carom::{d2, d3};
use std::process::ExitCode;

/// The window's size at the start, for which the interface's sizes are given.
pub const WINDOW: Vec2 = Vec2::new(1280.0, 720.0);
/// A small phone's, less its browser's bars.
const SMALLEST_SIDE: f32 = 260.0;

/// A page has no sockets and no files, and cannot quit.
const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// The parts of a frame, in [`Update`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// Menus and the keys that all games share.
    Shell,
    /// The game reacts to what its rules did, and paints its world.
    Game,
    /// Sparks and confetti are painted over that.
    Effects,
    /// Panels are painted over everything, and the interface is brought up to date.
    Panels,
}

/// Opens the window and plays until it is closed. With no `seed`, each game gets a new one.
/// `arrange` is as in [`session::headless_with`].
pub fn run(
    launch: Launch,
    bindings: Bindings,
    seed: Option<u64>,
    shot: Option<Shot>,
    arrange: impl FnOnce(&mut World) -> Result<(), String>,
) -> Result<ExitCode, String> {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err("there is no display (DISPLAY is not set); use --headless, or xvfb-run".into());
    }
    let window = Window {
        title: transport::TITLE.into(),
        resolution: WINDOW.as_uvec2().into(),
        resize_constraints: WindowResizeConstraints {
            min_width: SMALLEST_SIDE,
            min_height: SMALLEST_SIDE,
            ..default()
        },
        #[cfg(target_arch = "wasm32")]
        canvas: Some(web::CANVAS.into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(LogPlugin { level: Level::WARN, ..default() })
            // A screenshot must not be taken while shaders are still being compiled.
            .set(RenderPlugin { synchronous_pipeline_compilation: shot.is_some(), ..default() }),
    );
    session::add_rules(&mut app, launch, seed.unwrap_or_else(|| fastrand::u64(..)));
    arrange(app.world_mut())?;
    // A picture or a replay neither depends on the user's own file nor changes it.
    let played = shot.is_none() && !app.world().contains_resource::<Player>();
    let store = Place::usual().filter(|_| played).map(Store::open).unwrap_or_default();
    app.add_plugins((d2::DebugDrawPlugin::default(), d3::DebugDrawPlugin::default()))
        .configure_sets(Update, (Frame::Shell, Frame::Game, Frame::Effects, Frame::Panels).chain())
        .insert_resource(Memory::new(store))
        .insert_resource(controls::Keymap(bindings))
        .insert_resource(transport::Transport::new(seed.is_none()))
        .add_plugins((
            theme::plugin,
            canvas::plugin,
            controls::plugin,
            pointers::plugin,
            buttons::plugin,
            memory::plugin,
            notice::plugin,
            effects::plugin,
            sound::plugin,
            hints::plugin,
            menu::plugin,
            transport::plugin,
            timeline::plugin,
            lobby::plugin,
        ))
        .add_plugins((volleyball::view::plugin, bowling::view::plugin, pinball::view::plugin))
        .add_plugins((breakout::view::plugin, pool::view::plugin, bounce::view::plugin, viewer::view::plugin));
    #[cfg(target_arch = "wasm32")]
    app.add_plugins(web::plugin);
    if let Some(shot) = shot {
        app.insert_resource(shot).add_plugins(screenshot::plugin);
    }
    session::run_schedules_serially(&mut app);
    Ok(match app.run() {
        AppExit::Success => ExitCode::SUCCESS,
        AppExit::Error(code) => ExitCode::from(code.get()),
    })
}
