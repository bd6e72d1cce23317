//! The parts of the table, and the goals.

use super::Machine;
use carom_arcade::{
    games::pinball::{BALLS, Feat, Nudge, Part},
    rules::{prelude::*, session::Session},
};

/// Below the flippers.
const DRAIN: Vec2 = vec2(220.0, 20.0);
const LANES: [f32; 5] = [162.0, 211.0, 261.0, 310.0, 360.0];

impl Machine {
    fn plunge(&mut self, steps: u32) {
        self.input().plunger = true;
        self.run(steps);
        self.input().plunger = false;
    }

    /// Shoots at a target from 25 mm before its face.
    fn shoot(&mut self, bank: usize, index: usize) {
        let (from, to) = [(vec2(76.0, 555.0), vec2(153.0, 606.0)), (vec2(325.0, 606.0), vec2(402.0, 555.0))][bank];
        let out = (from - to).normalize().perp();
        self.put(from.lerp(to, (index as f32 + 0.5) / 3.0) + out * 25.0, -out);
        self.run(3);
    }

    fn shoot_orbit(&mut self) {
        self.put(vec2(14.0, 650.0), Vec2::Y * 2.5);
    }

    fn roll_through(&mut self, lane: usize) {
        self.put(vec2(LANES[lane], 895.0), Vec2::NEG_Y * 0.5);
        self.run(4);
    }
}

#[test]
fn the_ball_rolls_down_the_slope_as_a_real_one_does() {
    let mut machine = Machine::with_ball(vec2(239.0, 600.0), Vec2::ZERO);
    machine.run(6);
    assert!((machine.ball().1.y / 0.1 + 0.793).abs() < 0.005, "{:?}", machine.ball());
}

#[test]
fn a_longer_pull_plunges_faster_and_a_weak_one_rolls_back() {
    let [weak, fair, full] = [10, 35, 60].map(|steps| {
        let mut machine = Machine::new(false, 0);
        machine.plunge(steps);
        machine.run(5);
        let speed = machine.ball().1.y;
        (speed, machine.run_until(300, |machine| !machine.game().fresh))
    });
    assert!(0.0 < weak.0 && weak.0 < fair.0 && fair.0 < full.0, "{weak:?}, {fair:?}, {full:?}");
    assert!(!weak.1 && fair.1 && full.1);
}

#[test]
fn some_pull_makes_the_skill_shot_whichever_lane_flashes() {
    let mut found = [false; 5];
    for steps in 18..52 {
        let mut machine = Machine::new(false, steps.into());
        let wanted = machine.game().skill_lane.unwrap();
        machine.plunge(steps);
        machine.run_until(400, |machine| !machine.game().fresh);
        if let Some(&Feat::Switch(Part::Lane(lane @ 0..5))) = machine.feats.last() {
            found[lane] = true;
            assert_eq!(machine.feats.contains(&Feat::SkillShot), lane == wanted);
        }
    }
    assert_eq!(found, [true; 5]);
}

#[test]
fn the_gates_let_the_left_orbit_round_and_turn_the_right_one_into_the_lanes() {
    for speed in [2.0, 3.0, 4.0] {
        let mut left = Machine::with_ball(vec2(14.0, 650.0), Vec2::Y * speed);
        assert!(left.run_until(200, |machine| machine.ball().0.y < 640.0));
        assert!((430.0..480.0).contains(&left.ball().0.x), "at {speed} m/s: {:?}", left.ball());
        assert_eq!(left.feats, [Feat::Switch(Part::Orbit)]);

        let mut right = Machine::with_ball(vec2(466.0, 650.0), Vec2::Y * speed);
        assert!(!right.run_until(40, |machine| machine.ball().0.x < 118.0), "at {speed} m/s");
    }
}

#[test]
fn bumpers_and_slingshots_send_the_ball_back_faster() {
    for (part, at, velocity) in [
        (Part::Bumper(2), vec2(239.0, 635.0), Vec2::Y * 0.5),
        (Part::Slingshot(0), vec2(139.0, 270.0), vec2(-0.45, -0.22)),
    ] {
        let mut machine = Machine::with_ball(at, velocity);
        assert!(machine.sees(Feat::Switch(part), 10) && machine.game().score > 0);
        assert!(machine.ball().1.dot(-velocity.normalize()) > 0.9, "{part:?}: {:?}", machine.ball());
    }
}

#[test]
fn targets_drop_when_hit_and_a_cleared_bank_stands_up_again() {
    let mut machine = Machine::new(false, 0);
    for index in 0..3 {
        assert!(machine.part(Part::Target { bank: 0, index }).is_some() && !machine.game().banks[0].lit);
        machine.shoot(0, index);
        assert!(machine.part(Part::Target { bank: 0, index }).is_none() && machine.ball().1.y < 0.0);
    }
    assert!(machine.game().banks[0].lit && machine.game().score == 3 * 500 + 3000);
    machine.run(70);
    assert!((0..3).all(|index| machine.part(Part::Target { bank: 0, index }).is_some()));
}

