//! `carom run` and its formats.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{BOUNCE, Desk, assert_near, events, output, parse_lines};

const SPINNER: &str = r#"(version: 1, dimensions: 3, duration: 0.1, bodies: [
    (name: "top", position: (1, 2, 3), velocity: (0.1, 5, 6), angular_velocity: (7, 8, 9),
        rotation: (0, 1, 0, 0), colliders: [(shape: Ball(radius: 1))]),
])"#;

fn trace(scene: &str, flags: &str) -> Vec<Value> {
    let line = format!("run scene.ron --format jsonl {flags}");
    parse_lines(&output(Desk::with(scene).carom(&line)))
}

fn table(scene: &str) -> Vec<csv::StringRecord> {
    let text = output(Desk::with(scene).carom("run scene.ron --format csv"));
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).from_reader(text.as_bytes());
    reader.into_records().map(Result::unwrap).collect()
}

#[test]
fn lines_come_at_step_0_every_nth_and_the_last() {
    for (flags, want) in [
        ("--every 15", &[0, 15, 30][..]),
        ("--every 14", &[0, 14, 28, 30]),
        ("--every 1000", &[0, 30]),
        ("--duration 0.05", &[0, 1, 2, 3]),
        ("--duration 0", &[0]),
    ] {
        let lines = trace(BOUNCE, flags);
        let steps: Vec<_> = lines.iter().flat_map(|line| line["step"].as_u64()).collect();
        assert_eq!(steps, want, "{flags}");
        for (line, step) in lines.iter().zip(steps) {
            assert_eq!(line["time"], step as f64 / 60.0);
        }
    }
}

#[test]
fn a_line_holds_every_body_that_is_not_static() {
    let flat = json!({"ball": {"position": [0.0, 1.125], "rotation": 0.0,
        "velocity": [5.0, -5.0], "angular_velocity": 0.0, "asleep": false}});
    assert_eq!(trace(BOUNCE, "")[0]["bodies"], flat);
    let solid = json!({"top": {"position": [1.0, 2.0, 3.0], "rotation": [0.0, 1.0, 0.0, 0.0],
        "velocity": [0.1, 5.0, 6.0], "angular_velocity": [7.0, 8.0, 9.0], "asleep": false}});
    assert_eq!(trace(SPINNER, "")[0]["bodies"], solid);
}

#[test]
fn a_bounce_between_lines_is_reported_at_its_own_time() {
    let lines = trace(BOUNCE, "--every 20");
    let events = events(&lines[1..2]);
    let kinds: Vec<_> = events.iter().map(|event| &event["kind"]).collect();
    assert_eq!(kinds, ["contact_begin", "impact", "contact_end"]);
    for event in &events {
        assert_near(&event["time"], &[0.205], 1e-5);
    }
    let impact = events[1];
    let up = if impact["a"] == "floor" { 1.0 } else { -1.0 };
    assert_near(&impact["normal"], &[0.0, up], 1e-5);
    assert_near(&impact["point"], &[1.025, 0.0], 1e-4);
    assert_near(&impact["speed"], &[5.0], 1e-4);
    assert_near(&impact["impulse"], &[20.0], 1e-3);
    assert_eq!(lines[2]["events"], json!([]));
}

#[test]
fn threads_simd_and_events_change_nothing_else() {
    let mut lines = trace(BOUNCE, "--threads 1");
    assert_eq!(trace(BOUNCE, "--threads 3 --simd off"), lines);
    assert_ne!(lines[0]["hash"], lines[1]["hash"]);
    lines.iter_mut().for_each(|line| line["events"] = json!([]));
    assert_eq!(trace(BOUNCE, "--no-events"), lines);
}

