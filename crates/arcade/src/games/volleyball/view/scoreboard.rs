//! The scores at the top of the screen, and announcements under them.

use super::{cat, reactions::Show};
use crate::{
    games::volleyball::{Bots, Game, Phase, SCREEN, Seat, Side, WINNING_SCORE, online::Link},
    kit::{
        draw::theme::{self, CREAM, HAZE, MARGIN, NIGHT, SUN},
        shell::{
            buttons::MENU_CORNER,
            room::{Fitted, Form, Room},
        },
    },
    rules::session::Session,
};
use bevy::prelude::*;

/// A rally's length is shown from this many touches.
const LONG_RALLY: u32 = 8;

#[derive(Component, Clone, Copy)]
pub enum Readout {
    Score(Side),
    Player(Side),
    Banner,
}

pub fn spawn(mut commands: Commands, room: Res<Room>) {
    let player = |side: Side, align_items| {
        let role = (Readout::Player(side), theme::text("", room.pick(14.0, 12.0), HAZE));
        let place = Node { width: px(room.pick(92, 70)), align_items, ..theme::column(0.0) };
        (place, children![theme::text(side.name(), room.pick(23.0, 17.0), cat::colour(side)), role])
    };
    let score = |side| {
        let place = Node { width: px(room.pick(62, 34)), justify_content: JustifyContent::Center, ..default() };
        (place, children![(Readout::Score(side), theme::text("", room.pick(50.0, 32.0), CREAM))])
    };
    let board = children![
        player(Side::Left, AlignItems::End),
        score(Side::Left),
        theme::text(":", room.pick(34.0, 22.0), HAZE),
        score(Side::Right),
        player(Side::Right, AlignItems::Start),
    ];
    let shadow = TextShadow { offset: Vec2::new(0.0, 3.0), color: NIGHT };
    let mut card = theme::padded(theme::row(room.pick(10.0, 6.0)), room.pick(14.0, 6.0), 5.0, 22.0);
    if room.form == Form::Upright {
        card.margin.right = px(MENU_CORNER - MARGIN);
    }
    commands.spawn((
        theme::overlay(JustifyContent::Start),
        Fitted,
        DespawnOnExit(SCREEN),
        children![
            (card, theme::CARD, board),
            (Readout::Banner, theme::text("", room.pick(38.0, 26.0), CREAM), shadow),
        ],
    ));
}

pub fn update(
    (game, bots, show, time): (Res<Game>, Res<Bots>, Res<Show>, Res<Time>),
    (session, link): (Res<Session>, Option<Res<Link>>),
    mut readouts: Query<(&Readout, &mut Text, &mut TextColor, &mut UiTransform)>,
) {
    let now = time.elapsed_secs();
    for (&readout, mut text, mut colour, mut transform) in &mut readouts {
        match readout {
            Readout::Player(side) => match link.as_ref().filter(|link| link.side() != side).map(|link| link.ping()) {
                Some(Some(ping)) => theme::set_text(&mut text, format!("Ping {ping} ms")),
                Some(None) => theme::set_text(&mut text, "Online"),
                None if link.is_some() && bots.seat(side) == Seat::Person => theme::set_text(&mut text, "You"),
                None => theme::set_text(&mut text, bots.seat(side).describe().0),
            },
            Readout::Score(side) => {
                // Online, the score in `Game` is only predicted.
                let score = session.score.as_ref().and_then(|score| score.get(side as usize));
                theme::set_text(&mut text, score.unwrap_or(&0).to_string());
                transform.set_if_neq(UiTransform::from_scale(Vec2::splat(1.0 + show.scores[side as usize].at(now))));
            }
            Readout::Banner => {
                let held_up = link.as_ref().filter(|link| link.is_held_up());
                let waiting = held_up.map(|link| (format!("Waiting for {}…", link.side().other().name()), CREAM));
                let (words, tint) = waiting.or_else(|| banner(&game, &show, now)).unwrap_or_default();
                theme::set_text(&mut text, words);
                colour.set_if_neq(TextColor(tint));
            }
        }
    }
}

fn banner(game: &Game, show: &Show, now: f32) -> Option<(String, Color)> {
    if let Some((words, colour, _)) = show.banner.as_ref().filter(|(.., until)| now < *until) {
        return Some((words.clone(), *colour));
    }
    match game.phase {
        Phase::Won(_) | Phase::Dead(..) => None,
        Phase::Rally if game.rally >= LONG_RALLY => Some((format!("Rally {}", game.rally), HAZE)),
        Phase::Rally if game.rally > 0 => None,
        _ if game.score.contains(&(WINNING_SCORE - 1)) => Some(("Match point".into(), SUN)),
        Phase::Serve(server, _) => Some((format!("{} to serve", server.name()), CREAM)),
        Phase::Rally => None,
    }
}
