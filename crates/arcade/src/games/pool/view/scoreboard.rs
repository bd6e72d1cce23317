//! The players, the balls that each has left, and the referee's word on the last shot.

use super::{
    COLOURS, SEATS,
    balls::{self, BLACK, IVORY},
    panels,
};
use crate::{
    games::pool::{Foul, Game, Group, Phase, Referee, Ruling, SCREEN, game::NAMES, layout::EIGHT},
    kit::{
        draw::theme::{self, CORAL, CREAM, HAZE, INK, MARGIN},
        shell::{
            buttons::MENU_CORNER,
            describe,
            room::{Fitted, Form, Room},
        },
        stage::{PLATE_WIDTH, name_plate, pill},
    },
};
use bevy::prelude::*;

/// The width of a ball, and of a name plate, in a wide window and in a small one.
const BALL: [f32; 2] = [26.0, 22.0];
const PLATE: [f32; 2] = [PLATE_WIDTH, 70.0];
/// The white disc on a ball, which must hold two digits.
const SPOT: f32 = 16.0;
/// The height of one player's card, and the width of both side by side in a small window, with the gaps around them.
const CARD_HEIGHT: f32 = 50.0;
const BOTH_WIDTH: f32 = 2.0 * (PLATE[1] + 7.0 * (BALL[1] + 2.0) + 17.0) + MARGIN + MENU_CORNER;
/// The height of a line of the referee's words.
const LINE: f32 = 22.0;

/// What it takes of the window's top. In a wide window, the words may lie over the table's far rail.
pub fn height(room: &Room) -> f32 {
    let rows = if room.size.x < BOTH_WIDTH { 2.0 } else { 1.0 };
    let lines = match room.form {
        Form::Wide => 0.0,
        Form::Low => 1.0,
        Form::Upright => 2.0,
    };
    MARGIN + rows * CARD_HEIGHT + lines * LINE
}

/// What is on show.
#[derive(Component, PartialEq)]
pub struct Scoreboard(Referee, String);

pub fn show(mut commands: Commands, game: Res<Game>, room: Res<Room>, shown: Option<Single<(Entity, &Scoreboard)>>) {
    let (words, colour) = announcement(&game).unwrap_or_default();
    let board = Scoreboard(game.referee, words.clone());
    if let Some((entity, shown)) = shown.map(Single::into_inner) {
        if *shown == board {
            return;
        }
        commands.entity(entity).despawn();
    }
    let place = Node { row_gap: px(4), ..theme::overlay(JustifyContent::Start) };
    // The players' cards keep clear of the menu's button.
    let beside = px(MENU_CORNER - MARGIN);
    let margin = room.pick(UiRect::horizontal(beside), UiRect::right(beside));
    commands.spawn((board, place, Fitted, DespawnOnExit(SCREEN))).with_children(|board| {
        let both = Node { flex_wrap: FlexWrap::Wrap, justify_content: JustifyContent::Center, ..theme::row(10.0) };
        board
            .spawn(Node { row_gap: px(4), margin, ..both })
            .with_children(|both| (0..2).for_each(|player| side(both, &game, player, &room)));
        if !words.is_empty() {
            let line = (theme::text(words, room.pick(17.0, 14.0), colour), TextLayout::justify(Justify::Center));
            // In a low window, the panels reach up beside it.
            let width = if room.form == Form::Low {
                panels::clearing(&room).width() - 3.0 * MARGIN
            } else {
                room.size.x - 2.0 * MARGIN
            };
            board.spawn((
                theme::padded(Node { max_width: px(width), ..default() }, 16.0, 4.0, 14.0),
                theme::CARD,
                children![line],
            ));
        }
    });
}

