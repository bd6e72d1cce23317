//! What pool looks and sounds like, and its controls.

mod balls;
mod camera;
mod controls;
mod cue;
mod guide;
mod panels;
mod poster;
mod room;
mod scoreboard;
mod sounds;

use super::{Game, Phase, Rules, SCREEN, Seat, Setup, game::NAMES};
use crate::{
    kit::{
        draw::{
            Frame,
            theme::{GINGER, SKY},
        },
        shell::{AddGame, Best, Choice, Entry, Offer, Record, cycle, describe, room::missing},
    },
    rules::{replay::live, session::Turn},
};
use bevy::prelude::*;

/// Each player's.
const COLOURS: [Color; 2] = [GINGER, SKY];

const SEATS: [Offer<Seat>; 4] = [
    (Seat::Person, "Person", "Plays with keys, a gamepad, the mouse or a finger."),
    (Seat::Novice, "Easy bot", "Hits the middle of the ball, and hopes."),
    (Seat::Regular, "Fair bot", "Knows follow and draw, and misses the long ones."),
    (Seat::Shark, "Fierce bot", "Plays for the next ball. Do not miss."),
];

const RULES: [Offer<Rules>; 2] = [
    (Rules::Called, "Called", "A ball keeps the table only in the pocket that you call."),
    (Rules::Casual, "Casual", "Any pocket will do, until the 8."),
];

const CHOICES: [Choice; 3] = [
    seat::<0>(),
    seat::<1>(),
    Choice {
        label: "Rules",
        show: |world| describe(&RULES, world.resource::<Setup>().rules),
        turn: |world, direction| cycle(&RULES, &mut world.resource_mut::<Setup>().rules, direction),
    },
];

const fn seat<const INDEX: usize>() -> Choice {
    Choice {
        label: NAMES[INDEX],
        show: |world| describe(&SEATS, world.resource::<Setup>().seats[INDEX]),
        turn: |world, direction| cycle(&SEATS, &mut world.resource_mut::<Setup>().seats[INDEX], direction),
    }
}

const RECORDS: [Record; 2] = [
    Record {
        screen: SCREEN,
        key: "pool.run",
        label: "Longest run",
        best: Best::Highest,
        measure: |world| {
            let game = world.resource::<Game>();
            let people = (0..2).filter(|&player| game.seats[player] == Seat::Person);
            people.map(|player| game.best_runs[player].into()).max()
        },
    },
    Record {
        screen: SCREEN,
        key: "pool.wins",
        label: "Bots beaten",
        best: Best::Total,
        measure: |world| {
            let (game, is_person) = (world.resource::<Game>(), |seat| seat == Seat::Person);
            let winner = game.referee.winner?;
            (is_person(game.seats[winner]) && !is_person(game.seats[1 - winner])).then_some(1)
        },
    },
];

fn is_lining_up(game: &Game) -> bool {
    game.phase == Phase::Aim && game.seat() == Seat::Person
}

pub(super) fn plugin(app: &mut App) {
    let playing = in_state(SCREEN);
    let line = GizmoLineConfig { width: 2.5, joints: GizmoLineJoint::Bevel, ..default() };
    for record in RECORDS {
        app.add_record(record);
    }
    app.add_game(Entry {
        screen: SCREEN,
        name: "Pool",
        listing: Some(("Eight-ball with follow, draw and side, against a friend or a bot.", poster::paint)),
        choices: &CHOICES,
        sandbox: false,
    })
    .insert_gizmo_config(guide::Chalk, GizmoConfig { line, ..default() })
    .add_systems(OnEnter(SCREEN), (room::spawn, balls::spawn, cue::spawn, camera::spawn, controls::reset, guide::reset))
    .add_systems(
        RunFixedMainLoop,
        (controls::call_shot, controls::read_keys, controls::read_pointer)
            .chain()
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop)
            .run_if(live)
            .run_if(playing.clone()),
    )
    .add_systems(FixedPostUpdate, sounds::play.after(Turn::Judge).run_if(playing.clone()))
    .add_systems(
        Update,
        (
            (controls::toggle_aids, controls::list_keys.run_if(live)),
            (balls::place, cue::place, camera::follow, (guide::update, guide::draw).chain()),
            (scoreboard::show, panels::spawn.run_if(missing::<panels::Widget>)),
            panels::update,
        )
            .chain()
            .in_set(Frame::Game)
            .run_if(playing),
    );
}
