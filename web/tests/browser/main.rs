//! The web build as a player meets it: real input in, real pixels out, and no error in the console.
#![cfg(unix)]

mod driver;

use driver::{Browser, Point};

const WINDOW: Point = [640, 400];
const PHONE: Point = [390, 700];
const GINGER: u32 = 0xff9d42;
const SUN: u32 = 0xffd470;
const CORAL: u32 = 0xff7470;

fn press(browser: &Browser, code: &str) {
    browser.key(code, true);
    browser.key(code, false);
    browser.settle();
}

/// The menu's selected row, which is a bar of yellow at the left, under any poster.
fn selected_row(browser: &Browser, name: &str) -> Point {
    browser.settle();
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
    [width - 26, 26]
}

#[test]
fn the_menu_starts_volleyball_and_bowling_and_keys_mouse_and_fingers_play_them() {
    let browser = Browser::new();
    browser.open("?seed=1", WINDOW);
    assert_eq!(browser.evaluate("document.querySelector('progress').position"), 1);
    assert_eq!(browser.evaluate("sound.state"), "suspended");

    for page in ["menu", "setup"] {
        browser.drag(&[selected_row(&browser, page)]);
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
    browser.settle();
    let before = browser.picture("bowling");
    // A flick is ignored until the pins are set, and while the ball rolls.
    browser.wait("pins fall", || {
        browser.drag(&[[320, 340], [320, 260], [320, 170]]);
        (browser.evaluate("document.title.includes('Bowling 0:')") == false).then_some(())
    });
    assert!(browser.picture("pins").change_from(&before) > 0.5);
}

#[test]
fn a_damaged_save_is_kept_aside_and_a_setting_outlasts_the_page() {
    let browser = Browser::new();
    browser.open("", PHONE);
    browser.evaluate("localStorage['carom.saved'] = '(version: 1, rec'");
    browser.open("", PHONE);
    browser.wait("the notice", || browser.picture("notice").find(CORAL, |[_, y]| y < 30));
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
