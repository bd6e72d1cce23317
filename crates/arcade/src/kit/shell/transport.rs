//! Starting, pausing, stepping and leaving games, and the other keys that they all share.

use super::{
    Memory,
    controls::{Controls, Navigation},
    hints::Hints,
    menu::{self, Menu},
    pages::{Catalogue, Page, RESTART_ROW},
    sound::SOUND,
    timeline,
};
use crate::{
    kit::draw::{
        Frame,
        theme::{self, INK, SUN},
    },
    rules::{
        online::Online,
        replay::Player,
        session::{Screen, Session},
    },
};
use bevy::{ecs::system::SystemParam, prelude::*, window::WindowFocused};
use bevy_carom::{PhysicsGizmos, Playback};
use std::time::Duration;

pub const TITLE: &str = "Carom Arcade";
/// The speeds that the slow-motion key goes through.
const SPEEDS: [f32; 3] = [1.0, 0.25, 0.05];
/// Seconds from the end of a game until its menu opens.
const MENU_DELAY: f32 = 1.2;
/// The most game time in a frame. A machine that cannot keep up slows the game and keeps its frame rate.
/// A sandbox can be made arbitrarily slow, so its limit is lower.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
const LONGEST_SANDBOX_FRAME: Duration = Duration::from_millis(35);
/// The same limit for a scene with very short steps.
const MAX_STEPS_PER_FRAME: u32 = 200;

#[derive(Resource)]
pub struct Transport {
    reseed: bool,
    /// A sandbox paused with no menu over it.
    frozen: bool,
    speed: usize,
    since_end: f32,
    /// The window had the keyboard in the last frame, and has not now.
    has_lost_focus: bool,
}

impl Transport {
    pub fn new(reseed: bool) -> Self {
        Self { reseed, frozen: false, speed: 0, since_end: 0.0, has_lost_focus: false }
    }

    /// A label for the playback speed, or `None` at normal speed.
    pub fn pace(&self) -> Option<String> {
        match (self.frozen, self.speed) {
            (true, _) => Some("Paused".into()),
            (_, 0) => None,
            (_, speed) => Some(format!("{}× speed", SPEEDS[speed])),
        }
    }
}

/// Gives the next game a new seed, unless the user has chosen one.
pub fn reseed(world: &mut World) {
    if world.resource::<Transport>().reseed {
        world.resource_mut::<Session>().seed = fastrand::u64(..);
    }
}

/// Starts a game afresh, or a replay again. A sandbox that is restarted stays as paused and as slow as it was.
pub fn start(world: &mut World, screen: Screen) {
    if *world.resource::<State<Screen>>() != screen {
        world.insert_resource(Transport::new(world.resource::<Transport>().reseed));
        world.remove_resource::<Player>();
        Online::disconnect(world);
    }
    world.resource_mut::<Menu>().open(None);
    if let Some(mut player) = world.get_resource_mut::<Player>() {
        return player.seek(0);
    }
    reseed(world);
    world.resource_mut::<NextState<Screen>>().set(screen);
    world.resource_mut::<Transport>().since_end = 0.0;
}

#[derive(SystemParam)]
struct Playing<'w> {
    screen: Res<'w, State<Screen>>,
    catalogue: Res<'w, Catalogue>,
    session: Res<'w, Session>,
    replay: Option<Res<'w, Player>>,
    online: Option<Res<'w, Online>>,
}

impl Playing<'_> {
    fn sandbox(&self) -> bool {
        self.replay.is_some() || self.catalogue.entry(**self.screen).is_some_and(|game| game.sandbox)
    }
}

#[derive(Component)]
struct Badge;

pub fn plugin(app: &mut App) {
    let in_game = not(in_state(Screen::MENU));
    let set_pace = online_pace.pipe::<_, _, (), _>(set_pace);
    app.add_systems(Startup, setup)
        .add_systems(
            Update,
            (follow_focus, switches, game_keys.run_if(in_game), menu::operate, set_pace, limit_frame)
                .chain()
                .in_set(Frame::Shell),
        )
        .add_systems(Update, (list_keys, show_badge, name_window).in_set(Frame::Panels));
}

fn setup(mut commands: Commands, mut gizmos: ResMut<GizmoConfigStore>) {
    let (config, _) = gizmos.config_mut::<PhysicsGizmos>();
    (config.enabled, config.depth_bias) = (false, -1.0);
    let place = Node { padding: UiRect::bottom(px(84)), ..theme::overlay(JustifyContent::End) };
    let pill = (theme::padded(default(), 16.0, 5.0, 16.0), BackgroundColor(SUN));
    commands.spawn((place, children![(Badge, pill, theme::text("", 18.0, INK))]));
}

fn follow_focus(
    mut events: MessageReader<WindowFocused>,
    mut transport: ResMut<Transport>,
    mut has_focus: Local<bool>,
) {
    let had_focus = *has_focus;
    *has_focus = events.read().last().map_or(had_focus, |event| event.focused);
    transport.has_lost_focus = had_focus && !*has_focus;
}

fn switches(controls: Controls, menu: Res<Menu>, mut memory: ResMut<Memory>, mut gizmos: ResMut<GizmoConfigStore>) {
    if controls.was_pressed("mute") && !menu.takes_typing() {
        memory.flip(SOUND);
    }
    gizmos.config_mut::<PhysicsGizmos>().0.enabled ^= controls.was_pressed("debug");
}

