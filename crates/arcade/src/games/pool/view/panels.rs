//! The power bar, the picker for where the tip strikes, and the button that changes the view.

use super::{COLOURS, balls::IVORY};
use crate::{
    games::pool::{Game, SCREEN, shot::SPEEDS},
    kit::{
        draw::theme::{self, CORAL, CREAM, FOOT, HAZE, PLUM},
        stage::pill,
    },
};
use bevy::prelude::*;

const BAR: Vec2 = Vec2::new(30.0, 230.0);
const BALL: f32 = 88.0;
const DOT: f32 = 16.0;
/// How far out the dot goes, as a share of the ball's width. It is further than the tip does, for easier pointing.
const DOT_REACH: f32 = 0.38;
/// The pixels around a widget that count as on it.
pub const SLACK: f32 = 10.0;

/// What a pointer can work.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum Widget {
    Power,
    Tip,
    View,
}

/// What shows the shot.
#[derive(Component)]
pub enum Indicator {
    Power,
    Tip,
}

/// How far along the bar a speed is. Soft shots get most of it.
pub fn power(speed: f32) -> f32 {
    f32::inverse_lerp(SPEEDS[0], SPEEDS[1], speed).max(0.0).sqrt()
}

/// The reverse.
pub fn speed(power: f32) -> f32 {
    SPEEDS[0].lerp(SPEEDS[1], power.clamp(0.0, 1.0).powi(2))
}

/// The tip for a point of the picker, which has this place in the window. It is drawn to the middle lines.
pub fn tip(picker: Rect, at: Vec2) -> Vec2 {
    let tip = (at - picker.center()) / (DOT_REACH * picker.size()) * vec2(1.0, -1.0);
    tip.map(|part| if part.abs() < 0.12 { 0.0 } else { part })
}

/// The part of a window, in units of the interface, that the panels and the scoreboard leave to the table.
pub fn clearing(window: Vec2, upright: bool) -> Rect {
    let (sides, top, bottom) = if upright { (56.0, 140.0, FOOT + 190.0) } else { (128.0, 70.0, FOOT + 20.0) };
    let least = vec2(sides, top);
    Rect::from_corners(least, (window - vec2(sides, bottom)).max(least + 100.0))
}

pub fn spawn(mut commands: Commands) {
    let mut card = |align_items, parts: fn(&mut ChildSpawnerCommands)| {
        let mut corner = Node { align_items, ..theme::overlay(JustifyContent::End) };
        corner.padding.bottom = px(FOOT);
        let card = theme::padded(Node { align_items: AlignItems::Center, ..theme::column(6.0) }, 10.0, 10.0, 16.0);
        let corner = commands.spawn((corner, DespawnOnExit(SCREEN))).id();
        commands.spawn((card, theme::CARD, ChildOf(corner))).with_children(parts);
    };
    card(AlignItems::Start, |card| {
        let dot = Node { position_type: PositionType::Absolute, margin: UiRect::all(px(-0.5 * DOT)), ..pill(DOT, DOT) };
        card.spawn((Widget::Tip, pill(BALL, BALL), BackgroundColor(IVORY), children![(Indicator::Tip, dot)]));
        card.spawn((Indicator::Tip, theme::text("", 13.0, HAZE)));
        let button =
            Node { justify_content: JustifyContent::Center, align_items: AlignItems::Center, ..pill(BALL, 32.0) };
        card.spawn((Widget::View, button, BackgroundColor(PLUM), children![theme::text("View", 15.0, CREAM)]));
    });
    card(AlignItems::End, |card| {
        card.spawn((Indicator::Power, theme::text("", 15.0, CREAM)));
        card.spawn((
            Widget::Power,
            pill(BAR.x, BAR.y),
            BackgroundColor(PLUM),
            children![(Indicator::Power, pill(BAR.x, 0.0))],
        ));
        card.spawn(theme::text("m/s", 13.0, HAZE));
    });
}

fn spin_name(tip: Vec2) -> String {
    let word =
        |part: f32, [less, more]: [&'static str; 2]| (part.abs() > 0.1).then_some(if part < 0.0 { less } else { more });
    let words: Vec<_> =
        [word(tip.y, ["Draw", "Follow"]), word(tip.x, ["Left", "Right"])].into_iter().flatten().collect();
    if words.is_empty() { "No spin".into() } else { words.join(", ") }
}

pub fn update(
    game: Res<Game>,
    mut marks: Query<(&Indicator, &mut Node, &mut BackgroundColor), Without<Text>>,
    mut words: Query<(&Indicator, &mut Text)>,
) {
    let shot = game.shot;
    for (gauge, mut node, mut background) in &mut marks {
        let (at, filled) =
            (100.0 * (0.5 + DOT_REACH * shot.tip * vec2(1.0, -1.0)), BAR.x.lerp(BAR.y, power(shot.speed)));
        let (wanted, colour) = match gauge {
            Indicator::Power => (pill(BAR.x, filled), COLOURS[game.referee.turn]),
            Indicator::Tip => (Node { left: percent(at.x), top: percent(at.y), ..node.clone() }, CORAL),
        };
        node.set_if_neq(wanted);
        background.set_if_neq(BackgroundColor(colour));
    }
    for (gauge, mut text) in &mut words {
        match gauge {
            Indicator::Power => theme::set_text(&mut text, format!("{:.1}", shot.speed)),
            Indicator::Tip => theme::set_text(&mut text, spin_name(shot.tip)),
        }
    }
}
