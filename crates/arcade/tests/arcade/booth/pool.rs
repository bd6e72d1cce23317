//! Pool by the mouse, a finger and keys.

use super::*;
use bevy_carom::d3::Physics;
use carom_arcade::games::pool::{
    Foul, Game, Layout, Phase, Ruling, SCREEN, Seat, Setup,
    layout::{CUE, EIGHT},
    table::{POCKETS, RADIUS, above, bearing},
};

/// The side pocket at the breaker's left.
const POCKET: usize = 4;
/// The cue ball, the 1 and that pocket are in line.
const BALLS: [(usize, Vec2); 4] =
    [(CUE, vec2(0.0, 0.15)), (1, vec2(0.0, 0.3)), (9, vec2(-0.6, -0.2)), (EIGHT, vec2(0.6, -0.2))];

/// Two people, after the break and a shot that got this ruling.
fn after(ruling: Ruling, display: Display) -> Booth {
    let mut booth = Booth::new(Launch::new(SCREEN, Setup { seats: [Seat::Person; 2], ..default() }), display);
    let world = booth.app.world_mut();
    world.resource_mut::<Physics>().replace_world(crate::pool::layout(&BALLS).world().unwrap());
    let mut game = world.resource_mut::<Game>();
    (game.referee.broken, game.ruling, game.shot) = (true, Some(ruling), default());
    game.referee.gone = std::array::from_fn(|number| BALLS.iter().all(|ball| ball.0 != number));
    booth.run(30);
    booth
}

fn game(booth: &Booth) -> &Game {
    booth.get()
}

fn tap_table(booth: &mut Booth, place: Vec2) {
    let at = booth.seen(above(place, RADIUS));
    booth.tap(FINGER, at);
}

/// A place near the top of the power bar, and the bar's length.
fn bar(booth: &mut Booth) -> (Vec2, f32) {
    let bar = booth.targets().into_iter().max_by(|a, b| a.height().total_cmp(&b.height())).unwrap();
    (bar.center().with_y(bar.min.y + 10.0), bar.height())
}

fn shoot(booth: &mut Booth) -> Ruling {
    let (top, length) = bar(booth);
    booth.drag(FINGER, top, top + Vec2::Y * 0.25 * length);
    booth.run_until(|booth| game(booth).phase == Phase::Aim);
    game(booth).ruling.unwrap()
}

#[test]
fn a_slip_on_the_power_bar_or_a_cancelled_pull_is_no_shot() {
    let mut booth = after(Ruling::Missed, UPRIGHT);
    let ((top, length), before) = (bar(&mut booth), game(&booth).shot.speed);
    for tip in [Tip::Mouse, FINGER] {
        booth.drag(tip, top, top + Vec2::Y * 5.0);
    }
    booth.stroke(FINGER, top, top + Vec2::Y * length);
    assert!(game(&booth).shot.speed > 11.0);
    booth.point(FINGER, TouchPhase::Canceled, top + Vec2::Y * length);
    booth.run(3);
    assert_eq!((game(&booth).phase, game(&booth).shot.speed), (Phase::Aim, before));
}

#[test]
fn with_ball_in_hand_a_tap_on_a_near_ball_aims_and_a_drag_carries() {
    let mut booth = after(Ruling::Foul(Foul::NoHit), ON_ITS_SIDE);
    let [cue, near, away] = [BALLS[0].1, BALLS[1].1, vec2(-0.4, 0.0)].map(|place| booth.seen(above(place, RADIUS)));
    assert!(cue.distance(near) < 36.0);
    let cue_ball = |booth: &Booth| Layout::of(booth.get::<Physics>().world()).0[CUE].unwrap();
    booth.tap(FINGER, near);
    assert!((game(&booth).shot.aim - bearing(Vec2::Y)).abs() < 0.01 && cue_ball(&booth).distance(BALLS[0].1) < 1e-3);
    booth.drag(FINGER, cue, away);
    assert!(cue_ball(&booth).distance(vec2(-0.4, 0.0)) < 0.01);
}

#[test]
fn the_call_follows_the_aim_until_another_pocket_is_tapped() {
    for display in [UPRIGHT, ON_ITS_SIDE] {
        let mut booth = after(Ruling::Missed, display);
        tap_table(&mut booth, BALLS[1].1);
        assert!(booth.shows("Call: 1") && game(&booth).shot.call == POCKET);
        assert!(matches!(shoot(&mut booth), Ruling::Claimed(_)));

        let mut booth = after(Ruling::Missed, display);
        tap_table(&mut booth, BALLS[1].1);
        tap_table(&mut booth, POCKETS[0].centre());
        assert_eq!(shoot(&mut booth), Ruling::NotAsCalled);
    }
}

#[test]
fn a_key_or_the_button_calls_another_ball() {
    let mut booth = after(Ruling::Missed, DESK);
    tap_table(&mut booth, BALLS[1].1);
    booth.press(KeyCode::KeyX);
    booth.tap_on(Tip::Mouse, "Call: 9");
    assert_eq!(game(&booth).shot.ball, Some(1));
}

#[test]
fn a_pull_that_starts_too_soft_to_reach_the_ball_keeps_its_call() {
    let mut booth = after(Ruling::Missed, UPRIGHT);
    tap_table(&mut booth, BALLS[2].1);
    let (top, length) = bar(&mut booth);
    booth.stroke(FINGER, top, top + Vec2::Y * 21.0);
    booth.run(5);
    booth.point(FINGER, TouchPhase::Ended, top + Vec2::Y * length);
    assert_eq!((game(&booth).phase, game(&booth).shot.ball), (Phase::Stroke, Some(9)));
}
