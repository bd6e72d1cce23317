//! The cases' known answers, and how a run is judged against them.

use carom_bench::cases::{self, Case};
use carom_bench_protocol::Dimensions::{Three, Two};

fn named(name: &str) -> Case {
    cases::all(Three).into_iter().find(|case| case.name == name).unwrap()
}

#[test]
fn every_scene_starts_on_its_answer_at_any_magnification() {
    for case in [Two, Three].into_iter().flat_map(cases::all) {
        let start = case.magnified(100.0).start();
        for (_, value) in case.readings(&[start], 100.0) {
            assert!((value - case.exact(0.0)).abs() < 1e-5, "{} starts at {value}", case.name);
        }
    }
}

#[test]
fn the_integrated_pendulum_has_the_period_of_the_series() {
    let swing = 0.75_f64;
    let period = std::f64::consts::TAU / 9.81_f64.sqrt() * (1.0 + swing.powi(2) / 16.0 + 11.0 * swing.powi(4) / 3072.0);
    assert!(named("pendulum").exact(1.25 * period).abs() < 5e-4);
}

#[test]
fn only_the_judged_readings_count_and_a_lost_body_is_infinitely_wrong() {
    let readings = [(0.0, 3.0), (1.0, -2.0), (2.0, 1.0)];
    assert_eq!(named("pyramid").error(&readings), 1.0);
    assert_eq!(named("elastic ball").error(&readings), 4.0);
    assert_eq!(named("elastic ball").error(&[(1.0, f64::NAN), (2.0, 0.0)]), f64::INFINITY);
}
