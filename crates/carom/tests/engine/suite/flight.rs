//! Bodies that touch nothing: gravity, forces, impulses, damping and locks.

use super::*;

fn angular_momentum(body: BodyRef) -> Vec3 {
    let axes = rotation_in_3d(body.rotation());
    axes * (inertia_in_3d(body.mass_properties().inertia()) * (axes.inverse() * angular_in_3d(body.angular_velocity())))
}

#[test]
fn the_same_parabola_is_flown_at_any_rate() {
    for (hz, mut dice) in [30, 60, 144, 240].into_iter().zip(trials(4)) {
        let mut world = with_gravity(xy(0.0, -40.0));
        let launch = xyz(dice.between(20.0, 40.0), dice.between(0.0, 20.0), 3.0);
        let shot = world.throw(ball(4.0), xy(100.0, 100.0), launch);
        (0..2 * hz).for_each(|_| world.step(1.0 / hz as f32).unwrap());
        assert_near!(world.position(shot), xy(100.0, 20.0) + 2.0 * launch, 1e-4, "at {hz} Hz");
    }
}

#[test]
fn the_same_parabola_is_flown_under_random_steps() {
    for mut dice in trials(5) {
        let (mut world, launch, mut elapsed) = (earth(), vector(dice.in_cube(20.0)), 0.0);
        let shot = world.add(dynamic(cube(0.3), ORIGIN).velocity(launch).angular_velocity(about_z(2.0)));
        while elapsed < 3.0 {
            let dt = dice.magnitude(1e-6, 0.2);
            world.step(dt).unwrap();
            elapsed += f64::from(dt);
            let time = elapsed as f32;
            assert_near!(world.position(shot), (launch + world.gravity() * time / 2.0) * time, 1e-4);
            assert_near!(world.velocity(shot), launch + world.gravity() * time, 1e-4);
            assert_near!(angle_between(world.get(shot).rotation(), turn(2.0 * time)), 0.0, 1e-4);
        }
        assert_eq!(world.time(), elapsed);
    }
}

#[test]
fn gravity_is_scaled_for_each_body_and_can_change() {
    let mut world = earth();
    let scales = [0.0, 0.5, -2.0];
    let bodies = scales.map(|scale| world.add(dynamic(ball(0.1), xy(scale, 0.0)).gravity_scale(scale)));
    world.run(1.0);
    for (body, scale) in bodies.into_iter().zip(scales) {
        assert_near!(world.position(body), xy(scale, -scale * G / 2.0), 1e-5);
    }
    world.edit(bodies[0]).set_gravity_scale(3.0).unwrap();
    world.set_gravity(xy(2.0, 0.0)).unwrap();
    world.run(1.0);
    assert_near!(world.velocity(bodies[0]), xy(6.0, 0.0), 1e-5);
    assert_near!(world.velocity(bodies[1]), xy(1.0, -G / 2.0), 1e-5);
}

#[test]
fn forces_add_up_and_last_for_one_step() {
    let mut world = weightless();
    let body = world.add(dynamic(ball(0.5).mass(4.0), ORIGIN));
    world.edit(body).apply_force(xy(8.0, 0.0)).unwrap();
    world.edit(body).apply_force(xy(0.0, -4.0)).unwrap();
    world.edit(body).apply_torque(about_z(3.0)).unwrap();
    world.step(0.5).unwrap();
    assert_near!(world.position(body), xy(0.25, -0.125), 1e-6);
    assert_near!(angle_between(world.get(body).rotation(), turn(0.375 / BALL_INERTIA)), 0.0, 1e-5);
    world.step(0.5).unwrap();
    assert_near!(world.velocity(body), xy(1.0, -0.5), 1e-6);
    assert_near!(world.spin(body), 1.5 / BALL_INERTIA, 1e-5);
}

