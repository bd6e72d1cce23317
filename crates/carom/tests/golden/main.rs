//! Every platform must reach the same bits. `scripts/platforms` runs this on the others.
//!
//! It has no test harness, so that it runs on bare WebAssembly, where it can only return a status:
//! the number of the first scene that differs.

mod showcase;

use std::process::ExitCode;

use carom::{Body, Collider, D2, D3, Dim, SIMULATION_VERSION, Snapshot, Trial, World};
use showcase::{everything, room, scattered, shapes, vector};

/// A name, and the hashes in 2D and in 3D. They change with any change to the step's arithmetic. If
/// you meant that, paste those that this prints, and raise `SIMULATION_VERSION` once for each
/// release. If you changed nothing, this platform or compiler has broken determinism.
const GOLDEN: [(&str, [u64; 2]); 5] = [
    ("everything", [0xfdc32f501441cf0f, 0x66d145b89026154d]),
    ("pile", [0x41c0e767a2544651, 0x5e53c415f0da8f9b]),
    ("gas", [0x93e3566e69121a8d, 0xf9959c6c6537dba4]),
    ("snapshot", [0xfdc32f50d93b0560, 0x66d145b8f05bc14e]),
    ("prediction", [0x00000000a840bf83, 0x00000000bc682af5]),
];

fn run<D: Dim>(mut world: World<D>, steps: usize) -> World<D> {
    for _ in 0..steps {
        world.step_with(1.0 / 60.0, |meeting| meeting.set_friction(0.9 * meeting.friction()).unwrap()).unwrap();
    }
    world
}

fn crowd<D: Dim>(mut world: World<D>, shape: impl Fn(usize) -> Collider<D>) -> World<D> {
    let side = if D::DIMENSIONS == 2 { 11 } else { 5usize };
    for index in 0..side.pow(D::DIMENSIONS as u32) {
        let at =
            vector::<D>([index % side, index / side % side, index / side / side].map(|cell| 0.6 * cell as f32 - 3.0));
        world.spawn(Body::dynamic().at(at).velocity(scattered::<D>(index) * 4.0).with(shape(index))).unwrap();
    }
    world
}

fn hashes<D: Dim>() -> [u64; GOLDEN.len()] {
    let (halfway, shapes) = (run(everything::<D>(), 100), shapes::<D>());
    let pile = crowd(room(0.0), |index| shapes[index % 6].clone().restitution(0.7 * f32::from(index % 5 == 0)));
    let gas = crowd(room(1.0), |_| Collider::<D>::ball(0.2).friction(0.0).restitution(1.0));

    // The bytes themselves must agree, and so must the run from them.
    let (bytes, mut restored) = (halfway.snapshot().to_bytes(), room::<D>(0.0));
    restored.restore(&Snapshot::from_bytes(&bytes).unwrap());
    let checksum = crc32fast::hash(&bytes[..bytes.len() - 4]);

    let ball = halfway.bodies().last().unwrap().id();
    let line = halfway.predict(ball, Trial::new(3.0).velocity(scattered::<D>(1) * 20.0)).unwrap();
    let ray = halfway.cast_ray(scattered::<D>(2), scattered::<D>(3) * 20.0, Default::default()).unwrap();
    let foreseen = crc32fast::hash(format!("{:?} {ray:?}", line.samples()).as_bytes());

    let [everything, pile, gas, restored] = [halfway, pile, gas, restored].map(|world| run(world, 200).state_hash());
    [everything, pile, gas, restored ^ u64::from(checksum), foreseen.into()]
}

fn main() -> ExitCode {
    let found = [hashes::<D2>(), hashes::<D3>()];
    let found = |scene: usize| [found[0][scene], found[1][scene]];
    let Some(wrong) = (0..GOLDEN.len()).find(|&scene| found(scene) != GOLDEN[scene].1) else {
        println!("all golden hashes of simulation version {SIMULATION_VERSION} hold");
        return ExitCode::SUCCESS;
    };
    println!("the golden hash of `{}` differs. These were reached:", GOLDEN[wrong].0);
    for (scene, (name, _)) in GOLDEN.iter().enumerate() {
        println!("    ({name:?}, [{:#018x}, {:#018x}]),", found(scene)[0], found(scene)[1]);
    }
    ExitCode::from(wrong as u8 + 1)
}
