//! Pinball in a window.

use super::desktop::Desktop;

#[test]
fn the_key_and_the_mouse_each_plunge_a_ball_that_scores() {
    let mut desktop = Desktop::new();
    desktop.launch("pinball --seed 1");
    for pull in ["keydown space sleep 2 keyup space", "mousemove 320 240 mousedown 1 sleep 2 mouseup 1"] {
        desktop.wait_for_title("Pinball 0");
        desktop.wait("a score", |desktop| {
            desktop.xdotool(pull);
            (!desktop.title().ends_with(" 0")).then_some(())
        });
        desktop.restart();
    }
}
