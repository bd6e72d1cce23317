use super::rack_of;
use crate::Home;
use bevy_carom::carom::d3::*;
use carom_arcade::games::bowling::{
    Cell, Delivery, Oil, Passage, Rack, Throw,
    alley::{self, Part, STEP},
};
use serde_json::{Value, json};

fn full() -> Rack {
    Rack::full(&mut fastrand::Rng::with_seed(1))
}

fn throw(arguments: &str) -> Value {
    let output = Home::new().arcade(&format!("bowling --headless {arguments}")).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert_eq!(output.stdout.iter().filter(|&&byte| byte == b'\n').count(), 1);
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn an_untouched_rack_stands_for_a_minute_and_sleeps() {
    let (rack, mut world) = (full(), alley::build(Oil::House, &full()).unwrap());
    (0..3600).for_each(|_| world.step(STEP).unwrap());
    assert_eq!(world.awake_bodies().count(), 0);
    for (index, stand) in rack.standing() {
        let top = Part::Pin(index).find(&world).unwrap().pose().transform_point(Vec3::Y * 0.381);
        assert!(top.distance(stand.position + Vec3::Y * 0.381) < 1e-3, "{top}");
    }
}

#[test]
fn a_pin_topples_at_about_ten_degrees() {
    for (degrees, standing) in [(8.5f32, 1), (11.5, 0)] {
        let mut rack = rack_of(&[5]);
        let stand = rack.0[4].as_mut().unwrap();
        stand.rotation = Quat::from_rotation_z(degrees.to_radians());
        stand.position.y = 0.0258 * degrees.to_radians().sin();
        let mut world = alley::build(Oil::Dry, &rack).unwrap();
        (0..60).for_each(|_| world.step(STEP).unwrap());
        assert_eq!(Delivery::play_out(&mut world, &rack).unwrap().1.count(), standing, "{degrees}°");
    }
}

#[test]
fn a_good_throw_follows_a_sliding_balls_equations() {
    let result = throw("--oil flat --throw speed=8,rpm=416,axis=45,board=20,aim=-3.1");
    for (name, expected, within) in
        [("travel_time", 2.45, 0.05), ("entry_offset", -0.06, 0.03), ("entry_angle", 4.0, 0.3)]
    {
        assert!((result[name].as_f64().unwrap() - expected).abs() <= within, "{result}");
    }
    assert!(result["pins_down"].as_u64().unwrap() >= 7, "{result}");
}

#[test]
fn the_hook_comes_from_spin_and_friction() {
    let offset = |oil, axis| Passage::entry(oil, &Throw { axis, ..Throw::default() }).unwrap().unwrap().offset;
    assert!(offset(Oil::Flat, 0.0).abs() < 1e-4);
    assert!((offset(Oil::Flat, 8.0) + offset(Oil::Flat, -8.0)).abs() < 1e-3);
    let hooks = [Oil::Sport, Oil::House, Oil::Dry].map(|oil| offset(oil, 8.0));
    assert!(hooks[0] > 0.1 && hooks.is_sorted(), "{hooks:?}");
}

#[test]
fn a_ball_in_the_gutter_scores_nothing() {
    for aim in [-10, -3, 2, 10] {
        let result = throw(&format!("--throw aim={aim}"));
        assert_eq!((&result["pins_down"], &result["gutter"]), (&json!(0), &json!(true)), "{aim}°");
    }
}

#[test]
fn pins_felled_by_a_ball_back_from_the_rear_cushion_do_not_count() {
    let rack = rack_of(&[7, 9]);
    let mut world = alley::build(Oil::Dry, &rack).unwrap();
    let [seven, nine] = [6, 8].map(|index| Part::Pin(index).find(&world).unwrap());
    let (seven, behind_nine) = (seven.id(), nine.position() + Vec3::new(0.0, 0.2, -0.7));
    // The 7 has only begun to fall when the ball comes back at the 9.
    world.body_mut(seven).unwrap().set_angular_velocity(Vec3::NEG_X * 4.0).unwrap();
    alley::send(&mut world, behind_nine, Vec3::Z * 6.0, Vec3::ZERO).unwrap();
    let (_, left) = Delivery::play_out(&mut world, &rack).unwrap();
    assert_eq!(left.standing().map(|(index, _)| index + 1).collect::<Vec<_>>(), [9]);

    (0..60).for_each(|_| world.step(STEP).unwrap());
    assert!(Part::Pin(8).find(&world).unwrap().centre_of_mass().y < 0.1, "the ball missed the 9");
}

#[test]
fn the_pocket_strikes_and_the_nose_splits() {
    let cell = |offset, angle| Cell::measure(offset, angle, 60, &mut fastrand::Rng::with_seed(1)).unwrap();
    let (pocket, nose, thin) = (cell(0.065, 6.0), cell(0.0, 2.0), cell(0.14, 6.0));
    assert!(pocket.strikes >= 0.8 && nose.strikes < 0.4 && thin.strikes < 0.4, "{pocket:?} {nose:?} {thin:?}");
    assert!(nose.splits > 0.4 && pocket.splits < 0.1, "{pocket:?} {nose:?}");
}

#[test]
fn the_pocket_has_no_hole_and_a_steeper_ball_strikes_more() {
    // The sums for 4° and 6° differ by about 0.3. This many balls make that three standard errors.
    const BALLS: u32 = 120;
    let mut random = fastrand::Rng::with_seed(1);
    let mut strikes = |offset, angle| Cell::measure(offset, angle, BALLS, &mut random).unwrap().strikes;
    let rows = [2.0, 4.0, 6.0].map(|angle| [0.04, 0.05, 0.06, 0.07, 0.08, 0.09].map(|offset| strikes(offset, angle)));
    assert!(rows.iter().all(|row| row[1..4].iter().all(|&share| share > 0.7)), "{rows:?}");
    assert!(rows.map(|row| row.iter().sum::<f32>()).is_sorted(), "{rows:?}");
}

#[test]
fn the_sweep_draws_a_chart_and_the_benchmark_reports() {
    let output = Home::new().arcade("bowling --headless --sweep 1").output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap().matches("<polyline").count(), 6);
    assert!(throw("--benchmark 2")["simulated"].as_f64().unwrap() > 2.0 * 2.45);
}

#[test]
fn bad_input_gets_status_2_and_its_name() {
    let cases = [
        ("--headless --throw speed=0", "speed must be from"),
        ("--headless --throw speed=NaN", "speed must be from"),
        ("--headless --throw speed=8,rpm=-1", "rpm must be from"),
        ("--headless --throw axis=91", "axis must be from"),
        ("--headless --throw board=40", "board must be from 1 to 39"),
        ("--headless --throw aim=left", "aim must be from"),
        ("--headless --throw aim=1,aim=2", "aim is given twice"),
        ("--headless --throw spin=1", "\"spin\" is not one of"),
        ("--headless --throw 8", "name=value"),
        ("--headless --oil wet", "house"),
        ("--headless --sweep 0", "--sweep"),
        ("--headless --sweep 1 --throw aim=0", "cannot be used with"),
        ("--throw aim=0", "--throw goes with --headless"),
        ("--players 1,2,3,1,2", "at most four"),
        ("--players person,4", "not 1, 2, 3"),
    ];
    for (arguments, cause) in cases {
        let output = Home::new().arcade(&format!("bowling {arguments}")).output().unwrap();
        let named = String::from_utf8_lossy(&output.stderr).contains(cause);
        assert!(named && output.status.code() == Some(2) && output.stdout.is_empty(), "{arguments}: {output:?}");
    }
}
