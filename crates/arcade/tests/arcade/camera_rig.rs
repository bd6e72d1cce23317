use bevy::prelude::*;
use carom_arcade::kit::camera_rig::{Braking, Error, Motion, Plan, Rig, State};

const HOME: Vec3 = Vec3::new(0.0, 1.0, -3.0);
const STOP: Vec3 = Vec3::new(0.0, 0.7, 15.0);
const PLAN: Plan = Plan {
    home: HOME,
    origin: Vec3::ZERO,
    course: Dir3::Z,
    follow_from: 1.0,
    slow_from: 14.0,
    braking: Braking::StopAt(STOP),
};
const BRAKING: Plan = Plan { braking: Braking::Deceleration(5.0), ..PLAN };

/// A ball that slows at `drag`, and curves sideways.
fn ball(speed: f32, drag: f32) -> impl Fn(f32) -> Motion {
    let (start, pull) = (vec3(0.02 * speed, 0.0, speed), vec3(-0.1 * drag, 0.0, -drag));
    move |time| Motion { position: (start + 0.5 * pull * time) * time, velocity: start + pull * time }
}

/// The camera's state and motion after each frame of fifteen seconds.
fn film(plan: Plan, rate: u16, subject: impl Fn(f32) -> Motion) -> Vec<(State, Motion)> {
    let mut rig = Rig::new(plan).unwrap();
    rig.update(subject(0.0), 0.0);
    let frame = |frame: u16| {
        rig.update(subject(f32::from(frame) / f32::from(rate)), 1.0 / f32::from(rate));
        (rig.state(), rig.camera())
    };
    (1..=15 * rate).map(frame).collect()
}

fn states(frames: &[(State, Motion)]) -> Vec<State> {
    frames.chunk_by(|a, b| a.0 == b.0).map(|run| run[0].0).collect()
}

#[test]
fn it_waits_then_follows_then_slows_uniformly() {
    let frames = film(BRAKING, 100, |time| Motion { position: Vec3::Z * 8.0 * time, velocity: Vec3::Z * 8.0 });
    assert_eq!(states(&frames), [State::Idle, State::Follow, State::SlowDown, State::Idle]);
    for ((_, camera), frame) in frames.iter().zip(1u16..) {
        let time = f32::from(frame) / 100.0;
        let slowing = (time - 14.0 / 8.0).clamp(0.0, 8.0 / 5.0);
        let gone = (8.0 * time - 1.0).clamp(0.0, 13.0) + 8.0 * slowing - 2.5 * slowing * slowing;
        assert!(camera.position.distance(HOME + Vec3::Z * gone) < 1e-3, "{camera:?} at {time} s");
    }
}

#[test]
fn it_stops_at_the_given_place_from_any_speed() {
    for speed in [1.5, 4.0, 8.0, 30.0] {
        let frames = film(Plan { slow_from: 16.0, follow_from: 0.5, ..PLAN }, 60, ball(speed, 0.0));
        assert_eq!(frames.last(), Some(&(State::Idle, Motion { position: STOP, velocity: Vec3::ZERO })));
        let speeds: Vec<_> =
            frames.iter().filter(|frame| frame.0 == State::SlowDown).map(|frame| frame.1.velocity.z).collect();
        let rate = speed * speed / (2.0 * 2.5);
        assert!(speeds.array_windows().all(|[from, to]| ((from - to) * 60.0 / rate - 1.0).abs() < 0.01), "{speeds:?}");
    }
}

#[test]
fn it_never_jumps_or_creeps_back() {
    for plan in [PLAN, BRAKING] {
        for [(before, from), (_, to)] in film(plan, 144, ball(8.0, 0.5)).array_windows() {
            let moved = to.position - from.position;
            assert!(moved.z >= 0.0 && moved.length() < 8.1 / 144.0);
            assert!(*before == State::Idle || from.velocity.distance(to.velocity) < 6.0 / 144.0, "{from:?} {to:?}");
        }
    }
}

#[test]
fn its_path_is_the_same_at_any_frame_rate() {
    for plan in [PLAN, BRAKING] {
        // Every sixth of a second is a frame at each rate.
        let [slow, usual, fast] = [30u16, 60, 144].map(|rate| {
            let (frames, stride) = (film(plan, rate, ball(8.0, 0.5)), usize::from(rate / 6));
            frames.iter().skip(stride - 1).step_by(stride).map(|frame| frame.1.position).collect::<Vec<_>>()
        });
        for other in [slow, usual] {
            assert!(other.iter().zip(&fast).all(|(a, b)| a.distance(*b) < 1e-3));
        }
    }
}

#[test]
fn a_ball_that_stops_short_or_rolls_back_leaves_it_idle() {
    let rolls_back = ball(4.0, 1.0);
    for stops in [true, false] {
        let frames = film(PLAN, 60, |time| rolls_back(if stops { time.min(4.0) } else { time }));
        assert_eq!(states(&frames), [State::Idle, State::Follow, State::Idle]);
        assert!((frames.last().unwrap().1.position.z - (HOME.z + 7.0)).abs() < 1e-3);
    }
}

#[test]
fn a_ball_in_the_gutter_still_brings_it_to_its_place() {
    let frames = film(PLAN, 60, |time| {
        let (drop, dropping) = (vec3(0.65, -0.05, 0.0), f32::from((0.5..1.5).contains(&time)));
        let position = Vec3::Z * 7.0 * time + drop * (time - 0.5).clamp(0.0, 1.0);
        Motion { position, velocity: Vec3::Z * 7.0 + drop * dropping }
    });
    assert_eq!(frames.last().map(|frame| (frame.0, frame.1.position)), Some((State::Idle, STOP)));
}

#[test]
fn it_comes_home_from_any_state_and_runs_again() {
    let subject = ball(8.0, 0.0);
    let mut rig = Rig::new(PLAN).unwrap();
    for (frames, state) in [(60u16, State::Follow), (120, State::SlowDown), (300, State::Idle)] {
        for frame in 0..frames {
            rig.update(subject(f32::from(frame) / 60.0), 1.0 / 60.0);
        }
        let before = rig.camera();
        assert_eq!(rig.state(), state);
        rig.recall(1.0);
        assert!(
            rig.camera().position.distance(before.position) + rig.camera().velocity.distance(before.velocity) < 1e-4
        );
        assert_eq!((rig.update(default(), 1.0), rig.state()), (HOME, State::Idle));
    }
}

#[test]
fn an_impossible_plan_is_refused() {
    let plans = [
        (Plan { slow_from: 0.5, ..PLAN }, Error::Distances),
        (Plan { home: Vec3::NAN, ..PLAN }, Error::Distances),
        (Plan { braking: Braking::Deceleration(0.0), ..PLAN }, Error::Deceleration),
        (Plan { braking: Braking::StopAt(Vec3::Z * 9.0), ..PLAN }, Error::StopBehind),
    ];
    for (plan, error) in plans {
        assert_eq!(Rig::new(plan).unwrap_err(), error);
    }
}
