//! The web build as a player meets it: real input in, real pixels out, and no error in the console.
#![cfg(unix)]

mod driver;
mod firefox;

use driver::{Browser, Point};
use serde_json::json;

const WINDOW: Point = [640, 400];
const PHONE: Point = [390, 700];
/// Frames for the arcade to take in what it has been sent, and draw the result.
const MOMENT: u32 = 4;
/// Frames that make about a second of a game drawn in software.
const SECOND: u32 = 12;
const GINGER: u32 = 0xff9d42;
const SUN: u32 = 0xffd470;
const CORAL: u32 = 0xff7470;

fn press(browser: &Browser, code: &str) {
    browser.key(code, true);
    browser.key(code, false);
    browser.settle(MOMENT);
}

/// The menu's selected row, which is a bar of yellow at the left, under any poster.
fn selected_row(browser: &Browser, name: &str) -> Point {
    browser.settle(MOMENT);
    browser.wait("the menu", || browser.picture(name).find(SUN, |[x, _]| x < 60))
}

fn wait_for_title(browser: &Browser, part: &str) {
    browser.wait_until(&format!("document.title.includes({part:?})"));
}

fn wait_for_cat(browser: &Browser, wanted: impl Fn(Point) -> bool) -> Point {
    let cat = || browser.picture("volleyball").find(GINGER, |[_, y]| y > 120);
    browser.wait("the cat get there", || cat().filter(|&at| wanted(at)))
}

fn pause_button([width, _]: Point) -> Point {
    [width - 36, 36]
}

#[test]
fn the_menu_starts_volleyball_and_bowling_and_keys_mouse_and_fingers_play_them() {
    let browser = Browser::new();
    browser.open("?seed=1", WINDOW);
    assert_eq!(browser.evaluate("document.querySelector('progress').position"), 1);
    assert_eq!(browser.evaluate("sound.state"), "suspended");

    for page in ["menu", "setup"] {
        browser.click(selected_row(&browser, page));
    }
    browser.wait_until("sound.state == 'running'");
    wait_for_title(&browser, "Volleyball");
    browser.key("KeyA", true);
    wait_for_cat(&browser, |[x, _]| x < 60);
    browser.key("KeyA", false);
    browser.touch(&[[250, 380]]);
    let [_, standing] = wait_for_cat(&browser, |[x, _]| x > 230);
    let jump_button = [40, WINDOW[1] - 40];
    browser.touch(&[[250, 380], jump_button]);
    wait_for_cat(&browser, |[x, y]| x > 230 && y < standing - 25);
    browser.touch(&[]);

    browser.tap(pause_button(WINDOW));
    wait_for_title(&browser, "(paused)");
    browser.picture("paused");
    for code in ["ArrowUp", "Enter"] {
        press(&browser, code);
    }
    browser.wait_until("document.title == 'Carom Arcade'");
    press(&browser, "ArrowDown");
    for page in ["menu", "setup"] {
        browser.tap(selected_row(&browser, page));
    }
    wait_for_title(&browser, "Bowling 0:0");
    browser.settle(MOMENT);
    let before = browser.picture("bowling");
    browser.drag([320, 320], [320, 170]);
    browser.wait_until("!document.title.includes('Bowling 0:')");
    assert!(browser.picture("pins").change_from(&before) > 0.5);
}

fn has_scored(browser: &Browser) -> Option<()> {
    (browser.evaluate("/ [1-9]\\d*$/.test(document.title)") == true).then_some(())
}

#[test]
fn a_finger_plunges_a_pinball() {
    let browser = Browser::new();
    browser.open("?pinball&seed=1", PHONE);
    let before = browser.picture("pinball");
    browser.wait("a score", || {
        for fingers in [&[[300, 500]][..], &[]] {
            browser.touch(fingers);
            browser.settle(SECOND);
        }
        has_scored(&browser)
    });
    assert!(browser.picture("pinball-scored").change_from(&before) > 0.001);
}

#[test]
fn a_click_serves_in_breakout() {
    let browser = Browser::new();
    browser.open("?breakout&seed=1", WINDOW);
    let before = browser.picture("breakout");
    browser.wait("a score", || {
        browser.click([300, 300]);
        has_scored(&browser)
    });
    assert!(browser.picture("breakout-scored").change_from(&before) > 0.001);
}

