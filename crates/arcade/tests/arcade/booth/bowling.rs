//! Bowling by the mouse, a finger and keys.

use super::*;
use carom_arcade::games::bowling::{Game, Phase, SCREEN, Throw};

const HANDS: [(Tip, Display); 3] = [(Tip::Mouse, DESK), (FINGER, ON_ITS_SIDE), (FINGER, UPRIGHT)];

fn phase(booth: &Booth) -> Phase {
    booth.get::<Game>().phase
}

fn stance(booth: &Booth) -> Throw {
    booth.get::<Game>().player().stance
}

fn lining_up(display: Display) -> Booth {
    let mut booth = play(SCREEN, display);
    booth.run_until(|booth| phase(booth) == Phase::Aim);
    booth
}

/// The ends of a straight flick up the middle.
fn flick(display: Display) -> [Vec2; 2] {
    [0.65, 0.35].map(|down| display.0 * vec2(0.5, down))
}

#[test]
fn the_dials_slide_and_a_straight_flick_makes_the_throw_that_they_show() {
    for (tip, display) in HANDS {
        let mut booth = lining_up(display);
        for (name, share) in [("Board", 0.25), ("Aim", 0.6), ("Speed", 1.0), ("Spin", 0.25)] {
            let dial = booth.target(name);
            booth.drag(tip, dial.center(), dial.center().with_x(dial.min.x.lerp(dial.max.x, share)));
        }
        let set = stance(&booth);
        let figures = vec4(set.board, set.aim, set.speed, set.axis);
        assert!(figures.abs_diff_eq(vec4(29.0, -1.0, 10.5, 30.0), 0.01), "{display:?}: {set:?}");
        assert!(phase(&booth) == Phase::Aim && booth.shows("1.00° right"));

        let [from, to] = flick(display);
        booth.drag(tip, from, to + Vec2::X * 5.0);
        assert_eq!((phase(&booth), booth.get::<Game>().thrown), (Phase::Roll, set), "{display:?}");
    }
}

#[test]
fn a_leaning_flick_shows_its_throw_before_it_is_let_go() {
    let mut booth = lining_up(UPRIGHT);
    let [from, to] = flick(UPRIGHT);
    booth.stroke(FINGER, from, to + Vec2::X * 120.0);
    let shown = booth.words().into_iter().find(|words| words.text.ends_with("° right")).unwrap().text;
    booth.point(FINGER, TouchPhase::Ended, to + Vec2::X * 120.0);
    let aim = booth.get::<Game>().thrown.aim;
    assert!(aim < stance(&booth).aim - 1.0);
    assert_eq!(shown, format!("{:.2}° right", -aim));
}

#[test]
fn a_flick_or_a_press_made_while_the_pins_are_set_waits_for_them() {
    for expected in [Phase::Roll, Phase::Swing] {
        let mut booth = play(SCREEN, DESK);
        let [from, to] = flick(DESK);
        if expected == Phase::Roll {
            booth.drag(Tip::Mouse, from, to)
        } else {
            booth.press(KeyCode::Space)
        }
        assert!(phase(&booth) == Phase::Set && booth.shows("bowl"));
        booth.run(90);
        assert_eq!(phase(&booth), expected);
    }
}

#[test]
fn a_cancelled_flick_is_no_throw_and_a_resting_thumb_blocks_none() {
    let mut booth = lining_up(UPRIGHT);
    let [from, to] = flick(UPRIGHT);
    booth.stroke(FINGER, from, to);
    booth.point(FINGER, TouchPhase::Canceled, to);
    booth.point(Tip::Finger(1), TouchPhase::Started, vec2(20.0, 400.0));
    booth.run(5);
    assert_eq!(phase(&booth), Phase::Aim);
    booth.drag(FINGER, from, to);
    assert_eq!(phase(&booth), Phase::Roll);
}