#[test]
fn flippers_move_the_lit_letters_and_the_whole_word_raises_the_multiplier() {
    let mut machine = Machine::new(false, 0);
    machine.roll_through(0);
    for (buttons, lit) in [([false, true], 1), ([true, false], 0), ([false; 2], 0), ([true, false], 4)] {
        machine.input().flippers = buttons;
        machine.run(1);
        assert_eq!(machine.game().lanes.iter().position(|&lit| lit), Some(lit));
    }
    (0..4).for_each(|lane| machine.roll_through(lane));
    assert!(machine.game().multiplier == 2 && !machine.game().lanes.contains(&true));
}

#[test]
fn both_banks_and_an_orbit_start_multiball_which_lasts_while_two_balls_do() {
    let mut machine = Machine::new(false, 0);
    (0..6).for_each(|target| machine.shoot(target / 3, target % 3));
    assert!(machine.game().is_multiball_lit());
    machine.shoot_orbit();
    assert!(machine.sees(Feat::Multiball, 10));
    machine.shoot_orbit();
    assert!(machine.sees(Feat::Jackpot, 10));
    let in_play = |machine: &mut Machine| machine.balls().iter().filter(|ball| ball.1.x < 480.0).count();
    machine.input().flippers = [true; 2];
    assert!(machine.run_until(700, |machine| in_play(machine) == 3));
    machine.input().flippers = [false; 2];
    assert!(machine.run_until(6000, |machine| !machine.game().multiball));
    assert!(machine.balls().len() <= 1);
}

#[test]
fn a_nudge_moves_the_ball_and_too_many_tilt_the_table_until_it_drains() {
    let mut machine = Machine::with_ball(vec2(239.0, 600.0), Vec2::ZERO);
    for count in 1..=4 {
        machine.input().nudge = Some(Nudge::Right);
        machine.run(1);
        assert!(machine.ball().1.x > 0.15 * count as f32);
        assert_eq!((machine.feats.contains(&Feat::Danger), machine.game().tilted), (count >= 3, count == 4));
    }
    machine.input().flippers = [true; 2];
    machine.shoot(0, 0);
    let flipper = machine.part(Part::Flipper(0)).unwrap();
    assert!(machine.physics().joint(flipper).unwrap().angle() < 0.01);
    assert!(machine.sees(Feat::Drained, 1200) && machine.game().score == 0);
    assert!(machine.game().ball == 2 && !machine.game().tilted);
}

#[test]
fn nudges_just_after_a_drain_cost_nothing() {
    let mut machine = Machine::new(false, 0);
    for feat in [Feat::Saved, Feat::Drained] {
        machine.run(90);
        machine.put(DRAIN, Vec2::NEG_Y);
        assert!(machine.sees(feat, 5));
    }
    for _ in 0..4 {
        machine.input().nudge = Some(Nudge::Left);
        machine.run(1);
    }
    machine.run(90);
    assert!(machine.game().ball == 2 && !machine.game().tilted && machine.balls().len() == 1);
}

#[test]
fn nudges_that_are_spaced_out_never_tilt() {
    let mut machine = Machine::new(false, 0);
    for _ in 0..8 {
        machine.input().nudge = Some(Nudge::Up);
        assert!(!machine.sees(Feat::Danger, 180));
    }
}

#[test]
fn each_ball_is_saved_once_and_the_third_ends_the_game() {
    let mut machine = Machine::new(false, 0);
    for ball in 1..=BALLS {
        assert!(machine.game().ball == ball && machine.app.world().resource::<Session>().outcome.is_none());
        machine.put(DRAIN, Vec2::NEG_Y);
        assert!(machine.sees(Feat::Saved, 5));
        assert!(machine.run_until(300, |machine| machine.ball().0.y > 800.0), "the machine plunges it");
        machine.put(DRAIN, Vec2::NEG_Y);
        assert!(machine.sees(Feat::Drained, 5));
        machine.run(90);
    }
    assert!(machine.app.world().resource::<Session>().outcome.is_some() && machine.balls().is_empty());
}

#[test]
fn a_gate_stops_a_ball_at_any_speed() {
    for speed in [0.5, 7.0, 100.0] {
        let mut machine = Machine::with_ball(vec2(430.0, 850.0), vec2(0.93, 0.36) * speed);
        assert!(!machine.run_until(30, |machine| machine.ball().0.x > 480.0), "at {speed} m/s");
    }
}
