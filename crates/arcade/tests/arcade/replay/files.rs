//! Replay files, through the command line.

use crate::{Home, command_line::report, scene};
use serde_json::{Value, json};
use std::process::Stdio;

/// After the mark: the format's version, then the length of the game's name.
const VERSION_AT: usize = 15;
const NAME_AT: usize = VERSION_AT + 4 + 8;

#[test]
fn every_game_replays_to_the_result_that_it_has_without_recording() {
    let home = Home::new();
    home.write("drop.ron", scene(3));
    for game in
        ["volleyball --rules classic --bots person,1", "bounce --steps 300", "scene drop.ron", "bowling --steps 900"]
    {
        let result = report(&home, &format!("{game} --seed 4"));
        assert_eq!(report(&home, &format!("{game} --seed 4 --record a.replay")), result);
        let name = game.split(' ').next().unwrap();
        for watch in ["--replay a.replay".into(), format!("{name} --replay a.replay --seek 50")] {
            assert_eq!(report(&home, &watch), result, "{game}");
        }
        assert_eq!(
            report(&home, "--replay a.replay --steps 33"),
            report(&home, "--replay a.replay --seek 33 --steps 33")
        );
        std::fs::remove_file(home.0.path().join("a.replay")).unwrap();
    }
    assert_eq!(std::fs::read_dir(home.0.path()).unwrap().count(), 1);
}

#[test]
fn a_recording_takes_the_next_free_name_and_says_which() {
    let home = Home::new();
    let first = report(&home, "bounce --steps 1 --record a.replay");
    let record = |steps| home.arcade(&format!("bounce --headless --steps {steps} --record a.replay"));
    let arcades = [2, 3, 4].map(|steps| (steps, record(steps).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()));
    for (steps, arcade) in arcades {
        let said = String::from_utf8(arcade.unwrap().wait_with_output().unwrap().stderr).unwrap();
        let name = said.strip_prefix("a.replay exists, so this game is recorded to ").expect("a name");
        assert_eq!(report(&home, &format!("--replay {name}"))["steps"], steps);
    }
    assert_eq!(report(&home, "--replay a.replay"), first);
}

/// The first release recorded these.
/// They hold for any later physics, so they say nothing of the hash. Never record them again to make this pass.
#[test]
fn replays_of_format_1_still_play_and_seek() {
    let home = Home::new();
    for (name, score, steps) in [
        ("volleyball", json!([0, 11]), 4250),
        ("bounce", Value::Null, 300),
        ("scene", Value::Null, 180),
        ("bowling", json!([7]), 700),
        ("pool", json!([0, 3]), 1500),
    ] {
        let path = format!("{}/tests/fixtures/{name}.replay", env!("CARGO_MANIFEST_DIR"));
        for seek in [1, steps - 70] {
            let output = home.arcade(&format!("{name} --headless --seek {seek} --replay")).arg(&path).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            let result: Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!((&result["score"], &result["steps"]), (&score, &json!(steps)), "{name}");
        }
    }
}

fn good(home: &Home) -> Vec<u8> {
    report(home, "bounce --steps 150 --balls 3 --record good.replay");
    std::fs::read(home.0.path().join("good.replay")).unwrap()
}

/// A file that has been changed and given a true checksum again.
fn forged(good: &[u8], at: usize, with: &[u8]) -> Vec<u8> {
    let mut bytes = good.to_vec();
    bytes[at..at + with.len()].copy_from_slice(with);
    carom_fuzz::repair_checksum(&mut bytes);
    bytes
}

#[test]
fn a_bad_replay_gets_status_2_and_the_reason() {
    let home = Home::new();
    let good = good(&home);
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 4;
    home.write("flipped", flipped);
    home.write("halved", &good[..good.len() / 2]);
    home.write("stub", &good[..VERSION_AT + 2]);
    home.write("empty", "");
    home.write("drop.ron", scene(2));
    home.write("newer", forged(&good, VERSION_AT, &[2]));
    home.write("endless", forged(&good, NAME_AT - 8, &[0xff; 7]));
    home.write("pinball", forged(&good, NAME_AT, b"tennis"));
    home.write("rules", forged(&good, NAME_AT + "bounce".len(), &[99]));
    std::fs::File::options().write(true).open(home.write("huge", &good)).unwrap().set_len(129 << 20).unwrap();
    for (arguments, cause) in [
        ("--replay flipped", "flipped: damaged"),
        ("--replay halved", "damaged"),
        ("--replay stub", "cut short"),
        ("--replay endless", "damaged"),
        ("--replay empty", "not a Carom replay"),
        ("--replay drop.ron", "not a Carom replay"),
        ("--replay none", "cannot be read"),
        ("--replay newer", "newer arcade: its format is 2"),
        ("--replay rules", "newer arcade: its rules"),
        ("--replay pinball", "no game called \"tennis\""),
        ("--replay huge", "128 MiB"),
        ("volleyball --replay good.replay", "of bounce, not of volleyball"),
        ("bounce --balls 5 --replay good.replay", "`balls` cannot go"),
        ("--seed 1 --replay good.replay", "own seed"),
        ("--record b --replay good.replay", "--record cannot"),
        ("bounce --seek 5", "goes with --replay"),
        ("scene", "needs a file"),
        ("scene drop.ron --record drop.ron", "will not be replaced"),
        ("bounce --record .", "will not be replaced"),
        ("bounce --record none/a", "no such folder"),
    ] {
        home.assert_refuses(&format!("{arguments} --headless"), cause);
    }
}

#[test]
fn a_replay_of_another_simulation_plays_with_a_warning() {
    let home = Home::new();
    home.write("other", forged(&good(&home), NAME_AT + "bounce".len() + 4, &[0; 4]));
    let output = home.arcade("--replay other --headless").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("made by simulation 0"));
}

#[test]
#[cfg(unix)]
fn recording_into_an_empty_file_follows_a_link_and_keeps_the_permissions() {
    use std::{fs, os::unix::fs::PermissionsExt};
    let home = Home::new();
    let (target, link) = (home.write("kept/a.replay", ""), home.0.path().join("link.replay"));
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    let result = report(&home, "bounce --steps 5 --record link.replay");
    assert_eq!(report(&home, "--replay kept/a.replay"), result);
    assert!(link.is_symlink());
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
