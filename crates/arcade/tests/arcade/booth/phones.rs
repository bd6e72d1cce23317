//! What can be read and hit, on screens of every shape and scale.

use super::*;
use carom_arcade::games::{bounce, bowling, pool, volleyball};

/// In logical pixels.
const SMALLEST_TYPE: f32 = 12.0;
const SMALLEST_TARGET: f32 = 44.0;
/// Nodes are rounded to whole physical pixels.
const ROUNDING: f32 = 0.51;
/// Those of the phones are also given with a browser's bars, and for a narrow phone.
const DISPLAYS: [Display; 6] = [
    DESK,
    UPRIGHT,
    ON_ITS_SIDE,
    Display(vec2(360.0, 640.0), 3.0),
    Display(vec2(667.0, 375.0), 2.0),
    Display(vec2(844.0, 340.0), 3.0),
];

fn overlap(a: Rect, b: Rect) -> bool {
    a.intersect(b).size().min_element() > 2.0 * ROUNDING
}

/// All that is too small, off the screen, or on top of something else.
fn faults(booth: &mut Booth) -> Vec<String> {
    let screen = Rect::from_corners(Vec2::ZERO, booth.display.0).inflate(ROUNDING);
    let is_off = |area: Rect| screen.union(area) != screen;
    let (words, targets, mut cards) = (booth.words(), booth.targets(), booth.cards());
    assert!(!words.is_empty() && !targets.is_empty());
    let unreadable = words.iter().filter(|words| words.size < SMALLEST_TYPE || is_off(words.area));
    let unreachable =
        targets.iter().filter(|&&area| area.size().min_element() < SMALLEST_TARGET - ROUNDING || is_off(area));
    let mut faults: Vec<_> = unreadable.map(|words| format!("{words:?}")).collect();
    faults.extend(unreachable.map(|area| format!("the target {area:?}")));
    if !booth.title().ends_with("(paused)") && booth.title() != "Carom Arcade" {
        // The menu's button may lie on a card, but on none of its words.
        let button = booth.menu_button();
        let is_button = |card: &mut Rect| card.center().distance(button) < ROUNDING;
        for button in cards.extract_if(.., is_button) {
            faults.extend(words.iter().filter(|words| overlap(words.area, button)).map(|words| format!("{words:?}")));
        }
        for (index, &card) in cards.iter().enumerate() {
            let under = cards[..index].iter().filter(|&&other| overlap(card, other));
            faults.extend(under.map(|other| format!("{card:?} overlaps {other:?}")));
        }
    }
    let place = format!("{} at {}", booth.title(), booth.display.0);
    faults.into_iter().map(|fault| format!("{place}: {fault}")).collect()
}

/// Tells the arcade that it has a touch screen, and does nothing else.
fn brush(booth: &mut Booth) {
    booth.point(FINGER, TouchPhase::Started, Vec2::ONE);
    booth.point(FINGER, TouchPhase::Canceled, Vec2::ONE);
    booth.run(3);
}

fn four_bowlers(display: Display) -> Booth {
    Booth::new(Launch::new(bowling::SCREEN, bowling::Setup { seats: [bowling::Seat::Person; 4], ..default() }), display)
}

#[test]
fn every_game_and_its_pause_page_fit_every_screen() {
    let mut found = Vec::new();
    for screen in GAMES {
        let mut booth = if screen == bowling::SCREEN { four_bowlers(DESK) } else { play(screen, DESK) };
        if screen == pool::SCREEN {
            // The most that pool shows: a long ruling, and the button that calls a ball.
            let mut game = booth.app.world_mut().resource_mut::<pool::Game>();
            (game.referee.broken, game.ruling) = (true, Some(pool::Ruling::Foul(pool::Foul::WeakBreak)));
        }
        for display in DISPLAYS {
            booth.change_to(display);
            booth.press(KeyCode::F12);
            found.extend(faults(&mut booth));
            brush(&mut booth);
            found.extend(faults(&mut booth));
            found.extend(booth.clipped().iter().map(|text| format!("{screen:?} at {}: {text} is left off", display.0)));
            let button = booth.menu_button();
            booth.tap(FINGER, button);
            found.extend(faults(&mut booth));
            booth.tap_on(FINGER, "Resume");
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn bounces_panel_fits_every_screen_and_leaves_its_buttons_free() {
    for display in DISPLAYS {
        let mut booth = play(bounce::SCREEN, display);
        if !booth.shows("Gravity") {
            booth.tap_on(FINGER, "Panel");
        }
        assert_eq!(faults(&mut booth), [""; 0]);
        let panel = booth.find("Balls").union(booth.find("kinetic part"));
        assert!(booth.cards().iter().all(|&card| !overlap(card, panel)), "{display:?}");
    }
}

#[test]
fn every_page_of_the_menu_fits_every_screen() {
    let mut booth = Booth::new(Launch::menu(), DESK);
    let mut found = Vec::new();
    for display in DISPLAYS {
        booth.change_to(display);
        for row in ["Volleyball", "Play online", "Back", "Back", "Bowling", "Back", "Pool", "Back"] {
            found.extend(faults(&mut booth));
            booth.tap_on(FINGER, row);
            // Or the next tap might be taken for a double one.
            booth.run(30);
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_touch_screen_is_told_of_no_keys() {
    for screen in GAMES {
        let mut booth = play(screen, DESK);
        let names_keys = |booth: &mut Booth| ["Esc", "Space", "Shift", "Arrows"].map(|key| booth.shows(key));
        assert!(names_keys(&mut booth).contains(&true) && !booth.shows("ShiftLeft"), "{screen:?}");
        brush(&mut booth);
        assert_eq!(names_keys(&mut booth), [false; 4], "{screen:?}");
    }
}

#[test]
fn four_players_sheet_leaves_the_pins_in_view() {
    let mut booth = four_bowlers(DESK);
    booth.run(90);
    for display in DISPLAYS.into_iter().chain([Display(vec2(1024.0, 600.0), 1.0)]) {
        booth.change_to(display);
        let rack = booth.get::<bowling::Game>().rack;
        let cards = booth.cards();
        for (_, pin) in rack.standing() {
            let top = booth.seen(pin.position + Vec3::Y * 0.381);
            assert!(cards.iter().all(|card| !card.contains(top)), "{display:?}");
        }
    }
}

#[test]
fn the_pause_page_gives_the_score() {
    let mut booth = play(volleyball::SCREEN, ON_ITS_SIDE);
    booth.run_until(|booth| booth.title().ends_with("0:1"));
    booth.press(KeyCode::KeyP);
    assert!(booth.shows("Score 0 : 1"));
}

#[test]
fn an_upright_phone_has_less_sky_than_court_and_sand() {
    let mut booth = play(volleyball::SCREEN, UPRIGHT);
    let mut cameras = booth.app.world_mut().query_filtered::<(&Camera, &GlobalTransform), With<Camera2d>>();
    let (camera, eye) = cameras.single(booth.app.world()).unwrap();
    let ground = camera.world_to_viewport(eye, Vec3::ZERO).unwrap().y / UPRIGHT.0.y;
    assert!((0.4..0.6).contains(&ground), "{ground}");
}
