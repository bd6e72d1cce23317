//! All of the arcade's tests, in one binary because each binary links Bevy.

mod address;
#[cfg(feature = "window")]
mod bindings;
#[cfg(feature = "window")]
mod booth;
mod bounce;
mod bowling;
mod breakout;
mod cabinet;
#[cfg(feature = "window")]
mod camera_rig;
mod command_line;
mod fuzz;
mod layout;
mod online;
mod pinball;
#[cfg(feature = "window")]
mod pointers;
mod pool;
mod replay;
#[cfg(feature = "window")]
mod saved;
mod volleyball;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;

use std::{path::PathBuf, process::Command};
use tempfile::TempDir;

/// A folder for one test, which is also the arcade's home.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    fn arcade(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carom-arcade"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("CAROM_CONFIG_DIR", self.0.path().join("carom")).env_remove("CAROM_PASSWORD").env_remove("DISPLAY");
        command
    }

    fn assert_refuses(&self, arguments: &str, cause: &str) {
        let output = self.arcade(arguments).output().unwrap();
        let named = String::from_utf8_lossy(&output.stderr).contains(cause);
        assert!(named && output.status.code() == Some(2) && output.stdout.is_empty(), "{arguments}: {output:?}");
    }
}

/// A ball dropped on a floor, for one second.
fn scene(dimensions: usize) -> String {
    let (floor, ball) = [("(9, 1)", "(0, 2)"), ("(9, 1, 9)", "(0, 2, 0)")][dimensions - 2];
    format!(
        "(version: 1, dimensions: {dimensions}, duration: 1, bodies: [
            (kind: Static, colliders: [(shape: Box(size: {floor}))]),
            (position: {ball}, colliders: [(shape: Ball(radius: 0.3), restitution: 0.8)]),
        ])"
    )
}

/// One text, as various editors would save it.
fn ways_to_save(text: &str) -> [Vec<u8>; 6] {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    [
        text.into(),
        marked.clone().into(),
        text.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [b"// Windows-1252: \x93caf\xe9\x94\n", text.as_bytes()].concat(),
    ]
}
