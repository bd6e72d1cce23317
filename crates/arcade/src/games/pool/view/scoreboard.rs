//! The players, the balls that each has left, and the referee's word on the last shot.

use super::{
    COLOURS, SEATS,
    balls::{self, BLACK, IVORY},
};
use crate::{
    games::pool::{Foul, Game, Group, Phase, Referee, Ruling, SCREEN, game::NAMES, layout::EIGHT},
    kit::{
        draw::theme::{self, CORAL, CREAM, HAZE, INK},
        shell::{buttons::MENU_SIZE, describe},
        stage::{name_plate, pill},
    },
};
use bevy::prelude::*;

const BALL: f32 = 26.0;

/// What is on show.
#[derive(Component, PartialEq)]
pub struct Scoreboard(Referee, String);

pub fn show(mut commands: Commands, game: Res<Game>, shown: Option<Single<(Entity, &Scoreboard)>>) {
    let (words, colour) = announcement(&game).unwrap_or_default();
    let board = Scoreboard(game.referee, words.clone());
    if let Some((entity, shown)) = shown.map(Single::into_inner) {
        if *shown == board {
            return;
        }
        commands.entity(entity).despawn();
    }
    let mut place = Node { row_gap: px(6), ..theme::overlay(JustifyContent::Start) };
    [place.padding.left, place.padding.right] = [px(MENU_SIZE + 2.0 * theme::MARGIN); 2];
    commands.spawn((board, place, DespawnOnExit(SCREEN))).with_children(|board| {
        let both = Node { flex_wrap: FlexWrap::Wrap, justify_content: JustifyContent::Center, ..theme::row(10.0) };
        board
            .spawn(Node { row_gap: px(4), ..both })
            .with_children(|both| (0..2).for_each(|player| side(both, &game, player)));
        if !words.is_empty() {
            let line = (theme::text(words, 17.0, colour), TextLayout::justify(Justify::Center));
            board.spawn((theme::padded(default(), 16.0, 4.0, 14.0), theme::CARD, children![line]));
        }
    });
}

fn side(board: &mut ChildSpawnerCommands, game: &Game, player: usize) {
    let referee = &game.referee;
    let mut left: Vec<_> =
        referee.group(player).into_iter().flat_map(Group::numbers).filter(|&ball| !referee.gone[ball]).collect();
    if left.is_empty() && referee.solids.is_some() && !referee.gone[EIGHT] {
        left.push(EIGHT);
    }
    board.spawn((theme::padded(theme::row(4.0), 8.0, 6.0, 14.0), theme::CARD)).with_children(|side| {
        let is_up = referee.winner.unwrap_or(referee.turn) == player;
        side.spawn(name_plate(NAMES[player], describe(&SEATS, game.seats[player]).0, COLOURS[player], is_up));
        for slot in 1..EIGHT {
            let centred = |size| Node {
                justify_content: JustifyContent::Center,
                align_items: AlignItems::Center,
                ..pill(size, size)
            };
            let mut socket = side.spawn((centred(BALL), BackgroundColor(INK)));
            let Some(&number) = left.get(slot - 1) else { continue };
            let paint = balls::colour(number);
            let pole = if number > EIGHT { IVORY } else { paint };
            let stops = [(pole, 0.0), (pole, 16.0), (paint, 19.0), (paint, 81.0), (pole, 84.0), (pole, 100.0)];
            let stripe = LinearGradient::to_bottom(stops.map(|(colour, at)| ColorStop::percent(colour, at)).into());
            let ring =
                (centred(0.56 * BALL), BackgroundColor(IVORY), children![theme::text(number.to_string(), 10.0, BLACK)]);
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
        Foul::NoCushion => "sent no ball to a cushion or a pocket after the hit".into(),
        Foul::WeakBreak => "broke without a pot, or four balls reaching a cushion".into(),
    }
}

fn announcement(game: &Game) -> Option<(String, Color)> {
    let (shooter, next) = (NAMES[game.shooter], NAMES[game.referee.turn]);
    let Some(ruling) = game.ruling else {
        return (game.phase == Phase::Aim).then(|| (format!("{next} breaks, from anywhere behind the line."), CREAM));
    };
    let target = match game.referee.group(game.referee.turn) {
        _ if game.referee.is_on_eight() => "The 8 must go in the ringed pocket.",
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
        Ruling::Won => (format!("{shooter} potted the 8 where it was called."), CREAM),
        Ruling::EarlyEight => (format!("{shooter} potted the 8 too soon."), CORAL),
        Ruling::WrongPocket => (format!("{shooter} potted the 8 in a pocket that was not called."), CORAL),
        Ruling::FoulEight(foul) => (format!("The 8 went down in a foul: {shooter} {}.", offence(foul)), CORAL),
    };
    Some((words.trim_end().into(), colour))
}
