//! What volleyball looks and sounds like, and its controls.

mod beach;
mod cat;
mod controls;
mod court;
mod poster;
mod reactions;
pub mod records;
mod scoreboard;

use super::{
    Rules, SCREEN, Seat, Setup,
    online::{Link, Password, Policy, USUAL_PORT},
};
use crate::{
    kit::{
        draw::Frame,
        shell::{AddGame, Choice, Entry, LobbyDef, room::missing},
    },
    rules::{
        online::{Online, Role},
        replay::{Jumped, live},
        session::Screen,
    },
};
use bevy::prelude::*;

const CHOICES: [Choice; 3] = [
    Choice {
        label: "Rules",
        show: |world| match world.resource::<Setup>().rules {
            Rules::Match => ("Match", "A net, jumps and spikes, and three touches a side."),
            Rules::Classic => ("Classic", "No net and no jumping. Just get under the ball."),
        },
        turn: |world, _| {
            let rules = &mut world.resource_mut::<Setup>().into_inner().rules;
            *rules = if *rules == Rules::Match { Rules::Classic } else { Rules::Match };
        },
    },
    Choice { label: "Miso", show: show_seat::<0>, turn: turn_seat::<0> },
    Choice { label: "Pepper", show: show_seat::<1>, turn: turn_seat::<1> },
];

const LOBBY: LobbyDef = LobbyDef {
    screen: SCREEN,
    usual_port: USUAL_PORT,
    host_note: "You play Miso, under the rules that you have chosen.",
    connect: |world, role, address| {
        let password = Password::find(None);
        let link = match role {
            Role::Host => Link::host(address, password.map_or(Policy::Ask, Policy::Password), Seat::Person, u64::MAX),
            Role::Guest => Link::join(address, password, Seat::Person, u64::MAX),
        };
        link.map(|link| Online::connect(world, SCREEN, link))
    },
};

impl Seat {
    fn rank(self) -> usize {
        Self::ALL.iter().position(|&seat| seat == self).unwrap_or(0)
    }

    /// Its name, and a line about it.
    fn describe(self) -> (&'static str, &'static str) {
        [
            ("Person", "Played by you or a friend, with keys, a gamepad, the mouse or a finger."),
            ("Easy bot", "Slow on its paws, and kind."),
            ("Fair bot", "Gives you a proper game."),
            ("Fierce bot", "Quick, exact and without mercy."),
        ][self.rank()]
    }
}

fn show_seat<const SIDE: usize>(world: &World) -> (&'static str, &'static str) {
    world.resource::<Setup>().seats[SIDE].describe()
}

fn turn_seat<const SIDE: usize>(world: &mut World, direction: i32) {
    let seat = &mut world.resource_mut::<Setup>().into_inner().seats[SIDE];
    *seat = Seat::ALL[(seat.rank() as i32 + direction).rem_euclid(Seat::ALL.len() as i32) as usize];
}

pub(super) fn plugin(app: &mut App) {
    let playing = in_state(SCREEN);
    app.add_game(Entry {
        screen: SCREEN,
        name: "Volleyball",
        listing: Some(("Two cats, one ball, first to 11. Play a friend or a bot.", poster::paint)),
        choices: &CHOICES,
        sandbox: false,
    })
    .add_lobby(LOBBY)
    .add_plugins(records::plugin)
    .add_systems(OnEnter(SCREEN), reactions::reset)
    // Seats are chosen in the menu, so a key press must not take over a bot's cat.
    .add_systems(OnEnter(Screen::MENU), |mut setup: ResMut<Setup>| setup.drop_in = false)
    .add_systems(
        RunFixedMainLoop,
        controls::read.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop).run_if(playing.clone()).run_if(live),
    )
    .add_systems(
        Update,
        (
            reactions::reset.run_if(on_message::<Jumped>),
            reactions::to_impacts,
            reactions::to_calls,
            court::paint,
            controls::paint_tracks.run_if(live),
            scoreboard::spawn.run_if(missing::<scoreboard::Readout>),
            scoreboard::update,
            controls::list.run_if(live),
        )
            .chain()
            .in_set(Frame::Game)
            .run_if(playing),
    );
}
