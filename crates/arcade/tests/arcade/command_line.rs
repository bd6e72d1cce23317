use crate::{Home, scene};
use serde_json::{Value, json};

pub fn report(home: &Home, arguments: &str) -> Value {
    let output = home.arcade(arguments).arg("--headless").output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert_eq!(output.stdout.iter().filter(|&&byte| byte == b'\n').count(), 1);
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn bots_play_to_eleven_and_the_seed_decides_how() {
    let home = Home::new();
    for rules in ["classic", "match"] {
        let play = |seed| report(&home, &format!("volleyball --rules {rules} --bots 1,2 --seed {seed}"));
        let first = play(1);
        assert!(first["score"].as_array().unwrap().contains(&json!(11)), "{first}");
        assert_eq!(first, play(1));
        assert_ne!(first["hash"], play(2)["hash"]);
    }
}

#[test]
fn a_sandbox_runs_for_its_steps_and_has_no_score() {
    let result = report(&Home::new(), "--steps 120 bounce --balls 40");
    assert_eq!((&result["score"], &result["steps"]), (&Value::Null, &json!(120)));
}

#[test]
fn a_scene_ends_as_it_does_without_bevy() {
    fn hash<D: bevy_carom::carom::Dim>(mut scene: carom_scene::Loaded<D>) -> String {
        let dt = scene.dt();
        (0..scene.steps()).for_each(|_| scene.world_mut().step(dt).unwrap());
        format!("{:016x}", scene.world().state_hash())
    }
    let home = Home::new();
    for (dimensions, hz) in [(2, 60), (3, 120), (2, 240)] {
        let text = scene(dimensions).replace("duration", &format!("hz: {hz}, duration"));
        let hash = match carom_scene::Scene::load(home.write("drop.ron", text)).unwrap() {
            carom_scene::Scene::D2(scene) => hash(scene),
            carom_scene::Scene::D3(scene) => hash(scene),
            _ => unreachable!(),
        };
        assert_eq!(report(&home, "scene drop.ron"), json!({"score": null, "steps": hz, "hash": hash}));
    }
}

#[test]
#[cfg(feature = "window")]
fn unused_names_are_only_a_warning() {
    let home = Home::new();
    home.write("keys.ron", include_str!("../fixtures/every_form.ron"));
    let output = home.arcade("--check-bindings keys.ron").output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("does not use the axis \"wheel\""));
}

#[test]
fn bad_input_gets_status_2_and_its_cause() {
    let home = Home::new();
    home.write("keys.ron", "(axes: {\n left_player: (pos: Key(Nope), neg: Key(A)) })");
    home.write("bad.ron", scene(2).replace("0.3", "-0.3"));
    let mut cases = vec![
        ("volleyball --bots 0,4", "not 1, 2, 3"),
        ("volleyball --bots 2", "expected two"),
        ("volleyball --rules beach", "classic"),
        ("bounce --balls 10001", "10000"),
        ("scene bad.ron", "radius"),
        ("--headless", "needs a game"),
        ("bounce --steps 5", "--headless"),
        ("bounce --frames 5", "--screenshot"),
        ("bounce --headless --screenshot a.png", "needs a window"),
    ];
    if cfg!(feature = "window") {
        cases.extend([
            (
                "--check-bindings keys.ron",
                "keys.ron: line 2, column 29: axes.left_player.pos.key: unknown key \"Nope\"",
            ),
            ("--check-bindings none.ron", "none.ron: cannot be read"),
            ("volleyball --headless --bindings keys.ron", "line 2"),
            ("bounce --screenshot a.jpg", ".png"),
            ("bounce --screenshot none/a.png", "no such folder"),
        ]);
        cases.extend(cfg!(target_os = "linux").then_some(("bounce", "no display")));
    } else {
        cases.extend([("bounce", "needs --headless"), ("--check-bindings keys.ron", "reads no bindings")]);
    }
    for (arguments, cause) in cases {
        home.assert_refuses(arguments, cause);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_or_a_full_disk_ends_cleanly() {
    let (home, full) = (Home::new(), || std::fs::File::create("/dev/full").unwrap());
    let play = || home.arcade("bounce --headless --steps 1");
    let (_, unread) = std::io::pipe().unwrap();
    let output = play().stdout(unread).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let output = play().stdout(full()).output().unwrap();
    assert!(output.status.code() == Some(1) && output.stderr.starts_with(b"error: cannot print"), "{output:?}");
    assert_eq!(play().stdout(full()).stderr(full()).status().unwrap().code(), Some(1));
}

#[test]
#[cfg(feature = "window")]
fn the_config_folder_is_the_one_named_in_the_environment() {
    let home = Home::new();
    home.write("carom/bindings.ron", "(axis: {})");
    // The bindings are read first. The bad name stops an arcade that has missed them from opening a window.
    home.assert_refuses("bounce --screenshot a.jpg", "bindings.ron: line 1");
}

#[test]
#[cfg(feature = "window")]
fn a_screenshot_replaces_only_a_png() {
    let home = Home::new();
    let path = home.write("notes.png", "notes");
    home.assert_refuses("bounce --screenshot notes.png", "it exists and is not a PNG picture");
    assert_eq!(std::fs::read(path).unwrap(), b"notes");
}

#[test]
fn a_body_set_aside_gives_status_3_after_the_result() {
    let home = Home::new();
    for (dimensions, gravity) in [(2, "(0, 1e12)"), (3, "(0, 1e12, 0)")] {
        let bodies = "[(gravity_scale: 1e6)]";
        home.write("a.ron", format!("(version: 1, dimensions: {dimensions}, gravity: {gravity}, bodies: {bodies})"));
        let output = home.arcade("scene a.ron --headless --steps 30").output().unwrap();
        assert!(output.status.code() == Some(3) && output.stderr.starts_with(b"error: a body"), "{output:?}");
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["steps"], 30);
    }
}
