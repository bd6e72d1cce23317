//! Buoyancy, drag and currents.

use super::*;

const WATER: f32 = 1000.0;

/// With its surface at y = 0.
fn pond(fluid: Fluid) -> (World, BodyId) {
    let mut world = earth();
    let pond = world.add(fixed(cuboid(400.0, 20.0, 400.0).fluid(fluid), xy(0.0, -10.0)));
    (world, pond)
}

fn still_pond() -> World {
    pond(Fluid::new(WATER).drag(6.0)).0
}

/// The buoyancy on a body at rest and its torque, from a very short step.
fn buoyancy(world: &mut World, body: BodyId) -> (f32, Vec3) {
    const INSTANT: f32 = 1e-5;
    world.step(INSTANT).unwrap();
    (world.get(body).mass() * (world.velocity(body).y / INSTANT + G), spin_momentum(&world.get(body)) / INSTANT)
}

#[test]
fn every_shape_is_buoyed_at_the_centre_of_its_sunken_part() {
    for mut dice in trials(24) {
        // Over a corner of the fluid, so that several of its faces cut the shape.
        let (mut world, collider) = (earth(), any_shape(&mut dice, 1.0).density(WATER));
        let high = if dice.below(2) == 0 { xyz(0.1, 0.0, 0.2) } else { xyz(5.0, 0.0, 5.0) };
        world.add(fixed(cube(10.0).fluid(Fluid::new(WATER)), high - 5.0));
        let pose = Pose::new(vector(dice.in_cube(0.1)), rotation(dice.quat()));
        let body = world.add(dynamic(collider.clone(), pose.position).rotated(pose.rotation));
        let (centre, weight) = (world.get(body).centre_of_mass(), world.get(body).mass() * G);

        let (mut lift, mut torque) = (0.0, Vec3::ZERO);
        for (point, volume) in grains(collider.shape().clone(), if FLAT { 100 } else { 24 }) {
            let point = pose.transform_point(point);
            let force = WATER * G * volume * f32::from(point.cmplt(high).all());
            lift += force;
            torque += angular_in_3d(cross(point - centre, xy(0.0, force)));
        }
        // A layer of the grid is a twenty-fourth of the shape, and may be half wrong.
        let (got_lift, got_torque) = buoyancy(&mut world, body);
        assert_near!(got_lift, lift, 0.04 * weight, "{collider:?}");
        assert_near!(got_torque, torque, 0.015 * weight, "{collider:?}");
    }
}

#[test]
fn a_log_lying_half_sunk_bears_half_its_volume_and_does_not_roll() {
    for mut dice in trials(4) {
        for log in [Collider::cylinder(0.3, 2.0), Collider::capsule(0.3, 2.0)] {
            let roll = if FLAT { 0.0 } else { dice.between(0.0, PI) };
            let lying = rotation(Quat::from_rotation_z(FRAC_PI_2) * Quat::from_rotation_y(roll));
            let mut world = still_pond();
            let body = world.add(dynamic(log.density(WATER), ORIGIN).rotated(lying));
            let ((lift, torque), weight) = (buoyancy(&mut world, body), world.get(body).mass() * G);
            assert_near!(lift, weight / 2.0, 1e-3 * weight);
            assert_near!(torque, Vec3::ZERO, 1e-4 * weight);
        }
    }
}

#[test]
fn a_ball_comes_to_rest_at_its_true_depth_and_sleeps() {
    for mut dice in trials(4) {
        let radius = dice.magnitude(0.02, 2.0);
        let depth = dice.between(0.6, 1.6);
        let angle = (1.0 - depth).acos();
        let share = if FLAT { (angle - (2.0 * angle).sin() / 2.0) / PI } else { depth * depth * (3.0 - depth) / 4.0 };
        let mut world = still_pond();
        let body = world.add(dynamic(ball(radius).density(WATER * share), xy(0.0, 2.0 * radius)));
        world.run(30.0);
        assert_near!(world.position(body).y, radius * (1.0 - depth), 0.01 * radius);
        assert!(world.is_asleep());
    }
}

