//! Headless Chromium with the site in it, worked through WebDriver.

use base64::{Engine, prelude::BASE64_STANDARD};
use carom_web::Server;
use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Cursor},
    os::unix::fs::MetadataExt,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};
use tempfile::TempDir;

/// Only a failing test waits this long; a passing one goes on as soon as it sees what it expects.
pub const PATIENCE: Duration = Duration::from_secs(300);
pub const POLL: Duration = Duration::from_millis(200);
const MISSING: &str = "run this with `scripts/web test`, which builds the site and installs Chromium";
/// WebGL in software, sound only after a gesture, and no calls to anywhere else.
const FLAGS: &str = "--headless --use-angle=swiftshader --enable-unsafe-swiftshader --disable-dev-shm-usage \
    --autoplay-policy=document-user-activation-required --no-first-run --disable-quic \
    --disable-background-networking --disable-component-update --disable-sync";
/// Keeps hold of the page's sound, to ask whether it is running.
const SOUND_SPY: &str =
    "window.AudioContext = class extends AudioContext { constructor(...a) { super(...a); window.sound = this; } }";

pub type Point = [u32; 2];

pub struct Browser {
    driver: Child,
    session: String,
    site: String,
    scale: u32,
    _profile: TempDir,
}

impl Drop for Browser {
    fn drop(&mut self) {
        minreq::delete(&self.session).with_timeout(PATIENCE.as_secs()).send().ok();
        self.driver.kill().ok();
        self.driver.wait().ok();
    }
}

/// Serves the site on this machine, and gives its address.
pub fn serve() -> String {
    let server = Server::new(std::env::var_os("CAROM_SITE").expect(MISSING).into(), 0).unwrap();
    let site = server.url();
    std::thread::spawn(move || server.run());
    site
}

impl Browser {
    pub fn new() -> Self {
        Self::with_scale(1)
    }

