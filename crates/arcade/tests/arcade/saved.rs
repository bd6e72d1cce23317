//! The file of records and settings.

use crate::{Home, command_line::report, fuzz::fuzz_file, ways_to_save};
use carom_arcade::{
    games::{
        headless,
        volleyball::{self, Rules, Seat, Setup},
    },
    kit::{
        keep_records_in,
        saved::{Place, Saved, Store},
    },
    rules::{app::play_out, prelude::NextState, registry::Launch},
};
use std::{fs, path::Path};

pub const VERSION_1: &str = include_str!("../fixtures/saved.ron");

fn open(path: &Path) -> Store {
    Store::open(Place::at(path.into()))
}

fn set(store: &mut Store, key: &'static str, figure: u64) {
    store.change(move |saved| saved.records.extend([(key.into(), figure)]));
}

fn count_a_win(store: &mut Store) {
    store.change(|saved| *saved.records.entry("volleyball.wins".into()).or_default() += 1);
}

#[test]
fn version_1_opens_however_it_was_saved() {
    let home = Home::new();
    for bytes in ways_to_save(VERSION_1) {
        let mut store = open(&home.write("saved.ron", bytes));
        assert_eq!(store.take_notice(), None);
        let Saved { records, choices, switches, .. } = store.saved();
        assert_eq!((records["bowling.score"], &*choices["bowling.oil"], switches["sound"]), (187, "Sport", false));
    }
}

#[test]
fn a_file_that_the_release_wrote_opens_whole() {
    let home = Home::new();
    let mut store = open(&home.write("saved.ron", include_str!("../fixtures/released_saved.ron")));
    let mut expected = open(&home.write("expected.ron", VERSION_1)).saved().clone();
    expected.switches.insert("sound".into(), true);
    assert_eq!((store.take_notice(), store.saved()), (None, &expected));
}

#[test]
fn a_finished_match_sets_a_record_if_a_person_played() {
    for (left, records) in [(Seat::Person, &["volleyball.rally"][..]), (Seat::ALL[1], &[])] {
        let home = Home::new();
        let (path, mut app) = (home.0.path().join("saved.ron"), headless(Launch::menu(), 1));
        keep_records_in(&mut app, open(&path));
        volleyball::add_records(&mut app);
        app.insert_resource(Setup { rules: Rules::Classic, seats: [left, Seat::ALL[3]], drop_in: false });
        app.insert_resource(NextState::Pending(volleyball::SCREEN));
        play_out(&mut app, u64::MAX);
        assert_eq!(open(&path).saved().records.keys().collect::<Vec<_>>(), records);
    }
}

#[test]
fn nothing_is_written_until_something_changes() {
    let home = Home::new();
    let path = home.0.path().join("carom/saved.ron");
    let mut store = open(&path);
    store.change(|_| {});
    assert!(!path.parent().unwrap().exists());
    set(&mut store, "a \"name\"\n", u64::MAX);
    assert_eq!(open(&path).saved().records["a \"name\"\n"], u64::MAX);
    let mut names: Vec<_> = fs::read_dir(path.parent().unwrap()).unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["saved.lock", "saved.ron"]);
}

#[test]
fn two_arcades_keep_each_others_records() {
    let home = Home::new();
    let path = home.write("saved.ron", VERSION_1);
    let [mut one, mut other] = [open(&path), open(&path)];
    set(&mut one, "one", 1);
    set(&mut other, "other", 2);
    let records = open(&path).saved().records.clone();
    assert_eq!(["one", "other", "bowling.score"].map(|key| records[key]), [1, 2, 187]);
}

#[test]
fn arcades_that_save_at_once_lose_nothing() {
    let home = Home::new();
    let path = home.0.path().join("saved.ron");
    let arcade = || {
        let mut store = open(&path);
        (0..10).for_each(|_| count_a_win(&mut store));
        store
    };
    // Closed one by one, since an arcade that found the file locked for too long saves as it closes.
    drop(std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(arcade)).map(|arcade| arcade.join().unwrap())));
    assert_eq!(open(&path).saved().records["volleyball.wins"], 40);
}

#[test]
fn a_file_that_a_newer_arcade_may_have_written_is_left_alone() {
    let too_large = VERSION_1.to_owned() + &" ".repeat(300_000);
    for (text, cause) in [("(version: 2, trophies: [(1, 2)])", "version 2"), (&too_large, "limit")] {
        let home = Home::new();
        let path = home.write("saved.ron", text);
        let mut store = open(&path);
        assert!(store.take_notice().unwrap().contains(cause));
        set(&mut store, "new", 1);
        assert_eq!((store.saved().records["new"], store.take_notice()), (1, None));
        drop(store);
        assert_eq!(fs::read_to_string(path).unwrap(), text);
        assert_eq!(fs::read_dir(home.0.path()).unwrap().count(), 1);
    }
}

