//! One body against level geometry, compared with closed forms.

use super::*;

/// A ball let go with `drop` of clearance over a floor.
fn dropped(radius: f32, drop: f32, restitution: f32) -> (World, BodyId) {
    let mut world = earth();
    world.fix(floor());
    let body = world.add(dynamic(ball(radius).restitution(restitution), xy(0.0, drop + radius)));
    (world, body)
}

/// The clearance that a ball's energy would lift it to.
fn apex(world: &World, body: BodyId, radius: f32) -> f32 {
    world.position(body).y - radius + world.velocity(body).length_squared() / (2.0 * G)
}

#[test]
fn an_elastic_ball_is_as_high_after_a_hundred_bounces() {
    for mut dice in trials(3) {
        let drop = dice.between(1.5, 2.5);
        let (mut world, body) = dropped(0.105, drop, 1.0);
        for _ in 0..steps_in(200.0 * (2.0 * drop / G).sqrt()) {
            world.tick();
            assert_near!(apex(&world, body, 0.105), drop, 1e-3 * drop, "at {} s", world.time());
        }
    }
}

#[test]
fn bounces_do_not_depend_on_the_steps_taken() {
    let rates = [Some(30.0), Some(60.0), Some(240.0), None, None, None];
    for (hz, mut dice) in rates.into_iter().zip(trials(6)) {
        let (drop, restitution) = (dice.between(1.2, 1.8), dice.between(0.75, 0.9));
        let (mut world, body) = dropped(0.033, drop, restitution);
        while world.time() < 2.5 {
            world.step(1.0 / hz.unwrap_or_else(|| dice.magnitude(10.0, 2000.0))).unwrap();
            let want = bounce_height(drop, restitution, world.time());
            assert_near!(world.position(body).y - 0.033, want, 1e-3, "at {} s, {hz:?} Hz", world.time());
        }
    }
}

#[test]
fn small_bounces_are_kept_and_end_in_sleep() {
    for mut dice in trials(5) {
        let (drop, restitution, radius) = (dice.between(0.45, 0.6), 0.8f32, 0.02);
        let (mut world, body) = dropped(radius, drop, restitution);
        let arcs: f32 = (1..10).map(|bounce| 2.0 * restitution.powi(bounce)).sum();
        let tenth_apex = (2.0 * drop / G).sqrt() * (1.0 + arcs + restitution.powi(10));
        world.run(tenth_apex);
        let want = drop * restitution.powi(20);
        assert_near!(apex(&world, body, radius), want, 0.05 * want);
        world.run(4.5 - tenth_apex);
        assert_near!(world.position(body), xy(0.0, radius), 0.02 * radius);
        assert_eq!((world.velocity(body), world.get(body).is_asleep()), (ORIGIN, true));
    }
}

fn assert_mirrored(side: f32, radius: f32, velocity: Vector, seconds: f32, tolerance: f32) {
    let mut world = weightless();
    world.enclose(side, side / 10.0, 0.0, 1.0);
    let body = world.throw(ball(radius), ORIGIN, velocity);
    world.run(seconds);
    let want = velocity.map(|speed| between_mirrors(f64::from(speed) * world.time(), (side / 2.0 - radius).into()));
    assert_near!(world.position(body), want, tolerance);
}

#[test]
fn a_minute_of_bounces_loses_no_time() {
    for mut dice in trials(3) {
        let velocity = xyz(dice.between(5.0, 8.0), dice.between(2.0, 4.0), dice.between(1.0, 2.0));
        assert_mirrored(10.0, 0.1, velocity, 60.0, 0.01);
    }
}

#[test]
fn a_dozen_bounces_fit_in_a_step() {
    for mut dice in trials(5) {
        let velocity = xyz(dice.between(250.0, 300.0), dice.between(100.0, 200.0), dice.between(20.0, 90.0));
        assert_mirrored(0.5, 0.02, velocity, 0.5, 2e-3);
    }
}

#[test]
fn a_shot_into_the_very_corner_comes_straight_back() {
    assert_mirrored(2.0, 0.1, Vector::splat(7.0), 3.0, 1e-3);
}

#[test]
fn a_graze_is_a_bounce() {
    for mut dice in trials(5) {
        let (mut world, closing) = (weightless(), dice.between(0.05, 0.2));
        world.fix(floor().restitution(1.0));
        let body = world.throw(ball(0.05), xy(0.0, 0.08), xy(6.0, -closing));
        world.run(1.0);
        assert_near!(world.velocity(body), xy(6.0, closing), 1e-3);
        assert_near!(world.position(body), xy(6.0, 0.02 + closing), 1e-3);
    }
}

#[test]
fn walls_may_be_dull_or_livelier_than_elastic() {
    for mut dice in trials(5) {
        let (mut world, dull, lively) = (weightless(), dice.between(0.4, 0.7), dice.between(1.1, 1.4));
        world.add(fixed(cuboid(1.0, 9.0, 9.0).restitution(dull), xy(1.6, 0.0)));
        world.add(fixed(cuboid(1.0, 9.0, 9.0).restitution(lively), xy(-1.6, 0.0)));
        let body = world.throw(ball(0.1).restitution(0.2), ORIGIN, xy(4.0, 0.0));
        world.run(0.45 + 0.5 / dull);
        assert_near!(world.velocity(body), xy(4.0 * dull * lively, 0.0), 2e-3);
    }
}