#[test]
fn a_raft_rights_itself_and_takes_up_the_slowest_current() {
    for flow in [0.001, 1.5] {
        let mut world = pond(Fluid::new(WATER).drag(4.0).flow(xy(flow, 0.0))).0;
        let raft = world.add(dynamic(cuboid(3.0, 0.4, 3.0).density(0.6 * WATER), xy(0.0, 0.5)).rotated(turn(0.3)));
        world.run(15.0);
        assert_near!(world.position(raft).y, -0.04, 1e-4);
        assert_near!(angle_between(world.get(raft).rotation(), turn(0.0)), 0.0, 1e-3);
        assert_near!(world.velocity(raft), xy(flow, 0.0), 0.01 * flow);
    }
}

#[test]
fn a_raft_sinks_by_the_weight_of_its_cargo() {
    let (mut world, area) = (still_pond(), if FLAT { 3.0 } else { 9.0 });
    let raft = world.add(dynamic(cuboid(3.0, 0.4, 3.0).friction(0.5).mass(0.05 * WATER * area), xy(0.0, 0.15)));
    world.add(dynamic(cuboid(1.0, 0.2, 1.0).friction(0.5).mass(0.2 * WATER * area), xy(0.0, 0.45)));
    world.run(20.0);
    assert_near!(world.position(raft).y, 0.2 - 0.25, 2e-3);
    assert!(world.is_asleep());
}

#[test]
fn a_body_that_barely_sinks_keeps_its_terminal_speed() {
    let mut world = still_pond();
    let body = world.add(dynamic(cube(1.0).density(1.001 * WATER), xy(0.0, -0.499)));
    world.run(10.0);
    assert_near!(world.velocity(body).y, -G * (1.0 - 1.0 / 1.001) / 6.0, 1e-5);
}

#[test]
fn a_sunken_body_loses_speed_and_spin_at_the_rate_of_drag() {
    let mut world = pond(Fluid::new(WATER).drag(2.0)).0;
    let body = dynamic(ball(0.2).density(WATER), xy(0.0, -5.0)).velocity(xy(3.0, 0.0));
    let body = world.add(body.angular_velocity(about_z(4.0)));
    world.run(1.0);
    assert_near!(world.velocity(body), xy(3.0, 0.0) * (-2f32).exp(), 1e-4);
    assert_near!(world.spin(body), 4.0 * (-2f32).exp(), 1e-4);
}

#[test]
fn bobbing_without_drag_keeps_its_height() {
    let mut world = pond(Fluid::new(WATER)).0;
    let body = world.add(dynamic(ball(0.2).density(0.4 * WATER), xy(0.0, 1.0)));
    world.run(25.0);
    let top = (0..steps_in(5.0)).fold(0f32, |top, _| {
        world.tick();
        top.max(world.position(body).y)
    });
    assert_near!(top, 1.0, 0.02);
}

#[test]
fn no_shape_gains_energy_as_it_tumbles_on_the_surface() {
    // In the first, in 3D, a light hull comes to spin at 140 rad/s.
    for mut dice in std::iter::once(Dice::of_trial(615, 5)).chain(trials(8)) {
        let (mut world, size, density) =
            (pond(Fluid::new(WATER)).0, dice.magnitude(0.05, 1.0), dice.magnitude(20.0, 900.0));
        let body =
            dynamic(any_shape(&mut dice, size).density(density), xy(0.0, 3.0 * size)).rotated(rotation(dice.quat()));
        let body = world.add(body);
        // What is sunken has lifted water, so it has more energy still than this.
        let energy = |body: BodyRef<'_>| body.kinetic_energy() / (body.mass() * G) + body.centre_of_mass().y;
        let start = energy(world.get(body));
        for _ in 0..steps_in(5.0) {
            world.tick();
            assert!(energy(world.get(body)) < 1.1 * start, "{} from {start}", energy(world.get(body)));
        }
    }
}