#[test]
fn pushes_off_centre_change_both_momenta() {
    for mut dice in trials(10) {
        let mut world = weightless();
        let lopsided = any_shape(&mut dice, 1.0).mass(3.0).at(vector(dice.in_cube(0.5)));
        let body = world.add(dynamic(lopsided, vector(dice.in_cube(2.0))).rotated(rotation(dice.quat())));
        let [impulse, point] = [(); 2].map(|()| vector(dice.in_cube(2.0)));
        let moment = angular_in_3d(cross(point - world.get(body).centre_of_mass(), impulse));

        let mut pushed = world.clone();
        pushed.edit(body).apply_force_at(impulse * 1e6, point).unwrap();
        pushed.step(1e-6).unwrap();
        assert_near!(pushed.momentum(), impulse, 1e-5);
        assert_near!(angular_momentum(pushed.get(body)), moment, 1e-3 * moment.length());

        world.edit(body).apply_impulse_at(impulse, point).unwrap();
        assert_near!(world.momentum(), impulse, 1e-5);
        assert_near!(angular_momentum(world.get(body)), moment, 1e-4 * moment.length());
        world.edit(body).apply_impulse(impulse * -3.0).unwrap();
        world.edit(body).apply_angular_impulse(angular(moment)).unwrap();
        assert_near!(world.momentum(), impulse * -2.0, 1e-5);
        assert_near!(angular_momentum(world.get(body)), moment * 2.0, 2e-4 * moment.length());
    }
}

#[test]
fn only_dynamic_bodies_feel_gravity_and_pushes() {
    let mut world = earth();
    let lift = world.add(kinematic(cube(1.0).at(xy(1.0, 0.0)), ORIGIN).velocity(xy(0.0, 2.0)));
    let post = world.add(fixed(cube(1.0), xy(0.0, 1.0)).velocity(xy(1.0, 0.0)));
    world.edit(lift).set_angular_velocity(about_z(1.0)).unwrap();
    for body in [lift, post] {
        world.edit(body).apply_impulse_at(xy(50.0, 0.0), xy(0.0, 3.0)).unwrap();
        world.edit(body).apply_force(xy(50.0, 0.0)).unwrap();
    }
    world.run(1.0);
    assert_near!(world.position(lift), xy(0.0, 2.0), 1e-5);
    assert_near!(angle_between(world.get(lift).rotation(), turn(1.0)), 0.0, 1e-5);
    assert_eq!((world.position(post), world.velocity(post)), (xy(0.0, 1.0), ORIGIN));
}

#[test]
fn damping_is_exponential_at_any_rate() {
    for hz in [20, 60, 240] {
        let mut world = weightless();
        let body = dynamic(ball(0.5), ORIGIN).velocity(xy(6.0, 0.0)).angular_velocity(about_z(4.0));
        let body = world.add(body.linear_damping(1.5).angular_damping(0.5));
        (0..hz).for_each(|_| world.step(1.0 / hz as f32).unwrap());
        assert_near!(world.velocity(body), xy(6.0 * (-1.5f32).exp(), 0.0), 1e-3, "at {hz} Hz");
        assert_near!(world.position(body), xy(4.0 * (1.0 - (-1.5f32).exp()), 0.0), 3e-3, "at {hz} Hz");
        assert_near!(world.spin(body), 4.0 * (-0.5f32).exp(), 1e-3, "at {hz} Hz");
    }
}

#[test]
fn damping_sets_a_terminal_speed_however_strong() {
    for rate in [2.0, 100.0, 1e6] {
        let mut world = earth();
        let body = world.throw(ball(0.5), ORIGIN, xy(5.0, 0.0));
        world.edit(body).set_linear_damping(rate).unwrap();
        world.run(6.0);
        assert_near!(world.velocity(body), xy(0.0, -G / rate), 0.01 * G / rate, "at a rate of {rate}");
    }
}

#[test]
fn a_tumbling_body_keeps_its_angular_momentum_and_energy() {
    let mut world = weightless();
    // Close to the middle axis, about which spin is unstable.
    let spin = angular(Vec3::new(0.05, 0.05, 8.0));
    let book = world.add(dynamic(cuboid(0.3, 0.04, 0.2).mass(1.0), ORIGIN).angular_velocity(spin));
    let (momentum, energy) = (angular_momentum(world.get(book)), world.kinetic_energy());
    let mut flipped = false;
    for _ in 0..steps_in(10.0) {
        world.tick();
        assert_near!(angular_momentum(world.get(book)), momentum, 0.01 * momentum.length());
        assert_near!(world.kinetic_energy(), energy, 0.01 * energy);
        flipped |= (rotation_in_3d(world.get(book).rotation()) * Vec3::Z).z < -0.9;
    }
    assert_eq!(flipped, !FLAT);
}

