//! What pinball and Breakout share: their tables, levels and replays, and a way to look at their balls.

use crate::{Home, command_line::report, ways_to_save};
use bevy_carom::d2::{Physics, Velocity};
use carom_arcade::{
    games::{
        breakout::{Kind, Levels},
        pinball::Table,
    },
    rules::{data::Data, prelude::*},
};

const TABLE: &str = include_str!("../fixtures/table.ron");
const LEVELS: &str = include_str!("../fixtures/levels.ron");
const GAMES: [(&str, &str); 2] = [("pinball --table", TABLE), ("breakout --levels", LEVELS)];

/// Each body that has a `C`, with its place and velocity as the last step left them.
pub fn bodies<C: Component>(app: &mut App) -> Vec<(Entity, Vec2, Vec2)> {
    let mut query = app.world_mut().query_filtered::<(Entity, &Transform, &Velocity), With<C>>();
    let physics = app.world().resource::<Physics>();
    // A transform is shown a step behind, but is all that a new body has.
    let place = |entity, shown: &Transform| physics.body(entity).map_or(shown.translation.xy(), |body| body.position());
    query.iter(app.world()).map(|(entity, shown, velocity)| (entity, place(entity, shown), velocity.linear)).collect()
}

#[test]
fn files_of_version_1_open() {
    let table = Data::<Table>::parse(TABLE).unwrap();
    assert_eq!((table.name.as_str(), table.slope, table.lanes[0].letter), ("Little one", 7.0, Some('A')));
    assert!((table.bounds().size() * 1000.0).abs_diff_eq([340.0, 600.0].into(), 0.01));
    assert_eq!(table.banks[0].targets().count(), 2);

    let levels = Data::<Levels>::parse(LEVELS).unwrap();
    let kinds: Vec<_> = levels.levels[0].bricks.iter().map(|brick| brick.1).collect();
    assert_eq!(kinds[5..7], [Kind::Plain(5), Kind::Tough(0)]);
    assert_eq!(kinds[12..], [Kind::Prize, Kind::Bomb, Kind::Steel]);
    assert_eq!((levels.levels[1].name.as_str(), levels.levels[1].speed), ("Café", 20.5));
}

#[test]
fn the_released_table_and_levels_open_whole() {
    let table = Data::<Table>::parse(include_str!("../fixtures/released_table.ron")).unwrap();
    let parts = [table.flippers.len(), table.rails.len(), table.islands.len(), table.posts.len(), table.bumpers.len()];
    let switches =
        [table.slingshots.len(), table.gates.len(), table.banks.len(), table.lanes.len(), table.orbits.len()];
    assert_eq!((table.name.as_str(), parts, switches), ("Moonshot", [2, 9, 6, 7, 3], [2, 2, 2, 9, 2]));

    let levels = Data::<Levels>::parse(include_str!("../fixtures/released_levels.ron")).unwrap();
    assert_eq!(
        levels.levels.iter().map(|level| level.bricks.len()).collect::<Vec<_>>(),
        [55, 70, 91, 80, 66, 54, 58, 83]
    );
}

#[test]
fn a_file_plays_alike_however_it_was_saved() {
    let home = Home::new();
    for (game, text) in GAMES {
        let results = ways_to_save(text).map(|bytes| {
            home.write("mine.ron", bytes);
            report(&home, &format!("{game} mine.ron --steps 200"))
        });
        assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
        assert_ne!(results[0], report(&home, &format!("{} --steps 200", game.split(' ').next().unwrap())));
    }
}

/// Each case changes the file in one place.
fn assert_refuses((game, text): (&str, &str), cases: &[(&str, &str, Option<usize>, &str)]) {
    let home = Home::new();
    for &(good, bad, line, cause) in cases {
        assert!(text.contains(good), "{good}");
        home.write("bad.ron", text.replacen(good, bad, 1));
        let arguments = format!("{game} bad.ron --headless");
        home.assert_refuses(&arguments, cause);
        home.assert_refuses(&arguments, &line.map_or("bad.ron: ".into(), |line| format!("bad.ron: line {line},")));
    }
}

