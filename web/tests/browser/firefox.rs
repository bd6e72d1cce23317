//! The web build in Firefox, which is worked by xdotool on an X server of its own and watched through its title.

use super::{
    GINGER,
    driver::{PATIENCE, POLL, serve},
};
use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::Instant,
};
use tempfile::TempDir;

const MISSING: &str = "this test needs firefox-esr, Xvfb and xdotool";
/// WebGL in software, no greetings, and no calls to anywhere else.
const SETTINGS: &str = r#"
user_pref("webgl.force-enabled", true);
user_pref("network.dns.disabled", true);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("termsofuse.bypassNotification", true);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("security.sandbox.warn_unprivileged_namespaces", false);
"#;

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn wait(what: &str, mut is_seen: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_seen() {
        assert!(start.elapsed() < PATIENCE, "never saw {what}");
        std::thread::sleep(POLL);
    }
}

/// Opens a game, waits for it to be drawn, and repeats this input until it has a score.
fn play(game: &str, input: &str) {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("user.js"), SETTINGS).unwrap();
    let mut server = Command::new("Xvfb");
    server.args("-displayfd 1 -nolisten tcp -noreset -screen 0 800x600x24 -fbdir".split(' ')).arg(home.path());
    let mut server = Process(server.stdout(Stdio::piped()).spawn().expect(MISSING));
    let mut number = String::new();
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
    let command = |program| {
        let mut command = Command::new(program);
        command.env("DISPLAY", format!(":{}", number.trim())).env("HOME", home.path()).env_remove("WAYLAND_DISPLAY");
        command
    };
    let mut firefox = command("firefox-esr");
    firefox.args(["--no-remote", "--profile"]).arg(home.path()).arg(format!("{}?{game}&seed=1", serve()));
    let _firefox = Process(firefox.spawn().expect(MISSING));
    let xdotool =
        |arguments: &str| command("xdotool").args(arguments.split(' ')).output().expect(MISSING).status.success();

    wait("the game", || xdotool(&format!("search --onlyvisible --name {game}.0 windowfocus")));
    // With no window manager, the focus may leave and come back, which pauses the game and dims it.
    let resume = || xdotool("search --name paused") && xdotool("key p sleep 2");
    // The frame buffer has a word of 0RGB for each pixel.
    wait("its colours", || {
        resume();
        let screen = std::fs::read(home.path().join("Xvfb_screen0")).unwrap();
        screen.chunks_exact(4).filter(|pixel| pixel[..3] == GINGER.to_le_bytes()[..3]).count() > 200
    });
    wait("a score", || !resume() && xdotool(input) && xdotool(&format!("search --name {game}.[1-9]")));
}

#[test]
#[ignore = "needs firefox-esr, Xvfb and xdotool"]
fn firefox_plays_a_flat_game_by_keys_and_a_deep_one_by_mouse() {
    play("breakout", "key space");
    play("bowling", "mousemove 400 450 mousedown 1 mousemove 400 350 mousemove 400 250 mouseup 1");
}
