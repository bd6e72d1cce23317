//! Bounce by the mouse and a finger.

use super::*;
use carom_arcade::games::bounce::{Ball, PIXELS_PER_METRE, SCREEN, Tuning};

fn balls(booth: &mut Booth) -> usize {
    booth.app.world_mut().query::<&Ball>().iter(booth.app.world()).len()
}

/// Holds a pointer still for a while.
fn hold(booth: &mut Booth, tip: Tip, at: Vec2) {
    booth.point(tip, TouchPhase::Started, at);
    booth.run(150);
    booth.point(tip, TouchPhase::Ended, at);
    booth.run(3);
}

#[test]
fn no_button_adds_a_ball() {
    for tip in [Tip::Mouse, FINGER] {
        let mut booth = play(SCREEN, DESK);
        for label in ["Panel", "Panel", "Pour", "Pour"] {
            booth.tap_on(tip, label);
        }
        let button = booth.menu_button();
        booth.tap(tip, button);
        booth.tap_on(tip, "Resume");
        assert_eq!(balls(&mut booth), 12, "{tip:?}");
    }
}

#[test]
fn the_mouse_alone_pours_erases_and_hides_the_panel() {
    let mut booth = play(SCREEN, DESK);
    booth.tap_on(Tip::Mouse, "Pour");
    hold(&mut booth, Tip::Mouse, vec2(700.0, 400.0));
    let poured = balls(&mut booth);
    booth.tap_on(Tip::Mouse, "Erase");
    let places = crate::cabinet::bodies::<Ball>(&mut booth.app).into_iter();
    let mut seen = places.map(|(_, at, _)| vec2(at.x * PIXELS_PER_METRE, DESK.0.y - at.y * PIXELS_PER_METRE));
    let clear_of_panels = Rect::new(350.0, 100.0, 1200.0, 600.0);
    hold(&mut booth, Tip::Mouse, seen.find(|&at| clear_of_panels.contains(at)).unwrap());
    // A click with no tool would add one.
    assert!(poured > 13 && balls(&mut booth) < poured, "{poured}");
    for is_shown in [false, true] {
        booth.tap_on(Tip::Mouse, "Panel");
        assert_eq!(booth.shows("Gravity"), is_shown);
    }
}

#[test]
fn the_slider_follows_the_box_and_racks_a_number_again() {
    let mut booth = play(SCREEN, DESK);
    booth.tap_on(Tip::Mouse, "Pour");
    hold(&mut booth, Tip::Mouse, vec2(700.0, 400.0));
    let (poured, slider) = (balls(&mut booth), booth.target("Balls"));
    assert!(poured > 12 && slider.contains(booth.find(&poured.to_string()).center()));
    // Twelve is the third of nine notches.
    booth.tap(Tip::Mouse, slider.center().with_x(slider.min.x.lerp(slider.max.x, 0.25)));
    assert_eq!(balls(&mut booth), 12);
}

#[test]
fn turning_the_phone_loses_no_ball() {
    let mut booth = Booth::new(Launch::new(SCREEN, Tuning { balls: 100, window: UPRIGHT.0, ..default() }), UPRIGHT);
    for display in [ON_ITS_SIDE, UPRIGHT] {
        booth.change_to(display);
        booth.run(30);
        assert_eq!((booth.get::<Tuning>().window, balls(&mut booth)), (display.0, 100));
    }
}

#[test]
fn the_key_that_hides_the_panel_is_still_named() {
    let mut booth = play(SCREEN, DESK);
    booth.press(KeyCode::KeyH);
    assert!(!booth.shows("Gravity") && booth.shows("show the panel"));
}
