//! `--save` and `--resume`: the engine's snapshots as files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use carom::{Dim, SIMULATION_VERSION, Snapshot, World};
use carom_scene::{Loaded, Scene};

use crate::args::RunArgs;
use crate::failure::Failure;
use crate::file;
use crate::space::with_scene;

/// A stamp has the simulation version in its top byte, then the scene's hash, and then these bits
/// for the body's name and the rate of steps.
const LASTING: u64 = u32::MAX as u64;
const VERSION_SHIFT: u32 = 56;

/// The scene of a run, stamped if the run saves or resumes.
///
/// A snapshot holds its meshes, so a resumed run reads no mesh file. A scene is therefore known by the hash that it has
/// with stand-ins for those files.
pub fn load(args: &RunArgs) -> Result<Scene, Failure> {
    let path = &args.play.scene;
    if args.save.is_none() && args.resume.is_none() {
        return Ok(Scene::load(path)?);
    }
    let text = Scene::read_text(path)?;
    let mut scene = Scene::parse_with_stand_ins(&text, path)?;
    let hash = with_scene!(&scene, |scene| scene.world().state_hash());
    if args.resume.is_none() && !scene.meshes().is_empty() {
        scene = Scene::parse(&text, path)?;
    }
    with_scene!(&mut scene, |scene| stamp(scene, hash))?;
    Ok(scene)
}

/// Writes into each body's user data which scene it is of, and which body. A snapshot keeps that, so
/// the file needs nothing around it, and the hash leaves it out.
fn stamp<D: Dim>(scene: &mut Loaded<D>, hash: u64) -> Result<(), Failure> {
    let whole = u64::from(SIMULATION_VERSION) << VERSION_SHIFT | hash >> 8 & !LASTING;
    let bodies: Vec<_> = scene.world().bodies().map(|body| body.id()).collect();
    for body in bodies {
        let name = scene.body_name(body).unwrap_or_default().as_bytes();
        let lasting = crc32fast::hash(&[name, &scene.hz().to_le_bytes()].concat());
        scene.world_mut().body_mut(body)?.set_user_data(whole | u64::from(lasting));
    }
    Ok(())
}

/// Another simulation version may give the same scene a different hash, so then the hashes are not compared.
fn stamps_agree(ours: u64, saved: u64) -> bool {
    ours == saved || (ours ^ saved) >> VERSION_SHIFT != 0 && (ours ^ saved) & LASTING == 0
}

pub fn save<D: Dim>(world: &World<D>, path: &Path) -> Result<(), Failure> {
    file::save(file::SNAPSHOT, path, &world.snapshot().to_bytes())
}

/// Restores the saved world into a scene that has been stamped but not yet stepped.
pub fn resume<D: Dim>(scene: &mut Loaded<D>, path: &Path) -> Result<(), Failure> {
    let refuse = |cause: String| Failure::Usage(format!("cannot resume from {}: {cause}", path.display()));
    let bytes = read(path, Snapshot::<D>::MOST_BYTES as u64).map_err(|error| refuse(error.to_string()))?;
    let snapshot = Snapshot::<D>::from_bytes(&bytes).map_err(|error| refuse(error.to_string()))?;
    let stamps = |world: &World<D>| world.bodies().map(|body| (body.id(), body.user_data())).collect::<Vec<_>>();
    let ours = stamps(scene.world());
    scene.world_mut().restore(&snapshot);
    let saved = stamps(scene.world());
    if saved.len() != ours.len() || !ours.iter().zip(saved).all(|(a, b)| a.0 == b.0 && stamps_agree(a.1, b.1)) {
        return Err(refuse("it was saved from another scene; only `duration` may differ".into()));
    }
    for (body, stamp) in ours {
        scene.world_mut().body_mut(body)?.set_user_data(stamp);
    }
    let (saved, last) = (snapshot.steps(), scene.steps());
    if saved > last {
        return Err(refuse(format!(
            "it is at step {saved}, but this run ends at step {last}; give a longer --duration"
        )));
    }
    Ok(())
}

fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let check = |size: u64| match size > limit {
        true => Err(io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20))),
        false => Ok(()),
    };
    let file = File::open(path)?;
    check(file.metadata()?.len())?;
    // A pipe reports a size of 0, so the limit is checked again after reading.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    check(bytes.len() as u64).map(|()| bytes)
}