#[test]
fn what_could_not_be_saved_is_saved_at_the_next_change_or_on_closing() {
    for changes_after in [0, 1] {
        let home = Home::new();
        let obstacle = home.write("carom", "");
        let path = obstacle.join("saved.ron");
        let mut store = open(&path);
        count_a_win(&mut store);
        assert!(store.take_notice().is_some());
        fs::remove_file(obstacle).unwrap();
        // Another arcade has meanwhile saved three wins.
        home.write("carom/saved.ron", VERSION_1);
        if changes_after == 1 {
            count_a_win(&mut store);
            assert_eq!(open(&path).saved().records["volleyball.wins"], 5);
        }
        drop(store);
        assert_eq!(open(&path).saved().records["volleyball.wins"], 4 + changes_after);
    }
}

#[test]
fn a_name_in_an_unknown_encoding_is_not_guessed() {
    let (home, bytes) = (Home::new(), b"(version: 1, records: {\"caf\xe9\": 1, \"caf\xe8\": 2})");
    assert!(open(&home.write("saved.ron", bytes)).take_notice().unwrap().contains("UTF-8"));
    assert_eq!(fs::read(home.0.path().join("saved.kept-1.ron")).unwrap(), bytes);
}

#[test]
fn a_file_that_cannot_be_used_is_kept_aside_with_the_reason() {
    let cases = [
        (VERSION_1.replace("187", "lots"), "line 4"),
        (VERSION_1.replace("records", "recods"), "line 3, column 5: recods: unknown field; did you mean `records`?"),
        (VERSION_1[..60].into(), "line 4"),
        (String::new(), "empty"),
        ("(version: 0)".into(), "version: must be 1"),
        (format!("(version: 1, records: {}", "[".repeat(100_000)), "records: expected opening"),
    ];
    let home = Home::new();
    let kept = |index: usize| format!("saved.kept-{}.ron", index + 1);
    for (index, (text, cause)) in cases.iter().enumerate() {
        let path = home.write("saved.ron", text);
        let mut store = open(&path);
        let notice = store.take_notice().unwrap();
        assert!(notice.contains(cause) && notice.contains(&kept(index)), "{notice}");
        set(&mut store, "new", 1);
        assert_eq!(open(&path).saved().records.len(), 1);
    }
    for (index, (text, _)) in cases.iter().enumerate() {
        assert_eq!(&fs::read_to_string(home.0.path().join(kept(index))).unwrap(), text);
    }
}

#[test]
fn a_file_that_is_damaged_during_play_is_kept_and_so_are_the_records() {
    let home = Home::new();
    let path = home.write("saved.ron", VERSION_1);
    let mut store = open(&path);
    home.write("saved.ron", "oops");
    set(&mut store, "bowling.score", 187);
    assert!(store.take_notice().is_some());
    assert_eq!(fs::read_to_string(home.0.path().join("saved.kept-1.ron")).unwrap(), "oops");
    assert_eq!(open(&path).saved().records["volleyball.wins"], 3);
}

#[test]
fn with_nowhere_to_save_records_last_for_the_run() {
    let home = Home::new();
    let mut store = open(&home.write("a file", "").join("saved.ron"));
    set(&mut store, "one", 1);
    assert!(store.take_notice().unwrap().contains("try again"));
    set(&mut store, "other", 2);
    assert_eq!((store.saved().records.len(), store.take_notice()), (2, None));
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let home = Home::new();
    let (target, link) = (home.write("synced/saved.ron", VERSION_1), home.0.path().join("saved.ron"));
    std::os::unix::fs::symlink(&target, &link).unwrap();
    set(&mut open(&link), "new", 1);
    assert!(link.is_symlink() && open(&target).saved().records["new"] == 1);
    fs::remove_file(&target).unwrap();
    set(&mut open(&link), "afresh", 1);
    assert!(link.is_symlink() && open(&target).saved().records["afresh"] == 1);
}

#[test]
fn a_headless_game_leaves_the_file_alone() {
    let home = Home::new();
    let path = home.write("carom/saved.ron", "oops");
    report(&home, "volleyball --rules classic --bots person,1");
    assert_eq!(fs::read_to_string(path).unwrap(), "oops");
}

#[test]
fn fuzz_settings() {
    fuzz_file("settings", 200, &[VERSION_1], |path| {
        let (bytes, mut store) = (std::fs::read(path).unwrap(), Store::open(Place::at(path.into())));
        if let Some(notice) = store.take_notice() {
            let kept = if notice.contains("left alone") { path.into() } else { path.with_extension("kept-1.ron") };
            assert!(std::fs::read(&kept).unwrap() == bytes, "the file was not kept");
            std::fs::remove_file(kept).unwrap();
            return Err(notice);
        }
        store.change(|saved| saved.records.extend([("new".into(), 1)]));
        assert_eq!(Store::open(Place::at(path.into())).saved(), store.saved());
        Ok(())
    });
}
