//! Things that rest, hang and carry loads. The right answer is that of rigid bodies.

use super::joints::with_frame;
use super::*;

fn on_floor() -> World {
    let mut world = earth();
    world.fix(floor().friction(0.6));
    world
}

/// Asserts that no body leaves its place, and that all fall asleep.
#[track_caller]
fn assert_stands(mut world: World, tolerance: f32) {
    let places: Vec<_> = world.bodies().map(|body| body.position()).collect();
    world.run(3.0);
    world.bodies().zip(places).for_each(|(body, place)| assert_near!(body.position(), place, tolerance));
    assert!(world.is_asleep());
}

/// Links of 1 kg and 25 cm from the origin along a direction, and then a weight. Returns the top joint too.
fn chain(links: usize, weight: f32, along: Vector) -> (World, BodyId, JointId) {
    let (mut world, mut above) = with_frame(earth());
    let mut joints = Vec::new();
    for link in 0..=links {
        let shape = if link < links { Collider::capsule(0.025, 0.17).mass(1.0) } else { ball(0.125).mass(weight) };
        let top = along * (0.25 * link as f32);
        let body = world.add(dynamic(shape, top + along * 0.125).rotated(turn((-along.x).atan2(along.y))));
        joints.push(world.join(Joint::ball(std::mem::replace(&mut above, body), body, top)).unwrap());
    }
    (world, above, joints[0])
}

#[test]
fn a_box_bears_any_mass_without_sinking() {
    for mut dice in trials(6) {
        let (mut world, side, ratio) = (on_floor(), dice.magnitude(0.2, 2.0), dice.magnitude(10.0, 1e4));
        world.add(dynamic(cube(side).mass(1.0).friction(0.6), xy(0.0, 0.5 * side)));
        world.add(dynamic(cube(side).mass(ratio).friction(0.6), xy(dice.between(-0.1, 0.1), 1.5) * side));
        // Each of the two contacts may overlap by 0.1% of the side.
        assert_stands(world, 2e-3 * side);
    }
}

#[test]
fn a_box_bears_its_load_in_a_world_of_a_thousand_others() {
    let mut world = on_floor();
    for index in 0..1000 {
        world.add(dynamic(cube(0.01).friction(0.6), xy(2.0 + 0.015 * index as f32, 0.005)));
    }
    world.add(dynamic(cube(1.0).mass(1.0).friction(0.6), xy(0.0, 0.5)));
    world.add(dynamic(cube(1.0).mass(300.0).friction(0.6), xy(0.05, 1.5)));
    assert_stands(world, 2e-3);
}

#[test]
fn a_column_of_small_cubes_stands() {
    for mut dice in trials(2) {
        let mut world = on_floor();
        for level in 0..15 {
            let offset = vector(dice.in_cube(0.005) * Vec3::new(1.0, 0.0, 1.0));
            world.add(dynamic(cube(0.25).friction(0.6), offset + xy(0.0, 0.25 * level as f32 + 0.125)));
        }
        assert_stands(world, 5e-3);
    }
}

#[test]
fn storeys_of_posts_and_beams_sleep_where_they_stand() {
    let mut world = on_floor();
    for floor in [0.0, 1.1, 2.2, 3.3] {
        [-0.5, 0.5]
            .into_iter()
            .for_each(|x| _ = world.add(dynamic(cuboid(0.1, 1.0, 0.6).friction(0.6), xy(x, floor + 0.5))));
        world.add(dynamic(cuboid(1.3, 0.1, 0.6).friction(0.6), xy(0.0, floor + 1.05)));
    }
    assert_stands(world, 2e-3);
}

#[test]
fn a_slow_landing_reports_its_whole_impulse() {
    for drop in [0.002, 0.02, 0.05] {
        let mut world = on_floor();
        world.add(dynamic(cuboid(0.4, 0.4, 0.4).mass(0.5).friction(0.6), xy(0.0, 0.2)));
        let block = world.add(dynamic(cube(0.4).mass(50.0).friction(0.6), xy(0.0, 0.6 + drop)));
        let impulse: f32 = world.record(1.0).impacts.iter().filter(|hit| hit.b == block).map(|hit| hit.impulse).sum();
        let momentum = 50.0 * (2.0 * G * drop).sqrt();
        assert_near!(impulse, momentum, 0.1 * momentum, "from {drop} m");
    }
}

