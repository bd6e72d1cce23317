//! Rolling resistance, spin resistance and grip.

use super::*;

const GOLF: f32 = 0.02135;

fn rolling(collider: Collider, radius: f32, speed: f32) -> Body {
    dynamic(collider, xy(0.0, radius)).velocity(xy(speed, 0.0)).angular_velocity(about_z(-speed / radius))
}

#[test]
fn a_putt_stops_dead_where_it_should() {
    for mut dice in trials(6) {
        let (resistance, speed) = (dice.between(0.05, 0.1), dice.between(0.5, 1.8));
        let mut world = earth();
        world.fix(floor().friction(0.5).rolling_resistance(resistance));
        let ball = world.add(rolling(ball(GOLF).friction(0.5), GOLF, speed));
        world.set_sleep(false);
        world.run(4.5);
        let length = speed * speed / (2.0 * resistance * G);
        assert_near!(world.position(ball).x, length, 0.005 * length);
        assert_near!(world.velocity(ball), ORIGIN, 1e-5);
    }
}

#[test]
fn whatever_rolls_slows_at_the_same_rate() {
    let (radius, lying) = (0.1, rotation(Quat::from_rotation_x(FRAC_PI_2)));
    let hollow = Preset::Football.mass_properties();
    let mut bodies = vec![rolling(ball(0.11).friction(1.0), 0.11, 2.0).mass_properties(hollow)];
    if !FLAT {
        let shapes = [Collider::capsule(radius, 0.5), Collider::cylinder(radius, 0.5)];
        bodies.extend(shapes.map(|shape| rolling(shape.rotated(lying), radius, 2.0)));
    }
    for (index, body) in bodies.into_iter().enumerate() {
        let mut world = earth();
        world.fix(floor().friction(1.0).rolling_resistance(0.05));
        let body = world.add(body);
        world.run(2.0);
        assert_near!(world.velocity(body).x, 2.0 - 0.05 * G * 2.0, 0.02, "body {index}");
    }
}

#[test]
fn a_ball_holds_on_a_gentle_slope_and_rolls_down_a_steeper_one() {
    let resistance = 0.06;
    let steepest = resistance * (1.0 + BALL_INERTIA);
    for share in [0.5, 0.9, 1.5] {
        let gravity = xy(share * steepest, -1.0).normalize() * G;
        let mut world = with_gravity(gravity);
        world.set_sleep(false);
        world.fix(floor().friction(0.5));
        let ball = world.add(rolling(ball(GOLF).friction(0.5).rolling_resistance(resistance), GOLF, 0.0));
        world.run(5.0);
        let acceleration = (gravity.x / (1.0 + BALL_INERTIA) + resistance * gravity.y).max(0.0);
        let distance = 0.5 * acceleration * 25.0;
        assert_near!(world.position(ball).x, distance, 2e-4 + 0.01 * distance, "at {share} of the steepest");
    }
}

#[test]
fn resistance_goes_on_through_a_step_with_an_impact() {
    let mut world = earth();
    world.fix(floor().friction(1.0).rolling_resistance(0.1));
    // Motes that barely slow it, one in each step.
    for index in 0..40 {
        let mote = ball(0.002).mass(1e-9).restitution(1.0);
        world.add(dynamic(mote, xy(0.1 + 0.03 * index as f32, 0.17)).gravity_scale(0.0));
    }
    let ball = world.add(rolling(ball(0.1).friction(1.0).mass(1.0), 0.1, 2.0));
    assert!(world.record(0.6).impacts.len() > 25);
    assert_near!(world.velocity(ball).x, 2.0 - 0.1 * G * 0.6, 0.01);
}

#[test]
fn spin_on_the_spot_dies_at_its_own_rate() {
    if FLAT {
        return;
    }
    let (rate, resistance) = (40.0, 0.0127);
    for (surface, loss) in
        [(floor().spin_resistance(resistance), 2.5 * resistance * G / POOL), (floor().rolling_resistance(0.1), 0.0)]
    {
        let mut world = earth();
        world.fix(surface.friction(0.2));
        let ball =
            world.add(dynamic(ball(POOL).friction(0.2), xy(0.0, POOL)).angular_velocity(angular(Vec3::Y * rate)));
        for seconds in [2.0, 4.0, 6.0] {
            world.run(2.0);
            let spin = angular_in_3d(world.get(ball).angular_velocity());
            assert_near!(spin, Vec3::Y * (rate - loss * seconds).max(0.0), 0.01);
        }
    }
}

#[test]
fn grip_reverses_the_slip_as_far_as_friction_allows() {
    for mut dice in trials(8) {
        let (speed, rim, grip, radius) =
            (dice.between(0.5, 1.5), -dice.between(0.5, 2.0), dice.between(0.2, 1.0), 0.025);
        for friction in [1.0, 0.01] {
            let mut world = weightless();
            world.fix(floor().friction(friction));
            let surface = ball(radius).friction(friction).restitution(0.9).grip(grip);
            let ball = world
                .add(dynamic(surface, xy(0.0, 1.0)).velocity(xy(speed, -5.0)).angular_velocity(about_z(-rim / radius)));
            world.run(0.5);
            let change = ((1.0 + grip) * (speed - rim) * BALL_INERTIA / (1.0 + BALL_INERTIA)).min(friction * 9.5);
            assert_near!(world.velocity(ball), xy(speed - change, 4.5), 1e-4);
            assert_near!(-radius * world.spin(ball), rim + change / BALL_INERTIA, 1e-4);
        }
    }
}

#[test]
fn a_rolling_cue_ball_leaves_by_the_thirty_degree_rule() {
    if FLAT {
        return;
    }
    for mut dice in trials(4) {
        let (sine, cosine) = dice.between(0.3, 0.8).sin_cos();
        let mut world = earth();
        world.fix(floor().friction(4e4));
        let slick = ball(POOL).friction(1e-6).restitution(1.0);
        let cue = world.add(rolling(slick.clone(), POOL, 2.0).at(xy(-0.3, POOL)));
        world.add(dynamic(slick, xyz(2.0 * POOL * cosine, POOL, -2.0 * POOL * sine)));
        world.run(1.5);
        let velocity = vector_in_3d(world.velocity(cue));
        assert_near!(velocity.z.atan2(velocity.x), (sine * cosine / (sine * sine + 0.4)).atan(), 0.005);
    }
}

#[test]
fn bad_coefficients_are_refused() {
    let bad = [
        ("grip", ball(1.0).grip(1.5)),
        ("rolling_resistance", ball(1.0).rolling_resistance(-0.1)),
        ("spin_resistance", ball(1.0).spin_resistance(f32::NAN)),
    ];
    for (field, collider) in bad {
        earth().refuses(field, &|world| world.spawn(dynamic(collider.clone(), ORIGIN)).err());
    }
}
