//! Fast bodies against thin, moving and turning ones.

use super::*;

#[test]
fn a_two_millimetre_wall_returns_every_shot_on_time() {
    for mut dice in trials(2) {
        let mut world = weightless();
        world.add(fixed(cuboid(0.002, 9.0, 9.0).restitution(0.8), xy(1.021, 0.0)));
        let shots: Vec<_> = (0..40)
            .map(|lane| {
                let (shape, speed) = (if lane % 2 == 0 { ball(0.02) } else { cube(0.04) }, dice.between(20.0, 300.0));
                (speed, world.throw(shape, xy(0.0, lane as f32 / 10.0 - 2.0), xy(speed, 0.0)))
            })
            .collect();
        world.run(0.1);
        for (speed, shot) in shots {
            assert_near!(world.position(shot).x, 1.8 - 0.08 * speed, 2e-3, "at {speed} m/s");
        }
    }
}

#[test]
fn a_dull_shot_stops_at_the_wall_and_keeps_sliding() {
    for mut dice in trials(20) {
        let (mut world, speed) = (weightless(), dice.magnitude(2.0, 3000.0));
        world.add(fixed(cuboid(0.002, 9.0, 9.0), xy(1.021, 0.0)));
        let shot = world.throw(dice.one_of(&[&ball(0.02), &cube(0.04)]).clone(), ORIGIN, xy(speed, 1.0));
        world.run(1.0);
        assert_near!(world.position(shot), xy(1.0, 1.0), 2e-3, "at {speed} m/s");
    }
}

#[test]
fn two_bullets_meet_in_mid_step() {
    for mut dice in trials(10) {
        let (mut world, right, left) = (weightless(), dice.between(40.0, 150.0), -dice.between(40.0, 150.0));
        let heavy = world.throw(ball(0.02).mass(4.0).restitution(1.0), xy(-1.0, 0.0), xy(right, 0.0));
        let light = world.throw(ball(0.02).mass(1.0), xy(1.0, 0.0), xy(left, 0.0));
        world.run(0.05);
        let (meeting, common) = (1.96 / (right - left), 0.8 * right + 0.2 * left);
        for (body, start, speed) in [(heavy, -1.0, right), (light, 1.0, left)] {
            let want = start + speed * meeting + (2.0 * common - speed) * (0.05 - meeting);
            assert_near!(world.position(body), xy(want, 0.0), 2e-3);
        }
    }
}

#[test]
fn a_bullet_sets_a_loose_plank_spinning() {
    for mut dice in trials(10) {
        let (mut world, speed, arm) = (weightless(), dice.between(80.0, 200.0), dice.between(0.1, 0.3));
        let bullet = world.throw(ball(0.02).mass(0.05).restitution(0.5), xy(-1.0, arm), xy(speed, 0.0));
        let plank = world.add(dynamic(cuboid(0.01, 1.0, 0.5).mass(5.0), ORIGIN));
        world.run(0.1);
        let inertia = 5.0 * 1.0001 / 12.0;
        let impulse = 1.5 * speed / (20.0 + 0.2 + arm * arm / inertia);
        assert_near!(world.velocity(bullet), xy(speed - 20.0 * impulse, 0.0), 5e-3 * speed);
        assert_near!(world.spin(plank), -impulse * arm / inertia, 0.01 * impulse * arm / inertia);
    }
}

#[test]
fn a_flipper_strikes_alike_wherever_the_step_falls() {
    for mut dice in trials(20) {
        let (mut world, rate, lag) = (weightless(), 40.0, dice.between(0.1, 1.2));
        let blade = Collider::capsule(0.006, 0.08).at(xy(0.0, 0.04)).restitution(0.6);
        world.add(kinematic(blade, ORIGIN).rotated(turn(-FRAC_PI_2 - lag)).angular_velocity(about_z(rate)));
        let pinball = world.add(dynamic(ball(0.0135), xy(0.06, 0.0195)));
        world.run(0.1);
        let speed = 1.6 * rate * 0.06;
        assert_near!(world.velocity(pinball), xy(0.0, speed), 0.01 * speed);
        assert_near!(world.position(pinball).y, 0.0195 + speed * (0.1 - lag / rate), 3e-3);
    }
}

