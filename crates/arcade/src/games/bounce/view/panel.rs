//! The panel of settings. Its layout and words are interface nodes; its surfaces are painted on the
//! canvas, in the places those nodes take, so that the plot can be drawn between the two.

use super::{
    dials::{CHOICES, Chosen, Dial},
    plot,
};
use crate::{
    games::bounce::{Ball, SCREEN, SPEED_LIMIT, Tray, Tuning},
    kit::{
        draw::{
            canvas::Canvas,
            theme::{self, CREAM, HAZE, INK, MINT, NIGHT, PLUM, SUN},
        },
        shell::{
            controls::{Controls, Navigation},
            menu::Menu,
            pointers::Areas,
            room::{Fitted, Form, Room},
            sound::{Sound, Speaker},
        },
    },
    rules::replay::Player,
};
use bevy::{ecs::system::SystemParam, prelude::*};

/// The width of the panel, and of each of its two columns in a low window.
pub const WIDTH: f32 = 264.0;

#[derive(Resource, Default)]
pub struct Panel {
    pub hidden: bool,
    /// Whether the player has shown or hidden it. Until then it is hidden in a small window, which it would fill.
    is_decided: bool,
    /// What it covers of the box.
    pub area: Rect,
    pub chosen: Chosen,
    focus: usize,
    dragging: bool,
}

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Part {
    Card,
    /// All that a pointer can take hold of to turn a dial.
    Slider(Dial),
    Track(Dial),
    Plot,
}

#[derive(Component, Clone, Copy)]
pub enum Words {
    Label(Dial),
    Reading(Dial),
    Tab(Chosen),
}

/// Where a part lies over the world, once it has been laid out.
pub fn area(parts: &Areas<Part>, part: Part, canvas: &Canvas) -> Option<Rect> {
    parts.of(|found| *found == part).map(|area| canvas.under(area))
}

/// What the dials show and set.
#[derive(SystemParam)]
pub struct Settings<'w, 's> {
    tuning: ResMut<'w, Tuning>,
    tray: Res<'w, Tray>,
    balls: Query<'w, 's, (), With<Ball>>,
}

impl Settings<'_, '_> {
    /// How many are in the box, or will be at the next step.
    fn balls(&self) -> usize {
        if self.tray.owes_rack(&self.tuning) { self.tuning.balls as usize } else { self.balls.iter().len() }
    }

    fn position(&self, dial: Dial, chosen: Chosen) -> f32 {
        dial.position(&self.tuning, chosen, self.balls())
    }
}

fn spread() -> Node {
    Node { justify_content: JustifyContent::SpaceBetween, ..theme::row(8.0) }
}

fn slider(grid: &mut ChildSpawnerCommands, dial: Dial) {
    let label = (Words::Label(dial), theme::text(dial.label(), 14.0, HAZE));
    let heading = (spread(), children![label, (Words::Reading(dial), theme::text("", 14.0, CREAM))]);
    let slider = grid.spawn((Part::Slider(dial), theme::target(theme::column(2.0)), children![heading])).id();
    let mut commands = grid.commands();
    let mut track = commands.spawn((Part::Track(dial), Node { height: px(22), ..theme::row(0.0) }, ChildOf(slider)));
    for choice in CHOICES.into_iter().filter(|_| dial == Dial::Walls) {
        let name = theme::text(choice.map_or("All".into(), |wall| format!("{wall:?}")), 12.0, CREAM);
        let cell = Node { width: percent(100 / CHOICES.len()), ..default() };
        track.with_child((Words::Tab(choice), name, TextLayout::justify(Justify::Center), cell));
    }
}

