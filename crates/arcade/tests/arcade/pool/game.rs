//! Whole games, through the app.

use super::layout;
use crate::{Home, command_line::report};
use bevy_carom::d3::Physics;
use carom_arcade::{
    games::{
        headless,
        pool::{
            Foul, Game, Input, Layout, Phase, Rules, Ruling, SCREEN, Seat, Setup, Shot,
            layout::{CUE, EIGHT},
            table::{FOOT_SPOT, HALF, HEAD_STRING, POCKETS, RADIUS, bearing},
        },
    },
    rules::{app::play_out, prelude::*, registry::Launch},
};

const HOUR: u64 = 216_000;

fn start(seats: [Seat; 2], seed: u64) -> App {
    headless(Launch::new(SCREEN, Setup { seats, rules: Rules::Called }), seed)
}

/// Two people, with these balls on the table.
fn arranged(balls: &[(usize, Vec2)], broken: bool) -> App {
    let mut app = start([Seat::Person; 2], 0);
    app.world_mut().resource_mut::<Physics>().replace_world(layout(balls).world().unwrap());
    let mut game = app.world_mut().resource_mut::<Game>();
    (game.referee.broken, game.ruling) = (broken, broken.then_some(Ruling::Missed));
    app
}

fn game(app: &App) -> &Game {
    app.world().resource()
}

fn balls(app: &App) -> Layout {
    Layout::of(app.world().resource::<Physics>().world())
}

fn shoot(app: &mut App, shot: Shot, skip: bool) -> Ruling {
    app.insert_resource(Input { shot: Some(shot), press: true, place: None }).update();
    let ended = (0..1200).any(|_| {
        app.insert_resource(Input { press: skip, ..default() }).update();
        matches!(game(app).phase, Phase::Aim | Phase::Over)
    });
    assert!(ended);
    game(app).ruling.unwrap()
}

fn place(app: &mut App, place: Vec2) -> Vec2 {
    app.insert_resource(Input { place: Some(place), ..default() }).update();
    balls(app).0[CUE].unwrap()
}

#[test]
fn a_scratch_gives_ball_in_hand_wherever_there_is_room() {
    let (from, blocker) = (vec2(0.0, 0.2), vec2(HEAD_STRING, 0.0));
    let mut app = arranged(&[(CUE, from), (1, blocker), (EIGHT, FOOT_SPOT)], true);
    assert!(place(&mut app, Vec2::ZERO).distance(from) < 1e-4, "it was not in hand");
    assert_eq!(shoot(&mut app, Shot { aim: bearing(Vec2::Y), ..default() }, false), Ruling::Foul(Foul::Scratch));
    let spotted = balls(&app).0[CUE].unwrap();
    assert!(game(&app).referee.turn == 1 && spotted.distance(blocker) > 2.0 * RADIUS);
    assert!(place(&mut app, FOOT_SPOT + RADIUS).distance(spotted) < 1e-4);
    assert!(place(&mut app, vec2(0.7, 0.3)).distance(vec2(0.7, 0.3)) < 1e-4);
    assert!(place(&mut app, vec2(9.0, f32::NAN)).abs().cmplt(HALF - RADIUS).all());
}

#[test]
fn the_break_is_played_from_behind_the_head_string() {
    assert!(place(&mut start([Seat::Person; 2], 0), vec2(0.3, 0.2)).distance(vec2(HEAD_STRING, 0.2)) < 1e-4);
}

#[test]
fn an_eight_potted_on_the_break_is_put_back() {
    let (mouth, way) = (POCKETS[3].mouth, POCKETS[3].inward);
    let mut app = arranged(&[(CUE, mouth - 0.6 * way), (EIGHT, mouth - 0.3 * way), (1, FOOT_SPOT)], false);
    assert_eq!(shoot(&mut app, Shot { aim: bearing(way), tip: Vec2::Y * -0.3, ..default() }, false), Ruling::Potted);
    assert!(balls(&app).0[EIGHT].unwrap().distance(FOOT_SPOT + Vec2::X * 2.0 * RADIUS) < 0.003);
}

#[test]
fn an_illegal_break_is_racked_again_for_the_other_player() {
    let mut app = start([Seat::Person; 2], 0);
    let rack = balls(&app);
    assert_eq!(shoot(&mut app, Shot { speed: 1.0, ..default() }, true), Ruling::Rerack);
    assert!(game(&app).referee.turn == 1 && !game(&app).referee.broken);
    let is_in_rack = |place: Vec2| rack.objects().any(|(_, spot)| spot.distance(place) < 1e-4);
    assert_eq!(balls(&app).objects().filter(|&(_, place)| is_in_rack(place)).count(), 15);
    assert!(place(&mut app, vec2(0.3, 0.0)).distance(vec2(HEAD_STRING, 0.0)) < 1e-4);
    assert_ne!(shoot(&mut app, Shot { speed: 12.0, ..default() }, true), Ruling::Rerack);
}

