//! Replays that have been taken apart, changed, and given true checksums again.

use crate::{Home, fuzz::assert_poses_are_finite};
use bincode::{deserialize, serialize};
use carom_arcade::{
    games::{self, headless_with},
    rules::{
        registry::Launch,
        replay::{Player, Replay},
        session::Session,
    },
};
use carom_fuzz::{Rng, fuzz, mutate_bytes, mutate_text, pick, repair_checksum};
use flate2::{Compression, read};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::{io::Read, path::Path};

/// The layout that `docs/replays.md` gives.
#[derive(Serialize, Deserialize, Clone)]
struct File {
    mark_and_format: [u8; 19],
    header: (String, u32, u32, u64),
    setup: Vec<u8>,
    chapters: Vec<Chapter>,
    checksum: u32,
}

#[derive(Serialize, Deserialize, Clone)]
struct Chapter {
    steps: u32,
    scored_and_fingerprint: (bool, u64),
    inputs: Vec<u8>,
    snapshot: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct GameSnapshot {
    session: Session,
    hashes: [u64; 2],
    pieces: Vec<u64>,
    state: String,
    physics: [Vec<u8>; 2],
}

impl File {
    fn of(game: &str) -> Self {
        deserialize(&std::fs::read(format!("tests/fixtures/{game}.replay")).unwrap()).unwrap()
    }