#[test]
fn the_lightest_bodies_stay_calm_on_the_surface_loose_or_tied() {
    for mut dice in trials(6) {
        let (mut world, size) = (still_pond(), dice.magnitude(0.01, 0.3));
        let body = world.add(dynamic(any_shape(&mut dice, size).density(dice.magnitude(1.0, 30.0)), xy(0.0, size)));
        if dice.below(2) == 0 {
            let post = world.add(Body::fixed());
            world.join(Joint::rope(post, body, xy(1.0, 0.0), xy(0.0, size), 2.0)).unwrap();
        }
        for _ in 0..steps_in(5.0) {
            world.tick();
            assert!(world.get(body).centre_of_mass().y.abs() < 3.0 * size, "at {}", world.position(body));
        }
    }
}

#[test]
fn a_sleeper_follows_when_its_fluid_is_changed_moved_or_removed() {
    let (mut world, pond) = pond(Fluid::new(WATER).drag(6.0));
    let (raft, water) =
        (world.add(dynamic(cuboid(3.0, 0.4, 3.0).density(0.5 * WATER), ORIGIN)), world.collider_of(pond));
    let settles_at = |world: &mut World, height: f32| {
        world.run(10.0);
        assert!(world.get(raft).is_asleep());
        assert_near!(world.position(raft).y, height, 2e-3);
    };
    settles_at(&mut world, 0.0);
    world.collider_mut(water).unwrap().set_fluid(Some(Fluid::new(2.0 * WATER).drag(6.0))).unwrap();
    settles_at(&mut world, 0.1);
    world.edit(pond).set_kind(BodyKind::Kinematic).unwrap();
    settles_at(&mut world, 0.1);
    world.edit(pond).set_velocity(xy(0.0, 0.1)).unwrap();
    world.run(5.0);
    assert_near!(world.position(raft).y, 0.6, 2e-3);
    world.edit(pond).set_velocity(ORIGIN).unwrap();
    settles_at(&mut world, 0.6);
    world.remove(pond).unwrap();
    world.run(1.0);
    assert_near!(world.velocity(raft).y, -G, 1e-3);
}

#[test]
fn round_fluids_buoy_what_is_in_them() {
    for tank in [
        Collider::ball(50.0).at(xy(0.0, -50.0)),
        Collider::cylinder(3.0, 4.0).at(xy(0.0, -2.0)),
        Collider::half_space(),
    ] {
        let mut world = earth();
        world.fix(tank.fluid(Fluid::new(WATER).drag(6.0)));
        let body = world.add(dynamic(cuboid(1.0, 0.4, 1.0).density(0.25 * WATER), xy(0.0, 0.3)));
        world.run(10.0);
        assert_near!(world.position(body).y, 0.1, 2e-3);
    }
}

#[test]
fn predictions_and_snapshots_see_fluids() {
    for mut dice in trials(4) {
        let mut world = pond(Fluid::new(WATER).drag(1.0).flow(xy(0.5, 0.0))).0;
        (0..400).for_each(|post| _ = world.add(fixed(ball(0.1), xy(post as f32, 50.0))));
        let body = world.throw(any_shape(&mut dice, 0.5).density(600.0), xy(0.0, 1.0), vector(dice.in_cube(2.0)));
        world.run(0.5);
        assert_foreseen(&mut world, body, 1.0);
    }
}

#[test]
fn bad_fluids_are_refused() {
    let (mut world, pond) = pond(Fluid::new(WATER));
    let (water, solid) = (world.collider_of(pond), world.fix(ball(1.0)));
    let solid = world.collider_of(solid);
    let fine = Fluid::new(WATER);
    for (field, fluid) in [
        ("fluid.density", Fluid::new(-1.0)),
        ("fluid.drag", fine.drag(f32::NAN)),
        ("fluid.flow", fine.flow(Vector::INFINITY)),
    ] {
        world.refuses(field, &|world| world.spawn(fixed(ball(1.0).fluid(fluid), ORIGIN)).err());
        world.refuses(field, &|world| world.collider_mut(water).unwrap().set_fluid(Some(fluid)).err());
    }
    let ground = Shape::HeightField { heights: [0.0; 4].into(), columns: if FLAT { 4 } else { 2 }, spacing: 1.0 };
    world.refuses("fluid", &|world| world.collider_mut(water).unwrap().set_shape(&ground).err());
    world.refuses("collider", &|world| world.collider_mut(solid).unwrap().set_fluid(Some(fine)).err());
}
