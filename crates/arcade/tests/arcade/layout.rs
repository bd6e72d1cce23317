//! The shape of the source: folders depend one way, and the rules need no renderer.

use carom_arcade::games;
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// The modules of `bevy` that exist without the feature `window`.
const HEADLESS_BEVY: [&str; 8] = ["app", "ecs", "math", "platform", "state", "time", "transform", "utils"];

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each Rust file under a folder, with its code. Comments and spaces are left out.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().flat_map(|line| line.split("//").next()).flat_map(str::split_whitespace).collect();
            found.push((path, code));
        }
    }
    found
}

/// The first name of each path that follows `prefix`: `a` and `d` in `prefix{a::{b, c}, d}`.
fn names_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let name = |rest: &'a str| rest.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '*').next().unwrap();
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        names.push(name(rest));
        let mut depth = 0;
        for (at, character) in rest.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(name(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn folders_depend_one_way() {
    carom_layers::assert_layers(src(), &[&["cli"], &["games"], &["kit"], &["rules"], &["files"]]);
}

#[test]
fn each_folder_of_games_is_a_registered_game_that_uses_no_other() {
    let folders = fs::read_dir(src().join("games")).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), games::ALL.len());
    for name in games::ALL.iter().map(|game| game.screen.name()) {
        for (path, code) in sources(&src().join("games").join(name)) {
            assert!(names_after(&code, "games::").iter().all(|used| *used == name), "{path:?} uses another game");
        }
    }
}

/// Building without the feature proves this too, but compiles part of Bevy a second time.
#[test]
fn rules_name_neither_the_kit_nor_the_renderer() {
    assert_eq!(names_after("a::b;a::{c::{d,e},f,};a::*;", "a::"), ["b", "c", "f", "*"]);
    for (path, code) in sources(&src()) {
        let path = path.strip_prefix(src()).unwrap();
        if path.starts_with("kit") || path.iter().any(|part| part == "view") || path == Path::new("cli/window.rs") {
            continue;
        }
        assert!(!names_after(&code, "crate::").contains(&"kit"), "{path:?} uses the kit");
        for module in names_after(&code, "bevy::") {
            assert!(HEADLESS_BEVY.contains(&module), "{path:?} uses bevy::{module}; use crate::rules::prelude");
        }
    }
}

#[test]
fn without_the_window_nothing_depends_on_the_renderer() {
    let tree = "tree --locked --offline -p carom_arcade --no-default-features --prefix none";
    let output = Command::new(env!("CARGO")).args(tree.split(' ')).current_dir(src()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    let has = |name| tree.lines().any(|line| line.split(' ').next() == Some(name));
    assert!(has("bevy_ecs"), "{tree}");
    for name in ["bevy_render", "bevy_asset", "bevy_window", "bevy_audio", "wgpu", "naga", "winit"] {
        assert!(!has(name), "the rules depend on {name}");
    }
}
