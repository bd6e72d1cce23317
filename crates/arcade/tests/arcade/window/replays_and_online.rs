//! The timeline, and the pages that host and join a match.

use super::{CORAL, desktop::Desktop, press_in_turn};
use crate::{command_line::report, online::Peer};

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

#[test]
fn the_host_refuses_one_caller_and_accepts_the_next() {
    let mut desktop = Desktop::new();
    desktop.launch("volleyball --host 127.0.0.1:0");
    let address =
        desktop.wait("the address", |desktop| desktop.log().lines().next()?.rsplit(' ').next().map(String::from));
    let answer = |desktop: &mut Desktop, key| {
        let guest = Peer::new(&desktop.home, &format!("--join {address} --steps 30"));
        desktop.wait_for_title("127.0.0.1 is calling");
        desktop.xdotool(key);
        guest.finish()
    };
    assert!(answer(&mut desktop, "key Escape").unwrap_err().contains("The host has refused"));
    desktop.wait("the host wait on", |desktop| (!desktop.title().ends_with("calling")).then_some(()));
    assert_eq!(answer(&mut desktop, "key Return").unwrap()["steps"], 30);
}