#[test]
fn a_corner_is_missed_by_a_millimetre_or_hit_at_its_true_angle() {
    for mut dice in trials(5) {
        let (speed, radius) = (dice.between(4.0, 9.0), 0.0135);
        let leaving = |x: f32| {
            let mut world = weightless();
            world.add(fixed(cube(1.0).restitution(1.0), xy(-0.5, -0.5)));
            let body = world.throw(ball(radius), xy(x, 0.3), xy(0.0, -speed));
            world.run(0.2);
            world.velocity(body)
        };
        assert_near!(leaving(radius + 1e-3), xy(0.0, -speed), 1e-4);
        assert_near!(leaving(radius / 2.0), xy(0.75f32.sqrt(), 0.5) * speed, 0.01 * speed);
    }
}

#[test]
fn shapes_that_land_flat_bounce_straight_up() {
    let shapes =
        [cube(0.4), Collider::capsule(0.2, 1.0).rotated(turn(FRAC_PI_2)), Collider::hull(corners(xyz(1.0, 0.4, 0.6)))];
    for (shape, mut dice) in shapes.into_iter().zip(trials(3)) {
        let (mut world, drop) = (earth(), dice.between(1.0, 2.0));
        world.fix(floor().restitution(1.0));
        let body = world.add(dynamic(shape, xy(0.0, drop + 0.2)));
        for _ in 0..steps_in(3.0) {
            world.tick();
            assert_near!(world.position(body), xy(0.0, 0.2 + bounce_height(drop, 1.0, world.time())), 0.01);
        }
    }
}

#[test]
fn a_rough_elastic_box_never_gains_energy() {
    for mut dice in trials(5) {
        let mut world = earth();
        world.fix(slab(400.0).friction(0.6));
        let body = dynamic(cube(0.4).mass(1.0).friction(0.6).restitution(1.0), xy(0.0, 2.0));
        let body =
            world.add(body.rotated(turn(dice.between(0.2, 0.7))).angular_velocity(about_z(dice.between(1.0, 3.0))));
        let energy = |world: &World| world.kinetic_energy() + G * world.position(body).y;
        let start = energy(&world);
        for _ in 0..steps_in(10.0) {
            let before = energy(&world);
            world.tick();
            assert_near!((energy(&world) - before).max(0.0), 0.0, 1e-3 * start, "at {} s", world.time());
        }
    }
}

#[test]
fn any_unit_of_length_gives_the_same_bounces() {
    for (unit, mut dice) in [0.001, 0.01, 1.0, 100.0, 1000.0].into_iter().zip(trials(5)) {
        let (mut world, drop) = (with_gravity(xy(0.0, -G * unit)), dice.between(1.0, 1.5));
        world.fix(slab(40.0 * unit).restitution(0.6));
        let body = world.add(dynamic(ball(0.1 * unit), xy(0.0, (drop + 0.1) * unit)));
        for _ in 0..steps_in(1.4) {
            world.tick();
            let want = 0.1 + bounce_height(drop, 0.6, world.time());
            assert_near!(world.position(body).y / unit, want, 1e-3, "with {unit} to the metre");
        }
        world.run(2.6);
        assert_near!(world.position(body).y / unit, 0.1, 2e-3, "with {unit} to the metre");
        assert!(world.is_asleep(), "awake with {unit} to the metre");
    }
}

#[test]
fn a_bounce_far_from_the_origin_is_as_exact() {
    let (mut world, far) = (earth(), xyz(1e5, 0.0, -1e5));
    world.add(fixed(floor(), far));
    let body = world.add(dynamic(ball(0.02).restitution(0.8), far + xy(0.0, 1.02)));
    world.run(2.0);
    assert_near!(world.position(body), far + xy(0.0, 0.02 + bounce_height(1.0, 0.8, world.time())), 1e-3);
    world.run(4.0);
    assert!(world.is_asleep());
}

#[test]
fn a_ball_that_follows_another_closely_meets_it_on_its_way_back() {
    for mut dice in trials(10) {
        let (mut world, speed, lead) = (weightless(), dice.between(2.0, 30.0), dice.between(0.005, 0.03));
        world.fix(floor().restitution(1.0));
        let [first, second] =
            [2.0, 2.2 + lead].map(|y| world.throw(ball(0.1).restitution(1.0), xy(0.0, y), xy(0.0, -speed)));
        let log = world.record(1.2);
        let times: Vec<_> = log.impacts.iter().map(|hit| hit.time * speed).collect();
        assert_eq!(times.len(), 3);
        assert_near!(times[1] - times[0], 0.5 * lead, 1e-4);
        [first, second].into_iter().for_each(|body| assert_near!(world.velocity(body), xy(0.0, speed), 1e-4));
    }
}
