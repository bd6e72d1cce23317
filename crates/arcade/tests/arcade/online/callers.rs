//! A host who accepts or refuses callers. The arcades are apps in this process.

use carom_arcade::{
    games::{
        headless,
        volleyball::{
            SCREEN, Seat,
            online::{Link, Policy},
        },
    },
    rules::{
        online::{Connection, Online},
        prelude::*,
        registry::Launch,
        session::{Screen, Session},
    },
};
use std::time::{Duration, Instant};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const STEPS: u64 = 20;

fn arcade(link: Result<Link, String>) -> App {
    let mut app = headless(Launch::menu(), 0);
    Online::connect(app.world_mut(), SCREEN, link.unwrap());
    app
}

fn guest_of(host: &App) -> App {
    arcade(Link::join(&link(host).address().to_string(), None, Seat::ALL[1], STEPS))
}

fn link(app: &App) -> &Link {
    app.world().resource()
}

fn answer(host: &mut App, accept: bool) {
    let caller = link(host).caller().unwrap();
    host.world_mut().resource_mut::<Link>().answer(caller, accept);
}

#[track_caller]
fn run_until(apps: &mut [App], is_done: impl Fn(&[App]) -> bool) {
    let start = Instant::now();
    while !is_done(apps) {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        apps.iter_mut().for_each(App::update);
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn callers_wait_their_turn_and_the_one_accepted_may_play_again_unasked() {
    let mut apps = vec![arcade(Link::host("127.0.0.1:0", Policy::Ask, Seat::ALL[1], STEPS))];
    let mut first = None;
    for index in [1, 2] {
        apps.push(guest_of(&apps[0]));
        run_until(&mut apps, |apps| link(&apps[index]).is_on_hold());
        assert_eq!(*first.get_or_insert(link(&apps[0]).caller().unwrap()), link(&apps[0]).caller().unwrap());
    }
    answer(&mut apps[0], false);
    run_until(&mut apps, |apps| link(&apps[1]).failure().is_some() && link(&apps[0]).caller().is_some());
    assert_eq!(link(&apps.remove(1)).failure(), Some("The host has refused the call."));
    assert!(link(&apps[0]).caller() != first && apps[0].world().resource::<Session>().steps == 0);

    answer(&mut apps[0], true);
    for _ in 0..2 {
        run_until(&mut apps, |apps| apps.iter().all(|app| link(app).result().is_some()));
        assert_eq!(link(&apps[0]).result(), link(&apps[1]).result());
        for app in &mut apps {
            app.world_mut().resource_mut::<Link>().begin_again();
            app.insert_resource(NextState::Pending(Screen::MENU));
        }
    }
}
