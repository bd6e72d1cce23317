//! The shipped scenes run, and do what their comments say.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{assert_near, carom, events, output, parse_lines};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes")
}

fn trace(file: &str) -> Vec<Value> {
    parse_lines(&output(carom(&folder(), &format!("run {file} --format jsonl"))))
}

fn end(file: &str) -> Value {
    trace(file).pop().unwrap()["bodies"].take()
}

#[test]
fn every_scene_runs_and_plots() {
    let entries = std::fs::read_dir(folder()).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let files: Vec<_> = names.filter(|name| name.ends_with(".ron")).collect();
    assert!(files.len() >= 12);
    for file in files {
        let lines = trace(&file);
        // A number that is not finite would be printed as null.
        assert!(!lines[lines.len() - 1].to_string().contains("null"), "{file}");
        let events = events(&lines);
        assert!(events.iter().any(|event| event["kind"] == "impact"), "{file}");
        assert!(events.is_sorted_by_key(|event| event["time"].as_f64()), "{file}");
        crate::plot::assert_well_formed(&output(carom(&folder(), &format!("plot {file} -o -"))));
    }
}

#[test]
fn two_equal_balls_leave_at_half_speed() {
    let bodies = end("two_balls.ron");
    assert_near(&bodies["a"]["velocity"], &[-0.5, -0.5], 1e-6);
    assert_near(&bodies["b"]["velocity"], &[0.5, 0.5], 1e-6);
}

#[test]
fn two_balls_leave_the_cradle() {
    let bodies = end("newtons_cradle.ron");
    for (ball, speed) in (1..).zip([0.0, 0.0, 0.0, 1.0, 1.0]) {
        assert_near(&bodies[format!("ball {ball}")]["velocity"], &[speed, 0.0], 1e-3);
    }
}

#[test]
fn the_impacts_count_pi() {
    let lines = trace("counting_pi.ron");
    let impacts = events(&lines).into_iter().filter(|e| e["kind"] == "impact");
    assert_eq!(impacts.count(), 314);
}

#[test]
fn the_shot_stays_in_its_room() {
    for line in trace("ricochet.ron") {
        assert_near(&line["bodies"]["shot"]["position"], &[0.0, 0.0], 1.11);
    }
}

#[test]
fn the_car_crosses_the_finish_upright() {
    let lines = trace("car.ron");
    assert!(events(&lines).iter().any(|event| event["kind"] == "sensor_exit" && event["b"] == "back wheel"));
    assert_near(&lines[lines.len() - 1]["bodies"]["car"]["rotation"], &[0.0], 0.3);
}

#[test]
fn the_bridge_breaks_at_its_weakest_pin_under_the_crate() {
    let lines = trace("bridge.ron");
    let broken = |line: &&Value| events(std::slice::from_ref(*line)).iter().any(|event| event["joint"] == "pin 7");
    let line = lines.iter().find(broken).unwrap();
    assert!(line["bodies"]["crate"]["position"][0].as_f64().unwrap() < 3.0);
}

#[test]
fn the_putt_comes_to_rest_on_its_marker() {
    let ball = &end("putt.ron")["ball"];
    assert_near(&ball["position"], &[2.0, 0.02, 0.0], 0.054);
    assert_eq!(ball["asleep"], true);
}

#[test]
fn only_the_curled_kick_scores() {
    let lines = trace("free_kick.ron");
    let goals = events(&lines).into_iter().filter(|event| event["kind"] == "sensor_enter");
    assert_eq!(goals.map(|goal| &goal["b"]).collect::<Vec<_>>(), ["curled"]);
}

#[test]
fn the_superball_comes_back_from_under_the_table() {
    let lines = trace("superball.ron");
    let impacts = events(&lines).into_iter().filter(|event| event["kind"] == "impact");
    assert_eq!(impacts.map(|impact| &impact["a"]).collect::<Vec<_>>(), ["floor", "table", "floor"]);
    assert!(lines[lines.len() - 1]["bodies"]["ball"]["velocity"][0].as_f64().unwrap() < -2.0);
}

/// A body's position at each step.
fn path<const N: usize>(lines: &[Value], body: &str) -> Vec<[f64; N]> {
    let position = |line: &Value| std::array::from_fn(|axis| line["bodies"][body]["position"][axis].as_f64().unwrap());
    lines.iter().map(position).collect()
}