#[test]
fn a_wrecking_ball_swings_without_stretching_its_chain() {
    for weight in [100.0, 1e4] {
        let ((mut world, ball, _), reach) = (chain(20, weight, Vector::X), 20.5 * 0.25);
        let mut highest = f32::MIN;
        for step in 0..steps_in(3.0) {
            world.tick();
            let height: f32 = world.bodies().map(|body| body.mass() * G * body.position().y).sum();
            assert!(world.kinetic_energy() + height < 1e-3 * weight * G * reach, "energy was gained");
            assert!(world.position(ball).length() < 1.001 * reach);
            highest = if step > 100 { highest.max(world.position(ball).y) } else { highest };
        }
        assert_near!(highest, 0.0, 0.05 * reach);
    }
}

#[test]
fn a_chain_reports_its_true_load_from_the_first_step() {
    for weight in [200.0, 1e4] {
        let (mut world, _, top) = chain(10, weight, Vector::NEG_Y);
        for _ in 0..20 {
            world.tick();
            let load = (weight + 10.0) * G;
            assert_near!(world.joint(top).unwrap().force(), xy(0.0, load), 0.01 * load);
        }
    }
}

#[test]
fn a_net_of_light_knots_catches_a_fast_ball() {
    const KNOTS: usize = 15;
    const PITCH: f32 = 0.12;
    for mut dice in trials(1) {
        let (mut world, mut knots) = (earth(), Vec::new());
        let is_edge = |cell: usize| cell == 0 || cell == KNOTS - 1;
        for index in 0..KNOTS.pow(AXES as u32 - 1) {
            let (column, row) = (index % KNOTS, index / KNOTS);
            let at = xyz(column as f32 - 7.0, 0.0, row as f32 - 7.0) * PITCH;
            let is_fixed = is_edge(column) || !FLAT && is_edge(row);
            let kind = if is_fixed { BodyKind::Static } else { BodyKind::Dynamic };
            let knot = world.add(Body::new(kind).at(at).with(ball(0.015).mass(0.005)));
            for before in [(column > 0).then(|| index - 1), index.checked_sub(KNOTS)].into_iter().flatten() {
                let (other, is_other_fixed) = knots[before];
                if !(is_fixed && is_other_fixed) {
                    world.join(Joint::rope(other, knot, world.position(other), at, 1.02 * PITCH)).unwrap();
                }
            }
            knots.push((knot, is_fixed));
        }
        let start = xyz(dice.between(0.0, 0.06), 0.5, dice.between(0.0, 0.06));
        let shot = world.throw(ball(0.11).mass(0.43), start, xy(0.0, -dice.between(15.0, 25.0)));
        let most = world.kinetic_energy() + 0.43 * G;
        for _ in 0..steps_in(0.25) {
            world.tick();
            assert!(world.position(shot).y > -0.3, "it has passed through");
            assert!(world.joints().all(|rope| rope.distance() < 1.5 * PITCH), "a rope has opened");
            assert!(world.kinetic_energy() < most, "energy was gained");
        }
    }
}

#[test]
fn a_stiff_spring_gives_by_its_stiffness() {
    for hertz in [10.0, 60.0, 200.0] {
        let ((mut world, frame), rate) = (with_frame(earth()), 2.0 * PI * hertz);
        let bob = world.add(dynamic(ball(0.002).mass(1.0), ORIGIN));
        world.join(Joint::spring(frame, bob, xy(0.0, 0.01), ORIGIN, 0.01, rate * rate, rate)).unwrap();
        world.set_sleep(false);
        world.run(3.0);
        assert_near!(world.position(bob).y, -G / (rate * rate), 0.02 * G / (rate * rate), "at {hertz} Hz");
    }
}

#[test]
fn ropes_that_contradict_each_other_stay_calm() {
    let (mut world, frame) = with_frame(earth());
    let bob = world.add(dynamic(cube(0.2), ORIGIN));
    [-1.0, 1.0].into_iter().for_each(|x| _ = world.join(Joint::rope(frame, bob, xy(x, 0.0), ORIGIN, 0.5)).unwrap());
    world.run(3.0);
    assert_near!(world.position(bob), ORIGIN, 0.01);
    assert_near!(world.velocity(bob), ORIGIN, 0.01);
}

