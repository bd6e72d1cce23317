//! A private X server with the arcade on it, worked by xdotool and watched through its frame buffer.

use crate::Home;
use bevy::prelude::Vec2;
use std::{
    fs::File,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

/// Only a failing test waits this long; a passing one goes on as soon as it sees what it expects.
const PATIENCE: Duration = Duration::from_secs(300);
const POLL: Duration = Duration::from_millis(100);
const MISSING: &str = "this test needs Xvfb, xdotool and a Vulkan driver, which scripts/test installs";

/// Software rendering takes every core, so these tests take turns.
static TURN: Mutex<()> = Mutex::new(());

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    arcade: Option<Process>,
    _server: Process,
    display: String,
    window: String,
    pub home: Home,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        let turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let home = Home::new();
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 1280x720x24 -fbdir".split(' '));
        server.arg(home.0.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(server.spawn().expect(MISSING));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());
        Self { arcade: None, _server: server, display, window: String::new(), home, _turn: turn }
    }

    pub fn arcade(&self, arguments: &str) -> Command {
        let mut command = self.home.arcade(arguments);
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// Starts the arcade, and does not wait for its window.
    pub fn start(&mut self, mut arcade: Command) {
        let log = File::create(self.home.0.path().join("log")).unwrap();
        self.arcade = Some(Process(arcade.stderr(log).spawn().unwrap()));
    }

    /// Starts the arcade in a 640 by 480 window that has the keyboard.
    pub fn launch(&mut self, arguments: &str) {
        self.start(self.arcade(arguments));
        self.window = self.wait("a window", |desktop| desktop.try_xdotool("search --onlyvisible --name Carom"));
        self.xdotool("windowsize WINDOW 640 480 windowmove WINDOW 0 0 windowfocus --sync WINDOW");
    }

    fn try_xdotool(&self, arguments: &str) -> Option<String> {
        let arguments = arguments.replace("WINDOW", &self.window);
        let output = Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect(MISSING);
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        self.try_xdotool(arguments).unwrap_or_else(|| panic!("xdotool {arguments} failed\n{}", self.log()))
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.home.0.path().join("log")).unwrap_or_default()
    }

    pub fn title(&self) -> String {
        self.xdotool("getwindowname WINDOW")
    }

    pub fn wait<T>(&mut self, what: &str, mut look: impl FnMut(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(seen) = look(self) {
                return seen;
            }
            let running = self.arcade.as_mut().is_some_and(|arcade| arcade.0.try_wait().unwrap().is_none());
            assert!(running && start.elapsed() < PATIENCE, "never saw {what}\n{}", self.log());
            std::thread::sleep(POLL);
        }
    }

    pub fn wait_for_title(&mut self, ending: &str) {
        self.wait(ending, |desktop| desktop.title().ends_with(ending).then_some(()));
    }

    /// The first press asks, and the second restarts.
    pub fn restart(&mut self) {
        self.xdotool("key r");
        self.wait_for_title("(paused)");
        self.xdotool("key r");
    }

    /// The screen's pixels that have a colour, give or take rounding.
    pub fn pixels(&self, rgb: u32) -> Vec<Vec2> {
        // An XWD file: a header of big-endian words, a colour map, then rows of 0RGB words.
        let dump = std::fs::read(self.home.0.path().join("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
        let (start, width) = (word(0) + 12 * word(19), word(12) / 4);
        let alike = |pixel: &[u8; 4]| (0..3).all(|channel| pixel[channel].abs_diff(rgb.to_le_bytes()[channel]) <= 2);
        let found = dump[start..].as_chunks().0.iter().enumerate().filter(|(_, pixel)| alike(pixel));
        found.map(|(index, _)| Vec2::new((index % width) as f32, (index / width) as f32)).collect()
    }
}
