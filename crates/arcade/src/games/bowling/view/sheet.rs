//! The score sheet. A small window has room for one line of it, and for the other players' totals.

use super::{COLOURS, SEATS, describe};
use crate::{
    games::bowling::{Card, Game, Mark, Phase, SCREEN, score::FRAMES},
    kit::{
        draw::theme::{self, CORAL, CREAM, HAZE, INK, MARGIN, NIGHT, PLUM, SUN},
        shell::{
            buttons::MENU_CORNER,
            room::{Fitted, Form, Room},
        },
        stage::{PLATE_WIDTH, name_plate},
    },
};
use bevy::prelude::*;

const TOTAL_WIDTH: f32 = 58.0;
const GAP: f32 = 3.0;
/// The whole sheet's height without its lines.
const HEADING: f32 = 26.0;
/// The share of a wide window's height that is above the pins.
const ABOVE_PINS: f32 = 0.29;

/// The sizes of a line's parts.
#[derive(Clone, Copy)]
struct Ruling {
    /// The side of the box for one roll.
    roll: f32,
    frame: f32,
    gap: f32,
    plate: f32,
}

const FULL: Ruling = Ruling { roll: 19.0, frame: 48.0, gap: GAP, plate: PLATE_WIDTH };
/// Four such lines fit above the pins in the usual window.
const COMPACT: Ruling = Ruling { roll: 16.0, frame: 44.0, gap: GAP, plate: 70.0 };
/// Ten such frames fit across a phone of 360 pixels.
const TIGHT: Ruling = Ruling { roll: 14.0, frame: 29.0, gap: 2.0, plate: 62.0 };

impl Ruling {
    /// That of a line, with the gap above it.
    fn height(self) -> f32 {
        2.0 * self.roll + 4.0 + GAP
    }

    fn width(self, frame: usize) -> f32 {
        if frame + 1 == FRAMES { self.frame + self.roll } else { self.frame }
    }
}

/// What is on show: the cards, and whose turn it is.
#[derive(Component, PartialEq)]
pub struct Sheet(Vec<Card>, Option<usize>);

pub fn show(mut commands: Commands, game: Res<Game>, room: Res<Room>, shown: Option<Single<(Entity, &Sheet)>>) {
    let turn = (game.phase != Phase::Over).then_some(game.turn);
    let sheet = Sheet(game.players.iter().map(|player| player.card.clone()).collect(), turn);
    if let Some((entity, shown)) = shown.map(Single::into_inner) {
        if *shown == sheet {
            return;
        }
        commands.entity(entity).despawn();
    }
    let mut place = theme::overlay(JustifyContent::Start);
    if room.form == Form::Upright {
        place.align_items = AlignItems::Start;
    } else {
        place.padding = UiRect::axes(px(MENU_CORNER), px(MARGIN));
    }
    let mut root = commands.spawn((sheet, Node { row_gap: px(GAP), ..place }, Fitted, DespawnOnExit(SCREEN)));
    let fits =
        |ruling: &Ruling| MARGIN + HEADING + game.players.len() as f32 * ruling.height() <= ABOVE_PINS * room.size.y;
    root.with_children(|root| match [FULL, COMPACT].into_iter().find(fits).filter(|_| !room.is_small()) {
        Some(ruling) => whole(root, &game, turn, ruling),
        None => brief(root, &game, turn, room.form),
    });
}

fn whole(root: &mut ChildSpawnerCommands, game: &Game, turn: Option<usize>, ruling: Ruling) {
    let mut board = theme::padded(theme::column(GAP), 10.0, 8.0, 16.0);
    board.padding.top = px(3);
    root.spawn((board, theme::CARD)).with_children(|board| {
        board.spawn(theme::row(GAP)).with_children(|heading| {
            heading.spawn(centred(ruling.plate));
            for frame in 0..FRAMES {
                heading.spawn(centred(ruling.width(frame))).with_child(theme::text(
                    (frame + 1).to_string(),
                    12.0,
                    HAZE,
                ));
            }
        });
        for (index, player) in game.players.iter().enumerate() {
            let (colour, is_up) = (COLOURS[index], turn == Some(index));
            board.spawn(theme::row(GAP)).with_children(|row| {
                row.spawn(name_plate(Game::name(index), describe(&SEATS, player.seat).0, colour, is_up, ruling.plate));
                frames(row, &player.card, is_up, ruling);
                row.spawn(centred(TOTAL_WIDTH)).with_child(theme::text(player.card.so_far().to_string(), 26.0, colour));
            });
        }
    });
}