#[test]
fn a_blade_that_turns_more_than_once_a_step_still_strikes() {
    for mut dice in trials(10) {
        let (mut world, rate, lag) = (weightless(), dice.between(400.0, 2000.0), dice.between(0.2, 2.8));
        let blade = cuboid(2.0, 0.01, 0.2).mass(1e6).restitution(1.0);
        world.add(dynamic(blade, ORIGIN).rotated(turn(-lag)).angular_velocity(about_z(rate)));
        let pea = world.add(dynamic(ball(0.01).mass(0.01), xy(0.9, 0.015)));
        world.tick();
        assert_near!(world.impacts()[0].time, lag / rate, 1e-6);
        assert_near!(world.velocity(pea), xy(0.0, 1.8 * rate), 0.01 * rate);
    }
}

#[test]
fn a_moving_paddle_adds_its_own_speed() {
    for mut dice in trials(5) {
        let (mut world, swing) = (weightless(), dice.magnitude(2.0, 200.0));
        let paddle = world.add(kinematic(cuboid(0.01, 1.0, 1.0).restitution(0.5), ORIGIN).velocity(xy(swing, 0.0)));
        let body = world.throw(ball(0.02), xy(1.0, 0.1), xy(-3.0, 0.0));
        world.run(0.5);
        assert_near!(world.velocity(body), xy(swing + 0.5 * (swing + 3.0), 0.0), 1e-4 * swing);
        assert_eq!(world.velocity(paddle), xy(swing, 0.0));
    }
}

#[test]
fn any_two_smooth_elastic_shapes_conserve_energy_and_momentum() {
    for mut dice in trials(100) {
        let (mut world, along) = (weightless(), direction(&mut dice));
        let speed = dice.magnitude(3.0, 200.0);
        for side in [-1.0, 1.0] {
            let shape = any_shape(&mut dice, 0.5).mass(dice.between(1.0, 4.0)).friction(0.0).restitution(1.0);
            let body = dynamic(shape, along * side).velocity(along * -side * speed).rotated(rotation(dice.quat()));
            let body = world.add(body.angular_velocity(angular(dice.in_cube(3.0))));
            // They must meet only if their centres of mass are on the line, and a cone's is not its origin.
            let offset = world.body(body).unwrap().centre_of_mass() - along * side;
            world.edit(body).set_position(along * side - offset).unwrap();
        }
        let (energy, momentum) = (world.kinetic_energy(), world.momentum());
        assert!(!world.record(1.2 / speed + DT).impacts.is_empty(), "they passed through each other");
        assert_near!(world.kinetic_energy(), energy, 5e-3 * energy, "at {speed} m/s");
        assert_near!(world.momentum(), momentum, 1e-4 * speed);
    }
}

/// Some of its many hits only graze. Nothing presses it to a wall, so those must bounce too.
#[test]
fn a_smooth_elastic_bar_that_tumbles_between_two_walls_keeps_its_energy() {
    for mut dice in trials(30) {
        let mut world = weightless();
        for side in [-1.0, 1.0] {
            world.add(fixed(cuboid(99.0, 1.0, 99.0).friction(0.0), xy(0.0, side * 0.715)));
        }
        let bar = dynamic(cuboid(0.4, 0.06, 0.12).friction(0.0).restitution(1.0), ORIGIN).velocity(xy(0.0, 1.0));
        world.add(bar.rotated(rotation(dice.quat())).angular_velocity(angular(dice.in_cube(500.0))));
        let energy = world.kinetic_energy();
        world.run(2.0);
        assert_near!(world.kinetic_energy(), energy, 5e-3 * energy);
    }
}