#[test]
fn a_joint_that_contradicts_a_lock_stays_calm() {
    let (mut world, frame) = with_frame(earth());
    let bob = world.add(dynamic(cube(0.2), xy(1.0, 0.0)).locks(Locks::X));
    let rod = world.join(Joint::rod(frame, bob, ORIGIN, xy(1.0, 0.0))).unwrap();
    world.joint_mut(rod).unwrap().set_length(0.5).unwrap();
    for _ in 0..steps_in(3.0) {
        world.tick();
        assert_near!(world.position(bob), xy(1.0, 0.0), 0.02);
    }
    assert_near!(world.velocity(bob), ORIGIN, 0.01);
}

#[test]
fn a_rope_that_is_too_short_to_reach_a_rail_throws_nothing_along_it() {
    for mut dice in trials(60) {
        let (mut world, frame) = with_frame(earth());
        let (size, at) = (dice.magnitude(0.02, 0.5), xy(1.0 + dice.magnitude(0.003, 1.0), dice.between(-0.3, 0.3)));
        let bob = world.add(dynamic(any_shape(&mut dice, size).mass(1.0), at).locks(Locks::X));
        if dice.below(2) == 0 {
            world.detach(world.get(bob).colliders().last().unwrap().id()).unwrap();
        }
        world.join(Joint::rope(frame, bob, ORIGIN, at, 1.0)).unwrap();
        for _ in 0..steps_in(4.0) {
            if dice.below(40) == 0 {
                world.edit(bob).wake();
            }
            world.tick();
            // The rope cannot hold, so it may jerk, but not by more than it spans.
            assert_near!(world.position(bob), at, at.x + size + 0.5);
        }
    }
}

#[test]
fn a_winched_load_has_the_speed_of_its_winch_but_a_jump_gives_none() {
    for mass in [1.0, 1e3] {
        let (mut world, frame) = with_frame(earth());
        let load = world.add(dynamic(cube(0.5).mass(mass), xy(0.0, -5.0)));
        let rope = world.join(Joint::rope(frame, load, ORIGIN, xy(0.0, -5.0), 5.0)).unwrap();
        let mut jumped = world.clone();
        for step in 1..=60 {
            world.joint_mut(rope).unwrap().set_length(5.0 - 0.5 * DT * step as f32).unwrap();
            world.tick();
        }
        assert_near!(world.velocity(load), xy(0.0, 0.5), 0.01);
        assert_near!(world.position(load), xy(0.0, -4.5), 1e-3);

        jumped.joint_mut(rope).unwrap().set_length(2.0).unwrap();
        for _ in 0..steps_in(2.0) {
            jumped.tick();
            assert!(jumped.position(load).y < -1.99, "it was thrown to {}", jumped.position(load));
        }
        assert_near!(jumped.position(load).y, -2.0, 1e-3);
    }
}

#[test]
fn boxes_spawned_on_one_spot_part_gently() {
    for mut world in [weightless(), earth()] {
        let boxes = [(); 50].map(|()| world.add(dynamic(cube(0.5).friction(0.5), ORIGIN)));
        for _ in 0..steps_in(1.0) {
            world.tick();
            let fall = world.gravity() * world.time() as f32;
            boxes.iter().for_each(|&body| assert_near!(world.velocity(body), fall, 3.0));
        }
        assert!(world.position(boxes[0]).distance(world.position(boxes[49])) > 0.1, "they have not begun to part");
    }
}

#[test]
fn a_ball_does_not_sleep_at_the_top_of_its_roll() {
    let (slope, radius) = (0.002, 0.5);
    let (mut world, speed) = (with_gravity(xy(-G * slope, -G)), 3.0 * G * slope / (1.0 + BALL_INERTIA));
    world.fix(floor().friction(0.6));
    let ball = dynamic(ball(radius).friction(0.6), xy(0.0, radius));
    let ball = world.add(ball.velocity(xy(speed, 0.0)).angular_velocity(about_z(-speed / radius)));
    world.run(6.0);
    assert_near!(world.velocity(ball).x, -speed, 0.05 * speed);
}
