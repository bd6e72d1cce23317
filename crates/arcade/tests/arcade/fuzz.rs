//! Damaged text files are refused at one of their lines, or else they can be played with.

use crate::Home;
use bevy_carom::{carom, d2, d3};
use carom_arcade::{
    games::{breakout, headless, pinball},
    rules::{app::play_out, data::Data, prelude::*, registry::Launch},
};
use carom_fuzz::{fuzz, mutate_file};
use std::path::Path;

pub fn assert_poses_are_finite(app: &App) {
    let flat = |body: carom::d2::BodyRef| body.position().is_finite() && body.rotation().is_finite();
    let deep = |body: carom::d3::BodyRef| body.position().is_finite() && body.rotation().is_finite();
    assert!(app.world().resource::<d2::Physics>().world().bodies().all(flat), "a pose is not finite");
    assert!(app.world().resource::<d3::Physics>().world().bodies().all(deep), "a pose is not finite");
}

pub fn fuzz_file(name: &str, cases: u64, texts: &[&str], read: impl Fn(&Path) -> Result<(), String>) {
    let home = Home::new();
    let attempt = |bytes: &[u8]| {
        let Err(cause) = read(&home.write("file.ron", bytes)) else { return true };
        let is_placed = ["line ", "version: ", "is empty", "is not text"].iter().any(|place| cause.contains(place));
        assert!(is_placed && cause.lines().count() == 1, "{cause}");
        false
    };
    fuzz(name, cases, |random| mutate_file(random, texts), attempt);
}

fn play(launch: Launch) {
    /// Time for the bot to get a ball into play.
    const STEPS: u64 = 150;
    let mut app = headless(launch, 0);
    play_out(&mut app, STEPS);
    assert_poses_are_finite(&app);
}

#[test]
fn fuzz_tables() {
    let texts = [include_str!("../fixtures/table.ron"), include_str!("../fixtures/released_table.ron")];
    fuzz_file("tables", 40, &texts, |path| {
        Data::load(path).map(|table| play(Launch::new(pinball::SCREEN, pinball::Setup { table, bot: true })))
    });
}

#[test]
fn fuzz_levels() {
    let texts = [include_str!("../fixtures/levels.ron"), include_str!("../fixtures/released_levels.ron")];
    fuzz_file("levels", 50, &texts, |path| {
        Data::load(path).map(|levels| play(Launch::new(breakout::SCREEN, breakout::Setup { levels, bot: true })))
    });
}
