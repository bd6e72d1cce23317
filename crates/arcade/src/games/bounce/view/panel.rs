//! The panel of settings. Its layout and words are interface nodes; its surfaces are painted on the
//! canvas, in the places those nodes take, so that the plot can be drawn between the two.

use super::{
    dials::{CHOICES, Chosen, Dial},
    plot,
};
use crate::{
    games::bounce::{Ball, SCREEN, SPEED_LIMIT, Tuning},
    kit::{
        draw::{
            canvas::Canvas,
            theme::{self, CREAM, HAZE, INK, MINT, NIGHT, PLUM, SUN},
        },
        shell::{
            controls::{Controls, Navigation},
            menu::Menu,
            sound::{Sound, Speaker},
        },
    },
    rules::replay::Player,
};
use bevy::{ecs::query::QueryData, prelude::*};

pub const WIDTH: f32 = 264.0;

#[derive(Resource, Default)]
pub struct Panel {
    pub hidden: bool,
    /// What it covers of the box.
    pub area: Rect,
    pub chosen: Chosen,
    focus: usize,
    dragging: bool,
}

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Part {
    Card,
    Track(Dial),
    Plot,
}

#[derive(Component, Clone, Copy)]
pub enum Words {
    Label(Dial),
    Reading(Dial),
    Tab(Chosen),
}

#[derive(QueryData)]
pub struct Placed {
    pub part: &'static Part,
    node: &'static ComputedNode,
    transform: &'static UiGlobalTransform,
}

impl PlacedItem<'_, '_> {
    /// Where it lies over the world.
    pub fn area(&self, canvas: &Canvas) -> Rect {
        let corner = |way: f32| (self.transform.translation + way * self.node.size) / canvas.density();
        Rect::from_corners(canvas.to_world(corner(-0.5)), canvas.to_world(corner(0.5)))
    }
}

pub fn spawn(mut commands: Commands) {
    let spread = || Node { justify_content: JustifyContent::SpaceBetween, ..theme::row(8.0) };
    let place = Node {
        position_type: PositionType::Absolute,
        left: px(theme::MARGIN),
        top: px(theme::MARGIN),
        width: px(WIDTH),
        ..theme::column(4.0)
    };
    commands.spawn((Part::Card, theme::padded(place, 16.0, 12.0, 0.0), DespawnOnExit(SCREEN))).with_children(|card| {
        for dial in Dial::ALL {
            let label = (Words::Label(dial), theme::text(dial.label(), 14.0, HAZE));
            if dial != Dial::Walls {
                card.spawn((spread(), children![label, (Words::Reading(dial), theme::text("", 14.0, CREAM))]));
                card.spawn((Part::Track(dial), Node { height: px(14), ..default() }));
                continue;
            }
            card.spawn((label, Node { margin: UiRect::top(px(6)), ..default() }));
            let tabs = Node { height: px(26), margin: UiRect::bottom(px(4)), ..theme::row(0.0) };
            card.spawn((Part::Track(dial), tabs)).with_children(|tabs| {
                for choice in CHOICES {
                    let name = choice.map_or("All".into(), |wall| format!("{wall:?}"));
                    let cell = Node { width: percent(100 / CHOICES.len()), ..default() };
                    tabs.spawn((
                        Words::Tab(choice),
                        theme::text(name, 12.0, CREAM),
                        TextLayout::justify(Justify::Center),
                        cell,
                    ));
                }
            });
        }
        card.spawn(theme::text(format!("Lively walls add speed up to {SPEED_LIMIT} m/s"), 12.0, HAZE));
        let heading = children![theme::text("Total energy", 14.0, HAZE), (plot::Total, theme::text("", 14.0, SUN))];
        card.spawn((Node { margin: UiRect::top(px(8)), ..spread() }, heading));
        card.spawn((Part::Plot, Node { height: px(70), ..default() }));
        card.spawn((
            spread(),
            children![theme::text("last 10 s", 12.0, HAZE), theme::text("kinetic part", 12.0, MINT)],
        ));
    });
}

