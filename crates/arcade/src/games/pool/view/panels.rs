//! The power bar, the picker for where the tip strikes, and the buttons that call a ball and change the view.

use super::{COLOURS, balls::IVORY, scoreboard};
use crate::{
    games::pool::{Game, SCREEN, shot::SPEEDS},
    kit::{
        draw::theme::{self, CORAL, CREAM, HAZE, MARGIN, PLUM, TARGET},
        shell::room::{Fitted, Form, Room},
        stage::pill,
    },
};
use bevy::prelude::*;

const BAR_WIDTH: f32 = 30.0;
/// The bar's height in a low window, and in any other.
const BAR_HEIGHTS: [f32; 2] = [150.0, 230.0];
/// The picker's width, which is also the buttons'.
const BALL: f32 = 80.0;
/// Around a card's contents.
const PADDING: f32 = 8.0;
const DOT: f32 = 16.0;
/// How far out the dot goes, as a share of the ball's width. It is further than the tip does, for easier pointing.
const DOT_REACH: f32 = 0.38;

/// What a pointer can work.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum Widget {
    Power,
    Tip,
    Call,
    View,
}

/// What shows the shot.
#[derive(Component)]
pub enum Indicator {
    Power,
    Tip,
    Call,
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

/// The part of the room that the panels and the scoreboard leave to the table.
pub fn clearing(room: &Room) -> Rect {
    let [picker, bar] = [BALL, TARGET].map(|width| width + 2.0 * PADDING + MARGIN);
    let (left, right, bottom) = match room.form {
        Form::Upright => (0.5 * MARGIN, bar, room.foot + picker),
        Form::Low => (picker, bar, room.foot),
        Form::Wide => (picker + MARGIN, picker + MARGIN, room.foot + MARGIN),
    };
    let least = vec2(left, scoreboard::height(room));
    Rect::from_corners(least, (room.size - vec2(right, bottom)).max(least + 100.0))
}

fn bar_height(room: &Room) -> f32 {
    BAR_HEIGHTS[usize::from(room.form != Form::Low)]
}

pub fn spawn(mut commands: Commands, room: Res<Room>) {
    let column = |gap| Node { align_items: AlignItems::Center, ..theme::column(gap) };
    let mut corner = |align_items, card: Node| {
        let mut corner = Node { align_items, ..theme::overlay(JustifyContent::End) };
        corner.padding.bottom = px(room.foot);
        let corner = commands.spawn((corner, Fitted, DespawnOnExit(SCREEN))).id();
        commands.spawn((theme::padded(card, PADDING, PADDING, 16.0), theme::CARD, ChildOf(corner))).id()
    };
    let left = corner(AlignItems::Start, if room.form == Form::Upright { theme::row(6.0) } else { column(6.0) });
    let right = corner(AlignItems::End, column(4.0));

    let dot = Node { position_type: PositionType::Absolute, margin: UiRect::all(px(-0.5 * DOT)), ..pill(DOT, DOT) };
    let picker =
        (Widget::Tip, theme::target(pill(BALL, BALL)), BackgroundColor(IVORY), children![(Indicator::Tip, dot)]);
    let button = |widget: Widget| {
        let node =
            Node { justify_content: JustifyContent::Center, align_items: AlignItems::Center, ..pill(BALL, TARGET) };
        (widget, theme::target(node), BackgroundColor(PLUM))
    };
    commands.spawn((picker, ChildOf(left)));
    if room.form != Form::Upright {
        commands.spawn((Indicator::Tip, theme::text("", 12.0, HAZE), TextLayout::no_wrap(), ChildOf(left)));
    }
    commands.spawn((button(Widget::Call), ChildOf(left), children![(Indicator::Call, theme::text("", 15.0, CREAM))]));
    commands.spawn((button(Widget::View), ChildOf(left), children![theme::text("View", 15.0, CREAM)]));

    let bar =
        (pill(BAR_WIDTH, bar_height(&room)), BackgroundColor(PLUM), children![(Indicator::Power, Node::default())]);
    commands.entity(right).insert(children![
        (Indicator::Power, theme::text("", 15.0, CREAM)),
        (Widget::Power, theme::target(column(0.0)), children![bar]),
        theme::text("m/s", 13.0, HAZE),
    ]);
}

fn spin_name(tip: Vec2) -> String {
    let word =
        |part: f32, [less, more]: [&'static str; 2]| (part.abs() > 0.1).then_some(if part < 0.0 { less } else { more });
    let words: Vec<_> =
        [word(tip.y, ["Draw", "Follow"]), word(tip.x, ["Left", "Right"])].into_iter().flatten().collect();
    if words.is_empty() { "No spin".into() } else { words.join(", ") }
}

pub fn update(
    (game, room): (Res<Game>, Res<Room>),
    mut marks: Query<(&Indicator, &mut Node, &mut BackgroundColor), Without<Text>>,
    mut words: Query<(&Indicator, &mut Text)>,
    mut widgets: Query<(&Widget, &mut Node), Without<Indicator>>,
) {
    let shot = game.shot;
    for (gauge, mut node, mut background) in &mut marks {
        let at = 100.0 * (0.5 + DOT_REACH * shot.tip * vec2(1.0, -1.0));
        let filled = BAR_WIDTH.lerp(bar_height(&room), power(shot.speed));
        let (wanted, colour) = match gauge {
            Indicator::Power => (pill(BAR_WIDTH, filled), COLOURS[game.referee.turn]),
            _ => (Node { left: percent(at.x), top: percent(at.y), ..node.clone() }, CORAL),
        };
        node.set_if_neq(wanted);
        background.set_if_neq(BackgroundColor(colour));
    }
    for (gauge, mut text) in &mut words {
        let said = match gauge {
            Indicator::Power => format!("{:.1}", shot.speed),
            Indicator::Tip => spin_name(shot.tip),
            Indicator::Call => shot.ball.map_or("No call".into(), |ball| format!("Call: {ball}")),
        };
        theme::set_text(&mut text, said);
    }
    for (_, node) in widgets.iter_mut().filter(|(widget, _)| **widget == Widget::Call) {
        let display = if game.referee.wants_ball() { Display::Flex } else { Display::None };
        node.map_unchanged(|node| &mut node.display).set_if_neq(display);
    }
}
