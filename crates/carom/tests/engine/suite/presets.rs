//! Real balls against their rule books and measured shots.

use super::*;

fn outdoors() -> World {
    let mut world = earth();
    world.set_air_density(Preset::AIR_DENSITY).unwrap();
    world.fix(Collider::half_space());
    world
}

fn highest(prediction: &Prediction, after: f32) -> f32 {
    prediction
        .samples()
        .iter()
        .filter(|sample| sample.time > after)
        .fold(0.0, |top, sample| top.max(sample.pose.position.y))
}

#[test]
fn drops_rebound_as_the_rule_books_say() {
    let drops = [
        (Preset::TableTennis, 0.305, 0.24..0.26),
        (Preset::Basketball, 1.8, 1.035..1.085),
        (Preset::Football, 2.0, 1.35..1.55),
        (Preset::Tennis, 2.54, 1.35..1.47),
    ];
    for (preset, drop, allowed) in drops {
        let mut world = outdoors();
        let ball = world.add(Body::preset(preset).at(xy(0.0, drop + preset.radius())));
        let flight = world.predict(ball, Trial::new(5.0).bounces(2)).unwrap();
        let rebound = highest(&flight, flight.impacts()[0].time) - preset.radius();
        println!("{preset:?} rebounds {rebound} m");
        assert!(allowed.contains(&rebound), "{preset:?} rebounds {rebound} m");
    }
}

#[test]
fn one_golf_ball_flies_as_the_tour_s_driver_and_seven_iron() {
    for (speed, launch, rpm, carry, apex) in [(74.7, 10.9f32, 2686.0, 251.0, 29.0), (53.6, 16.3, 7097.0, 157.0, 29.0)] {
        let mut world = outdoors();
        let ball = world.add(Body::preset(Preset::Golf).at(xy(0.0, Preset::Golf.radius())));
        let (sine, cosine) = launch.to_radians().sin_cos();
        let shot = Trial::new(10.0).velocity(xy(cosine, sine) * speed).angular_velocity(about_z(rpm * PI / 30.0));
        let flight = world.predict(ball, shot.bounces(1)).unwrap();
        println!("carry {} m, apex {} m", flight.end().pose.position.x, highest(&flight, 0.0));
        assert_near!(flight.end().pose.position.x, carry, 0.05 * carry);
        assert_near!(highest(&flight, 0.0), apex, 0.15 * apex);
    }
}

#[test]
fn every_real_ball_that_is_dropped_spinning_settles_without_gaining_energy() {
    for &preset in Preset::ALL.iter().filter(|&&preset| preset != Preset::Arcade) {
        let mut world = outdoors();
        let ball =
            world.add(Body::preset(preset).at(xy(0.0, 0.5)).velocity(xy(0.3, 0.0)).angular_velocity(about_z(5.0)));
        assert_near!(world.get(ball).mass(), preset.mass(), 1e-6);
        let energy = |world: &World| world.kinetic_energy() + preset.mass() * G * world.position(ball).y;
        let start = energy(&world);
        for _ in 0..steps_in(20.0) {
            world.tick();
            assert!(energy(&world) <= start * 1.0001, "{preset:?} gains energy");
        }
        assert_near!(world.position(ball).y, preset.radius(), 0.02 * preset.radius(), "{preset:?}");
        assert_eq!(world.is_asleep(), preset != Preset::Pinball, "{preset:?}");
    }
}

#[test]
fn an_arcade_ball_keeps_its_speed_among_any_walls() {
    let mut world = weightless();
    world.set_air_density(Preset::AIR_DENSITY).unwrap();
    world.enclose(2.0, 0.5, 1.0, 0.2);
    world.fix(ball(0.3).friction(1.0).friction_rule(Combine::Max));
    let velocity = xyz(7.0, 3.0, 2.0);
    let ball = world.add(Body::preset(Preset::Arcade).at(xy(0.6, 0.0)).velocity(velocity));
    assert!(world.record(10.0).impacts.len() > 30);
    assert_near!(world.velocity(ball).length(), velocity.length(), 1e-4);
    assert_near!(world.spin(ball), 0.0, 1e-9);
}
