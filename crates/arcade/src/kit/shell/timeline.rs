//! The bar under a replay, which shows where it is and seeks.

use super::{
    controls::{Controls, Navigation},
    hints::Hints,
    menu::Menu,
    transport::Transport,
};
use crate::{
    kit::draw::{
        Frame,
        theme::{self, CORAL, CREAM, HAZE, PLUM, SUN},
    },
    rules::{replay::Player, session::Session},
};
use bevy::{prelude::*, ui::RelativeCursorPosition};

/// Seconds that an arrow key skips.
const SKIP: f64 = 5.0;
/// What it takes of the window's bottom, with the gap above it.
pub(super) const ROOM: f32 = theme::TARGET + 6.0;
/// The most score marks on the timeline. More could not be told apart.
const MAX_MARKS: usize = 200;

#[derive(Resource, Default)]
pub struct Timeline {
    /// Whether the mouse is dragging it.
    pub dragging: bool,
}

#[derive(Component)]
struct Root;

#[derive(Component)]
struct Track;

/// As wide as the share that has been played.
#[derive(Component)]
struct Played;

#[derive(Component)]
enum Words {
    Pace,
    Clock,
    Caveat,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Timeline>().add_systems(
        Update,
        (
            (spawn.run_if(resource_added::<Player>), operate, show).chain().run_if(resource_exists::<Player>),
            despawn.run_if(resource_removed::<Player>),
        )
            .in_set(Frame::Panels),
    );
}

/// Minutes and seconds.
pub fn clock(steps: u64, time: &Time<Fixed>) -> String {
    let seconds = (steps as f64 * time.timestep().as_secs_f64() + 1e-3) as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn spawn(mut commands: Commands, player: Res<Player>) {
    let pill = |width, height: f32| Node {
        position_type: PositionType::Absolute,
        width,
        height: px(height),
        border_radius: BorderRadius::MAX,
        ..theme::row(0.0)
    };
    let knob = (Node { right: px(-8), ..pill(px(16), 16.0) }, BackgroundColor(CREAM));
    let track = commands.spawn((Track, RelativeCursorPosition::default())).id();
    commands.entity(track).insert(theme::target(Node { flex_grow: 1.0, ..theme::row(0.0) })).with_children(|track| {
        track.spawn((pill(percent(100), 6.0), BackgroundColor(PLUM)));
        for step in player.scores().take(MAX_MARKS) {
            let left = percent(100.0 * step as f32 / player.steps() as f32);
            track.spawn((Node { left, ..pill(px(2), 16.0) }, BackgroundColor(HAZE)));
        }
        track.spawn((Played, pill(percent(0), 6.0), BackgroundColor(SUN), children![knob]));
    });
    let mut words = |kind, width, colour, justify| {
        let layout = TextLayout::new(justify, LineBreak::NoWrap);
        commands.spawn((kind, theme::text("", 16.0, colour), layout, Node { min_width: px(width), ..default() })).id()
    };
    let parts = [words(Words::Pace, 62, SUN, Justify::Left), track, words(Words::Clock, 84, CREAM, Justify::Right)];
    let bar = theme::padded(Node { width: percent(100), ..theme::row(18.0) }, 16.0, 0.0, 14.0);
    let bar = commands.spawn((bar, theme::CARD)).add_children(&parts).id();
    let above = Node { position_type: PositionType::Absolute, bottom: px(140), ..default() };
    let caveat = (Words::Caveat, theme::text("", 15.0, CORAL), theme::padded(above, 14.0, 5.0, 14.0), theme::CARD);
    commands.spawn((Root, theme::overlay(JustifyContent::End), children![caveat])).add_child(bar);
}

fn despawn(mut commands: Commands, root: Single<Entity, With<Root>>) {
    commands.entity(*root).despawn();
}

fn operate(
    (controls, navigation, mouse): (Controls, Res<Navigation>, Res<ButtonInput<MouseButton>>),
    (menu, session, time): (Res<Menu>, Res<Session>, Res<Time<Fixed>>),
    track: Single<&RelativeCursorPosition, With<Track>>,
    mut timeline: ResMut<Timeline>,
    mut player: ResMut<Player>,
    mut hints: ResMut<Hints>,
    mut last_pointed: Local<Option<u64>>,
) {
    hints.lift = ROOM;
    if menu.is_open() {
        return;
    }
    hints.add(if controls.on_gamepad() { &["D-pad"][..] } else { &["Left", "Right"] }.iter().copied(), "seek");
    if navigation.arrows.x != 0 {
        let skip = f64::from(navigation.arrows.x) * SKIP / time.timestep().as_secs_f64();
        let from = player.sought().unwrap_or(session.steps);
        player.seek(from.saturating_add_signed(skip.round() as i64));
    }
    // A quick click is over within the frame.
    let held = timeline.dragging || (mouse.just_pressed(MouseButton::Left) && track.cursor_over);
    timeline.dragging = held && mouse.pressed(MouseButton::Left);
    let pointed = track.normalized.filter(|_| held).map(|at| ((at.x + 0.5) * player.steps() as f32) as u64);
    if std::mem::replace(&mut *last_pointed, pointed) != pointed
        && let Some(step) = pointed
    {
        player.seek(step);
    }
}

fn show(
    (player, session, time): (Res<Player>, Res<Session>, Res<Time<Fixed>>),
    transport: Res<Transport>,
    mut played: Single<&mut Node, With<Played>>,
    mut words: Query<(&Words, &mut Text, &mut Visibility)>,
) {
    let step = player.sought().unwrap_or(session.steps);
    played.width = percent(100.0 * step as f32 / player.steps() as f32);
    for (kind, mut text, mut visibility) in &mut words {
        let words = match kind {
            Words::Pace if step == player.steps() => "Ended".into(),
            Words::Pace => transport.pace().unwrap_or("Replay".into()),
            Words::Clock => format!("{} / {}", clock(step, &time), clock(player.steps(), &time)),
            Words::Caveat => player.fault().map(String::from).or(player.caveat()).unwrap_or_default(),
        };
        visibility.set_if_neq(if words.is_empty() { Visibility::Hidden } else { Visibility::Inherited });
        theme::set_text(&mut text, words);
    }
}
