//! Fluids, fields, nets, limits and contacts, from scene files.

use crate::{Desk, assert_fails, assert_near, output, parse_lines};

const YARD: &str = r#"(version: 1, dimensions: 2, duration: 8, bodies: [
    (name: "floor", kind: Static, colliders: [(shape: Box(size: (2, 1)))]),
    (name: "crate", position: (0, 1), colliders: [(shape: Box(size: (1, 1)), mass: 2)]),
    (name: "pond", kind: Static, position: (10, -5), colliders: [(shape: Box(size: (4, 10)), fluid: (density: 4, drag: 9))]),
    (name: "raft", position: (10, 0), colliders: [(shape: Box(size: (2, 0.4)))], can_sleep: false),
    (name: "lift", kind: Static, position: (20, 0), colliders: [(shape: Ball(radius: 1), force_field: (acceleration: (0, 9.81)))]),
    (name: "held", position: (20, 0), colliders: [(shape: Ball(radius: 0.1))]),
    (name: "ghost", position: (0, 3), max_speed: 2, colliders: [(shape: Ball(radius: 0.1), enabled: false)]),
    (name: "spare", position: (30, 0), enabled: false),
], nets: [
    (name: "cord", shape: Rope(from: (5, 0), to: (5, -1)), mesh: 0.25, holder: "floor"),
])"#;

#[test]
fn a_scene_reaches_each_feature() {
    let lines = parse_lines(&output(Desk::with(YARD).carom("run scene.ron --format jsonl --every 1000 --contacts")));
    let (bodies, contacts) = (&lines[1]["bodies"], lines[1]["contacts"].as_array().unwrap());
    assert_near(&bodies["raft"]["position"], &[10.0, 0.1], 1e-3);
    assert_eq!(bodies["raft"]["asleep"], false);
    assert_near(&bodies["held"]["position"], &[20.0, 0.0], 1e-4);
    assert_near(&bodies["ghost"]["velocity"], &[0.0, -2.0], 1e-6);
    assert_near(&bodies["spare"]["position"], &[30.0, 0.0], 0.0);
    assert_near(&bodies["cord.4"]["position"], &[5.0, -1.0], 1e-2);

    assert_eq!((contacts.len(), &contacts[0]["a"], &contacts[0]["b"]), (1, &"floor".into(), &"crate".into()));
    assert_near(&contacts[0]["point"], &[0.0, 0.5], 1e-2);
    assert_near(&contacts[0]["normal"], &[0.0, 1.0], 1e-6);
    assert_near(&contacts[0]["force"], &[0.0, 2.0 * 9.81], 0.1);
}

#[test]
fn a_plot_shows_fluids_fields_and_contacts() {
    let picture = output(Desk::with(YARD).carom("plot scene.ron -o - --contacts"));
    crate::plot::assert_well_formed(&picture);
    for words in [r#"id="fluids""#, "field or current", "contact"] {
        assert!(picture.contains(words), "{words}");
    }
}

#[test]
fn mistakes_are_named() {
    for (old, new, words) in [
        ("drag: 9", "drag: -9", r#"body "pond": colliders[0].fluid.drag: must be at least"#),
        ("(0, 9.81)", "(0, 9.81, 0)", "colliders[0].force_field.acceleration: "),
        ("max_speed: 2", "max_speed: -2", r#"body "ghost": max_speed: "#),
        ("mesh: 0.25", "mesh: 1e-7", "nets[0].mesh: must make at most"),
        (r#"holder: "floor""#, r#"holder: "flour""#, r#"nets[0].holder: no body is named "flour""#),
    ] {
        assert_fails(Desk::with(&YARD.replace(old, new)).carom("run scene.ron").output().unwrap(), 2, words);
    }
    assert_fails(Desk::with(YARD).carom("run scene.ron --contacts").output().unwrap(), 2, "needs --format jsonl");
}