pub fn spawn(mut commands: Commands, room: Res<Room>) {
    let columns = 1 + u16::from(room.form == Form::Low);
    let place = Node {
        position_type: PositionType::Absolute,
        left: px(theme::MARGIN),
        top: px(theme::MARGIN),
        width: px(f32::from(columns) * WIDTH),
        ..theme::column(4.0)
    };
    let grid = Node {
        display: Display::Grid,
        grid_auto_flow: GridAutoFlow::Column,
        grid_template_columns: RepeatedGridTrack::flex(columns, 1.0),
        grid_template_rows: RepeatedGridTrack::auto(Dial::ALL.len() as u16 / columns),
        column_gap: px(32),
        ..default()
    };
    let card = (Part::Card, theme::padded(place, 16.0, 12.0, 0.0), Fitted, DespawnOnExit(SCREEN));
    commands.spawn(card).with_children(|card| {
        card.spawn(grid).with_children(|grid| Dial::ALL.into_iter().for_each(|dial| slider(grid, dial)));
        card.spawn(theme::text(format!("Lively walls add speed up to {SPEED_LIMIT} m/s"), 12.0, HAZE));
        let heading = children![theme::text("Total energy", 14.0, HAZE), (plot::Total, theme::text("", 14.0, SUN))];
        card.spawn((Node { margin: UiRect::top(px(8)), ..spread() }, heading));
        card.spawn((Part::Plot, Node { height: px(if room.form == Form::Low { 36 } else { 70 }), ..default() }));
        card.spawn((
            spread(),
            children![theme::text("last 10 s", 12.0, HAZE), theme::text("kinetic part", 12.0, MINT)],
        ));
    });
}

pub fn operate(
    (controls, navigation): (Controls, Res<Navigation>),
    (menu, room): (Res<Menu>, Res<Room>),
    parts: Areas<Part>,
    replay: Option<Res<Player>>,
    mut panel: ResMut<Panel>,
    mut settings: Settings,
    mut speaker: ResMut<Speaker>,
) {
    let is_flipped = controls.was_pressed("panel") && !menu.is_open();
    panel.is_decided |= is_flipped;
    panel.hidden = if panel.is_decided { panel.hidden ^ is_flipped } else { room.is_small() };
    if panel.hidden || menu.is_open() || replay.is_some() {
        return;
    }
    let (panel, pointer) = (&mut *panel, controls.pointer());
    panel.focus = (panel.focus as i32 + navigation.arrows.y).rem_euclid(Dial::ALL.len() as i32) as usize;
    panel.dragging &= pointer.is_some_and(|pointer| !pointer.pressed);
    if let Some(&Part::Slider(dial)) = pointer.filter(|it| it.pressed).and_then(|it| parts.under(it.from)) {
        panel.focus = dial as usize;
        panel.dragging = true;
    }
    let dial = Dial::ALL[panel.focus];
    let (old, last) = (settings.position(dial, panel.chosen), dial.last_notch() as f32);
    let new = match pointer.zip(parts.of(|part| *part == Part::Track(dial))).filter(|_| panel.dragging) {
        Some((pointer, track)) => {
            let share = (pointer.at.x - track.min.x) / track.width();
            if dial == Dial::Walls { (share * CHOICES.len() as f32).floor() } else { (share * last).round() }
        }
        None if navigation.arrows.x > 0 => old.floor() + 1.0,
        None if navigation.arrows.x < 0 => old.ceil() - 1.0,
        None => return,
    };
    let new = new.clamp(0.0, last);
    if new != old {
        dial.set(new as usize, &mut settings.tuning, &mut panel.chosen);
        speaker.play(Sound::Tick, 0.3, 0.7 + new / last);
    }
}

pub fn update(
    mut canvas: ResMut<Canvas>,
    mut panel: ResMut<Panel>,
    (settings, scale): (Settings, Res<UiScale>),
    parts: Areas<Part>,
    mut card: Single<&mut Visibility, (With<Part>, With<Fitted>)>,
    mut words: Query<(&Words, &mut Text, &mut TextColor)>,
) {
    let focus = Dial::ALL[panel.focus];
    for (&words, mut text, mut colour) in &mut words {
        let tint = match words {
            Words::Label(dial) => [HAZE, SUN][usize::from(dial == focus)],
            Words::Tab(choice) => [CREAM, INK][usize::from(choice == panel.chosen)],
            Words::Reading(dial) => {
                theme::set_text(&mut text, dial.reading(&settings.tuning, panel.chosen, settings.balls()));
                CREAM
            }
        };
        colour.set_if_neq(TextColor(tint));
    }

    card.set_if_neq(if panel.hidden { Visibility::Hidden } else { Visibility::Inherited });
    panel.area = area(&parts, Part::Card, &canvas).filter(|_| !panel.hidden).unwrap_or_default();
    if panel.area.is_empty() {
        return;
    }
    let unit = scale.0 * canvas.pixel();
    canvas.rounded(panel.area, 16.0 * unit, NIGHT);
    for dial in Dial::ALL {
        let Some(track) = area(&parts, Part::Track(dial), &canvas) else { continue };
        let (notch, lit) = (settings.position(dial, panel.chosen), if dial == focus { SUN } else { MINT });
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