fn game_keys(
    mut commands: Commands,
    (controls, navigation): (Controls, Res<Navigation>),
    playing: Playing,
    mut transport: ResMut<Transport>,
    mut menu: ResMut<Menu>,
    time: Res<Time<Real>>,
) {
    let (screen, sandbox) = (**playing.screen, playing.sandbox());
    if matches!(menu.page(), Some(Page::Link(_))) {
        return;
    }
    let is_at_stake = !sandbox && playing.online.is_none() && playing.session.outcome.is_none();
    if is_at_stake && !menu.is_open() {
        // The first press only asks, by offering the row that restarts.
        let asks = controls.was_pressed("restart");
        if asks || transport.has_lost_focus {
            menu.open(Some(Page::Paused));
            menu.selected = if asks { RESTART_ROW } else { 0 };
            return;
        }
    }
    if controls.was_pressed("restart") && playing.online.is_none() {
        return commands.queue(move |world: &mut World| start(world, screen));
    }
    if playing.session.outcome.is_some() && playing.replay.is_none() {
        transport.since_end += time.delta_secs();
        if transport.since_end > MENU_DELAY && !menu.is_open() {
            menu.open(Some(Page::Over));
        }
        return;
    }
    let pause = controls.was_pressed("pause");
    if menu.is_open() {
        if pause || controls.was_pressed("menu") {
            menu.open(None);
        }
    } else if controls.was_pressed("menu") || (pause && !sandbox) || (navigation.back && !controls.on_gamepad()) {
        menu.open(Some(Page::Paused));
    } else if sandbox {
        transport.frozen ^= pause;
        transport.speed = (transport.speed + usize::from(controls.was_pressed("slow"))) % SPEEDS.len();
    }
}

fn online_pace(world: &World) -> Option<f32> {
    Online::connection(world).map(|connection| connection.pace())
}

fn set_pace(
    In(online_pace): In<Option<f32>>,
    controls: Controls,
    playing: Playing,
    menu: Res<Menu>,
    mut transport: ResMut<Transport>,
    mut playback: Playback,
) -> Result {
    if playing.sandbox() && !menu.is_open() && controls.was_pressed("step") {
        transport.frozen = true;
        playback.step();
    }
    // The other player's game does not stop.
    if let Some(pace) = online_pace {
        playback.set_paused(false);
        return playback.set_speed(pace);
    }
    playback.set_paused(transport.frozen || menu.page() == Some(Page::Paused));
    playback.set_speed(SPEEDS[transport.speed])
}

fn limit_frame(playing: Playing, fixed: Res<Time<Fixed>>, mut time: ResMut<Time<Virtual>>) {
    let longest = if playing.sandbox() { LONGEST_SANDBOX_FRAME } else { LONGEST_FRAME };
    time.set_max_delta(longest.min(fixed.timestep() * MAX_STEPS_PER_FRAME).max(fixed.timestep()));
}

fn list_keys(controls: Controls, playing: Playing, (menu, memory): (Res<Menu>, Res<Memory>), mut hints: ResMut<Hints>) {
    let pad = controls.on_gamepad();
    if let Some(page) = menu.page() {
        hints.clear();
        let inset = menu.layout.and_then(|layout| layout.hint_inset);
        hints.hidden = controls.on_touch() || inset.is_none();
        hints.inset = inset.unwrap_or(0.0);
        hints.add(if pad { &["D-pad"][..] } else { &["Up", "Down"] }.iter().copied(), "choose");
        if matches!(page, Page::Setup(_)) && !pad {
            hints.add(["Left", "Right"], "change");
        }
        hints.add([if pad { "A" } else { "Enter" }], "select");
        if page.back_action().is_some() {
            hints.add([if pad { "B" } else { "Esc" }], "back");
        }
    } else {
        let offline = playing.online.is_none();
        if offline {
            hints.add(controls.labels(&["pause"]), "pause");
        }
        if playing.sandbox() {
            hints.add(controls.labels(&["step"]), "step");
            hints.add(controls.labels(&["slow"]), "slow");
        }
        for action in ["restart", "debug", "menu"].into_iter().skip(usize::from(!offline)) {
            hints.add(controls.labels(&[action]), action);
        }
    }
    if !menu.takes_typing() {
        hints.add(controls.labels(&["mute"]), if memory.is_on(SOUND) { "mute" } else { "unmute" });
    }
}

fn show_badge(transport: Res<Transport>, playing: Playing, badge: Single<(&mut Text, &mut Visibility), With<Badge>>) {
    let (mut text, mut visibility) = badge.into_inner();
    // In a replay, the timeline shows the speed.
    let words = transport.pace().filter(|_| playing.replay.is_none()).unwrap_or_default();
    visibility.set_if_neq(if words.is_empty() { Visibility::Hidden } else { Visibility::Inherited });
    theme::set_text(&mut text, words);
}

/// The title follows the game, so that it can be read from a task bar or by a screen reader.
fn name_window(
    playing: Playing,
    menu: Res<Menu>,
    (time, fixed): (Res<Time<Virtual>>, Res<Time<Fixed>>),
    mut window: Single<&mut Window>,
) {
    let mut title = String::from(TITLE);
    if let Some(game) = playing.catalogue.entry(**playing.screen) {
        title = format!("{title} - {}", game.name);
    }
    if let Some(score) = &playing.session.score {
        title = format!("{title} {}", score.iter().map(u32::to_string).collect::<Vec<_>>().join(":"));
    }
    if playing.replay.is_some() {
        title = format!("{title}, replay at {}", timeline::clock(playing.session.steps, &fixed));
    }
    // A host who is waiting may well be in another window.
    if let Some(Page::Caller(caller)) = menu.page() {
        title = format!("{title} - {} is calling", caller.ip().to_canonical());
    }
    if time.is_paused() {
        title += " (paused)";
    }
    if window.title != title {
        window.title = title;
    }
}
