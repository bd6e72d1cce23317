//! Drag, lift, wind and the decay of spin.

use super::*;

const DENSITY: f32 = 1.2;

fn in_air(mut world: World) -> World {
    world.set_air_density(DENSITY).unwrap();
    world
}

fn flier(radius: f32, mass: f32, air: Aerodynamics) -> Body {
    dynamic(ball(radius).mass(mass), ORIGIN).aerodynamics(air)
}

/// Drag's deceleration over the square of the speed, for a coefficient of 1.
fn braking(radius: f32, mass: f32) -> f32 {
    0.5 * DENSITY * PI * radius * radius / mass
}

#[test]
fn a_fall_tends_to_its_terminal_speed_however_light_the_body() {
    for mass in [0.27, 3e-3, 1e-5, 1e-9] {
        let mut world = in_air(earth());
        let ball = world.add(flier(0.105, mass, Aerodynamics::new().drag(0.45)));
        world.run(2.0);
        let top = (G / (0.45 * braking(0.105, mass))).sqrt();
        assert_near!(world.velocity(ball), xy(0.0, -top * (2.0 * G / top).tanh()), 1e-3 * top, "{mass} kg");
        if mass > 1e-3 {
            assert_near!(world.position(ball).y, -top * top / G * (2.0 * G / top).cosh().ln(), 2e-3, "{mass} kg");
        }
    }
}

#[test]
fn spin_curves_a_flight_and_keeps_its_speed() {
    for mut dice in trials(4) {
        let (rate, speed) = (dice.between(100.0, 200.0), 10.0);
        let mut world = in_air(weightless());
        let body = flier(0.02, 0.0027, Aerodynamics::new().lift(1.0));
        let ball = world.add(body.velocity(xy(speed, 0.0)).angular_velocity(about_z(rate)));
        world.run(2.0);
        let turning = braking(0.02, 0.0027) * 0.02 * rate;
        let (sine, cosine) = (2.0 * turning).sin_cos();
        assert_near!(world.position(ball), xy(sine, 1.0 - cosine) * speed / turning, 2e-3);
        assert_near!(world.velocity(ball).length(), speed, 1e-5);
    }
}

#[test]
fn wind_is_still_air_seen_from_a_moving_frame() {
    let wind = xyz(-4.0, 1.0, 2.0);
    let [still, windy] = [ORIGIN, wind].map(|wind| {
        let mut world = in_air(earth());
        world.set_wind(wind).unwrap();
        let ball =
            world.add(Body::preset(Preset::Volleyball).velocity(xy(20.0, 5.0) + wind).angular_velocity(about_z(30.0)));
        world.run(1.0);
        world.position(ball)
    });
    assert_near!(windy, still + wind, 1e-4);
}

#[test]
fn spin_decays_with_the_distance_flown() {
    let (radius, mass) = (0.02, 0.003);
    let mut world = in_air(weightless());
    let body = flier(radius, mass, Aerodynamics::new().spin_decay(0.05));
    let ball = world.add(body.velocity(xy(20.0, 0.0)).angular_velocity(about_z(100.0)));
    world.run(2.0);
    assert_near!(world.spin(ball), 100.0 * (-0.05 * braking(radius, mass) / BALL_INERTIA * 40.0).exp(), 0.01);
}

#[test]
fn coefficients_follow_speed_and_spin_ratio() {
    let air = Aerodynamics::new()
        .drag(Curve::new([(0.0, 0.0), (20.0, 0.8)]))
        .drag_by_spin(Curve::new([(0.0, 1.0), (1.0, 3.0)]));
    let mut world = in_air(weightless());
    let ball = world.add(flier(0.1, 1.0, air).velocity(xy(10.0, 0.0)).angular_velocity(about_z(25.0)));
    world.tick();
    assert_near!((10.0 - world.velocity(ball).x) / DT, 0.4 * 1.5 * braking(0.1, 1.0) * 100.0, 5e-3);
}

#[test]
fn a_sensor_catches_no_air_and_a_vacuum_has_none() {
    let speed_after = |mut world: World, body: Body| {
        let body = world.add(body.velocity(xy(10.0, 0.0)));
        world.run(1.0);
        world.velocity(body).x
    };
    let plain = flier(0.1, 0.3, Aerodynamics::new().drag(0.5));
    assert_eq!(speed_after(weightless(), plain.clone()), 10.0);
    assert_eq!(
        speed_after(in_air(weightless()), plain.clone().with(ball(1.0).sensor(true))),
        speed_after(in_air(weightless()), plain)
    );
}

#[test]
fn a_gust_wakes_a_ball_and_blows_it_along() {
    let mut world = in_air(earth());
    world.fix(floor().friction(0.5));
    let ball = world.add(Body::preset(Preset::TableTennis).at(xy(0.0, 0.02)));
    let crate_ = world.add(dynamic(cube(1.0), xy(-3.0, 0.5)));
    world.run(1.0);
    assert!(world.is_asleep());
    world.set_wind(xy(3.0, 0.0)).unwrap();
    assert!(world.get(crate_).is_asleep());
    world.run(2.0);
    assert!((0.5..3.0).contains(&world.velocity(ball).x), "{}", world.velocity(ball));
}

#[test]
fn bad_air_is_refused() {
    let mut world = earth();
    let body = world.add(dynamic(ball(1.0), ORIGIN));
    world.refuses("air_density", &|world| world.set_air_density(-1.0).err());
    world.refuses("wind", &|world| world.set_wind(xy(f32::NAN, 0.0)).err());
    world.refuses("drag", &|world| world.edit(body).set_aerodynamics(Aerodynamics::new().drag(-1.0)).err());
    world.refuses("lift", &|world| world.spawn(flier(1.0, 1.0, Aerodynamics::new().lift(f32::INFINITY))).err());
}
