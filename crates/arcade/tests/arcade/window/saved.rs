//! What is remembered from one run to the next.

use super::{CORAL, desktop::Desktop, press_in_turn};
use crate::saved::VERSION_1;

const FILE: &str = "carom/saved.ron";

fn wait_for_saved(desktop: &mut Desktop, text: &str) {
    let path = desktop.home.0.path().join(FILE);
    desktop.wait(text, |_| std::fs::read_to_string(&path).ok().filter(|saved| saved.contains(text)));
}

#[test]
fn a_damaged_file_is_reported_and_a_finished_game_sets_a_record() {
    let mut desktop = Desktop::new();
    desktop.home.write(FILE, "oops");
    // The first hit clears a row of bombs, which wins the game.
    let level = r#"(name: "Bombs", speed: 40, rows: ["*************"])"#;
    desktop.home.write("short.ron", format!(r#"(version: 1, name: "Short", levels: [{level}])"#));
    desktop.launch("breakout --levels short.ron --seed 1");
    desktop.wait("the notice", |desktop| {
        (desktop.pixels(CORAL).iter().filter(|at| at.y > 440.0).count() > 500).then_some(())
    });
    desktop.wait_for_title("Breakout 0");
    assert!(desktop.log().contains("saved.kept-1.ron"));
    desktop.wait("a score", |desktop| {
        desktop.xdotool("key space");
        (!desktop.title().ends_with(" 0")).then_some(())
    });
    wait_for_saved(&mut desktop, "breakout.score.Short");
}

#[test]
fn the_menu_goes_on_from_what_was_last_chosen() {
    let mut desktop = Desktop::new();
    desktop.home.write(FILE, VERSION_1);
    desktop.launch("");
    press_in_turn(&mut desktop, "Return Down Down Down");
    // After the fierce bot that the file names.
    desktop.xdotool("key Right");
    wait_for_saved(&mut desktop, r#""volleyball.pepper": "Person""#);
    desktop.xdotool("key m");
    wait_for_saved(&mut desktop, r#""sound": true"#);
}
