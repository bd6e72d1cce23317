//! One-way colliders, conveyors, rules for materials, and presses.

use super::*;

/// Solid from above, with its top at y = 0.
fn shelf() -> Collider {
    cuboid(2.0, 0.02, 2.0).at(xy(0.0, -0.01)).one_way(Vector::Y)
}

#[test]
fn a_ball_jumps_up_through_a_shelf_and_settles_on_it() {
    for (level, mut dice) in [shelf(), shelf(), levels::sheet(-1, 1).one_way(Vector::Y)].into_iter().zip(trials(3)) {
        let (mut world, jump) = (earth(), dice.between(7.0, 9.0));
        world.add(fixed(level, xy(0.0, 1.0)));
        let body = world.throw(ball(0.05).restitution(0.5), ORIGIN, xy(0.0, jump));
        assert_eq!(world.record(1.0).contacts, []);
        assert_near!(world.position(body), xy(0.0, jump - G / 2.0), 1e-4);
        world.run(4.0);
        assert_near!(world.position(body), xy(0.0, 1.05), 2e-3);
    }
}

#[test]
fn a_jump_that_does_not_clear_the_shelf_falls_back_through() {
    for shape in [ball(0.2), cube(0.4)] {
        let mut world = earth();
        world.add(fixed(shelf(), xy(0.0, 1.0)));
        let jump = (2.0 * G * 1.1).sqrt();
        let body = world.throw(shape, ORIGIN, xy(0.0, jump));
        world.run(1.0);
        assert_near!(world.position(body), xy(0.0, jump - G / 2.0), 1e-4);
    }
}

#[test]
fn the_solid_side_turns_with_the_body_and_holds_at_any_speed() {
    // From the left it is returned, and from the right it passes.
    for side in [-1.0, 1.0] {
        let mut world = weightless();
        world.add(fixed(shelf(), ORIGIN).rotated(turn(FRAC_PI_2)));
        let shot = world.throw(ball(0.02).restitution(1.0), xy(side, 0.0), xy(-300.0 * side, 0.0));
        world.run(0.1);
        assert_near!(world.velocity(shot), xy(-300.0, 0.0), 1e-2);
    }
}

#[test]
fn a_moving_shelf_scoops_going_up_and_passes_going_down() {
    for (speed, end) in [(2.0, 1.1), (-2.0, 0.0)] {
        let mut world = weightless();
        let body = world.add(dynamic(ball(0.1), ORIGIN));
        world.add(kinematic(shelf(), xy(0.0, -speed / 2.0)).velocity(xy(0.0, speed)));
        world.run(1.0);
        assert_near!(world.position(body), xy(0.0, end), 2e-3);
    }
}

#[test]
fn a_ball_resting_on_a_shelf_is_struck_from_below_at_the_true_time() {
    for mut dice in trials(16) {
        let (mut world, when) = (earth(), 0.2 + dice.between(0.0, DT));
        world.fix(shelf());
        world.add(kinematic(ball(0.02).restitution(1.0), xy(0.0, -0.02 - 3.0 * when)).velocity(xy(0.0, 3.0)));
        let body = world.add(dynamic(ball(0.05), xy(0.0, 0.05)));
        world.run(0.4);
        assert_near!(world.velocity(body), xy(0.0, 6.0 - G * (0.4 - when)), 0.01);
    }
}

#[test]
fn a_conveyor_drags_a_box_up_to_its_speed_in_its_own_frame() {
    let mut world = earth();
    let belt = cuboid(40.0, 1.0, 40.0).friction(0.5).rotated(turn(PI)).surface_velocity(xyz(-2.0, 0.0, 1.0));
    world.add(fixed(belt, xy(0.0, -0.5)));
    let parcel = world.add(dynamic(cuboid(0.5, 0.2, 0.5).friction(0.5), xy(0.0, 0.1)));
    world.run(3.0);
    let velocity = xyz(2.0, 0.0, 1.0);
    assert_near!(world.velocity(parcel), velocity, 1e-3);
    assert_near!(world.position(parcel), velocity * (3.0 - velocity.length() / G) + xy(0.0, 0.1), 0.02);
}

