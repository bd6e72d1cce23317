//! The dials, the diagram of the pins, the swing's needle and the announcements.

use super::{COLOURS, controls::DIALS};
use crate::{
    games::bowling::{Game, Mark, Phase, SCREEN, Throw, rack::GRID},
    kit::{
        draw::theme::{self, CORAL, CREAM, FOOT, HAZE, INK, MINT, NIGHT, PLUM, SUN},
        stage::{clock, ease, pill},
    },
};
use bevy::prelude::*;

const DIAL_NAMES: [&str; DIALS.len()] = ["Board", "Aim", "Speed", "Spin"];
const DIAL_WIDTH: f32 = 150.0;
const METER_WIDTH: f32 = 320.0;
const PIN_SIZE: f32 = 22.0;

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

pub fn spawn(mut commands: Commands) {
    let mut layer = |align_items, justify_content, bottom: f32| {
        let mut place = Node { align_items, ..theme::overlay(justify_content) };
        place.padding.bottom = px(bottom);
        commands.spawn((place, DespawnOnExit(SCREEN))).id()
    };
    let [left, middle, right] =
        [AlignItems::Start, AlignItems::Center, AlignItems::End].map(|align| layer(align, JustifyContent::End, FOOT));

    let card = |gap| (theme::padded(theme::column(gap), 16.0, 14.0, 16.0), theme::CARD);
    commands.spawn((card(6.0), ChildOf(left))).with_children(|card| {
        for (index, name) in DIAL_NAMES.into_iter().enumerate() {
            let spread = Node { justify_content: JustifyContent::SpaceBetween, ..theme::row(8.0) };
            card.spawn((
                spread,
                children![theme::text(name, 14.0, HAZE), (Words::Dial(index), theme::text("", 15.0, CREAM))],
            ));
            let track = Node { margin: UiRect::bottom(px(5)), ..pill(DIAL_WIDTH, 4.0) };
            card.spawn((track, BackgroundColor(PLUM))).with_child((Marker::Knob(index), rider(11.0, 11.0, 4.0)));
        }
    });
    commands.spawn((card(2.0), ChildOf(right))).with_children(|card| {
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
        (Words::Banner, theme::text("", 72.0, CREAM), shadow),
        (Words::Caption, theme::text("", 20.0, CREAM), theme::padded(default(), 16.0, 4.0, 16.0), theme::CARD),
        (Marker::Meter, pill(METER_WIDTH, 22.0), meter),
    ]);
}

/// The throw that is being lined up, or was last made.
fn throw(game: &Game) -> Throw {
    if matches!(game.phase, Phase::Set | Phase::Aim | Phase::Swing) { game.player().stance } else { game.thrown }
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
    (game, time): (Res<Game>, Res<Time<Fixed>>),
    mut texts: Query<(&Words, &mut Text, &mut TextColor, &mut UiTransform, &mut Node)>,
) {
    for (&words, mut text, mut colour, mut transform, mut node) in &mut texts {
        let (said, tint) = match words {
            Words::Dial(dial) => (reading(dial, throw(&game)), CREAM),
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
    (game, time): (Res<Game>, Res<Time<Fixed>>),
    mut markers: Query<(&Marker, &mut Node, &mut BackgroundColor)>,
) {
    for (&marker, mut node, mut background) in &mut markers {
        let mut wanted = node.clone();
        let colour = match marker {
            Marker::Knob(dial) => {
                let (value, [from, to]) = (*(DIALS[dial].figure)(&mut throw(&game)), DIALS[dial].range);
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