pub fn operate(
    (controls, navigation): (Controls, Res<Navigation>),
    (menu, canvas): (Res<Menu>, Res<Canvas>),
    parts: Query<Placed>,
    replay: Option<Res<Player>>,
    mut panel: ResMut<Panel>,
    mut tuning: ResMut<Tuning>,
    mut speaker: ResMut<Speaker>,
) {
    /// A track can be grabbed this many pixels outside it.
    const SLACK: f32 = 5.0;

    panel.hidden ^= controls.was_pressed("panel") && !menu.is_open();
    if panel.hidden || menu.is_open() || replay.is_some() {
        return;
    }
    let panel = &mut *panel;
    let area = |part| parts.iter().find(|placed| *placed.part == part).map(|placed| placed.area(&canvas));
    let pointer = controls.pointer().map(|pointer| canvas.to_world(pointer.at));

    panel.focus = (panel.focus as i32 + navigation.arrows.y).rem_euclid(Dial::ALL.len() as i32) as usize;
    panel.dragging &= controls.pointer().is_some_and(|pointer| !pointer.pressed);
    if let Some(pointer) =
        controls.pointer().filter(|pointer| pointer.pressed).map(|pointer| canvas.to_world(pointer.from))
    {
        let under = |&dial: &Dial| {
            area(Part::Track(dial)).is_some_and(|track| track.inflate(SLACK * canvas.pixel()).contains(pointer))
        };
        if let Some(index) = Dial::ALL.iter().position(under) {
            (panel.focus, panel.dragging) = (index, true);
        }
    }
    let dial = Dial::ALL[panel.focus];
    let (old, last) = (dial.notch(&tuning, panel.chosen), dial.last_notch());
    let new = match pointer.zip(area(Part::Track(dial))).filter(|_| panel.dragging) {
        Some((pointer, track)) => {
            let share = (pointer.x - track.min.x) / track.width();
            (if dial == Dial::Walls { share * CHOICES.len() as f32 } else { share * last as f32 + 0.5 }) as usize
        }
        None => old.saturating_add_signed(navigation.arrows.x as isize),
    };
    if new.min(last) != old {
        dial.set(new, &mut tuning, &mut panel.chosen);
        speaker.play(Sound::Tick, 0.3, 0.7 + new.min(last) as f32 / last as f32);
    }
}

pub fn update(
    mut canvas: ResMut<Canvas>,
    mut panel: ResMut<Panel>,
    (tuning, scale): (Res<Tuning>, Res<UiScale>),
    balls: Query<(), With<Ball>>,
    mut parts: Query<(Placed, &mut Visibility)>,
    mut words: Query<(&Words, &mut Text, &mut TextColor)>,
) {
    let focus = Dial::ALL[panel.focus];
    for (&words, mut text, mut colour) in &mut words {
        let tint = match words {
            Words::Label(dial) => [HAZE, SUN][usize::from(dial == focus)],
            Words::Tab(choice) => [CREAM, INK][usize::from(choice == panel.chosen)],
            Words::Reading(dial) => {
                theme::set_text(&mut text, dial.reading(&tuning, panel.chosen, balls.iter().len()));
                CREAM
            }
        };
        colour.set_if_neq(TextColor(tint));
    }

    let Some((card, mut visibility)) = parts.iter_mut().find(|(placed, _)| *placed.part == Part::Card) else { return };
    visibility.set_if_neq(if panel.hidden { Visibility::Hidden } else { Visibility::Inherited });
    panel.area = if panel.hidden { Rect::default() } else { card.area(&canvas) };
    if panel.area.is_empty() {
        return;
    }
    let unit = scale.0 * canvas.pixel();
    canvas.rounded(panel.area, 16.0 * unit, NIGHT.with_alpha(0.98));
    for (placed, _) in &parts {
        let (Part::Track(dial), track) = (*placed.part, placed.area(&canvas)) else { continue };
        let (notch, lit) = (dial.notch(&tuning, panel.chosen) as f32, if dial == focus { SUN } else { MINT });
        if dial == Dial::Walls {
            let cell = vec2(track.width() / CHOICES.len() as f32, track.height());
            let corner = track.min + Vec2::X * notch * cell.x;
            canvas.rounded(track, 8.0 * unit, PLUM);
            canvas.rounded(Rect::from_corners(corner, corner + cell), 8.0 * unit, lit);
            continue;
        }
        let [start, end] = [track.min.x + 3.0 * unit, track.max.x - 3.0 * unit].map(|x| vec2(x, track.center().y));
        let knob = start.lerp(end, notch / dial.last_notch() as f32);
        canvas.lines(&[start, end], 5.0 * unit, PLUM);
        canvas.lines(&[start, knob], 5.0 * unit, lit);
        canvas.disc(knob, 7.0 * unit, CREAM);
    }
}