#[test]
fn starting_a_slow_conveyor_wakes_its_load_for_good() {
    let mut world = earth();
    let belt = world.fix(floor().friction(0.5));
    let parcel = world.add(dynamic(cube(1.0).friction(0.5), xy(0.0, 0.5)));
    world.run(1.0);
    world.replace(world.collider_of(belt), floor().friction(0.5).surface_velocity(xy(0.005, 0.0))).unwrap();
    world.run(10.0);
    assert_near!(world.position(parcel).x, 0.05, 2e-3);
}

#[test]
fn a_conveyor_kicks_a_ball_that_bounces_on_it() {
    let mut world = weightless();
    world.fix(floor().friction(1.0).surface_velocity(xy(3.0, 0.0)));
    let body = world.throw(ball(0.1).friction(1.0).restitution(1.0), xy(0.0, 1.0), xy(0.0, -5.0));
    world.run(0.3);
    assert_near!(world.velocity(body), xy(3.0 * BALL_INERTIA / (1.0 + BALL_INERTIA), 5.0), 1e-3);
}

/// The friction and restitution that a skidding bounce shows, of a ball against a floor.
fn measure(mut world: World, of_floor: Collider, of_ball: Collider) -> (f32, f32) {
    world.fix(of_floor.friction(0.9).restitution(0.2));
    let body = world.throw(of_ball.friction(0.4).restitution(0.8), xy(0.0, 0.2), xy(20.0, -1.0));
    world.run(0.2);
    let leaving = world.velocity(body);
    ((20.0 - leaving.x) / (1.0 + leaving.y), leaving.y)
}

#[test]
fn each_rule_combines_as_named_and_the_later_one_wins() {
    let rules = [
        (Combine::Average, 0.65, 0.5),
        (Combine::GeometricMean, 0.6, 0.4),
        (Combine::Multiply, 0.36, 0.16),
        (Combine::Max, 0.9, 0.8),
        (Combine::Min, 0.4, 0.2),
    ];
    let ruled = |collider: Collider, rule| collider.friction_rule(rule).restitution_rule(rule);
    for (index, (rule, friction, restitution)) in rules.into_iter().enumerate() {
        let earlier = rules[index.saturating_sub(1)].0;
        let pairs = [
            (floor(), ruled(ball(0.1), rule)),
            (ruled(floor(), rule), ruled(ball(0.1), earlier)),
            (ruled(floor(), earlier), ruled(ball(0.1), rule)),
        ];
        for (of_floor, of_ball) in pairs {
            let found = measure(weightless(), of_floor, of_ball);
            assert_near!(found.0, friction, 1e-3, "by {rule:?}");
            assert_near!(found.1, restitution, 1e-3, "by {rule:?}");
        }
    }
}

#[test]
fn a_pair_of_materials_overrides_the_rules_for_that_pair_alone() {
    let mut world = weightless();
    world.set_material_pair(7, 3, Some(0.1), Some(1.2)).unwrap();
    world.set_material_pair(3, 4, None, Some(0.3)).unwrap();
    world.set_material_pair(3, 5, Some(0.1), Some(0.1)).unwrap();
    world.set_material_pair(5, 3, None, None).unwrap();
    for (material, friction, restitution) in [(7, 0.1, 1.2), (4, 0.6, 0.3), (5, 0.6, 0.8), (3, 0.6, 0.8)] {
        let found = measure(world.clone(), floor().material(3), ball(0.1).material(material));
        assert_near!(found.0, friction, 1e-3, "of material {material}");
        assert_near!(found.1, restitution, 1e-3, "of material {material}");
    }
}

