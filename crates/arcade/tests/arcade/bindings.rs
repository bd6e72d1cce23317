use crate::{Home, fuzz::fuzz_file, ways_to_save};
use bevy::{ecs::system::RunSystemOnce, prelude::*};
use carom_arcade::{
    games::ALL,
    kit::bindings::{Bindings, Devices, Pads},
};

const EVERY_FORM: &str = include_str!("../fixtures/every_form.ron");
const RELEASED: &str = include_str!("../fixtures/released_bindings.ron");

#[derive(Default)]
struct Desk {
    keys: ButtonInput<KeyCode>,
    mouse: ButtonInput<MouseButton>,
    motion: Vec2,
    wheel: Vec2,
    pad: Gamepad,
}

impl Desk {
    fn holding(keys: &[KeyCode]) -> Self {
        let mut desk = Self::default();
        keys.iter().for_each(|&key| desk.keys.press(key));
        desk
    }

    fn read<T>(&self, ask: impl Fn(&Devices) -> T) -> T {
        let Self { keys, mouse, motion, wheel, pad } = self;
        ask(&Devices { keys, mouse, motion: *motion, wheel: *wheel, pads: &[Some(pad)] })
    }

    fn axis(&self, name: &str) -> f32 {
        self.read(|devices| Bindings::parse(EVERY_FORM).unwrap().axis(name, devices))
    }

    fn is_down(&self, name: &str) -> bool {
        self.read(|devices| Bindings::parse(EVERY_FORM).unwrap().is_down(name, devices))
    }
}

#[test]
fn two_keys_make_an_axis() {
    use KeyCode::*;
    for (keys, value) in [(&[][..], 0.0), (&[KeyL], 1.0), (&[KeyJ], -1.0), (&[KeyJ, KeyL], 0.0)] {
        assert_eq!(Desk::holding(keys).axis("tagged"), value);
    }
    assert_eq!(Desk::holding(&[ArrowDown]).axis("untagged"), -1.0);
}

#[test]
fn a_stick_is_rescaled_beyond_its_dead_zone() {
    let mut desk = Desk::default();
    for (pushed_up, value) in [(0.15, 0.0), (0.6, 0.5), (-1.0, -1.0)] {
        desk.pad.analog_mut().set(GamepadAxis::RightStickY, pushed_up);
        assert!((desk.axis("stick") - value).abs() < 1e-6);
    }
    desk.pad.analog_mut().set(GamepadButton::LeftTrigger2, 0.25);
    assert_eq!(desk.axis("trigger"), 0.25);
}

#[test]
fn the_mouse_is_scaled_and_the_greatest_member_wins() {
    let mut desk = Desk { motion: vec2(25.0, -25.0), wheel: vec2(1.0, 2.0), ..Desk::holding(&[KeyCode::KeyL]) };
    assert_eq!(["wheel", "clamped", "extended", "several"].map(|name| desk.axis(name)), [2.0, 1.0, -2.5, -2.5]);
    desk.motion.y = -5.0;
    assert_eq!(desk.axis("several"), 1.0);
}

/// Everything whose sign differs between versions 1 and 2, and the wheel's vertical axis, whose sign does not.
const SIGNS: &str = "axes: {
        look_x: Mouse(axis: X, radius: 1), look_y: Multiple([Mouse(axis: Y, radius: 1)]),
        left_player: MouseWheel(horizontal: true), zoom: MouseWheel(horizontal: false),
        right_player: (pos: MouseWheel(ScrollRight), neg: MouseWheel(ScrollLeft)),
    },
    actions: { pause: [[MouseWheel(ScrollLeft)]], mute: [[MouseWheel(ScrollRight)]] }";

#[test]
fn version_2_has_amethysts_signs_and_version_1_keeps_its_own() {
    // The mouse goes right and down. The wheel goes left and up, which winit makes positive.
    let desk = Desk { motion: Vec2::ONE, wheel: Vec2::ONE, ..default() };
    for (version, sign, warnings) in [("version: 2,", -1.0, 0), ("version: 1,", 1.0, 0), ("", 1.0, 1)] {
        let (bindings, told) = Bindings::parse(&format!("({version} {SIGNS})")).unwrap().over_defaults(ALL);
        let axes = ["look_x", "look_y", "left_player", "right_player", "zoom"];
        assert_eq!(desk.read(|devices| axes.map(|name| bindings.axis(name, devices))), [sign, sign, sign, sign, 1.0]);
        let down = desk.read(|devices| ["pause", "mute"].map(|name| bindings.is_down(name, devices)));
        assert_eq!(down, [sign < 0.0, sign > 0.0]);
        assert!(told.len() == warnings && told.iter().all(|warning| warning.contains("version: 2")), "{told:?}");
    }
}

