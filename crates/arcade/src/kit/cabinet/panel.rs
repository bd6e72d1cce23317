//! The score and the goals: beside the game in a wide window, and above it in a narrow one.

use crate::{
    kit::{
        draw::{
            canvas::Canvas,
            theme::{self, CORAL, CREAM, HAZE, MARGIN, NIGHT, SUN},
        },
        shell::{
            buttons::MENU_CORNER,
            controls::Controls,
            hints,
            menu::Menu,
            room::{Fitted, Form, Room},
        },
    },
    rules::{numbers::grouped, session::Screen},
};
use bevy::{ecs::system::SystemParam, prelude::*};

/// The panel's least and greatest width beside the game, in units of the interface.
const WIDTHS: [f32; 2] = [170.0, 250.0];
/// The room above a game, without the panel and with it, and the room below it for one line of hints.
const ABOVE: [f32; 2] = [4.0, 104.0];
const BELOW: f32 = MARGIN + hints::ONE_LINE + 3.0;
/// In seconds: how long an announcement stays, and how long each goal does where they take turns.
const BANNER: f32 = 1.6;
const GOAL_TURN: f32 = 5.0;
const GOALS: usize = 4;
/// A small window shows no more goals than this.
const FEW_GOALS: usize = 2;

/// What the panel says. A game fills it in every frame.
#[derive(Resource, Default)]
pub struct Panel {
    pub title: String,
    pub score: u32,
    pub best: Option<u64>,
    /// One line, as in "Ball 1 of 3".
    pub status: String,
    /// Advice, each with whether it is urgent. A small window prefers the last of the urgent ones.
    pub goals: [(String, bool); GOALS],
    /// An announcement, its colour, and the time when it was made.
    pub banner: (String, Color, f32),
    /// The room at the game's left and right, if the panel fits in the first.
    beside: Option<[f32; 2]>,
}

impl Panel {
    /// The goals for a small window: the urgent ones, or else each in turn.
    fn few_goals(&self, time: f32) -> Vec<usize> {
        let all: Vec<_> = (0..GOALS).filter(|&index| !self.goals[index].0.is_empty()).collect();
        let urgent: Vec<_> = all.iter().copied().filter(|&index| self.goals[index].1).rev().take(FEW_GOALS).collect();
        if urgent.is_empty() && !all.is_empty() { vec![all[(time / GOAL_TURN) as usize % all.len()]] } else { urgent }
    }
}

/// Lays the window out around a game.
#[derive(SystemParam)]
pub struct Cabinet<'w, 's> {
    pub canvas: ResMut<'w, Canvas>,
    panel: ResMut<'w, Panel>,
    room: Res<'w, Room>,
    controls: Controls<'w, 's>,
}

impl Cabinet<'_, '_> {
    /// Aims the camera at a game that fills `field`, and paints the night around it.
    pub fn frame(&mut self, field: Rect, time: f32) {
        let window = self.room.size;
        // A finger's hints always fit in a line.
        let below = if self.room.form == Form::Upright && !self.controls.on_touch() { self.room.foot } else { BELOW };
        let unit = |above: f32| (field.size() / (window - Vec2::Y * (above + below)).max(Vec2::ONE)).max_element();
        // The game is in the middle, unless it must move right to make room for the panel.
        let spare = window.x - field.width() / unit(ABOVE[0]);
        let left = (WIDTHS[1] + 2.0 * MARGIN).min(spare - MENU_CORNER).max(0.5 * spare);
        self.panel.beside = (left >= WIDTHS[0] + 2.0 * MARGIN).then_some([left, spare - left]);
        let (above, shift) = self.panel.beside.map_or((ABOVE[1], 0.0), |[left, _]| (ABOVE[0], left - 0.5 * spare));
        let [min, max] = [vec2(-shift, -below), vec2(-shift, above)].map(|margin| margin * unit(above));
        self.canvas.frame(Rect { min: field.min + min, max: field.max + max });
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

pub(super) fn spawn(mut commands: Commands, screen: Res<State<Screen>>, (panel, room): (Res<Panel>, Res<Room>)) {
    let is_full = panel.beside.is_some() && !room.is_small();
    let line = |line: Line, [full, tight]: [f32; 2], colour| {
        (line, theme::text("", if is_full { full } else { tight }, colour))
    };
    let gap = if is_full { 14.0 } else { 4.0 };
    let (card, header) = match panel.beside {
        Some([left, _]) => {
            let (width, top) = (WIDTHS[1].min(left - 2.0 * MARGIN), room.pick(3.0 * MARGIN, MARGIN));
            let card = Node { left: px(left - width - MARGIN), top: px(top), width: px(width), ..theme::column(gap) };
            (theme::padded(card, room.pick(20.0, 14.0), room.pick(18.0, 10.0), 20.0), theme::column(gap))
        }
        None => {
            let card = Node {
                left: px(MARGIN),
                right: px(MARGIN),
                top: px(8),
                height: px(ABOVE[1] - 12.0),
                ..theme::column(1.0)
            };
            let header = Node { padding: UiRect::right(px(MENU_CORNER - 2.0 * MARGIN)), ..theme::row(16.0) };
            (theme::padded(card, 12.0, 4.0, 16.0), header)
        }
    };
    let owned = || (Fitted, DespawnOnExit(**screen));
    let card =
        commands.spawn((Card, Node { position_type: PositionType::Absolute, ..card }, theme::CARD, owned())).id();
    let header = commands.spawn((header, ChildOf(card))).id();
    for lines in [
        [line(Line::Title, [17.0, 13.0], CORAL), line(Line::Score, [40.0, 26.0], CREAM)],
        [line(Line::Status, [19.0, 14.0], CREAM), line(Line::Best, [15.0, 13.0], HAZE)],
    ] {
        commands.spawn((theme::column(0.0), ChildOf(header), Children::spawn(SpawnIter(lines.into_iter()))));
    }
    for goal in 0..GOALS {
        commands.spawn((line(Line::Goal(goal), [16.0, 13.0], HAZE), ChildOf(card)));
    }
    let shadow = TextShadow { offset: Vec2::new(0.0, 3.0), color: NIGHT };
    let banner = (line(Line::Banner, [38.0, 30.0], CREAM), shadow);
    // It stands over the middle of the game.
    let off_centre = panel.beside.map_or(0.0, |[left, right]| left - right);
    let place = Node { padding: UiRect::left(px(off_centre)), ..theme::overlay(JustifyContent::Center) };
    commands.spawn((place, owned(), children![banner]));
}

pub(super) fn update(
    (panel, time, menu, room): (Res<Panel>, Res<Time>, Res<Menu>, Res<Room>),
    mut lines: Query<(&Line, &mut Text, &mut TextColor, &mut Node, &mut UiTransform)>,
) {
    let few = (panel.beside.is_none() || room.is_small()).then(|| panel.few_goals(time.elapsed_secs()));
    for (&line, mut text, mut colour, node, mut transform) in &mut lines {
        let words = match line {
            Line::Title => panel.title.clone(),
            Line::Score => grouped(panel.score as usize),
            Line::Status => panel.status.clone(),
            Line::Best => panel.best.map(|best| format!("Best {}", grouped(best as usize))).unwrap_or_default(),
            Line::Goal(index) => {
                let (words, urgent) = &panel.goals[index];
                colour.set_if_neq(TextColor(if *urgent { SUN } else { HAZE }));
                if few.as_ref().is_none_or(|few| few.contains(&index)) { words.clone() } else { String::new() }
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
