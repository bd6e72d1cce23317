//! Damaged text files are refused at one of their lines, or else they can be played with.

use crate::{Home, saved::VERSION_1};
use bevy::prelude::*;
use bevy_carom::{carom, d2, d3};
use carom_arcade::{
    bindings::{Bindings, Devices},
    breakout,
    cabinet::Data,
    pinball,
    saved::{Place, Store},
    session::{self, Launch},
};
use carom_fuzz::{fuzz, mutate_file};
use std::path::Path;

pub fn assert_poses_are_finite(app: &App) {
    let flat = |body: carom::d2::BodyRef| body.position().is_finite() && body.rotation().is_finite();
    let deep = |body: carom::d3::BodyRef| body.position().is_finite() && body.rotation().is_finite();
    assert!(app.world().resource::<d2::Physics>().world().bodies().all(flat), "a pose is not finite");
    assert!(app.world().resource::<d3::Physics>().world().bodies().all(deep), "a pose is not finite");
}

fn fuzz_file(name: &str, cases: u64, texts: &[&str], read: impl Fn(&Path) -> Result<(), String>) {
    let home = Home::new();
    let attempt = |bytes: &[u8]| {
        let Err(cause) = read(&home.write("file.ron", bytes)) else { return true };
        let is_placed = ["line ", "version: ", "is empty"].iter().any(|place| cause.contains(place));
        assert!(is_placed && cause.lines().count() == 1, "{cause}");
        false
    };
    fuzz(name, cases, |random| mutate_file(random, texts), attempt);
}

fn play(launch: Launch) {
    /// Time for the bot to get a ball into play.
    const STEPS: u64 = 150;
    let mut app = session::headless(launch, 0);
    session::play_out(&mut app, STEPS);
    assert_poses_are_finite(&app);
}

#[test]
fn fuzz_bindings() {
    const AXES: [&str; 7] = ["tagged", "stick", "trigger", "wheel", "clamped", "extended", "several"];
    let (keys, mouse, mut pad) = (default(), default(), Gamepad::default());
    pad.analog_mut().set(GamepadAxis::RightStickY, 1.0);
    let devices = Devices { keys: &keys, mouse: &mouse, motion: Vec2::splat(500.0), wheel: Vec2::ONE, pads: &[&pad] };
    let texts = [include_str!("../fixtures/every_form.ron"), include_str!("../../assets/bindings.ron")];
    fuzz_file("bindings", 300, &texts, |path| {
        let bindings = Bindings::load(path)?;
        assert!(AXES.iter().all(|name| bindings.axis(name, &devices).is_finite()), "an axis is not finite");
        bindings.over_defaults().0.labels("left_player", false);
        Ok(())
    });
}

#[test]
fn fuzz_tables() {
    let texts = [include_str!("../fixtures/table.ron"), include_str!("../../assets/moonshot.ron")];
    fuzz_file("tables", 20, &texts, |path| {
        Data::load(path).map(|table| play(Launch::Pinball(pinball::Setup { table, bot: true })))
    });
}

#[test]
fn fuzz_levels() {
    let texts = [include_str!("../fixtures/levels.ron"), include_str!("../../assets/levels.ron")];
    fuzz_file("levels", 30, &texts, |path| {
        Data::load(path).map(|levels| play(Launch::Breakout(breakout::Setup { levels, bot: true })))
    });
}

#[test]
fn fuzz_settings() {
    fuzz_file("settings", 200, &[VERSION_1], |path| {
        let (bytes, mut store) = (std::fs::read(path).unwrap(), Store::open(Place::at(path.into())));
        if let Some(notice) = store.take_notice() {
            let kept = path.with_extension("kept-1.ron");
            assert!(std::fs::read(&kept).unwrap() == bytes, "the file was not kept");
            std::fs::remove_file(kept).unwrap();
            return Err(notice);
        }
        store.change(|saved| saved.records.extend([("new".into(), 1)]));
        assert_eq!(Store::open(Place::at(path.into())).saved(), store.saved());
        Ok(())
    });
}
