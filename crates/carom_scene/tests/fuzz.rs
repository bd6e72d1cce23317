//! Damaged scenes and snapshots are refused, or else they can be stepped.

use std::fs;

use carom::{D2, D3, Dim, Snapshot, World};
use carom_fuzz::{fuzz, mutate_bytes, mutate_file, pick, repair_checksum};
use carom_scene::{Loaded, Scene};

/// The fixtures, which use every field, and the shipped scenes.
fn texts() -> Vec<String> {
    let folders = ["tests/fixtures", "../../scenes"].map(|folder| fs::read_dir(folder).unwrap());
    let mut paths: Vec<_> = folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.is_file());
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn step<D: Dim>(world: &mut World<D>, dt: f32) -> carom::Result<()> {
    (0..4).try_for_each(|_| world.step(dt))?;
    for body in world.bodies() {
        // The one way to look into the vectors and rotations of both dimensions.
        let pose = format!("{:?} {:?}", body.position(), body.rotation());
        assert!(!pose.contains("NaN") && !pose.contains("inf"), "a pose is not finite");
    }
    Ok(())
}

fn play<D: Dim>(mut scene: Loaded<D>) {
    let dt = scene.dt();
    step(scene.world_mut(), dt).unwrap();
    // Whatever a world can come to, it can be resumed from.
    Snapshot::<D>::from_bytes(&scene.world().snapshot().to_bytes()).unwrap();
}

#[test]
fn fuzz_scenes() {
    let (texts, file) = (texts(), tempfile::NamedTempFile::new().unwrap());
    let read = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        match Scene::load(&file) {
            Ok(Scene::D2(scene)) => play(scene),
            Ok(Scene::D3(scene)) => play(scene),
            other => {
                let error = other.unwrap_err();
                let is_placed = error.line().is_some() || error.field().is_some() || error.body().is_some();
                assert!(
                    is_placed || ["is empty", "as UTF-8"].iter().any(|end| error.to_string().ends_with(end)),
                    "{error}"
                );
                assert_eq!(error.to_string().lines().count(), 1, "{error}");
                return false;
            }
        }
        true
    };
    fuzz("scenes", 500, |random| mutate_file(random, &texts), read);
}

/// At the start, in the first contacts, and later.
fn snapshots<D: Dim>(mut scene: Loaded<D>) -> [Vec<u8>; 3] {
    [0, 20, 40].map(|steps| {
        let dt = scene.dt();
        (0..steps).for_each(|_| scene.world_mut().step(dt).unwrap());
        scene.world().snapshot().to_bytes()
    })
}

fn resume<D: Dim>(bytes: &[u8]) -> bool {
    let Ok(snapshot) = Snapshot::<D>::from_bytes(bytes) else { return false };
    let mut world = World::new(D::Vector::default());
    world.restore(&snapshot);
    match step(&mut world, 1.0 / 60.0) {
        // Like `World::new`, a snapshot leaves this for the step to refuse.
        Err(carom::Error::Invalid { field: "gravity", .. }) => false,
        stepped => stepped.map(|()| true).unwrap(),
    }
}

#[test]
fn fuzz_snapshots() {
    /// After the mark and the format's version.
    const SIMULATION_AT: usize = 12;
    let taken = texts().into_iter().flat_map(|text| match Scene::parse(&text, "../../scenes/any").unwrap() {
        Scene::D2(scene) => snapshots(scene),
        Scene::D3(scene) => snapshots(scene),
        _ => unreachable!(),
    });
    let good: Vec<_> = taken.collect();
    let make = |random: &mut carom_fuzz::Rng| {
        let mut bytes = pick(random, &good).clone();
        // Those of another simulation version are read another way.
        bytes[SIMULATION_AT] ^= u8::from(random.u8(..4) == 0);
        mutate_bytes(random, &mut bytes);
        repair_checksum(&mut bytes);
        bytes
    };
    fuzz("snapshots", 1000, make, |bytes| resume::<D2>(bytes) || resume::<D3>(bytes));
}
