//! Bending the rules: hooks and scatter.

use super::*;

/// A ball that will hit a floor at the origin after 0.1 s, at (3, -10).
fn about_to_bounce(floor: Collider) -> (World, BodyId, BodyId) {
    let mut world = weightless();
    let ground = world.add(fixed(floor.user_data(11), ORIGIN).user_data(1));
    let body = dynamic(ball(0.1).restitution(0.5).user_data(22), xy(-0.3, 1.1)).velocity(xy(3.0, -10.0));
    let body = world.add(body.user_data(2));
    (world, ground, body)
}

#[test]
fn a_hook_sees_the_instant_of_the_impact() {
    let (mut world, ground, body) = about_to_bounce(floor());
    let (colliders, mut calls) = ([ground, body].map(|body| world.collider_of(body)), 0);
    let mut hook = |meeting: &mut Meeting| {
        assert_eq!((meeting.bodies(), meeting.colliders()), ([ground, body], colliders));
        assert_eq!((meeting.user_data(), meeting.collider_user_data()), ([1, 2], [11, 22]));
        assert_eq!((meeting.is_impact(), meeting.friction(), meeting.restitution()), (true, 0.0, 0.5));
        assert_eq!(meeting.velocities(), [ORIGIN, xy(3.0, -10.0)]);
        assert_near!(meeting.positions()[1], xy(0.0, 0.1), 1e-5);
        assert_near!(meeting.point(), ORIGIN, 1e-5);
        assert_near!(meeting.normal(), Vector::Y, 1e-6);
        assert_near!(meeting.time(), 0.1, 1e-6);
        assert_near!(meeting.speed(), 10.0, 1e-5);
        calls += 1;
    };
    world.step_with(0.25, &mut hook).unwrap();
    assert_eq!(calls, 1);
}

#[test]
fn a_hook_that_only_looks_changes_nothing() {
    let mut world = determinism::jumble(if FLAT { 8 } else { 4 });
    let (mut watched, mut seen) = (world.clone(), [0; 2]);
    world.run(2.0);
    watched.run_with(2.0, &mut |meeting| seen[usize::from(meeting.is_impact())] += 1);
    assert!(seen[0] > 0 && seen[1] > 0);
    assert!(watched.bodies().map(|body| body.pose()).eq(world.bodies().map(|body| body.pose())));
}

#[test]
fn a_hook_changes_the_material_of_one_impact() {
    let (mut world, _, body) = about_to_bounce(floor());
    world.run_with(0.2, &mut |meeting| {
        meeting.set_restitution(1.2).unwrap();
        meeting.set_friction(1.0).unwrap();
    });
    assert_near!(world.velocity(body), xy(3.0 / (1.0 + BALL_INERTIA), 12.0), 1e-3);
    world.edit(body).set_velocity(xy(1.0, -10.0)).unwrap();
    world.run(0.3);
    assert_near!(world.velocity(body), xy(1.0, 5.0), 1e-3);
}

#[test]
fn a_hook_sets_the_velocity_from_the_instant_of_the_impact() {
    let (mut world, _, body) = about_to_bounce(floor());
    world.step_with(0.25, |meeting| meeting.set_velocity_after(body, xy(-4.0, 2.0)).unwrap()).unwrap();
    assert_near!(world.velocity(body), xy(-4.0, 2.0), 1e-6);
    assert_near!(world.position(body), xy(-0.6, 0.4), 1e-5);
}

#[test]
fn a_hook_that_aims_a_ball_into_the_floor_can_neither_hang_the_step_nor_sink_it() {
    let (mut world, _, body) = about_to_bounce(floor());
    world.run_with(0.3, &mut |meeting| _ = meeting.set_velocity_after(body, xy(0.0, -10.0)));
    assert!(world.position(body).y > 0.09, "it sank to {}", world.position(body));
}

#[test]
fn a_cancelled_pair_passes_through_unreported_and_meets_again_later() {
    for (speed, restitution) in [(100.0, 1.0), (2.0, 1.0), (2.0, 0.0)] {
        let (mut world, mut calls) = (weightless(), 0);
        world.fix(cuboid(0.2, 4.0, 4.0));
        let body = world.throw(ball(0.1).restitution(restitution), xy(-1.0, 0.0), xy(speed, 0.0));
        for _ in 0..steps_in(1.0) {
            world.run_with(DT, &mut |meeting| {
                meeting.cancel();
                calls += 1;
            });
            assert!(world.impacts().is_empty() && world.contact_events().is_empty());
        }
        assert_eq!((calls, world.velocity(body)), (1, xy(speed, 0.0)));
        world.edit(body).set_velocity(xy(-speed, 0.0)).unwrap();
        world.run(1.5);
        assert_near!(world.velocity(body), xy(speed * restitution, 0.0), 1e-3);
    }
}