#[test]
fn csv_holds_the_same_numbers_as_jsonl() {
    for (scene, name, heading) in
        [(BOUNCE, "ball", "x,y,angle,vx,vy,w"), (SPINNER, "top", "x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz")]
    {
        let (rows, lines) = (table(scene), trace(scene, ""));
        let joined = |row: &csv::StringRecord| Vec::from_iter(row).join(",");
        assert_eq!(joined(&rows[0]), format!("step,time,body,{heading},asleep"));
        assert_eq!(rows.len(), lines.len() + 1);
        for (row, line) in rows[1..].iter().zip(&lines) {
            let fields = ["position", "rotation", "velocity", "angular_velocity", "asleep"];
            let cells = fields.map(|field| line["bodies"][name][field].to_string());
            let (step, time) = (&line["step"], line["time"].as_f64().unwrap());
            let cells = cells.join(",").replace(['[', ']'], "");
            assert_eq!(joined(row), format!("{step},{time},{name},{cells}"));
        }
    }
}

#[test]
fn names_stay_text() {
    for (name, cell) in [("a,\"b\"\n;é", "a,\"b\"\n;é"), ("=1+1", "'=1+1")] {
        let scene = BOUNCE.replace("\"ball\"", &format!("{name:?}"));
        assert_eq!(&table(&scene)[1][2], cell);
        assert!(trace(&scene, "")[0]["bodies"][name].is_object());
    }
    let scene = BOUNCE.replace("\"ball\"", r#""\u{1b}[2J""#);
    assert!(!output(Desk::with(&scene).carom("run scene.ron")).contains('\u{1b}'));
}

#[test]
fn the_summary_tells_what_happened() {
    let text = output(Desk::with(BOUNCE).carom("run scene.ron"));
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let hash = trace(BOUNCE, "")[30]["hash"].as_str().unwrap().to_owned();
    for part in [
        "scene.ron: 2D, 2 bodies (1 static), 30 steps at 60 Hz",
        "ball (2.5, 1.575) (5, 5) 0 Impacts 1",
        "at 0.205 s, speed 5, impulse 20",
        "Kinetic energy 50 at the start, 50 at the end",
        &format!("Hash {hash}"),
    ] {
        assert!(words.contains(part), "no {part:?} in\n{text}");
    }
}

#[test]
fn a_body_set_aside_gives_status_3_after_the_run_has_gone_on() {
    let desk = Desk::with(
        r#"(version: 1, dimensions: 2, gravity: (0, 1e12), duration: 0.5, bodies: [
            (name: "rocket", gravity_scale: 1e6),
            (name: "drifter", gravity_scale: 0, velocity: (2, 0)),
        ])"#,
    );
    let done = desk.carom("run scene.ron --format jsonl --every 30").output().unwrap();
    assert_eq!(done.status.code(), Some(3));
    assert!(done.stderr.starts_with(br#"warning: body "rocket""#));
    let lines = parse_lines(&String::from_utf8(done.stdout).unwrap());
    assert_eq!(lines[1]["set_aside"], json!(["rocket"]));
    assert_near(&lines[1]["bodies"]["drifter"]["position"], &[1.0, 0.0], 1e-4);

    for line in ["run scene.ron", "run scene.ron --format csv --save state", "plot scene.ron -o out.svg"] {
        let done = desk.carom(line).output().unwrap();
        assert_eq!(done.status.code(), Some(3), "{line}");
        assert!(String::from_utf8_lossy(&done.stderr).contains("error: 1 body was set aside"), "{done:?}");
    }
    assert!(desk.path("state").exists() && desk.path("out.svg").exists());
}

/// A ball that bounces between two walls once in each step. Its long name makes its events large.
fn rattle() -> Desk {
    Desk::with(&format!(
        r#"(version: 1, dimensions: 2, gravity: (0, 0), bodies: [
            (kind: Static, position: (-1.5, 0), colliders: [(shape: Box(size: (1, 9)))]),
            (kind: Static, position: (1.5, 0), colliders: [(shape: Box(size: (1, 9)))]),
            (name: "{}", velocity: (60, 0), colliders: [(shape: Ball(radius: 0.5), friction: 0, restitution: 1)]),
        ])"#,
        "b".repeat(256)
    ))
}