#[test]
fn the_wrecking_ball_fells_a_sleeping_tower_and_does_not_stretch_its_chain() {
    let lines = trace("wrecking_ball.ron");
    let reach = path(&lines, "ball").into_iter().map(|[x, y]| x.hypot(y - 7.0)).fold(0.0, f64::max);
    assert!(reach < 5.5 * 1.001, "{reach}");
    assert_eq!(lines[60]["bodies"]["beam 4"]["asleep"], true);
    assert!(path(&lines, "beam 4").into_iter().any(|[_, y]| y < 3.0));
}

#[test]
fn the_gyroscope_stays_level_and_precesses_at_its_true_rate() {
    let lines = trace("gyroscope.ron");
    for (step, line) in (0..).zip(&lines) {
        let (sin, cos) = (0.981 * f64::from(step) / 60.0).sin_cos();
        assert_near(&line["bodies"]["spinning"]["position"], &[0.2 * cos, 0.62, -0.2 * sin], 0.005);
    }
    assert!(lines[lines.len() - 1]["bodies"]["still"]["position"][1].as_f64().unwrap() < 0.55);
}

#[test]
fn the_net_bulges_and_keeps_the_ball() {
    let path = path(&trace("goal_net.ron"), "ball");
    let deepest = path.iter().map(|&[_, _, z]| -z).fold(0.0, f64::max);
    assert!((0.2..0.6).contains(&deepest), "{deepest}");
    let [x, _, z] = path[path.len() - 1];
    assert!(x.hypot(z) < 1.0, "{x}, {z}");
}

#[test]
fn the_rally_car_drives_straight_over_the_hills_at_the_speed_of_its_tyres() {
    let lines = trace("rally.ron");
    let is_finish = |event: &&&Value| event["kind"] == "sensor_exit" && event["b"] == "back left";
    assert_eq!(events(&lines).iter().filter(is_finish).count(), 1);
    let path = path::<3>(&lines, "car");
    // The car and the road are both symmetric about z = 0.
    let drift = path.iter().map(|&[_, _, z]| z.abs()).fold(0.0, f64::max);
    assert!(drift < 0.25, "{drift}");
    // On the first hill, which is 1.2 m high, and not thrown above it.
    let highest = path.iter().map(|&[_, y, _]| y).fold(0.0, f64::max);
    assert!((1.7..2.0).contains(&highest), "{highest}");
    let car = &lines[lines.len() - 1]["bodies"]["car"];
    assert_near(&car["velocity"], &[15.0 * 0.4, 0.0, 0.0], 0.1);
    assert_near(&car["rotation"], &[0.0, 0.0, 0.0, 1.0], 0.02);
}

/// Checks a body's first crossing of the half-pipe, and returns its steps. `lowest` is its height on the floor.
fn cross_the_half_pipe(lines: &[Value], body: &str, lowest: f64) -> usize {
    let path = path::<3>(lines, body);
    let [_, start, lane] = path[0];
    let turn = path.windows(2).position(|pair| pair[0][0] > 0.0 && pair[1][0] < pair[0][0]).expect(body);
    assert!(path.iter().all(|&[_, y, _]| y <= start), "{body} gains height");
    assert!(path[..turn].iter().all(|&[_, _, z]| (z - lane).abs() < 0.01), "{body} swerves");
    // A kink of θ takes at most sin²θ of the kinetic energy. There are 44 of π/64, with two thirds of it on average: 7%.
    let kept = (path[turn][1] - lowest) / (start - lowest);
    assert!(kept > 0.9, "{body} keeps {kept} of its height");
    turn
}

#[test]
fn a_ball_rolls_across_the_half_pipe() {
    let steps = cross_the_half_pipe(&trace("half_pipe.ron"), "ball", 0.2);
    // Half a swing of a rolling pendulum of 2.8 m from 60° takes 2.13 s, and the floor 0.45 s.
    assert!(steps.abs_diff(155) < 5, "{steps}");
}

#[test]
fn a_wheel_crosses_the_half_pipe_after_the_ball_and_a_sled_before_it() {
    let lines = trace("half_pipe.ron");
    let steps = [("sled", 0.05), ("ball", 0.2), ("wheel", 0.2)].map(|(body, y)| cross_the_half_pipe(&lines, body, y));
    assert!(steps[0] < steps[1] && steps[1] < steps[2], "{steps:?}");
}
