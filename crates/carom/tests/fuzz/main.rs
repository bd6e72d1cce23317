//! Random sequences of calls with extreme values. None may panic, hang, or leave a number that is not
//! finite, and a refused call must change nothing.
//!
//! ```text
//! CAROM_FUZZ_SECONDS=600 CAROM_SEED=7 cargo test -p carom --test fuzz -- --nocapture
//! CAROM_TRIAL=30064771099 cargo test -p carom --test fuzz -- --nocapture    one that failed, call by call
//! ```

mod calls;
mod parts;
mod values;

use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use carom::{D2, D3, Snapshot, World};

use calls::Caller;
use values::{Space, Values, assert_finite};

/// In an ordinary run of the tests.
const TRIALS: u64 = 150;
const CALLS: usize = 150;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} is a whole number")))
}

/// Returns the time of its slowest call.
fn run_trial<D: Space>(trial: u64, is_loud: bool) -> Duration {
    let mut values = Values::new(trial);
    let mut world = World::<D>::new(values.tame_vector::<D>() * 5.0);
    world.set_threads(1).unwrap();
    let is_tame = values.is_tame();
    let (mut caller, mut slowest) = (Caller::new(&world, values), Duration::ZERO);
    for _ in 0..CALLS {
        let (before, start) = (world.state_hash(), Instant::now());
        let (call, outcome) = caller.call(&mut world);
        slowest = slowest.max(start.elapsed());
        if is_loud {
            println!("{call}: {outcome:?} in {:?}", start.elapsed());
        }
        assert!(outcome.is_ok() || world.state_hash() == before, "{call} was refused, but changed the world");
        assert_sound(&world);
        assert!(!is_tame || world.bodies_set_aside().is_empty(), "ordinary values made a body run away");
    }
    let read = Snapshot::<D>::from_bytes(&world.snapshot().to_bytes()).expect("its own snapshot opens");
    assert_eq!(read.state_hash(), world.state_hash());
    slowest
}

fn assert_sound<D: Space>(world: &World<D>) {
    for body in world.bodies() {
        assert_finite("a body", (body.pose(), body.pose_at(0.5), body.velocity(), body.angular_velocity()));
        assert!(!body.mass().is_nan() && !body.kinetic_energy().is_nan(), "a mass or an energy is not a number");
    }
    for joint in world.joints() {
        assert_finite("a joint", (joint.anchors(), joint.angle(), joint.distance(), joint.force(), joint.torque()));
    }
    assert_finite("an event", (world.impacts(), world.contact_events()));
}

fn run_either(trial: u64, is_loud: bool) -> Duration {
    if trial.is_multiple_of(2) { run_trial::<D2>(trial, is_loud) } else { run_trial::<D3>(trial, is_loud) }
}

#[test]
fn fuzz_calls_with_extreme_values() {
    if let Some(trial) = setting("CAROM_TRIAL") {
        run_either(trial, true);
        return;
    }
    let (first, seconds, start) =
        (setting("CAROM_SEED").unwrap_or(0) << 32, setting("CAROM_FUZZ_SECONDS"), Instant::now());
    let goes_on = |trial: &u64| seconds.map_or(trial - first < TRIALS, |seconds| start.elapsed().as_secs() < seconds);
    let (mut count, mut slowest, mut failed) = (0, (Duration::ZERO, first), Vec::new());
    for trial in (first..).take_while(goes_on) {
        count += 1;
        match catch_unwind(|| run_either(trial, false)) {
            Ok(time) => slowest = slowest.max((time, trial)),
            Err(_) => {
                println!("trial {trial} failed");
                failed.push(trial);
            }
        }
    }
    println!("{count} trials; the slowest call took {:.1?}, in trial {}", slowest.0, slowest.1);
    assert!(failed.is_empty(), "these trials failed: {failed:?}");
}
