//! The dials, the diagram of the pins, the swing's needle and the announcements.

use super::{
    COLOURS,
    controls::{DIALS, Hand},
};
use crate::{
    games::bowling::{Game, Mark, Phase, SCREEN, Throw, rack::GRID},
    kit::{
        draw::theme::{self, CORAL, CREAM, HAZE, INK, MARGIN, MINT, NIGHT, PLUM, SUN, TARGET},
        shell::room::{Fitted, Form, Room},
        stage::{clock, ease, pill},
    },
};
use bevy::prelude::*;

const DIAL_NAMES: [&str; DIALS.len()] = ["Board", "Aim", "Speed", "Spin"];
const DIAL_WIDTH: f32 = 150.0;
const METER_WIDTH: f32 = 320.0;
const PIN_SIZE: f32 = 22.0;
/// In an upright window: the height of the dials, in two rows, and how far down the diagram is, to clear the sheet.
const UPRIGHT_DIALS: f32 = 2.0 * TARGET + 20.0;
const UPRIGHT_DIAGRAM: f32 = 128.0;

/// What a pointer takes hold of to turn the dial with this index.
#[derive(Component)]
pub struct Slider(pub usize);

/// The line along which that dial's knob moves.
#[derive(Component)]
pub struct Track(pub usize);

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Words {
    Dial(usize),
    Banner,
    Caption,
}

#[derive(Component, Clone, Copy)]
pub enum Marker {
    Knob(usize),
    Pin(usize),
    Meter,
    Needle,
}

/// A pill that is centred on its track, at wherever its `left` is set to.
fn rider(width: f32, height: f32, track: f32) -> Node {
    let (position_type, margin) = (PositionType::Absolute, UiRect::left(px(-0.5 * width)));
    Node { position_type, margin, top: px(0.5 * (track - height)), left: percent(50), ..pill(width, height) }
}

pub fn spawn(mut commands: Commands, room: Res<Room>) {
    let is_upright = room.form == Form::Upright;
    let mut layer = |align_items, justify_content, bottom: f32| {
        let padding = UiRect { top: px(UPRIGHT_DIAGRAM), bottom: px(bottom), ..UiRect::horizontal(px(MARGIN)) };
        commands
            .spawn((Node { align_items, padding, ..theme::overlay(justify_content) }, Fitted, DespawnOnExit(SCREEN)))
            .id()
    };
    let left = layer(AlignItems::Start, JustifyContent::End, room.foot);
    let middle =
        layer(AlignItems::Center, JustifyContent::End, room.foot + if is_upright { UPRIGHT_DIALS } else { 0.0 });
    let right = layer(AlignItems::End, if is_upright { JustifyContent::Start } else { JustifyContent::End }, room.foot);

    let card = |node| (theme::padded(Node { flex_shrink: 0.0, ..node }, 16.0, room.pick(12.0, 6.0), 16.0), theme::CARD);
    let columns = if is_upright { RepeatedGridTrack::flex(2, 1.0) } else { RepeatedGridTrack::px(1, DIAL_WIDTH) };
    let width = if is_upright { percent(100) } else { Val::Auto };
    let grid = Node { display: Display::Grid, grid_template_columns: columns, column_gap: px(24), width, ..default() };
    commands.spawn((card(grid), ChildOf(left), Children::spawn(SpawnIter((0..DIALS.len()).map(slider)))));
    commands.spawn((card(theme::column(2.0)), ChildOf(right))).with_children(|card| {
        for back in (0..4).rev() {
            card.spawn(Node { justify_content: JustifyContent::Center, ..theme::row(6.0) }).with_children(|row| {
                for index in (0..GRID.len()).filter(|&index| GRID[index].1 == back) {
                    let (justify_content, align_items) = (JustifyContent::Center, AlignItems::Center);
                    let spot = Node { justify_content, align_items, ..pill(PIN_SIZE, PIN_SIZE) };
                    row.spawn((Marker::Pin(index), spot)).with_child(theme::text((index + 1).to_string(), 12.0, PLUM));
                }
            });
        }
    });

    let shadow = TextShadow { offset: Vec2::new(0.0, 4.0), color: NIGHT };
    let meter = children![
        (rider(0.4 * METER_WIDTH, 10.0, 22.0), BackgroundColor(PLUM)),
        (rider(0.12 * METER_WIDTH, 10.0, 22.0), BackgroundColor(MINT)),
        (Marker::Needle, rider(7.0, 32.0, 22.0)),
    ];
    commands.entity(middle).insert(children![
        (Words::Banner, theme::text("", room.pick(72.0, 48.0), CREAM), shadow),
        (
            Words::Caption,
            theme::text("", room.pick(20.0, 16.0), CREAM),
            theme::padded(default(), 16.0, 4.0, 16.0),
            theme::CARD
        ),
        (Marker::Meter, pill(METER_WIDTH, 22.0), meter),
    ]);
}

