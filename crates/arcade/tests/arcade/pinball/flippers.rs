//! What a skilled player expects of the flippers.

use super::Machine;
use carom_arcade::{
    games::pinball::{Feat, Part},
    rules::prelude::*,
};

const LEFT: [bool; 2] = [true, false];
const RIGHT: [bool; 2] = [false, true];

/// With a ball that has come down the left inlane, and lies in the crook of the raised flipper.
fn cradled() -> Machine {
    let mut machine = Machine::with_ball(vec2(120.0, 190.0), Vec2::ZERO);
    machine.input().flippers = LEFT;
    machine.run(300);
    machine
}

fn rests_near(machine: &mut Machine, pivot_x: f32) -> bool {
    let (at, velocity) = machine.ball();
    at.distance(vec2(pivot_x, 155.0)) < 15.0 && velocity.length() < 0.002
}

#[test]
fn a_flipper_swings_50_degrees_in_two_steps() {
    let mut machine = Machine::new(false, 0);
    let flipper = machine.part(Part::Flipper(0)).unwrap();
    machine.input().flippers = LEFT;
    let [first, second, held] = [1, 1, 30].map(|steps| {
        machine.run(steps);
        machine.physics().joint(flipper).unwrap().angle().to_degrees()
    });
    assert!(first < 40.0 && second > 49.0 && (held - 50.0).abs() < 1.0, "{first}, {second}, {held}");
}

#[test]
fn a_raised_flipper_cradles_the_ball_for_as_long_as_it_is_held() {
    let mut machine = cradled();
    assert!(rests_near(&mut machine, 159.0), "{:?}", machine.ball());
    let before = machine.ball().0;
    machine.run(600);
    assert!(machine.ball().0.distance(before) < 0.1);
    machine.input().flippers = [false; 2];
    assert!(machine.sees(Feat::Saved, 600));
}

/// Lowers the flipper under a cradled ball for some steps, and flips.
fn shot(delay: u32) -> Machine {
    let mut machine = cradled();
    machine.input().flippers = [false; 2];
    machine.run(delay);
    machine.input().flippers = LEFT;
    machine.run(3);
    machine
}

#[test]
fn a_later_flip_shoots_further_across_the_table() {
    let shots = [14, 26, 38].map(|delay| shot(delay).ball().1);
    assert!(shots.is_sorted_by(|early, late| early.to_angle() > late.to_angle()), "{shots:?}");
    // It takes 1.2 m/s to reach the top of the table.
    assert!(shots[1].length() > 1.5 && shots[2].length() > 2.0, "{shots:?}");
}

#[test]
fn a_cradled_ball_can_be_shot_round_the_orbit() {
    assert!((28..44).any(|delay| shot(delay).sees(Feat::Switch(Part::Orbit), 40)));
}

#[test]
fn a_ball_that_comes_down_the_orbit_lands_on_a_flipper() {
    for (x, flipper) in [(14.0, 159.0..220.0), (466.0, 258.0..319.0)] {
        for speed in [0.0, 1.0, 2.0] {
            let mut machine = Machine::with_ball(vec2(x, 700.0), Vec2::NEG_Y * speed);
            machine.run_until(200, |machine| machine.ball().0.y < 160.0);
            assert!(flipper.contains(&machine.ball().0.x), "from {x} at {speed} m/s: {:?}", machine.ball());
        }
    }
}

#[test]
fn a_quick_flip_passes_a_cradled_ball_to_the_other_flipper() {
    let passes = |delay| {
        let mut machine = shot(delay);
        machine.input().flippers = RIGHT;
        let mut highest = 0.0_f32;
        let caught = machine.run_until(400, |machine| {
            highest = highest.max(machine.ball().0.y);
            rests_near(machine, 319.0)
        });
        caught && highest < 300.0
    };
    assert!((1..16).any(passes));
}