    /// One whose main pointer is a finger.
    pub fn phone(scale: u32) -> Self {
        let browser = Self::with_scale(scale);
        browser.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true, "maxTouchPoints": 5 }));
        browser
    }

    fn with_scale(scale: u32) -> Self {
        let site = serve();

        let mut driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn().expect(MISSING);
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map_while(Result::ok);
        let port = lines.find_map(|line| line.split_once("successfully on port ")?.1.strip_suffix('.')?.parse().ok());
        let port: u16 = port.expect("chromedriver did not start");

        let profile = TempDir::new().unwrap();
        let mut flags: Vec<_> = FLAGS.split_whitespace().map(String::from).collect();
        flags.push(format!("--user-data-dir={}", profile.path().display()));
        // An emulated scale alone does not change the size in pixels that a canvas is told.
        flags.push(format!("--force-device-scale-factor={scale}"));
        // Chromium does not start as root with its sandbox.
        flags.extend((profile.path().metadata().unwrap().uid() == 0).then(|| "--no-sandbox".into()));
        let wanted = json!({
            "goog:chromeOptions": { "args": flags },
            "goog:loggingPrefs": { "browser": "ALL" },
            "timeouts": { "script": PATIENCE.as_millis() },
        });
        let mut browser =
            Self { driver, session: format!("http://127.0.0.1:{port}/session"), site, scale, _profile: profile };
        let session = browser.post("", json!({ "capabilities": { "alwaysMatch": wanted } }));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": SOUND_SPY }));
        browser
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let request = minreq::post(format!("{}{path}", self.session)).with_body(body.to_string());
        let response = request.with_timeout(PATIENCE.as_secs()).send().unwrap();
        assert_eq!(response.status_code, 200, "{path} {body}: {}", response.as_str().unwrap());
        serde_json::from_slice::<Value>(response.as_bytes()).unwrap()["value"].take()
    }

    fn devtools(&self, command: &str, params: Value) -> Value {
        self.post("/goog/cdp/execute", json!({ "cmd": command, "params": params }))
    }

    /// Opens the page in a window of this size, and waits for the arcade to show.
    pub fn open(&self, query: &str, size: Point) {
        self.resize(size);
        self.visit(query);
        self.wait_until("cover.hidden");
    }

    pub fn resize(&self, [width, height]: Point) {
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": self.scale, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
    }

    pub fn visit(&self, query: &str) {
        self.post("/url", json!({ "url": format!("{}{query}", self.site) }));
    }

    /// Gives what has been printed in the console since the last look.
    pub fn console(&self) -> Value {
        self.post("/se/log", json!({ "type": "browser" }))
    }

    /// Unlike WebDriver's own way, this does not count as a gesture.
    pub fn evaluate(&self, expression: &str) -> Value {
        let params = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        self.devtools("Runtime.evaluate", params)["result"]["value"].take()
    }

    /// Fails at any error in the console.
    pub fn wait<T>(&self, what: &str, mut look: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            let seen = look();
            for entry in self.console().as_array().unwrap() {
                // Bevy prints its own errors as plain lines.
                let message = entry["message"].as_str().unwrap();
                assert!(entry["level"] != "SEVERE" && !message.contains("%cERROR"), "waiting for {what}: {message}");
                println!("console: {message}");
            }
            if let Some(seen) = seen {
                println!("saw {what} after {:.1?}", start.elapsed());
                return seen;
            }
            assert!(start.elapsed() < PATIENCE, "never saw {what}");
            std::thread::sleep(POLL);
        }
    }

    pub fn wait_until(&self, condition: &str) {
        self.wait(condition, || (self.evaluate(condition) == true).then_some(()));
    }

    /// Lets this many frames pass.
    pub fn settle(&self, frames: u32) {
        self.evaluate(&format!(
            "(async () => {{ for (let i = 0; i < {frames}; i++) await new Promise(requestAnimationFrame) }})()"
        ));
    }

    /// `code` names a place on the keyboard, as in `KeyA`.
    pub fn key(&self, code: &str, down: bool) {
        let kind = if down { "rawKeyDown" } else { "keyUp" };
        self.devtools("Input.dispatchKeyEvent", json!({ "type": kind, "code": code, "key": code }));
    }

    pub fn click(&self, point: Point) {
        self.drag(point, point);
    }

    /// It has no moves on the way: each waits for a frame, and in software that is too slow for a flick.
    pub fn drag(&self, from: Point, to: Point) {
        let send = |kind: &str, [x, y]: Point, button: &str, buttons: u8| {
            let event = json!({ "type": kind, "x": x, "y": y, "button": button, "buttons": buttons, "clickCount": 1 });
            self.devtools("Input.dispatchMouseEvent", event);
        };
        send("mouseMoved", from, "none", 0);
        send("mousePressed", from, "left", 1);
        send("mouseReleased", to, "left", 0);
    }

    /// Puts down or moves as many fingers as are given. None lifts them all.
    pub fn touch(&self, fingers: &[Point]) {
        let points: Vec<_> = fingers.iter().zip(0..).map(|([x, y], id)| json!({ "x": x, "y": y, "id": id })).collect();
        let kind = if fingers.is_empty() { "touchEnd" } else { "touchStart" };
        self.devtools("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
    }

    pub fn lift_at(&self, [x, y]: Point) {
        self.devtools(
            "Input.dispatchTouchEvent",
            json!({ "type": "touchMove", "touchPoints": [{ "x": x, "y": y, "id": 0 }] }),
        );
        self.touch(&[]);
    }

    pub fn tap(&self, point: Point) {
        self.touch(&[point]);
        self.touch(&[]);
    }

    /// Takes a picture, which is left under this name in cargo's folder for tests.
    pub fn picture(&self, name: &str) -> Picture {
        let data = self.devtools("Page.captureScreenshot", json!({ "optimizeForSpeed": true }));
        let file = BASE64_STANDARD.decode(data["data"].as_str().unwrap()).unwrap();
        std::fs::write(format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR")), &file).unwrap();
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes.chunks(frame.color_type.samples()).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        Picture { width: frame.width, scale: self.scale, pixels }
    }
}

pub struct Picture {
    width: u32,
    /// Its pixels along each of the page's.
    scale: u32,
    pixels: Vec<[u8; 3]>,
}

fn alike(one: &[u8], other: &[u8]) -> bool {
    one.iter().zip(other).all(|(one, other)| one.abs_diff(*other) <= 2)
}

impl Picture {
    /// The middle of the pixels in a region that have a colour, if there are enough to be a thing.
    pub fn find(&self, rgb: u32, within: impl Fn(Point) -> bool) -> Option<Point> {
        let coloured = self.pixels.iter().zip(0..).filter(|(pixel, _)| alike(*pixel, &rgb.to_be_bytes()[1..]));
        let places = coloured.map(|(_, index)| [index % self.width, index / self.width].map(|at| at / self.scale));
        let mut places: Vec<_> = places.filter(|&place| within(place)).collect();
        let middle = places.len() / 2;
        (middle > 100).then(|| [0, 1].map(|axis| places.select_nth_unstable_by_key(middle, |at| at[axis]).1[axis]))
    }

    /// The share of its pixels that differ from another's.
    pub fn change_from(&self, other: &Self) -> f32 {
        let changed = self.pixels.iter().zip(&other.pixels).filter(|(one, other)| !alike(*one, *other));
        changed.count() as f32 / self.pixels.len() as f32
    }
}
