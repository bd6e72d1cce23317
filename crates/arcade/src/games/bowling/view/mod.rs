//! What bowling looks and sounds like, and its controls.

mod actors;
mod camera;
mod controls;
mod hall;
mod mural;
mod panels;
mod poster;
mod sheet;
mod tape;

use super::{Oil, SCREEN, Seat, Setup};
use crate::{
    kit::{
        draw::{
            Frame,
            theme::{CORAL, GINGER, MINT, SKY},
        },
        shell::{AddGame, Best, Choice, Entry, Offer, Record, Renderer, Switch, cycle, describe, room::missing},
    },
    rules::{
        replay::{Jumped, live},
        session::Turn,
    },
};
use bevy::prelude::*;

/// Each player's colour, which is also its ball's.
const COLOURS: [Color; 4] = [GINGER, SKY, MINT, CORAL];

const SEATS: [Offer<Seat>; 5] = [
    (Seat::Person, "Person", "Bowls with keys, a gamepad, or a flick of the mouse or a finger."),
    (Seat::Novice, "Easy bot", "Throws it straight, and hopes."),
    (Seat::League, "Fair bot", "Has a hook, and a league night."),
    (Seat::Pro, "Fierce bot", "Lives in the pocket."),
    (Seat::Empty, "Nobody", "Up to four can play, taking turns."),
];

const OILS: [Offer<Oil>; 4] = [
    (Oil::House, "House", "Oily in the middle and dry outside, which steers a miss back."),
    (Oil::Sport, "Sport", "Long and even. A miss stays a miss."),
    (Oil::Flat, "Flat", "Twelve metres of oil from edge to edge."),
    (Oil::Dry, "Dry", "No oil at all. The ball hooks at once."),
];

const CHOICES: [Choice; 5] = [
    seat::<0>(),
    seat::<1>(),
    seat::<2>(),
    seat::<3>(),
    Choice {
        label: "Oil",
        show: |world| describe(&OILS, world.resource::<Setup>().oil),
        turn: |world, direction| cycle(&OILS, &mut world.resource_mut::<Setup>().oil, direction),
    },
];

const fn seat<const INDEX: usize>() -> Choice {
    Choice {
        label: super::Game::name(INDEX),
        show: |world| describe(&SEATS, world.resource::<Setup>().seats[INDEX]),
        turn: |world, direction| {
            // Somebody has to play.
            let options = if INDEX == 0 { &SEATS[..SEATS.len() - 1] } else { &SEATS };
            cycle(options, &mut world.resource_mut::<Setup>().seats[INDEX], direction);
        },
    }
}

/// The help that the player has asked for.
const AIM_LINE: Switch = Switch { key: "bowling.aim_line", default: true };
const SHOW_OIL: Switch = Switch { key: "bowling.show_oil", default: false };

pub(super) fn plugin(app: &mut App) {
    let playing = in_state(SCREEN);
    let line = GizmoLineConfig { width: 4.0, joints: GizmoLineJoint::Bevel, ..default() };
    app.add_game(Entry {
        screen: SCREEN,
        name: "Bowling",
        listing: Some(("Ten frames on a real lane, with a ball that hooks. For one to four.", poster::paint)),
        choices: &CHOICES,
        sandbox: false,
    })
    .add_record(Record {
        screen: SCREEN,
        key: "bowling.score",
        label: "Best game",
        best: Best::Highest,
        measure: |world| {
            let people = world.resource::<super::Game>().players.iter().filter(|player| player.seat == Seat::Person);
            people.map(|player| player.card.so_far().into()).max()
        },
    })
    .insert_gizmo_config(controls::Guides, GizmoConfig { line, ..default() })
    .add_systems(OnEnter(SCREEN), (hall::spawn, actors::spawn, camera::spawn, controls::reset, tape::reset))
    .add_systems(
        RunFixedMainLoop,
        (controls::read_keys, controls::read_pointer, controls::hand_over)
            .chain()
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop)
            .run_if(live)
            .run_if(playing.clone()),
    )
    .add_systems(FixedPostUpdate, tape::record.after(Turn::Judge).run_if(playing.clone()))
    .add_systems(
        Update,
        (
            (
                controls::toggle_aids,
                controls::list_keys.run_if(live),
                (tape::reset, camera::catch_up).run_if(on_message::<Jumped>),
                camera::fit_window,
                hall::show_oil,
            ),
            (actors::place, camera::follow, controls::draw_line, controls::draw_stroke),
            (sheet::show, panels::spawn.run_if(missing::<panels::Slider>)),
            (panels::update_words, panels::update_marks),
        )
            .chain()
            .in_set(Frame::Game)
            .run_if(playing),
    );
}