#[test]
fn version_1_becomes_version_2_by_inverting_and_swapping() {
    let upgraded = SIGNS.replace("radius", "invert: true, radius").replace("true), zoom", "true, invert: true), zoom");
    let upgraded = upgraded.replace("Left", "@").replace("Right", "Left").replace('@', "Right");
    assert_eq!(
        Bindings::parse(&format!("(version: 2, {upgraded})")),
        Bindings::parse(&format!("(version: 1, {SIGNS})"))
    );
}

#[test]
fn an_action_needs_all_of_one_list() {
    use KeyCode::*;
    assert!(Desk::holding(&[KeyP]).is_down("chord"));
    assert!(Desk::holding(&[ShiftLeft, Escape]).is_down("chord"));
    assert!(!Desk::holding(&[Escape]).is_down("chord"));
    assert!(!Desk::holding(&[KeyP]).is_down("unbound"));
}

#[test]
fn every_kind_of_button_works() {
    use KeyCode::*;
    for (action, keys) in
        [("Numbers", &[Digit1, Numpad0, NumpadAdd, NumpadSubtract][..]), ("editing", &[Enter, Backspace, KeyZ])]
    {
        assert!(keys.iter().all(|&key| Desk::holding(&[key]).is_down(action)));
    }
    assert!(cfg!(target_os = "macos") || Desk::holding(&[KeyA]).is_down("scanned"));
    assert!(Desk { wheel: Vec2::NEG_Y, ..default() }.is_down("pointer"));
    assert!(!Desk { wheel: Vec2::Y, ..default() }.is_down("pointer"));
    let mut desk = Desk::default();
    desk.mouse.press(MouseButton::Middle);
    desk.pad.digital_mut().press(GamepadButton::LeftTrigger);
    assert!(desk.is_down("pointer") && desk.is_down("pad"));
}

#[test]
fn unplugging_a_gamepad_leaves_the_others_with_their_players() {
    fn players(pads: Res<Pads>, gamepads: Query<&Gamepad>) -> [f32; 2] {
        let (keys, mouse, pads) = (default(), default(), pads.by_id(&gamepads));
        let devices = Devices { keys: &keys, mouse: &mouse, motion: Vec2::ZERO, wheel: Vec2::ZERO, pads: &pads };
        ["left_player", "right_player"].map(|name| Bindings::defaults(ALL).axis(name, &devices))
    }
    let mut app = App::new();
    app.init_resource::<Pads>().add_systems(Update, Pads::assign_ids);
    let [first, second, third] = [(); 3].map(|()| app.world_mut().spawn_empty().id());
    // As Bevy does it: an unplugged gamepad keeps its entity. Each is known by the way that its stick is pushed.
    for (entity, stick, expected) in [
        (first, Some(-1.0), [-1.0, 0.0]),
        (second, Some(1.0), [-1.0, 1.0]),
        (first, None, [0.0, 1.0]),
        (second, None, [0.0, 0.0]),
        (second, Some(1.0), [0.0, 1.0]),
        (third, Some(-1.0), [-1.0, 1.0]),
        (first, Some(1.0), [-1.0, 1.0]),
    ] {
        let mut entity = app.world_mut().entity_mut(entity);
        entity.remove::<Gamepad>();
        if let Some(stick) = stick {
            entity
                .insert(Gamepad::default())
                .get_mut::<Gamepad>()
                .unwrap()
                .analog_mut()
                .set(GamepadAxis::LeftStickX, stick);
        }
        app.update();
        assert_eq!(app.world_mut().run_system_once(players).unwrap(), expected);
    }
}

#[test]
fn a_tap_within_one_frame_counts_once() {
    let (bindings, mut desk) = (Bindings::defaults(ALL), Desk::holding(&[KeyCode::KeyP]));
    desk.keys.release(KeyCode::KeyP);
    assert!(desk.read(|devices| bindings.was_pressed("pause", devices)));
    desk.keys.press(KeyCode::KeyP);
    desk.keys.clear();
    assert!(desk.read(|devices| bindings.is_down("pause", devices) && !bindings.was_pressed("pause", devices)));
}

#[test]
fn a_file_changes_only_what_it_names() {
    let text =
        r#"(axes: {"left_player": Emulated(pos: Key(R), neg: Key(E)), "lasers": MouseWheel(horizontal: false)})"#;
    let (bindings, warnings) = Bindings::parse(text).unwrap().over_defaults(ALL);
    let desk = Desk::holding(&[KeyCode::KeyR, KeyCode::KeyA, KeyCode::ArrowLeft]);
    assert_eq!(
        desk.read(|devices| ["left_player", "right_player"].map(|name| bindings.axis(name, devices))),
        [1.0, -1.0]
    );
    assert!(!desk.read(|devices| bindings.is_down("restart", devices)));
    assert_eq!(bindings.labels("left_player", false), ["E", "R"]);
    assert_eq!(bindings.labels("right_player", true), ["Left stick"]);
    assert!(matches!(&warnings[..], [unused, lost] if unused.contains("lasers") && lost.contains("restart")));
    assert_eq!(Bindings::defaults(ALL).over_defaults(ALL), (Bindings::defaults(ALL), Vec::new()));
}

