//! Recording, watching and seeking.

mod files;
mod forged;

use crate::{Home, scene};
use bevy_carom::d2::{Physics, Velocity};
use carom_arcade::{
    games::{
        bounce::{self, Hand, Tuning},
        headless_with,
        scene::{self, Source},
        volleyball::{self, Ball, Cue, Rules, Seat, Setup},
    },
    rules::{
        app::play_out,
        prelude::*,
        registry::Launch,
        replay::{Player, Recorder, Replay},
        session::{Report, Screen, Session, Turn},
    },
};
use std::path::{Path, PathBuf};

fn volleyball(rules: Rules) -> Launch {
    Launch::new(volleyball::SCREEN, Setup { rules, seats: [Seat::ALL[3], Seat::ALL[1]], drop_in: false })
}

fn recording(launch: Launch, path: &Path) -> App {
    headless_with(launch, 7, |world| Recorder::new(path.into()).map(|recorder| world.insert_resource(recorder)))
        .unwrap()
}

fn watching(path: &Path) -> App {
    headless_with(Launch::menu(), 0, |world| Player::start(world, Replay::load(path)?)).unwrap()
}

fn watch(path: &Path) -> Report {
    Player::play_out(&mut watching(path), u64::MAX).unwrap()
}

/// Records a game while `meddle` plays it, and gives its report after each step.
fn record(launch: Launch, path: &Path, steps: u64, mut meddle: impl FnMut(&mut World)) -> Vec<Report> {
    let mut app = recording(launch, path);
    let reports = (1..=steps).map(|step| {
        meddle(app.world_mut());
        play_out(&mut app, step)
    });
    let reports = reports.collect();
    assert!(Recorder::finish(app.world_mut()));
    reports
}

/// Every seek, and the steps after it, must have the bits of the recorded run with no help from a later snapshot.
fn assert_seeks_exactly(path: &Path, reports: &[Report]) {
    let (mut app, mut random) = (watching(path), fastrand::Rng::with_seed(1));
    let last = reports.len() as u64;
    for target in [last, 1].into_iter().chain((0..12).map(|_| random.u64(1..last))) {
        app.world_mut().resource_mut::<Player>().seek(target);
        let report = Player::play_out(&mut app, target + 40).unwrap();
        assert_eq!((&report, report.steps), (&reports[report.steps as usize - 1], last.min(target + 40)));
    }
    assert_eq!(app.world().resource::<Player>().corrections(), 0);
}

fn temporary() -> (Home, PathBuf) {
    let home = Home::new();
    let path = home.0.path().join("game.replay");
    (home, path)
}

#[test]
fn volleyball_is_sought_exactly() {
    for rules in [Rules::Match, Rules::Classic] {
        let (_home, path) = temporary();
        let reports = record(volleyball(rules), &path, 2000, |_| {});
        assert_ne!(reports[1999].score, reports[0].score);
        assert_seeks_exactly(&path, &reports);
    }
}

#[test]
fn bounce_is_sought_exactly_while_balls_come_and_go() {
    let ((_home, path), mut random) = (temporary(), fastrand::Rng::with_seed(3));
    let reports = record(Launch::new(bounce::SCREEN, Tuning { balls: 30, ..default() }), &path, 900, |world| {
        let mut tuning = world.resource_mut::<Tuning>();
        match random.u8(..150) {
            0 => tuning.balls = random.u32(1..60),
            1 => tuning.window = vec2(600.0 + 700.0 * random.f32(), 720.0),
            2 => (tuning.ball_restitution, tuning.walls[2].skew) = (random.f32(), 20.0),
            3..12 => {
                let at = vec2(6.0 * random.f32(), 4.0 * random.f32());
                world.insert_resource(Hand {
                    at,
                    grab: random.bool(),
                    pour: random.bool(),
                    erase: random.u8(..4) == 0,
                });
            }
            _ => {}
        }
    });
    assert_seeks_exactly(&path, &reports);
}

#[test]
fn a_scene_is_sought_exactly_without_its_file() {
    for dimensions in [2, 3] {
        let (home, path) = temporary();
        let file = home.write("drop.ron", scene(dimensions).replace("duration", "hz: 240, duration"));
        let reports = record(Launch::new(scene::SCREEN, Source::load(file.clone()).unwrap()), &path, 700, |_| {});
        std::fs::remove_file(file).unwrap();
        assert_seeks_exactly(&path, &reports);
    }
}

#[test]
fn a_scene_is_sought_exactly_without_its_mesh_file() {
    let (home, path) = temporary();
    let mesh = home.write("floor.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4");
    let file = home.write("drop.ron", scene(3).replace("Box(size: (9, 1, 9))", r#"Mesh(file: "floor.obj")"#));
    let reports = record(Launch::new(scene::SCREEN, Source::load(file).unwrap()), &path, 700, |_| {});
    std::fs::remove_file(mesh).unwrap();
    assert_seeks_exactly(&path, &reports);
}

#[test]
fn a_seek_is_silent() {
    let (_home, path) = temporary();
    record(volleyball(Rules::Match), &path, 600, |_| {});
    let cues = |app: &mut App| app.world_mut().resource_mut::<Messages<Cue>>().drain().count();
    let mut app = watching(&path);
    let heard: usize = (0..119).map(|_| (app.update(), cues(&mut app)).1).sum();
    let mut app = watching(&path);
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(default()));
    app.world_mut().resource_mut::<Player>().seek(119);
    assert_eq!(Player::play_out(&mut app, 0).unwrap().steps, 119);
    assert!(heard > 0 && cues(&mut app) == 0);
}

#[test]
fn a_match_ends_as_recorded_under_other_physics() {
    fn perturb(mut physics: ResMut<Physics>, mut ball: Single<&mut Velocity, With<Ball>>) {
        physics.set_gravity(Vec2::NEG_Y * 12.5).unwrap();
        ball.linear.x *= 0.997;
    }
    let (_home, path) = temporary();
    let mut live = recording(volleyball(Rules::Match), &path);
    let recorded = play_out(&mut live, u64::MAX);
    let mut app = watching(&path);
    app.add_systems(FixedUpdate, perturb.in_set(Turn::Act));
    let watched = Player::play_out(&mut app, u64::MAX).unwrap();
    assert_eq!(watched, recorded);
    assert_eq!(app.world().resource::<Session>().outcome, live.world().resource::<Session>().outcome);
    let player = app.world().resource::<Player>();
    assert!(player.corrections() > 20 && player.caveat().is_some());
    assert_eq!(player.scores().count() as u32, recorded.score.unwrap().iter().sum::<u32>());
}

#[test]
fn a_recording_outlives_a_restart_the_menu_and_the_window() {
    let (home, path) = temporary();
    let kept = home.write("game-2.replay", "not ours");
    let mut app = recording(volleyball(Rules::Match), &path);
    let first = play_out(&mut app, 200);
    app.insert_resource(NextState::Pending(volleyball::SCREEN)).update();
    let second = play_out(&mut app, 300);
    app.insert_resource(NextState::Pending(Screen::MENU)).update();
    app.insert_resource(NextState::Pending(bounce::SCREEN)).update();
    play_out(&mut app, 49);
    app.world_mut().write_message(AppExit::Success);
    let third = play_out(&mut app, 50);

    let watched = ["game.replay", "game-3.replay", "game-4.replay"].map(|name| watch(&home.0.path().join(name)));
    assert_eq!(watched, [first, second, third]);
    assert_eq!(std::fs::read(kept).unwrap(), b"not ours");
}
