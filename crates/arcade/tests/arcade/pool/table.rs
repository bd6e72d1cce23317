//! How the balls behave, with no game.

use super::layout;
use bevy::math::{Vec2, vec2};
use bevy_carom::carom::d3::World;
use carom_arcade::games::pool::{
    Layout, Shot, Tally,
    layout::{CUE, EIGHT, ball},
    table::{FOOT_SPOT, HALF, POCKETS, RADIUS, bearing, below, heading},
};

fn strike(layout: &Layout, shot: Shot) -> (World, Tally) {
    let mut world = layout.world().unwrap();
    shot.strike(&mut world).unwrap();
    (world, Tally::default())
}

fn play(layout: &Layout, shot: Shot) -> (Layout, Tally) {
    let (mut world, mut tally) = strike(layout, shot);
    assert!(tally.run(&mut world, 1200).unwrap(), "still moving after 20 s: {shot:?}");
    (Layout::of(&world), tally)
}

/// How far the cue ball ends beyond where it hit a ball full, after 0.3 m at 2 m/s. That ball is potted.
fn run_through(tip_height: f32) -> f32 {
    let (way, object) = (POCKETS[3].inward, POCKETS[3].mouth - 0.5 * POCKETS[3].inward);
    let contact = object - 2.0 * RADIUS * way;
    let shot = Shot { aim: bearing(way), speed: 2.0, tip: Vec2::Y * tip_height, ..Shot::default() };
    let (end, tally) = play(&layout(&[(CUE, contact - 0.3 * way), (1, object)]), shot);
    assert_eq!((tally.first_hit, tally.down[0]), (Some(1), (1, Some(3))));
    // It may follow into the same pocket, or be drawn back into the one that lies behind it.
    let potted =
        || tally.down.iter().find(|down| down.0 == CUE).and_then(|down| down.1).map(|pocket| POCKETS[pocket].centre());
    let moved = end.0[CUE].or_else(potted).unwrap() - contact;
    assert!(end.0[CUE].is_none() || moved.perp_dot(way).abs() < 0.002, "{moved}");
    moved.dot(way)
}

#[test]
fn a_stop_shot_stops() {
    // The cloth takes 2.5 μ g t of spin in the 0.163 s on the way, and a full tip gives 1.25 × 2 m/s.
    let moved = run_through(-2.5 * 0.2 * 9.81 * 0.163 / 2.5);
    assert!(moved.abs() < 0.015, "{moved}");
}

#[test]
fn a_draw_shot_comes_back_and_a_follow_shot_goes_on() {
    let [draw, follow] = [-1.0, 1.0].map(run_through);
    assert!(draw < -0.5 && follow > 0.5, "{draw} {follow}");
}

#[test]
fn side_spin_turns_a_ball_at_a_cushion() {
    let rebound = |side: f32| {
        let shot = Shot { tip: Vec2::X * side, ..Shot::default() };
        let (mut world, mut tally) = strike(&layout(&[(CUE, FOOT_SPOT)]), shot);
        tally.run(&mut world, 40).unwrap();
        bearing(-below(ball(&world, CUE).unwrap().velocity())).to_degrees()
    };
    let [left, plain, right] = [-1.0, 0.0, 1.0].map(rebound);
    assert!(right > 15.0 && plain.abs() < 0.01 && (left + right).abs() < 0.1, "{left} {plain} {right}");
}

#[test]
fn a_ball_rolls_straight_over_the_slate_and_as_far_as_the_cloth_lets_it() {
    // A tip at 0.4 radii sets it rolling at once.
    let (from, shot) = (vec2(-0.7, -0.2), Shot { aim: 0.3, speed: 0.5, tip: Vec2::Y * 0.8, ..Shot::default() });
    let end = play(&layout(&[(CUE, from)]), shot).0.0[CUE].unwrap();
    assert!(end.distance(from + heading(0.3) * 0.25 / (2.0 * 0.01 * 9.81)) < 0.002, "{end}");
}

#[test]
fn a_break_spreads_the_whole_rack() {
    let (mut cushioned, mut up_table) = (0, 0);
    for seed in 0..8 {
        let rack = Layout::rack(&mut fastrand::Rng::with_seed(seed));
        let (mut world, mut tally) = strike(&rack, Shot { speed: 12.0, ..Shot::default() });
        let mut moved = [0.0f32; 16];
        while !tally.run(&mut world, 5).unwrap() {
            for (number, place) in Layout::of(&world).objects() {
                moved[number] = moved[number].max(place.distance(rack.0[number].unwrap()));
            }
        }
        assert!(moved.iter().filter(|&&moved| moved > 4.0 * RADIUS).count() >= 13, "{moved:?}");
        assert!(tally.down.iter().all(|(_, pocket)| pocket.is_some()), "{tally:?}");
        cushioned += tally.cushioned.iter().filter(|&&number| number != CUE).count();
        up_table += Layout::of(&world).objects().filter(|(_, place)| place.x < 0.0).count();
    }
    assert!(cushioned >= 8 * 12 && up_table >= 8 * 4, "{cushioned} {up_table}");
}

#[test]
fn a_rack_has_the_eight_in_the_middle_and_one_of_each_group_at_the_back_corners() {
    for seed in 0..20 {
        let rack = Layout::rack(&mut fastrand::Rng::with_seed(seed));
        let mut corners: Vec<_> =
            rack.objects().filter(|(_, at)| at.y.abs() > 3.5 * RADIUS).map(|ball| ball.0).collect();
        corners.sort_unstable();
        assert!(matches!(corners[..], [1..=7, 9..=15]) && rack.objects().count() == 15, "{corners:?}");
        assert!(rack.0[EIGHT].unwrap().distance(FOOT_SPOT + Vec2::X * 12f32.sqrt() * RADIUS) < 0.003);
    }
}

#[test]
fn every_pocket_takes_a_true_ball_at_any_speed_and_spin() {
    for (index, pocket) in POCKETS.iter().enumerate() {
        for (speed, tip) in [(0.5, 1.0), (3.0, -1.0), (12.0, -1.0), (12.0, 1.0)] {
            let shot = Shot { aim: bearing(pocket.inward), speed, tip: Vec2::Y * tip, ..Shot::default() };
            let tally = play(&layout(&[(CUE, pocket.mouth - 0.3 * pocket.inward)]), shot).1;
            assert_eq!(tally.down, [(CUE, Some(index))], "{shot:?}");
        }
    }
}

#[test]
fn the_jaws_take_a_soft_ball_along_the_rail_and_throw_out_a_hard_one_that_is_as_far_off() {
    let drops = |speed| {
        let from = vec2(0.6, HALF.y - RADIUS - 0.03);
        let shot =
            Shot { aim: bearing(vec2(0.86, HALF.y - RADIUS) - from), speed, tip: Vec2::Y * 0.8, ..Shot::default() };
        play(&layout(&[(CUE, from)]), shot).1.down == [(CUE, Some(3))]
    };
    assert!(drops(0.6) && !drops(5.0));
}