fn slider(index: usize) -> impl Bundle {
    let spread = Node { justify_content: JustifyContent::SpaceBetween, ..theme::row(8.0) };
    let words =
        children![theme::text(DIAL_NAMES[index], 14.0, HAZE), (Words::Dial(index), theme::text("", 15.0, CREAM))];
    let track = (Track(index), Node { width: percent(100), ..pill(0.0, 4.0) }, BackgroundColor(PLUM));
    let knob = (Marker::Knob(index), rider(16.0, 16.0, 4.0));
    (Slider(index), theme::target(theme::column(9.0)), children![(spread, words), (track, children![knob])])
}

fn reading(dial: usize, mut throw: Throw) -> String {
    let value = *(DIALS[dial].figure)(&mut throw);
    let sided = |digits: usize, none: &str| match format!("{:.digits$}", value.abs()) {
        size if size.parse() == Ok(0.0) => none.into(),
        size => format!("{size}° {}", if value > 0.0 { "left" } else { "right" }),
    };
    match dial {
        0 => format!("{value:.1}"),
        1 => sided(2, "straight"),
        2 => format!("{value:.1} m/s"),
        _ => sided(0, "none"),
    }
}

fn banner(game: &Game) -> Option<(String, Color)> {
    let mark = game.mark.filter(|_| matches!(game.phase, Phase::Verdict | Phase::Lift))?;
    Some(match (mark, game.player().card.streak()) {
        (Mark::Strike, _) if game.phase == Phase::Lift => return None,
        (Mark::Strike, 1) => ("Strike!".into(), SUN),
        (Mark::Strike, 2) => ("Double!".into(), SUN),
        (Mark::Strike, 3) => ("Turkey!".into(), SUN),
        (Mark::Strike, streak) => (format!("{streak} in a row!"), SUN),
        (Mark::Spare, _) => ("Spare!".into(), MINT),
        (Mark::Split(_), _) => ("Split".into(), CORAL),
        (Mark::Count(0), _) => (if game.delivery.gutter { "Gutter" } else { "Miss" }.into(), CORAL),
        (Mark::Count(1), _) => ("1 pin".into(), CREAM),
        (Mark::Count(pins), _) => (format!("{pins} pins"), CREAM),
    })
}

fn caption(game: &Game) -> String {
    match game.phase {
        Phase::Set if game.players.len() > 1 && game.player().card.leave().is_none() => {
            format!("{} to bowl", Game::name(game.turn))
        }
        Phase::Encore => "Slow motion".into(),
        _ => String::new(),
    }
}

pub fn update_words(
    (game, hand, time): (Res<Game>, Res<Hand>, Res<Time<Fixed>>),
    mut texts: Query<(&Words, &mut Text, &mut TextColor, &mut UiTransform, &mut Node)>,
) {
    for (&words, mut text, mut colour, mut transform, mut node) in &mut texts {
        let (said, tint) = match words {
            Words::Dial(dial) => (reading(dial, hand.throw(&game)), CREAM),
            Words::Banner => banner(&game).unwrap_or_default(),
            Words::Caption => (caption(&game), CREAM),
        };
        node.reborrow().map_unchanged(|node| &mut node.display).set_if_neq(display(!said.is_empty()));
        theme::set_text(&mut text, said);
        colour.set_if_neq(TextColor(tint));
        if words == Words::Banner {
            let grown = if game.phase == Phase::Verdict { ease(clock(game.clock, &time), [-4.0, 7.0]) } else { 1.0 };
            transform.set_if_neq(UiTransform::from_scale(Vec2::splat(grown)));
        }
    }
}

fn display(shown: bool) -> Display {
    if shown { Display::Flex } else { Display::None }
}

pub fn update_marks(
    (game, hand, time): (Res<Game>, Res<Hand>, Res<Time<Fixed>>),
    mut markers: Query<(&Marker, &mut Node, &mut BackgroundColor)>,
) {
    for (&marker, mut node, mut background) in &mut markers {
        let mut wanted = node.clone();
        let colour = match marker {
            Marker::Knob(dial) => {
                let (value, [from, to]) = (*(DIALS[dial].figure)(&mut hand.throw(&game)), DIALS[dial].range);
                wanted.left = percent(100.0 * f32::inverse_lerp(from, to, value).clamp(0.0, 1.0));
                COLOURS[game.turn]
            }
            Marker::Pin(index) => game.rack.0[index].map_or(INK, |_| CREAM),
            Marker::Meter => {
                wanted.display = display(game.phase == Phase::Swing);
                NIGHT
            }
            Marker::Needle => {
                // A step ahead of the picture, which is where a press would find it.
                wanted.left = percent(50.0 + 47.0 * Game::needle(clock(game.clock, &time) + 1.0));
                CREAM
            }
        };
        node.set_if_neq(wanted);
        background.set_if_neq(BackgroundColor(colour));
    }
}
