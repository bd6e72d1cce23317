//! Every game by gamepad.

use super::*;
use GamepadButton::{DPadDown, DPadRight, East, LeftTrigger, Select, South, Start, West};
use bevy::input::gamepad::GamepadConnection;
use carom_arcade::games::{bounce, bowling, breakout, pinball, pool, volleyball};

fn with_pad(screen: Screen) -> (Booth, Entity) {
    let mut booth = play(screen, DESK);
    let pad = booth.plug_in();
    (booth, pad)
}

#[test]
fn a_pad_works_the_menus_and_the_hints_name_its_buttons() {
    let (mut booth, pad) = with_pad(Screen::MENU);
    [DPadDown, South, DPadDown, DPadRight].into_iter().for_each(|button| booth.push(pad, button));
    assert_eq!(booth.get::<bowling::Setup>().seats[0], bowling::Seat::Novice);
    assert!(booth.shows("D-pad") && !booth.shows("Enter"));
    [East, South, South].into_iter().for_each(|button| booth.push(pad, button));
    assert!(booth.title().contains("Volleyball"), "{}", booth.title());
    for (button, is_paused) in [(Start, true), (East, false), (Select, true), (South, false)] {
        booth.push(pad, button);
        assert_eq!(booth.title().ends_with("(paused)"), is_paused, "{button:?}");
    }
}

#[test]
fn each_pad_keeps_its_cat_when_the_other_is_unplugged() {
    let setup = volleyball::Setup { seats: [volleyball::Seat::Person; 2], ..default() };
    let mut booth = Booth::new(Launch::new(volleyball::SCREEN, setup), DESK);
    let [first, second] = [booth.plug_in(), booth.plug_in()];
    let runs = |booth: &Booth| booth.get::<volleyball::Input>().0.map(|stick| stick.run.signum());
    booth.tilt(first, GamepadAxis::LeftStickX, -1.0);
    booth.tilt(second, GamepadAxis::LeftStickX, 1.0);
    assert_eq!(runs(&booth), [-1, 1]);
    booth.connect(first, GamepadConnection::Disconnected);
    assert_eq!(runs(&booth), [0, 1]);
    booth.tilt(second, GamepadAxis::LeftStickX, 0.15);
    assert_eq!(runs(&booth), [0, 0], "that is in the dead zone");
}

#[test]
fn a_pad_moves_and_bowls() {
    let (mut booth, pad) = with_pad(bowling::SCREEN);
    let board = booth.get::<bowling::Game>().player().stance.board;
    booth.tilt(pad, GamepadAxis::LeftStickX, -1.0);
    booth.run(20);
    booth.tilt(pad, GamepadAxis::LeftStickX, 0.0);
    for phase in [bowling::Phase::Swing, bowling::Phase::Roll] {
        booth.push(pad, South);
        booth.run_until(|booth| booth.get::<bowling::Game>().phase == phase);
    }
    assert!(booth.get::<bowling::Game>().thrown.board > board + 1.0);
}

#[test]
fn a_pad_flips_and_plunges() {
    let (mut booth, pad) = with_pad(pinball::SCREEN);
    booth.squeeze(pad, LeftTrigger, 1.0);
    assert_eq!(booth.get::<pinball::Game>().flippers, [true, false]);
    booth.squeeze(pad, South, 1.0);
    booth.run(90);
    booth.squeeze(pad, South, 0.0);
    booth.run_until(|booth| booth.get::<pinball::Game>().score > 0);
}

#[test]
fn a_pad_steers_and_serves_in_breakout() {
    let (mut booth, pad) = with_pad(breakout::SCREEN);
    let paddle = |booth: &mut Booth| crate::cabinet::bodies::<breakout::Paddle>(&mut booth.app)[0].1.x;
    let start = paddle(&mut booth);
    booth.push(pad, DPadRight);
    assert!(paddle(&mut booth) > start);
    booth.push(pad, South);
    booth.run_until(|booth| booth.get::<breakout::Game>().score > 0);
}

#[test]
fn a_pad_sets_draw_and_breaks() {
    let (mut booth, pad) = with_pad(pool::SCREEN);
    booth.tilt(pad, GamepadAxis::RightStickY, -1.0);
    booth.run(30);
    booth.push(pad, South);
    booth.run_until(|booth| booth.get::<pool::Game>().tally.first_hit.is_some());
    assert!(booth.get::<pool::Game>().shot.tip.y < -0.9);
}

#[test]
fn a_pad_points_and_pours_in_bounce() {
    let (mut booth, pad) = with_pad(bounce::SCREEN);
    booth.tilt(pad, GamepadAxis::LeftStickX, 1.0);
    booth.tilt(pad, GamepadAxis::LeftStickY, 1.0);
    booth.squeeze(pad, West, 1.0);
    booth.run(60);
    assert!(booth.get::<bounce::Hand>().at.min_element() > 4.0);
    assert!(crate::cabinet::bodies::<bounce::Ball>(&mut booth.app).len() > 14);
}
