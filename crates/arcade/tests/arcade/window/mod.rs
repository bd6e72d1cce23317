//! The arcade as a player meets it: real key presses in, real pixels out.

mod bowling;
mod breakout;
mod desktop;
mod pinball;
mod pool;
mod replays_and_online;
mod saved;
mod speaker;

use crate::scene;
use bevy::prelude::Vec2;
use desktop::Desktop;

const GINGER: u32 = 0xff9d42;
const SUN: u32 = 0xffd470;
const CORAL: u32 = 0xff7470;
const CREAM: u32 = 0xfff4e0;

/// The left end of the menu's selected row, which is a bar of yellow less its first letters.
fn selected(desktop: &Desktop) -> Option<Vec<Vec2>> {
    let bar: Vec<_> = desktop.pixels(SUN).into_iter().filter(|at| at.x < 70.0).collect();
    (!bar.is_empty()).then_some(bar)
}

/// A slow frame would take several presses for one, so each waits for the last to show.
fn press_in_turn(desktop: &mut Desktop, keys: &str) {
    for key in keys.split(' ') {
        let before = desktop.wait("the menu", selected);
        desktop.xdotool(&format!("key {key}"));
        desktop.wait("the menu answer", |desktop| selected(desktop).filter(|bar| *bar != before));
    }
}

/// The x of the left cat, once it is on show in a window of the size that was asked for.
fn cat_x(desktop: &Desktop) -> Option<f32> {
    let fur = desktop.pixels(GINGER).into_iter().filter(|at| (320.0..480.0).contains(&at.y));
    let mut xs: Vec<_> = fur.map(|at| at.x).collect();
    xs.sort_by(f32::total_cmp);
    (xs.len() > 300).then(|| xs[xs.len() / 2])
}

fn wait_for_cat(desktop: &mut Desktop, wanted: impl Fn(f32) -> bool) -> f32 {
    desktop.wait("the cat get there", |desktop| cat_x(desktop).filter(|&x| wanted(x)))
}

fn wait_for_point(desktop: &mut Desktop) {
    let before = desktop.title();
    desktop.wait("a point", |desktop| (desktop.title() != before).then_some(()));
}

#[test]
fn the_menu_starts_a_match_in_which_keys_move_a_cat_and_points_are_scored() {
    let mut desktop = Desktop::new();
    desktop.launch("--seed 1");
    press_in_turn(&mut desktop, "Return");
    desktop.xdotool("key Return");
    desktop.wait_for_title("Volleyball 0:0");

    // The scoreboard's digits, between the two names.
    let board = |desktop: &Desktop| {
        desktop.pixels(CREAM).iter().filter(|at| at.y < 50.0 && (at.x - 320.0).abs() < 50.0).count()
    };
    desktop.xdotool("keydown a");
    wait_for_cat(&mut desktop, |x| x < 60.0);
    let level = board(&desktop);
    desktop.xdotool("keyup a keydown d");
    wait_for_cat(&mut desktop, |x| x > 270.0);
    desktop.xdotool("keyup d");
    wait_for_point(&mut desktop);
    desktop.wait("the score change", |desktop| (board(desktop) != level).then_some(()));

    desktop.restart();
    desktop.wait_for_title("Volleyball 0:0");
}

#[test]
fn rebound_keys_replace_the_default_ones() {
    let mut desktop = Desktop::new();
    desktop.home.write("carom/bindings.ron", r#"(axes: {"left_player": Emulated(pos: Key(L), neg: Key(J))})"#);
    desktop.launch("volleyball --rules classic --bots person,person --seed 1");
    let start = wait_for_cat(&mut desktop, |x| x < 170.0);

    // Keys arrive in order, so the pause proves that D has. It is then held from one point to the next.
    desktop.xdotool("keydown d key p");
    desktop.wait_for_title("(paused)");
    desktop.xdotool("key p");
    desktop.wait("play go on", |desktop| (!desktop.title().ends_with("(paused)")).then_some(()));
    wait_for_point(&mut desktop);
    wait_for_point(&mut desktop);
    let after_d = wait_for_cat(&mut desktop, |_| true);
    assert!((after_d - start).abs() < 10.0, "D moved the cat from {start} to {after_d}");

    desktop.xdotool("keyup d keydown l");
    wait_for_cat(&mut desktop, |x| x > start + 100.0);
    desktop.xdotool("keyup l keydown j");
    wait_for_cat(&mut desktop, |x| x < start + 10.0);
}

#[test]
fn the_viewer_follows_its_file_and_outlives_a_bad_edit() {
    let mut desktop = Desktop::new();
    desktop.home.write("drop.ron", scene(3));
    desktop.launch("scene drop.ron");
    desktop.wait_for_title("Scene");
    let shows = |colour| move |desktop: &Desktop| (desktop.pixels(colour).len() > 20).then_some(());

    desktop.home.write("drop.ron", scene(2).replace("0.3", "-0.3"));
    desktop.wait("the error", |desktop| desktop.log().contains("radius").then_some(()));
    desktop.wait("the error on screen", shows(CORAL));
    desktop.home.write("drop.ron", scene(2));
    desktop.wait("the flat ball", shows(GINGER));
}

fn screenshot(desktop: &Desktop, arguments: &str) -> Vec<u8> {
    let output = desktop.arcade(&format!("{arguments} --frames 20 --screenshot a.png")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    std::fs::read(desktop.home.0.path().join("a.png")).unwrap()
}

#[test]
fn a_screenshot_is_the_same_for_the_same_seed() {
    let desktop = Desktop::new();
    let [first, again, other] = [1, 1, 2].map(|seed| screenshot(&desktop, &format!("bounce --seed {seed}")));
    assert!(first.starts_with(b"\x89PNG") && first == again && first != other);
}

#[test]
fn a_screenshot_is_the_same_wherever_the_mouse_lies() {
    let desktop = Desktop::new();
    let [left, right] = [200, 1000].map(|x| {
        desktop.xdotool(&format!("mousemove {x} 400"));
        screenshot(&desktop, "breakout")
    });
    assert!(left == right, "the paddle followed the mouse");
}