#[test]
fn a_key_breaks_the_rack_in_pool() {
    let browser = Browser::new();
    browser.open("?pool&seed=1", WINDOW);
    browser.settle(SECOND);
    let before = browser.picture("pool");
    browser.wait("the balls spread", || {
        press(&browser, "Space");
        (browser.picture("pool-broken").change_from(&before) > 0.02).then_some(())
    });
}

#[test]
fn an_on_screen_button_shows_the_panel_in_bounce() {
    let browser = Browser::new();
    browser.open("?bounce&balls=1", PHONE);
    browser.tap([280, 400]);
    browser.settle(MOMENT);
    let before = browser.picture("bounce");
    browser.tap([PHONE[0] - 50, PHONE[1] - 36]);
    browser.wait("the panel", || (browser.picture("bounce-panel").change_from(&before) > 0.1).then_some(()));
}

#[test]
fn on_a_screen_of_scale_2_or_3_the_picture_is_sharp_and_a_finger_hits_what_it_sees() {
    for (scale, size) in [(2, [844, 390]), (3, [390, 844])] {
        let browser = Browser::phone(scale);
        browser.open("?seed=1", size);
        assert_eq!(browser.evaluate("[arcade.width, arcade.height]"), json!(size.map(|side| side * scale)));
        for page in ["menu", "setup"] {
            browser.tap(selected_row(&browser, &format!("{page}-{scale}")));
        }
        wait_for_title(&browser, "Volleyball");
        browser.settle(MOMENT);
        browser.picture(&format!("volleyball-{scale}"));
        browser.tap(pause_button(size));
        wait_for_title(&browser, "(paused)");
    }
}

#[test]
fn a_phone_has_its_buttons_before_the_first_touch() {
    let browser = Browser::phone(1);
    browser.open("?volleyball&seed=1", WINDOW);
    let [_, standing] = wait_for_cat(&browser, |_| true);
    browser.touch(&[[40, WINDOW[1] - 40]]);
    wait_for_cat(&browser, |[_, y]| y < standing - 25);
}

#[test]
fn a_finger_flicks_a_bowling_ball() {
    let browser = Browser::phone(1);
    browser.open("?bowling&seed=1", PHONE);
    browser.touch(&[[195, 450]]);
    browser.lift_at([195, 250]);
    browser.wait("a score", || has_scored(&browser));
}

#[test]
fn a_bad_address_is_explained_and_leads_to_the_menu() {
    let browser = Browser::new();
    browser.resize(WINDOW);
    browser.visit("?volleyball&bots=easy");
    // The page shows an error that was thrown, which the console has too.
    browser.evaluate(
        "(async () => { while (document.querySelector('nav').hidden) await new Promise(requestAnimationFrame) })()",
    );
    browser.console();
    let words = browser.evaluate("document.querySelector('#status').textContent");
    assert!(words.as_str().unwrap().ends_with("“bots=easy”, which the arcade cannot play."), "{words}");
    browser.picture("bad-address");
    browser.evaluate("document.querySelector('nav a').click()");
    browser.wait_until("!location.search && cover.hidden");
    selected_row(&browser, "menu");
}

#[test]
fn a_damaged_save_is_kept_aside_and_a_setting_outlasts_the_page() {
    let browser = Browser::new();
    browser.open("", PHONE);
    browser.evaluate("localStorage['carom.saved'] = '(version: 1, rec'");
    browser.open("", PHONE);
    browser.wait("the notice", || browser.picture("notice").find(CORAL, |[_, y]| y > PHONE[1] - 30));
    press(&browser, "KeyM");
    browser.wait_until(r#"localStorage['carom.saved']?.includes('"sound": false')"#);
    browser.open("", PHONE);
    press(&browser, "KeyM");
    browser.wait_until(r#"localStorage['carom.saved'].includes('"sound": true')"#);
    assert_eq!(browser.evaluate("localStorage['carom.saved.kept-1']"), "(version: 1, rec");
    browser.picture("phone");
}

#[test]
fn the_server_gives_out_nothing_but_the_site() {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join("index.html"), "page").unwrap();
    std::fs::write(folder.path().join("notes.txt"), "notes").unwrap();
    let server = carom_web::Server::new(folder.path().into(), 0).unwrap();
    let url = server.url();
    assert!(url.starts_with("http://127.0.0.1:"));
    std::thread::spawn(move || server.run());
    let status = |path| minreq::get(format!("{url}{path}")).send().unwrap().status_code;
    assert_eq!(["", "?pool", "notes.txt", "start.js"].map(status), [200, 200, 404, 404]);
}
