use bevy_carom::d3::Physics;
use carom_arcade::{
    games::{
        bowling::{
            Flick, Game, Input, Mark, Oil, Phase, SCREEN, Seat, Setup, Throw,
            alley::{self, Part},
        },
        headless,
    },
    rules::{app::play_out, prelude::*, registry::Launch},
};

const HOUR: u64 = 216_000;

fn start(players: &[Seat], oil: Oil, seed: u64) -> App {
    let seats = std::array::from_fn(|index| players.get(index).copied().unwrap_or(Seat::Empty));
    headless(Launch::new(SCREEN, Setup { seats, oil }), seed)
}

fn game(app: &App) -> &Game {
    app.world().resource()
}

fn engine(app: &App) -> &bevy_carom::carom::d3::World {
    app.world().resource::<Physics>().world()
}

fn give(app: &mut App, input: Input) {
    app.insert_resource(input).update();
}

fn run_to(app: &mut App, phase: Phase) {
    let reached = (0..5000).any(|_| {
        app.update();
        game(app).phase == phase
    });
    assert!(reached, "never came to {phase:?}");
}

fn bowl(app: &mut App, throw: Throw) -> Option<Mark> {
    run_to(app, Phase::Aim);
    give(app, Input::Bowl(throw));
    run_to(app, Phase::Verdict);
    game(app).mark
}

#[test]
fn bots_finish_their_cards_and_the_best_wins() {
    let mut app = start(&[Seat::Novice, Seat::Pro], Oil::House, 1);
    let scores = play_out(&mut app, HOUR).score.unwrap();
    let cards: Vec<_> = game(&app).players.iter().map(|player| player.card.score().unwrap()).collect();
    assert!(scores == cards && 50 < scores[0] && scores[0] < scores[1] && scores[1] > 160, "{scores:?}");
}

#[test]
fn the_seed_decides_a_game() {
    let play = |seed| play_out(&mut start(&[Seat::League], Oil::Dry, seed), 1500);
    assert_eq!(play(1), play(1));
    assert_ne!(play(1).hash, play(2).hash);
}

#[test]
fn players_take_a_frame_each() {
    let mut app = start(&[Seat::Person; 4], Oil::House, 0);
    let turns = [(); 9].map(|()| {
        assert_eq!(bowl(&mut app, Throw { aim: 5.0, ..default() }), Some(Mark::Count(0)));
        game(&app).turn
    });
    assert_eq!(turns, [0, 0, 1, 1, 2, 2, 3, 3, 0]);
}

#[test]
fn dead_wood_is_cleared_and_standing_pins_stay_where_they_stand() {
    let mut app = start(&[Seat::Person], Oil::House, 0);
    bowl(&mut app, Throw { board: 6.0, ..default() });
    let standing: Vec<_> = game(&app).rack.standing().map(|(index, _)| index).collect();
    assert!((5..10).contains(&standing.len()), "{standing:?}");
    let places = |app: &App| -> Vec<_> {
        standing.iter().map(|&index| Part::Pin(index).find(engine(app)).unwrap().position()).collect()
    };
    let before = places(&app);
    run_to(&mut app, Phase::Aim);
    assert_eq!(engine(&app).bodies().filter(|body| matches!(Part::of(body), Part::Pin(_))).count(), standing.len());
    assert!(places(&app).iter().zip(before).all(|(now, before)| now.distance(before) < 1e-3));
}

#[test]
fn a_ball_let_go_in_the_middle_of_the_swing_keeps_to_its_line() {
    let stance = Throw { board: 15.0, axis: 30.0, aim: -1.5, ..default() };
    let miss_after = |steps| {
        let mut app = start(&[Seat::Person], Oil::House, 0);
        give(&mut app, Input::Stand(stance));
        run_to(&mut app, Phase::Aim);
        let line = alley::rehearse(engine(&app), &stance).unwrap();
        give(&mut app, Input::Press);
        (1..steps).for_each(|_| app.update());
        give(&mut app, Input::Press);
        (1..120).for_each(|_| app.update());
        let predicted = line.iter().find(|sample| sample.time > 1.999).unwrap().pose.position;
        Part::Ball.find(engine(&app)).unwrap().position().x - predicted.x
    };
    let [early, timely, late] = [12, 24, 36].map(miss_after);
    assert!(early < -0.05 && timely.abs() < 1e-3 && late > 0.05, "{early} {timely} {late}");
}

#[test]
fn an_impossible_throw_is_made_possible() {
    let mut app = start(&[Seat::Person], Oil::House, 0);
    assert!(bowl(&mut app, Throw { speed: 1e9, rpm: f32::NAN, axis: 400.0, board: -3.0, aim: 0.0 }).is_some());
    assert_eq!(game(&app).thrown, Throw { speed: 15.0, rpm: 0.0, axis: 90.0, board: 1.0, aim: 0.0 });
}

/// A stroke that rises half the window in a quarter of a second, ends `lean` to the right, and bows out by `bow`.
fn stroke(lean: f32, bow: f32) -> Flick {
    let mut flick = Flick::default();
    // First a slide along the foul line, and a pause.
    (0..10u8).for_each(|step| flick.add(vec2(0.02 * f32::from(step) - 0.18, 0.0), f32::from(step)));
    for share in (0..=20u8).map(|step| f32::from(step) / 20.0) {
        flick.add(vec2(lean * share + 4.0 * bow * share * (1.0 - share), 0.5 * share), 10.0 + 0.25 * share);
    }
    flick
}

#[test]
fn a_flick_keeps_the_stance_unless_it_clearly_leans_or_curves() {
    let stance = Throw { board: 9.0, aim: 1.0, axis: 10.0, ..default() };
    let throw = |lean, bow| stroke(lean, bow).throw(stance).unwrap();
    assert_eq!([throw(0.0, 0.0), throw(0.05, 0.02)], [stance; 2]);
    assert!(throw(0.25, 0.0).aim < 0.0);
    let [hook, backup] = [0.08, -0.08].map(|bow| throw(0.0, bow));
    assert!(hook.axis > 35.0 && hook.aim < 0.0 && backup.axis < -15.0 && backup.aim > 2.0, "{hook:?} {backup:?}");
}

#[test]
fn a_click_or_a_stroke_held_still_is_no_throw() {
    let (mut click, mut held) = (Flick::default(), stroke(0.0, 0.0));
    click.add(Vec2::ZERO, 0.0);
    held.hold(11.0);
    assert_eq!([click, held].map(|flick| flick.throw(default())), [None; 2]);
}
