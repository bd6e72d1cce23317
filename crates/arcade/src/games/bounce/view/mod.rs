//! What Bounce looks and sounds like, and its controls.

mod dials;
mod panel;
mod plot;
mod scene;

use super::{Hand, PIXELS_PER_METRE, SCREEN, Tray, Tuning};
use crate::{
    kit::{
        draw::{Frame, canvas::Canvas, theme::MARGIN},
        shell::{
            AddGame, Entry,
            buttons::Buttons,
            controls::Controls,
            hints::Hints,
            menu::Menu,
            room::{Room, missing},
        },
    },
    rules::{
        replay::{Jumped, Player, live},
        session::Turn,
    },
};
use bevy::prelude::*;
use panel::Panel;

/// How fast a stick moves the pointer, in pixels a second.
const POINTER_SPEED: f32 = 900.0;

/// What the mouse or a finger does in the box.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Grab,
    Pour,
    Erase,
}

/// The tools that have switches, with the switches' actions and labels.
const SWITCHES: [(Tool, &str, &str); 2] = [(Tool::Pour, "pour_tool", "Pour"), (Tool::Erase, "erase_tool", "Erase")];

pub(super) fn plugin(app: &mut App) {
    let playing = in_state(SCREEN);
    app.add_game(Entry {
        screen: SCREEN,
        name: "Bounce",
        listing: Some(("Throw one ball, or ten thousand. Tune the walls and watch the energy.", scene::poster)),
        choices: &[],
        sandbox: true,
    })
    .init_resource::<Panel>()
    .init_resource::<Tool>()
    .add_systems(PreUpdate, fit_window.run_if(live))
    .add_systems(OnEnter(SCREEN), (scene::reset, plot::reset))
    .add_systems(
        RunFixedMainLoop,
        read_controls.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop).run_if(playing.clone()).run_if(live),
    )
    .add_systems(FixedPostUpdate, (scene::record, plot::record).in_set(Turn::Judge).run_if(playing.clone()))
    .add_systems(
        Update,
        (
            (
                (scene::reset, plot::reset).run_if(on_message::<Jumped>),
                panel::spawn.run_if(missing::<panel::Part>),
                panel::operate,
                scene::react,
                scene::paint,
                list_keys,
            )
                .chain()
                .in_set(Frame::Game),
            (panel::update, plot::paint).chain().in_set(Frame::Panels),
        )
            .run_if(playing),
    );
}

fn fit_window(window: Single<&Window>, mut tuning: ResMut<Tuning>) {
    // A minimised window may report zero size. A box of that size would have room for no ball.
    if window.size().min_element() >= PIXELS_PER_METRE {
        tuning.window = window.size();
    }
}

/// Whether a press that is still held began on the panel or a menu, and the step last seen.
#[derive(Default)]
struct Presses {
    elsewhere: bool,
    seen_at: std::time::Duration,
}

fn read_controls(
    controls: Controls,
    (menu, panel, canvas, tray): (Res<Menu>, Res<Panel>, Res<Canvas>, Res<Tray>),
    (real, fixed): (Res<Time<Real>>, Res<Time<Fixed>>),
    (mut hand, mut tool): (ResMut<Hand>, ResMut<Tool>),
    mut presses: Local<Presses>,
) {
    for (its, ..) in SWITCHES.into_iter().filter(|(_, action, _)| controls.was_pressed(action)) {
        *tool = if *tool == its { Tool::Grab } else { its };
    }
    let finger = controls.pointer().filter(|pointer| pointer.finger.is_some());
    let pointed = finger.map(|finger| finger.at).or(controls.hover()).map_or(hand.at, |at| canvas.to_world(at));
    let at =
        (pointed + controls.look() * POINTER_SPEED * canvas.pixel() * real.delta_secs()).clamp(Vec2::ZERO, tray.size);
    let on_panel = panel.area.contains(at) && !controls.on_gamepad();
    if controls.was_pressed("grab") || finger.is_some_and(|finger| finger.pressed) || menu.is_open() {
        presses.elsewhere = on_panel || menu.is_open() || controls.is_mouse_taken();
    }
    // A click in a frame that had no step is kept for the next one.
    let unseen = std::mem::replace(&mut presses.seen_at, fixed.elapsed()) == fixed.elapsed();
    let down = |name, before: bool| !menu.is_open() && (controls.is_down(name) || (unseen && before));
    let is_pointing = (down("grab", hand.grab) || finger.is_some()) && !presses.elsewhere;
    // A gamepad has a button for each tool, and no switches.
    let in_use = is_pointing.then(|| if controls.on_gamepad() { Tool::Grab } else { *tool });
    *hand = Hand {
        at,
        grab: in_use == Some(Tool::Grab),
        pour: in_use == Some(Tool::Pour) || down("pour", false),
        erase: in_use == Some(Tool::Erase) || down("erase", hand.erase),
    };
}

fn list_keys(
    controls: Controls,
    (panel, tool, room): (Res<Panel>, Res<Tool>, Res<Room>),
    replay: Option<Res<Player>>,
    mut hints: ResMut<Hints>,
    mut buttons: ResMut<Buttons>,
) {
    hints.on_top = true;
    hints.inset = room.pick(panel::WIDTH + MARGIN, 0.0);
    hints.hidden = room.is_small() && !panel.hidden;
    hints.add(controls.labels(&["panel"]), if panel.hidden { "show the panel" } else { "hide the panel" });
    if replay.is_some() {
        return;
    }
    for (its, action, label) in SWITCHES {
        buttons.add_switch(action, label, *tool == its);
    }
    buttons.add_switch("panel", "Panel", !panel.hidden);
    let use_of_tool = match *tool {
        Tool::Pour if !controls.on_gamepad() => "pour",
        Tool::Erase if !controls.on_gamepad() => "remove",
        _ => "add, drag, throw",
    };
    if controls.on_touch() {
        return hints.add(["Touch"], use_of_tool);
    }
    if controls.on_gamepad() {
        hints.add(controls.labels(&["look_x"]), "point");
    }
    hints.add(controls.labels(&["grab"]), use_of_tool);
    hints.add(controls.labels(&["erase"]), "remove");
    hints.add(controls.labels(&["pour"]), "pour");
    hints.add([if controls.on_gamepad() { "D-pad" } else { "Arrows" }], "tune");
}
