//! `--save` and `--resume`.

use std::fs;
use std::process::Stdio;

use carom::d2::{Snapshot, World};

use crate::{BOUNCE, Desk, WORKSHOP, assert_fails, assert_near, output, parse_lines};

#[test]
fn a_run_in_three_parts_prints_what_an_unbroken_one_does() {
    let desk = Desk::with(WORKSHOP);
    let run = |flags: &str| output(desk.carom(&format!("run scene.ron --format jsonl --every 3 {flags}")));
    let mut joined = run("--duration 0 --save state");
    for flags in ["--duration 0.2 --save state --threads 2", "--save state --simd off"] {
        let part = run(&format!("--resume state {flags}"));
        let (first, rest) = part.split_once('\n').unwrap();
        let (state, events) = first.split_once(r#""events":"#).unwrap();
        assert!(joined.lines().last().unwrap().starts_with(state) && events == "[]}", "{first}");
        joined += rest;
    }
    assert_eq!(joined, run(""));
    assert_eq!(run("--resume state").lines().count(), 1);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[test]
fn a_run_resumes_after_its_mesh_files_are_gone() {
    let scene = r#"(version: 1, dimensions: 3, duration: 1, bodies: [
        (kind: Static, colliders: [(shape: Mesh(file: "floor.obj"))]),
        (name: "top", position: (0, 2, 0), colliders: [(shape: Polyhedron(file: "top.obj"))]),
    ])"#;
    let desk = Desk::with(scene);
    fs::write(desk.path("floor.obj"), "v -9 1 -9\nv -9 1 9\nv 9 1 9\nv 9 1 -9\nf 1 2 3 4").unwrap();
    fs::write(desk.path("top.obj"), "v 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4").unwrap();
    let end = |flags: &str| parse_lines(&output(desk.carom(&format!("run scene.ron --format jsonl {flags}")))).pop();
    let whole = end("").unwrap();
    assert_near(&whole["bodies"]["top"]["position"], &[0.0, 1.0, 0.0], 0.01);
    end("--duration 0.2 --save state");
    ["floor.obj", "top.obj"].into_iter().for_each(|name| fs::remove_file(desk.path(name)).unwrap());
    end("--resume state --duration 0.3 --save state");
    assert_eq!(end("--resume state").unwrap(), whole);

    assert_fails(desk.carom("run scene.ron").output().unwrap(), 2, r#"file: "floor.obj": cannot be read"#);
    fs::write(desk.path("scene.ron"), scene.replace("(0, 2, 0)", "(0, 3, 0)")).unwrap();
    assert_fails(desk.carom("run scene.ron --resume state").output().unwrap(), 2, "another scene");
}

#[test]
fn every_format_resumes_in_a_scene_that_was_only_retyped() {
    let desk = Desk::with(&BOUNCE.replace("duration: 0.5", "duration: 0.25 /* short */"));
    output(desk.carom("run scene.ron --save state"));
    fs::write(desk.path("scene.ron"), BOUNCE).unwrap();
    let (whole, part) =
        (desk.carom("run scene.ron --format csv"), desk.carom("run scene.ron --format csv --resume state"));
    let (whole, part) = (output(whole), output(part));
    assert!(part.lines().eq(whole.lines().take(1).chain(whole.lines().skip(16))), "{part}");
    let summary = output(desk.carom("run scene.ron --resume state"));
    assert!(summary.contains("resumed at step 15"), "{summary}");
    assert_eq!(summary.lines().last(), output(desk.carom("run scene.ron")).lines().last());
}

#[test]
fn an_unfit_snapshot_is_refused_and_nothing_is_written() {
    let desk = Desk::with(BOUNCE);
    output(desk.carom("run scene.ron --save good"));
    let good = fs::read(desk.path("good")).unwrap();
    let refused = |scene: &str, file: &str, words: &str| {
        fs::write(desk.path("scene.ron"), scene).unwrap();
        let done = desk.carom(&format!("run scene.ron --format jsonl --resume {file} --save good")).output().unwrap();
        assert!(done.stderr.starts_with(format!("error: cannot resume from {file}: ").as_bytes()));
        assert_fails(done, 2, words);
        assert!(fs::read(desk.path("good")).unwrap() == good);
    };
    let flipped = |at: usize| [&good[..at], &[good[at] ^ 4], &good[at + 1..]].concat();
    for (bytes, words) in [
        (Vec::new(), "empty"),
        (BOUNCE.into(), "not one of Carom"),
        (good[..good.len() / 2].to_vec(), "damaged"),
        (flipped(good.len() / 2), "damaged"),
        (flipped(8), "newer"),
    ] {
        fs::write(desk.path("bad"), bytes).unwrap();
        refused(BOUNCE, "bad", words);
    }
    fs::File::create(desk.path("huge")).unwrap().set_len(Snapshot::MOST_BYTES as u64 + 1).unwrap();
    refused(BOUNCE, "huge", "larger than the limit");
    refused(BOUNCE, "absent", "os error");
    refused("(version: 1, dimensions: 3)", "good", "2D");
    refused(WORKSHOP, "good", "another scene");
    for (old, new) in [("mass: 2", "mass: 3"), ("\"ball\"", "\"bead\""), ("duration", "hz: 120, duration")] {
        refused(&BOUNCE.replace(old, new), "good", "another scene");
    }
    refused(&BOUNCE.replace("duration: 0.5", "duration: 0.1"), "good", "at step 30, but this run ends at step 6");
}

#[test]
fn a_bad_place_to_save_is_found_before_the_run() {
    let desk = Desk::with(BOUNCE);
    for (path, status, words) in [
        ("no/state", 1, "cannot write no/state"),
        (".", 1, "cannot write ."),
        ("./scene.ron", 2, "is not a snapshot"),
        ("-", 2, "must be a file"),
    ] {
        assert_fails(desk.carom(&format!("run scene.ron --format csv --save {path}")).output().unwrap(), status, words);
    }
}

#[test]
fn a_closed_pipe_does_not_lose_the_snapshot() {
    let desk = Desk::with(BOUNCE);
    let mut command = desk.carom("run scene.ron --format jsonl --duration 100 --save state");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    let resumed = output(desk.carom("run scene.ron --format jsonl --duration 100 --resume state"));
    assert!(resumed.starts_with(r#"{"step":6000,"#), "{resumed}");
}

/// [`BOUNCE`] after 0.1 s. It holds for any later simulation. Never save it again to make a test pass.
const FORMAT_1: &[u8] = include_bytes!("../fixtures/format_1.snapshot");

#[track_caller]
fn assert_resumes(desk: &Desk) {
    let lines = parse_lines(&output(desk.carom("run scene.ron --format jsonl --every 100 --resume state")));
    assert_eq!([&lines[0]["step"], &lines[1]["step"]], [6, 30]);
    assert_near(&lines[1]["bodies"]["ball"]["position"], &[2.5, 1.575], 1e-5);
}

#[test]
fn a_file_of_format_1_resumes() {
    let desk = Desk::with(BOUNCE);
    fs::write(desk.path("state"), FORMAT_1).unwrap();
    assert_resumes(&desk);
}

#[test]
fn a_file_of_another_simulation_version_is_known_by_its_names_and_rate() {
    let desk = Desk::with(BOUNCE);
    // Version 1 would have stamped each body with its own number and another hash.
    let mut world = World::new(Default::default());
    world.restore(&Snapshot::from_bytes(FORMAT_1).unwrap());
    for (body, stamp) in world.bodies().map(|body| (body.id(), body.user_data())).collect::<Vec<_>>() {
        world.body_mut(body).unwrap().set_user_data(0x01ab_cdef << 32 | stamp & 0xffff_ffff);
    }
    let mut bytes = world.snapshot().to_bytes();
    bytes[12..16].copy_from_slice(&1_u32.to_le_bytes());
    carom_fuzz::repair_checksum(&mut bytes);
    fs::write(desk.path("state"), bytes).unwrap();
    assert_resumes(&desk);

    // Saved again, it is of this version, and is held to the scene's hash.
    output(desk.carom("run scene.ron --resume state --save again"));
    for (old, new, file) in
        [("\"ball\"", "\"bead\"", "state"), ("duration", "hz: 120, duration", "state"), ("mass: 2", "mass: 3", "again")]
    {
        fs::write(desk.path("scene.ron"), BOUNCE.replace(old, new)).unwrap();
        assert_fails(desk.carom(&format!("run scene.ron --resume {file}")).output().unwrap(), 2, "another scene");
    }
}
