use super::desktop::Desktop;

/// As the title gives it.
fn score(desktop: &Desktop) -> u32 {
    desktop.title().rsplit(' ').next().and_then(|score| score.parse().ok()).unwrap_or(0)
}

#[test]
fn a_flick_of_the_mouse_knocks_pins_down() {
    let mut desktop = Desktop::new();
    desktop.launch("bowling --seed 1");
    desktop.wait_for_title("Bowling 0");
    desktop.xdotool("mousemove 320 400 mousedown 1 mousemove 320 300 mousemove 320 200 mouseup 1");
    desktop.wait("pins fall", |desktop| (score(desktop) > 0).then_some(()));
}