#[test]
fn a_cushion_counts_only_after_the_hit() {
    let balls = [(CUE, vec2(0.8, 0.0)), (1, vec2(0.5, 0.0)), (EIGHT, vec2(0.0, 0.3))];
    let ruling = |speed| shoot(&mut arranged(&balls, true), Shot { speed, ..default() }, false);
    assert_eq!([0.3, 1.0, 3.0].map(ruling), [Ruling::Foul(Foul::NoHit), Ruling::Foul(Foul::NoCushion), Ruling::Missed]);
}

#[test]
fn skipping_a_shot_does_not_change_it() {
    let [watched, skipped] = [false, true].map(|skip| {
        let mut app = start([Seat::Person; 2], 1);
        shoot(&mut app, Shot { speed: 11.0, ..default() }, skip);
        (game(&app).tally.clone(), balls(&app))
    });
    assert_eq!(watched.0, skipped.0);
    assert!(watched.1.objects().zip(skipped.1.objects()).all(|(a, b)| a.1.distance(b.1) < 1e-4));
}

#[test]
fn an_impossible_shot_is_made_possible() {
    let mut app = start([Seat::Person; 2], 0);
    let shot = Shot { aim: f32::NAN, speed: 1e9, tip: vec2(0.0, -7.0), call: 7, ball: Some(16) };
    app.insert_resource(Input { shot: Some(shot), ..default() }).update();
    assert_eq!(game(&app).shot, Shot { aim: 0.0, speed: 12.0, tip: Vec2::NEG_Y, call: 1, ball: None });
}

#[test]
fn the_seed_decides_a_game() {
    let play = |seed| play_out(&mut start([Seat::Regular; 2], seed), 900);
    assert_eq!(play(1), play(1));
    assert_ne!(play(1).hash, play(2).hash);
}

#[test]
fn a_replay_ends_as_the_game_did() {
    let home = Home::new();
    let result = report(&home, "pool --players 1,2 --seed 4 --steps 1200 --record a.replay");
    assert_eq!(report(&home, "--replay a.replay"), result);
    assert_eq!(report(&home, "--replay a.replay --seek 700"), result);
}

#[test]
fn bad_players_are_refused() {
    Home::new().assert_refuses("pool --headless --players 1", "takes two");
    Home::new().assert_refuses("pool --headless --players 1,4", "possible values");
}

/// Plays a game out, checking every step of it. Gives the winner, and its steps and shots.
fn watch(seats: [Seat; 2], seed: u64) -> (usize, u64, u32) {
    let (mut app, mut shots) = (start(seats, seed), 0);
    for steps in 1..HOUR / 4 {
        app.update();
        let (game, world) = (game(&app), app.world().resource::<Physics>().world());
        assert!(game.clock < 1200, "seed {seed}: stuck in {game:?}");
        assert!(game.tally.down.iter().all(|(_, pocket)| pocket.is_some()), "seed {seed}: {:?}", game.tally);
        assert!(world.bodies_set_aside().is_empty() && world.stats().stopped_bodies == 0, "seed {seed}");
        if let Some(winner) = game.referee.winner {
            return (winner, steps, shots);
        }
        if game.phase == Phase::Stroke && game.clock == 1 {
            shots += 1;
            for (place, gone) in balls(&app).0.into_iter().zip(game.referee.gone) {
                let on_cloth = |place: Vec2| place.abs().cmplt(HALF + RADIUS).all();
                assert!(place.map_or(gone, |place| !gone && on_cloth(place)), "seed {seed}: {place:?}");
            }
        }
    }
    panic!("seed {seed}: no end in a quarter of an hour");
}

#[test]
fn the_fierce_bot_beats_the_easy_one() {
    let wins = (0..3).filter(|&seed| watch([Seat::Novice, Seat::Shark], seed).0 == 1).count();
    assert!(wins >= 2, "{wins}");
}

#[test]
#[ignore = "takes half a minute"]
fn in_an_hour_of_bots_no_ball_leaves_the_table_or_sticks() {
    let bots = [Seat::Novice, Seat::Regular, Seat::Shark];
    let (mut steps, mut shots, mut games, mut wins) = (0, 0, 0, [[0; 3]; 3]);
    while steps < HOUR {
        let sides = [games % 3, games / 3 % 3];
        let (winner, more_steps, more_shots) = watch(sides.map(|side| bots[side]), games as u64);
        wins[sides[winner]][sides[1 - winner]] += 1;
        (steps, shots, games) = (steps + more_steps, shots + more_shots, games + 1);
    }
    println!("{steps} steps, {games} games, {shots} shots; wins of each bot over each: {wins:?}");
}