#[test]
fn a_hook_cancels_or_greases_a_resting_contact_for_as_long_as_it_lasts() {
    let (mut world, mut calls) = (with_gravity(xy(2.0, -G)), 0);
    world.fix(floor().friction(0.8));
    let tile = cuboid(1.0, 0.2, 1.0).friction(0.8);
    let [held, greased, dropped] = [-6.0, -3.0, 3.0].map(|x| world.add(dynamic(tile.clone(), xy(x, 0.1))));
    world.run_with(1.0, &mut |meeting| {
        assert!(!meeting.is_impact());
        match meeting.bodies()[1] {
            body if body == greased => meeting.set_friction(0.0).unwrap(),
            body if body == dropped => meeting.cancel(),
            _ => {}
        }
        calls += 1;
    });
    assert_eq!(calls, 3);
    assert_near!(world.position(held), xy(-6.0, 0.1), 2e-3);
    assert_near!(world.position(greased), xy(-2.0, 0.1), 2e-3);
    assert_near!(world.position(dropped), xy(4.0, 0.1 - G / 2.0), 1e-4);
}

#[test]
fn a_brick_removed_by_one_ball_is_gone_for_the_next_in_the_same_step() {
    let mut world = weightless();
    let brick = world.fix(cuboid(2.0, 0.2, 2.0));
    let [first, second] = [0.3, 0.6].map(|y| world.throw(ball(0.1).restitution(1.0), xy(y, y), xy(0.0, -60.0)));
    world.run_with(DT, &mut |meeting| meeting.remove_after(brick).unwrap());
    assert_near!(world.velocity(first), xy(0.0, 60.0), 1e-4);
    assert_near!(world.position(second), xy(0.6, -0.4), 1e-5);
    assert_stale(world.body(brick).err(), "body");
    assert_eq!(world.impacts().iter().map(|hit| (hit.a, hit.b)).collect::<Vec<_>>(), [(brick, first)]);
}

#[test]
fn removing_bodies_from_a_heap_in_mid_step_keeps_the_events_balanced() {
    for mut dice in trials(3) {
        let (mut world, mut touching) = (determinism::jumble(if FLAT { 10 } else { 5 }), Default::default());
        let mut removed = Vec::new();
        for _ in 0..steps_in(3.0) {
            world.run_with(DT, &mut |meeting| {
                let body = meeting.bodies()[1];
                if meeting.is_impact() && dice.below(10) == 0 {
                    meeting.remove_after(body).unwrap();
                    removed.push(body);
                }
            });
            events::follow_contacts(&world, &mut touching);
        }
        world.tick();
        events::follow_contacts(&world, &mut touching);
        assert!(!removed.is_empty() && removed.iter().all(|&body| world.body(body).is_err()));
        assert!(touching.iter().flatten().all(|&collider| world.collider(collider).is_ok()));
    }
}

#[test]
fn bad_requests_of_a_hook_are_refused_and_the_bounce_is_plain() {
    let (mut world, ground, body) = about_to_bounce(floor());
    let stranger = world.add(dynamic(cube(1.0), xy(9.0, 0.5)).velocity(xy(0.0, -0.01)));
    let mut calls = 0;
    world.run_with(0.2, &mut |meeting| {
        calls += 1;
        if !meeting.is_impact() {
            assert_invalid(meeting.remove_after(stranger).err(), "meeting");
            return assert_invalid(meeting.set_velocity_after(stranger, ORIGIN).err(), "meeting");
        }
        assert_invalid(meeting.set_friction(-1.0).err(), "friction");
        assert_invalid(meeting.set_restitution(f32::NAN).err(), "restitution");
        assert_invalid(meeting.set_velocity_after(body, Vector::INFINITY).err(), "velocity");
        assert_invalid(meeting.set_velocity_after(ground, ORIGIN).err(), "body");
        assert_invalid(meeting.remove_after(stranger).err(), "body");
    });
    assert_eq!(calls, 2);
    assert_near!(world.velocity(body), xy(3.0, 5.0), 1e-4);
}

fn scattered(angle: f32, seed: u64) -> Vector {
    let (mut world, _, body) = about_to_bounce(floor().scatter(angle));
    world.set_seed(seed);
    world.run(0.2);
    world.velocity(body)
}

#[test]
fn scatter_turns_a_bounce_evenly_within_its_angle_and_keeps_the_speed() {
    let plain = xy(3.0, 5.0);
    let bounces: Vec<_> = (0..300).map(|seed| scattered(0.3, seed)).collect();
    bounces.iter().for_each(|bounce| assert_near!(bounce.length(), plain.length(), 1e-4));
    let widest =
        bounces.iter().map(|&bounce| vector_in_3d(bounce).angle_between(vector_in_3d(plain))).fold(0.0, f32::max);
    assert!((0.28..0.3001).contains(&widest), "the widest of 300 turned by {widest}");
    assert_near!(bounces.iter().sum::<Vector>().normalize(), plain.normalize(), 0.04);
    assert!(scattered(0.3, 7) == bounces[7] && bounces[7] != bounces[8]);
}

#[test]
fn the_widest_scatter_never_sends_a_ball_into_the_floor() {
    for seed in 0..100 {
        let bounce = scattered(PI, seed);
        assert!(bounce.y >= 0.0, "{bounce} with seed {seed}");
        assert_near!(bounce.length(), 34f32.sqrt(), 1e-3, "with seed {seed}");
    }
}