/// Every player's total, and the line of the one whose ball it is.
fn brief(root: &mut ChildSpawnerCommands, game: &Game, turn: Option<usize>, form: Form) {
    let card = |gap| (theme::padded(theme::row(gap), 4.0, 4.0, 11.0), theme::CARD);
    let both = match form {
        Form::Upright => Node { align_items: AlignItems::Start, ..theme::column(GAP) },
        _ => Node { flex_wrap: FlexWrap::Wrap, justify_content: JustifyContent::Center, ..theme::row(GAP) },
    };
    root.spawn(both).with_children(|both| {
        both.spawn(card(GAP)).with_children(|plates| {
            for (index, player) in game.players.iter().enumerate() {
                let (total, is_up) = (player.card.so_far().to_string(), turn == Some(index));
                plates.spawn(name_plate(Game::name(index), &total, COLOURS[index], is_up, TIGHT.plate));
            }
        });
        let mut line = card(TIGHT.gap);
        // It is as wide as the window, and so must be under the menu's button.
        line.0.margin.top = px(if form == Form::Upright { GAP } else { 0.0 });
        both.spawn(line).with_children(|row| frames(row, &game.player().card, turn.is_some(), TIGHT));
    });
}

fn centred(width: f32) -> Node {
    Node { width: px(width), justify_content: JustifyContent::Center, align_items: AlignItems::Center, ..default() }
}

fn frames(row: &mut ChildSpawnerCommands, card: &Card, is_up: bool, ruling: Ruling) {
    let mut totals = card.totals();
    for frame in 0..FRAMES {
        let (current, width) = (is_up && card.frame() == Some(frame), ruling.width(frame));
        let cell = Node { width: px(width), align_items: AlignItems::Center, ..theme::column(0.0) };
        let cell = (theme::padded(cell, 0.0, 1.0, 7.0), BackgroundColor(if current { PLUM } else { INK }));
        row.spawn(cell).with_children(|cell| {
            let rolls = if frame + 1 == FRAMES { 3.0 } else { 2.0 };
            let boxes = Node { height: px(ruling.roll), width: px(rolls * ruling.roll), ..theme::row(0.0) };
            cell.spawn(boxes).with_children(|boxes| {
                for mark in card.marks(frame) {
                    roll(boxes, mark, frame, ruling.roll);
                }
            });
            let total = totals.next().map(|total| total.to_string()).unwrap_or_default();
            let total = theme::text(total, ruling.roll - 2.0, CREAM);
            cell.spawn(Node { height: px(ruling.roll + 2.0), ..centred(width) }).with_child(total);
        });
    }
}

fn roll(boxes: &mut ChildSpawnerCommands, mark: Mark, frame: usize, side: f32) {
    let mut node = Node { height: px(side - 2.0), border_radius: BorderRadius::all(px(4)), ..centred(side) };
    let (words, ink, behind) = match mark {
        Mark::Strike => ("X".into(), NIGHT, SUN),
        Mark::Spare => ("/".into(), NIGHT, HAZE),
        Mark::Count(0) => ("–".into(), HAZE, Color::NONE),
        Mark::Count(pins) => (pins.to_string(), HAZE, Color::NONE),
        // A split is ringed, as on paper.
        Mark::Split(pins) => {
            (node.height, node.border, node.border_radius) = (px(side), UiRect::all(px(1.5)), BorderRadius::MAX);
            (pins.to_string(), CORAL, Color::NONE)
        }
    };
    if mark == Mark::Strike && frame + 1 < FRAMES {
        node.margin.left = Val::Auto;
    }
    boxes.spawn((node, BackgroundColor(behind), BorderColor::all(CORAL))).with_child(theme::text(
        words,
        side - 5.0,
        ink,
    ));
}
