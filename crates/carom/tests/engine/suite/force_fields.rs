//! Fans and local gravity.

use super::*;

#[test]
fn a_thin_field_acts_for_the_time_spent_in_it() {
    for mut dice in trials(12) {
        let (speed, push, width) = (dice.magnitude(5.0, 500.0), dice.between(50.0, 200.0), dice.magnitude(0.01, 0.3));
        let mut world = weightless();
        world.add(fixed(cuboid(width, 20.0, 20.0).force_field(xy(0.0, push)), xy(3.0, 0.0)));
        let shape = any_shape(&mut dice, 0.3);
        let body = match dice.below(3) {
            0 => Body::dynamic(),
            1 => dynamic(shape.clone().at(xy(1.0, 0.0)), ORIGIN).with(shape.at(xy(-1.0, 0.0))),
            _ => dynamic(shape, ORIGIN),
        };
        let body = world.add(body.velocity(xy(speed, 0.0)));
        let start = world.get(body).centre_of_mass();
        world.run(1.0);
        let (gained, halfway) = (push * width / speed, (3.0 - start.x) / speed);
        assert_near!(world.velocity(body).y, gained, 1e-3 * gained);
        assert_near!(world.get(body).centre_of_mass().y - start.y, gained * (1.0 - halfway), 1e-3 * gained);
    }
}

#[test]
fn a_field_turns_a_body_back_at_the_speed_that_it_came_with() {
    for mut dice in trials(8) {
        let (mut world, speed) = (weightless(), dice.between(1.0, 5.0));
        world.fix(Collider::half_space().force_field(xy(0.0, dice.magnitude(20.0, 5000.0))));
        let body = world.throw(ball(0.1), xy(0.0, dice.between(0.1, 0.3)), xy(0.0, -speed));
        world.run(1.0);
        assert_near!(world.velocity(body).y, speed, 1e-3 * speed);
    }
}

#[test]
fn a_field_acts_before_and_after_a_bounce_but_not_through_a_wall() {
    for (field_at, passes) in [(0.5, 2.0), (1.5, 0.0)] {
        let mut world = weightless();
        world.add(fixed(cuboid(0.1, 20.0, 20.0), xy(1.0, 0.0)));
        world.add(fixed(cuboid(0.2, 20.0, 20.0).force_field(xy(0.0, 100.0)), xy(field_at, 0.0)));
        let body = world.throw(ball(0.05).restitution(1.0), ORIGIN, xy(200.0, 0.0));
        world.run(0.1);
        assert_near!(world.velocity(body), xy(-200.0, passes * 100.0 * 0.2 / 200.0), 1e-4);
    }
}

#[test]
fn local_gravity_holds_a_stack_as_the_worlds_does() {
    let mut world = weightless();
    world.fix(floor().friction(0.5));
    let field = world.fix(cube(20.0).rotated(turn(FRAC_PI_2)).force_field(xy(-G, 0.0)));
    let boxes = [0.6, 1.7].map(|height| world.add(dynamic(cube(1.0).friction(0.5), xy(0.0, height))));
    world.run(3.0);
    assert!(world.is_asleep());
    assert_near!(world.position(boxes[1]), xy(0.0, 1.5), 5e-3);

    let field = world.collider_of(field);
    world.collider_mut(field).unwrap().set_force_field(Some(xy(G, 0.0))).unwrap();
    world.run(0.5);
    assert_near!(world.velocity(boxes[1]).y, 0.5 * G, 0.05);
}

#[test]
fn a_field_that_is_put_over_a_sleeper_wakes_it() {
    for kind in [BodyKind::Static, BodyKind::Kinematic] {
        let mut world = earth();
        world.fix(floor());
        let body = world.add(dynamic(ball(0.5), xy(0.0, 0.5)));
        world.run(1.0);
        assert!(world.is_asleep());
        world.add(Body::new(kind).with(cube(10.0).force_field(xy(2.0, 0.0))));
        world.run(1.0);
        assert_near!(world.velocity(body).x, 2.0, 0.04);
    }
}

#[test]
fn a_damped_ball_comes_to_hover_on_top_of_a_fan() {
    let mut world = earth();
    world.fix(cuboid(2.0, 2.0, 2.0).force_field(xy(0.0, 3.0 * G)));
    let body = world.add(dynamic(ball(0.1), xy(0.0, 1.5)).linear_damping(2.0));
    world.run(20.0);
    assert_near!(world.position(body), xy(0.0, 1.0), 2e-3);
}

#[test]
fn layers_choose_what_a_field_acts_on() {
    let mut world = weightless();
    world.fix(cube(10.0).force_field(xy(1.0, 0.0)).layers(Layers::new(1, 2)));
    let [left, taken] =
        [1, 2].map(|layer| world.add(dynamic(ball(0.1).layers(Layers::new(layer, 1)), xy(0.0, layer as f32))));
    world.run(1.0);
    assert_eq!(world.velocity(left), ORIGIN);
    assert_near!(world.velocity(taken), xy(1.0, 0.0), 1e-5);
}

#[test]
fn predictions_and_snapshots_see_fields() {
    for mut dice in trials(4) {
        let mut world = earth();
        world.fix(floor().restitution(0.7));
        (0..400).for_each(|post| _ = world.add(fixed(ball(0.1), xy(post as f32, 50.0))));
        for place in 0..4 {
            let fan = any_shape(&mut dice, 2.0).force_field(vector(dice.in_cube(20.0)));
            world.add(fixed(fan, xy(place as f32, 1.0)).rotated(rotation(dice.quat())));
        }
        let body = world.throw(ball(0.1), xy(-1.0, 1.0), xy(5.0, 1.0));
        assert_foreseen(&mut world, body, 1.0);
    }
}