    fn bytes(&self) -> Vec<u8> {
        let mut bytes = serialize(self).unwrap();
        repair_checksum(&mut bytes);
        bytes
    }
}

fn repack(packed: &mut Vec<u8>, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = Vec::new();
    read::DeflateDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
    change(&mut bytes);
    packed.clear();
    read::DeflateEncoder::new(&bytes[..], Compression::fast()).read_to_end(packed).unwrap();
}

impl Chapter {
    fn edit_snapshot(&mut self, change: impl FnOnce(&mut GameSnapshot)) {
        repack(&mut self.snapshot, |bytes| {
            let mut snapshot = deserialize(bytes).unwrap();
            change(&mut snapshot);
            *bytes = serialize(&snapshot).unwrap();
        });
    }
}

/// Two chapters of a game, as if they were its first, with damage to one of their layers.
fn forge(random: &mut Rng, good: &[File]) -> Vec<u8> {
    let mut file = pick(random, good).clone();
    let first = random.usize(..file.chapters.len() - 1);
    file.chapters = file.chapters[first..first + 2].into();
    file.chapters[0].steps = 1;
    file.chapters[0].edit_snapshot(|snapshot| snapshot.session.steps = 1);
    let text = |random: &mut Rng, text: &str| mutate_text(random, text, text);
    let json = |random: &mut Rng, bytes: &mut Vec<u8>| *bytes = text(random, str::from_utf8(bytes).unwrap()).into();
    match random.u8(..12) {
        0 => {
            let mut bytes = file.bytes();
            mutate_bytes(random, &mut bytes);
            repair_checksum(&mut bytes);
            return bytes;
        }
        1 => repack(&mut file.setup, |setup| json(random, setup)),
        2 | 3 => repack(&mut file.chapters[1].inputs, |inputs| json(random, inputs)),
        4 => repack(&mut file.chapters[0].snapshot, |snapshot| mutate_bytes(random, snapshot)),
        5..9 => file.chapters[0].edit_snapshot(|snapshot| snapshot.state = text(random, &snapshot.state)),
        _ => file.chapters[0].edit_snapshot(|snapshot| {
            mutate_physics(random, snapshot.physics.iter_mut().max_by_key(|physics| physics.len()).unwrap());
        }),
    }
    file.bytes()
}

/// The plugin's snapshot has its mark and version, then the engine's snapshot with its length, then the entities.
fn mutate_physics(random: &mut Rng, physics: &mut Vec<u8>) {
    let mut engine = physics.split_off(b"bevy_carom snapshot\n".len() + size_of::<u32>());
    let length: u32 = deserialize(engine.drain(..size_of::<u32>()).as_slice()).unwrap();
    let mut entities = engine.split_off(length as usize);
    let damaged = if random.bool() { &mut engine } else { &mut entities };
    mutate_bytes(random, damaged);
    repair_checksum(&mut engine);
    physics.extend([&(engine.len() as u32).to_le_bytes()[..], &engine, &entities].concat());
    repair_checksum(physics);
}

/// Plays on for a little from the first snapshot.
fn watch(path: &Path) -> Result<(), String> {
    const STEPS: u64 = 30;
    let replay = Replay::load(path)?;
    let mut app = headless_with(Launch::menu(), 0, |world| Player::start(world, replay))?;
    app.world_mut().resource_mut::<Player>().seek(1);
    let played = Player::play_out(&mut app, STEPS);
    assert_poses_are_finite(&app);
    played.map(drop)
}

#[test]
fn fuzz_replays() {
    let recorded = |name: &&str| Path::new(&format!("tests/fixtures/{name}.replay")).exists();
    let good: Vec<_> = games::ALL.iter().map(|game| game.screen.name()).filter(recorded).map(File::of).collect();
    let home = Home::new();
    fuzz("replays", 30, |random| forge(random, &good), |bytes| watch(&home.write("forged", bytes)).is_ok());
}

/// Changes the state in a game's first snapshot. That is a list of its resources and a list of its components.
fn with_state(game: &str, pointer: &str, value: Value) -> Vec<u8> {
    let mut file = File::of(game);
    file.chapters[0].edit_snapshot(|snapshot| {
        let mut state: Value = snapshot.state.parse().unwrap();
        *state.pointer_mut(pointer).expect(pointer) = value;
        snapshot.state = state.to_string();
    });
    file.bytes()
}

#[test]
fn a_state_that_no_game_reaches_is_refused() {
    let home = Home::new();
    for (game, pointer, value) in [
        ("bounce", "/0/0/zoom", json!(1e12)),
        ("bowling", "/0/0/clock", json!(u32::MAX)),
        ("bowling", "/0/0/players/0/card", json!([{"frame": 0, "pins": 11, "mark": {"Count": 11}}])),
        ("breakout", "/0/0/level", json!(99)),
        ("breakout", "/0/0/lives", json!(0)),
        ("breakout", "/1/1/0/1/reach", json!(50)),
        ("breakout", "/1/2/0/1/kind", json!({"Plain": 6})),
        ("pinball", "/0/0/lanes", json!([])),
        ("pinball", "/1/1/0/1", json!({"Flipper": 8})),
        ("pool", "/0/0/referee/turn", json!(2)),
        ("pool", "/0/0/tally/down", json!([[16, null]])),
        ("volleyball", "/0/0/rally", json!(u32::MAX)),
    ] {
        let cause = watch(&home.write("forged", with_state(game, pointer, value))).expect_err(pointer);
        assert!(cause.ends_with("a state that no game reaches"), "{game} {pointer}: {cause}");
    }
    home.write("forged", with_state("bowling", "/0/0/turn", json!(9)));
    home.assert_refuses("--replay forged --seek 1 --headless", "forged: it cannot be played past step 0: a snapshot");
}

#[test]
fn a_transform_that_is_not_finite_is_refused() {
    let (home, mut file) = (Home::new(), File::of("volleyball"));
    file.chapters[0].edit_snapshot(|snapshot| {
        let (physics, unit_scale) = (&mut snapshot.physics[0], serialize(&[1.0f32; 3]).unwrap());
        let scale = physics.windows(unit_scale.len()).position(|bytes| bytes == unit_scale).unwrap();
        physics[scale..][..size_of::<f32>()].copy_from_slice(&f32::NAN.to_le_bytes());
        repair_checksum(physics);
    });
    assert!(watch(&home.write("forged", file.bytes())).unwrap_err().ends_with("a state that no game reaches"));
}

#[test]
fn a_small_file_cannot_unpack_into_countless_values() {
    let (home, mut file) = (Home::new(), File::of("bounce"));
    repack(&mut file.setup, |setup| *setup = format!("[{}0]", "0,".repeat(500_000)).into());
    assert!(watch(&home.write("forged", file.bytes())).unwrap_err().ends_with("limit of 500000 values"));
}
