//! The whole arcade with nothing drawn. Events are injected where winit and gilrs would put them.
//! Time passes only when a test says so.

use bevy::{
    audio::AudioPlugin,
    gilrs::GilrsPlugin,
    input::{
        ButtonState,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
            RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput, NativeKey},
        mouse::MouseButtonInput,
        touch::TouchPhase,
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin},
    time::TimeUpdateStrategy,
    window::{WindowEvent, WindowFocused, WindowResized, WindowResolution},
    winit::WinitPlugin,
};
use carom_arcade::{
    games,
    kit::{self, Clip, bindings::Bindings, saved::Store},
    rules::{
        app::{add_rules, run_schedules_serially},
        registry::Launch,
    },
};

/// Frames for a change to be laid out and shown.
const MOMENT: u32 = 3;
/// The steps in each frame of a wait. A frame costs far more than a step, and the arcade allows no more than these.
const STRIDE: u32 = 5;
/// Such frames after which something that is waited for will never come.
const PATIENCE: u32 = 400;

/// A window's size in logical pixels, and the physical pixels in each.
#[derive(Clone, Copy, Debug)]
pub struct Display(pub Vec2, pub f32);

pub const DESK: Display = Display(vec2(1280.0, 720.0), 1.0);
pub const UPRIGHT: Display = Display(vec2(390.0, 844.0), 3.0);
pub const ON_ITS_SIDE: Display = Display(vec2(844.0, 390.0), 2.0);

impl Display {
    fn resolution(self) -> WindowResolution {
        WindowResolution::from((self.0 * self.1).as_uvec2()).with_scale_factor_override(self.1)
    }
}

/// The mouse with its left button, or a finger.
#[derive(Clone, Copy, Debug)]
pub enum Tip {
    Mouse,
    Finger(u64),
}

pub const FINGER: Tip = Tip::Finger(0);

pub struct Booth {
    pub app: App,
    pub display: Display,
    window: Entity,
}

impl Booth {
    pub fn new(launch: Launch, display: Display) -> Self {
        Self::with_store(launch, display, Store::default())
    }

    pub fn with_store(launch: Launch, display: Display, store: Store) -> Self {
        let window = Window { resolution: display.resolution(), ..default() };
        let no_renderer = WgpuSettings { backends: None, ..default() };
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(RenderPlugin { render_creation: no_renderer.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<GilrsPlugin>()
            .disable::<AudioPlugin>()
            .disable::<LogPlugin>();
        let mut app = App::new();
        // Cameras and lights expect the second even with no renderer.
        app.add_plugins((plugins, SyncWorldPlugin)).init_asset::<Clip>();
        add_rules(&mut app, games::ALL, launch, 1);
        kit::add_arcade(&mut app, games::ALL, Bindings::defaults(games::ALL), store, false);
        run_schedules_serially(&mut app);
        app.finish();
        app.cleanup();
        let window = app.world_mut().query_filtered::<Entity, With<Window>>().single(app.world()).unwrap();
        let mut booth = Self { app, display, window };
        booth.focus(true);
        booth
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn title(&self) -> &str {
        &self.app.world().get::<Window>(self.window).unwrap().title
    }

    fn frame(&mut self, steps: u32) {
        self.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(steps)).update();
    }

    /// Lets the time of so many steps pass.
    pub fn run(&mut self, steps: u32) {
        (0..steps / STRIDE).for_each(|_| self.frame(STRIDE));
        (0..steps % STRIDE).for_each(|_| self.frame(1));
    }

    #[track_caller]
    pub fn run_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let came = (0..PATIENCE).any(|_| {
            self.run(STRIDE);
            is_done(self)
        });
        assert!(came, "it never happened");
    }

    /// Bevy sends each of a window's events both alone and in a list of all.
    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, event: M) {
        self.app.world_mut().write_message(event.clone());
        self.app.world_mut().write_message::<WindowEvent>(event.into());
    }

    pub fn focus(&mut self, focused: bool) {
        self.send(WindowFocused { window: self.window, focused });
        self.run(MOMENT);
    }

    pub fn change_to(&mut self, display: Display) {
        self.display = display;
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().resolution = display.resolution();
        self.send(WindowResized { window: self.window, width: display.0.x, height: display.0.y });
        self.run(MOMENT);
    }

    pub fn key(&mut self, key_code: KeyCode, state: ButtonState) {
        let logical_key = Key::Unidentified(NativeKey::Unidentified);
        self.send(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: self.window });
        self.run(MOMENT);
    }

    pub fn press(&mut self, key: KeyCode) {
        self.key(key, ButtonState::Pressed);
        self.key(key, ButtonState::Released);
    }

    /// One event of a pointer, and one frame.
    pub fn point(&mut self, tip: Tip, phase: TouchPhase, position: Vec2) {
        let window = self.window;
        if let Tip::Finger(id) = tip {
            self.send(TouchInput { phase, position, window, force: None, id });
        } else {
            self.send(CursorMoved { window, position, delta: None });
            if phase != TouchPhase::Moved {
                let state = if phase == TouchPhase::Started { ButtonState::Pressed } else { ButtonState::Released };
                self.send(MouseButtonInput { button: MouseButton::Left, state, window });
            }
        }
        self.run(1);
    }

    /// Comes down, and moves in a straight line without lifting.
    pub fn stroke(&mut self, tip: Tip, from: Vec2, to: Vec2) {
        self.point(tip, TouchPhase::Started, from);
        for share in [0.25, 0.5, 0.75, 1.0] {
            self.point(tip, TouchPhase::Moved, from.lerp(to, share));
        }
    }

    pub fn drag(&mut self, tip: Tip, from: Vec2, to: Vec2) {
        self.stroke(tip, from, to);
        self.point(tip, TouchPhase::Ended, to);
        self.run(MOMENT);
    }

    pub fn tap(&mut self, tip: Tip, at: Vec2) {
        self.point(tip, TouchPhase::Started, at);
        self.point(tip, TouchPhase::Ended, at);
        self.run(MOMENT);
    }

    #[track_caller]
    pub fn tap_on(&mut self, tip: Tip, words: &str) {
        let at = self.find(words).center();
        self.tap(tip, at);
    }

    pub fn plug_in(&mut self) -> Entity {
        let pad = self.app.world_mut().spawn_empty().id();
        self.connect(pad, GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None });
        pad
    }

    pub fn connect(&mut self, pad: Entity, connection: GamepadConnection) {
        self.app.world_mut().write_message(GamepadConnectionEvent::new(pad, connection));
        self.run(MOMENT);
    }

    pub fn tilt(&mut self, pad: Entity, axis: GamepadAxis, value: f32) {
        self.app.world_mut().write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(pad, axis, value)));
        self.run(MOMENT);
    }

    pub fn squeeze(&mut self, pad: Entity, button: GamepadButton, value: f32) {
        let event = RawGamepadButtonChangedEvent::new(pad, button, value);
        self.app.world_mut().write_message(RawGamepadEvent::Button(event));
        self.run(MOMENT);
    }

    pub fn push(&mut self, pad: Entity, button: GamepadButton) {
        self.squeeze(pad, button, 1.0);
        self.squeeze(pad, button, 0.0);
    }
}