fn side(board: &mut ChildSpawnerCommands, game: &Game, player: usize, room: &Room) {
    let referee = &game.referee;
    let mut left: Vec<_> =
        referee.group(player).into_iter().flat_map(Group::numbers).filter(|&ball| !referee.gone[ball]).collect();
    if left.is_empty() && referee.solids.is_some() && !referee.gone[EIGHT] {
        left.push(EIGHT);
    }
    board.spawn((theme::padded(theme::row(2.0), 6.0, 4.0, 12.0), theme::CARD)).with_children(|side| {
        let is_up = referee.winner.unwrap_or(referee.turn) == player;
        side.spawn(name_plate(
            NAMES[player],
            describe(&SEATS, game.seats[player]).0,
            COLOURS[player],
            is_up,
            room.pick(PLATE[0], PLATE[1]),
        ));
        for slot in 1..EIGHT {
            let centred = |size| Node {
                justify_content: JustifyContent::Center,
                align_items: AlignItems::Center,
                ..pill(size, size)
            };
            let mut socket = side.spawn((centred(room.pick(BALL[0], BALL[1])), BackgroundColor(INK)));
            let Some(&number) = left.get(slot - 1) else { continue };
            let paint = balls::colour(number);
            let pole = if number > EIGHT { IVORY } else { paint };
            let stops = [(pole, 0.0), (pole, 16.0), (paint, 19.0), (paint, 81.0), (pole, 84.0), (pole, 100.0)];
            let stripe = LinearGradient::to_bottom(stops.map(|(colour, at)| ColorStop::percent(colour, at)).into());
            let ring = (centred(SPOT), BackgroundColor(IVORY), children![theme::text(number.to_string(), 12.0, BLACK)]);
            socket.insert((BackgroundGradient::from(stripe), children![ring]));
            socket.insert_if(Outline::new(px(1), px(0), HAZE), || number == EIGHT);
        }
    });
}

/// What the shooter did.
fn offence(foul: Foul) -> String {
    match foul {
        Foul::Scratch => "potted the cue ball".into(),
        Foul::OffTable(_) => "knocked a ball off the table".into(),
        Foul::NoHit => "hit no ball".into(),
        Foul::WrongBall(number) => format!("hit the {number} first"),
        Foul::NoCushion => "sent no ball to a cushion".into(),
        Foul::WeakBreak => "drove fewer than four balls to a cushion".into(),
    }
}

fn announcement(game: &Game) -> Option<(String, Color)> {
    let (shooter, next) = (NAMES[game.shooter], NAMES[game.referee.turn]);
    let Some(ruling) = game.ruling else {
        return (game.phase == Phase::Aim).then(|| (format!("{next} breaks, from anywhere behind the line."), CREAM));
    };
    let target = match game.referee.group(game.referee.turn) {
        _ if game.referee.is_on_eight() => "The 8 must go in the ringed pocket.",
        Some(_) if game.referee.wants_ball() => "The rings show the call.",
        Some(_) => "",
        None => "The table is open: any ball but the 8.",
    };
    let (words, colour) = match ruling {
        // A foul stays on show, since a bot does not wait for it to be read.
        Ruling::Foul(foul) => (format!("Foul: {shooter} {}. {next} has ball in hand.", offence(foul)), CORAL),
        _ if matches!(game.phase, Phase::Stroke | Phase::Roll) => return None,
        Ruling::Potted if game.run > 1 => (format!("{} in a row for {next}! {target}", game.run), CREAM),
        Ruling::Potted => (format!("{next} shoots again. {target}"), CREAM),
        Ruling::Claimed(Group::Solids) => (format!("{next} has the solids, and shoots again."), CREAM),
        Ruling::Claimed(Group::Stripes) => (format!("{next} has the stripes, and shoots again."), CREAM),
        Ruling::Missed => (format!("{next} to shoot. {target}"), CREAM),
        Ruling::NotAsCalled => (format!("{shooter} did not call that. {next} to shoot. {target}"), CREAM),
        Ruling::Rerack => (format!("{shooter} {}. {next} breaks a new rack.", offence(Foul::WeakBreak)), CORAL),
        Ruling::Won => (format!("{shooter} potted the 8 where it was called."), CREAM),
        Ruling::EarlyEight => (format!("{shooter} potted the 8 too soon."), CORAL),
        Ruling::WrongPocket => (format!("{shooter} potted the 8 in a pocket that was not called."), CORAL),
        Ruling::FoulEight(foul) => (format!("The 8 went down in a foul: {shooter} {}.", offence(foul)), CORAL),
    };
    Some((words.trim_end().into(), colour))
}
