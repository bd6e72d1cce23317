//! The menus, pausing and restarting.

use super::*;
use crate::Home;
use carom_arcade::{
    games::{bowling, volleyball},
    kit::saved::{Place, Store},
    rules::session::Session,
};

fn is_paused(booth: &Booth) -> bool {
    booth.title().ends_with("(paused)")
}

#[test]
fn each_arrow_turns_a_choice_its_own_way_at_any_scale() {
    for (tip, display) in
        [(Tip::Mouse, DESK), (Tip::Mouse, Display(DESK.0, 2.0)), (FINGER, ON_ITS_SIDE), (FINGER, UPRIGHT)]
    {
        let mut booth = Booth::new(Launch::menu(), display);
        booth.tap_on(tip, "Bowling");
        booth.run(60);
        let value = booth.find("‹ House ›");
        booth.tap(tip, value.center().with_x(value.min.x + 3.0));
        assert_eq!(booth.get::<bowling::Setup>().oil, bowling::Oil::Dry, "{display:?}");
        let value = booth.find("‹ Dry ›");
        booth.tap(tip, value.center().with_x(value.max.x - 3.0));
        assert_eq!(booth.get::<bowling::Setup>().oil, bowling::Oil::House, "{display:?}");
    }
}

#[test]
fn a_double_click_on_a_game_changes_nothing_on_its_page() {
    let mut booth = Booth::new(Launch::menu(), DESK);
    let at = booth.find("Bowling").center();
    booth.tap(Tip::Mouse, at);
    let page = |booth: &mut Booth| {
        booth
            .words()
            .into_iter()
            .filter(|words| words.text.starts_with('‹'))
            .map(|words| words.text)
            .collect::<Vec<_>>()
    };
    let before = page(&mut booth);
    booth.tap(Tip::Mouse, at);
    assert_eq!((before.len(), page(&mut booth)), (5, before.clone()));
    booth.run(60);
    booth.tap(Tip::Mouse, at);
    assert_ne!(page(&mut booth), before, "a later click there is on a choice");
}

#[test]
fn restart_asks_first() {
    let mut booth = play(bowling::SCREEN, DESK);
    booth.run(30);
    booth.press(KeyCode::KeyR);
    assert!(is_paused(&booth) && booth.get::<Session>().steps > 30);
    booth.press(KeyCode::KeyR);
    assert!(!is_paused(&booth) && booth.get::<Session>().steps < 10);
}

#[test]
fn every_game_but_a_sandbox_pauses_when_it_loses_focus() {
    for screen in GAMES {
        let mut booth = play(screen, DESK);
        booth.focus(false);
        assert_eq!(is_paused(&booth), screen != games::bounce::SCREEN, "{screen:?}");
    }
}

#[test]
fn the_notice_about_storage_leaves_the_score_in_view_and_goes_at_a_touch() {
    let home = Home::new();
    for display in [DESK, ON_ITS_SIDE, UPRIGHT] {
        let store = Store::open(Place::at(home.write("saved.ron", "oops")));
        let mut booth = Booth::with_store(Launch::with(volleyball::SCREEN, |_| {}), display, store);
        let notice = booth.words().into_iter().find(|words| words.text.contains("saved.kept")).unwrap();
        assert!(notice.area.min.y > 0.5 * display.0.y && booth.find("Miso").max.y < 0.25 * display.0.y);
        booth.run(150);
        booth.tap(FINGER, notice.area.center());
        assert!(!booth.shows("saved.kept"));
    }
}