#[test]
fn a_bad_table_names_its_line_and_cause() {
    let crowd = "(at: (9, 9), radius: 5), ".repeat(64) + "(at: (153, 500)";
    let cases = [
        ("bumpers", "bumbers", Some(12), "did you mean `bumpers`?"),
        ("radius: 25", "raduis: 25", Some(12), "bumpers[0].raduis: unknown field; did you mean `radius`?"),
        ("radius: 25", "radius: NaN", Some(12), "must be from 2 to 100, not NaN"),
        ("side: left", "side: Left", Some(8), "did you mean `left`?"),
        ("(323, 100)", "(323, 1e9)", Some(7), "must be from -200 to 2000"),
        ("(323, 100)", "(323, 10)", Some(7), "plunger: needs a y of 50"),
        ("round(0, 600, 100)", "round(0, 600, 400)", Some(6), "no room at point 2"),
        ("to(0, -40)", "round(0, -40, 5)", Some(6), "must begin and end with `to`"),
        ("to(0, 60)]", "to(70, 165), to(0, 100)]", Some(10), "islands[0]"),
        ("to(306, 480)]", "to(306, -40)]", Some(9), "within 1 mm"),
        ("to: (5, 460)", "to: (5, 400)", Some(15), "20 to 300 mm apart"),
        ("\"a\"", "\"ab\"", Some(16), "must be one letter"),
        ("(at: (153, 500)", &crowd, Some(11), "posts: must have from 0 to 64 entries, not 65"),
        ("slope: 7,", "slope: 7", Some(6), "expected a comma"),
        ("slope: 7,", "", Some(18), "missing field `slope`"),
        ("slope: 7", &format!("slope: {}", "[".repeat(100_000)), Some(5), "slope: expected float"),
        ("version: 1,", "version: 2, ramps: [],", None, "the table is version 2"),
        ("slope: 7", &" ".repeat(300_000), None, "limit of 256 KiB"),
        (TABLE, "", None, "empty"),
    ];
    assert_refuses(GAMES[0], &cases);
    Home::new().assert_refuses("pinball --table none.ron --headless", "none.ron: cannot be read");
}

#[test]
fn a_bad_level_names_its_line_and_cause() {
    let tall = "\"......r......\", ".repeat(19);
    let cases = [
        ("speed: 16", "sped: 16", Some(6), "did you mean `speed`?"),
        ("speed: 16", "speed: 0", Some(6), "levels[0].speed: must be from 5 to 200, not 0"),
        ("...?", "...x", Some(8), "'x' is no brick"),
        ("...?", "..?", Some(8), "must have 13 characters, not 12"),
        ("......r......", "......#......", Some(11), "no brick to break"),
        (
            "\"......r......\"",
            "\".....#r#.....\", \"......#......\"",
            Some(11),
            "steel walls in the brick at row 1, column 7",
        ),
        ("\"......r......\"", &tall, Some(11), "from 1 to 18 entries"),
        ("Colours", "", Some(6), "1 to 24 characters"),
        ("version: 1", "version: 7", None, "version 7"),
    ];
    assert_refuses(GAMES[1], &cases);
}

#[test]
fn the_seed_decides_a_game_and_its_replay_needs_no_file() {
    let home = Home::new();
    for (game, text) in GAMES {
        let file = home.write("mine.ron", text);
        let name = game.split(' ').next().unwrap();
        for start in [name.into(), format!("{game} mine.ron")] {
            let result = report(&home, &format!("{start} --steps 1500 --seed 4"));
            assert_ne!(result, report(&home, &format!("{start} --steps 1500 --seed 5")));
            assert_eq!(result, report(&home, &format!("{start} --steps 1500 --seed 4 --record a.replay")));
            if start != name {
                std::fs::remove_file(&file).unwrap();
            }
            // A replay that had to be put right by its snapshots would print a warning.
            for seek in [1, 333, 777] {
                assert_eq!(result, report(&home, &format!("--replay a.replay --seek {seek}")), "{start}");
            }
            std::fs::remove_file(home.0.path().join("a.replay")).unwrap();
        }
    }
}

/// The first release recorded these.
/// They hold for any later physics. Never record them again to make this pass.
#[test]
fn replays_of_the_first_rules_still_play_and_seek() {
    for (name, score, steps) in [("pinball", 3400, 420), ("breakout", 30, 420)] {
        let path = format!("{}/tests/fixtures/{name}.replay", env!("CARGO_MANIFEST_DIR"));
        for seek in [1, steps - 70] {
            let output =
                Home::new().arcade(&format!("{name} --headless --seek {seek} --replay")).arg(&path).output().unwrap();
            let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!((&result["score"][0], &result["steps"]), (&score.into(), &steps.into()), "{name}");
        }
    }
}

#[test]
fn utf_32_and_unmarked_utf_16_are_refused() {
    let home = Home::new();
    for (game, text) in GAMES {
        let utf_16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let utf_32: Vec<_> = format!("\u{feff}{text}").chars().map(u32::from).flat_map(u32::to_le_bytes).collect();
        for bytes in [utf_16, utf_32] {
            home.write("mine.ron", bytes);
            home.assert_refuses(&format!("{game} mine.ron --headless"), "save the file as UTF-8");
        }
    }
}