#[test]
fn a_key_taken_in_one_game_is_still_free_in_another() {
    let text = r#"(axes: {"left_player": Emulated(pos: Key(Space), neg: Key(W))})"#;
    let (bindings, warnings) = Bindings::parse(text).unwrap().over_defaults(ALL);
    assert!(Desk::holding(&[KeyCode::Space]).read(|devices| bindings.is_down("bowl", devices)));
    assert!(matches!(&warnings[..], [lost] if lost.contains("left_jump")));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let home = Home::new();
    for bytes in ways_to_save(EVERY_FORM) {
        assert_eq!(Bindings::load(&home.write("INPUT.RON", bytes)).unwrap(), Bindings::parse(EVERY_FORM).unwrap());
    }
}

#[test]
fn an_error_gives_its_line_and_cause() {
    let cases = [
        ("Key(J)),\n        untagged", "Key(Jay)),\n        untagged", 5, "unknown key \"Jay\""),
        ("Key(Down)", "Key(Unidentified)", 8, "unknown key"),
        ("Key(Down)", "Kye(Down)", 8, "did you mean `Key`?"),
        ("Key(Down)", "Key(Up)", 9, "both Up"),
        ("dead_zone: 0.2", "dead_zone: 1.0", 10, "dead_zone"),
        ("dead_zone: 0.2", "dead_zone: NaN", 10, "dead_zone"),
        (
            "dead_zone: 0.2",
            "deadzone: 0.2",
            10,
            "axes.stick.controller.deadzone: unknown field; did you mean `dead_zone`?",
        ),
        ("RightY", "RightZ", 10, "RightZ"),
        ("radius: 10)])", "radius: 0)])", 17, "radius"),
        ("radius: 10.0", "radius: 1e-37", 14, "at least 0.001"),
        ("\"wheel\"", "tagged", 12, "bound twice"),
        ("\"unbound\": []", "\"unbound\": [[]]", 27, "empty list"),
        ("[[ScanCode(30)]]", "[ScanCode(30)]", 24, "expected"),
        ("Emulated", "Emulted", 5, "did you mean `Emulated`?"),
        ("pos: Key(ArrowUp)", "poss: Key(ArrowUp)", 7, "axes.untagged.poss: unknown field; did you mean `pos`?"),
        ("actions", "action", 20, "did you mean `actions`?"),
    ];
    for (good, bad, line, cause) in cases {
        let message = Bindings::parse(&EVERY_FORM.replace(good, bad)).unwrap_err().to_string();
        assert!(message.starts_with(&format!("line {line}, ")) && message.contains(cause), "{bad}: {message}");
    }
}

#[test]
fn absurd_files_are_refused() {
    let refusal = |text: String| Bindings::load(&Home::new().write("a.ron", text)).unwrap_err();
    assert!(refusal(EVERY_FORM.replace("version: 1", "version: 3")).contains("is version 3"));
    assert!(refusal(" ".repeat(300_000)).contains("limit"));
    assert!(refusal(String::new()).contains("empty"));
    assert!(refusal(format!("(axes: {{a: {}", "Multiple([".repeat(20_000))).contains("nested"));
}

#[test]
fn fuzz_bindings() {
    const AXES: [&str; 7] = ["tagged", "stick", "trigger", "wheel", "clamped", "extended", "several"];
    let (keys, mouse, mut pad) = (default(), default(), Gamepad::default());
    pad.analog_mut().set(GamepadAxis::RightStickY, 1.0);
    let devices =
        Devices { keys: &keys, mouse: &mouse, motion: Vec2::splat(500.0), wheel: Vec2::ONE, pads: &[Some(&pad)] };
    let texts = [EVERY_FORM, RELEASED];
    fuzz_file("bindings", 300, &texts, |path| {
        let bindings = Bindings::load(path)?;
        assert!(AXES.iter().all(|name| bindings.axis(name, &devices).is_finite()), "an axis is not finite");
        bindings.over_defaults(ALL).0.labels("left_player", false);
        Ok(())
    });
}

#[test]
fn the_released_defaults_open_whole_and_are_still_the_defaults() {
    assert_eq!(Bindings::parse(RELEASED).unwrap().over_defaults(ALL), (Bindings::defaults(ALL), Vec::new()));
}

#[test]
fn no_two_games_bind_the_same_name() {
    let games = ALL.iter().filter_map(|game| game.bindings).map(|text| Bindings::parse(text).unwrap());
    let names: usize = games.chain([Bindings::defaults(&[])]).map(|bindings| bindings.names().count()).sum();
    assert_eq!(Bindings::defaults(ALL).names().count(), names);
}
