//! Rollback, within one process.

use bevy_ggrs::ggrs::SessionBuilder;
use carom_arcade::{
    games::{
        headless, headless_with,
        volleyball::{
            Call, Cue, Input, Rules, SCREEN, Seat, Setup, Side, ask_bots,
            online::{Link, Policy, Rollback},
        },
    },
    rules::{
        app::play_out,
        online::{Connection, Online},
        prelude::*,
        registry::Launch,
        replay::GameSnapshot,
        session::{Report, Session},
    },
};
use std::time::Duration;

fn cues(app: &mut App) -> Vec<Cue> {
    app.world_mut().resource_mut::<Messages<Cue>>().drain().collect()
}

fn court(rules: Rules, seats: [Seat; 2]) -> App {
    headless(Launch::new(SCREEN, Setup { rules, seats, drop_in: false }), 2)
}

#[test]
fn the_sync_test_passes_over_a_whole_match_and_each_cue_comes_once() {
    const DEPTH: usize = 4;
    for (rules, seats) in [(Rules::Match, [Seat::ALL[3], Seat::ALL[1]]), (Rules::Classic, [Seat::Person, Seat::ALL[1]])]
    {
        let (mut plain, mut rolled) = (court(rules, seats), court(rules, seats));
        let mut session =
            SessionBuilder::<Rollback>::new().with_check_distance(DEPTH).start_synctest_session().unwrap();
        // The rules read the length of a step from this clock, which the fixed loop would otherwise set.
        let mut clock = Time::<()>::default();
        clock.advance_by(rolled.world().resource::<Time<Fixed>>().timestep());
        rolled.insert_resource(clock);
        Rollback::start(rolled.world_mut()).unwrap();
        let (mut expected, mut received) = (Vec::new(), Vec::new());
        while plain.world().resource::<Session>().outcome.is_none() {
            plain.update();
            expected.extend(cues(&mut plain));
            for (player, stick) in ask_bots(rolled.world_mut()).0.into_iter().enumerate() {
                session.add_local_input(player, stick).unwrap();
            }
            Rollback::handle_requests(rolled.world_mut(), session.advance_frame().unwrap()).unwrap();
            Rollback::confirm(rolled.world_mut(), session.current_frame() - 1 - DEPTH as i32, u64::MAX);
            received.extend(cues(&mut rolled));
        }
        let end = Rollback::confirm(rolled.world_mut(), session.current_frame(), u64::MAX);
        received.extend(cues(&mut rolled));
        println!("{rules:?}: {:?}, {} cues", end.report(), received.len());
        assert_eq!(end.report(), Report::of(plain.world()));
        // A point waits until it is certain, so others may pass it.
        let sorted = |mut cues: Vec<Cue>| {
            cues.sort_by_key(|cue| matches!(cue, Cue::Call(Call::Point { .. })));
            cues
        };
        assert!(received.len() > 22 && sorted(received) == sorted(expected));
    }
}

#[test]
fn a_hit_that_a_rollback_moves_sounds_once_and_one_that_it_reveals_sounds() {
    let mut app = court(Rules::Match, [Seat::Person; 2]);
    let hits = |app: &mut App, run, jump, steps| {
        let stick = &mut app.world_mut().resource_mut::<Input>().into_inner().0[0];
        (stick.run, stick.jump) = (run, jump);
        let calls = (0..steps).flat_map(|_| {
            app.update();
            let touched =
                app.world_mut().resource_mut::<Messages<Call>>().drain().any(|call| call == Call::Touch(Side::Left));
            let sounds = cues(app).into_iter().filter(|cue| matches!(cue, Cue::Impact(_))).count();
            (touched || sounds > 0).then(|| (app.world().resource::<Session>().steps, sounds))
        });
        calls.collect::<Vec<_>>()
    };
    play_out(&mut app, 102);
    let before = GameSnapshot::capture(app.world_mut()).unwrap();
    assert_eq!(hits(&mut app, -127, false, 16), []);
    before.restore(app.world_mut()).unwrap();
    let [(standing, 1)] = hits(&mut app, 0, false, 16)[..] else { panic!("the hit is heard") };
    before.restore(app.world_mut()).unwrap();
    let [(jumping, 0)] = hits(&mut app, 0, true, 16)[..] else { panic!("the hit is not heard again") };
    assert!(jumping < standing);
}

/// A host and a guest whose match has begun.
fn pair() -> [App; 2] {
    let host = Link::host("127.0.0.1:0", Policy::ThisMachine, Seat::ALL[2], u64::MAX).unwrap();
    let guest = Link::join(&host.address().to_string(), None, Seat::ALL[2], u64::MAX).unwrap();
    let mut apps = [host, guest].map(linked);
    run_until(&mut apps, |app| app.world().resource::<Session>().steps > 100);
    apps
}

fn linked(link: Link) -> App {
    headless_with(Launch::menu(), 0, |world| {
        Online::connect(world, SCREEN, link);
        Ok::<_, ()>(())
    })
    .unwrap()
}

fn run_until(apps: &mut [App], done: impl Fn(&App) -> bool) {
    while !apps.iter().all(&done) {
        apps.iter_mut().for_each(App::update);
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn assert_all_fail(apps: &mut [App], cause: &str) {
    run_until(apps, |app| app.world().resource::<Link>().failure().is_some());
    for app in apps {
        let failure = app.world().resource::<Link>().failure().unwrap();
        assert!(failure.contains(cause), "{failure}");
    }
}

#[test]
fn both_players_are_told_of_a_desync() {
    let mut apps = pair();
    apps[1].add_systems(FixedUpdate, |mut physics: ResMut<bevy_carom::d2::Physics>| {
        physics.set_gravity(Vec2::NEG_Y * 12.001).unwrap();
    });
    assert_all_fail(&mut apps, "desync");
}

#[test]
fn a_third_player_is_refused_and_one_who_leaves_is_missed() {
    let [mut host, mut guest] = pair();
    let address = host.world().resource::<Link>().address().to_string();
    let mut third = linked(Link::join(&address, None, Seat::Person, u64::MAX).unwrap());
    while third.world().resource::<Link>().failure().is_none() {
        [&mut host, &mut guest, &mut third].into_iter().for_each(App::update);
    }
    assert_all_fail(&mut [third], "in a match already");
    drop(guest);
    assert_all_fail(&mut [host], "has left");
}

#[test]
fn a_player_who_falls_silent_is_lost() {
    let [host, _frozen] = pair();
    assert_all_fail(&mut [host], "lost");
}
