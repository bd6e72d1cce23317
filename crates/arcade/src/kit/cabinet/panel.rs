//! The score and the goals: beside the game in a wide window, and above it in a narrow one.

use crate::{
    kit::{
        draw::{
            canvas::Canvas,
            theme::{self, CORAL, CREAM, HAZE, MARGIN, NIGHT, SUN},
        },
        shell::menu::Menu,
    },
    rules::{numbers::grouped, session::Screen},
};
use bevy::{ecs::system::SystemParam, prelude::*};

/// The panel's width beside the game, in units of the interface.
const WIDTH: f32 = 250.0;
/// The room above a game and below it. A wide window has one line of hints.
const WIDE_BANDS: [f32; 2] = [4.0, 52.0];
const NARROW_BANDS: [f32; 2] = [84.0, theme::FOOT];
/// In seconds.
const BANNER: f32 = 1.6;
const GOALS: usize = 4;

/// What the panel says. A game fills it in every frame.
#[derive(Resource, Default)]
pub struct Panel {
    pub title: String,
    pub score: u32,
    pub best: Option<u64>,
    /// One line, as in "Ball 1 of 3".
    pub status: String,
    /// Advice, each with whether it matters most just now.
    pub goals: [(String, bool); GOALS],
    /// An announcement, its colour, and the time when it was made.
    pub banner: (String, Color, f32),
    /// The room beside the game, if the panel fits in it.
    beside: Option<f32>,
}

/// Lays the window out around a game.
#[derive(SystemParam)]
pub struct Cabinet<'w> {
    pub canvas: ResMut<'w, Canvas>,
    panel: ResMut<'w, Panel>,
    scale: Res<'w, UiScale>,
}

impl Cabinet<'_> {
    /// Aims the camera at a game that fills `field`, and paints the night around it.
    pub fn frame(&mut self, field: Rect, time: f32) {
        let window = self.canvas.window() / self.scale.0;
        let unit = |[above, below]: [f32; 2]| {
            (field.size() / (window - Vec2::Y * (above + below)).max(Vec2::ONE)).max_element()
        };
        let room = 0.5 * (window.x - field.width() / unit(WIDE_BANDS));
        self.panel.beside = (room > WIDTH + 2.0 * MARGIN).then_some(room);
        let bands = if self.panel.beside.is_some() { WIDE_BANDS } else { NARROW_BANDS };
        let [above, below] = bands.map(|band| Vec2::Y * band * unit(bands));
        self.canvas.frame(Rect { min: field.min - below, max: field.max + above });
        super::decor::night(&mut self.canvas, time);
    }
}

#[derive(Component, Clone, Copy)]
pub(super) enum Line {
    Title,
    Score,
    Best,
    Status,
    Goal(usize),
    Banner,
}

#[derive(Component)]
pub(super) struct Card;

pub(super) fn spawn(mut commands: Commands, screen: Res<State<Screen>>) {
    commands.insert_resource(Panel::default());
    let line = |line: Line, size, colour| (line, theme::text("", size, colour));
    let card = commands.spawn((Card, Node::default(), theme::CARD, DespawnOnExit(**screen))).id();
    for lines in [
        [line(Line::Title, 17.0, CORAL), line(Line::Score, 40.0, CREAM)],
        [line(Line::Status, 19.0, CREAM), line(Line::Best, 15.0, HAZE)],
    ] {
        commands.spawn((theme::column(0.0), ChildOf(card), Children::spawn(SpawnIter(lines.into_iter()))));
    }
    for goal in 0..GOALS {
        commands.spawn((line(Line::Goal(goal), 16.0, HAZE), ChildOf(card)));
    }
    let banner = (line(Line::Banner, 38.0, CREAM), TextShadow { offset: Vec2::new(0.0, 3.0), color: NIGHT });
    commands.spawn((theme::overlay(JustifyContent::Center), DespawnOnExit(**screen), children![banner]));
}

pub(super) fn update(
    (panel, time, menu): (Res<Panel>, Res<Time>, Res<Menu>),
    mut card: Single<&mut Node, With<Card>>,
    mut lines: Query<(&Line, &mut Text, &mut TextColor, &mut Node, &mut UiTransform), Without<Card>>,
) {
    let node = match panel.beside {
        Some(room) => {
            let place = Node { left: px(room - WIDTH - MARGIN), top: px(3.0 * MARGIN), ..theme::column(14.0) };
            theme::padded(Node { width: px(WIDTH), ..place }, 20.0, 18.0, 20.0)
        }
        None => theme::padded(Node { left: px(MARGIN), top: px(6), ..theme::row(24.0) }, 16.0, 2.0, 16.0),
    };
    card.set_if_neq(Node { position_type: PositionType::Absolute, ..node });
    for (&line, mut text, mut colour, node, mut transform) in &mut lines {
        let words = match line {
            Line::Title => panel.title.clone(),
            Line::Score => grouped(panel.score as usize),
            Line::Status => panel.status.clone(),
            Line::Best => panel.best.map(|best| format!("Best {}", grouped(best as usize))).unwrap_or_default(),
            Line::Goal(index) => {
                let (words, urgent) = &panel.goals[index];
                colour.set_if_neq(TextColor(if *urgent { SUN } else { HAZE }));
                panel.beside.map(|_| words.clone()).unwrap_or_default()
            }
            Line::Banner => {
                let (words, tint, since) = &panel.banner;
                let age = time.elapsed_secs() - since;
                colour.set_if_neq(TextColor(*tint));
                transform.set_if_neq(UiTransform::from_scale(Vec2::splat(1.0 + (0.3 - 2.0 * age).max(0.0))));
                if age < BANNER && !menu.is_open() { words.clone() } else { String::new() }
            }
        };
        let display = if words.is_empty() { Display::None } else { Display::Flex };
        node.map_unchanged(|node| &mut node.display).set_if_neq(display);
        theme::set_text(&mut text, words);
    }
}
