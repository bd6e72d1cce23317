//! The score sheet.

use super::{COLOURS, SEATS, describe};
use crate::{
    games::bowling::{Card, Game, Mark, Phase, SCREEN, score::FRAMES},
    kit::{
        draw::theme::{self, CORAL, CREAM, HAZE, INK, MARGIN, NIGHT, PLUM, SUN},
        shell::buttons::MENU_SIZE,
        stage::{PLATE_WIDTH, name_plate},
    },
};
use bevy::prelude::*;

/// The side of the box for one roll.
const BOX: f32 = 19.0;
const FRAME_WIDTH: f32 = 48.0;
const TOTAL_WIDTH: f32 = 58.0;
const GAP: f32 = 3.0;

/// What is on show: the cards, and whose turn it is.
#[derive(Component, PartialEq)]
pub struct Sheet(Vec<Card>, Option<usize>);

#[derive(Component)]
pub struct Board;

pub fn show(mut commands: Commands, game: Res<Game>, shown: Option<Single<(Entity, &Sheet)>>) {
    let turn = (game.phase != Phase::Over).then_some(game.turn);
    let sheet = Sheet(game.players.iter().map(|player| player.card.clone()).collect(), turn);
    if let Some((entity, shown)) = shown.map(Single::into_inner) {
        if *shown == sheet {
            return;
        }
        commands.entity(entity).despawn();
    }
    let root = commands.spawn((sheet, theme::overlay(JustifyContent::Start), DespawnOnExit(SCREEN))).id();
    let mut board = theme::padded(theme::column(GAP), 10.0, 8.0, 16.0);
    board.padding.top = px(3);
    commands.spawn((Board, board, theme::CARD, ChildOf(root))).with_children(|board| {
        board.spawn(theme::row(GAP)).with_children(|heading| {
            heading.spawn(centred(PLATE_WIDTH));
            for frame in 0..FRAMES {
                heading.spawn(centred(width(frame))).with_child(theme::text((frame + 1).to_string(), 11.0, HAZE));
            }
        });
        for index in 0..game.players.len() {
            board.spawn(theme::row(GAP)).with_children(|row| line(row, &game, index, turn == Some(index)));
        }
    });
}

/// Shrinks the sheet to a narrow window. It stands beside the menu's button, or in an upright window under it.
pub fn fit_window(
    window: Single<&Window>,
    scale: Res<UiScale>,
    board: Single<(&ComputedNode, &mut UiTransform), With<Board>>,
) {
    let (node, mut transform) = board.into_inner();
    let (size, room) = (node.size * node.inverse_scale_factor, window.width() / scale.0 - 2.0 * MARGIN);
    let (drop, beside) = if window.width() < window.height() { (MENU_SIZE + GAP, 0.0) } else { (0.0, MENU_SIZE + GAP) };
    let shrink = ((room - 2.0 * beside) / size.x).min(1.0);
    let translation = Val2::px(0.0, drop - 0.5 * (1.0 - shrink) * size.y);
    transform.set_if_neq(UiTransform { translation, ..UiTransform::from_scale(Vec2::splat(shrink)) });
}

fn width(frame: usize) -> f32 {
    if frame + 1 == FRAMES { FRAME_WIDTH + BOX } else { FRAME_WIDTH }
}

fn centred(width: f32) -> Node {
    Node { width: px(width), justify_content: JustifyContent::Center, align_items: AlignItems::Center, ..default() }
}

fn line(row: &mut ChildSpawnerCommands, game: &Game, index: usize, is_up: bool) {
    let (player, colour) = (&game.players[index], COLOURS[index]);
    row.spawn(name_plate(Game::name(index), describe(&SEATS, player.seat).0, colour, is_up));

    let mut totals = player.card.totals();
    for frame in 0..FRAMES {
        let current = is_up && player.card.frame() == Some(frame);
        let cell = Node { width: px(width(frame)), align_items: AlignItems::Center, ..theme::column(0.0) };
        let cell = (theme::padded(cell, 0.0, 1.0, 7.0), BackgroundColor(if current { PLUM } else { INK }));
        row.spawn(cell).with_children(|cell| {
            let boxes = Node { height: px(BOX), width: px(width(frame) - 8.0), ..theme::row(2.0) };
            cell.spawn(boxes).with_children(|boxes| {
                for mark in player.card.marks(frame) {
                    roll(boxes, mark, frame);
                }
            });
            let total = totals.next().map(|total| total.to_string()).unwrap_or_default();
            cell.spawn(Node { height: px(BOX), ..centred(FRAME_WIDTH) }).with_child(theme::text(total, 17.0, CREAM));
        });
    }
    row.spawn(centred(TOTAL_WIDTH)).with_child(theme::text(player.card.so_far().to_string(), 26.0, colour));
}

fn roll(boxes: &mut ChildSpawnerCommands, mark: Mark, frame: usize) {
    let mut node = Node { height: px(BOX - 2.0), border_radius: BorderRadius::all(px(4)), ..centred(BOX) };
    let (words, ink, behind) = match mark {
        Mark::Strike => ("X".into(), NIGHT, SUN),
        Mark::Spare => ("/".into(), NIGHT, HAZE),
        Mark::Count(0) => ("–".into(), HAZE, Color::NONE),
        Mark::Count(pins) => (pins.to_string(), HAZE, Color::NONE),
        // A split is ringed, as on paper.
        Mark::Split(pins) => {
            (node.height, node.border, node.border_radius) = (px(BOX), UiRect::all(px(1.5)), BorderRadius::MAX);
            (pins.to_string(), CORAL, Color::NONE)
        }
    };
    if mark == Mark::Strike && frame + 1 < FRAMES {
        node.margin.left = Val::Auto;
    }
    boxes.spawn((node, BackgroundColor(behind), BorderColor::all(CORAL))).with_child(theme::text(words, 14.0, ink));
}
