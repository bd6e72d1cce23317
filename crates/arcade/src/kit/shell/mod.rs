//! The program around the games: the window, controls, menus, saved records and sound.

pub mod buttons;
pub mod controls;
pub mod hints;
mod lobby;
mod memory;
pub mod menu;
mod menu_layout;
mod notice;
mod pages;
pub mod pointers;
mod renderer;
pub mod room;
mod screenshot;
pub mod sound;
pub mod timeline;
mod transport;
#[cfg(target_arch = "wasm32")]
mod web;

pub use lobby::LobbyDef;
pub use memory::{Best, Memory, Record, Switch, keep_records_in};
pub use pages::{AddGame, Choice, Entry, Offer, cycle, describe};
pub use renderer::Renderer;
pub use screenshot::Shot;

use crate::{
    kit::{
        bindings::Bindings,
        draw::{Frame, canvas, effects, theme},
        saved::{Place, Store},
    },
    rules::{
        app,
        registry::{GameDef, Launch},
        replay::{Player, SaveOnExit},
    },
};
use bevy::{
    audio::AddAudioSource,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::{ExitSystems, WindowResizeConstraints},
};
use bevy_carom::{d2, d3};
use std::process::ExitCode;

/// The window's size at the start, for which the interface's sizes are given.
pub const WINDOW: Vec2 = Vec2::new(1280.0, 720.0);
/// The smallest window side, in pixels: that of a small phone without its browser's bars.
const SMALLEST_SIDE: f32 = 260.0;

/// A page has no sockets and no files, and cannot quit.
const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// Opens the window and plays until it is closed. With no `seed`, each game gets a new one.
/// `arrange` is as in [`app::headless`].
pub fn run(
    games: &[GameDef],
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
    app.add_audio_source::<sound::Clip>();
    app::add_rules(&mut app, games, launch, seed.unwrap_or_else(|| fastrand::u64(..)));
    arrange(app.world_mut())?;
    // A screenshot or a replay neither reads nor writes `saved.ron`.
    let played = shot.is_none() && !app.world().contains_resource::<Player>();
    let store = Place::usual().filter(|_| played).map(Store::open).unwrap_or_default();
    add_arcade(&mut app, games, bindings, store, seed.is_none());
    if let Some(shot) = shot {
        app.insert_resource(shot).add_plugins(screenshot::plugin);
    }
    app::run_schedules_serially(&mut app);
    Ok(match app.run() {
        AppExit::Success => ExitCode::SUCCESS,
        AppExit::Error(code) => ExitCode::from(code.get()),
    })
}

/// Adds the menus, the controls and the games' views to an app that has Bevy's plugins, the asset
/// [`Clip`](sound::Clip) and the games' rules. With `reseed`, each game gets a new seed.
pub fn add_arcade(app: &mut App, games: &[GameDef], bindings: Bindings, store: Store, reseed: bool) {
    keep_records_in(app, store);
    app.add_plugins((d2::DebugDrawPlugin::default(), d3::DebugDrawPlugin::default()))
        .configure_sets(Update, (Frame::Shell, Frame::Game, Frame::Effects, Frame::Panels).chain())
        .configure_sets(Last, SaveOnExit.after(ExitSystems))
        .insert_resource(controls::Keymap(bindings))
        .insert_resource(transport::Transport::new(reseed))
        .add_plugins((
            theme::plugin,
            canvas::plugin,
            room::plugin,
            controls::plugin,
            pointers::plugin,
            buttons::plugin,
            notice::plugin,
            effects::plugin,
            sound::plugin,
            hints::plugin,
            menu::plugin,
            transport::plugin,
            timeline::plugin,
            lobby::plugin,
        ));
    for game in games {
        (game.view)(app);
    }
    #[cfg(target_arch = "wasm32")]
    app.add_plugins(web::plugin);
}
