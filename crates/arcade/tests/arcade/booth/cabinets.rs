//! Pinball and Breakout.

use super::*;
use bevy::input::ButtonState;
use carom_arcade::games::{breakout, pinball};

#[test]
fn a_pause_does_not_fire_a_pulled_plunger() {
    let mut booth = play(pinball::SCREEN, DESK);
    let height = |booth: &mut Booth| crate::cabinet::bodies::<pinball::Ball>(&mut booth.app)[0].1.y;
    booth.run(30);
    let resting = height(&mut booth);
    booth.key(KeyCode::Space, ButtonState::Pressed);
    booth.run(60);
    booth.press(KeyCode::KeyP);
    booth.key(KeyCode::Space, ButtonState::Released);
    booth.press(KeyCode::KeyP);
    booth.run(15);
    assert!(height(&mut booth) < resting);
    booth.press(KeyCode::Space);
    booth.run(10);
    assert!(height(&mut booth) > resting + 0.1);
}

#[test]
fn a_cancelled_touch_does_not_fire_a_pulled_plunger() {
    let (mut booth, at) = (play(pinball::SCREEN, UPRIGHT), vec2(300.0, 600.0));
    booth.run(30);
    for (ending, is_pulled) in [(TouchPhase::Canceled, true), (TouchPhase::Ended, false)] {
        booth.point(FINGER, TouchPhase::Started, at);
        booth.run(30);
        booth.point(FINGER, ending, at);
        booth.run(10);
        assert_eq!(booth.get::<pinball::Input>().plunger, is_pulled);
    }
}

#[test]
fn a_tilt_is_named_for_as_long_as_it_lasts() {
    let mut booth = play(pinball::SCREEN, UPRIGHT);
    booth.run(30);
    booth.app.world_mut().spawn(pinball::ball(vec2(0.25, 0.6), Vec2::ZERO));
    (0..4).for_each(|_| booth.press(KeyCode::KeyX));
    assert!(booth.get::<pinball::Game>().tilted);
    booth.run_until(|booth| {
        let is_tilted = booth.get::<pinball::Game>().tilted;
        assert_eq!(booth.shows("Tilt: ball 1 of 3 is lost"), is_tilted);
        !is_tilted
    });
}

#[test]
fn a_finger_lifted_after_a_miss_does_not_serve() {
    let mut booth = play(breakout::SCREEN, UPRIGHT);
    let (phase, at) = (|booth: &Booth| booth.get::<breakout::Game>().phase, vec2(200.0, 700.0));
    booth.tap(FINGER, at);
    assert_ne!(phase(&booth), breakout::Phase::Serve);
    booth.stroke(FINGER, at, at.with_x(0.0));
    booth.run_until(|booth| phase(booth) == breakout::Phase::Serve);
    booth.point(FINGER, TouchPhase::Ended, at.with_x(0.0));
    booth.run(10);
    assert_eq!(phase(&booth), breakout::Phase::Serve);
}

#[test]
fn a_phone_shows_pinballs_goals_and_breakouts_timers() {
    for display in [UPRIGHT, ON_ITS_SIDE] {
        let mut booth = play(pinball::SCREEN, display);
        assert!(booth.shows("Skill shot"));
        booth.app.world_mut().resource_mut::<pinball::Game>().fresh = false;
        for goal in ["light multiball", "Orbits", "Spell"] {
            booth.run_until(|booth| booth.shows(goal));
        }

        let mut booth = play(breakout::SCREEN, display);
        let mut game = booth.app.world_mut().resource_mut::<breakout::Game>();
        (game.wide, game.fire) = (600, 300);
        booth.run(3);
        assert!(booth.shows("Wide paddle: 10 s") && booth.shows("Fireball: 5 s"));
    }
}
