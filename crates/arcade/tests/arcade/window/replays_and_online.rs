//! The timeline, and the pages that join a match.

use super::{CORAL, SUN, desktop::Desktop};
use crate::{command_line::report, online::Peer};

/// The height of the menu's selected row, which is a bar of yellow.
fn selected(desktop: &Desktop) -> Option<f32> {
    let bar: Vec<_> = desktop.pixels(SUN).into_iter().filter(|at| at.x < 40.0).collect();
    bar.get(bar.len() / 2).map(|at| at.y)
}

/// A slow frame would take several presses for one, so each waits for the last to show.
fn press_in_turn(desktop: &mut Desktop, keys: &str) {
    for key in keys.split(' ') {
        let before = desktop.wait("the menu", selected);
        desktop.xdotool(&format!("key {key}"));
        desktop.wait("the menu answer", |desktop| selected(desktop).filter(|y| (y - before).abs() > 10.0));
    }
}

#[test]
fn a_replay_is_paused_and_sought_by_keys_and_mouse() {
    let mut desktop = Desktop::new();
    report(&desktop.home, "bounce --steps 6000 --record a.replay");
    desktop.launch("--replay a.replay");
    desktop.wait("the replay", |desktop| desktop.title().contains("replay").then_some(()));
    desktop.xdotool("key p");
    desktop.wait_for_title("(paused)");
    desktop.xdotool("key r");
    desktop.wait_for_title("replay at 0:00 (paused)");
    desktop.xdotool("key Right");
    desktop.wait_for_title("replay at 0:05 (paused)");
    desktop.xdotool("mousemove 320 459 mousedown 1");
    desktop.wait("the middle", |desktop| (!desktop.title().contains("0:05")).then_some(()));
    desktop.xdotool("mousemove 639 300");
    desktop.wait_for_title("replay at 1:40 (paused)");
}

#[test]
fn the_menu_joins_a_typed_address_after_refusing_a_bad_one() {
    let mut desktop = Desktop::new();
    let (host, address) = Peer::host(&desktop.home, "--steps 60");
    desktop.launch("");
    press_in_turn(&mut desktop, "Return Up Up Return Down");
    let red = |desktop: &Desktop| desktop.pixels(CORAL).iter().filter(|at| at.x < 260.0).count();
    desktop.xdotool("key 7 Return");
    desktop.wait("the error", |desktop| (red(desktop) > 0).then_some(()));
    desktop.xdotool(&format!("key BackSpace type {address}"));
    desktop.xdotool("key Return");
    desktop.wait_for_title("Volleyball 0:0");
    assert_eq!(host.finish().unwrap()["steps"], 60);
}
