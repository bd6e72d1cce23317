//! A character saved as bytes.

use carom::{Body, D2, D3, Snapshot};
use carom_character::Character;

use crate::stage::*;

/// What the first release wrote for `tuned()`, running on a floor. It must open in every later one.
const FIXTURE: &[u8] = include_bytes!("../fixtures/version_1.character");

everywhere! { carries_on_from_bytes }

/// Jumps on a moving shelf, drops through it and walks into a wall, reloaded before every step.
fn carries_on_from_bytes<D: Plane>(mut stage: Stage<D>) {
    let shelf = block([-9.0, 9.0], [-0.2, 0.0]).one_way(xy::<D>(0.0, 1.0));
    stage.add(Body::kinematic().velocity(xy::<D>(1.0, 0.0)).with(shelf));
    stage.fix(block([-50.0, 50.0], [-4.0, -3.0]));
    let wall = stage.fix(block([4.0, 5.0], [-3.0, -1.0]));
    let mut reloaded = stage.clone();
    for step in 0..240 {
        reloaded.world.restore(&Snapshot::from_bytes(&reloaded.world.snapshot().to_bytes()).unwrap());
        reloaded.hero = Character::from_bytes(&reloaded.hero.to_bytes()).unwrap();
        assert_eq!((reloaded.hero.ground(), reloaded.hero.touched()), (stage.hero.ground(), stage.hero.touched()));
        for stage in [&mut stage, &mut reloaded] {
            match step {
                10 => stage.jump(3.0),
                70 => stage.hero.drop_through(),
                _ => stage.run(1.0, 1),
            }
        }
        assert_eq!(reloaded.world.state_hash(), stage.world.state_hash(), "step {step}");
    }
    assert!(stage.hero.touched().iter().any(|touch| touch.body == wall), "{}", stage.feet());
}

fn tuned() -> Character<D2> {
    Character::new().up(xy::<D2>(0.0, 2.0)).max_slope(0.5).step_height(0.1).snap_distance(0.2).mass(3.0).push_force(4.0)
}

#[test]
fn version_1_opens() {
    let hero = Character::<D2>::from_bytes(FIXTURE).unwrap();
    assert_eq!(hero.to_bytes(), FIXTURE, "nothing in it is lost");
    let settings = |hero: &Character<D2>| format!("{hero:?}").split_once("figure").unwrap().0.to_owned();
    assert_eq!(settings(&hero), settings(&tuned()));
    assert_eq!((hero.velocity(), hero.ground().unwrap().normal), (xy::<D2>(2.0, 0.0), xy::<D2>(0.0, 1.0)));
}

#[test]
fn bad_bytes_are_refused_with_the_reason() {
    let bytes = tuned().to_bytes();
    let read = |bytes: &[u8]| Character::<D2>::from_bytes(bytes).unwrap_err();
    let patched = |at: usize, patch: &[u8]| {
        let contents = [&bytes[..at], patch, &bytes[at + patch.len()..bytes.len() - 4]].concat();
        [&contents[..], &crc32fast::hash(&contents).to_le_bytes()].concat()
    };
    for (error, words) in [
        (read(b""), "not those of a character"),
        (read(&patched(16, &[9])), "version 9"),
        (read(&bytes[..bytes.len() - 1]), "checksum"),
        (Character::<D3>::from_bytes(&bytes).unwrap_err(), "a 2D character"),
        (read(&patched(18, &u32::MAX.to_le_bytes())), "do not fit"),
        (read(&patched(bytes.len() - 8, &f32::NAN.to_le_bytes())), "do not fit"),
    ] {
        assert!(error.to_string().contains(words), "{error}");
    }
}
