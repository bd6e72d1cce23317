//! Sliding, sticking, rolling, and the spin that a bounce gives.

use super::*;

/// A level floor under gravity that leans toward +x, which is a slope seen from the slope.
fn slope(angle: f32, friction: f32) -> World {
    let mut world = with_gravity(xy(angle.sin(), -angle.cos()) * G);
    world.fix(floor().friction(friction));
    world
}

#[test]
fn a_bounce_trades_speed_for_spin_up_to_the_friction_limit() {
    for (friction, mut dice) in [0.5, 0.05, 0.5, 0.05].into_iter().zip(trials(4)) {
        let (mut world, across) = (weightless(), dice.between(2.5, 3.5));
        world.fix(floor().friction(friction));
        let body = world.throw(ball(0.12).friction(friction).restitution(0.7), xy(0.0, 1.0), xy(across, -4.0));
        world.run(0.5);
        let lost = (across * BALL_INERTIA / (1.0 + BALL_INERTIA)).min(friction * 1.7 * 4.0);
        let spin = -lost / (BALL_INERTIA * 0.12);
        assert_near!(world.velocity(body), xy(across - lost, 2.8), 0.01);
        assert_near!(world.spin(body), spin, -5e-3 * spin);
    }
}

#[test]
fn a_skidding_ball_starts_to_roll_when_and_where_it_should() {
    for mut dice in trials(5) {
        let (mut world, skid) = (slope(0.0, 0.2), dice.between(5.0, 8.0));
        let body = world.throw(ball(POOL).friction(0.2), xy(-8.0, POOL), xy(skid, 0.0));
        world.run(2.0);
        let roll = skid / (1.0 + BALL_INERTIA);
        assert_near!(world.spin(body) * POOL, -roll, 5e-3 * roll);
        assert_near!(world.position(body).x, -8.0 + 2.0 * roll + (skid - roll).powi(2) / (0.4 * G), 0.03);
    }
}

#[test]
fn a_marble_rolls_down_a_slope_without_sinking_or_hopping() {
    for mut dice in trials(5) {
        let angle = dice.between(0.15, 0.2);
        let mut world = slope(angle, 0.5);
        let marble = world.add(dynamic(ball(0.01).friction(0.5), xy(0.0, 0.01)));
        world.run(3.0);
        let distance = 4.5 * G * angle.sin() / (1.0 + BALL_INERTIA);
        assert_near!(world.position(marble).x, distance, 5e-3 * distance);
        assert_near!(world.position(marble).y, 0.01, 2e-4);
    }
}

#[test]
fn a_box_holds_below_the_angle_of_friction_and_slides_above() {
    for (steepness, mut dice) in [0.9, 1.5, 0.9, 1.5].into_iter().zip(trials(4)) {
        let friction = dice.between(0.3, 0.5);
        let angle = (steepness * friction).atan();
        let mut world = slope(angle, friction);
        let body = world.add(dynamic(cuboid(1.0, 0.3, 1.0).friction(friction), xy(0.0, 0.15)));
        world.run(2.0);
        assert_near!(world.position(body).x, (2.0 * G * (angle.sin() - friction * angle.cos())).max(0.0), 0.03);
    }
}

#[test]
fn a_box_stops_as_soon_in_any_direction_by_the_geometric_mean_of_friction() {
    for mut dice in trials(6) {
        let mut world = slope(0.0, 0.8);
        let heading = vector(dice.in_cube(1.0).with_y(0.0)).normalize();
        let body = world.throw(cuboid(1.0, 0.2, 1.0).friction(0.2), xy(0.0, 0.1), heading * 5.0);
        world.run(2.5);
        assert_near!(world.position(body), heading * 25.0 / (0.8 * G) + xy(0.0, 0.1), 0.03);
        assert!(world.is_asleep());
    }
}

#[test]
fn a_moving_platform_carries_its_load() {
    let mut world = earth();
    let platform = world.add(kinematic(slab(8.0).friction(0.8), ORIGIN));
    let load = world.add(dynamic(cuboid(0.5, 0.2, 0.5).friction(0.8), xy(0.0, 0.1)));
    world.run(1.0);
    assert!(world.get(load).is_asleep());
    world.edit(platform).set_velocity(xy(1.0, 0.0)).unwrap();
    world.run(3.0);
    assert_near!(world.velocity(load), xy(1.0, 0.0), 1e-3);
    assert_near!(world.position(load), xy(3.0 - 1.0 / (1.6 * G), 0.1), 0.01);
}

#[test]
fn a_steady_push_moves_a_box_only_past_the_friction_limit() {
    for (push, acceleration) in [(0.9, 0.0), (1.4, 0.2 * G)] {
        let mut world = slope(0.0, 0.5);
        let body = world.add(dynamic(cuboid(1.0, 0.2, 1.0).mass(2.0).friction(0.5), xy(0.0, 0.1)));
        world.run(1.0);
        for _ in 0..steps_in(1.0) {
            world.edit(body).apply_force(xy(push * G, 0.0)).unwrap();
            world.tick();
        }
        assert_near!(world.position(body).x, acceleration / 2.0, 0.01);
    }
}

#[test]
fn a_puck_slides_as_far_as_its_curve_of_friction_says() {
    for mut dice in trials(3) {
        let (mut world, speed, curve) = (earth(), dice.between(2.0, 8.0), Curve::new([(0.0, 0.4), (10.0, 0.1)]));
        world.fix(slab(100.0).friction_curve(curve.clone()));
        let puck = world.throw(cuboid(0.4, 0.05, 0.4).friction_curve(curve), xy(0.0, 0.025), xy(speed, 0.0));
        world.run(4.0);
        // The integral of v / (g (0.4 − 0.03 v)).
        let distance = (-speed / 0.03 - 0.4 / 0.0009 * (1.0 - 0.03 * speed / 0.4).ln()) / G;
        assert_near!(world.position(puck).x, distance, 0.01 * distance);
    }
}

#[test]
fn a_slow_cut_in_pool_throws_further_than_a_fast_one() {
    for (speed, cut) in [(0.45, 0.7f32), (1.3, 0.52), (3.1, 0.7)] {
        let (mut world, radius) = (weightless(), Preset::Pool.radius());
        let object = world.add(Body::preset(Preset::Pool));
        world.add(Body::preset(Preset::Pool).at(xy(-0.1, -2.0 * radius * cut.sin())).velocity(xy(speed, 0.0)));
        world.run(0.3);
        let leaving = world.body(object).unwrap().velocity();
        let friction = 0.009951 + 0.108 * (-1.088 * speed * cut.sin()).exp();
        assert_near!(cut - leaving.y.atan2(leaving.x), friction.atan(), 0.01 * friction);
    }
}

#[test]
fn a_pool_ball_slides_on_cloth_with_the_cloths_friction_alone() {
    let mut world = earth();
    world.fix(slab(100.0).friction(0.8));
    let shot = world.add(Body::preset(Preset::Pool).at(xy(0.0, Preset::Pool.radius())).velocity(xy(4.0, 0.0)));
    world.run(0.5);
    let shot = world.body(shot).unwrap();
    assert_near!(shot.velocity().x, 4.0 - 0.2 * G * 0.5, 2e-3);
    assert_near!(angular_in_3d(shot.angular_velocity()).z * Preset::Pool.radius(), -2.5 * 0.2 * G * 0.5, 5e-3);
}