#[test]
fn a_line_holds_all_its_events_however_many() {
    let desk = rattle();
    let [each, few] = [1, 1500].map(|every| {
        parse_lines(&output(desk.carom(&format!("run scene.ron --format jsonl --duration 51 --every {every}"))))
    });
    assert!(events(&few).len() > 9000 && events(&few) == events(&each));
    assert_eq!(few.len(), 4);
    for line in few {
        let same_step = &each[line["step"].as_u64().unwrap() as usize];
        assert!(["time", "hash", "bodies"].iter().all(|field| line[field] == same_step[field]));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn events_do_not_pile_up_in_memory() {
    const MEMORY_KIB: usize = 16 << 10;
    let desk = rattle();
    let line = format!(
        "ulimit -d {MEMORY_KIB} && \"$0\" run scene.ron --format jsonl --threads 1 --duration 600 --every 1000000"
    );
    let mut command = std::process::Command::new("sh");
    command.args(["-c", &line, env!("CARGO_BIN_EXE_carom")]).current_dir(desk.path(""));
    let trace = output(command);
    assert!(trace.len() > 2 * (MEMORY_KIB << 10) && trace.lines().count() == 2);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let desk = Desk::with(BOUNCE);
    let mut command = desk.carom("run scene.ron --format jsonl --duration 1000000");
    let piped = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert!(first.unwrap().unwrap().starts_with(r#"{"step":0,"#));
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));

    for line in ["run scene.ron", "plot scene.ron -o -", "check scene.ron", "schema"] {
        let (_, unread) = std::io::pipe().unwrap();
        let done = desk.carom(line).stdout(unread).output().unwrap();
        assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let desk = Desk::with(BOUNCE);
    for line in ["run scene.ron", "run scene.ron --format csv", "plot scene.ron -o -", "check scene.ron", "schema"] {
        let full = std::fs::File::options().write(true).open("/dev/full");
        let done = desk.carom(line).stdout(full.unwrap()).output().unwrap();
        crate::assert_fails(done, 1, "cannot write to standard output");
    }
    for line in ["plot scene.ron -o /dev/full", "run scene.ron --save /dev/full"] {
        let done = desk.carom(line).stdout(Stdio::null()).output().unwrap();
        crate::assert_fails(done, 1, "cannot write /dev/full");
    }
}

#[test]
fn sensors_crushes_and_breaks_are_reported() {
    let desk = Desk::with(crate::WORKSHOP);
    let lines = parse_lines(&output(desk.carom("run scene.ron --format jsonl")));
    let only = |kind: &str, a: &str, b: &str| {
        let found: Vec<_> = events(&lines).into_iter().filter(|event| event["kind"] == kind).collect();
        let [event] = found[..] else { panic!("not one {kind}: {found:?}") };
        assert_eq!([&event["a"], &event["b"]], [a, b]);
        event
    };
    assert_near(&only("sensor_enter", "goal", "shot")["time"], &[0.14], 1e-4);
    assert_near(&only("sensor_exit", "goal", "shot")["time"], &[0.26], 1e-4);
    assert_eq!(only("joint_break", "floor", "lamp")["joint"], "cord");
    only("crush", "press", "nut");

    let summary = output(desk.carom("run scene.ron"));
    for words in
        [", 2 joints,", "1, first shot into goal at 0.14 s", "1, first nut by press", "1, first cord (floor to lamp)"]
    {
        assert!(summary.contains(words), "{summary}");
    }
}

#[test]
fn events_on_a_level_name_the_facet() {
    let desk = Desk::with(
        r#"(version: 1, dimensions: 2, duration: 0.5, bodies: [
            (kind: Static, colliders: [(shape: HeightField(heights: [0, 0, 0, 0], spacing: 1),
                facet_materials: (palette: [(), (restitution: 1)], indices: [0, 0, 1]))]),
            (position: (2.5, 1), colliders: [(shape: Ball(radius: 0.1))]),
        ])"#,
    );
    let lines = parse_lines(&output(desk.carom("run scene.ron --format jsonl")));
    let facets: Vec<_> = events(&lines).iter().map(|event| event["facet"].as_u64()).collect();
    assert_eq!(facets, [Some(2); 3]);
}