#[test]
fn a_new_override_reaches_a_contact_that_is_asleep() {
    let mut world = with_gravity(xy(2.0, -G));
    world.fix(floor().friction(0.6).material(1));
    let body = world.add(dynamic(cuboid(1.0, 0.2, 1.0).friction(0.6).material(2), xy(0.0, 0.1)));
    world.run(1.5);
    world.set_material_pair(1, 2, Some(0.0), None).unwrap();
    world.run(1.0);
    assert_near!(world.velocity(body), xy(2.0, 0.0), 0.01);
}

#[test]
fn a_ball_pinched_by_a_slanted_plate_squirts_out() {
    for mut dice in trials(10) {
        let (mut world, tilt) = (earth(), dice.between(0.15, 0.3));
        world.fix(floor());
        let plate = kinematic(cuboid(4.0, 0.1, 1.0), xy(0.0, 0.05) + xy(-tilt.sin(), tilt.cos()) * 0.1);
        world.add(plate.rotated(turn(tilt)).velocity(xy(0.0, -0.2)));
        let body = world.add(dynamic(ball(0.05), xy(0.0, 0.05)));
        assert_eq!(world.record(0.3).times(ContactKind::Crush), []);
        assert_near!(world.position(body).y, 0.05, 2e-3);
        let over_wedge_speed = world.velocity(body).x * tilt.tan() / 0.2;
        assert!((0.95..2.1).contains(&over_wedge_speed), "{over_wedge_speed} times the speed of the wedge");
    }
}

#[test]
fn a_press_reports_what_it_crushes_at_any_speed() {
    for speed in [0.2, 2.0, 50.0] {
        for shape in [cube(0.4), ball(0.2).restitution(0.8)] {
            let mut world = earth();
            world.fix(floor());
            let victim = world.add(dynamic(shape, xy(0.0, 0.2)));
            let press = world.add(kinematic(cube(2.0), xy(0.0, 1.4 + speed)).velocity(xy(0.0, -speed)));
            assert_eq!(world.record(1.0 - DT).times(ContactKind::Crush), []);
            let log = world.record(2.0 * DT + 0.2 / speed);
            let crushes: Vec<_> = log
                .contacts
                .iter()
                .filter(|event| event.kind == ContactKind::Crush)
                .map(|event| (event.a, event.b))
                .collect();
            assert!(
                !crushes.is_empty() && crushes.iter().all(|&pair| pair == (press, victim)),
                "at {speed} m/s: {crushes:?}"
            );
        }
    }
}

#[test]
fn pushing_and_lifting_are_not_crushing() {
    let mut world = earth();
    world.add(kinematic(floor().friction(0.8), ORIGIN).velocity(xy(0.0, 1.0)));
    world.add(kinematic(cube(1.0), xy(-2.0, 0.6)).velocity(xy(3.0, 1.0)));
    let row = [0.0, 1.0, 2.0].map(|x| world.add(dynamic(cube(1.0).friction(0.8), xy(x, 0.5))));
    assert_eq!(world.record(2.0).times(ContactKind::Crush), []);
    assert_near!(world.position(row[2]), xy(7.0, 2.5), 0.05);
}

#[test]
fn bad_surfaces_are_refused() {
    let (mut world, _) = bad_input::quiet_world();
    bad_input::assert_collider_refused("one_way", &ball(1.0).one_way(ORIGIN));
    for bad in bad_input::WILD {
        bad_input::assert_collider_refused("one_way", &ball(1.0).one_way(bad_input::spoilt(bad)));
        bad_input::assert_collider_refused("surface_velocity", &ball(1.0).surface_velocity(bad_input::spoilt(bad)));
        world.refuses("friction", &|world| world.set_material_pair(0, 0, Some(bad), Some(1.0)).err());
        world.refuses("restitution", &|world| world.set_material_pair(0, 0, Some(1.0), Some(-bad.abs())).err());
    }
}
