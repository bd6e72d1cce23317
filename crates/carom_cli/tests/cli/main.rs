//! Tests of the `carom` binary, run as a user runs it.

mod checkpoint;
mod features;
mod outputs;
mod plot;
mod run;
mod scenes;
mod schema;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A ball that meets the floor at (1.025, 0) after 0.205 s, within the thirteenth of 30 steps.
const BOUNCE: &str = r#"(version: 1, dimensions: 2, gravity: (0, 0), duration: 0.5, bodies: [
    (name: "floor", kind: Static, position: (0, -0.5), colliders: [(shape: Box(size: (20, 1)))]),
    (name: "ball", position: (0, 1.125), velocity: (5, -5),
        colliders: [(shape: Ball(radius: 0.1), mass: 2, friction: 0, restitution: 1)]),
])"#;

/// A shot crosses a sensor, a cord snaps, a spring holds and a press crushes a nut.
const WORKSHOP: &str = r#"(version: 1, dimensions: 2, duration: 0.4, bodies: [
    (name: "floor", kind: Static, colliders: [(shape: HalfSpace)]),
    (name: "goal", kind: Static, position: (2, 3), colliders: [(shape: Box(size: (1, 1)), sensor: true)]),
    (name: "shot", position: (0, 3), velocity: (10, 0), gravity_scale: 0, colliders: [(shape: Ball(radius: 0.1))]),
    (name: "lamp", position: (0, 2), colliders: [(shape: Ball(radius: 0.1), mass: 1)]),
    (name: "bob", position: (1, 1), colliders: [(shape: Ball(radius: 0.1), mass: 1)]),
    (name: "nut", position: (4, 0.25), colliders: [(shape: Box(size: (0.5, 0.5)))]),
    (name: "press", kind: Kinematic, position: (4, 1.1), velocity: (0, -0.5), colliders: [(shape: Box(size: (1, 1)))]),
], joints: [
    Rod(name: "cord", a: "floor", b: "lamp", anchor_a: (0, 2.5), anchor_b: (0, 2), break_force: 5),
    Spring(a: "floor", b: "bob", anchor_a: (1, 2), anchor_b: (1, 1), stiffness: 100),
])"#;

/// A scene file in a folder of its own.
struct Desk(TempDir);

impl Desk {
    fn with(scene: &str) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        std::fs::write(desk.path("scene.ron"), scene).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn carom(&self, line: &str) -> Command {
        carom(self.0.path(), line)
    }
}

fn carom(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
    command.current_dir(folder).args(line.split_whitespace());
    command
}

/// The output of a command that must succeed without a warning.
#[track_caller]
fn output(mut command: Command) -> String {
    let done = command.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&done.stderr), "", "{command:?}");
    assert!(done.status.success(), "{command:?}");
    String::from_utf8(done.stdout).unwrap()
}

#[track_caller]
fn assert_fails(done: Output, status: i32, words: &str) {
    let message = String::from_utf8_lossy(&done.stderr);
    assert_eq!(done.status.code(), Some(status), "{message}");
    assert!(message.contains(words), "{message}");
    assert_eq!(done.stdout, b"");
}

fn parse_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

fn events(lines: &[Value]) -> Vec<&Value> {
    let lists = lines.iter().map(|line| line["events"].as_array().unwrap());
    lists.flatten().collect()
}

/// `value` is a number or a list of them.
#[track_caller]
fn assert_near(value: &Value, want: &[f64], tolerance: f64) {
    let got = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let near = |(got, want): (&Value, &f64)| (got.as_f64().unwrap() - want).abs() <= tolerance;
    let holds = got.len() == want.len() && got.iter().zip(want).all(near);
    assert!(holds, "got {value}, want {want:?}");
}

#[test]
fn check_reports_each_file() {
    let desk = Desk::with(BOUNCE);
    let good = "scene.ron: ok; 2D, 2 bodies (1 static), 30 steps at 60 Hz\n";
    assert_eq!(output(desk.carom("check scene.ron")), good);

    let done = desk.carom("check absent.ron scene.ron").output().unwrap();
    assert_eq!((done.status.code(), &*done.stdout), (Some(2), good.as_bytes()));
    assert!(done.stderr.starts_with(b"error: absent.ron: cannot be read"));
}

#[test]
fn every_command_refuses_a_bad_scene_with_status_2() {
    let desk = Desk::with(&BOUNCE.replace("radius: 0.1", "radius: -1"));
    for line in ["run scene.ron --format jsonl", "plot scene.ron -o -", "check scene.ron"] {
        let place = r#"scene.ron: body "ball": colliders[0].radius: "#;
        assert_fails(desk.carom(line).output().unwrap(), 2, place);
    }
}

#[test]
fn a_bad_joint_is_named_with_its_file_and_field() {
    let desk = Desk::with(&WORKSHOP.replace(r#"b: "lamp""#, r#"b: "lump""#));
    let place = r#"scene.ron: joint "cord": b: no body is named "lump""#;
    assert_fails(desk.carom("run scene.ron --format jsonl").output().unwrap(), 2, place);
}

#[test]
fn a_bad_flag_is_named() {
    let desk = Desk::with(BOUNCE);
    for (line, words) in [
        ("run scene.ron --every 0", "--every"),
        ("run scene.ron --threads 0", "--threads"),
        ("run scene.ron --duration -1", "--duration: must be 0 or more"),
        ("run scene.ron --duration NaN", "--duration: must be 0 or more"),
        ("plot scene.ron -o scene.ron", "must end in .svg"),
        ("plot scene.ron -o - --trace bal", "no body of that name"),
        ("plot scene.ron -o - --trace floor", "static"),
    ] {
        assert_fails(desk.carom(line).output().unwrap(), 2, words);
    }
}