#[test]
fn a_lopsided_body_turns_about_its_centre_of_mass() {
    let mut world = weightless();
    let body = world.add(dynamic(ball(0.1).at(xy(1.0, 0.0)), ORIGIN).angular_velocity(about_z(PI)));
    world.run(1.0);
    assert_near!(world.get(body).centre_of_mass(), xy(1.0, 0.0), 1e-6);
    assert_near!(world.position(body), xy(2.0, 0.0), 1e-5);
    assert_near!(world.get(body).velocity_at(xy(2.0, 0.0)), xy(0.0, PI), 1e-5);
}

#[test]
fn each_lock_holds_its_own_axis() {
    let locks = [Locks::X, Locks::Y, Locks::Z, Locks::TURN_X, Locks::TURN_Y, Locks::TURN_Z];
    for (index, lock) in locks.into_iter().enumerate() {
        let free = |first: usize| Vec3::from_array([0, 1, 2].map(|axis| f32::from(first + axis != index)));
        let mut world = with_gravity(Vector::ONE);
        let body = dynamic(ball(1.0).mass(1.0), ORIGIN).velocity(Vector::ONE).angular_velocity(angular(Vec3::ONE));
        let body = world.add(body.locks(lock));
        world.edit(body).apply_impulse(Vector::ONE).unwrap();
        world.edit(body).apply_angular_impulse(angular(Vec3::splat(BALL_INERTIA))).unwrap();
        world.run(1.0);
        assert_near!(world.position(body), vector(free(0) * 2.5), 1e-5, "with {lock:?}");
        assert_near!(world.get(body).angular_velocity(), angular(free(3) * 2.0), 1e-5, "with {lock:?}");
    }
}

#[test]
fn locks_hold_in_impacts_and_contacts() {
    let mut world = weightless();
    let paddle = world.add(dynamic(cuboid(0.1, 2.0, 2.0).mass(0.1), ORIGIN).locks(Locks::X | Locks::ROTATION));
    let shot = world.throw(ball(0.1).mass(5.0).restitution(1.0), xy(-1.0, 0.7), xy(10.0, 0.0));
    world.run(0.5);
    assert_near!(world.velocity(shot), xy(-10.0, 0.0), 1e-4);
    assert_eq!(world.get(paddle).pose(), Pose::default());

    let mut world = earth();
    world.fix(floor().friction(0.5));
    let tilted = world.add(dynamic(cube(1.0).friction(0.5), xy(0.0, 1.0)).rotated(turn(0.4)).locks(Locks::ROTATION));
    world.run(2.0);
    assert_near!(angle_between(world.get(tilted).rotation(), turn(0.4)), 0.0, 1e-6);
    assert_near!(world.position(tilted), xy(0.0, (0.4f32.sin() + 0.4f32.cos()) / 2.0), 5e-3);
    world.edit(tilted).set_locks(Locks::NONE).unwrap();
    world.run(3.0);
    assert_near!(world.position(tilted).y, 0.5, 5e-3);
}

#[test]
fn two_fully_locked_bodies_may_overlap() {
    let mut world = earth();
    let pinned = |x| dynamic(cube(1.0).restitution(1.0), xy(x, 0.3)).locks(Locks::TRANSLATION | Locks::ROTATION);
    let bodies = [0.0, 0.5].map(|x| world.add(pinned(x)));
    world.fix(floor());
    world.add(kinematic(ball(0.2), xy(-2.0, 0.3)).velocity(xy(4.0, 0.0)));
    world.run(1.0);
    assert_eq!(bodies.map(|body| world.position(body)), [xy(0.0, 0.3), xy(0.5, 0.3)]);
}

#[test]
fn a_slow_drifter_never_sleeps() {
    let mut world = weightless();
    let body = world.throw(ball(1.0), ORIGIN, xy(1e-4, 0.0));
    world.run(10.0);
    assert_near!(world.position(body), xy(1e-3, 0.0), 1e-8);
}
